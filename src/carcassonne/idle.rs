//! Rules and marks that do nothing in a game, although whoever chose them expects them to.

use super::Carcassonne;
use super::deck::Deck;
use super::rules::{Edition, Expansion, stock};
use super::tiles::{Mark, Tile, TileSet};
use crate::game::SetSource;

/// A caveat if the rule `key` belongs to an expansion, and to something that `deck` lacks.
pub(super) fn rule(deck: &Deck, key: &str) -> Option<String> {
    let has = |mark| deck.marks.has(mark);
    let brings = |expansion| deck.brings(expansion);
    let is_2025 = brings(Expansion::InnsAndCathedrals2025);
    let (what, is_there) = match key {
        "big_meeple" => ("big meeple", is_2025 || brings(Expansion::InnsAndCathedrals)),
        "inn_points" => ("inns that count", has(Mark::Inn)),
        "inn_end_points" => ("inns of the second edition", has(Mark::Inn) && !is_2025),
        "cathedral_points" => ("cathedrals", has(Mark::Cathedral)),
        "cathedral_end_points" => {
            ("cathedrals of the second edition", has(Mark::Cathedral) && !is_2025)
        }
        "goods_points" => ("goods", Mark::GOODS.iter().any(|goods| has(goods.1))),
        "pig_points" => ("pigs", brings(Expansion::TradersAndBuilders)),
        "dragon_steps" => ("dragon", has(Mark::Dragon)),
        "herd_before_dragon" => {
            let has_shepherds = deck.edition == Some(Edition::SheepAndShepherds);
            ("dragon together with Sheep & Shepherds", has(Mark::Dragon) && has_shepherds)
        }
        "fairy_pays_recalled_abbot" => {
            ("fairy together with abbots", brings(Expansion::PrincessAndDragon) && deck.abbots)
        }
        "fairy_points" | "fairy_bonus" => ("fairy", brings(Expansion::PrincessAndDragon)),
        "animal_tokens" => ("circus", has(Mark::Circus)),
        "pyramid" | "acrobat_points" => ("acrobats", has(Mark::Acrobats)),
        "ringmaster_points" => ("ringmasters", brings(Expansion::UnderTheBigTop)),
        "floors" | "ransom" => ("towers", has(Mark::Tower)),
        "barn_points" | "barn_joining_points" => ("barns", brings(Expansion::Barn)),
        "bridges" | "castles" | "castle_field_points" => {
            ("bridges or castles", brings(Expansion::BridgesCastles))
        }
        _ => return None,
    };
    (!is_there).then(|| format!("The rule `{key}` changes nothing: these sets have no {what}."))
}

impl Carcassonne {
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
            Mark::Monastery
            | Mark::Garden
            | Mark::Vineyard
            | Mark::Geese
            | Mark::Hill
            | Mark::Start
            | Mark::Source
            | Mark::Lake
            | Mark::Volcano
            | Mark::Dragon
            | Mark::Portal
            | Mark::Tower
            | Mark::Circus
            | Mark::Acrobats
            | Mark::Inn
            | Mark::Cathedral
            | Mark::Princess
            | Mark::Wine
            | Mark::Grain
            | Mark::Cloth
            | Mark::NoCastle => return None,
        })
    }
}
