//! Which game a model was fitted on.

use std::collections::{BTreeMap, BTreeSet};

use crate::carcassonne::Carcassonne;
use crate::carcassonne::rules::Edition;
use crate::carcassonne::tiles::{Halves, Mark, Piece, Shape};
use crate::game::{Configurable, Game};
use crate::store::files::short_hash;
use crate::words::changed_rules;

/// What a fit depends on, apart from the bot and the number of players.
pub(crate) fn rules_in_words(game: &Carcassonne) -> String {
    let tiles = game.start().tiles_left() + 1;
    format!(
        "{tiles} tiles and the rules of {}.{}",
        edition(game),
        changed_rules(&game.changed_rules())
    )
}

/// The same in full, as a hash. Names, order and the way up that a tile is written are not in it.
pub(crate) fn content_hash(game: &Carcassonne) -> String {
    let mut tiles = BTreeMap::<String, u32>::new();
    for (_, kind) in game.deck.kinds() {
        *tiles.entry(picture(game, &kind.tile.shape)).or_default() += u32::from(kind.tile.count);
    }
    let first = picture(game, &game.deck.kind(game.deck.first).tile.shape);
    let mut lines = vec![format!("{} {} {first}", edition(game), game.deck.abbots)];
    lines.extend(tiles.iter().map(|(picture, count)| format!("{count} {picture}")));
    lines.extend(game.deck.expansions().map(str::to_owned));
    lines.extend(game.marks.own().map(|(_, rule)| rule.as_in_a_file().to_string()));
    let rules = game.rules().into_iter();
    let changed =
        rules.filter(|rule| rule.value != rule.default && !rule.key.starts_with("copies."));
    lines.extend(changed.map(|rule| format!("{} = {}", rule.key, rule.value)));
    short_hash(lines.join("\n"))
}

fn edition(game: &Carcassonne) -> &'static str {
    let edition = Edition::NAMED.iter().find(|named| Some(named.1) == game.deck.edition);
    edition.map_or("", |named| named.0)
}

/// The same text for all rotations of a tile, and any order of its pieces.
fn picture(game: &Carcassonne, shape: &Shape) -> String {
    let bits = |halves: Halves| halves.iter().map(|half| 1_u32 << half).sum::<u32>();
    let turned = |quarters| {
        let shape = shape.turned(quarters);
        let describe = |piece: &Piece| {
            let cities = crate::grid::bits(piece.borders.into()).map(|at| shape.pieces[at].halves);
            let cities = cities.fold(Halves::default(), Halves::union);
            [piece.kind as u32, bits(piece.halves), piece.shields.into(), bits(cities)]
        };
        let mut pieces: Vec<_> = shape.pieces.iter().map(describe).collect();
        pieces.sort_unstable();
        let marked = shape.pieces.iter().flat_map(|piece| {
            game.deck.marks_in_force(piece).map(|mark| format!(" {mark} {}", bits(piece.halves)))
        });
        let marked: BTreeSet<_> = marked.collect();
        let marked: String = marked.into_iter().collect();
        let own: String = shape.own_entries().map(|entry| format!(" {entry}")).collect();
        format!("{:?} {pieces:?}{marked}{own}", shape.edges())
    };
    let marks =
        Mark::NAMED.iter().filter(|&&(_, mark)| mark != Mark::Start && shape.marks.has(mark));
    marks.fold((0..4).map(turned).min().unwrap_or_default(), |text, mark| text + " " + mark.0)
}
