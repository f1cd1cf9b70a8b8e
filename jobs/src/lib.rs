//! A worker pool, parallel loops over borrowed data, and background jobs.
//!
//! Code that wants threads takes a `&dyn` [`Executor`], and its user picks one:
//!
//! | Executor | Use it |
//! |---|---|
//! | [`Pool`] | By default. The caller works too, loops do not allocate, and an idle pool uses no CPU |
//! | [`Serial`] | To keep everything on the calling thread |
//! | `Rayon` (feature `rayon`) | In a program that already owns a rayon pool |
//!
//! ```
//! use phalanx_jobs::{Executor, Pool};
//!
//! let pool = Pool::new(4)?;
//! let jobs: &dyn Executor = &pool;
//!
//! // A background job owns its data, so it can outlast the phase that starts it.
//! let route = jobs.start(|| vec![(0, 0), (3, 4)]);
//!
//! // A loop borrows its data, and returns when all of it is done.
//! let mut health = vec![100_u32; 10_000];
//! jobs.for_each_chunk_mut(&mut health, 256, |_, chunk| chunk.iter_mut().for_each(|h| *h -= 1));
//!
//! // Lanes give each thread scratch space that needs no lock.
//! let mut sums = vec![0; jobs.threads()];
//! jobs.share(&mut sums, health.len(), |sum, indices| *sum += indices.map(|i| health[i]).sum::<u32>());
//!
//! assert_eq!(sums.iter().sum::<u32>(), 990_000);
//! assert_eq!(route.fetch().len(), 2);
//! # Ok::<(), phalanx_jobs::PoolError>(())
//! ```
//!
//! # Determinism
//!
//! Which thread or lane gets an index, and when, differs from run to run. For a repeatable result,
//! write only to the item at hand, and merge lanes in a way that ignores how the items were split:
//! add integers, or sort by index.

#![allow(unsafe_code, reason = "lending borrowed data to other threads is this crate's job")]

mod disjoint;
mod executor;
mod indices;
mod job;
mod loops;
mod panics;
mod pool;
#[cfg(feature = "rayon")]
mod rayon;
mod serial;
mod sync;

#[cfg(feature = "rayon")]
pub use self::rayon::Rayon;
pub use executor::Executor;
pub use indices::Indices;
pub use job::Job;
pub use pool::{Pool, PoolError};
pub use serial::Serial;
