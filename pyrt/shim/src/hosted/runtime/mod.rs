//! What hosted code calls. `docs/hosted.md` describes the design. An exported function that takes an `Io` is a
//! *routine*: it writes its outputs over its inputs, and says whether it succeeded.
//!
//! # Safety
//! Nearly every line here reads CPython's memory, so all of it has one contract. The caller holds the GIL of the
//! main interpreter, which has the version and the layouts in `LAYOUT`. Each `Obj` is a live object that the
//! caller lends, unless a comment says that it is stolen or may be null. A result is a new reference, or null
//! with an exception set. Statics are touched only under the GIL.

#![allow(unsafe_op_in_unsafe_fn, static_mut_refs, reason = "see the contract above")]

mod arguments;
mod async_generators;
mod attributes;
mod binding;
mod builders;
mod calls;
mod comparisons;
mod control;
mod dicts;
mod disguises;
mod frames;
mod generators;
mod handover;
mod hooks;
mod instances;
mod interpreted;
mod items;
mod kernels;
mod keys;
mod numbers;
mod objects;
mod places;
mod private;
mod recycling;
mod services;
mod shortcuts;
mod spreads;
mod steps;

/// What every file here uses.
mod prelude {
    pub use std::ffi::{CStr, c_int};
    pub use std::mem::transmute;
    pub use std::ptr::null_mut;

    pub use pyo3::ffi;

    pub(super) use super::super::MINOR;
    pub use super::frames::{Frame, Thread};
    pub use super::hooks::entry;
    pub use super::objects::*;
    pub use super::private::*;
    pub use super::recycling::*;
    pub use super::steps::Io;
    pub use crate::hosted::abi::*;

    pub const LAYOUT: Layout = Layout::of(MINOR);
}
