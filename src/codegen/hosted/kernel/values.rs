//! A kernel's expressions. `None` means that the bets on the types make one impossible.

use inkwell::FloatPredicate::{OGT, OLT, UNE};
use inkwell::IntPredicate::{EQ, NE, SGT, SLT, ULE, ULT};
use inkwell::values::InstructionOpcode::{self, Add, And, Mul, Or, SIToFP};

use super::Version;
use crate::codegen::hosted::control::Attempt;
use crate::codegen::ir::{Expect, Val, built};
use crate::hosted::kernel::types::{Type, is_len};
use crate::hosted::kernel::{Expr, Unknown};
use crate::hosted::{Home, Operator, abi};

pub type Typed<'c> = (Val<'c>, Type);

impl<'b, 'c> Version<'_, 'b, 'c> {
    pub fn variable(&self, input: Unknown) -> Typed<'c> {
        let of = self.types.0[&input];
        (self.get(self.llvm_type(of), self.variables[&input]), of)
    }

    pub fn is_number(&self, object: Val<'c>) -> Val<'c> {
        self.ir.binary(
            Or,
            self.body.has_class(object, "PyLong_Type"),
            self.body.has_class(object, "PyFloat_Type"),
        )
    }

    pub fn unbox(&self, attempt: Attempt<'b, 'c>, object: Val<'c>, of: Type) -> Val<'c> {
        let (body, ir) = (self.body, self.ir);
        match of {
            Type::Object if self.call.is_some() => object,
            Type::Object => {
                attempt.require(body.is_null(self.is_number(object)));
                object
            }
            Type::Float => {
                attempt.require(body.has_class(object, "PyFloat_Type"));
                body.read_as(ir.float, object, abi::FLOAT_VALUE)
            }
            Type::Int => {
                let mut paths = body.paths();
                paths.attempt(|attempt| [body.small_int(attempt, object)]);
                let word = body.ask("long_int_word", &[object]);
                attempt.require(ir.compare_with(NE, word, 0));
                paths.arrive(&[ir.with(InstructionOpcode::AShr, word, 1)]);
                paths.join()[0]
            }
        }
    }

    /// A `float`, or an `int` as one.
    pub fn as_real(&self, attempt: Attempt<'b, 'c>, object: Val<'c>) -> Val<'c> {
        let as_float = || self.unbox(attempt, object, Type::Float);
        let as_int = || self.convert(attempt, self.unbox(attempt, object, Type::Int));
        self.body.either(self.body.has_class(object, "PyFloat_Type"), Expect::Either, as_float, as_int)
    }

    /// Only while that is exact.
    fn convert(&self, attempt: Attempt<'b, 'c>, int: Val<'c>) -> Val<'c> {
        const EXACT: i64 = 1 << f64::MANTISSA_DIGITS;
        attempt.require(self.ir.compare_with(ULE, self.ir.with(Add, int, EXACT), 2 * EXACT));
        self.ir.cast(SIToFP, int, self.ir.float)
    }

    fn real(&self, (value, of): Typed<'c>) -> Option<Val<'c>> {
        match of {
            Type::Int => Some(self.convert(self.exit, value)),
            Type::Float => Some(value),
            Type::Object => None,
        }
    }

    pub fn expect(&self, expr: &Expr, wanted: Type) -> Option<Val<'c>> {
        self.value(expr).filter(|&(_, of)| of == wanted).map(|(value, _)| value)
    }

    pub fn value(&self, expr: &Expr) -> Option<Typed<'c>> {
        let (body, ir) = (self.body, self.ir);
        Some(match *expr {
            Expr::Int(value) => (ir.word(value), Type::Int),
            Expr::Float(home) => (body.read_as(ir.float, body.constant(home), abi::FLOAT_VALUE), Type::Float),
            Expr::Singleton(home) => (body.constant(home), Type::Object),
            Expr::Input(Unknown::Item(_)) | Expr::Item { .. } | Expr::Attribute { .. } => {
                let of = self.types.known(expr)?;
                (self.read(&self.locate(expr, false)?, of, |object| self.unbox(self.exit, object, of)), of)
            }
            Expr::Input(input) => self.variable(input),
            Expr::Counter => {
                let counter = self.sources.last()?;
                (
                    ir.binary(
                        Add,
                        counter.start,
                        ir.binary(Mul, self.get(ir.word, self.turns), counter.kind),
                    ),
                    Type::Int,
                )
            }
            Expr::Binary(operator, ref left, ref right) => {
                self.binary(operator, self.value(left)?, self.value(right)?)?
            }
            Expr::Negate(ref operand) => self.negate(self.value(operand)?)?,
            Expr::Builtin { shortcut, ref arguments, .. } if is_len(shortcut) => {
                (self.length(&arguments[0])?, Type::Int)
            }
            Expr::Builtin { shortcut, ref arguments, .. } => {
                self.builtin(abi::SHORTCUTS[shortcut].name, arguments)?
            }
            _ => return None,
        })
    }

    /// A leaf's result, as a new reference.
    pub fn result(&self, expr: &Expr) -> Option<Val<'c>> {
        let body = self.body;
        let (value, of) = match expr {
            Expr::Compare(..) | Expr::Is(..) | Expr::Not(_) | Expr::Truth(_) => (
                body.select(self.test(expr)?, body.constant(Home::True), body.constant(Home::False)),
                Type::Object,
            ),
            Expr::Input(input) => (self.object_of(*input)?, Type::Object),
            _ => self.value(expr)?,
        };
        if of == Type::Object {
            body.retain(value);
            return Some(value);
        }
        Some(body.ask(if of == Type::Int { "box_int" } else { "box_float" }, &[value]))
    }

    fn negate(&self, (value, of): Typed<'c>) -> Option<Typed<'c>> {
        match of {
            Type::Int => Some((self.body.checked(self.exit, "ssub", self.ir.word(0), value), of)),
            Type::Float => {
                Some((built(self.ir.builder.build_float_neg(value.into_float_value(), "")).into(), of))
            }
            Type::Object => None,
        }
    }

    fn builtin(&self, name: &str, arguments: &[std::rc::Rc<Expr>]) -> Option<Typed<'c>> {
        let (ir, (first, of)) = (self.ir, self.value(&arguments[0])?);
        if name == "abs" && of == Type::Float {
            let bits = ir.with(And, ir.cast(InstructionOpcode::BitCast, first, ir.word), i64::MAX);
            return Some((ir.cast(InstructionOpcode::BitCast, bits, ir.float), of));
        }
        let second =
            if name == "abs" { self.negate((first, of))?.0 } else { self.expect(&arguments[1], of)? };
        let is_second = match (of, name == "min") {
            (Type::Int, is_min) => ir.compare(if is_min { SLT } else { SGT }, second, first),
            (Type::Float, is_min) => ir.compare_floats(if is_min { OLT } else { OGT }, second, first),
            (Type::Object, _) => return None,
        };
        Some((self.body.select(is_second, second, first), of))
    }

    fn binary(&self, operator: Operator, left: Typed<'c>, right: Typed<'c>) -> Option<Typed<'c>> {
        if (left.1, right.1) == (Type::Int, Type::Int) && operator != Operator::Divide {
            return Some((self.body.on_ints(self.exit, operator, left.0, right.0), Type::Int));
        }
        Some((self.body.on_floats(self.exit, operator, self.real(left)?, self.real(right)?)?, Type::Float))
    }

    pub fn test(&self, expr: &Expr) -> Option<Val<'c>> {
        let (body, ir) = (self.body, self.ir);
        Some(match *expr {
            Expr::HasItem => ir.compare(ULT, self.get(ir.word, self.turns), self.sources.first()?.length),
            Expr::MayGoOn => body.is_null(body.breaker(body.thread)),
            Expr::Not(ref operand) => body.is_null(self.test(operand)?),
            Expr::Truth(ref operand) => self.test(operand)?,
            Expr::Is(ref operand, home) => {
                ir.compare(EQ, self.expect(operand, Type::Object)?, body.constant(home))
            }
            Expr::Compare(comparison, ref left, ref right) => match (self.value(left)?, self.value(right)?) {
                ((left, Type::Int), (right, Type::Int)) => ir.compare(comparison.on_ints(), left, right),
                (left, right) => {
                    ir.compare_floats(comparison.on_floats(), self.real(left)?, self.real(right)?)
                }
            },
            // What is only tested is often a `bool`, whatever the bet.
            Expr::Item { .. } | Expr::Attribute { .. } => {
                let truth = |object| ir.resize(self.truth_of(object), ir.word);
                ir.compare_with(NE, self.read(&self.locate(expr, false)?, Type::Int, truth), 0)
            }
            _ => match self.value(expr)? {
                (value, Type::Int) => ir.compare_with(NE, value, 0),
                (value, Type::Float) => ir.compare_floats(UNE, value, ir.float.const_zero()),
                (object, Type::Object) => self.truth_of(object),
            },
        })
    }

    fn truth_of(&self, object: Val<'c>) -> Val<'c> {
        let (body, ir) = (self.body, self.ir);
        let is = |home| ir.compare(EQ, object, body.constant(home));
        let of_int = || ir.compare_with(NE, body.small_int(self.exit, object), 0);
        body.either(self.is_singleton(object), Expect::Either, || is(Home::True), of_int)
    }

    pub fn is_singleton(&self, object: Val<'c>) -> Val<'c> {
        let is_none = self.ir.compare(EQ, object, self.body.constant(Home::None));
        self.ir.binary(Or, is_none, self.body.has_class(object, "PyBool_Type"))
    }
}
