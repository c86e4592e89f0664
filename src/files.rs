//! Careful use of the file system: atomic writes, private scratch space, and finding programs.

use std::env;
use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::{TempDir, TempPath};

/// The permissions of a new file, before the umask.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Data = 0o666,
    Executable = 0o777,
}

impl Mode {
    pub fn of(path: &Path) -> Self {
        if is_executable(path) { Self::Executable } else { Self::Data }
    }
}

fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.mode() & 0o111 != 0)
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read `{}`", path.display()))
}

/// Replaces `path` in one step, so that nobody ever sees part of `contents` there.
pub fn write_atomically(path: &Path, contents: &[u8], mode: Mode) -> Result<()> {
    let write = || -> io::Result<()> {
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            // Renaming would replace a device or a pipe with a file.
            return fs::write(path, contents);
        }
        Ok(write_beside(path, contents, mode)?.persist(path)?)
    };
    write().with_context(|| format!("cannot write `{}`", path.display()))
}

/// Writes a temporary file that can be renamed to `path`.
pub fn write_beside(path: &Path, contents: &[u8], mode: Mode) -> io::Result<TempPath> {
    let mut file = tempfile::Builder::new().prefix(".pycc-").make_in(folder_of(path), |name| {
        fs::File::options().write(true).create_new(true).mode(mode as u32).open(name)
    })?;
    file.as_file_mut().write_all(contents)?;
    Ok(file.into_temp_path())
}

/// Like [`write_atomically`], but first makes any folders that are missing.
pub fn write_with_folders(path: &Path, contents: &[u8], mode: Mode) -> Result<()> {
    make_folder(folder_of(path))?;
    write_atomically(path, contents, mode)
}

pub fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder `{}`", folder.display()))
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A new folder that only this user can enter, removed when dropped.
pub fn scratch_folder() -> Result<TempDir> {
    let folder =
        tempfile::Builder::new().prefix("pycc-").permissions(Permissions::from_mode(0o700)).tempdir();
    folder.context("cannot make a temporary folder")
}

/// The absolute path of the program that a shell would run for `name`.
pub fn find_program(name: impl AsRef<OsStr>) -> Option<PathBuf> {
    let name = Path::new(name.as_ref());
    let runnable = |path: &PathBuf| is_executable(path);
    let found = if name.components().count() > 1 {
        Some(name.to_owned()).filter(runnable)
    } else {
        env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(name)).find(runnable)
    };
    path::absolute(found?).ok()
}

/// Text that changes whenever the file at `path` is changed or replaced, found without reading it.
pub fn stamp(path: &Path) -> Option<String> {
    let file = fs::metadata(path).ok()?;
    Some(format!("{} {} {} {}.{}", file.dev(), file.ino(), file.size(), file.ctime(), file.ctime_nsec()))
}

/// A path whose contents, or absence, a build depends on.
pub struct Input {
    pub path: PathBuf,
    stamp: Option<String>,
}

impl Input {
    /// Comes before the path is used.
    pub fn note(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { stamp: stamp(&path), path }
    }

    pub fn is_unchanged(&self) -> bool {
        stamp(&self.path) == self.stamp
    }
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let identity = |path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    identity(a).is_some() && identity(a) == identity(b)
}

/// Far above any program that people write. Compiling more would take minutes and many gigabytes.
pub const MAX_SOURCE_SIZE: usize = 16 << 20;
/// The same for all the files of a native program: about 900,000 lines.
pub const MAX_PROGRAM_SIZE: usize = 32 << 20;

/// The file's bytes, or `FileTooLarge` as soon as there are too many.
pub fn read_source(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = vec![];
    fs::File::open(path)?.take(MAX_SOURCE_SIZE as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_SOURCE_SIZE { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}
