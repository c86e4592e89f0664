//! `import` and `from ... import`.

use super::Builder;
use super::cleanup::Cleanup;
use crate::diagnostics::Code;
use crate::hir::{Binding, Constant, ModuleId, Op, Reg, Terminator};
use crate::ids::Name;
use crate::resolve::scope::Lookup;
use crate::resolve::{Result, refusal};
use crate::syntax::ast::{Alias, ModulePath, ScopeId};

impl Builder<'_> {
    pub(super) fn import(&mut self, alias: &Alias) {
        if self.import_foreign(alias) {
            return;
        }
        let bound = alias.bound_module();
        let imported = self
            .run_module(ModulePath::absolute(alias.name))
            .and_then(|_| self.program.import_path(self.env.module, ModulePath::absolute(bound), self.span));
        let value = match imported {
            Ok(module) => self.load(Binding::Module(module)),
            Err(diagnostic) => self.emit(Op::Refuse(diagnostic)),
        };
        self.write(alias.variable, value);
    }

    /// Runs the module's packages, and then the module.
    fn run_module(&mut self, path: ModulePath) -> Result<ModuleId> {
        let module = self.program.import_path(self.env.module, path, self.span)?;
        let Some(body) = self.program.modules[module].body else { return Ok(module) };
        let parts = self.program.modules[module].name.as_str().rsplit_once('.');
        let parent =
            parts.map(|(parent, _)| self.run_module(ModulePath::absolute(parent.into()))).transpose()?;
        if module != self.env.module || self.frame != ScopeId::MODULE {
            let body = self.load(Binding::Function(body));
            self.call_value(body, &[]);
        }
        // A package that binds the name itself, as in `from .main import main`, keeps its own value.
        if let Some((parent, (_, name))) = parent.zip(parts)
            && (parent == self.env.module || self.program.user_variable(parent, name.into()).is_none())
        {
            // A circular import returns before the module has finished, and binds nothing.
            let (flag, end) = (self.program.running_flag(module), self.new_block());
            let is_running = self.load(Binding::Global(flag));
            self.continue_if(is_running, false, end);
            let (global, value) =
                (self.program.module_global(parent, name.into()), self.load(Binding::Module(module)));
            self.effect(Op::StoreGlobal { global, value, always: false });
            self.fall_into(end);
        }
        Ok(module)
    }

    pub(super) fn import_from(&mut self, source: ModulePath, names: &[Alias]) {
        if self.import_from_foreign(source, names) {
            return;
        }
        if let Err(diagnostic) = self.run_module(source).and_then(|module| self.import_names(module, names)) {
            let refused = self.emit(Op::Refuse(diagnostic));
            names.iter().for_each(|alias| _ = self.write(alias.variable, refused));
        }
    }

    fn import_names(&mut self, module: ModuleId, names: &[Alias]) -> Result<()> {
        if !names.is_empty() {
            return names
                .iter()
                .try_for_each(|alias| self.import_name(module, alias.name, alias.variable, false));
        }
        let names = self
            .program
            .user
            .modules
            .get(&self.env.module)
            .and_then(|own| own.star_names.get(&self.statement));
        let names = names.cloned().ok_or_else(|| {
            let reason = "the module's `__all__` is computed, or the import is circular";
            let message = "the names of this `import *` are only known at run time";
            refusal(Code::DynamicShape, message, self.span, reason, "import the names one by one")
        })?;
        names.into_iter().try_for_each(|name| self.import_name(module, name, name, true))
    }

    fn import_name(&mut self, module: ModuleId, name: Name, variable: Name, is_optional: bool) -> Result<()> {
        if !self.program.modules[module].is_library {
            return self.import_user_name(module, name, variable, is_optional);
        }
        // Most names from `typing` are only in annotations, and need not be loaded.
        if let Lookup::Variable(id) = self.env.scopes.lookup(self.scope, variable)
            && !self.env.scopes.variables[id].is_read
            && (self.env.module == self.program.main && self.scope == ScopeId::MODULE)
            && self.program.is_public_name(module, name)
        {
            return Ok(());
        }
        let value = self.supplement(module, name).or_else(|| {
            let binding = self.program.static_member(&self.env, module, name)?;
            Some(self.load(binding))
        });
        let value = value.ok_or_else(|| self.not_native(module, name))?;
        self.write(variable, value);
        Ok(())
    }

    fn import_user_name(
        &mut self,
        module: ModuleId,
        name: Name,
        variable: Name,
        is_optional: bool,
    ) -> Result<()> {
        let module_name = self.program.modules[module].name;
        let is_own = module == self.env.module || self.program.user_variable(module, name).is_none();
        let dotted = format!("{module_name}.{name}").into();
        if is_own && let Some(submodule) = self.program.user_module(dotted)? {
            self.run_module(ModulePath::absolute(dotted))?;
            let value = self.load(Binding::Module(submodule));
            self.write(variable, value);
            return Ok(());
        }
        let (missing, next) = (self.new_block(), self.new_block());
        if let Some(binding) = self.program.member(module, name) {
            let mut value: Option<Reg> = None;
            self.region(Cleanup::Nothing, Some(missing), |this| value = Some(this.load(binding)));
            value.into_iter().for_each(|value| _ = self.write(variable, value));
            self.jump(next, missing);
            self.call_helper(("_support", "catch"), &[]);
        }
        if is_optional {
            self.terminate(Terminator::Jump(next));
        } else {
            self.fail_import(module, name);
        }
        self.start(next);
        Ok(())
    }

    fn fail_import(&mut self, module: ModuleId, name: Name) {
        let (module_name, path) =
            (self.program.modules[module].name, self.program.user.modules[&module].path);
        let is_running = match module == self.program.main {
            true => Binding::Constant(Constant::Bool(false)),
            false => Binding::Global(self.program.running_flag(module)),
        };
        let early =
            self.string(self.program.version.partial_module_message(&module_name, &path, &name, true));
        let late = self.string(format!("cannot import name '{name}' from '{module_name}' ({path})"));
        let is_running = self.load(is_running);
        self.raise_with(("_syntax", "fail_import"), &[is_running, early, late]);
    }
}
