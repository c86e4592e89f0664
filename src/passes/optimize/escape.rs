//! Which objects are only ever used as bundles of fields.

use crate::ids::EntityRef;
use crate::mir::{Callee, Field, FuncId, Function, LayoutId, Op, Program, Terminator, Value};

/// How far an object gets, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Its fields are read and written.
    Fields,
    /// It is also resumed.
    Resumed,
    /// It is also passed to functions from which it does not escape.
    Lent,
    Escapes,
}

pub struct Escapes {
    reaches: Vec<Reach>,
    /// For each result of `New` whose death cannot be seen.
    layouts: Vec<Option<LayoutId>>,
}

impl Escapes {
    /// `is_lent` tells whether an argument at this position stays inside that function.
    pub fn new(program: &Program, function: &Function, is_lent: impl Fn(FuncId, usize) -> bool) -> Self {
        let mut reaches = vec![Reach::Fields; function.values.len()];
        let mut layouts = vec![None; function.values.len()];
        let mut note =
            |value: Value, reach: Reach| reaches[value.index()] = reaches[value.index()].max(reach);
        let of_argument = |callee: Callee, position: usize| match callee {
            Callee::Resume(_) => Reach::Resumed,
            Callee::Function(id) if is_lent(id, position) => Reach::Lent,
            _ => Reach::Escapes,
        };
        let is_plain =
            |field: Field| program.layouts[field.layout].fields.iter().any(|it| it.0 == field.offset);
        for block in function.blocks.values() {
            for inst in &block.insts {
                match inst.op {
                    Op::New(layout) if !program.layouts[layout].observable => {
                        layouts[inst.results[0].index()] = Some(layout)
                    }
                    Op::LoadField(_) | Op::TakeField(_) | Op::Keep => {}
                    Op::StoreField(field, _) if is_plain(field) => note(inst.args[1], Reach::Escapes),
                    Op::Call(callee) => {
                        inst.args.iter().enumerate().for_each(|(at, &arg)| note(arg, of_argument(callee, at)))
                    }
                    _ => inst.args.iter().for_each(|&arg| note(arg, Reach::Escapes)),
                }
            }
            if let Terminator::Invoke { callee, args, error, .. } = &block.terminator {
                args.iter().enumerate().for_each(|(at, &arg)| note(arg, of_argument(*callee, at)));
                error.args.iter().for_each(|&arg| note(arg, Reach::Escapes));
            } else {
                block.terminator.for_each_use(|value| note(value, Reach::Escapes));
            }
        }
        Self { reaches, layouts }
    }

    pub fn reach(&self, value: Value) -> Reach {
        self.reaches[value.index()]
    }

    /// The layout, if the object is made here and nothing can tell when it dies.
    pub fn made_as(&self, value: Value) -> Option<LayoutId> {
        self.layouts.get(value.index()).copied().flatten()
    }

    /// Like `made_as`, for an object that gets exactly this far.
    pub fn local(&self, value: Value, reach: Reach) -> Option<LayoutId> {
        self.made_as(value).filter(|_| self.reach(value) == reach)
    }
}

pub fn makes_objects(function: &Function) -> bool {
    function.blocks.values().flat_map(|block| &block.insts).any(|inst| matches!(inst.op, Op::New(_)))
}
