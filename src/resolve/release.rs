//! The order in which CPython lets go of what a function or an unstarted generator holds.

use std::cmp::Reverse;

use super::Env;
use super::scope::VarId;
use crate::hir::{Param, ParamDefault, ParamKind};
use crate::syntax::ast::ScopeId;
use crate::version::PythonVersion;

/// The indexes of a closure's captures: the tuple of defaults, the dict of defaults, the tuple of cells.
pub(super) fn of_closure(env: &Env, scope: ScopeId, params: &[Param]) -> Vec<usize> {
    let default = |param: &Param| match param.default {
        Some(ParamDefault::Capture(index)) => Some(index as usize),
        _ => None,
    };
    let (named, positional): (Vec<_>, Vec<_>) =
        params.iter().partition(|it| it.kind == ParamKind::KeywordOnly);
    let defaults = positional.into_iter().rev().chain(named).filter_map(default);
    defaults.chain(cells(env, scope).map(|(index, _)| index)).collect()
}

/// The indexes of a generator's captures: the parameters as its frame has them, then its function's cells.
pub(super) fn of_generator(
    env: &Env,
    scope: ScopeId,
    params: &[ParamKind],
    version: PythonVersion,
) -> Vec<usize> {
    let mut order: Vec<_> = (0..params.len()).collect();
    order.sort_by_key(|&index| matches!(params[index], ParamKind::Star | ParamKind::DoubleStar));
    if version.releases_last_operand_first() {
        order.reverse();
    }
    let cells = order.len()..;
    order.extend(self::cells(env, scope).map(|(index, _)| params.len() + index));
    if version.throws_into_unstarted_generators() {
        order[cells].reverse();
    }
    order
}

/// The variables that a scope captures, each with its index. A tuple has them by name, and lets go from its end.
pub(super) fn cells(env: &Env, scope: ScopeId) -> impl Iterator<Item = (usize, VarId)> + use<> {
    let mut cells: Vec<_> = env.scopes.scopes[scope].captures.iter().copied().enumerate().collect();
    cells.sort_by_key(|&(_, id)| Reverse(env.scopes.variables[id].name.as_str()));
    cells.into_iter()
}
