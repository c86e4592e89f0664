//! Operators on constants. What would raise, or be large, is left for run time.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};

use super::{BinaryOp, CompareOp, Constant, UnaryOp};

const MAX_BITS: u64 = 2048;
const MAX_TEXT: usize = 4096;
/// Every integer up to this size is exactly a float.
const EXACT_IN_FLOAT: u64 = 1 << 53;

pub fn integer(value: &BigInt) -> Constant {
    value.to_i64().map_or_else(|| Constant::BigInt(value.to_string().into()), Constant::Int)
}

fn as_integer(constant: Constant) -> Option<BigInt> {
    match constant {
        Constant::Int(value) => Some(value.into()),
        Constant::BigInt(digits) => digits.parse().ok(),
        _ => None,
    }
}

fn as_float(constant: Constant) -> Option<f64> {
    match constant {
        Constant::Float(bits) => Some(f64::from_bits(bits)),
        Constant::Int(value) if value.unsigned_abs() <= EXACT_IN_FLOAT => Some(value as f64),
        _ => None,
    }
}

pub fn truth(constant: Constant) -> Option<bool> {
    match constant {
        Constant::None => Some(false),
        Constant::Bool(value) => Some(value),
        Constant::Int(value) => Some(value != 0),
        Constant::Str(text) => Some(!text.is_empty()),
        _ => None,
    }
}

pub fn unary(op: UnaryOp, operand: Constant) -> Option<Constant> {
    match (op, operand) {
        (UnaryOp::Negative, Constant::Float(bits)) => {
            Some(Constant::Float((-f64::from_bits(bits)).to_bits()))
        }
        (UnaryOp::Positive, Constant::Float(_) | Constant::Int(_) | Constant::BigInt(_)) => Some(operand),
        (UnaryOp::Negative, _) => Some(integer(&-as_integer(operand)?)),
        (UnaryOp::Invert, _) => Some(integer(&!as_integer(operand)?)),
        (UnaryOp::Positive, _) => None,
    }
}

pub fn binary(op: BinaryOp, left: Constant, right: Constant) -> Option<Constant> {
    if let (BinaryOp::Add, Constant::Str(left), Constant::Str(right)) = (op, left, right) {
        return (left.len() + right.len() <= MAX_TEXT)
            .then(|| Constant::Str(format!("{left}{right}").into()));
    }
    if let (Some(left), Some(right), false) = (as_integer(left), as_integer(right), op == BinaryOp::TrueDiv) {
        return integers(op, &left, &right).filter(|value| value.bits() <= MAX_BITS).as_ref().map(integer);
    }
    let value = floats(op, as_float(left)?, as_float(right)?)?;
    (!value.is_nan()).then(|| Constant::Float(value.to_bits()))
}

/// Where the result is the hardware's and nothing is raised.
fn floats(op: BinaryOp, left: f64, right: f64) -> Option<f64> {
    match op {
        BinaryOp::Add => Some(left + right),
        BinaryOp::Sub => Some(left - right),
        BinaryOp::Mul => Some(left * right),
        BinaryOp::TrueDiv if right != 0.0 => Some(left / right),
        _ => None,
    }
}

fn integers(op: BinaryOp, left: &BigInt, right: &BigInt) -> Option<BigInt> {
    let count = || right.to_u32().filter(|&count| u64::from(count) <= MAX_BITS);
    let modulo = || {
        let remainder = (!right.is_zero()).then(|| left % right)?;
        let overshoots = !remainder.is_zero() && remainder.is_negative() != right.is_negative();
        Some(if overshoots { remainder + right } else { remainder })
    };
    Some(match op {
        BinaryOp::Add => left + right,
        BinaryOp::Sub => left - right,
        BinaryOp::Mul => left * right,
        BinaryOp::FloorDiv => (left - modulo()?) / right,
        BinaryOp::Mod => modulo()?,
        BinaryOp::Pow => left.pow(count().filter(|&count| left.bits() * u64::from(count) <= 2 * MAX_BITS)?),
        BinaryOp::LShift => left << count()?,
        BinaryOp::RShift => left >> count()?,
        BinaryOp::And => left & right,
        BinaryOp::Or => left | right,
        BinaryOp::Xor => left ^ right,
        BinaryOp::MatMul | BinaryOp::TrueDiv => return None,
    })
}

pub fn compare(op: CompareOp, left: Constant, right: Constant) -> Option<bool> {
    let order = match (left, right) {
        // UTF-8 sorts as its code points do.
        (Constant::Str(left), Constant::Str(right)) => left.as_str().cmp(right.as_str()),
        (Constant::Int(left), Constant::Int(right)) => left.cmp(&right),
        (Constant::Float(_), _) | (_, Constant::Float(_)) => {
            as_float(left)?.partial_cmp(&as_float(right)?)?
        }
        _ => as_integer(left)?.cmp(&as_integer(right)?),
    };
    Some(match op {
        CompareOp::Eq => order.is_eq(),
        CompareOp::Ne => order.is_ne(),
        CompareOp::Lt => order.is_lt(),
        CompareOp::Le => order.is_le(),
        CompareOp::Gt => order.is_gt(),
        CompareOp::Ge => order.is_ge(),
    })
}
