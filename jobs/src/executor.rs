//! The contract between code that has parallel work and whatever owns the threads.

/// Runs jobs, on any number of threads.
///
/// The loops and background jobs are methods of `dyn Executor`, built on the ones required here.
/// An implementation that breaks this contract can cause wrong results, but no undefined behavior.
///
/// # Example
///
/// A game implements this to lend its own threads. The simplest executor has none:
///
/// ```
/// use phalanx_jobs::Executor;
///
/// struct Inline;
///
/// impl Executor for Inline {
///     fn threads(&self) -> usize {
///         1
///     }
///
///     fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
///         (0..count).for_each(job);
///     }
///
///     fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
///         job();
///     }
/// }
///
/// let jobs: &dyn Executor = &Inline;
/// assert_eq!(jobs.start(|| 6 * 7).fetch(), 42);
/// ```
pub trait Executor: Send + Sync {
    /// How many threads can work on one loop, the caller included. At least 1.
    fn threads(&self) -> usize;

    /// Calls `job` once with each index in `0..count`, and returns when all are done.
    ///
    /// The calls come in any order, and may all be on one thread, so one must not wait for another.
    /// A job may call `run` itself, and several threads may call it at once.
    ///
    /// # Panics
    ///
    /// If a job panics, the others still run, and then the panic resumes on the caller. Of several,
    /// this crate's executors resume the one with the lowest index.
    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync));

    /// Runs `job` at some point, possibly on the caller before returning.
    ///
    /// A panic in it is reported by the panic hook and goes no further. To get the result or the
    /// panic, use [`start`](#method.start).
    fn spawn(&self, job: Box<dyn FnOnce() + Send>);

    /// Hints that parallel work is coming soon, so that sleeping threads can wake in time for it.
    fn wake(&self) {}
}
