//! Tests, and the operators that may skip an operand. Branches are made directly on each test's
//! result, so that inference can narrow what was tested.

use super::Builder;
use crate::hir::{BlockId, Constant, Op, Reg, Terminator, fold};
use crate::resolve::Origin;
use crate::resolve::scope::{Definition, Lookup};
use crate::source::Span;
use crate::syntax::ast::{Comparison, Expr, ExprKind};

impl Builder<'_> {
    /// Continues where the truth of `test` is `wanted`, and otherwise goes to `elsewhere`.
    pub(super) fn require(&mut self, test: &Expr, wanted: bool, elsewhere: BlockId) {
        if !self.is_reachable() {
            return;
        }
        if let Some(truth) = self.known_truth(test) {
            if truth != wanted {
                self.terminate(Terminator::Jump(elsewhere));
            }
            return;
        }
        self.at(test.span, |this| match &test.kind {
            ExprKind::Not(operand) => this.require(operand, !wanted, elsewhere),
            ExprKind::Logical { is_and, operands } => {
                let next = this.new_block();
                let decided = if *is_and == wanted { elsewhere } else { next };
                let (last, leading) = operands.split_last().expect("there are two operands or more");
                leading.iter().for_each(|operand| this.require(operand, *is_and, decided));
                this.require(last, wanted, elsewhere);
                this.fall_into(next);
            }
            ExprKind::Compare(first, rest) => {
                let next = this.new_block();
                let mut left = this.expression(first);
                for (index, (comparison, operand)) in rest.iter().enumerate() {
                    let is_last = index + 1 == rest.len();
                    let (result, negated, right) = this.compare(left, *comparison, operand, is_last);
                    let failed = if wanted || is_last { elsewhere } else { next };
                    this.continue_if(result, (wanted || !is_last) != negated, failed);
                    left = right;
                }
                this.fall_into(next);
            }
            ExprKind::Conditional { test, then, otherwise } => {
                let (skip, next) = (this.new_block(), this.new_block());
                this.require(test, true, skip);
                this.require(then, wanted, elsewhere);
                this.jump(next, skip);
                this.require(otherwise, wanted, elsewhere);
                this.fall_into(next);
            }
            _ => {
                let condition = this.expression(test);
                this.continue_if(condition, wanted, elsewhere);
            }
        });
    }

    /// Folds a test of constants, `__name__` and imported constants such as `TYPE_CHECKING`.
    fn known_truth(&mut self, test: &Expr) -> Option<bool> {
        if let Some(truth) = self.version_test(test) {
            return Some(truth);
        }
        let is_fixed = match &test.kind {
            ExprKind::Compare(first, rest) => {
                self.is_fixed(first) && rest.iter().all(|(_, right)| self.is_fixed(right))
            }
            _ => self.is_fixed(test),
        };
        if is_fixed { self.program.static_truth(&self.env, self.scope, test) } else { None }
    }

    /// `sys.version_info >= (3, 12)`, so that the names of other versions are not looked for.
    pub(super) fn version_test(&mut self, test: &Expr) -> Option<bool> {
        let ExprKind::Compare(first, rest) = &test.kind else { return None };
        let (ExprKind::Attribute(owner, name), [(comparison, bound)]) = (&first.kind, &rest[..]) else {
            return None;
        };
        if *name != "version_info" || !matches!(bound.kind, ExprKind::Tuple(_)) || !self.is_fixed(first) {
            return None;
        }
        self.library_module(owner).filter(|&module| self.program.modules[module].name == "sys")?;
        let number = |part: &Expr| if let Some(Constant::Int(n)) = part.constant() { Some(n) } else { None };
        let bound: Vec<i64> = bound.items()?.iter().map(number).collect::<Option<_>>()?;
        // The answer must hold for every micro version.
        let [oldest, newest] = [0, i64::MAX].map(|micro| {
            let order = [3, self.program.version.minor.into(), micro, 0][..].cmp(&bound);
            fold::compare(comparison.rich()?, Constant::Int(order as i64), Constant::Int(0))
        });
        oldest.filter(|_| oldest == newest && bound.len() <= 3)
    }

    /// Whether reading it cannot fail, given that its import has run.
    fn is_fixed(&mut self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Constant(_) => true,
            ExprKind::Attribute(object, _) => self.is_fixed(object) && self.library_module(object).is_some(),
            ExprKind::Name(name) => match self.env.scopes.lookup(self.scope, *name) {
                Lookup::Variable(id) => self.env.scopes.variables[id].only_site().is_some_and(|site| {
                    let is_import =
                        matches!(site.definition, Definition::Import(_) | Definition::ImportFrom(..));
                    is_import && site.is_unconditional && site.span.end <= expr.span.start
                }),
                found => found == Lookup::Outside,
            },
            _ => false,
        }
    }

    /// Gives the result, whether it is still to be negated, and the right operand.
    fn compare(
        &mut self,
        left: Reg,
        comparison: Comparison,
        operand: &Expr,
        is_last: bool,
    ) -> (Reg, bool, Reg) {
        let right = match comparison {
            Comparison::In { negated } if is_last => return (self.membership(left, operand), negated, left),
            _ => self.expression(operand),
        };
        let (op, negated) = match comparison {
            Comparison::Rich(op) => (Op::Compare(op, left, right), false),
            Comparison::Is { negated } => (Op::Is(left, right), negated),
            Comparison::In { negated } => (Op::Contains { container: right, item: left }, negated),
        };
        (self.emit(op), negated, right)
    }

    pub(super) fn comparison_chain(&mut self, first: &Expr, rest: &[(Comparison, Expr)]) -> Reg {
        let mut left = self.expression(first);
        let mut exit = None;
        for (index, (comparison, operand)) in rest.iter().enumerate() {
            let is_last = index + 1 == rest.len();
            let (mut value, negated, right) = self.compare(left, *comparison, operand, is_last);
            if negated {
                value = self.emit(Op::Not(value));
            }
            if rest.len() == 1 {
                return value;
            }
            let (result, end) = *exit.get_or_insert_with(|| (self.temporary(), self.new_block()));
            self.copy_to(result, value);
            if is_last {
                self.fall_into(end)
            } else {
                self.continue_if(value, true, end)
            }
            left = right;
        }
        exit.expect("there is a comparison").0
    }

    pub(super) fn logical(&mut self, is_and: bool, operands: &[Expr]) -> Reg {
        let (result, end) = (self.temporary(), self.new_block());
        let (last, leading) = operands.split_last().expect("there are two operands or more");
        leading.iter().for_each(|operand| self.short_circuit(operand, !is_and, result, end));
        self.evaluate_into(result, last);
        self.fall_into(end);
        result
    }

    /// Goes to `end` with the operand in `result` if its truth is `decisive`. No value is tested twice,
    /// unless the program could tell that CPython does so.
    fn short_circuit(&mut self, operand: &Expr, decisive: bool, result: Reg, end: BlockId) {
        let next = self.new_block();
        match &operand.kind {
            ExprKind::Logical { .. } | ExprKind::Not(_) if self.tests_again(operand) => {
                self.leave_with(operand, decisive, result, end, next);
            }
            ExprKind::Logical { is_and, operands } if self.counts_tests() && *is_and == decisive => {
                let (last, leading) = operands.split_last().expect("there are two operands or more");
                for operand in leading {
                    let unused = self.temporary();
                    self.short_circuit(operand, !decisive, unused, next);
                }
                self.short_circuit(last, decisive, result, end);
            }
            ExprKind::Conditional { test, then, otherwise } if self.counts_tests() => {
                let skip = self.new_block();
                self.require(test, true, skip);
                self.leave_with(then, decisive, result, end, next);
                self.fall_into(skip);
                self.short_circuit(otherwise, decisive, result, end);
            }
            ExprKind::Logical { is_and, operands } if *is_and == decisive => {
                let (last, leading) = operands.split_last().expect("there are two operands or more");
                leading.iter().for_each(|operand| self.require(operand, decisive, next));
                self.short_circuit(last, decisive, result, end);
            }
            ExprKind::Logical { operands, .. } => {
                operands.iter().for_each(|operand| self.short_circuit(operand, decisive, result, end));
            }
            _ if is_boolean(operand) => {
                self.require(operand, decisive, next);
                let value = self.constant(Constant::Bool(decisive));
                self.copy_to(result, value);
                self.terminate(Terminator::Jump(end));
            }
            _ => self.leave_with(operand, decisive, result, end, next),
        }
        self.fall_into(next);
    }

    fn leave_with(&mut self, operand: &Expr, decisive: bool, result: Reg, end: BlockId, next: BlockId) {
        let value = self.expression(operand);
        self.continue_if(value, decisive, next);
        self.copy_to(result, value);
        self.terminate(Terminator::Jump(end));
    }

    /// Whether the program could see how often this code tests a value.
    pub(super) fn counts_tests(&self) -> bool {
        self.env.origin == Origin::User && self.program.any_module(|facts| facts.defines_truth)
    }

    /// Whether CPython makes a value of this operand of `and` or `or`, and then tests that.
    fn tests_again(&self, operand: &Expr) -> bool {
        let line = |span: Span| self.program.sources[span.file].line_number(span.start);
        self.counts_tests()
            && match &operand.kind {
                ExprKind::Not(inner) => {
                    matches!(inner.kind, ExprKind::Logical { .. } | ExprKind::Conditional { .. })
                        || matches!(&inner.kind, ExprKind::Compare(_, rest) if rest.len() > 1)
                }
                _ => !self.program.version.threads_short_circuits(line(operand.span) == line(self.span)),
            }
    }

    fn evaluate_into(&mut self, result: Reg, expr: &Expr) {
        if self.is_reachable() {
            let value = self.expression(expr);
            self.copy_to(result, value);
        }
    }

    pub(super) fn conditional(&mut self, test: &Expr, then: &Expr, otherwise: &Expr) -> Reg {
        let (result, skip, end) = (self.temporary(), self.new_block(), self.new_block());
        self.require(test, true, skip);
        self.evaluate_into(result, then);
        self.jump(end, skip);
        self.evaluate_into(result, otherwise);
        self.fall_into(end);
        result
    }

    /// `bool(test)`
    pub(super) fn truth(&mut self, test: &Expr) -> Reg {
        let literal = |value| Expr { kind: ExprKind::Constant(Constant::Bool(value)), span: test.span };
        self.conditional(test, &literal(true), &literal(false))
    }
}

fn is_boolean(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Compare(_, rest) => {
            rest.iter().all(|(comparison, _)| !matches!(comparison, Comparison::Rich(_)))
        }
        kind => matches!(kind, ExprKind::Not(_)),
    }
}
