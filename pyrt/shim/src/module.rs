//! What `import` calls.
//!
//! The linker embeds a payload: the minor version of Python in one byte, then a marshalled pair of the
//! loader's code and its description of the module.

use std::ffi::{c_int, c_void};
use std::ptr;

use pyo3::exceptions::PyImportError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use pyo3::{PyTypeInfo, ffi};

use crate::entry::Entry;
use crate::guard::Guard;

static mut SLOTS: [ffi::PyModuleDef_Slot; 2] = [
    ffi::PyModuleDef_Slot { slot: ffi::Py_mod_exec, value: execute as *mut c_void },
    ffi::PyModuleDef_Slot { slot: 0, value: ptr::null_mut() },
];

/// The module takes its name from the import, so this one is never seen.
static mut DEFINITION: ffi::PyModuleDef = ffi::PyModuleDef {
    m_base: ffi::PyModuleDef_HEAD_INIT,
    m_name: c"pycc".as_ptr(),
    m_doc: ptr::null(),
    m_size: 0,
    m_methods: ptr::null_mut(),
    m_slots: (&raw mut SLOTS).cast(),
    m_traverse: None,
    m_clear: None,
    m_free: None,
};

/// The linker exports this as `PyInit_<name>`.
#[unsafe(no_mangle)]
unsafe extern "C" fn pyshim_init() -> *mut ffi::PyObject {
    // SAFETY: CPython calls this with the GIL, and nothing else uses the definition.
    unsafe { ffi::PyModuleDef_Init(&raw mut DEFINITION) }
}

unsafe extern "C" fn execute(module: *mut ffi::PyObject) -> c_int {
    let run = |py: Python| {
        // SAFETY: CPython lends the module for this call.
        let module = unsafe { Bound::from_borrowed_ptr(py, module) };
        allow_reloading(&module);
        run_body(&module).map_err(|error| error.restore(py)).map_or(-1, |()| 0)
    };
    // SAFETY: CPython calls this with the GIL.
    unsafe { Python::attach_unchecked(run) }
}

fn run_body(module: &Bound<PyAny>) -> PyResult<()> {
    let py = module.py();
    let (&built_for, marshalled) =
        pyrt::launcher::payload().split_first().expect("the payload has a version");
    let running = py.version_info().minor;
    if running != built_for {
        return Err(PyImportError::new_err(format!(
            "{} was built for Python 3.{built_for}, but this is Python 3.{running}; \
             build it again with `pycc build --ext --python`",
            module.getattr("__name__")?
        )));
    }
    let contents = py.import("marshal")?.call_method1("loads", (PyBytes::new(py, marshalled),))?;
    let (loader_code, description): (Bound<PyAny>, Bound<PyAny>) = contents.extract()?;
    let loader = PyModule::new(py, "pycc loader")?;
    loader.add("Entry", Entry::type_object(py))?;
    loader.add("Guard", Guard::type_object(py))?;
    evaluate(&loader_code, &loader.dict())?;

    let body = loader.call_method1("prepare", (module, description))?;
    // Running the body from here keeps the loader's frames out of tracebacks and warnings.
    evaluate(&body, module.getattr("__dict__")?.cast()?)
}

/// `exec(code, globals)`
fn evaluate(code: &Bound<PyAny>, globals: &Bound<PyDict>) -> PyResult<()> {
    let py = code.py();
    globals.call_method1("setdefault", ("__builtins__", py.import("builtins")?.dict()))?;
    // SAFETY: the loader and the payload give code objects, and the result is a new reference or null.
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
