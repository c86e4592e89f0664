//! Which files make up a module or a package, and what they are called.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use ignore::{DirEntry, WalkBuilder};
use memchr::memmem;

use crate::files;

/// One of these is in every library that pycc links.
const OWN_MARKS: [&str; 2] = ["<pycc importer>", "PyInit__pycc_twin_"];

pub struct Layout {
    /// The name of the package's folder, or of the module's file.
    pub top: PathBuf,
    pub modules: Vec<Member>,
    /// Every file of a package, with its path within the output folder. Tools and tracebacks read the sources.
    pub copies: Vec<(PathBuf, PathBuf)>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Member {
    /// Its path within the output folder.
    pub relative: PathBuf,
    pub path: PathBuf,
    /// Its dotted name.
    pub name: String,
    pub is_excluded: bool,
}

impl Layout {
    pub fn of(root: &Path, output: &Path, excluded: &[PathBuf]) -> Result<Self> {
        let cannot_read = |path: &Path| format!("cannot read `{}`", path.display());
        File::open(root).with_context(|| cannot_read(root))?;
        if !root.is_dir() {
            return Self::of_module(root);
        }
        let top = PathBuf::from(fs::canonicalize(root)?.file_name().with_context(|| cannot_read(root))?);
        let real = |path: &PathBuf| fs::canonicalize(path).with_context(|| cannot_read(path));
        let excluded = excluded.iter().map(real).collect::<Result<Vec<_>>>()?;
        let found =
            files_under(root, [output.into(), output.join(&top)]).with_context(|| cannot_read(root))?;
        let (mut modules, mut copies) = (Vec::new(), Vec::new());
        for path in &found {
            let relative = top.join(path.strip_prefix(root)?);
            if let Some(name) = dotted_name(&relative).filter(|_| !is_shadowed(path, &found)) {
                let real_path = real(path)?;
                let is_excluded = excluded.iter().any(|each| real_path.starts_with(each));
                modules.push(Member { relative: relative.clone(), path: path.clone(), name, is_excluded });
            }
            copies.push((path.clone(), relative));
        }
        ensure!(
            !modules.is_empty(),
            "`{}` is not a package: it has no module that can be imported",
            root.display()
        );
        Ok(Self { top, modules, copies })
    }

    fn of_module(path: &Path) -> Result<Self> {
        let name = module_name(path)?;
        ensure!(
            name != "__init__",
            "`{}` is part of a package\nhelp: name the package's folder",
            path.display()
        );
        let top = PathBuf::from(format!("{name}.py"));
        let member = Member { relative: top.clone(), path: path.into(), name, is_excluded: false };
        Ok(Self { top, modules: vec![member], copies: Vec::new() })
    }

    /// The module whose library holds `member`: the outermost `__init__` above it, or else itself.
    pub fn library_owner<'a>(&'a self, member: &'a Member) -> &'a Member {
        let initialiser = |folder: &Path| {
            let relative = folder.join("__init__.py");
            self.modules.binary_search_by(|each| each.relative.cmp(&relative)).ok()
        };
        let outermost = member.relative.ancestors().skip(1).filter_map(initialiser).last();
        outermost.map_or(member, |index| &self.modules[index])
    }
}

/// Leaves out hidden folders, CPython's caches, and what earlier builds wrote.
fn files_under(root: &Path, outputs: [PathBuf; 2]) -> Result<BTreeSet<PathBuf>> {
    let is_skipped = move |folder: &DirEntry| {
        let name = folder.file_name().as_encoded_bytes();
        name == b"__pycache__"
            || name.starts_with(b".")
            || outputs.iter().any(|output| files::is_same_file(output, folder.path()))
    };
    let mut walk = WalkBuilder::new(root);
    walk.standard_filters(false).follow_links(true);
    walk.filter_entry(move |entry| !(entry.path().is_dir() && is_skipped(entry)));
    let mut found = BTreeSet::new();
    for entry in walk.build() {
        match entry.map(DirEntry::into_path) {
            Ok(path) if path.is_file() && !is_earlier_product(&path) => drop(found.insert(path)),
            // Editors mark the files that they have open with links to nowhere.
            Err(error) if error.io_error().is_none_or(|error| error.kind() != ErrorKind::NotFound) => {
                Err(error)?
            }
            _ => {}
        }
    }
    Ok(found)
}

/// The name of a module that stands alone.
pub fn module_name(source: &Path) -> Result<String> {
    let stem = source.file_stem().and_then(|stem| stem.to_str());
    let is_python = source.extension().is_some_and(|extension| extension == "py");
    stem.filter(|stem| is_python && is_identifier(stem)).map(String::from).ok_or_else(|| {
        anyhow!("`{}` cannot be imported\nhelp: give it a name such as `my_module.py`", source.display())
    })
}

fn dotted_name(relative: &Path) -> Option<String> {
    let mut parts: Vec<&str> = relative.to_str()?.strip_suffix(".py")?.split('/').collect();
    parts.pop_if(|last| *last == "__init__");
    parts.iter().all(|part| is_identifier(part)).then(|| parts.join("."))
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_numeric()) && name.chars().all(|c| c == '_' || c.is_alphanumeric())
}

/// Whether `import` would prefer a package or an extension module of the same name to this source.
fn is_shadowed(source: &Path, all: &BTreeSet<PathBuf>) -> bool {
    let stem = source.with_extension("");
    let start = stem.as_os_str().as_encoded_bytes();
    let mut alike =
        all.range(stem.clone()..).take_while(|other| other.as_os_str().as_encoded_bytes().starts_with(start));
    let is_its_extension = |other: &PathBuf| {
        is_library(other) && other.parent() == source.parent() && other.file_prefix() == stem.file_name()
    };
    all.contains(&stem.join("__init__.py")) || alike.any(is_its_extension)
}

fn is_library(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "so")
}

fn is_earlier_product(path: &Path) -> bool {
    let has_mark =
        |bytes: Vec<u8>| OWN_MARKS.iter().any(|mark| memmem::find(&bytes, mark.as_bytes()).is_some());
    is_library(path) && fs::read(path).is_ok_and(has_mark)
}
