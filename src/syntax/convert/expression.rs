//! Expressions and assignment targets.

use std::rc::Rc;

use rustpython_parser::ast as py;

use super::{Converter, Frame, normalized, require};
use crate::hir::{BinaryOp, CompareOp, Constant, UnaryOp, fold};
use crate::source::Span;
use crate::syntax::ast::{Arguments, Clause, Comparison, Comprehension, ComprehensionKind, Expr, ExprKind};
use crate::syntax::{Result, syntax_error};

/// CPython's limit on the digits of a decimal literal.
const MAX_DIGITS: usize = 4300;

impl Converter<'_> {
    pub fn expression(&mut self, expr: &py::Expr) -> Result<Expr> {
        let span = self.span(expr);
        Ok(Expr { kind: self.nested(span, |this| this.expression_kind(expr, span))?, span })
    }

    pub fn expressions(&mut self, exprs: &[py::Expr]) -> Result<Vec<Expr>> {
        super::convert_all(exprs, |expr| self.expression(expr))
    }

    pub fn optional(&mut self, expr: Option<&py::Expr>) -> Result<Option<Expr>> {
        expr.map(|expr| self.expression(expr)).transpose()
    }

    pub fn boxed(&mut self, expr: &py::Expr) -> Result<Box<Expr>> {
        self.expression(expr).map(Box::new)
    }

    /// An expression in a place where it may be starred.
    pub fn item(&mut self, expr: &py::Expr) -> Result<Expr> {
        let py::Expr::Starred(starred) = expr else { return self.expression(expr) };
        Ok(Expr { kind: ExprKind::Starred(self.boxed(&starred.value)?), span: self.span(expr) })
    }

    fn items(&mut self, exprs: &[py::Expr]) -> Result<Vec<Expr>> {
        super::convert_all(exprs, |expr| self.item(expr))
    }

    pub fn target(&mut self, expr: &py::Expr) -> Result<Expr> {
        let span = self.span(expr);
        let kind = match expr {
            py::Expr::Name(name) => ExprKind::Name(self.variable(&name.id, span)?),
            py::Expr::Attribute(e) => {
                ExprKind::Attribute(self.boxed(&e.value)?, self.variable(&e.attr, span)?)
            }
            py::Expr::Subscript(_) => return self.expression(expr),
            py::Expr::Tuple(py::ExprTuple { elts, .. }) | py::Expr::List(py::ExprList { elts, .. }) => {
                let stars = elts.iter().filter(|item| item.is_starred_expr()).count();
                require(stars <= 1, "multiple starred expressions in assignment", span)?;
                let item = |item: &py::Expr| {
                    let py::Expr::Starred(starred) = item else { return self.target(item) };
                    let kind = ExprKind::Starred(Box::new(self.target(&starred.value)?));
                    Ok(Expr { kind, span: self.span(item) })
                };
                ExprKind::Tuple(elts.iter().map(item).collect::<Result<_>>()?)
            }
            py::Expr::Starred(_) => {
                return Err(syntax_error("starred assignment target must be in a list or tuple", span));
            }
            py::Expr::Call(_) => return Err(syntax_error("cannot assign to function call", span)),
            py::Expr::Constant(_) => return Err(syntax_error("cannot assign to literal", span)),
            _ => return Err(syntax_error("cannot assign to expression", span)),
        };
        Ok(Expr { kind, span })
    }

    fn expression_kind(&mut self, expr: &py::Expr, span: Span) -> Result<ExprKind> {
        use ComprehensionKind as Kind;
        use py::Expr as E;
        Ok(match expr {
            E::Constant(e) => self.constant(&e.value, span)?,
            E::JoinedStr(e) => ExprKind::FString(self.pieces(&e.values)?),
            E::FormattedValue(_) => ExprKind::FString(self.pieces(std::slice::from_ref(expr))?),
            E::Name(e) if e.id.as_str() == "__debug__" => ExprKind::Constant(Constant::Bool(true)),
            E::Name(e) => ExprKind::Name(self.mangled(&e.id)),
            E::Attribute(e) => ExprKind::Attribute(self.boxed(&e.value)?, self.mangled(&e.attr)),
            E::Subscript(e) => {
                let mut index = self.item(&e.slice)?;
                if index.is_starred() {
                    index = Expr { span: index.span, kind: ExprKind::Tuple(vec![index]) };
                }
                ExprKind::Subscript(self.boxed(&e.value)?, Box::new(index))
            }
            E::Slice(e) => {
                let [lower, upper, step] =
                    [&e.lower, &e.upper, &e.step].map(|part| self.optional(part.as_deref()));
                ExprKind::Slice(Box::new([lower?, upper?, step?]))
            }
            E::Starred(_) => return Err(syntax_error("can't use starred expression here", span)),
            E::Tuple(e) => ExprKind::Tuple(self.items(&e.elts)?),
            E::List(e) => ExprKind::List(self.items(&e.elts)?),
            E::Set(e) => ExprKind::Set(self.items(&e.elts)?),
            E::Dict(e) => {
                let entry = |(key, value): (&Option<E>, _)| {
                    Ok((self.optional(key.as_ref())?, self.expression(value)?))
                };
                ExprKind::Dict(e.keys.iter().zip(&e.values).map(entry).collect::<Result<_>>()?)
            }
            E::UnaryOp(e) => self.unary(e)?,
            E::BinOp(e) => {
                let (op, left, right) = (operator(e.op), self.boxed(&e.left)?, self.boxed(&e.right)?);
                let folded = left.constant().zip(right.constant()).and_then(|(a, b)| fold::binary(op, a, b));
                folded.map_or(ExprKind::Binary(op, left, right), ExprKind::Constant)
            }
            E::BoolOp(e) => {
                ExprKind::Logical { is_and: e.op == py::BoolOp::And, operands: self.expressions(&e.values)? }
            }
            E::Compare(e) => {
                let rest =
                    e.ops.iter().copied().map(comparison).zip(self.expressions(&e.comparators)?).collect();
                ExprKind::Compare(self.boxed(&e.left)?, rest)
            }
            E::IfExp(e) => ExprKind::Conditional {
                test: self.boxed(&e.test)?,
                then: self.boxed(&e.body)?,
                otherwise: self.boxed(&e.orelse)?,
            },
            E::NamedExpr(e) => {
                let name =
                    self.target(&e.target)?.name().ok_or_else(|| syntax_error("invalid syntax", span))?;
                ExprKind::Walrus(name, self.boxed(&e.value)?)
            }
            E::Call(e) => ExprKind::Call(self.boxed(&e.func)?, self.arguments(&e.args, &e.keywords)?),
            E::Lambda(e) => ExprKind::Lambda(self.lambda(e, span)?),
            E::ListComp(e) => self.comprehension(Kind::List, &e.generators, &e.elt, None, span)?,
            E::SetComp(e) => self.comprehension(Kind::Set, &e.generators, &e.elt, None, span)?,
            E::DictComp(e) => self.comprehension(Kind::Dict, &e.generators, &e.key, Some(&e.value), span)?,
            E::GeneratorExp(e) => self.comprehension(Kind::Generator, &e.generators, &e.elt, None, span)?,
            E::Await(e) => {
                require(self.can_await(), "'await' outside async function", span)?;
                ExprKind::Await(self.boxed(&e.value)?)
            }
            E::Yield(e) => {
                require(
                    !matches!(self.frame, Frame::Module | Frame::Class),
                    "'yield' outside function",
                    span,
                )?;
                ExprKind::Yield(self.optional(e.value.as_deref())?.map(Box::new))
            }
            E::YieldFrom(e) => {
                require(
                    !matches!(self.frame, Frame::Module | Frame::Class),
                    "'yield' outside function",
                    span,
                )?;
                require(self.frame != Frame::AsyncFunction, "'yield from' inside async function", span)?;
                ExprKind::YieldFrom(self.boxed(&e.value)?)
            }
        })
    }

    fn can_await(&self) -> bool {
        matches!(self.frame, Frame::AsyncFunction | Frame::GeneratorExpression)
    }

    pub fn constant(&self, constant: &py::Constant, span: Span) -> Result<ExprKind> {
        Ok(ExprKind::Constant(match constant {
            py::Constant::None => Constant::None,
            py::Constant::Bool(value) => Constant::Bool(*value),
            py::Constant::Int(value) => {
                let text = self.input.slice(span);
                let is_short =
                    text.starts_with('0') || text.bytes().filter(u8::is_ascii_digit).count() <= MAX_DIGITS;
                require(is_short, "exceeds the limit (4300 digits) for integer string conversion", span)?;
                fold::integer(value)
            }
            py::Constant::Float(value) => Constant::Float(value.to_bits()),
            py::Constant::Ellipsis => Constant::Ellipsis,
            py::Constant::Str(text) => return Ok(self.string(text)),
            py::Constant::Bytes(bytes) => {
                return Ok(ExprKind::Bytes(bytes.iter().copied().map(char::from).collect::<String>().into()));
            }
            py::Constant::Complex { imag, .. } => return Ok(ExprKind::Imaginary(*imag)),
            py::Constant::Tuple(_) => unreachable!("only an optimiser makes constant tuples"),
        }))
    }

    fn unary(&mut self, expr: &py::ExprUnaryOp) -> Result<ExprKind> {
        let operand = self.boxed(&expr.operand)?;
        let op = match expr.op {
            py::UnaryOp::Not => return Ok(ExprKind::Not(operand)),
            py::UnaryOp::Invert => UnaryOp::Invert,
            py::UnaryOp::UAdd => UnaryOp::Positive,
            py::UnaryOp::USub => UnaryOp::Negative,
        };
        let folded = operand.constant().and_then(|constant| fold::unary(op, constant));
        Ok(folded.map_or(ExprKind::Unary(op, operand), ExprKind::Constant))
    }

    pub fn arguments(&mut self, positional: &[py::Expr], keywords: &[py::Keyword]) -> Result<Arguments> {
        let mut arguments = Arguments { positional: self.items(positional)?, keywords: vec![] };
        for keyword in keywords {
            self.variable(keyword.arg.as_deref().unwrap_or_default(), self.span(keyword))?;
            arguments
                .keywords
                .push((keyword.arg.as_deref().map(normalized), self.expression(&keyword.value)?));
        }
        if positional.len() + keywords.len() > 1 {
            for generator in positional.iter().filter_map(py::Expr::as_generator_exp_expr) {
                let span = self.span(generator);
                let text = self.input.slice(span);
                let is_enclosed = text.starts_with('(') && text.ends_with(')');
                require(is_enclosed, "Generator expression must be parenthesized", span)?;
            }
        }
        Ok(arguments)
    }

    fn comprehension(
        &mut self,
        kind: ComprehensionKind,
        generators: &[py::Comprehension],
        element: &py::Expr,
        value: Option<&py::Expr>,
        span: Span,
    ) -> Result<ExprKind> {
        let mut outermost = Some(self.expression(&generators[0].iter)?);
        let frame =
            if kind == ComprehensionKind::Generator { Frame::GeneratorExpression } else { self.frame };
        self.in_frame(frame, |this| {
            let mut clauses = vec![];
            for clause in generators {
                let message = "asynchronous comprehension outside of an asynchronous function";
                require(!clause.is_async || this.can_await(), message, span)?;
                clauses.push(Clause {
                    target: this.target(&clause.target)?,
                    iterable: outermost.take().map_or_else(|| this.expression(&clause.iter), Ok)?,
                    conditions: this.expressions(&clause.ifs)?,
                    is_async: clause.is_async,
                });
            }
            let (element, value, scope) =
                (this.expression(element)?, this.optional(value)?, this.new_scope());
            Ok(ExprKind::Comprehension(Rc::new(Comprehension { kind, scope, span, clauses, element, value })))
        })
    }
}

pub fn operator(op: py::Operator) -> BinaryOp {
    match op {
        py::Operator::Add => BinaryOp::Add,
        py::Operator::Sub => BinaryOp::Sub,
        py::Operator::Mult => BinaryOp::Mul,
        py::Operator::MatMult => BinaryOp::MatMul,
        py::Operator::Div => BinaryOp::TrueDiv,
        py::Operator::FloorDiv => BinaryOp::FloorDiv,
        py::Operator::Mod => BinaryOp::Mod,
        py::Operator::Pow => BinaryOp::Pow,
        py::Operator::LShift => BinaryOp::LShift,
        py::Operator::RShift => BinaryOp::RShift,
        py::Operator::BitAnd => BinaryOp::And,
        py::Operator::BitOr => BinaryOp::Or,
        py::Operator::BitXor => BinaryOp::Xor,
    }
}

fn comparison(op: py::CmpOp) -> Comparison {
    match op {
        py::CmpOp::Eq => Comparison::Rich(CompareOp::Eq),
        py::CmpOp::NotEq => Comparison::Rich(CompareOp::Ne),
        py::CmpOp::Lt => Comparison::Rich(CompareOp::Lt),
        py::CmpOp::LtE => Comparison::Rich(CompareOp::Le),
        py::CmpOp::Gt => Comparison::Rich(CompareOp::Gt),
        py::CmpOp::GtE => Comparison::Rich(CompareOp::Ge),
        py::CmpOp::Is => Comparison::Is { negated: false },
        py::CmpOp::IsNot => Comparison::Is { negated: true },
        py::CmpOp::In => Comparison::In { negated: false },
        py::CmpOp::NotIn => Comparison::In { negated: true },
    }
}
