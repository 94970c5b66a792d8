//! From the hands and turns of a record to events, verifying each one.
//!
//! A record lists no declined chances. They follow from its plays, because a seat that declines
//! is not asked again until someone else has played.

use serde_json::Value;

use super::illegal;
use super::words::{FACES, VERBS, Verb};
use crate::game::notation::{Fault, Keys, Replay};
use crate::game::{Event, Game, Next, Seat, legal_moves};
use crate::grid::Cell;
use crate::input::named;
use crate::wooly::shape::same_picture;
use crate::wooly::{Colour, Draw, Move, Placement, Stage, State, Tile, TileSet, View, Wooly};

const PLAY_KEYS: &[&str] =
    &["seat", "play", "tile", "face", "at", "rotation", "draws", "placements", "colour"];

/// The keys that a kind of play may have.
fn keys_of(verb: Verb) -> &'static [&'static str] {
    match verb {
        Verb::Lay | Verb::Extra => {
            &["seat", "play", "tile", "face", "at", "rotation", "draws", "placements"]
        }
        Verb::Wolf | Verb::Guard | Verb::Cover => &["seat", "play", "tile", "at", "draws"],
        Verb::Reveal => &["seat", "play", "at", "colour", "draws"],
        Verb::Quit | Verb::Pass => &["seat", "play"],
    }
}

pub(super) fn game(game: &Wooly, record: Keys<'_>) -> Result<Replay<Wooly>, Fault> {
    let mut reader = Reader { game, replay: Replay::new(game) };
    let hands = record.list("hands")?;
    let turns = record.list("turns")?;
    let pending = record.value("pending");
    reader.deal(hands, turns.is_empty() && pending.is_none())?;
    for turn in turns {
        let number = reader.replay.begin_turn();
        reader.turn(turn).map_err(|reason| Fault::in_turn(number, reason))?;
    }
    if let Some(turn) = pending {
        let number = reader.replay.begin_turn();
        reader.pending(turn).map_err(|reason| Fault::in_turn(number, reason))?;
    }
    Ok(reader.replay)
}

struct Reader<'a> {
    game: &'a Wooly,
    replay: Replay<Wooly>,
}

impl Reader<'_> {
    fn state(&self) -> &State {
        &self.replay.state
    }

    fn view(&self) -> View<'_> {
        self.game.actors_view(self.state())
    }

    fn is_drawing(&self) -> bool {
        self.game.next(self.state()) == Next::Draw
    }

    /// Whether the turn being read has not ended.
    fn turn_lasts(&self) -> bool {
        self.view().stage() != Stage::Over
            && self.game.turns_begun(self.state()) == self.replay.turns()
    }

    /// The record `may_stop` in the middle of dealing if nothing follows.
    fn deal(&mut self, hands: &[Value], may_stop: bool) -> Result<(), String> {
        let players = self.game.players;
        let dealt = hands.len();
        if dealt > players || dealt < players && !may_stop {
            return Err(format!("`hands` has {dealt} entries for {players} players"));
        }
        for (seat, hand) in hands.iter().enumerate() {
            self.hand(hand, may_stop && seat + 1 == dealt)
                .map_err(|reason| format!("in the hand of seat {seat}: {reason}"))?;
        }
        Ok(())
    }

    fn hand(&mut self, hand: &Value, may_stop: bool) -> Result<(), String> {
        let hand = Keys::new(hand, &["colour", "tiles"])?;
        let colour = self.colour(hand.need("colour")?)?;
        let holds = |&seat: &Seat| self.state().colour(seat) == Some(colour);
        if let Some(seat) = Seat::all(self.game.players).find(holds) {
            let seat = seat.index();
            let name = self.game.colour_name(colour);
            return Err(format!("seat {seat} is {name} already"));
        }
        self.replay.push(self.game, Event::Draw(Draw::Colour(colour)));
        let tiles = hand.need::<Vec<&str>>("tiles")?;
        let size = self.game.settings().hand_size;
        if tiles.len() > size.into() || tiles.len() < size.into() && !may_stop {
            return Err(format!("it has {} tiles, but `hand_size` is {size}", tiles.len()));
        }
        tiles.into_iter().try_for_each(|id| self.draw(id))
    }

    fn colour(&self, name: &str) -> Result<Colour, String> {
        named("colour", name, Colour::ALL.map(|colour| (self.game.colour_name(colour), colour)))
    }

    /// The first copy of a tile in `set`, which is the one that listed moves use.
    fn copy_in(&self, set: TileSet, id: &str) -> Result<Option<Tile>, String> {
        let ids = self.game.file.designs.iter().map(|design| design.id.as_str());
        let design = named("tile", id, ids.zip(0..))?;
        Ok(set.iter().find(|&tile| self.game.tiles.design(tile) == design))
    }

    fn draw(&mut self, id: &str) -> Result<(), String> {
        let tile = self.copy_in(self.state().secrets.bag, id)?;
        let tile = tile.ok_or_else(|| format!("`{id}` is drawn, but the bag does not hold it"))?;
        self.replay.push(self.game, Event::Draw(Draw::Tile(tile)));
        Ok(())
    }

    fn turn(&mut self, turn: &Value) -> Result<(), String> {
        let turn = Keys::new(turn, &["plays", "scores"])?;
        self.plays(turn, false)?;
        while self.turn_lasts() {
            self.decline()?;
        }
        turn.check("scores", &self.game.outcome(self.state()).listed(self.game.players))
    }

    fn pending(&mut self, turn: &Value) -> Result<(), String> {
        let turn = Keys::new(turn, &["plays", "declined"])?;
        self.plays(turn, true)?;
        for _ in 0..turn.get::<usize>("declined")?.unwrap_or(0) {
            if self.is_drawing() {
                return Err("nothing is `declined` until the last play has its draws".to_owned());
            }
            if !self.turn_lasts() {
                break;
            }
            self.decline()?;
        }
        let over = "the `pending` turn is complete, so it belongs in `turns`";
        self.turn_lasts().then_some(()).ok_or_else(|| over.to_owned())
    }

    fn plays(&mut self, turn: Keys<'_>, pending: bool) -> Result<(), String> {
        if self.view().stage() == Stage::Over {
            return Err("the game is over: everyone has quit".to_owned());
        }
        let plays = turn.list("plays")?;
        for (number, play) in (1..).zip(plays) {
            self.play(play, pending && number == plays.len())
                .map_err(|reason| format!("play {number}: {reason}"))?;
        }
        Ok(())
    }

    /// Lets go a chance of a free play, or of the extra tile.
    fn decline(&mut self) -> Result<(), String> {
        let view = self.view();
        let seat = self.view().seat().index();
        if view.stage() == Stage::Place {
            return Err(format!("seat {seat} must first lay a tile, pass or quit"));
        }
        if !view.may_pass(self.game) {
            return Err(format!("seat {seat} has revealed and must lay an `extra` tile: one fits"));
        }
        self.replay.push(self.game, Event::Move(Move::Pass));
        Ok(())
    }

    fn play(&mut self, play: &Value, may_stop: bool) -> Result<(), String> {
        let verb = named("play", Keys::new(play, PLAY_KEYS)?.need("play")?, VERBS)?;
        let play = Keys::new(play, keys_of(verb))?;
        let seat = play.need::<usize>("seat")?;
        let players = self.game.players;
        let seat = Seat::all(players)
            .nth(seat)
            .ok_or_else(|| format!("`seat` is {seat}, but {players} seats count from 0"))?;
        self.wait_for(seat, verb)?;
        let choice = self.legal(self.choice(verb, play)?)?;
        let due = illegal::draws_due(self.view(), choice);
        self.replay.push(self.game, Event::Move(choice));
        let draws = play.get::<Vec<&str>>("draws")?.unwrap_or_default();
        let miscounted = || {
            let rule = "one for each neighbouring tile, while the bag lasts";
            format!("`draws` has {} tiles, but the rules give {due}: {rule}", draws.len())
        };
        for id in &draws {
            if !self.is_drawing() {
                return Err(miscounted());
            }
            self.draw(id)?;
        }
        if self.is_drawing() && !may_stop { Err(miscounted()) } else { Ok(()) }
    }

    /// Everyone declines until `seat` has a decision of the kind that `verb` answers.
    fn wait_for(&mut self, seat: Seat, verb: Verb) -> Result<(), String> {
        let reason = illegal::untimely(self.game, self.view(), seat, verb);
        while self.turn_lasts() {
            let fitting = match verb {
                Verb::Lay | Verb::Pass => self.view().stage() == Stage::Place,
                Verb::Extra => self.view().stage() == Stage::Extra,
                _ => self.view().stage() != Stage::Extra,
            };
            if fitting && self.view().seat() == seat {
                return Ok(());
            }
            self.decline().map_err(|first| match verb {
                Verb::Extra => reason.clone(),
                _ => first,
            })?;
        }
        Err(reason)
    }

    /// The move that a play names, legal or not.
    fn choice(&self, verb: Verb, play: Keys<'_>) -> Result<Move, String> {
        let game = self.game;
        let view = self.view();
        let cell = || {
            let [x, y] = play.need("at")?;
            Cell::new(x, y).ok_or_else(|| format!("the cell [{x},{y}] touches no tile"))
        };
        let tile = || {
            let id = play.need("tile")?;
            let seat = view.seat().index();
            self.copy_in(view.held(), id)?.ok_or_else(|| format!("seat {seat} holds no `{id}`"))
        };
        Ok(match verb {
            Verb::Lay | Verb::Extra => {
                play.check("placements", &view.placements(game))?;
                let face = named("face", play.need("face")?, FACES)?;
                let rotation = play.need("rotation")?;
                if rotation > 3 {
                    return Err(format!("`rotation` is {rotation}; expected 0 to 3"));
                }
                Move::Lay(Placement { tile: tile()?, face, cell: cell()?, rotation })
            }
            Verb::Wolf => Move::Wolf { tile: tile()?, cell: cell()? },
            Verb::Guard => Move::Guard { tile: tile()?, cell: cell()? },
            Verb::Cover => Move::Cover { tile: tile()?, cell: cell()? },
            Verb::Reveal => {
                let stated = play.get("colour")?.map(|name| self.colour(name)).transpose()?;
                if stated.is_some_and(|colour| colour != view.colour()) {
                    let seat = view.seat().index();
                    let name = game.colour_name(view.colour());
                    return Err(format!("`colour` is wrong: seat {seat} is {name}"));
                }
                Move::Reveal { cell: cell()? }
            }
            Verb::Quit => Move::Quit,
            Verb::Pass => Move::Pass,
        })
    }

    /// The listed move that is `wanted`, or that shows the same picture with the same tile.
    fn legal(&self, wanted: Move) -> Result<Move, String> {
        let game = self.game;
        let picture = |laid: Placement| game.patches(laid.tile, laid.face, laid.rotation);
        let alike = |&listed: &Move| match (listed, wanted) {
            (Move::Lay(one), Move::Lay(other)) => {
                (one.tile, one.cell) == (other.tile, other.cell)
                    && same_picture(picture(one), picture(other))
            }
            _ => listed == wanted,
        };
        let listed = legal_moves(game, self.view()).into_iter().find(alike);
        listed.ok_or_else(|| illegal::choice(game, self.view(), wanted))
    }
}
