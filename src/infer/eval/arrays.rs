//! The `array_*` and `raw_*` intrinsics.

use super::Frame;
use crate::ids::Name;
use crate::infer::heap::Slot;
use crate::infer::typed::{ArrayOp, Op, Value};
use crate::infer::types::{Atom, Type, Var};

impl Frame<'_, '_> {
    /// `args` follow the owner and the array's name.
    pub(super) fn array_intrinsic(
        &mut self,
        intrinsic: &str,
        owner: Value,
        name: Name,
        args: &[Value],
    ) -> Option<Value> {
        self.keep_opaque(owner)?;
        let Some(var) = self.var(owner) else { return self.fault("only an object has arrays", &[owner]) };
        self.inference.heap.grow(var, Slot::Array(name), Type::NEVER);
        let (op, words, result) = match (intrinsic, args) {
            ("array_get", &[index]) => return self.array_read(ArrayOp::Get, owner, name, index),
            ("array_take", &[index]) => return self.array_read(ArrayOp::Take, owner, name, index),
            ("array_set", &[index, item]) => {
                return self.array_write(ArrayOp::Set, (owner, var), name, index, item);
            }
            ("array_init", &[index, item]) => {
                return self.array_write(ArrayOp::Init, (owner, var), name, index, item);
            }
            ("array_peek", &[index, position]) => {
                return self.array_peek((owner, var), name, index, position);
            }
            ("array_poke", &[index, position, item]) => {
                return self.array_poke((owner, var), name, [index, position, item]);
            }
            ("array_swap", &[other, other_name]) => {
                return self.array_swap((owner, var), name, other, other_name);
            }
            ("array_is_uniform", &[class]) => {
                let items = self.inference.heap.read(var, Slot::Array(name));
                return Some(self.is_uniform(items, class));
            }
            ("array_length", _) => (ArrayOp::Length, vec![], Type::WORD),
            ("array_capacity", _) => (ArrayOp::Capacity, vec![], Type::WORD),
            ("raw_address", _) => (ArrayOp::Address, vec![], Type::WORD),
            ("array_set_length", _) => (ArrayOp::SetLength, args.to_vec(), Type::NONE),
            ("array_reserve", _) => (ArrayOp::Reserve, args.to_vec(), Type::BOOL),
            ("array_blank", _) => (ArrayOp::Blank, args.to_vec(), Type::NONE),
            ("array_move", _) => (ArrayOp::Move, args.to_vec(), Type::NONE),
            ("raw_get", &[index, size]) => {
                (ArrayOp::RawGet(self.static_index(size)? as u8), vec![index], Type::WORD)
            }
            ("raw_set", &[index, size, value]) => {
                (ArrayOp::RawSet(self.static_index(size)? as u8), vec![index, value], Type::NONE)
            }
            _ => return self.fault(&format!("no intrinsic `{intrinsic}`"), args),
        };
        words.iter().try_for_each(|&word| self.require_word(word))?;
        Some(self.compute(Op::Array(name, op), &[&[owner], &words[..]].concat(), result))
    }

    fn require_word(&mut self, value: Value) -> Option<()> {
        if !matches!(self.only(value), Some(Atom::Word | Atom::IntLiteral(_))) {
            self.fault("an array operation needs a word", &[value])?;
        }
        Some(())
    }

    fn static_index(&mut self, value: Value) -> Option<usize> {
        let index = self.literal_int(value).and_then(|number| usize::try_from(number).ok());
        index.or_else(|| self.fault("an array operation needs a literal", &[value]).and(None))
    }

    pub(super) fn array_read(
        &mut self,
        op: ArrayOp,
        owner: Value,
        name: Name,
        index: Value,
    ) -> Option<Value> {
        self.require_word(index)?;
        let ty = self.inference.heap.read(self.var(owner)?, Slot::Array(name));
        self.load(Op::Array(name, op), &[owner, index], ty)
    }

    fn array_write(
        &mut self,
        op: ArrayOp,
        (owner, var): (Value, Var),
        name: Name,
        index: Value,
        item: Value,
    ) -> Option<Value> {
        self.require_word(index)?;
        let ty = self.body.ty(item);
        let ty = self.types().widen(ty);
        self.inference.heap.grow(var, Slot::Array(name), ty);
        if let Some(position) = self.shaped_var(self.atom(owner)).and(self.literal_int(index)) {
            self.inference.heap.note_shape(var, Slot::Position(position as usize), ty);
        }
        Some(self.compute(Op::Array(name, op), &[owner, index, item], Type::NONE))
    }

    /// The types at each position of the items, or none if nothing is stored yet.
    fn positions(&mut self, var: Var, name: Name) -> Option<Vec<Type>> {
        let ty = self.inference.heap.read(var, Slot::Array(name));
        match self.inference.heap.types.atoms(ty)[..] {
            [] => Some(vec![]),
            [Atom::Tuple(items)] => Some(self.types().list(items).to_vec()),
            _ => {
                let item = self.body.new_value(ty);
                self.fault("an array's items are not always a fixed tuple", &[item]).and(None)
            }
        }
    }

    fn array_peek(
        &mut self,
        (owner, var): (Value, Var),
        name: Name,
        index: Value,
        position: Value,
    ) -> Option<Value> {
        self.require_word(index)?;
        let position = self.static_index(position)?;
        match self.positions(var, name)?.get(position) {
            Some(&ty) => Some(self.compute(Op::Array(name, ArrayOp::Peek(position)), &[owner, index], ty)),
            // Only blanks can be there, and by convention their word comes first.
            None => (position == 0).then(|| self.int(0)),
        }
    }

    fn array_poke(
        &mut self,
        (owner, var): (Value, Var),
        name: Name,
        [index, position, item]: [Value; 3],
    ) -> Option<Value> {
        self.require_word(index)?;
        let position = self.static_index(position)?;
        let mut positions = self.positions(var, name)?;
        let ty = self.body.ty(item);
        let slot = positions.get_mut(position)?;
        *slot = if *slot == Type::WORD { ty } else { self.types().widen(ty) };
        let items = Atom::Tuple(self.types().new_list(positions));
        let items = self.types().of(items);
        self.inference.heap.grow(var, Slot::Array(name), items);
        Some(self.compute(Op::Array(name, ArrayOp::Poke(position)), &[owner, index, item], Type::NONE))
    }

    fn array_swap(
        &mut self,
        (owner, var): (Value, Var),
        name: Name,
        other: Value,
        other_name: Value,
    ) -> Option<Value> {
        let Some((other_var, other_name)) = self.var(other).zip(self.literal_text(other_name)) else {
            return self.fault("`array_swap` needs one object and a literal", &[other, other_name]);
        };
        let heap = &mut self.inference.heap;
        let (ours, theirs) =
            (heap.read(var, Slot::Array(name)), heap.read(other_var, Slot::Array(other_name)));
        heap.grow(var, Slot::Array(name), theirs);
        heap.grow(other_var, Slot::Array(other_name), ours);
        Some(self.compute(Op::Array(name, ArrayOp::Swap(other_name)), &[owner, other], Type::NONE))
    }
}
