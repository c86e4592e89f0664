//! Transformations of the mid-level IR, from what `lower` emits to what `codegen` takes.

use crate::mir::Program;

pub fn run(program: &mut Program) {
    for function in program.functions.values_mut() {
        function.sort_blocks();
    }
}
