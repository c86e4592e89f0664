//! Chooses the calls to inline.

use super::Context;
use super::escape::{Escapes, Reach};
use super::policy::{Profile, Situation, weight};
use super::splice::{self, CallSite};
use crate::mir::heat::{BlockHeat, Heat};
use crate::mir::{Callee, Constant, FuncId, Function, Inst, Op, Prim, Program};
use crate::passes::simplify::simplify;

/// Past this weight, a caller takes only what is small, and in a loop.
const LARGE_CALLER: usize = 4000;
const SMALL_CALLEE: usize = 40;
/// Later rounds would only unroll a cycle.
const RECURSIVE_ROUNDS: usize = 4;
/// The weight, in the whole program, of the copies that only shorten a recursion.
const MOST_PEELED: usize = 8000;
/// The weight that a function may reach by inlining itself.
const UNROLLED: usize = 100;
/// A tiny one does so again, up to this weight.
const UNROLLED_AGAIN: usize = 260;

/// Inlines one level of calls. Gives whether there were any.
pub fn run(program: &Program, context: &Context, id: FuncId, function: &mut Function, round: usize) -> bool {
    let candidate = |site: CallSite| {
        let Callee::Function(callee) = site.callee else { return None };
        let (traits, profile) = (program.functions[callee].traits, context.profiles[callee].as_ref()?);
        let rounds = if context.graph.share_cycle(id, callee) { RECURSIVE_ROUNDS } else { 1 };
        let is_unrolling = profile.calls_itself || context.graph.is_recursive(callee) && round >= rounds;
        (!traits.noinline && !traits.cold && !is_unrolling).then_some((site, callee, profile))
    };
    let candidates: Vec<_> = CallSite::all(function).into_iter().filter_map(candidate).collect();
    if candidates.is_empty() {
        return false;
    }
    let blocks = BlockHeat::new(program, function, context.heats[id]);
    let caller = Caller {
        program,
        context,
        function,
        is_busy: context.heats[id] == Heat::Hot || context.heats[id] == Heat::Once && blocks.has_loop(),
        blocks,
        escapes: context.escapes(program, function),
    };
    let mut total: usize = function.blocks.values().map(weight).sum();
    let mut chosen = Vec::new();
    for (site, callee, profile) in candidates {
        let situation = caller.situation(site, callee, profile);
        // The handlers of the code that runs the program are told from the user's by the function they are in.
        let is_start = context.heats[callee] < Heat::Hot
            && program.functions[callee].traits.is_user
            && !function.traits.is_user;
        let fits = total < LARGE_CALLER
            || situation.lends_generator
            || profile.warm_weight <= SMALL_CALLEE && (situation.is_in_loop || situation.keeps_result);
        // Such a copy saves one call of the many that a recursion makes, and nothing else.
        let peels = program.functions[callee].traits.is_user
            && context.graph.is_recursive(callee)
            && !(situation.is_in_loop
                || situation.is_only_call
                || situation.lends_object
                || profile.returns_new);
        let may_peel = context.graph.is_recursive(id) && context.peeled.get() < MOST_PEELED;
        if !is_start && (profile.is_tiny() || fits && (may_peel || !peels) && situation.is_worth(profile)) {
            context.peeled.update(|weight| weight + if peels { profile.weight } else { 0 });
            total += profile.weight;
            chosen.push((site, callee));
        }
    }
    for &(site, callee) in &chosen {
        splice::inline(function, site, &program.functions[callee]);
    }
    !chosen.is_empty()
}

/// Inlines a small function into itself, which saves the calls at the leaves of the recursion.
pub fn unroll_recursion(program: &Program, context: &Context, id: FuncId, function: &mut Function) -> bool {
    if !context.graph.is_recursive(id)
        || !function.traits.is_user
        || BlockHeat::new(program, function, Heat::Hot).has_loop()
    {
        return false;
    }
    let weight_of = |function: &Function| function.blocks.values().map(weight).sum::<usize>();
    // The outermost copy's polls for Ctrl-C are enough.
    let mut body = function.clone();
    for inst in body.blocks.values_mut().flat_map(|block| &mut block.insts) {
        if matches!(inst.op, Op::Prim(Prim::Interrupted | Prim::HostWantsPause)) {
            *inst = Inst::constant(inst.results[0], Constant::Bool(false));
        }
    }
    simplify(program, &context.effects, id, &mut body);
    let mut has_changed = false;
    for limit in [UNROLLED, UNROLLED_AGAIN] {
        let mut sites = CallSite::all(function);
        sites.retain(|site| site.callee == Callee::Function(id));
        if sites.is_empty() || weight_of(function) + weight_of(&body) * sites.len() > limit {
            break;
        }
        sites.into_iter().for_each(|site| splice::inline(function, site, &body));
        has_changed = true;
    }
    has_changed
}

struct Caller<'a> {
    program: &'a Program,
    context: &'a Context,
    function: &'a Function,
    blocks: BlockHeat,
    is_busy: bool,
    escapes: Escapes,
}

impl Caller<'_> {
    fn situation(&self, site: CallSite, callee: FuncId, profile: &Profile) -> Situation {
        let lent = site.args(self.function).iter().filter_map(|&arg| self.escapes.local(arg, Reach::Lent));
        let is_lent = |&value| self.escapes.reach(value) < Reach::Escapes;
        Situation {
            heat: self.blocks.of(site.block),
            is_in_loop: self.blocks.is_in_loop(site.block),
            is_near_hot_code: self.is_busy,
            is_hinted: self.program.functions[callee].traits.inline,
            is_only_call: self.context.graph.call_counts[callee] == 1,
            lends_object: lent.clone().next().is_some(),
            lends_generator: profile.resumes && lent.clone().next().is_some(),
            keeps_result: site.results(self.function).iter().all(is_lent),
        }
    }
}
