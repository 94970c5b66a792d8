//! A position and a move as an outside bot is told them. They are written as they are read off the
//! state, since Python asks for them by the million.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::json::{expansions, in_hand, tokens};
use super::words::{
    axis_word, bridge_words, cloister_word, figure_word, kind_word, listed_figures,
};
use crate::carcassonne::bag::Token;
use crate::carcassonne::expansions::bridges;
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::marks::Scored;
use crate::carcassonne::state::Laid;
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::notation::At;
use crate::game::{Game, Seat};
use crate::grid::Segment;

/// Keys and values, as an object.
struct Pairs<K, V>(Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Pairs<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

#[derive(Serialize)]
pub(super) struct View<'a> {
    to_move: usize,
    decision: Option<&'static str>,
    tile: Option<&'a str>,
    board: Vec<Tile<'a>>,
    figures: Vec<Standing<'a>>,
    players: Vec<Player<'a>>,
    tiles_left: usize,
    unseen: Pairs<&'a str, u16>,
    bag: Option<Vec<Token>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expansions: Option<Value>,
}

#[derive(Serialize)]
struct Tile<'a> {
    tile: &'a str,
    at: At,
    rotation: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    bridge: Option<&'static str>,
}

#[derive(Serialize)]
struct Standing<'a> {
    seat: usize,
    at: At,
    figure: String,
    feature: Feature<'a>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    fairy: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Feature<'a> {
    Joined {
        kind: &'static str,
        tiles: usize,
        open: u32,
        shields: u32,
        meeples: Vec<u8>,
        cells: Vec<At>,
        #[serde(skip_serializing_if = "Option::is_none")]
        marks: Option<Vec<&'a str>>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        inn: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        cathedral: bool,
    },
    Cloister {
        kind: &'static str,
        tiles: u8,
        open: u8,
    },
    Other {
        kind: &'static str,
    },
}

#[derive(Serialize)]
struct Player<'a> {
    score: i32,
    meeples: usize,
    abbot: bool,
    shepherd: bool,
    flock: Option<u32>,
    tokens: Vec<Token>,
    geese: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    hand: Option<Vec<&'a str>>,
    #[serde(flatten)]
    of_expansions: Option<Value>,
}

pub(super) fn view<'a>(game: &'a Carcassonne, state: &State) -> View<'a> {
    let decision = state.turn.step.decision();
    let laid = |tile: &Laid| Tile {
        tile: game.tile_id(tile.face.kind()),
        at: At(tile.cell.xy()),
        rotation: tile.face.rotation(),
        bridge: tile.face.bridge().map(axis_word),
    };
    let unseen = game.deck.kinds().map(|(kind, _)| (game.tile_id(kind), state.pile.count(kind)));
    let has_tile = decision.is_some() && !state.turn.step.is_between_tiles();
    View {
        to_move: state.turn.seat.index(),
        decision,
        tile: has_tile.then(|| game.tile_id(state.turn.drawn)),
        board: state.laid.iter().map(laid).collect(),
        figures: listed_figures(state).iter().map(|figure| standing(game, state, figure)).collect(),
        players: Seat::all(game.players()).map(|seat| player(game, state, seat)).collect(),
        tiles_left: state.tiles_left(),
        unseen: Pairs(unseen.filter(|&(_, count)| count > 0).collect()),
        bag: game.deck.edition.map(|_| tokens(state.bag)),
        expansions: game.deck.is_expanded.then(|| expansions(game, state)),
    }
}

fn player<'a>(game: &'a Carcassonne, state: &State, seat: Seat) -> Player<'a> {
    let hand = || state.hand(seat).iter().map(|&kind| game.tile_id(kind)).collect();
    Player {
        score: state.score(seat),
        meeples: state.meeples(seat),
        abbot: state.holds(seat, FigureKind::Abbot),
        shepherd: state.holds(seat, FigureKind::Shepherd),
        flock: state.flock(seat),
        tokens: state.players[seat].flock.map(|flock| tokens(flock.tokens)).unwrap_or_default(),
        geese: game.geese(state, seat),
        hand: game.has_hands().then(hand),
        of_expansions: game.deck.is_expanded.then(|| in_hand(game, state, seat)),
    }
}

fn standing<'a>(game: &'a Carcassonne, state: &State, figure: &Figure) -> Standing<'a> {
    let feature = match figure.place {
        Place::Part { segment, kind } => feature(game, state, segment, kind),
        Place::Cloister { garden, missing, .. } => {
            Feature::Cloister { kind: cloister_word(garden), tiles: 9 - missing, open: missing }
        }
        Place::Corner(segment, _) => feature(game, state, segment, PartKind::Field),
        Place::Tower(_) => Feature::Other { kind: "tower" },
        Place::Acrobats(_) => Feature::Other { kind: "acrobats" },
        Place::Castle(_) => Feature::Other { kind: "castle" },
    };
    Standing {
        seat: figure.seat.index(),
        at: At(state.cell_of(figure).xy()),
        figure: format!("{} {}", figure_word(figure.kind), game.spot_words(state, figure)),
        feature,
        fairy: figure.has_fairy,
    }
}

fn feature<'a>(
    game: &'a Carcassonne,
    state: &State,
    segment: Segment,
    kind: PartKind,
) -> Feature<'a> {
    let feature = state.features.get(segment);
    let mut cells: Vec<_> =
        state.features.members(segment).map(|member| state.tile_of(member).cell.xy()).collect();
    cells.sort_unstable();
    cells.dedup();
    let root = state.features.root(segment);
    let marks = || {
        let scored = Scored::feature(state, &root, kind);
        let own = game.reckon(state).marks_on(&scored);
        own.map(|(mark, _)| game.marks.rule(mark).name.as_str()).collect()
    };
    Feature::Joined {
        kind: kind_word(kind),
        tiles: cells.len(),
        open: feature.open_ends(),
        shields: if kind == PartKind::City { feature.shields() } else { 0 },
        meeples: Seat::all(game.players()).map(|seat| feature.meeples(seat)).collect(),
        cells: cells.into_iter().map(At).collect(),
        marks: game.marks.has_own().then(marks),
        inn: kind == PartKind::Road && feature.is_raised(kind),
        cathedral: kind == PartKind::City && feature.is_raised(kind),
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Choice {
    Lay {
        at: At,
        rotation: u8,
        #[serde(skip_serializing_if = "Option::is_none")]
        bridge: Option<String>,
    },
    Discard {
        discard: bool,
    },
    Worded(Pairs<&'static str, String>),
}

pub(super) fn choice(game: &Carcassonne, state: &State, choice: Move) -> impl Serialize + use<> {
    if let Move::Lay { cell, rotation } = choice {
        let bridge = bridges::needed(game, state, cell, state.turn.drawn.turned(rotation));
        Choice::Lay { at: At(cell.xy()), rotation, bridge: bridge.map(bridge_words) }
    } else if choice == Move::Discard {
        Choice::Discard { discard: true }
    } else {
        let decision = state.turn.step.decision().unwrap_or_default();
        Choice::Worded(Pairs(vec![(decision, game.move_words(state, choice))]))
    }
}
