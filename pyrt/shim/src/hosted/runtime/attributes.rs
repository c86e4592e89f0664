//! Reads and writes attributes, and finds methods without binding them.

use super::places::{self, own_attribute, place, values};
use super::prelude::*;

/// What to call, which is owned, and the object if that is to be its first argument, else null.
#[repr(C)]
pub struct Method {
    pub callee: Obj,
    pub receiver: Obj,
}

impl Method {
    #[inline(always)]
    fn bound(callee: Obj) -> Self {
        Self { callee, receiver: null_mut() }
    }
}

#[unsafe(export_name = symbol!("load_attribute"))]
pub unsafe extern "C" fn load_attribute(object: Obj, name: &mut Name) -> Obj {
    let version = object.class().version;
    let place = name.places[version as usize % PLACES];
    if place.version == version {
        let value = match place.kind {
            PlaceKind::Field if let Some(values) = values(object) => *values.add(place.index.into()),
            PlaceKind::Field | PlaceKind::Loose if values(object).is_none() => places::dict_of(object)
                .filter(|dict| !dict.is_null())
                .and_then(|dict| super::dicts::find_as_before(dict, name))
                .unwrap_or(null_mut()),
            PlaceKind::Slot => *field(object, place.index.into()),
            _ => null_mut(),
        };
        if !value.is_null() {
            return value.held();
        }
    }
    load_any_attribute(object, name)
}

#[unsafe(export_name = symbol!("load_method"))]
pub unsafe extern "C" fn load_method(object: Obj, name: &mut Name) -> Method {
    let place = place(object.class(), name);
    let is_method = place.kind == PlaceKind::SureMethod
        || place.kind == PlaceKind::Method && own_attribute(object, place, name) == Some(null_mut());
    if is_method {
        return Method { callee: (place.found as Obj).held(), receiver: object };
    }
    load_other_callee(object, place, name)
}

/// Steals the value.
#[unsafe(export_name = symbol!("store_attribute"))]
pub unsafe extern "C" fn store_attribute(object: Obj, name: &mut Name, value: Obj) -> bool {
    let place = place(object.class(), name);
    match (place.kind, place.is_plainly_stored) {
        (PlaceKind::Slot, true) => replace(field(object, place.index.into()), value),
        // From 3.13 a dict may share the values, and it counts them.
        (PlaceKind::Field, true) if MINOR < 13 || places::dict_of(object) == Some(null_mut()) => {
            let Some(values) = values(object) else { return store_elsewhere(object, place, name, value) };
            match values.add(place.index.into()).replace(value) {
                old if old.is_null() => places::note_insertion(values, place.index),
                old => old.release(),
            }
        }
        _ => return store_elsewhere(object, place, name, value),
    }
    true
}

/// Looks on the class alone, as `with` does. The step says that it is missing.
#[unsafe(export_name = symbol!("load_special"))]
pub unsafe extern "C" fn load_special(object: Obj, name: &mut Name, step: Obj) -> Method {
    match place(object.class(), name).found as Obj {
        found if found.is_null() => Method::bound(super::steps::run(step, &[object])),
        found => as_method(found, object),
    }
}

/// `maker(class, object).name`, where `maker` is whatever `super` names.
#[unsafe(export_name = symbol!("load_super"))]
pub unsafe extern "C" fn load_super(
    maker: Obj,
    class: Obj,
    object: Obj,
    name: &mut Name,
    site: &mut SuperSite,
    has_arguments: usize,
) -> Method {
    let version = object.class().version as usize;
    let place = &mut site.0[version % site.0.len()];
    if maker == class!(ffi::PySuper_Type).cast() {
        if place.version != version || place.class != class as usize || version == 0 {
            let found = find_after(class, object.class(), name) as usize;
            *place = SuperPlace { version: object.class().version as usize, class: class as usize, found };
        }
        if place.found != 0 {
            return as_method(place.found as Obj, object);
        }
    }
    let proxy = PyObject_Vectorcall(maker, [class, object].as_ptr(), 2 * has_arguments, null_mut());
    Method::bound(using(proxy, null_mut(), |proxy| ffi::PyObject_GetAttr(proxy, name.text as Obj)))
}

#[unsafe(export_name = symbol!("load_super_attribute"))]
pub unsafe extern "C" fn load_super_attribute(
    maker: Obj,
    class: Obj,
    object: Obj,
    name: &mut Name,
    site: &mut SuperSite,
    has_arguments: usize,
) -> Obj {
    match load_super(maker, class, object, name, site, has_arguments) {
        Method { callee, receiver } if receiver.is_null() => callee,
        Method { callee, .. } => using(callee, null_mut(), |callee| bind(callee, object, object.class())),
    }
}

#[inline(never)]
unsafe fn load_any_attribute(object: Obj, name: &mut Name) -> Obj {
    let class = object.class();
    let place = place(class, name);
    let found = place.found as Obj;
    let result = match place.kind {
        PlaceKind::Field | PlaceKind::Loose | PlaceKind::Method => match own_attribute(object, place, name) {
            Some(own) if !own.is_null() => return own.held(),
            Some(_) if !found.is_null() && found.class().descriptor_get.is_none() => return found.held(),
            Some(_) if !found.is_null() && places::is_plainly_read(class) => Some(bind(found, object, class)),
            _ => None,
        },
        PlaceKind::Slot => {
            field::<Obj>(object, place.index.into()).as_mut().map(|value| (&raw mut *value).held())
        }
        PlaceKind::Property if field::<Obj>(found, PROPERTY_GETTER).is_function() => {
            let getter = *field::<Obj>(found, PROPERTY_GETTER);
            Some(entry(getter)(getter, &object, 1, null_mut()))
        }
        PlaceKind::Property | PlaceKind::Descriptor | PlaceKind::SureMethod => {
            Some(bind(found, object, class))
        }
        PlaceKind::OfClass => {
            of_class(object, name).map(|found| bind(found, null_mut(), &mut *object.cast()))
        }
        PlaceKind::Unknown => None,
    };
    match result {
        Some(result) if result.is_null() => super::control::name_the_attribute(object, name.text as Obj),
        Some(result) => result,
        None => ffi::PyObject_GetAttr(object, name.text as Obj),
    }
}

#[inline(always)]
unsafe fn of_class(class: Obj, name: &mut Name) -> Option<Obj> {
    Some(place(&mut *class.cast(), name).found as Obj).filter(|found| !found.is_null())
}

#[inline(never)]
unsafe fn load_other_callee(object: Obj, place: Place, name: &mut Name) -> Method {
    if place.kind == PlaceKind::OfClass
        && let Some(found) = of_class(object, name).filter(|found| found.is(class!(PyClassMethod_Type)))
        && let function = *field::<Obj>(found, CLASS_METHOD_FUNCTION)
        && function.is_function()
    {
        return Method { callee: function.held(), receiver: object };
    }
    Method::bound(load_attribute(object, name))
}

/// What a class's attribute gives for this instance, which may be null.
#[inline(always)]
pub unsafe fn bind(found: Obj, object: Obj, class: &mut Type) -> Obj {
    match found.class().descriptor_get {
        Some(get) => using(found.held(), null_mut(), |found| get(found, object, class.as_object())),
        None => found.held(),
    }
}

#[inline(always)]
unsafe fn as_method(found: Obj, object: Obj) -> Method {
    match found.class().has(ffi::Py_TPFLAGS_METHOD_DESCRIPTOR) {
        true => Method { callee: found.held(), receiver: object },
        false => Method::bound(bind(found, object, object.class())),
    }
}

/// What the bases of `class` that come after `start` have by that name. Null leaves it to `super` itself.
#[cold]
unsafe fn find_after(start: Obj, class: &mut Type, name: &mut Name) -> Obj {
    // This gives the class a version. For an object that is itself a class, `super` searches other bases.
    place(class, name);
    if class.has(ffi::Py_TPFLAGS_TYPE_SUBCLASS) || name.text == places::SPECIAL.class.text {
        return null_mut();
    }
    for &base in class.mro.tuple().iter().skip_while(|&&base| base != start).skip(1) {
        match using((*base.cast::<Type>()).members(), None, |dict| super::dicts::find(dict, name.text as Obj))
        {
            Some(found) if found.is_null() => {}
            found => return found.unwrap_or(null_mut()),
        }
    }
    null_mut()
}

#[inline(never)]
unsafe fn store_elsewhere(object: Obj, place: Place, name: &mut Name, value: Obj) -> bool {
    let text = name.text as Obj;
    using(value, false, |value| match (place.kind, place.is_plainly_stored) {
        (PlaceKind::Field | PlaceKind::Loose, true) if values(object).is_none() => {
            match places::dict_of(object).filter(|dict| !dict.is_null()) {
                Some(dict) => using(dict.held(), false, |dict| super::keys::set(dict, text, value)),
                None => ffi::PyObject_GenericSetAttr(object, text, value) == 0,
            }
        }
        (PlaceKind::Loose, true) => {
            // The keys that instances share may be about to get this name.
            own_attribute(object, place, name);
            ffi::PyObject_GenericSetAttr(object, text, value) == 0
        }
        (PlaceKind::Property, true) if field::<Obj>(place.found as Obj, PROPERTY_SETTER).is_function() => {
            let setter = *field::<Obj>(place.found as Obj, PROPERTY_SETTER);
            using(entry(setter)(setter, [object, value].as_ptr(), 2, null_mut()), false, |_| true)
        }
        _ => ffi::PyObject_SetAttr(object, text, value) == 0,
    })
}

#[unsafe(export_name = symbol!("delete_attribute"))]
unsafe extern "C" fn delete_attribute(io: Io, name: &Name) -> bool {
    ffi::PyObject_SetAttr(io.all()[0], name.text as Obj, null_mut()) == 0
}
