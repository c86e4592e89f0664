//! Declares functions, and remembers where their code comes from.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::statics::is_static_function;
use super::{Env, Origin, Program, Result, fault, release};
use crate::diagnostics::Diagnostic;
use crate::hir::{
    Binding, Body, Constant, Flavour, FuncId, Function, FunctionKind, Hints, ModuleId, Param, ParamDefault,
    ParamKind, RawType, Signature,
};
use crate::ids::{Name, PrimaryMap};
use crate::source::Span;
use crate::syntax::ast::{Comprehension, Expr, ExprKind, FunctionDef, Parameter, ScopeId};

#[derive(Default)]
pub struct Code {
    pub sources: PrimaryMap<FuncId, Source>,
    pub bodies: FxHashMap<FuncId, Rc<Body>>,
    declared: FxHashMap<Span, FuncId>,
    hoisted: FxHashMap<(Helper, Vec<Constant>), Binding>,
}

/// A module of the library, and a name in it.
pub type Helper = (&'static str, &'static str);

#[derive(Clone)]
pub enum Source {
    Module,
    Def(Env, Rc<FunctionDef>),
    /// A library function whose scopes have not been analysed.
    Lone(Env, Rc<FunctionDef>),
    Resumable(Env, Rc<FunctionDef>),
    GeneratorExpression(Env, Rc<Comprehension>),
    /// The rest are the first values of variables.
    Value(Env, Rc<Expr>),
    Call(Helper, Vec<Constant>),
    Refusal(Box<Diagnostic>),
}

impl Program {
    /// Whether the function is the library's own, and not written by or for the user.
    pub fn is_native(&self, function: FuncId) -> bool {
        let is_generated =
            matches!(&self.code.sources[function], Source::Lone(env, _) if env.origin == Origin::Generated);
        self.modules[self.functions[function].module].is_library && !is_generated
    }

    pub(super) fn new_function(&mut self, function: Function, source: Source) -> FuncId {
        self.code.sources.push(source);
        self.functions.push(function)
    }

    /// A variable that its first read initialises.
    pub(super) fn lazy_global(&mut self, name: Name, module: Option<ModuleId>, source: Source) -> Binding {
        let (owner, span) = match &source {
            Source::Value(env, value) => (Some(env.module), Some(value.span)),
            Source::Refusal(diagnostic) => (module, diagnostic.span),
            _ => (module, None),
        };
        let span = span.unwrap_or_else(|| self.sources.start());
        let owner = owner.or_else(|| self.library_module("_syntax".into())).unwrap_or(self.main);
        let mut function = Function { module: owner, ..bare_function(name, span) };
        function.hints.cold = true;
        let global = self.new_global(name, module);
        self.globals[global].initializer = Some(self.new_function(function, source));
        Binding::Global(global)
    }

    /// The result of a call with constant arguments, made once for the whole program.
    pub(super) fn hoisted_call(&mut self, helper: Helper, arguments: Vec<Constant>) -> Binding {
        let key = (helper, arguments.clone());
        if let Some(&known) = self.code.hoisted.get(&key) {
            return known;
        }
        let binding = self.lazy_global(helper.1.into(), None, Source::Call(helper, arguments));
        self.code.hoisted.insert(key, binding);
        binding
    }

    /// A function whose scope is in `env`. Its captures are its variables, then its defaults.
    pub(super) fn scoped_function(&mut self, env: &Env, def: &Rc<FunctionDef>) -> FuncId {
        if let Some(&known) = self.code.declared.get(&def.span) {
            return known;
        }
        let scope = &env.scopes.scopes[def.scope];
        let is_static = !def.is_lambda() && is_static_function(env, def.scope);
        let mut slots = scope.captures.len() as u32..;
        let params = def.params.iter().map(|param| {
            let default = param.default.as_ref().map(|default| match default.constant() {
                Some(constant) => ParamDefault::Static(Binding::Constant(constant)),
                None if is_static => ParamDefault::Static(Binding::Global(self.new_global(param.name, None))),
                None => ParamDefault::Capture(slots.next().expect("the range has no end")),
            });
            parameter(env, param, default)
        });
        let captures = scope.captures.iter().map(|&id| env.scopes.variables[id].name).collect();
        let params: Vec<_> = params.collect();
        let release_order = release::of_closure(env, def.scope, &params);
        let function = Function { params, captures, release_order, ..header(env, def, scope.qualified_name) };
        let hints = if env.is_user() { Hints::default() } else { hints(def) };
        let id = self.new_function(Function { hints, ..function }, Source::Def(env.clone(), def.clone()));
        self.code.declared.insert(def.span, id);
        id
    }

    /// A function at the top of a library module or class.
    pub(super) fn lone_function(
        &mut self,
        env: &Env,
        def: &Rc<FunctionDef>,
        qualified_name: Name,
    ) -> Result<FuncId> {
        if let Some(&known) = self.code.declared.get(&def.span) {
            return Ok(known);
        }
        let function =
            Function { kind: library_kind(def)?, hints: hints(def), ..header(env, def, qualified_name) };
        let id = self.new_function(function, Source::Lone(env.clone(), def.clone()));
        self.code.declared.insert(def.span, id);
        for param in &def.params {
            let default =
                param.default.as_ref().map(|default| self.library_default(env, param.name, default));
            let default = default.transpose()?.map(ParamDefault::Static);
            self.functions[id].params.push(parameter(env, param, default));
        }
        Ok(id)
    }

    pub(super) fn library_default(&mut self, env: &Env, name: Name, default: &Expr) -> Result<Binding> {
        if default.items().is_some_and(<[Expr]>::is_empty) {
            return Ok(self.hoisted_call(("_syntax", "pack"), vec![]));
        }
        if let ExprKind::Bytes(text) = default.kind {
            return Ok(self.hoisted_call(("_bytes", "from_latin1"), vec![Constant::Str(text)]));
        }
        let message = format!("the default of `{name}` is not a literal or a name of the module");
        self.library_value(env, default).ok_or_else(|| fault(message, default.span))
    }

    pub(super) fn resumable_half(&mut self, plain: FuncId, env: &Env, def: &Rc<FunctionDef>) -> FuncId {
        let flavour = match (def.is_async, env.scopes.scopes[def.scope].yields) {
            (false, _) => Flavour::Generator,
            (true, false) => Flavour::Coroutine,
            (true, true) => Flavour::AsyncGenerator,
        };
        let kind = self.resumable_kind(env, def.scope, flavour);
        let Function { qualified_name, hints, .. } = self.functions[plain];
        let kinds: Vec<_> = def.params.iter().map(|param| param.kind).collect();
        let release_order = release::of_generator(env, def.scope, &kinds, self.version);
        let function = Function { kind, hints, release_order, ..header(env, def, qualified_name) };
        self.new_function(function, Source::Resumable(env.clone(), def.clone()))
    }

    pub(super) fn generator_expression(&mut self, env: &Env, generator: &Rc<Comprehension>) -> FuncId {
        let scope = &env.scopes.scopes[generator.scope];
        let flavour = if scope.delegates { Flavour::AsyncGenerator } else { Flavour::Generator };
        let function = Function {
            qualified_name: scope.qualified_name,
            module: env.module,
            kind: self.resumable_kind(env, generator.scope, flavour),
            is_user: env.is_user(),
            release_order: release::of_generator(
                env,
                generator.scope,
                &[ParamKind::Positional],
                self.version,
            ),
            ..bare_function("<genexpr>".into(), generator.span)
        };
        self.new_function(function, Source::GeneratorExpression(env.clone(), generator.clone()))
    }

    fn resumable_kind(&self, env: &Env, scope: ScopeId, flavour: Flavour) -> FunctionKind {
        let scope = &env.scopes.scopes[scope];
        let may_be_held = flavour == Flavour::Generator && env.is_user() && self.holds_frames();
        let needs_close = scope.suspends_guarded
            || may_be_held
            || scope.delegates && self.any_module(|facts| facts.observes_closing);
        FunctionKind::Resumable { flavour, needs_close }
    }
}

fn bare_function(name: Name, span: Span) -> Function {
    Function {
        captures: vec![],
        release_order: vec![],
        name,
        qualified_name: name,
        module: ModuleId::from_u32(0),
        doc: None,
        span,
        kind: FunctionKind::Plain,
        params: vec![],
        is_user: false,
        hints: Hints::default(),
    }
}

fn header(env: &Env, def: &FunctionDef, qualified_name: Name) -> Function {
    let (module, is_user) = (env.module, env.is_user());
    Function { qualified_name, module, doc: def.doc, is_user, ..bare_function(def.name, def.span) }
}

fn parameter(env: &Env, param: &Parameter, default: Option<ParamDefault>) -> Param {
    let annotation =
        param.annotation.as_ref().and_then(Expr::name).filter(|_| !env.is_user()).unwrap_or_default();
    Param {
        name: param.name,
        kind: param.kind,
        default,
        keeps_literal: annotation == "Const",
        is_word: annotation == "Word",
    }
}

/// Whether a decorator in the library only directs the compiler.
pub fn is_hint(decorator: &Expr) -> bool {
    let hints = ["fresh", "inline", "noinline", "cold", "vague", "extern", "intrinsic", "primitive"];
    decorator.split_call().0.name().is_some_and(|name| hints.contains(&name.as_str()))
}

fn decorator<'a>(def: &'a FunctionDef, name: &str) -> Option<&'a Expr> {
    def.decorators.iter().find(|decorator| decorator.split_call().0.name().is_some_and(|found| found == name))
}

fn hints(def: &FunctionDef) -> Hints {
    let has = |name| decorator(def, name).is_some();
    Hints {
        fresh: has("fresh"),
        inline: has("inline"),
        noinline: has("noinline"),
        cold: has("cold"),
        vague: has("vague"),
    }
}

fn library_kind(def: &FunctionDef) -> Result<FunctionKind> {
    let signature = || -> Result<Signature> {
        let params = def.params.iter().map(|param| raw_type(param.annotation.as_ref(), def.span));
        Ok(Signature {
            params: params.collect::<Result<_>>()?,
            result: raw_type(def.returns.as_ref(), def.span)?,
        })
    };
    if let Some(call) = decorator(def, "extern") {
        let flag = |name| call.split_call().1.and_then(|arguments| arguments.keyword(name)?.constant());
        let [raises, pure] = ["raises", "pure"].map(|name| flag(name) == Some(Constant::Bool(true)));
        Ok(FunctionKind::Extern { signature: signature()?, raises, pure })
    } else if decorator(def, "primitive").is_some() {
        signature().map(FunctionKind::Primitive)
    } else {
        Ok(if decorator(def, "intrinsic").is_some() { FunctionKind::Intrinsic } else { FunctionKind::Plain })
    }
}

fn raw_type(annotation: Option<&Expr>, span: Span) -> Result<RawType> {
    if annotation.and_then(Expr::constant) == Some(Constant::None) {
        return Ok(RawType::None);
    }
    Ok(match annotation.and_then(Expr::name).unwrap_or_default().as_str() {
        "NoReturn" => RawType::NoReturn,
        "bool" => RawType::Bool,
        "Word" => RawType::Word,
        "float" => RawType::Float,
        "int" => RawType::Int,
        "str" => RawType::Str,
        "OwnedStr" => RawType::OwnedStr,
        "OwnedInt" => RawType::OwnedInt,
        "Handle" => RawType::Handle,
        "Raised" => RawType::Raised,
        "object" => RawType::Object,
        _ => {
            return Err(fault(
                "this is not a type that the runtime takes",
                annotation.map_or(span, |a| a.span),
            ));
        }
    })
}
