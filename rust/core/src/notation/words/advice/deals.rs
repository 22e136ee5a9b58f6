//! The English for a search that found no deal.

use std::fmt;

use super::{count, listed};
use crate::advice::deals::End;
use crate::advice::{Grade, NoDeal};

impl fmt::Display for NoDeal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            game,
            wanted,
            start,
            end,
        } = self;
        let kind = wanted.grade.map_or("winnable", Grade::name);
        let score = match (wanted.min_score, wanted.max_score) {
            (None, None) => String::new(),
            (None, Some(most)) => format!(" with a score of {most} or less"),
            (Some(least), None) => format!(" with a score of {least} or more"),
            (Some(least), Some(most)) => format!(" with a score from {least} to {most}"),
        };
        if **end == End::Contradiction {
            write!(f, "there is no {kind} deal{score}, since ")?;
            return match wanted.grade {
                Some(grade) => write!(f, "{grade} deals have other scores"),
                None => f.write_str("no multiple of 1/32 lies in that range"),
            };
        }
        write!(
            f,
            "no {kind} deal of {game}{score} was found from number {start}"
        )?;
        match &**end {
            End::Stopped(Some(timeout)) => {
                write!(f, " in {} s", (timeout.as_secs_f64() * 1e3).round() / 1e3)
            }
            End::Stopped(None) | End::Contradiction => Ok(()),
            End::Tried(last, survey) => {
                write!(
                    f,
                    " up to number {last}; among its first {}, ",
                    count(survey.deals as usize, "deal")
                )?;
                let names = survey.grades.iter().map(Grade::to_string);
                match survey.grades.len() {
                    0 => return f.write_str("none was shown to be winnable"),
                    1 => write!(f, "the only grade is {}", listed(names, "and"))?,
                    _ => write!(f, "the grades are {}", listed(names, "and"))?,
                }
                if wanted.max_score.is_some() {
                    write!(f, ", and the lowest score is {:.2}", survey.lowest_score())?;
                }
                if wanted.min_score.is_some() {
                    write!(
                        f,
                        ", and the highest score is {:.2}",
                        survey.highest_score()
                    )?;
                }
                Ok(())
            }
        }
    }
}

impl std::error::Error for NoDeal {}
