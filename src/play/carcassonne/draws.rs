//! Table mode: what can have been drawn.
//!
//! Nobody at a table sees the tile under a hill, yet a record must name one. It gets a stand-in,
//! which is changed whenever that tile turns up after all. No position depends on it.

use maud::html;

use super::super::prompt::{Card, Choice, Look, Prompt};
use super::search;
use crate::carcassonne::bag::{Token, Tokens, WOLF};
use crate::carcassonne::deck::{KindId, Layer};
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::{Provenance, Terrain};
use crate::carcassonne::{Carcassonne, Draw, State};
use crate::game::{Event, Game};
use crate::viewer::carcassonne::Painter;

/// The tiles that can be on top of the pile at some time.
#[derive(Clone, Copy)]
struct Top {
    layer: Layer,
    has_dragons: bool,
}

impl Top {
    fn holds(self, layer: Layer) -> bool {
        layer == self.layer
            || layer == Layer::Dragon && self.layer == Layer::Land && self.has_dragons
    }
}

/// A position, with what is known of the tiles under its hills.
struct Table<'a> {
    game: &'a Carcassonne,
    state: State,
    /// In the order of play, each with its place among the events.
    buried: Vec<(usize, Top)>,
}

impl<'a> Table<'a> {
    /// A burial that is due counts as made.
    fn after(game: &'a Carcassonne, events: &[Event<Carcassonne>]) -> Self {
        let mut table = Self { game, state: game.start().clone(), buried: Vec::new() };
        for place in 0..=events.len() {
            if table.state.turn.step == Step::Bury {
                table.buried.push((place, table.top()));
            }
            events.get(place).iter().for_each(|event| event.apply(game, &mut table.state));
        }
        table
    }

    fn top(&self) -> Top {
        let lasts = |&layer: &Layer| {
            let kinds = self.game.deck.kinds().filter(|(_, kind)| kind.layer == layer);
            let unseen: usize = kinds.map(|(id, _)| usize::from(self.state.pile.count(id))).sum();
            unseen > self.buried.iter().filter(|(_, top)| top.layer == layer).count()
        };
        let layer = [Layer::River, Layer::Lake].into_iter().find(lasts).unwrap_or(Layer::Land);
        Top { layer, has_dragons: self.state.pile.set_aside == 0 }
    }

    /// A tile for each hill, if enough stay unseen once `drawn` is. An earlier hill has no more to
    /// choose from than a later one of its layer, so any tile that it can take will do.
    fn stand_ins(&self, drawn: Option<KindId>) -> Option<Vec<KindId>> {
        let mut taken: Vec<_> = drawn.into_iter().collect();
        for (_, top) in &self.buried {
            let is_left = |id| {
                usize::from(self.state.pile.count(id))
                    > taken.iter().filter(|&&kind| kind == id).count()
            };
            let mut kinds = self.game.deck.kinds();
            let (found, _) = kinds.find(|&(id, kind)| top.holds(kind.layer) && is_left(id))?;
            taken.push(found);
        }
        Some(taken.split_off(drawn.iter().count()))
    }

    fn tiles(&self, painter: &Painter) -> Vec<Choice<Carcassonne>> {
        let top = self.top();
        let unseen = |id| usize::from(self.state.pile.count(id));
        let kinds = self.game.deck.kinds().filter(|&(id, kind)| {
            unseen(id) > 0 && top.holds(kind.layer) && self.stand_ins(Some(id)).is_some()
        });
        let mut kinds: Vec<_> = kinds.collect();
        let count =
            |sides: [Terrain; 4], terrain| sides.iter().filter(|&&side| side == terrain).count();
        kinds.sort_by_key(|(_, kind)| {
            [Terrain::City, Terrain::Road].map(|terrain| count(kind.tile.shape.sides, terrain))
        });
        let cards = kinds.into_iter().map(|(id, kind)| {
            let shape = &kind.tile.shape;
            let mut facets = vec![
                ("City sides", count(shape.sides, Terrain::City).to_string()),
                ("Road sides", count(shape.sides, Terrain::Road).to_string()),
            ];
            facets.extend(shape.drawn_marks().into_iter().map(|mark| ("With", mark.to_owned())));
            let words = search::words(&kind.tile);
            let card = Card { picture: painter.picture(id, 0), copies: unseen(id), facets, words };
            choice(Drawn::Tile(id), kind.tile.id.clone(), card)
        });
        cards.collect()
    }
}

fn choice(drawn: Drawn, label: String, card: Card) -> Choice<Carcassonne> {
    let effect = Ok(vec![Event::Draw(Draw(drawn))]);
    Choice { effect, label, detail: String::new(), look: Look::Card(card) }
}

fn tokens(all: Tokens, drawn: fn(Token) -> Drawn, noun: &str) -> Vec<Choice<Carcassonne>> {
    let card = |(token, copies): (Token, u8)| {
        let (label, sign, ground, ink) = match token {
            WOLF => ("wolf".to_owned(), "W".to_owned(), "#333", "#fff"),
            _ => (format!("{noun} {token}"), token.to_string(), "#fff", "#222"),
        };
        let picture = html! {
            circle cx="50" cy="50" r="44" fill=(ground) stroke="#555" stroke-width="3" {}
            text x="50" y="67" text-anchor="middle" font-size="48" font-weight="bold" fill=(ink) { (sign) }
        };
        let words = vec![sign.to_lowercase(), label.clone()];
        choice(drawn(token), label, Card { picture, copies: copies.into(), facets: vec![], words })
    };
    all.kinds().map(card).collect()
}

pub(super) fn prompt(painter: &Painter, events: &[Event<Carcassonne>]) -> Prompt<Carcassonne> {
    let Painter { game, names, .. } = painter;
    let table = Table::after(game, events);
    let state = &table.state;
    let name = names.of(state.turn.seat);
    let remark =
        "No such token is left. If you hold one, an earlier entry may be wrong.".to_owned();
    if state.turn.step == Step::DrawToken {
        let choices = tokens(state.bag, Drawn::Token, "sheep:");
        return Prompt { question: format!("Which token did {name} draw?"), remark, choices };
    }
    if state.turn.step != Step::DrawTile {
        let choices = tokens(state.expanded.animals, Drawn::Animal, "points:");
        let question = "Which animal was under the big top?".to_owned();
        return Prompt { question, remark, choices };
    }
    let was_discarded =
        !game.has_hands() && matches!(events.last(), Some(Event::Draw(Draw(Drawn::Tile(_)))));
    let question = if was_discarded {
        format!("That tile fits nowhere, and is discarded. Which did {name} draw next?")
    } else {
        format!("Which tile did {name} draw?")
    };
    Prompt { question, remark: missing_tile(game), choices: table.tiles(painter) }
}

/// Whose slip it may be if a tile is not on offer.
fn missing_tile(game: &Carcassonne) -> String {
    let tiles = game.deck.kinds().map(|(_, kind)| &kind.tile);
    let unsure = tiles.filter(|tile| tile.provenance != Provenance::Confirmed).count();
    let cause = if unsure == 0 {
        "If yours is still missing, an earlier entry may be wrong.".to_owned()
    } else {
        format!(
            "If yours is still missing, the fault may be ours: {unsure} of these tile shapes are a \
             reconstruction, not read from the box. \"My tile is not here\" lets you \
             correct one. Otherwise an earlier entry may be wrong."
        )
    };
    format!("No unseen tile matches. Try fewer words or filters. {cause}")
}

pub(super) fn with_stand_ins(
    game: &Carcassonne,
    events: &[Event<Carcassonne>],
) -> Vec<Event<Carcassonne>> {
    let table = Table::after(game, events);
    let mut events = events.to_vec();
    let stand_ins = table.stand_ins(None).expect("no tile is drawn that a hill needs");
    for (&(place, _), kind) in table.buried.iter().zip(stand_ins) {
        events.splice(place..events.len().min(place + 1), [Event::Draw(Draw(Drawn::Buried(kind)))]);
    }
    events
}
