//! How to play, for the sets and numbers of this game.

use serde_json::Value;

use super::super::prompt::lessons;
use crate::carcassonne::Carcassonne;
use crate::carcassonne::bag::WOLF;
use crate::carcassonne::marks::{MarkId, MarkRule};
use crate::carcassonne::rules::{Edition, Expansion};
use crate::carcassonne::tiles::Mark;
use crate::game::Game;
use crate::viewer::carcassonne::symbol_of_mark;
use crate::words::{capital, counted};

pub(super) fn all(game: &Carcassonne) -> Vec<Value> {
    [base(game), flocks(game), marks(game), small_sets(game), expansions(game)].concat()
}

fn base(game: &Carcassonne) -> Vec<Value> {
    let rules = &game.rules;
    let take = if game.has_hands() { "one of your tiles" } else { "the tile that you draw" };
    let turn = format!(
        "Lay {take} beside the others, so that all touching sides match. Then you may put one \
         meeple on it, on a road, city, monastery or field that has no meeple yet. When the tiles \
         run out, the most points win."
    );
    let roads = format!(
        "A road is finished when it ends at both sides, or makes a loop. It then scores {} a tile, \
         and its meeples come back. Unfinished at the end, it scores {} a tile.",
        rules.road_points, rules.road_end_points
    );
    let cities = format!(
        "A city is finished when its wall is closed. It then scores {} a tile and {} a shield, and \
         its meeples come back. Unfinished at the end, it scores {} a tile and {} a shield.",
        rules.city_points, rules.shield_points, rules.city_end_points, rules.shield_end_points
    );
    let monasteries = format!(
        "A monastery is finished when eight tiles surround it, and then scores {}. Unfinished at \
         the end, it scores {} for itself and for each tile around it.",
        9 * rules.monastery_points,
        rules.monastery_end_points
    );
    let fields = format!(
        "A meeple on a field is a farmer, and stays until the end. The field then scores {} for each \
         finished city that it borders. Roads, cities and hedges part fields.",
        rules.field_points
    );
    let sharing = "A tile can join two roads, cities or fields that have meeples. Whoever has the \
                   most meeples there scores it, and in a tie all of those do.";
    lessons(&[
        (true, "meeple", "A turn", &turn),
        (true, "village", "Roads", &roads),
        (true, "shield", "Cities", &cities),
        (game.deck.marks.has(Mark::Monastery), "monastery", "Monasteries", &monasteries),
        (rules.farmers, "farmer", "Fields", &fields),
        (true, "meeple", "Sharing", sharing),
    ])
}

fn flocks(game: &Carcassonne) -> Vec<Value> {
    let Some(edition) = game.deck.edition else { return Vec::new() };
    let (farmers, enclosed) = match edition {
        Edition::SheepAndShepherds => {
            (" No farmer may join it there.", "in its owner's turn, with no choice")
        }
        Edition::HillsAndSheep => ("", "at once"),
    };
    let shepherd = format!(
        "Instead of a meeple, your shepherd may go on a field that has no shepherd. It draws a \
         token from the bag at once: sheep begin its flock.{farmers}"
    );
    let choice = format!(
        "Whenever your own tile extends your shepherd's field, you choose. Grow draws another \
         token. Herd scores {} for each sheep on the field, for every shepherd there, and they all \
         go home. A field that is closed all round is herded {enclosed}. Sheep that are left at \
         the end score nothing.",
        game.rules.sheep_points
    );
    let bag = game.start().bag;
    let wolves = format!(
        "Wolves are {} of the {}. A wolf sends every shepherd on that field home, and their sheep \
         go back in the bag unscored.",
        bag.count(WOLF),
        counted(bag.len().into(), "token")
    );
    lessons(&[
        (true, "shepherd", "The shepherd", &shepherd),
        (true, "flock", "Grow or herd", &choice),
        (bag.count(WOLF) > 0, "wolf", "Wolves", &wolves),
    ])
}

fn marks(game: &Carcassonne) -> Vec<Value> {
    let in_play = game.marks.all().filter(|&(mark, _)| game.why_idle(mark).is_none());
    let lesson = |(mark, rule): (MarkId, &MarkRule)| {
        let title = capital(mark.source().name().unwrap_or(&rule.name));
        let text = rule.sentence(game.marks_reach_gardens());
        lessons(&[(true, &symbol_of_mark(rule), &title, &text)])
    };
    in_play.flat_map(lesson).collect()
}

fn small_sets(game: &Carcassonne) -> Vec<Value> {
    let has = |mark| game.deck.marks.has(mark);
    let hills = "A hill takes the next tile beneath it, unseen. In a tie for the most meeples, \
                 those with a meeple on a hill win.";
    let river = "The river tiles come first. Each must continue the river, and two bends in a row \
                 may not turn the same way.";
    let abbot = "Instead of a meeple, your abbot may go on a monastery or a garden, which scores \
                 alike. In a turn in which you place no figure you may take him back, and score \
                 his tile and those around it.";
    lessons(&[
        (has(Mark::Hill), "hill", "Hills", hills),
        (has(Mark::Source), "village", "The river", river),
        (game.deck.abbots, "abbot", "The abbot", abbot),
    ])
}

fn expansions(game: &Carcassonne) -> Vec<Value> {
    let rules = &game.rules;
    let has = |mark| game.deck.marks.has(mark);
    let brings = |expansion| game.deck.brings(expansion);
    let big_meeple = format!("It counts as {} meeples in a majority.", rules.big_meeple);
    let goods = format!(
        "Whoever finishes a city takes its wine, grain and cloth. At the end, the most of each kind \
         scores {}.",
        rules.goods_points
    );
    let builder = "It joins a meeple of yours on a road or city. When you extend that, you lay a \
                   second tile.";
    let pig = format!("It joins a farmer of yours, and adds {} for each city.", rules.pig_points);
    let mut dragon = format!(
        "It flies to each volcano. After a tile with its mark it walks {} steps, which the players \
         choose in turn, and sends home the figures that it meets.",
        rules.dragon_steps
    );
    if !game.herds_before_dragon() {
        dragon += " A flock is herded only after the walk, so its shepherd may be eaten first.";
    }
    let mut fairy = format!(
        "Instead of placing a figure, move her to a meeple of yours. She keeps the dragon off, pays \
         {} at the start of your turn, and {} when that meeple's place is scored.",
        rules.fairy_points, rules.fairy_bonus
    );
    if game.deck.abbots && !rules.fairy_pays_recalled_abbot {
        fairy += " Taking the abbot back does not count.";
    }
    let princess = "Instead of placing a figure, she may send one meeple home from her city.";
    let portal = "Your meeple may go on any tile, on anything that is free and unfinished.";
    let tower = format!(
        "Instead of placing a figure, add a floor to a foundation or tower. You may then capture a \
         meeple in its row or column, as far away as the tower is high. A meeple on top stops the \
         building. Prisoners are exchanged at once, or bought back for {}.",
        rules.ransom
    );
    let circus = "The big top moves to each new circus. The circus that it leaves turns over an \
                  animal, and each meeple on or around that tile scores its number.";
    let acrobats = format!(
        "A meeple may join an acrobat space on or around the new tile. Once {} stand there, anyone \
         may score them instead of placing a figure, for {} each.",
        rules.pyramid, rules.acrobat_points
    );
    let ringmaster = format!(
        "A meeple that adds {} for each circus or acrobat tile on or around it, when it is scored.",
        rules.ringmaster_points
    );
    let barn = format!(
        "It goes where four tiles meet in one field. Farmers there score at once and go home. At \
         the end it scores {} for each finished city of its field.",
        rules.barn_points
    );
    let bridges = "A bridge carries a road straight across a tile, from field to field. A tile that \
                   needs one to fit is offered with it.";
    let castles = "Instead of scoring a finished city of two small caps, its owner may make a castle \
                   of it. The castle later scores as much as the next thing finished beside it.";
    let has_big_meeple =
        brings(Expansion::InnsAndCathedrals) || brings(Expansion::InnsAndCathedrals2025);
    let has_traders = brings(Expansion::TradersAndBuilders);
    lessons(&[
        (has_big_meeple, "big-meeple", "The big meeple", &big_meeple),
        (Mark::GOODS.iter().any(|&(_, mark)| has(mark)), "wine", "Goods", &goods),
        (has_traders, "builder", "The builder", builder),
        (has_traders, "pig", "The pig", &pig),
        (has(Mark::Volcano), "the-dragon", "The dragon", &dragon),
        (brings(Expansion::PrincessAndDragon), "fairy", "The fairy", &fairy),
        (has(Mark::Princess), "princess", "The princess", princess),
        (has(Mark::Portal), "portal", "Portals", portal),
        (has(Mark::Tower), "floors", "Towers", &tower),
        (has(Mark::Circus), "big-top", "The circus", circus),
        (has(Mark::Acrobats), "acrobats", "Acrobats", &acrobats),
        (brings(Expansion::UnderTheBigTop), "ringmaster", "The ringmaster", &ringmaster),
        (brings(Expansion::Barn), "barn", "The barn", &barn),
        (brings(Expansion::BridgesCastles), "bridge", "Bridges", bridges),
        (brings(Expansion::BridgesCastles), "castle", "Castles", castles),
    ])
}
