//! Lays out and compiles twins: the programs that answer calls to modules' entries.
//!
//! A program costs a link and a copy of the runtime, so a package's twins that keep no state share a few.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::codegen::Output;
use crate::diagnostics::Severity;
use crate::driver::{Failure, Request, stages};
use crate::files::{self, Mode};
use crate::infer::summary::FunctionSummary;
use crate::source::EXTENSION_SERVER;
use crate::version::PythonVersion;

/// What `twin.py` writes for one module.
#[derive(Clone, Serialize, Deserialize)]
pub struct Twin {
    /// The module's dotted name, which its classes show.
    name: String,
    /// The copy of the module. It defines `_pycc_answer_(entry)`.
    module: String,
    server_name: String,
    server: String,
    pub entries: usize,
    pub has_state: bool,
}

impl Twin {
    /// Why inference refuses it, if it does.
    pub fn objection(&self, version: PythonVersion) -> Result<Option<String>> {
        let (_folder, main) = write_program(&[self])?;
        let error = stages::check(&main, version).into_iter().find(|each| each.severity == Severity::Error);
        Ok(error.map(|error| error.message))
    }

    /// What inference finds for its functions.
    pub fn summary(&self, version: PythonVersion) -> Vec<FunctionSummary> {
        let inferred = write_program(&[self])
            .ok()
            .and_then(|(_folder, main)| stages::explain(&main, version, false).ok());
        inferred.map_or(vec![], |inferred| inferred.functions)
    }
}

/// The objects of one program, whose entries are numbered through these twins in order.
pub fn compile(twins: &[&Twin], request: &Request) -> Result<Vec<Vec<u8>>, Failure> {
    let (_folder, main) = write_program(twins)?;
    Ok(stages::compile(&main, request.target.version(), &request.options(Output::Object))?.units)
}

/// Lays the program out in a scratch folder, and gives the path of its main file.
fn write_program(twins: &[&Twin]) -> Result<(TempDir, PathBuf)> {
    let folder = files::scratch_folder()?;
    let write = |path: &Path, text: &str| {
        files::write_with_folders(&folder.path().join(path), text.as_bytes(), Mode::Data)
    };
    let (mut start, mut answers, mut first) = (String::new(), String::new(), 0);
    for (number, twin) in twins.iter().enumerate() {
        write(Path::new(&format!("{}.py", twin.server_name)), &twin.server)?;
        if twin.name == "__main__" {
            start += &format!("{}_pycc_answer_{number} = _pycc_answer_\n", twin.module);
        } else {
            let module = PathBuf::from(twin.name.replace('.', "/") + ".py");
            write(&module, &twin.module)?;
            for package in module.ancestors().skip(1).filter(|package| !package.as_os_str().is_empty()) {
                write(&package.join("__init__.py"), "")?;
            }
            start += &format!("from {} import _pycc_answer_ as _pycc_answer_{number}\n", twin.name);
        }
        let (keyword, end) = (if number == 0 { "if" } else { "elif" }, first + twin.entries);
        answers += &format!("        {keyword} entry < {end}: _pycc_answer_{number}(entry - {first})\n");
        first = end;
    }
    let serve = "def _pycc_serve_():\n    while True:\n        entry = _pycc_host_.wait()\n";
    let main = format!("{start}import _extension as _pycc_host_\n{serve}{answers}_pycc_serve_()\n");
    write(Path::new(EXTENSION_SERVER), &main)?;
    let main = folder.path().join(EXTENSION_SERVER);
    Ok((folder, main))
}
