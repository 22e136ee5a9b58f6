//! Each request and answer of sumitaire, once, as JSON. The HTTP server, the command line, the
//! line protocol, WebAssembly and the C library are all doors to [`call`].
//!
//! ```
//! use sumitaire_api::{Host, call};
//!
//! let answer = call("solve", r#"{"game": "calculation", "deal": 7}"#, &Host::default())?;
//! assert!(answer.contains(r#""verdict":"winnable""#));
//! # Ok::<(), sumitaire_api::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod advice;
mod deal;
mod error;
mod fields;
mod finish;
mod games;
mod host;
mod loss;
mod mend;
mod openapi;
mod optimize;
mod play;
mod reasons;
mod request;
mod rpc;
mod solve;
mod words;
mod worksheet;

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use error::{Class, Error};
pub use host::Host;
use host::Work;
pub use loss::{loss_reason_json, pysolfc_json};
pub use openapi::openapi;
pub use rpc::{MAX_MESSAGE, respond};
pub use solve::solve_json;

type Handler<Request, Answer> = fn(Request, &Work<'_>) -> Result<Answer, Error>;

macro_rules! methods {
    ($(#[doc = $doc:literal] $name:ident: $handler:path,)+) => {
        /// The names of the methods.
        pub const METHODS: &[&str] = &[$(stringify!($name)),+];

        fn dispatch(method: &str, params: &str, work: &Work<'_>) -> Result<String, Error> {
            match method {
                $(stringify!($name) => run($handler, params, work),)+
                _ => Err(Error::request(format!("there is no such method; the methods are {}", METHODS.join(", ")))),
            }
        }

        fn describe(description: &mut openapi::Description) {
            $(description.add(stringify!($name), $doc.trim(), $handler);)+
        }
    };
}

methods! {
    /// Give the engine's version.
    version: games::version,
    /// List the built-in games, with their options.
    games: games::games,
    /// Start a game: by number, from cards, or the next winnable deal of a difficulty.
    deal: deal::deal,
    /// List the legal moves.
    moves: play::moves,
    /// Play moves, and give the position after them. An illegal move is refused with why.
    play: play::play,
    /// Keep the moves that can still be played after a real card has been corrected.
    mend: mend::mend,
    /// Give the moves that end a game, once they need no thought.
    finish: finish::finish,
    /// Decide a position with every card known. Out of time, the verdict is `unknown`.
    solve: solve::solve,
    /// Find the shortest win, or the most cards up. Out of time, it gives the best so far.
    optimize: optimize::optimize,
    /// Decide the position after each legal move, with every card known.
    solve_moves: solve::solve_moves,
    /// Advise a move, with its reason and its chance of winning, without peeking.
    hint: advice::hint,
    /// Give the chance after each move of a game, its costliest moves, and where it was lost.
    review: advice::review,
    /// Have a player play a position out, without peeking.
    autoplay: advice::autoplay,
    /// Grade a deal by how often a fallible player loses it.
    difficulty: advice::difficulty,
    /// Make sheets for a class, as HTML: a winnable deal for each child, and an answer key.
    worksheet: worksheet::worksheet,
}

/// Answers one request. `params` and the answer are JSON objects.
///
/// # Errors
///
/// If the request is refused, or the host stops its search. It never panics.
pub fn call(method: &str, params: &str, host: &Host<'_>) -> Result<String, Error> {
    let attempt = || host.run(|work| dispatch(method, params, work));
    catch_unwind(AssertUnwindSafe(attempt)).unwrap_or_else(|_| {
        Err(Error::new(
            Class::Internal,
            "the engine failed; please report this request",
        ))
    })
}

fn run<Request: DeserializeOwned, Answer: Serialize>(
    handler: Handler<Request, Answer>,
    params: &str,
    work: &Work<'_>,
) -> Result<String, Error> {
    let request = fields::object(params).map_err(Error::request)?;
    Ok(json(&handler(request, work)?))
}

fn json(answer: &impl Serialize) -> String {
    let mut text = Vec::with_capacity(1024);
    serde_json::to_writer(&mut text, answer).expect("an answer's keys are text");
    String::from_utf8(text).expect("JSON is UTF-8")
}
