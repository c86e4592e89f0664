//! Decides which programs stand for the files that `check` has found.
//!
//! A module of a package cannot run as a script, so its package is checked instead, as a program that imports it.

use std::collections::BTreeMap;
use std::path::{self, Component, Path, PathBuf};

use crate::{files, syntax};

/// The name of the script that imports a package's modules. It is in no finding.
pub const IMPORTER: &str = "<importer>";

pub struct Main {
    pub path: PathBuf,
    /// The script, if there is no such file.
    pub text: Option<String>,
}

/// A file among `named` is always a script, so that `check FILE` says what `build --strict FILE` does.
pub fn of(files: &[PathBuf], named: &[PathBuf]) -> Vec<Main> {
    let mut packages: BTreeMap<(PathBuf, String), Vec<String>> = BTreeMap::new();
    let mut scripts = vec![];
    for file in files {
        match as_module(file).filter(|_| !named.contains(file) && !is_script(file)) {
            Some((root, parts)) => {
                packages.entry((root, parts[0].clone())).or_default().push(parts.join("."))
            }
            None => scripts.push(Main { path: file.clone(), text: None }),
        }
    }
    let importers = packages
        .into_iter()
        .map(|((root, _), modules)| Main { path: root.join(IMPORTER), text: Some(importer(&modules)) });
    // A package takes longer than a script, so starting with them keeps the threads evenly busy.
    importers.chain(scripts).collect()
}

/// Each import is conditional, so that one which fails does not hide the others.
fn importer(modules: &[String]) -> String {
    let imports = modules.iter().map(|module| format!("if sys.argv:\n    import {module} as _\n"));
    ["import sys\n".to_owned()].into_iter().chain(imports).collect()
}

/// The folder that holds the file's outermost package, and the parts of its name as a module.
fn as_module(file: &Path) -> Option<(PathBuf, Vec<String>)> {
    let absolute = path::absolute(file).ok()?;
    let packages = absolute.ancestors().skip(1).take_while(|folder| folder.join("__init__.py").is_file());
    let names: Vec<_> = packages.map(Path::file_name).collect();
    let mut root = file.parent()?.to_owned();
    for _ in &names {
        match root.components().next_back() {
            Some(Component::Normal(_)) => _ = root.pop(),
            _ => root.push(".."),
        }
    }
    let stem = Some(file.file_stem()).filter(|_| !file.ends_with("__init__.py"));
    let parts = names.iter().rev().copied().chain(stem).map(|part| Some(part?.to_str()?.to_owned()));
    let parts: Vec<String> = parts.collect::<Option<_>>()?;
    (!names.is_empty() && parts.iter().all(|part| syntax::is_identifier(part))).then_some((root, parts))
}

/// A file that cannot be read counts too, so that the finding is about it and not about an import.
fn is_script(file: &Path) -> bool {
    let text = files::read_source(file).ok().and_then(|bytes| syntax::decode(&bytes).ok());
    let tests_name = |text: &str| text.lines().any(|line| line.starts_with("if __name__ =="));
    file.ends_with("__main__.py")
        || text.is_none_or(|text| tests_name(&text) && !file.ends_with("__init__.py"))
}
