//! Folds constants and identities, shares common subexpressions, and follows the branches that are known.
//!
//! One walk of the dominator tree does it all, on top of the facts that propagation has found.

use rustc_hash::FxHashMap;

use crate::ids::{EntityRef, PrimaryMap, SecondaryMap};
use crate::mir::cfg::{Cfg, Dominators};
use crate::mir::*;
use crate::passes::facts::{Fact, Facts, evaluate};

/// Gives the facts, and whether another round may find more.
pub fn run(program: &Program, function: &mut Function) -> (SecondaryMap<Value, Fact>, bool) {
    let Facts { values: facts, is_reached } = Facts::new(function);
    let mut has_folded = narrow_params(function, &facts, &is_reached);
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(&cfg);
    let mut numbering = Numbering {
        program,
        dominators: &dominators,
        block: function.entry(),
        lanes: std::mem::take(&mut function.values),
        facts,
        substitution: Substitution::default(),
        constants: FxHashMap::default(),
        constant_insts: Vec::new(),
        expressions: FxHashMap::default(),
        definitions: SecondaryMap::new(),
        assumptions: SecondaryMap::new(),
        has_folded: false,
    };
    for &id in &dominators.preorder {
        if !is_reached[id.index()] {
            function.blocks[id].insts.clear();
            function.blocks[id].terminator = Terminator::Unreachable;
            continue;
        }
        numbering.block = id;
        if let &[from] = cfg.predecessors(id) {
            numbering.assume_edge(&function.blocks[from].terminator);
        }
        numbering.visit(&mut function.blocks[id]);
    }
    has_folded |= numbering.has_folded;
    function.values = numbering.lanes;
    let entry = function.entry();
    function.blocks[entry].insts.splice(0..0, numbering.constant_insts);
    (numbering.facts, has_folded)
}

/// Moves an `Any` parameter that is always an `int`, or always a pointer, to that lane.
fn narrow_params(function: &mut Function, facts: &SecondaryMap<Value, Fact>, is_reached: &[bool]) -> bool {
    let mut has_narrowed = false;
    for block in function.blocks.values_mut() {
        for param in block.params.iter_mut() {
            let lane = match facts[*param] {
                Fact::Int | Fact::Small => Lane::Int,
                Fact::Pointer(_) => Lane::Ref,
                _ => continue,
            };
            if function.values[*param] == Lane::Any {
                let wide = std::mem::replace(param, function.values.push(lane));
                block.insts.insert(0, Inst::cast(wide, *param));
                has_narrowed = true;
            }
        }
    }
    if !has_narrowed {
        return false;
    }
    for id in function.blocks.keys().filter(|id| is_reached[id.index()]) {
        let mut terminator = std::mem::replace(&mut function.blocks[id].terminator, Terminator::Unreachable);
        for edge in terminator.edges_mut() {
            for (index, arg) in edge.args.iter_mut().enumerate() {
                let lane = function.values[function.blocks[edge.block].params[index]];
                if lane != function.values[*arg] {
                    *arg = function.append(id, Op::Cast, &[*arg], lane);
                }
            }
        }
        function.blocks[id].terminator = terminator;
    }
    true
}

struct Numbering<'a> {
    program: &'a Program,
    dominators: &'a Dominators,
    block: BlockId,
    lanes: PrimaryMap<Value, Lane>,
    facts: SecondaryMap<Value, Fact>,
    substitution: Substitution,
    constants: FxHashMap<(Constant, Lane), Value>,
    constant_insts: Vec<Inst>,
    /// An entry holds in the blocks that its own dominates, as does an assumption.
    expressions: FxHashMap<(Op, Lane, Values), (Value, BlockId)>,
    /// The operation and first operand of each cast and primitive.
    definitions: SecondaryMap<Value, Option<(Op, Value)>>,
    assumptions: SecondaryMap<Value, Option<(Value, BlockId)>>,
    has_folded: bool,
}

impl Numbering<'_> {
    fn constant(&mut self, constant: Constant, lane: Lane) -> Value {
        *self.constants.entry((constant, lane)).or_insert_with(|| {
            let value = self.lanes.push(lane);
            self.facts[value] = Fact::Constant(constant);
            self.constant_insts.push(Inst::constant(value, constant));
            value
        })
    }

    fn resolve(&self, value: Value) -> Value {
        let value = self.substitution.resolve(value);
        match self.assumptions[value] {
            Some((constant, block)) if self.dominators.dominates(block, self.block) => constant,
            _ => value,
        }
    }

    /// Notes what is true because this terminator chose the current block.
    fn assume_edge(&mut self, terminator: &Terminator) {
        let (value, constant) = match terminator {
            Terminator::Branch { condition, then, .. } => {
                (*condition, Constant::Bool(then.block == self.block))
            }
            Terminator::Switch { value, cases, .. } => {
                match cases.iter().find(|case| case.1.block == self.block) {
                    Some(case) => (*value, Constant::Word(case.0)),
                    None => return,
                }
            }
            _ => return,
        };
        self.assumptions[value] = Some((self.constant(constant, self.lanes[value]), self.block));
    }

    fn visit(&mut self, block: &mut Block) {
        for &param in &block.params {
            match self.facts[param] {
                Fact::Constant(constant) => {
                    let constant = self.constant(constant, self.lanes[param]);
                    self.substitution.insert(param, constant);
                }
                Fact::Unknown => self.facts[param] = Fact::of_lane(self.lanes[param]),
                _ => {}
            }
        }
        block.insts.retain_mut(|inst| {
            inst.args.iter_mut().for_each(|arg| *arg = self.resolve(*arg));
            let &[result] = inst.results.as_slice() else { return self.is_needed(inst) };
            let equal = self.equal_value(inst, result);
            equal.inspect(|&equal| self.substitution.insert(result, equal)).is_none()
        });
        // An argument keeps its name, so that a parameter that is only ever given one value shows as such.
        block.terminator.map_uses(|value| self.substitution.resolve(value));
        block.terminator.operands_mut().iter_mut().for_each(|value| *value = self.resolve(*value));
        self.fold_terminator(&mut block.terminator);
    }

    fn is_needed(&self, inst: &mut Inst) -> bool {
        if inst.op == Op::Keep {
            let may_die = |fact: Fact| !fact.is_immediate() && !matches!(fact, Fact::Constant(_));
            inst.args.retain(|arg| self.lanes[*arg].is_counted() && may_die(self.facts[*arg]));
            return !inst.args.is_empty();
        }
        true
    }

    fn operand_of(&self, value: Value, op: Op) -> Option<Value> {
        self.definitions[value].filter(|definition| definition.0 == op).map(|definition| definition.1)
    }

    fn uncast(&self, value: Value) -> Value {
        self.operand_of(value, Op::Cast).unwrap_or(value)
    }

    /// An earlier value that can stand for the instruction's result.
    fn equal_value(&mut self, inst: &mut Inst, result: Value) -> Option<Value> {
        let lane = self.lanes[result];
        if !matches!(self.facts[result], Fact::Constant(_)) {
            self.facts[result] = evaluate(inst, lane, |arg| self.facts[arg]);
            self.has_folded |= matches!(self.facts[result], Fact::Constant(_));
        }
        if let Fact::Constant(constant) = self.facts[result] {
            return Some(self.constant(constant, lane));
        }
        match inst.op {
            Op::Cast => {
                inst.args[0] = self.uncast(inst.args[0]);
                if self.lanes[inst.args[0]] == lane {
                    return Some(inst.args[0]);
                }
            }
            // One without operands reads the state of the machine.
            Op::Prim(prim) if !inst.args.is_empty() => {
                for (arg, _) in
                    inst.args.iter_mut().zip(prim.signature().0).filter(|(_, lane)| **lane == Lane::Any)
                {
                    *arg = self.uncast(*arg);
                }
                if let Some(equal) = self.identity(prim, &inst.args) {
                    return Some(equal);
                }
            }
            Op::Call(Callee::Extern(id)) if self.program.externs[id].pure => {}
            _ => return None,
        }
        self.definitions[result] = inst.args.first().map(|&operand| (inst.op, operand));
        let entry =
            self.expressions.entry((inst.op, lane, inst.args.clone())).or_insert((result, self.block));
        if !self.dominators.dominates(entry.1, self.block) {
            *entry = (result, self.block);
        }
        Some(entry.0).filter(|&earlier| earlier != result)
    }

    fn identity(&mut self, prim: Prim, args: &[Value]) -> Option<Value> {
        use Prim::*;
        let operand_of = |value, prim| self.operand_of(value, Op::Prim(prim));
        match (prim, args) {
            (IntToWord, &[int]) => operand_of(int, SmallToInt).or(operand_of(int, WordToInt)),
            (IntClamp, &[int]) => operand_of(int, SmallToInt),
            (BoolNot, &[operand]) => operand_of(operand, BoolNot),
            (Bits, &[operand]) => operand_of(operand, FromBits),
            (FloatFromBits, &[bits]) => operand_of(bits, FloatToBits),
            (FloatToBits, &[float]) => operand_of(float, FloatFromBits),
            (Same | WordEq | WordLe | IntEq | IntLe | WordLt | WordLtUnsigned | IntLt, &[left, right])
                if left == right =>
            {
                Some(
                    self.constant(
                        Constant::Bool(!matches!(prim, WordLt | WordLtUnsigned | IntLt)),
                        Lane::Bool,
                    ),
                )
            }
            (_, &[left, right]) => {
                let (neutral, commutes) = neutral_operand(prim)?;
                let is_neutral = |value| self.facts[value] == Fact::Constant(neutral);
                is_neutral(right).then_some(left).or((commutes && is_neutral(left)).then_some(right))
            }
            _ => None,
        }
    }

    fn fold_terminator(&mut self, terminator: &mut Terminator) {
        let Some(&operand) = terminator.operands().first() else { return };
        let fact = self.facts[operand];
        let chosen = fact.chosen_edge(terminator).and_then(|index| terminator.edges().nth(index).cloned());
        if let Some(edge) = chosen {
            *terminator = Terminator::Jump(edge);
            self.has_folded = true;
        }
        match terminator {
            Terminator::Branch { condition, then, otherwise } => {
                if let Some(opposite) = self.operand_of(*condition, Op::Prim(Prim::BoolNot)) {
                    *condition = opposite;
                    std::mem::swap(then, otherwise);
                }
            }
            Terminator::Switch { cases, otherwise, .. } => {
                cases.retain(|case| fact.may_be_word(case.0) && case.1 != *otherwise)
            }
            _ => {}
        }
    }
}

/// The right operand that changes nothing, and whether it does so on the left too.
fn neutral_operand(prim: Prim) -> Option<(Constant, bool)> {
    use Prim::*;
    let int = |value| crate::abi::small_int(value).map(Constant::Immediate);
    Some(match prim {
        IntAdd | IntOr | IntXor => (int(0)?, true),
        IntSub | IntShl | IntShr => (int(0)?, false),
        IntMul => (int(1)?, true),
        IntFloordiv => (int(1)?, false),
        WordAdd | WordOr | WordXor => (Constant::Word(0), true),
        WordSub | WordShl | WordShr | WordShrUnsigned => (Constant::Word(0), false),
        WordMul => (Constant::Word(1), true),
        WordDiv => (Constant::Word(1), false),
        WordAnd => (Constant::Word(-1), true),
        BoolAnd => (Constant::Bool(true), true),
        BoolOr | BoolXor => (Constant::Bool(false), true),
        _ => return None,
    })
}
