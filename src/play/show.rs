//! A game as the page is sent it. `page/types.js` describes the keys.
//!
//! The keys `svg`, `symbols`, `pictures` and those that end in `Html` hold markup, in which users'
//! text is escaped. All else is text.

use std::collections::HashMap;

use maud::Markup;
use serde_json::{Value, json};

use super::correction::Correction;
use super::live::LiveGame;
use super::prompt::{Choice, Hosted, Item, Look, Prompt};
use super::task::Task;
use crate::game::{Next, Seat};
use crate::grid::Cell;
use crate::input::plain;
use crate::viewer::{self, Note, Painting, Piece, Scene, Standing, Told};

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
        let label = plain(&label);
        let picture = self.number(picture);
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
            Look::Leave => json!({ "kind": "leave" }),
            Look::Card(card) => json!({
                "kind": "card",
                "picture": self.number(card.picture),
                "copies": card.copies,
                "facets": card.facets,
                "words": card.words,
            }),
        };
        json["id"] = id.into();
        json["label"] = plain(&choice.label).into();
        json["detail"] = plain(&choice.detail).into();
        json["refusal"] = choice.effect.err().into();
        json
    }

    fn marks(&mut self, marks: Vec<Piece>) -> Value {
        let mark = |Piece { layer, cell, svg }| json!({ "layer": layer, "cell": xy(cell), "picture": self.number(svg) });
        marks.into_iter().map(mark).collect()
    }

    fn note(&mut self, Note { sentence, marks }: Note) -> Value {
        json!({ "sentence": plain(&sentence), "marks": self.marks(marks) })
    }

    fn task(&mut self, Task { title, lines, tiles, spoiler, buttons }: Task) -> Value {
        let button = |(label, request)| json!({ "label": label, "request": request });
        json!({
            "title": plain(&title),
            "lines": lines.iter().map(|line| plain(line)).collect::<Value>(),
            "tiles": tiles.into_iter().map(|tile| self.number(tile)).collect::<Value>(),
            "spoiler": spoiler.map(|note| self.note(note)),
            "buttons": buttons.into_iter().map(button).collect::<Value>(),
        })
    }

    fn told(&mut self, seat: Option<Seat>, told: Told) -> Value {
        let notes: Value = told.notes.into_iter().map(|note| self.note(note)).collect();
        json!({
            "seat": seat.map(Seat::index),
            "tiles": told.tiles.into_iter().map(|tile| self.number(tile)).collect::<Value>(),
            "sentence": plain(&told.sentence),
            "notes": notes,
            "changed": told.changed.into_iter().map(xy).collect::<Vec<_>>(),
            "traces": self.marks(told.traces),
        })
    }
}

impl<G: Hosted> LiveGame<G> {
    fn status(&self) -> &'static str {
        match self.next() {
            _ if self.is_tried() => "tried",
            Next::Over => "over",
            Next::Draw => "draw",
            Next::Move(_) if self.asked().is_ok() => "move",
            Next::Move(seat) if self.seats[seat.index()].is_person() => "handover",
            Next::Move(_) if self.is_stalled => "stalled",
            Next::Move(_) => "bot",
        }
    }

    fn seats_json(&self, standings: Vec<Standing>) -> Value {
        let game = self.game();
        let winners = (self.next() == Next::Over).then(|| self.session.outcome().winners);
        let seat_json = |(seat, standing): (Seat, Standing)| {
            json!({
                "name": self.names.of(seat),
                "colour": G::SEATS[seat.index()].1,
                "player": plain(&self.origin.seats[seat.index()]),
                "isPerson": self.seats[seat.index()].is_person(),
                "hasWon": winners.is_some_and(|winners| winners.contains(seat)),
                "score": standing.score,
                "holdingsHtml": standing.holdings.0,
            })
        };
        Seat::all(game.players()).zip(standings).map(seat_json).collect()
    }

    pub(super) fn json(&self) -> Value {
        let game = self.game();
        let mut pictures = Pictures::default();
        let Scene { pieces, standings, turns, progress, details, ending } =
            self.painter.scene(&self.replay, self.viewer());
        let holder = self.viewer().filter(|_| ending.is_none());
        let view = holder.map(|seat| game.view(self.session.state(), seat));
        let items = view.map(|view| game.items(&self.painter, view, self.asked().is_ok()));
        let items: Value = items.into_iter().flatten().map(|item| pictures.item(item)).collect();
        let Prompt { question, remark, choices } = self.prompt().unwrap_or_else(|_| Prompt::none());
        let choices: Value =
            choices.into_iter().enumerate().map(|choice| pictures.choice(choice)).collect();
        let turns: Value =
            turns.into_iter().map(|(seat, told)| pictures.told(Some(seat), told)).collect();
        let ending = ending.map(|told| pictures.told(None, told));
        let task = self.attempt.as_ref().map(|attempt| self.task_of(attempt));
        let task = task.or_else(|| self.correction.as_ref().map(Correction::task));
        let task = task.map(|task| pictures.task(task));
        let drawn = pieces.iter().map(|piece| &piece.svg.0).chain(&pictures.all);
        let key = viewer::Key::of(game);
        let legend = key.list(&drawn.map(String::as_str).collect::<String>());
        let piece =
            |Piece { layer, cell, svg }| json!({ "layer": layer, "cell": xy(cell), "svg": svg.0 });
        let stop = self.stop().map(|stop| {
            let others: Vec<usize> = stop.others.into_iter().map(Seat::index).collect();
            json!({ "next": stop.next.map(Seat::index), "others": others })
        });
        json!({
            "title": G::TITLE,
            "aim": G::AIM,
            "lessons": game.lessons(),
            "houseRules": game.changed_rules().iter().map(viewer::house_rule).collect::<Value>(),
            "file": plain(&self.file.path().display().to_string()),
            "isTable": self.resumption.table,
            "status": self.status(),
            "toMove": self.next().mover().map(Seat::index),
            "isBetweenTurns": game.letting_go(self.session.state()).is_some(),
            "stop": stop,
            "seats": self.seats_json(standings),
            "question": plain(&question),
            "remark": plain(&remark),
            "items": items,
            "choices": choices,
            "pictures": pictures.all,
            "symbols": key.symbols().0,
            "pieces": pieces.into_iter().map(piece).collect::<Value>(),
            "turns": turns,
            "progress": progress,
            "detailsHtml": details.0,
            "legendHtml": legend.0,
            "caveats": game.caveats().iter().map(|caveat| plain(caveat)).collect::<Value>(),
            "ending": ending,
            "canUndo": self.undo_point().is_some(),
            "task": task,
            "mayCorrect": self.resumption.table && self.correction.is_none(),
            "mayReview": self.may_review(),
            "notice": self.file.notice(),
        })
    }
}
