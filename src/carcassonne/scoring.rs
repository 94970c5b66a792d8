//! Points for roads, cities, monasteries and fields, in play and at the end.

use arrayvec::ArrayVec;

use super::deck::{SegmentBits, TileBits};
use super::events::{Cause, Sink, Subject, When};
use super::expansions::{self, hills};
use super::figures::Monk;
use super::marks::Payee;
use super::marks::rule::Effect;
use super::state::Step;
use super::tally::Source;
use super::tiles::PartKind;
use super::{Carcassonne, State};
use crate::game::{Seat, SeatSet};
use crate::grid::{Segment, TILE_SEGMENTS, bits};

/// Scores whatever the new tile has finished, and sends its figures home.
#[inline(always)]
pub(super) fn score_finished<const EXTENDED: bool>(
    game: &Carcassonne,
    state: &mut State,
    sink: &mut impl Sink,
) -> Option<Step> {
    if state.turn.closed {
        score_closed_features::<EXTENDED>(game, state, sink);
    }
    None
}

/// All are paid before any figure goes home, since a mark may count meeples.
#[inline(never)]
fn score_closed_features<const EXTENDED: bool>(
    game: &Carcassonne,
    state: &mut State,
    sink: &mut impl Sink,
) {
    let tile = state.newest();
    let face = game.deck.face(tile.face);
    let mut paid = ArrayVec::<Segment, TILE_SEGMENTS>::new();
    for part in face.built_parts() {
        let root = state.features.root(tile.first.part(part));
        let feature = state.features.at_root(root);
        if feature.is_closed() & feature.has_meeples() && !paid.contains(&root) {
            let kind = face.kind(part);
            let usual = game.usual_points(state, root, kind);
            pay_feature(game, state, (root, kind), usual, When::InPlay, sink);
            paid.push(root);
        }
    }
    let is_surrounded = |monk: Monk| monk.missing == 0;
    let has_monks = state.figures.monks().any(is_surrounded);
    if has_monks {
        for index in 0..state.figures.len() {
            if state.figures[index].monk().is_some_and(is_surrounded) {
                pay_monk(game, state, index, When::InPlay, sink);
            }
        }
    }
    for &root in &paid {
        if EXTENDED && game.deck.is_expanded {
            expansions::clear_feature(game, state, root, Cause::Finished, sink)
        } else {
            clear_feature(state, root, sink)
        }
    }
    let surrounded = |state: &State| state.figures.monks().position(is_surrounded);
    while has_monks && let Some(index) = surrounded(state) {
        send_monk_home(game, state, index, Cause::Finished, sink);
    }
}

/// Pays its scorers the `usual` points, and then whatever marks add.
#[inline(always)]
pub(super) fn pay_feature(
    game: &Carcassonne,
    state: &mut State,
    (root, kind): (Segment, PartKind),
    (source, usual): (Source, i32),
    when: When,
    sink: &mut impl Sink,
) {
    for seat in game.scorers(state, root).iter() {
        state.award_when(when, Subject::Feature(root, kind).pays(seat, source, usual), sink);
    }
    if game.marks.any_on_parts {
        game.pay_feature_marks(state, (root, kind), usual, when, sink);
    }
}

/// Sends home the meeples of a finished city or road. They tend to be the newest figures.
#[inline(always)]
fn clear_feature(state: &mut State, root: Segment, sink: &mut impl Sink) {
    while state.features.at_root(root).has_meeples()
        && let Some(index) = state.figures.iter().rposition(|figure| state.stands_on(figure, root))
    {
        state.send_home(index, Cause::Finished, sink);
    }
}

/// Pays the figure at `index` for its monastery or garden.
#[inline(always)]
pub(super) fn pay_monk(
    game: &Carcassonne,
    state: &mut State,
    index: usize,
    when: When,
    sink: &mut impl Sink,
) {
    let figure = state.figures[index];
    let Some(monk) = figure.monk() else { return };
    let points = game.usual_monk_points(&monk, when);
    state.award_when(
        when,
        Subject::Figure(figure).pays(monk.seat, Source::MONASTERIES, points),
        sink,
    );
    if when == When::InPlay || game.marks.has_own() {
        game.pay_monk_marks(state, figure, when, sink);
    }
}

/// For one that has been paid during play.
pub(super) fn send_monk_home(
    game: &Carcassonne,
    state: &mut State,
    index: usize,
    cause: Cause,
    sink: &mut impl Sink,
) {
    let earns_bonuses = cause != Cause::Recalled || game.rules.fairy_pays_recalled_abbot;
    if game.deck.is_expanded && earns_bonuses {
        expansions::pay_bonuses(game, state, index, When::InPlay, sink);
    }
    state.send_home(index, cause, sink);
}

/// Final scoring. The figures stay where they are.
#[inline(never)]
pub(super) fn score_the_end(game: &Carcassonne, state: &mut State, sink: &mut impl Sink) {
    game.cpu.run(
        #[inline(always)]
        |_| score_all_figures(game, state, sink),
    );
    if game.marks.has_own() {
        Seat::all(game.players)
            .for_each(|seat| game.pay_flock_marks(state, seat, 0, When::AtEnd, sink));
    }
    if game.deck.is_expanded {
        expansions::score_the_end(game, state, sink);
    }
}

#[inline(always)]
fn score_all_figures(game: &Carcassonne, state: &mut State, sink: &mut impl Sink) {
    let mut scored = SegmentBits::EMPTY;
    for index in 0..state.figures.len() {
        let figure = state.figures[index];
        if figure.monk().is_some() {
            pay_monk(game, state, index, When::AtEnd, sink);
        } else if let Some((segment, kind)) = figure.claim()
            && let root = state.features.root(segment)
            && scored.insert(root.index())
        {
            let usual = game.usual_points(state, root, kind);
            pay_feature(game, state, (root, kind), usual, When::AtEnd, sink);
        }
    }
}

impl Carcassonne {
    /// Gives final scoring to a game that may not be over. It must not be played on afterwards.
    pub(crate) fn end_now(&self, state: &mut State) {
        if state.turn.step != Step::Over {
            score_the_end(self, state, &mut ());
        }
    }

    /// What the feature of `segment` pays `payee` if it is scored now.
    #[inline(always)]
    pub(crate) fn worth(
        &self,
        state: &State,
        segment: Segment,
        kind: PartKind,
        payee: Payee,
    ) -> i32 {
        let (_, usual) = self.usual_points(state, segment, kind);
        if !self.marks.any_on_parts {
            return usual;
        }
        usual + self.feature_marks(state, (state.features.root(segment), kind), usual, payee)
    }

    /// For the tiles of its block, before marks add to them.
    #[inline(always)]
    pub(super) fn usual_monk_points(&self, monk: &Monk, when: When) -> i32 {
        let rules = &self.rules;
        monk.tiles()
            * if when == When::InPlay { rules.monastery_points } else { rules.monastery_end_points }
    }

    /// The kind of part that a segment is.
    #[inline(always)]
    pub(crate) fn kind_of(&self, state: &State, segment: Segment) -> PartKind {
        let tile = state.tile_of(segment);
        self.deck.face(tile.face).kind(segment.after(tile.first))
    }

    /// The points of the feature of `segment` if it is scored now, before marks add to them.
    #[inline(always)]
    pub(crate) fn usual_points(
        &self,
        state: &State,
        segment: Segment,
        kind: PartKind,
    ) -> (Source, i32) {
        if kind == PartKind::Field {
            return (Source::FIELDS, self.harvest(state, segment, self.rules.field_points));
        }
        let feature = state.features.get(segment);
        let (source, each_tile, each_shield) =
            self.rates(kind, feature.is_raised(kind), feature.is_closed());
        let tiles = state.tiles_of(segment);
        let for_tiles = match self.rules.small_city_points {
            Some(points) if tiles == 2 && source == Source::CITIES && feature.is_closed() => points,
            _ => tiles * each_tile,
        };
        (source, for_tiles + feature.shields() as i32 * each_shield)
    }

    /// The points for each tile and each shield of a city or road that is
    /// [`raised`](super::feature::Feature::is_raised) or not, and `finished` or not.
    #[inline(always)]
    pub(crate) fn rates(&self, kind: PartKind, raised: bool, finished: bool) -> (Source, i32, i32) {
        if raised {
            return self.raised_rates(kind, finished);
        }
        let rules = &self.rules;
        match (kind, finished) {
            (PartKind::City, true) => (Source::CITIES, rules.city_points, rules.shield_points),
            (PartKind::City, false) => {
                (Source::CITIES, rules.city_end_points, rules.shield_end_points)
            }
            (_, true) => (Source::ROADS, rules.road_points, 0),
            (_, false) => (Source::ROADS, rules.road_end_points, 0),
        }
    }

    #[inline(never)]
    fn raised_rates(&self, kind: PartKind, finished: bool) -> (Source, i32, i32) {
        let (mark, rule) = self.marks.raising(kind);
        if !finished && rule.effect == Effect::ReplacesIfFinished {
            let (_, each_tile, each_shield) = self.rates(kind, false, false);
            return (mark.source(), each_tile, each_shield);
        }
        let each = if finished { rule.points } else { rule.end_points };
        (mark.source(), each, if kind == PartKind::City { each } else { 0 })
    }

    /// What a field pays at so many points for `each` finished city, with more for castles.
    #[inline(always)]
    pub(crate) fn harvest(&self, state: &State, field: Segment, each: i32) -> i32 {
        self.finished_cities(state, field) * each + self.castle_harvest(state, field)
    }

    /// The different finished cities that a field borders, castles included.
    #[inline(always)]
    pub(crate) fn finished_cities(&self, state: &State, field: Segment) -> i32 {
        let mut finished = SegmentBits::EMPTY;
        for member in state.features.members(field) {
            let tile = state.tile_of(member);
            let part = usize::from(member.after(tile.first)) % TILE_SEGMENTS;
            let mut cities = self.deck.face(tile.face).bordered_cities[part];
            // Nothing predicts whether there is one city or none, so both take one round.
            loop {
                let part = cities.trailing_zeros() % TILE_SEGMENTS as u32;
                let city = state.features.root(tile.first.part(part as u8));
                let counts = (cities != 0) & state.features.at_root(city).is_closed();
                finished.insert_if(counts, city.index());
                cities &= cities.wrapping_sub(1);
                if cities == 0 {
                    break;
                }
            }
        }
        finished.len() as i32
    }

    /// Calls `visit` once with the root of each city that a field borders.
    #[inline(always)]
    pub(crate) fn for_each_city_beside(
        &self,
        state: &State,
        field: Segment,
        mut visit: impl FnMut(Segment),
    ) {
        let mut seen = SegmentBits::EMPTY;
        for member in state.features.members(field) {
            let tile = state.tile_of(member);
            let part = usize::from(member.after(tile.first)) % TILE_SEGMENTS;
            let cities = self.deck.face(tile.face).bordered_cities[part];
            for part in bits(cities.into()) {
                let city = state.features.root(tile.first.part(part as u8));
                if seen.insert(city.index()) {
                    visit(city);
                }
            }
        }
    }

    /// The seats that score the feature with this root: those with the most meeples.
    #[inline(always)]
    pub(crate) fn scorers(&self, state: &State, root: Segment) -> SeatSet {
        hills::break_tie(self, state, root, state.features.at_root(root).majority())
    }
}

impl State {
    /// A tile counts once, however many of its parts the feature has.
    #[inline(always)]
    pub(crate) fn tiles_of(&self, segment: Segment) -> i32 {
        let mut tiles = TileBits::EMPTY;
        let members = self.features.members(segment);
        members.filter(|&member| tiles.insert(self.features.tile(member).into())).count() as i32
    }
}
