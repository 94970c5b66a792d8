//! The inputs of a game with expansions: what each seat can expect of them, what is left in the
//! supplies and the pile, and each figure that the dragon, a tower or a circus bears on.

use super::{BLOCK, Chances, FIGURE, Inputs, MONK, MONK_INPUTS, SUPPLIES, Viewpoint};
use crate::bots::carcassonne::expansions::{ExpansionWeights, FURTHER, Point, Terms, best_in_fief};
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Carcassonne, State};
use crate::game::{Game, Seat};
use crate::network::INPUTS;

/// The dragon is no input for a figure that is more steps away.
const DRAGONS_REACH: i16 = 3;

/// The numbers behind a seat's [`Terms`]. They are not the heuristic's, which may be fitted anew.
pub(super) fn term_weights() -> ExpansionWeights {
    ExpansionWeights {
        big_meeple_in_hand: 2.0,
        ringmaster_in_hand: 7.0,
        builder_in_hand: 0.3,
        pig_in_hand: 2.0,
        barn_in_hand: 2.0,
        floor_in_hand: 4.0,
        bridge_in_hand: 1.2,
        castle_in_hand: 2.0,
        prisoner_held: 2.0,
        prisoner_lost: 0.0,
        goods_lead: 3.0,
        second_tile: 5.5,
        builder_tiles: 1.5,
        fairy_turns: 0.2,
        fairy_stays: 0.1,
        dragon_threat: 0.25,
        tower_threat: 0.8,
        circus_stays: 0.75,
        acrobat_return: 2.0,
        castle_points: 5.0,
        castle_share: 0.9,
        castle_return: 1.5,
        ..ExpansionWeights::default()
    }
}

/// What a figure means to the margin.
#[derive(Clone, Copy)]
struct Stake {
    /// That of a point for its owner.
    sign: f32,
    /// Through the points that would go with it if it left the board.
    points: f32,
    /// Through the figure itself, which would come home then and might not otherwise.
    stuck: f32,
}

impl Inputs {
    #[inline(never)]
    pub(super) fn add_expansions(&mut self, game: &Carcassonne, state: &State, view: Viewpoint) {
        game.cpu.run(
            #[inline(always)]
            |_| {
                self.add_terms(game, state, view);
                let has_dragon = state.expanded.dragon.is_some();
                let walks =
                    if has_dragon { self.expectations.walks_first(game, state) } else { 0.0 };
                self.add_supplies(game, state, view, walks);
                self.add_figures(game, state, view, walks);
            },
        );
    }

    #[inline(always)]
    fn add_terms(&mut self, game: &Carcassonne, state: &State, view: Viewpoint) {
        let terms = self.expectations.of(game, state);
        for seat in Seat::all(game.players()) {
            let share = if seat == view.seat { 1.0 } else { -view.rival };
            let Terms(points) = terms[seat];
            self.position.baseline += share * terms[seat].total();
            let mut inputs = [share; 20];
            inputs[1..].copy_from_slice(&points.map(|points| share * points / 8.0));
            let key = usize::from(u16::MAX) - 200 - seat.index();
            self.position.add_from::<MONK_INPUTS, _>(MONK, key, inputs);
        }
    }

    /// Those of the seat and of the next, side by side. `walks` is the chance that the dragon walks
    /// from where it is.
    #[inline(always)]
    fn add_supplies(&mut self, game: &Carcassonne, state: &State, view: Viewpoint, walks: f32) {
        let side = |seat: Seat| {
            let player = &state.players[seat];
            let holds = |kind| f32::from(state.holds(seat, kind));
            let prisoners = state.expanded.prisoners.iter();
            let lost = prisoners.filter(|prisoner| prisoner.owner == seat).count() as f32;
            let has_fairy = state.figures.with_fairy[seat] > 0;
            [
                holds(FigureKind::BigMeeple),
                holds(FigureKind::Ringmaster),
                holds(FigureKind::Builder),
                holds(FigureKind::Pig),
                holds(FigureKind::Barn),
                f32::from(player.floors) / 5.0,
                f32::from(player.floors > 0),
                f32::from(player.bridges) / 2.0,
                f32::from(player.castles) / 2.0,
                lost.min(1.0),
                lost / 2.0,
                f32::from(has_fairy),
            ]
        };
        let mut inputs = [0.0; 2 * BLOCK];
        inputs[..12].copy_from_slice(&side(view.seat));
        inputs[12..24].copy_from_slice(&side(view.next));
        let expanded = &state.expanded;
        let pyramids = |acrobats: u8| {
            expanded.pyramids.iter().filter(|pyramid| pyramid.acrobats == acrobats).count() as f32
        };
        let towers = expanded.towers.iter().filter(|tower| !tower.is_occupied);
        inputs[24..30].copy_from_slice(&[
            f32::from(state.turn.owner == view.seat),
            walks,
            pyramids(0).min(4.0) / 4.0,
            pyramids(game.rules.pyramid),
            towers.map(|tower| f32::from(tower.height) + 1.0).sum::<f32>().min(30.0) / 15.0,
            f32::from(expanded.big_top.is_some()),
        ]);
        self.position.add(SUPPLIES, 489, inputs);
    }

    #[inline(always)]
    fn add_figures(&mut self, game: &Carcassonne, state: &State, view: Viewpoint, walks: f32) {
        let expanded = &state.expanded;
        let towers = &self.expectations.towers;
        let dragon = expanded.dragon.map(Point::of);
        let has_places = dragon.is_some() || expanded.big_top.is_some() || !towers.is_empty();
        for (number, figure) in state.figures.iter().enumerate() {
            let mut steps = i16::MAX;
            let mut floors = i16::MAX;
            let mut watches = false;
            if has_places {
                let point = Point::of(state.cell_of(figure));
                floors = towers.floors_to(point);
                floors = if figure.can_be_captured() { floors } else { i16::MAX };
                steps = dragon.filter(|_| figure.is_prey()).map_or(steps, |at| at.steps_to(point));
                watches = expanded.big_top.is_some() && game.watches_circus(state, figure);
            }
            let is_apart =
                matches!(figure.place, Place::Acrobats(_) | Place::Castle(_) | Place::Tower(_));
            let is_special = is_apart | figure.has_fairy | (figure.kind == FigureKind::Ringmaster);
            if !(is_special | watches | (steps <= DRAGONS_REACH) | (floors <= 2)) {
                continue;
            }
            let stake = self.stake(game, state, figure, view);
            let mut inputs = [0.0; INPUTS];
            let [general, threatened, others] = inputs.as_chunks_mut().0 else { unreachable!() };
            *general = general_inputs(game, state, figure, stake, watches);
            if steps <= DRAGONS_REACH || floors <= 2 {
                *threatened = threats(game, state, figure, stake, [steps, floors], walks);
            }
            if is_apart {
                *others = apart(game, state, figure, stake.sign);
            }
            self.position.add(FIGURE, 448 + number % 40, inputs);
        }
    }

    #[inline(always)]
    fn stake(&self, game: &Carcassonne, state: &State, figure: &Figure, view: Viewpoint) -> Stake {
        let rules = &game.rules;
        let sign = if figure.seat == view.seat { 1.0 } else { -view.rival };
        let (points, chance) = if let Some((segment, kind)) = figure.claim() {
            let outlook = &self.layout.outlooks[state.features.root(segment)];
            let mut feature = state.features.get(segment);
            let before = view.share(feature.majority());
            feature.remove_meeples(figure.seat, figure.weight);
            let chance = outlook.chances.0[Chances::FINISHED] * f32::from(kind != PartKind::Field);
            ((before - view.share(feature.majority())) * outlook.expected, chance)
        } else if let Some(monk) = figure.monk() {
            let missing = f32::from(monk.missing);
            (
                sign * (9.0 - missing / 2.0) * rules.monastery_points as f32,
                1.0 / (1.0 + missing / 2.0),
            )
        } else if figure.kind == FigureKind::Shepherd {
            let sheep = state.players[figure.seat].flock.map_or(0, |flock| flock.tokens.sheep());
            (sign * (sheep as i32 * rules.sheep_points) as f32, 1.0)
        } else if let Place::Acrobats(_) = figure.place {
            (sign * rules.acrobat_points as f32, 0.0)
        } else {
            (0.0, f32::from(!figure.kind.is_meeple()))
        };
        Stake { sign, points: points / 8.0, stuck: sign * (1.0 - chance) }
    }
}

/// The dragon is so many `steps` away, and a tower lacks so many `floors` to reach it.
#[inline(always)]
fn threats(
    game: &Carcassonne,
    state: &State,
    figure: &Figure,
    Stake { sign, points, stuck }: Stake,
    [steps, floors]: [i16; 2],
    walks: f32,
) -> [f32; BLOCK] {
    let mut inputs = [0.0; BLOCK];
    if steps <= DRAGONS_REACH.min(game.rules.dragon_steps.into()) {
        let is_safe = state.expanded.fairy == Some(state.cell_of(figure));
        let near = (1..steps).fold(f32::from(!is_safe), |near, _| near * FURTHER);
        let near = near * 2.0 * walks;
        let beside = near * f32::from(steps == 1);
        let odd = near * f32::from(steps % 2 == 1);
        inputs[..7].copy_from_slice(&[
            near * sign,
            near * points,
            near * stuck,
            beside * points,
            beside * stuck,
            odd * points,
            f32::from(is_safe) * points,
        ]);
    }
    if floors <= 2 {
        let can_build = |seat: Seat| state.players[seat].floors > 0;
        let mut rivals = Seat::all(game.players()).filter(|&seat| seat != figure.seat);
        let hunted = f32::from(rivals.any(can_build));
        let now = hunted * f32::from(floors <= 1);
        let moves_first = f32::from(figure.seat == state.turn.owner);
        inputs[7..].copy_from_slice(&[
            now * sign,
            now * points,
            now * stuck,
            now * moves_first * sign,
            now * moves_first * points,
            (hunted - now) * sign,
            (hunted - now) * points,
            f32::from(floors <= 1 && can_build(figure.seat)) * stuck,
            now * f32::from(state.holds(figure.seat, FigureKind::Meeple)) * sign,
        ]);
    }
    inputs
}

#[inline(always)]
fn general_inputs(
    game: &Carcassonne,
    state: &State,
    figure: &Figure,
    Stake { sign, points, stuck }: Stake,
    watches: bool,
) -> [f32; BLOCK] {
    let is = |kind| sign * f32::from(figure.kind == kind);
    let animals = state.expanded.animals;
    let circus =
        if watches { animals.sheep() as f32 / animals.len().max(1) as f32 / 4.0 } else { 0.0 };
    let fairy = f32::from(figure.has_fairy);
    let is_ringmaster = figure.kind == FigureKind::Ringmaster;
    let shows = if is_ringmaster { game.ringmaster_bonus(state, figure) as f32 / 4.0 } else { 0.0 };
    [
        sign.max(0.0),
        sign.min(0.0),
        points,
        stuck,
        is(FigureKind::Shepherd),
        is(FigureKind::BigMeeple),
        is(FigureKind::Builder) + is(FigureKind::Pig),
        is(FigureKind::Ringmaster),
        f32::from(is_ringmaster) * stuck,
        shows * sign,
        shows * stuck,
        circus * sign,
        circus * stuck,
        fairy * sign,
        fairy * stuck,
        f32::from(figure.seat == state.turn.owner),
    ]
}

/// Those of a meeple in a pyramid, in a castle or on a tower.
#[inline(always)]
fn apart(game: &Carcassonne, state: &State, figure: &Figure, sign: f32) -> [f32; BLOCK] {
    let mut inputs = [0.0; BLOCK];
    if let Place::Acrobats(cell) = figure.place {
        let acrobats = state.figures.iter().filter(|other| other.place == figure.place);
        let height = acrobats.clone().count();
        let lacking = usize::from(game.rules.pyramid) - height;
        let own = acrobats.filter(|other| other.seat == figure.seat).count();
        let room = f32::from(state.empty_around(cell));
        inputs[..8].copy_from_slice(&[
            1.0,
            f32::from(lacking == 0),
            f32::from(lacking == 1),
            own as f32 / height as f32,
            f32::from(own > 1),
            room / 4.0,
            f32::from(room < lacking as f32),
            f32::from(lacking == 1 && room > 0.0 && figure.seat == state.turn.owner),
        ]);
    } else if let Some(castle) = state.castle_of(figure) {
        let empty = castle.cells[0].around().into_iter().filter(|&cell| castle.has_in_fief(cell));
        let empty = empty.filter(|&cell| state.tile_at(cell).is_none()).count();
        inputs[8..11].copy_from_slice(&[
            1.0,
            best_in_fief(game, state, castle) / 8.0,
            empty as f32 / 3.0,
        ]);
    } else {
        inputs[11] = 1.0;
    }
    inputs.map(|input| sign * input)
}
