//! Matches a call's arguments to a function's parameters.

use super::frames::{clear_slot, lend};
use super::prelude::*;

/// Fills every slot, or leaves no trace so that CPython can say what is wrong.
#[inline(never)]
pub unsafe fn bind(
    slots: &mut [usize],
    function: Obj,
    arguments: *const Obj,
    given: usize,
    names: Obj,
    compiled: &Function,
) -> bool {
    let keywords = if names.is_null() { &[][..] } else { names.tuple() };
    let arguments = match given + keywords.len() {
        0 => &[][..],
        count => std::slice::from_raw_parts(arguments, count),
    };
    let (by_position, by_name) = arguments.split_at(given);
    let (positional, extra) = by_position.split_at(given.min(compiled.shape.positional as usize));
    for (index, slot) in slots.iter_mut().enumerate() {
        (&raw mut *slot).write_volatile(positional.get(index).map_or(LAYOUT.empty_slot, |&each| lend(each)));
    }
    let is_bound = add_collectors(slots, extra, &compiled.shape)
        && keywords.iter().zip(by_name).all(|(&name, &value)| add_keyword(slots, name, value, compiled))
        && add_defaults(slots, function, positional.len(), compiled);
    if !is_bound {
        ffi::PyErr_Clear();
        slots.iter_mut().for_each(|slot| clear_slot(slot));
    }
    is_bound
}

#[inline(always)]
unsafe fn add_collectors(slots: &mut [usize], extra: &[Obj], shape: &Shape) -> bool {
    let mut next = (shape.positional + shape.keyword_only) as usize;
    let mut add = |collector: Obj| {
        if !collector.is_null() {
            slots[next] = collector as usize;
            next += 1;
        }
        !collector.is_null()
    };
    (if shape.flags & COLLECTS_ARGUMENTS == 0 { extra.is_empty() } else { add(new_tuple(extra)) })
        && (shape.flags & COLLECTS_KEYWORDS == 0 || add(new_dict()))
}

#[inline(always)]
unsafe fn parameter_names<'a>(compiled: &Function) -> &'a [Obj] {
    let names = field::<Obj>(compiled.code as Obj, LAYOUT.code_slot_names).tuple();
    &names[..(compiled.shape.positional + compiled.shape.keyword_only) as usize]
}

#[inline(always)]
unsafe fn add_keyword(slots: &mut [usize], name: Obj, value: Obj, compiled: &Function) -> bool {
    let (shape, all) = (&compiled.shape, parameter_names(compiled));
    let named = &all[shape.positional_only as usize..];
    let mut index = named.iter().position(|&each| each == name);
    if index.is_none() {
        if !name.is(class!(ffi::PyUnicode_Type)) {
            return false;
        }
        if *field::<u8>(name, TEXT_STATE) & 3 == 0 {
            index = named.iter().position(|&each| _PyUnicode_Equal(each, name) == 1);
        }
    }
    match index.map(|index| &mut slots[shape.positional_only as usize + index]) {
        Some(slot) if *slot == LAYOUT.empty_slot => {
            *slot = lend(value);
            true
        }
        None if shape.flags & COLLECTS_KEYWORDS != 0 => {
            let collector = slots[all.len() + usize::from(shape.flags & COLLECTS_ARGUMENTS != 0)];
            ffi::PyDict_SetItem(collector as Obj, name, value) == 0
        }
        _ => false,
    }
}

#[inline(always)]
unsafe fn add_defaults(slots: &mut [usize], function: Obj, first: usize, compiled: &Function) -> bool {
    let [defaults, keyword_defaults]: [Obj; 2] = *field(function, FUNCTION_DEFAULTS);
    let defaults = if defaults.is_null() { &[][..] } else { defaults.tuple() };
    let positional = compiled.shape.positional as usize;
    for (index, (slot, &name)) in slots.iter_mut().zip(parameter_names(compiled)).enumerate().skip(first) {
        if *slot != LAYOUT.empty_slot {
            continue;
        }
        let default = match index < positional {
            true => defaults.get((defaults.len() + index).wrapping_sub(positional)).copied(),
            false if keyword_defaults.is_null() => None,
            false => super::dicts::find(keyword_defaults, name).filter(|value| !value.is_null()),
        };
        let Some(default) = default else { return false };
        *slot = default.held() as usize;
    }
    true
}
