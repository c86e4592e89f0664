//! Runs one instruction on facts.

use super::Fact;
use crate::abi;
use crate::ids::EntityRef;
use crate::mir::Constant::{BigInt, Bool, Float, Immediate, Str, Word};
use crate::mir::{Constant, Inst, Lane, Op, Prim, Value};

/// The fact for a result in this lane.
pub fn evaluate(inst: &Inst, lane: Lane, fact_of: impl Fn(Value) -> Fact) -> Fact {
    let known = match (inst.op, inst.args.as_slice()) {
        (Op::Const(constant), _) => Some(Fact::Constant(constant)),
        (Op::New(layout), _) => Some(Fact::Pointer(Some(layout))),
        (Op::Cast, &[source]) => cast(fact_of(source), lane),
        (Op::Prim(prim), &[operand]) => unary(prim, fact_of(operand)),
        (Op::Prim(prim), &[left, right]) => binary(prim, fact_of(left), fact_of(right)),
        _ => None,
    };
    known.unwrap_or(Fact::of_lane(lane))
}

fn cast(source: Fact, lane: Lane) -> Option<Fact> {
    match (lane, source) {
        (Lane::Int, Fact::Immediate) => Some(Fact::Small),
        (Lane::Int, _) => source.is_int().then_some(source),
        (Lane::Ref, _) => matches!(source, Fact::Pointer(_)).then_some(source),
        _ => Some(source),
    }
}

fn truth(holds: bool) -> Option<Fact> {
    Some(Fact::Constant(Bool(holds)))
}

fn word(value: i64) -> Option<Fact> {
    Some(Fact::Constant(Word(value)))
}

fn unary(prim: Prim, operand: Fact) -> Option<Fact> {
    if let Fact::Constant(constant) = operand
        && let Some(folded) = fold_unary(prim, constant)
    {
        return Some(Fact::Constant(folded));
    }
    match (prim, operand) {
        (Prim::SmallToInt, _) => Some(Fact::Small),
        (Prim::FromBits, _) => Some(Fact::Immediate),
        (Prim::IntIsSmall, Fact::Small) => truth(true),
        (Prim::IsPointer, Fact::Small | Fact::Immediate) => truth(false),
        (Prim::IsPointer, Fact::Pointer(_)) => truth(true),
        (Prim::Bits, Fact::Small | Fact::Pointer(_)) => Some(operand),
        (Prim::LayoutOf, Fact::Int) => word(abi::BIG_INT_LAYOUT.into()),
        (Prim::LayoutOf, Fact::Pointer(Some(layout))) => {
            word(i64::from(abi::FIRST_PROGRAM_LAYOUT) + layout.index() as i64)
        }
        _ => None,
    }
}

fn binary(prim: Prim, left: Fact, right: Fact) -> Option<Fact> {
    if let (Fact::Constant(left), Fact::Constant(right)) = (left, right)
        && let Some(folded) = fold_binary(prim, left, right)
    {
        return Some(Fact::Constant(folded));
    }
    match prim {
        Prim::WordEq | Prim::WordLt | Prim::WordLe => compare_sets(prim, left.words()?, right.words()?),
        _ => commutative(prim, left, right).or_else(|| commutative(prim, right, left)),
    }
}

fn commutative(prim: Prim, left: Fact, right: Fact) -> Option<Fact> {
    match (prim, left, right) {
        (Prim::BoolAnd, _, Fact::Constant(Bool(false))) => truth(false),
        (Prim::BoolOr, _, Fact::Constant(Bool(true))) => truth(true),
        (Prim::WordAnd | Prim::WordMul, _, Fact::Constant(Word(0))) => word(0),
        (Prim::WordAnd, Fact::Pointer(_), Fact::Constant(Word(0..=7))) => word(0),
        (Prim::WordAnd, Fact::Small, Fact::Constant(Word(1))) => word(1),
        (Prim::Same, _, Fact::Constant(Immediate(bits))) if !left.may_be_immediate(bits) => truth(false),
        (Prim::Same, Fact::Pointer(Some(left)), Fact::Pointer(Some(right))) if left != right => truth(false),
        _ => None,
    }
}

fn compare_sets(prim: Prim, left: u64, right: u64) -> Option<Fact> {
    let bounds = |set: u64| (set.trailing_zeros(), set.ilog2());
    let ((left_least, left_most), (right_least, right_most)) = (bounds(left), bounds(right));
    match prim {
        Prim::WordEq if left & right == 0 => truth(false),
        Prim::WordLt if left_most < right_least => truth(true),
        Prim::WordLt if left_least >= right_most => truth(false),
        Prim::WordLe if left_most <= right_least => truth(true),
        Prim::WordLe if left_least > right_most => truth(false),
        _ => None,
    }
}

fn int_value(constant: Constant) -> Option<i128> {
    match constant {
        Immediate(bits) if bits & 1 == 1 => Some((bits as i64 >> 1).into()),
        BigInt(digits) => digits.parse().ok(),
        _ => None,
    }
}

/// The bits of a NaN depend on the machine, so making one is left to it.
fn float_constant(value: f64) -> Option<Constant> {
    (!value.is_nan()).then_some(Float(value.to_bits()))
}

fn fold_unary(prim: Prim, operand: Constant) -> Option<Constant> {
    use Prim::*;
    Some(match (prim, operand) {
        (IntIsSmall, _) => Bool(matches!(operand, Immediate(_))),
        (IntToWord, _) => Word(int_value(operand)? as i64),
        (IntClamp, Immediate(bits)) => Word(bits as i64 >> 1),
        (IntClamp, BigInt(digits)) => Word(if digits.starts_with('-') { i64::MIN } else { i64::MAX }),
        (WordToInt, Word(value)) => Constant::int(value.into()),
        (SmallToInt, Word(value)) => Immediate(abi::small_int(value)?),
        (WordCountOnes, Word(value)) => Word(value.count_ones().into()),
        (WordLeadingZeros, Word(value)) => Word(value.leading_zeros().into()),
        (WordTrailingZeros, Word(value)) => Word(value.trailing_zeros().into()),
        (WordToFloat, Word(value)) => float_constant(value as f64)?,
        (FloatFromBits, Word(bits)) => Float(bits as u64),
        (FloatToBits, Float(bits)) => Word(bits as i64),
        (FloatToWord, Float(bits)) => Word(f64::from_bits(bits) as i64),
        (_, Float(bits)) => float_constant(fold_float(prim, f64::from_bits(bits))?)?,
        (BoolNot, Bool(holds)) => Bool(!holds),
        (Likely, _) => operand,
        (BoolToWord, Bool(holds)) => Word(holds.into()),
        (Bits, Immediate(bits)) => Word(bits as i64),
        (FromBits, Word(bits)) if !abi::is_pointer(bits as u64) => Immediate(bits as u64),
        (IsPointer, _) => Bool(!matches!(operand, Immediate(_))),
        (LayoutOf, Str(_)) => Word(abi::STR_LAYOUT.into()),
        (LayoutOf, BigInt(_)) => Word(abi::BIG_INT_LAYOUT.into()),
        _ => return None,
    })
}

fn fold_float(prim: Prim, value: f64) -> Option<f64> {
    Some(match prim {
        Prim::FloatNeg => -value,
        Prim::FloatAbs => value.abs(),
        Prim::FloatSqrt => value.sqrt(),
        Prim::FloatFloor => value.floor(),
        Prim::FloatCeil => value.ceil(),
        Prim::FloatTrunc => value.trunc(),
        _ => return None,
    })
}

fn fold_binary(prim: Prim, left: Constant, right: Constant) -> Option<Constant> {
    match (prim, left, right) {
        (Prim::Same, Immediate(_), _) | (Prim::Same, _, Immediate(_)) => Some(Bool(left == right)),
        (Prim::BoolAnd, Bool(left), Bool(right)) => Some(Bool(left & right)),
        (Prim::BoolOr, Bool(left), Bool(right)) => Some(Bool(left | right)),
        (Prim::BoolXor, Bool(left), Bool(right)) => Some(Bool(left ^ right)),
        (_, Word(left), Word(right)) => fold_words(prim, left, right),
        (_, Float(left), Float(right)) => fold_floats(prim, f64::from_bits(left), f64::from_bits(right)),
        _ => fold_ints(prim, int_value(left)?, int_value(right)?),
    }
}

fn fold_words(prim: Prim, left: i64, right: i64) -> Option<Constant> {
    use Prim::*;
    Some(match prim {
        WordAdd => Word(left.wrapping_add(right)),
        WordSub => Word(left.wrapping_sub(right)),
        WordMul => Word(left.wrapping_mul(right)),
        WordDiv => Word(left.checked_div(right)?),
        WordRem => Word(left.checked_rem(right)?),
        WordAnd => Word(left & right),
        WordOr => Word(left | right),
        WordXor => Word(left ^ right),
        WordShl => Word(left.wrapping_shl(right as u32)),
        WordShr => Word(left.wrapping_shr(right as u32)),
        WordShrUnsigned => Word((left as u64).wrapping_shr(right as u32) as i64),
        WordMulHigh => Word(((u128::from(left as u64) * u128::from(right as u64)) >> 64) as i64),
        WordEq => Bool(left == right),
        WordLt => Bool(left < right),
        WordLe => Bool(left <= right),
        WordLtUnsigned => Bool((left as u64) < right as u64),
        _ => return None,
    })
}

fn fold_floats(prim: Prim, left: f64, right: f64) -> Option<Constant> {
    match prim {
        Prim::FloatAdd => float_constant(left + right),
        Prim::FloatSub => float_constant(left - right),
        Prim::FloatMul => float_constant(left * right),
        Prim::FloatDiv => float_constant(left / right),
        Prim::FloatCopysign => float_constant(left.copysign(right)),
        Prim::FloatEq => Some(Bool(left == right)),
        Prim::FloatLt => Some(Bool(left < right)),
        Prim::FloatLe => Some(Bool(left <= right)),
        _ => None,
    }
}

fn fold_ints(prim: Prim, left: i128, right: i128) -> Option<Constant> {
    use Prim::*;
    let floor_quotient = || {
        let rounds_up = left.checked_rem(right)? != 0 && (left < 0) != (right < 0);
        Some(left / right - i128::from(rounds_up))
    };
    Some(Constant::int(match prim {
        IntEq => return Some(Bool(left == right)),
        IntLt => return Some(Bool(left < right)),
        IntLe => return Some(Bool(left <= right)),
        IntAdd => left.checked_add(right)?,
        IntSub => left.checked_sub(right)?,
        IntMul => left.checked_mul(right)?,
        IntFloordiv => floor_quotient()?,
        IntMod => left.checked_sub(floor_quotient()?.checked_mul(right)?)?,
        IntAnd => left & right,
        IntOr => left | right,
        IntXor => left ^ right,
        IntShl if (0..127).contains(&right) => left.checked_mul(1 << right)?,
        IntShr if right >= 0 => left >> right.min(127),
        _ => return None,
    }))
}
