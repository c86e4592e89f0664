//! Calls, and `super`.

use super::Builder;
use crate::diagnostics::Code;
use crate::hir::{Argument, BinaryOp, Binding, ClassId, Constant, Op, Reg};
use crate::ids::Name;
use crate::resolve::refusal;
use crate::resolve::scope::{Lookup, ScopeKind};
use crate::syntax::ast::{Arguments, Expr, ExprKind};

/// More are passed as one tuple, because the library is specialised for each tail of a fixed `*args`.
const MAX_SEPARATE_ARGUMENTS: usize = 48;

type Keyword = (Option<Name>, Expr);

fn are_both_named(first: &Keyword, second: &Keyword) -> bool {
    first.0.is_some() && second.0.is_some()
}

/// CPython reads each `**mapping` as it comes to it. These are the keywords for which later code could tell.
fn merged_early(arguments: &Arguments) -> &[Keyword] {
    let keywords = &arguments.keywords[..];
    let with_code = keywords.iter().rposition(|(_, value)| !value.is_atom()).map_or(0, |last| last + 1);
    let last_group = keywords[..with_code].chunk_by(are_both_named).next_back().unwrap_or_default();
    let before = &keywords[..with_code - last_group.len()];
    if before.iter().any(|(name, _)| name.is_none()) { before } else { &[] }
}

impl Builder<'_> {
    pub(super) fn call(&mut self, call: &Expr, callee: &Expr, arguments: &Arguments) -> Reg {
        if let Some(class) = self.program.functional_class(&self.env, self.scope, call) {
            return self.define_functional_class(class, arguments);
        }
        let function = match &callee.kind {
            ExprKind::Attribute(object, name) if merged_early(arguments).is_empty() => {
                match self.at(callee.span, |this| this.module_attribute(object, *name)) {
                    Some(function) => function,
                    None => return self.method_call(object, *name, arguments),
                }
            }
            _ => self.expression(callee),
        };
        if let [value, classes] = &arguments.positional[..]
            && matches!(classes.kind, ExprKind::Binary(..))
            && !value.is_starred()
            && arguments.keywords.is_empty()
            && matches!(
                self.program.library_item(&self.env, self.scope, callee),
                Some("isinstance" | "issubclass")
            )
            && let Some(members) = self.union_members(classes)
        {
            let value = self.expression(value);
            let members = members.into_iter().map(|member| self.class_or_none_type(member)).collect();
            let classes = self.emit(Op::Tuple(members));
            return self.call_value(function, &[value, classes]);
        }
        let arguments = self.arguments(Some(function), arguments);
        self.emit(Op::Call(function, arguments))
    }

    fn method_call(&mut self, object: &Expr, name: Name, arguments: &Arguments) -> Reg {
        if name == "format"
            && let Some(text) = object.string().and_then(|template| self.format_call(template, arguments))
        {
            return text;
        }
        let name = self.env.attribute(name);
        if let Some((class, receiver)) = self.super_object(object) {
            let arguments = self.arguments(None, arguments);
            return self.emit(Op::CallSuper { class, receiver, name, arguments });
        }
        let object = self.expression(object);
        let method = self.emit(Op::LoadMethod(object, name));
        let arguments = self.arguments(None, arguments);
        self.emit(Op::CallMethod { object, name, method, arguments })
    }

    /// A call that has keywords to merge early must give its `callee`.
    fn arguments(&mut self, callee: Option<Reg>, arguments: &Arguments) -> Vec<Argument> {
        let Arguments { positional, keywords } = arguments;
        let keywords_run_code = keywords.iter().any(|(_, value)| !value.is_atom());
        // CPython spreads a lone `*value` at the call, and any other as it comes to it.
        let mut lowered = self.positional(positional, positional.len() > 1 && keywords_run_code);
        if positional.len() > MAX_SEPARATE_ARGUMENTS && !positional.iter().any(Expr::is_starred) {
            let items = lowered.iter().map(|argument| argument.register()).collect();
            lowered = vec![Argument::Star(self.emit(Op::Tuple(items)))];
        }
        let early = merged_early(arguments);
        if let Some(callee) = callee.filter(|_| !early.is_empty()) {
            lowered.push(Argument::DoubleStar(self.gathered(callee, early)));
        }
        lowered
            .extend(keywords[early.len()..].iter().map(|(name, value)| self.keyword_argument(*name, value)));
        lowered
    }

    fn gathered(&mut self, callee: Reg, keywords: &[Keyword]) -> Reg {
        let record_of = self.helper(("_calls", "record_of"));
        let mut gathered = self.emit(Op::Call(record_of, vec![]));
        for group in keywords.chunk_by(are_both_named) {
            let group =
                group.iter().map(|(name, value)| self.keyword_argument(*name, value)).collect::<Vec<_>>();
            let later = match group[0] {
                Argument::DoubleStar(mapping) => mapping,
                _ => self.emit(Op::Call(record_of, group)),
            };
            gathered = self.call_helper(("_calls", "gather_keywords"), &[callee, gathered, later]);
        }
        gathered
    }

    pub(super) fn keyword_argument(&mut self, name: Option<Name>, value: &Expr) -> Argument {
        let value = self.argument(value);
        name.map_or(Argument::DoubleStar(value), |name| Argument::Keyword(name, value))
    }

    pub(super) fn positional(&mut self, items: &[Expr], code_follows: bool) -> Vec<Argument> {
        let runs_code =
            |item: &Expr| !if let ExprKind::Starred(inner) = &item.kind { inner } else { item }.is_atom();
        let last_code = items.iter().rposition(runs_code);
        let lower = |(index, item): (usize, &Expr)| {
            let ExprKind::Starred(inner) = &item.kind else {
                return Argument::Positional(self.argument(item));
            };
            let mut value = self.expression(inner);
            if code_follows || last_code.is_some_and(|last| last > index) {
                value = self.call_helper(("_syntax", "starred"), &[value]);
            }
            Argument::Star(value)
        };
        items.iter().enumerate().map(lower).collect()
    }

    /// The operands of `A | B | None`, if all are known.
    fn union_members<'e>(&mut self, union: &'e Expr) -> Option<Vec<&'e Expr>> {
        if let ExprKind::Binary(BinaryOp::Or, left, right) = &union.kind {
            return Some([self.union_members(left)?, self.union_members(right)?].concat());
        }
        let member = self.program.static_value(&self.env, self.scope, union)?;
        (matches!(member, Binding::Class(_)) || union.constant() == Some(Constant::None)).then(|| vec![union])
    }

    fn class_or_none_type(&mut self, member: &Expr) -> Reg {
        if member.constant().is_some() {
            self.helper(("_object", "NoneType"))
        } else {
            self.expression(member)
        }
    }

    /// The class and receiver, if `object` calls `super` in a way that can be compiled.
    pub(super) fn super_object(&mut self, object: &Expr) -> Option<(ClassId, Reg)> {
        let (callee, arguments) = object.split_call();
        let name = callee.name().filter(|name| *name == "super")?;
        let arguments =
            arguments.filter(|arguments| arguments.keywords.is_empty() && !arguments.has_stars())?;
        if self.env.scopes.lookup(self.scope, name) != Lookup::Outside {
            return None;
        }
        match &arguments.positional[..] {
            [] => self.at(object.span, Self::implicit_super),
            [class, receiver] => {
                let id = self.program.likely_class(&self.env, self.scope, class)?;
                self.confirm_class(class, id);
                Some((id, self.expression(receiver)))
            }
            _ => None,
        }
    }

    fn implicit_super(&mut self) -> Option<(ClassId, Reg)> {
        let scopes = self.env.scopes.clone();
        let class = match scopes.lookup(self.frame, "__class__".into()) {
            Lookup::Class(scope) => self.program.class_of_scope(&self.env, scope)?,
            _ => self.env.class?,
        };
        if self.env.is_user() && self.program.has_stale_methods(class) {
            return None;
        }
        // Before 3.12 a comprehension has a frame of its own, in which `super()` fails.
        let is_direct =
            self.scope == self.frame || self.program.version.inlines_comprehensions() || !self.env.is_user();
        let frame = Some(&scopes.scopes[self.frame])
            .filter(|frame| frame.kind == ScopeKind::Function && is_direct)?;
        let receiver = frame.receiver?;
        Some((class, self.in_scope(self.frame, |this| this.read(receiver))))
    }

    /// Evaluates `expr`, and refuses the program unless it gives the class that was assumed.
    pub(super) fn confirm_class(&mut self, expr: &Expr, class: ClassId) {
        let value = self.expression(expr);
        if self.program.static_class(&self.env, self.scope, expr) == Some(class) {
            return;
        }
        let (assumed, confirmed) = (self.load(Binding::Class(class)), self.new_block());
        let is_same = self.emit(Op::Is(value, assumed));
        self.continue_if(is_same, false, confirmed);
        let reason = "it is assigned more than once, or a decorator may replace it";
        let help = "name a class that has a single `class` statement";
        self.refuse(refusal(
            Code::DynamicShape,
            "this class is only known at run time",
            expr.span,
            reason,
            help,
        ));
        self.start(confirmed);
    }
}
