//! Drops the functions that can never run, and the finalisers of objects that are never made.

use crate::ids::{PrimaryMap, SecondaryMap};
use crate::mir::{Callee, FuncId, LayoutId, Op, Program, Terminator};

pub fn run(program: &mut Program) {
    let mut is_reached: SecondaryMap<FuncId, bool> = SecondaryMap::new();
    let mut is_made: SecondaryMap<LayoutId, bool> = SecondaryMap::new();
    let mut stack = vec![program.entry];
    while let Some(id) = stack.pop() {
        if std::mem::replace(&mut is_reached[id], true) {
            continue;
        }
        program.functions[id].sort_blocks();
        for block in program.functions[id].blocks.values() {
            stack.extend(block.callees().filter_map(Callee::function));
            for inst in &block.insts {
                if let Op::New(layout) = inst.op {
                    is_made[layout] = true;
                    stack.extend(program.layouts[layout].finalizer);
                }
            }
        }
    }
    for (_, layout) in program.layouts.iter_mut().filter(|(id, _)| !is_made[*id]) {
        layout.finalizer = None;
    }
    let mut renamed = SecondaryMap::with_default(program.entry);
    let mut functions = PrimaryMap::new();
    for (id, function) in std::mem::take(&mut program.functions) {
        if is_reached[id] {
            renamed[id] = functions.push(function);
        }
    }
    program.functions = functions;
    redirect(program, |id| renamed[id]);
}

/// Rewrites every mention of a function.
pub fn redirect(program: &mut Program, rename: impl Fn(FuncId) -> FuncId) {
    program.entry = rename(program.entry);
    for layout in program.layouts.values_mut() {
        layout.finalizer = layout.finalizer.map(&rename);
    }
    for block in program.functions.values_mut().flat_map(|function| function.blocks.values_mut()) {
        for (callee, _) in block.calls_mut() {
            if let Callee::Function(id) | Callee::Resume(id) = callee {
                *id = rename(*id);
            }
        }
    }
}

/// A finaliser that does nothing, as that of `dynamic`, has done its job once the counts are in place.
pub fn drop_empty_finalizers(program: &mut Program) {
    for layout in program.layouts.values_mut() {
        layout.finalizer.take_if(|id| {
            let blocks = &program.functions[*id].blocks;
            blocks
                .values()
                .all(|block| block.insts.is_empty() && matches!(block.terminator, Terminator::Return(_)))
        });
    }
}
