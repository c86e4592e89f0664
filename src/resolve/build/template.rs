//! `"...".format(...)` and `"..." % (...)` with a literal template, as the pieces of an f-string.
//!
//! A template that would raise, or that needs more than this file knows, is left to the library.

use super::Builder;
use crate::hir::{BinaryOp, Op, Reg};
use crate::ids::Name;
use crate::syntax::ast::{Arguments, Conversion, Expr, ExprKind};

enum Part {
    Text(String),
    Field { argument: usize, path: Vec<Step>, conversion: Option<Conversion>, spec: Vec<Part> },
}

enum Step {
    Attribute(Name),
    Index(i64),
    Key(Name),
}

impl Builder<'_> {
    pub(super) fn format_call(&mut self, template: Name, arguments: &Arguments) -> Option<Reg> {
        let mut parser = BraceParser { arguments, next_automatic: 0, is_manual: false };
        let parts = parser.parts(template.as_str(), true).filter(|_| !arguments.has_stars())?;
        let all = arguments.positional.iter().chain(arguments.keywords.iter().map(|(_, value)| value));
        let mut values: Vec<Reg> = all.map(|value| self.expression(value)).collect();
        let text = self.fill(&parts, &values);
        if self.program.version.releases_last_operand_first() {
            values.reverse();
        }
        self.keep_all(values);
        Some(text)
    }

    fn fill(&mut self, parts: &[Part], values: &[Reg]) -> Reg {
        let lower = |part: &Part| match part {
            Part::Text(text) => self.string(text.as_str()),
            Part::Field { argument, path, conversion, spec } => {
                let value = path.iter().fold(values[*argument], |value, step| self.follow(value, step));
                let value = self.convert(value, *conversion);
                let spec = (!spec.is_empty()).then(|| self.fill(spec, values));
                self.format_field(value, spec)
            }
        };
        let texts: Vec<Reg> = parts.iter().map(lower).collect();
        self.concatenate(&texts)
    }

    fn follow(&mut self, value: Reg, step: &Step) -> Reg {
        let op = match *step {
            Step::Attribute(name) => Op::GetAttr(value, name),
            Step::Index(index) => Op::GetItem(value, self.integer(index)),
            Step::Key(key) => Op::GetItem(value, self.string(key)),
        };
        self.emit(op)
    }

    pub(super) fn percent_format(&mut self, op: BinaryOp, left: &Expr, right: &Expr) -> Option<Reg> {
        let template =
            left.string().filter(|_| op == BinaryOp::Mod && matches!(right.kind, ExprKind::Tuple(_)))?;
        let (items, parts) = (right.plain_items()?, split_percent(template.as_str())?);
        if parts.iter().filter(|part| part.is_err()).count() != items.len() {
            return None;
        }
        let is_f_string = parts.iter().all(|part| part.as_ref().err().is_none_or(|field| is_simple(field)));
        let tuple = self.expressions(if is_f_string { &[] } else { items });
        let (mut values, mut items) = (tuple.iter().copied(), items.iter());
        let lower = |part: &Result<String, &str>| match part {
            Ok(text) => Some(self.string(text.as_str())),
            Err(field) => {
                let item = items.next()?;
                let value = values.next().unwrap_or_else(|| self.expression(item));
                Some(self.percent_field(field, value))
            }
        };
        let texts: Vec<Reg> = parts.iter().filter_map(lower).collect();
        self.keep_all(tuple.into_iter().rev());
        Some(self.concatenate(&texts))
    }

    fn percent_field(&mut self, field: &str, value: Reg) -> Reg {
        let conversion = match field {
            "%s" => Conversion::Str,
            "%r" => Conversion::Repr,
            "%d" => return self.call_helper(("_syntax", "percent_decimal"), &[value]),
            _ => {
                let (field, values) = (self.string(field), self.emit(Op::Tuple(vec![value])));
                return self.emit(Op::Binary(BinaryOp::Mod, field, values));
            }
        };
        let text = self.convert(value, Some(conversion));
        self.call_helper(("_intrinsics", "plain"), &[text])
    }
}

/// CPython compiles a template with only such fields as an f-string, which formats each item before it
/// evaluates the next.
fn is_simple(field: &str) -> bool {
    let sizes = field.trim_start_matches(['%', '-', '+', ' ', '#', '0']).strip_suffix(['s', 'r', 'a']);
    sizes.is_some_and(|sizes| sizes.split('.').all(|digits| digits.len() < 3))
}

/// Literal text as `Ok`, and each field with its `%` as `Err`.
fn split_percent(mut template: &str) -> Option<Vec<Result<String, &str>>> {
    let (mut parts, mut text) = (vec![], String::new());
    while let Some(start) = template.find('%') {
        text.push_str(&template[..start]);
        let body = template[start + 1..].trim_start_matches(['-', '+', ' ', '#']);
        let body = body.trim_start_matches(|c: char| c.is_ascii_digit());
        let body =
            body.strip_prefix('.').map_or(body, |rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
        let rest = body.strip_prefix(|c| "%acdeEfFgGiorsuxX".contains(c))?;
        match &template[start..template.len() - rest.len()] {
            "%%" => text.push('%'),
            field if field.ends_with('%') => return None,
            field => {
                parts.extend((!text.is_empty()).then(|| Ok(std::mem::take(&mut text))));
                parts.push(Err(field));
            }
        }
        template = rest;
    }
    text.push_str(template);
    parts.extend((!text.is_empty()).then_some(Ok(text)));
    Some(parts)
}

struct BraceParser<'a> {
    arguments: &'a Arguments,
    next_automatic: usize,
    is_manual: bool,
}

impl BraceParser<'_> {
    fn parts(&mut self, mut template: &str, may_nest: bool) -> Option<Vec<Part>> {
        let (mut parts, mut text) = (vec![], String::new());
        while let Some(start) = template.find(['{', '}']) {
            text.push_str(&template[..start]);
            template = &template[start..];
            if template.starts_with("{{") || template.starts_with("}}") {
                text.push_str(&template[..1]);
                template = &template[2..];
                continue;
            }
            let mut depth = 0;
            let end = template.strip_prefix('{')?.find(|c| {
                depth += i32::from(c == '{') - i32::from(c == '}');
                depth < 0
            })?;
            parts.extend((!text.is_empty()).then(|| Part::Text(std::mem::take(&mut text))));
            parts.push(self.field(&template[1..=end], may_nest)?);
            template = &template[end + 2..];
        }
        text.push_str(template);
        parts.extend((!text.is_empty()).then_some(Part::Text(text)));
        Some(parts)
    }

    fn field(&mut self, field: &str, may_nest: bool) -> Option<Part> {
        let (head, spec) = field.split_once(':').unwrap_or((field, ""));
        let (name, conversion) = match head.split_once('!') {
            None => (head, None),
            Some((name, "s")) => (name, Some(Conversion::Str)),
            Some((name, "r")) => (name, Some(Conversion::Repr)),
            Some((name, "a")) => (name, Some(Conversion::Ascii)),
            Some(_) => return None,
        };
        if !name.is_ascii() || name.contains(['{', '}']) || !may_nest && spec.contains('{') {
            return None;
        }
        let (first, steps) = name.split_at(name.find(['.', '[']).unwrap_or(name.len()));
        let argument = self.argument(first)?;
        Some(Part::Field { argument, path: path(steps)?, conversion, spec: self.parts(spec, false)? })
    }

    /// Counts the positional arguments first, and then the keywords.
    fn argument(&mut self, name: &str) -> Option<usize> {
        let count = self.arguments.positional.len();
        if !name.bytes().all(|byte| byte.is_ascii_digit()) {
            let mut keywords = self.arguments.keywords.iter();
            return Some(
                count + keywords.position(|(keyword, _)| keyword.is_some_and(|keyword| keyword == name))?,
            );
        }
        let index = if name.is_empty() { self.next_automatic } else { name.parse().ok()? };
        self.next_automatic += usize::from(name.is_empty());
        self.is_manual |= !name.is_empty();
        (index < count && !(self.is_manual && self.next_automatic > 0)).then_some(index)
    }
}

fn path(mut text: &str) -> Option<Vec<Step>> {
    let mut steps = vec![];
    while !text.is_empty() {
        let (step, rest) = match text.strip_prefix('.') {
            Some(rest) => rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len())),
            None => text.strip_prefix('[')?.split_once(']')?,
        };
        steps.push(match text.starts_with('.') {
            _ if step.is_empty() || step.starts_with('$') => return None,
            true => Step::Attribute(step.into()),
            false if step.bytes().all(|byte| byte.is_ascii_digit()) => Step::Index(step.parse().ok()?),
            false => Step::Key(step.into()),
        });
        text = rest;
    }
    Some(steps)
}
