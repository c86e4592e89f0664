//! A file descriptor, like `io.FileIO`.

use crate::errors::ErrorKind;
use crate::failure::Failure;

/// No pipe holds so much, so a read that gives it all was of a file, and can be continued without waiting.
const LARGE_READ: usize = 2 << 20;
/// How many bytes may be owed.
const CREDIT: usize = 32 * 1024;

pub struct Raw {
    pub descriptor: i32,
    /// CPython has written these by now. They can wait until something could show the difference.
    owed: Vec<u8>,
    /// Credit starts with the first write that succeeds, so that a full disk is reported on time.
    is_trusted: bool,
}

/// Runs a system call, again if a signal interrupts it.
pub fn system_call(mut call: impl FnMut() -> i64) -> Result<usize, Failure> {
    loop {
        match usize::try_from(call()).map_err(|_| Failure::last_os_error()) {
            Err(Failure::Os(libc::EINTR)) if crate::signals::is_interrupted() => {
                return Err(Failure::Simple(ErrorKind::KeyboardInterrupt, String::new()));
            }
            Err(Failure::Os(libc::EINTR)) => {}
            result => return result,
        }
    }
}

/// For what has been read so far to be doubled, and then copied.
pub fn require_room_to_read(size: usize) -> Result<(), Failure> {
    let failure = || Failure::Simple(ErrorKind::MemoryError, String::new());
    crate::memory::reserve::has_room(size.saturating_mul(3)).then_some(()).ok_or_else(failure)
}

impl Raw {
    pub fn new(descriptor: i32) -> Self {
        Self { descriptor, owed: Vec::new(), is_trusted: false }
    }

    pub fn status(&self) -> Result<libc::stat, Failure> {
        // SAFETY: `stat` is plain data, which the call fills in.
        unsafe {
            let mut status: libc::stat = std::mem::zeroed();
            system_call(|| libc::fstat(self.descriptor, &mut status).into()).map(|_| status)
        }
    }

    pub fn is_terminal(&self) -> bool {
        // SAFETY: any descriptor may be asked about.
        unsafe { libc::isatty(self.descriptor) == 1 }
    }

    /// Appends up to `limit` bytes, without waiting for more than the first. Gives how many.
    pub fn read(&self, limit: usize, out: &mut Vec<u8>) -> Result<usize, Failure> {
        let start = out.len();
        loop {
            let size = LARGE_READ.min(limit - (out.len() - start));
            if out.len() + size > out.capacity() {
                require_room_to_read(out.len())?;
                out.reserve(size);
            }
            let space = out.spare_capacity_mut().as_mut_ptr().cast();
            // SAFETY: there is that much room, and `read` fills as many bytes as it says.
            unsafe {
                let count = system_call(|| libc::read(self.descriptor, space, size) as i64)?;
                out.set_len(out.len() + count);
                if count < LARGE_READ {
                    return Ok(out.len() - start);
                }
            }
        }
    }

    /// Leaves in `data` what could not be written.
    pub fn write(&mut self, data: &mut &[u8]) -> Result<(), Failure> {
        self.pay().inspect_err(|_| self.owed.clear())?;
        self.write_all(data)
    }

    pub fn write_on_credit(&mut self, data: &mut &[u8]) -> Result<(), Failure> {
        if !self.is_trusted || self.owed.len() + data.len() > CREDIT {
            return self.write(data);
        }
        self.owed.extend_from_slice(std::mem::take(data));
        Ok(())
    }

    pub fn is_in_debt(&self) -> bool {
        !self.owed.is_empty()
    }

    /// What cannot be written stays owed, for the next write to report.
    pub fn pay(&mut self) -> Result<(), Failure> {
        let mut owed = std::mem::take(&mut self.owed);
        let mut rest = &owed[..];
        let result = self.write_all(&mut rest);
        owed.drain(..owed.len() - rest.len());
        self.owed = owed;
        result
    }

    #[inline(never)]
    fn write_all(&mut self, data: &mut &[u8]) -> Result<(), Failure> {
        while !data.is_empty() {
            // SAFETY: the slice is readable.
            let call = || unsafe { libc::write(self.descriptor, data.as_ptr().cast(), data.len()) } as i64;
            let result = system_call(call);
            self.is_trusted = result.is_ok();
            *data = &data[result?..];
        }
        Ok(())
    }

    pub fn seek(&mut self, offset: i64, whence: i32) -> Result<usize, Failure> {
        self.pay()?;
        // SAFETY: any arguments may be tried.
        system_call(|| unsafe { libc::lseek(self.descriptor, offset, whence) })
    }

    pub fn tell(&mut self) -> Result<usize, Failure> {
        self.seek(0, libc::SEEK_CUR)
    }

    pub fn truncate(&self, size: i64) -> Result<usize, Failure> {
        // SAFETY: any arguments may be tried.
        system_call(|| unsafe { libc::ftruncate(self.descriptor, size) }.into())
    }
}
