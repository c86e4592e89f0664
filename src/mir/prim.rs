//! Operations that have no effect, cannot fail, and borrow their arguments.
//!
//! The library reaches each by its snake-case name, through a `@primitive` declaration.

use super::Lane;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Prim {
    IntAdd,
    IntSub,
    IntMul,
    /// The divisor is not zero.
    IntFloordiv,
    /// The divisor is not zero.
    IntMod,
    IntAnd,
    IntOr,
    IntXor,
    /// The count is not negative, and small enough for the result to fit in memory.
    IntShl,
    /// The count is not negative.
    IntShr,
    IntEq,
    IntLt,
    IntLe,
    /// Whether it is immediate.
    IntIsSmall,
    /// True only if it fits a signed word, and always if it is small.
    IntFitsWord,
    /// The low 64 bits.
    IntToWord,
    /// The value if it is small, else some word that is past the small ones on the same side.
    IntClamp,
    /// Of a signed word.
    WordToInt,
    /// Of a word that is known to fit a small `int`.
    SmallToInt,
    /// Of an unsigned word.
    UnsignedToInt,

    WordAdd,
    WordSub,
    WordMul,
    /// Signed and truncating; the divisor is positive.
    WordDiv,
    /// Signed and truncating; the divisor is positive.
    WordRem,
    /// The divisor is not zero.
    WordDivUnsigned,
    /// The divisor is not zero.
    WordRemUnsigned,
    /// `(high, low, divisor)`: an unsigned number of two words, modulo one that is not zero.
    WideMod,
    WordAnd,
    WordOr,
    WordXor,
    /// Shift counts are from 0 to 63.
    WordShl,
    WordShr,
    WordShrUnsigned,
    /// The high half of the unsigned product.
    WordMulHigh,
    WordMulHighSigned,
    WordMinUnsigned,
    /// Whether the signed operation overflows.
    WordAddOverflows,
    WordSubOverflows,
    WordMulOverflows,
    WordEq,
    WordLt,
    WordLe,
    WordLtUnsigned,
    WordCountOnes,
    WordLeadingZeros,
    WordTrailingZeros,
    WordToFloat,

    FloatAdd,
    FloatSub,
    FloatMul,
    FloatDiv,
    FloatEq,
    FloatLt,
    FloatLe,
    FloatNeg,
    FloatAbs,
    FloatSqrt,
    FloatFloor,
    FloatCeil,
    FloatTrunc,
    FloatCopysign,
    /// Truncates a value that fits.
    FloatToWord,
    FloatToBits,
    FloatFromBits,

    BoolNot,
    BoolAnd,
    BoolOr,
    BoolXor,
    BoolToWord,
    /// Its operand. What only a false one leads to is a fallback, which is compiled for size.
    Likely,

    /// The bits of a counted word.
    Bits,
    /// The counted word with these bits, which are not a pointer.
    FromBits,
    /// Whether two counted words have the same bits.
    Same,
    IsPointer,
    /// The layout number in the header that a pointer points to.
    LayoutOf,
    /// `(pointer, byte offset)`: an unsigned read from a heap `str`.
    Peek8,
    Peek16,
    Peek32,
    Peek64,
    /// Whether Ctrl-C was pressed. Unlike the others it can change, so it is never merged or moved.
    Interrupted,
    /// The same for a twin: whether CPython has a signal to handle, or a thread that waits.
    HostWantsPause,
    /// Becomes `Interrupted` in a loop that can fill memory, and false in any other.
    InterruptedIfFilling,
}

impl Prim {
    /// The lanes of the arguments and of the result. An `Any` argument may be of any counted lane.
    pub fn signature(self) -> (&'static [Lane], Lane) {
        use Lane::{Any, Bool, Float, Int, Word};
        use Prim::*;
        match self {
            IntAdd | IntSub | IntMul | IntFloordiv | IntMod => (&[Int, Int], Int),
            IntAnd | IntOr | IntXor | IntShl | IntShr => (&[Int, Int], Int),
            IntEq | IntLt | IntLe => (&[Int, Int], Bool),
            IntIsSmall | IntFitsWord => (&[Int], Bool),
            IntToWord | IntClamp => (&[Int], Word),
            WordToInt | SmallToInt | UnsignedToInt => (&[Word], Int),
            WordAdd | WordSub | WordMul | WordDiv | WordRem | WordMulHigh => (&[Word, Word], Word),
            WordAnd | WordOr | WordXor | WordShl | WordShr | WordShrUnsigned => (&[Word, Word], Word),
            WordDivUnsigned | WordRemUnsigned | WordMulHighSigned | WordMinUnsigned => (&[Word, Word], Word),
            WideMod => (&[Word, Word, Word], Word),
            WordAddOverflows | WordSubOverflows | WordMulOverflows => (&[Word, Word], Bool),
            WordEq | WordLt | WordLe | WordLtUnsigned => (&[Word, Word], Bool),
            WordCountOnes | WordLeadingZeros | WordTrailingZeros => (&[Word], Word),
            WordToFloat | FloatFromBits => (&[Word], Float),
            FloatAdd | FloatSub | FloatMul | FloatDiv | FloatCopysign => (&[Float, Float], Float),
            FloatEq | FloatLt | FloatLe => (&[Float, Float], Bool),
            FloatNeg | FloatAbs | FloatSqrt | FloatFloor | FloatCeil | FloatTrunc => (&[Float], Float),
            FloatToWord | FloatToBits => (&[Float], Word),
            BoolNot | Likely => (&[Bool], Bool),
            BoolAnd | BoolOr | BoolXor => (&[Bool, Bool], Bool),
            BoolToWord => (&[Bool], Word),
            Bits | LayoutOf => (&[Any], Word),
            FromBits => (&[Word], Any),
            Same => (&[Any, Any], Bool),
            IsPointer => (&[Any], Bool),
            Peek8 | Peek16 | Peek32 | Peek64 => (&[Any, Word], Word),
            Interrupted | HostWantsPause | InterruptedIfFilling => (&[], Bool),
        }
    }
}
