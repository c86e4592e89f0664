//! Specialisations: one copy of a function for each list of argument types, and the rules that keep their
//! number finite.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Inference;
use super::typed::Body;
use super::types::{Family, NameList, Type, Var};
use crate::define_id;
use crate::diagnostics::Diagnostic;
use crate::hir::{self, BinaryOp, CompareOp, FuncId};
use crate::ids::{Name, PrimaryMap};

define_id!(SpecId, "spec");

/// Further calls of a user's function share a specialisation per kind of first argument.
const MAX_PER_USER_FUNCTION: u32 = 160;
/// How often a user's function is specialised again inside itself, for one receiver and for all.
const MAX_USER_NESTING: (usize, usize) = (3, 24);
/// The same for the library, with and without new objects among the arguments. It recurses over tuples.
const MAX_LIBRARY_NESTING: (usize, usize) = (8, 300);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    Function(FuncId),
    /// An operator on wide unions, kept out of line.
    Operator(Operator),
    /// The same for an attribute. The object comes first.
    Access(Access, Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    Get,
    Set,
    LoadMethod,
    /// It takes what `LoadMethod` gave, and then the arguments, the last of which have these keywords.
    Call(NameList),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Binary(BinaryOp),
    InPlace(BinaryOp),
    Compare(CompareOp),
}

/// A statement of a specialisation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub spec: SpecId,
    pub statement: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    code: Code,
    /// For a `@fresh` function.
    site: Option<Site>,
    /// A closure or generator comes first.
    arguments: Vec<Type>,
}

pub struct Spec {
    pub code: Code,
    pub params: Vec<Type>,
    pub result: Type,
    pub body: Body,
    pub diagnostics: Vec<Diagnostic>,
    /// The specialisation whose call made this one.
    parent: Option<SpecId>,
    site: Option<Site>,
    pub(super) callers: FxHashSet<SpecId>,
    pub(super) is_running: bool,
    /// The types of the variables that each loop assigns, at its head.
    pub(super) loop_types: FxHashMap<(hir::BlockId, hir::Reg), Type>,
}

#[derive(Default)]
pub struct Specs {
    pub all: PrimaryMap<SpecId, Spec>,
    by_key: FxHashMap<Key, SpecId>,
    keys_with: FxHashMap<Var, Vec<Key>>,
    counts: FxHashMap<Code, u32>,
    overflow: FxHashMap<(Code, Vec<Family>), SpecId>,
}

impl Inference<'_> {
    /// The specialisation that serves a call from `site`, or the program's start.
    pub(super) fn specialise(&mut self, code: Code, arguments: &[Type], site: Option<Site>) -> SpecId {
        self.rekey();
        let parent = site.map(|site| site.spec);
        let (is_fresh, is_user) = match code {
            Code::Function(function) => {
                let function = &self.program.functions[function];
                (function.hints.fresh, function.is_user)
            }
            Code::Operator(_) | Code::Access(..) => (false, false),
        };
        // Inside itself, a fresh function keeps its first caller's site, or its recursion would never close.
        let site = site.filter(|_| is_fresh).map(|site| {
            let outer = self.lineage(parent).find(|&outer| self.specs.all[outer].code == code);
            outer.and_then(|outer| self.specs.all[outer].site).unwrap_or(site)
        });
        let arguments = arguments.iter().map(|&ty| self.heap.canonical(ty)).collect();
        let key = Key { code, site, arguments };
        if let Some(&spec) = self.specs.by_key.get(&key) {
            return spec;
        }
        let shared = self.enclosing_to_join(&key, parent, is_user);
        let spec = match shared {
            Some(spec) => spec,
            None if is_user => self.create_within_cap(&key, parent),
            None => self.create(&key, parent),
        };
        self.admit(spec, &key.arguments);
        self.register(key, spec);
        spec
    }

    fn create(&mut self, key: &Key, parent: Option<SpecId>) -> SpecId {
        let spec = self.specs.all.push(Spec {
            code: key.code,
            params: key.arguments.clone(),
            result: Type::NEVER,
            body: Body::default(),
            diagnostics: vec![],
            parent,
            site: key.site,
            callers: FxHashSet::default(),
            is_running: false,
            loop_types: FxHashMap::default(),
        });
        self.heap.stale.insert(spec);
        spec
    }

    fn create_within_cap(&mut self, key: &Key, parent: Option<SpecId>) -> SpecId {
        let count = self.specs.counts.entry(key.code).or_default();
        *count += 1;
        if *count <= MAX_PER_USER_FUNCTION {
            return self.create(key, parent);
        }
        let first = self.heap.types.atoms(key.arguments.first().copied().unwrap_or(Type::NEVER));
        let group = (key.code, first.iter().map(|atom| atom.family()).collect());
        let known = self.specs.overflow.get(&group).copied();
        let spec = known.unwrap_or_else(|| self.create(key, parent));
        self.specs.overflow.insert(group, spec);
        spec
    }

    /// Widens the parameters to take these arguments.
    fn admit(&mut self, spec: SpecId, arguments: &[Type]) {
        for (index, &argument) in arguments.iter().enumerate() {
            let old = self.specs.all[spec].params[index];
            let new = self.heap.join(old, argument);
            if self.heap.canonical(old) != self.heap.canonical(new) {
                self.specs.all[spec].params[index] = new;
                self.heap.stale.insert(spec);
            }
        }
    }

    fn register(&mut self, key: Key, spec: SpecId) {
        for var in self.vars_in(&key.arguments) {
            self.specs.keys_with.entry(var).or_default().push(key.clone());
        }
        self.specs.by_key.insert(key, spec);
    }

    /// Renews the keys whose variables have been unified. Where two become equal, one's callers move over.
    pub(super) fn rekey(&mut self) {
        while let Some(var) = self.heap.merged.pop() {
            for mut key in self.specs.keys_with.remove(&var).unwrap_or_default() {
                let Some(spec) = self.specs.by_key.remove(&key) else { continue };
                key.arguments.iter_mut().for_each(|ty| *ty = self.heap.canonical(*ty));
                match self.specs.by_key.get(&key) {
                    None => self.register(key, spec),
                    Some(&other) if other == spec => {}
                    Some(_) => self.heap.stale.extend(self.specs.all[spec].callers.drain()),
                }
            }
        }
    }

    fn vars_in(&self, types: &[Type]) -> Vec<Var> {
        let mut objects = vec![];
        types.iter().for_each(|&ty| self.heap.types.objects(ty, &mut objects));
        objects.into_iter().map(|(_, var)| var).collect()
    }

    /// `spec`, the specialisation that made it, and so on.
    fn lineage(&self, spec: Option<SpecId>) -> impl Iterator<Item = SpecId> {
        std::iter::successors(spec, |&spec| self.specs.all[spec].parent)
    }

    fn has_objects_made_under(&self, types: &[Type], outer: SpecId) -> bool {
        self.vars_in(types).into_iter().any(|var| {
            self.lineage(self.heap.creator(var)).take_while(|&spec| spec >= outer).any(|spec| spec == outer)
        })
    }

    /// For a recursive call that could go on making new types for ever, the specialisation to widen instead.
    fn enclosing_to_join(&mut self, key: &Key, parent: Option<SpecId>, is_user: bool) -> Option<SpecId> {
        let Code::Function(_) = key.code else { return None };
        let outers: Vec<_> =
            self.lineage(parent).filter(|&spec| self.specs.all[spec].code == key.code).collect();
        let (&nearest, &outermost) = outers.first().zip(outers.last())?;
        if !is_user {
            let is_growing = self.has_objects_made_under(&key.arguments, outermost);
            let limit = if is_growing { MAX_LIBRARY_NESTING.0 } else { MAX_LIBRARY_NESTING.1 };
            return (outers.len() >= limit).then_some(nearest);
        }
        let alike: Vec<_> =
            outers.iter().copied().filter(|&outer| self.has_same_receiver(key, outer)).collect();
        for &outer in &alike {
            let params = self.specs.all[outer].params.clone();
            let reshapes_tuple = params.into_iter().zip(&key.arguments).any(|(param, &argument)| {
                self.heap.types.has(argument, Family::Tuple) && self.heap.canonical(param) != argument
            });
            if reshapes_tuple
                || alike.len() >= MAX_USER_NESTING.0
                || self.has_objects_made_under(&key.arguments, outer)
            {
                return Some(outer);
            }
        }
        (outers.len() >= MAX_USER_NESTING.1).then_some(nearest)
    }

    /// False if the first arguments are different objects that both existed before `outer`: two closures
    /// of one function that call each other are not a recursion.
    fn has_same_receiver(&mut self, key: &Key, outer: SpecId) -> bool {
        let Some((&argument, &param)) = key.arguments.first().zip(self.specs.all[outer].params.first())
        else {
            return true;
        };
        let param = self.heap.canonical(param);
        let is_one_object = |ty| matches!(self.heap.types.atoms(ty)[..], [super::types::Atom::Object(..)]);
        argument == param
            || !is_one_object(argument)
            || !is_one_object(param)
            || self.has_objects_made_under(&[argument], outer)
    }
}
