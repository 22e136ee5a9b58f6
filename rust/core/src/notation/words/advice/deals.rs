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
        let score = wanted.max_score.map_or_else(String::new, |score| {
            format!(" with a score of {score} or less")
        });
        if *end == End::Contradiction {
            return write!(
                f,
                "there is no {kind} deal{score}, since {kind} deals score higher"
            );
        }
        write!(
            f,
            "no {kind} deal of {game}{score} was found from number {start}"
        )?;
        match end {
            End::Stopped(Some(timeout)) => write!(f, " in {} s", timeout.as_secs_f64()),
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
                wanted.max_score.map_or(Ok(()), |_| {
                    write!(f, ", and the lowest score is {:.2}", survey.lowest_score())
                })
            }
        }
    }
}

impl std::error::Error for NoDeal {}
