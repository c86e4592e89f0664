//! One LLVM module, with its declarations of the program's functions and data.

use std::cell::RefCell;
use std::fmt::Write;

use inkwell::GlobalVisibility;
use inkwell::attributes::AttributeLoc;
use inkwell::context::Context;
use inkwell::llvm_sys::LLVMCallConv;
use inkwell::module::{Linkage, Module};
use inkwell::types::FunctionType;
use inkwell::values::{FunctionValue, GlobalValue, MetadataValue};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::aliasing::Region;

use super::ir::{Ir, Type, Val};
use super::lines::Lines;
use super::plan::{Effort, Plan};
use super::target::Machine;
use crate::abi;
use crate::ids::EntityRef;
use crate::mir::{FuncId, GlobalId, Origin};

/// The symbols of the data that the home unit defines.
pub const STRINGS: &str = "pycc.strings";
pub const BIG_INTS: &str = "pycc.big_ints";
const RUNTIME_PREFIX: &str = "pyrt_";

pub struct Unit<'c> {
    pub plan: &'c Plan<'c>,
    pub ir: Ir<'c>,
    /// It refers to the module, so it is dropped first.
    pub lines: Option<Lines<'c>>,
    pub module: Module<'c>,
    index: usize,
    tuning: Option<&'static str>,
    functions: RefCell<FxHashMap<FuncId, FunctionValue<'c>>>,
    pub tbaa_kind: u32,
    pub region_tags: RefCell<FxHashMap<Region, MetadataValue<'c>>>,
}

impl<'c> Unit<'c> {
    pub fn new(
        context: &'c Context,
        plan: &'c Plan<'c>,
        index: usize,
        machine: &Machine,
        debug: bool,
    ) -> Self {
        let module = context.create_module("pycc");
        machine.configure(&module);
        let ir = Ir::new(context);
        Self {
            plan,
            lines: debug.then(|| Lines::new(&ir, &module)),
            ir,
            module,
            index,
            tuning: machine.tuning,
            functions: RefCell::default(),
            tbaa_kind: context.get_kind_id("tbaa"),
            region_tags: RefCell::default(),
        }
    }

    /// Starts to define `function`, which is all or part of `id`.
    pub fn start(&self, function: FunctionValue<'c>, id: FuncId) {
        self.ir.start(function);
        if let Some(lines) = &self.lines {
            lines.start(&self.ir, function, &self.plan.program.functions[id]);
        }
    }

    /// Says where what is emitted next came from.
    pub fn locate(&self, origin: &Origin) {
        if let Some(lines) = &self.lines {
            lines.set(&self.ir, origin);
        }
    }

    pub fn is_home(&self) -> bool {
        self.index == 0
    }

    /// Declares a function that is linked into the same executable.
    pub fn declare(&self, symbol: &str, signature: FunctionType<'c>) -> FunctionValue<'c> {
        let function = self.module.add_function(symbol, signature, None);
        function.as_global_value().set_visibility(GlobalVisibility::Hidden);
        self.ir.add_attributes(function, &["nounwind"]);
        if let Some(tuning) = self.tuning {
            function.add_attribute(
                AttributeLoc::Function,
                self.ir.context.create_string_attribute("tune-cpu", tuning),
            );
        }
        function
    }

    /// What a function returns: its results, then the flag if it can unwind.
    pub fn result_types(&self, id: FuncId) -> SmallVec<[Type<'c>; 4]> {
        let function = &self.plan.program.functions[id];
        let has_finished = function.traits.resumes.map(|_| self.ir.bool);
        let has_raised = self.plan.functions[id].can_unwind.then_some(self.ir.bool);
        function
            .results
            .iter()
            .map(|&lane| self.ir.lane(lane))
            .chain(has_finished)
            .chain(has_raised)
            .collect()
    }

    fn packed_type(&self, types: &[Type<'c>]) -> Option<Type<'c>> {
        match types {
            [] => None,
            &[only] => Some(only),
            _ => Some(self.ir.context.struct_type(types, false).into()),
        }
    }

    /// Returns these values from the function that is being built.
    pub fn return_all(&self, values: &[Val<'c>]) {
        let types: SmallVec<[_; 4]> = values.iter().map(Val::get_type).collect();
        self.ir.leave(self.packed_type(&types).map(|packed| match values {
            &[only] => only,
            _ => {
                (0..values.len()).fold(self.ir.poison(packed), |all, at| self.ir.insert(all, at, values[at]))
            }
        }));
    }

    /// The Python name, with a number that makes it unique.
    pub fn symbol(&self, id: FuncId) -> String {
        escape(&self.plan.program.functions[id].name, "", id.index())
    }

    pub fn function(&self, id: FuncId) -> FunctionValue<'c> {
        *self.functions.borrow_mut().entry(id).or_insert_with(|| {
            let (function, plan) = (&self.plan.program.functions[id], self.plan.functions[id]);
            let params = function.params().iter().map(|&param| self.ir.lane(function.values[param]));
            let signature = self.ir.function_type(params, self.packed_type(&self.result_types(id)));
            let declared = self.declare(&self.symbol(id), signature);
            if !plan.is_callback {
                declared.set_call_conventions(LLVMCallConv::LLVMFastCallConv as u32);
            }
            if function.traits.cold {
                self.ir.add_attributes(declared, &["cold"]);
            }
            declared
        })
    }

    /// The declaration of a function that this unit is about to define.
    pub fn own_function(&self, id: FuncId) -> FunctionValue<'c> {
        let (function, plan) = (self.function(id), self.plan.functions[id]);
        if !plan.is_shared {
            function.set_linkage(Linkage::Internal);
        }
        for (index, param) in function.get_param_iter().enumerate() {
            if param.is_pointer_value() {
                for (name, bytes) in [("dereferenceable", abi::READABLE_SIZE.into()), ("align", 8)] {
                    function.add_attribute(AttributeLoc::Param(index as u32), self.ir.attribute(name, bytes));
                }
            }
        }
        if plan.effort == Effort::Quick {
            self.ir.add_attributes(function, &["optnone", "noinline"]);
        }
        function
    }

    /// Declares data that the home unit or the runtime defines.
    pub fn data(&self, symbol: &str, of: Type<'c>) -> GlobalValue<'c> {
        self.module.get_global(symbol).unwrap_or_else(|| {
            let data = self.module.add_global(of, None, symbol);
            data.set_visibility(GlobalVisibility::Hidden);
            data
        })
    }

    /// The address of a symbol that holds this many words.
    pub fn words(&self, symbol: &str, count: usize) -> GlobalValue<'c> {
        self.data(symbol, self.ir.word.into_int_type().array_type(count as u32).into())
    }

    /// The table of `abi::LayoutInfo`s.
    pub fn layouts(&self) -> GlobalValue<'c> {
        let count = self.plan.program.layouts.len() * size_of::<abi::LayoutInfo>() / 4;
        let table = self.data("pycc.layouts", self.ir.half.into_int_type().array_type(count as u32).into());
        table.set_constant(true);
        table
    }

    pub fn global(&self, id: GlobalId) -> GlobalValue<'c> {
        let name = &self.plan.program.globals[id].name;
        let symbol = if self.is_runtimes(id) { name.clone() } else { escape(name, "g", id.index()) };
        self.data(&symbol, self.ir.word)
    }

    pub fn is_runtimes(&self, id: GlobalId) -> bool {
        let name = &self.plan.program.globals[id].name;
        name.starts_with(RUNTIME_PREFIX) && !name.contains('.')
    }
}

pub fn address(data: GlobalValue<'_>) -> Val<'_> {
    data.as_pointer_value().into()
}

/// A symbol that assemblers accept, and that can clash with none of C's, Rust's or LLVM's.
pub fn escape(name: &str, kind: &str, number: usize) -> String {
    let mut symbol = String::from("py.");
    for character in name.chars().take(120) {
        match character {
            'a'..='z' | 'A'..='Z' | '0'..='9' | '_' | '.' => symbol.push(character),
            _ if character.is_ascii() => symbol.push('_'),
            _ => _ = write!(symbol, "${:x}", u32::from(character)),
        }
    }
    format!("{symbol}.{kind}{number}")
}
