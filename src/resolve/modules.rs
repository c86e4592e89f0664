//! Finds, reads and analyses the user's modules.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::functions::Source;
use super::parsed::{StarNames, UserFile};
use super::scope::{Definition, Facts, Lookup, VarId};
use super::{Env, Origin, Program, Result, refusal};
use crate::diagnostics::{Code, Diagnostic};
use crate::files::{self, Input};
use crate::hir::{Binding, Constant, Function, FunctionKind, GlobalId, Hints, Module, ModuleId};
use crate::ids::Name;
use crate::source::{EXTENSION_SERVER, SourceFile, Span};
use crate::syntax::ast::{ModulePath, ScopeId, Stmt, StmtKind};
use crate::syntax::{self, Tree};

/// Modules that CPython has before it looks beside the script.
const PRELOADED: &str = "__future__ __main__ abc atexit builtins codecs encodings errno faulthandler gc \
    genericpath io itertools marshal ntpath os posix posixpath pwd runpy site stat sys time zipimport";

/// Modules that only some builds of CPython have that early, as Debian's does.
const MAYBE_BUILT_IN: &str = "array binascii cmath fcntl grp math mmap pyexpat readline resource select syslog \
    termios unicodedata zlib";

#[derive(Default)]
pub struct UserModules {
    /// The script's directory.
    root: PathBuf,
    /// The bytes of source so far.
    size: usize,
    /// `Ok(None)` if the user has no such module.
    by_name: FxHashMap<Name, Result<Option<ModuleId>>>,
    pub modules: FxHashMap<ModuleId, UserModule>,
    globals: FxHashMap<(ModuleId, Name), GlobalId>,
    /// Modules that take every name of a library module, which may lack some of CPython's.
    pub incomplete: FxHashSet<ModuleId>,
}

pub struct UserModule {
    pub env: Env,
    pub tree: Rc<Tree>,
    pub path: Name,
    pub is_package: bool,
    pub star_names: StarNames,
    is_analysed: bool,
}

fn too_many_sources() -> Diagnostic {
    Diagnostic::error(Code::Limit, "the program is too large")
        .reason(format!("its source files can have {} MiB in all", files::MAX_PROGRAM_SIZE >> 20))
        .help("build it with `--ext`, or drop `--strict` to run on CPython")
}

impl Program {
    pub(super) fn load_main(&mut self, path: &Path) -> Result<()> {
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        self.user.root =
            if path.is_symlink() { &real } else { path }.parent().map(Path::to_owned).unwrap_or_default();
        self.inputs.push(Input::note(path));
        self.load_file("__main__".into(), path, false)?;
        if self.user.size > files::MAX_PROGRAM_SIZE { Err(too_many_sources().into()) } else { Ok(()) }
    }

    fn load_file(&mut self, name: Name, path: &Path, is_package: bool) -> Result<ModuleId> {
        if self.user.size > files::MAX_PROGRAM_SIZE {
            return Err(too_many_sources().into());
        }
        let file = self.parsed.user_file(name, path, || self.read(path))?;
        self.user.size += file.source.text.len();
        self.load_module(name, &file, is_package)
    }

    fn read(&self, path: &Path) -> Result<SourceFile> {
        let bytes = files::read_source(path);
        if bytes.as_ref().is_err_and(|error| error.kind() == ErrorKind::FileTooLarge) {
            let too_large = Diagnostic::error(Code::Limit, format!("`{}` is too large", path.display()))
                .reason(format!("a source file can have {} MiB", files::MAX_SOURCE_SIZE >> 20))
                .help("read the data from a file at run time, or drop `--strict` to run on CPython");
            return Err(too_large.into());
        }
        let text = bytes.map_err(|error| error.to_string()).and_then(|bytes| syntax::decode(&bytes));
        let text = text.map_err(|reason| {
            let message = format!("cannot read `{}`", path.display());
            Diagnostic {
                help: super::advice::likely_slip(path),
                ..Diagnostic::error(Code::Unreadable, message).reason(reason)
            }
        })?;
        // A twin is in a scratch folder, whose name would make every build different.
        let within_twin = path.strip_prefix(&self.user.root).ok().filter(|_| self.is_extension_twin());
        Ok(SourceFile::new(within_twin.unwrap_or(path).display().to_string(), text))
    }

    fn load_module(&mut self, name: Name, file: &UserFile, is_package: bool) -> Result<ModuleId> {
        let start = Span { file: self.sources.push(file.source.clone()), start: 0, end: 0 };
        let tree = file.tree.clone()?;
        let path =
            std::path::absolute(&file.source.path).unwrap_or_default().to_string_lossy().as_ref().into();
        let id = self.modules.push(Module { name, shown_name: name, is_library: false, body: None });
        let function = Function {
            captures: vec![],
            release_order: vec![],
            name: "<module>".into(),
            qualified_name: "<module>".into(),
            module: id,
            doc: tree.doc,
            span: start,
            kind: FunctionKind::ModuleBody,
            params: vec![],
            is_user: true,
            hints: Hints::default(),
        };
        self.modules[id].body = Some(self.new_function(function, Source::Module));
        let (env, star_names) = (Env::new(id, Origin::User), FxHashMap::default());
        let module = UserModule { env, tree: tree.clone(), path, is_package, star_names, is_analysed: false };
        self.user.modules.insert(id, module);
        self.user.by_name.insert(name, Ok(Some(id)));

        let mut star_names = FxHashMap::default();
        self.expand_stars(id, &tree.body, &mut star_names);
        let scopes = self.parsed.user_scopes(file, &star_names)?;
        let module = self.user.modules.get_mut(&id).expect("it was just added");
        (module.env.scopes, module.star_names, module.is_analysed) = (scopes.clone(), star_names, true);
        // What fails here is refused if the program reaches the import.
        for &(source, imported) in &scopes.facts.imports {
            let Some(name) = self.absolute_name(id, source) else { continue };
            let _ = self.user_module(name);
            let _ = imported.map(|imported| self.user_module(format!("{name}.{imported}").into()));
        }
        Ok(id)
    }

    fn expand_stars(&mut self, module: ModuleId, body: &[Stmt], found: &mut StarNames) {
        for statement in body {
            if let StmtKind::ImportFrom { source, names } = &statement.kind
                && names.is_empty()
                && let Ok(source) = self.import_path(module, *source, statement.span)
            {
                if self.modules[source].is_library || self.user.incomplete.contains(&source) {
                    self.user.incomplete.insert(module);
                }
                found.extend(self.exported_names(source).map(|names| (statement.span.start, names)));
            }
            statement.blocks().into_iter().for_each(|block| self.expand_stars(module, block, found));
        }
    }

    fn exported_names(&self, module: ModuleId) -> Option<Vec<Name>> {
        let Some(module) = self.user.modules.get(&module) else { return Some(self.public_names(module)) };
        let scopes = module.is_analysed.then_some(&module.env.scopes)?;
        let Lookup::Variable(all) = scopes.module_lookup("__all__".into()) else {
            let names = scopes.scopes[ScopeId::MODULE].variables.keys();
            return Some(names.copied().filter(|name| !name.starts_with('_')).collect());
        };
        let all = Some(&scopes.variables[all]).filter(|all| !all.is_read)?;
        if let Definition::Value(names) = &all.only_site()?.definition { names.strings() } else { None }
    }

    fn package_name(&self, module: ModuleId) -> Option<&'static str> {
        let name = self.modules[module].name.as_str();
        if self.user.modules.get(&module)?.is_package { Some(name) } else { Some(name.rsplit_once('.')?.0) }
    }

    pub(super) fn absolute_name(&self, importer: ModuleId, path: ModulePath) -> Option<Name> {
        if path.level == 0 {
            return Some(path.dotted);
        }
        let package = (1..path.level)
            .try_fold(self.package_name(importer)?, |name, _| Some(name.rsplit_once('.')?.0))?;
        Some(if path.dotted.is_empty() {
            package.into()
        } else {
            format!("{package}.{}", path.dotted).into()
        })
    }

    pub(super) fn import_path(
        &mut self,
        importer: ModuleId,
        path: ModulePath,
        span: Span,
    ) -> Result<ModuleId> {
        let name = self.absolute_name(importer, path).ok_or_else(|| {
            let reason =
                "it goes above the top-level package, or is not in a package, so CPython raises ImportError";
            refusal(
                Code::Unsupported,
                "this relative import cannot succeed",
                span,
                reason,
                "use an absolute import; to run a package, import it from a script beside it",
            )
        })?;
        if !self.modules[importer].is_library
            && let Some(module) = self.user_module(name)?
        {
            return Ok(module);
        }
        let is_library = self.modules[importer].is_library;
        let top = name.split('.').next().unwrap_or_default();
        let is_shadowed = !is_library && self.user_module(top.into())?.is_some();
        let is_privileged = is_library || (name == "_extension" && self.is_extension_twin());
        let found = if is_privileged { self.library_module(name) } else { self.public_module(name) };
        found.filter(|_| !is_shadowed).ok_or_else(|| {
            let reason = match self.is_mixed {
                true => "it is not one of CPython's modules that are known to leave native code alone",
                false => {
                    "a native program can import the files beside it and the modules of pycc's own library"
                }
            };
            let help = "if it is yours, check its name and put it beside the program; \
                        otherwise use a native module, or drop `--strict` to run on CPython";
            refusal(
                Code::NoNativeModule,
                format!("the module `{name}` has no native version"),
                span,
                reason,
                help,
            )
        })
    }

    pub fn is_extension_twin(&self) -> bool {
        self.inputs.first().is_some_and(|main| main.path.ends_with(EXTENSION_SERVER))
    }

    pub(super) fn user_module(&mut self, name: Name) -> Result<Option<ModuleId>> {
        if PRELOADED.split(' ').any(|preloaded| name == preloaded) {
            return Ok(None);
        }
        if let Some((parent, _)) = name.rsplit_once('.')
            && !self.user_module(parent.into())?.is_some_and(|parent| self.user.modules[&parent].is_package)
        {
            return Ok(None);
        }
        if let Some(known) = self.user.by_name.get(&name) {
            return known.clone();
        }
        let found = self.find(name);
        self.user.by_name.insert(name, found.clone());
        found
    }

    fn find(&mut self, name: Name) -> Result<Option<ModuleId>> {
        let folder = self.user.root.join(name.replace('.', "/"));
        for (path, is_package) in [(folder.join("__init__.py"), true), (folder.with_extension("py"), false)] {
            self.inputs.push(Input::note(&path));
            if path.is_file() && MAYBE_BUILT_IN.split(' ').any(|built_in| name == built_in) {
                let message = format!("`{}` has the name of one of CPython's modules", path.display());
                let reason = "which of them is imported depends on how CPython was built";
                return Err(Diagnostic::error(Code::Unsupported, message)
                    .reason(reason)
                    .help("rename it")
                    .into());
            } else if path.is_file() {
                return self.load_file(name, &path, is_package).map(Some);
            }
        }
        let tagged = format!("cpython-3{}-{}-linux-gnu.so", self.version.minor, std::env::consts::ARCH);
        for path in [&tagged, "abi3.so", "so", "pyc"].map(|ending| folder.with_extension(ending)) {
            self.inputs.push(Input::note(&path));
            if path.is_file() {
                let message = format!("the module `{name}` has no native version");
                let reason = format!("CPython would import `{}`, which is not source", path.display());
                let help = "put its source beside the program, or drop `--strict` to run on CPython";
                return Err(Diagnostic::error(Code::Unsupported, message).reason(reason).help(help).into());
            }
        }
        self.inputs.push(Input::note(&folder));
        // A directory without `__init__.py` loses to any installed module, so it must look like a package.
        let is_source = |entry: std::fs::DirEntry| {
            entry.path().extension().is_some_and(|extension| extension == "py") || entry.path().is_dir()
        };
        let has_sources = folder.read_dir().is_ok_and(|entries| entries.flatten().any(is_source));
        if !has_sources || self.public_module(name).is_some() {
            return Ok(None);
        }
        let empty = || Ok(SourceFile::new(folder.display().to_string(), String::new()));
        let file = self.parsed.user_file(name, &folder, empty)?;
        self.load_module(name, &file, true).map(Some)
    }

    /// The submodule of this name, if the program imports one.
    pub(super) fn submodule(&self, package: ModuleId, name: Name) -> Option<ModuleId> {
        let name = format!("{}.{name}", self.modules[package].name);
        *self.user.by_name.get(&Name::from(&name))?.as_ref().ok()?
    }

    pub(super) fn user_variable(&self, module: ModuleId, name: Name) -> Option<(Env, VarId)> {
        let env = &self.user.modules.get(&module)?.env;
        if let Lookup::Variable(id) = env.scopes.module_lookup(name) { Some((env.clone(), id)) } else { None }
    }

    pub(super) fn user_member(&mut self, module: ModuleId, name: Name) -> Option<Binding> {
        if self.user_variable(module, name).is_some() || self.submodule(module, name).is_some() {
            return Some(Binding::Global(self.module_global(module, name)));
        }
        self.module_constant(module, name).map(Binding::Constant)
    }

    /// The names that a module has before its body runs.
    pub(super) fn module_constant(&self, module: ModuleId, name: Name) -> Option<Constant> {
        let text = |text: Option<Name>| text.map_or(Constant::None, Constant::Str);
        match name.as_str() {
            "__name__" => Some(Constant::Str(self.modules[module].name)),
            "__doc__" => Some(text(self.user.modules.get(&module)?.tree.doc)),
            "__file__" => Some(Constant::Str(self.user.modules.get(&module)?.path)),
            "__package__" => {
                Some(text((module != self.main).then(|| self.package_name(module).unwrap_or("").into())))
            }
            _ => None,
        }
    }

    pub(super) fn module_global(&mut self, module: ModuleId, name: Name) -> GlobalId {
        if let Some(&known) = self.user.globals.get(&(module, name)) {
            return known;
        }
        let global = self.new_global(name, Some(module));
        self.user.globals.insert((module, name), global);
        if let Some((env, id)) = self.user_variable(module, name) {
            let variable = &env.scopes.variables[id];
            let is_register = self.is_module_register(&env, id);
            if !is_register || variable.may_be_read_early || variable.is_deleted() {
                self.globals[global].shadows = self.outside(&env, name);
            }
        }
        global
    }

    /// Whether this module variable lives in a register of the module's body.
    pub(super) fn is_module_register(&self, env: &Env, id: VarId) -> bool {
        let variable = &env.scopes.variables[id];
        let uncovers = variable.is_deleted() && super::builtins::is_builtin(variable.name);
        env.module == self.main && !self.keep_locals && !variable.is_shared && !uncovers
    }

    /// Whether the program may assign to an attribute of this name.
    pub fn may_store(&self, name: Name) -> bool {
        self.any_module(|facts| facts.calls_setattr || facts.stored_attributes.contains(&name))
    }

    pub(super) fn any_module(&self, fact: impl Fn(&Facts) -> bool) -> bool {
        self.user.modules.values().any(|module| fact(&module.env.scopes.facts))
    }
}
