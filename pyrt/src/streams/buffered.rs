//! A file descriptor with buffers, like `io.BufferedRandom`.

use crate::abi::{BUFFERS_ONE_BLOCK, HOLDS_FULL_BUFFER};
use crate::failure::Failure;
use crate::program::has_habit;

const INPUT_SIZE: usize = 64 * 1024;

pub struct Buffered {
    pub descriptor: i32,
    pub is_readable: bool,
    pub is_writable: bool,
    pub is_unbuffered: bool,
    input: Vec<u8>,
    consumed: usize,
    pub output: Vec<u8>,
    /// How much of the output CPython would have written by now.
    pub promised: usize,
    /// How much of that may wait, because it is written before anything could show it.
    pub credit: usize,
    /// The size of CPython's buffer.
    pub capacity: usize,
}

/// Runs a system call, again if a signal interrupts it.
pub fn system_call(mut call: impl FnMut() -> i64) -> Result<usize, Failure> {
    loop {
        match usize::try_from(call()).map_err(|_| Failure::last_os_error()) {
            Err(Failure::Os(libc::EINTR)) if crate::signals::is_interrupted() => {
                return Err(Failure::Simple(crate::errors::ErrorKind::KeyboardInterrupt, String::new()));
            }
            Err(Failure::Os(libc::EINTR)) => {}
            result => return result,
        }
    }
}

/// For what has been read so far to be doubled, and then copied.
pub fn require_room_to_read(size: usize) -> Result<(), Failure> {
    let failure = || Failure::Simple(crate::errors::ErrorKind::MemoryError, String::new());
    crate::memory::reserve::has_room(3 * size).then_some(()).ok_or_else(failure)
}

impl Buffered {
    pub fn new(descriptor: i32, is_readable: bool, is_writable: bool) -> Self {
        let (input, output) = (Vec::new(), Vec::new());
        Self {
            descriptor,
            is_readable,
            is_writable,
            is_unbuffered: false,
            input,
            consumed: 0,
            output,
            promised: 0,
            credit: 0,
            capacity: 8192,
        }
    }

    /// Gives the file's type and mode.
    pub fn fit_to_file(&mut self) -> Result<libc::mode_t, Failure> {
        // SAFETY: `stat` is plain data, which the call fills in.
        let status = unsafe {
            let mut status: libc::stat = std::mem::zeroed();
            system_call(|| libc::fstat(self.descriptor, &mut status).into())?;
            status
        };
        let block = if status.st_blksize > 1 { status.st_blksize as usize } else { self.capacity };
        self.capacity = if has_habit(BUFFERS_ONE_BLOCK) { block } else { block.clamp(128 << 10, 8 << 20) };
        Ok(status.st_mode)
    }

    pub fn is_terminal(&self) -> bool {
        // SAFETY: any descriptor may be asked about.
        unsafe { libc::isatty(self.descriptor) == 1 }
    }

    /// Readies `output` to be added to. `finish_write` follows.
    #[inline]
    pub fn start_write(&mut self) -> Result<(), Failure> {
        if self.consumed < self.input.len() {
            self.seek(0, libc::SEEK_CUR)?;
        }
        Ok(())
    }

    #[inline]
    pub fn finish_write(&mut self, added: usize) -> Result<(), Failure> {
        let fits = self.output.len() - self.promised < self.capacity;
        if fits && !self.is_unbuffered { Ok(()) } else { self.spill(added) }
    }

    /// CPython writes what it holds if the new bytes do not fit, and those too if they never could.
    #[inline(never)]
    fn spill(&mut self, added: usize) -> Result<(), Failure> {
        let size = self.output.len();
        if self.is_unbuffered {
            return self.flush();
        } else if added >= self.capacity + usize::from(has_habit(HOLDS_FULL_BUFFER)) {
            self.promised = size;
        } else if size - self.promised > self.capacity {
            self.promised = size - added;
        }
        if self.promised <= self.credit {
            return Ok(());
        }
        let unwritten = size - self.promised;
        self.write_up_to(self.promised).inspect_err(|_| self.output.truncate(self.output.len() - unwritten))
    }

    /// What cannot be written is dropped if there is more than a buffer's worth, and else kept.
    pub fn flush(&mut self) -> Result<(), Failure> {
        self.write_up_to(self.output.len())
    }

    pub fn write_up_to(&mut self, end: usize) -> Result<(), Failure> {
        let (mut written, mut result) = (0, Ok(()));
        self.promised = 0;
        while written < end && result.is_ok() {
            let rest = &self.output[written..end];
            // SAFETY: the slice is readable.
            let call = || unsafe { libc::write(self.descriptor, rest.as_ptr().cast(), rest.len()) } as i64;
            result = system_call(call).map(|count| written += count);
        }
        if end > self.capacity || self.is_unbuffered {
            written = end;
        }
        self.output.drain(..written);
        result
    }

    /// The input that is at hand, after one read if there is none. It is empty at the end of the file.
    pub fn available(&mut self) -> Result<&[u8], Failure> {
        if self.consumed < self.input.len() {
            return Ok(&self.input[self.consumed..]);
        }
        self.flush()?;
        self.fill(INPUT_SIZE)
    }

    /// Replaces the input by that of one read.
    pub fn fill(&mut self, size: usize) -> Result<&[u8], Failure> {
        self.input.clear();
        self.input.reserve(size);
        self.consumed = 0;
        let space = self.input.as_mut_ptr().cast();
        // SAFETY: there is that much room, and `read` fills as many bytes as it says.
        unsafe {
            let count = system_call(|| libc::read(self.descriptor, space, size) as i64)?;
            self.input.set_len(count);
        }
        Ok(&self.input)
    }

    pub fn has_line(&self) -> bool {
        self.input[self.consumed..].contains(&b'\n')
    }

    pub fn consume(&mut self, count: usize) {
        self.consumed += count;
    }

    /// Up to `limit` bytes, and if `is_line` not past a newline.
    pub fn read(&mut self, limit: usize, is_line: bool, out: &mut Vec<u8>) -> Result<(), Failure> {
        let end = out.len().saturating_add(limit);
        while out.len() < end {
            let available = self.available()?;
            let wanted = &available[..available.len().min(end - out.len())];
            let newline = is_line.then(|| memchr::memchr(b'\n', wanted)).flatten();
            let count = newline.map_or(wanted.len(), |at| at + 1);
            if out.len() + count > out.capacity() {
                require_room_to_read(out.len())?;
            }
            out.extend_from_slice(&wanted[..count]);
            self.consume(count);
            if count == 0 || newline.is_some() {
                break;
            }
        }
        Ok(())
    }

    pub fn seek(&mut self, mut offset: i64, whence: i32) -> Result<usize, Failure> {
        self.flush()?;
        if whence == libc::SEEK_CUR {
            offset = offset.saturating_sub((self.input.len() - self.consumed) as i64);
        }
        // SAFETY: any arguments may be tried.
        let position = system_call(|| unsafe { libc::lseek(self.descriptor, offset, whence) })?;
        self.consumed = self.input.len();
        Ok(position)
    }

    pub fn tell(&self) -> Result<usize, Failure> {
        // SAFETY: any descriptor may be asked about.
        let position = system_call(|| unsafe { libc::lseek(self.descriptor, 0, libc::SEEK_CUR) })?;
        Ok((position + self.output.len() + self.consumed).saturating_sub(self.input.len()))
    }

    pub fn truncate(&mut self, size: i64) -> Result<usize, Failure> {
        self.seek(0, libc::SEEK_CUR)?;
        // SAFETY: any arguments may be tried.
        system_call(|| unsafe { libc::ftruncate(self.descriptor, size) }.into())
    }
}
