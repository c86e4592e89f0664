//! Binds names, builds classes, and lowers the syntax tree to HIR.
//!
//! User modules are parsed when the program is loaded. Library files, classes and bodies are made when they
//! are first asked for. What cannot be compiled becomes an `Op::Refuse` where it would run.

mod advice;
pub mod annotations;
mod build;
mod builtins;
mod class;
pub mod foreign;
mod functions;
mod library;
mod modules;
mod parsed;
mod release;
mod scope;
mod scripted;
mod statics;

use std::path::Path;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::library::module_names as library_modules;
pub use self::parsed::ParsedFiles;
use self::scope::Scopes;
use crate::diagnostics::{Code, Diagnostic, Report};
use crate::files::Input;
use crate::hir::{Binding, Body, Class, ClassId, FuncId, Function, Global, GlobalId, Module, ModuleId};
use crate::ids::{Name, PrimaryMap};
use crate::source::{Sources, Span};
use crate::syntax::Result;
use crate::version::PythonVersion;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Keeps each user variable's value alive for as long as CPython does.
    pub keep_locals: bool,
    /// Asks inference to note the values that user code assigns and returns.
    pub is_observed: bool,
    /// Lets the program use those of CPython's modules that `foreign` admits.
    pub is_mixed: bool,
}

/// A program, and the part of the library that has been asked for.
pub struct Program {
    pub sources: Sources,
    pub modules: PrimaryMap<ModuleId, Module>,
    pub classes: PrimaryMap<ClassId, Class>,
    pub functions: PrimaryMap<FuncId, Function>,
    pub globals: PrimaryMap<GlobalId, Global>,
    pub main: ModuleId,
    pub version: PythonVersion,
    pub inputs: Vec<Input>,
    pub is_observed: bool,
    pub keep_locals: bool,
    pub is_mixed: bool,
    keeps_exceptions: bool,
    parsed: Rc<ParsedFiles>,
    user: modules::UserModules,
    library: library::Library,
    code: functions::Code,
    class_table: class::ClassTable,
    statics: statics::Memo,
}

/// What gives meaning to the names in a piece of code.
#[derive(Clone)]
struct Env {
    module: ModuleId,
    origin: Origin,
    scopes: Rc<Scopes>,
    /// The class of a library or generated method.
    class: Option<ClassId>,
    /// What generated code can name besides its module's contents.
    extra: Rc<FxHashMap<Name, Binding>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    User,
    Library,
    /// Library code that is written for a user's class, so its attributes are not private.
    Generated,
}

impl Program {
    pub fn load(
        path: &Path,
        options: Options,
        parsed: &Rc<ParsedFiles>,
    ) -> std::result::Result<Self, Report> {
        let mut program = Self::empty(options, parsed.clone());
        match program.load_main(path) {
            Ok(()) => Ok(Self { keeps_exceptions: program.may_keep_exceptions(), ..program }),
            Err(error) => Err(Report { sources: program.sources, diagnostics: vec![*error] }),
        }
    }

    fn empty(options: Options, parsed: Rc<ParsedFiles>) -> Self {
        Self {
            sources: Sources::new(),
            modules: PrimaryMap::new(),
            classes: PrimaryMap::new(),
            functions: PrimaryMap::new(),
            globals: PrimaryMap::new(),
            main: ModuleId::from_u32(0),
            version: parsed.version,
            inputs: vec![],
            is_observed: options.is_observed,
            keep_locals: options.keep_locals,
            is_mixed: options.is_mixed,
            keeps_exceptions: false,
            parsed,
            user: modules::UserModules::default(),
            library: library::Library::default(),
            code: functions::Code::default(),
            class_table: class::ClassTable::default(),
            statics: statics::Memo::default(),
        }
    }

    pub fn body(&mut self, function: FuncId) -> Rc<Body> {
        if let Some(body) = self.code.bodies.get(&function) {
            return body.clone();
        }
        let body = Rc::new(build::lower(self, function));
        self.code.bodies.insert(function, body.clone());
        body
    }

    /// What user code sees as `module.name`.
    pub fn member(&mut self, module: ModuleId, name: Name) -> Option<Binding> {
        if self.modules[module].is_library {
            self.public_name(module, name)
        } else {
            self.user_member(module, name)
        }
    }

    /// The attributes that the program's string literals would read as templates for `str.format`.
    pub fn template_attributes(&self) -> Vec<Name> {
        let facts = self.user.modules.values().map(|module| &module.env.scopes.facts);
        let mut names: Vec<_> = facts.flat_map(|facts| &facts.template_attributes).copied().collect();
        names.sort();
        names.dedup();
        names
    }

    /// Whether the program could tell that Ctrl-C, or a lack of memory, did not simply end it.
    pub fn polls(&self) -> bool {
        self.any_module(|facts| facts.observes_interrupts) || self.is_mixed && self.imports_lively_modules()
    }

    /// Whether a caught exception keeps the variables of the user's functions that were running.
    pub fn holds_frames(&self) -> bool {
        self.keep_locals
            && (self.any_module(|facts| facts.defines_finalizer)
                || self.leaves_open() && self.keeps_exceptions)
    }

    /// Whether only an exception's context can do that.
    pub fn shares_frames(&self) -> bool {
        self.keep_locals && self.leaves_open() && !self.holds_frames()
    }

    fn leaves_open(&self) -> bool {
        self.any_module(|facts| facts.leaves_open) || self.is_mixed && self.imports_lively_modules()
    }

    fn may_keep_exceptions(&self) -> bool {
        let methods: FxHashSet<_> =
            self.user.modules.values().flat_map(|module| &module.env.scopes.facts.methods).copied().collect();
        self.any_module(|facts| facts.keeps_exceptions || !facts.read_from_exceptions.is_disjoint(&methods))
    }

    pub fn defines_key_methods(&self) -> bool {
        self.any_module(|facts| facts.defines_key_methods)
    }

    pub fn names_memory_error(&self) -> bool {
        self.any_module(|facts| facts.names_memory_error)
    }

    /// Whether the program, or CPython, could read an attribute that has this special name.
    pub fn may_read(&self, name: Name) -> bool {
        self.is_mixed || self.is_extension_twin() || self.mentions_special(name)
    }

    fn mentions_special(&self, name: Name) -> bool {
        self.spells(name) || self.any_module(|facts| facts.special_attributes.contains(&name))
    }

    /// Whether a string literal of the program is just this name.
    pub fn spells(&self, name: Name) -> bool {
        self.any_module(|facts| facts.short_texts.contains(&name))
    }

    /// Holds whether the module's body is running, from when that starts.
    pub fn running_flag(&mut self, module: ModuleId) -> GlobalId {
        self.module_global(module, "<running>".into())
    }

    /// The flags to look at in turn when a module lacks an attribute, each with CPython's message if it is set.
    pub fn circular_import_hints(&mut self, module: ModuleId, name: Name) -> Vec<(GlobalId, String)> {
        let Some(path) = self.user.modules.get(&module).map(|it| it.path) else { return vec![] };
        let own = self.modules[module].name;
        let mut hints =
            vec![(self.running_flag(module), self.version.partial_module_message(&own, &path, &name, false))];
        let dotted = format!("{own}.{name}");
        if let Some(submodule) =
            self.user.modules.keys().copied().find(|&id| self.modules[id].name == dotted.as_str())
        {
            let message = format!(
                "cannot access submodule '{name}' of module '{own}' (most likely due to a circular import)"
            );
            hints.push((self.running_flag(submodule), message));
        }
        hints
    }

    /// Any name in a library file.
    pub fn library(&mut self, module: &str, name: &str) -> Option<Binding> {
        let module = self.library_module(module.into())?;
        self.library_name(module, name.into())
    }

    fn new_global(&mut self, name: Name, module: Option<ModuleId>) -> GlobalId {
        self.globals.push(Global { name, module, initializer: None, shadows: None })
    }
}

impl Env {
    fn new(module: ModuleId, origin: Origin) -> Self {
        Self { module, origin, scopes: Rc::default(), class: None, extra: Rc::default() }
    }

    fn is_user(&self) -> bool {
        self.origin == Origin::User
    }

    /// The name of an attribute or class member that is written as `name` here.
    fn attribute(&self, name: Name) -> Name {
        const PUBLIC: [&str; 5] = ["_asdict", "_field_defaults", "_fields", "_make", "_replace"];
        match name.strip_prefix('_').filter(|_| self.origin == Origin::Library) {
            Some(rest)
                if !rest.starts_with('_') && !name.ends_with('_') && !PUBLIC.contains(&name.as_str()) =>
            {
                format!("${rest}").into()
            }
            _ => name,
        }
    }
}

fn refusal(code: Code, message: impl Into<String>, span: Span, reason: &str, help: &str) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(code, message).at(span).reason(reason).help(help))
}

/// A mistake in the library.
fn fault(message: impl Into<String>, span: Span) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(Code::Internal, message).at(span))
}
