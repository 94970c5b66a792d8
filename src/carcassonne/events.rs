//! What the rules tell of as they apply a move or a draw.
//!
//! In play the sink is empty and costs nothing. The viewer writes its sentences from these events,
//! and each award names its subject, so that it restates no rule.

use super::deck::KindId;
use super::expansions::tower::Prisoner;
use super::figures::Figure;
use super::moves::Axis;
use super::tally::Source;
use super::tiles::{Mark, PartKind};
use super::{Carcassonne, State, turn};
use crate::game::{Event, Seat};
use crate::grid::{Cell, Segment};

/// Something that follows from a move or a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleEvent {
    /// The tile that a seat has drawn fits nowhere.
    Discarded(Seat, KindId),
    /// During play.
    Scored(Award),
    /// In final scoring.
    ScoredAtEnd(Award),
    SentHome(Figure, Cause),
    /// The seat has captured another's meeple.
    Captured(Figure, Seat),
    /// A prisoner goes home, for a ransom or in an exchange.
    Freed(Prisoner),
    /// The seat takes one token of these goods.
    Goods(Seat, Mark),
    /// Its builder has earned the seat another tile, which comes now.
    SecondTile(Seat),
    /// The seat has built a bridge, needed or free.
    Bridge(Seat, Cell, Axis),
}

/// Points for one seat. They may be 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Award {
    pub(crate) seat: Seat,
    pub(crate) source: Source,
    pub(crate) points: i32,
    pub(crate) subject: Subject,
}

/// What on the table an award is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// The city, road or field with this root.
    Feature(Segment, PartKind),
    /// A figure that scores by itself, such as a monk or a barn, or that earns a bonus.
    Figure(Figure),
    /// All the sheep of a field, and where the shepherd who herds them stands.
    Flock { shepherd: Segment, sheep: i32 },
    /// The most of one kind of goods.
    Goods(Mark),
    /// Nothing on the table: the fairy's point for a turn, or a ransom.
    Turn,
}

impl Subject {
    #[inline(always)]
    pub(super) fn pays(self, seat: Seat, source: Source, points: i32) -> Award {
        Award { seat, source, points, subject: self }
    }
}

/// Why a figure leaves the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// Its road, city, monastery or garden is finished, or its castle or pyramid is scored.
    Finished,
    Recalled,
    /// The turn's owner has chosen to herd its field.
    Herded,
    /// Its field is enclosed, and so is herded without a choice.
    Enclosed,
    Wolf,
    Dragon,
    Princess,
    /// By its owner's own tower.
    Captured,
    /// A builder or pig whose owner has no meeple left beside it.
    Abandoned,
    /// Its field has a barn.
    Barn,
}

impl Cause {
    /// Whether the figure was still on its feature when that was scored.
    pub(crate) fn follows_scoring(self) -> bool {
        matches!(self, Self::Finished | Self::Barn)
    }
}

/// When points are scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum When {
    InPlay,
    AtEnd,
}

/// Whoever listens to the rules. In play that is `()`, which compiles to nothing.
pub(crate) trait Sink {
    fn tell(&mut self, event: RuleEvent);
}

impl Sink for () {
    #[inline(always)]
    fn tell(&mut self, _event: RuleEvent) {}
}

impl Sink for Vec<RuleEvent> {
    fn tell(&mut self, event: RuleEvent) {
        self.push(event);
    }
}

impl Carcassonne {
    /// Applies a move or a draw, and returns all that follows from it, in order.
    pub(crate) fn apply_and_tell(&self, state: &mut State, event: Event<Self>) -> Vec<RuleEvent> {
        let mut told = Vec::new();
        // The extended turn can play any game, so a listener needs no second copy.
        match event {
            Event::Move(choice) => turn::make_move::<true>(self, state, choice, &mut told),
            Event::Draw(draw) => turn::take_draw::<true>(self, state, draw.0, &mut told),
        }
        told
    }
}

impl State {
    /// The one way to score during play.
    #[inline(always)]
    pub(super) fn award(&mut self, award: Award, sink: &mut impl Sink) {
        self.players[award.seat].points[award.source] += award.points;
        self.players[award.seat].score += award.points;
        sink.tell(RuleEvent::Scored(award));
    }

    #[inline(always)]
    pub(super) fn award_when(&mut self, when: When, award: Award, sink: &mut impl Sink) {
        match when {
            When::InPlay => self.award(award, sink),
            When::AtEnd => self.award_at_end(award, sink),
        }
    }

    /// The one way to score at the end.
    #[inline(always)]
    pub(super) fn award_at_end(&mut self, award: Award, sink: &mut impl Sink) {
        self.players[award.seat].end_points[award.source] += award.points;
        self.players[award.seat].score += award.points;
        sink.tell(RuleEvent::ScoredAtEnd(award));
    }
}
