//! Finds the places where a game with fans can be brought to a halt, for a reshuffle.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::Clock;
use crate::model::fans::{Fans, State};
use crate::model::words::Word;
use crate::model::{Set, SortFew};

/// A set of the states that a survey starts from.
pub(super) type Roots = u128;
/// How many states a survey can start from. The last bit of [`Roots`] is the caller's.
pub(super) const MAX_ROOTS: usize = 127;
/// Once a survey has listed this many members of classes, it leaves transfers out.
const MEMBERS: usize = 100_000;

/// The most layouts of one size that a survey lists, beside one for each root. It bounds the memory
/// where a few ranks fit in thousands of ways.
const LAYER: usize = 1 << 15;

/// A filling at which the fans can be stuck. It fixes the cards left, and so a reshuffle's worth.
#[derive(Clone, Debug)]
pub(super) struct Stop<W: Word> {
    pub filled: Set<W>,
    pub roots: Roots,
    /// Where the survey first met it.
    pub node: Option<usize>,
}

#[derive(Clone, Copy)]
struct Node<W: Word> {
    state: State<W>,
    roots: Roots,
    parent: Option<usize>,
}

/// What a class allows, whatever lies in the fans.
struct Options<W: Word> {
    /// For each member, the cards that it takes.
    takes: Vec<Set<W>>,
    /// Cards, and the class that playing one of them leads to.
    plays: Vec<(Set<W>, Set<W>)>,
}

struct Classes<'a, W: Word> {
    fans: &'a Fans<W>,
    search: &'a Clock<'a>,
    names: FxHashMap<Set<W>, Set<W>>,
    options: FxHashMap<Set<W>, Options<W>>,
    listed: usize,
}

impl<W: Word> Classes<'_, W> {
    fn members(&mut self, filled: Set<W>) -> Vec<Set<W>> {
        if self.listed < MEMBERS && !self.search.is_stopped() {
            let class = self.fans.class(filled);
            self.listed += class.members.len();
            if !class.crowded {
                return class.members;
            }
            self.listed += MEMBERS / 100;
        }
        vec![filled]
    }

    fn name(&mut self, filled: Set<W>) -> Set<W> {
        if let Some(&name) = self.names.get(&filled) {
            return name;
        }
        let class = self.members(filled);
        let name = class.iter().copied().fold(filled, Set::min);
        self.names
            .extend(class.iter().map(|&member| (member, name)));
        name
    }

    fn options(&mut self, name: Set<W>) -> &Options<W> {
        if !self.options.contains_key(&name) {
            let mut options = Options {
                takes: Vec::new(),
                plays: Vec::new(),
            };
            for member in self.members(name) {
                let mut takes = Set::EMPTY;
                for slot in self.fans.slots.due(member) {
                    let cards = self.fans.cards_for(slot);
                    takes |= cards;
                    options
                        .plays
                        .push((cards, self.name(member | Set::of(slot))));
                }
                options.takes.push(takes);
            }
            options.plays.sort_few();
            options.plays.dedup();
            self.options.insert(name, options);
        }
        &self.options[&name]
    }
}

/// The stops that can be reached from some states, and the ways to them.
pub(super) struct Survey<W: Word> {
    nodes: Vec<Node<W>>,
    pub stops: Vec<Stop<W>>,
}

impl<W: Word> Survey<W> {
    /// Plays on from `roots`, which have equally many cards, one card at a time. Of the layouts of
    /// each size it follows the `width` that are closest to being stuck, and one for each root.
    /// Once `search` is stopped, it follows only the latter.
    pub fn new(fans: &Fans<W>, roots: &[State<W>], width: usize, search: &Clock<'_>) -> Self {
        let (names, options) = Default::default();
        let mut classes = Classes {
            fans,
            search,
            names,
            options,
            listed: 0,
        };
        let mut survey = Self {
            nodes: Vec::new(),
            stops: Vec::new(),
        };
        let root = |(index, &state): (usize, &State<W>)| Node {
            state,
            roots: 1 << index,
            parent: None,
        };
        let mut layer: Vec<Node<W>> = roots.iter().take(MAX_ROOTS).enumerate().map(root).collect();
        while layer
            .first()
            .is_some_and(|node| !node.state.cards.is_empty())
        {
            let first = survey.nodes.len();
            survey.keep(&mut classes, layer, width);
            layer = Vec::new();
            let mut places = FxHashMap::default();
            let mut reached = 0;
            for (parent, node) in survey.nodes.iter().enumerate().skip(first) {
                let room = if search.is_stopped() {
                    0
                } else {
                    LAYER.saturating_sub(layer.len())
                };
                // Every root must lead to a stop.
                let room = room.max((node.roots & !reached != 0).into());
                if room == 0 {
                    continue;
                }
                reached |= node.roots;
                let tops = fans.tops(node.state.cards);
                let plays = classes.options(node.state.filled).plays.iter();
                let plays = plays.flat_map(|&(cards, filled)| {
                    (cards & tops).iter().map(move |card| (card, filled))
                });
                for (card, filled) in plays.take(room) {
                    let state = State {
                        cards: node.state.cards - Set::of(card),
                        filled,
                    };
                    let place = *places.entry(state).or_insert_with(|| {
                        layer.push(Node {
                            state,
                            roots: 0,
                            parent: Some(parent),
                        });
                        layer.len() - 1
                    });
                    layer[place].roots |= node.roots;
                }
            }
        }
        survey
    }

    /// Keeps the best of a layer, and notes its stops.
    fn keep(&mut self, classes: &mut Classes<'_, W>, layer: Vec<Node<W>>, width: usize) {
        let fans = classes.fans;
        let fitting = |node: Node<W>| {
            let tops = fans.tops(node.state.cards);
            let takes = &classes.options(node.state.filled).takes;
            (
                takes
                    .iter()
                    .map(|&takes| (takes & tops).len())
                    .min()
                    .unwrap_or(0),
                node,
            )
        };
        let mut layer: Vec<(usize, Node<W>)> = layer.into_iter().map(fitting).collect();
        if layer.len() > width {
            layer.sort_by_key(|(fitting, node)| (*fitting, Reverse(node.roots.count_ones())));
        }
        let mut reached = 0;
        let mut stops = FxHashMap::default();
        for (rank, (fitting, node)) in layer.into_iter().enumerate() {
            if rank >= width && node.roots & !reached == 0 {
                continue;
            }
            reached |= node.roots;
            if fitting == 0 {
                let filled = node.state.filled;
                let place = *stops.entry(filled).or_insert_with(|| {
                    self.stops.push(Stop {
                        filled,
                        roots: 0,
                        node: Some(self.nodes.len()),
                    });
                    self.stops.len() - 1
                });
                self.stops[place].roots |= node.roots;
            }
            self.nodes.push(node);
        }
    }

    /// The states on the way to a stop, from one of the roots to the stop itself.
    pub fn route(&self, stop: &Stop<W>) -> Vec<State<W>> {
        let nodes = std::iter::successors(stop.node, |&node| self.nodes[node].parent);
        let mut route: Vec<State<W>> = nodes.map(|node| self.nodes[node].state).collect();
        route.reverse();
        route
    }
}
