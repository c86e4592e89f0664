//! The inputs and outputs of routines, and *steps*: functions that have CPython run a single instruction.

use super::prelude::*;

/// A routine's inputs, with room for its outputs.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Io {
    pub values: *mut Obj,
    pub count: usize,
}

impl Io {
    #[inline(always)]
    pub unsafe fn all<'a>(self) -> &'a [Obj] {
        std::slice::from_raw_parts(self.values, self.count)
    }

    #[inline(always)]
    pub unsafe fn first<const N: usize>(self) -> [Obj; N] {
        *self.values.cast()
    }

    #[inline(always)]
    pub unsafe fn last<const N: usize>(self) -> [Obj; N] {
        *self.values.add(self.count - N).cast()
    }

    /// Gives the only output, which is stolen. Null is a failure.
    #[inline(always)]
    pub unsafe fn give(self, output: Obj) -> bool {
        self.give_all([output])
    }

    #[inline(always)]
    pub unsafe fn give_all<const N: usize>(self, outputs: [Obj; N]) -> bool {
        *self.values.cast() = outputs;
        outputs.iter().all(|output| !output.is_null())
    }

    /// Leaves the work to a step. The first `kept` inputs are values that the instruction only reads.
    #[inline(never)]
    pub unsafe fn step(self, step: Obj, kept: usize) -> bool {
        for index in (0..self.count).filter(|&index| self.all()[index].is_null()) {
            *self.values.add(index) = none();
        }
        using(run(step, self.all()), false, |left| {
            for (index, output) in left.tuple()[kept..].iter().enumerate() {
                *self.values.add(index) = output.held();
            }
            true
        })
    }
}

/// A step's frame does not count against the recursion limit.
pub unsafe fn run(step: Obj, inputs: &[Obj]) -> Obj {
    let thread = Thread::current();
    *thread.calls_left() += 1;
    let left = step.call_target()(step, inputs.as_ptr(), inputs.len(), null_mut());
    *thread.calls_left() -= 1;
    left
}

#[unsafe(export_name = symbol!("step"))]
unsafe extern "C" fn whole_step(io: Io, step: Obj) -> bool {
    io.step(step, 0)
}

#[unsafe(export_name = symbol!("step_keeping_1"))]
unsafe extern "C" fn step_keeping_1(io: Io, step: Obj) -> bool {
    io.step(step, 1)
}

#[unsafe(export_name = symbol!("step_keeping_2"))]
unsafe extern "C" fn step_keeping_2(io: Io, step: Obj) -> bool {
    io.step(step, 2)
}
