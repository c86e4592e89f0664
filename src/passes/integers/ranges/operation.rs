//! What each operation does to ranges. A `Word` counts as signed, and a `Bool` as zero or one.

use super::Range;
use crate::mir::{Callee, Inst, Op, Prim, Program};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Prim(Prim),
    /// An `int` times itself.
    Square,
    Power,
    Gcd,
    SquareRoot,
    /// Whether `position + length` is below `length` as unsigned words, which takes a negative position.
    CountsFromEnd,
}

impl Operation {
    pub fn of(program: &Program, inst: &Inst) -> Option<Self> {
        match inst.op {
            Op::Prim(Prim::IntMul) if inst.args[0] == inst.args[1] => Some(Self::Square),
            Op::Prim(prim) => Some(Self::Prim(prim)),
            Op::Call(Callee::Extern(id)) => match program.externs[id].symbol.as_str() {
                "pyrt_int_power" => Some(Self::Power),
                "pyrt_int_gcd" => Some(Self::Gcd),
                "pyrt_int_sqrt" => Some(Self::SquareRoot),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether repeating it can take a value ever further.
    pub fn can_grow(self) -> bool {
        use Prim::*;
        matches!(
            self,
            Self::Square
                | Self::Power
                | Self::Prim(IntAdd | IntSub | IntMul | IntShl | WordAdd | WordSub | WordMul | WordShl)
        )
    }

    /// The results before any wrapping. A unary operation has its operand on both sides.
    pub fn apply(self, left: Range, right: Range) -> Range {
        if left.is_empty() || right.is_empty() {
            return Range::EMPTY;
        }
        match self {
            Self::Prim(prim) => apply_prim(prim, left, right),
            Self::Square => left.mul(left).meet(Range::NATURAL),
            Self::Power => left.power(right),
            Self::Gcd => Range::new(0, left.join(right).magnitude()),
            Self::SquareRoot if left.within(Range::WIDE) => Range::new(0, left.most.max(0).isqrt()),
            Self::SquareRoot => Range::NATURAL,
            Self::CountsFromEnd => Range::truth(false, left.least >= 0 && right.least >= 0),
        }
    }
}

fn apply_prim(prim: Prim, left: Range, right: Range) -> Range {
    use Prim::*;
    let is_natural = left.least >= 0 && right.least >= 0;
    match prim {
        IntAdd | WordAdd => left.add(right),
        IntSub | WordSub => left.sub(right),
        IntMul | WordMul => left.mul(right),
        IntFloordiv => left.floordiv(right),
        IntMod => left.modulo(right),
        WordDiv if left.least >= 0 => left.floordiv(right.meet(Range::POSITIVE)),
        WordDiv => left.join(Range::exactly(0)),
        WordRem if left.least >= 0 => left.modulo(right.meet(Range::POSITIVE)),
        WordRem => Range::new(-right.magnitude(), right.magnitude()),
        IntAnd | WordAnd | BoolAnd => left.and(right),
        IntOr | WordOr | BoolOr => left.or(right),
        IntXor | WordXor | BoolXor => left.xor(right),
        IntShl => left.shl(right),
        WordShl => left.shl(right.meet(Range::SHIFT)),
        IntShr | WordShr => left.shr(right),
        WordShrUnsigned => if left.least >= 0 { left } else { Range::UNSIGNED }.shr(right),

        IntEq | WordEq => {
            Range::truth(left.constant().is_some() && left == right, left.meet(right).is_empty())
        }
        WordLtUnsigned if !is_natural => Range::truth(false, left.most < 0 && right.least >= 0),
        IntLt | WordLt | WordLtUnsigned => {
            Range::truth(left.most < right.least, left.meet(right.below(1)).is_empty())
        }
        IntLe | WordLe => Range::truth(left.most <= right.least, left.least > right.most),
        IntIsSmall => Range::truth(left.is_small(), left.meet(Range::SMALL).is_empty()),
        IntFitsWord => Range::truth(left.is_signed(), left.meet(Range::SIGNED).is_empty()),
        BoolNot => Range::exactly(1).sub(left),

        IntToWord | WordToInt | BoolToWord | Likely => left,
        SmallToInt => left.meet(Range::SMALL),
        IntClamp => {
            let (small, word) = (Range::SMALL, Range::SIGNED);
            let least = if left.least < small.least { word.least } else { left.least.min(small.most + 1) };
            let most = if left.most > small.most { word.most } else { left.most.max(small.least - 1) };
            Range::new(least, most)
        }
        WordCountOnes | WordLeadingZeros | WordTrailingZeros => Range::new(0, 64),
        _ => Range::ALL,
    }
}

/// How a branch has found one value to stand to another.
#[derive(Clone, Copy, Debug)]
pub enum Relation {
    /// Less by at least this much.
    Below(i128),
    Above(i128),
    BelowUnsigned,
    Equal,
    Unequal,
}

impl Relation {
    pub fn restrict(self, subject: Range, other: Range) -> Range {
        if subject.is_empty() || other.is_empty() {
            return Range::EMPTY;
        }
        match self {
            Self::Below(gap) => subject.meet(other.below(gap)),
            Self::Above(gap) => subject.meet(other.above(gap)),
            Self::BelowUnsigned if other.least >= 0 => subject.meet(Range::new(0, other.most - 1)),
            Self::BelowUnsigned => subject,
            Self::Equal => subject.meet(other),
            Self::Unequal => other.constant().map_or(subject, |value| subject.without(value)),
        }
    }
}
