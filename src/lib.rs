//! pycc compiles Python to native code. `docs/architecture.md` is the map of these modules.

#[path = "../pyrt/src/abi.rs"]
pub mod abi;
pub mod cli;
#[path = "../pyrt/src/codec_names.rs"]
pub mod codec_names;
pub mod codegen;
pub mod diagnostics;
pub mod driver;
pub mod files;
pub mod hir;
pub mod hosted;
pub mod ids;
pub mod infer;
pub mod link;
pub mod lint;
pub mod lower;
pub mod mir;
pub mod passes;
pub mod resolve;
pub mod source;
pub mod syntax;
pub mod version;
