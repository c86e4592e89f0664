//! The mid-level IR: SSA over machine-sized lanes, with block parameters and explicit error edges.
//!
//! Python's types are gone. A tuple or a union is several values, and an object is a [`Layout`].
//! `lower` emits no [`Op::Retain`] or [`Op::Release`]: until the counting pass, a counted value simply
//! lives for as long as it is used.

#[cfg(test)]
pub mod builder;
pub mod call_graph;
pub mod cfg;
pub mod cold;
mod edit;
pub mod heat;
mod layout;
pub mod liveness;
mod origin;
mod prim;
mod print;
pub mod ssa;
pub mod verify;

pub use edit::Substitution;
pub use layout::*;
pub use origin::*;
pub use prim::*;
use smallvec::SmallVec;

use crate::define_id;
use crate::ids::{Name, PrimaryMap};
use crate::version::PythonVersion;

define_id!(FuncId, "f");
define_id!(BlockId, "b");
define_id!(Value, "v");
define_id!(GlobalId, "g");
define_id!(ExternId, "x");
define_id!(SiteId, "site");

pub type Values = SmallVec<[Value; 4]>;

pub struct Program {
    pub functions: PrimaryMap<FuncId, Function>,
    pub layouts: PrimaryMap<LayoutId, Layout>,
    /// Each starts blank.
    pub globals: PrimaryMap<GlobalId, Global>,
    pub externs: PrimaryMap<ExternId, Extern>,
    pub sites: PrimaryMap<SiteId, Site>,
    /// `() -> Word`: runs the program, reports an uncaught exception, and gives the exit status.
    pub entry: FuncId,
    pub version: PythonVersion,
}

/// What one value is. Its *blank* is zero for the raw lanes, the `int` 0 for `Int`, and `None` for `Any`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Lane {
    /// One byte in memory. All other lanes take eight.
    Bool,
    /// A raw 64-bit integer.
    Word,
    Float,
    /// A counted word that is a small or a big `int`.
    Int,
    /// A counted word that is a pointer. A `Ref` slot in memory holds `None` while it is blank.
    Ref,
    /// Any counted word.
    Any,
}

impl Lane {
    pub fn is_counted(self) -> bool {
        matches!(self, Self::Int | Self::Ref | Self::Any)
    }

    /// A constant of the lane `self.or_blank()`.
    pub fn blank(self) -> Constant {
        match self {
            Self::Bool => Constant::Bool(false),
            Self::Word => Constant::Word(0),
            Self::Float => Constant::Float(0),
            Self::Int => Constant::Immediate(1),
            Self::Ref | Self::Any => Constant::Immediate(crate::abi::NONE),
        }
    }

    /// The lane for a variable that is either of this lane or blank.
    pub fn or_blank(self) -> Self {
        if self == Self::Ref { Self::Any } else { self }
    }
}

#[derive(Clone, Debug)]
pub struct Global {
    pub name: String,
    pub lane: Lane,
}

/// A function of the runtime, with the C calling convention. Its result is owned.
#[derive(Clone, Debug)]
pub struct Extern {
    pub symbol: String,
    pub params: Vec<Lane>,
    /// For each parameter, whether the callee takes over the reference.
    pub consumes: Vec<bool>,
    pub result: Option<Lane>,
    /// It may leave an exception pending; then its result is meaningless and not owned.
    pub raises: bool,
    /// If it returns at all, it has raised.
    pub never_returns: bool,
    /// Its result depends only on its arguments, and it can be dropped if unused.
    pub pure: bool,
}

/// A line of a traceback.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub file: Name,
    pub function: Name,
    pub line: u32,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// Readable, and not unique.
    pub name: String,
    pub results: Vec<Lane>,
    pub values: PrimaryMap<Value, Lane>,
    /// The first block is the entry. Its parameters are the function's, and nothing jumps to it.
    pub blocks: PrimaryMap<BlockId, Block>,
    pub traits: Traits,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Traits {
    /// Written by the user, so that it counts against the recursion limit.
    pub is_user: bool,
    pub inline: bool,
    pub noinline: bool,
    pub cold: bool,
    /// The body of generators of this layout. It takes the generator, borrowed, and has no results.
    pub resumes: Option<LayoutId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    pub params: Vec<Value>,
    pub insts: Vec<Inst>,
    pub terminator: Terminator,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Inst {
    pub op: Op,
    pub args: Values,
    pub results: Values,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Bool(bool),
    Word(i64),
    /// The bits of an `f64`.
    Float(u64),
    /// A counted word that is not a pointer, for lane `Int` or `Any`.
    Immediate(u64),
    /// A `str` too long to be immediate, for lane `Any`.
    Str(Name),
    /// Decimal digits of an `int` too large to be immediate, for lane `Int`.
    BigInt(Name),
}

impl Constant {
    pub fn int(value: i128) -> Self {
        let small = i64::try_from(value).ok().and_then(crate::abi::small_int);
        small.map_or_else(|| Self::BigInt(value.to_string().into()), Self::Immediate)
    }
}

/// What a store does with the value that was there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Store {
    /// It is blank or stale, and is ignored.
    Init,
    /// It is released, after the store. It may be blank.
    Replace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Const(Constant),
    /// `(word) -> word`: the same counted word in another counted lane, which it is known to fit.
    Cast,
    Prim(Prim),
    /// A call that cannot raise.
    Call(Callee),

    /// `(room: Word?) -> Ref`: an object with blank fields and empty arrays. With `room`, its one array
    /// starts with that small capacity, usually inside the object's own block, and never grows unless that is zero.
    New(LayoutId),
    /// `(object) -> value`
    LoadField(Field),
    /// `(object) -> value`: moves the value out and leaves the field blank.
    TakeField(Field),
    /// `(object, value)`
    StoreField(Field, Store),
    LoadGlobal(GlobalId),
    /// `(value)`, releasing the old one.
    StoreGlobal(GlobalId),

    /// `(object, index: Word) -> value`. No item operation checks its index.
    LoadItem(Item),
    /// `(object, index) -> value`: moves the value out and leaves the slot stale.
    TakeItem(Item),
    /// `(object, index, value)`
    StoreItem(Item, Store),
    /// `(object, capacity: Word) -> Bool`: reallocates to exactly this many items, no fewer than the
    /// length, or gives false if there is no such memory.
    Reserve(ArrayRef),
    /// `(object, to, from, count)`: `memmove` of whole items, with no counting.
    MoveItems(ArrayRef),
    /// `(object, index) -> Word`: the unsigned integer of this many bytes at `index * bytes` in the array.
    LoadRaw(ArrayRef, u8),
    /// `(object, index, Word)`
    StoreRaw(ArrayRef, u8),

    /// `(values...)`: a use with no effect, which keeps an object with a finaliser alive up to here.
    Keep,
    /// Adds a line to the traceback of the pending exception.
    Trace(SiteId),
    Retain,
    Release,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Function(FuncId),
    Extern(ExternId),
    /// `(generator) -> Bool`: starts or continues this body until it suspends (false) or returns (true).
    /// The library never resumes a generator that is running, has returned or has raised.
    Resume(FuncId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    pub block: BlockId,
    pub args: Values,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Terminator {
    Jump(Edge),
    Branch {
        condition: Value,
        then: Edge,
        otherwise: Edge,
    },
    /// On a `Word`.
    Switch {
        value: Value,
        cases: Vec<(i64, Edge)>,
        otherwise: Edge,
    },
    /// A call that may raise. Its results are the parameters of `next`, which has no other predecessor.
    Invoke {
        callee: Callee,
        args: Values,
        next: BlockId,
        error: Edge,
        origin: Origin,
    },
    Return(Values),
    /// Leaves the function with an exception pending.
    Unwind,
    /// Returns to the resumer. If the generator dies instead, what is live here is released.
    Suspend(Edge),
    Unreachable,
}
