//! Puts a build's files in the output folder: all of them, or none.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

use crate::driver::cache::{Cache, Key};
use crate::files::{self, Mode};

pub enum Contents {
    Library(Vec<u8>),
    CopyOf(PathBuf),
}

/// Writes `files`, and removes those that only the last build of the same `product` in this folder wrote.
pub fn write(
    folder: &Path,
    product: &str,
    files: Vec<(PathBuf, Contents)>,
    cache: Option<&Cache>,
) -> Result<()> {
    let (mut draft, mut products, mut sources) = (Draft::default(), Vec::new(), Vec::new());
    for (relative, contents) in files {
        let path = folder.join(&relative);
        match contents {
            Contents::CopyOf(original) if files::is_same_file(&original, &path) => {
                sources.push(relative);
                continue;
            }
            Contents::CopyOf(original) => draft.add(path, &files::read(&original)?, Mode::of(&original))?,
            Contents::Library(library) => draft.add(path, &library, Mode::Executable)?,
        }
        products.push(relative);
    }
    draft.commit()?;
    if let Some((cache, folder)) = cache.zip(fs::canonicalize(folder).ok()) {
        let key = Key::default().with("products").with(&folder).with(product);
        let earlier: Vec<(PathBuf, Option<String>)> = cache.load(&key).unwrap_or_default();
        for (relative, stamp) in earlier {
            if !products.contains(&relative) && !sources.contains(&relative) {
                remove_product(&folder, &relative, stamp);
            }
        }
        let stamped = products.iter().map(|relative| (relative, files::stamp(&folder.join(relative))));
        cache.save(&key, &stamped.collect::<Vec<_>>());
    }
    Ok(())
}

/// A file that someone has touched since is theirs.
fn remove_product(folder: &Path, relative: &Path, stamp: Option<String>) {
    let path = folder.join(relative);
    if files::stamp(&path) == stamp && fs::remove_file(path).is_ok() {
        // An empty folder would still import, as a namespace package.
        let parents = relative.ancestors().skip(1).filter(|parent| !parent.as_os_str().is_empty());
        parents.map(|parent| fs::remove_dir(folder.join(parent))).take_while(Result::is_ok).for_each(drop);
    }
}

/// Files that are written but not yet in place. Dropping it removes them, and the folders made for them.
#[derive(Default)]
struct Draft {
    files: Vec<(TempPath, PathBuf)>,
    new_folders: Vec<PathBuf>,
}

impl Draft {
    fn add(&mut self, path: PathBuf, contents: &[u8], mode: Mode) -> Result<()> {
        ensure!(!path.is_dir(), "cannot write `{}`: it is a folder", path.display());
        if Mode::of(&path) == mode && path.is_file() && fs::read(&path).is_ok_and(|old| old == contents) {
            return Ok(());
        }
        let folder = files::folder_of(&path);
        let missing = folder.ancestors().take_while(|each| !each.as_os_str().is_empty() && !each.exists());
        self.new_folders.splice(..0, missing.map(PathBuf::from));
        files::make_folder(folder)?;
        let written = files::write_beside(&path, contents, mode);
        self.files.push((written.with_context(|| format!("cannot write `{}`", path.display()))?, path));
        Ok(())
    }

    fn commit(mut self) -> Result<()> {
        for (written, path) in self.files.drain(..) {
            written.persist(&path).with_context(|| format!("cannot write `{}`", path.display()))?;
        }
        self.new_folders.clear();
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        self.files.clear();
        for folder in &self.new_folders {
            fs::remove_dir(folder).ok();
        }
    }
}
