//! Keeps CPython told which line of a mixed executable is running. `frames.rs` in the shim has the externs.

use super::builder::Builder;
use crate::hir;
use crate::ids::Name;
use crate::mir::{BlockId, Lane, Prim, Value};
use crate::source::Span;

/// The bits of a literal that `frame_for` in `mixed.py` reads, and the line if it is in the main file.
pub type Place = [Value; 2];

impl Builder<'_, '_> {
    pub fn place_at(&mut self, function: &hir::Function, span: Span) -> Place {
        let program = self.lowering.program;
        let file = &program.sources[span.file];
        let (module, line) = (program.modules[function.module].name, file.line_number(span.start));
        let path = std::path::absolute(&file.path).unwrap_or_default();
        let text = self.text(Name::from(&format!("{module}\n{}\n{line}\n{}", function.name, path.display())));
        let main_line = if function.module == program.main { line } else { 0 };
        [self.prim(Prim::Bits, &[text]), self.word(main_line.into())]
    }

    pub fn current_place(&mut self) -> Place {
        ["dynamic_place", "dynamic_main_line"]
            .map(|getter| self.call_runtime(getter, &[], Some(Lane::Word)).expect("it has a result"))
    }

    pub fn set_place(&mut self, place: Place) {
        self.call_runtime("dynamic_set_place", &place, None);
    }

    /// A block that sets the place, and goes on to `target`.
    pub fn setting_place(&mut self, place: Place, target: BlockId) -> BlockId {
        let (current, block) = (self.block, self.new_block());
        self.block = block;
        self.set_place(place);
        self.jump(target, &[]);
        self.block = current;
        block
    }
}
