//! Lowers one specialisation's blocks and instructions.

use smallvec::smallvec;

use super::Lowering;
use super::builder::Builder;
use super::storage::Typed;
use crate::hir::{self, FunctionKind, RawType};
use crate::ids::{EntityRef, Name, SecondaryMap};
use crate::infer::specs::{Code, Spec, SpecId};
use crate::infer::typed::{self, Op};
use crate::infer::types::Type;
use crate::mir::{self, BlockId, Callee, Constant, Edge, Extern, Lane, Terminator, Traits, Value, Values};
use crate::source::Span;

struct Body<'l, 'a> {
    builder: Builder<'l, 'a>,
    id: SpecId,
    spec: &'a Spec,
    source: Option<&'a hir::Function>,
    /// Whether its `Keep`s are those of its variables, which only a finaliser needs.
    keeps_for_finalizers: bool,
    /// Whether a kept exception has no need to hold its frame, as no finaliser could tell.
    is_never_held: bool,
    blocks: Vec<BlockId>,
    parts: SecondaryMap<typed::Value, Values>,
}

pub fn lower_body<'a>(lowering: &mut Lowering<'a>, id: SpecId, spec: &'a Spec) -> mir::Function {
    let source = match spec.code {
        Code::Function(function) => Some(&lowering.program.functions[function]),
        Code::Operator(_) | Code::Access(..) => None,
    };
    let keeps_for_finalizers = matches!(spec.code, Code::Function(id) if lowering.program.has_frame(id));
    let hints = source.map(|it| it.hints).unwrap_or_default();
    let is_resumable = source.is_some_and(|it| matches!(it.kind, FunctionKind::Resumable { .. }));
    let is_never_held = !is_resumable
        && source.is_some_and(|it| it.is_user)
        && !spec
            .body
            .insts()
            .any(|inst| inst.op == Op::KeepInTraceback && lowering.is_observable(spec.body.ty(inst.args[0])));
    let generator = spec.params.first().filter(|_| is_resumable).and_then(|&ty| lowering.solution.object(ty));
    let traits = Traits {
        is_user: source.is_some_and(|it| it.is_user),
        inline: hints.inline,
        noinline: hints.noinline,
        cold: hints.cold,
        resumes: generator.map(|(kind, var)| lowering.object(kind, var).layout),
    };
    let results = if is_resumable { vec![] } else { lowering.reprs.of(spec.result).lanes.clone() };
    let name = symbol(lowering, spec, source);
    let mut builder = Builder::new(lowering, name, results, traits);
    let blocks =
        [builder.block].into_iter().chain((1..spec.body.blocks.len()).map(|_| builder.new_block())).collect();
    let mut body = Body {
        builder,
        id,
        spec,
        source,
        keeps_for_finalizers,
        is_never_held,
        blocks,
        parts: SecondaryMap::new(),
    };
    // Inference writes a block after those that dominate it.
    for (index, block) in spec.body.blocks.iter().enumerate() {
        body.block(body.blocks[index], block);
    }
    body.builder.function
}

fn symbol(lowering: &Lowering, spec: &Spec, source: Option<&hir::Function>) -> String {
    match source {
        Some(function) if function.is_user && !function.params.is_empty() => {
            let declared = &spec.params[spec.params.len() - function.params.len()..];
            let types: Vec<_> =
                declared.iter().map(|&ty| lowering.solution.describe(lowering.program, ty)).collect();
            let types: String = types.join(", ").chars().take(100).collect();
            format!("{}({types})", function.qualified_name)
        }
        Some(function) => function.qualified_name.to_string(),
        None => format!("{:?}", spec.code),
    }
}

fn raw_lane(raw: RawType) -> Option<Lane> {
    match raw {
        RawType::None | RawType::NoReturn => None,
        RawType::Bool => Some(Lane::Bool),
        RawType::Word => Some(Lane::Word),
        RawType::Float => Some(Lane::Float),
        RawType::Int | RawType::OwnedInt => Some(Lane::Int),
        RawType::Handle => Some(Lane::Ref),
        RawType::Str | RawType::OwnedStr | RawType::Raised | RawType::Object => Some(Lane::Any),
    }
}

impl Body<'_, '_> {
    fn block(&mut self, id: BlockId, block: &typed::Block) {
        self.builder.block = id;
        for &param in &block.params {
            let repr = self.builder.lowering.reprs.of(self.spec.body.ty(param));
            self.parts[param] = self.builder.add_params(id, &repr.lanes);
        }
        for inst in &block.insts {
            self.locate(inst.span);
            let parts = self.placed_inst(inst);
            if let Some(result) = inst.result {
                self.parts[result] = parts;
            }
        }
        self.terminator(&block.terminator);
    }

    fn locate(&mut self, span: Span) {
        let lowering = &self.builder.lowering;
        if let Some(function) = self.source
            && lowering.has_origins
            && function.is_user
            && span.file == function.span.file
        {
            let file = &lowering.program.sources[span.file];
            let line = file.line_number(function.span.start);
            let definition =
                mir::Definition { name: function.qualified_name, file: Name::from(&file.path), line };
            self.builder.origin = mir::Origin::new(definition, file.line_number(span.start));
        }
    }

    fn typed(&self, value: typed::Value) -> Typed {
        (self.parts[value].clone(), self.spec.body.ty(value))
    }

    fn converted(&mut self, values: &[typed::Value], types: impl IntoIterator<Item = Type>) -> Values {
        let convert = |(&value, ty)| self.builder.convert(&self.parts[value], self.spec.body.ty(value), ty);
        values.iter().zip(types).flat_map(convert).collect()
    }

    /// The value as an argument of a primitive or an extern.
    fn in_lane(&mut self, value: typed::Value, lane: Lane) -> Value {
        let ty = match lane {
            Lane::Bool => Type::BOOL,
            Lane::Word => Type::WORD,
            Lane::Float => Type::FLOAT,
            Lane::Int => Type::INT,
            Lane::Ref | Lane::Any => {
                return self.builder.counted_word(&self.parts[value], self.spec.body.ty(value));
            }
        };
        self.converted(&[value], [ty])[0]
    }

    /// With what a mixed executable needs around a call.
    fn placed_inst(&mut self, inst: &typed::Inst) -> Values {
        let error = inst.error.map(|error| self.blocks[error.index()]);
        let (Op::Call(callee) | Op::Resume(callee)) = inst.op else { return self.inst(inst, error) };
        let crossings = &self.builder.lowering.crossings;
        if crossings.loses_line(self.id, callee) {
            let place = self.builder.current_place();
            let error = error.map(|error| self.builder.setting_place(place, error));
            let parts = self.inst(inst, error);
            self.builder.set_place(place);
            return parts;
        }
        if let Some(function) = self.source.filter(|it| it.is_user && crossings.needs_line(callee)) {
            let place = self.builder.place_at(function, inst.span);
            self.builder.set_place(place);
        }
        self.inst(inst, error)
    }

    fn inst(&mut self, inst: &typed::Inst, error: Option<BlockId>) -> Values {
        let result = inst.result.map_or(Type::NEVER, |result| self.spec.body.ty(result));
        let args: Vec<_> = inst.args.iter().map(|&arg| self.typed(arg)).collect();
        let builder = &mut self.builder;
        match inst.op {
            Op::BigInt(digits) => {
                smallvec![builder.value(mir::Op::Const(Constant::BigInt(digits)), &[], Lane::Int)]
            }
            Op::Convert => builder.convert(&args[0].0, args[0].1, result),
            Op::Test(wanted) => smallvec![builder.test(&args[0].0, args[0].1, wanted)],
            Op::Prim(prim) => {
                let lanes = inst.args.iter().zip(prim.signature().0);
                let operands: Values = lanes.map(|(&arg, &lane)| self.in_lane(arg, lane)).collect();
                let value = self.builder.prim(prim, &operands);
                self.builder.of_word(value, result)
            }
            Op::Extern(function) => self.call_extern(function, &inst.args, result, error),
            Op::Call(spec) => {
                let callee = &builder.lowering.solution.specs[spec];
                let (id, repr) =
                    (builder.lowering.functions[&spec], builder.lowering.reprs.of(callee.result));
                let operands = self.converted(&inst.args, callee.params.iter().copied());
                let parts = self.builder.call(Callee::Function(id), &operands, &repr.lanes, error);
                self.builder.order_release(callee.result, &parts);
                self.builder.convert(&parts, callee.result, result)
            }
            Op::Resume(spec) => builder.call(
                Callee::Resume(builder.lowering.functions[&spec]),
                &args[0].0,
                &[Lane::Bool],
                error,
            ),
            Op::Pack => args.into_iter().flat_map(|(parts, _)| parts).collect(),
            Op::Extract(index) => {
                let packed = builder.lowering.reprs.types.atoms(args[0].1)[0];
                args[0].0[builder.lowering.reprs.items(packed).swap_remove(index).1].into()
            }
            Op::New { .. } => {
                let (layout, room) =
                    (builder.object(result).layout, args.first().map_or(&[][..], |room| &room.0));
                smallvec![builder.value(mir::Op::New(layout), room, Lane::Ref)]
            }
            Op::ObjectAt => {
                let pointer = builder.call_runtime("object_at", &args[0].0, Some(Lane::Ref));
                pointer.into_iter().collect()
            }
            Op::HasField(name)
            | Op::LoadField(name)
            | Op::TakeField(name)
            | Op::StoreField(name)
            | Op::DeleteField(name) => builder.field(inst.op, name, &args, result),
            Op::HasStatic(target) => smallvec![builder.has_static(target)],
            Op::LoadStatic(target) => builder.load_static(target, result),
            Op::Array(name, op) => builder.array(name, op, &args, result),
            Op::StoreStatic { .. }
            | Op::DeleteStatic(_)
            | Op::Keep
            | Op::KeepInTraceback
            | Op::Trace
            | Op::UseAs(_)
            | Op::DefineClass(_) => {
                self.effect(inst, &args);
                Values::new()
            }
        }
    }

    fn effect(&mut self, inst: &typed::Inst, args: &[Typed]) {
        let lowering = &mut *self.builder.lowering;
        match (inst.op, self.source) {
            (Op::StoreStatic { target, .. } | Op::DeleteStatic(target), _) => {
                self.builder.store_static(target, args.first())
            }
            (Op::Keep, Some(_)) if !self.keeps_for_finalizers || lowering.is_observable(args[0].1) => {
                let parts = lowering.reprs.in_release_order(args[0].1, &args[0].0);
                self.builder.keep(&parts)
            }
            (Op::KeepInTraceback, _) if lowering.is_observable(args[0].1) => {
                for part in lowering.reprs.in_release_order(args[0].1, &args[0].0) {
                    if self.builder.function.values[part].is_counted() {
                        let word = self.builder.cast(part, Lane::Any);
                        self.builder.call_runtime("keep_in_traceback", &[word], None);
                    }
                }
            }
            (Op::Trace, Some(function)) => {
                let file = &lowering.program.sources[inst.span.file];
                let line = file.line_number(inst.span.start);
                let text = file.line(line).trim().to_owned();
                // An extension's paths are relative to where it is installed.
                let path =
                    std::path::absolute(&file.path).ok().filter(|_| !lowering.program.is_extension_twin());
                let path = path.map_or(Name::from(&file.path), |path| Name::from(&path.to_string_lossy()));
                let site = mir::Site { file: path, function: function.name, line, text };
                let site =
                    *lowering.sites.entry(site.clone()).or_insert_with(|| lowering.out.sites.push(site));
                self.builder.effect(mir::Op::Trace(site), &[]);
            }
            _ => {}
        }
    }

    fn call_extern(
        &mut self,
        function: hir::FuncId,
        args: &[typed::Value],
        result: Type,
        error: Option<BlockId>,
    ) -> Values {
        let function = &self.builder.lowering.program.functions[function];
        let FunctionKind::Extern { ref signature, raises, pure } = function.kind else {
            panic!("not an extern")
        };
        if self.is_never_held
            && matches!(
                function.name.as_str(),
                "catches_so_far" | "catches_before_generator" | "start_held_frame"
            )
        {
            let not_held = self.builder.word(-1);
            return self.builder.of_word(not_held, result);
        }
        let params: Vec<_> = signature.params.iter().filter_map(|&raw| raw_lane(raw)).collect();
        let mut operands = Values::new();
        for (&arg, &lane) in args.iter().zip(&params) {
            let operand = self.in_lane(arg, lane);
            operands.push(self.builder.cast(operand, lane));
        }
        let lane = raw_lane(signature.result);
        let callee = self.builder.lowering.declare(Extern {
            symbol: format!("pyrt_{}", function.name),
            params,
            consumes: signature
                .params
                .iter()
                .map(|raw| matches!(raw, RawType::OwnedStr | RawType::OwnedInt))
                .collect(),
            result: lane,
            raises,
            never_returns: signature.result == RawType::NoReturn,
            pure,
        });
        match self.builder.call(callee, &operands, lane.as_slice(), error)[..] {
            [value] => self.builder.of_word(value, result),
            _ => Values::new(),
        }
    }

    fn terminator(&mut self, terminator: &typed::Terminator) {
        let body = &self.spec.body;
        let terminator = match *terminator {
            typed::Terminator::Jump(target, ref args) => {
                let args =
                    self.converted(args, body.block(target).params.iter().map(|&param| body.ty(param)));
                Terminator::Jump(Edge::new(self.blocks[target.index()], &args))
            }
            typed::Terminator::Select(value, ref arms) => {
                let reprs = &mut self.builder.lowering.reprs;
                let (repr, types) = (reprs.of(body.ty(value)), reprs.types);
                return self.builder.dispatch(&self.parts[value], &repr, |atom| {
                    arms.iter()
                        .find(|&&(ty, _)| types.has(ty, atom.family()))
                        .map(|&(_, block)| self.blocks[block.index()])
                });
            }
            typed::Terminator::Switch(value, ref arms) => {
                let value = self.in_lane(value, Lane::Word);
                let mut cases: Vec<_> =
                    (0..).zip(arms.iter().map(|block| self.blocks[block.index()])).collect();
                let (_, otherwise) = cases.pop().expect("a switch has arms");
                return self.builder.switch(value, cases, otherwise);
            }
            typed::Terminator::Return(_) if self.builder.function.traits.resumes.is_some() => {
                Terminator::Return(Values::new())
            }
            typed::Terminator::Return(value) => {
                Terminator::Return(self.converted(&[value], [self.spec.result]))
            }
            typed::Terminator::Suspend(next) => {
                Terminator::Suspend(Edge::new(self.blocks[next.index()], &[]))
            }
            typed::Terminator::Unwind => Terminator::Unwind,
            typed::Terminator::Unreachable => Terminator::Unreachable,
        };
        self.builder.terminate(terminator);
    }
}
