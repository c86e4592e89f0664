//! The gamma function by Lanczos' approximation, with the parameters that give CPython's results.

use std::f64::consts::PI;

const G: f64 = 6.024_680_040_776_73;
const LOG_PI: f64 = 1.144_729_885_849_400_2;

/// The coefficients of a rational function, as (numerator, denominator), from the constant term up.
const TERMS: [(f64, f64); 13] = [
    (23531376880.41076, 0.0),
    (42919803642.6491, 39916800.0),
    (35711959237.35567, 120543840.0),
    (17921034426.03721, 150917976.0),
    (6039542586.352028, 105258076.0),
    (1439720407.3117216, 45995730.0),
    (248874557.86205417, 13339535.0),
    (31426415.585400194, 2637558.0),
    (2876370.6289353725, 357423.0),
    (186056.26539522348, 32670.0),
    (8071.672002365816, 1925.0),
    (210.82427775157936, 66.0),
    (2.5066282746310002, 1.0),
];

fn series(x: f64) -> f64 {
    let (top, bottom) = if x < 5.0 {
        TERMS.iter().rev().fold((0.0, 0.0), |sum, term| (sum.0 * x + term.0, sum.1 * x + term.1))
    } else {
        TERMS.iter().fold((0.0, 0.0), |sum, term| (sum.0 / x + term.0, sum.1 / x + term.1))
    };
    top / bottom
}

/// `sin(pi * x)` for a positive `x`, accurate near the integers too.
fn sin_pi(x: f64) -> f64 {
    let turn = x % 2.0;
    match (2.0 * turn).round() as u8 {
        0 => (PI * turn).sin(),
        1 => (PI * (turn - 0.5)).cos(),
        2 => (PI * (1.0 - turn)).sin(),
        3 => -(PI * (turn - 1.5)).cos(),
        _ => (PI * (turn - 2.0)).sin(),
    }
}

/// The argument is finite, and not a pole.
#[unsafe(no_mangle)]
extern "C" fn pyrt_float_gamma(x: f64) -> f64 {
    let size = x.abs();
    if x == x.floor() && x <= 23.0 {
        return (1..x as u8).map(f64::from).product();
    }
    if size < 1e-20 {
        return 1.0 / x;
    }
    if size > 200.0 {
        return if x < 0.0 { 0.0 / -sin_pi(size) } else { f64::INFINITY };
    }
    let offset = G - 0.5;
    let shifted = size + offset;
    let rounding = if size > offset { shifted - size - offset } else { shifted - offset - size };
    let correction = rounding * G / shifted;
    // A large power is applied in two halves, so that it does not overflow alone.
    let (power, again) = if size < 140.0 {
        (shifted.powf(size - 0.5), 1.0)
    } else {
        let half = shifted.powf(size / 2.0 - 0.25);
        (half, half)
    };
    if x < 0.0 {
        let reflected = -PI / sin_pi(size) / size * shifted.exp() / series(size);
        (reflected - correction * reflected) / power / again
    } else {
        let scaled = series(size) / shifted.exp();
        (scaled + correction * scaled) * power * again
    }
}

/// The argument is finite, and not a pole.
#[unsafe(no_mangle)]
extern "C" fn pyrt_float_log_gamma(x: f64) -> f64 {
    let size = x.abs();
    if x == 1.0 || x == 2.0 {
        return 0.0;
    }
    if size < 1e-20 {
        return -size.ln();
    }
    let logarithm = series(size).ln() - G + (size - 0.5) * ((size + G - 0.5).ln() - 1.0);
    if x < 0.0 { LOG_PI - sin_pi(size).abs().ln() - size.ln() - logarithm } else { logarithm }
}
