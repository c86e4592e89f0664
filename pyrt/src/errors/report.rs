//! A traceback as text.

use std::borrow::Cow;
use std::fmt::Write;

use super::traceback::sites_of;
use crate::global::Global;
use crate::{program, strings};

/// CPython shows this many frames, the innermost.
const MOST_FRAMES: usize = 1000;
/// It shows a line that repeats this many times, and then counts the rest.
const MOST_REPEATS: usize = 3;

/// A line of CPython's code. Such sites are numbered down from the greatest.
#[derive(PartialEq)]
pub struct Frame {
    pub file: String,
    pub line: usize,
    pub function: String,
}

static FOREIGN: Global<Vec<Frame>> = Global::new(Vec::new());

impl Frame {
    pub fn site(self) -> u32 {
        let index = FOREIGN.with(|frames| {
            frames.iter().position(|known| *known == self).unwrap_or_else(|| {
                frames.push(self);
                frames.len() - 1
            })
        });
        !(index as u32)
    }

    fn text(&self) -> String {
        let Self { file, line, function } = self;
        let source = std::fs::read_to_string(file).unwrap_or_default();
        let quoted = source.lines().nth(line.wrapping_sub(1)).map(|text| format!("    {}\n", text.trim()));
        format!("  File \"{file}\", line {line}, in {function}\n{}", quoted.unwrap_or_default())
    }
}

fn text_of(&site: &u32) -> Cow<'static, str> {
    match program::sites().get(site as usize) {
        Some(text) => String::from_utf8_lossy(text),
        None => FOREIGN.with(|frames| frames[!site as usize].text()).into(),
    }
}

/// Every frame that the exception has passed, innermost first.
pub fn all_frames(exception: u64) -> String {
    sites_of(exception).iter().map(text_of).collect()
}

pub fn render(trace: &[u32]) -> String {
    if trace.is_empty() {
        return String::new();
    }
    let frames: Vec<_> = trace.iter().take(MOST_FRAMES).rev().map(text_of).collect();
    let mut report = String::from("Traceback (most recent call last):\n");
    for repeats in frames.chunk_by(|a, b| a == b) {
        report += &repeats[0].repeat(repeats.len().min(MOST_REPEATS));
        if let more @ 1.. = repeats.len().saturating_sub(MOST_REPEATS) {
            let plural = if more == 1 { "" } else { "s" };
            let _ = writeln!(report, "  [Previous line repeated {more} more time{plural}]");
        }
    }
    report
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_traceback_text(exception: u64) -> u64 {
    strings::from_utf8(&render(&sites_of(exception)))
}
