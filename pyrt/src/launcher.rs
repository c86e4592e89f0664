//! The `main` of an executable that runs its program on CPython.
//!
//! The linker embeds a payload of four fields with a zero byte between them: the interpreter's path, its
//! version, the script that starts the program, and the bundle of sources that this script reads.

use std::convert::Infallible;
use std::ffi::{CStr, OsStr, c_char, c_int};
use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::slice;

unsafe extern "C" {
    static _binary_payload_start: u8;
    static _binary_payload_end: u8;
}

/// The data that the driver linked into this launcher or extension module.
pub fn payload() -> &'static [u8] {
    let (start, end) = (&raw const _binary_payload_start, &raw const _binary_payload_end);
    // SAFETY: the linker puts the payload between the two symbols.
    unsafe { slice::from_raw_parts(start, end.addr() - start.addr()) }
}

/// Replaces this process with the interpreter.
///
/// # Safety
/// The arguments are those of C's `main`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrt_launch(count: c_int, arguments: *const *const c_char) -> c_int {
    let mut fields = payload().splitn(4, |&byte| byte == 0).map(OsStr::from_bytes);
    let [interpreter, version, script, bundle] = [(); 4].map(|()| fields.next().unwrap_or_default());
    // SAFETY: `main` is given `count` C strings that live as long as the process.
    let argument = |index| OsStr::from_bytes(unsafe { CStr::from_ptr(*arguments.add(index)) }.to_bytes());

    let launch = || -> io::Result<Infallible> {
        let bundle = inheritable_file(bundle.as_bytes())?;
        let mut command = Command::new(interpreter);
        command.arg("-c").arg(script).arg(bundle.as_raw_fd().to_string()).arg(version);
        Err(command.args((0..count as usize).map(argument)).exec())
    };
    let Err(error) = launch();
    let (interpreter, version) = (interpreter.display(), version.display());
    let _ = writeln!(
        io::stderr(),
        "error: this program runs on Python {version} at `{interpreter}`, which cannot be started: {error}\n\
         help: restore that interpreter, or build the program again with `--python`"
    );
    1
}

/// A nameless file that stays open across `exec`. An argument could hold only 128 KB.
fn inheritable_file(contents: &[u8]) -> io::Result<File> {
    // SAFETY: the name is a C string.
    let descriptor = unsafe { libc::memfd_create(c"pycc".as_ptr(), libc::MFD_CLOEXEC) };
    if descriptor < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is new, so nothing else owns it.
    let mut file = unsafe { File::from_raw_fd(descriptor) };
    file.write_all(contents)?;
    file.rewind()?;
    // A standard stream that was closed must stay closed, so the copy is numbered from 3.
    // SAFETY: `file` is open.
    match unsafe { libc::fcntl(file.as_raw_fd(), libc::F_DUPFD, 3) } {
        -1 => Err(io::Error::last_os_error()),
        // SAFETY: the copy is new, so nothing else owns it.
        copy => Ok(unsafe { File::from_raw_fd(copy) }),
    }
}
