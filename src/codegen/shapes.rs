//! The block that holds an object of each layout: its fields, then a serial number if it has a
//! finaliser, then a coroutine frame if it is a generator.

use crate::abi::{self, FIRST_PROGRAM_LAYOUT};
use crate::ids::{EntityRef, PrimaryMap};
use crate::mir::{LayoutId, Op, Program};

#[derive(Clone, Copy)]
pub struct Shape {
    /// What the header says.
    pub number: u32,
    /// The size of the block, without the frame.
    pub size: u32,
    pub has_frame: bool,
    /// Its array's items may follow its fields. If they do not, a spare word does, so that no other block can.
    pub may_hold_items: bool,
    /// The cycle collector looks at it. That includes all that could delay a finaliser by hanging from a
    /// cycle, so that the finalisers of one collection run in order.
    pub is_tracked: bool,
}

pub fn of_all(program: &Program) -> PrimaryMap<LayoutId, Shape> {
    // A traceback that keeps variables alive can close a cycle that the types do not show.
    let keeps_variables = program.externs.values().any(|callee| callee.symbol == "pyrt_keep_in_traceback");
    let has_cycles = keeps_variables || program.layouts.values().any(|layout| layout.cyclic);
    let shapes = program.layouts.iter().map(|(id, layout)| Shape {
        number: FIRST_PROGRAM_LAYOUT + id.index() as u32,
        size: layout.size + if layout.finalizer.is_some() { 8 } else { 0 },
        has_frame: false,
        may_hold_items: false,
        is_tracked: layout.cyclic || has_cycles && (layout.observable || layout.finalizer.is_some()),
    });
    let mut shapes: PrimaryMap<_, _> = shapes.collect();
    for layout in program.functions.values().filter_map(|function| function.traits.resumes) {
        shapes[layout].has_frame = true;
    }
    let blocks = program.functions.values().flat_map(|function| function.blocks.values());
    for inst in blocks.flat_map(|block| &block.insts).filter(|inst| !inst.args.is_empty()) {
        if let Op::New(layout) = inst.op {
            shapes[layout].may_hold_items = true;
            shapes[layout].size = program.layouts[layout].size + 8;
        }
    }
    shapes
}

impl Shape {
    /// The index in `pyrt_free_lists` for a block of this size, unless it is too large.
    pub fn free_list(self, size: u32) -> Option<u32> {
        let first = if self.is_tracked { abi::FIRST_TRACKED_LIST } else { 0 };
        (size as usize <= abi::LARGEST_LISTED).then(|| (first + abi::free_list(size as usize)) as u32)
    }
}
