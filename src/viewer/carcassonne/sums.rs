//! Awards as sums that a player can check on the board: "3 tiles × 2 + 1 shield × 2".
//!
//! A sum restates no rule. It counts what is on the table, and takes the points from the award.

use std::fmt;

use crate::carcassonne::events::{Award, Subject};
use crate::carcassonne::figures::{Figure, Place};
use crate::carcassonne::tally::Source;
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Carcassonne, State};
use crate::grid::Segment;

const TILES: [&str; 2] = ["tile", "tiles"];
const CITIES: [&str; 2] = ["finished city", "finished cities"];

/// One part of a sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Term {
    /// So many things, with their noun in the singular and the plural.
    Counted { count: i32, noun: [&'static str; 2], points: i32 },
    /// Completes "3 for ...".
    Bonus { what: String, points: i32 },
}

impl Term {
    pub(super) fn points(&self) -> i32 {
        let (Self::Counted { points, .. } | Self::Bonus { points, .. }) = self;
        *points
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Bonus { ref what, points } => write!(f, "{points} for {what}"),
            Self::Counted { count, noun, points } => {
                let noun = noun[usize::from(count != 1)];
                if points == count {
                    write!(f, "{count} {noun}")
                } else if count != 0 && points % count == 0 {
                    write!(f, "{count} {noun} × {}", points / count)
                } else {
                    write!(f, "{points} for {count} {noun}")
                }
            }
        }
    }
}

/// The terms of one seat's awards for one thing. `state` is the position just after them.
pub(super) fn terms(game: &Carcassonne, state: &State, awards: &[Award]) -> Vec<Term> {
    let alike = awards.chunk_by(|a, b| a.source == b.source);
    let mut terms: Vec<Term> = alike.flat_map(|alike| of_source(game, state, alike)).collect();
    if terms.iter().any(|term| term.points() != 0) {
        terms.retain(|term| term.points() != 0);
    } else {
        terms.truncate(1);
    }
    terms
}

/// Only meeples at a circus and acrobats come several at once.
fn of_source(game: &Carcassonne, state: &State, awards: &[Award]) -> Vec<Term> {
    let Award { source, subject, .. } = awards[0];
    let points = awards.iter().map(|award| award.points).sum();
    let counted = |count, noun| vec![Term::Counted { count, noun, points }];
    let bonus = |what: &str| vec![Term::Bonus { what: what.to_owned(), points }];
    if let Some(rule) = game.marks.of_source(source).filter(|rule| !rule.replaces()) {
        return match rule.published {
            Some(published) => counted(points / rule.points, published.noun),
            None => bonus(&rule.one()),
        };
    }
    match subject {
        Subject::Feature(..) if source == Source::PIGS => bonus("the pig"),
        Subject::Feature(field, PartKind::Field) => harvest(game, state, field, points),
        Subject::Feature(root, kind) => built(game, state, root, kind, points),
        Subject::Flock { sheep, .. } => counted(sheep, ["sheep"; 2]),
        Subject::Goods(_) => bonus("having the most"),
        Subject::Turn => bonus("beginning a turn with her"),
        Subject::Figure(figure) => of_figure(game, state, figure, awards),
    }
}

fn of_figure(game: &Carcassonne, state: &State, figure: Figure, awards: &[Award]) -> Vec<Term> {
    let points = awards.iter().map(|award| award.points).sum();
    let counted = |count, noun| vec![Term::Counted { count, noun, points }];
    let bonus = |what: &str| vec![Term::Bonus { what: what.to_owned(), points }];
    let cell = state.cell_of(&figure);
    match (awards[0].source, figure.place) {
        (Source::FAIRY, _) => bonus("the fairy"),
        (Source::CIRCUS, _) => counted(awards.len() as i32, ["figure near it", "figures near it"]),
        (Source::ACROBATS, _) => counted(awards.len() as i32, ["acrobat", "acrobats"]),
        (Source::RINGMASTERS, _) => {
            let noun = ["show near the ringmaster", "shows near the ringmaster"];
            counted(state.expanded.shows.near(cell), noun)
        }
        (_, Place::Corner(field, _)) => harvest(game, state, field, points),
        (_, Place::Castle(_)) => bonus("what is finished beside it"),
        (_, Place::Cloister { .. } | Place::Part { .. } | Place::Tower(_) | Place::Acrobats(_)) => {
            counted(figure.monk().map_or(0, |monk| monk.tiles()), TILES)
        }
    }
}

/// A city or a road.
fn built(
    game: &Carcassonne,
    state: &State,
    root: Segment,
    kind: PartKind,
    points: i32,
) -> Vec<Term> {
    let feature = state.features.get(root);
    let (_, _, each_shield) = game.rates(kind, feature.is_raised(kind), feature.is_closed());
    let shields = feature.shields() as i32;
    let for_shields = shields * each_shield;
    vec![
        Term::Counted { count: state.tiles_of(root), noun: TILES, points: points - for_shields },
        Term::Counted { count: shields, noun: ["shield", "shields"], points: for_shields },
    ]
}

fn harvest(game: &Carcassonne, state: &State, field: Segment, points: i32) -> Vec<Term> {
    let for_castles = game.castle_harvest(state, field);
    let cities = game.finished_cities(state, field);
    vec![
        Term::Counted { count: cities, noun: CITIES, points: points - for_castles },
        Term::Bonus { what: "castles among them".to_owned(), points: for_castles },
    ]
}
