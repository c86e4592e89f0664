//! Emits a loop's kernel (`hosted::kernel`) in front of its general code, once for each bet on its types.

mod memory;
mod values;

use std::collections::{BTreeMap, BTreeSet};

use inkwell::IntPredicate::{NE, ULT};
use inkwell::basic_block::BasicBlock;
use inkwell::types::BasicType;
use inkwell::values::InstructionOpcode::{And, Or};

use super::body::Body;
use super::control::Attempt;
use super::stack::Hint;
use crate::codegen::ir::{Expect, Ir, Type as LlvmType, Val, built};
use crate::hosted::abi;
use crate::hosted::flow::Heat;
use crate::hosted::kernel::types::{Type, Types, is_len};
use crate::hosted::kernel::{Expr, Kernel, Source, Step, Store, Unknown};
use memory::View;

/// While its attempts come to nothing, a version of a loop is tried in only `TRIALS` of every `PERIOD` turns.
const TRIALS: i64 = 4;
const PERIOD: i64 = 128;
/// A version of a leaf is given up after this many calls that it could not finish.
const PATIENCE: i64 = 1000;
/// In place of an instruction to go on at: memory ran out.
const FAILED: i64 = -1;

struct Version<'v, 'b, 'c> {
    body: &'v Body<'b, 'c>,
    ir: &'b Ir<'c>,
    kernel: &'v Kernel,
    types: Types,
    assigned: BTreeSet<Unknown>,
    /// Where each variable of the kernel is kept. They hold what they held at the start of the statement.
    variables: BTreeMap<Unknown, Val<'c>>,
    /// The containers that are indexed and never rebound.
    views: BTreeMap<Unknown, View<'c>>,
    /// The iterator's numbers or sequences, from its current place.
    sources: Vec<View<'c>>,
    /// Where the number of turns is kept, and the instruction at which to go on.
    turns: Val<'c>,
    statement: Val<'c>,
    exit: Attempt<'b, 'c>,
    blocks: BTreeMap<usize, BasicBlock<'c>>,
    /// For a leaf: the function and the array of its arguments, which stand in for a frame.
    call: Option<[Val<'c>; 2]>,
}

impl<'c> Body<'_, 'c> {
    /// At the start of a block. The builder is left where the general code goes.
    pub fn try_kernel(&self) {
        let header = self.at.get();
        if self.flow.heat[header] != Heat::Loop || !self.flow.is_join[header].get() {
            return;
        }
        let guess = match self.stack.borrow().last().map(|item| item.hint) {
            Some(Hint::Range) => Source::Range,
            Some(Hint::Enumeration) => Source::Enumeration,
            Some(Hint::Zip) => Source::Zip(0),
            _ => Source::Sequence,
        };
        let Some(kernel) = Kernel::find(self.function, &self.tables.listing.names, header, guess) else {
            return;
        };
        kernel.exits().into_iter().for_each(|at| self.flow.is_join[at].set(true));
        let general = self.ir.block();
        Types::of(&kernel)
            .into_iter()
            .for_each(|types| Version::new(self, &kernel, types, None).emit_loop(general));
        self.ir.jump(general);
        self.ir.enter(general);
    }

    /// Returns the function's result, if all goes well. The arguments need no binding.
    pub fn try_leaf(&self, leaf: &Kernel, function: Val<'c>, arguments: Val<'c>) {
        for types in Types::of(leaf).into_iter().rev() {
            Version::new(self, leaf, types, Some([function, arguments])).emit_leaf();
        }
    }

    /// Room on the stack, which LLVM turns into registers if its address goes nowhere.
    fn room(&self, of: LlvmType<'c>) -> Val<'c> {
        let builder = self.ir.context.create_builder();
        builder
            .position_before(&self.scratch.into_pointer_value().as_instruction().expect("it is an alloca"));
        built(builder.build_alloca(of, "")).into()
    }
}

impl<'v, 'b, 'c> Version<'v, 'b, 'c> {
    fn new(body: &'v Body<'b, 'c>, kernel: &'v Kernel, types: Types, call: Option<[Val<'c>; 2]>) -> Self {
        let ir = body.ir;
        Self {
            body,
            ir,
            kernel,
            types,
            assigned: kernel.assigned(),
            variables: BTreeMap::new(),
            views: BTreeMap::new(),
            sources: Vec::new(),
            turns: body.room(ir.word),
            statement: body.room(ir.word),
            exit: Attempt::towards(ir, ir.block()),
            blocks: kernel.statements.keys().map(|&at| (at, ir.block())).collect(),
            call,
        }
    }

    /// Leaves the builder where the next version is tried.
    fn emit_loop(mut self, general: BasicBlock<'c>) {
        let (body, ir) = (self.body, self.ir);
        let (entry, setbacks) = (Attempt::towards(ir, ir.block()), body.tables.zeroed(8));
        let count = body.read(setbacks, 0);
        body.write(setbacks, 0, body.plus(count, 1));
        entry.require(ir.compare_with(ULT, ir.with(And, count, PERIOD - 1), TRIALS));
        self.enter(entry);
        self.emit_statements();
        self.leave(setbacks, general);
        ir.enter(entry.next);
    }

    fn emit_leaf(mut self) {
        let (body, ir) = (self.body, self.ir);
        let (entry, setbacks) = (Attempt::towards(ir, ir.block()), body.tables.zeroed(8));
        entry.require(ir.compare_with(ULT, body.read(setbacks, 0), PATIENCE));
        self.enter(self.exit);
        self.emit_statements();
        body.write(setbacks, 0, body.plus(body.read(setbacks, 0), 1));
        entry.give_up();
        ir.enter(entry.next);
    }

    /// Leaves the builder at the exit.
    fn emit_statements(&self) {
        self.ir.store(self.turns, self.ir.word(0));
        self.go_to(self.kernel.header);
        for (at, step) in &self.kernel.statements {
            self.ir.enter(self.blocks[at]);
            self.step(step);
        }
        self.ir.enter(self.exit.next);
    }

    fn llvm_type(&self, of: Type) -> LlvmType<'c> {
        if of == Type::Float { self.ir.float } else { self.ir.word }
    }

    fn get(&self, of: LlvmType<'c>, place: Val<'c>) -> Val<'c> {
        self.ir.load(of, place).0
    }

    /// What the variable holds now, borrowed, or null.
    fn object_of(&self, input: Unknown) -> Option<Val<'c>> {
        let body = self.body;
        let namespaces = match self.call {
            Some([function, _]) => body.plus(function, abi::FUNCTION_GLOBALS),
            None => body.plus(body.frame, body.layout.frame.globals),
        };
        match input {
            Unknown::Local(index) if let Some([_, arguments]) = self.call => {
                Some(body.read(arguments, 8 * index as usize))
            }
            Unknown::Local(index) => Some(body.in_slot(body.read_slot(index))),
            Unknown::Cell(index) => Some(body.read(body.in_slot(body.read_slot(index)), abi::CELL_VALUE)),
            Unknown::Global(name) => {
                let finder = if self.assigned.contains(&input) { "peek_own_global" } else { "peek_global" };
                Some(body.ask(finder, &[namespaces, body.tables.name(name)]))
            }
            Unknown::Item(_) | Unknown::Read(_) => None,
        }
    }

    /// Checks the bets on the variables, and reads them.
    fn enter(&mut self, entry: Attempt<'b, 'c>) {
        let (body, ir) = (self.body, self.ir);
        let (assigned, convertible) = (self.assigned.clone(), self.types.convertible(self.kernel));
        let is_assigned = |input| assigned.contains(&input);
        for (&input, &of) in &self.types.0 {
            let Some(object) = self.object_of(input) else { continue };
            entry.require(ir.compare_with(NE, object, 0));
            let value = match of {
                Type::Float if convertible.contains(&input) => self.as_real(entry, object),
                _ => self.unbox(entry, object, of),
            };
            if of == Type::Object && is_assigned(input) {
                // It is released only as the kernel ends, which a finaliser could tell.
                entry.require(ir.compare_with(NE, body.count(object), 1));
            }
            let place = body.room(self.llvm_type(of));
            ir.store(place, value);
            self.variables.insert(input, place);
        }

        let (mut builtins, mut containers) = (BTreeMap::new(), Vec::new());
        self.kernel.visit_expressions(&mut |expr| match *expr {
            Expr::Builtin { global, shortcut, ref arguments } => {
                builtins.insert(global, shortcut);
                containers.extend(arguments[0].unknown().filter(|_| is_len(shortcut)));
            }
            Expr::Item { ref container, .. } => containers.extend(container.unknown()),
            _ => {}
        });
        for (global, shortcut) in builtins {
            let callee = self.object_of(Unknown::Global(global)).expect("it is a variable");
            entry.require(ir.compare_with(NE, callee, 0));
            entry.require(body.is_null(body.fails("is_original", &[callee, ir.word(shortcut as i64)])));
        }
        let record =
            |count: usize| body.room(ir.word.array_type((count * size_of::<abi::View>() / 8) as u32).into());
        for container in containers.into_iter().filter(|&each| !is_assigned(each) && self.call.is_none()) {
            if !self.views.contains_key(&container)
                && let Some(object) = self.object_of(container)
            {
                let record = record(1);
                entry.require(body.is_null(body.fails("view", &[object, record])));
                self.views.insert(container, self.view_at(record, 0));
            }
        }
        if let Some((opener, count)) = self.opener() {
            let records = record(count);
            entry
                .require(body.is_null(body.fails(opener, &[body.object(1), records, ir.word(count as i64)])));
            self.sources = (0..count).map(|index| self.view_at(records, index)).collect();
        }
    }

    /// The runtime's function that views the iterator, and how many views it gives.
    fn opener(&self) -> Option<(&'static str, usize)> {
        match self.kernel.source {
            Source::None => None,
            Source::Range => Some(("view_range", 1)),
            Source::Sequence => Some(("view_iterator", 1)),
            Source::Enumeration => Some(("view_enumeration", 2)),
            Source::Zip(count) => Some(("view_zip", count)),
        }
    }

    fn go_to(&self, at: usize) {
        self.ir.store(self.statement, self.ir.word(at as i64));
        self.blocks.get(&at).map_or_else(|| self.exit.give_up(), |&block| self.ir.jump(block));
    }

    fn step(&self, step: &Step) {
        if self.try_step(step).is_none() {
            self.exit.give_up();
        }
    }

    /// Gives `None`, in an unfinished block, if the bets make this step impossible.
    fn try_step(&self, step: &Step) -> Option<()> {
        match step {
            Step::Leave => return None,
            Step::Return(result) => self.body.end_frameless_call(self.call?[1], self.result(result)?),
            Step::Branch { test, then, otherwise } if matches!(**otherwise, Step::Leave) => {
                self.exit.require(self.test(test)?);
                self.step(then);
            }
            Step::Branch { test, then, otherwise } => {
                let (test, second, first) = (self.test(test)?, self.ir.block(), self.ir.block());
                self.ir.branch(test, first, second, Expect::Either);
                for (block, step) in [(first, then), (second, otherwise)] {
                    self.ir.enter(block);
                    self.step(step);
                }
            }
            Step::Finish { stores, takes_item, next } => {
                let commits = stores.iter().map(|store| self.prepare(store)).collect::<Option<Vec<_>>>()?;
                self.ir.store(self.statement, self.ir.word(FAILED));
                if *takes_item || self.kernel.source == Source::None && *next == self.kernel.header {
                    self.ir.store(self.turns, self.body.plus(self.get(self.ir.word, self.turns), 1));
                }
                commits.into_iter().for_each(|commit| commit());
                self.go_to(*next);
            }
        }
        Some(())
    }

    /// Makes all the checks for a store, and gives what then does it.
    fn prepare(&self, Store { place, value }: &Store) -> Option<Box<dyn FnOnce() + '_>> {
        let (value, of) = self.value(value)?;
        let &Expr::Input(variable) = &**place else { return self.prepare_write(place, value, of) };
        let home = self.variables[&variable];
        (self.types.0[&variable] == of).then_some(Box::new(move || _ = self.ir.store(home, value)))
    }

    /// Gives whether memory ran out.
    fn write_back(&self, variable: Unknown, (value, of): (Val<'c>, Type)) -> Val<'c> {
        let body = self.body;
        match (variable, of) {
            (Unknown::Local(index), Type::Int) => {
                body.fails("restore_int", &[body.slot_address(index), value])
            }
            (Unknown::Local(index), Type::Float) => {
                body.fails("restore_float", &[body.slot_address(index), value])
            }
            (Unknown::Local(index), Type::Object) => {
                body.fails("store_number", &[body.slot_address(index), value, body.no_float()])
            }
            (Unknown::Global(name), _) => {
                let name = body.tables.name(name);
                match of {
                    Type::Int => body.fails("restore_global_int", &[body.frame, name, value]),
                    Type::Float => body.fails(
                        "store_global",
                        &[body.frame, name, self.ir.word(abi::FLOAT_WORD as i64), value],
                    ),
                    Type::Object => body.fails("store_global", &[body.frame, name, value, body.no_float()]),
                }
            }
            _ => unreachable!("a kernel assigns only to local and global variables"),
        }
    }

    /// Puts the variables and the iterator as the general code would have left them, and goes there.
    fn leave(&self, setbacks: Val<'c>, general: BasicBlock<'c>) {
        let (body, ir, turns) = (self.body, self.ir, self.get(self.ir.word, self.turns));
        let mut statement = self.get(ir.word, self.statement);
        let paid = ir.compare_with(inkwell::IntPredicate::UGT, turns, 1);
        body.write(setbacks, 0, body.select(paid, ir.word(0), body.read(setbacks, 0)));
        if self.opener().is_some() {
            body.tell("advance", &[body.object(1), turns]);
        }
        // An object may be kept alive only by another variable, so all are taken before any is released.
        let variables: Vec<_> = self.assigned.iter().map(|&each| (each, self.variable(each))).collect();
        variables
            .iter()
            .filter(|(_, (_, of))| *of == Type::Object)
            .for_each(|&(_, (object, _))| body.retain(object));
        for (variable, value) in variables {
            let has_failed = self.write_back(variable, value);
            statement = ir.binary(Or, statement, body.select(has_failed, ir.word(FAILED), ir.word(0)));
        }
        let onward = |at| if at == self.kernel.header { general } else { body.aside(|| body.jump(at)) };
        let cases: Vec<_> = self.kernel.exits().into_iter().map(|at| (at as i64, onward(at))).collect();
        ir.switch(statement, &cases, body.unwinding(true));
    }
}
