//! Reads, writes and deletes variables.

use super::Builder;
use crate::diagnostics::{Code, Diagnostic};
use crate::hir::{Binding, Constant, GlobalId, Member, Op, Reg, VariableScope};
use crate::ids::Name;
use crate::resolve::scope::{Lookup, ScopeKind, VarId};
use crate::resolve::{builtins, fault, refusal};
use crate::syntax::ast::ScopeId;

/// Where a variable's value is.
#[derive(Clone, Copy)]
enum Home {
    /// The global, if there is one, is for other code and always holds the same value.
    Register(Reg, Option<GlobalId>),
    Cell(Reg),
    Global(GlobalId),
}

impl Builder<'_> {
    pub(super) fn register(&mut self, variable: VarId) -> Reg {
        let name = self.env.scopes.variables[variable].name;
        *self.variables.entry(variable).or_insert_with(|| self.body.registers.push(Some(name)))
    }

    fn scope_kind(&self, variable: VarId) -> ScopeKind {
        self.env.scopes.scopes[self.env.scopes.variables[variable].scope].kind
    }

    fn home(&mut self, id: VarId) -> Option<Home> {
        let env = self.env.clone();
        let variable = &env.scopes.variables[id];
        Some(match self.scope_kind(id) {
            ScopeKind::Module if !env.is_user() => {
                match self.program.library_name(env.module, variable.name)? {
                    Binding::Global(global) => Home::Global(global),
                    _ => return None,
                }
            }
            ScopeKind::Module
                if self.frame == ScopeId::MODULE && self.program.is_module_register(&env, id) =>
            {
                let is_needed = variable.is_read_by_function && self.settled_value(id).is_none();
                Home::Register(
                    self.register(id),
                    is_needed.then(|| self.program.module_global(env.module, variable.name)),
                )
            }
            ScopeKind::Module => Home::Global(self.program.module_global(env.module, variable.name)),
            ScopeKind::Class => Home::Register(self.register(id), self.program.attribute_global(&env, id)),
            _ if variable.is_cell => Home::Cell(self.register(id)),
            _ => Home::Register(self.register(id), None),
        })
    }

    /// The value that every function finds in this variable of the main module.
    fn settled_value(&mut self, id: VarId) -> Option<Binding> {
        let variable = &self.env.scopes.variables[id];
        let is_settled = variable.scope == ScopeId::MODULE && !variable.may_be_read_early;
        if is_settled && self.env.module == self.program.main {
            self.program.variable_value(&self.env, id)
        } else {
            None
        }
    }

    pub(super) fn read(&mut self, name: Name) -> Reg {
        let found = self.env.lookup(self.scope, name, self.span.start);
        self.read_found(found, name)
    }

    fn read_found(&mut self, found: Lookup, name: Name) -> Reg {
        let binding = match found {
            Lookup::Variable(id) if self.scope_kind(id) == ScopeKind::Class => {
                return self.read_class_variable(id);
            }
            Lookup::Variable(id) => return self.read_variable(id),
            Lookup::Class(scope) => match self.program.class_of_scope(&self.env, scope) {
                Some(class) if self.env.is_user() && self.program.has_stale_methods(class) => {
                    let diagnostic =
                        Diagnostic::error(Code::Unsupported, "this `__class__` cannot be compiled")
                            .reason("in this version of CPython it is the class that `slots=True` replaced")
                            .help("use the class's name");
                    return self.refused_value(diagnostic.into());
                }
                class => class.map(Binding::Class),
            },
            Lookup::TypeParam(_) => {
                Some(self.program.hoisted_call(("_syntax", "type_parameter"), vec![Constant::Str(name)]))
            }
            Lookup::Outside => self.class_constant(name).or_else(|| self.program.outside(&self.env, name)),
        };
        match binding {
            Some(binding) => self.load(binding),
            None => self.read_undefined(name),
        }
    }

    /// The names that a class body starts with.
    fn class_constant(&self, name: Name) -> Option<Binding> {
        let scope =
            Some(&self.env.scopes.scopes[self.scope]).filter(|scope| scope.kind == ScopeKind::Class)?;
        let text = match name.as_str() {
            "__qualname__" => scope.qualified_name,
            "__module__" => self.program.modules[self.env.module].name,
            _ => return None,
        };
        Some(Binding::Constant(Constant::Str(text)))
    }

    fn read_undefined(&mut self, name: Name) -> Reg {
        if !self.env.is_user() {
            return self.refuse(fault(format!("the library does not define `{name}`"), self.span));
        }
        if builtins::is_builtin(name) {
            return self.emit(Op::Refuse(builtins::missing(name, self.span)));
        }
        if self.program.user.incomplete.contains(&self.env.module) {
            let reason = "`import *` may define it in CPython, but the native module has no such name";
            let help = "import names one by one, or drop `--strict` to run on CPython";
            return self.refused_value(refusal(
                Code::NoNativeModule,
                format!("`{name}` is not defined"),
                self.span,
                reason,
                help,
            ));
        }
        // Another module may assign it, and a package gets its submodules as they are imported.
        let global = self.program.module_global(self.env.module, name);
        self.load(Binding::Global(global))
    }

    fn read_variable(&mut self, id: VarId) -> Reg {
        if self.frame != ScopeId::MODULE
            && let Some(binding) = self.settled_value(id)
        {
            return self.load(binding);
        }
        let variable = &self.env.scopes.variables[id];
        let (name, owner, walruses) = (variable.name, variable.scope, variable.walruses_in(self.statement));
        let value = match self.home(id) {
            None => return self.read_undefined(name),
            Some(Home::Global(global)) => return self.load(Binding::Global(global)),
            Some(Home::Cell(cell)) => self.emit(Op::LoadCell(cell)),
            Some(Home::Register(register, _)) => register,
        };
        self.check_bound(value, name, owner);
        if walruses > 0 { self.snapshot(value) } else { value }
    }

    fn check_bound(&mut self, value: Reg, name: Name, owner: ScopeId) {
        let scopes = &self.env.scopes;
        // Before 3.12 a comprehension is a function of its own.
        let is_inner = scopes.frame(owner) != self.frame
            || !self.program.version.inlines_comprehensions() && owner != self.scope;
        let scope = match scopes.scopes[owner].kind {
            ScopeKind::Module | ScopeKind::Class => VariableScope::Module,
            _ if is_inner => VariableScope::Free,
            _ => VariableScope::Local,
        };
        self.effect(Op::CheckBound { value, name, scope });
    }

    fn read_class_variable(&mut self, id: VarId) -> Reg {
        let env = self.env.clone();
        let variable = &env.scopes.variables[id];
        if let Some(Member::Property { getter, setter, deleter }) = self.program.variable_member(&env, id) {
            let parts = [Some(getter), setter, deleter]
                .map(|f| f.map_or(Binding::Constant(Constant::None), Binding::Function));
            let parts = parts.map(|part| self.load(part));
            return self.call_builtin("property", &parts);
        }
        let register = self.register(id);
        let is_bound =
            variable.sites.iter().any(|site| site.is_unconditional && site.span.end <= self.span.start);
        if is_bound && !variable.is_deleted() {
            return self.snapshot(register);
        }
        let (result, unbound, end) = (self.temporary(), self.new_block(), self.new_block());
        self.continue_unless(register, Constant::Unbound, unbound);
        self.copy_to(result, register);
        self.jump(end, unbound);
        let outer = self.read_found(env.scopes.module_lookup(variable.name), variable.name);
        self.copy_to(result, outer);
        self.fall_into(end);
        result
    }

    fn home_of(&mut self, name: Name) -> Option<(VarId, Home)> {
        let Lookup::Variable(id) = self.env.scopes.lookup(self.scope, name) else { return None };
        let home = self.home(id);
        if home.is_none() {
            self.refuse(fault(format!("`{name}` is not a variable of the library"), self.span));
        }
        Some((id, home?))
    }

    /// Gives the variable's register, if it has one, and otherwise `value`.
    pub(super) fn write(&mut self, name: Name, value: Reg) -> Reg {
        let global = match self.home_of(name) {
            None => None,
            Some((_, Home::Cell(cell))) => {
                self.effect(Op::StoreCell { cell, value });
                None
            }
            Some((_, Home::Global(global))) => Some(global),
            Some((_, Home::Register(register, global))) => {
                self.replace(register, Op::Copy(value));
                global.into_iter().for_each(|global| self.store_global(global, value));
                return register;
            }
        };
        global.into_iter().for_each(|global| self.store_global(global, value));
        value
    }

    pub(super) fn store_global(&mut self, global: GlobalId, value: Reg) {
        self.effect(Op::StoreGlobal { global, value, always: self.is_unconditional });
    }

    fn replace(&mut self, register: Reg, new: Op) {
        let old = self.keeps_locals().then(|| self.emit(Op::Copy(register)));
        self.push(Some(register), new);
        old.into_iter().for_each(|old| self.effect(Op::Keep(old)));
    }

    /// `del name`
    pub(super) fn delete_name(&mut self, name: Name) {
        let Some((id, home)) = self.home_of(name) else { return };
        let value = match home {
            Home::Global(global) => return self.effect(Op::DeleteGlobal(global)),
            Home::Cell(cell) => self.emit(Op::LoadCell(cell)),
            Home::Register(register, _) => register,
        };
        self.check_bound(value, name, self.env.scopes.variables[id].scope);
        self.clear(home);
    }

    /// Deletes a variable that may be unbound already.
    pub(super) fn unbind(&mut self, name: Name) {
        let Some((id, home)) = self.home_of(name) else { return };
        // CPython assigns `None` first, which a finaliser can see.
        if let Home::Global(global) | Home::Register(_, Some(global)) = home
            && self.env.scopes.variables[id].is_shared
        {
            let none = self.none();
            self.store_global(global, none);
        }
        self.clear(home);
    }

    fn clear(&mut self, home: Home) {
        match home {
            Home::Global(global) => self.effect(Op::ClearGlobal(global)),
            Home::Cell(cell) => {
                let value = self.constant(Constant::Unbound);
                self.effect(Op::StoreCell { cell, value });
            }
            Home::Register(register, global) => {
                self.replace(register, Op::Load(Binding::Constant(Constant::Unbound)));
                global.into_iter().for_each(|global| self.effect(Op::ClearGlobal(global)));
            }
        }
    }
}
