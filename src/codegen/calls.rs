//! Calls to the program's functions and into the runtime.

use inkwell::IntPredicate;
use inkwell::attributes::AttributeLoc;
use inkwell::intrinsics::Intrinsic;
use inkwell::llvm_sys::LLVMCallConv;
use inkwell::module::Linkage;
use inkwell::values::{CallSiteValue, FunctionValue};

use super::aliasing::Region;
use super::ir::{Type, Val, Vals, as_instruction, built, result};
use super::unit::{Unit, address};
use crate::mir::{Callee, Extern, FuncId, Lane};

/// LLVM's `memory` attribute has two bits per kind of location: read, then write.
const READS_ALL: u64 = 0b01_01_01_01_01_01;
const WRITES_INACCESSIBLE: u64 = 0b10_00;

/// Polling loops call it, and keep their values in registers.
const RAISE_INTERRUPT: &str = "pyrt_raise_interrupt";

/// What a function of the runtime may do to memory that generated code can see.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Anything,
    /// It works on counts, free lists and the pending exception alone.
    Runtime,
    /// It may free objects or collect cycles. So it reads anything, and may run finalisers.
    Frees,
}

pub enum Raised<'c> {
    Never,
    Always,
    If(Val<'c>),
}

impl<'c> Unit<'c> {
    /// Calls a function with C's convention, whose parameters have the types of these arguments.
    pub fn runtime(
        &self,
        symbol: &str,
        args: &[Val<'c>],
        returns: Option<Type<'c>>,
        effect: Effect,
    ) -> CallSiteValue<'c> {
        let call = self.ir.call(self.runtime_function(symbol, args, returns), args);
        self.limit(call, effect);
        call
    }

    /// For a slow path in hot code. It goes through a stub that saves the registers, so that the fast path
    /// need not.
    pub fn runtime_rarely(
        &self,
        symbol: &str,
        args: &[Val<'c>],
        returns: Option<Type<'c>>,
    ) -> CallSiteValue<'c> {
        let name = format!("{symbol}.rarely");
        let stub = self.module.get_function(&name).unwrap_or_else(|| {
            let target = self.runtime_function(symbol, args, returns);
            let stub = self.declare(&name, target.get_type());
            stub.set_linkage(Linkage::Internal);
            stub.set_call_conventions(LLVMCallConv::LLVMPreserveMostCallConv as u32);
            self.ir.add_attributes(stub, &["cold", "noinline", "optnone"]);
            self.ir.aside(stub, || {
                self.ir.leave(self.ir.call(target, &stub.get_params()).try_as_basic_value().basic());
            });
            stub
        });
        let call = self.ir.call(stub, args);
        self.limit(call, Effect::Runtime);
        call
    }

    fn runtime_function(
        &self,
        symbol: &str,
        args: &[Val<'c>],
        returns: Option<Type<'c>>,
    ) -> FunctionValue<'c> {
        self.module.get_function(symbol).unwrap_or_else(|| {
            let function =
                self.declare(symbol, self.ir.function_type(args.iter().map(Val::get_type), returns));
            for index in (0..args.len()).filter(|&index| args[index].get_type() == self.ir.bool) {
                function.add_attribute(AttributeLoc::Param(index as u32), self.ir.attribute("zeroext", 0));
            }
            function
        })
    }

    fn limit(&self, call: CallSiteValue<'c>, effect: Effect) {
        match effect {
            Effect::Runtime => self.confine(as_instruction(call), Region::Runtime),
            Effect::Frees if !self.plan.has_finalizers => {
                // LLVM cannot say "reads anything, and writes one region" of a single call. So the call
                // only reads, and an empty instruction after it does the writing.
                let memory = self.ir.attribute("memory", READS_ALL | WRITES_INACCESSIBLE);
                call.add_attribute(AttributeLoc::Function, memory);
                self.confine(as_instruction(self.empty_barrier()), Region::Runtime);
            }
            Effect::Frees | Effect::Anything => {}
        }
    }

    fn empty_barrier(&self) -> CallSiteValue<'c> {
        let signature = self.ir.function_type(std::iter::empty(), None);
        let (text, constraints) = (String::new(), "~{memory}".to_owned());
        let code = self.ir.context.create_inline_asm(signature, text, constraints, true, false, None, false);
        built(self.ir.builder.build_indirect_call(signature, code, &[], ""))
    }

    /// Calls one of LLVM's intrinsics that is overloaded on its first argument's type.
    pub fn intrinsic(&self, name: &str, args: &[Val<'c>]) -> Val<'c> {
        let declared = Intrinsic::find(name)
            .and_then(|found| found.get_declaration(&self.module, &[args[0].get_type()]));
        result(self.ir.call(declared.expect("LLVM has the intrinsic"), args))
    }

    /// Gives the results, which are valid unless it raised.
    pub fn call(&self, callee: Callee, args: &[Val<'c>], is_invoked: bool) -> (Vals<'c>, Raised<'c>) {
        match callee {
            Callee::Function(id) | Callee::Resume(id) => self.call_function(id, args),
            Callee::Extern(id) => self.call_extern(&self.plan.program.externs[id], args, is_invoked),
        }
    }

    fn call_function(&self, id: FuncId, args: &[Val<'c>]) -> (Vals<'c>, Raised<'c>) {
        let (function, plan) = (&self.plan.program.functions[id], self.plan.functions[id]);
        let pass = |(&arg, &param)| self.ir.coerce(arg, self.ir.lane(function.values[param]));
        let args: Vals = args.iter().zip(function.params()).map(pass).collect();
        let call = self.ir.call(self.function(id), &args);
        let mut results: Vals = match self.result_types(id).len() {
            0 => Vals::new(),
            1 => [result(call)].into_iter().collect(),
            count => (0..count).map(|index| self.ir.extract(result(call), index)).collect(),
        };
        let flag = if plan.can_unwind { results.pop() } else { None };
        let raised = match flag {
            Some(flag) if plan.can_return => Raised::If(flag),
            Some(_) => Raised::Always,
            None => Raised::Never,
        };
        (results, raised)
    }

    fn call_extern(&self, callee: &Extern, args: &[Val<'c>], is_invoked: bool) -> (Vals<'c>, Raised<'c>) {
        let ir = &self.ir;
        let passed_as = |lane| if lane == Lane::Ref { ir.word } else { ir.lane(lane) };
        let args: Vals =
            args.iter().zip(&callee.params).map(|(&arg, &lane)| ir.coerce(arg, passed_as(lane))).collect();
        // A word may be the address of an array's storage.
        let is_harmless = callee.pure && !callee.params.contains(&Lane::Word);
        let effect =
            if is_harmless || callee.symbol == RAISE_INTERRUPT { Effect::Runtime } else { Effect::Anything };
        let call = self.runtime(&callee.symbol, &args, callee.result.map(passed_as), effect);
        if callee.pure
            && !callee.raises
            && callee.params.iter().chain(&callee.result).all(|&lane| lane == Lane::Float)
        {
            call.add_attribute(AttributeLoc::Function, ir.attribute("memory", 0));
            call.add_attribute(AttributeLoc::Function, ir.attribute("willreturn", 0));
        }
        let raised = match (callee.never_returns, callee.raises && is_invoked) {
            (true, _) => Raised::Always,
            (false, true) => {
                let flag =
                    self.load(ir.byte, address(self.data("pyrt_is_pending", ir.byte)), Region::Runtime);
                Raised::If(ir.compare_with(IntPredicate::NE, flag, 0))
            }
            (false, false) => Raised::Never,
        };
        (call.try_as_basic_value().basic().into_iter().collect(), raised)
    }
}
