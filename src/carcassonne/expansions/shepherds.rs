//! Shepherds, in both editions: placing, growing and herding.

use super::dragon;
use crate::carcassonne::bag::{Token, Tokens, WOLF};
use crate::carcassonne::events::{Cause, Sink, Subject, When};
use crate::carcassonne::feature::Feature;
use crate::carcassonne::figure_moves::FigureMoves;
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::marks::{MarkId, Target};
use crate::carcassonne::rules::{Edition, EnclosedPlacement};
use crate::carcassonne::state::{Laid, Step};
use crate::carcassonne::tally::Source;
use crate::carcassonne::{Carcassonne, Move, Part, State, placing};
use crate::game::Seat;
use crate::grid::{Region, Segment};

/// The tokens that lie beside one shepherd, and where.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flock {
    pub(crate) segment: Segment,
    pub(crate) tokens: Tokens,
}

/// What a turn remembers of its owner's flock.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FlockTurn {
    /// Its field before the tile was laid: an empty one, if the shepherd was at home.
    field_before: Feature,
    /// Why it is to be herded in this turn.
    herd_due: Option<Cause>,
}

#[inline(always)]
pub(super) fn before_tile(state: &mut State) {
    let field_before = state.field_of(state.turn.owner).unwrap_or_default();
    state.turn.flock = FlockTurn { field_before, herd_due: None };
}

/// Whether the tile has extended the field of a shepherd that the owner had out before it.
#[inline(always)]
fn is_extended(state: &State) -> bool {
    let before = state.turn.flock.field_before.segments();
    state.field_of(state.turn.owner).is_some_and(|field| field.segments() > before && before > 0)
}

/// Under the 2025 rules an enclosed flock has no choice: it is herded in its owner's turn.
#[inline(always)]
pub(crate) fn choose_before_figure(game: &Carcassonne, state: &mut State) -> Option<Step> {
    if game.deck.edition != Some(Edition::SheepAndShepherds) {
        return None;
    }
    if state.shepherd_is_enclosed(state.turn.owner) {
        state.turn.flock.herd_due = Some(Cause::Enclosed);
        return None;
    }
    is_extended(state).then_some(Step::Flock)
}

#[inline(always)]
pub(crate) fn choose_after_figure(game: &Carcassonne, state: &State) -> Option<Step> {
    let asked = game.deck.edition == Some(Edition::HillsAndSheep) && is_extended(state);
    asked.then_some(Step::Flock)
}

/// A shepherd needs a field without a shepherd. Under the 2025 rules a farmer does too.
#[inline(always)]
pub(super) fn amend_figure_moves(
    game: &Carcassonne,
    state: &State,
    tile: Laid,
    moves: &mut FigureMoves,
) {
    let at_home = state.holds(state.turn.owner, FigureKind::Shepherd);
    if !at_home && *moves == FigureMoves::NOTHING {
        return;
    }
    for part in game.deck.face(tile.face).fields() {
        if state.features.get(tile.first.part(part)).shepherds().is_empty() {
            moves.add_if(at_home, Move::Shepherd(Part(part)));
        } else if game.shepherds_bar_farmers() {
            moves.remove(Move::Meeple(Part(part)));
        }
    }
}

/// A new shepherd grows at once.
#[inline(never)]
pub(crate) fn place(game: &Carcassonne, state: &mut State, part: Part) -> Option<Step> {
    placing::put_on_part(game, state, FigureKind::Shepherd, part);
    let at_once = game.rules.enclosed_placement == EnclosedPlacement::AtOnce;
    let enclosed = state.shepherd_is_enclosed(state.turn.owner);
    state.turn.flock.herd_due = (at_once && enclosed).then_some(Cause::Enclosed);
    // An inner field is closed without being joined to anything.
    state.turn.closed |= enclosed;
    grow(state)
}

/// Ruling: an empty bag, which only a game without wolves can reach, gives nothing.
pub(crate) fn grow(state: &State) -> Option<Step> {
    (state.bag.len() > 0).then_some(Step::DrawToken)
}

/// Sheep stay with the shepherd who drew them. A wolf scatters every flock on its field.
#[inline(never)]
pub(crate) fn take_token(state: &mut State, token: Token, sink: &mut impl Sink) {
    let owner = state.turn.owner;
    state.players[owner].counts.tokens_drawn += 1;
    if token == WOLF {
        for seat in state.field_of(owner).unwrap_or_default().shepherds().iter() {
            state.players[seat].counts.flocks_lost_to_wolves += 1;
            send_shepherd_home(state, seat, Cause::Wolf, sink);
        }
    } else if let Some(flock) = &mut state.players[owner].flock {
        state.bag.remove(token);
        flock.tokens.add(token);
    }
}

/// The choice to herd. The shepherd stands until its phase comes.
#[inline(always)]
pub(crate) fn call_herd(state: &mut State) -> Option<Step> {
    state.turn.flock.herd_due = Some(Cause::Herded);
    None
}

/// A shepherd that a wolf or the dragon has sent home herds nothing, for any seat.
#[inline(always)]
pub(crate) fn herd_own_flock(
    game: &Carcassonne,
    state: &mut State,
    sink: &mut impl Sink,
) -> Option<Step> {
    if let Some(cause) = state.turn.flock.herd_due {
        herd(game, state, state.turn.owner, cause, sink);
    }
    None
}

/// Under the 2014 rules every enclosed flock is due, whoever enclosed it. Ruling: of several
/// shepherds there, the herder is the first in turn order from the owner.
#[inline(always)]
pub(crate) fn herd_due_flocks(
    game: &Carcassonne,
    state: &mut State,
    sink: &mut impl Sink,
) -> Option<Step> {
    herd_own_flock(game, state, sink);
    if game.deck.edition == Some(Edition::HillsAndSheep) && state.turn.closed {
        let mut seat = state.turn.owner;
        for _ in 0..game.players {
            if state.shepherd_is_enclosed(seat) {
                herd(game, state, seat, Cause::Enclosed, sink);
            }
            seat = seat.next(game.players);
        }
    }
    None
}

/// Pays the whole flock to every shepherd on the field, and the marks to the herder alone.
#[inline(never)]
fn herd(game: &Carcassonne, state: &mut State, herder: Seat, cause: Cause, sink: &mut impl Sink) {
    let Some(Flock { segment, .. }) = state.players[herder].flock else { return };
    let field = state.features.get(segment);
    let sheep = state.sheep_on(field) as i32;
    let flock = Subject::Flock { shepherd: segment, sheep };
    let usual = sheep * game.rules.sheep_points;
    game.pay_flock_marks(state, herder, usual, When::InPlay, sink);
    for seat in field.shepherds().iter() {
        state.award(flock.pays(seat, Source::SHEEP, usual), sink);
        state.players[seat].counts.flocks_herded += 1;
        send_shepherd_home(state, seat, cause, sink);
    }
}

fn send_shepherd_home(state: &mut State, seat: Seat, cause: Cause, sink: &mut impl Sink) {
    if let Some(index) = state.figures.find(seat, FigureKind::Shepherd) {
        state.send_home(index, cause, sink);
    }
}

impl Carcassonne {
    #[inline(always)]
    fn shepherds_bar_farmers(&self) -> bool {
        self.deck.edition == Some(Edition::SheepAndShepherds)
    }

    /// The 2025 rules herd with the scoring, which follows the dragon's walk.
    #[inline(always)]
    pub(crate) fn herds_before_dragon(&self) -> bool {
        self.deck.edition != Some(Edition::SheepAndShepherds) || self.rules.herd_before_dragon
    }

    /// Whether the tile just laid sends the dragon out while a flock waits to be herded.
    pub(crate) fn dragon_precedes_herding(&self, state: &State) -> bool {
        !self.herds_before_dragon() && dragon::start_walk(self, state).is_some()
    }

    /// Under the 2025 rules a shepherd may have the fairy, use a portal and watch the circus.
    #[inline(always)]
    pub(crate) fn counts_as_meeple(&self, kind: FigureKind) -> bool {
        let is_2025 = self.deck.edition == Some(Edition::SheepAndShepherds);
        kind.is_meeple() || kind == FigureKind::Shepherd && is_2025
    }

    /// Whether no figure on a field bars a farmer.
    #[inline(always)]
    pub(crate) fn takes_farmer(&self, field: Feature) -> bool {
        !field.has_figures(self.shepherds_bar_farmers())
    }

    /// Only the 2025 rules have geese.
    #[inline(always)]
    pub(crate) fn geese_count(&self) -> bool {
        self.deck.edition == Some(Edition::SheepAndShepherds)
    }

    /// What a seat is paid if its field is herded now, by itself or by another.
    pub(crate) fn flock_points(&self, state: &State, seat: Seat, is_herder: bool) -> i32 {
        let marks = if is_herder { self.herding_marks(state, seat) } else { 0 };
        state.flock(seat).unwrap_or(0) as i32 * self.rules.sheep_points + marks
    }

    /// The geese tiles that count in the 3 by 3 block around a seat's shepherd.
    pub(crate) fn geese(&self, state: &State, seat: Seat) -> i32 {
        let cell = state.players[seat].flock.map(|flock| state.tile_of(flock.segment).cell);
        cell.map_or(0, |cell| state.marks.count_near(MarkId::GEESE, Target::Flock, cell))
    }
}

impl State {
    /// The field that a seat's shepherd stands on.
    #[inline(always)]
    pub(crate) fn field_of(&self, seat: Seat) -> Option<Feature> {
        self.players[seat].flock.as_ref().map(|flock| self.features.get(flock.segment))
    }

    #[inline]
    pub(crate) fn sheep_on(&self, field: Feature) -> u32 {
        let flocks = field.shepherds().iter().filter_map(|seat| self.players[seat].flock);
        flocks.map(|flock| flock.tokens.sheep()).sum()
    }

    /// Whether the owner's flock is still to be herded in this turn.
    pub(crate) fn herd_is_due(&self) -> bool {
        self.turn.flock.herd_due.is_some() && self.players[self.turn.owner].flock.is_some()
    }

    #[inline(always)]
    pub(crate) fn shepherd_is_enclosed(&self, seat: Seat) -> bool {
        self.field_of(seat).is_some_and(Feature::is_closed)
    }

    /// What putting a shepherd on the board entails.
    #[inline(always)]
    pub(in crate::carcassonne) fn start_flock(&mut self, seat: Seat, segment: Segment) {
        self.features.get_mut(segment).add_shepherd(seat);
        self.players[seat].flock = Some(Flock { segment, tokens: Tokens::default() });
        self.players[seat].counts.flocks += 1;
    }

    /// What sending a shepherd home entails: its own tokens go back in the bag.
    #[inline(always)]
    pub(in crate::carcassonne) fn end_flock(&mut self, seat: Seat) {
        if let Some(flock) = self.players[seat].flock.take() {
            self.features.get_mut(flock.segment).remove_shepherd(seat);
            self.bag.add_all(flock.tokens);
        }
    }
}
