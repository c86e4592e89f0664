//! What is remembered about each text by which the program names something. Those are literals, so there are few.

use std::ffi::c_int;
use std::{mem, ptr};

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use pyrt::global::Global;
use pyrt::strings::Str;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::objects::{Object, Raw};
use super::{python, texts};
use crate::hosted::abi::Name;

const RECENT_BITS: u32 = 9;

type Operator = unsafe extern "C" fn(Raw, Raw) -> Raw;

pub struct Known {
    /// For when it is that of an attribute.
    pub name: Name,
    /// The function, class or frame that it stands for.
    meaning: Option<Object>,
    /// What that function does, if it is an operator.
    pub operator: Option<Operator>,
}

static HELPERS: Global<Option<Bound<'static, PyDict>>> = Global::new(None);
static ALL: Global<FxHashMap<u64, *mut Known>> = Global::new(FxHashMap::with_hasher(FxBuildHasher));
static RECENT: Global<[(u64, *mut Known); 1 << RECENT_BITS]> = Global::new([(0, ptr::null_mut()); _]);

pub fn set_helpers(helpers: Bound<'static, PyDict>) {
    HELPERS.set(Some(helpers));
}

#[inline(always)]
pub fn known(text: Str) -> &'static mut Known {
    let known = RECENT.with(|recent| {
        let slot = &mut recent[texts::spread(text, RECENT_BITS)];
        if slot.0 != text.0 {
            *slot = (text.0, look_up(text));
        }
        slot.1
    });
    // SAFETY: it is never freed, and is only a cache of plain words.
    unsafe { &mut *known }
}

#[cold]
fn look_up(text: Str) -> *mut Known {
    let new = || {
        let text = text.retained().to_utf8();
        let interned = PyString::intern(python(), &text);
        // SAFETY: zero is valid for every field, and says that nothing is known.
        let name = Name { text: interned.into_ptr().addr(), ..unsafe { mem::zeroed() } };
        Box::into_raw(Box::new(Known { name, meaning: None, operator: operator(&text) }))
    };
    ALL.with(|all| *all.entry(text.0).or_insert_with(new))
}

/// The commonest, which are called without their wrappers.
fn operator(name: &str) -> Option<Operator> {
    unsafe extern "C" fn compare<const HOW: c_int>(left: Raw, right: Raw) -> Raw {
        // SAFETY: both are alive.
        unsafe { ffi::PyObject_RichCompare(left, right, HOW) }
    }
    Some(match name.strip_prefix("_operator.")? {
        "add" => ffi::PyNumber_Add,
        "iadd" => ffi::PyNumber_InPlaceAdd,
        "sub" => ffi::PyNumber_Subtract,
        "mul" => ffi::PyNumber_Multiply,
        "truediv" => ffi::PyNumber_TrueDivide,
        "getitem" => ffi::PyObject_GetItem,
        "eq" => compare::<{ ffi::Py_EQ }>,
        "ne" => compare::<{ ffi::Py_NE }>,
        "lt" => compare::<{ ffi::Py_LT }>,
        "le" => compare::<{ ffi::Py_LE }>,
        "gt" => compare::<{ ffi::Py_GT }>,
        "ge" => compare::<{ ffi::Py_GE }>,
        _ => return None,
    })
}

impl Known {
    pub fn text(&self) -> Object {
        // SAFETY: it is never released.
        unsafe { Object::share(self.name.text as Raw) }
    }

    /// What this function of `mixed.py` gives for the text. It is null, with an exception set, if that fails.
    #[inline(always)]
    pub fn meaning(&mut self, helper: &str) -> Raw {
        self.meaning.as_ref().map(Object::raw).unwrap_or_else(|| self.learn(helper))
    }

    #[cold]
    fn learn(&mut self, helper: &str) -> Raw {
        let helpers = HELPERS.with(|helpers| helpers.clone()).expect("they are set");
        match helpers.as_any().get_item(helper).and_then(|helper| helper.call1((self.text().into_bound(),))) {
            Ok(meaning) => self.meaning.insert(meaning.into()).raw(),
            Err(error) => {
                error.restore(python());
                ptr::null_mut()
            }
        }
    }
}
