//! Rates the moves of one decision.

use super::Heuristic;
use super::gap::Gap;
use super::resources::{ColourResources, Danger, turns_left};
use super::settings::Trigger;
use crate::bots::Rated;
use crate::bots::branchless::excess;
use crate::game::{Game, Seat};
use crate::grid::{Cell, Site};
use crate::wooly::{Colour, Face, Move, Placement, Stage, TILES, View, Wooly};

/// Settles a tie between a move and the one that should follow it.
pub(super) const NUDGE: f32 = 1e-3;

impl Heuristic {
    #[inline(always)]
    pub(super) fn rate_moves(&mut self, game: &Wooly, view: View, rated: &mut Vec<Rated<Move>>) {
        let only = |choice| Rated { choice, gain: 0.0 };
        let may_quit = view.may_quit(game);
        let must_quit = may_quit && self.is_time_to_quit(view);
        let must_reveal = self.list_free_plays(game, view);
        let weighs_quitting = may_quit && self.style.quit == Trigger::Auto;
        let quitting = if weighs_quitting { self.gain_by_quitting(game, view) } else { 0.0 };
        if must_quit && (self.style.quit == Trigger::At(0) || self.free_plays.is_empty()) {
            return rated.push(only(Move::Quit));
        }
        let idle = self.free_plays.is_empty() && !view.is_placing() && quitting <= 0.0;
        if idle || moves_next_anyway(view) {
            return rated.push(only(Move::Pass));
        }
        self.survey_for(game, view);
        let standing = self.survey.standings[view.colour().index()];
        let quitting =
            if weighs_quitting { quitting - (standing.points - standing.sure) } else { 0.0 };
        let leaving = must_quit || quitting > 0.0;
        let time = if leaving { 0.0 } else { self.time_to_use(view) };
        // Quitting can wait for the end of the turn, and the turn for a free play. So each move is
        // rated with the best of what may follow it.
        let mut best = f32::NEG_INFINITY;
        if must_quit {
            best = 0.0;
            rated.push(only(Move::Quit));
        } else if must_reveal {
            best = 0.0;
        } else {
            if view.is_placing() {
                best = self.rate_placements(game, view, time, excess(quitting), rated);
            }
            let passing = view.may_pass(game).then_some(only(Move::Pass));
            let quit = weighs_quitting.then_some(Rated { choice: Move::Quit, gain: quitting });
            for choice in passing.into_iter().chain(quit) {
                best = best.max(choice.gain);
                rated.push(choice);
            }
        }
        for &choice in &self.free_plays {
            let gain = self.gain_by_free_play(game, view, choice, time, leaving);
            rated.push(Rated { choice, gain: best + gain - NUDGE });
        }
    }

    pub(super) fn is_time_to_quit(&self, view: View) -> bool {
        let Trigger::At(sheep) = self.style.quit else { return false };
        view.held().is_empty() || view.table().best_pens()[view.colour().index()][0] >= sheep
    }

    /// Lists the free plays that the style allows, and says whether it demands a reveal.
    #[inline(always)]
    pub(super) fn list_free_plays(&mut self, game: &Wooly, view: View) -> bool {
        let style = &self.style;
        let plays = &mut self.free_plays;
        let due = matches!(style.reveal, Trigger::At(turn) if view.turns(view.seat()) >= turn);
        plays.clear();
        view.for_each_free_play(game, |play| {
            let allowed = match play {
                Move::Reveal { .. } => due || style.reveal == Trigger::Auto,
                Move::Wolf { .. } => style.wolves,
                _ => style.hunters,
            };
            plays.extend(allowed.then_some(play));
        });
        let is_reveal = |play: &Move| matches!(play, Move::Reveal { .. });
        let must_reveal = due && plays.iter().any(is_reveal);
        if must_reveal {
            plays.retain(is_reveal);
        }
        must_reveal
    }

    /// Surveys the table for the viewer's margin. Each other colour is taken to belong to its
    /// likeliest rival, and counts by the chance that it belongs to any.
    #[inline(always)]
    pub(super) fn survey_for(&mut self, game: &Wooly, view: View) {
        let chances = view.colour_chances();
        let own = view.seat();
        let rival_stake = -self.weights.spoil / (game.players() - 1) as f32;
        let mut stakes = [0.0; 4];
        let mut owners = [(own, 0.0); 4];
        for seat in view.seats() {
            for (colour, &chance) in chances[seat].iter().enumerate() {
                stakes[colour] += chance * if seat == own { 1.0 } else { rival_stake };
                if chance > owners[colour].1 {
                    owners[colour] = (seat, chance);
                }
            }
        }
        for seat in view.seats() {
            let turns = turns_after(view, seat);
            let resources = ColourResources::new(game, view, seat, turns, &self.weights);
            for colour in Colour::ALL.map(Colour::index) {
                if owners[colour].0 == seat {
                    self.survey.resources[colour] = resources;
                    self.survey.resources[colour].stake = stakes[colour];
                }
            }
        }
        self.colour_chances = chances;
        self.survey.take(view.table());
    }

    fn goal(&self) -> f32 {
        match self.style.quit {
            Trigger::At(sheep) => sheep.into(),
            Trigger::Auto | Trigger::Never => f32::INFINITY,
        }
    }

    #[inline(always)]
    fn gain_by_draws(&self, view: View, neighbours: usize) -> f32 {
        self.weights.tile * neighbours.min(view.bag_size()) as f32
    }

    /// Rates every ordinary placement, with `then` added, and returns the best rating.
    #[inline(always)]
    pub(super) fn rate_placements(
        &self,
        game: &Wooly,
        view: View,
        time: f32,
        then: f32,
        rated: &mut Vec<Rated<Move>>,
    ) -> f32 {
        let hand = game.tiles.distinct(view.held());
        let fits = &self.survey.fits;
        let mut costs = [0.0; TILES];
        for tile in hand.iter() {
            costs[tile.index()] = time * self.kept(game, view, tile);
        }
        let mut best = f32::NEG_INFINITY;
        view.table().board.for_each_open(
            #[inline(always)]
            |slot, opening| {
                let tiles = hand & fits.suited(opening.needs()).fitting;
                if tiles.is_empty() {
                    return;
                }
                let mut gap = Gap::new(&self.survey, view.table(), slot, self.goal());
                let base = then + self.gain_by_draws(view, gap.neighbours());
                for tile in tiles.iter() {
                    for (face, rotation) in fits.ways(opening.needs(), tile) {
                        let shape = game.tiles.shape(tile, face);
                        let gain =
                            gap.gain(shape.patches(rotation), shape.rotations.edges(rotation), 1.0);
                        let gain = base + gain - costs[tile.index()];
                        let placement = Placement { tile, face, cell: opening.cell, rotation };
                        rated.push(Rated { choice: Move::Lay(placement), gain });
                        best = if gain > best { gain } else { best };
                    }
                }
            },
        );
        best
    }

    #[inline(always)]
    pub(super) fn gain_by_free_play(
        &self,
        game: &Wooly,
        view: View,
        play: Move,
        time: f32,
        leaving: bool,
    ) -> f32 {
        let table = view.table();
        let weights = &self.weights;
        let (tile, cell, danger) = match play {
            Move::Wolf { tile, cell } => (tile, cell, Danger::Threatened),
            Move::Guard { tile, cell } | Move::Cover { tile, cell } => (tile, cell, Danger::Safe),
            Move::Reveal { cell } => {
                return self.gain_by_revealing(game, view, cell, time, leaving);
            }
            Move::Lay(_) | Move::Quit | Move::Pass => return 0.0,
        };
        let gain = if let Site::Open(slot) = table.board.site(cell) {
            Gap::new(&self.survey, table, slot, self.goal()).gain_by_forest(danger)
        } else {
            // Each wolf of the forest takes a hunter, and covering only some saves nothing.
            let forest = table.areas.root(table.segment_in(cell));
            let wolves = table.areas.get(forest).wolves;
            let enough = (view.held() & game.tiles.hunters).len() >= wolves.into();
            let cleared = self.survey.gain_by_danger(self.survey.forest(forest), danger);
            f32::from(enough) * cleared / f32::from(wolves)
        };
        if leaving {
            return gain;
        }
        let cost = time * (self.kept(game, view, tile) + weights.tile);
        gain + self.gain_by_draws(view, table.neighbours(cell)) - cost
    }

    #[inline(always)]
    fn gain_by_revealing(
        &self,
        game: &Wooly,
        view: View,
        cell: Cell,
        time: f32,
        leaving: bool,
    ) -> f32 {
        let Site::Open(slot) = view.table().board.site(cell) else { return 0.0 };
        let mut gap = Gap::new(&self.survey, view.table(), slot, self.goal());
        let shape = game.tiles.shape(view.shepherd(game), Face::Front);
        let gain = gap.gain(shape.patches(0), shape.rotations.edges(0), self.weights.tempo);
        if leaving {
            return gain;
        }
        gain + self.gain_by_draws(view, gap.neighbours()) - time * self.weights.kept_shepherd
    }

    /// Quitting secures the next bonus, and gives up the turns that are left. The hope of
    /// open pens, which it also gives up, is not counted here.
    #[inline(always)]
    fn gain_by_quitting(&self, game: &Wooly, view: View) -> f32 {
        let weights = &self.weights;
        let rivals = view.playing().iter().filter(|&seat| seat != view.seat());
        let soonest = rivals.map(|seat: Seat| turns_left(view, seat)).fold(f32::INFINITY, f32::min);
        let rules = game.settings();
        let quitters = game.players() - view.playing().len();
        let step = (rules.bonus_after(quitters) - rules.bonus_after(quitters + 1)) as f32;
        // The rival who takes the bonus gains what the viewer loses.
        let swing = step * (1.0 + 1.0 / (game.players() - 1) as f32);
        let haste = if soonest.is_finite() { weights.haste } else { 0.0 };
        let risk = haste + weights.race / (soonest * soonest).max(1.0);
        risk * swing - weights.stay * excess(turns_after(view, view.seat())) + NUDGE
    }
}

/// The turns that a seat has left once this decision is made.
#[inline(always)]
pub(super) fn turns_after(view: View, seat: Seat) -> f32 {
    turns_left(view, seat) - f32::from(seat == view.seat() && view.is_placing())
}

/// Whether declining hands the viewer its own turn at once, with the same free plays to choose.
#[inline(always)]
pub(super) fn moves_next_anyway(view: View) -> bool {
    let playing = view.playing();
    let mover = view.mover();
    view.stage() == Stage::Asked
        && playing.len() == 2
        && playing.contains(mover)
        && mover != view.seat()
}
