//! Table mode: what can have been drawn.
//!
//! Nobody at a table sees the tile under a hill, yet a record must name one. It gets a stand-in,
//! which is changed whenever that tile turns up after all. No position depends on it.

use maud::html;

use super::super::prompt::{Card, Choice, Look};
use crate::carcassonne::bag::{Token, Tokens, WOLF};
use crate::carcassonne::deck::{KindId, Layer};
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::{Mark, Terrain, ids_of_letter};
use crate::carcassonne::{Carcassonne, Draw, State};
use crate::game::{Event, Game};
use crate::report::viewer::Pictured;
use crate::report::viewer::carcassonne::Layouts;

/// What else people call a mark.
const OTHER_WORDS: [(&str, &str); 3] =
    [("geese", "goose"), ("monastery", "cloister"), ("shield", "pennant")];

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
        let mut taken = Vec::from_iter(drawn);
        for (_, top) in &self.buried {
            let is_left = |id| {
                usize::from(self.state.pile.count(id))
                    > taken.iter().filter(|&&it| it == id).count()
            };
            let mut kinds = self.game.deck.kinds();
            let (found, _) = kinds.find(|&(id, kind)| top.holds(kind.layer) && is_left(id))?;
            taken.push(found);
        }
        Some(taken.split_off(drawn.iter().count()))
    }

    fn tiles(&self, art: &Layouts) -> Vec<Choice<Carcassonne>> {
        let (top, unseen) = (self.top(), |id| usize::from(self.state.pile.count(id)));
        let mut kinds = Vec::from_iter(self.game.deck.kinds().filter(|&(id, kind)| {
            unseen(id) > 0 && top.holds(kind.layer) && self.stand_ins(Some(id)).is_some()
        }));
        let count =
            |sides: [Terrain; 4], terrain| sides.iter().filter(|&&it| it == terrain).count();
        kinds.sort_by_key(|(_, kind)| {
            [Terrain::City, Terrain::Road].map(|terrain| count(kind.tile.shape.sides, terrain))
        });
        let cards = kinds.into_iter().map(|(id, kind)| {
            let (name, shape) = (&kind.tile.id, &kind.tile.shape);
            let mut marks = shape.marks.names(&Mark::NAMED);
            // That mark is not drawn on the tile.
            let drawn = shape.pieces.iter().map(|it| it.marks.without(Mark::NoCastle));
            marks.extend(drawn.flat_map(|it| it.names(&Mark::ON_PIECES)));
            marks.extend(shape.pieces.iter().any(|it| it.shields > 0).then_some("shield"));
            let mut facets = vec![
                ("City sides", count(shape.sides, Terrain::City).to_string()),
                ("Road sides", count(shape.sides, Terrain::Road).to_string()),
            ];
            facets.extend(marks.iter().map(|&mark| ("With", mark.to_owned())));
            let letter =
                ('a'..='x').map(String::from).find(|it| ids_of_letter(it).contains(&&**name));
            let sides = (0..4).map(|turn| shape.turned(turn).sides.map(initial).iter().collect());
            let others = OTHER_WORDS.iter().filter(|it| marks.contains(&it.0)).map(|it| it.1);
            marks.extend(Vec::from_iter(others));
            let names = name.split('-').chain([&**name]).chain(marks).map(str::to_lowercase);
            let words = names.chain(letter).chain(sides).collect();
            let card = Card { picture: art.picture(id, 0), copies: unseen(id), facets, words };
            choice(Drawn::Tile(id), name.clone(), card)
        });
        cards.collect()
    }
}

/// As a tile file writes the side.
fn initial(terrain: Terrain) -> char {
    match terrain {
        Terrain::Field => 'f',
        Terrain::Road => 'r',
        Terrain::City => 'c',
        Terrain::River => 'w',
    }
}

fn choice(drawn: Drawn, label: String, card: Card) -> Choice<Carcassonne> {
    Choice { effect: Ok(vec![Event::Draw(Draw(drawn))]), label, look: Look::Card(card) }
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

pub(super) fn prompt(
    game: &Carcassonne,
    art: &Layouts,
    events: &[Event<Carcassonne>],
) -> (String, Vec<Choice<Carcassonne>>) {
    let table = Table::after(game, events);
    let (state, name) = (&table.state, Carcassonne::SEATS[table.state.turn.seat.index()].0);
    if state.turn.step == Step::DrawToken {
        return (
            format!("Which token did {name} draw?"),
            tokens(state.bag, Drawn::Token, "sheep:"),
        );
    }
    if state.turn.step != Step::DrawTile {
        let animals = tokens(state.expanded.animals, Drawn::Animal, "points:");
        return ("Which animal was under the big top?".to_owned(), animals);
    }
    let was_discarded =
        !game.has_hands() && matches!(events.last(), Some(Event::Draw(Draw(Drawn::Tile(_)))));
    let question = match was_discarded {
        true => format!("That tile fits nowhere, and is discarded. Which did {name} draw next?"),
        false => format!("Which tile did {name} draw?"),
    };
    (question, table.tiles(art))
}

pub(super) fn with_stand_ins(
    game: &Carcassonne,
    events: &[Event<Carcassonne>],
) -> Vec<Event<Carcassonne>> {
    let (table, mut events) = (Table::after(game, events), events.to_vec());
    let stand_ins = table.stand_ins(None).expect("no tile is drawn that a hill needs");
    for (&(place, _), kind) in table.buried.iter().zip(stand_ins) {
        events.splice(place..events.len().min(place + 1), [Event::Draw(Draw(Drawn::Buried(kind)))]);
    }
    events
}
