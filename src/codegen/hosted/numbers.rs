//! Arithmetic and tests. In a loop the cases of small `int`s and of `float`s are spelled out.

use inkwell::FloatPredicate;
use inkwell::IntPredicate::{EQ, NE, SGE, SGT, SLE, SLT, ULT};
use inkwell::intrinsics::Intrinsic;
use inkwell::values::InstructionOpcode::{self, AShr, And, Mul, Or, SIToFP, Shl, Sub};

use super::body::Body;
use super::control::Attempt;
use super::stack::{Hint, Value};
use crate::codegen::ir::{Expect, Val, result};
use crate::hosted::abi::{self, FLOAT_WORD};
use crate::hosted::{Comparison, Home, Literal, Op, Operator};

/// An `int` constant up to this size is exactly a `float`.
const EXACT_FLOAT: u64 = 1 << f64::MANTISSA_DIGITS;

impl<'c> Body<'_, 'c> {
    pub fn no_float(&self) -> Val<'c> {
        self.ir.float.into_float_type().get_undef().into()
    }

    /// The word and the float of the value at this depth, which stays on the stack.
    pub fn number(&self, depth: usize) -> [Val<'c>; 2] {
        match self.peek(depth).value {
            Value::Number(word, float) => [word, float],
            Value::Constant(_, Literal::Int(value @ ..=abi::LARGEST_SHARED_INT)) if value >= -1 => {
                [self.ir.word(value << 1 | 1), self.no_float()]
            }
            _ => [self.object(depth), self.no_float()],
        }
    }

    pub fn may_be_int(&self, depth: usize) -> bool {
        matches!(self.peek(depth).hint, Hint::Unknown | Hint::Global(_) | Hint::Int)
    }

    fn may_be_float(&self, depth: usize) -> bool {
        match self.peek(depth).value {
            Value::Constant(_, Literal::Int(value)) => value.unsigned_abs() <= EXACT_FLOAT,
            _ => matches!(self.peek(depth).hint, Hint::Unknown | Hint::Global(_) | Hint::Float),
        }
    }

    /// Whether to try the top two values as floats. An `int` constant counts as one only beside a true float.
    fn may_be_floats(&self) -> bool {
        let is_int = |depth| self.peek(depth).hint == Hint::Int;
        self.may_be_float(1) && self.may_be_float(2) && !(is_int(1) && is_int(2))
    }

    /// The value at this depth, if it is an `int` of at most one digit or is unboxed. It has at most 63 bits.
    pub fn as_int(&self, attempt: Attempt<'_, 'c>, depth: usize) -> Val<'c> {
        let ir = self.ir;
        match self.peek(depth).value {
            Value::Constant(_, Literal::Int(value)) => ir.word(value),
            Value::Number(word, _) => {
                attempt.require(ir.compare_with(NE, ir.with(And, word, 1), 0));
                ir.with(AShr, word, 1)
            }
            _ => self.small_int(attempt, self.object(depth)),
        }
    }

    /// The value of an exact `int` of at most one digit.
    pub fn small_int(&self, attempt: Attempt<'_, 'c>, object: Val<'c>) -> Val<'c> {
        let ir = self.ir;
        attempt.require(self.has_class(object, "PyLong_Type"));
        let header = self.read(object, abi::OBJECT_SIZE);
        let sign = if self.layout.minor == 11 {
            attempt.require(ir.compare_with(ULT, self.plus(header, 1), 3));
            header
        } else {
            attempt.require(ir.compare_with(ULT, header, 16));
            ir.binary(Sub, ir.word(1), ir.with(And, header, 3))
        };
        ir.binary(Mul, sign, ir.resize(self.read_as(ir.half, object, abi::INT_DIGITS), ir.word))
    }

    fn as_float(&self, attempt: Attempt<'_, 'c>, depth: usize) -> Val<'c> {
        match self.peek(depth).value {
            Value::Constant(_, Literal::Int(value)) => {
                self.ir.cast(SIToFP, self.ir.word(value), self.ir.float)
            }
            Value::Number(word, float) => {
                attempt.require(self.ir.compare_with(EQ, word, FLOAT_WORD as i64));
                float
            }
            value => {
                let object = self.object(depth);
                if !matches!(value, Value::Constant(_, Literal::Float)) {
                    attempt.require(self.has_class(object, "PyFloat_Type"));
                }
                self.read_as(self.ir.float, object, abi::FLOAT_VALUE)
            }
        }
    }

    pub fn checked(
        &self,
        attempt: Attempt<'_, 'c>,
        operation: &str,
        left: Val<'c>,
        right: Val<'c>,
    ) -> Val<'c> {
        let intrinsic = Intrinsic::find(&format!("llvm.{operation}.with.overflow")).expect("LLVM has it");
        let function =
            intrinsic.get_declaration(&self.tables.module, &[self.ir.word]).expect("it takes a word");
        let both = result(self.ir.call(function, &[left, right]));
        attempt.require(self.is_null(self.ir.extract(both, 1)));
        self.ir.extract(both, 0)
    }

    /// A number's word.
    pub fn tagged(&self, attempt: Attempt<'_, 'c>, value: Val<'c>) -> Val<'c> {
        self.ir.with(Or, self.checked(attempt, "sadd", value, value), 1)
    }

    /// The operator gives an `int`.
    pub fn on_ints(
        &self,
        attempt: Attempt<'_, 'c>,
        operator: Operator,
        left: Val<'c>,
        right: Val<'c>,
    ) -> Val<'c> {
        let ir = self.ir;
        let plainly = |opcode| ir.binary(opcode, left, right);
        match operator {
            Operator::Add => self.checked(attempt, "sadd", left, right),
            Operator::Subtract => self.checked(attempt, "ssub", left, right),
            Operator::Multiply => self.checked(attempt, "smul", left, right),
            Operator::And => plainly(And),
            Operator::Or => plainly(Or),
            Operator::Xor => plainly(InstructionOpcode::Xor),
            Operator::ShiftLeft | Operator::ShiftRight => {
                attempt.require(ir.compare_with(ULT, right, 63));
                match operator {
                    Operator::ShiftLeft => {
                        self.checked(attempt, "smul", left, ir.binary(Shl, ir.word(1), right))
                    }
                    _ => plainly(AShr),
                }
            }
            _ => {
                attempt.require(ir.compare_with(SGT, right, 0));
                // With its bits flipped a negative number divides like a positive one.
                let sign = ir.with(AShr, left, 63);
                let flip = |value| ir.binary(InstructionOpcode::Xor, value, sign);
                let quotient = flip(ir.binary(InstructionOpcode::UDiv, flip(left), right));
                if operator == Operator::Remainder {
                    ir.binary(Sub, left, ir.binary(Mul, quotient, right))
                } else {
                    quotient
                }
            }
        }
    }

    pub fn on_floats(
        &self,
        attempt: Attempt<'_, 'c>,
        operator: Operator,
        left: Val<'c>,
        right: Val<'c>,
    ) -> Option<Val<'c>> {
        if operator == Operator::Divide {
            attempt.require(self.ir.compare_floats(FloatPredicate::UNE, right, self.ir.float.const_zero()));
        }
        Some(self.ir.binary(float_opcode(operator)?, left, right))
    }

    pub fn binary(&self, operator: Operator, in_place: bool) {
        let gives_int = !matches!(operator, Operator::Divide | Operator::Power | Operator::MatrixMultiply);
        let tries_ints = gives_int && self.may_be_int(1) && self.may_be_int(2);
        let tries_floats = float_opcode(operator).is_some() && self.may_be_floats();
        let appended = self.appended_variable(operator);
        let ([left, a], [right, b]) = (self.number(2), self.number(1));

        let mut paths = self.paths();
        if self.is_hot() && tries_ints {
            paths.attempt(|attempt| {
                let value = self.on_ints(attempt, operator, self.as_int(attempt, 2), self.as_int(attempt, 1));
                [self.tagged(attempt, value), self.no_float()]
            });
        }
        if self.is_hot() && tries_floats {
            paths.attempt(|attempt| {
                let value =
                    self.on_floats(attempt, operator, self.as_float(attempt, 2), self.as_float(attempt, 1));
                [self.ir.word(FLOAT_WORD as i64), value.expect("the operator has an opcode")]
            });
        }
        self.locate_aside();
        let in_place = self.ir.word(in_place.into());
        let [word, float] = match appended {
            Some(index) => self.ask_pair(
                self.ir.float,
                "add_to_variable",
                &[self.slot_address(index), right, b, in_place],
            ),
            None => self.ask_pair(self.ir.float, operator.into(), &[left, a, right, b, in_place]),
        };
        self.raise_from_pair_if(self.is_null(word));
        paths.arrive(&[word, float]);
        let joined = paths.join();

        let hints = [self.peek(1).hint, self.peek(2).hint];
        self.discard_operands();
        let hint = match operator {
            Operator::Add if hints.contains(&Hint::NoNumber) => Hint::NoNumber,
            _ if tries_ints && (hints == [Hint::Int; 2] || float_opcode(operator).is_none()) => Hint::Int,
            _ if operator == Operator::Divide || hints.contains(&Hint::Float) => Hint::Float,
            _ => Hint::Unknown,
        };
        self.push_hinted(Value::Number(joined[0], joined[1]), hint);
    }

    /// The variable in `variable = variable + ...`. If it holds text, that can grow in place.
    fn appended_variable(&self, operator: Operator) -> Option<u32> {
        match (self.peek(2).value, self.following()) {
            (Value::Borrowed(_, Some(index)), Some(&Op::StoreLocal(target)))
                if operator == Operator::Add && index == target =>
            {
                self.settle_borrowers(index, 2);
                Some(index)
            }
            _ => None,
        }
    }

    /// A variable's old `int` or `float` is written over if nothing else has it.
    pub fn store_number(&self, index: u32, word: Val<'c>, float: Val<'c>) {
        let ir = self.ir;
        let own_object = |attempt: Attempt<'_, 'c>, class| {
            let old = self.read_slot(index);
            attempt.require(self.is_counted(old));
            attempt.require(self.has_class(old, class));
            attempt.require(ir.compare_with(EQ, self.count(old), 1));
            old
        };
        let mut paths = self.paths();
        if self.is_hot() && self.may_be_int(1) {
            paths.attempt(|attempt| {
                let (value, smallest) = (self.as_int(attempt, 1), abi::LARGEST_SHARED_INT + 1);
                attempt.require(ir.compare_with(
                    ULT,
                    ir.with(Sub, value, smallest),
                    (1 << abi::DIGIT_BITS) - smallest,
                ));
                let old = own_object(attempt, "PyLong_Type");
                self.write(old, abi::OBJECT_SIZE, ir.word(if self.layout.minor == 11 { 1 } else { 8 }));
                self.write(old, abi::INT_DIGITS, ir.resize(value, ir.half));
                []
            });
        }
        if self.is_hot() && self.may_be_float(1) {
            paths.attempt(|attempt| {
                let value = self.as_float(attempt, 1);
                self.write(own_object(attempt, "PyFloat_Type"), abi::FLOAT_VALUE, value);
                []
            });
        }
        self.pop();
        self.locate_aside();
        self.raise_if(self.fails("store_number", &[self.slot_address(index), word, float]));
        paths.arrive(&[]);
        paths.join();
    }

    pub fn compare(&self, comparison: Comparison) {
        let ([left, a], [right, b]) = (self.number(2), self.number(1));
        let arguments = [left, a, right, b, self.ir.word(comparison as i64)];
        if !matches!(self.following(), Some(Op::ToBool)) {
            self.locate();
            let result = self.ask("compare", &arguments);
            self.discard(2);
            return self.push_result(result);
        }
        let (on_ints, on_floats) = (comparison.on_ints(), comparison.on_floats());
        let mut paths = self.paths();
        if self.is_hot() && self.may_be_int(1) && self.may_be_int(2) {
            paths.attempt(|attempt| {
                [self.ir.compare(on_ints, self.as_int(attempt, 2), self.as_int(attempt, 1))]
            });
        }
        let is_ordering = !matches!(comparison, Comparison::Equal | Comparison::Unequal);
        if self.is_hot() && is_ordering && self.may_be_floats() {
            paths.attempt(|attempt| {
                [self.ir.compare_floats(on_floats, self.as_float(attempt, 2), self.as_float(attempt, 1))]
            });
        }
        paths.arrive(&[self.answer("test", 2, &arguments)]);
        self.replace_with_flag(2, paths.join()[0]);
    }

    /// Calls a function of the runtime that gives 0, 1 or -1 for the top one or two values.
    fn answer(&self, name: &str, operands: usize, arguments: &[Val<'c>]) -> Val<'c> {
        self.locate_aside();
        let answer = self.ask_for(self.ir.half, name, arguments);
        let has_failed = self.ir.compare_with(SLT, answer, 0);
        if operands == 2 {
            self.raise_from_pair_if(has_failed)
        } else {
            self.raise_if(has_failed)
        }
        self.ir.compare_with(NE, answer, 0)
    }

    fn replace_with_flag(&self, count: usize, flag: Val<'c>) {
        self.discard(count);
        self.push_hinted(Value::Flag(flag), Hint::NoNumber);
    }

    pub fn is(&self) {
        let objects = self.objects(2);
        self.replace_with_flag(2, self.ir.compare(EQ, objects[0], objects[1]));
    }

    pub fn contains(&self) {
        self.replace_with_flag(2, self.answer("contains", 2, &self.objects(2)));
    }

    pub fn convert_to_bool(&self) {
        let mut paths = match self.peek(1).value {
            Value::Flag(_) => return,
            _ => self.paths(),
        };
        if let Value::Number(word, float) = self.peek(1).value {
            paths.attempt(|attempt| [self.ir.compare_with(NE, self.as_int(attempt, 1), 0)]);
            paths.arrive(&[self.answer("truth_of_number", 1, &[word, float])]);
        } else {
            let object = self.object(1);
            for (home, truth) in [(Home::True, true), (Home::False, false)] {
                let known = self.aside(|| paths.arrive(&[self.ir.flag(truth)]));
                self.exit_if(self.ir.compare(EQ, object, self.constant(home)), known, Expect::Either);
            }
            paths.arrive(&[self.answer("truth", 1, &[object])]);
        }
        self.replace_with_flag(1, paths.join()[0]);
    }
}

fn float_opcode(operator: Operator) -> Option<InstructionOpcode> {
    match operator {
        Operator::Add => Some(InstructionOpcode::FAdd),
        Operator::Subtract => Some(InstructionOpcode::FSub),
        Operator::Multiply => Some(InstructionOpcode::FMul),
        Operator::Divide => Some(InstructionOpcode::FDiv),
        _ => None,
    }
}

impl Comparison {
    pub(super) fn on_ints(self) -> inkwell::IntPredicate {
        [SLT, SLE, EQ, NE, SGT, SGE][self as usize]
    }

    pub(super) fn on_floats(self) -> FloatPredicate {
        use FloatPredicate::{OEQ, OGE, OGT, OLE, OLT, UNE};
        [OLT, OLE, OEQ, UNE, OGT, OGE][self as usize]
    }
}
