//! Passes arguments from a caller to a Python function, so that each dies when it would in CPython.
//!
//! CPython's calls from bytecode to bytecode move the arguments into the new frame, but a call target only
//! borrows them. Ours and CPython's own both *adopt*: they count every argument before anything else can run. So
//! a caller drops its counts just before the call, even to zero. CPython's bytecode does not. From 3.14 the callee
//! takes them off its stack. Earlier versions do not say how deep that is, so bytecode reaches a prologue instead.

use super::frames::{in_slot, is_counted, to_slot};
use super::interpreted::Bytecode;
use super::prelude::*;

/// Which of a call's objects its caller owns. The lowest bit is the callee, and the arguments follow.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Owned(pub u64);

impl Owned {
    pub const NOTHING: Self = Self(0);
    pub const CALLEE: Self = Self(1);

    #[inline(always)]
    pub fn has_callee(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline(always)]
    pub unsafe fn for_each_argument(self, arguments: *const Obj, action: impl Fn(Obj)) {
        let mut left = self.0 >> 1;
        while left != 0 {
            action(*arguments.add(left.trailing_zeros() as usize));
            left &= left - 1;
        }
    }

    /// After a call that only borrowed them, in CPython's order.
    #[inline(always)]
    pub unsafe fn release(self, callee: Obj, arguments: *const Obj) {
        if MINOR < 14 {
            self.has_callee().then(|| callee.release());
            return self.for_each_argument(arguments, |each| each.release());
        }
        let mut left = self.0 >> 1;
        while let Some(index) = left.checked_ilog2() {
            (*arguments.add(index as usize)).release();
            left ^= 1 << index;
        }
        self.has_callee().then(|| callee.release());
    }
}

/// Another tool may have given a function a target of its own.
#[inline(always)]
pub unsafe fn adopts(target: CallTarget) -> bool {
    let address = target as *const u8;
    address.addr() % (2 * ENTRY_OFFSET) == ENTRY_OFFSET && *address.cast::<u64>().sub(1) == ENTRY_MARK
        || super::hooks::is_interpreters(target)
}

#[inline(always)]
pub unsafe fn all_arguments<'a>(arguments: *const Obj, count: usize, names: Obj) -> &'a [Obj] {
    let keywords = if names.is_null() || names == super::frames::ALREADY_BOUND { 0 } else { names.size() };
    match (count & !HAS_SPARE_PLACE) + keywords {
        0 => &[],
        total => std::slice::from_raw_parts(arguments, total),
    }
}

/// Counts arguments that have not been adopted yet, while other code may run.
#[inline(always)]
pub unsafe fn keeping<T>(arguments: &[Obj], action: impl FnOnce() -> T) -> T {
    arguments.iter().for_each(|each| _ = each.held());
    let outcome = action();
    arguments.iter().for_each(|each| each.let_go());
    outcome
}

/// As a call that made no frame ends, destroys the arguments that nothing counts.
#[unsafe(export_name = symbol!("release_adopted"))]
pub unsafe extern "C" fn release_adopted(arguments: *const Obj, count: usize) {
    let arguments = std::slice::from_raw_parts(arguments, count);
    arguments.iter().for_each(|each| _ = each.held());
    match MINOR {
        ..14 => arguments.iter().for_each(|each| each.release()),
        _ => arguments.iter().rev().for_each(|each| each.release()),
    }
}

/// Puts `None` in place of the arguments on the stack of bytecode that is itself calling `function`. The new
/// frame has counted them, and is not linked yet.
#[unsafe(export_name = symbol!("take_arguments"))]
pub unsafe extern "C" fn take_arguments(
    thread: Thread,
    function: Obj,
    arguments: *const Obj,
    count: usize,
    names: Obj,
) {
    let (caller, arguments) = (*thread.frame(), all_arguments(arguments, count, names));
    if caller.0.is_null() || !caller.code().is(&raw mut PyCode_Type) {
        return;
    }
    let slots = stack_copied_to(caller, function, arguments, names);
    for slot in slots.unwrap_or_default().iter_mut().filter(|slot| is_counted(**slot)) {
        in_slot(std::mem::replace(slot, to_slot(none()))).let_go();
    }
}

/// The operand of the instruction that the frame is running. That of a call counts its arguments, but no receiver.
#[inline(always)]
unsafe fn operand(frame: Frame) -> usize {
    (*frame.position() as *const u8).add(1).read().into()
}

/// A call passes a copy of its stack, and keeps a receiver where that cannot be replaced.
#[inline(always)]
unsafe fn stack_copied_to<'a>(
    caller: Frame,
    function: Obj,
    arguments: &[Obj],
    names: Obj,
) -> Option<&'a mut [usize]> {
    let variables = Bytecode::of(caller.code()).slots;
    let (stack, given) = (caller.slots().get_mut(variables..)?, operand(caller));
    let start = stack.len().checked_sub(usize::from(!names.is_null()) + given + 2)?;
    let (&mut [callee, receiver], slots) = stack[start..][..given + 2].split_first_chunk_mut()?;
    let passed = arguments.get(usize::from(!in_slot(receiver).is_null())..)?;
    let is_same =
        in_slot(callee) == function && slots.iter().map(|&slot| in_slot(slot)).eq(passed.iter().copied());
    if !is_same || !slots.iter().any(|&slot| is_counted(slot) && !is_inert(in_slot(slot))) {
        return None;
    }
    // An operator can leave just such a stack. The running opcode may be any specialised one.
    let offset = *caller.position() - caller.code() as usize - LAYOUT.code_instructions;
    let opcode = using(PyCode_GetCode(caller.code()), None, |bytes| {
        Some(*field::<u8>(bytes, BYTES_CONTENTS + offset))
    });
    if opcode.is_none() {
        ffi::PyErr_Clear();
    }
    (opcode? == if names.is_null() { CALL_OPCODE } else { KEYWORD_CALL_OPCODE }).then_some(slots)
}

/// Nothing can tell when it dies.
#[inline(always)]
pub unsafe fn is_inert(object: Obj) -> bool {
    object.is(class!(ffi::PyLong_Type))
        || object.is(class!(ffi::PyFloat_Type))
        || object.is(class!(ffi::PyUnicode_Type))
}
