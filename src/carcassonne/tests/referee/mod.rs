//! A slow, obvious referee that shares no logic with the core, and plays beside it.

mod actions;
mod big_top;
mod board;
mod castles;
mod core;
mod dragon;
mod figures;
mod flocks;
mod hands;
mod holdings;
mod laying;
pub(super) mod marks;
mod scoring;
mod settings;
mod tiles;
mod tower;
mod turn;
mod view;

use std::collections::{BTreeMap, BTreeSet};

use self::core::Core;
use crate::carcassonne::Carcassonne;
use crate::chance::Seed;
use crate::game::Setup;
use board::{Board, Cell};
use castles::Castle;
use figures::Figure;
use settings::Settings;
use tiles::Tile;
use tower::Prisoner;

/// Which placements the players like.
#[derive(Clone, Copy, Debug)]
pub(super) enum Style {
    Anywhere,
    /// Beside many tiles, which finishes features and encloses fields.
    Compact,
    /// As far as possible in one direction.
    Towards(i32, i32),
}

struct Referee<'a> {
    core: Core<'a>,
    rules: Settings<'a>,
    style: Style,
    /// The tiles nobody has seen, of which `buried` lie under hills.
    pile: Vec<Tile>,
    buried: usize,
    hands: Vec<Vec<Tile>>,
    bag: Vec<i32>,
    animals: Vec<i32>,
    board: Board,
    /// The cells of the river, from the source on.
    river: Vec<Cell>,
    figures: Vec<Figure>,
    prisoners: Vec<Prisoner>,
    dragon: Option<Cell>,
    fairy: Option<Cell>,
    big_top: Option<Cell>,
    /// The height on each foundation.
    towers: BTreeMap<Cell, i32>,
    castles: Vec<Castle>,
    /// Each seat's floors, bridges and castles to build, and its goods.
    stock: BTreeMap<(usize, &'static str), i32>,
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
    let mut referee = Referee::new(Settings::new(setup), Core::new(game, seed), style);
    let mut seat = 0;
    while referee.seats().any(|seat| referee.has_a_tile(seat)) {
        if referee.has_a_tile(seat) {
            referee.take_turn(seat)
        } else {
            referee.meet("seat without a tile", true)
        }
        seat = (seat + 1) % setup.players;
    }
    referee.meet("dragon never woken", referee.set_aside() > 0);
    referee.score_the_end();
    assert!(referee.core.is_over());
    referee.compare();
    referee.compare_view();
    referee.met
}

impl<'a> Referee<'a> {
    fn new(rules: Settings<'a>, core: Core<'a>, style: Style) -> Self {
        let mut bag = vec![0; rules.number("wolves", 2) as usize];
        bag.extend(rules.tokens("sheep_tokens", &[4, 5, 5, 2]));
        let mut referee = Self {
            core,
            style,
            pile: rules.tiles.clone(),
            buried: 0,
            hands: vec![Vec::new(); rules.players],
            bag,
            animals: rules.tokens("animal_tokens", &[1, 0, 4, 5, 3, 2, 1]),
            board: Board::default(),
            river: Vec::new(),
            figures: Vec::new(),
            prisoners: Vec::new(),
            dragon: None,
            fairy: None,
            big_top: None,
            towers: BTreeMap::new(),
            castles: Vec::new(),
            stock: BTreeMap::new(),
            points: BTreeMap::new(),
            met: BTreeSet::new(),
            rules,
        };
        referee.lay_first_tile();
        referee.seats().for_each(|seat| referee.hand_out(seat));
        referee
    }

    fn hand_out(&mut self, seat: usize) {
        let rules = &self.rules;
        if rules.has_mark("tower") {
            self.stock.insert((seat, "floors"), rules.share("floors", &[10, 9, 7, 6, 5]));
        }
        for what in ["bridges", "castles"].into_iter().filter(|_| rules.brings("bridges-castles")) {
            self.stock.insert((seat, what), rules.share(what, &[3, 3, 3, 2, 2]));
        }
        let given = rules.list("head_start", &[]).get(seat).copied().unwrap_or(0);
        let later = seat as i32 * rules.number("later_seat_points", 0);
        let dealt = |seat| self.pile.iter().skip(seat).step_by(rules.players).count();
        let short = i32::from(dealt(seat) < dealt(0)) * rules.number("short_seat_points", 0);
        self.award(seat, "head_start", given + later + short);
    }

    fn seats(&self) -> std::ops::Range<usize> {
        0..self.rules.players
    }

    fn stock(&self, seat: usize, what: &'static str) -> i32 {
        self.stock.get(&(seat, what)).copied().unwrap_or(0)
    }

    fn add_stock(&mut self, seat: usize, what: &'static str, more: i32) {
        *self.stock.entry((seat, what)).or_default() += more;
    }

    fn meet(&mut self, situation: &'static str, happened: bool) {
        self.met.extend(happened.then_some(situation));
    }

    /// Takes the option at `pick`, once the core agrees on the table, the seat and the options.
    fn decide<T>(&mut self, seat: usize, mut options: Vec<(String, T)>, pick: usize) -> T {
        self.compare();
        let names: Vec<_> = options.iter().map(|(name, _)| name.clone()).collect();
        self.core.play(seat, &names, pick);
        options.swap_remove(pick).1
    }

    /// Takes any option of the decision `key`. Options with the same words are one.
    fn choose<T>(&mut self, seat: usize, key: &str, options: Vec<(String, T)>) -> T {
        let options: BTreeMap<_, _> = options.into_iter().collect();
        let pick = self.core.rng.below(options.len() as u32) as usize;
        let json = |(words, option)| (format!(r#"{{"{key}":"{words}"}}"#), option);
        self.decide(seat, options.into_iter().map(json).collect(), pick)
    }

    /// The same for a decision that may be turned down, and is not put if it has no option.
    fn offer<T>(&mut self, seat: usize, key: &str, options: Vec<(String, T)>) -> Option<T> {
        if options.is_empty() {
            return None;
        }
        let options = options.into_iter().map(|(words, option)| (words, Some(option)));
        self.choose(seat, key, options.chain([("none".to_owned(), None)]).collect())
    }
}
