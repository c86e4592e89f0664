//! The LLVM module, with the tables that `hosted::abi` describes and the symbols that code refers to.

use inkwell::GlobalVisibility;
use inkwell::context::Context;
use inkwell::llvm_sys::core::LLVMSetPrefixData;
use inkwell::module::{Linkage, Module};
use inkwell::types::BasicType;
use inkwell::values::{AsValueRef, FunctionValue, GlobalValue};
use rustc_hash::FxHashSet;

use crate::codegen::ir::{Ir, Type, Val};
use crate::codegen::target::Machine;
use crate::codegen::unit::{address, escape};
use crate::hosted::abi::{self, Layout};
use crate::hosted::{Function, Listing, Op};

pub struct Tables<'c> {
    pub ir: Ir<'c>,
    pub module: Module<'c>,
    pub listing: &'c Listing,
    pub layout: Layout,
    /// That of the module's table, with which those of its parts start.
    symbol: &'c str,
    function_names: FxHashSet<&'c str>,
}

#[derive(Clone, Copy)]
pub struct Declared<'c> {
    /// Its `abi::Function`.
    pub table: Val<'c>,
    pub constants: Val<'c>,
    pub entry: FunctionValue<'c>,
    pub resume: Option<FunctionValue<'c>>,
}

impl<'c> Tables<'c> {
    pub fn new(context: &'c Context, listing: &'c Listing, symbol: &'c str, machine: &Machine) -> Self {
        let module = context.create_module("pycc");
        machine.configure(&module);
        let function_names =
            listing.functions.iter().flatten().filter_map(|each| each.name.rsplit('.').next()).collect();
        Self {
            ir: Ir::new(context),
            module,
            listing,
            layout: Layout::of(listing.minor),
            symbol,
            function_names,
        }
    }

    /// Whether one of the module's compiled functions has this name.
    pub fn defines(&self, name: usize) -> bool {
        self.function_names.contains(self.listing.names[name].as_str())
    }

    /// The data that one of the module's units defines for all.
    fn part(&self, name: &str) -> Val<'c> {
        let data = self.global(&format!("{}.{name}", self.symbol));
        data.set_visibility(GlobalVisibility::Hidden);
        address(data)
    }

    /// Before anything refers to it.
    fn define_part(&self, name: &str, data: GlobalValue<'c>) {
        data.set_name(&format!("{}.{name}", self.symbol));
        data.set_linkage(Linkage::External);
        data.set_visibility(GlobalVisibility::Hidden);
    }

    /// Defines the `abi::Module`, after the unit's functions have been declared.
    pub fn define_module(&self) {
        let (listing, nothing) = (self.listing, self.ir.word(0));
        self.define_part("names", self.zeroed_data(listing.names.len() * size_of::<abi::Name>()));
        self.define_part("objects", self.zeroed_data(listing.objects * 8));
        let list: Vec<_> =
            (0..listing.functions.len()).map(|number| self.function_table(Some(number))).collect();
        let bind = address(self.runtime("bind", &[], None).as_global_value());
        let own = self.record(&[bind, address(self.record(&list)), self.name(0), self.object(0), nothing]);
        own.set_name(self.symbol);
        own.set_linkage(Linkage::External);
    }

    /// The address of an `abi::Function`, or zero if there is none.
    pub fn function_table(&self, number: Option<usize>) -> Val<'c> {
        let compiled = number.filter(|&number| self.listing.functions[number].is_some());
        compiled.map_or(self.ir.word(0), |number| self.part(&number.to_string()))
    }

    pub fn declare(&self, number: usize, function: &Function) -> Declared<'c> {
        let ir = &self.ir;
        let define = |kind, parameters| {
            let signature = ir.function_type(std::iter::repeat_n(ir.word, parameters), Some(ir.word));
            let defined = self.module.add_function(
                &escape(&function.name, kind, number),
                signature,
                Some(Linkage::Internal),
            );
            // Profilers and greenlets walk through these frames.
            defined.add_attribute(inkwell::attributes::AttributeLoc::Function, ir.attribute("uwtable", 2));
            ir.add_attributes(defined, &["nounwind"]);
            if !super::is_optimised(function) {
                ir.add_attributes(defined, &["optnone", "noinline"]);
            }
            defined
        };
        let is_generator = function.instructions.iter().any(|each| matches!(each.op, Op::StartGenerator));
        let (entry, resume) = (define("", 4), is_generator.then(|| define("resume", 3)));
        entry.as_global_value().set_alignment(2 * abi::ENTRY_OFFSET as u32);
        let mark = ir.context.const_struct(&[ir.word(abi::ENTRY_MARK as i64); abi::ENTRY_OFFSET / 8], false);
        // SAFETY: a function and a constant of the same context, as LLVM asks.
        unsafe { LLVMSetPrefixData(entry.as_value_ref(), mark.as_value_ref()) };
        let constants = self.zeroed(function.constants * 8);
        let shape = [
            function.flags,
            if function.parameters == function.positional { function.positional } else { u32::MAX },
            function.positional,
            function.positional_only,
            function.keyword_only,
            function.slots,
            function.free,
            function.stack_size,
            function.start,
            function.hook.unwrap_or(abi::NO_HOOK),
        ];
        let code = |function: FunctionValue<'c>| address(function.as_global_value());
        let mut fields = vec![ir.word(0), code(entry), resume.map_or(ir.word(0), code), constants];
        fields.extend(shape.map(|field| ir.number(ir.half, field.into())));
        let table = self.record(&fields);
        self.define_part(&number.to_string(), table);
        Declared { table: address(table), constants, entry, resume }
    }

    fn data(&self, contents: Val<'c>) -> GlobalValue<'c> {
        let data = self.module.add_global(contents.get_type(), None, "");
        data.set_initializer(&contents);
        data.set_linkage(Linkage::Private);
        data.set_alignment(16);
        data
    }

    fn record(&self, fields: &[Val<'c>]) -> GlobalValue<'c> {
        self.data(self.ir.context.const_struct(fields, false).into())
    }

    fn zeroed_data(&self, bytes: usize) -> GlobalValue<'c> {
        self.data(self.ir.context.i8_type().array_type(bytes as u32).const_zero().into())
    }

    pub fn zeroed(&self, bytes: usize) -> Val<'c> {
        address(self.zeroed_data(bytes))
    }

    /// The address of an `abi::Name`.
    pub fn name(&self, index: usize) -> Val<'c> {
        self.ir.offset(self.part("names"), (index * size_of::<abi::Name>()) as i64)
    }

    /// Where a shared object is kept.
    pub fn object(&self, index: usize) -> Val<'c> {
        self.ir.offset(self.part("objects"), 8 * index as i64)
    }

    pub fn runtime(
        &self,
        name: &str,
        parameters: &[Type<'c>],
        result: Option<Type<'c>>,
    ) -> FunctionValue<'c> {
        let function = self.function(&format!("pyhost{}_{name}", self.layout.minor), parameters, result);
        function.as_global_value().set_visibility(GlobalVisibility::Hidden);
        function
    }

    pub fn function(
        &self,
        symbol: &str,
        parameters: &[Type<'c>],
        result: Option<Type<'c>>,
    ) -> FunctionValue<'c> {
        self.module.get_function(symbol).unwrap_or_else(|| {
            let function = self.module.add_function(
                symbol,
                self.ir.function_type(parameters.iter().copied(), result),
                None,
            );
            self.ir.add_attributes(function, &["nounwind", "nonlazybind"]);
            function
        })
    }

    pub fn runtime_data(&self, name: &str) -> Val<'c> {
        let data = self.global(&format!("pyhost{}_{name}", self.layout.minor));
        data.set_visibility(GlobalVisibility::Hidden);
        address(data)
    }

    fn global(&self, symbol: &str) -> GlobalValue<'c> {
        self.module
            .get_global(symbol)
            .unwrap_or_else(|| self.module.add_global(self.ir.byte.array_type(0), None, symbol))
    }

    /// The address of an object that CPython exports, as a word.
    pub fn exported(&self, symbol: &str) -> Val<'c> {
        self.ir.coerce(address(self.global(symbol)), self.ir.word)
    }
}
