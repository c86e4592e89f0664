//! The operand stack, which exists only at compile time.
//!
//! An operation first makes its operands the kind that it needs while they are still on the stack, since that
//! can fail. Only then does it take them off.

use inkwell::values::InstructionOpcode::And;

use super::body::Body;
use crate::codegen::ir::{Expect, Val, built};
use crate::hosted::{Home, Literal, Op};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Value<'c> {
    Null,
    Constant(Home, Literal),
    Owned(Val<'c>),
    /// Kept alive by this variable, or else by something that outlasts it.
    Borrowed(Val<'c>, Option<u32>),
    /// Owned, or null.
    Optional(Val<'c>),
    /// Like `Borrowed`, or null: the object that a method is to be called on.
    Receiver(Val<'c>, Option<u32>),
    /// See `abi::FLOAT_WORD`. An object in it is owned.
    Number(Val<'c>, Val<'c>),
    Flag(Val<'c>),
    /// Where the frame was when an exception was raised.
    Position(Val<'c>),
}

/// A guess, which only chooses the fast paths that are emitted.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Hint {
    #[default]
    Unknown,
    Int,
    Float,
    NoNumber,
    /// The value of the global with this name.
    Global(usize),
    /// These three are also what iterates over them.
    Range,
    Enumeration,
    Zip,
    /// The method with this name, with its receiver above it. This one is certain.
    Method(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Item<'c> {
    pub value: Value<'c>,
    pub hint: Hint,
}

impl<'c> Value<'c> {
    /// The same kind of settled value, in another register.
    pub fn with_word(self, word: Val<'c>) -> Self {
        match self {
            Self::Owned(_) => Self::Owned(word),
            Self::Optional(_) => Self::Optional(word),
            Self::Position(_) => Self::Position(word),
            _ => self,
        }
    }

    pub fn needs_release(self) -> bool {
        matches!(self, Self::Owned(_) | Self::Optional(_) | Self::Number(..))
    }
}

impl<'c> Body<'_, 'c> {
    pub fn push(&self, value: Value<'c>) {
        self.push_hinted(value, Hint::Unknown);
    }

    pub fn push_hinted(&self, value: Value<'c>, hint: Hint) {
        self.stack.borrow_mut().push(Item { value, hint });
    }

    /// Raises if the result is null.
    pub fn push_result(&self, object: Val<'c>) {
        self.raise_if(self.is_null(object));
        self.push(Value::Owned(object));
    }

    pub fn depth(&self) -> usize {
        self.stack.borrow().len()
    }

    /// The top has a depth of 1.
    pub fn peek(&self, depth: usize) -> Item<'c> {
        self.stack.borrow()[self.depth() - depth]
    }

    pub fn set(&self, depth: usize, value: Value<'c>) {
        let index = self.depth() - depth;
        self.stack.borrow_mut()[index].value = value;
    }

    pub fn set_hint(&self, hint: Hint) {
        self.stack.borrow_mut().last_mut().expect("a value was just pushed").hint = hint;
    }

    pub fn pop(&self) -> Value<'c> {
        self.stack.borrow_mut().pop().expect("bytecode keeps its stack balanced").value
    }

    pub fn pop_flag(&self) -> Val<'c> {
        match self.pop() {
            Value::Flag(flag) => flag,
            _ => unreachable!("a test comes before each use of a truth value"),
        }
    }

    /// Takes values off without releasing them.
    pub fn take(&self, count: usize) -> Vec<Item<'c>> {
        let start = self.depth() - count;
        self.stack.borrow_mut().split_off(start)
    }

    /// Pops and releases values.
    pub fn discard(&self, count: usize) {
        self.release_all(&self.take(count));
    }

    /// The same for a binary operator or a subscript, whose left operand goes first in every version.
    pub fn discard_operands(&self) {
        self.take(2).iter().for_each(|item| self.release_value(item.value));
    }

    /// In CPython's order.
    pub fn release_all(&self, items: &[Item<'c>]) {
        let release = |item: &Item<'c>| self.release_value(item.value);
        if self.layout.minor >= 14 {
            items.iter().rev().for_each(release)
        } else {
            items.iter().for_each(release)
        }
    }

    pub fn constant(&self, home: Home) -> Val<'c> {
        match home {
            Home::None => self.tables.exported("_Py_NoneStruct"),
            Home::True => self.tables.exported("_Py_TrueStruct"),
            Home::False => self.tables.exported("_Py_FalseStruct"),
            Home::Own(index) => self.read(self.own.constants, 8 * index),
            Home::Shared(index) => self.read(self.tables.object(index), 0),
        }
    }

    pub fn select(&self, condition: Val<'c>, then: Val<'c>, otherwise: Val<'c>) -> Val<'c> {
        built(self.ir.builder.build_select(condition.into_int_value(), then, otherwise, ""))
    }

    /// The value at this depth as an object, which stays on the stack.
    pub fn object(&self, depth: usize) -> Val<'c> {
        match self.peek(depth).value {
            Value::Null => self.ir.word(0),
            Value::Constant(home, _) => self.constant(home),
            Value::Flag(flag) => self.select(flag, self.constant(Home::True), self.constant(Home::False)),
            Value::Owned(word) | Value::Borrowed(word, _) | Value::Optional(word) => word,
            Value::Receiver(word, _) | Value::Position(word) => word,
            Value::Number(word, float) => {
                let is_object = self.is_null(self.ir.with(And, word, 3));
                let object = self.either(
                    is_object,
                    Expect::Either,
                    || word,
                    || {
                        let object = self.ask("box_number", &[word, float]);
                        self.raise_aside_if(self.is_null(object));
                        object
                    },
                );
                self.set(depth, Value::Owned(object));
                object
            }
        }
    }

    /// The top values as objects, deepest first.
    pub fn objects(&self, count: usize) -> Vec<Val<'c>> {
        (1..=count).rev().map(|depth| self.object(depth)).collect()
    }

    /// Makes the value at this depth *settled*: one that depends on nothing else, in at most one register.
    pub fn settle(&self, depth: usize) -> Val<'c> {
        let object = self.object(depth);
        match self.peek(depth).value {
            Value::Constant(..) | Value::Flag(_) | Value::Borrowed(..) => {
                self.retain(object);
                self.set(depth, Value::Owned(object));
            }
            Value::Receiver(..) => {
                self.unless(self.is_null(object), || self.retain(object));
                self.set(depth, Value::Optional(object));
            }
            _ => {}
        }
        object
    }

    pub fn settle_all(&self) -> Vec<Val<'c>> {
        (1..=self.depth()).rev().map(|depth| self.settle(depth)).collect()
    }

    /// Before a variable changes, whatever borrows from it needs a reference of its own.
    pub fn settle_borrowers(&self, index: u32, below: usize) {
        for depth in below + 1..=self.depth() {
            if let Value::Borrowed(_, Some(lender)) | Value::Receiver(_, Some(lender)) =
                self.peek(depth).value
                && lender == index
            {
                self.settle(depth);
            }
        }
    }

    pub fn copy(&self, depth: usize) {
        if matches!(self.peek(depth).value, Value::Number(..)) {
            self.object(depth);
        }
        let Item { value, hint } = self.peek(depth);
        let Value::Owned(object) = value else { return self.push_hinted(value, hint) };
        self.push_hinted(Value::Borrowed(object, None), hint);
        if !matches!(self.following(), Some(Op::ToBool | Op::LoadAttribute(_))) {
            self.settle(1);
        }
    }

    pub fn swap(&self, depth: usize) {
        let length = self.depth();
        self.stack.borrow_mut().swap(length - 1, length - depth);
    }

    /// Runs what `body` builds unless the condition holds.
    pub fn unless(&self, condition: Val<'c>, body: impl FnOnce()) {
        self.ir.when(self.is_null(condition), Expect::Either, body);
    }

    pub fn either(
        &self,
        condition: Val<'c>,
        expect: Expect,
        then: impl FnOnce() -> Val<'c>,
        otherwise: impl FnOnce() -> Val<'c>,
    ) -> Val<'c> {
        let mut paths = self.paths();
        let (second, first) = (self.ir.block(), self.ir.block());
        self.ir.branch(condition, first, second, expect);
        self.ir.enter(first);
        paths.arrive(&[then()]);
        self.ir.enter(second);
        paths.arrive(&[otherwise()]);
        paths.join()[0]
    }
}
