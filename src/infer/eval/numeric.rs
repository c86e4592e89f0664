//! The operators that need no library call: those on literals and words, and those on ints and floats that
//! cannot fail. Here `None` means that the operator is not one of them.

use std::cmp::Ordering;

use super::Frame;
use crate::hir::{BinaryOp, CompareOp, UnaryOp};
use crate::infer::specs::Operator;
use crate::infer::typed::Value;
use crate::infer::types::{Atom, Family};
use crate::mir::Prim;

/// Longer text is joined at run time, so that a loop of doublings cannot be folded.
const MAX_FOLDED_TEXT: usize = 400;

#[derive(Clone, Copy, PartialEq)]
enum Domain {
    Bool,
    Int,
    Float,
    Word,
}

impl Frame<'_, '_> {
    pub(super) fn numeric_unary(&mut self, op: UnaryOp, operand: Value) -> Option<Value> {
        let (prim, number) = match (op, self.atom(operand)) {
            (UnaryOp::Negative, Atom::IntLiteral(it)) => {
                return Some(self.constant(Atom::IntLiteral(it.checked_neg()?)));
            }
            (UnaryOp::Invert, Atom::IntLiteral(it)) => return Some(self.constant(Atom::IntLiteral(!it))),
            (UnaryOp::Negative, Atom::Word) => (Prim::WordSub, 0),
            (UnaryOp::Invert, Atom::Word) => (Prim::WordXor, -1),
            _ => return None,
        };
        let number = self.constant(Atom::IntLiteral(number));
        Some(self.prim(prim, &[number, operand]))
    }

    pub(super) fn numeric(&mut self, operator: Operator, left: Value, right: Value) -> Option<Value> {
        if let Some(folded) = fold(operator, self.atom(left), self.atom(right)) {
            return Some(self.constant(folded));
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

fn fold(operator: Operator, left: Atom, right: Atom) -> Option<Atom> {
    use Atom::{FloatLiteral, IntLiteral, StrLiteral};
    let op = match operator {
        Operator::Binary(op) | Operator::InPlace(op) => op,
        Operator::Compare(op) => return order(left, right).map(|order| Atom::bool(holds(op, order))),
    };
    match (left, right) {
        (IntLiteral(a), IntLiteral(b)) => fold_ints(op, a, b).map(IntLiteral),
        (StrLiteral(a), StrLiteral(b)) if op == BinaryOp::Add && a.len() + b.len() <= MAX_FOLDED_TEXT => {
            Some(Atom::text(&format!("{a}{b}")))
        }
        (FloatLiteral(_), _) | (_, FloatLiteral(_)) => {
            let result = op.on_floats(exact_float(left)?, exact_float(right)?)?;
            Some(FloatLiteral(result.to_bits()))
        }
        _ => None,
    }
}

fn fold_ints(op: BinaryOp, a: i128, b: i128) -> Option<i128> {
    let count = || u32::try_from(b).ok().filter(|&count| count < 127);
    match op {
        BinaryOp::Add => a.checked_add(b),
        BinaryOp::Sub => a.checked_sub(b),
        BinaryOp::Mul => a.checked_mul(b),
        BinaryOp::FloorDiv if b > 0 => Some(a.div_euclid(b)),
        BinaryOp::Mod if b > 0 => Some(a.rem_euclid(b)),
        BinaryOp::Pow => a.checked_pow(count()?),
        BinaryOp::LShift => a.checked_mul(1 << count()?),
        BinaryOp::RShift => Some(a >> count()?),
        BinaryOp::And => Some(a & b),
        BinaryOp::Or => Some(a | b),
        BinaryOp::Xor => Some(a ^ b),
        _ => None,
    }
}

fn exact_float(atom: Atom) -> Option<f64> {
    match atom {
        Atom::FloatLiteral(bits) => Some(f64::from_bits(bits)),
        Atom::IntLiteral(number) => i32::try_from(number).ok().map(f64::from),
        _ => None,
    }
}

fn order(left: Atom, right: Atom) -> Option<Ordering> {
    match (left, right) {
        (Atom::IntLiteral(a), Atom::IntLiteral(b)) => Some(a.cmp(&b)),
        // UTF-8 sorts as its code points do.
        (Atom::StrLiteral(a), Atom::StrLiteral(b)) => Some(a.as_str().cmp(b.as_str())),
        _ => exact_float(left)?.partial_cmp(&exact_float(right)?),
    }
}

fn holds(op: CompareOp, order: Ordering) -> bool {
    match op {
        CompareOp::Eq => order.is_eq(),
        CompareOp::Ne => order.is_ne(),
        CompareOp::Lt => order.is_lt(),
        CompareOp::Le => order.is_le(),
        CompareOp::Gt => order.is_gt(),
        CompareOp::Ge => order.is_ge(),
    }
}
