//! Rough guesses at what a figure or a fief is worth, which need no survey of the board.
//! Networks take them as inputs, so they may not change.

use crate::carcassonne::expansions::castles::Castle;
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::marks::{Payee, Scored};
use crate::carcassonne::tally::Source;
use crate::carcassonne::tiles::{Mark, PartKind};
use crate::carcassonne::{Carcassonne, State};
use crate::grid::{Cell, Region, Segment};

/// The points that go with a figure if it is taken off the board.
pub(super) fn stake(game: &Carcassonne, state: &State, figure: &Figure) -> f32 {
    let rules = &game.rules;
    if let Some(flock) =
        state.players[figure.seat].flock.filter(|_| figure.kind == FigureKind::Shepherd)
    {
        return (flock.tokens.sheep() as i32 * rules.sheep_points) as f32;
    }
    match figure.place {
        Place::Part { segment, kind } if figure.weight > 0 => {
            let feature = state.features.get(segment);
            let share = f32::from(figure.weight) / f32::from(feature.meeples(figure.seat));
            share
                * match kind {
                    PartKind::Field => {
                        rules.field_points as f32 * (1.0 + feature.segments().min(30) as f32 / 10.0)
                    }
                    PartKind::City | PartKind::Road => {
                        0.75 * finished_worth(game, state, segment, kind)
                    }
                }
        }
        Place::Cloister { missing, .. } => {
            ((9 - i32::from(missing) / 2) * rules.monastery_points) as f32
        }
        Place::Acrobats(_) => rules.acrobat_points as f32,
        Place::Part { .. } | Place::Tower(_) | Place::Castle(_) | Place::Corner(..) => 1.0,
    }
}

/// With one more tile, to finish it.
fn finished_worth(game: &Carcassonne, state: &State, segment: Segment, kind: PartKind) -> f32 {
    let feature = state.features.get(segment);
    let (source, tile, shield) = game.rates(kind, feature.is_raised(kind), true);
    let tiles = feature.segments() as i32 + 1;
    let small = i32::from(source == Source::CITIES && tiles == 2) * game.rules.small_city_extra();
    let usual = tiles * tile + feature.shields() as i32 * shield + small;
    if !game.marks.any_on_parts {
        return usual as f32;
    }
    let root = state.features.root(segment);
    let marks = game.reckon(state).worth(&Scored::feature(state, &root, kind), Payee::Scorers);
    (usual + marks.finished).max(0) as f32
}

/// The most that something unfinished in a castle's fief promises: the less, the more it lacks.
pub(crate) fn best_in_fief(game: &Carcassonne, state: &State, castle: &Castle) -> f32 {
    let fief = castle.cells[0].around().into_iter().chain([castle.cells[0]]);
    let of_tile = |cell: Cell| {
        let tile = state.tile_at(cell)?;
        let face = game.deck.face(tile.face);
        let mut best = 0.0_f32;
        for part in face.built_parts() {
            let segment = tile.first.part(part);
            let kind = face.kind(part);
            let ends = state.features.get(segment).open_ends() as f32;
            let sides = if kind == PartKind::City { ends / 2.0 } else { ends };
            if sides > 0.0 {
                best = best.max(finished_worth(game, state, segment, kind) * 3.0 / (2.0 + sides));
            }
        }
        if face.marks.has(Mark::Monastery)
            && let missing @ 1.. = state.empty_around(cell)
        {
            best = best
                .max((9 * game.rules.monastery_points) as f32 * 4.0 / (3.0 + f32::from(missing)));
        }
        Some(best)
    };
    fief.filter(|&cell| castle.has_in_fief(cell)).filter_map(of_tile).fold(0.0, f32::max)
}
