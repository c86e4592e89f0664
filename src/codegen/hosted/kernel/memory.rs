//! A kernel's reads and writes of items and attributes, in place.

use std::mem::offset_of;

use inkwell::IntPredicate::{EQ, NE, SLT, ULT};
use inkwell::values::InstructionOpcode::{Add, And, Or, SExt};

use super::Version;
use crate::codegen::ir::{Expect, Val};
use crate::hosted::abi::{self, ViewKind};
use crate::hosted::kernel::types::Type;
use crate::hosted::kernel::{Expr, Unknown};

/// The fields of an `abi::View`.
#[derive(Clone, Copy)]
pub struct View<'c> {
    pub start: Val<'c>,
    pub length: Val<'c>,
    pub kind: Val<'c>,
    writable: Val<'c>,
}

/// An item that is known to exist.
pub struct Location<'c> {
    view: View<'c>,
    index: Val<'c>,
}

/// The buffers of `int`s, with the size of an item and whether it has a sign.
const INT_KINDS: [(ViewKind, u8, bool); 4] = [
    (ViewKind::Bytes, 1, false),
    (ViewKind::Longs, 8, true),
    (ViewKind::Ints, 4, true),
    (ViewKind::Shorts, 2, true),
];

impl<'c> Version<'_, '_, 'c> {
    pub fn view_at(&self, records: Val<'c>, index: usize) -> View<'c> {
        let field = |offset| self.body.read(records, index * size_of::<abi::View>() + offset);
        View {
            start: field(offset_of!(abi::View, start)),
            length: field(offset_of!(abi::View, length)),
            kind: field(offset_of!(abi::View, kind)),
            writable: field(offset_of!(abi::View, writable)),
        }
    }

    fn objects(&self, start: Val<'c>, length: Val<'c>) -> View<'c> {
        View { start, length, kind: self.ir.word(ViewKind::Objects as i64), writable: length }
    }

    /// A container that changes from turn to turn must be a list, or a tuple that is only read.
    fn view(&self, container: &Expr, is_written: bool) -> Option<View<'c>> {
        if let Some(&view) = container.unknown().and_then(|input| self.views.get(&input)) {
            return Some(view);
        }
        let (body, object) = (self.body, self.expect(container, Type::Object)?);
        let of_tuple = || {
            self.exit.require(if is_written {
                self.ir.flag(false)
            } else {
                body.has_class(object, "PyTuple_Type")
            });
            body.plus(object, body.layout.tuple_items)
        };
        let start = body.either(
            body.has_class(object, "PyList_Type"),
            Expect::Then,
            || body.read(object, abi::LIST_ITEMS),
            of_tuple,
        );
        Some(self.objects(start, body.read(object, abi::OBJECT_SIZE)))
    }

    pub fn length(&self, container: &Expr) -> Option<Val<'c>> {
        Some(self.view(container, false)?.length)
    }

    pub fn locate(&self, place: &Expr, is_written: bool) -> Option<Location<'c>> {
        let (body, ir) = (self.body, self.ir);
        match *place {
            Expr::Input(Unknown::Item(number)) => {
                Some(Location { view: self.sources[number], index: self.get(ir.word, self.turns) })
            }
            Expr::Item { ref container, ref index, .. } => {
                let (view, given) = (self.view(container, is_written)?, self.expect(index, Type::Int)?);
                let index = body.either(
                    ir.compare_with(SLT, given, 0),
                    Expect::Otherwise,
                    || ir.binary(Add, given, view.length),
                    || given,
                );
                self.exit.require(ir.compare(
                    ULT,
                    index,
                    if is_written { view.writable } else { view.length },
                ));
                Some(Location { view, index })
            }
            Expr::Attribute { ref object, name, .. } => {
                let address =
                    body.attribute_address(self.exit, self.expect(object, Type::Object)?, name, is_written);
                self.exit.require(ir.compare_with(NE, body.read(address, 0), 0));
                Some(Location { view: self.objects(address, ir.word(1)), index: ir.word(0) })
            }
            _ => None,
        }
    }

    fn address(&self, location: &Location<'c>, size: u8) -> Val<'c> {
        self.ir.element(location.view.start, location.index, size.into())
    }

    /// Runs `on_objects` or `on_buffer`, which gets the size of an item and whether it has a sign.
    fn by_kind(
        &self,
        location: &Location<'c>,
        of: Type,
        on_objects: impl FnOnce() -> Vec<Val<'c>>,
        on_buffer: impl Fn(u8, bool) -> Vec<Val<'c>>,
    ) -> Vec<Val<'c>> {
        let is = |kind| self.ir.compare_with(EQ, location.view.kind, kind as i64);
        let buffers: &[_] = match of {
            _ if self.ir.as_constant(location.view.kind).is_some() => &[],
            Type::Int => &INT_KINDS,
            Type::Float => &[(ViewKind::Doubles, 8, true)],
            Type::Object => &[],
        };
        let mut paths = self.body.paths();
        paths.attempt_all(|attempt| {
            attempt.require(is(ViewKind::Objects));
            on_objects()
        });
        for &(kind, size, is_signed) in buffers {
            paths.attempt_all(|attempt| {
                attempt.require(is(kind));
                on_buffer(size, is_signed)
            });
        }
        self.exit.give_up();
        paths.join()
    }

    pub fn read(&self, location: &Location<'c>, of: Type, unbox: impl FnOnce(Val<'c>) -> Val<'c>) -> Val<'c> {
        let ir = self.ir;
        let raw = |size, is_signed| match self.get(
            if of == Type::Float { ir.float } else { ir.unsigned_type(size) },
            self.address(location, size),
        ) {
            value if size == 8 => value,
            value if is_signed => ir.cast(SExt, value, ir.word),
            value => ir.resize(value, ir.word),
        };
        let object = || vec![unbox(self.get(ir.word, self.address(location, 8)))];
        self.by_kind(location, of, object, |size, is_signed| vec![raw(size, is_signed)])[0]
    }

    /// Only a number or a singleton is ever replaced, so nothing that the kernel has borrowed can die.
    pub fn prepare_write(&self, place: &Expr, value: Val<'c>, of: Type) -> Option<Box<dyn FnOnce() + '_>> {
        let (body, ir, location) = (self.body, self.ir, self.locate(place, true)?);
        let is_replaceable = || {
            let old = self.get(ir.word, self.address(&location, 8));
            self.exit.require(ir.binary(Or, self.is_number(old), self.is_singleton(old)));
            Vec::new()
        };
        self.by_kind(&location, of, is_replaceable, |size, is_signed| {
            let bits = 8 * i64::from(size);
            if bits < 64 {
                let lowest = if is_signed { 1 << (bits - 1) } else { 0 };
                self.exit.require(ir.compare_with(ULT, ir.with(Add, value, lowest), 1 << bits));
            }
            Vec::new()
        });

        Some(Box::new(move || {
            let replace = || {
                let (address, mut paths) = (self.address(&location, 8), body.paths());
                if of == Type::Float {
                    paths.attempt(|attempt| {
                        let old = self.get(ir.word, address);
                        attempt.require(ir.binary(
                            And,
                            body.has_class(old, "PyFloat_Type"),
                            ir.compare_with(EQ, body.count(old), 1),
                        ));
                        body.write(old, abi::FLOAT_VALUE, value);
                        []
                    });
                }
                let replacer = match of {
                    Type::Int => "replace_with_int",
                    Type::Float => "replace_with_float",
                    Type::Object => "replace_with_object",
                };
                self.exit.require(body.is_null(body.fails(replacer, &[address, value])));
                paths.arrive(&[]);
                paths.join()
            };
            self.by_kind(&location, of, replace, |size, _| {
                ir.store(
                    self.address(&location, size),
                    if size == 8 { value } else { ir.resize(value, ir.unsigned_type(size)) },
                );
                Vec::new()
            });
        }))
    }
}
