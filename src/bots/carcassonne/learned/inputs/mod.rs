//! A position between two turns, as the network's inputs. Stored networks rely on what each means,
//! so inputs may be added at the ends, and none may change.

mod expansions;
mod hands;
mod stakes;

use super::cells::Chances;
use super::claims::{Claim, Claims, NEAR, Viewpoint};
use super::layout::{Layout, Outlook};
use crate::bots::Describer;
use crate::bots::carcassonne::expansions::Expectations;
use crate::bots::carcassonne::marks::personal;
use crate::bots::carcassonne::odds::far_needs;
use crate::carcassonne::bag::WOLF;
use crate::carcassonne::figures::{FigureKind, Monk};
use crate::carcassonne::marks::Scored;
use crate::carcassonne::rules::Edition;
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Carcassonne, State};
use crate::game::{Game, Seat};
use crate::grid::{Region, Segment, Site};
use crate::network::{INPUTS, Position};

// The kinds of things after those of `PartKind`.
const MONK: usize = 3;
const BUILDING_AT_STAKE: usize = 4;
const FIELD_AT_STAKE: usize = 5;
const FIGURE: usize = 6;
const SUPPLIES: usize = 7;
const TILE_IN_HAND: usize = 8;

/// The inputs of some of those come in blocks of so many, of which a game may use few.
const BLOCK: usize = INPUTS / 3;
/// The inputs of a monk. In a game with expansions each seat is one more thing of that kind, with
/// the inputs after these.
const MONK_INPUTS: usize = 28;
/// The baseline counts this share of a standing flock.
pub(super) const FLOCK_KEPT: f32 = 0.7;

pub(crate) struct Inputs {
    layout: Layout,
    claims: Claims,
    position: Position,
    expectations: Expectations,
    has_richer_features: bool,
    /// Scratch space: each field that a barn could go on, with the chance that the next tile allows it.
    barn_sites: Vec<(Segment, f32)>,
}

/// From 1 with a full base pile down to 0 with none.
#[inline(always)]
fn early(state: &State) -> f32 {
    state.tiles_left().min(100) as f32 / 70.0
}

/// A feature's own inputs, and then those of its links.
#[inline(always)]
fn with_links(own: [f32; INPUTS - NEAR - 2], outlook: &Outlook, claim: &Claim) -> [f32; INPUTS] {
    let mut inputs = [0.0; INPUTS];
    let (first, near) = inputs.split_at_mut(INPUTS - NEAR);
    first[..own.len()].copy_from_slice(&own);
    first[own.len()..].copy_from_slice(&[outlook.linked / 2.0, outlook.linked_points / 10.0]);
    near.copy_from_slice(&claim.near);
    inputs
}

impl Describer<Carcassonne> for Inputs {
    fn describe(&mut self, game: &Carcassonne, state: &State, seat: Seat) -> &Position {
        self.layout.update(game, state);
        self.on_this_layout(game, state, seat)
    }
}

impl Inputs {
    pub(crate) fn new(game: &Carcassonne) -> Self {
        let expectations = Expectations::new(game, &expansions::term_weights());
        let position = Position::default();
        Self {
            layout: Layout::new(),
            claims: Claims::new(),
            position,
            expectations,
            has_richer_features: stakes::has_richer_features(game),
            barn_sites: Vec::new(),
        }
    }

    #[inline(never)]
    fn on_this_layout(&mut self, game: &Carcassonne, state: &State, seat: Seat) -> &Position {
        game.cpu.run(
            #[inline(always)]
            |_| {
                let view = Viewpoint::new(seat, game.players());
                self.claims.update(game, state, &self.layout, view);
                self.position.clear();
                self.add_whole_game(game, state, view);
                self.add_cities_and_roads(state);
                self.add_fields(state);
                for (at, monk) in state.figures.monks().enumerate() {
                    self.add_monk(game, state, (at, &monk), view);
                }
                if game.marks.any_on_meeples {
                    self.add_personal_marks(game, state, view);
                }
                if game.deck.is_expanded {
                    self.add_expansions(game, state, view);
                }
                if game.has_hands() {
                    self.add_hands(game, state, view);
                }
                self.add_stakes(game, state, view);
            },
        );
        &self.position
    }

    #[inline(always)]
    fn add_whole_game(&mut self, game: &Carcassonne, state: &State, view: Viewpoint) {
        let players = game.players();
        let left = state.tiles_left();
        let rules = &game.rules;
        // For the seat itself and for the mean rival.
        let mut sides = [[0.0_f32; 8]; 2];
        let mut seat = state.turn.owner;
        let mut margin = 0.0;
        for before in 0..players {
            let turns = (left.saturating_sub(before) as u32).div_ceil(players as u32) as f32;
            let meeples = f32::from(state.meeples_in_hand(seat));
            let own = [
                turns,
                meeples / 4.0,
                f32::from(meeples == 0.0),
                f32::from(meeples == 1.0),
                f32::from(state.holds(seat, FigureKind::Shepherd)),
                f32::from(meeples == 2.0),
                meeples.min(turns) / 4.0,
                f32::from(state.holds(seat, FigureKind::Abbot)),
            ];
            let (side, weight) = if seat == view.seat { (0, 1.0) } else { (1, view.rival) };
            sides[side].iter_mut().zip(own).for_each(|(sum, input)| *sum += weight * input);
            margin += state.score(seat) as f32 * if side == 0 { 1.0 } else { -weight };
            seat = seat.next(players);
        }
        let [own, rivals] = sides;
        let tokens = state.bag.len().max(1) as f32;
        let edition = |edition| f32::from(game.deck.edition == Some(edition));
        let sheep = f32::from(game.deck.edition.is_some()) / tokens;
        self.position.baseline = margin;
        self.position.globals = [
            1.0,
            own[0].min(50.0) / 20.0 - 1.0,
            1.0 - left.min(24) as f32 / 24.0,
            1.0 - left.min(6) as f32 / 6.0,
            rivals[0] - own[0],
            own[1],
            rivals[1],
            own[2],
            rivals[2],
            own[3],
            rivals[3],
            own[4],
            rivals[4],
            1.0 - view.rival,
            edition(Edition::SheepAndShepherds),
            f32::from(own[0] == 0.0),
            own[5],
            rivals[5],
            own[6],
            rivals[6],
            own[7],
            rivals[7],
            edition(Edition::HillsAndSheep),
            5.0 * f32::from(state.bag.count(WOLF)) * sheep,
            (state.bag.sheep() as i32 * rules.sheep_points) as f32 * sheep / 2.0,
            f32::from(state.meeples_in_hand(view.next) == 0),
            f32::from(!rules.farmers),
            (own[0].min(50.0) / 30.0).sqrt(),
            left.min(120) as f32 / 60.0 - 1.0,
            1.0 - own[0].min(3.0) / 3.0,
            (own[1] - rivals[1]) * (own[0].min(30.0) / 15.0),
            1.0 - state.laid.len().min(20) as f32 / 20.0,
        ];
    }

    /// The marks that go to the meeples on their own tiles.
    #[inline(never)]
    fn add_personal_marks(&mut self, game: &Carcassonne, state: &State, view: Viewpoint) {
        for root in
            self.claims.claimed.items().iter().filter(|&&root| self.layout.outlooks[root].is_marked)
        {
            let Outlook { chances: Chances(chances), cities, .. } = self.layout.outlooks[*root];
            let odds = [chances[Chances::FINISHED], self.layout.ripeness_of(cities)];
            let scored = Scored::feature(state, root, game.kind_of(state, *root));
            for seat in state.features.at_root(*root).occupants() {
                let share = if seat == view.seat { 1.0 } else { -view.rival };
                self.position.baseline += share * personal(game, state, &scored, seat, odds);
            }
        }
    }

    #[inline(always)]
    fn add_cities_and_roads(&mut self, state: &State) {
        let early = early(state);
        for kind in [PartKind::City, PartKind::Road] {
            for &root in self.layout.roots[kind as usize].items() {
                let outlook = &self.layout.outlooks[root];
                let claim = &self.claims.by_root[root];
                let is_slight = !claim.has_figures && claim.near[0] == 0.0 && !outlook.is_marked;
                if kind == PartKind::Road
                    && is_slight
                    && state.features.at_root(root).segments() < 3
                {
                    continue;
                }
                let Outlook { sure, expected, bonus, chances: Chances(chances), .. } = *outlook;
                let chance = chances[Chances::FINISHED];
                let gaps = outlook.slots.count_ones();
                let reach = 1.0 - chances[Chances::MISSED_NOW];
                let vacant = f32::from(!claim.has_figures);
                let now = chances[Chances::CLOSED_NOW];
                let dead = 1.0 - chances[Chances::FILLABLE];
                self.position.baseline += claim.share * expected;
                let own = [
                    sure / 5.0,
                    chance,
                    chances[Chances::FITTING],
                    chances[Chances::CLOSING],
                    2.0 * now,
                    reach,
                    gaps as f32 / 3.0,
                    dead,
                    claim.own_meeples,
                    claim.rival_meeples,
                    claim.own,
                    claim.rivals,
                    vacant,
                    claim.next_scores,
                    claim.share * expected / 8.0,
                    claim.share * bonus * chances[Chances::CLOSING] / 5.0,
                    claim.share * bonus * chances[Chances::FILLED] / 5.0,
                    claim.tied * chance,
                    claim.tied * chances[Chances::FILLED],
                    claim.tied * dead,
                    claim.tied * 2.0 * now,
                    claim.farms / 3.0,
                    claim.farms * chance / 3.0,
                    vacant * expected * reach / 5.0,
                    vacant * (sure + bonus) * now / 3.0,
                    claim.share * outlook.linked * expected / 10.0,
                    claim.tied * (1.0 - chance) * early,
                    claim.share * reach * early,
                    claim.share * bonus * now / 2.0,
                    vacant * claim.farms * chance / 3.0,
                ];
                self.position.add(kind as usize, root.index(), with_links(own, outlook, claim));
            }
        }
    }

    #[inline(always)]
    fn add_fields(&mut self, state: &State) {
        for at in 0..self.layout.roots[PartKind::Field as usize].items().len() {
            let root = self.layout.roots[PartKind::Field as usize].items()[at];
            let outlook = &self.layout.outlooks[root];
            let claim = &self.claims.by_root[root];
            let is_worth_claiming = (outlook.expected >= 2.0) | (claim.near[0] > 0.0);
            if claim.has_figures | (outlook.slots != 0) & is_worth_claiming {
                self.add_field(state, root);
            }
        }
        // An enclosed field without a city is not in the layout, but a flock may stand on it.
        for at in 0..self.claims.claimed.items().len() {
            let root = self.claims.claimed.items()[at];
            let outlook = &self.layout.outlooks[root];
            if outlook.slots | outlook.cities == 0 && !outlook.is_marked {
                self.add_field(state, root);
            }
        }
    }

    #[inline(always)]
    fn add_field(&mut self, state: &State, root: Segment) {
        let outlook = &self.layout.outlooks[root];
        let claim = &self.claims.by_root[root];
        let Outlook { sure, expected, bonus, room, chances: Chances(chances), .. } = *outlook;
        let reach = 1.0 - chances[Chances::MISSED_NOW];
        let flock = claim.flocks[0] - claim.flocks[1];
        let vacant = f32::from(!claim.has_figures);
        let spread = room / (room + 3.0);
        let early = early(state);
        let lead = claim.own_meeples - claim.rival_meeples;
        self.position.baseline += claim.share * expected + FLOCK_KEPT * flock;
        let own = [
            sure / 9.0,
            (expected - sure) / 4.0,
            bonus / 9.0,
            room.min(18.0) / 6.0,
            spread,
            reach,
            f32::from(outlook.slots == 0),
            state.features.at_root(root).segments().min(60) as f32 / 20.0,
            claim.own_meeples,
            claim.rival_meeples,
            claim.own,
            claim.rivals,
            vacant,
            claim.share * expected / 12.0,
            claim.share * spread,
            claim.share * outlook.linked_points / 10.0,
            claim.share * outlook.linked.min(4.0) * expected / 24.0,
            vacant * expected * reach / 9.0,
            claim.shepherds[0],
            claim.shepherds[1],
            claim.flocks[0] / 5.0,
            claim.flocks[1] / 5.0,
            flock * reach / 5.0,
            (claim.shepherds[0] - claim.shepherds[1]) * reach,
            (claim.shepherds[0] - claim.shepherds[1]) * spread,
            flock * (1.0 - chances[Chances::CLOSED_NOW] - reach).abs() / 5.0,
            claim.share * spread * early,
            claim.share * spread * early * expected / 12.0,
            lead.clamp(-2.0, 2.0) * spread * expected / 18.0,
            claim.tied * early / 2.0,
        ];
        self.position.add(PartKind::Field as usize, root.index(), with_links(own, outlook, claim));
    }

    #[inline(always)]
    fn add_monk(
        &mut self,
        game: &Carcassonne,
        state: &State,
        (at, monk): (usize, &Monk),
        view: Viewpoint,
    ) {
        let mut all = Chances::CERTAIN;
        let mut room = 0.0;
        for cell in monk.cell.around() {
            let needs = match state.board.site(cell) {
                Site::Laid(_) => continue,
                Site::Open(slot) => state.board.opening(slot).needs(),
                Site::Far => far_needs(),
            };
            let chances = &self.layout.cells.get(game, needs).chances[0];
            all.times(chances);
            room += chances.0[Chances::FILLED];
        }
        let [own, rivals] = view.parts([monk.seat].into_iter().collect());
        let rules = &game.rules;
        let share = own - rivals;
        let chance = all.0[Chances::FILLED];
        let abbot = f32::from(monk.abbot);
        let marks = game.reckon(state).of_monk(monk);
        let sure = (monk.tiles() * rules.monastery_end_points + marks.now).max(0) as f32;
        let at_end = (9 * rules.monastery_end_points + marks.now).max(0);
        let bonus = ((9 * rules.monastery_points + marks.finished).max(0) - at_end) as f32;
        let expected = sure + room * rules.monastery_end_points as f32 + chance * bonus;
        self.position.baseline += share * expected;
        let signed = [
            sure / 9.0,
            f32::from(monk.missing) / 4.0,
            room / 3.0,
            chance,
            all.0[Chances::FITTING],
            1.0 - all.0[Chances::FILLABLE],
            f32::from(monk.missing == 1) * (1.0 - all.0[Chances::MISSED_NOW]),
            bonus / 5.0,
            bonus * chance / 5.0,
            bonus * all.0[Chances::FITTING] / 5.0,
            abbot,
            abbot * chance,
            abbot * f32::from(monk.missing) / 4.0,
            1.0,
        ];
        let mut inputs = [0.0; MONK_INPUTS];
        for (at, input) in signed.into_iter().enumerate() {
            inputs[at] = own * input;
            inputs[signed.len() + at] = rivals * input;
        }
        self.position.add(MONK, usize::from(u16::MAX) - at, inputs);
    }
}
