//! A game as the page is sent it. `page/types.js` describes the keys.
//!
//! The keys `svg`, `symbols`, `pictures` and those that end in `Html` hold markup, in which users'
//! text is escaped. All else is text.

use std::collections::HashMap;

use maud::Markup;
use serde_json::{Value, json};

use super::live::LiveGame;
use super::prompt::{Choice, Hosted, Item, Look};
use crate::game::{Next, Seat};
use crate::grid::Cell;
use crate::input::plain;
use crate::report::viewer::{self, Piece, Scene, ToldTurn};

fn xy(cell: Cell) -> [i32; 2] {
    [cell.x(), cell.y()]
}

/// Drawings by number, since a hand has hundreds of moves and few pictures.
#[derive(Default)]
struct Pictures {
    all: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Pictures {
    fn number(&mut self, picture: Markup) -> usize {
        *self.numbers.entry(picture.0).or_insert_with_key(|svg| {
            self.all.push(svg.clone());
            self.all.len() - 1
        })
    }

    fn item(&mut self, Item { key, label, picture, copies, group, is_tile }: Item) -> Value {
        let (label, picture) = (plain(&label), self.number(picture));
        json!({
            "key": key, "label": label, "picture": picture, "copies": copies, "group": group,
            "isTile": is_tile,
        })
    }

    fn choice<G: Hosted>(&mut self, (id, choice): (usize, Choice<G>)) -> Value {
        let mut json = match choice.look {
            Look::Board(item, sketch) => json!({
                "kind": if sketch.spot.is_some() { "spot" } else { "tile" },
                "item": item,
                "cell": xy(sketch.cell),
                "spot": sketch.spot.unwrap_or([50.0; 2]),
                "picture": self.number(sketch.svg),
            }),
            Look::Button => json!({ "kind": "button" }),
            Look::Decline => json!({ "kind": "decline" }),
            Look::Card(card) => json!({
                "kind": "card",
                "picture": self.number(card.picture),
                "copies": card.copies,
                "facets": card.facets,
                "words": card.words,
            }),
        };
        (json["id"], json["label"]) = (id.into(), plain(&choice.label).into());
        json["refusal"] = choice.effect.err().into();
        json
    }
}

impl<G: Hosted> LiveGame<G> {
    fn status(&self) -> &'static str {
        match self.next() {
            Next::Over => "over",
            Next::Draw => "draw",
            Next::Move(_) if self.asked().is_ok() => "move",
            Next::Move(seat) if self.seats[seat.index()].is_person() => "handover",
            Next::Move(_) if self.is_stalled => "stalled",
            Next::Move(_) => "bot",
        }
    }

    pub(super) fn json(&self) -> Value {
        let (game, viewer, mut pictures) = (self.game(), self.viewer(), Pictures::default());
        let Scene { mut pieces, standings, turns, progress, details, ending } =
            game.scene(&self.art, &self.replay, viewer);
        pieces.sort_by_key(|piece| piece.layer);
        let view = viewer.map(|seat| game.view(self.session.state(), seat));
        let items = view.filter(|_| ending.is_none());
        let items = items.map(|view| game.items(&self.art, view, self.asked().is_ok()));
        let items = Value::from_iter(items.into_iter().flatten().map(|it| pictures.item(it)));
        let (question, choices) = self.prompt().unwrap_or_default();
        let choices =
            Value::from_iter(choices.into_iter().enumerate().map(|it| pictures.choice(it)));
        let drawn = pieces.iter().map(|it| &it.svg.0).chain(&pictures.all);
        let legend = viewer::legend::<G>(&String::from_iter(drawn.map(String::as_str)));
        let winners = ending.as_ref().map(|_| game.outcome(self.session.state()).winners);
        let seats = Seat::all(game.players()).zip(standings).map(|(seat, standing)| {
            let ((name, colour), occupant) = (G::SEATS[seat.index()], &self.seats[seat.index()]);
            json!({
                "name": name,
                "colour": colour,
                "player": occupant.name,
                "isPerson": occupant.is_person(),
                "hasWon": winners.is_some_and(|winners| winners.contains(seat)),
                "score": standing.score,
                "holdingsHtml": standing.holdings.0,
            })
        });
        let piece = |it: Piece| json!({ "layer": it.layer, "cell": xy(it.cell), "svg": it.svg.0 });
        let turn = |it: ToldTurn| {
            let cells = |cells: Vec<Cell>| Vec::from_iter(cells.into_iter().map(xy));
            json!({
                "seat": it.seat.index(),
                "sentence": plain(&it.sentence),
                "changed": cells(it.changed),
                "scored": cells(it.scored),
            })
        };
        json!({
            "title": G::TITLE,
            "aim": G::AIM,
            "file": plain(&self.file.path().display().to_string()),
            "status": self.status(),
            "toMove": match self.next() {
                Next::Move(seat) => Some(seat.index()),
                Next::Draw | Next::Over => None,
            },
            "seats": Value::from_iter(seats),
            "question": plain(&question),
            "items": items,
            "choices": choices,
            "pictures": pictures.all,
            "symbols": G::SYMBOLS,
            "pieces": Value::from_iter(pieces.into_iter().map(piece)),
            "turns": Value::from_iter(turns.into_iter().map(turn)),
            "progress": progress,
            "detailsHtml": details.0,
            "legendHtml": legend.0,
            "caveats": Value::from_iter(game.caveats().iter().map(|it| plain(it))),
            "ending": ending,
            "canUndo": self.undo_point().is_some(),
            "mayReview": self.may_review(),
            "notice": self.notice,
        })
    }
}
