//! Bounds the time and memory of inference. Work is counted in the values written to typed bodies, so the bound is
//! the same on every machine.

use rustc_hash::FxHashMap;

use super::specs::Code;
use super::{Solution, typed};
use crate::diagnostics::{self, Diagnostic};
use crate::hir;
use crate::resolve::Program;

/// A few seconds and about a gigabyte. A typical program takes 20,000, and the most tangled known takes 900,000.
const BASE: usize = 5_000_000;
/// So that size alone does not exhaust it.
const PER_STATEMENT: usize = 100;
/// Under three gigabytes, and enough for over 100,000 lines that all run.
const MOST: usize = 16_000_000;

#[derive(Clone, Copy)]
pub struct Budget {
    allowed: usize,
    spent: usize,
}

impl Budget {
    pub fn for_program() -> Self {
        Self { allowed: BASE, spent: 0 }
    }

    /// The program is refused already, and this only looks for further reasons.
    pub fn for_recovery() -> Self {
        Self { allowed: BASE / 5, spent: 0 }
    }

    /// For inferring again with more precision, which is not worth much more work.
    pub fn for_refining(self) -> Self {
        Self { allowed: (4 * self.spent).min(self.allowed), spent: 0 }
    }

    /// Called once for each function of the user's that is reached.
    pub fn allow_for(&mut self, body: &hir::Body) {
        if !self.is_exhausted() {
            let statements: usize = body.blocks.values().map(|block| block.statements.len()).sum();
            self.allowed = (self.allowed + PER_STATEMENT * statements).min(MOST);
        }
    }

    pub fn spend(&mut self, body: &typed::Body) {
        self.spent += 1 + body.values.len();
    }

    pub fn is_exhausted(self) -> bool {
        self.spent > self.allowed
    }
}

/// It points at the user's function that has the most specialisations.
pub fn refusal(program: &Program, solution: &Solution) -> Diagnostic {
    if solution.budget.allowed == MOST {
        return Diagnostic::error(diagnostics::Code::Limit, "the program is too large")
            .reason("a strict build can run about 100,000 lines")
            .help("build it with `--ext`, or drop `--strict` to run on CPython");
    }
    let mut counts = FxHashMap::<_, usize>::default();
    for spec in solution.specs.values() {
        if let Code::Function(function) = spec.code
            && program.functions[function].is_user
        {
            *counts.entry(function).or_default() += 1;
        }
    }
    let busiest = counts.into_iter().max_by_key(|&(function, count)| (count, function));
    let refusal =
        Diagnostic::error(diagnostics::Code::Limit, "the program has too many combinations of types")
            .reason(
                "pycc compiles a function once for each list of argument types, and this one has the most",
            )
            .help("pass fewer kinds of value through one function, or drop `--strict` to run on CPython");
    Diagnostic { span: busiest.map(|(function, _)| program.functions[function].span), ..refusal }
}
