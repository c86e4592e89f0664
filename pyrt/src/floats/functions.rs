//! The C library's functions, which CPython uses too. The library checks their results.

use std::sync::OnceLock;

use super::decompose;

macro_rules! export {
    ($($export:ident = $name:ident($($param:ident),+);)*) => {
        unsafe extern "C" {
            $(safe fn $name($($param: f64),+) -> f64;)*
        }
        $(
            #[unsafe(no_mangle)]
            extern "C" fn $export($($param: f64),+) -> f64 {
                $name($($param),+)
            }
        )*
    };
}

export! {
    pyrt_c_acos = acos(x);
    pyrt_c_acosh = acosh(x);
    pyrt_c_asin = asin(x);
    pyrt_c_asinh = asinh(x);
    pyrt_c_atan = atan(x);
    pyrt_c_atan2 = atan2(y, x);
    pyrt_c_atanh = atanh(x);
    pyrt_c_cos = cos(x);
    pyrt_c_cosh = cosh(x);
    pyrt_c_erf = erf(x);
    pyrt_c_erfc = erfc(x);
    pyrt_c_exp = exp(x);
    pyrt_c_exp2 = exp2(x);
    pyrt_c_expm1 = expm1(x);
    pyrt_c_fma = fma(x, y, z);
    pyrt_c_fmod = fmod(x, y);
    pyrt_c_hypot = hypot(x, y);
    pyrt_c_log = log(x);
    pyrt_c_log10 = log10(x);
    pyrt_c_log1p = log1p(x);
    pyrt_c_log2 = log2(x);
    pyrt_c_nextafter = nextafter(x, y);
    pyrt_c_pow = pow(x, y);
    pyrt_c_remainder = remainder(x, y);
    pyrt_c_sin = sin(x);
    pyrt_c_sinh = sinh(x);
    pyrt_c_tan = tan(x);
    pyrt_c_tanh = tanh(x);
}

/// Rust links a `cbrt` of its own, which rounds differently, so the C library's is looked up by name.
#[unsafe(no_mangle)]
extern "C" fn pyrt_c_cbrt(value: f64) -> f64 {
    type Function = Option<extern "C" fn(f64) -> f64>;
    static CBRT: OnceLock<Function> = OnceLock::new();
    // SAFETY: the names end in zeros, and the symbol is null or a function of this type.
    let find = || unsafe {
        let library = libc::dlopen(c"libm.so.6".as_ptr(), libc::RTLD_LAZY);
        std::mem::transmute::<*mut libc::c_void, Function>(libc::dlsym(library, c"cbrt".as_ptr()))
    };
    CBRT.get_or_init(find).map_or_else(|| value.cbrt(), |cbrt| cbrt(value))
}

unsafe extern "C" {
    safe fn ldexp(value: f64, exponent: i32) -> f64;
}

#[unsafe(no_mangle)]
pub(super) extern "C" fn pyrt_c_ldexp(value: f64, exponent: i64) -> f64 {
    ldexp(value, exponent.clamp(-10_000, 10_000) as i32)
}

/// The exponent that `frexp` gives.
#[unsafe(no_mangle)]
pub(super) extern "C" fn pyrt_float_exponent(value: f64) -> i64 {
    let (mantissa, exponent) = decompose(value);
    if mantissa == 0 || !value.is_finite() { 0 } else { exponent + 64 - i64::from(mantissa.leading_zeros()) }
}
