//! The operators that need no library call: those on literals and words, and those on ints and floats that
//! cannot fail. Here `None` means that the operator is not one of them.

use super::Frame;
use crate::hir::{BinaryOp, CompareOp, Constant, UnaryOp, fold};
use crate::infer::specs::Operator;
use crate::infer::typed::Value;
use crate::infer::types::{Atom, Family};
use crate::mir::Prim;

#[derive(Clone, Copy, PartialEq)]
enum Domain {
    Bool,
    Int,
    Float,
    Word,
}

impl Frame<'_, '_> {
    pub(super) fn numeric_unary(&mut self, op: UnaryOp, operand: Value) -> Option<Value> {
        if let Some(result) = as_constant(self.atom(operand)).and_then(|it| as_literal(fold::unary(op, it)?))
        {
            return Some(self.constant(result));
        }
        let (prim, number) = match (op, self.atom(operand)) {
            (UnaryOp::Negative, Atom::Word) => (Prim::WordSub, 0),
            (UnaryOp::Invert, Atom::Word) => (Prim::WordXor, -1),
            _ => return None,
        };
        let number = self.constant(Atom::IntLiteral(number));
        Some(self.prim(prim, &[number, operand]))
    }

    pub(super) fn numeric(&mut self, operator: Operator, left: Value, right: Value) -> Option<Value> {
        if let Some(result) = folded(operator, self.atom(left), self.atom(right)) {
            return Some(self.constant(result));
        }
        let domain = domain(self.atom(left), self.atom(right))?;
        let (prim, is_swapped, is_negated) = match operator {
            Operator::Binary(op) | Operator::InPlace(op) => (arithmetic(op, domain)?, false, false),
            Operator::Compare(op) => {
                let [equal, less, at_most] = match domain {
                    Domain::Bool | Domain::Int => [Prim::IntEq, Prim::IntLt, Prim::IntLe],
                    Domain::Float => [Prim::FloatEq, Prim::FloatLt, Prim::FloatLe],
                    Domain::Word => [Prim::WordEq, Prim::WordLt, Prim::WordLe],
                };
                match op {
                    CompareOp::Eq | CompareOp::Ne => (equal, false, op == CompareOp::Ne),
                    CompareOp::Lt | CompareOp::Gt => (less, op == CompareOp::Gt, false),
                    CompareOp::Le | CompareOp::Ge => (at_most, op == CompareOp::Ge, false),
                }
            }
        };
        let mut args = if is_swapped { [right, left] } else { [left, right] };
        if prim.signature().0[0] == crate::mir::Lane::Int {
            args = [self.plain(args[0])?, self.plain(args[1])?];
            if !matches!(operator, Operator::Compare(_)) && self.inference.arithmetic_expects_room {
                self.expect_room("", &args);
            }
        }
        let result = self.prim(prim, &args);
        Some(if is_negated { self.not(result) } else { result })
    }
}

fn domain(left: Atom, right: Atom) -> Option<Domain> {
    let is_int = |atom: Atom| atom.is_bool() || atom.family() == Family::Int;
    let either = |test: fn(Atom, Atom) -> bool| test(left, right) || test(right, left);
    // A literal that a float holds exactly behaves as that float.
    let is_float_pair = |a: Atom, b: Atom| match (a.family(), b) {
        (Family::Float, Atom::IntLiteral(number)) => number.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS,
        (family, _) => family == Family::Float && b.family() == Family::Float,
    };
    if left.is_bool() && right.is_bool() {
        Some(Domain::Bool)
    } else if is_int(left) && is_int(right) {
        Some(Domain::Int)
    } else if either(is_float_pair) {
        Some(Domain::Float)
    } else {
        either(|a, b| a == Atom::Word && matches!(b, Atom::Word | Atom::IntLiteral(_)))
            .then_some(Domain::Word)
    }
}

fn arithmetic(op: BinaryOp, domain: Domain) -> Option<Prim> {
    use BinaryOp::*;
    Some(match (domain, op) {
        (Domain::Bool, And) => Prim::BoolAnd,
        (Domain::Bool, Or) => Prim::BoolOr,
        (Domain::Bool, Xor) => Prim::BoolXor,
        (Domain::Bool | Domain::Int, Add) => Prim::IntAdd,
        (Domain::Bool | Domain::Int, Sub) => Prim::IntSub,
        (Domain::Bool | Domain::Int, Mul) => Prim::IntMul,
        (Domain::Int, And) => Prim::IntAnd,
        (Domain::Int, Or) => Prim::IntOr,
        (Domain::Int, Xor) => Prim::IntXor,
        (Domain::Float, Add) => Prim::FloatAdd,
        (Domain::Float, Sub) => Prim::FloatSub,
        (Domain::Float, Mul) => Prim::FloatMul,
        (Domain::Word, Add) => Prim::WordAdd,
        (Domain::Word, Sub) => Prim::WordSub,
        (Domain::Word, Mul) => Prim::WordMul,
        (Domain::Word, FloorDiv) => Prim::WordDiv,
        (Domain::Word, Mod) => Prim::WordRem,
        (Domain::Word, And) => Prim::WordAnd,
        (Domain::Word, Or) => Prim::WordOr,
        (Domain::Word, Xor) => Prim::WordXor,
        (Domain::Word, LShift) => Prim::WordShl,
        (Domain::Word, RShift) => Prim::WordShr,
        _ => return None,
    })
}

fn folded(operator: Operator, left: Atom, right: Atom) -> Option<Atom> {
    if !left.is_literal() || !right.is_literal() {
        return None;
    }
    let (left, right) = (as_constant(left)?, as_constant(right)?);
    match operator {
        Operator::Binary(op) | Operator::InPlace(op) => as_literal(fold::binary(op, left, right)?),
        Operator::Compare(op) => fold::compare(op, left, right).map(Atom::bool),
    }
}

fn as_constant(atom: Atom) -> Option<Constant> {
    match atom {
        Atom::IntLiteral(number) => Some(fold::integer(&number.into())),
        Atom::FloatLiteral(bits) => Some(Constant::Float(bits)),
        Atom::StrLiteral(text) => Some(Constant::Str(text)),
        _ => None,
    }
}

/// The atom of a number or a string, if a type can hold its value.
fn as_literal(constant: Constant) -> Option<Atom> {
    match constant {
        Constant::Int(value) => Some(Atom::IntLiteral(value.into())),
        Constant::BigInt(digits) => digits.parse().ok().map(Atom::IntLiteral),
        Constant::Float(bits) => Some(Atom::FloatLiteral(bits)),
        Constant::Str(text) => Some(Atom::StrLiteral(text)),
        _ => None,
    }
}
