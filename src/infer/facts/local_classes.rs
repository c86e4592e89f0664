//! Finds the classes in functions whose repeated definitions can share one compiled class.
//!
//! They can if no program could tell: each call defines the class afresh, and nothing that the function
//! defines is seen after that call or during another.

use rustc_hash::FxHashSet;

use crate::hir::{Binding, ClassId, FuncId, GlobalId, Member};
use crate::ids::{EntitySet, Name};
use crate::infer::Solution;
use crate::infer::heap::{Slot, Static};
use crate::infer::specs::{Code, SpecId};
use crate::infer::typed::Op;
use crate::infer::types::{Atom, Kind, Singleton, Type};
use crate::resolve::Program;
use crate::source::Span;

/// The generated members that are made on first use, and are the same for each definition.
const CONSTANT_MEMBERS: [&str; 3] = ["__match_args__", "__slots__", "_fields"];

struct Call<'a> {
    program: &'a Program,
    solution: &'a Solution,
    function: FuncId,
}

/// Whether the classes that a call of `spec` defines are seen only during that call.
pub fn confines_classes(program: &Program, solution: &Solution, spec: SpecId) -> bool {
    let Code::Function(function) = solution.specs[spec].code else { return false };
    let call = Call { program, solution, function };
    if call.has_lingering_members() {
        return false;
    }
    let renewed = call.renewed_globals(spec);
    let mut roots = [&solution.specs[spec].params[..], &[solution.specs[spec].result]].concat();
    for (slot, ty) in solution.heap.slots(solution.heap.statics) {
        match slot {
            Slot::Static(Static::Global(global)) if renewed.contains(&global) => {}
            Slot::Static(Static::ClassAttribute(class, _)) if call.owns_class(class) => return false,
            Slot::Static(Static::FunctionAttribute(inner, _)) if call.owns_function(inner) => return false,
            _ => roots.push(ty),
        }
    }
    !call.leaks_through(roots) && !call.is_reentrant(spec)
}

impl Call<'_> {
    fn contains(&self, inner: Span) -> bool {
        let outer = self.program.functions[self.function].span;
        inner.file == outer.file && outer.start <= inner.start && inner.end <= outer.end
    }

    fn owns_class(&self, class: ClassId) -> bool {
        self.contains(self.program.classes[class].span)
    }

    fn owns_function(&self, function: FuncId) -> bool {
        function != self.function && self.contains(self.program.functions[function].span)
    }

    /// Whether a finaliser, or a member that is made on first use, could tell the definitions apart.
    fn has_lingering_members(&self) -> bool {
        let (classes, heap) = (&self.program.classes, &self.solution.heap);
        let is_made_lazily = |global: GlobalId| {
            self.program.globals[global].initializer.is_some()
                && heap.peek(heap.statics, Slot::Static(Static::Global(global))) != Type::NEVER
        };
        let lingers = |(name, member): (&Name, &Member)| {
            !CONSTANT_MEMBERS.contains(&name.as_str())
                && matches!(*member, Member::Value(Binding::Global(global)) if is_made_lazily(global))
        };
        classes.iter().filter(|&(id, _)| self.owns_class(id)).any(|(_, class)| {
            class.mro.iter().any(|&base| classes[base].members.contains_key(&Name::from("__del__")))
                || class.members.iter().any(lingers)
        })
    }

    /// The class variables and defaults that each call sets anew.
    fn renewed_globals(&self, spec: SpecId) -> FxHashSet<GlobalId> {
        let stored = self.solution.specs[spec].body.insts().filter_map(|inst| match inst.op {
            Op::StoreStatic { target: Static::Global(global), .. } => Some(global),
            _ => None,
        });
        let globals = &self.program.globals;
        let mut renewed: FxHashSet<_> =
            stored.filter(|&id| globals[id].module.is_none() && globals[id].initializer.is_none()).collect();
        let others = self.program.classes.iter().filter(|&(id, _)| !self.owns_class(id));
        for &member in others.flat_map(|(_, class)| class.members.values()) {
            if let Member::Value(Binding::Global(global)) = member {
                renewed.remove(&global);
            }
        }
        renewed
    }

    fn leaks_through(&self, mut pending: Vec<Type>) -> bool {
        let heap = &self.solution.heap;
        let mut seen = FxHashSet::default();
        while let Some(ty) = pending.pop() {
            for &atom in heap.types.atoms(ty).iter().filter(|&&atom| seen.insert(atom)) {
                if self.owns(atom) {
                    return true;
                }
                if let Atom::Object(_, var) = atom {
                    pending.extend(heap.slots(var).map(|(_, ty)| ty));
                }
                pending.extend(atom.items().map_or(&[][..], |items| heap.types.list(items)));
            }
        }
        false
    }

    fn owns(&self, atom: Atom) -> bool {
        match atom {
            Atom::Single(Singleton::Class(class)) | Atom::Object(Kind::Instance(class), _) => {
                self.owns_class(class)
            }
            Atom::Single(Singleton::Function(function)) | Atom::Object(Kind::Closure(function), _) => {
                self.owns_function(function)
            }
            Atom::Object(Kind::Generator(body), _) => body == self.function || self.owns_function(body),
            _ => false,
        }
    }

    fn is_reentrant(&self, spec: SpecId) -> bool {
        let specs = &self.solution.specs;
        let (mut pending, mut seen) = (vec![spec], EntitySet::new());
        while let Some(caller) = pending.pop() {
            for callee in specs[caller].body.insts().filter_map(|inst| inst.op.callee()) {
                if specs[callee].code == Code::Function(self.function) {
                    return true;
                }
                pending.extend(seen.insert(callee).then_some(callee));
            }
        }
        false
    }
}
