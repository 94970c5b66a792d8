//! Rates the action of a turn with expansions, and the small decisions around it.

use super::guesses::stake;
use super::points::Point;
use super::scene::Risk;
use crate::bots::Rated;
use crate::bots::branchless::{at_least, only_if};
use crate::bots::carcassonne::Heuristic;
use crate::carcassonne::expansions::barn;
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::moves::Spot;
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::{Mark, PartKind};
use crate::carcassonne::{Carcassonne, Move, Part, State};
use crate::game::Game;
use crate::grid::Cell;

impl Heuristic {
    /// Corrects the ratings of any figures on the tile, and adds the other moves.
    #[inline(never)]
    pub(in crate::bots::carcassonne) fn rate_actions(
        &mut self,
        game: &Carcassonne,
        state: &State,
        rated: &mut Vec<Rated<Move>>,
    ) {
        let avoided = self.style.avoid;
        let mut moves = std::mem::take(&mut self.moves);
        game.moves(state, &mut moves);
        game.cpu.run(
            #[inline(always)]
            |_| {
                self.scene.update(game, state, &self.expectations);
                rated.retain(|option| !avoided.has(option.choice));
                if state.turn.step == Step::Figure {
                    self.correct_figures(game, state, rated);
                }
                for &choice in moves.iter().filter(|&&choice| !avoided.has(choice)) {
                    let gain = self.rate_action(game, state, choice);
                    rated.extend(gain.map(|gain| Rated { choice, gain }));
                }
            },
        );
        // A search may have come through the portal to a tile with nothing that the style allows.
        if rated.is_empty() {
            rated.push(Rated { choice: moves[0], gain: 0.0 });
        }
        self.moves = moves;
    }

    #[inline(always)]
    fn correct_figures(&self, game: &Carcassonne, state: &State, rated: &mut [Rated<Move>]) {
        let tile = state.target();
        let scene = &self.scene;
        let risk = scene.risk(&self.expectations, tile.cell);
        let circus = self.circus_at(state, tile.cell, state.newest().cell);
        for Rated { choice, gain } in rated {
            let Some((kind, spot)) = choice.placing() else { continue };
            if kind == FigureKind::Ringmaster {
                *gain +=
                    (state.expanded.shows.near(tile.cell) * game.rules.ringmaster_points) as f32;
            }
            let goes_home = match spot {
                Spot::Part(Part(part)) => {
                    game.deck.face(tile.face).built_parts().any(|built| built == part)
                        && state.features.get(tile.first.part(part)).is_closed()
                }
                Spot::Cloister => state.empty_around(tile.cell) == 0,
            };
            if !goes_home {
                let risk = Risk { capture: risk.capture * f32::from(kind.is_meeple()), ..risk };
                *gain += circus * f32::from(game.counts_as_meeple(kind));
                *gain = risk.leaves(*gain, game.rules.ransom as f32);
                *gain -= self.expectations.in_hand(kind) * scene.moment.early;
            }
        }
    }

    /// What circuses hold out for a meeple in `cell`, if the turn's tile lies in `laid`.
    #[inline(always)]
    pub(super) fn circus_at(&self, state: &State, cell: Cell, laid: Cell) -> f32 {
        let by_old = state.expanded.big_top.is_some_and(|top| top.is_near(cell));
        let by_new = self.scene.marks.has(Mark::Circus) && laid.is_near(cell);
        self.scene.circus * f32::from(u8::from(by_old) + u8::from(by_new))
    }

    /// The gain from a move that `rate_figures` has left out, unless it is not worth a thought.
    #[inline(always)]
    fn rate_action(&mut self, game: &Carcassonne, state: &State, choice: Move) -> Option<f32> {
        let mover = state.turn.seat;
        let root = |Part(part)| state.features.root(state.newest().first.part(part));
        let armed = |cell| self.scene.armed.iter().copied().find(|tower| tower.0 == cell);
        match choice {
            Move::Builder(part) => Some(self.building(state.features.get(root(part)).open_ends())),
            Move::Pig(part) => Some(self.pig(game, state, root(part))),
            Move::Barn(corner) => {
                Some(self.barn(game, state, barn::field_for(game, state, corner)?))
            }
            Move::Portal => self.best_destination(game, state),
            Move::Fairy(figure) => {
                Some(self.moving_fairy(game, state, &state.figures[figure.index()]))
            }
            Move::Princess(knight) => {
                let points = self.sending_home(game, state, &state.figures[knight.index()]);
                Some(self.margin(game, &points, mover))
            }
            Move::Acrobat(cell) => Some(self.climbing(game, state, cell, state.newest().cell)),
            Move::ScorePyramid(cell) => Some(self.scoring_pyramid(game, state, cell)),
            Move::Floor(cell) => self.adding_floor(game, state, armed(cell)?),
            Move::OnTower(kind, cell) => self.capping(game, state, kind, armed(cell)?),
            Move::Capture(figure) => {
                Some(self.capturing(game, state, &state.figures[figure.index()]))
            }
            Move::Exchange(kind) => Some(self.in_hand(mover, kind)),
            Move::Ransom(kind, holder) => Some(self.ransoming(game, kind, holder)),
            Move::Bridge(axis) => self.bridging(game, state, axis),
            Move::Castle(part) => self.fortifying(game, state, root(part)),
            Move::Decline => Some(0.0),
            Move::Lay { .. }
            | Move::Grow
            | Move::Herd
            | Move::NoFigure
            | Move::Meeple(_)
            | Move::Monk
            | Move::Abbot
            | Move::RecallAbbot
            | Move::Shepherd(_)
            | Move::BigMeeple(_)
            | Move::BigMonk
            | Move::Ringmaster(_)
            | Move::RingmasterMonk
            | Move::PortalTo(_)
            | Move::Dragon(_)
            | Move::Discard
            | Move::Pick(_) => None,
        }
    }

    /// The gain from putting the builder on a feature with so many open `ends`.
    pub(super) fn building(&self, ends: u32) -> f32 {
        let moment = self.scene.moment;
        self.expectations.builder(ends, moment)
            - self.expectations.in_hand(FigureKind::Builder) * moment.early
    }

    /// The gain from an acrobat in `cell`, if the turn's tile lies in `laid`.
    pub(super) fn climbing(
        &self,
        game: &Carcassonne,
        state: &State,
        cell: Cell,
        laid: Cell,
    ) -> f32 {
        let pyramid = state.expanded.pyramids.iter().find(|pyramid| pyramid.cell == cell);
        let height = f32::from(pyramid.map_or(0, |pyramid| pyramid.acrobats) + 1);
        let back = self.expectations.weights.acrobat_return * self.scene.moment.early;
        let gain = game.rules.acrobat_points as f32
            + back * height / f32::from(game.rules.pyramid)
            + self.circus_at(state, cell, laid)
            - self.survey.prices.meeple_cost;
        self.scene.risk(&self.expectations, cell).leaves(gain, game.rules.ransom as f32)
    }

    pub(super) fn scoring_pyramid(&self, game: &Carcassonne, state: &State, cell: Cell) -> f32 {
        let gain = |acrobat: &Figure| {
            let points = self.sending_home(game, state, acrobat)[acrobat.seat];
            self.survey.prices.sign(acrobat.seat) * (points + game.rules.acrobat_points as f32)
        };
        state.figures.iter().filter(|figure| figure.place == Place::Acrobats(cell)).map(gain).sum()
    }

    #[inline(always)]
    fn moving_fairy(&mut self, game: &Carcassonne, state: &State, to: &Figure) -> f32 {
        let now = self.scene.fairy.unwrap_or_else(|| {
            let holders = state.figures.iter().filter(|figure| figure.has_fairy);
            holders.map(|figure| self.fairy_with(game, state, figure)).sum()
        });
        self.scene.fairy = Some(now);
        self.fairy_with(game, state, to) - now
    }

    /// What she is worth to the mover with this figure.
    #[inline(always)]
    fn fairy_with(&self, game: &Carcassonne, state: &State, figure: &Figure) -> f32 {
        /// A smaller risk is not worth working out the stake.
        const SLIGHT: f32 = 0.03;
        let meal = self.scene.meal(&self.expectations, Point::of(state.cell_of(figure)));
        let is_saved = meal > SLIGHT && figure.is_prey();
        let saved = if is_saved { meal * stake(game, state, figure) } else { 0.0 };
        let is_scored = figure.claim().is_some_and(|(segment, kind)| {
            (kind != PartKind::Field) & state.features.get(segment).is_closed()
        });
        let bonus = only_if(is_scored, game.rules.fairy_bonus as f32);
        let usual = self.expectations.fairy(game, figure, self.scene.moment);
        self.survey.prices.sign(figure.seat) * (saved + at_least(usual, bonus))
    }
}
