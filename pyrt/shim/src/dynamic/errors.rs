//! Takes CPython's exceptions over.

use std::ffi::c_int;
use std::ptr::null_mut;

use pyo3::prelude::*;
use pyo3::{ffi, intern};
use pyrt::errors::{self, report};
use pyrt::global::Global;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::objects::{Object, Raw};
use super::{operands, python, scheduler};

/// How an exception starts in every supported version. Any of its references may be null.
#[repr(C)]
struct Exception {
    base: ffi::PyObject,
    others: [Raw; 3],
    traceback: Option<Object>,
    context: Raw,
    cause: Raw,
    suppresses_context: u8,
}

/// How a traceback starts in every supported version.
#[derive(Clone, Copy)]
#[repr(C)]
struct Traceback {
    header: [usize; 2],
    next: Raw,
    frame: *mut ffi::PyFrameObject,
    position: c_int,
}

/// A position in the code at an address.
type Place = (usize, c_int);

/// The site of each place, unless it is ours, and the code, which keeps the address.
static SITES: Global<FxHashMap<Place, (Option<u32>, Object)>> =
    Global::new(FxHashMap::with_hasher(FxBuildHasher));

/// The exception that CPython has raised, if any.
#[allow(deprecated, reason = "3.11 has nothing newer")]
pub fn catch() -> Option<Object> {
    let [mut class, mut error, mut trace] = [null_mut(); 3];
    // SAFETY: the GIL is held, and each of the three is then a new reference or null.
    unsafe {
        ffi::PyErr_Fetch(&mut class, &mut error, &mut trace);
        ffi::PyErr_NormalizeException(&mut class, &mut error, &mut trace);
        let (_class, error, trace) = (Object::adopt(class), Object::adopt(error)?, Object::adopt(trace));
        if trace.is_some() {
            (*error.raw().cast::<Exception>()).traceback = trace;
        }
        Some(error)
    }
}

fn exception<'a>(handle: u64) -> &'a mut Exception {
    // SAFETY: the library passes only exceptions, which the handle keeps alive.
    unsafe { &mut *operands::held(handle).raw().cast() }
}

/// Pushes the context and the cause, and gives whether the first is suppressed.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_push_chain(handle: u64) -> bool {
    let error = exception(handle);
    for link in [error.context, error.cause] {
        // SAFETY: the exception keeps it alive.
        operands::push(unsafe { Object::share(if link.is_null() { ffi::Py_None() } else { link }) });
    }
    error.suppresses_context != 0
}

/// Moves the frames of CPython's exception to the pending one.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_trace(handle: u64) {
    let Some(whole) = exception(handle).traceback.take() else { return };
    let mut sites = Vec::new();
    let mut entry = if whole.bound().is_none() { None } else { Some(whole.clone()) };
    while let Some(current) = entry {
        // SAFETY: it is a traceback, whose next entry is alive or null.
        let (fields, next) = unsafe {
            let fields = current.raw().cast::<Traceback>().read();
            (fields, (!fields.next.is_null()).then(|| Object::share(fields.next)))
        };
        sites.extend(site_of(&current, fields));
        entry = next;
    }
    scheduler::release(whole);
    sites.into_iter().rev().for_each(|site| errors::pyrt_trace(site));
}

fn site_of(entry: &Object, fields: Traceback) -> Option<u32> {
    // SAFETY: an entry has a frame, and that gives a new reference to its code.
    let code = unsafe { Object::adopt(ffi::PyFrame_GetCode(fields.frame).cast()) }?;
    let place = (code.raw().addr(), fields.position);
    SITES.with(|sites| {
        sites.entry(place).or_insert_with(|| (operands::allocated(new_site(entry, &code)), code)).0
    })
}

#[cold]
fn new_site(entry: &Object, code: &Object) -> PyResult<Option<u32>> {
    let py = python();
    let text = |name| code.bound().getattr(name).map(|text| text.to_string());
    let file = text(intern!(py, "co_filename"))?;
    if text(intern!(py, "co_qualname"))? == "<native>"
        || file == "<string>"
        || file.starts_with("<frozen importlib")
    {
        return Ok(None);
    }
    let line = entry.bound().getattr(intern!(py, "tb_lineno"))?.extract().unwrap_or(0);
    Ok(Some(report::Frame { file, line, function: text(intern!(py, "co_name"))? }.site()))
}
