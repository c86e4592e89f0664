//! Types in Python's notation, for messages and symbols.

use super::heap::{Heap, Slot};
use super::types::{Atom, Kind, Singleton, Type, Var};
use crate::resolve::Program;

const MAX_DEPTH: usize = 3;

pub fn describe(program: &Program, heap: &Heap, ty: Type) -> String {
    Describer { program, heap }.union(ty, &[])
}

struct Describer<'a> {
    program: &'a Program,
    heap: &'a Heap,
}

impl Describer<'_> {
    /// `outer` are the types that this one is a part of.
    fn union(&self, ty: Type, outer: &[Type]) -> String {
        if outer.contains(&ty) {
            return "...".to_owned();
        }
        let outer = &[outer, &[ty]].concat();
        let mut members: Vec<_> =
            self.heap.types.atoms(ty).iter().map(|&atom| self.atom(atom, outer)).collect();
        members.dedup();
        members.sort_by_key(|member| member == "None");
        if members.is_empty() { "Never".to_owned() } else { members.join(" | ") }
    }

    fn applied(&self, name: &str, arguments: &[Type], outer: &[Type]) -> String {
        if arguments.is_empty() || outer.len() > MAX_DEPTH {
            return name.to_owned();
        }
        let arguments: Vec<_> = arguments.iter().map(|&argument| self.union(argument, outer)).collect();
        format!("{name}[{}]", arguments.join(", "))
    }

    fn atom(&self, atom: Atom, outer: &[Type]) -> String {
        let (functions, classes) = (&self.program.functions, &self.program.classes);
        match atom {
            Atom::Int | Atom::IntLiteral(_) => "int".to_owned(),
            Atom::Float | Atom::FloatLiteral(_) => "float".to_owned(),
            Atom::Str | Atom::StrLiteral(_) => "str".to_owned(),
            Atom::Single(Singleton::True | Singleton::False) => "bool".to_owned(),
            Atom::Single(Singleton::Class(class)) => format!("type[{}]", classes[class].name),
            Atom::Single(Singleton::Module(module)) => {
                format!("module {}", self.program.modules[module].name)
            }
            Atom::Single(Singleton::Function(id)) | Atom::Object(Kind::Closure(id) | Kind::Method(id), _) => {
                format!("def {}", functions[id].name)
            }
            Atom::Single(Singleton::Refused) => "Any".to_owned(),
            Atom::Single(other) => format!("{other:?}"),
            Atom::Word | Atom::Handle => format!("{atom:?}"),
            Atom::Tuple(items) => self.applied("tuple", self.heap.types.list(items), outer),
            Atom::Keywords(_, items) => self.applied("keywords", self.heap.types.list(items), outer),
            Atom::Object(Kind::Cell, _) => "cell".to_owned(),
            Atom::Object(Kind::Generator(id), _) => format!("generator {}", functions[id].name),
            Atom::Object(Kind::Instance(class), var) => {
                let is_generic = super::splitting::is_generic(self.program, class);
                let parts = contents(self.heap, var, is_generic);
                let text = self.applied(&classes[class].name, &parts, outer);
                match text.strip_suffix(']') {
                    Some(open) if class == self.heap.tuple_class => format!("{open}, ...]"),
                    _ => text,
                }
            }
        }
    }
}

/// The types of what an object holds in its arrays, and perhaps in its fields.
pub fn contents(heap: &Heap, var: Var, with_fields: bool) -> Vec<Type> {
    let parts = heap.slots(var).filter(|&(slot, ty)| match slot {
        Slot::Array(_) => ty != Type::NEVER,
        Slot::Length | Slot::Position(_) | Slot::Reused => false,
        _ => with_fields,
    });
    parts.flat_map(|(_, ty)| without_hash(heap, ty)).collect()
}

/// The key and value of a hash table's entry.
fn without_hash(heap: &Heap, ty: Type) -> Vec<Type> {
    match heap.types.atoms(ty)[..] {
        [Atom::Tuple(items)] if heap.types.list(items).first() == Some(&Type::WORD) => {
            heap.types.list(items)[1..].to_vec()
        }
        _ => vec![ty],
    }
}
