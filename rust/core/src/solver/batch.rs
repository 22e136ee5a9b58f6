//! Many deals at once, on several threads.
//!
//! Threads are started for each call and gone when it returns. A standing pool would be a little
//! quicker, but would hang in a child process after `fork`.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use web_time::Instant;

use crate::{Limits, Solution, Solver, Table};

/// A thread takes as many jobs at a time as last about this long.
const CHUNK_TIME: Duration = Duration::from_micros(200);
const LARGEST_CHUNK: usize = 128;
const POLL: Duration = Duration::from_millis(10);

/// Decides one table with a solver that the thread keeps, which is quicker than making a new one.
pub fn solve(table: &Table, limits: &Limits) -> Solution {
    thread_local!(static SPARE: Cell<Option<Box<Solver>>> = const { Cell::new(None) });
    // The solver is taken out while it works, since a cancel hook may call this again.
    let mut solver = SPARE.take().unwrap_or_default();
    let solution = solver.solve(table, limits);
    SPARE.set(Some(solver));
    solution
}

/// Runs `job` for each index under `count`, and gives the results in that order.
///
/// Each job gets its thread's solver, and `limits` with a cancel hook that is safe on that thread.
/// `limits.cancel` itself is only asked on the calling thread; once it says so, the answer is
/// `None`. After `stop_after`, no more jobs are begun, and the results are those of the first ones.
pub fn in_parallel<T: Send>(
    count: usize,
    threads: NonZeroUsize,
    limits: &Limits,
    stop_after: Option<Duration>,
    job: impl Fn(usize, &mut Solver, &Limits) -> T + Sync,
) -> Option<Vec<T>> {
    let (next, cancelled, began) = (AtomicUsize::new(0), AtomicBool::new(false), Instant::now());
    let Limits {
        timeout,
        max_nodes,
        cancel,
    } = *limits;
    let work = |cancel: &dyn Fn() -> bool| {
        let limits = Limits {
            timeout,
            max_nodes,
            cancel: Some(cancel),
        };
        let mut solver = Solver::new();
        let mut chunks: Vec<(usize, Vec<T>)> = Vec::new();
        let (mut size, mut last) = (1, began);
        while !cancel() {
            let first = next.fetch_add(size, Relaxed);
            if first >= count {
                break;
            }
            chunks.push((
                first,
                (first..count.min(first + size))
                    .map(|index| job(index, &mut solver, &limits))
                    .collect(),
            ));
            let now = Instant::now();
            if stop_after.is_some_and(|time| now - began >= time) {
                break;
            }
            size = if now - last < CHUNK_TIME {
                (size * 2).min(LARGEST_CHUNK)
            } else {
                size.div_ceil(2)
            };
            last = now;
        }
        chunks
    };
    let poll = || {
        if cancel.is_some_and(|cancel| cancel()) {
            cancelled.store(true, Relaxed);
        }
        cancelled.load(Relaxed)
    };
    let mut chunks = thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 1..threads.get().min(count) {
            let (sender, work, cancelled) = (sender.clone(), &work, &cancelled);
            // If the system has no more threads to give, the others do the work.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                sender.send(work(&|| cancelled.load(Relaxed)))
            });
        }
        drop(sender);
        let mut chunks = work(&poll);
        loop {
            match receiver.recv_timeout(POLL) {
                Ok(more) => chunks.extend(more),
                Err(RecvTimeoutError::Timeout) => _ = poll(),
                Err(RecvTimeoutError::Disconnected) => return chunks,
            }
        }
    });
    if cancelled.load(Relaxed) {
        return None;
    }
    chunks.sort_unstable_by_key(|chunk| chunk.0);
    let mut results = Vec::with_capacity(chunks.iter().map(|chunk| chunk.1.len()).sum());
    chunks.into_iter().for_each(|chunk| results.extend(chunk.1));
    Some(results)
}

/// Solves each table within `limits`. The answers do not depend on the number of threads, unless a
/// timeout cuts one short. `None` if `limits.cancel` stopped the work.
///
/// ```
/// use sumitaire::{Game, Limits, Verdict, solve_many};
///
/// let game: Game = "calculation".parse()?;
/// let tables: Vec<_> = (1..=100).map(|number| game.deal_table(number)).collect();
/// let solutions = solve_many(&tables, 2.try_into().unwrap(), &Limits::default()).unwrap();
/// assert!(solutions.iter().all(|solution| solution.verdict == Verdict::Winnable));
/// # Ok::<(), sumitaire::Error>(())
/// ```
pub fn solve_many<T: std::borrow::Borrow<Table> + Sync>(
    tables: &[T],
    threads: NonZeroUsize,
    limits: &Limits,
) -> Option<Vec<Solution>> {
    in_parallel(
        tables.len(),
        threads,
        limits,
        None,
        |index, solver, limits| solver.solve(tables[index].borrow(), limits),
    )
}
