//! Generators' bodies, as LLVM coroutines.
//!
//! The frame is the tail of the generator's own block, and holds nothing counted. So it is never allocated
//! or destroyed. Once CoroSplit has cut a body up, its parts are put together again as one ordinary
//! function, `(generator) -> has it returned`, which callers reach directly.

use std::iter::successors;

use anyhow::{Context, Result};
use inkwell::IntPredicate;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::basic_block::BasicBlock;
use inkwell::llvm_sys::core as llvm;
use inkwell::llvm_sys::prelude::LLVMValueRef;
use inkwell::module::Linkage;
use inkwell::types::AsTypeRef;
use inkwell::values::{AnyValueEnum, AsValueRef, BasicValue, FunctionValue, InstructionOpcode};

use super::aliasing::Region;
use super::function::emit_body;
use super::ir::{Expect, Val};
use super::target::Machine;
use super::unit::Unit;
use crate::ids::SecondaryMap;
use crate::mir::{Field, FuncId, LayoutId};

/// Where a generator says how far its body has got.
pub const STATE_OFFSET: u32 = 8;

/// LLVM starts a frame with pointers to the parts. Nothing reads them, and their stores are erased, so that
/// much of the frame overlaps the generator's fields.
const FRAME_POINTERS_SIZE: u32 = 16;

#[derive(Clone, Copy)]
enum State {
    /// The blank of the field.
    Fresh,
    Suspended,
    Returned,
    Unwound,
}

/// What the frame adds to the size of each generator layout.
pub type FrameSizes = SecondaryMap<LayoutId, u32>;

pub struct Coroutine<'u, 'c> {
    unit: &'u Unit<'c>,
    layout: LayoutId,
    generator: Val<'c>,
    /// Returns to the resumer.
    exit: BasicBlock<'c>,
}

/// It splits every coroutine in the module, so it comes before the other functions are defined.
pub fn define_all(unit: &Unit, bodies: &[FuncId], machine: &Machine) -> Result<FrameSizes> {
    let mut sizes = FrameSizes::new();
    if bodies.is_empty() {
        return Ok(sizes);
    }
    let layout_of =
        |id: FuncId| unit.plan.program.functions[id].traits.resumes.expect("it is a generator's body");
    let ramps: Vec<_> = bodies.iter().map(|&id| define_ramp(unit, id, layout_of(id))).collect();
    machine.run(&unit.module, "coro-early,cgscc(coro-split),coro-cleanup")?;
    for (&id, ramp) in bodies.iter().zip(ramps) {
        let size = join_parts(unit, id, layout_of(id), ramp).context("LLVM did not split a coroutine")?;
        sizes[layout_of(id)] = size.next_multiple_of(8).max(sizes[layout_of(id)]);
    }
    Ok(sizes)
}

/// Defines the whole coroutine. After the split, this function only prepares the frame.
fn define_ramp<'c>(unit: &Unit<'c>, id: FuncId, layout: LayoutId) -> FunctionValue<'c> {
    let ir = &unit.ir;
    let ramp =
        unit.declare(&format!("{}.body", unit.symbol(id)), ir.function_type([ir.pointer].into_iter(), None));
    ir.add_attributes(ramp, &["presplitcoroutine"]);
    unit.start(ramp, id);
    let (start, exit) = (ir.current(), ir.block());
    let frame_offset = frame_offset(unit, layout);
    let null = ir.pointer.const_zero().as_value_ref();
    let token =
        intrinsic(unit, "llvm.coro.id", &mut [ir.number(ir.half, 8).as_value_ref(), null, null, null]);
    let memory = ir.offset(ramp.get_params()[0], frame_offset);
    let handle = intrinsic(unit, "llvm.coro.begin", &mut [token, memory.as_value_ref()]);
    // Found from the frame's address, the generator needs no place in the frame.
    // SAFETY: `coro.begin` gives a pointer.
    let generator = ir.offset(unsafe { Val::new(handle) }, -frame_offset);

    ir.enter(exit);
    intrinsic(unit, "llvm.coro.end", &mut [handle, ir.flag(false).as_value_ref(), no_token(unit)]);
    ir.leave(None);

    ir.enter(start);
    let coroutine = Coroutine { unit, layout, generator, exit };
    coroutine.suspend();
    emit_body(unit, id, &[generator], Some(coroutine));
    ramp
}

/// Defines the function that `Resume` calls, and gives the size of the frame.
fn join_parts<'c>(unit: &Unit<'c>, id: FuncId, layout: LayoutId, ramp: FunctionValue<'c>) -> Option<u32> {
    let ir = &unit.ir;
    let part = |suffix| unit.module.get_function(&format!("{}.body.{suffix}", unit.symbol(id)));
    let resume = part("resume")?;
    let frame_size = resume
        .get_enum_attribute(AttributeLoc::Param(0), Attribute::get_named_enum_kind_id("dereferenceable"))?;
    let alignment =
        resume.get_enum_attribute(AttributeLoc::Param(0), Attribute::get_named_enum_kind_id("align"))?;
    (alignment.get_enum_value() <= 8).then_some(())?;
    for function in [resume, part("destroy")?] {
        erase_pointer_in_frame(function)?;
    }
    for function in [ramp, resume] {
        function.set_linkage(Linkage::Internal);
        ir.add_attributes(function, &["alwaysinline"]);
    }

    let function = unit.own_function(id);
    unit.start(function, id);
    let generator = ir.coerce(function.get_first_param()?, ir.pointer);
    let is = |predicate, state: State| {
        let word = unit.load(ir.word, ir.offset(generator, STATE_OFFSET), state_region(layout));
        ir.compare_with(predicate, word, state as i64)
    };
    ir.when(is(IntPredicate::EQ, State::Fresh), Expect::Otherwise, || _ = ir.call(ramp, &[generator]));
    ir.call(resume, &[ir.offset(generator, frame_offset(unit, layout))]);
    let results = [is(IntPredicate::NE, State::Suspended), is(IntPredicate::EQ, State::Unwound)];
    unit.return_all(&results[..unit.result_types(id).len()]);
    Some(frame_size.get_enum_value() as u32 - FRAME_POINTERS_SIZE)
}

/// Erases the ramp's store of a part's address.
fn erase_pointer_in_frame(part: FunctionValue) -> Option<()> {
    let uses =
        successors(part.as_global_value().as_pointer_value().get_first_use(), |used| used.get_next_use());
    let store = uses.map(|used| used.get_user()).find_map(|user| match user {
        AnyValueEnum::InstructionValue(user) if user.get_opcode() == InstructionOpcode::Store => Some(user),
        _ => None,
    });
    store.map(|store| store.erase_from_basic_block())
}

fn frame_offset(unit: &Unit, layout: LayoutId) -> i64 {
    (unit.plan.shapes[layout].size - FRAME_POINTERS_SIZE).into()
}

fn state_region(layout: LayoutId) -> Region {
    Region::Field(Field { layout, offset: STATE_OFFSET })
}

impl Coroutine<'_, '_> {
    /// Leaves the builder where the body goes on when it is resumed.
    pub fn suspend(&self) {
        let ir = &self.unit.ir;
        self.set_state(State::Suspended);
        let outcome = intrinsic(
            self.unit,
            "llvm.coro.suspend",
            &mut [no_token(self.unit), ir.flag(false).as_value_ref()],
        );
        let resumed = ir.block();
        // SAFETY: `coro.suspend` gives an integer.
        ir.switch(unsafe { Val::new(outcome) }, &[(0, resumed)], self.exit);
        ir.enter(resumed);
    }

    pub fn finish(&self, has_raised: bool) {
        self.set_state(if has_raised { State::Unwound } else { State::Returned });
        self.unit.ir.jump(self.exit);
    }

    fn set_state(&self, state: State) {
        let ir = &self.unit.ir;
        self.unit.store(
            ir.offset(self.generator, STATE_OFFSET),
            ir.word(state as i64),
            state_region(self.layout),
        );
    }
}

fn no_token(unit: &Unit) -> LLVMValueRef {
    // SAFETY: the context is alive.
    unsafe {
        llvm::LLVMConstNull(llvm::LLVMTokenTypeInContext(llvm::LLVMGetTypeContext(
            unit.ir.word.as_type_ref(),
        )))
    }
}

/// Calls an intrinsic through the C API, since inkwell has no type for tokens.
fn intrinsic(unit: &Unit, name: &str, args: &mut [LLVMValueRef]) -> LLVMValueRef {
    // SAFETY: the intrinsic is not overloaded, and the arguments are live values of its parameters' types.
    unsafe {
        let id = llvm::LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len());
        let function =
            llvm::LLVMGetIntrinsicDeclaration(unit.module.as_mut_ptr(), id, std::ptr::null_mut(), 0);
        let (builder, signature) = (unit.ir.builder.as_mut_ptr(), llvm::LLVMGlobalGetValueType(function));
        llvm::LLVMBuildCall2(builder, signature, function, args.as_mut_ptr(), args.len() as u32, c"".as_ptr())
    }
}
