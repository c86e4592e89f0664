//! Arithmetic on *numbers* (see `FLOAT_WORD`), which keep an expression's `int`s and `float`s out of the heap.

use super::frames::{clear_slot, is_counted, to_slot};
use super::prelude::*;

/// A word of zero is a failure.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Number {
    pub word: usize,
    pub float: f64,
}

#[derive(Clone, Copy)]
pub enum Plain {
    Int(i64),
    Float(f64),
    Other,
}

#[inline(always)]
pub unsafe fn int_word(value: i64) -> usize {
    match value.checked_mul(2) {
        Some(doubled) => doubled as usize | 1,
        None => ffi::PyLong_FromLongLong(value) as usize,
    }
}

impl Number {
    #[inline(always)]
    pub fn object(object: Obj) -> Self {
        Self { word: object as usize, float: 0.0 }
    }

    #[inline(always)]
    pub unsafe fn plain(self) -> Plain {
        let object = self.word as Obj;
        if self.word & 1 == 1 {
            Plain::Int(self.word as i64 >> 1)
        } else if self.word == FLOAT_WORD {
            Plain::Float(self.float)
        } else if object.is(class!(ffi::PyFloat_Type)) {
            Plain::Float(*field(object, FLOAT_VALUE))
        } else {
            object.as_int().map_or(Plain::Other, Plain::Int)
        }
    }

    #[inline(always)]
    pub fn as_object(self) -> Option<Obj> {
        (self.word & 3 == 0).then_some(self.word as Obj)
    }

    /// Runs `action` on it as an object.
    #[inline(always)]
    pub unsafe fn boxed<T>(self, failure: T, action: impl FnOnce(Obj) -> T) -> T {
        let object =
            self.as_object().map_or_else(|| box_number(self.word, self.float), |object| object.held());
        using(object, failure, action)
    }

    /// Writes it over an object that nobody else can see, if that has the right class and room.
    #[inline(always)]
    pub unsafe fn overwrite(self, old: Obj) -> bool {
        let value = self.word as i64 >> 1;
        if self.word == FLOAT_WORD && old.is(class!(ffi::PyFloat_Type)) && old.is_unique() {
            *field(old, FLOAT_VALUE) = self.float;
            return true;
        } else if self.word & 1 == 0 || value <= LARGEST_SHARED_INT || !old.is_unique() {
            return false;
        }
        let digits = 1 + i64::from(value >> DIGIT_BITS != 0);
        let room = old.as_int().map_or(0, |old| 1 + i64::from(old.abs() >> DIGIT_BITS != 0));
        if digits > room || value >> (2 * DIGIT_BITS) != 0 {
            return false;
        }
        *field(old, OBJECT_SIZE) = if MINOR == 11 { digits } else { digits << 3 };
        for index in 0..digits as u32 {
            let digit = value >> (index * DIGIT_BITS) & ((1 << DIGIT_BITS) - 1);
            *field(old, INT_DIGITS + 4 * index as usize) = digit as u32;
        }
        true
    }
}

impl Plain {
    #[inline(always)]
    pub fn order(self, other: Self) -> Option<std::cmp::Ordering> {
        match (self, other) {
            (Self::Int(left), Self::Int(right)) => Some(left.cmp(&right)),
            _ => self.exact_float()?.partial_cmp(&other.exact_float()?),
        }
    }

    /// The value as a float, if nothing is lost.
    #[inline(always)]
    pub fn exact_float(self) -> Option<f64> {
        match self {
            Self::Int(value) if value.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS => Some(value as f64),
            Self::Float(value) => Some(value),
            _ => None,
        }
    }
}

type OnInts = fn(i64, i64) -> Option<i64>;
type OnFloats = fn(f64, f64) -> Option<f64>;

/// Where the plain rules give nothing, such as for a division by zero, CPython does the work.
#[inline(always)]
unsafe fn operate(
    left: Number,
    right: Number,
    ints: Option<OnInts>,
    floats: OnFloats,
    general: Binary,
) -> Number {
    match (left.plain(), right.plain(), ints) {
        (Plain::Int(left), Plain::Int(right), Some(ints)) => {
            if let Some(result) = ints(left, right) {
                return Number { word: int_word(result), float: 0.0 };
            }
        }
        (left, right, _) => {
            if let Some(float) = left.exact_float().zip(right.exact_float()).and_then(|(a, b)| floats(a, b)) {
                return Number { word: FLOAT_WORD, float };
            }
        }
    }
    Number::object(on_objects(left, right, general))
}

#[inline(never)]
unsafe fn on_objects(left: Number, right: Number, general: Binary) -> Obj {
    match (left.as_object(), right.as_object()) {
        (Some(left), Some(right)) => general(left, right),
        _ => left.boxed(null_mut(), |left| right.boxed(null_mut(), |right| general(left, right))),
    }
}

fn divide_down(left: i64, right: i64) -> Option<i64> {
    Some(left.checked_div(right)? - i64::from(left % right != 0 && (left ^ right) < 0))
}

fn shift_up(left: i64, right: i64) -> Option<i64> {
    left.checked_mul(1 << Some(right).filter(|right| (0..63).contains(right))?)
}

fn never(_: f64, _: f64) -> Option<f64> {
    None
}

unsafe extern "C" fn raise(left: Obj, right: Obj) -> Obj {
    ffi::PyNumber_Power(left, right, none())
}

unsafe extern "C" fn raise_in_place(left: Obj, right: Obj) -> Obj {
    ffi::PyNumber_InPlacePower(left, right, none())
}

macro_rules! operators {
    ($($name:ident: $ints:expr, $floats:expr, $plain:path, $in_place:path;)*) => {
        $(
            #[unsafe(export_name = symbol!(stringify!($name)))]
            unsafe extern "C" fn $name(left: usize, a: f64, right: usize, b: f64, in_place: usize) -> Number {
                let (left, right) = (Number { word: left, float: a }, Number { word: right, float: b });
                operate(left, right, $ints, $floats, if in_place == 0 { $plain } else { $in_place })
            }
        )*
    };
}

operators! {
    add: Some(i64::checked_add), |a, b| Some(a + b), ffi::PyNumber_Add, ffi::PyNumber_InPlaceAdd;
    subtract: Some(i64::checked_sub), |a, b| Some(a - b), ffi::PyNumber_Subtract, ffi::PyNumber_InPlaceSubtract;
    multiply: Some(i64::checked_mul), |a, b| Some(a * b), ffi::PyNumber_Multiply, ffi::PyNumber_InPlaceMultiply;
    divide: None, |a, b| (b != 0.0).then(|| a / b), ffi::PyNumber_TrueDivide, ffi::PyNumber_InPlaceTrueDivide;
    floor_divide: Some(divide_down), never, ffi::PyNumber_FloorDivide, ffi::PyNumber_InPlaceFloorDivide;
    remainder: Some(|a, b| Some(a - b * divide_down(a, b)?)), never, ffi::PyNumber_Remainder, ffi::PyNumber_InPlaceRemainder;
    and: Some(|a, b| Some(a & b)), never, ffi::PyNumber_And, ffi::PyNumber_InPlaceAnd;
    or: Some(|a, b| Some(a | b)), never, ffi::PyNumber_Or, ffi::PyNumber_InPlaceOr;
    xor: Some(|a, b| Some(a ^ b)), never, ffi::PyNumber_Xor, ffi::PyNumber_InPlaceXor;
    shift_left: Some(shift_up), never, ffi::PyNumber_Lshift, ffi::PyNumber_InPlaceLshift;
    shift_right: Some(|a, b| (b >= 0).then(|| a >> b.min(63))), never, ffi::PyNumber_Rshift, ffi::PyNumber_InPlaceRshift;
    power: Some(|a, b| a.checked_pow(b.try_into().ok()?)), never, raise, raise_in_place;
    matrix_multiply: None, never, ffi::PyNumber_MatrixMultiply, ffi::PyNumber_InPlaceMatrixMultiply;
}

/// The word is not an object's.
#[unsafe(export_name = symbol!("box_number"))]
pub unsafe extern "C" fn box_number(word: usize, float: f64) -> Obj {
    if word == FLOAT_WORD { new_float(float) } else { new_int(word as i64 >> 1) }
}

/// Steals the number.
#[unsafe(export_name = symbol!("store_number"))]
pub unsafe extern "C" fn store_number(slot: &mut usize, word: usize, float: f64) -> bool {
    let number = Number { word, float };
    let object = match number.as_object() {
        Some(object) => object,
        None if is_counted(*slot) && number.overwrite(*slot as Obj) => return true,
        None => box_number(word, float),
    };
    if !object.is_null() {
        clear_slot(&mut std::mem::replace(slot, to_slot(object)));
    }
    !object.is_null()
}

/// Steals the number. For a value that an exception is about to drop.
#[unsafe(export_name = symbol!("box_or_none"))]
pub unsafe extern "C" fn box_or_none(word: usize, float: f64) -> Obj {
    let object = Number { word, float }.as_object().unwrap_or_else(|| box_number(word, float));
    if object.is_null() { none().held() } else { object }
}

/// `variable + right`, whose result is about to replace the variable. Text grows in place, as in CPython.
#[unsafe(export_name = symbol!("add_to_variable"))]
pub unsafe extern "C" fn add_to_variable(
    slot: *mut usize,
    word: usize,
    float: f64,
    in_place: usize,
) -> Number {
    let (mut left, right) = (super::frames::in_slot(*slot), Number { word, float });
    let is_text = |object: Obj| object.is(class!(ffi::PyUnicode_Type));
    match right.as_object() {
        Some(right) if is_text(left) && is_text(right) && left != right && is_counted(*slot) => {
            // A variable that the function has set must stay set, even if memory runs out.
            *slot = to_slot(KNOWN.empty_text.held());
            ffi::PyUnicode_Append(&mut left, right);
            Number::object(left)
        }
        _ => add(left as usize, 0.0, word, float, in_place),
    }
}

#[unsafe(export_name = symbol!("negate"))]
unsafe extern "C" fn negate(io: Io, _: Obj) -> bool {
    io.give(ffi::PyNumber_Negative(io.all()[0]))
}

#[unsafe(export_name = symbol!("invert"))]
unsafe extern "C" fn invert(io: Io, _: Obj) -> bool {
    io.give(ffi::PyNumber_Invert(io.all()[0]))
}

#[unsafe(export_name = symbol!("positive"))]
unsafe extern "C" fn positive(io: Io, _: Obj) -> bool {
    io.give(ffi::PyNumber_Positive(io.all()[0]))
}
