//! `Episodes`: the games behind the Gymnasium environments, with their state as bytes.

use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use sumitaire::research::{Encoding, Ending, Episode};
use sumitaire::{Game, Move};

use crate::convert;
use crate::values::{PyGame, PyPosition};

type Bytes<'py> = Bound<'py, PyByteArray>;

/// Games side by side. Each is deal 0 until it is begun.
#[pyclass(module = "sumitaire._core")]
#[derive(Clone)]
pub struct Episodes {
    game: Game,
    encoding: Encoding,
    episodes: Vec<Episode>,
    /// An episode is truncated after so many steps, if the core does not end it sooner.
    most_steps: u32,
}

/// What [`Episode::state`] gives.
type State<Position> = (u64, Position, u32);

impl Episodes {
    fn episode(&mut self, index: usize) -> PyResult<&mut Episode> {
        self.episodes
            .get_mut(index)
            .ok_or_else(|| PyIndexError::new_err(index))
    }
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(game: &PyGame, count: usize, most_steps: u32) -> Self {
        let game = game.0.clone();
        Self {
            encoding: Encoding::new(&game),
            episodes: vec![Episode::new(&game, 0); count],
            game,
            most_steps,
        }
    }

    /// The move of each action number, in notation.
    fn actions(&self) -> Vec<String> {
        self.encoding
            .actions()
            .iter()
            .map(Move::to_string)
            .collect()
    }

    /// The parts of an observation, each with its name, rows and columns.
    fn parts(&self) -> Vec<(&'static str, usize, usize)> {
        self.encoding.parts()
    }

    /// Begins the deal with this number, or else the one that follows.
    fn begin(&mut self, index: usize, number: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        let (game, number) = (
            self.game.clone(),
            number.map(convert::deal_number).transpose()?,
        );
        let episode = self.episode(index)?;
        *episode = number.map_or_else(
            || episode.following(&game),
            |number| Episode::new(&game, number),
        );
        Ok(())
    }

    fn view(&mut self, index: usize) -> PyResult<PyPosition> {
        let game = self.game.clone();
        Ok(PyPosition(self.episode(index)?.seen(&game)))
    }

    /// Takes an action, a native int64, in each game. If `goes_on`, a game that had ended begins
    /// the next deal instead. Gives three rows of bytes: won by this step, terminated, truncated.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: &[u8],
        goes_on: bool,
    ) -> PyResult<Bytes<'py>> {
        let (count, known) = (self.episodes.len(), self.encoding.actions());
        let to_move = |bytes: &[u8; 8]| {
            let action = i64::from_ne_bytes(*bytes);
            let found = usize::try_from(action)
                .ok()
                .and_then(|action| known.get(action).copied());
            found.ok_or_else(|| {
                PyValueError::new_err(format!(
                    "an action is a number from 0 to {}, not {action}",
                    known.len() - 1
                ))
            })
        };
        let moves = actions
            .as_chunks()
            .0
            .iter()
            .map(to_move)
            .collect::<PyResult<Vec<_>>>()?;
        PyByteArray::new_with(py, 3 * count, |flags| {
            for (index, (episode, mv)) in self.episodes.iter_mut().zip(moves).enumerate() {
                if goes_on && (episode.ending().is_some() || episode.steps() >= self.most_steps) {
                    *episode = episode.following(&self.game);
                    continue;
                }
                flags[index] = episode.step(mv).into();
                let is_cut = episode.ending() == Some(Ending::Truncated);
                flags[index + count] = (episode.ending().is_some() && !is_cut).into();
                flags[index + 2 * count] = (is_cut || episode.steps() >= self.most_steps).into();
            }
            Ok(())
        })
    }

    /// The observations and the masks of legal actions, a row a game.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let (size, actions) = (self.encoding.size(), self.encoding.actions().len());
        let mut masks = vec![0; self.episodes.len() * actions];
        let observations = PyByteArray::new_with(py, self.episodes.len() * size, |bytes| {
            let rows = bytes
                .chunks_exact_mut(size)
                .zip(masks.chunks_exact_mut(actions));
            for (episode, (observation, mask)) in self.episodes.iter().zip(rows) {
                let view = episode.view();
                self.encoding.observe(&view, observation);
                self.encoding.mask(&view, mask);
            }
            Ok(())
        })?;
        Ok((observations, PyByteArray::new(py, &masks)))
    }

    fn __getnewargs__(&self) -> (PyGame, usize, u32) {
        (PyGame(self.game.clone()), 0, self.most_steps)
    }

    fn __getstate__(&self) -> Vec<State<PyPosition>> {
        let states = self.episodes.iter().map(|each| each.state(&self.game));
        states
            .map(|(number, position, steps)| (number, PyPosition(position), steps))
            .collect()
    }

    fn __setstate__(&mut self, states: Vec<State<Bound<'_, PyAny>>>) -> PyResult<()> {
        let resume = |(number, position, steps): &State<Bound<'_, PyAny>>| {
            Ok(Episode::resume(
                *number,
                *PyPosition::of(position)?.known()?,
                *steps,
            ))
        };
        self.episodes = states.iter().map(resume).collect::<PyResult<_>>()?;
        Ok(())
    }

    /// A planning agent copies its environment.
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }
}
