//! `match` statements.

use rustpython_parser::ast as py;

use super::{Converter, first_repeat, normalized, require};
use crate::ids::Name;
use crate::source::Span;
use crate::syntax::ast::{Case, Expr, ExprKind, Pattern, PatternKind, StmtKind};
use crate::syntax::{Result, syntax_error};

const UNREACHABLE: &str = "a pattern that always matches makes remaining patterns unreachable";

impl Converter<'_> {
    pub fn match_statement(&mut self, statement: &py::StmtMatch) -> Result<StmtKind> {
        let mut subject = self.item(&statement.subject)?;
        // The parser drops the comma of `match x,:`.
        let after = self.input.slice(Span { start: subject.span.end, ..self.span(statement) });
        let is_tuple = statement.subject.is_tuple_expr() && !self.input.slice(subject.span).ends_with(')');
        if after.trim_start_matches([' ', ')']).starts_with(',') && !is_tuple {
            subject = Expr { span: subject.span, kind: ExprKind::Tuple(vec![subject]) };
        }
        require(!subject.is_starred(), "can't use starred expression here", subject.span)?;
        let mut cases: Vec<Case> = vec![];
        for case in &statement.cases {
            if let Some(last) = cases.last() {
                require(
                    last.guard.is_some() || !last.pattern.is_irrefutable(),
                    UNREACHABLE,
                    last.pattern.span,
                )?;
            }
            let pattern = self.pattern(&case.pattern)?;
            if let Some(name) = first_repeat(&pattern.captures()) {
                return Err(syntax_error(
                    format!("multiple assignments to name '{name}' in pattern"),
                    pattern.span,
                ));
            }
            let guard = self.optional(case.guard.as_deref())?;
            cases.push(Case { pattern, guard, body: self.statements(&case.body)? });
        }
        Ok(StmtKind::Match { subject, cases })
    }

    fn patterns(&mut self, patterns: &[py::Pattern]) -> Result<Vec<Pattern>> {
        patterns.iter().map(|pattern| self.pattern(pattern)).collect()
    }

    fn pattern(&mut self, pattern: &py::Pattern) -> Result<Pattern> {
        let span = self.span(pattern);
        require(!pattern.is_match_star(), "a starred name must be in a sequence pattern", span)?;
        self.sequence_item(pattern)
    }

    fn capture(&self, name: Option<&py::Identifier>, span: Span) -> Result<Option<Name>> {
        require(name.is_none_or(|name| name.as_str() != "_"), "cannot use '_' as a target", span)?;
        name.map(|name| self.variable(name, span)).transpose()
    }

    fn sequence_item(&mut self, pattern: &py::Pattern) -> Result<Pattern> {
        use py::Pattern as P;
        let span = self.span(pattern);
        let kind = match pattern {
            P::MatchValue(p) => {
                let message = "patterns may only match literals and attribute lookups";
                require(!p.value.is_joined_str_expr(), message, span)?;
                let imaginary = p.value.as_bin_op_expr().map(|sum| sum.right.as_constant_expr());
                let is_complex =
                    imaginary.is_none_or(|part| part.is_some_and(|part| part.value.is_complex()));
                require(is_complex, "imaginary number required in complex literal", span)?;
                PatternKind::Value(self.expression(&p.value)?)
            }
            P::MatchSingleton(p) => match self.constant(&p.value, span)? {
                ExprKind::Constant(constant) => PatternKind::Singleton(constant),
                _ => unreachable!("a singleton is `None`, `True` or `False`"),
            },
            P::MatchSequence(p) => {
                let stars = p.patterns.iter().filter(|item| item.is_match_star()).count();
                require(stars <= 1, "multiple starred names in sequence pattern", span)?;
                PatternKind::Sequence(
                    p.patterns.iter().map(|item| self.sequence_item(item)).collect::<Result<_>>()?,
                )
            }
            P::MatchStar(p) => PatternKind::Star(self.capture(p.name.as_ref(), span)?),
            P::MatchMapping(p) => {
                let keys = self.expressions(&p.keys)?;
                let literals: Vec<_> = keys.iter().filter_map(Expr::constant).collect();
                require(first_repeat(&literals).is_none(), "mapping pattern checks duplicate key", span)?;
                let entries = keys.into_iter().zip(self.patterns(&p.patterns)?).collect();
                PatternKind::Mapping { entries, rest: self.capture(p.rest.as_ref(), span)? }
            }
            P::MatchClass(p) => {
                let names: Vec<Name> = p.kwd_attrs.iter().map(|name| normalized(name)).collect();
                require(first_repeat(&names).is_none(), "attribute name repeated in class pattern", span)?;
                PatternKind::Class {
                    class: self.expression(&p.cls)?,
                    positional: self.patterns(&p.patterns)?,
                    keywords: names.into_iter().zip(self.patterns(&p.kwd_patterns)?).collect(),
                }
            }
            P::MatchAs(p) => {
                let inner = p.pattern.as_deref().map(|inner| self.pattern(inner)).transpose()?;
                PatternKind::As(inner.map(Box::new), self.capture(p.name.as_ref(), span)?)
            }
            P::MatchOr(p) => {
                let alternatives = self.patterns(&p.patterns)?;
                let sorted = |pattern: &Pattern| {
                    let mut names = pattern.captures();
                    names.sort();
                    names
                };
                for pair in alternatives.windows(2) {
                    require(!pair[0].is_irrefutable(), UNREACHABLE, pair[0].span)?;
                    require(
                        sorted(&pair[0]) == sorted(&pair[1]),
                        "alternative patterns bind different names",
                        span,
                    )?;
                }
                PatternKind::Or(alternatives)
            }
        };
        Ok(Pattern { kind, span })
    }
}
