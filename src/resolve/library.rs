//! The modules in `pyrt/lib`, whose names are resolved one at a time.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::functions::Source;
use super::parsed::{LibraryFile, ParsedFiles};
use super::scope::Definition;
use super::{Env, Options, Origin, Program, Result, fault};
use crate::diagnostics::{Code, Diagnostic, Report};
use crate::hir::{Binding, Constant, FuncId, Module, ModuleId, Op};
use crate::ids::{Name, OrderedMap};
use crate::source::{SourceFile, Span};
use crate::syntax::ast::{Expr, ScopeId, Stmt, StmtKind};
use crate::syntax::outline::Part;
use crate::version::PythonVersion;

#[derive(rust_embed::Embed)]
#[folder = "pyrt/lib"]
struct Files;

#[derive(Default)]
pub struct Library {
    by_name: FxHashMap<Name, Option<ModuleId>>,
    modules: FxHashMap<ModuleId, LibraryModule>,
    bindings: FxHashMap<(ModuleId, Name), Binding>,
}

struct LibraryModule {
    env: Env,
    file: Rc<LibraryFile>,
    /// A function or class that has not been parsed has only its span.
    definitions: OrderedMap<Name, (Option<Definition>, Span)>,
    error: Option<Box<Diagnostic>>,
}

/// The modules that a program can import, and with `private` the others too.
pub fn module_names(private: bool) -> Vec<Name> {
    let name = |path: &str| Some(path.strip_suffix(".py")?.trim_end_matches("/__init__").replace('/', "."));
    let names = Files::iter().filter_map(|path| name(&path));
    names.filter(|name| private || is_public(name)).map(Into::into).collect()
}

fn is_public(module: &str) -> bool {
    module.split('.').all(|part| !part.starts_with('_'))
}

fn read(module: Name) -> Option<SourceFile> {
    let folder = module.replace('.', "/");
    [format!("{folder}.py"), format!("{folder}/__init__.py")].into_iter().find_map(|path| {
        let text = String::from_utf8(Files::get(&path)?.data.into_owned()).ok()?;
        Some(SourceFile::new(format!("<pycc>/{path}"), text))
    })
}

/// What a `def` or a `class` binds.
fn named_definition(statement: &Stmt) -> Option<(Name, Definition)> {
    match &statement.kind {
        StmtKind::Function(def) => Some((def.variable, Definition::Function(def.clone()))),
        StmtKind::Class(def) => Some((def.variable, Definition::Class(def.clone()))),
        _ => None,
    }
}

impl Program {
    pub(super) fn library_module(&mut self, name: Name) -> Option<ModuleId> {
        if let Some(&known) = self.library.by_name.get(&name) {
            return known;
        }
        let file = self.parsed.library_file(name, || read(name));
        let shown_name = if name.starts_with('_') { "builtins".into() } else { name };
        let id = file
            .as_ref()
            .map(|_| self.modules.push(Module { name, shown_name, is_library: true, body: None }));
        self.library.by_name.insert(name, id);
        let (file, id) = file.zip(id)?;
        self.sources.push(file.source.clone());
        let env = Env::new(id, Origin::Library);
        let module = LibraryModule {
            env: env.clone(),
            file: file.clone(),
            definitions: OrderedMap::default(),
            error: None,
        };
        self.library.modules.insert(id, module);
        if let Err(mut error) = self.index_file(&env, &file) {
            error.code = Code::Internal;
            self.library.modules.get_mut(&id)?.error = Some(error);
        }
        Some(id)
    }

    /// A library module that programs may import.
    pub(super) fn public_module(&mut self, name: Name) -> Option<ModuleId> {
        if !is_public(&name) {
            return None;
        }
        self.library_module(name).or_else(|| {
            let (parent, last) = name.rsplit_once('.')?;
            let parent = self.public_module(parent.into())?;
            if let Binding::Module(id) = self.public_name(parent, last.into())? { Some(id) } else { None }
        })
    }

    fn index_file(&mut self, env: &Env, file: &LibraryFile) -> Result<()> {
        for part in file.parts.as_ref().map_err(Clone::clone)? {
            match *part {
                Part::Definition(name, span) => self.define(env, name, None, span),
                Part::Statements(ref statements) => self.index(env, statements)?,
            }
        }
        Ok(())
    }

    fn define(&mut self, env: &Env, name: Name, definition: Option<Definition>, span: Span) {
        let module = self.library.modules.get_mut(&env.module).expect("it is being loaded");
        module.definitions.insert(name, (definition, span));
    }

    fn parse_definition(&self, span: Span) -> Result<Definition> {
        let tree = self.parsed.outline(&self.sources[span.file], span)?;
        let definition = tree.body.first().and_then(named_definition);
        Ok(definition.ok_or_else(|| fault("expected a definition", span))?.1)
    }

    fn index(&mut self, env: &Env, statements: &[Stmt]) -> Result<()> {
        for statement in statements {
            let definitions = match &statement.kind {
                StmtKind::Function(_) | StmtKind::Class(_) => Vec::from_iter(named_definition(statement)),
                StmtKind::Import(aliases) => {
                    aliases.iter().map(|a| (a.variable, Definition::Import(*a))).collect()
                }
                StmtKind::ImportFrom { source, names } => names
                    .iter()
                    .map(|alias| (alias.variable, Definition::ImportFrom(*source, alias.name)))
                    .collect(),
                StmtKind::If { test, body, otherwise } => {
                    let taken = if self.library_condition(env, test)? { body } else { otherwise };
                    self.index(env, taken)?;
                    vec![]
                }
                StmtKind::Assign { targets, value }
                    if targets[0].name().is_some_and(|name| name == "__module__") =>
                {
                    let name = value.string().ok_or_else(|| fault("this is not a string", value.span))?;
                    self.modules[env.module].shown_name = name;
                    vec![]
                }
                StmtKind::Assign { targets, value } if value.constant().is_some() => targets
                    .iter()
                    .filter_map(Expr::name)
                    .map(|name| (name, Definition::Value(value.clone())))
                    .collect(),
                StmtKind::Annotated { value: None, .. } | StmtKind::Pass => vec![],
                _ => match statement.simple_assignment() {
                    Some((name, value)) => vec![(name, Definition::Value(value.clone()))],
                    None => return Err(fault("a library module cannot run this statement", statement.span)),
                },
            };
            for (name, definition) in definitions {
                self.define(env, name, Some(definition), statement.span);
            }
        }
        Ok(())
    }

    pub(super) fn library_condition(&mut self, env: &Env, test: &Expr) -> Result<bool> {
        self.static_truth(env, ScopeId::MODULE, test)
            .ok_or_else(|| fault("this test is not static", test.span))
    }

    /// The names that `import *` takes.
    pub(super) fn public_names(&self, module: ModuleId) -> Vec<Name> {
        let definitions = &self.library.modules[&module].definitions;
        match self.listed_names(module) {
            // A name may be defined only for some versions.
            Some(names) => names.filter(|name| definitions.contains_key(name)).collect(),
            None => definitions.keys().copied().filter(|name| !name.starts_with('_')).collect(),
        }
    }

    /// The module's `__all__`.
    fn listed_names(&self, module: ModuleId) -> Option<impl Iterator<Item = Name>> {
        match self.library.modules[&module].definitions.get(&Name::from("__all__"))? {
            (Some(Definition::Value(names)), _) => Some(names.items()?.iter().filter_map(Expr::string)),
            _ => None,
        }
    }

    pub(super) fn is_public_name(&self, module: ModuleId, name: Name) -> bool {
        let definitions = &self.library.modules[&module].definitions;
        definitions.contains_key(&name)
            && self
                .listed_names(module)
                .map_or(!name.starts_with('_'), |mut names| names.any(|it| it == name))
    }

    pub(super) fn public_name(&mut self, module: ModuleId, name: Name) -> Option<Binding> {
        let module_name = self.modules[module].name;
        if name == "__name__" {
            Some(Binding::Constant(Constant::Str(module_name)))
        } else if self.is_public_name(module, name) || self.library.modules[&module].error.is_some() {
            self.library_name(module, name)
        } else {
            let submodule = format!("{module_name}.{name}");
            is_public(&submodule).then(|| self.library_module(submodule.into()))?.map(Binding::Module)
        }
    }

    pub(super) fn builtin(&mut self, name: Name) -> Option<Binding> {
        match name.as_str() {
            "NotImplemented" => Some(Binding::Constant(Constant::NotImplemented)),
            "Ellipsis" => Some(Binding::Constant(Constant::Ellipsis)),
            _ if name.starts_with('_') => None,
            _ => self.library("builtins", &name),
        }
    }

    pub(super) fn library_name(&mut self, module: ModuleId, name: Name) -> Option<Binding> {
        if let Some(&known) = self.library.bindings.get(&(module, name)) {
            return Some(known);
        }
        let LibraryModule { env, file, definitions, error } = &self.library.modules[&module];
        let (env, is_variable) = (env.clone(), file.variables.contains(&name));
        let resolved = if let Some(error) = error {
            Err(error.clone())
        } else {
            let (definition, span) = definitions.get(&name)?.clone();
            match self.compiler_constant(module, name) {
                Some(constant) => Ok(Binding::Constant(constant)),
                None => definition.map_or_else(|| self.parse_definition(span), Ok).and_then(|definition| {
                    self.resolve_definition(&env, name, &definition, is_variable, span)
                }),
            }
        };
        let binding =
            resolved.unwrap_or_else(|error| self.lazy_global(name, Some(module), Source::Refusal(error)));
        Some(*self.library.bindings.entry((module, name)).or_insert(binding))
    }

    fn compiler_constant(&self, module: ModuleId, name: Name) -> Option<Constant> {
        match (self.modules[module].name.as_str(), name.as_str()) {
            ("_intrinsics", "DONE") => Some(Constant::Done),
            ("_intrinsics", "MISSING") => Some(Constant::Missing),
            ("_intrinsics", "PYTHON_MINOR") => Some(Constant::Int(self.version.minor.into())),
            ("_intrinsics", "PYTHON_MICRO") => Some(Constant::Int(self.version.micro.into())),
            _ => None,
        }
    }

    fn resolve_definition(
        &mut self,
        env: &Env,
        name: Name,
        definition: &Definition,
        is_variable: bool,
        span: Span,
    ) -> Result<Binding> {
        match definition {
            Definition::Function(def) => self.lone_function(env, def, def.name).map(Binding::Function),
            Definition::Class(def) => self.class_of(env, def).map(Binding::Class),
            Definition::Import(alias) => {
                let module = alias.bound_module();
                let found = self.library_module(module).map(Binding::Module);
                found.ok_or_else(|| fault(format!("the library has no module `{module}`"), span))
            }
            Definition::ImportFrom(source, imported) => self
                .unless_circular(span, |this| this.library_import(source.dotted, *imported))
                .ok_or_else(|| fault(format!("the library has no `{}.{imported}`", source.dotted), span)),
            Definition::Value(value) => {
                let fixed =
                    (!is_variable).then(|| self.unless_circular(span, |this| this.library_value(env, value)));
                Ok(fixed.flatten().unwrap_or_else(|| {
                    self.lazy_global(name, Some(env.module), Source::Value(env.clone(), value.clone()))
                }))
            }
            _ => unreachable!("a library module binds names in no other way"),
        }
    }

    pub(super) fn library_import(&mut self, module: Name, name: Name) -> Option<Binding> {
        let submodule = format!("{module}.{name}").into();
        self.library(&module, &name).or_else(|| self.library_module(submodule).map(Binding::Module))
    }

    /// A static value, or the variable that `value` names.
    pub(super) fn library_value(&mut self, env: &Env, value: &Expr) -> Option<Binding> {
        match value.name() {
            Some(name) => self.outside(env, name),
            None => self.static_value(env, ScopeId::MODULE, value),
        }
    }

    /// Resolves every name and lowers every body in the library, and gives the faults that it finds.
    pub fn check_library(version: PythonVersion) -> Report {
        let mut program = Self::empty(Options::default(), ParsedFiles::new(version));
        let name = "__main__".into();
        program.modules.push(Module { name, shown_name: name, is_library: false, body: None });
        let mut diagnostics = vec![];
        for name in module_names(true) {
            let Some(module) = program.library_module(name) else { continue };
            let LibraryModule { definitions, error, .. } = &program.library.modules[&module];
            diagnostics.extend(error.as_deref().cloned());
            let annotation_only =
                |what: &Option<Definition>| matches!(what, Some(Definition::ImportFrom(..)));
            let defined = definitions.iter().filter(|(_, (what, _))| !annotation_only(what));
            let exported = if is_public(&name) { program.public_names(module) } else { vec![] };
            for name in defined.map(|(&name, _)| name).chain(exported).collect::<Vec<_>>() {
                program.library_name(module, name);
            }
        }
        let mut next = 0;
        while next < program.functions.next_key().as_u32() {
            let body = program.body(FuncId::from_u32(next));
            let statements = body.blocks.values().flat_map(|block| &block.statements);
            diagnostics.extend(statements.filter_map(|statement| match &statement.op {
                Op::Refuse(diagnostic) => Some((**diagnostic).clone()),
                _ => None,
            }));
            next += 1;
        }
        Report { sources: program.sources, diagnostics }
    }
}
