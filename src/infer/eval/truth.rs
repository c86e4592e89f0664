//! The tests that narrow types: truth, identity and `isinstance`.

use super::Frame;
use super::arguments::Arguments;
use crate::hir::ClassId;
use crate::infer::typed::{Fact, Op, Value};
use crate::infer::types::{Atom, Family, Kind, Singleton, Type};
use crate::mir::Prim;

/// Whether values of the family are one self-describing word.
fn is_one_word(family: Family) -> bool {
    !family.is_unboxed() && !matches!(family, Family::Single(Singleton::Done | Singleton::Unbound))
}

impl Frame<'_, '_> {
    pub(super) fn truth(&mut self, value: Value) -> Option<Value> {
        if self.atoms(value).iter().all(|atom| atom.is_bool()) {
            return Some(value);
        }
        let known: Vec<_> =
            self.atoms(value).into_iter().map(|atom| (atom, self.known_truth(atom))).collect();
        let key = |frame: &mut Self, atom| frame.known_truth(atom).ok_or(atom);
        let result = self.split_by(value, key, |frame, value, key| match key {
            Ok(truth) => Some(frame.bool(truth)),
            Err(atom) => frame.computed_truth(value, atom),
        })?;
        let fact = self.fact_from(value, &known);
        Some(if known.len() > 1 { self.with_fact(result, fact) } else { result })
    }

    /// What a test says about its subject, given the answer for each member that has a fixed one.
    pub(super) fn fact_from(&mut self, subject: Value, answers: &[(Atom, Option<bool>)]) -> Fact {
        let [if_false, if_true] = [false, true].map(|truth| {
            self.types()
                .union(answers.iter().filter(|(_, known)| *known != Some(!truth)).map(|&(atom, _)| atom))
        });
        Fact { subject, if_true, if_false }
    }

    pub(super) fn with_fact(&mut self, truth: Value, fact: Fact) -> Value {
        let copy = self.compute(Op::Convert, &[truth], self.body.ty(truth));
        self.body.info_mut(copy).fact = Some(fact);
        copy
    }

    fn known_truth(&mut self, atom: Atom) -> Option<bool> {
        match atom {
            Atom::NONE | Atom::FALSE => Some(false),
            Atom::TRUE => Some(true),
            Atom::IntLiteral(number) => Some(number != 0),
            Atom::FloatLiteral(bits) => Some(f64::from_bits(bits) != 0.0),
            Atom::StrLiteral(text) => Some(!text.is_empty()),
            Atom::Tuple(items) | Atom::Keywords(_, items) => Some(!self.types().list(items).is_empty()),
            Atom::Int | Atom::Float | Atom::Str | Atom::Word => None,
            _ => ["__bool__", "__len__"]
                .iter()
                .all(|name| self.inference.special(atom, name).is_none())
                .then_some(true),
        }
    }

    fn computed_truth(&mut self, value: Value, atom: Atom) -> Option<Value> {
        let zero = self.int(0);
        let is_false = match atom {
            Atom::Int => self.prim(Prim::IntEq, &[value, zero]),
            Atom::Float => self.prim(Prim::FloatEq, &[value, zero]),
            Atom::Word => self.prim(Prim::WordEq, &[value, zero]),
            Atom::Str => {
                let empty = self.text("");
                self.prim(Prim::Same, &[value, empty])
            }
            _ => {
                let Some((method, _)) = self.inference.special(atom, "__bool__") else {
                    let length = self.length(value)?;
                    return self.truth(length);
                };
                let result = self.call_member(method, value, &Arguments::default())?;
                let is_bool = self.atoms(result).iter().all(|atom| atom.is_bool());
                return if is_bool {
                    Some(result)
                } else {
                    self.call_library("_support", "checked_bool", &[result])
                };
            }
        };
        Some(self.not(is_false))
    }

    /// The opposite of a bool.
    pub(super) fn not(&mut self, truth: Value) -> Value {
        if let Some(known) = self.only(truth) {
            return self.bool(known == Atom::FALSE);
        }
        let opposite = self.prim(Prim::BoolNot, &[truth]);
        let fact = self.body.info(truth).fact;
        self.body.info_mut(opposite).fact =
            fact.map(|it| Fact { if_true: it.if_false, if_false: it.if_true, ..it });
        opposite
    }

    pub(super) fn is(&mut self, left: Value, right: Value) -> Option<Value> {
        for (value, other) in [(left, right), (right, left)] {
            if let Some(singleton @ Atom::Single(_)) = self.only(other)
                && !(self.may_be_dynamic(value) && self.is_in_both_worlds(singleton))
            {
                return Some(self.test(value, |_, atom| atom == singleton));
            }
        }
        if self.may_be_dynamic(left) || self.may_be_dynamic(right) {
            return self.foreign_identity(left, right);
        }
        let (left_type, right_type) = (self.body.ty(left), self.body.ty(right));
        let common = self.types().restrict(left_type, right_type);
        if common == Type::NEVER {
            return Some(self.bool(false));
        }
        // A class makes a new `property` for each read of one.
        let is_property = |atom: &Atom| match *atom {
            Atom::Object(Kind::Instance(class), _) => self.inference.derives_from_builtin(class, "property"),
            _ => false,
        };
        if self.inference.heap.types.atoms(common).iter().any(is_property) {
            return self.unsupported("comparing properties");
        }
        let result = self.identical(left, right, true)?;
        Some(self.with_fact(result, Fact { subject: left, if_true: common, if_false: left_type }))
    }

    /// Whether they are the same object. Unboxed values are compared bit for bit, or taken to differ.
    pub(super) fn identical(&mut self, left: Value, right: Value, compares_unboxed: bool) -> Option<Value> {
        let unboxed = |_: &mut Self, atom: Atom| Some(atom.family()).filter(|&family| !is_one_word(family));
        self.split_by(left, unboxed, |frame, left, family| {
            frame.split_by(right, unboxed, |frame, right, other| match family {
                _ if family != other => Some(frame.bool(false)),
                None => Some(frame.prim(Prim::Same, &[left, right])),
                Some(_) if !compares_unboxed => Some(frame.bool(false)),
                Some(Family::Word) => Some(frame.prim(Prim::WordEq, &[left, right])),
                Some(Family::Float) => {
                    let bits = [left, right].map(|value| frame.prim(Prim::FloatToBits, &[value]));
                    Some(frame.prim(Prim::WordEq, &bits))
                }
                Some(_) => {
                    let (left, right) = (frame.extract_all(left), frame.extract_all(right));
                    let mut same = frame.bool(left.len() == right.len());
                    for (left, right) in left.into_iter().zip(right) {
                        let item = frame.identical(left, right, true)?;
                        same = frame.prim(Prim::BoolAnd, &[same, item]);
                    }
                    Some(same)
                }
            })
        })
    }

    pub(super) fn is_instance(&mut self, value: Value, classes: Value) -> Option<Value> {
        self.test_class(value, classes, "is_instance", &|frame, atom| Some(frame.inference.class_of(atom)))
    }

    pub(super) fn is_subclass(&mut self, class: Value, classes: Value) -> Option<Value> {
        if self.may_be_dynamic(class) {
            return self.foreign_subclass_test(class, classes);
        }
        let as_class = |atom| match atom {
            Atom::Single(Singleton::Class(class)) => Some(class),
            _ => None,
        };
        let class = self.split_by(
            class,
            |frame, atom| {
                as_class(atom).is_some_and(|it| frame.inference.program.aliased_class(it).is_none())
            },
            |frame, class, is_class| match is_class {
                true => Some(class),
                false => frame.type_error("issubclass() arg 1 must be a class"),
            },
        )?;
        self.test_class(class, classes, "is_subclass", &|_, atom| as_class(atom))
    }

    /// `computed` is the library function for classes that are not static.
    fn test_class(
        &mut self,
        value: Value,
        classes: Value,
        computed: &'static str,
        class_of: &dyn Fn(&mut Self, Atom) -> Option<ClassId>,
    ) -> Option<Value> {
        let has_one_path = self.only(classes).is_some();
        self.split(classes, |frame, classes| {
            let mut bases = vec![];
            if frame.static_classes(frame.body.ty(classes), &mut bases).is_none() {
                return frame.call_library("_class_tests", computed, &[value, classes]);
            }
            if frame.may_be_dynamic(value) {
                return frame.foreign_instance_test(value, &bases, has_one_path);
            }
            Some(frame.test(value, |frame, atom| {
                class_of(frame, atom)
                    .is_some_and(|class| bases.iter().any(|&base| frame.inference.is_subclass(class, base)))
            }))
        })
    }

    fn static_classes(&self, ty: Type, found: &mut Vec<ClassId>) -> Option<()> {
        let types = &self.inference.heap.types;
        match types.atoms(ty)[..] {
            [Atom::Single(Singleton::Class(class))] => {
                found.push(self.inference.program.aliased_class(class).unwrap_or(class))
            }
            [Atom::Tuple(items)] => {
                types.list(items).iter().try_for_each(|&item| self.static_classes(item, found))?
            }
            _ => return None,
        }
        Some(())
    }
}
