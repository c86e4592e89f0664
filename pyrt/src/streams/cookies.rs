//! Positions in a text file. One that is not simply between two bytes also says how to get the decoder there.

use dashu_int::UBig;

use super::buffered::Buffered;
use super::decoder::Decoder;
use super::reader::{Reader, Snapshot};
use crate::errors::ErrorKind;
use crate::failure::{Failure, lacking};
use crate::ints::Int;

/// CPython packs the fields into one number, the first lowest.
#[derive(Default)]
pub struct Cookie {
    pub start: i64,
    flags: u32,
    /// So many bytes are to be decoded from the start, and so many characters of those dropped.
    bytes: u32,
    characters: u32,
    is_at_end: bool,
}

impl From<Cookie> for Int {
    fn from(Cookie { start, flags, bytes, characters, is_at_end }: Cookie) -> Self {
        let words = [start as u32, (start >> 32) as u32, flags, bytes, characters, is_at_end.into()];
        UBig::from_le_bytes(words.map(u32::to_le_bytes).as_flattened()).into()
    }
}

impl Cookie {
    /// The number is not negative.
    pub fn unpack(number: Int) -> Result<Self, Failure> {
        let mut given = number.view().to_le_bytes().into_vec();
        if given.iter().skip(21).any(|&byte| byte != 0) {
            return Err(Failure::Simple(ErrorKind::OverflowError, "int too big to convert".into()));
        }
        given.resize(24, 0);
        let [low, high, flags, bytes, characters, end] =
            std::array::from_fn(|index| u32::from_le_bytes(given.as_chunks().0[index]));
        Ok(Self {
            start: i64::from(high) << 32 | i64::from(low),
            flags,
            bytes,
            characters,
            is_at_end: end != 0,
        })
    }

    pub fn is_start_of_file(&self) -> bool {
        self.start == 0 && self.flags == 0
    }

    fn prepare(&self, decoder: &mut Decoder) {
        if self.is_start_of_file() { decoder.reset() } else { decoder.restore(self.flags) }
    }

    /// Moves the start past bytes that leave the decoder holding none.
    fn advance(&mut self, decoder: &Decoder, bytes: usize, characters: usize) {
        self.start += bytes as i64;
        self.characters -= characters as u32;
        (self.flags, self.bytes) = (decoder.flags(), 0);
    }

    /// Advances to a place near `guess` bytes in that is not past the characters. Gives that place.
    fn skip_towards(
        &mut self,
        decoder: &mut Decoder,
        input: &[u8],
        mut guess: usize,
    ) -> Result<usize, Failure> {
        let mut step_back = 1;
        while guess > 0 {
            self.prepare(decoder);
            let count = decoder.decode(&input[..guess], false)?.0.text().len();
            if count > self.characters as usize {
                (guess, step_back) = (guess.saturating_sub(step_back), 2 * step_back);
            } else if decoder.held.is_empty() {
                self.advance(decoder, guess, count);
                return Ok(guess);
            } else {
                (guess, step_back) = (guess - decoder.held.len(), 1);
            }
        }
        self.prepare(decoder);
        Ok(0)
    }

    /// Goes on a byte at a time. False if the input does not hold the characters.
    fn creep(&mut self, decoder: &mut Decoder, input: &[u8]) -> Result<bool, Failure> {
        let mut count = 0;
        for &byte in input {
            count += decoder.decode(&[byte], false)?.0.text().len();
            self.bytes += 1;
            if decoder.held.is_empty() && count <= self.characters as usize {
                self.advance(decoder, self.bytes as usize, std::mem::take(&mut count));
            }
            if count >= self.characters as usize {
                return Ok(true);
            }
        }
        self.is_at_end = true;
        Ok(count + decoder.decode(&[], true)?.0.text().len() >= self.characters as usize)
    }
}

impl Reader {
    pub fn tell(&self, file: &mut Buffered) -> Result<Cookie, Failure> {
        let mut cookie = Cookie { start: file.tell()? as i64, ..Cookie::default() };
        let Some(Snapshot { flags, input }) = &self.snapshot else { return Ok(cookie) };
        cookie.start -= input.len() as i64;
        (cookie.flags, cookie.characters) = (*flags, self.taken as u32);
        let (mut decoder, guess) =
            (self.decoder.clone(), (self.bytes_per_character * self.taken as f64) as usize);
        let skipped = cookie.skip_towards(&mut decoder, input, guess.min(input.len()))?;
        if cookie.characters == 0 || cookie.creep(&mut decoder, &input[skipped..])? {
            Ok(cookie)
        } else if guess > input.len() {
            // CPython decodes whatever follows its snapshot in memory.
            lacking("tell() of a text file that next() has moved")
        } else {
            Err(Failure::Position("can't reconstruct logical file position"))
        }
    }

    pub fn seek(&mut self, file: &mut Buffered, cookie: &Cookie) -> Result<(), Failure> {
        file.seek(cookie.start, libc::SEEK_SET)?;
        self.forget();
        if !file.is_readable {
            return Ok(());
        }
        cookie.prepare(&mut self.decoder);
        let input = file.read(if cookie.characters == 0 { 0 } else { cookie.bytes as usize }, false)?;
        let snapshot = self.snapshot.insert(Snapshot { flags: cookie.flags, input });
        if cookie.characters > 0 {
            self.decoded = self.decoder.decode(&snapshot.input, cookie.is_at_end)?;
            if self.decoded.0.text().len() < cookie.characters as usize {
                return Err(Failure::Position("can't restore logical file position"));
            }
            self.taken = cookie.characters as usize;
        }
        Ok(())
    }
}
