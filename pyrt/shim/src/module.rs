//! What `import` calls.
//!
//! The linker embeds a payload: the minor version of Python in one byte, then the marshalled code and
//! arguments of `importer.py`, then the records and sources of the library's modules.

use std::ffi::{CStr, CString, OsStr, c_int, c_void};
use std::mem::MaybeUninit;
use std::os::unix::ffi::OsStrExt;
use std::ptr;

use pyo3::exceptions::PyImportError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyTypeInfo, ffi};

use crate::caches::{self, Cache};
use crate::entry::Entry;
use crate::guard::Guard;
use crate::{hosted, likeness, pauses, twin};

/// Defines the function that CPython calls for an extension module, which `$fill` then fills.
macro_rules! extension_module {
    ($initialise:ident, $fill:ident) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $initialise() -> *mut ffi::PyObject {
            unsafe extern "C" fn execute(module: *mut ffi::PyObject) -> c_int {
                let run = |py: Python| {
                    // SAFETY: CPython lends the module for this call.
                    let module = unsafe { Bound::from_borrowed_ptr(py, module) };
                    $fill(&module).map_err(|error| error.restore(py)).map_or(-1, |()| 0)
                };
                // SAFETY: CPython calls this with the GIL.
                unsafe { Python::attach_unchecked(run) }
            }
            static mut SLOTS: [ffi::PyModuleDef_Slot; 2] = [
                ffi::PyModuleDef_Slot { slot: ffi::Py_mod_exec, value: execute as *mut c_void },
                ffi::PyModuleDef_Slot { slot: 0, value: ptr::null_mut() },
            ];
            static mut DEFINITION: ffi::PyModuleDef = ffi::PyModuleDef {
                m_base: ffi::PyModuleDef_HEAD_INIT,
                // The module takes its name from the import, so this one is never seen.
                m_name: c"pycc".as_ptr(),
                m_doc: ptr::null(),
                m_size: 0,
                m_methods: ptr::null_mut(),
                m_slots: (&raw mut SLOTS).cast(),
                m_traverse: None,
                m_clear: None,
                m_free: None,
            };
            // SAFETY: CPython calls this with the GIL, and nothing else uses the definition.
            unsafe { ffi::PyModuleDef_Init(&raw mut DEFINITION) }
        }
    };
}

// The linker exports each of these that a library needs as `PyInit_<name>`, and drops what only the other uses.
extension_module!(pyshim_init, run_body);
extension_module!(pyshim_init_twin, add_twin_classes);

fn add_twin_classes(module: &Bound<PyAny>) -> PyResult<()> {
    module.setattr("Entry", Entry::type_object(module.py()))?;
    module.setattr("Guard", Guard::type_object(module.py()))?;
    module.setattr("Cache", Cache::type_object(module.py()))?;
    module.setattr("identical", wrap_pyfunction!(likeness::identical, module.py())?)?;
    module.setattr("arrange", wrap_pyfunction!(likeness::arrange, module.py())?)?;
    module.setattr("has_other_threads", wrap_pyfunction!(pauses::has_other_threads, module.py())?)?;
    module.setattr("has_signal_handlers", wrap_pyfunction!(pauses::has_signal_handlers, module.py())?)?;
    module.setattr("settle", wrap_pyfunction!(caches::settle, module.py())?)?;
    module.setattr("fetch_caches", wrap_pyfunction!(twin::fetch_caches, module.py())?)
}

fn run_body(module: &Bound<PyAny>) -> PyResult<()> {
    let py = module.py();
    let (&built_for, contents) = pyrt::launcher::payload().split_first().expect("the payload has a version");
    let running = py.version_info().minor;
    if running != built_for {
        return Err(PyImportError::new_err(format!(
            "{} was built for Python 3.{built_for}, but this is Python 3.{running}; \
             build it again with `pycc build --ext --python`",
            module.getattr("__name__")?
        )));
    }
    allow_reloading(module);
    // SAFETY: the payload lives for ever, the view is read-only, and the result is a new reference or null.
    let payload = unsafe {
        let (start, length) = (contents.as_ptr().cast_mut().cast(), contents.len() as isize);
        Bound::from_owned_ptr_or_err(py, ffi::PyMemoryView_FromMemory(start, length, ffi::PyBUF_READ))?
    };
    let (code, file_name, index): (Bound<PyAny>, Bound<PyAny>, Bound<PyAny>) =
        py.import("marshal")?.call_method1("loads", (&payload,))?.extract()?;
    let importer = PyModule::new(py, "pycc")?;
    evaluate(&code, &importer.dict())?;
    importer.setattr("PAYLOAD", payload)?;
    importer.setattr("bind", wrap_pyfunction!(bind, py)?)?;
    importer.setattr("LIBRARY", OsStr::from_bytes(library_path().to_bytes()))?;

    let body = importer.call_method1("prepare", (module, file_name, index))?;
    if body.is_none() {
        // The library is an executable's, whose launcher runs the script.
        return module.setattr("call_outermost", wrap_pyfunction!(crate::outermost::call_outermost, py)?);
    }
    // Running the body from here keeps the importer's frames out of tracebacks and warnings.
    evaluate(&body, module.getattr("__dict__")?.cast()?)
}

/// The name by which this library was loaded.
fn library_path() -> &'static CStr {
    let mut found = MaybeUninit::<libc::Dl_info>::uninit();
    // SAFETY: the address is in this library, so `found` is filled in, and CPython never unloads a library.
    unsafe {
        libc::dladdr(library_path as *const c_void, found.as_mut_ptr());
        CStr::from_ptr(found.assume_init().dli_fname)
    }
}

/// Joins a module's code, which has not run yet, to its hosted functions.
#[pyfunction]
fn bind(code: &Bound<PyAny>, module: &str) -> PyResult<()> {
    let symbol = CString::new(hosted::abi::symbol(module))?;
    // SAFETY: both are C strings, this library is loaded, and it exports a table for each module's code.
    let is_bound = unsafe {
        let library = libc::dlopen(library_path().as_ptr(), libc::RTLD_NOW | libc::RTLD_NOLOAD);
        let table = libc::dlsym(library, symbol.as_ptr());
        table.is_null() || hosted::bind(code.as_ptr(), table.cast())
    };
    if is_bound { Ok(()) } else { Err(PyErr::fetch(code.py())) }
}

/// `exec(code, globals)`
pub fn evaluate(code: &Bound<PyAny>, globals: &Bound<PyDict>) -> PyResult<()> {
    let py = code.py();
    globals.call_method1("setdefault", ("__builtins__", py.import("builtins")?.dict()))?;
    // SAFETY: the importer and the payload give code objects, and the result is a new reference or null.
    let result = unsafe {
        Bound::from_owned_ptr_or_err(
            py,
            ffi::PyEval_EvalCode(code.as_ptr(), globals.as_ptr(), globals.as_ptr()),
        )
    };
    result.map(drop)
}

/// `importlib.reload` skips an extension that has state, and CPython gives each an empty block as a mark.
fn allow_reloading(module: &Bound<PyAny>) {
    /// How a module starts in every supported version.
    #[repr(C)]
    struct Module {
        base: ffi::PyObject,
        dict: *mut ffi::PyObject,
        definition: *mut ffi::PyModuleDef,
        state: *mut c_void,
    }
    // SAFETY: this is a module, and the field is changed only once CPython has confirmed what it holds.
    unsafe {
        let state = &raw mut (*module.as_ptr().cast::<Module>()).state;
        if *state == ffi::PyModule_GetState(module.as_ptr()) {
            ffi::PyMem_Free(state.replace(ptr::null_mut()));
        }
    }
}
