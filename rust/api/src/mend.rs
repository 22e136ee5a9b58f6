//! `mend`: what is left of a game with real cards once one of them has been corrected.

use schemars::JsonSchema;
use serde::Serialize;
use sumitaire::Move;
use sumitaire::notation::Step;
use sumitaire::rules::Area;

use crate::fields::texts;
use crate::request::position_request;
use crate::{Error, Work};

position_request! {
    /// A position, and moves from it of which some may be illegal.
    MendRequest {}
}

/// The moves of the request, sorted by what became of them.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Mended {
    /// Those that can be played, in order. A move comes without a card that it could not turn up.
    played: Vec<String>,
    /// The numbers, from 1, of the illegal moves that were left out.
    dropped: Vec<usize>,
    /// The moves after `played`, which wait until the player has named a card, or has placed one or reshuffled anew.
    waiting: Vec<String>,
}

pub(crate) fn mend(request: MendRequest, work: &Work<'_>) -> Result<Mended, Error> {
    let line = request.line(work)?;
    let (mut position, mut played, mut dropped) = (line.start, Vec::new(), Vec::new());
    let mut rest = &line.steps[..];
    while let [step, after @ ..] = rest {
        let mv = step.to_move();
        let unnamed = (!matches!(mv, Move::Deal | Move::Redeal)).then(|| Step::from(mv));
        let mut forms = [Some(step.clone()), unnamed].into_iter().flatten();
        match forms.find_map(|form| Some((position.play_step(&form).ok()?, form))) {
            Some((next, form)) => {
                position = next;
                played.push(form);
            }
            // Every later card hangs on this one, and only the player knows where it went.
            None if mv.source() == Area::Stock || mv == Move::Redeal => break,
            None => dropped.push(line.steps.len() - after.len()),
        }
        rest = after;
    }
    Ok(Mended {
        played: texts(&played),
        dropped,
        waiting: texts(rest),
    })
}
