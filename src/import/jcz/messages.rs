//! From the messages of a save to the turns of a record.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::draws::{Luck, Pile, Sheep, tile_id};
use super::places::{Laid, Pointer, Standing, cell_words, meeple, side_towards};
use crate::carcassonne::Carcassonne;
use crate::carcassonne::bag::{Token, Tokens};
use crate::carcassonne::deck::KindId;
use crate::carcassonne::tiles::{Mark, Marks};
use crate::game::notation::{Fault, Keys};
use crate::import::{cell, not_played};

pub(super) struct Turn {
    /// Those of a record's turn, but for the ransom, the tokens and a bridge that the tile needs.
    pub(super) keys: Value,
    pub(super) ransom: Option<Ransom>,
    at: [i32; 2],
    marks: Marks,
    hides_a_tile: bool,
}

pub(super) struct Ransom {
    figure: &'static str,
    /// Counted from 0. Only the rules can say whose turn that was.
    captured_in: usize,
}

impl Ransom {
    /// `owners` has the seat of each turn so far.
    pub(super) fn words(&self, owners: &[usize]) -> String {
        format!("{} from {}", self.figure, owners[self.captured_in])
    }
}

pub(super) struct Log<'a> {
    pub(super) turns: Vec<Turn>,
    /// A turn whose tile is laid, and that is not committed.
    pub(super) open: Option<Turn>,
    /// Paid before the next tile.
    pub(super) ransom: Option<Ransom>,
    /// The tiles that would be drawn next, if none of them were laid.
    pub(super) rest: Vec<KindId>,
    /// What the last circus would then hold.
    pub(super) last_animal: Option<Token>,
    pub(super) sheep: Sheep,
    game: &'a Carcassonne,
    pile: Pile<'a>,
    luck: Luck,
    table: Vec<Laid>,
    dragon: Option<[i32; 2]>,
    /// From the first circus on.
    animals: Option<Tokens>,
    /// The turn in which each meeple was last captured.
    captured: HashMap<&'a str, usize>,
}

impl<'a> Log<'a> {
    pub(super) fn read(
        game: &'a Carcassonne,
        pile: Pile<'a>,
        luck: Luck,
        all: &'a [Value],
    ) -> Result<Self, Fault> {
        let mut log = Self {
            turns: Vec::new(),
            open: None,
            ransom: None,
            rest: Vec::new(),
            last_animal: None,
            sheep: Sheep::default(),
            game,
            pile,
            luck,
            table: Vec::new(),
            dragon: None,
            animals: None,
            captured: HashMap::new(),
        };
        let mut messages = Vec::new();
        for message in all {
            match message["type"].as_str().unwrap_or_default() {
                "UNDO" => drop(messages.pop()),
                name => messages.push((name, &message["payload"])),
            }
        }
        for (name, payload) in messages {
            let heard = Keys::open(payload).and_then(|payload| log.hear(name, payload));
            let turn = log.turns.len() + 1;
            heard.map_err(|fault| Fault::in_turn(turn, format!("in `{name}`: {fault}")))?;
        }
        log.finish()?;
        Ok(log)
    }

    fn finish(&mut self) -> Result<(), String> {
        while self.open.is_none()
            && let Some((_, kind)) = self.pile.draw(&mut self.luck)?
        {
            self.rest.push(kind);
        }
        self.last_animal = self.turn_over_an_animal();
        let hills = self.turns.iter_mut().chain(&mut self.open).filter(|turn| turn.hides_a_tile);
        for (turn, kind) in hills.zip(self.pile.undrawn()) {
            turn.keys["under"] = self.game.tile_id(kind).into();
        }
        Ok(())
    }

    fn turn(&mut self) -> Result<&mut Turn, String> {
        self.open.as_mut().ok_or_else(|| "no tile has been laid in this turn".to_owned())
    }

    fn set(&mut self, key: &str, words: String) -> Result<(), String> {
        let slot = &mut self.turn()?.keys[key];
        if !slot.is_null() {
            return Err(format!("the turn has a second `{key}`"));
        }
        *slot = words.into();
        Ok(())
    }

    fn add(&mut self, key: &str, words: String) -> Result<(), String> {
        match &mut self.turn()?.keys[key] {
            Value::Array(list) => list.push(words.into()),
            none => *none = json!([words]),
        }
        Ok(())
    }

    fn hear(&mut self, name: &str, payload: Keys<'a>) -> Result<(), String> {
        if let Some(number) = payload.get("random")? {
            self.luck = Luck::new(number)?;
        }
        match name {
            "PLACE_TILE" => self.lay(payload),
            "DEPLOY_MEEPLE" => self.deploy(payload.need("meepleId")?, &payload.need("pointer")?),
            // Version 5 draws a new shepherd's token without this message.
            "SHEPHERD_CONFIRM" => {
                let draw = self.sheep.0.back_mut().ok_or("no shepherd has been placed")?;
                draw.0 = self.luck;
                Ok(())
            }
            "FLOCK_EXPAND_OR_SCORE" => self.tend(payload.need("value")?),
            "MOVE_NEUTRAL_FIGURE" => self.move_neutral(payload),
            "RETURN_MEEPLE" => self.send_home(payload),
            "PLACE_TOKEN" => self.build(payload),
            "CAPTURE_FOLLOWER" => self.capture(&payload.need("pointer")?),
            "EXCHANGE_FOLLOWER" => {
                self.set("exchange", meeple(payload.need("meepleId")?)?.1.to_owned())
            }
            "PAY_RANSOM" => self.pay_ransom(payload.need("meepleId")?),
            "SCORE_ACROBATS" => {
                let at = payload.need::<Pointer<'_>>("pointer")?.at();
                self.set("figure", format!("score-acrobats {}", cell_words(at)))
            }
            "COMMIT" => self.commit(),
            "PASS" | "TILE_CONFIRM" => Ok(()),
            _ => Err("Bellwether does not know this message".to_owned()),
        }
    }

    fn lay(&mut self, payload: Keys<'_>) -> Result<(), String> {
        if self.open.is_some() {
            return Err("the turn before it has no `COMMIT`".to_owned());
        }
        let id = tile_id(payload.need("tileId")?);
        let degrees: &str = payload.need("rotation")?;
        let quarter_turns =
            ["R0", "R90", "R180", "R270"].iter().position(|known| *known == degrees);
        let quarter_turns = quarter_turns.ok_or(format!("`{degrees}` is no rotation"))? as u8;
        let mut discarded = Vec::new();
        let (row, kind) = loop {
            match self.pile.draw(&mut self.luck)? {
                Some((row, kind)) if row.id == id => break (row, kind),
                Some((_, kind)) => discarded.push(self.game.tile_id(kind)),
                None => return Err(format!("`{id}` is laid, but it is not in the pile")),
            }
        };
        let at = cell(payload.need("position")?);
        let marks = self.game.deck.kind(kind).tile.shape.marks;
        if marks.has(Mark::Volcano) {
            self.dragon = Some(at);
            self.pile.has_dragon = true;
        }
        let keys = json!({
            "discarded": discarded,
            "tile": self.game.tile_id(kind),
            "at": at,
            "rotation": (quarter_turns + row.offset) % 4,
        });
        let hides_a_tile = marks.has(Mark::Hill) && self.pile.hide();
        self.open = Some(Turn { keys, ransom: self.ransom.take(), at, marks, hides_a_tile });
        self.table.push(Laid { at, id: &row.id, quarter_turns });
        Ok(())
    }

    fn deploy(&mut self, id: &str, pointer: &Pointer<'_>) -> Result<(), String> {
        let (_, figure) = meeple(id)?;
        let tile = self.turn()?.at;
        let place = if figure == "barn" {
            pointer.corner_of(tile)?.to_owned()
        } else if pointer.at() == tile && !pointer.needs_cell() {
            pointer.place(&self.table)?
        } else {
            pointer.cell_and_place(&self.table)?
        };
        if figure == "shepherd" {
            self.sheep.0.push_back((self.luck, false));
        }
        self.set("figure", format!("{figure} {place}"))
    }

    fn tend(&mut self, choice: &str) -> Result<(), String> {
        match choice {
            "SCORE" => self.set("flock", "herd".to_owned()),
            "EXPAND" => {
                self.sheep.0.push_back((self.luck, true));
                self.set("flock", "grow".to_owned())
            }
            _ => Err(format!("`value` cannot be `{choice}`")),
        }
    }

    fn move_neutral(&mut self, payload: Keys<'_>) -> Result<(), String> {
        match payload.need("figureId")? {
            "dragon.1" => {
                let to = cell(payload.need("to")?);
                let side = self.dragon.replace(to).and_then(|from| side_towards(from, to));
                self.add("dragon", side.ok_or("the dragon does not take one step")?.to_owned())
            }
            "fairy.1" => {
                let Standing { feature_pointer, meeple_id } = payload.need("to")?;
                let place = match meeple(meeple_id)?.1 {
                    "shepherd" => format!("{} shepherd", cell_words(feature_pointer.at())),
                    _ => feature_pointer.cell_and_place(&self.table)?,
                };
                self.set("figure", format!("fairy {place}"))
            }
            other => Err(not_played(&format!("the figure `{other}`"))),
        }
    }

    fn send_home(&mut self, payload: Keys<'_>) -> Result<(), String> {
        let pointer = payload.need::<Standing<'_>>("pointer")?.feature_pointer;
        let words = match payload.need("source")? {
            "ABBOT_RETURN" => "recall-abbot".to_owned(),
            "PRINCESS" => format!("princess {}", pointer.cell_and_place(&self.table)?),
            other => return Err(not_played(&format!("`{other}`"))),
        };
        self.set("figure", words)
    }

    fn build(&mut self, payload: Keys<'_>) -> Result<(), String> {
        let token: &str = payload.need("token")?;
        let pointer = || payload.need::<Pointer<'_>>("pointer");
        match token {
            "TOWER_PIECE" => self.set("figure", format!("floor {}", cell_words(pointer()?.at()))),
            "BRIDGE" => {
                let axis = if pointer()?.location == "NS" { "NS" } else { "EW" };
                self.set("bridge", format!("{} {axis}", cell_words(pointer()?.at())))
            }
            "CASTLE" => {
                let cap = pointer()?;
                let facing = side_towards(self.turn()?.at, cap.at());
                self.add("castles", format!("city:{}", facing.unwrap_or(cap.location)))
            }
            _ => Err(not_played(&format!("the token `{token}`"))),
        }
    }

    fn capture(&mut self, prisoner: &Standing<'a>) -> Result<(), String> {
        let mut words = prisoner.feature_pointer.cell_and_place(&self.table)?;
        if words.ends_with("acrobats") {
            words = format!("{words}:{}", meeple(prisoner.meeple_id)?.0);
        }
        self.captured.insert(prisoner.meeple_id, self.turns.len());
        self.set("capture", words)
    }

    /// They let it be paid at any point of a turn, and we before the draw.
    fn pay_ransom(&mut self, id: &str) -> Result<(), String> {
        let captured_in = self.captured.remove(id).ok_or(format!("`{id}` is no prisoner"))?;
        let slot = self.open.as_mut().map_or(&mut self.ransom, |turn| &mut turn.ransom);
        match slot.replace(Ransom { figure: meeple(id)?.1, captured_in }) {
            Some(_) => Err("the turn has a second ransom".to_owned()),
            None => Ok(()),
        }
    }

    fn turn_over_an_animal(&mut self) -> Option<Token> {
        let animals = self.animals.as_mut()?;
        self.luck.token(animals).inspect(|&animal| animals.remove(animal))
    }

    fn commit(&mut self) -> Result<(), String> {
        if self.turn()?.marks.has(Mark::Circus) {
            self.turn()?.keys["animal"] = json!(self.turn_over_an_animal());
            self.animals.get_or_insert(Tokens::all_animals(&self.game.rules));
        }
        self.turns.extend(self.open.take());
        Ok(())
    }
}
