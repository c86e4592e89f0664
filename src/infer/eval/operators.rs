//! Unary, binary and comparison operators, by CPython's rules for special and reflected methods.

use super::Frame;
use super::arguments::Arguments;
use crate::hir::{BinaryOp, ClassId, CompareOp, Member, UnaryOp};
use crate::ids::Name;
use crate::infer::specs::{Code, Operator};
use crate::infer::typed::Value;
use crate::infer::types::{Atom, Singleton};

/// With more pairs of members than this, an operator is a call, so that its cases are compiled once.
const MAX_CASES_IN_LINE: usize = 4;

/// One method to try, on the left operand or else on the right.
#[derive(Clone, Copy)]
struct Attempt {
    member: Member,
    owner: ClassId,
    is_reflected: bool,
    /// `__eq__` standing in for `__ne__`.
    is_negated: bool,
}

/// The symbol, and the stem of the special methods' names.
pub(super) fn spelling(op: BinaryOp) -> (&'static str, &'static str) {
    match op {
        BinaryOp::Add => ("+", "add"),
        BinaryOp::Sub => ("-", "sub"),
        BinaryOp::Mul => ("*", "mul"),
        BinaryOp::MatMul => ("@", "matmul"),
        BinaryOp::TrueDiv => ("/", "truediv"),
        BinaryOp::FloorDiv => ("//", "floordiv"),
        BinaryOp::Mod => ("%", "mod"),
        BinaryOp::Pow => ("**", "pow"),
        BinaryOp::LShift => ("<<", "lshift"),
        BinaryOp::RShift => (">>", "rshift"),
        BinaryOp::And => ("&", "and"),
        BinaryOp::Or => ("|", "or"),
        BinaryOp::Xor => ("^", "xor"),
    }
}

/// The symbol, the method, and the method of the mirrored comparison.
pub(super) fn comparison(op: CompareOp) -> (&'static str, &'static str, &'static str) {
    match op {
        CompareOp::Eq => ("==", "__eq__", "__eq__"),
        CompareOp::Ne => ("!=", "__ne__", "__ne__"),
        CompareOp::Lt => ("<", "__lt__", "__gt__"),
        CompareOp::Le => ("<=", "__le__", "__ge__"),
        CompareOp::Gt => (">", "__gt__", "__lt__"),
        CompareOp::Ge => (">=", "__ge__", "__le__"),
    }
}

/// The library's classes whose `+` and `*` are those of a sequence.
const SEQUENCES: [&str; 8] = ["list", "tuple", "str", "ByteString", "bytes", "bytearray", "deque", "array"];

impl Frame<'_, '_> {
    pub(super) fn unary(&mut self, op: UnaryOp, operand: Value) -> Option<Value> {
        let (method, complaint) = match op {
            UnaryOp::Negative => ("__neg__", "bad operand type for unary -: '{}'"),
            UnaryOp::Positive => ("__pos__", "bad operand type for unary +: '{}'"),
            UnaryOp::Invert => ("__invert__", "bad operand type for unary ~: '{}'"),
        };
        self.split(operand, |frame, operand| {
            frame.numeric_unary(op, operand).or_else(|| frame.call_special(operand, method, &[], complaint))
        })
    }

    pub(super) fn operator(&mut self, operator: Operator, left: Value, right: Value) -> Option<Value> {
        let members = |value| self.atoms(value).iter().filter(|&&atom| atom != Atom::FALSE).count().max(1);
        if members(left) * members(right) > MAX_CASES_IN_LINE {
            return self.enter_code(Code::Operator(operator), &[left, right]);
        }
        self.operator_in_line(operator, left, right)
    }

    pub(super) fn operator_in_line(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Option<Value> {
        self.split(left, |frame, left| {
            frame.split(right, |frame, right| {
                if let Some(result) = frame.numeric(operator, left, right) {
                    return Some(result);
                }
                let (a, b) = (frame.atom(left), frame.atom(right));
                if a == Atom::Word || b == Atom::Word {
                    return frame.fault("a word meets another type in an operator", &[left, right]);
                }
                let mut attempts = match operator {
                    Operator::Binary(op) => frame.binary_attempts(op, a, b),
                    Operator::InPlace(op) => frame.in_place_attempts(op, a, b),
                    Operator::Compare(op) => frame.comparison_attempts(op, a, b),
                };
                if frame.inference.is_dynamic(a) || frame.inference.is_dynamic(b) {
                    attempts.retain(|attempt| frame.precedes_cpython(attempt, a, operator));
                }
                frame.try_in_turn(&attempts, operator, left, right)
            })
        })
    }

    /// Whether a method is tried before the operator is left to CPython, which would get only a copy of `left`.
    fn precedes_cpython(&mut self, attempt: &Attempt, left: Atom, operator: Operator) -> bool {
        let is_in_place = |op| format!("__i{}__", spelling(op).1);
        let changes_left = matches!(operator, Operator::InPlace(op)
            if self.attempt(left, &is_in_place(op), false).is_some_and(|first| first.member == attempt.member));
        !attempt.is_reflected
            && !self.inference.is_dynamic(left)
            && (changes_left || !self.inference.program.classes[attempt.owner].is_library)
    }

    fn attempt(&mut self, atom: Atom, method: &str, is_reflected: bool) -> Option<Attempt> {
        // A method that is set to `None` is still called, and so raises.
        let class = self.inference.class_of(atom);
        let found = self.inference.lookup(class, Name::from(method));
        let (member, owner) = found.filter(|&(_, owner)| !self.inference.is_root(owner))?;
        Some(Attempt { member, owner, is_reflected, is_negated: false })
    }

    fn binary_attempts(&mut self, op: BinaryOp, left: Atom, right: Atom) -> Vec<Attempt> {
        let (left_class, right_class) = (self.inference.class_of(left), self.inference.class_of(right));
        let reflected_name = format!("__r{}__", spelling(op).1);
        let forward = self.attempt(left, &format!("__{}__", spelling(op).1), false);
        let reflected = self.attempt(right, &reflected_name, true).filter(|_| left_class != right_class);
        let Some((first, second)) = forward.zip(reflected) else {
            return forward.or(reflected).into_iter().collect();
        };

        let inherited = self.attempt(left, &reflected_name, true).map(|it| it.member);
        let is_overriding =
            self.inference.derives(right_class, left_class) && inherited != Some(second.member);
        let defers = self.defers_to(op, first, second);
        if is_overriding || defers { vec![second, first] } else { vec![first, second] }
    }

    fn in_place_attempts(&mut self, op: BinaryOp, left: Atom, right: Atom) -> Vec<Attempt> {
        let mut attempts = self.binary_attempts(op, left, right);
        if op == BinaryOp::Mul && self.inference.has_sequence_slots(left) {
            attempts.retain(|&attempt| !(attempt.is_reflected && self.is_sequence_method(attempt)));
        }
        if let Some(in_place) = self.attempt(left, &format!("__i{}__", spelling(op).1), false) {
            // A subclass of a sequence has its `+=` as a number would.
            let is_numeric = op == BinaryOp::Add && self.inference.class_of(left) != in_place.owner;
            let is_asked_first = |&first: &Attempt| first.is_reflected && self.defers_to(op, in_place, first);
            attempts
                .insert(usize::from(!is_numeric && attempts.first().is_some_and(is_asked_first)), in_place);
        }
        attempts
    }

    /// CPython asks a number before it concatenates or repeats a sequence. Any class that is written in Python
    /// counts as a number.
    fn defers_to(&self, op: BinaryOp, first: Attempt, second: Attempt) -> bool {
        let second = &self.inference.program.classes[second.owner];
        matches!(op, BinaryOp::Add | BinaryOp::Mul)
            && self.is_sequence_method(first)
            && (!second.is_library || second.name == "UserList")
    }

    fn is_sequence_method(&self, attempt: Attempt) -> bool {
        let owner = &self.inference.program.classes[attempt.owner];
        owner.is_library && SEQUENCES.contains(&owner.name.as_str())
    }

    fn comparison_attempts(&mut self, op: CompareOp, left: Atom, right: Atom) -> Vec<Attempt> {
        let (_, method, mirrored) = comparison(op);
        let mut attempts =
            [(left, method, false), (right, mirrored, true)].map(|(atom, method, is_reflected)| {
                self.attempt(atom, method, is_reflected).or_else(|| {
                    let equal = self.attempt(atom, "__eq__", is_reflected).filter(|_| op == CompareOp::Ne)?;
                    Some(Attempt { is_negated: true, ..equal })
                })
            });
        let (left_class, right_class) = (self.inference.class_of(left), self.inference.class_of(right));
        if left_class != right_class && self.inference.derives(right_class, left_class) {
            attempts.reverse();
        }
        attempts.into_iter().flatten().collect()
    }

    fn try_in_turn(
        &mut self,
        attempts: &[Attempt],
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Option<Value> {
        let Some((attempt, others)) = attempts.split_first() else {
            return self.no_method(operator, left, right);
        };
        let (receiver, operand) = if attempt.is_reflected { (right, left) } else { (left, right) };
        let result = self.call_member(attempt.member, receiver, &Arguments::of(&[operand]))?;
        let declines = |_: &mut Self, atom| atom == Atom::Single(Singleton::NotImplemented);
        self.split_by(result, declines, |frame, result, has_declined| match has_declined {
            true => frame.try_in_turn(others, operator, left, right),
            false if attempt.is_negated => frame.truth(result).map(|truth| frame.not(truth)),
            false => Some(result),
        })
    }

    fn no_method(&mut self, operator: Operator, left: Value, right: Value) -> Option<Value> {
        if self.inference.is_dynamic(self.atom(left)) || self.inference.is_dynamic(self.atom(right)) {
            return self.foreign_operator(operator, left, right);
        }
        if matches!(operator, Operator::Compare(CompareOp::Eq | CompareOp::Ne)) {
            self.require_native(self.atom(left), "__eq__")?;
            self.require_native(self.atom(right), "__eq__")?;
        }
        let (method, complaint) = match operator {
            Operator::Compare(CompareOp::Eq) => return self.is(left, right),
            Operator::Compare(CompareOp::Ne) => return self.is(left, right).map(|same| self.not(same)),
            Operator::Compare(op) => {
                let (symbol, method, _) = comparison(op);
                (method.to_owned(), format!("'{symbol}' not supported between instances of"))
            }
            Operator::Binary(op) | Operator::InPlace(op) => {
                let symbol = match operator {
                    Operator::Binary(BinaryOp::Pow) => "** or pow()".to_owned(),
                    Operator::Binary(_) => spelling(op).0.to_owned(),
                    _ => format!("{}=", spelling(op).0),
                };
                (format!("__{}__", spelling(op).1), format!("unsupported operand type(s) for {symbol}:"))
            }
        };
        self.require_native(self.atom(left), &method)?;
        self.require_native(self.atom(right), &method)?;
        self.with_type_name(left, |frame, left| {
            frame.with_type_name(right, |frame, right| {
                frame.type_error(&format!("{complaint} '{left}' and '{right}'"))
            })
        })
    }
}
