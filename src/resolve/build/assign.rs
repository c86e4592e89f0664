//! Assignment, augmented assignment and `del`.

use super::Builder;
use crate::hir::{BinaryOp, Binding, Constant, Op, Reg};
use crate::ids::Name;
use crate::resolve::fault;
use crate::syntax::ast::{Expr, ExprKind, ScopeId};

impl Builder<'_> {
    pub(super) fn assignment(&mut self, targets: &[Expr], value: &Expr) {
        if let [target] = targets
            && let (Some(places), Some(items)) = (target.plain_items(), value.plain_items())
            && places.len() == items.len()
        {
            let values = self.expressions(items);
            let values: Vec<Reg> = values.into_iter().map(|value| self.snapshot(value)).collect();
            return places.iter().zip(values).for_each(|(place, value)| self.assign(place, value));
        }
        if matches!(targets, [Expr { kind: ExprKind::Name(_), .. }]) && self.frame != ScopeId::MODULE {
            self.stored_at_once = Some(value.span);
        }
        let is_item = matches!(targets, [Expr { kind: ExprKind::Subscript(..), .. }]);
        let mut value = if is_item { self.argument(value) } else { self.expression(value) };
        if targets.len() > 1 {
            value = self.snapshot(value);
        }
        targets.iter().for_each(|target| self.assign(target, value));
    }

    pub(super) fn assign(&mut self, target: &Expr, value: Reg) {
        self.at(target.span, |this| match &target.kind {
            ExprKind::Name(name) => _ = this.write(*name, value),
            ExprKind::Attribute(object, name) => {
                this.protect_enum_member(object, *name, false);
                if !this.assign_library_variable(object, *name, value) {
                    let object = this.expression(object);
                    this.effect(Op::SetAttr { object, name: this.env.attribute(*name), value });
                }
            }
            ExprKind::Subscript(object, index) => {
                let (object, index) = (this.expression(object), this.expression(index));
                this.effect(Op::SetItem { object, index, value });
            }
            ExprKind::Starred(inner) => this.assign(inner, value),
            ExprKind::Tuple(places) => {
                let items = this.unpack(value, places.len(), places.iter().position(Expr::is_starred));
                places.iter().zip(items).for_each(|(place, item)| this.assign(place, item));
            }
            _ => unreachable!("the parser accepts no other target"),
        });
    }

    /// The values for so many targets, of which one may have a star.
    pub(super) fn unpack(&mut self, value: Reg, count: usize, star: Option<usize>) -> Vec<Reg> {
        let all = match star {
            Some(star) => {
                let counts = [self.integer(star), self.integer(count - star - 1)];
                self.call_helper(("_syntax", "unpack_starred"), &[value, counts[0], counts[1]])
            }
            None => self.emit(Op::Unpack(value, count as u32)),
        };
        (0..count).map(|index| self.sequence_part(all, index, count, star)).collect()
    }

    /// What the target or pattern at `index` of `count` takes from a sequence that is long enough.
    pub(super) fn sequence_part(
        &mut self,
        sequence: Reg,
        index: usize,
        count: usize,
        star: Option<usize>,
    ) -> Reg {
        if star == Some(index) {
            let counts = [self.integer(index), self.integer(count - index - 1)];
            return self.call_helper(("_syntax", "starred_part"), &[sequence, counts[0], counts[1]]);
        }
        let from_end = if star.is_some_and(|star| star < index) { count as i64 } else { 0 };
        let index = self.constant(Constant::Int(index as i64 - from_end));
        self.emit(Op::GetItem(sequence, index))
    }

    /// Does `module.name = value` in the library, where the name is not mangled.
    fn assign_library_variable(&mut self, object: &Expr, name: Name, value: Reg) -> bool {
        let Some(module) = self.library_module(object).filter(|_| !self.env.is_user()) else { return false };
        match self.program.library_name(module, name) {
            Some(Binding::Global(global)) => self.store_global(global, value),
            _ => _ = self.refuse(fault(format!("`{name}` is not a variable of the library"), self.span)),
        }
        true
    }

    pub(super) fn augmented(&mut self, target: &Expr, op: BinaryOp, operand: &Expr) {
        let update = |this: &mut Self, old: Reg| {
            let operand = this.expression(operand);
            this.emit(Op::InPlace(op, old, operand))
        };
        match &target.kind {
            ExprKind::Attribute(object, name) if self.library_module(object).is_none() => {
                let (object, name) = (self.expression(object), self.env.attribute(*name));
                let old = self.emit(Op::GetAttr(object, name));
                let value = update(self, old);
                self.effect(Op::SetAttr { object, name, value });
            }
            ExprKind::Subscript(object, index) => {
                let (object, index) = (self.expression(object), self.expression(index));
                let old = self.emit(Op::GetItem(object, index));
                let value = update(self, old);
                self.effect(Op::SetItem { object, index, value });
            }
            _ => {
                let old = self.expression(target);
                let value = update(self, old);
                self.assign(target, value);
            }
        }
    }

    pub(super) fn delete(&mut self, target: &Expr) {
        self.at(target.span, |this| match &target.kind {
            ExprKind::Name(name) => this.delete_name(*name),
            ExprKind::Attribute(object, name) => {
                this.protect_enum_member(object, *name, true);
                let object = this.expression(object);
                this.effect(Op::DelAttr(object, this.env.attribute(*name)));
            }
            ExprKind::Subscript(object, index) => {
                let (object, index) = (this.expression(object), this.expression(index));
                this.effect(Op::DelItem(object, index));
            }
            _ => target.items().unwrap_or_default().iter().for_each(|item| this.delete(item)),
        });
    }
}
