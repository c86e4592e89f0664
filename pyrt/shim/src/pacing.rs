//! Decides when an entry *rests*, and leaves its calls to the function's own code.
//!
//! Crossing to the twin costs more than a short call saves, and a call that fails there is made twice.

use std::time::{Duration, Instant};

use pyo3::ffi::{self, PyObject};

const LONGEST_REST: u32 = 1 << 20;
/// The first rest after calls that were too short. Finding that out took about as many calls.
const FIRST_REST_FOR_SHORT_CALLS: u32 = 1 << 10;
/// One call in this many is timed.
const SAMPLING: u32 = 16;
/// What a call of the twin takes if it only hands back a few values.
const CROSSING: Duration = Duration::from_nanos(600);
/// For each nanosecond of its own, the twin is taken to save this many.
const SAVING: i64 = 2;
/// Bounds on the nanoseconds that recent samples have saved.
const LEAST_CREDIT: i64 = -5_000;
const MOST_CREDIT: i64 = 100_000;
/// An exchange of state that did not pay is followed by a rest of this many times its cost.
const REST_PER_COST: u32 = 20;

#[derive(Default)]
pub struct Pacing {
    /// Calls still to be declined.
    rest: u32,
    next_rest: u32,
    /// A rest for short calls ends at a call whose arguments are larger than this.
    waking_size: Option<u64>,
    largest_short_size: u64,
    calls: u32,
    credit: i64,
    resting_until: Option<Instant>,
}

impl Pacing {
    #[inline]
    pub fn declines(&mut self, arguments: &[*mut PyObject]) -> bool {
        let Some(rest) = self.rest.checked_sub(1) else {
            return self.resting_until.is_some_and(|end| Instant::now() < end);
        };
        if self.waking_size.is_some_and(|limit| size(arguments) > limit) {
            (self.rest, self.calls) = (0, 0);
            return false;
        }
        self.rest = rest;
        true
    }

    pub fn wants_sample(&mut self) -> bool {
        self.calls = self.calls.wrapping_add(1);
        self.calls % SAMPLING == 1
    }

    /// Takes the time that a call spent on guards and arguments, and then in the twin.
    pub fn note_sample(&mut self, arguments: &[*mut PyObject], preparing: Duration, running: Duration) {
        let nanoseconds = |time: Duration| time.as_nanos().min(MOST_CREDIT as u128 * 1000) as i64;
        let saved =
            SAVING * nanoseconds(running.saturating_sub(CROSSING)) - nanoseconds(preparing + CROSSING);
        self.credit = (self.credit + saved).min(MOST_CREDIT);
        if saved < 0 {
            self.largest_short_size = self.largest_short_size.max(size(arguments));
        }
        if self.credit == MOST_CREDIT {
            self.next_rest = 0;
        } else if self.credit < LEAST_CREDIT {
            self.next_rest = self.next_rest.max(FIRST_REST_FOR_SHORT_CALLS);
            self.start_rest();
            (self.credit, self.waking_size) = (0, Some(self.largest_short_size.saturating_mul(2)));
        }
    }

    pub fn note_exchange(&mut self, whole: Duration, cost: Duration) {
        self.resting_until = (whole < cost + cost / 4).then(|| Instant::now() + cost * REST_PER_COST);
    }

    pub fn note_success(&mut self) {
        if self.waking_size.is_none() {
            self.next_rest = 0;
        }
    }

    /// Without a rest, a recursive call that raises would be tried natively again at every level of its repeat.
    pub fn note_failure(&mut self) {
        if self.waking_size.take().is_some() {
            self.next_rest = 0;
        }
        self.start_rest();
    }

    /// Each one in a row is twice as long.
    fn start_rest(&mut self) {
        self.rest = self.next_rest;
        self.next_rest = (self.rest * 2 + 1).min(LONGEST_REST);
    }
}

/// The greatest magnitude or length among the arguments, which is what most calls' times grow with.
fn size(arguments: &[*mut PyObject]) -> u64 {
    // SAFETY: the arguments are alive, and each of these calls is given the exact type that it cannot fail on.
    let size_of = |&argument: &*mut PyObject| unsafe {
        if ffi::PyLong_CheckExact(argument) != 0 {
            let mut overflow = 0;
            let value = ffi::PyLong_AsLongLongAndOverflow(argument, &mut overflow);
            if overflow == 0 { value.unsigned_abs() } else { u64::MAX }
        } else if ffi::PyUnicode_CheckExact(argument) != 0 {
            ffi::PyUnicode_GetLength(argument) as u64
        } else if ffi::PyBytes_CheckExact(argument) != 0 || ffi::PyTuple_CheckExact(argument) != 0 {
            ffi::Py_SIZE(argument) as u64
        } else {
            0
        }
    };
    arguments.iter().map(size_of).max().unwrap_or(0)
}
