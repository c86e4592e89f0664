//! Which counted words can ever be pointers, through calls, fields and globals. The others need no counts:
//! the head of `float | None`, a function, a class, an `int` that is known to be small.

use rustc_hash::FxHashMap;

use crate::ids::{EntityRef, SecondaryMap};
use crate::mir::*;

/// What can hold a word, other than a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Field(Field),
    Global(GlobalId),
    Result(FuncId, usize),
}

pub struct Pointers {
    first_values: SecondaryMap<FuncId, usize>,
    holders: FxHashMap<Holder, usize>,
    /// By node: first the values of each function, then the holders.
    may_point: Vec<bool>,
}

impl Pointers {
    pub fn new(program: &Program) -> Self {
        let mut this =
            Self { first_values: SecondaryMap::new(), holders: FxHashMap::default(), may_point: Vec::new() };
        for (id, function) in &program.functions {
            this.first_values[id] = this.may_point.len();
            this.may_point.extend(function.values.values().map(|&lane| lane == Lane::Ref));
        }
        let mut flows = Vec::new();
        for id in program.functions.keys() {
            Tracer { program, id, pointers: &mut this, flows: &mut flows }.trace();
        }
        flows.sort_unstable();
        let mut stack: Vec<usize> = (0..this.may_point.len()).filter(|&node| this.may_point[node]).collect();
        while let Some(node) = stack.pop() {
            let onward = &flows[flows.partition_point(|flow| flow.0 < node)..];
            for &(_, to) in onward.iter().take_while(|flow| flow.0 == node) {
                if !std::mem::replace(&mut this.may_point[to], true) {
                    stack.push(to);
                }
            }
        }
        this
    }

    pub fn may_point(&self, function: FuncId, value: Value) -> bool {
        self.may_point[self.node(function, value)]
    }

    fn node(&self, function: FuncId, value: Value) -> usize {
        self.first_values[function] + value.index()
    }

    /// A field that never holds a pointer has nothing to release.
    pub fn drop_releases(&self, program: &mut Program) {
        let blocks = program.functions.values_mut().flat_map(|function| function.blocks.values_mut());
        for inst in blocks.flat_map(|block| &mut block.insts) {
            if let Op::StoreField(field, store) = &mut inst.op
                && self.holders.get(&Holder::Field(*field)).is_none_or(|&node| !self.may_point[node])
            {
                *store = Store::Init;
            }
        }
    }
}

struct Tracer<'a> {
    program: &'a Program,
    id: FuncId,
    pointers: &'a mut Pointers,
    /// From node to node.
    flows: &'a mut Vec<(usize, usize)>,
}

impl Tracer<'_> {
    fn trace(&mut self) {
        let function = &self.program.functions[self.id];
        for block in function.blocks.values() {
            block.insts.iter().for_each(|inst| self.trace_inst(inst));
            for edge in block.terminator.edges() {
                for (&arg, &param) in edge.args.iter().zip(&function.blocks[edge.block].params) {
                    self.give(arg, |this| this.pointers.node(this.id, param));
                }
            }
            match &block.terminator {
                Terminator::Invoke { callee, args, next, .. } => {
                    self.trace_call(*callee, args, &function.blocks[*next].params)
                }
                Terminator::Return(values) => {
                    for (at, &value) in values.iter().enumerate() {
                        self.give(value, |this| this.holder(Holder::Result(this.id, at)));
                    }
                }
                _ => {}
            }
        }
    }

    fn trace_inst(&mut self, inst: &Inst) {
        let (args, results) = (inst.args.as_slice(), inst.results.as_slice());
        match inst.op {
            Op::Const(Constant::Immediate(_)) | Op::Prim(Prim::SmallToInt | Prim::FromBits) => {}
            Op::Cast => self.give(args[0], |this| this.pointers.node(this.id, results[0])),
            Op::Call(callee) => self.trace_call(callee, args, results),
            Op::LoadField(field) | Op::TakeField(field) => self.take(results[0], Holder::Field(field)),
            Op::StoreField(field, _) => self.give(args[1], |this| this.holder(Holder::Field(field))),
            Op::LoadGlobal(global) => self.take(results[0], Holder::Global(global)),
            Op::StoreGlobal(global) => self.give(args[0], |this| this.holder(Holder::Global(global))),
            _ => self.assume_pointers(results),
        }
    }

    fn trace_call(&mut self, callee: Callee, args: &[Value], results: &[Value]) {
        let Callee::Function(callee) = callee else { return self.assume_pointers(results) };
        for (&arg, &param) in args.iter().zip(self.program.functions[callee].params()) {
            self.give(arg, |this| this.pointers.node(callee, param));
        }
        for (at, &result) in results.iter().enumerate() {
            self.take(result, Holder::Result(callee, at));
        }
    }

    /// Its node, if its lane is counted.
    fn counted(&self, value: Value) -> Option<usize> {
        self.program.functions[self.id].values[value].is_counted().then(|| self.pointers.node(self.id, value))
    }

    fn assume_pointers(&mut self, values: &[Value]) {
        for &value in values {
            if let Some(node) = self.counted(value) {
                self.pointers.may_point[node] = true;
            }
        }
    }

    fn holder(&mut self, holder: Holder) -> usize {
        let Pointers { holders, may_point, .. } = self.pointers;
        *holders.entry(holder).or_insert_with(|| {
            may_point.push(false);
            may_point.len() - 1
        })
    }

    fn give(&mut self, value: Value, to: impl FnOnce(&mut Self) -> usize) {
        if let Some(from) = self.counted(value) {
            let to = to(self);
            self.flows.push((from, to));
        }
    }

    fn take(&mut self, value: Value, from: Holder) {
        if let Some(to) = self.counted(value) {
            let from = self.holder(from);
            self.flows.push((from, to));
        }
    }
}
