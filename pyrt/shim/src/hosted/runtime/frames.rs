//! Threads and frames. A hosted function has a real frame, so tracebacks, warnings and `super()` need no help.

use std::cell::Cell;
use std::mem::MaybeUninit;

use super::handover::{all_arguments, keeping, release_adopted, take_arguments};
use super::prelude::*;
use super::{arguments, spreads, steps};

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Thread(pub *mut u8);

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Frame(pub *mut u8);

/// In place of the keywords' names: the arguments are the parameters' values, and CPython must not be called.
pub const ALREADY_BOUND: Obj = std::ptr::without_provenance_mut(1);

impl Thread {
    #[inline(always)]
    pub unsafe fn current() -> Self {
        if MINOR >= 13 { PyThreadState_GetUnchecked() } else { _PyThreadState_UncheckedGet() }
    }

    #[inline(always)]
    pub unsafe fn frame<'a>(self) -> &'a mut Frame {
        match LAYOUT.thread.frame_in_record {
            Some(offset) => field(*field::<*mut u8>(self.0, LAYOUT.thread.frame), offset),
            None => field(self.0, LAYOUT.thread.frame),
        }
    }

    #[inline(always)]
    pub unsafe fn calls_left<'a>(self) -> &'a mut i32 {
        field(self.0, LAYOUT.thread.calls_left)
    }

    #[inline(always)]
    pub unsafe fn handling<'a>(self) -> &'a mut *mut Handling {
        field(self.0, LAYOUT.thread.handling)
    }

    #[inline(always)]
    pub unsafe fn has_raised(self) -> bool {
        *field::<usize>(self.0, LAYOUT.thread.raised) != 0
    }

    #[inline(always)]
    pub unsafe fn interpreter(self) -> *mut u8 {
        *field(self.0, THREAD_INTERPRETER)
    }

    /// Only for Python 3.11.
    pub unsafe fn is_traced(self) -> bool {
        **field::<*const u8>(self.0, LAYOUT.thread.frame) != 0
    }

    pub unsafe fn tracks_coroutines(self) -> bool {
        *field::<i32>(self.0, LAYOUT.thread.origin_depth) != 0
    }

    /// The top and the limit of the memory for frames.
    #[inline(always)]
    unsafe fn stack<'a>(self) -> &'a mut [*mut u8; 2] {
        field(self.0, LAYOUT.thread.stack_top)
    }

    #[inline(always)]
    pub unsafe fn must_pause(self) -> bool {
        let holder = if MINOR >= 13 { self.0 } else { self.interpreter() };
        holder.add(LAYOUT.thread.breaker).read_volatile() != 0
    }

    /// Whether calls may go on nesting on the machine's stack, which CPython's calls to bytecode do not.
    #[inline(always)]
    pub unsafe fn has_room(self) -> bool {
        let marker = MaybeUninit::<u8>::uninit();
        let here = marker.as_ptr().addr();
        (here.wrapping_sub(ROOM[0]) < ROOM[1] || is_in_room(here))
            && LAYOUT.thread.c_calls_left.is_none_or(|offset| *field::<i32>(self.0, offset) > SPARE_C_CALLS)
    }

    #[inline(always)]
    pub unsafe fn link(self, frame: Frame) {
        *frame.previous() = std::mem::replace(self.frame(), frame);
        *self.calls_left() -= 1;
    }

    #[inline(always)]
    pub unsafe fn unlink(self, frame: Frame) {
        *self.frame() = *frame.previous();
        *self.calls_left() += 1;
    }

    /// Gives `None` if the current block of memory for frames is full.
    #[inline(always)]
    pub unsafe fn push(self, size: usize) -> Option<Frame> {
        let [top, limit] = self.stack();
        (limit.addr() - top.addr() > size).then(|| Frame(std::mem::replace(top, top.add(size))))
    }

    #[inline(always)]
    pub unsafe fn pop(self, frame: Frame) {
        self.stack()[0] = frame.0;
    }
}

/// The start and the length of the upper half of the stack of the thread that last ran hosted code.
#[unsafe(export_name = symbol!("room"))]
static mut ROOM: [usize; 2] = [0; 2];

#[cold]
unsafe fn is_in_room(address: usize) -> bool {
    thread_local!(static OWN_ROOM: Cell<Option<[usize; 2]>> = const { Cell::new(None) });
    ROOM = OWN_ROOM.get().unwrap_or_else(|| {
        let (mut attributes, mut low, mut size) = (MaybeUninit::uninit(), null_mut(), 0);
        if libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) == 0 {
            libc::pthread_attr_getstack(attributes.as_ptr(), &mut low, &mut size);
            libc::pthread_attr_destroy(attributes.as_mut_ptr());
        }
        [low.addr() + size / 2, size / 2]
    });
    OWN_ROOM.set(Some(ROOM));
    address.wrapping_sub(ROOM[0]) < ROOM[1]
}

/// What a slot holds for a stolen reference, in the form that CPython's own code needs.
#[inline(always)]
pub unsafe fn to_slot(object: Obj) -> usize {
    let is_immortal = LAYOUT.has_tagged_slots() && *field::<u8>(object, OBJECT_FLAGS) & 1 == 1;
    object as usize | usize::from(is_immortal)
}

/// The object in a slot, or null.
#[inline(always)]
pub fn in_slot(slot: usize) -> Obj {
    (slot & !LAYOUT.empty_slot) as Obj
}

#[inline(always)]
pub fn is_counted(slot: usize) -> bool {
    if LAYOUT.has_tagged_slots() { slot & 1 == 0 } else { slot != 0 }
}

/// What a slot holds for a cell, which the function keeps alive.
#[inline(always)]
unsafe fn lend(object: Obj) -> usize {
    if LAYOUT.has_tagged_slots() { object as usize | 1 } else { object.held() as usize }
}

#[inline(always)]
pub unsafe fn clear_slot(slot: &mut usize) {
    let old = std::mem::replace(slot, LAYOUT.empty_slot);
    if is_counted(old) {
        (old as Obj).release();
    }
}

impl Frame {
    #[inline(always)]
    pub unsafe fn previous<'a>(self) -> &'a mut Self {
        field(self.0, LAYOUT.frame.previous)
    }

    #[inline(always)]
    pub unsafe fn code(self) -> Obj {
        in_slot(*field(self.0, LAYOUT.frame.code))
    }

    #[inline(always)]
    pub unsafe fn function(self) -> Obj {
        in_slot(*field(self.0, LAYOUT.frame.function))
    }

    /// The globals, the builtins, and the dict of locals or null.
    #[inline(always)]
    pub unsafe fn namespaces<'a>(self) -> &'a mut [Obj; 3] {
        field(self.0, LAYOUT.frame.globals)
    }

    #[inline(always)]
    unsafe fn object<'a>(self) -> &'a mut Obj {
        field(self.0, LAYOUT.frame.object)
    }

    #[inline(always)]
    pub unsafe fn position<'a>(self) -> &'a mut usize {
        field(self.0, LAYOUT.frame.position)
    }

    #[inline(always)]
    pub unsafe fn move_to(self, code: usize, position: u32) {
        *self.position() = code + LAYOUT.code_instructions + 2 * position as usize;
    }

    #[inline(always)]
    pub unsafe fn first_slot(self) -> *mut usize {
        self.0.add(LAYOUT.frame.slots).cast()
    }

    /// Those that are in use.
    #[inline(always)]
    pub unsafe fn slots<'a>(self) -> &'a mut [usize] {
        let count = match LAYOUT.has_tagged_slots() {
            true => field::<*mut usize>(self.0, LAYOUT.frame.top).offset_from(self.first_slot()) as usize,
            false => *field::<i32>(self.0, LAYOUT.frame.top) as usize,
        };
        std::slice::from_raw_parts_mut(self.first_slot(), count)
    }

    /// Also zeroes the small fields that follow, so the thread owns the frame.
    #[inline(always)]
    unsafe fn start_with_slots(self, count: usize) {
        if LAYOUT.has_tagged_slots() {
            *field(self.0, LAYOUT.frame.top) = [self.first_slot().add(count) as usize, 0];
        } else {
            *field(self.0, LAYOUT.frame.top) = count;
        }
    }

    /// Sets all but the variables, the position and the link. `code` is in the form of a slot.
    #[inline(always)]
    pub unsafe fn start(self, function: Obj, code: usize, slots: usize) {
        let [globals, builtins]: [Obj; 2] = *field(function, FUNCTION_GLOBALS);
        *self.namespaces() = [globals, builtins, null_mut()];
        *field(self.0, LAYOUT.frame.code) = code;
        *field(self.0, LAYOUT.frame.function) = function.held();
        *self.object() = null_mut();
        self.start_with_slots(slots);
    }

    /// Moves all that the frame holds to a place that outlives the call, and takes a reference to the code.
    #[inline(always)]
    pub unsafe fn relocate(self, to: Self, owner: u8) {
        let slots = self.slots();
        to.0.copy_from_nonoverlapping(self.0, LAYOUT.frame.slots);
        to.start_with_slots(slots.len());
        *field(to.0, LAYOUT.frame.owner) = owner;
        *field(to.0, LAYOUT.frame.code) = to_slot(self.code().held());
        *to.previous() = Self(null_mut());
        for (place, &slot) in to.slots().iter_mut().zip(&*slots) {
            *place = match in_slot(slot) {
                object if !LAYOUT.has_tagged_slots() || object.is_null() => slot,
                object => to_slot(if is_counted(slot) { object } else { object.held() }),
            };
        }
    }

    /// After a move.
    #[inline(always)]
    pub unsafe fn tell_object(self) {
        if !self.object().is_null() {
            *field(*self.object(), FRAME_OBJECT_FRAME) = self;
        }
    }

    /// Releases what an unlinked frame holds, except for its code.
    #[inline(always)]
    pub unsafe fn clear(self) {
        if !self.object().is_null() && self.hand_to_object() {
            return;
        }
        match MINOR {
            ..14 => self.slots().iter_mut().for_each(|slot| clear_slot(slot)),
            _ => self.slots().iter_mut().rev().for_each(|slot| clear_slot(slot)),
        }
        replace(&mut self.namespaces()[2], null_mut());
        clear_slot(field(self.0, LAYOUT.frame.function));
    }

    /// A traceback or a debugger may keep the frame's object, which then takes over the variables.
    #[cold]
    unsafe fn hand_to_object(self) -> bool {
        let object = std::mem::replace(self.object(), null_mut());
        let is_kept = !object.is_unique();
        if is_kept {
            let back = PyFrame_GetBack(object);
            let storage = Self(object.byte_add(LAYOUT.frame_object_storage).cast());
            self.relocate(storage, OWNED_BY_FRAME_OBJECT);
            *field(object, FRAME_OBJECT_FRAME) = storage;
            *field(object, FRAME_OBJECT_BACK) = back;
            if ffi::PyObject_GC_IsTracked(object) == 0 {
                ffi::PyObject_GC_Track(object.cast());
            }
        }
        object.release();
        is_kept
    }
}

/// A running frame, or no frame and the result of the whole call.
#[repr(C)]
pub struct Entered {
    thread_or_result: *mut u8,
    frame: Frame,
}

/// Starts a call. Whatever is unusual, wrong arguments included, is left to CPython.
#[unsafe(export_name = symbol!("enter"))]
pub unsafe extern "C" fn enter(
    function: Obj,
    arguments: *const Obj,
    count: usize,
    names: Obj,
    compiled: &Function,
) -> Entered {
    let (thread, shape) = (Thread::current(), &compiled.shape);
    let is_usual = *field::<usize>(function, FUNCTION_CODE) == compiled.code
        && *thread.calls_left() > 0
        && !thread.must_pause()
        && thread.has_room()
        && (shape.flags & IS_COROUTINE == 0 || !thread.tracks_coroutines());
    let size = LAYOUT.frame.slots + 8 * shape.slots as usize;
    let Some(frame) = is_usual.then(|| thread.push(size)).flatten() else {
        return enter_unusually(function, arguments, count, names, compiled);
    };
    let slots = std::slice::from_raw_parts_mut(frame.first_slot(), shape.slots as usize);
    let given = count & !HAS_SPARE_PLACE;
    let is_bound = names.is_null() && given == shape.plain_count as usize || names == ALREADY_BOUND;
    let filled = if is_bound { given } else { given.min(shape.positional as usize) };
    for (index, slot) in slots.iter_mut().enumerate() {
        let value = if index < filled { (*arguments.add(index)).held() as usize } else { LAYOUT.empty_slot };
        // Volatile, or these few words would become calls to `memcpy` and `memset`.
        (&raw mut *slot).write_volatile(value);
    }
    if !is_bound && !arguments::bind(slots.as_mut_ptr(), function, arguments, given, names, compiled) {
        thread.pop(frame);
        return interpret(function, arguments, count, names);
    }
    if MINOR >= 14 && count & HAS_SPARE_PLACE != 0 {
        take_arguments(thread, function, arguments, count, names);
    }
    if shape.free > 0 {
        let cells = field::<Obj>(function, FUNCTION_CLOSURE).tuple();
        for (slot, cell) in slots.iter_mut().rev().zip(cells.iter().rev()) {
            *slot = lend(*cell);
        }
    }
    frame.start(function, compiled.code | LAYOUT.empty_slot, slots.len());
    frame.move_to(compiled.code, shape.start);
    thread.link(frame);
    if MINOR >= 14 && !is_bound && !names.is_null() && shape.flags & IS_RESUMABLE == 0 {
        spreads::let_frame_decide(frame, all_arguments(arguments, count, names));
    }
    Entered { thread_or_result: thread.0, frame }
}

/// Ends a call, and passes its result on.
#[unsafe(export_name = symbol!("leave"))]
pub unsafe extern "C" fn leave(thread: Thread, frame: Frame, result: Obj) -> Obj {
    thread.unlink(frame);
    frame.clear();
    thread.pop(frame);
    result
}

/// Lets CPython answer signals, collect cycles and run other threads.
#[unsafe(export_name = symbol!("pause"))]
pub unsafe extern "C" fn pause(thread: Thread) -> bool {
    match MINOR {
        13.. => _Py_HandlePending(thread) == 0,
        _ => using(steps::run(KNOWN.poll, &[]), false, |_| true),
    }
}

#[cold]
unsafe fn enter_unusually(
    function: Obj,
    arguments: *const Obj,
    count: usize,
    names: Obj,
    compiled: &Function,
) -> Entered {
    let thread = Thread::current();
    if !thread.has_room() && names != ALREADY_BOUND {
        // CPython then calls the function without nesting, until it is back here.
        let own = function.held().call_target();
        *field(function, LAYOUT.function_call_target) = KNOWN.interpreter_target;
        let outcome = interpret(function, arguments, count, names);
        super::hooks::set_call_target(function, own);
        function.release();
        return outcome;
    }
    if thread.must_pause() {
        let adopted = all_arguments(arguments, count, names);
        if !keeping(adopted, || pause(thread)) {
            release_adopted(adopted.as_ptr(), adopted.len());
            return Entered { thread_or_result: null_mut(), frame: Frame(null_mut()) };
        }
        if !thread.must_pause() {
            return enter(function, arguments, count, names, compiled);
        }
    }
    interpret(function, arguments, count, names)
}

#[cold]
unsafe fn interpret(function: Obj, arguments: *const Obj, count: usize, names: Obj) -> Entered {
    let result = match KNOWN.interpreter_target {
        Some(target) if names != ALREADY_BOUND => target(function, arguments, count, names),
        _ => ALREADY_BOUND,
    };
    Entered { thread_or_result: result.cast(), frame: Frame(null_mut()) }
}
