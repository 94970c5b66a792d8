//! A second thing for each feature that is fought over: how open it lies to attack, what the tiles
//! in hand could do to it, and what the expansions add. Each of those is a block of inputs.

use super::{BLOCK, BUILDING_AT_STAKE, Chances, Claim, FIELD_AT_STAKE, Inputs, Outlook, Viewpoint};
use crate::bots::carcassonne::expansions::goods_in;
use crate::carcassonne::expansions::barn;
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::tiles::{Mark, PartKind};
use crate::carcassonne::{Carcassonne, State};
use crate::game::{Game, Seat};
use crate::grid::Segment;
use crate::network::INPUTS;

type Block = [f32; BLOCK];

impl Inputs {
    #[inline(always)]
    pub(super) fn add_stakes(&mut self, game: &Carcassonne, state: &State, view: Viewpoint) {
        if self.has_richer_features || game.has_hands() {
            return self.add_wider_stakes(game, state, view);
        }
        for at in 0..self.claims.claimed.items().len() {
            let root = self.claims.claimed.items()[at];
            let kind = game.kind_of(state, root);
            self.position.add(thing(kind), key(root), self.attack(state, (root, kind), view));
        }
    }

    /// With hands or expansions, a feature may be fought over before anyone claims it.
    #[inline(never)]
    fn add_wider_stakes(&mut self, game: &Carcassonne, state: &State, view: Viewpoint) {
        game.cpu.run(
            #[inline(always)]
            |_| {
                self.find_barn_sites(game, state);
                for at in 0..self.claims.claimed.items().len() {
                    self.add_stake(game, state, self.claims.claimed.items()[at], view);
                }
                let has_goods = self.expectations.has_goods();
                for kind in [PartKind::City, PartKind::Road] {
                    let has_goods = has_goods && kind == PartKind::City;
                    if !(has_goods || game.has_hands()) {
                        continue;
                    }
                    for at in 0..self.layout.roots[kind as usize].items().len() {
                        let root = self.layout.roots[kind as usize].items()[at];
                        let Outlook { slots, held, .. } = self.layout.outlooks[root];
                        let is_free =
                            slots.is_power_of_two() & !self.claims.by_root[root].has_figures;
                        if is_free
                            && (held.by(view.seat)[1] + held.by(view.next)[1] > 0.0
                                || has_goods && goods_of(game, state, root) != [0; 3])
                        {
                            self.add_stake(game, state, root, view);
                        }
                    }
                }
                for at in 0..self.barn_sites.len() {
                    let (root, _) = self.barn_sites[at];
                    if !self.claims.by_root[root].has_figures {
                        self.add_stake(game, state, root, view);
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn add_stake(&mut self, game: &Carcassonne, state: &State, root: Segment, view: Viewpoint) {
        let kind = game.kind_of(state, root);
        let mut inputs = [0.0; INPUTS];
        let [attack, hands, expansions] = inputs.as_chunks_mut().0 else { unreachable!() };
        *attack = self.attack(state, (root, kind), view);
        if game.has_hands() {
            *hands = self.by_hands(root, view);
        }
        if self.has_richer_features {
            *expansions = self.by_expansions(game, state, (root, kind), view);
        }
        self.position.add(thing(kind), key(root), inputs);
    }

    #[inline(always)]
    fn attack(&self, state: &State, (root, kind): (Segment, PartKind), view: Viewpoint) -> Block {
        let outlook = &self.layout.outlooks[root];
        let Outlook { expected, bonus, chances: Chances(chances), .. } = *outlook;
        let Claim { share, tied, own_meeples, rival_meeples, flocks, .. } =
            self.claims.by_root[root];
        let chance = chances[Chances::FINISHED];
        let flanks = outlook.flanks() as f32;
        let open = flanks / (flanks + if kind == PartKind::Field { 4.0 } else { 1.0 });
        let lead = own_meeples - rival_meeples;
        let attacker = if lead > 0.0 { view.next } else { view.seat };
        let can_enter = f32::from((lead.abs() <= 1.0) & (state.meeples_in_hand(attacker) > 0));
        let side = if lead > 0.0 { 1.0 } else { -1.0 };
        [
            f32::from(kind == PartKind::Road),
            share,
            tied,
            f32::from((own_meeples > 0.0) & (rival_meeples > 0.0)),
            expected / 10.0,
            share * expected / 10.0,
            chance,
            chances[Chances::FITTING],
            open,
            f32::from(flanks == 0.0),
            open * tied * chance,
            open * tied * chance * (1.0 - chances[Chances::FITTING]) * 4.0,
            open * share * bonus * chance / 5.0,
            open * share * expected / 10.0,
            open * side * can_enter * expected / 10.0,
            open * (flocks[0] - flocks[1]) / 5.0,
        ]
    }

    #[inline(always)]
    fn by_hands(&self, root: Segment, view: Viewpoint) -> Block {
        let Outlook { sure, bonus, slots, held, .. } = self.layout.outlooks[root];
        let Claim { share, tied, by_hand, has_figures, flocks, .. } = self.claims.by_root[root];
        let is_last = f32::from(slots.is_power_of_two());
        let vacant = f32::from(!has_figures);
        let side = |seat: Seat, joining: f32| {
            let [fills, closes, fills_all, closes_all] = held.by(seat);
            [
                fills * (share + (flocks[0] - flocks[1]) / 5.0),
                closes * tied,
                fills_all * tied,
                closes_all * share * bonus / 5.0,
                closes_all * is_last * tied,
                closes_all * is_last * vacant * (sure + bonus) / 4.0,
                fills * is_last * share * bonus / 5.0,
                joining / 6.0,
            ]
        };
        let sides = [side(view.seat, by_hand[0]), side(view.next, by_hand[1])];
        std::array::from_fn(|at| sides[at / 8][at % 8])
    }

    #[inline(always)]
    fn by_expansions(
        &self,
        game: &Carcassonne,
        state: &State,
        (root, kind): (Segment, PartKind),
        view: Viewpoint,
    ) -> Block {
        let Outlook { expected, bonus, slots, chances: Chances(chances), .. } =
            self.layout.outlooks[root];
        let claim = &self.claims.by_root[root];
        let feature = state.features.at_root(root);
        let mut inputs = Block::default();
        if kind == PartKind::Field {
            let site = self.barn_sites.iter().find(|site| site.0 == root);
            let soon = site.map_or(0.0, |site| site.1);
            let holds = |seat| f32::from(state.holds(seat, FigureKind::Barn));
            let [own_barn, rival_barn] = view.parts(feature.barns());
            inputs[..9].copy_from_slice(&[
                own_barn,
                rival_barn,
                (own_barn - rival_barn) * expected / 10.0,
                soon * holds(view.seat),
                soon * holds(view.next),
                soon * holds(view.seat) * expected / 6.0,
                soon * holds(view.next) * expected / 6.0,
                soon * claim.tied,
                f32::from(site.is_some()),
            ]);
            return inputs;
        }
        let chance = chances[Chances::FINISHED];
        let now = 2.0 * chances[Chances::CLOSED_NOW];
        let reach = 1.0 - chances[Chances::MISSED_NOW];
        let raised = f32::from(feature.is_raised(kind));
        let [own_builder, rival_builder] = view.parts(claim.builders);
        let builder = own_builder - rival_builder;
        inputs[..9].copy_from_slice(&[
            raised,
            raised * claim.share * bonus / 10.0,
            raised * claim.share * bonus * chance / 8.0,
            own_builder,
            rival_builder,
            builder * reach,
            builder * slots.count_ones() as f32 / 3.0,
            builder * now,
            builder * chance,
        ]);
        if kind == PartKind::City && self.expectations.has_goods() {
            let goods = goods_of(game, state, root);
            let taking = |seat| self.expectations.taking(game, state, seat, goods) / 4.0;
            let [own, next] = [view.seat, view.next].map(taking);
            let count = goods.into_iter().map(f32::from).sum::<f32>();
            inputs[9..].copy_from_slice(&[
                count / 2.0,
                own * now,
                next * now,
                own * chance,
                next * chance,
                (own + next) * f32::from(slots.is_power_of_two()),
                (own + next) * claim.share * chance,
            ]);
        }
        inputs
    }

    #[inline(always)]
    fn find_barn_sites(&mut self, game: &Carcassonne, state: &State) {
        self.barn_sites.clear();
        if !Seat::all(game.players()).any(|seat| state.holds(seat, FigureKind::Barn)) {
            return;
        }
        state.board.for_each_open(
            #[inline(always)]
            |slot, opening| {
                for root in barn::sites_at(game, state, slot) {
                    let Chances(chances) = self.layout.cells.get(game, opening.needs()).chances[0];
                    let soon = 1.0 - chances[Chances::MISSED_NOW];
                    match self.barn_sites.iter_mut().find(|site| site.0 == root) {
                        Some((_, known)) => *known += soon * (1.0 - *known),
                        None => self.barn_sites.push((root, soon)),
                    }
                }
            },
        );
    }
}

/// Whether an expansion adds anything to a city, a road or a field.
pub(super) fn has_richer_features(game: &Carcassonne) -> bool {
    let marks = [Mark::Inn, Mark::Cathedral, Mark::Wine, Mark::Grain, Mark::Cloth];
    game.deck.has_helpers() || marks.into_iter().any(|mark| game.deck.marks.has(mark))
}

#[inline(always)]
fn goods_of(game: &Carcassonne, state: &State, root: Segment) -> [u8; 3] {
    goods_in(state.features.members(root).map(|member| game.marks_of(state, member)))
}

#[inline(always)]
fn thing(kind: PartKind) -> usize {
    if kind == PartKind::Field { FIELD_AT_STAKE } else { BUILDING_AT_STAKE }
}

#[inline(always)]
fn key(root: Segment) -> usize {
    384 + root.index() % 61
}
