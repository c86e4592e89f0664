//! What the user may have meant by a name or a path that does not exist.

use std::path::{Path, PathBuf};

use super::{Program, builtins, library};
use crate::diagnostics::{Code, Diagnostic, did_you_mean, nearest};
use crate::files;
use crate::hir::ModuleId;
use crate::ids::Name;
use crate::syntax::ast::ScopeId;

/// Names from Python 2 and from other languages.
const HABITS: [(&str, &str); 7] = [
    ("true", "True"),
    ("false", "False"),
    ("null", "None"),
    ("raw_input", "input"),
    ("xrange", "range"),
    ("unicode", "str"),
    ("this", "self"),
];

impl Program {
    pub fn advice_for_name(
        &self,
        module: ModuleId,
        name: Name,
        locals: impl Iterator<Item = Name>,
    ) -> Option<String> {
        let variables = &self.user.modules.get(&module)?.env.scopes.scopes[ScopeId::MODULE].variables;
        if variables.contains_key(&name) {
            return Some("assign it before this runs".into());
        }
        if let Some((_, proper)) = HABITS.iter().find(|&&(habit, _)| name == habit) {
            return Some(format!("write `{proper}`"));
        }
        if library::module_names(false).contains(&name) {
            return Some(format!("add `import {name}`"));
        }
        let own = locals.chain(variables.keys().copied()).map(|it| it.as_str());
        did_you_mean(&name, own.chain(builtins::names()))
    }

    /// The refusal of a name that a module of the library lacks.
    pub fn not_native(&self, module: ModuleId, name: Name) -> Diagnostic {
        let guess = did_you_mean(&name, self.public_names(module).into_iter().map(|it| it.as_str()));
        let guess = guess.map(|guess| guess + " If not, ").unwrap_or_default();
        Diagnostic::error(
            Code::NoNativeModule,
            format!("`{}.{name}` has no native version", self.modules[module].name),
        )
        .reason("pycc's version of the module does not have this name")
        .help(guess + "do without it, or drop `--strict` to run on CPython")
    }
}

/// What the user may have meant by a path that cannot be read.
pub(super) fn likely_slip(path: &Path) -> Option<String> {
    if path.is_dir() {
        Some("name the program's main file; only `check` and `build --ext` take a folder".into())
    } else if path.exists() {
        None
    } else if let Some(script) = similar_script(path) {
        Some(format!("did you mean `{}`?", script.display()))
    } else {
        let folder = std::env::current_dir().ok().filter(|_| path.is_relative())?;
        Some(format!("check the path, which starts from `{}`", folder.display()))
    }
}

/// The Python file in the same folder whose name is nearest to this one, if any is near.
fn similar_script(path: &Path) -> Option<PathBuf> {
    let names = script_names(files::folder_of(path));
    let name = nearest(path.file_stem()?.to_str()?, names.iter().map(String::as_str))?;
    Some(path.with_file_name(format!("{name}.py")))
}

/// The names, without `.py`, of the Python files in a folder.
fn script_names(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".py")?.to_owned())).collect()
}
