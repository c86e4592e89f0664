//! Which objects are only ever used as bundles of fields.
//!
//! Values that casts and block parameters connect form a *web*. A web stands for one object at a time if it
//! holds only new objects of one layout and immediates, and none of it is live where such an object is made.

use petgraph::unionfind::UnionFind;

use crate::ids::EntityRef;
use crate::mir::cfg::Cfg;
use crate::mir::liveness::Liveness;
use crate::mir::*;

/// How far an object gets, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Its fields are read and written, and it is compared with constants.
    Fields,
    /// It is also resumed.
    Resumed,
    /// It is also passed to functions from which it does not escape.
    Lent,
    Escapes,
}

#[derive(Clone, Copy)]
struct Web {
    reach: Reach,
    /// Of its new objects.
    layout: Option<LayoutId>,
    /// It may hold an object from elsewhere, objects of several layouts, or one whose death can be seen.
    is_mixed: bool,
    has_params: bool,
}

pub struct Escapes {
    /// For each value, the one that names its web.
    names: Vec<u32>,
    /// By name.
    webs: Vec<Web>,
}

impl Escapes {
    /// `is_lent` tells whether an argument at this position stays inside that function.
    pub fn new(program: &Program, function: &Function, is_lent: impl Fn(FuncId, usize) -> bool) -> Self {
        let mut is_immediate = vec![false; function.values.len()];
        for inst in insts(function).filter(|inst| matches!(inst.op, Op::Const(Constant::Immediate(_)))) {
            is_immediate[inst.results[0].index()] = true;
        }
        let empty = Web { reach: Reach::Fields, layout: None, is_mixed: false, has_params: false };
        let mut this =
            Self { names: connect(function, &is_immediate), webs: vec![empty; function.values.len()] };
        function.params().iter().for_each(|&param| this.web_mut(param).is_mixed = true);
        for block in function.blocks.values() {
            for &param in &block.params {
                let web = this.web_mut(param);
                web.has_params = true;
                web.is_mixed |= function.values[param] == Lane::Int;
            }
            for inst in &block.insts {
                this.note_results(program, function, inst);
                match inst.op {
                    Op::LoadField(_) | Op::TakeField(_) | Op::Keep => {}
                    Op::Cast if function.values[inst.results[0]] != Lane::Int => {}
                    Op::Prim(Prim::Same) if inst.args.iter().any(|arg| is_immediate[arg.index()]) => {}
                    Op::StoreField(field, _) if is_plain(program, field) => this.escape(&inst.args[1..]),
                    Op::Call(callee) => this.note_call(callee, &inst.args, &is_lent),
                    _ => this.escape(&inst.args),
                }
            }
            if let Terminator::Invoke { callee, args, next, .. } = &block.terminator {
                this.note_call(*callee, args, &is_lent);
                function.blocks[*next].params.iter().for_each(|&result| this.web_mut(result).is_mixed = true);
            } else {
                this.escape(block.terminator.operands());
            }
        }
        this.reject_overlaps(function);
        this
    }

    /// The same for all values of a web.
    pub fn name(&self, value: Value) -> Value {
        Value::from_u32(self.names[value.index()])
    }

    pub fn reach(&self, value: Value) -> Reach {
        self.web(value).reach
    }

    /// The layout, if the object is made here and nothing can tell when it dies.
    pub fn made_as(&self, value: Value) -> Option<LayoutId> {
        self.web(value).layout.filter(|_| !self.web(value).is_mixed)
    }

    /// Like `made_as`, for an object that gets exactly this far.
    pub fn local(&self, value: Value, reach: Reach) -> Option<LayoutId> {
        self.made_as(value).filter(|_| self.reach(value) == reach)
    }

    /// Whether there may be ways to a use of the object on which it has not been made.
    pub fn may_be_absent(&self, value: Value) -> bool {
        self.web(value).has_params
    }

    fn web(&self, value: Value) -> &Web {
        &self.webs[self.name(value).index()]
    }

    fn web_mut(&mut self, value: Value) -> &mut Web {
        &mut self.webs[self.names[value.index()] as usize]
    }

    fn escape(&mut self, values: &[Value]) {
        values.iter().for_each(|&value| self.web_mut(value).reach = Reach::Escapes);
    }

    fn note_results(&mut self, program: &Program, function: &Function, inst: &Inst) {
        for &result in
            inst.results.iter().filter(|&&result| inst.op != Op::Cast || function.values[result] == Lane::Int)
        {
            let web = self.web_mut(result);
            web.is_mixed |= match inst.op {
                Op::New(layout) => {
                    *web.layout.get_or_insert(layout) != layout || program.layouts[layout].observable
                }
                _ => true,
            };
        }
    }

    fn note_call(&mut self, callee: Callee, args: &[Value], is_lent: impl Fn(FuncId, usize) -> bool) {
        for (position, &arg) in args.iter().enumerate() {
            let web = self.web_mut(arg);
            web.reach = web.reach.max(match callee {
                Callee::Resume(_) => Reach::Resumed,
                Callee::Function(id) if is_lent(id, position) => Reach::Lent,
                _ => Reach::Escapes,
            });
        }
    }

    /// A web that is live where one of its objects is made holds two at once.
    fn reject_overlaps(&mut self, function: &Function) {
        let is_candidate = |value| {
            self.may_be_absent(value) && self.made_as(value).is_some() && self.reach(value) < Reach::Escapes
        };
        let makes_candidate = |inst: &Inst| matches!(inst.op, Op::New(_)) && is_candidate(inst.results[0]);
        let mut liveness = None;
        let mut overlapping = Vec::new();
        for (id, block) in function.blocks.iter().filter(|(_, block)| block.insts.iter().any(makes_candidate))
        {
            let liveness =
                liveness.get_or_insert_with(|| Liveness::new(function, &Cfg::new(function), is_candidate));
            let mut live = liveness.live_out(function, id);
            block.terminator.for_each_use(|value| live.extend(is_candidate(value).then_some(value)));
            for inst in block.insts.iter().rev() {
                live.retain(|value| !inst.results.contains(value));
                if makes_candidate(inst)
                    && live.iter().any(|&other| self.name(other) == self.name(inst.results[0]))
                {
                    overlapping.push(inst.results[0]);
                }
                live.extend(inst.args.iter().filter(|&&arg| is_candidate(arg)));
            }
        }
        self.escape(&overlapping);
    }
}

fn connect(function: &Function, is_immediate: &[bool]) -> Vec<u32> {
    let mut webs = UnionFind::new(function.values.len());
    let mut join = |to: Value, from: Value| {
        if matches!(function.values[to], Lane::Ref | Lane::Any) && !is_immediate[from.index()] {
            webs.union(to.as_u32(), from.as_u32());
        }
    };
    insts(function).filter(|inst| inst.op == Op::Cast).for_each(|inst| join(inst.results[0], inst.args[0]));
    for edge in function.blocks.values().flat_map(|block| block.terminator.edges()) {
        function.blocks[edge.block].params.iter().zip(&edge.args).for_each(|(&param, &arg)| join(param, arg));
    }
    webs.into_labeling()
}

/// Whether it is not part of the header of an array.
fn is_plain(program: &Program, field: Field) -> bool {
    program.layouts[field.layout].fields.iter().any(|it| it.0 == field.offset)
}

pub fn insts(function: &Function) -> impl Iterator<Item = &Inst> {
    function.blocks.values().flat_map(|block| &block.insts)
}

pub fn makes_objects(function: &Function) -> bool {
    insts(function).any(|inst| matches!(inst.op, Op::New(_)))
}
