//! From the expression in an annotation to a hint.

use super::names::Meaning;
use super::{Annotation, Application, Hint, MAX_CHAIN, Mention, Place, Reader, TypeParamId};
use crate::hir::{BinaryOp, Binding, ClassId, Constant, Member};
use crate::ids::Name;
use crate::syntax::ast::{Expr, ExprKind, Stmt, StmtKind};
use crate::syntax::{self, Input};

/// Aliases that are built from each other can double at each step.
const MAX_ALIAS_SIZE: usize = 200;

/// The library's classes whose instances are all that they allow, and how many type arguments each takes.
const CONCRETE: [(&str, usize); 16] = [
    ("bool", 0),
    ("bytearray", 0),
    ("bytes", 0),
    ("complex", 0),
    ("float", 0),
    ("int", 0),
    ("range", 0),
    ("str", 0),
    ("Counter", 1),
    ("deque", 1),
    ("frozenset", 1),
    ("list", 1),
    ("set", 1),
    ("defaultdict", 2),
    ("dict", 2),
    ("OrderedDict", 2),
];

/// Abstract classes, a method that tells each, and how many type arguments it takes.
const ABSTRACT: [(&str, &str, usize); 10] = [
    ("Sized", "__len__", 0),
    ("AbstractSet", "__contains__", 1),
    ("Collection", "__len__", 1),
    ("Iterable", "__iter__", 1),
    ("Iterator", "__next__", 1),
    ("MutableSequence", "__setitem__", 1),
    ("MutableSet", "add", 1),
    ("Sequence", "__getitem__", 1),
    ("Mapping", "keys", 2),
    ("MutableMapping", "keys", 2),
];

/// The items of `a, b`, or else the one expression.
pub fn listed(expr: &Expr) -> &[Expr] {
    if let ExprKind::Tuple(items) = &expr.kind { items } else { std::slice::from_ref(expr) }
}

impl Reader<'_> {
    pub(super) fn annotation(&mut self, place: Place, expr: &Expr) -> Annotation {
        Annotation { hint: self.hint(place, expr), span: place.shown(expr.span) }
    }

    pub(super) fn hint(&mut self, place: Place, expr: &Expr) -> Hint {
        match &expr.kind {
            ExprKind::Constant(Constant::None) => Hint::None,
            ExprKind::Constant(Constant::Str(text)) => self.quoted(place, text, expr),
            ExprKind::Binary(BinaryOp::Or, left, right) => {
                Hint::Union(vec![self.hint(place, left), self.hint(place, right)])
            }
            ExprKind::Subscript(head, arguments) => self.applied(place, expr, head, Some(listed(arguments))),
            ExprKind::Name(_) | ExprKind::Attribute(..) => self.applied(place, expr, expr, None),
            ExprKind::List(items) | ExprKind::Tuple(items) => {
                items.iter().for_each(|item| _ = self.hint(place, item));
                Hint::Any
            }
            ExprKind::Starred(inner) => {
                self.hint(place, inner);
                Hint::Any
            }
            _ => Hint::Any,
        }
    }

    fn quoted(&mut self, place: Place, text: &str, literal: &Expr) -> Hint {
        let (text, span) = (format!("({text})"), place.shown(literal.span));
        let input = Input { text: &text, file: span.file, offset: span.start, version: self.program.version };
        match syntax::parse(input).as_ref().map(|tree| &tree.body[..]) {
            Ok([Stmt { kind: StmtKind::Expr(expr), .. }]) => {
                self.hint(Place { quotation: Some(span), ..place }, expr)
            }
            _ => Hint::Any,
        }
    }

    fn applied(&mut self, place: Place, whole: &Expr, head: &Expr, written: Option<&[Expr]>) -> Hint {
        let meaning = self.meaning(place, head);
        match (&meaning, written) {
            (Meaning::Typing("Literal"), Some(values)) => {
                return Hint::Union(values.iter().map(literal).collect());
            }
            (Meaning::Typing("Annotated"), Some([first, ..])) => return self.hint(place, first),
            _ => {}
        }
        let earlier = self.seen.params.len();
        let arguments: Vec<_> =
            written.unwrap_or_default().iter().map(|argument| self.annotation(place, argument)).collect();
        let mut hints: Vec<_> = arguments.iter().map(|argument| argument.hint.clone()).collect();
        if written.is_some()
            && let (Some(name), Some(params)) = (head.last_name(), self.expected_params(&meaning))
        {
            self.found.applications.push(Application {
                name,
                span: place.shown(whole.span),
                params,
                arguments,
            });
        }
        match meaning {
            Meaning::Unknown => {
                self.seen.has_unknown = true;
                Hint::Any
            }
            Meaning::Param(id) => {
                self.seen.params.push(Mention {
                    param: id,
                    span: place.shown(head.span),
                    needs_generic: true,
                });
                Hint::Param(id)
            }
            Meaning::Alias(env, scope, value) => {
                // What a generic alias is given, it may give to a `Callable`.
                self.seen.excuse_params_from(earlier);
                self.alias(Place::new(&env, scope), &value)
            }
            Meaning::Class(class) if self.program.classes[class].is_library => {
                self.library_hint(place, class, written, hints)
            }
            Meaning::Class(class) => self.user_hint(class),
            Meaning::Typing("Callable") => {
                self.seen.excuse_params_from(earlier);
                Hint::Methods(vec!["__call__".into()], vec![])
            }
            Meaning::Typing("Generator") => Hint::Methods(vec!["__next__".into()], vec![]),
            Meaning::Typing("Union") if !hints.is_empty() => Hint::Union(hints),
            Meaning::Typing("Optional") if hints.len() == 1 => Hint::Union(vec![hints.remove(0), Hint::None]),
            Meaning::Typing("ClassVar" | "Final") if hints.len() == 1 => hints.remove(0),
            Meaning::Typing(name) => match ABSTRACT.iter().find(|known| known.0 == name) {
                Some(&(_, method, count)) => Hint::Methods(vec![method.into()], exactly(count, hints)),
                None => Hint::Any,
            },
        }
    }

    fn expected_params(&mut self, meaning: &Meaning) -> Option<Vec<Option<TypeParamId>>> {
        let count = match *meaning {
            Meaning::Typing("Optional") => 1,
            Meaning::Typing("Callable") => 2,
            Meaning::Typing(name) => ABSTRACT.iter().find(|known| known.0 == name)?.2,
            Meaning::Class(class) if self.program.classes[class].is_library => self.concrete_arity(class)?,
            Meaning::Class(class) => {
                let classes = &self.program.classes;
                let subscripts_itself = |&base: &ClassId| {
                    !classes[base].is_library
                        && classes[base].members.contains_key(&Name::from("__class_getitem__"))
                };
                if classes[class].mro.iter().any(subscripts_itself) {
                    return None;
                }
                let params = self.class_params(class)?;
                let is_fixed = params.iter().all(|&param| self.found.type_params[param].is_plain);
                return is_fixed.then(|| params.into_iter().map(Some).collect());
            }
            _ => return None,
        };
        Some(vec![None; count])
    }

    fn concrete_arity(&self, class: ClassId) -> Option<usize> {
        CONCRETE.iter().find(|known| self.program.classes[class].name == known.0).map(|known| known.1)
    }

    fn alias(&mut self, place: Place, value: &Expr) -> Hint {
        if let Some(known) = self.aliases.get(&value.span) {
            return known.clone();
        }
        if self.following.len() > MAX_CHAIN || value.string().is_some() {
            return Hint::Any;
        }
        self.aliases.insert(value.span, Hint::Any);
        // A `NewType` is its second argument when the program runs.
        let target = value.split_call().1.and_then(|call| call.positional.get(1)).unwrap_or(value);
        self.following.push(value.span);
        let (hint, seen) = self.watching(|this| this.hint(place, target));
        self.following.pop();
        // Another name for a type parameter is one too, which is not followed.
        self.seen.has_unknown |= seen.has_unknown || matches!(hint, Hint::Param(_));
        let hint = if hint.flattened().len() > MAX_ALIAS_SIZE { Hint::Any } else { hint };
        self.aliases.insert(value.span, hint.clone());
        hint
    }

    fn library_hint(
        &mut self,
        place: Place,
        class: ClassId,
        written: Option<&[Expr]>,
        mut hints: Vec<Hint>,
    ) -> Hint {
        match (self.program.classes[class].name.as_str(), written) {
            ("type", _) => Hint::Class(Box::new(exactly(1, hints).pop().unwrap_or(Hint::Any))),
            ("tuple", Some([_, last])) if last.constant() == Some(Constant::Ellipsis) => {
                hints.truncate(1);
                Hint::Instance(class, hints)
            }
            ("tuple", Some(items)) if !items.iter().any(|item| self.is_unpacked(place, item)) => {
                Hint::Tuple(hints)
            }
            ("tuple", _) => Hint::Instance(class, vec![]),
            _ => match self.concrete_arity(class) {
                Some(count) => Hint::Instance(class, exactly(count, hints)),
                None if self.program.derives_from(class, "BaseException") => Hint::Instance(class, vec![]),
                None => Hint::Any,
            },
        }
    }

    fn is_unpacked(&mut self, place: Place, item: &Expr) -> bool {
        item.is_starred()
            || matches!(&item.kind, ExprKind::Subscript(head, _) if self.is_typing(place, head, &["Unpack"]))
    }

    fn user_hint(&mut self, id: ClassId) -> Hint {
        if self.program.derives_from(id, "TypedDict") {
            let Some(Binding::Class(dict)) = self.program.library("builtins", "dict") else {
                return Hint::Any;
            };
            return Hint::Instance(dict, vec![]);
        }
        let classes = &self.program.classes;
        if classes[id].bases.iter().any(|&base| classes[base].is_library && classes[base].name == "Protocol")
        {
            let methods =
                classes[id].members.iter().filter(|(_, member)| matches!(member, Member::Method(_)));
            return Hint::Methods(methods.map(|(&name, _)| name).collect(), vec![]);
        }
        Hint::Instance(id, vec![])
    }
}

fn literal(value: &Expr) -> Hint {
    match value.constant() {
        Some(Constant::None) => Hint::None,
        Some(constant @ (Constant::Bool(_) | Constant::Int(_) | Constant::Str(_))) => Hint::Literal(constant),
        _ => Hint::Any,
    }
}

/// The wrong number of type arguments says nothing about the contents.
fn exactly(count: usize, hints: Vec<Hint>) -> Vec<Hint> {
    if hints.len() == count { hints } else { vec![] }
}
