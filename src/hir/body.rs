//! A function's code: a graph of blocks over mutable registers.
//!
//! Only what inference must see is an [`Op`]. The rest of Python (displays, f-strings, `with`, `match`,
//! `raise`, `yield from`) is spelled as calls to the library.

use smallvec::{SmallVec, smallvec};

use super::{Binding, ClassId, FuncId, GlobalId};
use crate::define_id;
use crate::diagnostics::Diagnostic;
use crate::ids::{Name, PrimaryMap};
use crate::source::Span;

define_id!(BlockId, "b");
define_id!(
    /// A local variable or a temporary. It holds `Constant::Unbound` until it is assigned.
    Reg,
    "r"
);

pub struct Body {
    /// One for each of the function's parameters.
    pub params: Vec<Reg>,
    /// The variable's name, or `None` for a temporary.
    pub registers: PrimaryMap<Reg, Option<Name>>,
    /// The first block is the entry, and nothing jumps to it.
    pub blocks: PrimaryMap<BlockId, Block>,
}

pub struct Block {
    pub statements: Vec<Statement>,
    pub terminator: Terminator,
    /// The position of the terminator.
    pub span: Span,
    /// Where control goes, with the exception still pending, if anything here raises. A statement that
    /// raises leaves its target as it was. `None` leaves the function.
    pub handler: Option<BlockId>,
}

pub struct Statement {
    pub target: Option<Reg>,
    pub op: Op,
    pub span: Span,
    /// Passes on an exception that already has this frame in its traceback, as the end of `finally` does.
    pub reraises: bool,
}

#[derive(Clone, Debug)]
pub enum Op {
    /// Reading an unset global raises `NameError`.
    Load(Binding),
    Copy(Reg),
    /// `always` says that the statement is not inside any branch, loop or `try` of a module's body.
    StoreGlobal {
        global: GlobalId,
        value: Reg,
        always: bool,
    },
    DeleteGlobal(GlobalId),
    /// The same, for a variable that may be unset already.
    ClearGlobal(GlobalId),
    /// Raises if the register is unbound. It precedes every read of a variable that may be.
    CheckBound {
        value: Reg,
        name: Name,
        scope: VariableScope,
    },
    /// Keeps the value alive up to here. It may be unbound.
    Keep(Reg),
    /// Keeps the value alive for as long as the pending exception's traceback, which holds this frame.
    KeepInTraceback(Reg),
    /// One of those two for each value that CPython has on its stack here.
    KeepStack {
        is_newest_first: bool,
        in_traceback: bool,
    },

    Unary(UnaryOp, Reg),
    Binary(BinaryOp, Reg, Reg),
    InPlace(BinaryOp, Reg, Reg),
    Compare(CompareOp, Reg, Reg),
    /// Either may be unbound.
    Is(Reg, Reg),
    Contains {
        container: Reg,
        item: Reg,
    },
    Not(Reg),

    GetAttr(Reg, Name),
    SetAttr {
        object: Reg,
        name: Name,
        value: Reg,
    },
    DelAttr(Reg, Name),
    /// `super(class, receiver).name`
    SuperAttr {
        class: ClassId,
        receiver: Reg,
        name: Name,
    },
    GetItem(Reg, Reg),
    /// `object[lower:upper:step]`, with `None` in the registers of absent parts.
    GetSlice {
        object: Reg,
        lower: Reg,
        upper: Reg,
        step: Reg,
    },
    SetItem {
        object: Reg,
        index: Reg,
        value: Reg,
    },
    DelItem(Reg, Reg),

    Tuple(Vec<Reg>),
    /// Gives a tuple of exactly this many items, to be read with constant `GetItem`s.
    Unpack(Reg, u32),
    /// `iter(x)`
    Iter(Reg),
    /// The iterator's next item, or `Constant::Done`.
    Step(Reg),

    Call(Reg, Vec<Argument>),
    /// The first half of `object.name(...)`, before the arguments are evaluated.
    LoadMethod(Reg, Name),
    /// The second half; `method` is the result of the first.
    CallMethod {
        object: Reg,
        name: Name,
        method: Reg,
        arguments: Vec<Argument>,
    },
    CallSuper {
        class: ClassId,
        receiver: Reg,
        name: Name,
        arguments: Vec<Argument>,
    },

    /// A new function object. Each capture is a value, a cell or a default.
    Closure(FuncId, Vec<Reg>),
    /// A new generator or coroutine that will run this `Resumable` function.
    Generator(FuncId, Vec<Reg>),
    /// The running closure or generator.
    Itself,
    /// A capture of the running closure. A generator's capture is moved out, so it is read only once.
    Capture(u32),
    /// A cell holding this value, which may be unbound.
    NewCell(Reg),
    /// The cell's content, which may be unbound.
    LoadCell(Reg),
    StoreCell {
        cell: Reg,
        value: Reg,
    },

    /// Marks a `class` statement that is inside a function or a loop. Classes are static, so the program
    /// is refused unless this provably runs at most once.
    DefineClass(ClassId),
    /// Refuses the program if inference reaches it.
    Refuse(Box<Diagnostic>),
}

#[derive(Clone, Debug)]
pub enum Terminator {
    Jump(BlockId),
    /// Tests the truth of any value.
    Branch {
        condition: Reg,
        then: BlockId,
        otherwise: BlockId,
    },
    /// A `Resumable` function returns `None`; it has stored its result in its generator.
    Return(Reg),
    /// Returns to whoever resumed this generator, and continues at the block when it is resumed again.
    Suspend(BlockId),
    /// Passes the pending exception to the block's handler, adding no traceback entry.
    Unwind,
    Unreachable,
}

#[derive(Clone, Copy, Debug)]
pub enum Argument {
    Positional(Reg),
    /// An iterable. Inference copies it to a tuple when the call is made.
    Star(Reg),
    Keyword(Name, Reg),
    DoubleStar(Reg),
}

/// Chooses the exception and message for an unbound variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableScope {
    Local,
    Free,
    Module,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    Negative,
    Positive,
    Invert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    MatMul,
    TrueDiv,
    FloorDiv,
    Mod,
    Pow,
    LShift,
    RShift,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CompareOp {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Argument {
    pub fn register(self) -> Reg {
        match self {
            Self::Positional(reg) | Self::Star(reg) | Self::Keyword(_, reg) | Self::DoubleStar(reg) => reg,
        }
    }
}

impl Op {
    /// The registers that the operation reads.
    pub fn reads(&self) -> SmallVec<[Reg; 4]> {
        let with = |first: &[Reg], arguments: &[Argument]| {
            first.iter().copied().chain(arguments.iter().map(|argument| argument.register())).collect()
        };
        match *self {
            Op::Load(_) | Op::DeleteGlobal(_) | Op::ClearGlobal(_) | Op::Itself | Op::Capture(_) => {
                smallvec![]
            }
            Op::DefineClass(_) | Op::Refuse(_) | Op::KeepStack { .. } => smallvec![],
            Op::Copy(a) | Op::Keep(a) | Op::Unary(_, a) | Op::Not(a) | Op::Unpack(a, _) => smallvec![a],
            Op::GetAttr(a, _) | Op::DelAttr(a, _) | Op::LoadMethod(a, _) => smallvec![a],
            Op::KeepInTraceback(a) | Op::Iter(a) | Op::Step(a) | Op::NewCell(a) | Op::LoadCell(a) => {
                smallvec![a]
            }
            Op::StoreGlobal { value, .. } | Op::CheckBound { value, .. } => smallvec![value],
            Op::SuperAttr { receiver, .. } => smallvec![receiver],
            Op::Binary(_, a, b) | Op::InPlace(_, a, b) | Op::Compare(_, a, b) | Op::Is(a, b) => {
                smallvec![a, b]
            }
            Op::GetItem(a, b) | Op::DelItem(a, b) | Op::Contains { container: a, item: b } => smallvec![a, b],
            Op::SetAttr { object, value, .. } | Op::StoreCell { cell: object, value } => {
                smallvec![object, value]
            }
            Op::SetItem { object, index, value } => smallvec![object, index, value],
            Op::GetSlice { object, lower, upper, step } => smallvec![object, lower, upper, step],
            Op::Tuple(ref items) | Op::Closure(_, ref items) | Op::Generator(_, ref items) => {
                items[..].into()
            }
            Op::Call(callee, ref arguments) => with(&[callee], arguments),
            Op::CallMethod { object, method, ref arguments, .. } => with(&[object, method], arguments),
            Op::CallSuper { receiver, ref arguments, .. } => with(&[receiver], arguments),
        }
    }
}

impl Terminator {
    pub fn successors(&self) -> SmallVec<[BlockId; 4]> {
        match *self {
            Self::Jump(next) | Self::Suspend(next) => smallvec![next],
            Self::Branch { then, otherwise, .. } => smallvec![then, otherwise],
            Self::Return(_) | Self::Unwind | Self::Unreachable => smallvec![],
        }
    }

    pub fn reads(&self) -> Option<Reg> {
        match *self {
            Self::Branch { condition: reg, .. } | Self::Return(reg) => Some(reg),
            _ => None,
        }
    }
}
