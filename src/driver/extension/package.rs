//! Which files make up a module or a package, and what they are called.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use ignore::WalkBuilder;

pub struct Member {
    pub source: PathBuf,
    /// Its path within the output folder.
    pub relative: PathBuf,
    /// The dotted name, if it becomes an extension module.
    pub module_name: Option<String>,
}

pub fn members(root: &Path) -> Result<Vec<Member>> {
    let cannot_read = || format!("cannot read `{}`", root.display());
    File::open(root).with_context(cannot_read)?;
    if !root.is_dir() {
        ensure!(
            root.file_stem().is_some_and(|stem| stem != "__init__"),
            "`{}` is part of a package\nhelp: name the package's folder",
            root.display()
        );
        let relative = PathBuf::from(root.file_name().with_context(cannot_read)?);
        return Ok(vec![Member { source: root.into(), relative, module_name: Some(module_name(root)?) }]);
    }
    let package = PathBuf::from(fs::canonicalize(root)?.file_name().with_context(cannot_read)?);
    let mut walk = WalkBuilder::new(root);
    walk.standard_filters(false).hidden(true).follow_links(true).sort_by_file_name(Ord::cmp);
    let mut members = Vec::new();
    for entry in walk.filter_entry(|entry| entry.file_name() != "__pycache__").build() {
        let source = entry.with_context(cannot_read)?.into_path();
        if source.is_file() && !is_earlier_product(&source) {
            let relative = package.join(source.strip_prefix(root)?);
            members.push(Member { module_name: dotted_name(&relative), source, relative });
        }
    }
    ensure!(
        members.iter().any(|member| member.module_name.is_some()),
        "`{}` is not a package: it has no module that can be imported",
        root.display()
    );
    Ok(members)
}

/// The name of a module that stands alone.
pub fn module_name(source: &Path) -> Result<String> {
    let stem = source.file_stem().and_then(|stem| stem.to_str());
    let is_python = source.extension().is_some_and(|extension| extension == "py");
    stem.filter(|stem| is_python && is_identifier(stem)).map(String::from).ok_or_else(|| {
        anyhow!("`{}` cannot be imported\nhelp: give it a name such as `my_module.py`", source.display())
    })
}

/// `python -m` needs the source of a `__main__`, so that is no extension.
fn dotted_name(relative: &Path) -> Option<String> {
    let mut parts: Vec<&str> = relative.to_str()?.strip_suffix(".py")?.split('/').collect();
    parts.pop_if(|last| *last == "__init__");
    (parts.iter().all(|part| is_identifier(part)) && parts.last() != Some(&"__main__"))
        .then(|| parts.join("."))
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_numeric()) && name.chars().all(|c| c == '_' || c.is_alphanumeric())
}

/// Whether it is an extension that was built beside its source.
fn is_earlier_product(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.split('.').next().unwrap_or_default();
    name.ends_with(".so") && path.with_file_name(format!("{stem}.py")).exists()
}
