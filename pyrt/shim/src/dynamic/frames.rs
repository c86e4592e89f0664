//! Tells CPython which line of the program is calling, so that a warning can name it.
//!
//! The program runs under one frame with its main file's name, whose line is set as it goes. A call from another
//! file, or from a callback, needs a frame of its own.

use std::ffi::c_int;
use std::ptr;

use pyo3::ffi;
use pyrt::global::Global;
use pyrt::strings::Str;

/// How a frame object starts in every supported version.
#[repr(C)]
struct Frame {
    base: ffi::PyObject,
    links: [usize; 3],
    /// Unless it is zero, it is the frame's line, whatever the code says.
    line: c_int,
}

static MAIN_FRAME: Global<*mut Frame> = Global::new(ptr::null_mut());
/// The line that is using CPython's objects, and its number if it is in the main file.
static PLACE: Global<(Str, i64)> = Global::new((Str::EMPTY, 1));
static IS_COVERED: Global<bool> = Global::new(false);

/// The caller's frame lasts until the program has ended.
pub fn adopt_current() {
    // SAFETY: the GIL is held, and the result is borrowed or null.
    MAIN_FRAME.set(unsafe { ffi::PyEval_GetFrame() }.cast());
}

/// The place is a literal that `frame_for` in `mixed.py` reads. The line is zero outside the main file.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_set_place(place: u64, main_line: i64) {
    PLACE.set((Str(place), main_line));
    // SAFETY: the frame is alive, and nothing else is using it.
    if let Some(frame) = unsafe { MAIN_FRAME.get().as_mut() } {
        frame.line = main_line as c_int;
    }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_place() -> u64 {
    PLACE.get().0.0
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_main_line() -> i64 {
    PLACE.get().1
}

#[inline]
pub fn place_without_frame() -> Option<Str> {
    let (place, main_line) = PLACE.get();
    (main_line == 0 || IS_COVERED.get()).then_some(place)
}

/// For a callback, during which CPython has frames above the main one.
pub fn covered_during<T>(work: impl FnOnce() -> T) -> T {
    let before = IS_COVERED.replace(true);
    let result = work();
    IS_COVERED.set(before);
    result
}
