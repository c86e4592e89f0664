//! Tuple, list, set and dict displays.

use super::Builder;
use crate::hir::{Argument, Constant, Op, Reg};
use crate::resolve::functions::Helper;
use crate::syntax::ast::{Expr, ExprKind};

/// A longer display stores its items through calls that are not inlined.
const INLINE_ITEMS: usize = 4;
/// CPython evaluates up to this many items before it stores, and so hashes, the first.
const STACKED_ITEMS: usize = 30;
const STACKED_PAIRS: usize = 15;
const PAIRS_IN_A_PART: usize = 17;
/// How many entries a dict has room for when it first has any.
const TINY_DICT: usize = 2;
const SMALLEST_DICT: usize = 5;
/// Up to this many constants are quicker to compare with than to look up.
const COMPARED_ITEMS: usize = 8;
pub(super) const CONSTANT_SET: Helper = ("_syntax", "constant_set");

impl Builder<'_> {
    pub(super) fn tuple(&mut self, items: &[Expr]) -> Reg {
        if !items.iter().any(Expr::is_starred) {
            let items = self.expressions(items);
            return self.emit(Op::Tuple(items));
        }
        let arguments = self.positional(items, true);
        let pack = self.helper(("_syntax", "pack"));
        self.emit(Op::Call(pack, arguments))
    }

    fn is_compact(&self, count: usize) -> bool {
        count > INLINE_ITEMS || self.runs_once()
    }

    /// Evaluates the leading items that CPython has on its stack before it makes the container.
    fn stacked<'e>(&mut self, items: &'e [Expr]) -> (Vec<Reg>, &'e [Expr]) {
        let plain = items.iter().position(Expr::is_starred).unwrap_or(items.len());
        let (leading, rest) = items.split_at(if items.len() > STACKED_ITEMS { 0 } else { plain });
        (self.expressions(leading), rest)
    }

    /// Displays that go into one container end with one type. Saying so from the start spares inference a copy of
    /// the container's methods for each row of a table.
    fn group_displays<'e>(&mut self, neighbours: impl IntoIterator<Item = &'e Expr>) {
        let (mut lists, mut dicts) = ((vec![], vec![]), (vec![], vec![]));
        let mut columns: Vec<Vec<&Expr>> = vec![];
        for expr in neighbours {
            match &expr.kind {
                ExprKind::List(items) => {
                    lists.0.push(expr.span);
                    lists.1.extend(items);
                }
                ExprKind::Dict(entries) => {
                    dicts.0.push(expr.span);
                    dicts.1.extend(values(entries));
                }
                ExprKind::Tuple(items) => {
                    columns.resize(columns.len().max(items.len()), vec![]);
                    columns.iter_mut().zip(items).for_each(|(column, item)| column.push(item));
                }
                _ => {}
            }
        }
        for (spans, contents) in [lists, dicts].into_iter().filter(|(spans, _)| spans.len() > 1) {
            spans.iter().for_each(|&span| _ = self.display_groups.entry(span).or_insert(spans[0].start));
            self.group_displays(contents);
        }
        columns.into_iter().for_each(|column| self.group_displays(column));
    }

    pub(super) fn list(&mut self, items: &[Expr]) -> Reg {
        self.group_displays(items);
        let (stacked, rest) = self.stacked(items);
        let (list, is_compact) = (self.empty_container("list"), self.is_compact(items.len()));
        if !items.is_empty() && !self.runs_once() {
            let count = self.integer(items.len());
            let count = self.call_helper(("_intrinsics", "word"), &[count]);
            self.call_method(list, "$reserve", &[count]);
        }
        let append = |this: &mut Self, item| match is_compact {
            true => this.call_helper(("_syntax", "append_item"), &[list, item]),
            false => this.call_method(list, "append", &[item]),
        };
        stacked.into_iter().for_each(|item| _ = append(self, item));
        for item in rest {
            if let ExprKind::Starred(inner) = &item.kind {
                let values = self.expression(inner);
                self.call_helper(("_syntax", "extend_list"), &[list, values]);
            } else {
                let item = self.expression(item);
                append(self, item);
            }
        }
        list
    }

    pub(super) fn set(&mut self, items: &[Expr]) -> Reg {
        if items.len() > 2 && items.iter().all(is_literal) {
            let frozen = self.frozen_set(items);
            return self.call_builtin("set", &[frozen]);
        }
        let (stacked, rest) = self.stacked(items);
        let set = self.empty_container("set");
        stacked.into_iter().for_each(|item| _ = self.call_method(set, "add", &[item]));
        for item in rest {
            let (method, value) =
                if let ExprKind::Starred(inner) = &item.kind { ("update", &**inner) } else { ("add", item) };
            let value = self.expression(value);
            self.call_method(set, method, &[value]);
        }
        set
    }

    /// The constant that CPython's compiler makes of a set of literals.
    fn frozen_set(&mut self, items: &[Expr]) -> Reg {
        if let Some(constants) = items.iter().map(Expr::constant).collect::<Option<Vec<Constant>>>() {
            let binding = self.program.hoisted_call(CONSTANT_SET, constants);
            return self.load(binding);
        }
        let items = self.expressions(items);
        self.constant_set(&items)
    }

    /// Many items go through a list, since the time to compile a call grows with the square of its arguments.
    pub(super) fn constant_set(&mut self, items: &[Reg]) -> Reg {
        if items.len() <= STACKED_ITEMS {
            return self.call_helper(CONSTANT_SET, items);
        }
        let list = self.empty_container("list");
        items.iter().for_each(|&item| _ = self.call_helper(("_syntax", "append_item"), &[list, item]));
        let make = self.helper(CONSTANT_SET);
        self.emit(Op::Call(make, vec![Argument::Star(list)]))
    }

    pub(super) fn dict(&mut self, entries: &[(Option<Expr>, Expr)]) -> Reg {
        let is_literal_key = |(key, _): &(Option<Expr>, Expr)| key.as_ref().is_none_or(is_literal);
        if entries.iter().all(is_literal_key) || !self.program.defines_key_methods() {
            return self.whole_dict(entries, self.runs_once());
        }
        // The keys can tell that CPython builds it in parts, and how large each starts.
        let runs = entries.chunk_by(|a, b| a.0.is_some() && b.0.is_some());
        let mut parts = runs.flat_map(|run| run.chunks(PAIRS_IN_A_PART));
        let dict = self.whole_dict(parts.next().unwrap_or_default(), false);
        for part in parts {
            let part = match part {
                [(None, mapping)] => self.expression(mapping),
                _ => self.whole_dict(part, false),
            };
            self.call_helper(("_syntax", "merge_dict"), &[dict, part]);
        }
        dict
    }

    fn whole_dict(&mut self, entries: &[(Option<Expr>, Expr)], is_cold: bool) -> Reg {
        self.group_displays(values(entries));
        let (dict, is_compact) = (self.empty_container("dict"), self.is_compact(entries.len()));
        let is_plain = entries.iter().all(|(key, _)| key.is_some());
        if is_plain && (SMALLEST_DICT + 1..=STACKED_PAIRS).contains(&entries.len()) && !is_cold {
            let count = self.integer(entries.len());
            let count = self.call_helper(("_intrinsics", "word"), &[count]);
            self.call_method(dict, "$expect", &[count]);
        } else if is_plain && (TINY_DICT + 1..=SMALLEST_DICT).contains(&entries.len()) && !is_cold {
            self.call_method(dict, "$expect_few", &[]);
        }
        let store = |this: &mut Self, (index, value)| match is_compact {
            true => _ = this.call_helper(("_syntax", "store_item"), &[dict, index, value]),
            false => this.effect(Op::SetItem { object: dict, index, value }),
        };
        for run in entries.chunk_by(|a, b| a.0.is_some() && b.0.is_some()) {
            let mut stacked = vec![];
            for (key, value) in run {
                let (key, value) = (key.as_ref().map(|key| self.expression(key)), self.expression(value));
                match key {
                    None => _ = self.call_helper(("_syntax", "merge_dict"), &[dict, value]),
                    Some(key) if run.len() > STACKED_PAIRS => store(self, (key, value)),
                    Some(key) => stacked.push((key, value)),
                }
            }
            stacked.iter().for_each(|&pair| store(self, pair));
            self.keep_all(stacked.into_iter().rev().flat_map(|(key, value)| [value, key]));
        }
        dict
    }

    /// A value that is only iterated over or searched, for which a display need not be mutable.
    pub(super) fn read_only(&mut self, expr: &Expr) -> Reg {
        self.at(expr.span, |this| match &expr.kind {
            ExprKind::List(items) if items.len() <= STACKED_ITEMS && expr.plain_items().is_some() => {
                this.tuple(items)
            }
            ExprKind::Set(items) if items.iter().all(is_literal) => this.frozen_set(items),
            _ => this.expression(expr),
        })
    }

    /// `item in container`
    pub(super) fn membership(&mut self, item: Reg, container: &Expr) -> Reg {
        let container = match &container.kind {
            ExprKind::Set(items)
                if items.len() <= COMPARED_ITEMS && items.iter().all(|i| i.constant().is_some()) =>
            {
                let constants = self.tuple(items);
                return self.call_helper(("_syntax", "is_among"), &[item, constants]);
            }
            _ => self.read_only(container),
        };
        self.emit(Op::Contains { container, item })
    }
}

fn values(entries: &[(Option<Expr>, Expr)]) -> impl Iterator<Item = &Expr> {
    entries.iter().filter_map(|(key, value)| key.as_ref().and(Some(value)))
}

fn is_literal(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Tuple(items) => items.iter().all(is_literal),
        kind => matches!(kind, ExprKind::Constant(_) | ExprKind::Bytes(_) | ExprKind::Imaginary(_)),
    }
}
