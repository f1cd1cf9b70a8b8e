//! Parallel work that leaves no thread behind in a game's process, as rayon's global pool would.

use rayon::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};

/// Makes each item a job of its own, since files differ so much in size.
pub(crate) fn map_in_parallel<T: Sync, R: Send>(
    items: &[T],
    job: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let in_parallel = || items.par_iter().with_max_len(1).map(&job).collect();
    let in_turn = || items.iter().map(&job).collect();
    if items.len() < 2 {
        in_turn()
    } else if rayon::current_thread_index().is_some() {
        in_parallel()
    } else {
        ThreadPoolBuilder::new()
            .build_scoped(ThreadBuilder::run, |pool| pool.install(in_parallel))
            .unwrap_or_else(|_| in_turn())
    }
}
