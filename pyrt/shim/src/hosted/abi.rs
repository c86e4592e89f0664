//! What hosted code and its runtime agree on: the compiler's own tables, and CPython's `layout`.
//!
//! The compiler includes this file too.

#![allow(dead_code, reason = "the compiler and the shim each use a part")]

#[path = "layout.rs"]
mod layout;
pub use layout::*;

/// With no more nested C calls left than this, functions are left to CPython.
pub const SPARE_C_CALLS: i32 = 500;

/// A *number* is a word and a float. An odd word is twice an `int` plus one, this word says that the float is
/// the value, and any other is an object.
pub const FLOAT_WORD: usize = 2;

/// From `next`: the iterator has ended. From a generator's body or a shortcut: CPython must do it.
pub const NO_VALUE: usize = 4;

/// The word just before each compiled function's call target, in any library. The target is `ENTRY_OFFSET` bytes
/// past a multiple of twice that, so the word is in the same page.
pub const ENTRY_MARK: u64 = u64::from_le_bytes(*b"pyccadpt");
pub const ENTRY_OFFSET: usize = 16;

/// A builtin whose usual cases the runtime does itself, when a call names it.
#[derive(Clone, Copy)]
pub struct Shortcut {
    /// The class, if it is a method.
    pub owner: Option<&'static str>,
    pub name: &'static str,
    pub gives_int: bool,
}

const fn builtin(name: &'static str, gives_int: bool) -> Shortcut {
    Shortcut { owner: None, name, gives_int }
}

const fn method(owner: &'static str, name: &'static str) -> Shortcut {
    Shortcut { owner: Some(owner), name, gives_int: false }
}

pub const SHORTCUTS: [Shortcut; 15] = [
    builtin("len", true),
    builtin("isinstance", false),
    builtin("type", false),
    builtin("int", true),
    builtin("str", false),
    builtin("abs", true),
    builtin("min", false),
    builtin("max", false),
    builtin("ord", true),
    builtin("chr", false),
    builtin("range", false),
    method("list", "append"),
    method("dict", "get"),
    method("str", "startswith"),
    method("str", "endswith"),
];

pub const fn shortcut_number(name: &str) -> Option<usize> {
    let mut number = 0;
    while number < SHORTCUTS.len() {
        if SHORTCUTS[number].name.eq_ignore_ascii_case(name) {
            return Some(number);
        }
        number += 1;
    }
    None
}

/// The name under which a library exports the table of the module with this dotted name.
pub fn symbol(module: &str) -> String {
    module.bytes().fold("pycc_hosted_".into(), |symbol, byte| match byte.is_ascii_alphanumeric() {
        true => format!("{symbol}{}", char::from(byte)),
        false => format!("{symbol}_{byte:02x}"),
    })
}

/// A module's table. `bind` comes first, and is that of the version for which the module was built.
#[repr(C)]
pub struct Module {
    pub bind: usize,
    /// For each code object, parents first: its function, or null.
    pub functions: *const *mut Function,
    pub names: *mut Name,
    pub objects: *mut usize,
    pub is_bound: usize,
}

/// One compiled function.
#[repr(C)]
pub struct Function {
    /// The code object, once the module is bound.
    pub code: usize,
    /// The call target.
    pub entry: usize,
    /// The body of a generator or coroutine.
    pub resume: usize,
    pub constants: *mut usize,
    pub shape: Shape,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub flags: u32,
    /// The number of arguments that need no binding, or `u32::MAX` if all calls do.
    pub plain_count: u32,
    pub positional: u32,
    pub positional_only: u32,
    pub keyword_only: u32,
    pub slots: u32,
    pub free: u32,
    pub stack_size: u32,
    /// The position of a frame that has just started.
    pub start: u32,
    /// Which constant is the hook of its prologue.
    pub hook: u32,
}

pub const NO_HOOK: u32 = u32::MAX;

// Flags of a code object.
pub const HAS_OWN_VARIABLES: u32 = 0x1;
pub const COLLECTS_ARGUMENTS: u32 = 0x4;
pub const COLLECTS_KEYWORDS: u32 = 0x8;
pub const IS_COROUTINE: u32 = 0x80;
/// That of a generator, a coroutine or an asynchronous generator.
pub const IS_RESUMABLE: u32 = 0x20 | IS_COROUTINE | IS_ASYNC_GENERATOR;
pub const IS_ITERABLE_COROUTINE: u32 = 0x100;
pub const IS_ASYNC_GENERATOR: u32 = 0x200;

/// A name that a module uses, with all that is remembered about it.
#[repr(C)]
pub struct Name {
    pub text: usize,
    pub global: GlobalPlace,
    /// The entry that it last had in the dict of an instance or a module.
    pub last_entry: usize,
    /// By the low bits of a class's version.
    pub places: [Place; PLACES],
}

pub const PLACES: usize = 32;

/// Where a global's value is, while the keys of the globals and of the builtins keep their versions.
#[repr(C)]
pub struct GlobalPlace {
    /// The builtins' version in the upper half and the globals' in the lower, plus one. Zero matches nothing.
    pub versions: u64,
    /// From the start of the keys, which a copy of a dict has at another address and with the same version.
    pub offset: usize,
    pub is_builtin: usize,
    pub misses: usize,
}

/// How an attribute is found on the instances of one version of a class.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Place {
    /// If this is zero the kind is `Unknown`.
    pub version: u32,
    pub kind: PlaceKind,
    pub is_plainly_stored: bool,
    /// A field's index, a slot's offset, or how many keys instances shared when the name was not among them.
    pub index: u16,
    /// What the class has by that name, or null.
    pub found: usize,
}

#[repr(u8)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlaceKind {
    /// Only CPython can say.
    Unknown,
    /// Among the values whose keys the instances share.
    Field,
    Slot,
    /// A method, unless the instance has an attribute of that name.
    Method,
    /// The same, and the instances have no attributes of their own.
    SureMethod,
    /// In the instance's dict, or else what the class has.
    Loose,
    Property,
    Descriptor,
    /// The instances are classes.
    OfClass,
}

/// What `super()` found at one place in the code.
#[repr(C)]
pub struct SuperSite(pub [SuperPlace; 8]);

#[repr(C)]
pub struct SuperPlace {
    pub version: usize,
    pub class: usize,
    pub found: usize,
}

/// Items in a row. For the numbers of a range, `start` is the first and `kind` is the step.
#[repr(C)]
pub struct View {
    pub start: usize,
    pub length: usize,
    /// The length, or zero if they cannot be written.
    pub writable: usize,
    pub kind: i64,
}

#[derive(Clone, Copy)]
pub enum ViewKind {
    Objects,
    Bytes,
    Shorts,
    Ints,
    Longs,
    Doubles,
}
