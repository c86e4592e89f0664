//! `for` and `while`.

use super::Builder;
use super::cleanup::Cleanup;
use crate::hir::{BinaryOp, BlockId, Constant, Op, Reg, Terminator};
use crate::syntax::ast::{Expr, For, Stmt, StmtKind};

impl Builder<'_> {
    pub(super) fn while_loop(&mut self, test: &Expr, body: &[Stmt], otherwise: &[Stmt]) {
        let (head, done, exit) = (self.new_block(), self.new_block(), self.new_block());
        self.fall_into(head);
        self.repeatedly(|this| {
            this.require(test, true, done);
            this.loop_body(body, exit);
            this.repeat(head, None);
        });
        self.start(done);
        self.conditionally(|this| this.statements(otherwise));
        self.fall_into(exit);
    }

    pub(super) fn for_loop(&mut self, each: &For) {
        let iterator = self.iterator(&each.iterable, each.is_async);
        let [head, done, broken, exit] = [(); 4].map(|()| self.new_block());
        let iterate = |this: &mut Self| {
            this.fall_into(head);
            this.repeatedly(|this| {
                let item = this.at(each.iterable.span, |this| this.next_item(iterator, each.is_async, done));
                this.assign(&each.target, item);
                this.loop_body(&each.body, broken);
                this.repeat(head, (!has_loop(&each.body)).then_some((iterator, item)));
            });
            this.start(broken);
        };
        if self.keeps_locals() {
            self.protect(Cleanup::Keep(vec![iterator]), iterate)
        } else {
            iterate(self)
        }
        self.jump(exit, done);
        self.conditionally(|this| this.statements(&each.otherwise));
        self.fall_into(exit);
    }

    pub(super) fn repeatedly(&mut self, lower: impl FnOnce(&mut Self)) {
        self.loop_depth += 1;
        self.conditionally(lower);
        self.loop_depth -= 1;
    }

    pub(super) fn polls(&self) -> bool {
        self.env.is_user() && self.program.polls()
    }

    fn loop_body(&mut self, body: &[Stmt], exit: BlockId) {
        let next = self.new_block();
        self.region(Cleanup::Loop { next, exit }, self.handler, |this| this.statements(body));
        self.fall_into(next);
    }

    /// Goes back to the head of a loop. `innermost` has the iterator and the item of a `for` with no loop inside it.
    /// A poll would keep that from being vectorised, so one that is only as long as a container may go without.
    pub(super) fn repeat(&mut self, head: BlockId, innermost: Option<(Reg, Reg)>) {
        // An extension always polls, as it keeps other threads waiting.
        let is_twin = self.env.is_user() && self.program.is_extension_twin();
        match innermost.filter(|_| !is_twin || self.loop_depth > 1) {
            Some(_) if self.may_fill_in_library() => {
                _ = self.call_helper(("_support", "poll_if_filling"), &[])
            }
            _ if !is_twin && !self.polls() => {}
            None => _ = self.call_helper(("_support", "poll"), &[]),
            Some((_, item)) if self.is_index_since(head, item) => {
                self.call_helper(("_support", "poll_if_filling"), &[]);
            }
            Some((iterator, _)) => _ = self.call_helper(("_iterators", "poll_unless_bounded"), &[iterator]),
        }
        self.terminate(Terminator::Jump(head));
    }

    /// The library's `for` loops can all stop at an error, unlike its `while` loops over raw arrays.
    fn may_fill_in_library(&self) -> bool {
        !self.env.is_user() && self.program.polls() && !self.program.functions[self.function].hints.cold
    }

    /// Whether the code from this block on has a subscript that is the value, give or take something.
    fn is_index_since(&self, first: BlockId, value: Reg) -> bool {
        let blocks = self.body.blocks.values().skip(first.as_u32() as usize);
        let mut near = vec![value];
        blocks.flat_map(|block| &block.statements).any(|statement| match statement.op {
            Op::GetItem(_, index) | Op::SetItem { index, .. } => near.contains(&index),
            Op::Copy(_) | Op::Binary(BinaryOp::Add | BinaryOp::Sub, ..) => {
                near.extend(
                    statement.target.filter(|_| statement.op.reads().iter().any(|it| near.contains(it))),
                );
                false
            }
            _ => false,
        })
    }

    pub(super) fn leave_loop(&mut self, is_break: bool) {
        let mut regions = self.regions.iter().enumerate().rev();
        let innermost = regions.find_map(|(depth, region)| match region.cleanup {
            Cleanup::Loop { next, exit } => Some((depth, if is_break { exit } else { next })),
            _ => None,
        });
        let (depth, target) = innermost.expect("the parser accepts `break` and `continue` only in a loop");
        self.leave_regions(depth, None, |this| this.terminate(Terminator::Jump(target)));
    }

    pub(super) fn iterator(&mut self, iterable: &Expr, is_async: bool) -> Reg {
        let value = if is_async { self.expression(iterable) } else { self.read_only(iterable) };
        self.at(iterable.span, |this| match is_async {
            true => this.call_helper(("_support", "async_iterate"), &[value]),
            false => this.emit(Op::Iter(value)),
        })
    }

    pub(super) fn next_item(&mut self, iterator: Reg, is_async: bool, exhausted: BlockId) -> Reg {
        if !is_async {
            let item = self.emit(Op::Step(iterator));
            self.continue_unless(item, Constant::Done, exhausted);
            return item;
        }
        let (item, stopped, next) = (self.temporary(), self.new_block(), self.new_block());
        self.region(Cleanup::Nothing, Some(stopped), |this| {
            let awaitable = this.call_helper(("_support", "async_next"), &[iterator]);
            let value = this.await_value(awaitable);
            this.copy_to(item, value);
        });
        self.jump(next, stopped);
        self.call_helper(("_syntax", "end_async_for"), &[]);
        self.mark_reraise();
        self.jump(exhausted, next);
        item
    }
}

fn has_loop(body: &[Stmt]) -> bool {
    body.iter().any(|statement| {
        matches!(statement.kind, StmtKind::For(_) | StmtKind::While { .. })
            || statement.blocks().into_iter().any(has_loop)
    })
}
