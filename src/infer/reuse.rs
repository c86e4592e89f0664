//! Finds the objects for which iterators must reuse their tuples as CPython's do.
//!
//! That takes a tuple on the heap, and only a finaliser can tell. So the first run of inference answers no to
//! `reaches_finalizer`, and if it was wrong about something, the program is inferred again.

use rustc_hash::FxHashSet;

use super::Solution;
use super::facts::{Initialisation, Lifetimes};
use super::types::Kind;

pub fn finalized_kinds(solution: &Solution) -> FxHashSet<Kind> {
    let mut objects = vec![];
    for &ty in solution.live().flat_map(|(_, spec)| &spec.body.asked_about_finalizers) {
        solution.heap.types.objects(ty, &mut objects);
    }
    if !objects.is_empty() {
        let lifetimes = Lifetimes::new(solution, &Initialisation::default());
        objects.retain(|&(_, var)| lifetimes.observable.contains(&solution.heap.find(var)));
    }
    objects.into_iter().map(|(kind, _)| kind).collect()
}
