//! A terse builder of LLVM instructions, over one type of value.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::basic_block::BasicBlock;
use inkwell::builder::{Builder, BuilderError};
use inkwell::context::Context;
use inkwell::types::{BasicMetadataTypeEnum, BasicType, BasicTypeEnum, FunctionType};
use inkwell::values::{
    BasicMetadataValueEnum, BasicValue, BasicValueEnum, CallSiteValue, FunctionValue, InstructionOpcode,
    InstructionValue, MetadataValue, PhiValue,
};
use inkwell::{AddressSpace, FloatPredicate, IntPredicate};
use smallvec::SmallVec;

use crate::mir::Lane;

pub type Val<'c> = BasicValueEnum<'c>;
pub type Vals<'c> = SmallVec<[Val<'c>; 4]>;
pub type Type<'c> = BasicTypeEnum<'c>;

/// Which way a branch is expected to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expect {
    Then,
    Otherwise,
    Either,
}

pub struct Ir<'c> {
    pub context: &'c Context,
    pub builder: Builder<'c>,
    pub bool: Type<'c>,
    pub byte: Type<'c>,
    pub half: Type<'c>,
    pub word: Type<'c>,
    pub float: Type<'c>,
    pub pointer: Type<'c>,
    profile_kind: u32,
    then_weights: MetadataValue<'c>,
    otherwise_weights: MetadataValue<'c>,
}

/// The builder fails only if it has no position or is given the wrong types.
pub fn built<T>(result: Result<T, BuilderError>) -> T {
    result.expect("the emitter builds well-formed instructions")
}

impl<'c> Ir<'c> {
    pub fn new(context: &'c Context) -> Self {
        let weights = |then, otherwise| {
            let [then, otherwise] =
                [then, otherwise].map(|weight| context.i32_type().const_int(weight, false));
            context.metadata_node(&[
                context.metadata_string("branch_weights").into(),
                then.into(),
                otherwise.into(),
            ])
        };
        Self {
            context,
            builder: context.create_builder(),
            bool: context.bool_type().into(),
            byte: context.i8_type().into(),
            half: context.i32_type().into(),
            word: context.i64_type().into(),
            float: context.f64_type().into(),
            pointer: context.ptr_type(AddressSpace::default()).into(),
            profile_kind: context.get_kind_id("prof"),
            then_weights: weights(2000, 1),
            otherwise_weights: weights(1, 2000),
        }
    }

    pub fn lane(&self, lane: Lane) -> Type<'c> {
        match lane {
            Lane::Bool => self.bool,
            Lane::Float => self.float,
            Lane::Ref => self.pointer,
            Lane::Word | Lane::Int | Lane::Any => self.word,
        }
    }

    pub fn unsigned_type(&self, bytes: u8) -> Type<'c> {
        match bytes {
            1 => self.byte,
            2 => self.context.i16_type().into(),
            4 => self.half,
            _ => self.word,
        }
    }

    pub fn function_type(
        &self,
        params: impl Iterator<Item = Type<'c>>,
        result: Option<Type<'c>>,
    ) -> FunctionType<'c> {
        let params: SmallVec<[BasicMetadataTypeEnum; 6]> = params.map(Into::into).collect();
        match result {
            Some(result) => result.fn_type(&params, false),
            None => self.context.void_type().fn_type(&params, false),
        }
    }

    pub fn attribute(&self, name: &str, value: u64) -> Attribute {
        self.context.create_enum_attribute(Attribute::get_named_enum_kind_id(name), value)
    }

    pub fn add_attributes(&self, function: FunctionValue<'c>, names: &[&str]) {
        for name in names {
            function.add_attribute(AttributeLoc::Function, self.attribute(name, 0));
        }
    }

    // Constants.

    pub fn number(&self, of: Type<'c>, value: u64) -> Val<'c> {
        of.into_int_type().const_int(value, false).into()
    }

    pub fn word(&self, value: i64) -> Val<'c> {
        self.number(self.word, value as u64)
    }

    pub fn flag(&self, value: bool) -> Val<'c> {
        self.number(self.bool, value.into())
    }

    pub fn poison(&self, of: Type<'c>) -> Val<'c> {
        match of {
            Type::FloatType(of) => of.get_poison().into(),
            Type::PointerType(of) => of.get_poison().into(),
            Type::StructType(of) => of.get_poison().into(),
            _ => of.into_int_type().get_poison().into(),
        }
    }

    pub fn as_constant(&self, value: Val<'c>) -> Option<i64> {
        value.is_int_value().then(|| value.into_int_value().get_sign_extended_constant()).flatten()
    }

    // Arithmetic.

    pub fn binary(&self, opcode: InstructionOpcode, left: Val<'c>, right: Val<'c>) -> Val<'c> {
        built(self.builder.build_binop(opcode, left, right, ""))
    }

    /// With a constant on the right.
    pub fn with(&self, opcode: InstructionOpcode, left: Val<'c>, right: i64) -> Val<'c> {
        self.binary(opcode, left, self.number(left.get_type(), right as u64))
    }

    pub fn compare(&self, predicate: IntPredicate, left: Val<'c>, right: Val<'c>) -> Val<'c> {
        built(self.builder.build_int_compare(predicate, left.into_int_value(), right.into_int_value(), ""))
            .into()
    }

    pub fn compare_with(&self, predicate: IntPredicate, left: Val<'c>, right: i64) -> Val<'c> {
        self.compare(predicate, left, self.number(left.get_type(), right as u64))
    }

    pub fn compare_floats(&self, predicate: FloatPredicate, left: Val<'c>, right: Val<'c>) -> Val<'c> {
        let (left, right) = (left.into_float_value(), right.into_float_value());
        built(self.builder.build_float_compare(predicate, left, right, "")).into()
    }

    pub fn cast(&self, opcode: InstructionOpcode, value: Val<'c>, to: Type<'c>) -> Val<'c> {
        built(self.builder.build_cast(opcode, value, to, ""))
    }

    /// Truncates or zero-extends.
    pub fn resize(&self, value: Val<'c>, to: Type<'c>) -> Val<'c> {
        built(self.builder.build_int_cast_sign_flag(value.into_int_value(), to.into_int_type(), false, ""))
            .into()
    }

    /// The same counted word, as an integer or a pointer.
    pub fn coerce(&self, value: Val<'c>, to: Type<'c>) -> Val<'c> {
        match (value.is_pointer_value(), to.is_pointer_type()) {
            (true, false) => self.cast(InstructionOpcode::PtrToInt, value, to),
            (false, true) => self.cast(InstructionOpcode::IntToPtr, value, to),
            _ => value,
        }
    }

    pub fn extract(&self, aggregate: Val<'c>, index: usize) -> Val<'c> {
        built(self.builder.build_extract_value(aggregate.into_struct_value(), index as u32, ""))
    }

    pub fn insert(&self, aggregate: Val<'c>, index: usize, value: Val<'c>) -> Val<'c> {
        let aggregate = aggregate.into_struct_value();
        built(self.builder.build_insert_value(aggregate, value, index as u32, "")).as_basic_value_enum()
    }

    // Memory.

    /// `base + index * stride`, within the same block of memory.
    pub fn element(&self, base: Val<'c>, index: Val<'c>, stride: u32) -> Val<'c> {
        let base = self.coerce(base, self.pointer).into_pointer_value();
        let item = if stride == 1 { self.byte } else { self.byte.array_type(stride).into() };
        // SAFETY: one index is valid for any element type.
        built(unsafe { self.builder.build_in_bounds_gep(item, base, &[index.into_int_value()], "") }).into()
    }

    pub fn offset(&self, base: Val<'c>, bytes: impl Into<i64>) -> Val<'c> {
        match bytes.into() {
            0 => self.coerce(base, self.pointer),
            bytes => self.element(base, self.word(bytes), 1),
        }
    }

    pub fn load(&self, of: Type<'c>, address: Val<'c>) -> (Val<'c>, InstructionValue<'c>) {
        let value = built(self.builder.build_load(of, address.into_pointer_value(), ""));
        (value, value.as_instruction_value().expect("a load is never folded"))
    }

    pub fn store(&self, address: Val<'c>, value: Val<'c>) -> InstructionValue<'c> {
        built(self.builder.build_store(address.into_pointer_value(), value))
    }

    pub fn annotate(&self, instruction: InstructionValue<'c>, kind: u32, node: MetadataValue<'c>) {
        instruction.set_metadata(node, kind).expect("the metadata is a node");
    }

    // Control.

    pub fn call(&self, function: FunctionValue<'c>, args: &[Val<'c>]) -> CallSiteValue<'c> {
        let args: SmallVec<[BasicMetadataValueEnum; 6]> = args.iter().map(|&arg| arg.into()).collect();
        let call = built(self.builder.build_call(function, &args, ""));
        call.set_call_convention(function.get_call_conventions());
        call
    }

    pub fn start(&self, function: FunctionValue<'c>) {
        self.builder.unset_current_debug_location();
        self.enter(self.context.append_basic_block(function, ""));
    }

    /// Defines `function` in the middle of another.
    pub fn aside(&self, function: FunctionValue<'c>, define: impl FnOnce()) {
        let (block, line) = (self.current(), self.builder.get_current_debug_location());
        self.start(function);
        define();
        self.enter(block);
        line.into_iter().for_each(|line| self.builder.set_current_debug_location(line));
    }

    pub fn current(&self) -> BasicBlock<'c> {
        self.builder.get_insert_block().expect("the builder has a position")
    }

    pub fn enter(&self, block: BasicBlock<'c>) {
        self.builder.position_at_end(block);
    }

    /// An empty block, just after the current one.
    pub fn block(&self) -> BasicBlock<'c> {
        self.context.insert_basic_block_after(self.current(), "")
    }

    pub fn jump(&self, to: BasicBlock<'c>) {
        built(self.builder.build_unconditional_branch(to));
    }

    pub fn branch(
        &self,
        condition: Val<'c>,
        then: BasicBlock<'c>,
        otherwise: BasicBlock<'c>,
        expect: Expect,
    ) {
        let branch =
            built(self.builder.build_conditional_branch(condition.into_int_value(), then, otherwise));
        match expect {
            Expect::Then => self.annotate(branch, self.profile_kind, self.then_weights),
            Expect::Otherwise => self.annotate(branch, self.profile_kind, self.otherwise_weights),
            Expect::Either => {}
        }
    }

    pub fn switch(&self, value: Val<'c>, cases: &[(i64, BasicBlock<'c>)], otherwise: BasicBlock<'c>) {
        let value = value.into_int_value();
        let case = |&(key, block): &(i64, _)| (value.get_type().const_int(key as u64, false), block);
        built(self.builder.build_switch(value, otherwise, &cases.iter().map(case).collect::<Vec<_>>()));
    }

    pub fn leave(&self, result: Option<Val<'c>>) {
        built(self.builder.build_return(result.as_ref().map(|value| value as &dyn BasicValue)));
    }

    pub fn unreachable(&self) {
        built(self.builder.build_unreachable());
    }

    pub fn phi(&self, of: Type<'c>) -> PhiValue<'c> {
        built(self.builder.build_phi(of, ""))
    }

    /// Runs what `body` builds if the condition holds.
    pub fn when(&self, condition: Val<'c>, expect: Expect, body: impl FnOnce()) {
        let (after, inside) = (self.block(), self.block());
        self.branch(condition, inside, after, expect);
        self.enter(inside);
        body();
        self.jump(after);
        self.enter(after);
    }

    /// The value that `fast` builds, or the one that `slow` builds if one of the former's guards fails.
    pub fn fast_or_slow<'i>(
        &'i self,
        fast: impl FnOnce(Guards<'i, 'c>) -> Val<'c>,
        slow: impl FnOnce() -> Val<'c>,
    ) -> Val<'c> {
        let (join, slow_start) = (self.block(), self.block());
        let fast_value = fast(Guards { ir: self, slow: slow_start });
        let fast_end = self.current();
        self.jump(join);
        self.enter(slow_start);
        let slow_value = slow();
        let slow_end = self.current();
        self.jump(join);
        self.enter(join);
        let phi = self.phi(fast_value.get_type());
        phi.add_incoming(&[(&fast_value, fast_end), (&slow_value, slow_end)]);
        phi.as_basic_value()
    }
}

/// The ways out of a fast path.
#[derive(Clone, Copy)]
pub struct Guards<'i, 'c> {
    ir: &'i Ir<'c>,
    slow: BasicBlock<'c>,
}

impl<'c> Guards<'_, 'c> {
    pub fn require(self, condition: Val<'c>) {
        if self.ir.as_constant(condition).is_none_or(|known| known == 0) {
            let next = self.ir.block();
            self.ir.branch(condition, next, self.slow, Expect::Then);
            self.ir.enter(next);
        }
    }

    pub fn forbid(self, condition: Val<'c>) {
        let next = self.ir.block();
        self.ir.branch(condition, self.slow, next, Expect::Otherwise);
        self.ir.enter(next);
    }
}

/// The value of a call that has one.
pub fn result(call: CallSiteValue<'_>) -> Val<'_> {
    call.try_as_basic_value().expect_basic("the callee has a result")
}

pub fn as_instruction(call: CallSiteValue<'_>) -> InstructionValue<'_> {
    use inkwell::values::AsValueRef;
    // SAFETY: a call is an instruction.
    unsafe { InstructionValue::new(call.as_value_ref()) }
}
