//! Matches a call's arguments to a function's parameters.

use super::frames::clear_slot;
use super::handover::{all_arguments, keeping};
use super::prelude::*;

/// Fills the slots, or leaves no trace so that CPython can say what is wrong. The slots are empty, except for
/// those that positional arguments fill.
#[inline(always)]
pub unsafe fn bind(
    slots: *mut usize,
    function: Obj,
    arguments: *const Obj,
    given: usize,
    names: Obj,
    compiled: &Function,
) -> bool {
    let shape = &compiled.shape;
    let is_bound = if shape.flags & (COLLECTS_ARGUMENTS | COLLECTS_KEYWORDS) == 0 {
        given <= shape.positional as usize
    } else if MINOR == 11 {
        // It collects cycles as it allocates.
        keeping(all_arguments(arguments, given, names), || add_collectors(slots, arguments, given, shape))
    } else {
        add_collectors(slots, arguments, given, shape)
    } && (names.is_null()
        || add_keywords(slots, arguments.add(given), given, names, compiled))
        && add_defaults(slots, function, given.min(shape.positional as usize), compiled);
    if !is_bound {
        undo(slots, all_arguments(arguments, given, names), shape);
    }
    is_bound
}

#[cold]
unsafe fn undo(slots: *mut usize, arguments: &[Obj], shape: &Shape) {
    ffi::PyErr_Clear();
    keeping(arguments, || (0..shape.slots as usize).for_each(|index| clear_slot(&mut *slots.add(index))));
}

#[inline(always)]
unsafe fn add_collectors(slots: *mut usize, arguments: *const Obj, given: usize, shape: &Shape) -> bool {
    let (positional, mut next) =
        (shape.positional as usize, slots.add((shape.positional + shape.keyword_only) as usize));
    let mut add = |collector: Obj| {
        if !collector.is_null() {
            *next = collector as usize;
            next = next.add(1);
        }
        !collector.is_null()
    };
    let extra = if given > positional {
        std::slice::from_raw_parts(arguments.add(positional), given - positional)
    } else {
        &[]
    };
    (if shape.flags & COLLECTS_ARGUMENTS == 0 { extra.is_empty() } else { add(new_tuple(extra)) })
        && (shape.flags & COLLECTS_KEYWORDS == 0 || add(new_dict()))
}

#[inline(always)]
unsafe fn parameter_names<'a>(compiled: &Function) -> &'a [Obj] {
    let names = field::<Obj>(compiled.code as Obj, LAYOUT.code_slot_names).tuple();
    names.get_unchecked(..(compiled.shape.positional + compiled.shape.keyword_only) as usize)
}

#[inline(never)]
unsafe fn add_keywords(
    slots: *mut usize,
    values: *const Obj,
    given: usize,
    names: Obj,
    compiled: &Function,
) -> bool {
    let (shape, parameters) = (&compiled.shape, parameter_names(compiled));
    let (first, mut expected) = (shape.positional_only as usize, given);
    for (number, &name) in names.tuple().iter().enumerate() {
        let search =
            |is_it: &dyn Fn(Obj) -> bool| (first..parameters.len()).find(|&index| is_it(parameters[index]));
        // Keywords are mostly given in the order of their parameters.
        let mut found =
            Some(expected).filter(|&index| index >= first && parameters.get(index) == Some(&name));
        found = found.or_else(|| search(&|each| each == name));
        if found.is_none() {
            if !name.is(class!(ffi::PyUnicode_Type)) {
                return false;
            } else if *field::<u8>(name, TEXT_STATE) & 3 == 0 {
                found = search(&|each| _PyUnicode_Equal(each, name) == 1);
            }
        }
        match found {
            Some(index) if *slots.add(index) == LAYOUT.empty_slot => {
                *slots.add(index) = (*values.add(number)).held() as usize;
                expected = index + 1;
            }
            None if shape.flags & COLLECTS_KEYWORDS != 0 => {
                let collector =
                    *slots.add(parameters.len() + usize::from(shape.flags & COLLECTS_ARGUMENTS != 0));
                if !super::keys::set(collector as Obj, name, *values.add(number)) {
                    return false;
                }
            }
            _ => return false,
        }
    }
    true
}

#[inline(always)]
unsafe fn add_defaults(slots: *mut usize, function: Obj, first: usize, compiled: &Function) -> bool {
    let [defaults, keyword_defaults]: [Obj; 2] = *field(function, FUNCTION_DEFAULTS);
    let positional = compiled.shape.positional as usize;
    for index in first..positional + compiled.shape.keyword_only as usize {
        if *slots.add(index) != LAYOUT.empty_slot {
            continue;
        }
        let default = match index < positional {
            true if defaults.is_null() => None,
            true => defaults.tuple().get((defaults.size() + index).wrapping_sub(positional)).copied(),
            false if keyword_defaults.is_null() => None,
            false => super::dicts::find(keyword_defaults, parameter_names(compiled)[index])
                .filter(|value| !value.is_null()),
        };
        let Some(default) = default else { return false };
        *slots.add(index) = default.held() as usize;
    }
    true
}
