//! The tables that the compiler made for the running program.

use std::ffi::CStr;
use std::{ptr, slice};

use crate::abi::{ArrayInfo, FIRST_PROGRAM_LAYOUT, Header, LayoutInfo, Program, Run};
use crate::global::Global;

static PROGRAM: Global<Program> = Global::new(Program {
    entry: no_program,
    layouts: ptr::null(),
    numbers: ptr::null(),
    finalizers: ptr::null(),
    sites: c"".as_ptr().cast(),
    habits: 0,
});

extern "C" fn no_program() -> i64 {
    0
}

pub fn install(program: Program) {
    PROGRAM.set(program);
}

pub fn run() -> i64 {
    // SAFETY: the compiler made the entry, which takes no arguments.
    unsafe { PROGRAM.with(|program| program.entry)() }
}

pub fn has_habit(habit: u64) -> bool {
    PROGRAM.with(|program| program.habits & habit != 0)
}

/// The description of a header's layout number, unless it is one of the runtime's own.
#[inline(always)]
pub fn layout(number: u32) -> Option<&'static LayoutInfo> {
    let index = number.checked_sub(FIRST_PROGRAM_LAYOUT)?;
    // SAFETY: the table has an entry for each number that the program puts in a header.
    Some(PROGRAM.with(|program| unsafe { &*program.layouts.add(index as usize) }))
}

/// The traceback lines of every site.
pub fn sites() -> Vec<&'static [u8]> {
    let mut next = PROGRAM.with(|program| program.sites);
    let texts = std::iter::from_fn(|| {
        // SAFETY: the table is a series of C strings, and the walk stops at the empty one that ends it.
        let text = unsafe { CStr::from_ptr(next.cast()) }.to_bytes();
        next = next.wrapping_add(text.len() + 1);
        (!text.is_empty()).then_some(text)
    });
    texts.collect()
}

impl Run {
    #[inline(always)]
    pub(crate) fn numbers(self) -> &'static [u32] {
        // SAFETY: the compiler makes only runs that lie within the pool.
        PROGRAM.with(|program| unsafe {
            slice::from_raw_parts(program.numbers.add(self.start as usize), self.length as usize)
        })
    }
}

impl LayoutInfo {
    #[inline(always)]
    pub(crate) fn is(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    #[inline(always)]
    pub(crate) fn array_infos(&self) -> &'static [ArrayInfo] {
        let numbers = self.arrays.numbers();
        // SAFETY: the run holds whole `ArrayInfo`s, which are made of `u32`s alone.
        unsafe {
            slice::from_raw_parts(numbers.as_ptr().cast(), size_of_val(numbers) / size_of::<ArrayInfo>())
        }
    }

    pub(crate) fn finalizer_code(&self) -> unsafe extern "C" fn(*mut Header) {
        // SAFETY: the compiler gives each layout with a finaliser an index in this table.
        PROGRAM.with(|program| unsafe { *program.finalizers.add(self.finalizer as usize) })
    }
}
