//! Games with as many tiles as another, but only ordinary ones: what the size of a pile does alone.

use std::sync::OnceLock;

use crate::arena::DealId;
use crate::chance::Seed;
use crate::game::{Pile, Setup};
use crate::games::Studied;
use crate::input::{Assignment, InputError};

/// The most deals in a row that take the same way.
const LONGEST_RUN: u64 = 32;
const ORIGIN: &str = "the game with ordinary tiles";

/// `base` with ordinary tiles added or taken out, in several ways, of which each deal takes one.
///
/// The ordinary tiles are shuffled into a ring, and way `n` takes those from place `n` on. So the
/// ways together take every tile equally often, and no one choice of tiles colours the result.
pub(crate) struct Controls<G: Studied> {
    base: Setup,
    /// For land and for river: the ring, and how many are added, or taken out if negative.
    rings: [(Vec<String>, isize); 2],
    /// The ways, shuffled, since neighbours share most of their tiles.
    order: Vec<usize>,
    /// Building one takes longer than playing it, so each is built once, when first needed.
    games: Vec<OnceLock<Result<G, InputError>>>,
}

impl<G: Studied> Controls<G> {
    /// With as many tiles as `like`. `None` if `base` has too few ordinary tiles for that.
    pub(super) fn new(base: &G, like: &G) -> Option<Self> {
        let Pile { size, mut land, mut river } = base.pile();
        let like = like.pile();
        let both_have_rivers = !river.is_empty() && !like.river.is_empty();
        let more_river =
            if both_have_rivers { like.river.len() as isize - river.len() as isize } else { 0 };
        let more_land = like.size as isize - size as isize - more_river;
        if land.is_empty() || land.len() as isize + more_land < 0 {
            return None;
        }
        let mut rng = Seed::new(0).named("controls").rng();
        rng.shuffle(&mut land);
        rng.shuffle(&mut river);
        let ways = if more_land == 0 { river.len().max(1) } else { land.len() };
        let games = (0..ways).map(|_| OnceLock::new()).collect();
        let mut order: Vec<_> = (0..ways).collect();
        rng.shuffle(&mut order);
        let rules = base.rules().into_iter();
        let rules = rules.map(|rule| Assignment::new(&rule.key, rule.value, ORIGIN)).collect();
        let base =
            Setup { sets: base.sets().to_vec(), players: base.players(), rules, pair_decks: true };
        Some(Self { base, rings: [(land, more_land), (river, more_river)], order, games })
    }

    /// How many land tiles and how many river tiles are added.
    pub(crate) fn added(&self) -> [isize; 2] {
        self.rings.each_ref().map(|ring| ring.1)
    }

    pub(super) fn game(&self, deal: DealId) -> Result<&G, InputError> {
        let way = self.order[turn(deal.number, self.order.len() as u64)];
        self.games[way].get_or_init(|| self.build(way)).as_ref().map_err(Clone::clone)
    }

    fn build(&self, way: usize) -> Result<G, InputError> {
        let mut setup = self.base.clone();
        for (ring, added) in &self.rings {
            let taken = || ring.iter().cycle().skip(way).take(added.unsigned_abs());
            for id in taken().collect::<std::collections::BTreeSet<_>>() {
                let had = ring.iter().filter(|other| *other == id).count() as i64;
                let change = taken().filter(|other| *other == id).count() as i64;
                let copies = had + change * added.signum() as i64;
                setup.rules.push(Assignment::new(&format!("copies.{id}"), copies, ORIGIN));
            }
        }
        G::build(&setup).map_err(|fault| fault.at(ORIGIN))
    }
}

/// Which of so many `ways` a deal takes.
///
/// Setting up bots for a game costs more than playing it, so deals in a row share a way. In round
/// `n`, every way has a run of `n` deals. A whole round is exactly even. Runs grow so slowly that an
/// unfinished round adds less variance than a random way for every deal would, which is what the
/// intervals allow for.
fn turn(mut deal: u64, ways: u64) -> usize {
    let mut run = 1;
    while run < LONGEST_RUN && deal >= run * ways {
        deal -= run * ways;
        run += 1;
    }
    (deal / run % ways) as usize
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::carcassonne::Carcassonne;
    use crate::wooly::Wooly;

    fn counts(ids: impl IntoIterator<Item = String>) -> BTreeMap<String, isize> {
        let mut counts = BTreeMap::new();
        ids.into_iter().for_each(|id| *counts.entry(id).or_default() += 1);
        counts
    }

    fn assert_even<G: Studied>(base: &G, like: &G, added: isize) {
        let controls = Controls::new(base, like).unwrap();
        let ways = controls.games.len();
        let piles: Vec<_> = (0..ways).map(|way| controls.build(way).unwrap().pile()).collect();
        assert!(piles.iter().all(|pile| pile.size == like.pile().size));
        let mut expected = counts(base.pile().land);
        expected.values_mut().for_each(|copies| *copies *= ways as isize + added);
        assert_eq!(counts(piles.into_iter().flat_map(|pile| pile.land)), expected);
    }

    #[test]
    fn the_ways_are_used_more_evenly_than_chance_would_use_them_after_any_number_of_deals() {
        let mut uses = [0.0_f64; 89];
        for deal in 0..60_000 {
            uses[turn(deal, 89)] += 1.0;
            let deals = deal as f64 + 1.0;
            let unevenness: f64 = uses.iter().map(|used| (used - deals / 89.0).powi(2)).sum();
            assert!(unevenness <= deals, "after {deals}");
        }
    }

    #[test]
    fn controls_have_the_size_of_the_other_pile_and_take_every_ordinary_tile_equally_often() {
        let base = Carcassonne::new(&["base"], 2).unwrap().with_rule("copies.cap", 5).unwrap();
        assert_even(&base, &base.clone().with_rule("copies.straight", 107).unwrap(), 100);
        assert_even(&base, &base.clone().with_rule("copies.straight", 0).unwrap(), -7);
        let wooly = Wooly::new("wooly", 2).unwrap();
        assert_even(&wooly, &wooly.clone().with_rule("wolves", 1).unwrap(), -3);
    }
}
