//! From the turns of a record to events, verifying each one.

use std::collections::VecDeque;

use serde_json::Value;

use super::illegal::{self, Hand};
use super::words::flock_word;
use crate::carcassonne::bag::{Token, WOLF};
use crate::carcassonne::deck::KindId;
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, Draw, Move, State};
use crate::game::notation::{Fault, Keys, Replay};
use crate::game::{Event, Game};
use crate::grid::Cell;
use crate::input::{same_name, unknown};

const TURN_KEYS: [&str; 11] = [
    "discarded",
    "tile",
    "at",
    "rotation",
    "under",
    "figure",
    "flock",
    "tokens",
    "scores",
    "placements",
    "figures",
];

pub(super) fn play(game: &Carcassonne, record: Keys<'_>) -> Result<Replay<Carcassonne>, Fault> {
    let mut reader = Reader { game, replay: Replay::new(game), buried: Vec::new() };
    for turn in record.list("turns")? {
        let number = reader.replay.begin_turn();
        reader.turn(turn, false).map_err(|reason| Fault::in_turn(number, reason))?;
    }
    for id in record.get::<Vec<&str>>("discarded_last")?.unwrap_or_default() {
        reader.discard(id).map_err(|reason| format!("in `discarded_last`: {reason}"))?;
    }
    if let Some(turn) = record.value("pending") {
        let number = reader.replay.begin_turn();
        reader.turn(turn, true).map_err(|reason| Fault::in_turn(number, reason))?;
    }
    Ok(reader.replay)
}

struct Reader<'a> {
    game: &'a Carcassonne,
    replay: Replay<Carcassonne>,
    /// The state never learns these, and still counts them as unseen.
    buried: Vec<KindId>,
}

/// What a turn says happened after its tile was laid, and has not been used yet.
struct Rest<'a> {
    under: Option<&'a str>,
    flock: Option<&'a str>,
    figure: Option<&'a str>,
    tokens: VecDeque<Token>,
}

impl Rest<'_> {
    fn is_empty(&self) -> bool {
        self.under.or(self.flock).or(self.figure).is_none() && self.tokens.is_empty()
    }
}

impl Reader<'_> {
    fn state(&self) -> &State {
        &self.replay.state
    }

    fn take(&mut self, drawn: Drawn) {
        self.replay.push(self.game, Event::Draw(Draw(drawn)));
    }

    fn make(&mut self, choice: Move) {
        self.replay.push(self.game, Event::Move(choice));
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.game.moves(self.state(), &mut moves);
        moves
    }

    /// A `pending` turn may stop at any decision or draw.
    fn turn(&mut self, turn: &Value, pending: bool) -> Result<(), String> {
        let turn = Keys::new(turn, &TURN_KEYS)?;
        for id in turn.get::<Vec<&str>>("discarded")?.unwrap_or_default() {
            self.discard(id)?;
        }
        let id = turn.need("tile")?;
        let figure: Option<&str> = turn.get("figure")?;
        let garden = figure.is_some_and(|words| words.to_lowercase().contains("garden"));
        if !self.draw(id, garden)? {
            return Err(format!("`{id}` fits nowhere, so it must be discarded"));
        }
        turn.check("placements", &self.legal_moves().len())?;
        let mut rest = Rest {
            under: turn.get("under")?,
            flock: turn.get("flock")?,
            figure,
            tokens: turn.get("tokens")?.unwrap_or_default(),
        };
        let stops = |rest: &Rest<'_>| pending && rest.is_empty();
        if stops(&rest) && turn.value("at").is_none() {
            return Ok(());
        }
        let mut hand = Hand::of_mover(self.state());
        self.lay(turn.need("at")?, turn.need("rotation")?)?;
        let mut figures = Vec::new();
        loop {
            match self.state().turn.step {
                Step::DrawTile | Step::Over | Step::Lay => break,
                _ if stops(&rest) => return Ok(()),
                Step::Bury => self.bury(rest.under.take())?,
                Step::Flock => self.choose_for_flock(rest.flock.take())?,
                Step::DrawToken => {
                    let token = self.draw_token(rest.tokens.pop_front())?;
                    hand.shepherd |= token == WOLF;
                }
                Step::Figure => {
                    figures = self.game.legal_figures(self.state());
                    let figure = self.figure(rest.figure.take(), &hand)?;
                    self.make(figure);
                }
            }
        }
        self.nothing_left(&rest, &hand)?;
        let recorded = turn.get::<Vec<&str>>("figures")?;
        if recorded.is_some_and(|words| !words.join(",").eq_ignore_ascii_case(&figures.join(","))) {
            turn.check("figures", &figures)?;
        }
        turn.check("scores", &self.game.running_scores(self.state()))
    }

    /// A tile that could be on top of the pile. A letter stands for a copy that is left: one with
    /// a garden only if the turn uses a `garden`, or there is no other.
    fn top_tile(&self, id: &str, garden: bool) -> Result<KindId, String> {
        let (deck, kinds) = (&self.game.deck, self.game.tiles_named(id)?);
        let left = |kind| {
            let buried = self.buried.iter().filter(|&&other| other == kind).count();
            usize::from(self.state().pile.count(kind)) - buried
        };
        if self.state().turn.step == Step::Over {
            return Err(format!("`{id}` is drawn after the last tile of the deck"));
        }
        let differs = |kind: &KindId| deck.kind(*kind).tile.shape.marks.has(Mark::Garden) != garden;
        let Some(kind) = kinds.iter().copied().filter(|&kind| left(kind) > 0).min_by_key(differs)
        else {
            let copies: u32 = kinds.iter().map(|&kind| u32::from(deck.kind(kind).tile.count)).sum();
            return Err(format!("`{id}` is used more often than the deck has it ({copies})"));
        };
        let layer = deck.kind(kind).layer;
        match deck.kinds().find(|&(other, of)| of.layer > layer && left(other) > 0) {
            Some((_, above)) => Err(format!(
                "`{id}` is drawn before `{}`: the river comes first, then the lake, then the land",
                above.tile.id
            )),
            None => Ok(kind),
        }
    }

    /// Says whether the tile fits anywhere.
    fn draw(&mut self, id: &str, garden: bool) -> Result<bool, String> {
        self.take(Drawn::Tile(self.top_tile(id, garden)?));
        Ok(self.state().turn.step == Step::Lay)
    }

    fn discard(&mut self, id: &str) -> Result<(), String> {
        match self.draw(id, false)? {
            true => Err(format!("`{id}` is discarded, but it fits and so must be laid")),
            false => Ok(()),
        }
    }

    fn lay(&mut self, [x, y]: [i32; 2], rotation: u8) -> Result<(), String> {
        if rotation > 3 {
            return Err(format!("`rotation` must be 0 to 3, not {rotation}"));
        }
        let kind = self.game.deck.kind(self.state().turn.drawn);
        let (cell, turned) = (Cell::new(x, y), kind.rotations.canonical(rotation));
        let lay = cell.map(|cell| Move::Lay { cell, rotation: turned });
        let Some(lay) = lay.filter(|lay| self.legal_moves().contains(lay)) else {
            let (id, why) =
                (&kind.tile.id, illegal::placement(self.game, self.state(), cell, turned));
            return Err(format!("`{id}` cannot go at [{x},{y}] with rotation {rotation}: {why}"));
        };
        self.make(lay);
        Ok(())
    }

    fn bury(&mut self, id: Option<&str>) -> Result<(), String> {
        let id = id.ok_or("a hill takes the next tile beneath it, but `under` is missing")?;
        let kind = self.top_tile(id, false)?;
        self.buried.push(kind);
        self.take(Drawn::Buried(kind));
        Ok(())
    }

    fn choose_for_flock(&mut self, word: Option<&str>) -> Result<(), String> {
        let word = word.ok_or(
            "the tile extends the shepherd's field, so the player must choose, but `flock` is missing",
        )?;
        let choices = [Move::Grow, Move::Herd];
        let choice = choices.into_iter().find(|&choice| same_name(flock_word(choice), word));
        let unknown = || unknown("`flock` choice", word, choices.map(flock_word)).to_string();
        self.make(choice.ok_or_else(unknown)?);
        Ok(())
    }

    fn draw_token(&mut self, token: Option<Token>) -> Result<Token, String> {
        let token = token.ok_or("the flock grows, but `tokens` has no token for that draw")?;
        if self.state().bag.count(token) == 0 {
            return Err(match token {
                WOLF => "a wolf token is drawn, but the bag holds none".to_owned(),
                sheep => format!("a token of {sheep} sheep is drawn, but the bag holds none"),
            });
        }
        self.take(Drawn::Token(token));
        Ok(token)
    }

    /// The figure move that `words` name, if it is legal.
    fn figure(&self, words: Option<&str>, hand: &Hand) -> Result<Move, String> {
        let Some(words) = words else { return Ok(Move::NoFigure) };
        let legal = self.game.figure_named(self.state(), words).and_then(|figure| {
            if figure == Move::NoFigure || self.legal_moves().contains(&figure) {
                return Ok(figure);
            }
            Err(illegal::figure(self.game, self.state(), hand, figure).to_owned())
        });
        legal.map_err(|why| format!("the figure `{words}` is not legal: {why}"))
    }

    fn nothing_left(&self, rest: &Rest<'_>, hand: &Hand) -> Result<(), String> {
        self.figure(rest.figure, hand)?;
        let fault = if rest.under.is_some() {
            "`under` is given, but the tile is not a hill or the pile is empty"
        } else if rest.flock.is_some() {
            "`flock` is given, but the player had no choice to grow or herd"
        } else if !rest.tokens.is_empty() {
            "`tokens` has more tokens than the turn draws"
        } else {
            return Ok(());
        };
        Err(fault.to_owned())
    }
}
