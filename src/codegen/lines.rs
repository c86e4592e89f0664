//! DWARF that maps machine code to Python's files, lines and functions, including inlined ones.

use std::cell::{Cell, RefCell};
use std::env;

use inkwell::attributes::AttributeLoc;
use inkwell::debug_info::{
    AsDIScope, DIFlags, DIFlagsConstants, DILocation, DISubprogram, DWARFEmissionKind, DWARFSourceLanguage,
    DebugInfoBuilder, debug_metadata_version,
};
use inkwell::module::{FlagBehavior, Module};
use inkwell::values::FunctionValue;
use rustc_hash::FxHashMap;

use super::ir::Ir;
use crate::mir::{Block, Definition, Function, Origin};

/// The value of `uwtable` for tables that are right at every instruction, as a sampling profiler needs.
const ASYNCHRONOUS_UNWINDING: u64 = 2;

pub struct Lines<'c> {
    builder: DebugInfoBuilder<'c>,
    /// What relative paths start from.
    folder: String,
    /// The function that is being emitted, if it has any of the user's code.
    current: Cell<Option<DISubprogram<'c>>>,
    inlined: RefCell<FxHashMap<Definition, DISubprogram<'c>>>,
}

impl<'c> Lines<'c> {
    pub fn new(ir: &Ir<'c>, module: &Module<'c>) -> Self {
        let folder = env::current_dir().unwrap_or_default().display().to_string();
        for (flag, value) in [("Debug Info Version", debug_metadata_version()), ("Dwarf Version", 4)] {
            module.add_basic_value_flag(flag, FlagBehavior::Warning, ir.number(ir.half, value.into()));
        }
        let (language, kind) = (DWARFSourceLanguage::Python, DWARFEmissionKind::Full);
        #[rustfmt::skip]
        let (builder, _) = module.create_debug_info_builder(
            true, language, "<program>", &folder, "pycc", true, "", 0, "", kind, 0, false, false, "", "",
        );
        Self { builder, folder, current: Cell::new(None), inlined: RefCell::default() }
    }

    /// Makes what is emitted from now on part of `function`, which implements `source`.
    pub fn start(&self, ir: &Ir<'c>, function: FunctionValue<'c>, source: &Function) {
        function.add_attribute(AttributeLoc::Function, ir.attribute("uwtable", ASYNCHRONOUS_UNWINDING));
        let origins = || source.blocks.values().flat_map(Block::origins);
        let in_library =
            || Definition { name: source.name.as_str().into(), file: "<library>".into(), line: 0 };
        let definition =
            origins().find_map(Origin::holder).or_else(|| origins().next().map(|_| in_library()));
        self.current.set(definition.map(|definition| self.describe(definition)));
        if let (Some(subprogram), Some(definition)) = (self.current.get(), definition) {
            function.set_subprogram(subprogram);
            self.set(ir, &Origin::new(definition, definition.line));
        }
    }

    /// An unknown origin leaves the line as it is.
    pub fn set(&self, ir: &Ir<'c>, origin: &Origin) {
        if let (Some(holder), Some(_)) = (self.current.get(), origin.frame()) {
            ir.builder.set_current_debug_location(self.location(ir, holder, origin));
        }
    }

    pub fn finish(&self) {
        self.builder.finalize();
    }

    fn location(&self, ir: &Ir<'c>, holder: DISubprogram<'c>, origin: &Origin) -> DILocation<'c> {
        let line = origin.frame().map_or(0, |frame| frame.line);
        let inlining = origin.frame().and_then(|frame| Some((frame.definition, frame.inlined_at.as_ref()?)));
        let (scope, call) = inlining.map_or((holder, None), |(definition, call)| {
            let scope =
                *self.inlined.borrow_mut().entry(definition).or_insert_with(|| self.describe(definition));
            (scope, Some(self.location(ir, holder, call)))
        });
        self.builder.create_debug_location(ir.context, line, 0, scope.as_debug_info_scope(), call)
    }

    fn describe(&self, Definition { name, file, line }: Definition) -> DISubprogram<'c> {
        let file = self.builder.create_file(&file, &self.folder);
        let (scope, flags) = (file.as_debug_info_scope(), DIFlags::ZERO);
        let signature = self.builder.create_subroutine_type(file, None, &[], flags);
        self.builder.create_function(
            scope,
            &name,
            Some(""),
            file,
            line,
            signature,
            false,
            true,
            line,
            flags,
            true,
        )
    }
}
