//! Rules, marks and measures that do nothing in a game, although whoever chose them expects them to.

use super::Carcassonne;
use super::marks::rule::{Effect, Published};
use super::marks::{MarkId, MarkRule, Target};
use super::rules::{Edition, Expansion, stock};
use super::tiles::{Mark, PartKind, Tile, TileSet};
use crate::game::SetSource;

impl Carcassonne {
    /// What an expansion's rule or a measure is about, if this game has none of it.
    pub(super) fn lacks_subject(&self, key: &str) -> Option<String> {
        let deck = &self.deck;
        let has = |mark| deck.marks.has(mark);
        let brings = |expansion| deck.brings(expansion);
        let is_2025 = brings(Expansion::InnsAndCathedrals2025);
        let has_fairy = brings(Expansion::PrincessAndDragon);
        if let Some(lack) = self.lacks_mark(key) {
            return Some(lack);
        }
        let (what, is_there) = match key {
            "flocks" | "flocks_lost" | "flocks_left" | "tokens_drawn" | "points.sheep" => {
                ("flocks", deck.edition.is_some())
            }
            "points.monasteries" => ("monasteries", has(Mark::Monastery) || has(Mark::Garden)),
            "big_meeple" => ("big meeple", is_2025 || brings(Expansion::InnsAndCathedrals)),
            "goods_points" | "points.goods" => {
                ("goods", Mark::GOODS.iter().any(|goods| has(goods.1)))
            }
            "pig_points" | "points.pigs" => ("pigs", brings(Expansion::TradersAndBuilders)),
            "dragon_steps" => ("dragon", has(Mark::Dragon)),
            "herd_before_dragon" => {
                let has_shepherds = deck.edition == Some(Edition::SheepAndShepherds);
                ("dragon together with Sheep & Shepherds", has(Mark::Dragon) && has_shepherds)
            }
            "fairy_pays_recalled_abbot" => ("fairy together with abbots", has_fairy && deck.abbots),
            "fairy_points" | "fairy_bonus" | "points.fairy" => ("fairy", has_fairy),
            "animal_tokens" | "points.circus" => ("circus", has(Mark::Circus)),
            "pyramid" | "acrobat_points" | "points.acrobats" => ("acrobats", has(Mark::Acrobats)),
            "ringmaster_points" | "points.ringmasters" => {
                ("ringmasters", brings(Expansion::UnderTheBigTop))
            }
            "floors" | "ransom" | "points.ransoms" => ("towers", has(Mark::Tower)),
            "barn_points" | "barn_joining_points" | "points.barns" => {
                ("barns", brings(Expansion::Barn))
            }
            "points.castles" => ("castles", brings(Expansion::BridgesCastles)),
            "bridges" | "castles" | "castle_field_points" => {
                ("bridges or castles", brings(Expansion::BridgesCastles))
            }
            _ => return None,
        };
        (!is_there).then(|| what.to_owned())
    }

    /// The same for the source of a published mark, and for the numbers of one that replaces points.
    fn lacks_mark(&self, key: &str) -> Option<String> {
        self.marks.all().find_map(|(mark, rule)| {
            let Published { keys, .. } = rule.published?;
            let name = mark.source().name()?;
            let is_missing = !self.has_mark(mark);
            let [points, at_end] = keys.map(|own| own == Some(key) && rule.replaces());
            if at_end && (is_missing || rule.effect == Effect::ReplacesIfFinished) {
                return Some(format!("{name} of the second edition"));
            }
            let is_about_it = points || key.strip_prefix("points.") == Some(name);
            (is_about_it && is_missing).then(|| name.to_owned())
        })
    }

    /// Whether a tile in play has a scoring mark, and it counts with these sets.
    pub(crate) fn has_mark(&self, mark: MarkId) -> bool {
        let rule = self.marks.rule(mark);
        match rule.published.filter(|_| rule.replaces()) {
            Some(published) => self.deck.marks.has(published.mark),
            None => {
                self.deck.kinds().any(|(kind, _)| self.deck.face(kind.turned(0)).scoring.has(mark))
            }
        }
    }

    /// Whether marks add to gardens as well as to monasteries.
    pub(crate) fn marks_reach_gardens(&self) -> bool {
        self.deck.abbots && self.marks_reach(true, false)
    }

    /// Why a scoring mark cannot pay in this game, whatever its numbers: completes "does nothing".
    pub(crate) fn why_idle(&self, mark: MarkId) -> Option<&'static str> {
        let Self { deck, rules, .. } = self;
        let rule = self.marks.rule(mark);
        let has_monks = deck.marks.has(Mark::Monastery)
            || deck.marks.has(Mark::Garden) && self.marks_reach_gardens();
        Some(match rule.affects[..] {
            [Target::Flock] if deck.edition.is_none() => " without shepherds",
            [Target::Monastery] if !has_monks => " without monasteries",
            [Target::Part(PartKind::Field)] if !rules.farmers => " without farmers",
            _ if self.has_mark(mark) => return None,
            _ if rule.published.is_none() => ", since no tile in play has it",
            _ if rule.replaces() => " without Inns & Cathedrals",
            _ => ", since the shepherd rules of Hills & Sheep have none",
        })
    }

    /// A clause that says so, or that its numbers are 0.
    fn idle_scoring_mark(&self, mark: MarkId) -> Option<String> {
        let rule = self.marks.rule(mark);
        let (subject, key) = match rule.published.zip(mark.source().name()) {
            Some((published, name)) => (format!("{name} do"), published.keys[0]?.to_owned()),
            None => (format!("{} does", rule.one()), format!("{}.points", rule.name)),
        };
        let is_worthless = rule.points == 0 && rule.end_points == 0 && !rule.replaces();
        let worthless = is_worthless.then(|| format!(", since `{key}` is 0"));
        let why = self.why_idle(mark).map(str::to_owned).or(worthless)?;
        Some(format!("{subject} nothing{why}"))
    }

    /// A caveat if the rule `key` belongs to an expansion, and to something that this game lacks.
    pub(super) fn idle_rule(&self, key: &str) -> Option<String> {
        let what = self.lacks_subject(key)?;
        Some(format!("The rule `{key}` changes nothing: these sets have no {what}."))
    }

    /// A caveat for each thing on the tiles of `source`, one of its sets, that does nothing here.
    pub(crate) fn idle_marks(&self, source: &SetSource) -> Vec<String> {
        let set = TileSet::read(&source.file).expect("the game was built from it");
        let in_play = self.deck.kinds().map(|(_, kind)| &kind.tile);
        let tiles: Vec<&Tile> =
            in_play.filter(|tile| set.tiles.iter().any(|own| own.id == tile.id)).collect();
        let mut idle: Vec<&str> = Vec::new();
        if tiles.iter().flat_map(|tile| &tile.shape.pieces).any(|piece| piece.shields > 0) {
            idle.extend(self.idle_shields());
        }
        for (_, mark) in Mark::NAMED.into_iter().chain(Mark::ON_PIECES) {
            if tiles.iter().any(|tile| tile.shape.marks.has(mark)) {
                idle.extend(self.idle_mark(mark, &tiles));
            }
        }
        idle.dedup();
        let is_its = |(_, rule): &(MarkId, &MarkRule)| match rule.published {
            Some(published) => tiles.iter().any(|tile| tile.shape.marks.has(published.mark)),
            None => set.marks.iter().any(|own| own.name == rule.name),
        };
        let scoring =
            self.marks.all().filter(is_its).filter_map(|(mark, _)| self.idle_scoring_mark(mark));
        let idle = scoring.chain(idle.into_iter().map(str::to_owned));
        idle.map(|why| format!("On the tiles of {}, {why}.", set.name)).collect()
    }

    fn idle_shields(&self) -> Option<&'static str> {
        let is_paid = self.rules.shield_points > 0
            || self.rules.shield_end_points > 0
            || self.deck.marks.has(Mark::Cathedral);
        (!is_paid).then_some("shields do nothing, since the rules pay nothing for them")
    }

    /// Why `mark`, which some of `tiles` have, does nothing.
    #[expect(clippy::wildcard_enum_match_arm, reason = "most marks always have a use")]
    fn idle_mark(&self, mark: Mark, tiles: &[&Tile]) -> Option<&'static str> {
        let Self { deck, rules, .. } = self;
        let mut pieces = tiles.iter().flat_map(|tile| &tile.shape.pieces);
        let is_on_a_cap = pieces.any(|city| city.marks.has(mark) && city.halves.len() == 2);
        Some(match mark {
            Mark::Garden if !deck.abbots => "gardens do nothing without the abbot set",
            Mark::Bazaar => "bazaars do nothing, since bazaars are not played",
            Mark::Tower if stock(&rules.floors, self.players) == 0 => {
                "towers do nothing, since nobody has `floors`"
            }
            Mark::Circus if rules.animal_tokens.iter().all(|&tokens| tokens == 0) => {
                "circuses pay nothing, since there are no `animal_tokens`"
            }
            Mark::Acrobats if rules.acrobat_points == 0 => {
                "acrobats pay nothing, since `acrobat_points` is 0"
            }
            Mark::Wine | Mark::Grain | Mark::Cloth if rules.goods_points == 0 => {
                "goods do nothing, since `goods_points` is 0"
            }
            Mark::NoCastle if !deck.marks.has(mark) => {
                "`castle = false` does nothing without the set bridges-castles"
            }
            Mark::NoCastle if !is_on_a_cap => {
                "`castle = false` does nothing, since only a city with one side makes a castle"
            }
            _ => return None,
        })
    }
}
