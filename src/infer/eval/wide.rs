//! Attributes and methods of a union of very many classes.
//!
//! Each use would have an arm per class, and a program with more classes also has more uses. So the arms are
//! compiled once, in a function that all the uses call.

use super::Frame;
use super::arguments::Arguments;
use crate::hir::Reg;
use crate::ids::Name;
use crate::infer::specs::{Access, Code};
use crate::infer::typed::Value;
use crate::infer::types::{Atom, Kind};

/// Up to here, each use has its own branch, which the processor predicts better.
const MOST_CLASSES_IN_LINE: usize = 24;

impl Frame<'_, '_> {
    /// Carries out the access on what the register holds.
    pub(super) fn access_register(
        &mut self,
        reg: Reg,
        access: Access,
        name: Name,
        args: &[Value],
    ) -> Option<Value> {
        let object = self.read(reg)?;
        match self.is_wide(object, name) {
            true => self.shared_access(access, name, object, args),
            false => self.on_each(reg, |frame, object| frame.access_in_line(access, name, object, args)),
        }
    }

    pub(super) fn call_any_method(
        &mut self,
        object: Value,
        name: Name,
        method: Value,
        arguments: &Arguments,
    ) -> Option<Value> {
        if arguments.rest.is_some() || !arguments.mappings.is_empty() || !self.is_wide(object, name) {
            return self.call_method(object, name, method, arguments);
        }
        let (names, values): (_, Vec<_>) = arguments.keywords.iter().copied().unzip();
        let access = Access::Call(self.types().new_names(names));
        self.shared_access(access, name, object, &[&[method], &arguments.positional[..], &values].concat())
    }

    pub(super) fn access_in_line(
        &mut self,
        access: Access,
        name: Name,
        object: Value,
        args: &[Value],
    ) -> Option<Value> {
        match access {
            Access::Get => self.split(object, |frame, object| frame.attribute_as_value(object, name)),
            Access::Set => self.split(object, |frame, object| frame.set_attribute(object, name, args[0])),
            Access::LoadMethod => self.split(object, |frame, object| frame.load_method(object, name)),
            Access::Call(names) => {
                let names = self.types().names(names).to_vec();
                let (positional, values) = args[1..].split_at(args.len() - 1 - names.len());
                let keywords = names.into_iter().zip(values.iter().copied()).collect();
                self.call_method(object, name, args[0], &Arguments { keywords, ..Arguments::of(positional) })
            }
        }
    }

    fn is_wide(&mut self, object: Value, name: Name) -> bool {
        // A function in between would hold the operands, which a finaliser could tell.
        self.is_user
            && !self.has_exact_lifetimes()
            && self.inference.heap.types.atoms(self.body.ty(object)).len() > MOST_CLASSES_IN_LINE
            && !name.starts_with("__")
    }

    fn shared_access(&mut self, access: Access, name: Name, object: Value, args: &[Value]) -> Option<Value> {
        let is_shared = |frame: &mut Self, atom| {
            matches!(atom, Atom::Object(Kind::Instance(class), _) if !frame.inference.program.classes[class].is_library)
                && !frame.is_foreign_attribute(atom, name)
        };
        self.split_by(object, is_shared, |frame, object, is_shared| {
            if !is_shared {
                return frame.access_in_line(access, name, object, args);
            }
            let values: Vec<_> =
                [object].into_iter().chain(args.iter().map(|&arg| frame.widen(arg))).collect();
            frame.enter_code(Code::Access(access, name), &values)
        })
    }
}
