//! Emits one function: its entry, and each instruction that can be reached.

use std::cell::{Cell, RefCell};

use inkwell::IntPredicate::EQ;
use inkwell::basic_block::BasicBlock;
use inkwell::types::BasicType;
use inkwell::values::{FunctionValue, InstructionOpcode};
use rustc_hash::FxHashMap;

use super::control::{Exits, Join};
use super::stack::{Hint, Item, Value};
use super::tables::{Declared, Tables};
use crate::codegen::ir::{Ir, Type, Val, built, result};
use crate::hosted::abi::Layout;
use crate::hosted::flow::{Flow, Heat};
use crate::hosted::kernel::Kernel;
use crate::hosted::{Function, Instruction, Literal, Op};
use crate::version::PythonVersion;

/// Every object is a word here. `thread` and `frame` are CPython's.
pub struct Body<'b, 'c> {
    pub tables: &'b Tables<'c>,
    pub ir: &'b Ir<'c>,
    pub layout: Layout,
    pub function: &'b Function,
    pub flow: &'b Flow,
    pub own: Declared<'c>,
    pub thread: Val<'c>,
    pub frame: Val<'c>,
    /// The code object.
    pub code: Val<'c>,
    /// An array for the arguments of calls and routines.
    pub scratch: Val<'c>,
    /// In the part of a generator that is resumed, the value that it is sent.
    pub sent: Option<Val<'c>>,

    pub at: Cell<usize>,
    pub stack: RefCell<Vec<Item<'c>>>,
    /// The line of the position in the frame, if that is known.
    pub line: Cell<Option<u32>>,
    pub pending: RefCell<Vec<Pending<'c>>>,
    pub joins: RefCell<FxHashMap<usize, Join<'c>>>,
    pub exits: RefCell<Exits<'c>>,
    /// For each position at which a generator can be suspended, where it goes on.
    pub resumptions: RefCell<Vec<(i64, BasicBlock<'c>)>>,
}

/// A block that has been branched to, and not yet filled.
pub struct Pending<'c> {
    pub block: BasicBlock<'c>,
    pub at: usize,
    pub stack: Vec<Item<'c>>,
}

impl<'b, 'c> Body<'b, 'c> {
    /// Hosted code serves every patch release of it.
    pub fn version(&self) -> PythonVersion {
        PythonVersion { minor: self.layout.minor, micro: 0 }
    }

    /// Gives the LLVM function that has its loops or kernels, if it has any.
    pub fn define(
        tables: &'b Tables<'c>,
        own: Declared<'c>,
        function: &'b Function,
    ) -> Option<FunctionValue<'c>> {
        let (ir, flow) = (&tables.ir, &Flow::of(function));

        let scratch = Self::start(ir, own.entry, function);
        let (unknown, leaf) = (ir.word(0), Kernel::leaf(function, &tables.listing.names));
        let [thread, frame] =
            Body::new(tables, function, flow, own, [unknown, unknown, scratch], None).enter(leaf.as_ref());
        let body = Body::new(tables, function, flow, own, [thread, frame, scratch], None);
        body.jump(0);
        body.emit_pending();

        if let Some(resume) = own.resume {
            let scratch = Self::start(ir, resume, function);
            let [thread, frame, sent] =
                [0, 1, 2].map(|index| resume.get_nth_param(index).expect("it has three"));
            Body::new(tables, function, flow, own, [thread, frame, scratch], Some(sent)).emit_resumption();
        }
        (flow.heat.contains(&Heat::Loop) || leaf.is_some()).then(|| own.resume.unwrap_or(own.entry))
    }

    fn start(ir: &Ir<'c>, llvm: FunctionValue<'c>, function: &Function) -> Val<'c> {
        ir.start(llvm);
        built(ir.builder.build_alloca(ir.word.array_type(function.stack_size + 4), "")).into()
    }

    fn new(
        tables: &'b Tables<'c>,
        function: &'b Function,
        flow: &'b Flow,
        own: Declared<'c>,
        [thread, frame, scratch]: [Val<'c>; 3],
        sent: Option<Val<'c>>,
    ) -> Self {
        Self {
            tables,
            ir: &tables.ir,
            layout: tables.layout,
            function,
            flow,
            own,
            thread,
            frame,
            code: tables.ir.load(tables.ir.word, own.table).0,
            scratch,
            sent,
            at: Cell::new(0),
            stack: RefCell::default(),
            line: Cell::new(None),
            pending: RefCell::default(),
            joins: RefCell::default(),
            exits: RefCell::default(),
            resumptions: RefCell::default(),
        }
    }

    pub fn emit_pending(&self) {
        while let Some(Pending { block, at, stack }) = { self.pending.borrow_mut().pop() } {
            self.ir.enter(block);
            self.stack.replace(stack);
            self.line.set(None);
            self.at.set(at);
            self.try_kernel();
            while self.emit(&self.instruction().op) {
                let next = self.at.get() + 1;
                if self.flow.is_join[next].get() {
                    self.jump(next);
                    break;
                }
                self.at.set(next);
            }
        }
    }

    /// Says whether control goes on to the next instruction from where the builder is.
    fn emit(&self, op: &Op) -> bool {
        match *op {
            Op::Constant { home, literal } => {
                let hint = match literal {
                    Literal::Int(_) => Hint::Int,
                    Literal::Float => Hint::Float,
                    Literal::Other => Hint::NoNumber,
                };
                self.push_hinted(Value::Constant(home, literal), hint);
            }
            Op::Null => self.push(Value::Null),
            Op::Pop => self.discard(1),
            Op::Copy(depth) => self.copy(depth),
            Op::Swap(depth) => self.swap(depth),

            Op::LoadLocal { index, is_checked } => self.load_local(index, is_checked),
            Op::TakeLocal(index) => self.take_local(index),
            Op::StoreLocal(index) => self.store_local(index),
            Op::ClearLocal(index) => {
                self.push(Value::Null);
                self.store_local(index);
            }
            Op::MakeCell(index) => self.make_cell(index),
            Op::LoadCell(index) => self.load_cell(index),
            Op::StoreCell(index) => self.store_cell(index),
            Op::LoadGlobal(name) => self.load_global(name),
            Op::StoreGlobal(name) => self.store_global(name),

            Op::LoadAttribute(name) => self.load_attribute(name),
            Op::LoadMethod(name) => self.load_method("load_method", name, None),
            Op::LoadSpecial { name, step } => self.load_method("load_special", name, Some(step)),
            Op::LoadSuper { name, is_method, has_arguments } => {
                self.load_super(name, is_method, has_arguments)
            }
            Op::StoreAttribute(name) => self.store_attribute(name),
            Op::GetItem => self.get_item(),
            Op::SetItem => self.set_item(),
            Op::GetIterator => self.get_iterator(),
            Op::Unpack { count, step } => self.unpack(count, step),

            Op::Binary { operator, in_place } => self.binary(operator, in_place),
            Op::Compare(comparison) => self.compare(comparison),
            Op::Is => self.is(),
            Op::Contains => self.contains(),
            Op::ToBool => self.convert_to_bool(),
            Op::Not => self.push(Value::Flag(self.ir.compare_with(EQ, self.pop_flag(), 0))),

            Op::Call { count, has_keywords } => self.call(count, has_keywords),
            Op::MakeFunction(number) => self.make_function(number),
            Op::SetFunction(field) => self.set_function(field),
            Op::Apply(ref apply) => self.apply(apply),

            Op::Poll => self.poll(),
            Op::Jump { target } => self.jump(target),
            Op::JumpIf { target, when } => self.jump_if(target, when),
            Op::Next { target, drops_iterator } => self.next(target, drops_iterator),
            Op::Send { target, drops_iterator } => self.send(target, drops_iterator),
            Op::StartGenerator => self.start_generator(),
            Op::Yield { is_delegating } => self.suspend(is_delegating),
            Op::Return => self.finish(),
            Op::Unreachable => self.ir.unreachable(),
        }
        op.can_go_on() && !matches!(op, Op::StartGenerator | Op::Yield { .. })
    }

    pub fn instruction(&self) -> &'b Instruction {
        &self.function.instructions[self.at.get()]
    }

    /// The next operation, if nothing else leads to it.
    pub fn following(&self) -> Option<&'b Op> {
        let next = self.at.get() + 1;
        self.function.instructions.get(next).filter(|_| !self.flow.is_join[next].get()).map(|next| &next.op)
    }

    /// Whether the usual cases are worth spelling out, which makes the code much larger than a call.
    pub fn is_hot(&self) -> bool {
        self.flow.heat[self.at.get()] >= Heat::Short
    }

    pub fn is_in_loop(&self) -> bool {
        self.flow.heat[self.at.get()] == Heat::Loop
    }

    pub fn position(&self, offset: u32) -> Val<'c> {
        self.plus(self.code, self.layout.code_instructions + 2 * offset as usize)
    }

    /// Tells the frame where it is, before code that might look. The builder is on every path onward.
    pub fn locate(&self) {
        self.locate_aside();
        self.line.set(Some(self.instruction().line));
    }

    /// The same, on a side path.
    pub fn locate_aside(&self) {
        self.write(self.frame, self.layout.frame.position, self.position(self.instruction().offset));
        self.line.set(self.line.get().filter(|&line| line == self.instruction().line));
    }

    pub fn plus(&self, word: Val<'c>, amount: usize) -> Val<'c> {
        self.ir.with(inkwell::values::InstructionOpcode::Add, word, amount as i64)
    }

    pub fn read(&self, base: Val<'c>, offset: usize) -> Val<'c> {
        self.read_as(self.ir.word, base, offset)
    }

    pub fn read_as(&self, of: Type<'c>, base: Val<'c>, offset: usize) -> Val<'c> {
        self.ir.load(of, self.ir.offset(base, offset as i64)).0
    }

    pub fn write(&self, base: Val<'c>, offset: usize, value: Val<'c>) {
        self.ir.store(self.ir.offset(base, offset as i64), value);
    }

    pub fn is_null(&self, word: Val<'c>) -> Val<'c> {
        self.ir.compare_with(EQ, word, 0)
    }

    /// Calls a function of the runtime that gives a word.
    pub fn ask(&self, name: &str, arguments: &[Val<'c>]) -> Val<'c> {
        self.ask_for(self.ir.word, name, arguments)
    }

    pub fn ask_for(&self, of: Type<'c>, name: &str, arguments: &[Val<'c>]) -> Val<'c> {
        call_runtime(self.tables, name, arguments, Some(of)).expect("it has a result")
    }

    /// Calls one that gives a Rust `bool`, and gives whether that is false.
    pub fn fails(&self, name: &str, arguments: &[Val<'c>]) -> Val<'c> {
        self.is_null(self.ask_for(self.ir.byte, name, arguments))
    }

    /// Calls one that gives a word and one more value.
    pub fn ask_pair(&self, second: Type<'c>, name: &str, arguments: &[Val<'c>]) -> [Val<'c>; 2] {
        // On ARM, C returns a word and a float as two words.
        let returned = if cfg!(target_arch = "aarch64") { self.ir.word } else { second };
        let both = self.ask_for(pair(self.ir, returned), name, arguments);
        let [first, other] = [0, 1].map(|index| self.ir.extract(both, index));
        [first, self.ir.cast(InstructionOpcode::BitCast, other, second)]
    }

    pub fn tell(&self, name: &str, arguments: &[Val<'c>]) {
        call_runtime(self.tables, name, arguments, None);
    }
}

fn pair<'c>(ir: &Ir<'c>, second: Type<'c>) -> Type<'c> {
    ir.context.struct_type(&[ir.word, second], false).into()
}

fn call_runtime<'c>(
    tables: &Tables<'c>,
    name: &str,
    arguments: &[Val<'c>],
    of: Option<Type<'c>>,
) -> Option<Val<'c>> {
    let ir = &tables.ir;
    let as_word = |&each: &Val<'c>| if each.is_pointer_value() { ir.coerce(each, ir.word) } else { each };
    let arguments: Vec<_> = arguments.iter().map(as_word).collect();
    let types: Vec<_> = arguments.iter().map(Val::get_type).collect();
    let call = ir.call(tables.runtime(name, &types, of), &arguments);
    of.map(|_| result(call))
}
