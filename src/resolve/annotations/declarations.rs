//! Finds the annotated functions, variables and fields of the user's modules.

use rustc_hash::FxHashMap;

use super::names::Meaning;
use super::{Annotation, Destination, Hint, Mention, Parameter, Place, Reader, Signature, TypeParamId};
use crate::hir::ClassId;
use crate::ids::Name;
use crate::resolve::Env;
use crate::resolve::scope::ScopeKind;
use crate::syntax::ast::{ClassDef, Expr, ExprKind, FunctionDef, ScopeId, Stmt, StmtKind};

/// What is known so far in the body of a module, class or function.
#[derive(Default)]
struct Suite {
    /// The type parameters of the generics around it, or `None` if some are unknown.
    bound: Option<Vec<TypeParamId>>,
    /// The class whose body, or whose method's body, it is.
    class: Option<ClassId>,
    result: Option<(Name, Annotation)>,
    has_return: bool,
    variables: FxHashMap<Name, Annotation>,
    overloads: FxHashMap<Name, Vec<Signature>>,
}

impl Reader<'_> {
    pub(super) fn read_program(&mut self) {
        let program = &*self.program;
        // A module that only uncalled code imports has no body yet.
        let is_imported =
            |id| program.modules[id].body.is_some_and(|body| program.code.bodies.contains_key(&body));
        let modules = program.user.modules.values().filter(|module| is_imported(module.env.module));
        let mut modules: Vec<_> = modules.map(|module| (module.env.clone(), module.tree.clone())).collect();
        modules.sort_by_key(|(env, _)| env.module);
        for (env, tree) in &modules {
            let mut suite = Suite { bound: Some(vec![]), ..Suite::default() };
            self.statements(Place::new(env, ScopeId::MODULE), &tree.body, &mut suite);
        }
    }

    fn statements(&mut self, place: Place, body: &[Stmt], suite: &mut Suite) {
        for statement in body {
            match &statement.kind {
                StmtKind::Function(def) => self.function(place, def, suite),
                StmtKind::Class(def) => self.class(place.env, def, suite),
                StmtKind::Annotated { target, annotation, value } => {
                    self.declare(place, target, annotation, value.as_deref(), suite);
                    value.iter().for_each(|value| self.construction(place, value));
                }
                StmtKind::Assign { targets, value } => {
                    targets.iter().for_each(|target| self.assign(target, suite));
                    self.construction(place, value);
                }
                StmtKind::Augmented { target, .. } => self.assign(target, suite),
                StmtKind::Return(_) => {
                    suite.has_return = true;
                    let result =
                        suite.result.clone().map(|(name, result)| (Destination::Result(name), result));
                    self.found.destinations.extend(result.map(|result| (statement.span, result)));
                }
                _ => statement.blocks().into_iter().for_each(|block| self.statements(place, block, suite)),
            }
        }
    }

    fn function(&mut self, place: Place, def: &FunctionDef, outer: &mut Suite) {
        if def.decorators.iter().any(|decorator| self.is_typing(place, decorator, &["no_type_check"])) {
            return;
        }
        let (mut signature, seen) = self.watching(|this| this.signature(place.env, def));
        let own = seen.all_params().chain(self.bracketed_params(place.env, def.scope));
        let scopes = &place.env.scopes.scopes;
        let returns_plainly = !def.is_async && !scopes[def.scope].yields;
        let mut suite = Suite {
            bound: outer.bound.clone().filter(|_| !seen.has_unknown).map(|bound| own.chain(bound).collect()),
            class: outer.class.filter(|_| scopes[place.scope].kind == ScopeKind::Class),
            result: signature.result.clone().filter(|_| returns_plainly).map(|result| (def.name, result)),
            ..Suite::default()
        };
        self.statements(Place::new(place.env, def.scope), &def.body, &mut suite);
        // The end of a function that has a `return` may be ruled out by its conditions.
        signature.has_implicit_result &= !(returns_plainly && suite.has_return);
        if def.decorators.iter().any(|decorator| self.is_typing(place, decorator, &["overload"])) {
            outer.overloads.entry(def.name).or_default().push(signature);
        } else {
            signature.overloads = outer.overloads.remove(&def.name).unwrap_or_default();
            self.found.signatures.insert(def.span, signature);
        }
    }

    fn signature(&mut self, env: &Env, def: &FunctionDef) -> Signature {
        let place = Place::header(env, def.scope);
        let params = def.params.iter().map(|param| Parameter {
            name: param.name,
            kind: param.kind,
            annotation: param.annotation.as_ref().map(|annotation| self.annotation(place, annotation)),
            has_default: param.default.is_some(),
        });
        let is_filler = |statement: &Stmt| match &statement.kind {
            StmtKind::Expr(expr) => expr.constant().is_some(),
            kind => matches!(kind, StmtKind::Pass),
        };
        Signature {
            params: params.collect(),
            result: def.returns.as_ref().map(|result| self.annotation(place, result)),
            has_implicit_result: !def.is_async
                && def.decorators.is_empty()
                && !def.body.iter().all(is_filler),
            overloads: vec![],
        }
    }

    fn class(&mut self, env: &Env, def: &ClassDef, outer: &Suite) {
        let class = self.program.class_of_scope(env, def.scope);
        let own = class.and_then(|class| self.class_params(class));
        let bound = outer.bound.clone().zip(own).map(|(outer, own)| [outer, own].concat());
        self.statements(
            Place::new(env, def.scope),
            &def.body,
            &mut Suite { bound, class, ..Suite::default() },
        );
    }

    fn declare(
        &mut self,
        place: Place,
        target: &Expr,
        written: &Expr,
        value: Option<&Expr>,
        suite: &mut Suite,
    ) {
        let (mut annotation, seen) = self.watching(|this| this.annotation(place, written));
        for Mention { param: id, span, needs_generic } in seen.params {
            if needs_generic && suite.bound.as_ref().is_some_and(|bound| !bound.contains(&id)) {
                self.found.strays.push((self.found.type_params[id].name, span));
            }
        }
        let scope = &place.env.scopes.scopes[place.scope];
        let field = match &target.kind {
            ExprKind::Name(name) if scope.kind == ScopeKind::Class => {
                let maker = value.and_then(|value| Some(value.split_call()).filter(|call| call.1.is_some()));
                let maker =
                    maker.map(|(callee, _)| self.program.library_item(place.env, place.scope, callee));
                let is_enum = suite.class.is_none_or(|class| self.program.derives_from(class, "Enum"));
                // The annotation of a descriptor says what it gives, not what it is or takes.
                if is_enum || maker.is_some_and(|maker| maker != Some("field")) {
                    annotation.hint = Hint::Any;
                } else if maker.is_none() {
                    self.found
                        .destinations
                        .insert(target.span, (Destination::Variable(*name), annotation.clone()));
                }
                *name
            }
            ExprKind::Name(name) => {
                suite.variables.insert(*name, annotation);
                return self.assign(target, suite);
            }
            ExprKind::Attribute(object, name)
                if object.name().is_some_and(|it| Some(it) == scope.receiver) =>
            {
                *name
            }
            _ => return,
        };
        let Some(class) = suite.class else { return };
        let merge = |known: &mut Annotation| {
            let earlier = std::mem::replace(&mut known.hint, Hint::Any);
            known.hint = Hint::Union(vec![earlier, annotation.hint.clone()]);
        };
        self.found.fields.entry((class, field)).and_modify(merge).or_insert(annotation);
    }

    fn assign(&mut self, target: &Expr, suite: &Suite) {
        if let Some((&name, annotation)) = target.name().and_then(|name| suite.variables.get_key_value(&name))
        {
            self.found.destinations.insert(target.span, (Destination::Variable(name), annotation.clone()));
        }
        target.items().unwrap_or_default().iter().for_each(|item| self.assign(item, suite));
    }

    /// Reads the type arguments in `Box[int](...)`.
    fn construction(&mut self, place: Place, value: &Expr) {
        if let (callee, Some(_)) = value.split_call()
            && let ExprKind::Subscript(head, _) = &callee.kind
            && let Meaning::Class(class) = self.meaning(place, head)
            && self.program.classes[class].is_generic
        {
            self.watching(|this| this.hint(place, callee));
        }
    }
}
