//! The limits that a door sets on its requests.

use std::cell::Cell;
use std::time::Duration;

use sumitaire::notation::MAX_MOVES;
use sumitaire::{Clock, Limits};
use web_time::Instant;

use crate::fields::Seconds;
use crate::{Class, Error};

/// What a door allows its requests. By default a search gets 10 s, unless it asks for another time.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Host<'a> {
    /// How long a request may search if it gives no `timeout`.
    pub timeout: Option<Duration>,
    /// Whether a request that asks for longer than `timeout` is refused.
    pub capped: bool,
    /// The most moves in a request.
    pub max_moves: usize,
    /// A search that lasts this long is dropped as [`Class::Busy`], for the door to run elsewhere.
    /// With zero, none is begun.
    pub patience: Option<Duration>,
    /// Asked every millisecond or so of a search, which ends as [`Class::Cancelled`] if it says so.
    pub cancel: Option<&'a dyn Fn() -> bool>,
}

impl Default for Host<'_> {
    fn default() -> Self {
        Self {
            timeout: Some(Duration::from_secs(10)),
            capped: false,
            max_moves: MAX_MOVES,
            patience: None,
            cancel: None,
        }
    }
}

/// One request under way.
pub(crate) struct Work<'a> {
    pub host: &'a Host<'a>,
    stop: &'a dyn Fn() -> bool,
}

fn busy() -> Error {
    Error::new(Class::Busy, "the search needs longer than it may take here")
}

impl Host<'_> {
    /// Does the work. If it was stopped, whatever it had found by then is dropped.
    pub(crate) fn run<T>(
        &self,
        work: impl FnOnce(&Work<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (began, stopped) = (Instant::now(), Cell::new(None));
        let stop = || {
            if self.cancel.is_some_and(|cancel| cancel()) {
                stopped.set(Some(Class::Cancelled));
            } else if self.patience.is_some_and(|time| began.elapsed() >= time) {
                stopped.set(Some(Class::Busy));
            }
            stopped.get().is_some()
        };
        let result = work(&Work {
            host: self,
            stop: &stop,
        });
        match stopped.get() {
            None => result,
            Some(Class::Busy) => Err(busy()),
            Some(class) => Err(Error::new(class, "the request was cancelled")),
        }
    }
}

impl Work<'_> {
    /// Starts the time that all of a request's searches share. Check the request first.
    pub fn start(
        &self,
        asked: Option<Seconds>,
        max_nodes: Option<u64>,
    ) -> Result<Clock<'_>, Error> {
        let asked = asked.map(|seconds| seconds.0);
        if let Some((asked, most)) = asked.zip(self.host.timeout)
            && self.host.capped
            && asked > most
        {
            let (asked, most) = (asked.as_secs_f64(), most.as_secs_f64());
            return Err(Error::request(format!(
                "timeout: this server allows at most {most} s, not {asked}"
            )));
        }
        if self.host.patience == Some(Duration::ZERO) {
            return Err(busy());
        }
        let limits = Limits {
            timeout: asked.or(self.host.timeout),
            max_nodes,
            cancel: Some(self.stop),
        };
        Ok(limits.start())
    }
}
