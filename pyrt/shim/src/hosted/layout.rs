//! Where CPython keeps things. Offsets are in bytes, for 64-bit builds that have a GIL.
//!
//! `tests/layout.rs` compares them with the headers of the interpreter under test.

/// The layouts of one minor version of CPython 3.
#[derive(Clone, Copy)]
pub struct Layout {
    pub minor: u8,
    pub thread: ThreadLayout,
    pub frame: FrameLayout,
    pub generator: GeneratorLayout,
    /// What a frame's slot holds when its variable is unset.
    pub empty_slot: usize,
    /// The counts of positional-only and keyword-only parameters follow it, and then the size of the stack.
    pub code_positional: usize,
    pub code_slot_names: usize,
    pub code_instructions: usize,
    pub function_call_target: usize,
    pub frame_object_storage: usize,
    pub type_shared_keys: usize,
    /// From 3.13 a few counts come before the values of a dict that shares its keys.
    pub values_header: usize,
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
// Flags of a class.
pub const INLINE_VALUES: u64 = 1 << 2;
pub const MANAGED_DICT: u64 = 1 << 4;
pub const MATCHES_SEQUENCE: u64 = 1 << 5;
pub const MATCHES_MAPPING: u64 = 1 << 6;

pub const INT_DIGITS: usize = 24;
pub const DIGIT_BITS: u32 = 30;
/// That of a shared `int`. They lie in a row.
pub const INT_SIZE: isize = 32;
pub const SMALLEST_SHARED_INT: i64 = -5;
pub const LARGEST_SHARED_INT: i64 = 256;
pub const FLOAT_VALUE: usize = 16;
pub const TEXT_HASH: usize = 24;
/// Its lowest two bits say whether the text is interned.
pub const TEXT_STATE: usize = 32;
pub const BYTES_CONTENTS: usize = 32;
pub const BYTEARRAY_START: usize = 40;

pub const CELL_VALUE: usize = 16;
/// From 3.14.
pub const TUPLE_HASH: usize = 24;
pub const LIST_ITEMS: usize = 24;
pub const LIST_CAPACITY: usize = 32;
/// From 3.12.
pub const DICT_WATCHERS: usize = 24;
pub const DICT_KEYS: usize = 32;
pub const DICT_VALUES: usize = 40;
pub const KEYS_VERSION: usize = 12;
pub const KEYS_INDICES: usize = 32;
/// The index and then the sequence, or a range's numbers.
pub const ITERATOR_FIELDS: usize = 16;

/// The builtins follow it.
pub const FUNCTION_GLOBALS: usize = 16;
/// The qualified name follows it.
pub const FUNCTION_NAME: usize = 32;
pub const FUNCTION_CODE: usize = 48;
pub const FUNCTION_DEFAULTS: usize = 56;
pub const FUNCTION_KEYWORD_DEFAULTS: usize = 64;
pub const FUNCTION_CLOSURE: usize = 72;
pub const FUNCTION_ANNOTATIONS: usize = 112;
/// From 3.14.
pub const FUNCTION_ANNOTATE: usize = 120;
pub const CODE_CONSTANTS: usize = 24;
pub const CODE_FLAGS: usize = 48;
/// These three are those of 3.14.
pub const SPREAD_CALL_OPCODE: u8 = 4;
pub const CALL_OPCODE: u8 = 52;
pub const KEYWORD_CALL_OPCODE: u8 = 55;
/// In 3.11: the name, and then the qualified name.
pub const CODE_NAMES: usize = 120;
/// The receiver follows it.
pub const BOUND_FUNCTION: usize = 16;
pub const BUILTIN_DEFINITION: usize = 16;
pub const BUILTIN_RECEIVER: usize = 24;
pub const DESCRIPTOR_CLASS: usize = 16;
/// That of a method or of a slot.
pub const DESCRIPTOR_DEFINITION: usize = 40;

// No header has these four.
pub const CLASS_METHOD_FUNCTION: usize = 16;
pub const STATIC_METHOD_FUNCTION: usize = 16;
pub const PROPERTY_GETTER: usize = 16;
pub const PROPERTY_SETTER: usize = 24;

pub const FRAME_OBJECT_BACK: usize = 16;
pub const FRAME_OBJECT_FRAME: usize = 24;
pub const OWNED_BY_GENERATOR: u8 = 1;
pub const OWNED_BY_FRAME_OBJECT: u8 = 2;
// States of a generator.
pub const RUNNING: i8 = 0;
pub const CLEARED: i8 = 4;
// How far before its state an asynchronous generator has these flags.
pub const IS_RUNNING_BEFORE_STATE: usize = 1;
pub const IS_CLOSED_BEFORE_STATE: usize = 2;

pub const EXCEPTION_TRACEBACK: usize = 40;
/// The name follows it.
pub const ATTRIBUTE_ERROR_OBJECT: usize = 72;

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
            code_positional: by_version![56, 52, 52, 52],
            code_slot_names: 96,
            code_instructions: by_version![184, 192, 200, 208],
            function_call_target: by_version![120, 128, 128, 136],
            frame_object_storage: by_version![48, 48, 64, 72],
            type_shared_keys: by_version![872, 880, 880, 880],
            values_header: by_version![0, 0, 8, 8],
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
