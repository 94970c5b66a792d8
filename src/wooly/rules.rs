//! The settings, and the door from a [`Setup`] to a game.

use std::fmt::{Display, Write};
use std::path::Path;

use super::pieces::MAX_BAG;
use super::tile_file::{Design, Kind, TileFile, overfull};
use super::tileset::Tiles;
use super::{State, Wooly};
use crate::cpu::Cpu;
use crate::game::{Configurable, SetSource, Setup};
use crate::input::settings::Phrase::{Has, SeatsHave};
use crate::input::settings::{Domain, ListOf, OneOf, Phrases, Switch, Whole, settings};
use crate::input::{Assignment, InputError, Setting, Settings, unknown};
use crate::words::values::{count, one_of};

const PLAYERS: std::ops::RangeInclusive<usize> = 2..=4;
const COPIES: Whole<u8> = Whole(0..=MAX_BAG);
/// The rules that count the copies of all the designs of one kind.
const TOTALS: [(&str, Kind); 2] = [("wolves", Kind::Wolf), ("hunters", Kind::Hunter)];

/// When a kind of free play may be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum When {
    OwnTurn,
    AnyTime,
}

const WHEN: OneOf<When> = OneOf(&[("any-time", When::AnyTime), ("own-turn", When::OwnTurn)]);

settings! {
    /// The numbers and rulings of the game.
    pub(crate) struct Rules {
        /// Tiles that each player draws at the start.
        hand_size: u8 = 4, Whole(1..=30),
            Has(|tiles| Some(format!("a hand of {tiles}")));
        /// Wolf tiles in the bag.
        wolves: u8 = 4, COPIES, Has(|wolves| Some(count(wolves, "wolf", "wolves")));
        /// Hunter tiles in the bag.
        hunters: u8 = 4, COPIES, Has(|hunters| Some(count(hunters, "hunter", "hunters")));
        /// Points for the first, second, third and fourth to quit.
        quit_bonus: Vec<i16> = vec![6, 3, 1], ListOf(4, Whole(0..=1000));
        /// When wolves, hunters and the shepherd may be played.
        interrupts: When = When::AnyTime, WHEN,
            Has(|when| one_of(when, &[("own-turn", "no play out of turn")]));
        /// Whether a player who could lay a tile may pass instead.
        may_pass: bool = false, Switch,
            Has(|may| one_of(may, &[("true", "passing allowed"), ("false", "no passing")]));
        /// When a player may quit.
        quit_when: When = When::OwnTurn, WHEN, Has(|when| one_of(when, &[
            ("own-turn", "quitting only in one's own turn"),
            ("any-time", "quitting allowed at any time"),
        ]));
        /// Points given to each seat at the start, in turn order.
        head_start: Vec<i16> = Vec::new(), ListOf(4, Whole(-1000..=1000)),
            SeatsHave(|start| Some(format!("a head start of {start}")));
    }
}

impl Rules {
    /// The bonus for quitting after `earlier` others.
    pub(crate) fn bonus_after(&self, earlier: usize) -> i32 {
        self.quit_bonus.get(earlier).map_or(0, |&bonus| bonus.into())
    }
}

/// The rules and the number of copies of each design, which `wolves` and `hunters` also change.
#[derive(Clone, Debug)]
pub(super) struct Variant {
    pub(super) rules: Rules,
    pub(super) copies: Vec<u8>,
}

fn copies_key(design: &Design) -> String {
    format!("copies.{}", design.id)
}

impl Variant {
    fn of_file(designs: &[Design]) -> Self {
        let copies = designs.iter().map(|design| design.count).collect();
        let mut variant = Self { rules: Rules::default(), copies };
        variant.recount(designs);
        variant
    }

    fn count(&self, designs: &[Design], wanted: impl Fn(Kind) -> bool) -> usize {
        let counted = designs.iter().zip(&self.copies).filter(|(design, _)| wanted(design.kind));
        counted.map(|(_, &copies)| usize::from(copies)).sum()
    }

    fn recount(&mut self, designs: &[Design]) {
        let count = |kind| self.count(designs, |other| other == kind).min(MAX_BAG.into()) as u8;
        let wolves = count(Kind::Wolf);
        let hunters = count(Kind::Hunter);
        self.rules.wolves = wolves;
        self.rules.hunters = hunters;
    }

    /// Adds or removes tiles of `kind` until there are `wanted`, keeping its designs even.
    fn spread(&mut self, designs: &[Design], kind: Kind, wanted: u8) -> Result<(), InputError> {
        let of_kind = || (0..designs.len()).filter(|&design| designs[design].kind == kind);
        let found = self.count(designs, |other| other == kind);
        for _ in found..wanted.into() {
            let rarest = of_kind().min_by_key(|&design| self.copies[design]).ok_or_else(|| {
                InputError::new(format!("the set has no {} tile to copy", Kind::NAMES.write(&kind)))
            })?;
            self.copies[rarest] += 1;
        }
        for _ in wanted.into()..found {
            let commonest = of_kind().max_by_key(|&design| self.copies[design]);
            commonest.into_iter().for_each(|design| self.copies[design] -= 1);
        }
        Ok(())
    }

    fn set(&mut self, designs: &[Design], assignment: &Assignment) -> Result<(), InputError> {
        let named = |design: &Design| design.kind.in_bag() && assignment.is(&copies_key(design));
        if let Some(design) = designs.iter().position(named) {
            self.copies[design] = assignment.read(&COPIES)?;
        } else if !self.rules.try_set(assignment)? {
            let keys = self.list(designs).into_iter().map(|setting| setting.key);
            return Err(unknown("rule", &assignment.key, keys).at(&assignment.origin));
        }
        let mut totals = TOTALS.into_iter().zip([self.rules.wolves, self.rules.hunters]);
        let total = totals.find(|((key, _), _)| assignment.is(key));
        let spread = total.map_or(Ok(()), |((_, kind), wanted)| self.spread(designs, kind, wanted));
        self.recount(designs);
        spread.map_err(|fault| fault.at(&assignment.origin))
    }

    fn list(&self, designs: &[Design]) -> Vec<Setting> {
        let mut settings = self.rules.list();
        for (setting, of_file) in settings.iter_mut().zip(Self::of_file(designs).rules.list()) {
            setting.default = of_file.value;
        }
        let in_bag = designs.iter().zip(&self.copies).filter(|(design, _)| design.kind.in_bag());
        settings.extend(in_bag.map(|(design, copies)| {
            let about = format!("Copies of the tile {} in the bag.", design.id);
            Setting::new(&copies_key(design), &about, &COPIES, copies, &design.count)
        }));
        settings
    }

    /// Whether the copies of `kind` are those that its total alone would give.
    fn is_spread_evenly(&self, designs: &[Design], kind: Kind) -> bool {
        let total = self.count(designs, |other| other == kind) as u8;
        let mut even = Self::of_file(designs);
        let mut of_kind = (0..designs.len()).filter(|&design| designs[design].kind == kind);
        even.spread(designs, kind, total).is_ok()
            && of_kind.all(|design| even.copies[design] == self.copies[design])
    }

    /// Each kind is told by its total or by its copies, since the two together would change it twice.
    fn changes(&self, designs: &[Design]) -> Vec<Setting> {
        let mut implied = Vec::new();
        for (total, kind) in TOTALS {
            if self.is_spread_evenly(designs, kind) {
                let of_kind = designs.iter().filter(|design| design.kind == kind);
                implied.extend(of_kind.map(copies_key));
            } else {
                implied.push(total.to_owned());
            }
        }
        let mut rules = self.list(designs);
        rules.retain(|rule| rule.is_changed() && !implied.contains(&rule.key));
        rules
    }
}

impl Configurable for Wooly {
    const NAME: &'static str = "wooly";
    const TITLE: &'static str = "Wooly Bully";
    const PHRASES: Phrases = Rules::PHRASES;
    const SETS: &'static [(&'static str, &'static str)] =
        &[("wooly", include_str!("tiles/wooly.toml")), ("woody", include_str!("tiles/woody.toml"))];
    const DEFAULT_SETS: &'static [&'static str] = &["wooly"];

    fn build(setup: &Setup) -> Result<Self, InputError> {
        let players = setup.players;
        if !PLAYERS.contains(&players) {
            return Err(InputError::new(format!(
                "Wooly Bully is for 2 to 4 players, not {players}"
            )));
        }
        let [set] = &setup.sets[..] else {
            let sets = setup.sets.len();
            return Err(InputError::new(format!("Wooly Bully takes one tile set, not {sets}")));
        };
        let file = TileFile::read(&set.file)?;
        let mut variant = Variant::of_file(&file.designs);
        InputError::collect(setup.rules.iter().map(|rule| variant.set(&file.designs, rule)))?;
        let bag = variant.count(&file.designs, Kind::in_bag);
        let hand = variant.rules.hand_size;
        InputError::any(overfull(bag).map(InputError::new))?;
        if bag < players * usize::from(hand) {
            return Err(InputError::new(format!(
                "a bag of {bag} tiles cannot give {players} players a `hand_size` of {hand}"
            )));
        }
        let tiles = Tiles::new(&file.designs, &variant.copies);
        let start = Box::new(State::new(&tiles, &variant.rules, players));
        let pair_decks = setup.pair_decks;
        let cpu = Cpu::detect();
        let sets = setup.sets.clone();
        let fits = Default::default();
        Ok(Self { sets, file, variant, tiles, fits, players, pair_decks, cpu, start })
    }

    /// A record may give totals beside copies that already add up to them. They then change nothing.
    fn rebuild(setup: &Setup) -> Result<Self, InputError> {
        let is_total = |rule: &Assignment| TOTALS.iter().any(|(total, _)| rule.is(total));
        let (totals, rules): (Vec<_>, Vec<_>) = setup.rules.iter().cloned().partition(is_total);
        let meets_totals = |game: &Self| {
            let listed = game.settings().list();
            let is_met = |total: &Assignment| {
                listed.iter().any(|rule| total.is(&rule.key) && total.value == rule.value)
            };
            totals.iter().all(is_met)
        };
        let by_copies = Self::build(&Setup { rules, ..setup.clone() });
        by_copies.ok().filter(meets_totals).map_or_else(|| Self::build(setup), Ok)
    }

    fn sets(&self) -> &[SetSource] {
        &self.sets
    }

    fn rules(&self) -> Vec<Setting> {
        self.variant.list(&self.file.designs)
    }

    fn changed_rules(&self) -> Vec<Setting> {
        self.variant.changes(&self.file.designs)
    }

    fn tile_fingerprint(&self) -> String {
        let mut text = String::new();
        for (design, copies) in self.designs_in_play() {
            let _ = write!(text, "{:?} {} x{copies}", design.id, Kind::NAMES.write(&design.kind));
            for face in &design.faces {
                text += " /";
                for patch in face {
                    let [n, e, s, w] = patch.sides().map(u8::from);
                    let terrain = patch.terrain.code();
                    let by_forest = u8::from(patch.by_forest);
                    let _ = write!(text, " {n}{e}{s}{w}:{terrain}:{}:{by_forest}", patch.sheep);
                }
            }
            text.push('\n');
        }
        text
    }

    fn caveats(&self) -> Vec<String> {
        let invented = self.designs_in_play().filter(|(design, _)| design.placeholder);
        let name = &self.file.name;
        let invented = invented.map(|(_, n)| u32::from(n)).sum::<u32>();
        let caveat = format!(
            "{invented} tiles of the set `{name}` are a reconstruction, not the published ones: \
             trust a finding only if it holds on both `wooly` and `woody`."
        );
        (invented > 0).then_some(caveat).into_iter().collect()
    }
}

impl Wooly {
    /// The published rules with one tile set: `"wooly"`, `"woody"` or the path of a `.toml` file.
    ///
    /// # Errors
    /// If the set is unknown or faulty, or `players` is not from 2 to 4.
    pub fn new(set: &str, players: usize) -> Result<Self, InputError> {
        Self::build(&Setup::new::<Self>(&[set], Path::new(""), players)?)
    }

    /// This game with one rule changed. `value` is read as `--rule KEY=VALUE` reads it: `3`,
    /// `"own-turn"` or `"6,3,1"`. `bellwether list rules --game wooly` shows the keys.
    ///
    /// # Errors
    /// If the rule is unknown, or the game cannot be played with that value.
    pub fn with_rule(self, key: &str, value: impl Display) -> Result<Self, InputError> {
        let origin = "with_rule";
        let so_far =
            self.rules().into_iter().map(|rule| Assignment::new(&rule.key, rule.value, origin));
        let rules = so_far.chain([Assignment::parse(&format!("{key}={value}"), origin)?]).collect();
        let Self { sets, players, pair_decks, .. } = self;
        Self::build(&Setup { sets, players, rules, pair_decks })
    }

    pub(super) fn designs_in_play(&self) -> impl Iterator<Item = (&Design, u8)> {
        let designs = self.file.designs.iter().zip(self.variant.copies.iter().copied());
        designs.filter(|&(_, copies)| copies > 0)
    }
}
