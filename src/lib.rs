//! pycc compiles Python to native code. `docs/architecture.md` is the map of these modules.
//!
//! Only what `main` and the tests use is public, so that the compiler sees dead code in the rest.

#[allow(dead_code, reason = "the runtime uses the rest")]
#[path = "../pyrt/src/abi.rs"]
mod abi;
pub mod cli;
#[allow(dead_code, reason = "the runtime uses the rest")]
#[path = "../pyrt/src/codec_names.rs"]
mod codec_names;
mod codegen;
pub mod diagnostics;
mod driver;
mod files;
mod hir;
pub mod hosted;
mod ids;
mod infer;
mod link;
mod lint;
mod lower;
mod mir;
mod passes;
pub mod resolve;
mod source;
mod syntax;
pub mod version;
