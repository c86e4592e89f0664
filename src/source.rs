//! Decoded source files, and positions in them.

use std::ops::Index;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::define_id;
use crate::ids::OrderedMap;

define_id!(
    /// Unique in the process, so that programs can share a parsed file. No result may depend on its number.
    FileId,
    "file"
);

/// The main file of an extension's twin. Only such a program may import the library's `_extension`.
pub const EXTENSION_SERVER: &str = "__pycc_server__.py";

/// A range of bytes in a file's decoded text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

pub struct SourceFile {
    pub id: FileId,
    /// The path as the user gave it.
    pub path: String,
    /// UTF-8, with `\n` line ends.
    pub text: String,
    line_starts: Vec<u32>,
}

impl SourceFile {
    pub fn new(path: String, text: String) -> Self {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let id = FileId(NEXT_ID.fetch_add(1, Ordering::Relaxed));
        let after_newlines = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(after_newlines).collect();
        Self { id, path, text, line_starts }
    }

    /// The line that holds `offset`, counted from 1.
    pub fn line_number(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    /// The column of `offset` in characters, counted from 1.
    pub fn column_number(&self, offset: u32) -> u32 {
        let start = self.line_starts[self.line_number(offset) as usize - 1];
        self.text[start as usize..offset as usize].chars().count() as u32 + 1
    }

    pub fn line(&self, number: u32) -> &str {
        self.text[self.line_starts[number as usize - 1] as usize..].lines().next().unwrap_or("")
    }
}

/// The files of one program.
#[derive(Default)]
pub struct Sources(OrderedMap<FileId, Rc<SourceFile>>);

impl Sources {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn push(&mut self, file: impl Into<Rc<SourceFile>>) -> FileId {
        let file = file.into();
        let id = file.id;
        self.0.insert(id, file);
        id
    }

    /// The start of the first file, for code that is written nowhere.
    pub fn start(&self) -> Span {
        Span { file: self.0[0].id, start: 0, end: 0 }
    }
}

impl Index<FileId> for Sources {
    type Output = SourceFile;

    fn index(&self, file: FileId) -> &SourceFile {
        &self.0[&file]
    }
}
