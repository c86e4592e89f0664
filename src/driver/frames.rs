//! A list of byte strings as one: their number, then each one's length and bytes.
//!
//! `python/__main__.py` reads and writes the same form.

use std::io::{self, Read};

pub fn join(frames: &[&[u8]]) -> Vec<u8> {
    let mut joined = (frames.len() as u64).to_le_bytes().to_vec();
    for frame in frames {
        joined.extend((frame.len() as u64).to_le_bytes());
        joined.extend(*frame);
    }
    joined
}

pub fn read(mut input: impl Read) -> io::Result<Vec<Vec<u8>>> {
    let count = read_number(&mut input)?;
    let read_frame = |_| {
        let (length, mut frame) = (read_number(&mut input)?, Vec::new());
        let found = input.by_ref().take(length).read_to_end(&mut frame)?;
        if found as u64 == length { Ok(frame) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    };
    (0..count).map(read_frame).collect()
}

fn read_number(input: &mut impl Read) -> io::Result<u64> {
    let mut bytes = [0; 8];
    input.read_exact(&mut bytes)?;
    Ok(u64::from_le_bytes(bytes))
}
