//! Calls a function that CPython interprets, without the layers that its call target goes through.

use super::frames::to_slot;
use super::prelude::*;

/// The sizes that a code object states.
pub struct Bytecode {
    positional: usize,
    positional_only: usize,
    keyword_only: usize,
    stack: usize,
    pub slots: usize,
}

impl Bytecode {
    #[inline(always)]
    pub unsafe fn of(code: Obj) -> Self {
        let [positional, positional_only, keyword_only, stack] =
            field::<[u32; 4]>(code, LAYOUT.code_positional).map(|each| each as usize);
        Self {
            positional,
            positional_only,
            keyword_only,
            stack,
            slots: field::<Obj>(code, LAYOUT.code_slot_names).size(),
        }
    }

    #[inline(always)]
    pub fn frame_size(&self) -> usize {
        LAYOUT.frame.slots + 8 * (self.slots + self.stack)
    }
}

/// Whether so many arguments and a dict of keywords, whose keys are plain text, suit the function's parameters.
pub unsafe fn accepts(function: Obj, count: usize, keywords: Option<Obj>) -> bool {
    let code = *field::<Obj>(function, FUNCTION_CODE);
    let (sizes, flags) = (Bytecode::of(code), *field::<u32>(code, CODE_FLAGS));
    let [defaults, keyword_defaults]: [Obj; 2] = *field(function, FUNCTION_DEFAULTS);
    let required = sizes.positional.saturating_sub(if defaults.is_null() { 0 } else { defaults.size() });
    let has = |dict: Obj, name: Obj| !dict.is_null() && ffi::PyDict_Contains(dict, name) == 1;
    let names = field::<Obj>(code, LAYOUT.code_slot_names).tuple();
    let mut unmatched = keywords.map_or(0, |keywords| keywords.size());
    let is_filled_once = |(index, &name): (usize, &Obj)| {
        let is_named = index >= sizes.positional_only && keywords.is_some_and(|keywords| has(keywords, name));
        unmatched -= usize::from(is_named);
        match index < sizes.positional {
            true if index < count => !is_named,
            true => is_named || index >= required,
            false => is_named || has(keyword_defaults, name),
        }
    };
    (count <= sizes.positional || flags & COLLECTS_ARGUMENTS != 0)
        && names[..sizes.positional + sizes.keyword_only].iter().enumerate().all(is_filled_once)
        && (unmatched == 0 || flags & COLLECTS_KEYWORDS != 0)
}

/// It adopts its arguments, none of which has a keyword.
#[inline(never)]
pub unsafe fn call(thread: Thread, function: Obj, arguments: *const Obj, count: usize) -> Obj {
    let code = *field::<Obj>(function, FUNCTION_CODE);
    let (sizes, flags) = (Bytecode::of(code), *field::<u32>(code, CODE_FLAGS));
    let needs_no_binding = count == sizes.positional
        && sizes.keyword_only == 0
        && flags & (HAS_OWN_VARIABLES | COLLECTS_ARGUMENTS | COLLECTS_KEYWORDS) == HAS_OWN_VARIABLES;
    let Some(frame) = needs_no_binding.then(|| thread.push(sizes.frame_size())).flatten() else {
        return function.call_target()(function, arguments, count, null_mut());
    };
    for index in 0..sizes.slots {
        let slot = if index < count { to_slot((*arguments.add(index)).held()) } else { LAYOUT.empty_slot };
        // Volatile, or these few words would become calls to `memcpy` and `memset`.
        frame.first_slot().add(index).write_volatile(slot);
    }
    frame.start(function, to_slot(code.held()), sizes.slots);
    *frame.previous() = Frame(null_mut());
    // Before 3.13 a position is that of the last instruction that ran.
    *frame.position() = code as usize + LAYOUT.code_instructions - if MINOR < 13 { 2 } else { 0 };
    let result = _PyInterpreterState_GetEvalFrameFunc(thread.interpreter())(thread.0, frame.0, 0);
    // Later versions do this as they return.
    if MINOR == 11 {
        frame.clear();
        code.release();
        thread.pop(frame);
    }
    result
}
