//! Binds names, builds classes, and lowers the syntax tree to HIR.

use std::path::Path;
use std::rc::Rc;

use crate::diagnostics::Report;
use crate::hir::{Binding, Body, Class, ClassId, FuncId, Function, Global, GlobalId, Module, ModuleId};
use crate::ids::{Name, PrimaryMap};
use crate::source::Sources;
use crate::version::PythonVersion;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub version: PythonVersion,
    /// Keeps each user variable's value alive for as long as CPython does.
    pub keep_locals: bool,
}

/// A program and the part of the library that has been asked for.
pub struct Program {
    pub sources: Sources,
    pub modules: PrimaryMap<ModuleId, Module>,
    pub classes: PrimaryMap<ClassId, Class>,
    pub functions: PrimaryMap<FuncId, Function>,
    pub globals: PrimaryMap<GlobalId, Global>,
    pub inputs: Vec<std::path::PathBuf>,
    pub main: ModuleId,
    pub version: PythonVersion,
}

impl Program {
    pub fn load(_path: &Path, _options: Options) -> Result<Self, Report> {
        todo!()
    }

    pub fn body(&mut self, _function: FuncId) -> Rc<Body> {
        todo!()
    }

    /// What user code sees as `module.name`.
    pub fn member(&mut self, _module: ModuleId, _name: Name) -> Option<Binding> {
        todo!()
    }

    /// Any name in a library file.
    pub fn library(&mut self, _module: &str, _name: &str) -> Option<Binding> {
        todo!()
    }
}
