//! Spreads independent jobs over the processors.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{iter, thread};

use super::guard;
use crate::diagnostics::Finding;

/// Each thread may hold a compiler's worth of memory.
const MOST_THREADS: usize = 8;

/// The results, in the order of the items. Each thread has a deep stack, and calls `worker` once.
pub fn map<T: Sync, R: Send, W: Fn(&T) -> R>(
    items: &[T],
    worker: impl Fn() -> W + Sync,
) -> Result<Vec<R>, Vec<Finding>> {
    let next = AtomicUsize::new(0);
    let work = || {
        let (job, mine) = (worker(), iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)));
        mine.map_while(|index| Some((index, job(items.get(index)?)))).collect::<Vec<_>>()
    };
    let processors = thread::available_parallelism().map_or(1, usize::from);
    let count = items.len().clamp(1, processors.min(MOST_THREADS));
    let mut results: Vec<_> = guard::on_threads(count, work)?.into_iter().flatten().collect();
    results.sort_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
