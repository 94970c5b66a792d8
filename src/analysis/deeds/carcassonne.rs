//! What each move of Carcassonne does.

// A new move must be described by name.
#![deny(clippy::wildcard_enum_match_arm)]

use super::{Described, phrase, places, third_person};
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::moves::Spot;
use crate::carcassonne::notation::words::{figure_word, kind_word};
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Axis, Carcassonne, FigureId, Move, Part, State};
use crate::game::Seat;
use crate::grid::Cell;
use crate::words::{capital, points, spaced};

pub(crate) struct Deed<'a> {
    game: &'a Carcassonne,
    /// The position before the move.
    state: &'a State,
    verb: &'static str,
    /// The words between the verb and the target.
    object: String,
    pub(crate) target: Target,
    /// What a player picks up to make the move, unless that is a tile or nothing.
    pub(crate) tool: Option<Tool>,
}

#[derive(Clone, Copy)]
pub(crate) struct Tool {
    pub(crate) name: &'static str,
    /// The id of its drawing.
    pub(crate) symbol: &'static str,
}

#[derive(Clone, Copy)]
pub(crate) enum Target {
    Nothing,
    /// Where the tile is laid, and its rotation.
    Tile(Cell, u8),
    Flock,
    /// A new figure, as it would stand.
    Placed(Figure),
    /// One that is on the board already.
    Standing(Figure),
    /// A tile on the board, or the symbol on it that has this id.
    Cell(Cell, Option<&'static str>),
    /// These two are on the new tile.
    Bridge(Axis),
    SmallCity(Part),
    /// Who holds a prisoner.
    Holder(Seat),
}

pub(crate) fn noun(kind: FigureKind) -> String {
    spaced(figure_word(kind))
}

/// `a meeple`, or `the abbot`: a seat has one of every other kind.
fn one(kind: FigureKind) -> String {
    format!("{} {}", if kind == FigureKind::Meeple { "a" } else { "the" }, noun(kind))
}

/// Where a spot of the tile that takes figures is on the board.
fn place_of(game: &Carcassonne, state: &State, spot: Spot) -> Place {
    let tile = state.target();
    let face = game.deck.face(tile.face);
    match spot {
        Spot::Part(Part(part)) => {
            Place::Part { segment: tile.first.part(part), kind: face.kind(part) }
        }
        Spot::Cloister => Place::Cloister {
            cell: tile.cell,
            garden: face.marks.has(Mark::Garden),
            missing: state.empty_around(tile.cell),
        },
    }
}

impl<'a> Deed<'a> {
    pub(crate) fn of(game: &'a Carcassonne, state: &'a State, choice: Move) -> Self {
        let aimed = |verb, object: &str, target| Self {
            game,
            state,
            verb,
            object: object.to_owned(),
            target,
            tool: None,
        };
        let bare = |verb, object: &str| aimed(verb, object, Target::Nothing);
        let put = |kind, place| {
            let target = Target::Placed(game.figure(state, kind, place));
            let word = figure_word(kind);
            aimed("put", &format!("{} on", one(kind)), target).with(word, word)
        };
        let standing = |id: FigureId| Target::Standing(state.figures[id.index()]);
        match choice {
            Move::Pick(tile) => bare("pick", &game.tile_words(tile.0)),
            Move::Lay { cell, rotation } => aimed("lay", "", Target::Tile(cell, rotation)),
            Move::Discard => bare("discard", "the tile"),
            Move::Grow => aimed("grow", "", Target::Flock),
            Move::Herd => aimed("herd", "", Target::Flock),
            Move::Meeple(_)
            | Move::Monk
            | Move::Abbot
            | Move::Shepherd(_)
            | Move::BigMeeple(_)
            | Move::BigMonk
            | Move::Ringmaster(_)
            | Move::RingmasterMonk
            | Move::Builder(_)
            | Move::Pig(_) => {
                let (kind, spot) = choice.placing().expect("these moves place a figure");
                put(kind, place_of(game, state, spot))
            }
            Move::Barn(corner) => {
                put(FigureKind::Barn, Place::Corner(state.newest().first, corner))
            }
            Move::OnTower(kind, cell) => put(kind, Place::Tower(cell)),
            Move::Acrobat(cell) => Self {
                object: "an acrobat on".to_owned(),
                ..put(FigureKind::Meeple, Place::Acrobats(cell))
            },
            Move::NoFigure => bare("place", "no figure"),
            Move::RecallAbbot => bare("take", "the abbot back"),
            Move::Portal => bare("use", "the portal"),
            Move::PortalTo(cell) => {
                aimed("take", "the portal to the tile at", Target::Cell(cell, None))
                    .with("portal", "portal")
            }
            Move::ScorePyramid(cell) => {
                aimed("score", "the pyramid at", Target::Cell(cell, Some("acrobats")))
                    .with("score acrobats", "acrobats")
            }
            Move::Fairy(id) => aimed("move", "the fairy to", standing(id)).with("fairy", "fairy"),
            Move::Princess(id) => {
                aimed("have", "the princess send home", standing(id)).with("princess", "princess")
            }
            Move::Dragon(cell) => aimed("move", "the dragon to", Target::Cell(cell, None))
                .with("dragon", "the-dragon"),
            Move::Floor(cell) => {
                aimed("add", "a floor to the tower at", Target::Cell(cell, Some("tower")))
                    .with("tower floor", "floors")
            }
            Move::Capture(id) if state.figures[id.index()].seat == state.turn.owner => {
                aimed("use", "the tower to send home", standing(id)).with("capture", "floors")
            }
            Move::Capture(id) => aimed("capture", "", standing(id)).with("capture", "floors"),
            Move::Exchange(kind) => bare("ask", &format!("for {} in exchange", one(kind))),
            Move::Ransom(kind, holder) => {
                let object = format!("{} to free {} from", points(game.rules.ransom), one(kind));
                aimed("pay", &object, Target::Holder(holder))
            }
            Move::Bridge(axis) => {
                aimed("build", "a bridge from", Target::Bridge(axis)).with("bridge", "bridge")
            }
            Move::Castle(part) => {
                aimed("make", "a castle of", Target::SmallCity(part)).with("castle", "castle")
            }
            Move::Decline if state.turn.step == Step::Capture => bare("capture", "nobody"),
            Move::Decline => bare("turn", &format!("down the {}", game.heading(state).0)),
        }
    }

    fn with(self, name: &'static str, symbol: &'static str) -> Self {
        Self { tool: Some(Tool { name, symbol }), ..self }
    }

    /// The cell that it names, apart from that of a tile which is laid.
    pub(crate) fn elsewhere(&self) -> Option<Cell> {
        match self.target {
            Target::Placed(Figure {
                place: Place::Tower(cell) | Place::Acrobats(cell), ..
            })
            | Target::Cell(cell, _) => Some(cell),
            Target::Standing(figure) => Some(self.state.cell_of(&figure)),
            Target::Nothing
            | Target::Tile(..)
            | Target::Flock
            | Target::Placed(_)
            | Target::Bridge(_)
            | Target::SmallCity(_)
            | Target::Holder(_) => None,
        }
    }

    pub(crate) fn in_full(&self) -> String {
        phrase(&[self.verb, &self.object, &self.target_in_full()])
    }

    fn target_in_full(&self) -> String {
        let Self { game, state, .. } = *self;
        let at = self.elsewhere().map_or(String::new(), |cell| format!(" at {cell}"));
        match self.target {
            Target::Nothing => String::new(),
            Target::Tile(cell, rotation) => {
                format!("the tile at {cell}{}", places::rotation(game, state.turn.drawn, rotation))
            }
            Target::Flock => {
                let shepherds = state.field_of(state.turn.seat).unwrap_or_default().shepherds();
                let shared = if shepherds.len() > 1 { "shared " } else { "" };
                format!("the {shared}flock of {}", state.flock(state.turn.seat).unwrap_or(0))
            }
            Target::Placed(figure) => format!("the {}{at}", game.place_name(state, figure.place)),
            // Only acrobats can share a place with their like.
            Target::Standing(Figure { place: Place::Acrobats(_), seat, .. }) => {
                format!("an acrobat of player {}{at}", seat.index() + 1)
            }
            Target::Standing(figure) => {
                let place = game.place_name(state, figure.place);
                format!("the {} on the {place}{at}", noun(figure.kind))
            }
            Target::Cell(cell, _) => cell.to_string(),
            Target::Bridge(Axis::NorthSouth) => "north to south".to_owned(),
            Target::Bridge(Axis::EastWest) => "east to west".to_owned(),
            Target::SmallCity(part) => format!("the {}", places::part(game, &state.newest(), part)),
            Target::Holder(seat) => format!("player {}", seat.index() + 1),
        }
    }

    /// The rest of a sentence that begins with its player. `names` has one for each seat.
    pub(crate) fn told(&self, names: &[&str]) -> String {
        let target = match self.target {
            Target::Tile(cell, _) => format!("a tile at {cell}"),
            Target::Flock => "the flock".to_owned(),
            Target::Placed(Figure { place: Place::Part { segment, kind }, .. }) => {
                let tile = self.state.tile_of(segment);
                let bridge = self.game.deck.face(tile.face).bridge;
                let is_bridge = bridge == Some(segment.after(tile.first));
                format!("the {}", if is_bridge { "bridge" } else { kind_word(kind) })
            }
            Target::Standing(figure) => {
                let cell = self.state.cell_of(&figure);
                format!("{}'s {} at {cell}", names[figure.seat.index()], noun(figure.kind))
            }
            Target::SmallCity(_) => "the small city".to_owned(),
            Target::Holder(seat) => names[seat.index()].to_owned(),
            Target::Nothing | Target::Placed(_) | Target::Cell(..) | Target::Bridge(_) => {
                self.target_in_full()
            }
        };
        phrase(&[&third_person(self.verb), &self.object, &target])
    }
}

impl Described for Carcassonne {
    fn heading(&self, state: &State) -> (&'static str, String) {
        let step = state.turn.step;
        let key = step.decision().unwrap_or_default();
        if step == Step::Lay {
            ("placement", format!("Placement of {}", self.tile_id(state.turn.drawn)))
        } else if step == Step::Pick {
            (key, "Tile to pick".to_owned())
        } else if step == Step::Dragon {
            (key, format!("Step {} of the dragon", state.turn.expanded.walk.cells().len() + 1))
        } else {
            (key, capital(key))
        }
    }

    fn plain_words(&self, state: &State, choice: Move) -> String {
        Deed::of(self, state, choice).in_full()
    }

    fn declines(choice: Move) -> bool {
        matches!(choice, Move::NoFigure | Move::Decline)
    }
}
