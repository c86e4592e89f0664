//! Finds where a mixed executable must tell CPython which of its lines is running, since a warning names that.

use crate::ids::{EntitySet, SecondaryMap};
use crate::infer::Solution;
use crate::infer::specs::{Code, SpecId};
use crate::infer::typed::Op;
use crate::resolve::Program;

/// The externs that run CPython's code.
const CROSSINGS: [&str; 2] = ["dynamic_perform", "dynamic_attribute"];

#[derive(Default)]
pub struct Crossings {
    /// Library code that may call CPython on behalf of its caller.
    for_caller: EntitySet<SpecId>,
    /// Code that may name a line, itself or in what it calls.
    naming_lines: EntitySet<SpecId>,
}

impl Crossings {
    pub fn new(program: &Program, solution: &Solution) -> Self {
        let mut found = Self::default();
        if !program.is_mixed {
            return found;
        }
        let mut callers: SecondaryMap<SpecId, Vec<SpecId>> = SecondaryMap::new();
        let mut pending = Vec::new();
        for (id, spec) in solution.live() {
            for inst in spec.body.insts() {
                match inst.op {
                    Op::Call(callee) | Op::Resume(callee) => callers[callee].push(id),
                    Op::Extern(it) if CROSSINGS.contains(&program.functions[it].name.as_str()) => {
                        pending.push(id)
                    }
                    _ => {}
                }
            }
        }
        let mut own = Vec::new();
        while let Some(id) = pending.pop() {
            if matches!(solution.specs[id].code, Code::Function(it) if program.functions[it].is_user) {
                own.push(id);
            } else if found.for_caller.insert(id) {
                pending.extend(&callers[id]);
            }
        }
        while let Some(id) = own.pop() {
            if found.naming_lines.insert(id) {
                own.extend(&callers[id]);
            }
        }
        found
    }

    /// Whether the program's own code must name its line before this call.
    pub fn needs_line(&self, callee: SpecId) -> bool {
        self.for_caller.contains(callee)
    }

    /// Whether library code must name its caller's line again after this call.
    pub fn loses_line(&self, caller: SpecId, callee: SpecId) -> bool {
        self.for_caller.contains(caller)
            && self.naming_lines.contains(callee)
            && !self.for_caller.contains(callee)
    }
}
