//! Limits on a search, and the count of what it has spent.

use std::fmt;
use std::time::Duration;

use web_time::Instant;

/// The node limit when neither a time nor a node limit is given: a few minutes on one core.
pub const DEFAULT_MAX_NODES: u64 = 5_000_000_000;

/// Nodes between two looks at the clock and the cancel hook.
const POLL_NODES: u64 = 1 << 14;

/// When to give up. With neither a time nor a node limit, [`DEFAULT_MAX_NODES`] applies.
#[derive(Clone, Copy, Default)]
pub struct Limits<'a> {
    /// The longest that one solve may take.
    pub timeout: Option<Duration>,
    /// The most nodes that one solve may spend. It stops at the same point on every machine.
    pub max_nodes: Option<u64>,
    /// Asked every millisecond or so of a long solve, which stops if it answers `true`.
    pub cancel: Option<&'a dyn Fn() -> bool>,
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

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Timeout => "timeout",
            Self::MaxNodes => "max_nodes",
            Self::Memory => "memory",
            Self::Cancelled => "cancelled",
            Self::Fault => "fault",
        })
    }
}

pub(crate) struct Budget<'a> {
    nodes: u64,
    max_nodes: u64,
    next_poll: u64,
    deadline: Option<Instant>,
    cancel: Option<&'a dyn Fn() -> bool>,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &Limits<'a>) -> Self {
        let default = if limits.timeout.is_some() {
            u64::MAX
        } else {
            DEFAULT_MAX_NODES
        };
        let max_nodes = limits.max_nodes.unwrap_or(default);
        let deadline = limits
            .timeout
            .and_then(|timeout| Instant::now().checked_add(timeout));
        Self {
            nodes: 0,
            max_nodes,
            next_poll: POLL_NODES.min(max_nodes),
            deadline,
            cancel: limits.cancel,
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

    /// Stops now if any limit is reached, without waiting for more nodes.
    #[cold]
    pub fn look_at_clock(&mut self) -> Result<(), Limit> {
        if self.nodes > self.max_nodes {
            return Err(Limit::MaxNodes);
        }
        if self.cancel.is_some_and(|cancel| cancel()) {
            return Err(Limit::Cancelled);
        }
        if self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
        {
            return Err(Limit::Timeout);
        }
        self.next_poll = (self.nodes + POLL_NODES).min(self.max_nodes);
        Ok(())
    }
}
