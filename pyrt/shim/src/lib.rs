//! The part of an extension module that talks to CPython. It is linked in place of the plain runtime.
//!
//! CPython runs the module's own source (`module`). Some of its functions start by calling an `entry`, which
//! checks its `guard`s, copies the arguments (`values`), and has the compiled `twin` of the module make the
//! call. A long call `pauses` for signals and other threads. `caches` and `likeness` help to keep
//! the twin's module variables in step with CPython's.
//!
//! A mixed executable uses only `dynamic`.
//!
//! The runtime has one thread's worth of state. Only the holder of the GIL touches it, and only one native
//! call is under way at a time.

mod caches;
mod dynamic;
mod entry;
mod guard;
mod hosted;
mod likeness;
mod module;
mod outermost;
mod pacing;
mod pauses;
mod streams;
mod twin;
mod values;
