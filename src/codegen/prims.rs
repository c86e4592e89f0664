//! The primitive operations.

use std::mem::offset_of;

use inkwell::values::InstructionOpcode as Code;
use inkwell::{FloatPredicate, IntPredicate};

use super::aliasing::Region;
use super::function::Emitter;
use super::ir::{Val, Vals, built};
use super::unit::address;
use crate::abi::Header;
use crate::mir::Prim;

impl<'c> Emitter<'_, 'c> {
    pub fn prim(&self, prim: Prim, args: &[Val<'c>]) -> Val<'c> {
        use Prim::*;
        let ir = self.ir;
        let args: Vals = match prim {
            LayoutOf | Peek8 | Peek16 | Peek32 | Peek64 => args.into(),
            _ => args.iter().map(|&arg| ir.coerce(arg, ir.word)).collect(),
        };
        let binary = |code| ir.binary(code, args[0], args[1]);
        let words = |predicate| ir.compare(predicate, args[0], args[1]);
        let ints = |predicate| self.int_compare(predicate, args[0], args[1]);
        let floats = |predicate| ir.compare_floats(predicate, args[0], args[1]);
        let intrinsic = |name| self.unit.intrinsic(name, &args);
        let count_zeros = |name| self.unit.intrinsic(name, &[args[0], ir.flag(false)]);
        let high_product = |extend| {
            let wide = |arg| ir.cast(extend, arg, ir.context.i128_type().into());
            ir.resize(ir.with(Code::LShr, ir.binary(Code::Mul, wide(args[0]), wide(args[1])), 64), ir.word)
        };
        match prim {
            IntAdd | IntSub | IntMul | IntFloordiv | IntMod | IntAnd | IntOr | IntXor | IntShl | IntShr => {
                self.int_arithmetic(prim, args[0], args[1])
            }
            IntEq => ints(IntPredicate::EQ),
            IntLt => ints(IntPredicate::SLT),
            IntLe => ints(IntPredicate::SLE),
            IntIsSmall | IntFitsWord => self.is_small(args[0]),
            IntToWord | IntClamp => self.int_to_word(prim, args[0]),
            WordToInt => self.word_to_int(args[0]),
            SmallToInt => self.tag(args[0]),
            UnsignedToInt => self.unsigned_to_int(args[0]),

            WordAdd => binary(Code::Add),
            WordSub => binary(Code::Sub),
            WordMul => binary(Code::Mul),
            WordDiv => binary(Code::SDiv),
            WordRem => binary(Code::SRem),
            WordDivUnsigned => binary(Code::UDiv),
            WordRemUnsigned => binary(Code::URem),
            WideMod => self.wide_modulo(args[0], args[1], args[2]),
            WordAnd | BoolAnd => binary(Code::And),
            WordOr | BoolOr => binary(Code::Or),
            WordXor | BoolXor => binary(Code::Xor),
            WordShl => binary(Code::Shl),
            WordShr => binary(Code::AShr),
            WordShrUnsigned => binary(Code::LShr),
            WordMulHigh => high_product(Code::ZExt),
            WordMulHighSigned => high_product(Code::SExt),
            WordMinUnsigned => intrinsic("llvm.umin"),
            WordAddOverflows => ir.extract(intrinsic("llvm.sadd.with.overflow"), 1),
            WordSubOverflows => ir.extract(intrinsic("llvm.ssub.with.overflow"), 1),
            WordMulOverflows => ir.extract(intrinsic("llvm.smul.with.overflow"), 1),
            WordEq | Same => words(IntPredicate::EQ),
            WordLt => words(IntPredicate::SLT),
            WordLe => words(IntPredicate::SLE),
            WordLtUnsigned => words(IntPredicate::ULT),
            WordCountOnes => intrinsic("llvm.ctpop"),
            WordLeadingZeros => count_zeros("llvm.ctlz"),
            WordTrailingZeros => count_zeros("llvm.cttz"),
            WordToFloat => ir.cast(Code::SIToFP, args[0], ir.float),

            FloatAdd => binary(Code::FAdd),
            FloatSub => binary(Code::FSub),
            FloatMul => binary(Code::FMul),
            FloatDiv => binary(Code::FDiv),
            FloatEq => floats(FloatPredicate::OEQ),
            FloatLt => floats(FloatPredicate::OLT),
            FloatLe => floats(FloatPredicate::OLE),
            FloatNeg => built(ir.builder.build_float_neg(args[0].into_float_value(), "")).into(),
            FloatAbs => intrinsic("llvm.fabs"),
            FloatSqrt => intrinsic("llvm.sqrt"),
            FloatFloor => intrinsic("llvm.floor"),
            FloatCeil => intrinsic("llvm.ceil"),
            FloatTrunc => intrinsic("llvm.trunc"),
            FloatCopysign => intrinsic("llvm.copysign"),
            FloatToWord => ir.cast(Code::FPToSI, args[0], ir.word),
            FloatToBits => ir.cast(Code::BitCast, args[0], ir.word),
            FloatFromBits => ir.cast(Code::BitCast, args[0], ir.float),

            BoolNot => ir.with(Code::Xor, args[0], 1),
            BoolToWord => ir.resize(args[0], ir.word),

            Bits | FromBits | Likely => args[0],
            IsPointer => self.is_pointer(args[0]),
            LayoutOf => {
                let address = ir.offset(args[0], offset_of!(Header, layout) as u32);
                ir.resize(self.unit.load(ir.half, address, Region::LayoutNumber), ir.word)
            }
            Peek8 => self.peek(args[0], args[1], 1),
            Peek16 => self.peek(args[0], args[1], 2),
            Peek32 => self.peek(args[0], args[1], 4),
            Peek64 => self.peek(args[0], args[1], 8),
            Interrupted | InterruptedIfFilling => {
                self.is_raised(address(self.unit.data("pyrt_is_interrupted", ir.byte)))
            }
            HostWantsPause => {
                let breaker = address(self.unit.data("pyrt_host_breaker", ir.pointer));
                self.is_raised(self.unit.load(ir.pointer, breaker, Region::Contents))
            }
        }
    }

    /// Reads a flag that a signal handler or another thread sets.
    fn is_raised(&self, flag: Val<'c>) -> Val<'c> {
        let (flag, load) = self.ir.load(self.ir.byte, flag);
        load.set_volatile(true).expect("a load can be volatile");
        self.unit.confine(load, Region::Runtime);
        self.ir.compare_with(IntPredicate::NE, flag, 0)
    }

    fn peek(&self, object: Val<'c>, offset: Val<'c>, bytes: u8) -> Val<'c> {
        let (value, load) = self.ir.load(self.ir.unsigned_type(bytes), self.ir.element(object, offset, 1));
        load.set_alignment(1).expect("a load has an alignment");
        self.unit.confine(load, Region::Contents);
        self.ir.resize(value, self.ir.word)
    }
}
