//! Rules, marks and measures that do nothing in a game, although whoever chose them expects them to.

use super::Carcassonne;
use super::rules::{Edition, Expansion, stock};
use super::tiles::{Mark, Tile, TileSet};
use crate::game::SetSource;

impl Carcassonne {
    /// What an expansion's rule or a measure is about, if this game has none of it.
    pub(super) fn lacks_subject(&self, key: &str) -> Option<&'static str> {
        let deck = &self.deck;
        let has = |mark| deck.marks.has(mark);
        let brings = |expansion| deck.brings(expansion);
        let is_2025 = brings(Expansion::InnsAndCathedrals2025);
        let has_fairy = brings(Expansion::PrincessAndDragon);
        let (what, is_there) = match key {
            "flocks" | "flocks_lost" | "flocks_left" | "tokens_drawn" | "points.sheep" => {
                ("flocks", deck.edition.is_some())
            }
            "points.geese" => ("geese", self.geese_count() && has(Mark::Geese)),
            "points.vineyards" => ("vineyards", has(Mark::Vineyard)),
            "points.monasteries" => ("monasteries", has(Mark::Monastery) || has(Mark::Garden)),
            "big_meeple" => ("big meeple", is_2025 || brings(Expansion::InnsAndCathedrals)),
            "points.inns" => ("inns", has(Mark::Inn)),
            "inn_points" => ("inns that count", has(Mark::Inn)),
            "inn_end_points" => ("inns of the second edition", has(Mark::Inn) && !is_2025),
            "cathedral_points" | "points.cathedrals" => ("cathedrals", has(Mark::Cathedral)),
            "cathedral_end_points" => {
                ("cathedrals of the second edition", has(Mark::Cathedral) && !is_2025)
            }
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
        (!is_there).then_some(what)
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
        idle.iter().map(|why| format!("On the tiles of {}, {why}.", set.name)).collect()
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
        let pays_gardens = deck.abbots && deck.edition != Some(Edition::HillsAndSheep);
        let has_monks =
            deck.marks.has(Mark::Monastery) || deck.marks.has(Mark::Garden) && pays_gardens;
        let mut pieces = tiles.iter().flat_map(|tile| &tile.shape.pieces);
        let is_on_a_cap = pieces.any(|city| city.marks.has(mark) && city.halves.len() == 2);
        Some(match mark {
            Mark::Garden if !deck.abbots => "gardens do nothing without the abbot set",
            Mark::Geese if deck.edition.is_none() => "geese do nothing without shepherds",
            Mark::Geese if !self.geese_count() => {
                "geese do nothing, since the shepherd rules of Hills & Sheep have none"
            }
            Mark::Geese if rules.geese_points == 0 => "geese do nothing, since `geese_points` is 0",
            Mark::Vineyard if !has_monks => "vineyards do nothing without monasteries",
            Mark::Vineyard if rules.vineyard_points == 0 => {
                "vineyards do nothing, since `vineyard_points` is 0"
            }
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
            Mark::Inn if !deck.marks.has(mark) => "inns do nothing without Inns & Cathedrals",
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
