//! Cuts the ways out of a call that its callee never takes.

use crate::mir::{Block, Edge, Function, Inst, Op, Program, Terminator, Values};
use crate::passes::effects::Effects;

pub fn settle(program: &Program, effects: &Effects, function: &mut Function) {
    for id in function.blocks.keys() {
        let block = &mut function.blocks[id];
        let never_returns =
            |inst: &Inst| matches!(inst.op, Op::Call(callee) if !effects.exits_of(program, callee).returns);
        if let Some(at) = block.insts.iter().position(never_returns) {
            block.insts.truncate(at + 1);
            block.terminator = Terminator::Unreachable;
        }
        let Terminator::Invoke { callee, ref mut args, next, ref mut origin, .. } = block.terminator else {
            continue;
        };
        let exits = effects.exits_of(program, callee);
        if !exits.unwinds {
            let (args, origin) = (std::mem::take(args), std::mem::take(origin));
            let params = &function.blocks[next].params;
            let results: Values =
                params.iter().map(|&param| function.values.push(function.values[param])).collect();
            function.blocks[id].terminator = Terminator::Jump(Edge::new(next, &results));
            function.blocks[id].insts.push(Inst { op: Op::Call(callee), args, results, origin });
        }
        if !exits.returns {
            let params = std::mem::take(&mut function.blocks[next].params);
            function.blocks[next] = Block::new(params, Vec::new(), Terminator::Unreachable);
        }
    }
}
