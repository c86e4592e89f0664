//! A module's functions as stack-machine code, for compiling over CPython's own objects (`docs/hosted.md`).
//!
//! `src/driver/python/hosted` writes a [`Listing`] from the chosen CPython's bytecode.

#[path = "../../pyrt/shim/src/hosted/abi.rs"]
pub mod abi;
pub mod flow;
pub mod kernel;

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Listing {
    pub minor: u8,
    pub names: Vec<String>,
    /// How many objects the functions share.
    pub objects: usize,
    /// For each code object, parents first.
    pub functions: Vec<Option<Function>>,
    pub verdicts: Vec<Verdict>,
}

/// Whether a function of the source is compiled.
#[derive(Clone, Deserialize)]
pub struct Verdict {
    pub name: String,
    pub line: u32,
    pub obstacle: Option<Obstacle>,
}

#[derive(Clone, Deserialize)]
pub struct Obstacle {
    pub reason: String,
    pub line: u32,
}

#[derive(Deserialize)]
pub struct Function {
    pub name: String,
    pub flags: u32,
    pub positional: u32,
    pub positional_only: u32,
    pub keyword_only: u32,
    pub parameters: u32,
    /// The variables, of which the last `free` are cells of the closure.
    pub slots: u32,
    pub free: u32,
    pub stack_size: u32,
    pub constants: usize,
    pub start: u32,
    /// Which constant is the hook of its prologue.
    pub hook: Option<u32>,
    /// Whether it seldom runs, so that it is not worth optimising.
    #[serde(default)]
    pub is_spare: bool,
    pub instructions: Vec<Instruction>,
    pub handlers: Vec<Handler>,
}

#[derive(Deserialize)]
pub struct Instruction {
    /// Of the bytecode that it comes from, in two-byte units.
    pub offset: u32,
    pub line: u32,
    pub handler: Option<usize>,
    pub op: Op,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Handler {
    pub target: usize,
    /// How much of the stack it keeps.
    pub depth: usize,
    pub wants_position: bool,
}

/// Each does to the stack what the instruction of a similar name does. A target is an instruction's index.
#[derive(Deserialize)]
pub enum Op {
    Constant {
        home: Home,
        literal: Literal,
    },
    Null,
    Pop,
    Copy(usize),
    Swap(usize),

    LoadLocal {
        index: u32,
        is_checked: bool,
    },
    /// Pushes the value or null, and leaves the variable unset.
    TakeLocal(u32),
    StoreLocal(u32),
    ClearLocal(u32),
    MakeCell(u32),
    LoadCell(u32),
    StoreCell(u32),
    LoadGlobal(usize),
    StoreGlobal(usize),

    LoadAttribute(usize),
    LoadMethod(usize),
    LoadSpecial {
        name: usize,
        step: usize,
    },
    LoadSuper {
        name: usize,
        is_method: bool,
        has_arguments: bool,
    },
    StoreAttribute(usize),
    GetItem,
    SetItem,
    GetIterator,
    Unpack {
        count: usize,
        step: usize,
    },

    Binary {
        operator: Operator,
        in_place: bool,
    },
    Compare(Comparison),
    Is,
    Contains,
    ToBool,
    Not,

    /// With keywords, the tuple of their names is on top.
    Call {
        count: usize,
        has_keywords: bool,
    },
    MakeFunction(Option<usize>),
    SetFunction(FunctionField),
    Apply(Apply),

    Poll,
    Jump {
        target: usize,
    },
    JumpIf {
        target: usize,
        when: bool,
    },
    Next {
        target: usize,
        drops_iterator: bool,
    },
    Send {
        target: usize,
        drops_iterator: bool,
    },
    StartGenerator,
    Yield {
        is_delegating: bool,
    },
    Return,
    Unreachable,
}

/// A call to one of the runtime's routines.
#[derive(Deserialize)]
pub struct Apply {
    pub routine: String,
    /// The depths of values that stay on the stack. They are the first inputs.
    pub reads: Vec<usize>,
    pub pops: usize,
    pub pushes: usize,
    pub operand: Option<Operand>,
    /// Whether it takes over what it pops.
    pub steals: bool,
    /// Whether what it raises already has this frame in its traceback.
    #[serde(default)]
    pub reraises: bool,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Operand {
    Name(usize),
    Step(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
pub enum Home {
    None,
    True,
    False,
    Own(usize),
    Shared(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
pub enum Literal {
    Int(i64),
    Float,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Power,
    MatrixMultiply,
}

/// In the order of CPython's codes for them.
#[derive(Clone, Copy, Deserialize)]
pub enum Comparison {
    #[serde(rename = "<")]
    Less,
    #[serde(rename = "<=")]
    AtMost,
    #[serde(rename = "==")]
    Equal,
    #[serde(rename = "!=")]
    Unequal,
    #[serde(rename = ">")]
    Greater,
    #[serde(rename = ">=")]
    AtLeast,
}

#[derive(Clone, Copy, Deserialize)]
pub enum FunctionField {
    Defaults,
    KeywordDefaults,
    Closure,
    Annotations,
    Annotate,
}

impl Op {
    pub fn target(&self) -> Option<usize> {
        match *self {
            Self::Jump { target }
            | Self::JumpIf { target, .. }
            | Self::Next { target, .. }
            | Self::Send { target, .. } => Some(target),
            _ => None,
        }
    }

    pub fn can_go_on(&self) -> bool {
        !matches!(self, Self::Jump { .. } | Self::Return | Self::Unreachable)
    }
}
