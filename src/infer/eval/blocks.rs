//! Walks a function's blocks, turning registers into SSA values and iterating loops until their types settle.

use super::Frame;
use crate::diagnostics::{Code, Diagnostic, Severity};
use crate::hir::{self, Reg};
use crate::ids::{EntityRef, SecondaryMap};
use crate::infer::flow::Flow;
use crate::infer::typed::{BlockId, Op, Terminator, Value};
use crate::infer::types::{Atom, Singleton, Type};

#[derive(Default)]
pub(super) struct Graph {
    /// What each live register holds at the current statement.
    pub registers: SecondaryMap<Reg, Option<Value>>,
    incoming: SecondaryMap<hir::BlockId, Vec<Edge>>,
    /// The loops around the current block, innermost last.
    open_loops: Vec<OpenLoop>,
    /// The current block's handler, and the registers that it needs.
    handler: Option<(hir::BlockId, Vec<Reg>)>,
    reraises: bool,
}

/// A path that waits for its target to be evaluated, with a value for each register that is live there.
#[derive(Clone)]
struct Edge {
    from: BlockId,
    values: Vec<Value>,
}

struct OpenLoop {
    head: hir::BlockId,
    typed_head: BlockId,
    has_grown: bool,
    /// How many blocks, values and diagnostics there were before it.
    checkpoint: (usize, usize, usize),
}

impl Frame<'_, '_> {
    pub(super) fn walk(&mut self, flow: &Flow, params: &[Value]) {
        self.graph.registers.resize(flow.body.registers.len());
        self.graph.incoming.resize(flow.body.blocks.len());
        for (&reg, &param) in flow.body.params.iter().zip(params) {
            self.graph.registers[reg] = Some(param);
        }
        self.jump(flow, flow.order[0]);
        let mut position = 0;
        while let Some(&block) = flow.order.get(position) {
            if self.enter(flow, block).is_some() {
                self.run_block(flow, block);
            }
            position = self.next_position(flow, position);
        }
    }

    /// After a loop whose types have grown, forgets the code written for it and returns to its head.
    fn next_position(&mut self, flow: &Flow, position: usize) -> usize {
        let end = |open: &OpenLoop| flow.loops[open.head].as_ref().map_or(0, |it| it.end);
        while let Some(open) = self.graph.open_loops.pop_if(|open| end(open) <= position) {
            if open.has_grown {
                let (blocks, values, diagnostics) = open.checkpoint;
                self.body.blocks.truncate(blocks);
                self.body.values.truncate(values);
                self.diagnostics.truncate(diagnostics);
                self.exits.retain(|_, exit| exit.index() < blocks);
                for &block in &flow.order[flow.position[open.head]..] {
                    self.graph.incoming[block].retain(|edge| edge.from.index() < blocks);
                }
                return flow.position[open.head];
            }
        }
        position + 1
    }

    /// Merges the paths into `block`, if there are any.
    fn enter(&mut self, flow: &Flow, block: hir::BlockId) -> Option<()> {
        let edges = std::mem::take(&mut self.graph.incoming[block]);
        let first = edges.first()?;
        let checkpoint = (self.body.blocks.len(), self.body.values.len(), self.diagnostics.len());
        self.block = self.body.new_block();
        let mut passed = vec![];
        for (index, &reg) in flow.live_in[block].iter().enumerate() {
            let values = edges.iter().map(|edge| edge.values[index]);
            let mut value = first.values[index];
            if values.clone().any(|other| other != value) {
                let ty = self.join_all(values.clone());
                // Views of one value become that value again, so that no new one is made.
                let is_shared =
                    |view: &Value| values.clone().all(|it| self.body.views(it).any(|it| it == *view));
                let shared = self.body.views(value).find(is_shared);
                value = match shared {
                    Some(shared) => self.narrow(shared, ty).unwrap_or(shared),
                    None => {
                        passed.push(index);
                        self.new_param(ty)
                    }
                };
            }
            self.graph.registers[reg] = Some(value);
        }
        for edge in &edges {
            let args = passed.iter().map(|&index| edge.values[index]).collect();
            self.body.block_mut(edge.from).terminator = Terminator::Jump(self.block, args);
        }
        self.graph.incoming[block] = edges;
        if flow.loops[block].is_some() {
            self.open_loop(flow, block, checkpoint);
        }
        Some(())
    }

    fn open_loop(&mut self, flow: &Flow, head: hir::BlockId, checkpoint: (usize, usize, usize)) {
        let typed_head = self.body.new_block();
        self.pass_to_loop(flow, head, typed_head);
        self.block = typed_head;
        for reg in loop_registers(flow, head) {
            let ty = self.inference.specs.all[self.site.spec].loop_types[&(head, reg)];
            self.graph.registers[reg] = Some(self.new_param(ty));
        }
        self.graph.open_loops.push(OpenLoop { head, typed_head, has_grown: false, checkpoint });
    }

    /// Jumps to a loop's head, and says whether that made its types grow.
    fn pass_to_loop(&mut self, flow: &Flow, head: hir::BlockId, typed_head: BlockId) -> bool {
        let mut has_grown = false;
        let mut args = vec![];
        for reg in loop_registers(flow, head) {
            let value = self.register(reg);
            let inference = &mut *self.inference;
            let known =
                inference.specs.all[self.site.spec].loop_types.entry((head, reg)).or_insert(Type::NEVER);
            let old = *known;
            *known = inference.heap.join(old, self.body.ty(value));
            has_grown |= inference.heap.canonical(old) != inference.heap.canonical(*known);
            args.push(value);
        }
        self.terminate(Terminator::Jump(typed_head, args));
        has_grown
    }

    /// What the register holds, which may be `Unbound`.
    pub(super) fn register(&mut self, reg: Reg) -> Value {
        self.graph.registers[reg].unwrap_or_else(|| self.constant(Atom::Single(Singleton::Unbound)))
    }

    fn jump(&mut self, flow: &Flow, target: hir::BlockId) {
        match self.graph.open_loops.iter().rposition(|open| open.head == target) {
            Some(index) => {
                let has_grown = self.pass_to_loop(flow, target, self.graph.open_loops[index].typed_head);
                self.graph.open_loops[index].has_grown |= has_grown;
            }
            None => self.add_edge(target, &flow.live_in[target]),
        }
    }

    fn add_edge(&mut self, target: hir::BlockId, live: &[Reg]) {
        let values = live.iter().map(|&reg| self.register(reg)).collect();
        self.graph.incoming[target].push(Edge { from: self.block, values });
    }

    fn run_block(&mut self, flow: &Flow, id: hir::BlockId) -> Option<()> {
        let block = &flow.body.blocks[id];
        self.graph.handler = block.handler.map(|handler| (handler, flow.live_in[handler].clone()));
        if self.follows_stack() {
            self.enter_stack(flow, id);
        }
        for (index, statement) in block.statements.iter().enumerate() {
            self.start_statement(flow.first_statement[id] + index as u32, statement.span, statement.reraises);
            if self.is_observed() {
                self.observe_statement(&flow.body, statement);
            }
            let value = match self.inference.recovers {
                true => self.recovering_statement(&statement.op),
                false if self.has_exact_lifetimes() => self.statement_on_stack(&flow.body, statement),
                false => self.statement(&statement.op),
            };
            let Some(value) = value else {
                let is_refused = self.diagnostics.last().is_some_and(|last| last.severity == Severity::Error);
                let certain = self.if_certain.take().or_else(|| self.failing_operator(&statement.op));
                if let Some(mut certain) = certain.filter(|_| !is_refused) {
                    certain.help = certain.help.or_else(|| self.advice(&flow.body, &statement.op));
                    self.diagnostics.push(certain);
                }
                return None;
            };
            if let Some(target) = statement.target {
                self.graph.registers[target] = Some(value);
            }
        }
        let number = flow.first_statement[id] + block.statements.len() as u32;
        self.start_statement(number, block.span, matches!(block.terminator, hir::Terminator::Unwind));
        match block.terminator {
            hir::Terminator::Jump(target) => self.jump(flow, target),
            hir::Terminator::Branch { condition, then, otherwise } => {
                let tested = self.read(condition)?;
                let truth = if self.is_refused(tested) {
                    self.body.new_value(Type::BOOL)
                } else {
                    self.truth(tested)?
                };
                if self.follows_stack() && self.is_counted(tested) {
                    self.effect(Op::Keep, &[tested]);
                }
                self.fork(flow, truth, [otherwise, then]);
            }
            hir::Terminator::Return(reg) => {
                let value = self.read(reg)?;
                if self.is_observed() {
                    self.observe(value, None);
                }
                self.terminate(Terminator::Return(value));
            }
            hir::Terminator::Suspend(target) => {
                let resumed = self.body.new_block();
                self.terminate(Terminator::Suspend(resumed));
                self.block = resumed;
                self.jump(flow, target);
            }
            hir::Terminator::Unwind => self.propagate(),
            hir::Terminator::Unreachable => {}
        }
        Some(())
    }

    /// The warning for an operator that gives no result, whichever special method it was that raised.
    fn failing_operator(&self, op: &hir::Op) -> Option<Diagnostic> {
        let (hir::Op::Binary(_, left, right)
        | hir::Op::InPlace(_, left, right)
        | hir::Op::Compare(_, left, right)) = *op
        else {
            return None;
        };
        if !self.is_user || self.is_guarded() {
            return None;
        }
        let operand = |reg| Some(self.inference.describe(self.body.info(self.graph.registers[reg]?).ty));
        let message = format!("this operator raises for `{}` and `{}`", operand(left)?, operand(right)?);
        Some(Diagnostic::warning(Code::AlwaysRaises, message).at(self.span))
    }

    fn start_statement(&mut self, number: u32, span: crate::source::Span, reraises: bool) {
        self.site.statement = number;
        self.span = span;
        self.graph.reraises = reraises;
        self.landing = None;
        self.if_certain = None;
    }

    /// Goes to `targets[truth]`, narrowing the registers by what the test has shown.
    fn fork(&mut self, flow: &Flow, truth: Value, targets: [hir::BlockId; 2]) {
        let fact = self.body.info(truth).fact;
        self.branch(truth, |frame, holds| {
            let target = targets[usize::from(holds)];
            let live = &flow.live_in[target];
            let saved: Vec<_> = live.iter().map(|&reg| frame.graph.registers[reg]).collect();
            let is_possible = fact.is_none_or(|fact| {
                frame.narrow_registers(live, fact.subject, if holds { fact.if_true } else { fact.if_false })
            });
            if is_possible {
                frame.jump(flow, target);
            }
            live.iter().zip(saved).for_each(|(&reg, value)| frame.graph.registers[reg] = value);
            None
        });
    }

    /// Narrows those of `live` that hold `subject`. False if one of them cannot be of the type.
    fn narrow_registers(&mut self, live: &[Reg], subject: Value, allowed: Type) -> bool {
        let origin = self.body.origin(subject);
        live.iter().all(|&reg| match self.graph.registers[reg] {
            Some(value) if self.body.origin(value) == origin => {
                self.graph.registers[reg] = self.narrow(value, allowed);
                self.graph.registers[reg].is_some()
            }
            _ => true,
        })
    }

    /// Whether the current statement is inside a `try` of this function.
    pub(super) fn is_guarded(&self) -> bool {
        self.graph.handler.is_some()
    }

    pub(super) fn propagate(&mut self) {
        let landing = self.landing();
        self.terminate(Terminator::Jump(landing, vec![]));
    }

    /// The block that the current statement's errors go to.
    pub(super) fn landing(&mut self) -> BlockId {
        if let Some(landing) = self.landing {
            return landing;
        }
        let is_traced = self.is_user && !self.graph.reraises;
        let line =
            is_traced.then(|| self.inference.program.sources[self.span.file].line_number(self.span.start));
        let landing = match self.exits.get(&line) {
            Some(&exit) if !self.is_guarded() && !self.has_temporaries() => exit,
            _ => self.new_landing(line),
        };
        *self.landing.insert(landing)
    }

    fn new_landing(&mut self, line: Option<u32>) -> BlockId {
        let landing = self.body.new_block();
        let interrupted = std::mem::replace(&mut self.block, landing);
        if line.is_some() {
            self.effect(Op::Trace, &[]);
        }
        self.drop_temporaries();
        match self.graph.handler.take() {
            Some((handler, live)) => {
                self.add_edge(handler, &live);
                self.graph.handler = Some((handler, live));
            }
            None => {
                self.terminate(Terminator::Unwind);
                if !self.has_temporaries() {
                    self.exits.insert(line, landing);
                }
            }
        }
        self.block = interrupted;
        landing
    }
}

fn loop_registers(flow: &Flow, head: hir::BlockId) -> impl Iterator<Item = Reg> {
    flow.loops[head].iter().flat_map(|it| &it.assigned).map(move |&index| flow.live_in[head][index])
}
