//! Chooses a representation for every type, and turns the typed bodies into MIR.

mod body;
mod builder;
mod convert;
mod dispatch;
mod entry;
mod layouts;
mod places;
mod repr;
mod storage;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::layouts::{Object, Place};
use self::repr::Reprs;
use crate::ids::{EntityRef, PrimaryMap};
use crate::infer::facts::{self, Crossings, Initialisation, Lifetimes};
use crate::infer::heap::Static;
use crate::infer::specs::SpecId;
use crate::infer::types::{Kind, Type, Var};
use crate::infer::{Analysis, Solution};
use crate::mir::{self, Callee, Extern, ExternId, FuncId, GlobalId, Layout, LayoutId, Site, SiteId};
use crate::resolve;

struct Lowering<'a> {
    program: &'a resolve::Program,
    solution: &'a Solution,
    initialisation: Initialisation,
    lifetimes: Lifetimes,
    crossings: Crossings,
    maybe_unset: FxHashSet<Static>,
    reprs: Reprs<'a>,
    out: mir::Program,
    functions: FxHashMap<SpecId, FuncId>,
    objects: FxHashMap<Var, Rc<Object>>,
    layouts: FxHashMap<(Kind, Option<Var>, Layout), LayoutId>,
    statics: FxHashMap<Static, Rc<Place<GlobalId>>>,
    externs: FxHashMap<String, ExternId>,
    sites: FxHashMap<Site, SiteId>,
    has_origins: bool,
}

/// With `has_origins`, instructions say which line they came from.
pub fn lower(analysis: &Analysis, has_origins: bool) -> mir::Program {
    let Analysis { program, solution, .. } = analysis;
    let initialisation = Initialisation::new(solution);
    let mut lowering = Lowering {
        program,
        solution,
        lifetimes: Lifetimes::new(solution, &initialisation),
        initialisation,
        crossings: Crossings::new(program, solution),
        maybe_unset: facts::maybe_unset_statics(program, solution),
        reprs: Reprs::new(&solution.heap.types),
        out: mir::Program {
            functions: PrimaryMap::new(),
            layouts: PrimaryMap::new(),
            globals: PrimaryMap::new(),
            externs: PrimaryMap::new(),
            sites: PrimaryMap::new(),
            entry: FuncId::new(solution.reached.order.len()),
            version: program.version,
        },
        functions: solution.live().enumerate().map(|(index, (spec, _))| (spec, FuncId::new(index))).collect(),
        objects: FxHashMap::default(),
        layouts: FxHashMap::default(),
        statics: FxHashMap::default(),
        externs: FxHashMap::default(),
        sites: FxHashMap::default(),
        has_origins,
    };
    for (id, spec) in solution.live() {
        let function = body::lower_body(&mut lowering, id, spec);
        lowering.out.functions.push(function);
    }
    let entry = entry::lower_entry(&mut lowering);
    lowering.out.functions.push(entry);
    lowering.out
}

impl Lowering<'_> {
    fn declare(&mut self, function: Extern) -> Callee {
        Callee::Extern(
            *self.externs.entry(function.symbol.clone()).or_insert_with(|| self.out.externs.push(function)),
        )
    }

    fn is_observable(&self, ty: Type) -> bool {
        self.solution.has_any(ty, &self.lifetimes.observable)
    }
}
