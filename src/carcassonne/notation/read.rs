//! From the turns of a record to events, verifying each one.

use serde_json::Value;

use super::illegal::{self, Hand};
use super::move_words::PORTAL;
use super::read_figure::split;
use super::turn_keys::{Rest, TURN_KEYS};
use super::words::{NONE, bridge_words};
use crate::carcassonne::bag::{Token, WOLF};
use crate::carcassonne::deck::{KindId, Layer};
use crate::carcassonne::expansions::bridges;
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, Draw, Move, State};
use crate::game::notation::{Fault, Keys, Replay};
use crate::game::{Event, legal_moves};
use crate::grid::Cell;
use crate::input::unknown;

pub(super) fn play(game: &Carcassonne, record: Keys<'_>) -> Result<Replay<Carcassonne>, Fault> {
    let mut reader = Reader::new(game);
    record.list("turns")?.iter().try_for_each(|turn| reader.add_turn(turn, false))?;
    reader.finish(record)
}

/// The tokens of a game whose turns have none, since they depend on the bag.
pub(crate) trait Unwritten {
    fn has_token(&self) -> bool;

    fn token(&mut self, game: &Carcassonne, state: &State) -> Option<Token>;
}

pub(crate) struct Reader<'a> {
    pub(super) game: &'a Carcassonne,
    replay: Replay<Carcassonne>,
    /// The state never learns these, and still counts them as unseen.
    buried: Vec<KindId>,
    unwritten: Option<Box<dyn Unwritten>>,
}

impl<'a> Reader<'a> {
    fn new(game: &'a Carcassonne) -> Self {
        Self { game, replay: Replay::new(game), buried: Vec::new(), unwritten: None }
    }

    /// For turns that leave out their tokens, and any bridge that a placement needs.
    pub(crate) fn filling_in(game: &'a Carcassonne, tokens: impl Unwritten + 'static) -> Self {
        Self { unwritten: Some(Box::new(tokens)), ..Self::new(game) }
    }

    pub(crate) fn add_turn(&mut self, turn: &Value, pending: bool) -> Result<(), Fault> {
        let number = self.replay.begin_turn();
        self.turn(turn, pending).map_err(|reason| Fault::in_turn(number, reason))
    }

    /// Reads the keys for what comes after the last whole turn.
    pub(crate) fn finish(mut self, record: Keys<'_>) -> Result<Replay<Carcassonne>, Fault> {
        let discarded = record.get::<Vec<&str>>("discarded_last")?.unwrap_or_default();
        if self.game.has_hands() && !discarded.is_empty() {
            let fault = "with hands, the tiles of `discarded_last` go in a turn that has no `tile`";
            return Err(fault.to_owned().into());
        }
        let ransom = record.get("ransom_last")?;
        if ransom.is_some() || !discarded.is_empty() {
            self.ransom(ransom).map_err(|reason| format!("in `ransom_last`: {reason}"))?;
        }
        for id in discarded {
            self.discard(id).map_err(|reason| format!("in `discarded_last`: {reason}"))?;
        }
        match (self.state().turn.step == Step::DrawLastAnimal, record.get("animal_last")?) {
            (true, None) if record.value("final").is_some() => {
                let fault = "the last circus is scored, but `animal_last` is missing";
                return Err(fault.to_owned().into());
            }
            (true, Some(animal)) => {
                self.turn_over(animal).map_err(|reason| format!("in `animal_last`: {reason}"))?;
            }
            (false, Some(_)) => {
                return Err("`animal_last` is given, but no last circus is due".to_owned().into());
            }
            (_, None) => {}
        }
        record.value("pending").map_or(Ok(()), |turn| self.add_turn(turn, true))?;
        Ok(self.replay)
    }

    pub(crate) fn state(&self) -> &State {
        &self.replay.state
    }

    fn take(&mut self, drawn: Drawn) {
        self.replay.push(self.game, Event::Draw(Draw(drawn)));
    }

    pub(super) fn make(&mut self, choice: Move) {
        self.replay.push(self.game, Event::Move(choice));
    }

    pub(super) fn legal_moves(&self) -> Vec<Move> {
        legal_moves(self.game, self.state())
    }

    /// A `pending` turn may stop at any decision or draw.
    fn turn(&mut self, turn: &Value, pending: bool) -> Result<(), String> {
        let turn = Keys::new(turn, &TURN_KEYS)?;
        turn.check("seat", &self.state().turn.owner.index())?;
        self.ransom(turn.get("ransom")?)?;
        let mut rest = Rest::read(turn)?;
        let garden = rest
            .figure
            .is_some_and(|words| words.to_lowercase().contains("garden") && !words.contains(','));
        if !self.game.has_hands() {
            self.take_from_pile(turn, garden)?;
        } else if !self.take_from_hand(turn, garden, pending)? {
            return Ok(());
        }
        turn.check("placements", &self.state().placements.len())?;
        let stops = |rest: &Rest<'_>| pending && rest.is_empty();
        if stops(&rest) && turn.value("at").is_none() {
            return Ok(());
        }
        let mut hand = Hand::of_mover(self.state());
        self.lay(turn.need("at")?, turn.need("rotation")?, &mut rest.bridge)?;
        let mut figures = None;
        loop {
            match self.state().turn.step {
                Step::Ransom | Step::DrawTile | Step::Pick | Step::Lay => break,
                Step::DrawLastAnimal | Step::Over => break,
                Step::DrawToken if self.unwritten.as_ref().is_some_and(|tokens| tokens.has_token()) => {
                    let tokens = self.unwritten.as_mut().expect("it has a token");
                    let token = tokens.token(self.game, &self.replay.state);
                    self.draw_token(token, &mut hand)?;
                }
                _ if stops(&rest) => return Ok(()),
                Step::Bury => self.bury(rest.under.take())?,
                Step::Bridge => self.choose(rest.bridge.take().unwrap_or(NONE))?,
                Step::Flock => self.choose(rest.flock.take().ok_or(
                    "the tile extends the shepherd's field, so the player must choose, but `flock` is missing",
                )?)?,
                Step::DrawToken => self.draw_token(rest.tokens.pop_front(), &mut hand)?,
                Step::Figure | Step::Portal => {
                    figures.get_or_insert_with(|| self.game.legal_figures(self.state()));
                    self.act(&mut rest.figure, &hand)?;
                }
                Step::Capture => self.capture(rest.capture.take())?,
                Step::Exchange => self.choose(rest.exchange.take().ok_or(
                    "the player chooses which prisoner comes back, but `exchange` is missing",
                )?)?,
                Step::Dragon => self.choose(rest.dragon.pop_front().ok_or(
                    "the dragon must take another step, but `dragon` has no more",
                )?)?,
                Step::Castle => self.castle(&mut rest.castles),
                Step::DrawAnimal => self.turn_over(rest.animal.take().ok_or(
                    "the big top leaves a circus, but `animal` is missing",
                )?)?,
            }
        }
        self.figure(rest.figure, &hand)?;
        if let Some(fault) = rest.unused() {
            return Err(fault.to_owned());
        }
        let figures = figures.unwrap_or_default();
        let recorded = turn.get::<Vec<&str>>("figures")?;
        if recorded.is_some_and(|words| !words.join(",").eq_ignore_ascii_case(&figures.join(","))) {
            turn.check("figures", &figures)?;
        }
        turn.check("scores", &self.game.scores_after_tile(self.state()))
    }

    fn take_from_pile(&mut self, turn: Keys<'_>, garden: bool) -> Result<(), String> {
        if turn.value("drawn").is_some() {
            return Err("`drawn` is given, but `rules` has no `hand_size` above 1".to_owned());
        }
        for id in turn.get::<Vec<&str>>("discarded")?.unwrap_or_default() {
            self.discard(id)?;
        }
        let id = turn.need("tile")?;
        if self.draw(id, garden)? {
            Ok(())
        } else {
            Err(format!("`{id}` fits nowhere, so it must be discarded"))
        }
    }

    /// Makes the move of the waiting decision that has these words.
    fn choose(&mut self, words: &str) -> Result<(), String> {
        let moves = self.legal_moves();
        let key = self.state().turn.step.decision().unwrap_or_default();
        let legal: Vec<_> =
            moves.iter().map(|&choice| self.game.move_words(self.state(), choice)).collect();
        let place = legal.iter().position(|known| split(known) == split(words));
        let place = place.ok_or_else(|| match key {
            "flock" => unknown("`flock` choice", words, &legal).to_string(),
            _ => format!("`{key}` cannot be `{words}`; it can be `{}`", legal.join("`, `")),
        })?;
        self.make(moves[place]);
        Ok(())
    }

    fn ransom(&mut self, words: Option<&str>) -> Result<(), String> {
        match (self.state().turn.step == Step::Ransom, words) {
            (true, _) => self.choose(words.unwrap_or(NONE)),
            (false, None | Some(NONE)) => Ok(()),
            (false, Some(_)) => Err(format!(
                "`ransom` is given, but it takes a captured meeple and {} points, and is paid once in a turn",
                self.game.rules.ransom
            )),
        }
    }

    /// A place may be named by any of its sides.
    fn capture(&mut self, words: Option<&str>) -> Result<(), String> {
        let words = words.unwrap_or(NONE);
        let named = match &split(words)[..] {
            [at, place] => self.game.figure_at(self.state(), at, place).ok(),
            _ => None,
        };
        let named = named.map(|id| self.game.move_words(self.state(), Move::Capture(id)));
        self.choose(named.as_deref().unwrap_or(words))
    }

    /// Builds the castle on offer if `castles` names it. A `none` there stands for one declined.
    fn castle(&mut self, castles: &mut Vec<&str>) {
        let named = |words: &&str| match &split(words).concat()[..] {
            NONE => Some(Move::Decline),
            place => self.game.part_named(&self.state().newest(), place).ok().map(Move::Castle),
        };
        let mut moves = self.legal_moves().into_iter().rev();
        let found = moves.find_map(|choice| {
            Some((choice, castles.iter().position(|words| named(words) == Some(choice))?))
        });
        if let Some((_, place)) = found {
            castles.remove(place);
        }
        self.make(found.map_or(Move::Decline, |found| found.0));
    }

    fn turn_over(&mut self, animal: Token) -> Result<(), String> {
        if self.state().expanded.animals.count(animal) == 0 {
            return Err(format!("an animal token of {animal} is turned over, but none is left"));
        }
        self.take(Drawn::Animal(animal));
        Ok(())
    }

    /// Of the tiles that a letter may stand for, one with a garden only if the turn uses a
    /// `garden`, or there is no other.
    pub(super) fn likeliest(
        &self,
        kinds: impl Iterator<Item = KindId>,
        garden: bool,
    ) -> Option<KindId> {
        kinds.min_by_key(|&kind| {
            self.game.deck.kind(kind).tile.shape.marks.has(Mark::Garden) != garden
        })
    }

    /// A tile that could be on top of the pile. A letter stands for a copy that is left.
    fn top_tile(&self, id: &str, garden: bool) -> Result<KindId, String> {
        let deck = &self.game.deck;
        let kinds = self.game.tiles_named(id)?;
        let left = |kind| {
            let buried = self.buried.iter().filter(|&&other| other == kind).count();
            usize::from(self.state().pile.count(kind)) - buried
        };
        if matches!(self.state().turn.step, Step::Over | Step::DrawLastAnimal) {
            return Err(format!("`{id}` is drawn after the last tile of the deck"));
        }
        let Some(kind) =
            self.likeliest(kinds.iter().copied().filter(|&kind| left(kind) > 0), garden)
        else {
            let copies: u32 = kinds.iter().map(|&kind| u32::from(deck.kind(kind).tile.count)).sum();
            return Err(format!("`{id}` is used more often than the deck has it ({copies})"));
        };
        let layer = deck.kind(kind).layer.max(Layer::Land);
        match deck.kinds().find(|&(other, of)| of.layer > layer && left(other) > 0) {
            Some((_, above)) => Err(format!(
                "`{id}` is drawn before `{}`: the river comes first, then the lake, then the land",
                above.tile.id
            )),
            None => Ok(kind),
        }
    }

    /// Says whether the tile fits anywhere.
    pub(super) fn draw(&mut self, id: &str, garden: bool) -> Result<bool, String> {
        let kind = self.top_tile(id, garden)?;
        if self.game.deck.kind(kind).layer == Layer::Dragon && self.state().pile.set_aside > 0 {
            return Err(format!("`{id}` has the dragon, and is drawn before any volcano is laid"));
        }
        self.take(Drawn::Tile(kind));
        Ok(self.state().turn.step == Step::Lay)
    }

    fn discard(&mut self, id: &str) -> Result<(), String> {
        if self.draw(id, false)? { self.discard_fitting(id) } else { Ok(()) }
    }

    /// Discards the tile that is waiting to be laid, if it fits only with a bridge.
    pub(super) fn discard_fitting(&mut self, id: &str) -> Result<(), String> {
        if !self.legal_moves().contains(&Move::Discard) {
            return Err(format!("`{id}` is discarded, but it fits and so must be laid"));
        }
        self.make(Move::Discard);
        Ok(())
    }

    fn lay(
        &mut self,
        [x, y]: [i32; 2],
        rotation: u8,
        bridge: &mut Option<&str>,
    ) -> Result<(), String> {
        if rotation > 3 {
            return Err(format!("`rotation` must be 0 to 3, not {rotation}"));
        }
        let kind = self.game.deck.kind(self.state().turn.drawn);
        let cell = Cell::new(x, y);
        let turned = kind.rotations.canonical(rotation);
        let is_legal =
            |&cell: &Cell| self.legal_moves().contains(&Move::Lay { cell, rotation: turned });
        let Some(cell) = cell.filter(is_legal) else {
            let id = &kind.tile.id;
            let why = illegal::placement(self.game, self.state(), cell, turned);
            return Err(format!("`{id}` cannot go at [{x},{y}] with rotation {rotation}: {why}"));
        };
        let face = self.state().turn.drawn.turned(turned);
        if let Some(needed) = bridges::needed(self.game, self.state(), cell, face).map(bridge_words)
            && bridge
                .take()
                .map_or(self.unwritten.is_none(), |given| split(given) != split(&needed))
        {
            let why = illegal::placement(self.game, self.state(), Some(cell), turned);
            return Err(format!(
                "`{}` can go there only with the `bridge` \"{needed}\": {why}",
                kind.tile.id
            ));
        }
        self.make(Move::Lay { cell, rotation: turned });
        Ok(())
    }

    fn bury(&mut self, id: Option<&str>) -> Result<(), String> {
        let id = id.ok_or("a hill takes the next tile beneath it, but `under` is missing")?;
        let kind = self.top_tile(id, false)?;
        self.buried.push(kind);
        self.take(Drawn::Buried(kind));
        Ok(())
    }

    fn draw_token(&mut self, token: Option<Token>, hand: &mut Hand) -> Result<(), String> {
        let token = token.ok_or("the flock grows, but `tokens` has no token for that draw")?;
        if self.state().bag.count(token) == 0 {
            return Err(match token {
                WOLF => "a wolf token is drawn, but the bag holds none".to_owned(),
                sheep => format!("a token of {sheep} sheep is drawn, but the bag holds none"),
            });
        }
        self.take(Drawn::Token(token));
        if token == WOLF {
            hand.supply[FigureKind::Shepherd] = 1;
        }
        Ok(())
    }

    /// Makes the next move of the turn's action, and uses its `words` up with the last.
    fn act(&mut self, words: &mut Option<&str>, hand: &Hand) -> Result<(), String> {
        let choice = self.figure(*words, hand)?;
        if !self.legal_moves().contains(&choice) {
            return Err("a portal is used, but `figure` names no figure and place".to_owned());
        }
        // A pending turn may stop at `portal`, or at `portal X,Y`.
        let given = words.map(split).unwrap_or_default();
        let stops_short = given.first().is_some_and(|word| word == PORTAL);
        let goes_on = choice == Move::Portal && given.len() > 1
            || matches!(choice, Move::PortalTo(_)) && !stops_short;
        words.take_if(|_| !goes_on);
        self.make(choice);
        Ok(())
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
}
