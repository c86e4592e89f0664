//! Routines that make and fill containers and strings.

use super::prelude::*;

/// Moves the inputs into a new tuple or list, or releases them if there is none.
#[inline(always)]
unsafe fn fill(io: Io, sequence: Obj, items: impl FnOnce(Obj) -> &'static mut [Obj]) -> bool {
    if sequence.is_null() {
        io.all().iter().for_each(|item| item.release());
    } else {
        // Volatile, or these few words would become a call to `memcpy`.
        items(sequence)
            .iter_mut()
            .zip(io.all())
            .for_each(|(place, &item)| (&raw mut *place).write_volatile(item));
    }
    io.give(sequence)
}

/// Gives a new container once `add` has filled it.
#[inline(always)]
unsafe fn filled(io: Io, container: Obj, add: impl FnOnce(Obj) -> bool) -> bool {
    using(container, false, |container| add(container) && io.give(container.held()))
}

#[unsafe(export_name = symbol!("build_tuple"))]
unsafe extern "C" fn build_tuple(io: Io, _: Obj) -> bool {
    fill(io, new_blank_tuple(io.count), |tuple| tuple.tuple())
}

#[unsafe(export_name = symbol!("build_list"))]
unsafe extern "C" fn build_list(io: Io, _: Obj) -> bool {
    fill(io, ffi::PyList_New(io.count as isize), |list| list.list())
}

/// Steals the items, so that one which is there already dies before the next is added.
#[unsafe(export_name = symbol!("build_set"))]
unsafe extern "C" fn build_set(io: Io, _: Obj) -> bool {
    let set = ffi::PySet_New(null_mut());
    let mut is_whole = !set.is_null();
    for &item in io.all() {
        is_whole = is_whole && ffi::PySet_Add(set, item) == 0;
        item.release();
    }
    filled(io, set, |_| is_whole)
}

#[unsafe(export_name = symbol!("build_dict"))]
unsafe extern "C" fn build_dict(io: Io, _: Obj) -> bool {
    filled(io, new_dict(), |dict| io.all().chunks(2).all(|pair| super::keys::set(dict, pair[0], pair[1])))
}

#[unsafe(export_name = symbol!("build_keyed_dict"))]
unsafe extern "C" fn build_keyed_dict(io: Io, _: Obj) -> bool {
    filled(io, new_dict(), |dict| {
        let [keys] = io.last();
        keys.tuple().iter().zip(io.all()).all(|(&key, &value)| super::keys::set(dict, key, value))
    })
}

#[unsafe(export_name = symbol!("build_slice"))]
unsafe extern "C" fn build_slice(io: Io, _: Obj) -> bool {
    let [start, stop] = io.first();
    io.give(ffi::PySlice_New(start, stop, io.all().get(2).copied().unwrap_or(null_mut())))
}

#[unsafe(export_name = symbol!("build_string"))]
unsafe extern "C" fn build_string(io: Io, _: Obj) -> bool {
    io.give(_PyUnicode_JoinArray(KNOWN.empty_text, io.values, io.count as isize))
}

#[unsafe(export_name = symbol!("build_cell"))]
unsafe extern "C" fn build_cell(io: Io, _: Obj) -> bool {
    io.give(PyCell_New(io.all()[0]))
}

#[unsafe(export_name = symbol!("append_to_list"))]
unsafe extern "C" fn append_to_list(io: Io, _: Obj) -> bool {
    let [list, item] = io.first();
    push(list, item)
}

/// Steals the item.
#[inline(always)]
pub unsafe fn push(list: Obj, item: Obj) -> bool {
    // The capacity of a list that is being sorted is -1.
    if list.size() as isize >= *field(list, LIST_CAPACITY) {
        return using(item, false, |item| ffi::PyList_Append(list, item) == 0);
    }
    *field::<*mut Obj>(list, LIST_ITEMS).add(list.size()) = item;
    *field::<usize>(list, OBJECT_SIZE) += 1;
    true
}

#[unsafe(export_name = symbol!("add_to_set"))]
unsafe extern "C" fn add_to_set(io: Io, _: Obj) -> bool {
    ffi::PySet_Add(io.all()[0], io.all()[1]) == 0
}

#[unsafe(export_name = symbol!("add_to_dict"))]
unsafe extern "C" fn add_to_dict(io: Io, _: Obj) -> bool {
    ffi::PyDict_SetItem(io.all()[0], io.all()[1], io.all()[2]) == 0
}

#[unsafe(export_name = symbol!("extend_list"))]
unsafe extern "C" fn extend_list(io: Io, step: Obj) -> bool {
    match io.first() {
        [list, items] if items.class().iter.is_some() => using(_PyList_Extend(list, items), false, |_| true),
        _ => io.step(step, 1),
    }
}

#[unsafe(export_name = symbol!("update_dict"))]
unsafe extern "C" fn update_dict(io: Io, step: Obj) -> bool {
    match io.first() {
        [dict, more] if more.is(class!(ffi::PyDict_Type)) => ffi::PyDict_Update(dict, more) == 0,
        _ => io.step(step, 1),
    }
}

#[unsafe(export_name = symbol!("list_to_tuple"))]
unsafe extern "C" fn list_to_tuple(io: Io, _: Obj) -> bool {
    io.give(ffi::PyList_AsTuple(io.all()[0]))
}

#[unsafe(export_name = symbol!("to_str"))]
unsafe extern "C" fn to_str(io: Io, _: Obj) -> bool {
    io.give(text_of(io.all()[0]))
}

/// `str(object)`
#[inline(always)]
pub unsafe fn text_of(object: Obj) -> Obj {
    match object.as_int() {
        Some(digit @ 0..10) => new_character(u32::from(b'0') + digit as u32),
        Some(value) => new_ascii([itoa::Buffer::new().format(value).as_bytes()].into_iter()),
        None if object.as_text().is_some() => object.held(),
        None => ffi::PyObject_Str(object),
    }
}

/// The parts have more than one character in all.
#[inline(always)]
unsafe fn new_ascii<'a>(parts: impl Iterator<Item = &'a [u8]> + Clone) -> Obj {
    let text = PyUnicode_New(parts.clone().map(<[u8]>::len).sum::<usize>() as isize, 127);
    if !text.is_null() {
        parts.fold(text.byte_add(LAYOUT.ascii_characters).cast::<u8>(), |end, part| {
            end.copy_from_nonoverlapping(part.as_ptr(), part.len());
            end.add(part.len())
        });
    }
    text
}

#[unsafe(export_name = symbol!("to_repr"))]
unsafe extern "C" fn to_repr(io: Io, _: Obj) -> bool {
    io.give(ffi::PyObject_Repr(io.all()[0]))
}

#[unsafe(export_name = symbol!("to_ascii"))]
unsafe extern "C" fn to_ascii(io: Io, _: Obj) -> bool {
    io.give(ffi::PyObject_ASCII(io.all()[0]))
}

#[unsafe(export_name = symbol!("format"))]
unsafe extern "C" fn format(io: Io, _: Obj) -> bool {
    if let [object] = *io.all()
        && (object.as_text().is_some() || object.as_int().is_some())
    {
        return io.give(text_of(object));
    }
    io.give(ffi::PyObject_Format(io.all()[0], io.all().get(1).copied().unwrap_or(null_mut())))
}
