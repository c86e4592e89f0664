//! Arguments that the bytecode of CPython 3.14 spreads with `**`.
//!
//! It would move them into a frame of its own. For a call target it keeps their tuple and dict until the call has
//! returned, and those must not decide the order of deaths. A tuple alone gives the frame's order anyway.

use super::frames::{in_slot, is_counted};
use super::handover::is_inert;
use super::interpreted::Bytecode;
use super::prelude::*;

/// For a new frame that is linked, and has counted its arguments, of which some have names.
pub unsafe fn let_frame_decide(frame: Frame, arguments: &[Obj]) {
    let Some([tuple, keywords]) = operands(*frame.previous(), frame.function()) else { return };
    // A slot may only borrow what a variable has.
    let is_temporary = |slot| is_counted(slot) && in_slot(slot).is_unique();
    if arguments.iter().all(|&each| is_inert(each)) || !is_temporary(keywords) {
        return;
    }
    if is_temporary(tuple) {
        in_slot(tuple).tuple().iter_mut().for_each(|item| std::mem::replace(item, none().held()).let_go());
    }
    // The frame's object takes over the variables, and is the last thing in the dict to die.
    let object = ffi::PyEval_GetFrame();
    if object.is_null() || ffi::PyDict_SetItem(in_slot(keywords), none(), object.cast()) != 0 {
        ffi::PyErr_Clear();
    }
}

/// The slots of the tuple and the dict, if CPython is running the frame and is spreading them for this very function.
#[inline(always)]
unsafe fn operands(caller: Frame, function: Obj) -> Option<[usize; 2]> {
    if caller.0.is_null()
        || !caller.code().is(&raw mut PyCode_Type)
        || *(*caller.position() as *const u8) != SPREAD_CALL_OPCODE
    {
        return None;
    }
    let stack = caller.slots().get(Bytecode::of(caller.code()).slots..)?;
    let [callee, _, tuple, keywords] = *stack.last_chunk()?;
    // Until there is a tuple, this call comes from the iterable that is to fill it.
    (in_slot(callee) == function && in_slot(tuple).is(class!(ffi::PyTuple_Type))).then_some([tuple, keywords])
}
