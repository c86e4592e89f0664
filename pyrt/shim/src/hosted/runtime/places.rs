//! Works out where the instances of a class keep an attribute, and remembers it by the class's version.

use super::dicts::{self, Keys};
use super::prelude::*;

macro_rules! special_names {
    ($($field:ident: $text:literal),*) => {
        /// The names that the runtime itself looks up.
        pub struct Special {
            $(pub $field: Name),*
        }

        pub unsafe fn intern_special_names() -> bool {
            $(SPECIAL.$field.text = ffi::PyUnicode_InternFromString($text.as_ptr()) as usize;)*
            [$(SPECIAL.$field.text),*].iter().all(|&text| text != 0)
        }
    };
}

special_names! {
    init: c"__init__", call: c"__call__", class: c"__class__", get_attribute: c"__getattribute__",
    get_item: c"__getitem__", set_item: c"__setitem__", delete_item: c"__delitem__", contains: c"__contains__",
    enter: c"__enter__", exit: c"__exit__", send: c"send", new: c"__new__", name: c"__name__", builtins: c"__builtins__",
    instance_check: c"__instancecheck__", subclass_check: c"__subclasscheck__", truth: c"__bool__"
}

// SAFETY: zero is valid for every field.
pub static mut SPECIAL: Special = unsafe { std::mem::zeroed() };

#[inline(always)]
pub unsafe fn place(class: &mut Type, name: &mut Name) -> Place {
    let place = name.places[class.version as usize % PLACES];
    if place.version == class.version && place.version != 0 { place } else { locate(class, name) }
}

/// The method that `class` has by that name, if it is a function written in Python.
#[inline(always)]
pub unsafe fn python_method(class: &mut Type, name: &mut Name) -> Option<Obj> {
    let found = class.has(ffi::Py_TPFLAGS_HEAPTYPE).then(|| place(class, name).found as Obj)?;
    found.is_function().then_some(found)
}

#[cold]
#[inline(never)]
pub unsafe fn locate(class: &mut Type, name: &mut Name) -> Place {
    // The neighbouring place takes what a clash pushes out.
    let way = |class: &Type| class.version as usize % PLACES;
    let neighbour = name.places[way(class) ^ 1];
    if neighbour.version == class.version && neighbour.version != 0 {
        return neighbour;
    }
    let found = _PyType_Lookup(class, name.text as Obj);
    let (kind, index) = classify(class, name.text as Obj, found);
    let is_plainly_stored = class.set_attribute == ffi::PyObject_GenericSetAttr as *const () as usize;
    let place = Place { version: class.version, kind, is_plainly_stored, index, found: found as usize };
    if place.version == 0 {
        return place;
    }
    let displaced = std::mem::replace(&mut name.places[way(class)], place);
    if displaced.version != 0 && displaced.version != place.version {
        name.places[way(class) ^ 1] = displaced;
    }
    place
}

/// For when the keys that instances share have grown.
#[cold]
pub unsafe fn forget(class: &Type, name: &mut Name) {
    name.places
        .iter_mut()
        .filter(|place| place.version == class.version)
        .for_each(|place| (place.version, place.kind) = (0, PlaceKind::Unknown));
}

#[inline(always)]
pub unsafe fn is_plainly_read(class: &Type) -> bool {
    class.get_attribute == ffi::PyObject_GenericGetAttr as *const () as usize
}

unsafe fn classify(class: &mut Type, name: Obj, found: Obj) -> (PlaceKind, u16) {
    const UNKNOWN: (PlaceKind, u16) = (PlaceKind::Unknown, 0);
    if class.get_attribute == (*class!(ffi::PyType_Type)).get_attribute {
        let is_plain = found.is_null() || is_fixed(found) && found.class().descriptor_set.is_none();
        return if is_plain { (PlaceKind::OfClass, 0) } else { UNKNOWN };
    }
    // These others have a `__getattr__`, or are modules, and differ only where the usual way fails.
    let is_plain = is_plainly_read(class);
    let getter = |class| _PyType_Lookup(class, SPECIAL.get_attribute.text as Obj);
    let starts_plainly = is_plain
        || class.get_attribute == (*class!(ffi::PyModule_Type)).get_attribute
        || class.has(ffi::Py_TPFLAGS_HEAPTYPE) && getter(class) == getter(class!(ffi::PyBaseObject_Type));
    if !starts_plainly || !found.is_null() && !is_fixed(found) {
        return UNKNOWN;
    }
    if !found.is_null() && found.class().descriptor_set.is_some() {
        return match slot_offset(class, found) {
            Some(offset) => (PlaceKind::Slot, offset),
            None if !is_plain || found.class().descriptor_get.is_none() => UNKNOWN,
            None if found.is(class!(ffi::PyProperty_Type)) => (PlaceKind::Property, 0),
            None => (PlaceKind::Descriptor, 0),
        };
    }
    let is_method = !found.is_null() && found.class().has(ffi::Py_TPFLAGS_METHOD_DESCRIPTOR);
    if is_method && !class.has(MANAGED_DICT) && class.dict_offset == 0 {
        return (PlaceKind::SureMethod, 0);
    }
    let otherwise = if is_method { PlaceKind::Method } else { PlaceKind::Loose };
    match shared_keys(class).map(|keys| (keys.find(name), keys.used)) {
        Some((Some(Some(index)), _)) => (PlaceKind::Field, index as u16),
        Some((Some(None), used)) => (otherwise, used as u16),
        Some((None, _)) => UNKNOWN,
        None => (otherwise, 0),
    }
}

/// Whether it will always be the kind of descriptor that it is now.
unsafe fn is_fixed(object: Obj) -> bool {
    object.class().has(ffi::Py_TPFLAGS_IMMUTABLETYPE)
}

unsafe fn slot_offset(class: &mut Type, descriptor: Obj) -> Option<u16> {
    if !descriptor.is(class!(ffi::PyMemberDescr_Type))
        || !class.derives_from(*field(descriptor, DESCRIPTOR_CLASS))
    {
        return None;
    }
    let member = &**field::<*const ffi::PyMemberDef>(descriptor, DESCRIPTOR_DEFINITION);
    let is_plain = member.type_code == ffi::Py_T_OBJECT_EX && member.flags == 0;
    member.offset.try_into().ok().filter(|_| is_plain)
}

#[inline(always)]
unsafe fn shared_keys<'a>(class: &mut Type) -> Option<&'a mut Keys> {
    let can_share = class.has(if MINOR >= 13 { INLINE_VALUES } else { MANAGED_DICT });
    can_share.then(|| field::<*mut Keys>(class, LAYOUT.type_shared_keys).as_mut())?
}

/// An instance's values, if it still keeps them by the keys that its class shares.
#[inline(always)]
pub unsafe fn values(object: Obj) -> Option<*mut Obj> {
    let before = |words: usize| *object.cast::<usize>().sub(words);
    let class = object.class();
    match MINOR {
        11 => (class.has(MANAGED_DICT) && before(4) != 0).then(|| before(4) as *mut Obj),
        12 => (class.has(MANAGED_DICT) && before(3) & 1 == 1).then(|| (before(3) + 1) as *mut Obj),
        _ => {
            let header = object.byte_offset(class.basic_size).cast::<u8>();
            (class.has(INLINE_VALUES) && *header.add(3) != 0).then(|| header.add(LAYOUT.values_header).cast())
        }
    }
}

/// An instance's dict or null, unless it has `values`. `None` if only CPython can find it.
#[inline(always)]
pub unsafe fn dict_of(object: Obj) -> Option<Obj> {
    match object.class() {
        class if class.has(MANAGED_DICT) => Some(*object.cast::<Obj>().sub(3)),
        Type { dict_offset: 0, .. } => Some(null_mut()),
        &mut Type { dict_offset: offset @ 1.., .. } => Some(*field(object, offset as usize)),
        _ => None,
    }
}

/// Records that a value has been set for the first time, since the instance's dict will keep that order.
#[inline(always)]
pub unsafe fn note_insertion(values: *mut Obj, index: u16) {
    let header = values.cast::<u8>().sub(LAYOUT.values_header);
    if MINOR >= 13 {
        let (capacity, size) = (*header, header.add(1));
        *values.add(capacity.into()).cast::<u8>().add((*size).into()) = index as u8;
        *size += 1;
    } else {
        let size = header.sub(2);
        *size += 1;
        *size.sub((*size).into()) = index as u8;
    }
}

/// The instance's own attribute, borrowed, or null. `None` if only CPython can tell.
#[inline(always)]
pub unsafe fn own_attribute(object: Obj, place: Place, name: &mut Name) -> Option<Obj> {
    if let Some(values) = values(object) {
        if place.kind == PlaceKind::Field {
            return Some(*values.add(place.index.into()));
        } else if (**field::<*mut Keys>(object.class(), LAYOUT.type_shared_keys)).used
            == usize::from(place.index)
        {
            return Some(null_mut());
        }
        forget(object.class(), name);
        return None;
    }
    match dict_of(object)? {
        dict if dict.is_null() => Some(dict),
        dict => dicts::find_as_before(dict, name),
    }
}
