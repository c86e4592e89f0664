//! Files and the standard streams. The library knows each by its number in a table; the first three are
//! the standard ones. After a failure, an extern here gives a negative number, false or an empty string.

mod buffered;
mod cookies;
mod decoder;
pub mod locale;
mod newlines;
mod paths;
mod raw;
mod reader;
mod writer;

use buffered::Buffered;
use cookies::Cookie;
use decoder::Decoder;
use locale::{encodings, environment};
use newlines::Newline;
use raw::system_call;
use reader::Reader;
use writer::Writer;

use crate::failure::Failure;
use crate::global::Global;
use crate::ints::Int;
use crate::strings::codecs::{Coder, Handler};
use crate::strings::{Str, Text};

const STDOUT: usize = 1;
const STDERR: usize = 2;
const ALREADY_READ: &str = "It is not possible to set the encoding or newline of stream after the first read";

struct Stream {
    file: Buffered,
    reader: Reader,
    writer: Writer,
    is_open: bool,
    owns_descriptor: bool,
}

impl Stream {
    fn new(mut file: Buffered, coder: Coder, newline: Newline, is_line_buffered: bool) -> Self {
        let writer = Writer::new(&mut file, coder.clone(), newline, is_line_buffered);
        let reader = Reader::new(Decoder::new(coder, newline));
        Self { file, reader, writer, is_open: true, owns_descriptor: false }
    }

    fn binary(file: Buffered) -> Self {
        Self::new(file, Coder::BYTES, Newline::LineFeed, false)
    }

    fn has_line(&self) -> bool {
        self.reader.line_at_hand().is_some() || self.file.input().contains(&b'\n')
    }

    /// Only the text file knows of the text that it holds back.
    fn flush(&mut self, is_text: bool) -> Result<(), Failure> {
        if is_text {
            self.reader.is_iterating = false;
            self.writer.pass_on(&mut self.file)?;
        }
        self.file.flush()
    }
}

static STREAMS: Global<Vec<Stream>> = Global::new(Vec::new());
/// Numbers that can be given out again.
static VACANT: Global<Vec<usize>> = Global::new(Vec::new());

fn standard_errors(number: usize) -> String {
    if number == STDERR { "backslashreplace".into() } else { encodings().errors }
}

#[cold]
fn standard_stream(number: usize) -> Stream {
    // SAFETY: any descriptor may be asked about, and the path is a C string.
    let descriptor = unsafe {
        // CPython prints nothing, and does not fail, if it starts with a stream closed.
        let is_closed = libc::fcntl(number as i32, libc::F_GETFD) < 0;
        if is_closed { libc::open(c"/dev/null".as_ptr(), libc::O_RDWR) } else { number as i32 }
    };
    let mut file = Buffered::new(descriptor, number == 0, number != 0);
    let _ = file.fit_to_file();
    file.is_unbuffered = environment("PYTHONUNBUFFERED").is_some_and(|value| value != "0");
    let coder =
        Coder { codec: encodings().standard, errors: Handler::named(standard_errors(number).as_bytes()) };
    let is_line_buffered = !file.is_unbuffered && (number == STDERR || file.raw.is_terminal());
    Stream::new(file, coder, Newline::LineFeed, is_line_buffered)
}

#[inline]
fn with_table<T>(action: impl FnOnce(&mut Vec<Stream>) -> T) -> T {
    STREAMS.with(|streams| {
        if streams.is_empty() {
            streams.extend((0..3).map(standard_stream));
        }
        action(streams)
    })
}

#[inline]
fn with_open<T>(number: usize, telltale: T, action: impl FnOnce(&mut Stream) -> Result<T, Failure>) -> T {
    Failure::or(telltale, || {
        with_table(|streams| match &mut streams[number] {
            stream if stream.is_open => action(stream),
            _ => Err(Failure::value("I/O operation on closed file.")),
        })
    })
}

/// Called before anything that could show whether standard output has been flushed.
pub fn keep_promise() {
    keep_promise_unless(|_| false);
}

fn keep_promise_unless(can_wait: impl FnOnce(&[Stream]) -> bool) {
    with_table(|streams| {
        if streams[STDOUT].file.raw.is_in_debt() && !can_wait(streams) {
            let _ = streams[STDOUT].file.raw.pay();
        }
    });
}

/// `input` flushes standard output. While lines are at hand that can wait, which saves a call for each.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_promise_output() {
    with_table(|streams| {
        let _ = streams[STDERR].flush(true);
        let Stream { file, writer, .. } = &mut streams[STDOUT];
        let _ = writer.pass_on(file).and_then(|()| file.release(true));
    });
}

fn require(ability: bool, lack: &'static str) -> Result<(), Failure> {
    if ability { Ok(()) } else { Err(Failure::Unsupported(lack)) }
}

/// Flushes whatever is open, ignoring failures. Standard error goes first, as at the end of a script.
pub fn flush_all() {
    STREAMS.with(|streams| {
        for number in std::iter::once(STDERR).chain(0..streams.len()) {
            let _ = streams.get_mut(number).filter(|stream| stream.is_open).map(|stream| stream.flush(true));
        }
    });
}

/// Frees the buffers, so that a count of what is alive leaves them out. No stream is used afterwards.
pub fn free_all() {
    flush_all();
    STREAMS.set(Vec::new());
}

/// Flushes everything. False, once that has been reported, if standard output could not be written.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_finish() -> bool {
    let with_output = |action: fn(&mut Buffered) -> Result<(), Failure>| {
        STREAMS.with(|streams| streams.get_mut(STDOUT).map_or(Ok(()), |stream| action(&mut stream.file)))
    };
    let paid = with_output(|file| file.raw.pay());
    flush_all();
    let result = paid.and(with_output(|file| file.flush().inspect_err(|_| file.discard())));
    if let Err(failure) = &result {
        eprintln!("Exception ignored while flushing sys.stdout:\n{}", failure.summary());
    }
    result.is_ok()
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_standard_errors(number: usize) -> Str {
    standard_errors(number).as_str().into()
}

/// Writes both strings to standard output. It is all that most programs need of this module.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_write_output(text: Str, ending: Str, is_last: bool) {
    let succeeded = with_open(STDOUT, false, |Stream { file, writer, .. }| {
        // Even without a buffer, one `print` makes one system call.
        let is_unbuffered = std::mem::take(&mut file.is_unbuffered);
        let written = writer.write(file, text).and_then(|()| writer.write(file, ending));
        if is_unbuffered {
            let passed = writer.pass_on(file).and_then(|()| file.release(!is_last && written.is_ok()));
            file.is_unbuffered = true;
            passed
                .and_then(|()| if is_last { file.flush() } else { Ok(()) })
                .inspect_err(|_| file.discard())?;
        }
        written.map(|()| true)
    });
    if !succeeded {
        crate::failure::pyrt_failure_raise();
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_write_text(number: usize, text: Str) -> bool {
    keep_promise_unless(|_| number == STDOUT);
    with_open(number, false, |stream| {
        require(stream.file.is_writable, "not writable")?;
        stream.writer.write(&mut stream.file, text)?;
        if stream.file.is_readable {
            stream.reader.note_write();
        }
        Ok(true)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_write_bytes(number: usize, data: Str) -> bool {
    keep_promise_unless(|_| number == STDOUT);
    with_open(number, false, |Stream { file, .. }| {
        require(file.is_writable, "write")?;
        file.write(data.bytes()).map(|()| true)
    })
}

/// Text that CPython has encoded.
pub fn write_encoded_text(number: usize, data: &[u8]) -> bool {
    keep_promise_unless(|_| number == STDOUT);
    with_open(number, false, |Stream { file, writer, .. }| writer.write_encoded(file, data).map(|()| true))
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_next_line(number: usize) -> Str {
    keep_promise_unless(|streams| streams[number].has_line());
    with_open(number, Str::EMPTY, |Stream { file, reader, writer, .. }| {
        reader.is_iterating = true;
        writer.pass_on(file)?;
        let line = reader.read_line(file, usize::MAX)?;
        reader.is_iterating = line != Str::EMPTY;
        Ok(line)
    })
}

/// A negative limit is none.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_read_text(number: usize, limit: i64, is_line: bool) -> Str {
    keep_promise_unless(|streams| is_line && streams[number].has_line());
    with_open(number, Str::EMPTY, |Stream { file, reader, writer, .. }| {
        require(file.is_readable || is_line, "not readable")?;
        writer.pass_on(file)?;
        match usize::try_from(limit) {
            limit if is_line => reader.read_line(file, limit.unwrap_or(usize::MAX)),
            Ok(size) => reader.read(file, size),
            Err(_) => reader.read_all(file),
        }
    })
}

/// Numbered as in `_streams.py`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(i64)]
pub enum Reading {
    Sized,
    Line,
    Once,
    Into,
}

/// A negative limit is none.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_read_bytes(number: usize, limit: i64, reading: Reading) -> Str {
    keep_promise();
    with_open(number, Str::EMPTY, |Stream { file, .. }| {
        require(file.is_readable, "read")?;
        let (input, limit) = (file.input(), usize::try_from(limit).ok());
        let at_hand = match limit {
            None if reading == Reading::Line => memchr::memchr(b'\n', input).map(|at| at + 1),
            _ => limit.filter(|&size| reading != Reading::Line && size <= input.len()),
        };
        if let Some(count) = at_hand {
            let data = Str::new(Text::latin1(&input[..count]));
            file.consume(count);
            return Ok(data);
        }
        let mut bytes = Vec::new();
        match (reading, limit) {
            (Reading::Line, _) => bytes = file.read_line(limit.unwrap_or(usize::MAX))?,
            (Reading::Once, _) => file.read_once(limit.unwrap_or(file.capacity), &mut bytes)?,
            (_, Some(size)) => bytes = file.read(size, reading == Reading::Into)?,
            (_, None) => file.read_all(&mut bytes)?,
        }
        Ok(Str::new(Text::latin1(&bytes)))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_flush(number: usize, is_text: bool) -> bool {
    with_open(number, false, |stream| stream.flush(is_text).map(|()| true))
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_seek(number: usize, offset: i64, whence: i64) -> i64 {
    with_open(number, -1, |stream| Ok(stream.file.seek(offset, whence as i32)? as i64))
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_tell(number: usize) -> i64 {
    with_open(number, -1, |stream| Ok(stream.file.tell()? as i64))
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_seek_text(number: usize, cookie: Int) -> bool {
    with_open(number, false, |stream| {
        stream.flush(true)?;
        let cookie = Cookie::unpack(cookie)?;
        stream.reader.seek(&mut stream.file, &cookie)?;
        stream.writer.note_seek(cookie.is_start_of_file());
        Ok(true)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_seek_text_end(number: usize) -> i64 {
    with_open(number, -1, |stream| {
        stream.flush(true)?;
        stream.reader.forget();
        stream.reader.decoder.reset();
        let position = stream.file.seek(0, libc::SEEK_END)?;
        stream.writer.note_seek(position == 0);
        Ok(position as i64)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_tell_text(number: usize) -> Int {
    with_open(number, Int::from(-1_i64), |stream| {
        if stream.reader.is_iterating {
            return Err(Failure::Position("telling position disabled by next() call"));
        }
        stream.flush(true)?;
        stream.reader.tell(&mut stream.file).map(Int::from)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_truncate(number: usize, size: i64) -> bool {
    with_open(number, false, |Stream { file, .. }| {
        require(file.is_writable, "truncate")?;
        file.raw.truncate(size).map(|_| true)
    })
}

/// Numbered as in `_streams.py`.
#[repr(i64)]
pub enum Property {
    Open,
    Descriptor,
    Readable,
    Writable,
    Seekable,
    Terminal,
    LineBuffered,
    Unbuffered,
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_property(number: usize, property: Property) -> i64 {
    with_table(|streams| {
        let stream = &mut streams[number];
        i64::from(match property {
            Property::Open => stream.is_open,
            Property::Descriptor => return stream.file.raw.descriptor.into(),
            Property::Readable => stream.file.is_readable,
            Property::Writable => stream.file.is_writable,
            Property::Seekable => stream.file.tell().is_ok(),
            Property::Terminal => stream.file.raw.is_terminal(),
            Property::LineBuffered => stream.writer.is_line_buffered,
            Property::Unbuffered => stream.file.is_unbuffered,
        })
    })
}

/// A binary stream over the descriptor. `mode` has the letters of `open`'s.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_adopt(descriptor: i64, mode: Str, owns_descriptor: bool) -> i64 {
    let has = |letter| mode.bytes().contains(&letter);
    Failure::or(-1, || {
        let mut file = Buffered::new(descriptor as i32, has(b'r') || has(b'+'), !has(b'r') || has(b'+'));
        if file.fit_to_file()? & libc::S_IFMT == libc::S_IFDIR {
            return Err(Failure::Os(libc::EISDIR));
        }
        if has(b'a') {
            let _ = file.seek(0, libc::SEEK_END);
        }
        let stream = Stream { owns_descriptor, ..Stream::binary(file) };
        Ok(with_table(|streams| match VACANT.with(Vec::pop) {
            Some(number) => {
                streams[number] = stream;
                number
            }
            None => {
                streams.push(stream);
                streams.len() - 1
            }
        }) as i64)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_open(path: Str, mode: Str) -> i64 {
    let has = |letter| mode.bytes().contains(&letter);
    let access = if has(b'+') {
        libc::O_RDWR
    } else if has(b'r') {
        libc::O_RDONLY
    } else {
        libc::O_WRONLY
    };
    let creation = [(b'w', libc::O_TRUNC), (b'x', libc::O_EXCL), (b'a', libc::O_APPEND)];
    let creation =
        creation.iter().find(|(letter, _)| has(*letter)).map_or(0, |(_, flag)| flag | libc::O_CREAT);
    // This also sets up the standard streams, so that a file cannot be taken for one.
    keep_promise();
    Failure::or(-1, || {
        let path = paths::c_path(path)?;
        // SAFETY: the path is a C string.
        let call = || unsafe { libc::open(path.as_ptr(), access | creation | libc::O_CLOEXEC, 0o666) }.into();
        let descriptor = system_call(call)?;
        let number = pyrt_stream_adopt(descriptor as i64, mode, true);
        if number < 0 {
            // SAFETY: nothing else has the descriptor.
            unsafe { libc::close(descriptor as i32) };
        }
        Ok(number)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_set_text(number: usize, encoding: Str, errors: Str, newline: Newline) -> bool {
    with_open(number, false, |stream| {
        require(stream.reader.decoded.0 == Str::EMPTY && stream.reader.snapshot.is_none(), ALREADY_READ)?;
        let coder = Coder::new(encoding, errors)?;
        let is_line_buffered = stream.writer.is_line_buffered || stream.file.raw.is_terminal();
        stream.writer = Writer::new(&mut stream.file, coder.clone(), newline, is_line_buffered);
        stream.reader = Reader::new(Decoder::new(coder, newline));
        Ok(true)
    })
}

/// As the argument of `open`.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_set_buffering(number: usize, buffering: i64) {
    with_table(|streams| {
        streams[number].writer.is_line_buffered = buffering == 1;
        if buffering > 1 {
            streams[number].file.capacity = buffering as usize;
        }
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_close(number: usize, is_text: bool) -> bool {
    with_open(number, false, |stream| {
        let flushed = stream.flush(is_text);
        let Stream { ref file, owns_descriptor, .. } = *stream;
        let emptied = Buffered::new(file.raw.descriptor, file.is_readable, file.is_writable);
        *stream = Stream { is_open: false, ..Stream::binary(emptied) };
        // SAFETY: the stream is closed, so it will not use the descriptor again.
        if owns_descriptor && unsafe { libc::close(stream.file.raw.descriptor) } != 0 {
            return Err(Failure::last_os_error());
        }
        flushed.map(|()| true)
    })
}

/// Gives back the number of a closed stream.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_forget(number: usize) {
    VACANT.with(|vacant| vacant.push(number));
}
