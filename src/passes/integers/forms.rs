//! The ways to hold an `int`, and the conversions and tests on them.

use super::ranges::Range;
use crate::ids::PrimaryMap;
use crate::mir::Prim::*;
use crate::mir::{Constant, Inst, Lane, Op, Prim, Value};

/// The values that stand for one `int`.
#[derive(Clone, Copy)]
pub struct Forms {
    pub range: Range,
    /// The low 64 bits.
    pub low: Value,
    /// The next 64, if the value is known to fit in 128 and is computed that way.
    pub high: Option<Value>,
    /// Whether it overflows a signed word, if the machine tells that directly.
    pub overflows: Option<Value>,
    /// Absent if the value was defined as a word.
    pub counted: Option<Counted>,
}

#[derive(Clone, Copy)]
pub struct Counted {
    pub int: Value,
    /// The value, if it is small.
    untagged: Value,
    /// Made at the definition, so that a loop that compares with the value does not test its tag.
    clamped: Value,
}

impl Forms {
    pub fn of_word(low: Value, range: Range) -> Self {
        Self { range, low, high: None, overflows: None, counted: None }
    }

    /// The counted form, if that is how the value came about.
    fn origin(self) -> Option<Counted> {
        self.counted.filter(|_| self.high.is_none())
    }
}

/// Collects the instructions of one block.
pub struct Builder {
    pub lanes: PrimaryMap<Value, Lane>,
    pub insts: Vec<Inst>,
}

impl Builder {
    pub fn new(lanes: PrimaryMap<Value, Lane>) -> Self {
        Self { lanes, insts: Vec::new() }
    }

    pub fn prim(&mut self, prim: Prim, args: &[Value]) -> Value {
        let result = self.lanes.push(prim.signature().1);
        self.insts.push(Inst::new(Op::Prim(prim), args, &[result]));
        result
    }

    fn constant(&mut self, constant: Constant, lane: Lane) -> Value {
        let result = self.lanes.push(lane);
        self.insts.push(Inst::constant(result, constant));
        result
    }

    pub fn word(&mut self, value: i64) -> Value {
        self.constant(Constant::Word(value), Lane::Word)
    }

    /// A primitive whose second operand is a constant.
    pub fn with(&mut self, prim: Prim, left: Value, right: i64) -> Value {
        let right = self.word(right);
        self.prim(prim, &[left, right])
    }

    pub fn unpack(&mut self, int: Value, range: Range) -> Forms {
        let bits = self.prim(Bits, &[int]);
        let untagged = self.with(WordShr, bits, 1);
        if range.is_small() {
            return Forms::of_word(untagged, range);
        }
        let counted = Counted { int, untagged, clamped: self.prim(IntClamp, &[int]) };
        Forms { counted: Some(counted), ..Forms::of_word(self.prim(IntToWord, &[int]), range) }
    }

    pub fn low(&mut self, forms: Forms) -> Value {
        match (forms.range.constant(), forms.origin()) {
            (Some(value), _) => self.word(value as i64),
            (_, Some(counted)) if forms.range.is_small() => counted.untagged,
            _ => forms.low,
        }
    }

    pub fn high(&mut self, forms: Forms) -> Option<Value> {
        if let Some(value) = forms.range.constant() {
            Some(self.word((value >> 64) as i64))
        } else if forms.range.is_unsigned() {
            Some(self.word(0))
        } else if forms.range.is_signed() {
            let low = self.low(forms);
            Some(self.with(WordShr, low, 63))
        } else {
            forms.high
        }
    }

    pub fn int(&mut self, forms: Forms) -> Value {
        let range = forms.range;
        if let Some(value) = range.constant() {
            return self.constant(Constant::int(value), Lane::Int);
        }
        match forms.counted {
            Some(counted) if !range.is_small() && (forms.high.is_none() || !range.is_word()) => counted.int,
            _ => {
                let low = self.low(forms);
                let signed = if range.is_small() { SmallToInt } else { WordToInt };
                self.prim(if range.is_signed() { signed } else { UnsignedToInt }, &[low])
            }
        }
    }

    /// A primitive on ints that gives a word or a truth. A unary one has its operand on both sides.
    pub fn query(&mut self, prim: Prim, left: Forms, right: Forms) -> Option<Value> {
        match prim {
            IntToWord => Some(self.low(left)),
            IntClamp => self.clamped(left),
            IntIsSmall => self.is_small(left),
            IntFitsWord => self.fits_word(left),
            IntEq | IntLt | IntLe => self.compare(prim, left, right),
            _ => None,
        }
    }

    /// The value if it is small, else some word that is past the small ones on the same side.
    fn clamped(&mut self, forms: Forms) -> Option<Value> {
        if forms.range.is_signed() && (forms.range.is_small() || forms.origin().is_none()) {
            return Some(self.low(forms));
        }
        forms.origin().map(|counted| counted.clamped)
    }

    fn fits_word(&mut self, forms: Forms) -> Option<Value> {
        if forms.range.is_signed() {
            return Some(self.constant(Constant::Bool(true), Lane::Bool));
        }
        if let Some(overflows) = forms.overflows {
            return Some(self.prim(BoolNot, &[overflows]));
        }
        let (high, low) = (self.high(forms)?, self.low(forms));
        let sign = self.with(WordShr, low, 63);
        Some(self.prim(WordEq, &[high, sign]))
    }

    fn is_small(&mut self, forms: Forms) -> Option<Value> {
        if forms.range.is_small() {
            return Some(self.constant(Constant::Bool(true), Lane::Bool));
        }
        if forms.origin().is_some() {
            return None;
        }
        let low = self.low(forms);
        let has_room = if forms.range.least >= 0 {
            self.with(WordLtUnsigned, low, 1 << 62)
        } else {
            let overflows = self.prim(WordAddOverflows, &[low, low]);
            self.prim(BoolNot, &[overflows])
        };
        if forms.range.is_word() {
            return Some(has_room);
        }
        let fits = self.fits_word(forms)?;
        Some(self.prim(BoolAnd, &[fits, has_room]))
    }

    fn compare(&mut self, prim: Prim, left: Forms, right: Forms) -> Option<Value> {
        let signed = match prim {
            IntEq => WordEq,
            IntLt => WordLt,
            _ => WordLe,
        };
        let both = left.range.join(right.range);
        let one_is_small = left.range.is_small() || right.range.is_small();
        if one_is_small && (left.origin().is_some() || right.origin().is_some()) && !both.is_small() {
            // Equality with a small `int` is already a comparison of bits.
            let words = [self.clamped(left)?, self.clamped(right)?];
            return (prim != IntEq).then(|| self.prim(signed, &words));
        }
        let lows = [self.low(left), self.low(right)];
        if both.is_signed() {
            return Some(self.prim(signed, &lows));
        }
        let by_lows = match prim {
            IntEq => self.prim(WordEq, &lows),
            IntLt => self.prim(WordLtUnsigned, &lows),
            _ => {
                let is_greater = self.prim(WordLtUnsigned, &[lows[1], lows[0]]);
                self.prim(BoolNot, &[is_greater])
            }
        };
        if both.is_unsigned() {
            return Some(by_lows);
        }
        let highs = [self.high(left)?, self.high(right)?];
        let is_tied = self.prim(WordEq, &highs);
        let by_lows = self.prim(BoolAnd, &[is_tied, by_lows]);
        let is_less = self.prim(WordLt, &highs);
        Some(if prim == IntEq { by_lows } else { self.prim(BoolOr, &[is_less, by_lows]) })
    }
}
