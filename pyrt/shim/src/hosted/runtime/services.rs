//! The parts of this runtime that a mixed executable borrows.

use super::handover::Owned;
use super::places::{own_attribute, place};
use super::prelude::*;
use super::{attributes, binding, calls};
use crate::hosted::Services;

#[unsafe(export_name = symbol!("services"))]
static SERVICES: Services = Services {
    minor: MINOR,
    start,
    attribute: attributes::load_attribute,
    has_method,
    has_special,
    call,
    call_method,
    small_int,
    latin1,
    new_int,
    destroy,
};

unsafe fn start(poll: Obj) -> bool {
    binding::is_at_home() && binding::start(poll, none())
}

unsafe fn has_method(object: Obj, name: &mut Name) -> bool {
    let place = place(object.class(), name);
    let own = |name| own_attribute(object, place, name);
    match place.kind {
        PlaceKind::SureMethod => true,
        PlaceKind::Method => own(name).is_some(),
        PlaceKind::Loose => own(name).is_some_and(|own| !own.is_null()),
        _ => false,
    }
}

unsafe fn has_special(object: Obj, name: &Name) -> bool {
    ![null_mut(), none()].contains(&_PyType_Lookup(object.class(), name.text as Obj))
}

unsafe fn call(callee: Obj, arguments: *mut Obj, count: usize, names: Obj) -> Obj {
    let kept = *arguments.sub(1);
    let result = calls::call(Thread::current(), callee, arguments, count, names, Owned::NOTHING);
    *arguments.sub(1) = kept;
    result
}

unsafe fn call_method(name: &mut Name, arguments: *mut Obj, count: usize, names: Obj) -> Obj {
    let method = attributes::load_method(*arguments, name);
    let skipped = usize::from(method.receiver.is_null());
    using(method.callee, null_mut(), |callee| call(callee, arguments.add(skipped), count - skipped, names))
}

unsafe fn small_int(object: Obj) -> Option<i64> {
    object.as_int()
}

unsafe fn latin1(object: Obj) -> Option<*const [u8]> {
    object.as_text().filter(|text| text.width == 1).map(|text| std::ptr::from_ref(text.bytes()))
}
