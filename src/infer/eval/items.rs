//! Subscripts, length, membership, iteration and unpacking.

use super::Frame;
use super::arguments::Arguments;
use crate::abi::ErrorKind;
use crate::ids::Name;
use crate::infer::typed::Value;
use crate::infer::types::{Atom, Singleton};

impl Frame<'_, '_> {
    pub(super) fn item(&mut self, object: Value, index: Value) -> Option<Value> {
        let object = if self.literal_int(index).is_some() { self.fixed_view(object)? } else { object };
        if let Some((length, index)) = self.fixed_length(object).zip(self.literal_int(index)) {
            let position = usize::try_from(if index < 0 { index + length as i128 } else { index });
            return match position.ok().filter(|&position| position < length) {
                Some(position) => Some(self.extract(object, position)),
                None => self.raise(ErrorKind::IndexError, "tuple index out of range"),
            };
        }
        let atom = self.atom(object);
        if let Atom::Single(Singleton::Class(class)) = atom
            && self.inference.special(atom, "__getitem__").is_none()
        {
            let Some((hook, _)) = self.inference.lookup(class, Name::from("__class_getitem__")) else {
                let is_generic = self.bool(self.inference.is_unsupported_member(class, "__class_getitem__"));
                let name = self.text(&self.inference.message_name(class));
                return self.call_library("_support", "class_getitem", &[object, is_generic, name]);
            };
            let hook = self.bind_member(hook, None, class)?;
            return self.call(hook, &Arguments::of(&[index]));
        }
        self.call_special(object, "__getitem__", &[index], "'{}' object is not subscriptable")
    }

    pub(super) fn slice(&mut self, object: Value, bounds: [Value; 3]) -> Option<Value> {
        let Some((shortcut, _)) = self.inference.special(self.atom(object), "__getslice__") else {
            let class = self.inference.library_class("builtins", "slice");
            let slice = self.instantiate(class, &Arguments::of(&bounds))?;
            return self.item(object, slice);
        };
        if let Some(positions) =
            self.fixed_length(object).and_then(|length| self.static_slice(length, bounds))
        {
            let items: Vec<_> =
                positions.into_iter().map(|position| self.extract(object, position)).collect();
            return Some(self.tuple(&items));
        }
        self.call_member(shortcut, object, &Arguments::of(&bounds))
    }

    /// The positions that constant bounds select.
    fn static_slice(&self, length: usize, bounds: [Value; 3]) -> Option<Vec<usize>> {
        let [lower, upper, step] = bounds.map(|bound| match self.only(bound)? {
            Atom::NONE => Some(None),
            Atom::IntLiteral(number) => Some(Some(number)),
            _ => None,
        });
        let (length, step) = (length as i128, step?.unwrap_or(1));
        let stride = usize::try_from(step.unsigned_abs()).ok().filter(|&stride| stride != 0)?;
        let (least, most) = if step > 0 { (0, length) } else { (-1, length - 1) };
        let clamp = |bound: i128| (if bound < 0 { bound + length } else { bound }).clamp(least, most);
        let (lower, upper) = (lower?.map(clamp), upper?.map(clamp));
        Some(match step > 0 {
            true => (lower.unwrap_or(least)..upper.unwrap_or(most))
                .step_by(stride)
                .map(|at| at as usize)
                .collect(),
            false => {
                let span = upper.unwrap_or(least) + 1..=lower.unwrap_or(most);
                span.rev().step_by(stride).map(|at| at as usize).collect()
            }
        })
    }

    pub(super) fn set_item(&mut self, object: Value, index: Value, value: Value) -> Option<Value> {
        let value = if self.is_dynamic(object) { self.marked_if_unshared(value)? } else { value };
        if self.inference.special(self.atom(object), "__setitem__").is_none()
            && self.has_own_method(object, "__delitem__")
        {
            return self.fail_without("__setitem__");
        }
        self.call_special(
            object,
            "__setitem__",
            &[index, value],
            "'{}' object does not support item assignment",
        )?;
        Some(self.none())
    }

    pub(super) fn delete_item(&mut self, object: Value, index: Value) -> Option<Value> {
        if let Some((member, _)) = self.inference.special(self.atom(object), "__delitem__") {
            self.call_member(member, object, &Arguments::of(&[index]))?;
            return Some(self.none());
        }
        if self.has_own_method(object, "__setitem__") {
            return self.fail_without("__delitem__");
        }
        let has_slots = self.inference.has_sequence_slots(self.atom(object));
        let is_position =
            |frame: &mut Self, atom| has_slots && frame.inference.special(atom, "__index__").is_some();
        self.split_by(index, is_position, |frame, _, is_position| {
            let verb = if is_position { "doesn't" } else { "does not" };
            frame.lacks(object, "__delitem__", &format!("'{{}}' object {verb} support item deletion"))
        })
    }

    fn has_own_method(&mut self, object: Value, name: &str) -> bool {
        let atom = self.atom(object);
        self.inference.special(atom, name).is_some() && !self.has_library_method(atom, name)
    }

    /// Storing and deleting share a slot, so a class that defines one seems to have the other too.
    fn fail_without(&mut self, method: &str) -> Option<Value> {
        self.raise(ErrorKind::AttributeError, method)
    }

    pub(super) fn length(&mut self, object: Value) -> Option<Value> {
        match self.atom(object) {
            Atom::Tuple(items) | Atom::Keywords(_, items) => {
                let length = self.types().list(items).len();
                Some(self.int(length))
            }
            Atom::StrLiteral(text) => Some(self.int(text.chars().count())),
            atom => {
                let length = self.call_special(object, "__len__", &[], "object of type '{}' has no len()")?;
                match self.has_library_method(atom, "__len__") {
                    true => Some(length),
                    false => self.call_library("_support", "checked_length", &[length]),
                }
            }
        }
    }

    fn has_library_method(&mut self, atom: Atom, name: &str) -> bool {
        self.inference
            .special(atom, name)
            .is_some_and(|(_, owner)| self.inference.program.classes[owner].is_library)
    }

    pub(super) fn contains(&mut self, container: Value, item: Value) -> Option<Value> {
        self.split(container, |frame, container| {
            let found = match frame.inference.special(frame.atom(container), "__contains__") {
                Some((method, _)) => frame.call_member(method, container, &Arguments::of(&[item]))?,
                None => frame.call_library("_support", "contains", &[container, item])?,
            };
            frame.truth(found)
        })
    }

    pub(super) fn iterate(&mut self, iterable: Value) -> Option<Value> {
        match self.has_library_method(self.atom(iterable), "__iter__") {
            true => self.call_special(iterable, "__iter__", &[], ""),
            false => self.call_library("_support", "iterate", &[iterable]),
        }
    }

    pub(super) fn step(&mut self, iterator: Value) -> Option<Value> {
        match self.inference.special(self.atom(iterator), "__step__") {
            Some((method, _)) => self.call_member(method, iterator, &Arguments::default()),
            None => self.call_library("_support", "step", &[iterator]),
        }
    }

    pub(super) fn unpack(&mut self, mut source: Value, count: usize) -> Option<Value> {
        let atom = self.atom(source);
        let class = self.inference.class_of(atom);
        if self.inference.derives(class, self.inference.heap.tuple_class)
            && self.has_library_method(atom, "__iter__")
        {
            source = self.plain(source)?;
            source = self.fixed_view(source)?;
        }
        if self.fixed_length(source) == Some(count) {
            return Some(source);
        }
        let shape = vec![self.none(); count];
        let shape = self.tuple(&shape);
        self.call_library("_support", "unpack", &[source, shape])
    }
}
