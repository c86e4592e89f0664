//! The file system, the environment and the command line.

use std::ffi::{CString, OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::PathBuf;

use crate::failure::Failure;
use crate::strings::codecs::{Coder, Handler};
use crate::strings::{Builder, Owned, Str};

fn names() -> Coder {
    Coder { codec: super::encodings().locale, errors: Handler::SurrogateEscape }
}

pub fn c_path(path: Str) -> Result<CString, Failure> {
    let mut bytes = Vec::new();
    names().encode(path.text(), &mut bytes)?;
    CString::new(bytes).map_err(|_| Failure::value("embedded null byte"))
}

fn to_path(path: Str) -> Result<PathBuf, Failure> {
    super::keep_promise();
    Ok(OsString::from_vec(c_path(path)?.into_bytes()).into())
}

fn from_os(name: &OsStr) -> Str {
    names().decode(name.as_bytes(), true).map_or(Str::EMPTY, |(text, _)| text)
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::Os(error.raw_os_error().unwrap_or(libc::EINVAL))
    }
}

/// The names, each followed by a null character.
fn listed(names: impl Iterator<Item = OsString>) -> Str {
    let mut out = Builder::new();
    for name in names {
        out.push_text(Owned(from_os(&name)).0.text());
        out.push(0_u8);
    }
    out.finish()
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_os_arguments() -> Str {
    listed(crate::start::arguments().into_iter())
}

/// Each name, then its value.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_os_environment() -> Str {
    listed(std::env::vars_os().flat_map(|(name, value)| [name, value]))
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_os_list(path: Str) -> Str {
    Failure::or(Str::EMPTY, || {
        let entries: Result<Vec<_>, _> = std::fs::read_dir(to_path(path)?)?.collect();
        Ok(listed(entries?.iter().map(|entry| entry.file_name())))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_os_current_directory() -> Str {
    Failure::or(Str::EMPTY, || Ok(from_os(std::env::current_dir()?.as_os_str())))
}

/// Numbered as in `_paths.py`.
#[repr(i64)]
#[expect(dead_code, reason = "the library makes the values")]
pub enum Operation {
    Size,
    IsFile,
    IsDirectory,
    Remove,
    MakeDirectory,
    RemoveDirectory,
    ChangeDirectory,
    Rename,
    Check,
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_os_operate(operation: Operation, path: Str, target: Str, mode: u64) -> i64 {
    use std::os::unix::fs::DirBuilderExt;
    Failure::or(-1, || {
        let path = to_path(path)?;
        match operation {
            Operation::Size => return Ok(path.metadata()?.len() as i64),
            Operation::IsFile => return Ok(path.metadata()?.is_file().into()),
            Operation::IsDirectory => return Ok(path.metadata()?.is_dir().into()),
            Operation::Check => Ok(()),
            Operation::Remove => std::fs::remove_file(path),
            Operation::MakeDirectory => std::fs::DirBuilder::new().mode(mode as u32).create(path),
            Operation::RemoveDirectory => std::fs::remove_dir(path),
            Operation::ChangeDirectory => std::env::set_current_dir(path),
            Operation::Rename => std::fs::rename(path, to_path(target)?),
        }?;
        Ok(0)
    })
}
