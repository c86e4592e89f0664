//! `match`. Each pattern continues where it matches, and otherwise goes to `failed`.

use rustc_hash::FxHashMap;

use super::Builder;
use crate::diagnostics::Code;
use crate::hir::{BlockId, ClassId, CompareOp, Constant, Op, Reg, Terminator};
use crate::ids::Name;
use crate::resolve::refusal;
use crate::syntax::ast::{Case, Expr, Pattern, PatternKind};

/// Builtins whose only positional pattern matches the subject itself.
const SELF_MATCHING: [&str; 11] =
    ["bool", "bytearray", "bytes", "dict", "float", "frozenset", "int", "list", "set", "str", "tuple"];

/// Where each captured value waits until the whole pattern has matched.
type Captures = FxHashMap<Name, Reg>;

impl Builder<'_> {
    pub(super) fn match_statement(&mut self, subject: &Expr, cases: &[Case]) {
        let mut value = self.expression(subject);
        let name = self.body.registers[value];
        if cases.iter().any(|case| {
            name.is_some_and(|name| case.guard.is_some() && case.pattern.captures().contains(&name))
        }) {
            value = self.snapshot(value);
        }
        let end = self.new_block();
        for case in cases {
            let (names, failed) = (case.pattern.captures(), self.new_block());
            let captures = names.iter().map(|&name| (name, self.temporary())).collect();
            self.pattern(&case.pattern, value, &captures, failed);
            names.iter().for_each(|name| _ = self.write(*name, captures[name]));
            case.guard.iter().for_each(|guard| self.require(guard, true, failed));
            self.statements(&case.body);
            self.jump(end, failed);
        }
        self.fall_into(end);
    }

    fn pattern(&mut self, pattern: &Pattern, value: Reg, captures: &Captures, failed: BlockId) {
        self.at(pattern.span, |this| match &pattern.kind {
            PatternKind::Value(expected) => {
                let expected = this.expression(expected);
                this.test(Op::Compare(CompareOp::Eq, value, expected), failed);
            }
            PatternKind::Singleton(constant) => {
                let expected = this.constant(*constant);
                this.test(Op::Is(value, expected), failed);
            }
            PatternKind::Sequence(items) => this.sequence_pattern(items, value, captures, failed),
            PatternKind::Mapping { entries, rest } => {
                this.mapping_pattern(entries, *rest, value, captures, failed)
            }
            PatternKind::Class { class, positional, keywords } => {
                let parts = this.class_pattern(class, positional.len(), keywords, value, failed);
                let patterns = positional.iter().chain(keywords.iter().map(|(_, pattern)| pattern));
                patterns.zip(parts).for_each(|(pattern, part)| this.pattern(pattern, part, captures, failed));
            }
            PatternKind::Star(name) => name.iter().for_each(|name| this.copy_to(captures[name], value)),
            PatternKind::As(inner, name) => {
                inner.iter().for_each(|inner| this.pattern(inner, value, captures, failed));
                name.iter().for_each(|name| this.copy_to(captures[name], value));
            }
            PatternKind::Or(alternatives) => {
                let matched = this.new_block();
                for alternative in alternatives {
                    let next = this.new_block();
                    this.pattern(alternative, value, captures, next);
                    this.jump(matched, next);
                }
                this.jump(failed, matched);
            }
        });
    }

    fn test(&mut self, test: Op, failed: BlockId) {
        let holds = self.emit(test);
        self.continue_if(holds, true, failed);
    }

    fn test_length(&mut self, value: Reg, op: CompareOp, count: usize, failed: BlockId) {
        let (length, count) = (self.call_builtin("len", &[value]), self.integer(count));
        self.test(Op::Compare(op, length, count), failed);
    }

    /// Calls a helper that gives `MISSING` if there is no match.
    fn try_helper(&mut self, name: &'static str, arguments: &[Reg], failed: BlockId) -> Reg {
        let found = self.call_helper(("_patterns", name), arguments);
        self.continue_unless(found, Constant::Missing, failed);
        found
    }

    fn sequence_pattern(&mut self, items: &[Pattern], value: Reg, captures: &Captures, failed: BlockId) {
        let star = items.iter().position(|item| matches!(item.kind, PatternKind::Star(_)));
        let count = self.integer(items.len() - usize::from(star.is_some()));
        let helper = if star.is_some() { "sequence_of_at_least" } else { "sequence_of" };
        let sequence = self.try_helper(helper, &[value, count], failed);
        let is_wildcard =
            |item: &Pattern| matches!(item.kind, PatternKind::Star(None) | PatternKind::As(None, None));
        let wanted = items.iter().enumerate().filter(|(_, item)| !is_wildcard(item));
        // CPython indexes the subject around `*_`, and otherwise iterates over it.
        if let Some(star) = star.filter(|&star| is_wildcard(&items[star])) {
            for (index, item) in wanted {
                let part = if index < star {
                    self.sequence_part(sequence, index, items.len(), None)
                } else {
                    let distance = self.integer(items.len() - index);
                    self.call_helper(("_patterns", "item_from_end"), &[sequence, distance])
                };
                self.pattern(item, part, captures, failed);
            }
        } else if !items.iter().all(is_wildcard) {
            let parts = self.unpack(sequence, items.len(), star);
            wanted.for_each(|(index, item)| self.pattern(item, parts[index], captures, failed));
        }
    }

    fn mapping_pattern(
        &mut self,
        entries: &[(Expr, Pattern)],
        rest: Option<Name>,
        value: Reg,
        captures: &Captures,
        failed: BlockId,
    ) {
        let mapping = self.try_helper("as_mapping", &[value], failed);
        if !entries.is_empty() {
            self.test_length(mapping, CompareOp::Ge, entries.len(), failed);
        }
        let keys: Vec<Reg> = entries.iter().map(|(key, _)| self.expression(key)).collect();
        let is_literal = entries.iter().all(|(key, _)| key.constant().is_some());
        let mut found = vec![];
        for (index, &key) in keys.iter().enumerate() {
            for &earlier in &keys[..if is_literal { 0 } else { index }] {
                self.call_helper(("_patterns", "check_distinct"), &[earlier, key]);
            }
            found.push(self.try_helper("value_at", &[mapping, key], failed));
        }
        entries
            .iter()
            .zip(found)
            .for_each(|((_, pattern), item)| self.pattern(pattern, item, captures, failed));
        if let Some(name) = rest {
            let others = self.call_builtin("dict", &[mapping]);
            keys.into_iter().for_each(|key| self.effect(Op::DelItem(others, key)));
            self.copy_to(captures[&name], others);
        }
    }

    /// Gives the values for the positional patterns, and then for the keywords.
    fn class_pattern(
        &mut self,
        class: &Expr,
        positional: usize,
        keywords: &[(Name, Pattern)],
        value: Reg,
        failed: BlockId,
    ) -> Vec<Reg> {
        let class_value = self.expression(class);
        let known = self.program.likely_class(&self.env, self.scope, class);
        if self.program.static_class(&self.env, self.scope, class).is_none() {
            self.call_helper(("_patterns", "check_class"), &[class_value]);
            known.into_iter().filter(|_| positional > 0).for_each(|known| self.confirm_class(class, known));
        }
        let is_instance = self.call_builtin("isinstance", &[value, class_value]);
        self.continue_if(is_instance, true, failed);
        let Some(names) = self.positional_names(known, positional) else { return vec![] };
        let mut parts = if names.len() < positional { vec![value] } else { vec![] };
        let names: Vec<Name> = names.into_iter().chain(keywords.iter().map(|(name, _)| *name)).collect();
        for (index, &name) in names.iter().enumerate() {
            if let Some(known) = known.filter(|_| names[..index].contains(&name)) {
                let class = self.program.classes[known].name;
                self.type_error(format!("{class}() got multiple sub-patterns for attribute '{name}'"));
            }
            // To `getattr`, a default of `MISSING` is no default.
            let (name, absent) = (self.string(name), self.constant(Constant::Done));
            let part = self.call_builtin("getattr", &[value, name, absent]);
            self.continue_unless(part, Constant::Done, failed);
            parts.push(part);
        }
        parts
    }

    /// The attributes that `count` positional patterns match: none, if one matches the subject itself.
    /// `None` ends the path.
    fn positional_names(&mut self, class: Option<ClassId>, count: usize) -> Option<Vec<Name>> {
        if count == 0 {
            return Some(vec![]);
        }
        let Some((class, declared)) = class.and_then(|class| Some((class, self.program.match_args(class)?)))
        else {
            let message = "the attributes that this pattern matches are only known at run time";
            let reason = "positional patterns need a known class whose `__match_args__` is a literal";
            self.refuse(refusal(Code::DynamicShape, message, self.span, reason, "use keyword patterns"));
            return None;
        };
        let matches_self =
            declared.is_none() && SELF_MATCHING.iter().any(|base| self.program.derives_from(class, base));
        let mut names = declared.unwrap_or_default();
        let allowed = names.len() + usize::from(matches_self);
        if count > allowed {
            let (class, plural) = (self.program.classes[class].name, if allowed == 1 { "" } else { "s" });
            self.type_error(format!(
                "{class}() accepts {allowed} positional sub-pattern{plural} ({count} given)"
            ));
            return None;
        }
        names.truncate(count);
        Some(names)
    }

    pub(super) fn type_error(&mut self, message: String) {
        let (kind, message) = (self.helper(("_intrinsics", "TYPE_ERROR")), self.string(message));
        self.call_helper(("_intrinsics", "fail"), &[kind, message]);
        self.terminate(Terminator::Unreachable);
    }
}
