//! The resolved program: modules, classes and functions with every name bound, and untyped
//! control-flow graphs for their code. `resolve` builds it and `infer` reads it.
//!
//! User modules run their bodies, and all their names are globals. Library modules (`pyrt/lib`) never
//! run a body: their names are static, and their variables are initialised by the first read.

mod body;
pub mod fold;

pub use body::*;

use crate::define_id;
use crate::ids::{Name, OrderedMap};
use crate::source::Span;

define_id!(ModuleId, "module");
define_id!(ClassId, "class");
define_id!(FuncId, "func");
define_id!(
    /// A module variable, or a class attribute that is stored at run time.
    GlobalId,
    "global"
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Constant {
    None,
    Bool(bool),
    Int(i64),
    /// Decimal digits, with a sign, of an integer that does not fit `Int`.
    BigInt(Name),
    /// The bits of an `f64`.
    Float(u64),
    Str(Name),
    Ellipsis,
    NotImplemented,
    /// What an exhausted iterator's `__step__` returns: `_intrinsics.DONE`.
    Done,
    /// The default of a library parameter that has none in Python: `_intrinsics.MISSING`.
    Missing,
    /// The content of a register or cell that has no value.
    Unbound,
}

/// What a name outside a function's own scope stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binding {
    Constant(Constant),
    /// A function without captures, whose identity is its `FuncId`.
    Function(FuncId),
    Class(ClassId),
    Module(ModuleId),
    Global(GlobalId),
}

pub struct Module {
    pub name: Name,
    /// The `__module__` of its functions. It is `builtins` for those that stand for C.
    pub shown_name: Name,
    pub is_library: bool,
    /// The code of a user module. Importers call it; it returns at once if it has been entered before.
    pub body: Option<FuncId>,
}

pub struct Global {
    pub name: Name,
    /// The module of a module variable; `None` for a class attribute.
    pub module: Option<ModuleId>,
    /// For a library variable: a function without parameters that gives its first value.
    pub initializer: Option<FuncId>,
    /// The builtin that a read finds while this variable is unset.
    pub shadows: Option<Binding>,
}

pub struct Class {
    pub name: Name,
    pub qualified_name: Name,
    /// The value of `__module__`.
    pub module_name: Name,
    pub doc: Option<Name>,
    pub span: Span,
    pub is_library: bool,
    pub bases: Vec<ClassId>,
    /// This class first and `object` last.
    pub mro: Vec<ClassId>,
    /// The library class that gives the class object its own methods, if not `type`. Inherited.
    pub metaclass: Option<ClassId>,
    /// What this class's own body defines.
    pub members: OrderedMap<Name, Member>,
    /// The names in this class's own `__slots__`, if it has any.
    pub slots: Option<Vec<Name>>,
    /// Sorted names of the methods that are still abstract, if they prevent instantiation.
    pub abstract_methods: Vec<Name>,
    /// If not empty, `isinstance` accepts any class that has all these members.
    pub structure: Vec<Name>,
    /// Whether it has type parameters.
    pub is_generic: bool,
}

/// A class member. All but `Value` are plain `def`s without captures that nothing rebinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Member {
    Method(FuncId),
    StaticMethod(FuncId),
    ClassMethod(FuncId),
    Property {
        getter: FuncId,
        setter: Option<FuncId>,
        deleter: Option<FuncId>,
    },
    /// Anything else. Functions and descriptors found here are bound when they are read.
    Value(Binding),
}

pub struct Function {
    pub name: Name,
    pub qualified_name: Name,
    pub module: ModuleId,
    pub doc: Option<Name>,
    pub span: Span,
    pub kind: FunctionKind,
    /// In the order positional, `*args`, keyword-only, `**kwargs`.
    pub params: Vec<Param>,
    /// The variables that a `def` or `lambda` captures, in order.
    pub captures: Vec<Name>,
    /// The indexes of all that its closure or generator captures, in the order in which CPython lets go of them.
    pub release_order: Vec<usize>,
    /// Whether it has a frame in tracebacks and counts against the recursion limit.
    pub is_user: bool,
    pub hints: Hints,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    Plain,
    ModuleBody,
    /// The resumable half of a generator function. The half that takes the arguments is `Plain`, and
    /// returns an [`Op::Generator`] that captures them.
    Resumable {
        flavour: Flavour,
        /// Whether some suspension is inside `try` or `with`, or delegates, so that closing can be seen.
        needs_close: bool,
    },
    /// `@intrinsic`: inference knows it by name.
    Intrinsic,
    /// `@primitive`: the [`crate::mir::Prim`] of the same name.
    Primitive(Signature),
    /// `@extern`: the runtime's function `pyrt_<name>`.
    Extern {
        signature: Signature,
        raises: bool,
        pure: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flavour {
    Generator,
    Coroutine,
    AsyncGenerator,
}

/// The annotations of a primitive or extern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub params: Vec<RawType>,
    pub result: RawType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RawType {
    /// `None`: no result.
    None,
    /// `NoReturn`: it always raises or exits.
    NoReturn,
    Bool,
    Word,
    Float,
    Int,
    Str,
    /// `OwnedStr`, `OwnedInt`: the callee takes over the reference.
    OwnedStr,
    OwnedInt,
    /// `Handle`: a counted object that only the runtime looks into.
    Handle,
    /// `Raised`: any exception instance, or `None`.
    Raised,
    /// `object`: any value that is one counted word. Only as a parameter.
    Object,
}

/// Library decorators that direct the compiler.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    pub fresh: bool,
    pub inline: bool,
    pub noinline: bool,
    pub cold: bool,
    pub vague: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Param {
    pub name: Name,
    pub kind: ParamKind,
    pub default: Option<ParamDefault>,
    /// Annotated `Const` in the library: a literal argument keeps its value in its type.
    pub keeps_literal: bool,
    /// Annotated `Word` in the library: an int literal becomes a word.
    pub is_word: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParamKind {
    PositionalOnly,
    Positional,
    /// Receives a tuple.
    Star,
    KeywordOnly,
    /// Receives an immutable keyword record, or a fresh dict if the caller's names are computed. A user's body
    /// that does more than pass it on with `**` starts by calling `_support.keywords_dict` on it.
    DoubleStar,
}

#[derive(Clone, Copy, Debug)]
pub enum ParamDefault {
    Static(Binding),
    /// Evaluated by `def`, and kept as this capture of the function object.
    Capture(u32),
}
