//! The bots gain from a hand, and from knowing the price of a small city or of a user's mark.

use super::tests::{assert_rated_again, decisions, game};
use crate::bots::{Profile, Rated};
use crate::carcassonne::Carcassonne;
use crate::carcassonne::state::Step;
use crate::carcassonne::tests::with_random_marks;
use crate::chance::Seed;
use crate::game::{Configurable, Game, Seat, SetSource, testing};
use crate::input::TextFile;

/// How the rival of a bot falls short of it.
enum Handicap {
    PicksAtRandom,
    /// It values every position as one of this other game.
    Believes(Box<Carcassonne>),
    IgnoresMarks,
}

/// The mean margin of `bot` against itself with a handicap, less three standard errors.
fn least_margin(game: &Carcassonne, bot: &str, handicap: &Handicap, deals: u64) -> f64 {
    let believed = if let Handicap::Believes(other) = handicap { other } else { game };
    let habit = if let Handicap::IgnoresMarks = handicap { ":own_marks=false" } else { "" };
    let mut sides = [(game, bot.to_owned()), (believed, format!("{bot}{habit}"))]
        .map(|(rules, bot)| (rules, Profile::named(&bot).unwrap().evaluator(rules)));
    let mut rated = Vec::new();
    let mut margin = |seed: u64, own: Seat| {
        let mut rng = Seed::new(seed).rng();
        let played = testing::play(game, seed, |state, seat| {
            let is_careless = seat != own && matches!(handicap, Handicap::PicksAtRandom);
            if is_careless && state.turn.step == Step::Pick {
                return game.random_move(state, &mut rng);
            }
            let (believed, evaluator) = &mut sides[usize::from(seat != own)];
            evaluator.rate(believed, state, &mut rated);
            Rated::best(&rated).choice
        });
        f64::from(played.end.score(own) - played.end.score(own.next(2)))
    };
    let of_deal = |deal| Seat::all(2).map(|own| margin(deal, own) / 2.0).sum();
    let margins: Vec<f64> = (0..deals).map(of_deal).collect();
    let deals = deals as f64;
    let mean = margins.iter().sum::<f64>() / deals;
    let squares: f64 = margins.iter().map(|margin| (margin - mean).powi(2)).sum();
    mean - 3.0 * (squares / (deals - 1.0) / deals).sqrt()
}

#[test]
fn each_evaluation_beats_itself_picking_tiles_at_random() {
    let expanded = "base,traders-and-builders,princess-and-dragon,bridges-castles";
    for (sets, bot, deals) in [
        ("base,sheep-and-shepherds", "greedy", 100),
        ("base", "greedy-1", 100),
        ("base", "learned", 60),
        (expanded, "greedy", 160),
    ] {
        let game = game((sets, 2, "hand_size=3"));
        let margin = least_margin(&game, bot, &Handicap::PicksAtRandom, deals);
        assert!(margin > 0.0, "{bot} with {sets}: {margin}");
    }
}

#[test]
fn each_evaluation_beats_itself_ignoring_the_price_of_a_small_city() {
    let usual = Handicap::Believes(Box::new(game(("base", 2, "small_city_points=usual"))));
    for bot in ["greedy", "learned"] {
        let margin = least_margin(&game(("base", 2, "small_city_points=20")), bot, &usual, 60);
        assert!(margin > 0.0, "{bot}: {margin}");
    }
}

#[test]
fn each_evaluation_beats_itself_ignoring_a_valuable_mark() {
    for (keys, entry) in [
        ("affects = 'road'\npoints = 15", "prize"),
        ("affects = 'city'\npoints = 4\nper = 'tile'\nin = 'block'", "prize"),
        ("affects = 'field'\npoints = -2\nper = 'finished-city'", "prize field:EN"),
        ("affects = ['road', 'city']\npoints = 15\nto = 'meeple-here'", "prize"),
        ("affects = 'monastery'\npoints = 15\nend_points = 10", "prize"),
        ("affects = 'flock'\npoints = 15", "prize"),
    ] {
        let text = format!(
            "name = 'own'\n[[mark]]\nname = 'prize'\n{keys}\n[[tile]]\nid = 'own'\ncount = 8\n\
             edges = 'CRFR'\ncities = [{{ edges = ['N'] }}]\nroads = [['E', 'W']]\nmarks = ['{entry}']"
        );
        let mut setup = testing::setup::<Carcassonne>(Carcassonne::DEFAULT_SETS, 2, &[]);
        setup.sets.push(SetSource { file: TextFile::new("own.toml", &text), built_in: false });
        let game = Carcassonne::build(&setup).unwrap();
        for bot in ["greedy", "learned"] {
            let margin = least_margin(&game, bot, &Handicap::IgnoresMarks, 100);
            assert!(margin > 0.0, "{bot} with {keys}: {margin}");
        }
    }
}

#[test]
fn each_evaluation_rates_legal_moves_alike_on_every_processor_with_random_marks() {
    for seed in 0..12 {
        let setup = with_random_marks(2 + seed as usize % 5, &mut Seed::new(seed).rng());
        let game = Carcassonne::build(&setup).unwrap();
        for bot in ["greedy", "learned"] {
            assert_rated_again(&game, bot, &decisions(&game, bot, seed));
        }
    }
}
