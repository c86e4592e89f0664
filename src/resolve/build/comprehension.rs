//! Comprehensions, which are inlined, and generator expressions.

use std::rc::Rc;

use super::Builder;
use crate::hir::{Op, Reg};
use crate::syntax::ast::{Clause, Comprehension, ComprehensionKind};

impl Builder<'_> {
    pub(super) fn comprehension(&mut self, comprehension: &Rc<Comprehension>) -> Reg {
        let first = &comprehension.clauses[0];
        let iterator = self.iterator(&first.iterable, first.is_async);
        let (class, add) = match comprehension.kind {
            ComprehensionKind::List => ("list", "append"),
            ComprehensionKind::Set => ("set", "add"),
            ComprehensionKind::Dict => ("dict", "__setitem__"),
            ComprehensionKind::Generator => {
                let function = self.program.generator_expression(&self.env, comprehension);
                let captures = [vec![iterator], self.captures(comprehension.scope)].concat();
                return self.emit(Op::Generator(function, captures));
            }
        };
        let result = self.empty_container(class);
        let keeps_each = comprehension.clauses.len() == 1 && first.conditions.is_empty();
        if class == "list" && keeps_each && !self.runs_once() {
            self.call_helper(("_sequences", "expect_items"), &[result, iterator]);
        }
        self.in_scope(comprehension.scope, |this| {
            this.make_cells(0);
            this.keeping_locals(Some(iterator), |this| {
                this.all_clauses(&comprehension.clauses, iterator, &mut |this| {
                    let element = this.expression(&comprehension.element);
                    match comprehension.value.as_ref().map(|value| this.expression(value)) {
                        Some(value) => this.effect(Op::SetItem { object: result, index: element, value }),
                        None => _ = this.call_method(result, add, &[element]),
                    }
                });
                this.keep_all([iterator, result]);
            });
        });
        result
    }

    /// Runs `produce` for each combination. `iterator` is that of the first clause.
    pub(super) fn all_clauses(
        &mut self,
        clauses: &[Clause],
        iterator: Reg,
        produce: &mut dyn FnMut(&mut Self),
    ) {
        let is_repeated =
            self.program.version.comprehension_iterates_twice() && self.env.is_user() && !clauses[0].is_async;
        let iterator = if is_repeated { self.emit(Op::Iter(iterator)) } else { iterator };
        self.clauses(clauses, iterator, produce);
    }

    fn clauses(&mut self, clauses: &[Clause], iterator: Reg, produce: &mut dyn FnMut(&mut Self)) {
        let (clause, inner) = clauses.split_first().expect("there is a clause");
        let [head, next, exhausted] = [(); 3].map(|()| self.new_block());
        self.fall_into(head);
        let item = self.next_item(iterator, clause.is_async, exhausted);
        self.repeatedly(|this| {
            this.assign(&clause.target, item);
            clause.conditions.iter().for_each(|condition| this.require(condition, true, next));
            match inner.first() {
                None => produce(this),
                Some(nested) => {
                    let iterator = this.iterator(&nested.iterable, nested.is_async);
                    this.clauses(inner, iterator, produce);
                }
            }
        });
        self.fall_into(next);
        self.repeatedly(|this| this.repeat(head, inner.is_empty().then_some((iterator, item))));
        self.start(exhausted);
    }
}
