//! Builds the graph of constraints, by a walk of each function's dominator tree.

use super::slots::{LENGTHS, Slot, Slots};
use super::{FunctionNodes, Graph, Node, NodeId, Operation, Range, Relation};
use crate::abi::StrHeader;
use crate::ids::SecondaryMap;
use crate::mir::cfg::{Cfg, Dominators};
use crate::mir::{
    BlockId, Callee, Constant, FuncId, Function, Inst, Lane, Op, Prim, Program, Terminator, Value,
};

pub fn collect(
    program: &Program,
    graph: &mut Graph,
    slots: &mut Slots,
) -> SecondaryMap<FuncId, FunctionNodes> {
    let mut functions = SecondaryMap::<FuncId, FunctionNodes>::new();
    for (id, function) in &program.functions {
        functions[id].params = function.params().iter().map(|_| graph.push(Node::Join(Vec::new()))).collect();
        functions[id].results = function.results.iter().map(|_| graph.push(Node::Join(Vec::new()))).collect();
    }
    for (id, function) in &program.functions {
        let cfg = Cfg::new(function);
        let dominators = Dominators::new(&cfg);
        let mut collector = Collector {
            program,
            graph,
            slots,
            functions: &mut functions,
            id,
            function,
            dominators: &dominators,
            block: function.entry(),
            instructions: SecondaryMap::new(),
            refinements: SecondaryMap::new(),
        };
        collector.run(&cfg);
    }
    functions
}

fn lane_range(lane: Lane) -> Option<Range> {
    match lane {
        Lane::Int => Some(Range::ALL),
        Lane::Word => Some(Range::SIGNED),
        Lane::Bool => Some(Range::BOOL),
        Lane::Float | Lane::Ref | Lane::Any => None,
    }
}

fn constant_range(constant: Constant) -> Option<Range> {
    Some(match constant {
        Constant::Bool(holds) => Range::exactly(holds.into()),
        Constant::Word(word) => Range::exactly(word.into()),
        Constant::Immediate(bits) => Range::exactly((bits as i64 >> 1).into()),
        Constant::BigInt(digits) => Range::exactly(digits.parse().unwrap_or(if digits.starts_with('-') {
            i128::MIN
        } else {
            i128::MAX
        })),
        Constant::Float(_) | Constant::Str(_) => return None,
    })
}

struct Collector<'a> {
    program: &'a Program,
    graph: &'a mut Graph,
    slots: &'a mut Slots,
    functions: &'a mut SecondaryMap<FuncId, FunctionNodes>,
    id: FuncId,
    function: &'a Function,
    dominators: &'a Dominators,
    block: BlockId,
    instructions: SecondaryMap<Value, Option<&'a Inst>>,
    /// Each holds in the blocks that its own dominates.
    refinements: SecondaryMap<Value, Vec<(NodeId, BlockId)>>,
}

impl<'a> Collector<'a> {
    fn run(&mut self, cfg: &Cfg) {
        let function = self.function;
        self.define_all(function.params(), &self.functions[self.id].params.clone());
        for &id in &self.dominators.preorder {
            self.block = id;
            if let &[from] = cfg.predecessors(id)
                && let Terminator::Branch { condition, then, .. } = &function.blocks[from].terminator
            {
                self.assume(*condition, then.block == id);
            }
            let block = &function.blocks[id];
            block.insts.iter().for_each(|inst| self.inst(inst));
            self.terminator(&block.terminator);
            block.for_each_use(|value| {
                if let Some(node) = self.refined(value) {
                    self.functions[self.id].uses.insert((id, value), node);
                }
            });
        }
    }

    fn define(&mut self, value: Value, node: NodeId) {
        if lane_range(self.function.values[value]).is_some() {
            self.functions[self.id].definitions[value] = Some(node);
        }
    }

    fn define_all(&mut self, values: &[Value], nodes: &[NodeId]) {
        values.iter().zip(nodes).for_each(|(&value, &node)| self.define(value, node));
    }

    fn define_within(&mut self, value: Value, range: Range) {
        if let Some(lane) = lane_range(self.function.values[value]) {
            let node = self.graph.push(Node::Fixed(range.meet(lane)));
            self.define(value, node);
        }
    }

    fn refined(&mut self, value: Value) -> Option<NodeId> {
        while let Some(&(node, home)) = self.refinements.get(value)?.last() {
            if self.dominators.dominates(home, self.block) {
                return Some(node);
            }
            self.refinements[value].pop();
        }
        None
    }

    fn node(&mut self, value: Value) -> Option<NodeId> {
        self.refined(value).or(self.functions[self.id].definitions[value])
    }

    fn flow(&mut self, value: Value, into: NodeId) {
        if let Some(node) = self.node(value)
            && let Node::Join(inputs) = &mut self.graph[into]
        {
            inputs.push(node);
        }
    }

    fn inst(&mut self, inst: &'a Inst) {
        if let Some(slot) = Slot::written_by(inst.op) {
            let value = inst.args[inst.args.len() - 1];
            if let Some(node) = self.slots.access(self.program, self.graph, slot, self.function.values[value])
            {
                self.flow(value, node);
            }
            return;
        }
        if let Op::Call(callee @ Callee::Function(_)) = inst.op {
            return self.call(callee, &inst.args, &inst.results);
        }
        let Some(&result) = inst.results.first() else { return };
        self.instructions[result] = Some(inst);
        match self.derived_node(inst, self.function.values[result]) {
            Some(node) => self.define(result, node),
            None => self.define_within(result, self.fixed_range(inst).unwrap_or(Range::ALL)),
        }
    }

    fn derived_node(&mut self, inst: &Inst, lane: Lane) -> Option<NodeId> {
        if let Some(slot) = Slot::read_by(inst.op) {
            return self.slots.access(self.program, self.graph, slot, lane);
        }
        if inst.op == Op::Cast {
            return self.node(inst.args[0]);
        }
        let mut operation = Operation::of(self.program, inst)?;
        let mut operands = [*inst.args.first()?, *inst.args.last()?];
        if operation == Operation::Prim(Prim::WordLtUnsigned)
            && let Some((Prim::WordAdd, &[position, length])) = self.prim_of(operands[0])
            && length == operands[1]
        {
            (operation, operands) = (Operation::CountsFromEnd, [position, length]);
        }
        let operands = [self.node(operands[0])?, self.node(operands[1])?];
        Some(self.graph.push(Node::Apply { operation, operands, lane: lane_range(lane)?, reach: None }))
    }

    fn fixed_range(&self, inst: &Inst) -> Option<Range> {
        let bytes = |count: u8| (count < 8).then(|| Range::new(0, (1 << (8 * count)) - 1));
        match inst.op {
            Op::Const(constant) => constant_range(constant),
            Op::LoadRaw(_, count) => bytes(count),
            Op::Prim(Prim::Peek8) => bytes(1),
            Op::Prim(Prim::Peek16) => bytes(2),
            Op::Prim(Prim::Peek32) => bytes(4),
            Op::Prim(Prim::Peek64) => {
                let length = Constant::Word(std::mem::offset_of!(StrHeader, length) as i64);
                (self.instructions[inst.args[1]]?.op == Op::Const(length)).then_some(LENGTHS)
            }
            _ => None,
        }
    }

    fn call(&mut self, callee: Callee, args: &[Value], results: &[Value]) {
        let Callee::Function(callee) = callee else {
            return results.iter().for_each(|&result| self.define_within(result, Range::ALL));
        };
        for (index, &arg) in args.iter().enumerate() {
            self.flow(arg, self.functions[callee].params[index]);
        }
        self.define_all(results, &self.functions[callee].results.clone());
    }

    fn terminator(&mut self, terminator: &Terminator) {
        let function = self.function;
        match terminator {
            Terminator::Invoke { callee, args, next, .. } => {
                self.call(*callee, args, &function.blocks[*next].params)
            }
            Terminator::Return(values) => {
                for (index, &value) in values.iter().enumerate() {
                    self.flow(value, self.functions[self.id].results[index]);
                }
            }
            _ => {}
        }
        for edge in terminator.edges() {
            for (&param, &arg) in function.blocks[edge.block].params.iter().zip(&edge.args) {
                if lane_range(function.values[param]).is_some() {
                    let join = self.functions[self.id].definitions[param];
                    let join = join.unwrap_or_else(|| self.graph.push(Node::Join(Vec::new())));
                    self.define(param, join);
                    self.flow(arg, join);
                }
            }
        }
    }

    fn prim_of(&self, value: Value) -> Option<(Prim, &'a [Value])> {
        let inst = self.instructions[value]?;
        if let Op::Prim(prim) = inst.op { Some((prim, &inst.args)) } else { None }
    }

    /// Notes what follows from this outcome of a test.
    fn assume(&mut self, condition: Value, holds: bool) {
        use Prim::*;
        use Relation::*;
        let Some((prim, args)) = self.prim_of(condition) else { return };
        let relations = match (prim, holds) {
            (Likely, _) => return self.assume(args[0], holds),
            (BoolNot, _) => return self.assume(args[0], !holds),
            (BoolAnd, true) | (BoolOr, false) => return args.iter().for_each(|&arg| self.assume(arg, holds)),
            (IntIsSmall | IntFitsWord, true) => {
                let range = self.graph.push(Node::Fixed(if prim == IntIsSmall {
                    Range::SMALL
                } else {
                    Range::SIGNED
                }));
                return self.refine(args[0], Equal, range);
            }
            (IntLt | WordLt, true) => [Some(Below(1)), Some(Above(1))],
            (IntLt | WordLt, false) => [Some(Above(0)), Some(Below(0))],
            (IntLe | WordLe, true) => [Some(Below(0)), Some(Above(0))],
            (IntLe | WordLe, false) => [Some(Above(1)), Some(Below(1))],
            (IntEq | WordEq, true) => [Some(Equal); 2],
            (IntEq | WordEq, false) => [Some(Unequal); 2],
            (WordLtUnsigned, true) => [Some(BelowUnsigned), None],
            _ => return,
        };
        let nodes = [self.node(args[0]), self.node(args[1])];
        for side in 0..2 {
            if let (Some(relation), Some(other)) = (relations[side], nodes[1 - side]) {
                self.refine(args[side], relation, other);
            }
        }
    }

    fn refine(&mut self, value: Value, relation: Relation, other: NodeId) {
        let is_constant = self.instructions[value].is_some_and(|inst| matches!(inst.op, Op::Const(_)));
        if let Some(subject) = self.node(value).filter(|_| !is_constant) {
            let node = self.graph.push(Node::Refine { subject, relation, other });
            self.refinements[value].push((node, self.block));
        }
    }
}
