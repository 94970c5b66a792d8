//! What follows from the tiles alone, whatever figures stand on them. All the ways to end a turn
//! after one placement share it.

use std::hint::select_unpredictable;

use super::cells::{Cells, Chances, Held, Pair};
use crate::bots::branchless::only_if;
use crate::bots::carcassonne::branchless_vec::BranchlessVec;
use crate::bots::carcassonne::field_borders::FieldBorders;
use crate::bots::carcassonne::prospect::{ByRoot, slot_bit};
use crate::carcassonne::marks::{Payee, Scored};
use crate::carcassonne::state::Laid;
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Carcassonne, State};
use crate::game::SeatSet;
use crate::grid::{Region, Segment, Side, Slot, bits};

/// One city, road or field. Masks hold numbers modulo 64, which only blurs a huge board.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub(super) chances: Chances,
    /// The open cells that it faces.
    pub(super) slots: u64,
    /// The open cells beside those.
    beside: u64,
    pub(super) held: Held,
    /// For a field, the cities that it borders. For a city beside a field, its own bit.
    pub(super) cities: u64,
    /// The sum of its cells' chances of being filled.
    pub(super) room: f32,
    /// Its points if the game ended now, and those that are expected in the end.
    pub(super) sure: f32,
    pub(super) expected: f32,
    /// What finishing it, or all its cities, would add to `sure`.
    pub(super) bonus: f32,
    /// Over its links, the sum of their chances, and of the points that they are expected to add.
    pub(super) linked: f32,
    pub(super) linked_points: f32,
    /// Whether a user's mark is on it, and for a field what those add for each city.
    pub(super) is_marked: bool,
    pub(super) per_city: f32,
}

impl Outlook {
    const BLANK: Self = Self {
        chances: Chances::CERTAIN,
        slots: 0,
        beside: 0,
        held: Held::NOTHING,
        cities: 0,
        room: 0.0,
        sure: 0.0,
        expected: 0.0,
        bonus: 0.0,
        linked: 0.0,
        linked_points: 0.0,
        is_marked: false,
        per_city: 0.0,
    };

    /// The cells from which a tile could narrow its gaps, or lead a rival into it.
    #[inline(always)]
    pub(super) fn flanks(&self) -> u32 {
        (self.beside & !self.slots).count_ones()
    }
}

/// That of a slot, and none for [`Slot::NONE`].
#[inline(always)]
fn open_bit(slot: Slot) -> u64 {
    u64::from(slot != Slot::NONE) * slot_bit(slot)
}

/// Two features that one tile could join.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub(super) roots: [Segment; 2],
    /// That one seat will draw such a tile, and that the next tile is one.
    pub(super) chance: f32,
    pub(super) soon: f32,
    /// The seats that hold one.
    pub(super) holders: SeatSet,
    /// The points expected of both as one.
    pub(super) together: f32,
}

pub(super) struct Layout {
    pub(super) cells: Cells,
    /// The tiles that it is of.
    laid: Vec<Laid>,
    borders: FieldBorders,
    pub(super) outlooks: Box<ByRoot<Outlook>>,
    /// By kind, the open features. The fields include enclosed ones that border a city.
    pub(super) roots: [BranchlessVec<Segment>; 3],
    /// One for each cell in which two features can be joined, and one for each such two.
    ways: BranchlessVec<Link>,
    pub(super) links: BranchlessVec<Link>,
    /// By its bit, each city beside a field, and its chance of being finished.
    pub(super) cities: [Segment; 64],
    ripeness: [f32; 64],
    /// The roots of those cities, open or not.
    beside_fields: BranchlessVec<Segment>,
    /// The bits of those that are finished.
    pub(super) finished: u64,
}

impl Layout {
    pub(super) fn new() -> Self {
        Self {
            cells: Cells::new(),
            laid: Vec::new(),
            borders: FieldBorders::default(),
            outlooks: Box::new(ByRoot([Outlook::BLANK; _])),
            roots: std::array::from_fn(|_| BranchlessVec::new()),
            ways: BranchlessVec::new(),
            links: BranchlessVec::new(),
            cities: [Segment::default(); _],
            ripeness: [0.0; _],
            beside_fields: BranchlessVec::new(),
            finished: 0,
        }
    }

    #[inline(never)]
    pub(super) fn update(&mut self, game: &Carcassonne, state: &State) {
        game.cpu.run(
            #[inline(always)]
            |_| {
                let has_other_pile = self.cells.follow(game, state);
                if !(self.follow_tiles(state) | has_other_pile | game.marks.any_on_meeples) {
                    return;
                }
                for roots in self.roots.iter_mut().chain([&mut self.beside_fields]) {
                    for &root in roots.items() {
                        self.outlooks[root] = Outlook::BLANK;
                    }
                    roots.clear();
                }
                self.ways.clear();
                self.visit_open_cells(game, state);
                self.find_cities_of_fields(game, state);
                self.count_points(game, state);
                if game.marks.any_on_parts {
                    self.add_marks(game, state);
                }
                self.merge_ways();
                self.weigh_links(game);
            },
        );
    }

    /// Says whether they have changed.
    #[inline(always)]
    fn follow_tiles(&mut self, state: &State) -> bool {
        let pairs = self.laid.iter().zip(&state.laid);
        let is_same = self.laid.last() == state.laid.last()
            && self.laid.len() == state.laid.len()
            && pairs.fold(true, |all, (old, new)| {
                all & (old.cell == new.cell) & (old.face == new.face)
            });
        if !is_same {
            self.laid.clear();
            self.laid.extend_from_slice(&state.laid);
        }
        !is_same
    }

    #[inline(always)]
    fn visit_open_cells(&mut self, game: &Carcassonne, state: &State) {
        let Self { cells, outlooks, roots, ways, .. } = self;
        state.board.for_each_open(
            #[inline(always)]
            |slot, opening| {
                let odds = cells.get(game, opening.needs());
                let facing = state.board.facing(slot);
                let mut met = [Segment::default(); 16];
                let filled = odds.chances[0].0[Chances::FILLED];
                let beside = Side::ALL.map(|side| state.board.slot(opening.cell.step(side)));
                let beside = beside.iter().fold(0, |all, &next| all | open_bit(next));
                for (end, met) in odds.ends.iter().zip(&mut met) {
                    let border = &facing[usize::from(end.side) % 4];
                    *met = state.features.root(border.half(usize::from(end.place) % 4));
                    let outlook = &mut outlooks[*met];
                    let is_new = outlook.slots & slot_bit(slot) == 0;
                    roots[end.kind as usize].push_if(outlook.slots == 0, *met);
                    let chances = &odds.chances[end.kind as usize];
                    outlook.chances.times(select_unpredictable(is_new, chances, &Chances::CERTAIN));
                    outlook.room += only_if(is_new, filled);
                    outlook.slots |= slot_bit(slot);
                    outlook.beside |= beside;
                    outlook.held.add(odds.held[end.kind as usize]);
                }
                for pair in &odds.pairs {
                    let roots = pair.ends.map(|end| met[usize::from(end) % 16]);
                    let Pair { chance, soon, holders, .. } = *pair;
                    let link = Link { roots, chance, soon, holders, together: 0.0 };
                    ways.push_if((roots[0] != roots[1]) & (pair.chance > 0.0), link);
                }
            },
        );
    }

    #[inline(always)]
    fn find_cities_of_fields(&mut self, game: &Carcassonne, state: &State) {
        let mut unused = 1_u64;
        for border in self.borders.of(game, state) {
            let [field, root] =
                [border.field, border.city].map(|segment| state.features.root(segment));
            let city = &mut self.outlooks[root];
            let is_new = city.cities == 0;
            city.cities = select_unpredictable(is_new, unused, city.cities);
            unused = unused.rotate_left(is_new.into());
            self.beside_fields.push_if(is_new, root);
            let bit = city.cities;
            let outlook = &mut self.outlooks[field];
            self.roots[PartKind::Field as usize]
                .push_if(outlook.slots | outlook.cities == 0, field);
            outlook.cities |= bit;
        }
        self.finished = 0;
        for (at, &root) in self.beside_fields.items().iter().enumerate() {
            let city = &self.outlooks[root];
            self.finished |= u64::from(city.slots == 0) << (at % 64);
            self.cities[at % 64] = root;
            self.ripeness[at % 64] = city.chances.0[Chances::FINISHED];
        }
    }

    /// The points expected of a field that borders these `cities`.
    #[inline(always)]
    fn harvest(&self, game: &Carcassonne, cities: u64) -> f32 {
        game.rules.field_points as f32 * self.ripeness_of(cities)
    }

    /// How many of these `cities` are expected to be finished in the end.
    #[inline(always)]
    pub(super) fn ripeness_of(&self, cities: u64) -> f32 {
        let mut ripeness = (cities & self.finished).count_ones() as f32;
        for city in bits(cities & !self.finished) {
            ripeness += self.ripeness[city % 64];
        }
        ripeness
    }

    /// Segments stand in for tiles, from which they seldom differ.
    #[inline(always)]
    fn count_points(&mut self, game: &Carcassonne, state: &State) {
        let rules = &game.rules;
        for (roots, kind) in self.roots.iter().zip([PartKind::City, PartKind::Road]) {
            let rates = |raised| {
                [false, true]
                    .map(|finished| game.rates(kind, raised, finished))
                    .map(|(_, tile, shield)| [tile, shield])
            };
            let usual = rates(false);
            let small = if kind == PartKind::City { rules.small_city_extra() } else { 0 };
            for &root in roots.items() {
                let feature = state.features.at_root(root);
                let outlook = &mut self.outlooks[root];
                let rates = if feature.is_raised(kind) { rates(true) } else { usual };
                let tiles = feature.segments() as i32;
                let shields = feature.shields() as i32;
                let [open, closed] = rates.map(|[tile, shield]| tiles * tile + shields * shield);
                // It takes a tile in each cell to finish it.
                let gaps = outlook.slots.count_ones() as i32;
                let mut closed = closed + gaps * rates[1][0];
                if small != 0 && tiles + gaps == 2 && !feature.is_raised(kind) {
                    closed += small;
                }
                outlook.sure = open as f32;
                outlook.bonus = (closed - open) as f32;
                outlook.expected =
                    outlook.sure + outlook.chances.0[Chances::FINISHED] * outlook.bonus;
            }
        }
        for &root in self.roots[PartKind::Field as usize].items() {
            let cities = self.outlooks[root].cities;
            let points = |cities: u64| (cities.count_ones() as i32 * rules.field_points) as f32;
            let expected = self.harvest(game, cities);
            let outlook = &mut self.outlooks[root];
            outlook.sure = points(cities & self.finished);
            outlook.bonus = points(cities & !self.finished);
            outlook.expected = expected;
        }
    }

    /// Adds what the users' marks hold out to the scorers of each feature.
    #[inline(never)]
    fn add_marks(&mut self, game: &Carcassonne, state: &State) {
        for (root, kind) in game.reckon(state).marked_features() {
            let Outlook { slots, cities, is_marked, sure, bonus, expected, chances, .. } =
                self.outlooks[root];
            let is_field = kind == PartKind::Field;
            if is_marked || slots == 0 && !is_field {
                continue;
            }
            self.roots[kind as usize].push_if(slots | cities == 0, root);
            let marks =
                game.reckon(state).worth(&Scored::feature(state, &root, kind), Payee::Scorers);
            let with = |usual: f32, added: i32, cities: f32| {
                (usual + added as f32 + marks.per_city as f32 * cities).max(0.0)
            };
            let now = with(sure, marks.now, (cities & self.finished).count_ones() as f32);
            let finished = with(sure + bonus, marks.finished, cities.count_ones() as f32);
            let expected = if is_field {
                with(expected, marks.now, self.ripeness_of(cities))
            } else {
                now + chances.0[Chances::FINISHED] * (finished - now)
            };
            self.outlooks[root] = Outlook {
                sure: now,
                bonus: finished - now,
                expected,
                is_marked: true,
                per_city: marks.per_city as f32,
                ..self.outlooks[root]
            };
        }
    }

    /// A hash table finds the link of each way. A collision only leaves a link in two parts.
    #[inline(always)]
    fn merge_ways(&mut self) {
        let mut places = [u8::MAX; 256];
        self.links.clear();
        for way in self.ways.items() {
            let [first, second] = way.roots;
            let roots =
                select_unpredictable(first.index() < second.index(), way.roots, [second, first]);
            let place = &mut places[(roots[0].index() * 37 + roots[1].index()) % 256];
            match self.links.items_mut().get_mut(usize::from(*place)) {
                Some(link) if link.roots == roots => {
                    // Often the same tiles serve both ways.
                    link.chance = link.chance.max(way.chance);
                    link.soon += way.soon * (1.0 - link.soon);
                    link.holders =
                        SeatSet::from_bits((link.holders.index() | way.holders.index()) as u8);
                }
                _ => {
                    *place = self.links.items().len() as u8;
                    self.links.push_if(true, Link { roots, ..*way });
                }
            }
        }
    }

    #[inline(always)]
    fn weigh_links(&mut self, game: &Carcassonne) {
        for at in 0..self.links.items().len() {
            let Link { roots, chance, .. } = self.links.items()[at];
            let [first, second] = roots.map(|root| &self.outlooks[root]);
            // Only two fields can have a city in common.
            let twice = self.harvest(game, first.cities & second.cities);
            let together = first.expected + second.expected - twice;
            self.links.items_mut()[at].together = together;
            for root in roots {
                let outlook = &mut self.outlooks[root];
                outlook.linked += chance;
                outlook.linked_points += chance * (together - outlook.expected);
            }
        }
    }
}
