//! On nothing but grass one flock stands at a time and can always be extended, so the game is solved.

use std::collections::HashMap;

use crate::Sandbox;

const TILES: &str = "name = 'grass'\nflock_rules = '2025'\n\
    [[tile]]\nid = 'gate'\ncount = 1\nedges = 'FFFF'\nmarks = ['start']\n\
    [[tile]]\nid = 'grass'\ncount = 40\nedges = 'FFFF'";

/// The tokens with 1 to 4 sheep.
type Flock = [u8; 4];
const BAG: Flock = [4, 5, 5, 2];

/// Margins under perfect play, for the seat that is asked about.
#[derive(Default)]
struct Solver(HashMap<(Flock, u32), [f64; 2]>);

impl Solver {
    /// Of a draw with so many tiles left after this turn, where the wolf leaves `after_wolf`.
    fn draw(&mut self, flock: Flock, tiles: u32, after_wolf: f64) -> f64 {
        let mut total = 2.0 * after_wolf;
        for token in (0..4).filter(|&token| tiles >= 2 && flock[token] < BAG[token]) {
            let mut larger = flock;
            larger[token] += 1;
            let [herd, grow] = self.choice(larger, tiles - 2);
            total += f64::from(BAG[token] - flock[token]) * herd.max(grow);
        }
        total / f64::from(18 - flock.iter().sum::<u8>())
    }

    /// Of a turn on a free field, with so many tiles left, its own included.
    fn free(&mut self, tiles: u32) -> f64 {
        if tiles == 0 {
            return 0.0;
        }
        let passing = -self.free(tiles - 1);
        passing.max(self.draw([0; 4], tiles - 1, passing))
    }

    /// Of herding, and of growing. After a wolf the shepherd may be placed again at once.
    fn choice(&mut self, flock: Flock, tiles: u32) -> [f64; 2] {
        if let Some(&known) = self.0.get(&(flock, tiles)) {
            return known;
        }
        let sheep: u8 = (1..).zip(flock).map(|(sheep, tokens)| sheep * tokens).sum();
        let again = self.free(tiles + 1);
        let both = [f64::from(sheep) - self.free(tiles), self.draw(flock, tiles, again)];
        *self.0.entry((flock, tiles)).or_insert(both)
    }

    fn gain(&mut self, tokens: &[usize], tiles: u32) -> f64 {
        let mut flock = [0; 4];
        tokens.iter().for_each(|sheep| flock[sheep - 1] += 1);
        let [herd, grow] = self.choice(flock, tiles);
        grow - herd
    }
}

fn on_grass() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("grass.toml", TILES);
    sandbox
}

#[test]
fn advice_is_measured_once_and_is_the_solvers() {
    let sandbox = on_grass();
    let mut solver = Solver::default();
    let flocks: [&[usize]; 4] =
        [&[3, 2, 2], &[4, 3, 3, 2], &[4, 4, 3, 3, 1], &[4, 4, 3, 3, 3, 3, 3, 2, 2]];
    for (asked, tokens) in flocks.into_iter().enumerate() {
        let line = format!("advise --sets grass.toml --tiles-left 24 --tokens '{tokens:?}' --json");
        let printed = sandbox.run(&line);
        assert_eq!(printed.stderr.contains("Measuring"), asked == 0, "{}", printed.stderr);
        let summary: serde_json::Value = serde_json::from_str(&printed.stdout).unwrap();
        let exact = solver.gain(tokens, 24);
        assert_eq!(summary["advice"], if exact > 0.0 { "grow" } else { "herd" }, "{tokens:?}");
        // No flock grows so large that herding it is right, and the answer says so.
        if exact < 0.0 {
            assert!(printed.stderr.contains("outside the fitted range"), "{}", printed.stderr);
            continue;
        }
        let [low, high] = ["low", "high"].map(|end| summary["gain"][end].as_f64().unwrap());
        // Its bots follow a fitted policy, which gains a little less by growing than perfect play.
        assert!(
            low < exact && exact < high + 1.0 && high - low < 7.0,
            "{exact} {}",
            summary["gain"]
        );
    }
}

#[test]
fn intervals_allow_for_who_has_the_last_turn() {
    let sandbox = Sandbox::new();
    sandbox.write("tiny.toml", &TILES.replace("40", "7"));
    for tiles in [2, 3] {
        let line = format!("advise --sets tiny.toml --tiles-left {tiles} --tokens 3");
        let gain = &sandbox.json(&line)["gain"];
        let exact = Some(Solver::default().gain(&[3], tiles));
        assert!(gain["low"].as_f64() < exact && exact < gain["high"].as_f64(), "{exact:?} {gain}");
    }
}

#[test]
fn the_map_lengthens_its_forks_and_is_the_solvers() {
    let sandbox = on_grass();
    let plan = "study = 'flock'\nbot = 'greedy'\nsets = 'grass.toml'\nfit = true\nmap_only = true";
    sandbox.write("map.toml", plan);
    let summary = sandbox.json("run map.toml --deals 500");
    let checks = summary["lengths"].as_array().unwrap();
    assert!(!checks.is_empty() && checks.iter().all(|check| check["used"] == "no"));
    let mut solver = Solver::default();
    let cells = summary["map"]["cells"].as_array().unwrap();
    let rows: [&[usize]; 4] = [&[3, 2], &[3, 2, 2], &[3, 3, 2, 1], &[4, 3, 2, 2]];
    for tokens in rows {
        let least: usize = tokens.iter().sum();
        let cell = cells.iter().find(|cell| cell["band"][0] == 8 && cell["sheep"][0] == least);
        let gain = &cell.unwrap()["margin"];
        // The cell also holds flocks of one sheep more, and those with 16 to 38 tiles left.
        let [most, least] = [solver.gain(tokens, 20), solver.gain(&[tokens, &[1]].concat(), 36)];
        assert!(gain["low"].as_f64() < Some(most) && gain["high"].as_f64() > Some(least), "{gain}");
        assert_eq!(cell.unwrap()["verdict"], "grow");
    }
}
