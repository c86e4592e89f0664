//! What a mixed executable gets from CPython's modules, and the displays that it may hand to them.

use super::Builder;
use crate::hir::{BinaryOp, Constant, ModuleId, Op, Reg};
use crate::ids::Name;
use crate::resolve::foreign::is_admitted;
use crate::syntax::ast::{Alias, ComprehensionKind, Expr, ExprKind, ModulePath};

/// Deeper than any display that is worth telling apart.
const ALL_LEVELS: i64 = 16;

impl Builder<'_> {
    fn may_use_cpython(&self) -> bool {
        self.program.is_mixed && self.env.is_user()
    }

    fn is_foreign(&mut self, module: &str) -> bool {
        let package = module.split('.').next().unwrap_or_default();
        self.may_use_cpython()
            && is_admitted(module)
            && matches!(self.program.user_module(package.into()), Ok(None))
    }

    /// Has CPython run the statement, and gives its module of this name.
    fn foreign_module(&mut self, statement: String, module: &str) -> Reg {
        let package = module.split('.').next().unwrap_or_default();
        let arguments = [&statement, module, package].map(|text| self.constant(Constant::Str(text.into())));
        self.call_helper(("_dynamic_modules", "import_module"), &arguments)
    }

    /// False, with nothing done, unless the module is CPython's.
    pub(super) fn import_foreign(&mut self, alias: &Alias) -> bool {
        if !self.is_foreign(&alias.name) {
            return false;
        }
        let module = self.foreign_module(format!("import {}", alias.name), &alias.bound_module());
        self.write(alias.variable, module);
        true
    }

    /// False, with nothing done, unless all the names are CPython's.
    pub(super) fn import_from_foreign(&mut self, source: ModulePath, names: &[Alias]) -> bool {
        let parent = source.dotted;
        let is_submodule =
            |this: &mut Self, alias: &Alias| this.is_foreign(&format!("{parent}.{}", alias.name));
        if source.level > 0
            || names.is_empty()
            || !self.is_foreign(&parent) && !names.iter().all(|alias| is_submodule(self, alias))
        {
            return false;
        }
        for alias in names {
            let statement = format!("from {parent} import {}", alias.name);
            let value = if is_submodule(self, alias) {
                self.foreign_module(statement, &format!("{parent}.{}", alias.name))
            } else {
                let module = self.foreign_module(statement, &parent);
                self.emit(Op::GetAttr(module, alias.name))
            };
            self.write(alias.variable, value);
        }
        true
    }

    /// CPython's `module.name`, where the native module's will not do.
    pub(super) fn supplement(&mut self, module: ModuleId, name: Name) -> Option<Reg> {
        let module = self.program.modules[module].name;
        (self.may_use_cpython() && self.program.is_supplement(module, name)).then(|| {
            let module = self.foreign_module(format!("import {module}"), &module);
            self.emit(Op::GetAttr(module, name))
        })
    }

    /// An argument, or an item to store. If nothing else refers to it, inference is told, since then CPython can have a copy.
    pub(super) fn argument(&mut self, expr: &Expr) -> Reg {
        let value = self.expression(expr);
        match if self.may_use_cpython() { self.unshared_levels(expr) } else { 0 } {
            0 => value,
            levels => {
                let levels = self.constant(Constant::Int(levels.min(ALL_LEVELS)));
                self.call_helper(("_intrinsics", "unshared"), &[value, levels])
            }
        }
    }

    /// For how many levels all the lists and dicts in the value are made by the expression itself.
    fn unshared_levels(&mut self, expr: &Expr) -> i64 {
        match &expr.kind {
            ExprKind::List(items) => 1 + self.least_levels(items.iter()),
            ExprKind::Dict(entries) if entries.iter().any(|(key, _)| key.is_none()) => 1,
            ExprKind::Dict(entries) => 1 + self.least_levels(entries.iter().map(|(_, value)| value)),
            ExprKind::Comprehension(made) => match &made.kind {
                ComprehensionKind::List => 1 + self.unshared_levels(&made.element),
                ComprehensionKind::Dict => 1,
                _ => 0,
            },
            ExprKind::Binary(BinaryOp::Mul, left, _) => i64::from(matches!(left.kind, ExprKind::List(_))),
            ExprKind::Call(callee, _) => {
                let made = self.program.library_item(&self.env, self.scope, callee);
                i64::from(matches!(made, Some("list" | "dict" | "sorted")))
            }
            _ => 0,
        }
    }

    fn least_levels<'e>(&mut self, items: impl Iterator<Item = &'e Expr>) -> i64 {
        let variable = items.filter(|item| item.constant().is_none());
        variable.map(|item| self.unshared_levels(item)).min().unwrap_or(ALL_LEVELS)
    }
}
