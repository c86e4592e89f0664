//! Connects each use to its variable, and decides which captured variables need a cell.
//!
//! A closure copies a variable if nothing can assign it while the closure may still run.

use super::collect::{Collector, Use, UseKind};
use super::{Consumer, Definition, Lookup, ScopeKind, Scopes, VarId};
use crate::syntax::ast::ScopeId;
use crate::syntax::{Result, syntax_error, unsupported_syntax};

impl Collector {
    pub(super) fn link(self) -> Result<Scopes> {
        let Self { result: mut scopes, uses, error, lingering, numbering, hides_comprehensions, .. } = self;
        scopes.facts.keeps_exceptions |= lingering.has_trusted_wrongly();
        if let Some(error) = error {
            return Err(error);
        }
        let ranks = numbering.ranks();
        scopes.number_by_bindings(&ranks, hides_comprehensions);
        let mut captures = vec![];
        for mention in &uses {
            let found = scopes.lookup(mention.scope, mention.name);
            let variable = if let Lookup::Variable(id) = found { Some(id) } else { None };
            let owner = variable.map(|id| scopes.variables[id].scope);
            if let UseKind::Nonlocal(span) = mention.kind {
                if matches!(found, Lookup::Class(_)) {
                    return Err(unsupported_syntax("`nonlocal __class__`", "name the class", span));
                }
                if owner.is_none_or(|owner| owner == ScopeId::MODULE) {
                    return Err(syntax_error(
                        format!("no binding for nonlocal '{}' found", mention.name),
                        span,
                    ));
                }
                continue;
            }
            if let Some(id) = variable {
                captures.extend(scopes.record(mention, id, &ranks).map(|functions| (id, functions)));
            }
            // A class body reads the module's variable until it has bound its own.
            if owner.is_some_and(|owner| scopes.scopes[owner].kind == ScopeKind::Class)
                && let Lookup::Variable(id) = scopes.module_lookup(mention.name)
            {
                scopes.record(mention, id, &ranks);
            }
        }
        for (id, functions) in captures {
            scopes.capture(id, &functions);
        }
        Ok(scopes)
    }
}

impl Scopes {
    /// The variable of an inlined comprehension shares a number with the frame's own of that name.
    fn number_by_bindings(&mut self, ranks: &[u32], inlines_comprehensions: bool) {
        for id in self.variables.keys() {
            let variable = &self.variables[id];
            let first = variable.sites.iter().map(|site| ranks[site.moment.order as usize]).min();
            let host = self
                .ancestors(variable.scope)
                .map(|scope| &self.scopes[scope])
                .find(|scope| scope.kind != ScopeKind::Comprehension || !inlines_comprehensions);
            let namesake = host.and_then(|host| host.variables.get(&variable.name)).copied();
            for id in namesake.into_iter().chain([id]) {
                self.variables[id].first_use = self.variables[id].first_use.min(first.unwrap_or(u32::MAX));
            }
        }
    }

    /// Notes the use, and gives the functions that must capture the variable for it, innermost first.
    fn record(&mut self, mention: &Use, id: VarId, ranks: &[u32]) -> Option<Vec<ScopeId>> {
        let owner = self.frame(self.variables[id].scope);
        let inside = self.ancestors(mention.scope).take_while(|&scope| scope != owner);
        let functions: Vec<ScopeId> = inside.filter(|&scope| self.frame(scope) == scope).collect();
        let variable = &mut self.variables[id];
        variable.is_shared |= mention.kind == UseKind::Write;
        variable.is_read |= mention.kind != UseKind::Write;
        variable.is_inspected |= mention.kind != UseKind::PassOn;
        let Some(&outermost) = functions.last() else {
            variable.first_use = variable.first_use.min(ranks[mention.order as usize]);
            return None;
        };
        if variable.scope != ScopeId::MODULE {
            return Some(functions);
        }
        let created = self.scopes[outermost].created;
        let is_bound = variable.sites.first().is_some_and(|site| {
            site.is_unconditional && (site.moment.order < created.order || site.moment.epoch == created.epoch)
        });
        variable.is_read_by_function = true;
        variable.may_be_read_early |= !is_bound;
        None
    }

    fn capture(&mut self, id: VarId, functions: &[ScopeId]) {
        let Some((&outermost, inner)) = functions.split_last() else { return };
        self.variables[id].is_captured = true;
        for &function in inner {
            self.scopes[function].captures.insert(id);
        }
        let variable = &self.variables[id];
        let is_itself = variable.only_site().is_some_and(|site| {
            let Definition::Function(def) = &site.definition else { return false };
            def.scope == outermost && def.decorators.is_empty() && !site.is_in_loop()
        });
        if is_itself {
            self.scopes[outermost].itself = Some(id);
            return;
        }
        let created = self.scopes[outermost].created;
        let is_settled = variable.sites.iter().all(|site| {
            site.moment.order < created.order
                && (!site.is_in_loop() || site.moment.outer_loop != created.outer_loop)
        });
        let is_brief = functions.iter().all(|&function| self.is_consumed(function))
            && variable.walruses_in(created.statement) == 0;
        let needs_cell = variable.is_shared || !(is_settled || is_brief);
        self.variables[id].is_cell |= needs_cell;
        self.scopes[outermost].captures.insert(id);
    }

    fn is_consumed(&self, function: ScopeId) -> bool {
        let scope = &self.scopes[function];
        match (scope.consumer, scope.parent) {
            (Some(Consumer::Builtin(name)), Some(parent)) => self.lookup(parent, name) == Lookup::Outside,
            (consumer, _) => consumer.is_some(),
        }
    }
}
