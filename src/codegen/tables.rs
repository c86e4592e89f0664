//! The program's data, the tables that the runtime reads, and `main`.

use std::fmt::Write;

use inkwell::GlobalVisibility;
use inkwell::module::Linkage;
use inkwell::values::{FunctionValue, GlobalValue};

use super::calls::Effect;
use super::coroutines::FrameSizes;
use super::ir::{Val, result};
use super::objects::blank_bits;
use super::shapes::Shape;
use super::unit::{BIG_INTS, STRINGS, Unit, address};
use crate::abi::{self, ArrayInfo, LayoutInfo, Run};
use crate::mir::call_graph::finalizers;
use crate::mir::{Callee, Lane, Layout, Program};

pub fn define(unit: &Unit, frames: &FrameSizes) {
    let (ir, plan) = (&unit.ir, unit.plan);
    for (id, global) in plan.program.globals.iter().filter(|&(id, _)| !unit.is_runtimes(id)) {
        unit.global(id).set_initializer(&ir.number(ir.word, blank_bits(global.lane)));
    }
    set_words(unit, unit.words(STRINGS, plan.string_words.len()), &plan.string_words);
    set_words(unit, unit.words(BIG_INTS, plan.big_ints.len()), &vec![0; plan.big_ints.len()]);
    set_words(unit, unit.words("pyrt_python_minor", 1), &[plan.program.version.minor.into()]);
    set_words(unit, unit.words("pyrt_python_micro", 1), &[plan.program.version.micro.into()]);

    let mut tables = LayoutTables::default();
    for (id, layout) in &plan.program.layouts {
        let shape = plan.shapes[id];
        let size = shape.size + frames[id];
        tables.add(layout, size, shape.free_list(size), shape);
    }

    let finalizers: Vec<_> = finalizers(plan.program).map(|id| code_address(unit.function(id))).collect();
    unit.layouts().set_initializer(&numbers(unit, &tables.layouts));
    // The fields of `abi::Program`.
    let program = [
        code_address(define_entry(unit)),
        address(unit.layouts()),
        constant(unit, "pycc.numbers", numbers(unit, &tables.pool)),
        pointers(unit, "pycc.finalizers", &finalizers),
        text(unit, "pycc.sites", &site_texts(plan.program)),
        unit.ir
            .word(plan.program.version.runtime_habits() as i64)
            .into_int_value()
            .const_to_pointer(unit.ir.pointer.into_pointer_type())
            .into(),
    ];
    define_main(unit, pointers(unit, "pycc.program", &program));
}

/// Makes the big constants, and then runs the program.
fn define_entry<'c>(unit: &Unit<'c>) -> FunctionValue<'c> {
    let (ir, plan) = (&unit.ir, unit.plan);
    let entry = unit.declare("pycc.entry", ir.function_type(std::iter::empty(), Some(ir.word)));
    entry.set_linkage(Linkage::Internal);
    ir.add_attributes(entry, &["optnone", "noinline"]);
    ir.start(entry);
    for (index, digits) in plan.big_ints.iter().enumerate() {
        let args = [text(unit, "pycc.digits", digits), ir.word(digits.len() as i64)];
        let int = result(unit.runtime("pyrt_int_from_decimal", &args, Some(ir.word), Effect::Anything));
        unit.runtime("pyrt_make_constant", &[int], None, Effect::Anything);
        ir.store(ir.offset(address(unit.words(BIG_INTS, plan.big_ints.len())), index as i64 * 8), int);
    }
    let (status, _) = unit.call(Callee::Function(plan.program.entry), &[], false);
    ir.leave(status.first().copied().or(Some(ir.word(0))));
    entry
}

fn define_main<'c>(unit: &Unit<'c>, program: Val<'c>) {
    let ir = &unit.ir;
    let main = unit.declare("main", ir.function_type(std::iter::empty(), Some(ir.half)));
    main.as_global_value().set_visibility(GlobalVisibility::Default);
    ir.add_attributes(main, &["optnone", "noinline"]);
    ir.start(main);
    unit.runtime("pyrt_start", &[program], None, Effect::Anything);
    ir.unreachable();
}

#[derive(Default)]
struct LayoutTables {
    /// `LayoutInfo`s.
    layouts: Vec<u32>,
    pool: Vec<u32>,
    finalizer_count: u32,
}

impl LayoutTables {
    fn add(&mut self, layout: &Layout, size: u32, list: Option<u32>, shape: Shape) {
        let mut arrays = Vec::new();
        for array in &layout.arrays {
            arrays.extend(array_numbers(ArrayInfo {
                offset: array.offset,
                stride: array.stride,
                releases_backwards: array.releases_backwards.into(),
                ring_head: array.ring_head.unwrap_or(0),
                lanes: self.run(counted_offsets(&array.lanes)),
            }));
        }
        let mut bits =
            counted_offsets(&layout.fields).map(|offset| 1_u32.checked_shl((offset - abi::HEADER_SIZE) / 8));
        let counted_words = bits.try_fold(0, |all, bit| Some(all | bit?));
        let has_finalizer = layout.finalizer.is_some();
        let is_unseen = !layout.observable && !has_finalizer;
        let is_plain = counted_words.is_some() && arrays.is_empty() && is_unseen;
        let list_items = match &layout.arrays[..] {
            [only] if only.offset == abi::HEADER_SIZE && counted_words == Some(0) && is_unseen => Some(only),
            _ => None,
        };
        let has_counted_items =
            list_items.is_some_and(|array| counted_offsets(&array.lanes).next().is_some());
        let item_size =
            list_items.map(|array| array.stride).filter(|&stride| stride == 8 || !has_counted_items);
        let flags = [
            (item_size.is_some(), LayoutInfo::LIST),
            (has_counted_items, LayoutInfo::LIST_OF_COUNTED),
            (is_plain, LayoutInfo::PLAIN),
            (shape.is_tracked, LayoutInfo::TRACKED),
            (shape.may_hold_items, LayoutInfo::MAY_HOLD_ITEMS),
            (has_finalizer, LayoutInfo::FINALIZED),
        ];
        let info = LayoutInfo {
            size,
            list: list.unwrap_or(0),
            flags: flags.iter().map(|&(is_set, flag)| if is_set { flag } else { 0 }).sum(),
            counted_words: counted_words.unwrap_or(0),
            item_size: item_size.unwrap_or(0),
            fields: self.run(counted_offsets(&layout.fields)),
            arrays: self.run(arrays.into_iter()),
            finalizer: self.finalizer_count,
            fields_end: layout.size,
        };
        self.finalizer_count += u32::from(has_finalizer);
        self.layouts.extend(layout_numbers(info));
    }

    fn run(&mut self, numbers: impl Iterator<Item = u32>) -> Run {
        let start = self.pool.len();
        self.pool.extend(numbers);
        Run { start: start as u32, length: (self.pool.len() - start) as u32 }
    }
}

fn layout_numbers(info: LayoutInfo) -> [u32; size_of::<LayoutInfo>() / 4] {
    // SAFETY: it is `repr(C)`, and made of `u32`s alone.
    unsafe { std::mem::transmute(info) }
}

fn array_numbers(info: ArrayInfo) -> [u32; size_of::<ArrayInfo>() / 4] {
    // SAFETY: it is `repr(C)`, and made of `u32`s alone.
    unsafe { std::mem::transmute(info) }
}

fn counted_offsets(lanes: &[(u32, Lane)]) -> impl Iterator<Item = u32> {
    lanes.iter().filter(|(_, lane)| lane.is_counted()).map(|&(offset, _)| offset)
}

fn site_texts(program: &Program) -> String {
    let mut texts = String::new();
    for site in program.sites.values() {
        let _ = writeln!(texts, "  File \"{}\", line {}, in {}", site.file, site.line, site.function);
        if !site.text.trim().is_empty() {
            let _ = writeln!(texts, "    {}", site.text.trim().replace('\0', ""));
        }
        texts.push('\0');
    }
    texts
}

fn set_words<'c>(unit: &Unit<'c>, data: GlobalValue<'c>, words: &[u64]) {
    let word = unit.ir.word.into_int_type();
    data.set_initializer(
        &word.const_array(&words.iter().map(|&bits| word.const_int(bits, false)).collect::<Vec<_>>()),
    );
}

fn code_address(function: FunctionValue<'_>) -> Val<'_> {
    address(function.as_global_value())
}

fn numbers<'c>(unit: &Unit<'c>, numbers: &[u32]) -> Val<'c> {
    let half = unit.ir.half.into_int_type();
    let numbers: Vec<_> = numbers.iter().map(|&number| half.const_int(number.into(), false)).collect();
    half.const_array(&numbers).into()
}

fn pointers<'c>(unit: &Unit<'c>, name: &str, pointers: &[Val<'c>]) -> Val<'c> {
    let pointers: Vec<_> = pointers.iter().map(|pointer| pointer.into_pointer_value()).collect();
    constant(unit, name, unit.ir.pointer.into_pointer_type().const_array(&pointers).into())
}

/// A zero byte follows it.
fn text<'c>(unit: &Unit<'c>, name: &str, text: &str) -> Val<'c> {
    constant(unit, name, unit.ir.context.const_string(text.as_bytes(), true).into())
}

fn constant<'c>(unit: &Unit<'c>, name: &str, value: Val<'c>) -> Val<'c> {
    let data = unit.module.add_global(value.get_type(), None, name);
    data.set_linkage(Linkage::Private);
    data.set_constant(true);
    data.set_initializer(&value);
    address(data)
}
