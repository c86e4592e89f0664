//! What depends only on the text of a file, kept for the next program that uses the file.
//!
//! A program must come out the same whatever was loaded before it, so nothing here is numbered by a program.

use std::cell::RefCell;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Result;
use super::scope::{Collector, Scopes};
use crate::ids::Name;
use crate::source::{SourceFile, Span};
use crate::syntax::ast::FunctionDef;
use crate::syntax::outline::{self, Part};
use crate::syntax::{self, Input, Tree};
use crate::version::PythonVersion;

/// The names that each `import *` binds, by where the statement starts.
pub type StarNames = FxHashMap<u32, Vec<Name>>;

/// A function of the library, and its scopes.
type LoneFunction = (Rc<FunctionDef>, Rc<Scopes>);

/// It assumes that no file changes while it lives.
pub struct ParsedFiles {
    pub version: PythonVersion,
    /// One file can be two modules, and each needs its own spans.
    user: Memo<(Name, PathBuf), Result<Rc<UserFile>>>,
    library: Memo<Name, Option<Rc<LibraryFile>>>,
    outlines: Memo<Span, Result<Rc<Tree>>>,
    functions: Memo<Span, Result<LoneFunction>>,
}

pub(super) struct UserFile {
    pub source: Rc<SourceFile>,
    pub tree: Result<Rc<Tree>>,
    scopes: RefCell<Option<(StarNames, Rc<Scopes>)>>,
}

pub(super) struct LibraryFile {
    pub source: Rc<SourceFile>,
    pub parts: Result<Vec<Part>>,
    /// The names in `global` statements.
    pub variables: Vec<Name>,
}

struct Memo<K, V>(RefCell<FxHashMap<K, V>>);

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    fn new() -> Self {
        Self(RefCell::default())
    }

    fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        self.0.borrow_mut().entry(key).or_insert_with(make).clone()
    }
}

impl ParsedFiles {
    pub fn new(version: PythonVersion) -> Rc<Self> {
        let (user, library, outlines, functions) = (Memo::new(), Memo::new(), Memo::new(), Memo::new());
        Rc::new(Self { version, user, library, outlines, functions })
    }

    /// Lets a program start from this text, as if it were in the file at `path`.
    pub fn supply_main(&self, path: &Path, text: String) {
        _ = self.user_file("__main__".into(), path, || Ok(SourceFile::new(path.display().to_string(), text)));
    }

    /// No other program has the same main module, so keeping it would only fill the memory.
    pub fn forget_main(&self) {
        self.user.0.borrow_mut().retain(|(name, _), _| name != "__main__");
    }

    pub(super) fn input<'a>(&self, source: &'a SourceFile) -> Input<'a> {
        Input { text: &source.text, file: source.id, offset: 0, version: self.version }
    }

    pub(super) fn user_file(
        &self,
        name: Name,
        path: &Path,
        read: impl FnOnce() -> Result<SourceFile>,
    ) -> Result<Rc<UserFile>> {
        self.user.get((name, path.to_owned()), || {
            let source = Rc::new(read()?);
            let tree = syntax::parse(self.input(&source)).map(Rc::new);
            Ok(Rc::new(UserFile { source, tree, scopes: RefCell::default() }))
        })
    }

    /// In a cycle of imports, what `import *` binds depends on the program.
    pub(super) fn user_scopes(&self, file: &UserFile, star_names: &StarNames) -> Result<Rc<Scopes>> {
        let mut known = file.scopes.borrow_mut();
        if let Some((_, scopes)) = known.as_ref().filter(|(names, _)| names == star_names) {
            return Ok(scopes.clone());
        }
        let scopes = Rc::new(Collector::module(&file.tree.clone()?.body, star_names.clone(), self.version)?);
        *known = Some((star_names.clone(), scopes.clone()));
        Ok(scopes)
    }

    pub(super) fn library_file(
        &self,
        name: Name,
        read: impl FnOnce() -> Option<SourceFile>,
    ) -> Option<Rc<LibraryFile>> {
        self.library.get(name, || {
            let source = Rc::new(read()?);
            let parts = outline::parts(self.input(&source));
            let variables = outline::global_names(&source.text).collect();
            Some(Rc::new(LibraryFile { source, parts, variables }))
        })
    }

    /// The library's definition at `span`, without the bodies of functions.
    pub(super) fn outline(&self, source: &SourceFile, span: Span) -> Result<Rc<Tree>> {
        self.outlines.get(span, || outline::parse_without_bodies(self.input(source), span).map(Rc::new))
    }

    /// The whole of the library's function whose outline is at `span`.
    pub(super) fn function(
        &self,
        source: &SourceFile,
        span: Span,
        qualified_name: Name,
    ) -> Result<LoneFunction> {
        self.functions.get(span, || {
            let def = outline::parse_function(self.input(source), span)?;
            let scopes = Collector::lone_function(&def, qualified_name)?;
            Ok((def, Rc::new(scopes)))
        })
    }
}
