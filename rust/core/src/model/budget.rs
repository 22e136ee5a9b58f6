//! Limits on a search, and the count of what it has spent.

use std::cell::Cell;
use std::fmt;
use std::time::Duration;

use web_time::Instant;

/// The node limit when neither a time nor a node limit is given: a few minutes on one core.
pub const DEFAULT_MAX_NODES: u64 = 5_000_000_000;

/// Nodes between two looks at the clock and the cancel hook.
const POLL_NODES: u64 = 1 << 14;

/// When to give up on one position. Either limit may be zero. With neither, a search stops after
/// five billion nodes.
#[derive(Clone, Copy, Default)]
pub struct Limits<'a> {
    /// The longest that the whole answer may take, however many searches it needs.
    pub timeout: Option<Duration>,
    /// The most nodes that each search may spend. It stops at the same point on every machine.
    pub max_nodes: Option<u64>,
    /// Asked every millisecond or so of a long solve, which stops if it answers `true`.
    pub cancel: Option<&'a dyn Fn() -> bool>,
}

impl<'a> Limits<'a> {
    /// A timeout from a number of seconds, unless that is negative or no number.
    pub fn seconds(seconds: f64) -> Option<Duration> {
        (seconds >= 0.0).then(|| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    }

    /// Starts the time, for all the searches of one answer to share.
    pub fn start(&self) -> Clock<'a> {
        Clock {
            deadline: self
                .timeout
                .and_then(|time| Instant::now().checked_add(time)),
            limits: *self,
            cancelled: Cell::new(false),
        }
    }
}

/// [`Limits`] whose time is running.
pub struct Clock<'a> {
    deadline: Option<Instant>,
    limits: Limits<'a>,
    /// A hook need say so only once.
    cancelled: Cell<bool>,
}

impl<'a> Clock<'a> {
    /// The limits for the next search: the same, with the time that is left.
    pub fn left(&self) -> Limits<'a> {
        let left = |deadline: Instant| deadline.saturating_duration_since(Instant::now());
        Limits {
            timeout: self.deadline.map(left).or(self.limits.timeout),
            ..self.limits
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        let asked = || self.limits.cancel.is_some_and(|cancel| cancel());
        self.cancelled.set(self.cancelled.get() || asked());
        self.cancelled.get()
    }

    /// Why the caller wants no more work done, if it does.
    pub fn limit(&self) -> Option<Limit> {
        let is_late = || self.deadline.is_some_and(|end| Instant::now() >= end);
        if self.is_cancelled() {
            return Some(Limit::Cancelled);
        }
        is_late().then_some(Limit::Timeout)
    }

    /// Whether there is such a [`limit`](Self::limit).
    pub fn is_stopped(&self) -> bool {
        self.limit().is_some()
    }
}

/// What left a verdict unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// The time ran out.
    Timeout,
    /// The nodes ran out.
    MaxNodes,
    /// The proof would need more than the solver's fixed allowance of memory.
    Memory,
    /// The cancel hook said so.
    Cancelled,
    /// A search gave moves that did not replay. That is a bug in this crate.
    Fault,
}

impl Limit {
    /// The word for it in Python and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Timeout => "timeout",
            Self::MaxNodes => "max_nodes",
            Self::Memory => "memory",
            Self::Cancelled => "cancelled",
            Self::Fault => "fault",
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The nodes that one search has spent. It looks at the clock only now and then.
pub(crate) struct Budget<'a> {
    nodes: u64,
    max_nodes: u64,
    next_poll: u64,
    clock: Clock<'a>,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &Limits<'a>) -> Self {
        let default = if limits.timeout.is_some() {
            u64::MAX
        } else {
            DEFAULT_MAX_NODES
        };
        let max_nodes = limits.max_nodes.unwrap_or(default);
        Self {
            nodes: 0,
            max_nodes,
            next_poll: POLL_NODES.min(max_nodes),
            clock: limits.start(),
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.min(self.max_nodes)
    }

    #[inline(always)]
    pub fn spend(&mut self, nodes: u64) -> Result<(), Limit> {
        self.nodes += nodes;
        if self.nodes > self.next_poll {
            self.look_at_clock()
        } else {
            Ok(())
        }
    }

    /// Gives some work at most `nodes` of the budget. `None` if those were too few for it.
    pub fn within<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Limit>,
    ) -> Result<Option<T>, Limit> {
        let all = self.max_nodes;
        self.max_nodes = all.min(self.nodes.saturating_add(nodes));
        self.next_poll = self.next_poll.min(self.max_nodes);
        let outcome = work(self);
        self.max_nodes = all;
        match outcome {
            Err(Limit::MaxNodes | Limit::Memory) => self.look_at_clock().map(|()| None),
            outcome => outcome.map(Some),
        }
    }

    /// Stops now if any limit is reached, without waiting for more nodes.
    #[cold]
    pub fn look_at_clock(&mut self) -> Result<(), Limit> {
        if self.nodes > self.max_nodes {
            return Err(Limit::MaxNodes);
        }
        self.clock.limit().map_or(Ok(()), Err)?;
        self.next_poll = (self.nodes + POLL_NODES).min(self.max_nodes);
        Ok(())
    }
}
