//! Checks that a program is well formed:
//!
//! - Each value has one definition, which dominates its uses.
//! - Operands, results, arguments of edges and returned values have the right number and lanes.
//! - Nothing jumps to the entry block, or to the `next` of an `Invoke`.
//! - Only the body of a generator suspends, and it is only resumed.
//!
//! Unreachable blocks are not checked. The counting pass checks the balance of its own counts.

use super::cfg::{Cfg, Dominators};
use super::*;
use crate::ids::EntityRef;

type Checked = Result<(), String>;

/// The first fault, with the text of the function that has it.
pub fn verify(program: &Program) -> Checked {
    program.functions.iter().try_for_each(|(id, function)| {
        verify_function(program, function)
            .map_err(|fault| format!("{fault}\n{id} = {}", program.display(function)))
    })
}

pub fn verify_function(program: &Program, function: &Function) -> Checked {
    let cfg = Cfg::new(function);
    require(cfg.predecessors(function.entry()).is_empty(), "an edge goes to the entry block")?;
    check_definitions(function, &cfg)?;
    let lanes = Lanes { program, function };
    for &id in &cfg.order {
        let block = &function.blocks[id];
        for (at, inst) in block.insts.iter().enumerate() {
            lanes
                .check_inst(inst)
                .map_err(|fault| format!("{id}, instruction {at}, {:?}: {fault}", inst.op))?;
        }
        lanes
            .check_terminator(&block.terminator, &cfg)
            .map_err(|fault| format!("{id}, terminator: {fault}"))?;
    }
    Ok(())
}

fn require(holds: bool, fault: &str) -> Checked {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn check_definitions(function: &Function, cfg: &Cfg) -> Checked {
    let dominators = Dominators::new(cfg);
    let mut homes: Vec<Option<BlockId>> = vec![None; function.values.len()];
    for &id in &dominators.preorder {
        let define = |homes: &mut [Option<BlockId>], values: &[Value]| {
            values.iter().try_for_each(|value| match homes[value.index()].replace(id) {
                Some(_) => Err(format!("{id}: {value} is defined twice")),
                None => Ok(()),
            })
        };
        let check = |homes: &[Option<BlockId>], values: &[Value]| {
            values.iter().try_for_each(|value| match homes[value.index()] {
                Some(home) if dominators.dominates(home, id) => Ok(()),
                _ => Err(format!("{id}: no definition of {value} dominates its use")),
            })
        };
        let block = &function.blocks[id];
        define(&mut homes, &block.params)?;
        for inst in &block.insts {
            check(&homes, &inst.args)?;
            define(&mut homes, &inst.results)?;
        }
        check(&homes, block.terminator.operands())?;
        block.terminator.edges().try_for_each(|edge| check(&homes, &edge.args))?;
    }
    Ok(())
}

struct Lanes<'a> {
    program: &'a Program,
    function: &'a Function,
}

impl Lanes<'_> {
    fn of(&self, values: &[Value]) -> Vec<Lane> {
        values.iter().map(|&value| self.function.values[value]).collect()
    }

    fn expect(&self, values: &[Value], expected: &[Lane]) -> Checked {
        let found = self.of(values);
        if found == expected { Ok(()) } else { Err(format!("expected {expected:?}, found {found:?}")) }
    }

    /// An `Any` may be of any counted lane.
    fn expect_fitting(&self, values: &[Value], expected: &[Lane]) -> Checked {
        let fits = |(found, &lane): (Lane, &Lane)| found == lane || lane == Lane::Any && found.is_counted();
        if values.len() == expected.len() && self.of(values).into_iter().zip(expected).all(fits) {
            return Ok(());
        }
        self.expect(values, expected)
    }

    fn field(&self, field: Field) -> Result<Lane, String> {
        self.program.layouts[field.layout].lane_at(field.offset).ok_or_else(|| "no such field".into())
    }

    fn item(&self, item: Item) -> Result<Lane, String> {
        let array = self.program.layouts[item.array.layout].arrays.get(item.array.array as usize);
        let slot = array.and_then(|array| array.lanes.iter().find(|slot| slot.0 == item.offset));
        slot.map(|slot| slot.1).ok_or_else(|| "no such item".into())
    }

    fn check_inst(&self, inst: &Inst) -> Checked {
        use Lane::{Any, Bool, Float, Int, Ref, Word};
        let signature = |args: &[Lane], results: &[Lane]| {
            self.expect(&inst.args, args).and_then(|()| self.expect(&inst.results, results))
        };
        match inst.op {
            Op::Const(Constant::Bool(_)) => signature(&[], &[Bool]),
            Op::Const(Constant::Word(_)) => signature(&[], &[Word]),
            Op::Const(Constant::Float(_)) => signature(&[], &[Float]),
            Op::Const(Constant::Immediate(word)) if word & 1 == 0 => signature(&[], &[Any]),
            Op::Const(Constant::Str(_)) => signature(&[], &[Any]),
            Op::Const(_) => signature(&[], &[Int]).or_else(|_| signature(&[], &[Any])),
            Op::Cast if inst.args.len() == 1 && self.of(&inst.args) == self.of(&inst.results) => Ok(()),
            Op::Cast => {
                self.expect_fitting(&inst.args, &[Any]).and(self.expect_fitting(&inst.results, &[Any]))
            }
            Op::Prim(prim) => {
                let (args, result) = prim.signature();
                self.expect_fitting(&inst.args, args).and(self.expect(&inst.results, &[result]))
            }
            Op::Call(callee) => self.check_call(callee, &inst.args, &inst.results),
            Op::New(_) => signature(&[], &[Ref]).or_else(|_| signature(&[Word], &[Ref])),
            Op::LoadField(field) | Op::TakeField(field) => signature(&[Ref], &[self.field(field)?]),
            Op::StoreField(field, _) => signature(&[Ref, self.field(field)?], &[]),
            Op::LoadGlobal(global) => signature(&[], &[self.program.globals[global].lane]),
            Op::StoreGlobal(global) => signature(&[self.program.globals[global].lane], &[]),
            Op::LoadItem(item) | Op::TakeItem(item) => signature(&[Ref, Word], &[self.item(item)?]),
            Op::StoreItem(item, _) => signature(&[Ref, Word, self.item(item)?], &[]),
            Op::Reserve(_) => signature(&[Ref, Word], &[Bool]),
            Op::MoveItems(_) => signature(&[Ref, Word, Word, Word], &[]),
            Op::LoadRaw(..) => signature(&[Ref, Word], &[Word]),
            Op::StoreRaw(..) => signature(&[Ref, Word, Word], &[]),
            Op::Keep => self.expect(&inst.results, &[]),
            Op::Trace(_) => signature(&[], &[]),
            Op::Retain | Op::Release => self.expect_fitting(&inst.args, &[Any]),
        }
    }

    fn check_call(&self, callee: Callee, args: &[Value], results: &[Value]) -> Checked {
        match callee {
            Callee::Function(id) => {
                let callee = &self.program.functions[id];
                require(callee.traits.resumes.is_none(), "the body of a generator is called")?;
                let params: Vec<Lane> = callee.params().iter().map(|&param| callee.values[param]).collect();
                self.expect(args, &params).and(self.expect(results, &callee.results))
            }
            Callee::Extern(id) => {
                let callee = &self.program.externs[id];
                self.expect_fitting(args, &callee.params).and(self.expect(results, callee.result.as_slice()))
            }
            Callee::Resume(id) => {
                require(self.program.functions[id].traits.resumes.is_some(), "a plain function is resumed")?;
                self.expect(args, &[Lane::Ref]).and(self.expect(results, &[Lane::Bool]))
            }
        }
    }

    fn check_terminator(&self, terminator: &Terminator, cfg: &Cfg) -> Checked {
        for edge in terminator.edges() {
            let params = self.of(&self.function.blocks[edge.block].params);
            self.expect(&edge.args, &params).map_err(|fault| format!("edge to {}: {fault}", edge.block))?;
        }
        match terminator {
            Terminator::Branch { condition, .. } => self.expect(&[*condition], &[Lane::Bool]),
            Terminator::Switch { value, .. } => self.expect(&[*value], &[Lane::Word]),
            Terminator::Invoke { callee, args, next, .. } => {
                require(cfg.predecessors(*next).len() == 1, "its next block has another predecessor")?;
                self.check_call(*callee, args, &self.function.blocks[*next].params)
            }
            Terminator::Return(values) => self.expect(values, &self.function.results),
            Terminator::Suspend(_) => {
                require(self.function.traits.resumes.is_some(), "a plain function suspends")
            }
            Terminator::Jump(_) | Terminator::Unwind | Terminator::Unreachable => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::builder::{self, Builder};
    use super::*;

    /// The fault of a function of a `Bool` and a `Word` that returns what `body` gives.
    fn fault(body: impl FnOnce(&mut Program, &mut Builder, [Value; 2]) -> Value) -> String {
        let mut program = builder::program();
        let (mut builder, params) = Builder::new([Lane::Bool, Lane::Word], &[Lane::Word]);
        let result = body(&mut program, &mut builder, params);
        builder.finish(&mut program, &[result]);
        verify(&program).err().and_then(|fault| fault.lines().next().map(String::from)).unwrap_or_default()
    }

    #[test]
    fn accepts_a_sound_function() {
        assert_eq!(fault(|_, f, [_, word]| f.prim(Prim::WordAdd, &[word, word])), "");
    }

    #[test]
    fn rejects_a_wrong_lane() {
        let fault = fault(|_, f, [flag, word]| f.prim(Prim::WordAdd, &[word, flag]));
        assert!(fault.ends_with("expected [Word, Word], found [Word, Bool]"), "{fault}");
    }

    #[test]
    fn rejects_a_use_that_is_not_dominated() {
        let fault = fault(|_, f, [flag, _]| {
            let join = f.branch(flag);
            let one = f.word(1);
            f.jump(join, &[]);
            f.current = join;
            one
        });
        assert_eq!(fault, "b2: no definition of v2 dominates its use");
    }

    #[test]
    fn rejects_a_second_definition() {
        let fault = fault(|_, f, [_, word]| {
            f.function.blocks[f.current].insts.push(Inst::constant(word, Constant::Word(1)));
            word
        });
        assert_eq!(fault, "b0: v1 is defined twice");
    }

    #[test]
    fn rejects_a_missing_argument() {
        let fault = fault(|_, f, _| {
            let (block, [param]) = f.block([Lane::Word]);
            f.jump(block, &[]);
            f.current = block;
            param
        });
        assert_eq!(fault, "b0, terminator: edge to b1: expected [Word], found []");
    }

    #[test]
    fn rejects_a_jump_to_the_results_of_a_call() {
        let fault = fault(|program, f, [flag, word]| {
            let other = f.branch(flag);
            let [result] = f.invoke(builder::add_extern(program, &[], Some(Lane::Word)), &[], [Lane::Word]);
            f.function.blocks[other].terminator = Terminator::Jump(Edge::new(f.current, &[word]));
            result
        });
        assert!(fault.ends_with("its next block has another predecessor"), "{fault}");
    }
}
