//! How values look in memory. The compiler and the runtime both include this file.
//!
//! A *counted word* describes itself by its low bits:
//!
//! | Low bits | Meaning |
//! | --- | --- |
//! | `xx1` | an `int` of 63 bits, in the bits above |
//! | `000` | a pointer to a [`Header`], never null |
//! | `010` | a singleton (`None`, a bool, a class, a plain function), numbered by the bits above |
//! | `100` | a `str` of at most 7 Latin-1 characters: length in bits 3 to 5, characters in bytes 1 to 7 |
//! | `110` | a `str` of one character past Latin-1, in the bits from 8 up |
//!
//! Encodings are canonical: an `int` or `str` that fits in the word is never on the heap, and the unused
//! bytes of a short `str` are zero. So if either of two is immediate, they are equal only bit for bit.

pub const TAG_MASK: u64 = 7;
pub const SINGLETON_TAG: u64 = 2;
pub const SHORT_STR_TAG: u64 = 4;
pub const WIDE_CHAR_TAG: u64 = 6;

pub const SMALL_MIN: i64 = i64::MIN >> 1;
pub const SMALL_MAX: i64 = i64::MAX >> 1;

pub const fn singleton(number: u64) -> u64 {
    number << 3 | SINGLETON_TAG
}

/// Also fills a counted slot that holds nothing.
pub const NONE: u64 = singleton(0);
pub const FALSE: u64 = singleton(1);
pub const TRUE: u64 = singleton(2);
pub const fn is_pointer(word: u64) -> bool {
    word & TAG_MASK == 0
}

pub const fn small_int(value: i64) -> Option<u64> {
    if SMALL_MIN <= value && value <= SMALL_MAX { Some((value << 1 | 1) as u64) } else { None }
}

/// The word for these code points, if they fit in one.
pub fn immediate_str(points: &[u32]) -> Option<u64> {
    match *points {
        [wide] if wide > 0xFF => Some(u64::from(wide) << 8 | WIDE_CHAR_TAG),
        _ if points.len() <= 7 && points.iter().all(|&point| point <= 0xFF) => {
            let text = points.iter().rev().fold(0, |text, &point| text << 8 | u64::from(point));
            Some(text << 8 | (points.len() as u64) << 3 | SHORT_STR_TAG)
        }
        _ => None,
    }
}

/// The start of every heap object.
#[repr(C)]
pub struct Header {
    pub count: u32,
    /// One of the runtime's own layouts below, or `FIRST_PROGRAM_LAYOUT` plus one of the program's.
    pub layout: u32,
}

pub const HEADER_SIZE: u32 = 8;
pub const BIG_INT_LAYOUT: u32 = 0;
pub const STR_LAYOUT: u32 = 1;
/// An object that only the runtime looks into, such as a file or a string builder.
pub const HANDLE_LAYOUT: u32 = 2;
/// A handle that holds variables of the frames that an exception has left.
pub const TRACEBACK_LAYOUT: u32 = 3;
/// Numbers below this one are the runtime's.
pub const FIRST_PROGRAM_LAYOUT: u32 = 8;

/// The count that a constant starts with, so that it never reaches zero.
pub const CONSTANT_COUNT: u32 = 1 << 30;

/// The start of a big `int`: what generated code reads of it.
#[repr(C)]
pub struct BigIntHeader {
    pub header: Header,
    /// The low 64 bits of its two's complement.
    pub low: u64,
    /// The least or the greatest word, by its sign.
    pub clamped: i64,
}

/// A heap `str`. Its characters follow, each of the narrowest width that holds them all.
#[repr(C)]
pub struct StrHeader {
    pub header: Header,
    pub length: u64,
    /// Zero until it is computed.
    pub hash: u32,
    /// A character takes `1 << width_shift` bytes.
    pub width_shift: u8,
    pub is_ascii: bool,
    /// For the runtime's own use in sizing the allocation; zero in a constant.
    pub room: u16,
}

/// Growable storage inside an object. The first `length` items are valid.
#[repr(C)]
pub struct Array {
    /// Null while `capacity` is zero.
    pub data: *mut u8,
    pub length: u64,
    pub capacity: u64,
}

/// Every exception instance starts with these counted words, which only the runtime touches.
#[repr(C)]
pub struct ExceptionHeader {
    pub header: Header,
    pub traceback: u64,
    pub context: u64,
    pub cause: u64,
    pub suppress_context: u64,
}

/// An instance of the library's `traceback`, whose one field is a handle with `TRACEBACK_LAYOUT`.
#[repr(C)]
pub struct TracebackObject {
    pub header: Header,
    pub trace: u64,
}

/// The builtin exceptions that `pyrt_fail(kind, message)` raises without making an instance. The
/// instance is made if the exception is caught. `_intrinsics.py` has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i64)]
pub enum ErrorKind {
    TypeError,
    ValueError,
    IndexError,
    AttributeError,
    NameError,
    UnboundLocalError,
    ZeroDivisionError,
    OverflowError,
    RuntimeError,
    RecursionError,
    MemoryError,
    KeyboardInterrupt,
    /// Standard output failed. The message starts with the class, and the runtime keeps the details.
    Output,
}

/// Blocks up to this size come from free lists, one per multiple of eight bytes.
pub const LARGEST_LISTED: usize = 512;
/// The lists of objects that the cycle collector tracks follow the ordinary ones, from this index.
pub const FIRST_TRACKED_LIST: usize = LARGEST_LISTED / 8 + 1;
/// This many bytes can be read at any object, even a smaller one: enough for a list.
pub const READABLE_SIZE: u32 = 32;
/// Where a free block points to the next. Its header stays as it was, with a count of zero.
pub const FREE_LINK_OFFSET: u32 = 8;

/// The index in `pyrt_free_lists` for an untracked block of at most `LARGEST_LISTED` bytes.
pub const fn free_list(size: usize) -> usize {
    if size <= 16 { 2 } else { size.div_ceil(8) }
}

/// What generated code passes to `pyrt_start`.
#[repr(C)]
pub struct Program {
    /// Gives the exit status.
    pub entry: unsafe extern "C" fn() -> i64,
    /// One for each of the program's layouts.
    pub layouts: *const LayoutInfo,
    /// The pool that each `Run` is part of.
    pub numbers: *const u32,
    pub finalizers: *const unsafe extern "C" fn(*mut Header),
    /// The traceback lines of each site, with a zero byte after each and another at the end.
    pub sites: *const u8,
    /// Those of the flags below that are true of the chosen CPython.
    pub habits: u64,
}

/// A text file passes on what it holds before a write that would overfill it, and not together with that.
pub const SPLITS_PENDING_TEXT: u64 = 1;
/// A write makes a text file forget what it has read ahead, even in the middle of an iteration.
pub const WRITE_FORGETS_READ_TEXT: u64 = 2;
/// Reading a text file does not flush it, so what was written goes after what is read.
pub const READ_OVERTAKES_WRITE: u64 = 4;
/// A binary file holds back a write of just the size of its buffer.
pub const HOLDS_FULL_BUFFER: u64 = 8;
/// That buffer is one block of the file system, however small.
pub const BUFFERS_ONE_BLOCK: u64 = 16;
/// A UTF-16 or UTF-32 file without a byte order mark gives a plain `UnicodeError`.
pub const MISSING_MARK_IS_PLAIN: u64 = 32;

/// Consecutive elements of `Program::numbers`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Run {
    pub start: u32,
    pub length: u32,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct LayoutInfo {
    /// Of the whole block, with the serial number and the coroutine frame.
    pub size: u32,
    /// An index in `pyrt_free_lists`; zero if it is too large for one.
    pub list: u32,
    pub flags: u32,
    /// With `PLAIN`, bit `n` says that the `n`th word after the header is counted.
    pub counted_words: u32,
    /// With `LIST`, the stride of the array.
    pub item_size: u32,
    /// The offsets of the counted fields, in the order of release.
    pub fields: Run,
    /// The numbers of consecutive `ArrayInfo`s.
    pub arrays: Run,
    /// An index in `Program::finalizers`.
    pub finalizer: u32,
    /// What follows the fields is a `u64` that tells the order of creation, if it has a finaliser.
    pub fields_end: u32,
}

impl LayoutInfo {
    /// It has no arrays, nobody can see it die, and `counted_words` describes it.
    pub const PLAIN: u32 = 1;
    pub const TRACKED: u32 = 2;
    pub const FINALIZED: u32 = 4;
    /// Nobody can see it die, and it is only an array right after the header, as `item_size` describes.
    pub const LIST: u32 = 8;
    /// With `LIST`, each item is one counted word. Otherwise an item has none.
    pub const LIST_OF_COUNTED: u32 = 16;
    /// Its one array's storage may be in its own block, at `fields_end`. The capacity then sizes the block.
    pub const MAY_HOLD_ITEMS: u32 = 32;
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct ArrayInfo {
    pub offset: u32,
    pub stride: u32,
    /// One or zero.
    pub releases_backwards: u32,
    /// For a ring, the offset of the word that says which item is released first. Otherwise zero.
    pub ring_head: u32,
    /// The offsets of the counted words in an item.
    pub lanes: Run,
}
