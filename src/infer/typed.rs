//! What inference leaves of a specialisation: SSA in which every call is resolved and every value has a
//! type, but nothing has a layout yet.
//!
//! An argument, stored value or result may be of a narrower type than its destination; `lower` converts it.
//! A value whose type has only one inhabitant needs no instruction to define it.

use smallvec::SmallVec;

use super::facts::names::Naming;
use super::heap::Static;
use super::specs::SpecId;
use super::types::Type;
use crate::define_id;
use crate::hir::{ClassId, FuncId};
use crate::ids::Name;
use crate::mir::Prim;
use crate::source::Span;

define_id!(BlockId, "b");
define_id!(Value, "v");

#[derive(Default)]
pub struct Body {
    pub values: Vec<ValueInfo>,
    /// The first is the entry, and has the function's parameters.
    pub blocks: Vec<Block>,
    /// The arguments of `reaches_finalizer`.
    pub asked_about_finalizers: Vec<Type>,
}

#[derive(Clone, Copy)]
pub struct ValueInfo {
    pub ty: Type,
    /// The value that this one is a narrower view of.
    pub narrows: Option<Value>,
    /// For a bool: what it tells about another value.
    pub fact: Option<Fact>,
    /// For a str: what it is known to start with.
    pub prefix: Option<Name>,
    /// For an argument: how many levels of the lists and dicts in it nothing else refers to.
    pub unshared_levels: u8,
}

#[derive(Clone, Copy)]
pub struct Fact {
    pub subject: Value,
    pub if_true: Type,
    pub if_false: Type,
}

#[derive(Default)]
pub struct Block {
    pub params: Vec<Value>,
    pub insts: Vec<Inst>,
    pub terminator: Terminator,
    /// Empty unless the program is observed.
    pub observations: Vec<Observation>,
}

/// A value that the user's code assigns or returns, which may need no instruction.
#[derive(Clone, Copy)]
pub struct Observation {
    /// The assignment's target, or the `return`.
    pub span: Span,
    pub value: Value,
    /// The object and the attribute, if that is the target.
    pub field: Option<(Value, Name)>,
}

pub struct Inst {
    pub op: Op,
    pub args: SmallVec<[Value; 3]>,
    pub result: Option<Value>,
    /// Where control goes if it raises.
    pub error: Option<BlockId>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    BigInt(Name),
    /// To the result's type. Members that the result lacks are known not to occur.
    Convert,
    /// Whether the value is of one of this type's families.
    Test(Type),
    Prim(Prim),
    Extern(FuncId),
    Call(SpecId),
    Resume(SpecId),
    /// A fixed tuple or a keyword record.
    Pack,
    Extract(usize),

    New {
        finalizer: Option<SpecId>,
    },
    /// The object at a word's address.
    ObjectAt,
    HasField(Name),
    LoadField(Name),
    TakeField(Name),
    StoreField(Name),
    DeleteField(Name),
    HasStatic(Static),
    LoadStatic(Static),
    StoreStatic {
        target: Static,
        always: bool,
    },
    DeleteStatic(Static),
    /// The first argument is the owner.
    Array(Name, ArrayOp),

    Keep,
    KeepInTraceback,
    /// A traceback entry for this function at the instruction's span.
    Trace,
    DefineClass(ClassId),
    /// The program is refused unless this string can be seen to be fit for such a use.
    UseAs(Naming),
}

/// See the `array_*` and `raw_*` intrinsics, whose other arguments these take in order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArrayOp {
    Length,
    SetLength,
    Capacity,
    Reserve,
    Get,
    Set,
    Init,
    Take,
    Blank,
    Peek(usize),
    Poke(usize),
    Move,
    Swap(Name),
    RawGet(u8),
    RawSet(u8),
    Address,
}

#[derive(Default)]
pub enum Terminator {
    Jump(BlockId, Vec<Value>),
    /// To the arm whose type has the value's family.
    Select(Value, Vec<(Type, BlockId)>),
    /// To the block at this word's index, or else to the last.
    Switch(Value, Vec<BlockId>),
    Return(Value),
    Suspend(BlockId),
    Unwind,
    #[default]
    Unreachable,
}

impl Terminator {
    pub fn successors(&self) -> Vec<BlockId> {
        match self {
            Self::Jump(next, _) | Self::Suspend(next) => vec![*next],
            Self::Select(_, arms) => arms.iter().map(|&(_, block)| block).collect(),
            Self::Switch(_, arms) => arms.clone(),
            Self::Return(_) | Self::Unwind | Self::Unreachable => vec![],
        }
    }
}

impl Op {
    /// The specialisation that runs now or, for a finaliser, later.
    pub fn callee(self) -> Option<SpecId> {
        match self {
            Self::Call(spec) | Self::Resume(spec) => Some(spec),
            Self::New { finalizer } => finalizer,
            _ => None,
        }
    }
}

impl Body {
    /// Typed bodies are most of the compiler's memory, and most blocks have one instruction or none.
    pub fn shrink_to_fit(&mut self) {
        self.values = self.values.to_vec();
        self.blocks = moved_to_fit(&mut self.blocks);
        for block in self.blocks.iter_mut().filter(|block| block.insts.len() < block.insts.capacity()) {
            block.insts = moved_to_fit(&mut block.insts);
        }
    }

    pub const ENTRY: BlockId = BlockId(0);

    pub fn block(&self, block: BlockId) -> &Block {
        &self.blocks[block.0 as usize]
    }

    pub fn block_mut(&mut self, block: BlockId) -> &mut Block {
        &mut self.blocks[block.0 as usize]
    }

    pub fn new_block(&mut self) -> BlockId {
        self.blocks.push(Block::default());
        BlockId(self.blocks.len() as u32 - 1)
    }

    pub fn info(&self, value: Value) -> ValueInfo {
        self.values[value.0 as usize]
    }

    pub fn info_mut(&mut self, value: Value) -> &mut ValueInfo {
        &mut self.values[value.0 as usize]
    }

    pub fn ty(&self, value: Value) -> Type {
        self.info(value).ty
    }

    pub fn new_value(&mut self, ty: Type) -> Value {
        self.values.push(ValueInfo { ty, narrows: None, fact: None, prefix: None, unshared_levels: 0 });
        Value(self.values.len() as u32 - 1)
    }

    /// The value, then each wider view of it.
    pub fn views(&self, value: Value) -> impl Iterator<Item = Value> + Clone {
        std::iter::successors(Some(value), |&view| self.info(view).narrows)
    }

    pub fn origin(&self, value: Value) -> Value {
        self.views(value).last().unwrap_or(value)
    }

    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.iter().flat_map(|block| &block.insts)
    }

    pub fn placed_insts(&self) -> impl Iterator<Item = (BlockId, &Inst)> {
        let blocks = self.blocks.iter().enumerate();
        blocks.flat_map(|(index, block)| block.insts.iter().map(move |inst| (BlockId(index as u32), inst)))
    }

    pub fn is_in_loop(&self, block: BlockId) -> bool {
        let mut seen = crate::ids::EntitySet::new();
        let mut pending = self.successors(block);
        while let Some(next) = pending.pop() {
            if seen.insert(next) {
                pending.extend(self.successors(next));
            }
        }
        seen.contains(block)
    }

    /// Error edges included.
    pub fn successors(&self, block: BlockId) -> Vec<BlockId> {
        let block = self.block(block);
        let mut successors = block.terminator.successors();
        successors.extend(block.insts.iter().filter_map(|inst| inst.error));
        successors
    }
}

/// The allocator may not shrink a block that it is only asked to.
fn moved_to_fit<T>(items: &mut Vec<T>) -> Vec<T> {
    let mut moved = Vec::with_capacity(items.len());
    moved.append(items);
    moved
}
