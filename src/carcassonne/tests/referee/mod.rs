//! A slow, obvious referee that shares no logic with the core, and plays beside it.

mod board;
mod core;
mod scoring;
mod tiles;
mod turn;
mod view;

use std::collections::{BTreeMap, BTreeSet};

use self::core::Core;
use crate::carcassonne::Carcassonne;
use crate::chance::Seed;
use crate::game::Setup;
use board::{Board, Cell, Spot};
use tiles::{Set, Tile};

/// Which placements the players like.
#[derive(Clone, Copy, Debug)]
pub(super) enum Style {
    Anywhere,
    /// Beside many tiles, which finishes features and encloses fields.
    Compact,
    /// As far as possible in one direction.
    Towards(i32, i32),
}

struct Meeple {
    seat: usize,
    spot: Spot,
}

struct Monk {
    seat: usize,
    cell: Cell,
    abbot: bool,
}

struct Shepherd {
    seat: usize,
    spot: Spot,
    tokens: Vec<i32>,
}

struct Referee<'a> {
    core: Core<'a>,
    setup: &'a Setup,
    style: Style,
    /// "2014", "2025", or empty without shepherds.
    edition: String,
    abbots: bool,
    /// The tiles nobody has seen, of which `buried` lie under hills.
    pile: Vec<Tile>,
    buried: usize,
    bag: Vec<i32>,
    board: Board,
    /// The cells of the river, from the source on.
    river: Vec<Cell>,
    meeples: Vec<Meeple>,
    monks: Vec<Monk>,
    shepherds: Vec<Shepherd>,
    points: BTreeMap<(usize, &'static str), i32>,
    /// The rare situations met, so that a test can show that it reached them.
    met: BTreeSet<&'static str>,
}

/// Plays one game, and panics at the first disagreement. Returns the rare situations it met.
pub(super) fn play(
    setup: &Setup,
    game: &Carcassonne,
    style: Style,
    seed: Seed,
) -> BTreeSet<&'static str> {
    let mut referee = Referee::new(setup, Core::new(game, seed), style);
    let mut seat = 0;
    while referee.tiles_left() > 0 {
        referee.compare();
        assert!(!referee.core.is_over());
        if referee.take_turn(seat) {
            seat = (seat + 1) % setup.players;
        }
    }
    referee.compare_view();
    referee.score_the_end();
    referee.compare();
    assert!(referee.core.is_over());
    referee.met
}

impl<'a> Referee<'a> {
    fn new(setup: &'a Setup, core: Core<'a>, style: Style) -> Self {
        let sets: Vec<Set> =
            setup.sets.iter().map(|set| toml::from_str(&set.file.text).unwrap()).collect();
        let mut referee = Self {
            core,
            setup,
            style,
            edition: sets.iter().find_map(|set| set.flock_rules.clone()).unwrap_or_default(),
            abbots: sets.iter().any(|set| set.name == "abbot"),
            pile: Vec::new(),
            buried: 0,
            bag: Vec::new(),
            board: Board::default(),
            river: Vec::new(),
            meeples: Vec::new(),
            monks: Vec::new(),
            shepherds: Vec::new(),
            points: BTreeMap::new(),
            met: BTreeSet::new(),
        };
        for tile in sets.iter().flat_map(|set| &set.tile) {
            let copies = referee.number(&format!("copies.{}", tile.id), tile.count);
            referee.pile.extend((0..copies).map(|_| tile.clone()));
        }
        referee.lay_first_tile();
        referee.bag = vec![0; referee.number("wolves", 2) as usize];
        for (sheep, count) in (1..).zip(referee.list("sheep_tokens", &[4, 5, 5, 2])) {
            referee.bag.extend((0..count).map(|_| sheep));
        }
        for seat in 0..setup.players {
            let given = referee.list("head_start", &[]).get(seat).copied().unwrap_or(0);
            let later = seat as i32 * referee.number("later_seat_points", 0);
            let dealt = |seat| referee.pile.iter().skip(seat).step_by(setup.players).count();
            let short = i32::from(dealt(seat) < dealt(0)) * referee.number("short_seat_points", 0);
            referee.award(seat, "head_start", given + later + short);
        }
        referee
    }

    fn lay_first_tile(&mut self) {
        let mut take = |mark| {
            self.pile.iter().position(|tile| tile.has(mark)).map(|place| self.pile.remove(place))
        };
        let (start, source) = (take("start"), take("source"));
        match source {
            Some(_) => self.river.push((0, 0)),
            None => self.pile.retain(|tile| !tile.edges.contains('W')),
        }
        self.board.tiles.insert((0, 0), source.or(start).unwrap().turned(0));
    }

    fn rule(&self, key: &str) -> Option<&toml::Value> {
        self.setup.rules.iter().rfind(|rule| rule.key == key).map(|rule| &rule.value)
    }

    fn number(&self, key: &str, published: i32) -> i32 {
        self.rule(key).map_or(published, |value| value.clone().try_into().unwrap())
    }

    fn list(&self, key: &str, published: &[i32]) -> Vec<i32> {
        self.rule(key).map_or(published.to_vec(), |value| value.clone().try_into().unwrap())
    }

    fn tiles_left(&self) -> usize {
        self.pile.len() - self.buried
    }

    fn meeples_in_hand(&self, seat: usize) -> usize {
        let out = self.meeples.iter().filter(|meeple| meeple.seat == seat).count()
            + self.monks.iter().filter(|monk| monk.seat == seat && !monk.abbot).count();
        self.number("meeples", 7) as usize - out
    }

    fn meet(&mut self, situation: &'static str, happened: bool) {
        self.met.extend(happened.then_some(situation));
    }

    fn compare(&self) {
        let tiles = self.board.tiles.len();
        for seat in 0..self.setup.players {
            for (source, points) in self.core.points(seat) {
                let expected = self.points.get(&(seat, source)).copied().unwrap_or(0);
                assert_eq!(points, expected, "{source} of seat {seat} with {tiles} tiles laid");
            }
            let flock = self.field_of(seat).map(|field| self.sheep_on(&field) as u32);
            assert_eq!(self.core.holdings(seat), (self.meeples_in_hand(seat), flock));
        }
    }
}
