//! What hosted code and its runtime agree on: where CPython keeps things, and the compiler's own tables.
//!
//! The compiler includes this file too. Offsets are in bytes, for 64-bit builds that have a GIL.

#![allow(dead_code, reason = "the compiler and the shim each use a part")]

/// The layouts of one minor version of CPython 3.
#[derive(Clone, Copy)]
pub struct Layout {
    pub minor: u8,
    pub thread: ThreadLayout,
    pub frame: FrameLayout,
    pub generator: GeneratorLayout,
    /// What a frame's slot holds when its variable is unset.
    pub empty_slot: usize,
    pub code_slot_names: usize,
    pub code_instructions: usize,
    pub function_call_target: usize,
    pub frame_object_storage: usize,
    pub type_shared_keys: usize,
    pub tuple_items: usize,
    pub ascii_characters: usize,
    pub wide_characters: usize,
}

#[derive(Clone, Copy)]
pub struct ThreadLayout {
    /// Before 3.13 this holds a pointer to a record, and the current frame is `frame_in_record` into that.
    pub frame: usize,
    pub frame_in_record: Option<usize>,
    /// The word that asks for a pause. Before 3.13 it is in the interpreter's state instead.
    pub breaker: usize,
    pub calls_left: usize,
    pub c_calls_left: Option<usize>,
    pub raised: usize,
    pub handling: usize,
    pub origin_depth: usize,
    /// The limit follows it.
    pub stack_top: usize,
}

#[derive(Clone, Copy)]
pub struct FrameLayout {
    pub code: usize,
    pub previous: usize,
    pub function: usize,
    /// The builtins and the dict of locals follow it.
    pub globals: usize,
    pub object: usize,
    pub position: usize,
    /// How many slots are in use, or from 3.14 where they end.
    pub top: usize,
    pub owner: usize,
    pub slots: usize,
}

#[derive(Clone, Copy)]
pub struct GeneratorLayout {
    /// The qualified name and the record of the exception being handled follow it.
    pub name: usize,
    pub state: usize,
    pub frame: usize,
    pub created: i8,
}

pub const THREAD_INTERPRETER: usize = 16;
pub const OBJECT_TYPE: usize = 8;
pub const OBJECT_SIZE: usize = 16;
/// From 3.14, the lowest bit here says that the object is immortal.
pub const OBJECT_FLAGS: usize = 6;
pub const TYPE_BASIC_SIZE: usize = 32;
pub const TYPE_VERSION: usize = 384;
pub const INT_DIGITS: usize = 24;
pub const DIGIT_BITS: u32 = 30;
pub const FLOAT_VALUE: usize = 16;
pub const CELL_VALUE: usize = 16;
pub const LIST_ITEMS: usize = 24;
pub const DICT_KEYS: usize = 32;
pub const KEYS_VERSION: usize = 12;
pub const FUNCTION_GLOBALS: usize = 16;
pub const FUNCTION_CODE: usize = 48;
pub const FUNCTION_DEFAULTS: usize = 56;
pub const FUNCTION_KEYWORD_DEFAULTS: usize = 64;
pub const FUNCTION_CLOSURE: usize = 72;
pub const FUNCTION_ANNOTATIONS: usize = 112;
pub const FUNCTION_ANNOTATE: usize = 120;
/// The index and then the sequence, or a range's numbers.
pub const ITERATOR_FIELDS: usize = 16;
/// With no more nested C calls left than this, functions are left to CPython.
pub const SPARE_C_CALLS: i32 = 500;
pub const LARGEST_SHARED_INT: i64 = 256;

impl Layout {
    pub const fn of(minor: u8) -> Self {
        macro_rules! by_version {
            ($($each:expr),*) => {
                [$($each),*][minor as usize - 11]
            };
        }
        Self {
            minor,
            thread: ThreadLayout {
                frame: by_version![56, 56, 72, 72],
                frame_in_record: by_version![Some(8), Some(0), None, None],
                breaker: by_version![100, 368, 24, 24],
                calls_left: by_version![32, 28, 44, 48],
                c_calls_left: by_version![None, Some(36), Some(52), None],
                raised: by_version![96, 96, 112, 112],
                handling: by_version![120, 104, 120, 120],
                origin_depth: by_version![200, 184, 184, 184],
                stack_top: by_version![304, 240, 240, 240],
            },
            frame: FrameLayout {
                code: by_version![32, 0, 0, 0],
                previous: by_version![48, 8, 8, 8],
                function: by_version![0, 16, 16, 16],
                globals: by_version![8, 24, 24, 24],
                object: by_version![40, 48, 48, 48],
                position: 56,
                top: 64,
                owner: by_version![69, 70, 70, 74],
                slots: by_version![72, 72, 72, 80],
            },
            generator: GeneratorLayout {
                name: by_version![32, 24, 24, 24],
                state: by_version![75, 67, 67, 67],
                frame: by_version![80, 72, 72, 72],
                created: by_version![-2, -2, -3, -3],
            },
            empty_slot: by_version![0, 0, 0, 1],
            code_slot_names: 96,
            code_instructions: by_version![184, 192, 200, 208],
            function_call_target: by_version![120, 128, 128, 136],
            frame_object_storage: by_version![48, 48, 64, 72],
            type_shared_keys: by_version![872, 880, 880, 880],
            tuple_items: by_version![24, 24, 24, 32],
            ascii_characters: by_version![48, 40, 40, 40],
            wide_characters: by_version![72, 56, 56, 56],
        }
    }

    /// Whether a slot's lowest bit says that it holds no count.
    pub const fn has_tagged_slots(&self) -> bool {
        self.empty_slot == 1
    }

    /// The position that a generator is left at by the instruction at `offset`.
    pub const fn resume_position(&self, offset: u32) -> u32 {
        offset + (self.minor >= 13) as u32
    }

    pub const fn suspended(&self, is_delegating: bool) -> i8 {
        self.generator.created + 1 + is_delegating as i8
    }
}

/// A *number* is a word and a float. An odd word is twice an `int` plus one, this word says that the float is
/// the value, and any other is an object.
pub const FLOAT_WORD: usize = 2;

/// From `next`: the iterator has ended. From a generator's body: CPython must resume it.
pub const NO_VALUE: usize = 4;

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
    pub has_prologue: u32,
}

pub const COLLECTS_ARGUMENTS: u32 = 0x4;
pub const COLLECTS_KEYWORDS: u32 = 0x8;
pub const IS_COROUTINE: u32 = 0x80;
pub const IS_ITERABLE_COROUTINE: u32 = 0x100;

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
    pub address: usize,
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
