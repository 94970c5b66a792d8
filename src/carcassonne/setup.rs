//! From sets and rules to a game that is ready to play.

use std::fmt::{Display, Write};
use std::path::Path;

use arrayvec::ArrayVec;

use super::bag::Tokens;
use super::deck::Deck;
use super::expansions::Expanded;
use super::expansions::river::Mouth;
use super::feature::MAX_MEEPLES;
use super::figures::{FigureKind, Figures, Supply};
use super::marks::{self, MarkTable};
use super::pile::Pile;
use super::rules::{Expansion, Rules, stock};
use super::state::Player;
use super::tally::{Source, Sources};
use super::tiles::{self, Mark, Piece, TileSet};
use super::turn::{self, Phase, Turn};
use super::{Carcassonne, State, expansions, laying};
use crate::cpu::Cpu;
use crate::game::{BySeat, Configurable, MAX_PLAYERS, Seat, SetSource, Setup};
use crate::grid::{Board, Cell, Placements, Regions};
use crate::input::settings::Phrases;
use crate::input::{Assignment, InputError, Setting, Settings, same_name, unknown};

impl Carcassonne {
    /// The published rules for `players`, with `sets`: built-in names or paths of `.toml` files.
    ///
    /// # Errors
    /// If a set is unknown or faulty, the sets do not go together, or `players` is not 2 to 6.
    pub fn new(sets: &[&str], players: usize) -> Result<Self, InputError> {
        Self::build(&Setup::new::<Self>(sets, Path::new(""), players)?)
    }

    /// The same game with one rule changed. The value is read as `--rule KEY=VALUE` reads it, and
    /// `bellwether list rules` shows the keys.
    ///
    /// ```
    /// use bellwether::carcassonne::Carcassonne;
    /// use bellwether::{Game, Seat};
    ///
    /// let game = Carcassonne::new(&["base"], 2)?
    ///     .with_rule("meeples", 5)?
    ///     .with_rule("head_start", "0,3")?
    ///     .with_rule("copies.crossroads", 11)?;
    /// let start = game.start();
    /// let second = Seat::new(1).unwrap();
    /// assert_eq!((start.meeples(second), start.score(second), start.tiles_left()), (5, 3, 81));
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such rule, or it cannot take that value in this game.
    pub fn with_rule(self, key: &str, value: impl Display) -> Result<Self, InputError> {
        const ORIGIN: &str = "with_rule";
        let kept =
            self.rules().into_iter().map(|rule| Assignment::new(&rule.key, rule.value, ORIGIN));
        let rules = kept.chain([Assignment::parse(&format!("{key}={value}"), ORIGIN)?]).collect();
        let Self { sets, players, pair_decks, .. } = self;
        Self::build(&Setup { sets, players, rules, pair_decks })
    }

    fn lay_first_tile(&mut self) {
        let mut state = self.start.clone();
        let first = self.deck.first.turned(0);
        laying::lay::<true>(self, &mut state, Cell::ORIGIN, first);
        state.mouth = Mouth::after(None, Cell::ORIGIN, self.deck.face(first));
        if self.deck.face(first).marks.has(Mark::Circus) {
            state.expanded.big_top = Some(Cell::ORIGIN);
        }
        turn::play_on::<true>(self, &mut state, Phase::Start, &mut ());
        self.start = state;
    }
}

fn supply(deck: &Deck, rules: &Rules) -> Supply {
    let one_with = |expansion| u8::from(deck.brings(expansion));
    Supply::from_fn(|kind| match kind {
        FigureKind::Meeple => rules.meeples,
        FigureKind::Abbot => deck.abbots.into(),
        FigureKind::Shepherd => deck.edition.is_some().into(),
        FigureKind::BigMeeple => {
            one_with(Expansion::InnsAndCathedrals) | one_with(Expansion::InnsAndCathedrals2025)
        }
        FigureKind::Ringmaster => one_with(Expansion::UnderTheBigTop),
        FigureKind::Builder | FigureKind::Pig => one_with(Expansion::TradersAndBuilders),
        FigureKind::Barn => one_with(Expansion::Barn),
    })
}

/// A feature has room to count so many for one seat.
fn check_meeples(deck: &Deck, rules: &Rules) -> Result<(), InputError> {
    let supply = supply(deck, rules);
    let others = supply[FigureKind::BigMeeple] * rules.big_meeple + supply[FigureKind::Ringmaster];
    if rules.meeples + others <= MAX_MEEPLES {
        return Ok(());
    }
    Err(InputError::new(format!(
        "`meeples` is {}, but with these sets the limit is {}: the big meeple and the ringmaster \
         count towards the {MAX_MEEPLES} that a player may have",
        rules.meeples,
        MAX_MEEPLES - others
    )))
}

/// Parts `rules` into those for the numbers of the sets' own marks, and the others.
fn rules_of_marks(
    sets: &[TileSet],
    rules: Vec<Assignment>,
) -> Result<(Vec<Assignment>, Vec<Assignment>), InputError> {
    let defined = || sets.iter().flat_map(|set| &set.marks);
    let keys: Vec<String> = defined().flat_map(marks::keys).map(|(key, _)| key).collect();
    let is_of_a_mark = |rule: &Assignment| {
        let head = rule.key.split('.').next().unwrap_or_default();
        marks::is_key(&rule.key) || defined().any(|mark| same_name(&mark.name, head))
    };
    let (of_marks, others): (Vec<_>, Vec<_>) = rules.into_iter().partition(is_of_a_mark);
    let strays = of_marks.iter().filter(|rule| !keys.iter().any(|key| rule.is(key)));
    let fault = |rule: &Assignment| {
        let none = format!("`{}` is for a mark, but no set in play has a `[[mark]]`", rule.key);
        let fault =
            if keys.is_empty() { InputError::new(none) } else { unknown("rule", &rule.key, &keys) };
        fault.at(&rule.origin)
    };
    InputError::any(strays.map(fault))?;
    Ok((of_marks, others))
}

fn empty_table(deck: &Deck, rules: &Rules, players: usize) -> State {
    let player = |seat: Seat| {
        let mut player = Player::default();
        if seat.index() < players {
            player.supply = supply(deck, rules);
            if deck.marks.has(Mark::Tower) {
                player.floors = stock(&rules.floors, players);
            }
            if deck.brings(Expansion::BridgesCastles) {
                player.bridges = stock(&rules.bridges, players);
                player.castles = stock(&rules.castles, players);
            }
            player.score = rules.starting_points(seat, players, deck.copies.len());
            player.points[Source::HEAD_START] = player.score;
        }
        player
    };
    State {
        turn: Turn::first(),
        players: BySeat::from_fn(player),
        pile: Pile::full(deck),
        hands: Default::default(),
        bag: Tokens::full_bag(rules),
        placements: Placements::default(),
        placements_seen: 0,
        board: Board::new(),
        features: Regions::new(),
        laid: ArrayVec::new(),
        figures: Figures::default(),
        marks: Default::default(),
        mouth: None,
        expanded: Expanded::new(rules),
    }
}

impl Configurable for Carcassonne {
    const NAME: &'static str = "carcassonne";
    const TITLE: &'static str = "Carcassonne";
    const PHRASES: Phrases = Rules::PHRASES;
    const SETS: &'static [(&'static str, &'static str)] = tiles::BUILT_IN;
    const DEFAULT_SETS: &'static [&'static str] = &["base", "sheep-and-shepherds"];

    fn build(setup: &Setup) -> Result<Self, InputError> {
        let players = setup.players;
        if !(2..=MAX_PLAYERS).contains(&players) {
            let fault = format!("Carcassonne is for 2 to {MAX_PLAYERS} players, not {players}");
            return Err(InputError::new(fault));
        }
        let (counts, rules): (Vec<_>, Vec<_>) = setup
            .rules
            .iter()
            .cloned()
            .partition(|rule| rule.key.to_lowercase().starts_with("copies."));
        let sets = InputError::collect(setup.sets.iter().map(|set| TileSet::read(&set.file)))?;
        let (of_marks, rules) = rules_of_marks(&sets, rules)?;
        let head_start = rules.iter().rfind(|rule| {
            rule.key.split('.').next().is_some_and(|head| same_name(head, "head_start"))
        });
        let head_start = head_start.map_or("head_start", |rule| &rule.origin).to_owned();
        let rules = Rules::from_assignments("rule", &rules)?;
        if rules.head_start.iter().skip(players).any(|&points| points != 0) {
            let fault = format!("`head_start` gives points to a seat past the {players} in play");
            return Err(InputError::new(fault).at(head_start));
        }
        let deck = Deck::new(sets, &counts)?;
        let marks = MarkTable::new(&deck, &rules, &of_marks)?;
        check_meeples(&deck, &rules)?;
        let start = Box::new(empty_table(&deck, &rules, players));
        let pair_decks = setup.pair_decks;
        let mut game = Self {
            sets: setup.sets.clone(),
            extended: expansions::any_in(&deck) || rules.hand_size > 1,
            sources: Sources::new(&deck, &marks),
            deck,
            rules,
            marks,
            players,
            pair_decks,
            cpu: Cpu::detect(),
            start,
        };
        game.lay_first_tile();
        Ok(game)
    }

    fn sets(&self) -> &[SetSource] {
        &self.sets
    }

    fn rules(&self) -> Vec<Setting> {
        [&self.rules.list(), self.marks.settings(), &self.deck.changed_counts].concat()
    }

    fn is_rule_of_sets(key: &str) -> bool {
        marks::is_key(key)
    }

    fn tile_fingerprint(&self) -> String {
        let edition = self.deck.edition.map(|edition| edition as u8);
        let mut text = format!("{edition:?} {} {}\n", self.deck.abbots, self.deck.first.index());
        for (_, kind) in self.deck.kinds() {
            let shape = &kind.tile.shape;
            let marks = shape.marks.names(&Mark::NAMED);
            let _ = write!(text, "{} {} {:?} {marks:?}", kind.label, kind.in_pile, shape.edges());
            for piece in &shape.pieces {
                let halves: Vec<usize> = piece.halves.iter().collect();
                let Piece { kind, shields, borders, .. } = *piece;
                let _ = write!(text, " {} {halves:?} {shields} {borders}", kind as u8);
                text.extend(self.deck.marks_in_force(piece));
            }
            for own in &shape.own_marks {
                let _ = write!(text, " {}:{}", own.name, own.parts);
            }
            text.push('\n');
        }
        text.extend(self.deck.own_marks.iter().map(|rule| format!("{}\n", rule.as_in_a_file())));
        text.extend(self.deck.expansions());
        text
    }

    fn caveats(&self) -> Vec<String> {
        let changed = self.rules.list().into_iter().filter(Setting::is_changed);
        let idle = changed.filter_map(|rule| self.idle_rule(&rule.key));
        let own_sets = self.sets.iter().filter(|set| !set.built_in);
        let idle = idle.chain(own_sets.flat_map(|set| self.idle_marks(set)));
        let hands = "Bots with no network pick the tile that is best now, and save none.";
        let hands = self.has_hands().then(|| hands.to_owned());
        self.deck.caveats.iter().cloned().chain(idle).chain(hands).collect()
    }

    fn why_not_played(set: &str) -> Option<String> {
        tiles::why_not_played(set)
    }
}
