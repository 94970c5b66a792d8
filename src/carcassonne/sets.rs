//! What the sets of one game add up to, and whether they go together.

use super::deck::COPIES;
use super::feature::MAX_CATHEDRALS;
use super::marks::{MAX_IN_A_DECK, MAX_OWN_MARKS, MarkRule};
use super::rules::{Edition, Expansion};
use super::tiles::{Mark, Marks, Provenance, Tile, TileSet};
use crate::grid::MAX_TILES;
use crate::input::{Assignment, InputError, Setting, same_name, unknown};

/// Checks that the sets can be played together, and returns the edition they bring.
pub(super) fn check_together(sets: &[TileSet]) -> Result<Option<Edition>, InputError> {
    let mut faults = Vec::new();
    for (place, set) in sets.iter().enumerate() {
        for earlier in &sets[..place] {
            let a = &earlier.name;
            let b = &set.name;
            if same_name(a, b) {
                return Err(InputError::new(format!("two sets in play are called `{b}`")));
            }
            if earlier.edition.zip(set.edition).is_some_and(|(one, other)| one != other) {
                faults.push(InputError::new(format!(
                    "`{a}` and `{b}` bring different editions of the shepherd rules and cannot be combined"
                )));
            }
            let inns = [Expansion::InnsAndCathedrals, Expansion::InnsAndCathedrals2025];
            if inns
                .iter()
                .all(|&expansion| [earlier.expansion, set.expansion].contains(&Some(expansion)))
            {
                return Err(InputError::new(format!(
                    "`{a}` and `{b}` are two editions of Inns & Cathedrals and cannot be combined"
                )));
            }
            for tile in &set.tiles {
                let twin = earlier.tiles.iter().find(|other| same_name(&other.id, &tile.id));
                faults.extend(twin.map(|twin| {
                    let fault =
                        format!("tile `{}`: duplicate id, first used at {}", tile.id, twin.place);
                    InputError::new(fault).at(&tile.place)
                }));
            }
        }
    }
    InputError::any(faults)?;
    Ok(sets.iter().find_map(|set| set.edition))
}

/// The inns of Bridges & Castles count only with those of another set, and `castle = false` only
/// where there are castles.
pub(super) fn marks_in_force(sets: &[TileSet]) -> Marks {
    let has_castles = |set: &TileSet| set.expansion == Some(Expansion::BridgesCastles);
    let of_set = |set: &TileSet| {
        let marks =
            set.tiles.iter().map(|tile| tile.shape.marks).fold(Marks::default(), Marks::union);
        let inns = [Expansion::InnsAndCathedrals, Expansion::InnsAndCathedrals2025].map(Some);
        let marks = marks.with_if(inns.contains(&set.expansion), Mark::Inn);
        if has_castles(set) { marks.without(Mark::Inn) } else { marks }
    };
    let marks = sets.iter().map(of_set).fold(Marks::default(), Marks::union);
    if sets.iter().any(has_castles) { marks } else { marks.without(Mark::NoCastle) }
}

/// Those that the sets define, by name. Sets that define one alike share it, and its symbol.
pub(super) fn own_marks(sets: &mut [TileSet]) -> Result<Vec<MarkRule>, InputError> {
    let mut all: Vec<(String, MarkRule)> = Vec::new();
    for set in sets {
        for rule in &set.marks {
            let Some((earlier, first)) =
                all.iter().find(|(_, first)| same_name(&first.name, &rule.name))
            else {
                all.push((set.name.clone(), rule.clone()));
                continue;
            };
            if first.as_in_a_file() != rule.as_in_a_file() {
                return Err(InputError::new(format!(
                    "`{earlier}` and `{}` define the mark `{}` differently; rename one, or write them alike",
                    set.name, rule.name
                )));
            }
            let on_tiles = set.tiles.iter_mut().flat_map(|tile| &mut tile.shape.own_marks);
            on_tiles.filter(|own| own.name == rule.name).for_each(|own| own.number = first.number);
        }
    }
    if all.len() > MAX_OWN_MARKS {
        let count = all.len();
        let fault = format!("the sets define {count} marks, past the limit of {MAX_OWN_MARKS}");
        return Err(InputError::new(fault));
    }
    all.sort_by(|a, b| a.1.name.cmp(&b.1.name));
    Ok(all.into_iter().map(|(_, rule)| rule).collect())
}

pub(super) fn has_expansion_marks(marks: Marks) -> bool {
    let own =
        [Mark::Volcano, Mark::Dragon, Mark::Portal, Mark::Tower, Mark::Circus, Mark::Acrobats];
    own.into_iter().any(|mark| marks.has(mark)) || !marks.names(&Mark::ON_PIECES).is_empty()
}

pub(super) fn check_marks(tiles: &[Tile], marks: Marks) -> Result<(), InputError> {
    let dragon = tiles.iter().find(|tile| tile.shape.marks.has(Mark::Dragon));
    if let Some(Tile { id, place, .. }) = dragon.filter(|_| !marks.has(Mark::Volcano)) {
        let fault =
            format!("tile `{id}` has the dragon, but no tile in play has a volcano to wake it");
        return Err(InputError::new(fault).at(place));
    }
    let of_tile = |tile: &Tile| {
        let cathedrals = tile.shape.pieces.iter().filter(|piece| piece.marks.has(Mark::Cathedral));
        cathedrals.count() as u32 * u32::from(tile.count)
    };
    let cathedrals: u32 = tiles.iter().map(of_tile).sum();
    if cathedrals > MAX_CATHEDRALS {
        let fault =
            format!("the deck has {cathedrals} cathedrals, past the limit of {MAX_CATHEDRALS}");
        return Err(InputError::new(fault));
    }
    let own = tiles.iter().map(|tile| tile.shape.own_marks.len() * usize::from(tile.count));
    let own: usize = own.sum();
    if own > MAX_IN_A_DECK {
        let fault =
            format!("the deck has {own} marks of your own, past the limit of {MAX_IN_A_DECK}");
        return Err(InputError::new(fault));
    }
    Ok(())
}

pub(super) fn change_counts(
    sets: &mut [TileSet],
    counts: &[Assignment],
) -> Result<Vec<Setting>, InputError> {
    let key = |tile: &Tile| format!("copies.{}", tile.id);
    let keys: Vec<String> = sets.iter().flat_map(|set| &set.tiles).map(key).collect();
    InputError::collect(counts.iter().map(|count| {
        if keys.iter().any(|key| count.is(key)) {
            count.read(&COPIES)
        } else {
            Err(unknown("rule", &count.key, &keys).at(&count.origin))
        }
    }))?;
    let mut changed = Vec::new();
    for (tile, key) in sets.iter_mut().flat_map(|set| &mut set.tiles).zip(&keys) {
        let Some(count) = counts.iter().rfind(|count| count.is(key)) else { continue };
        let count = count.read(&COPIES)?;
        if count != tile.count {
            changed.push(Setting::new(key, "Copies of this tile.", &COPIES, &count, &tile.count));
            tile.count = count;
        }
    }
    changed.sort_by(|a, b| a.key.cmp(&b.key));
    Ok(changed)
}

pub(super) fn check_size(tiles: &[Tile]) -> Result<(), InputError> {
    let count: usize = tiles.iter().map(|tile| usize::from(tile.count)).sum();
    if count > MAX_TILES {
        let fault = format!("the deck has {count} tiles, past the limit of {MAX_TILES}");
        return Err(InputError::new(fault));
    }
    Ok(())
}

/// The place of the tile that starts on the table.
pub(super) fn first_tile(tiles: &[Tile], river: bool) -> Result<usize, InputError> {
    let marked =
        |mark| tiles.iter().enumerate().filter(move |(_, tile)| tile.shape.marks.has(mark));
    for (mark, name) in [(Mark::Source, "source"), (Mark::Lake, "lake")] {
        if marked(mark).map(|(_, tile)| usize::from(tile.count)).sum::<usize>() > 1 {
            return Err(InputError::new(format!("the deck may have only one river {name}")));
        }
    }
    let mut firsts = marked(if river { Mark::Source } else { Mark::Start });
    match (firsts.next(), firsts.next()) {
        (Some((place, _)), None) => Ok(place),
        (Some((_, a)), Some((_, b))) => Err(InputError::new(format!(
            "tiles `{}` and `{}` are both marked `start`; the deck may have only one",
            a.id, b.id
        ))),
        (None, _) => Err(InputError::new(
            "no tile in play is marked `start` or `source`; add the set `base`, or mark one",
        )),
    }
}

/// One for each set whose shapes are guesses, and one for all the expansions whose shapes are
/// merely second-hand.
pub(super) fn caveats(sets: &[TileSet]) -> Vec<String> {
    let is_second_hand = |set: &&TileSet| {
        let worst = set.tiles.iter().map(|tile| tile.provenance).max();
        set.expansion.is_some() && worst == Some(Provenance::Strong)
    };
    let (second_hand, others): (Vec<_>, Vec<_>) = sets.iter().partition(is_second_hand);
    let names: Vec<_> = second_hand.iter().map(|set| set.name.as_str()).collect();
    let names = names.join(", ");
    let together = format!(
        "Tile shapes from other programs' data, not read from the published tiles: {names}."
    );
    others.into_iter().filter_map(caveat).chain((!names.is_empty()).then_some(together)).collect()
}

fn caveat(set: &TileSet) -> Option<String> {
    let from = |worst: Provenance| -> u32 {
        let tiles = set.tiles.iter().filter(|tile| tile.provenance >= worst);
        tiles.map(|tile| u32::from(tile.count)).sum()
    };
    let all = from(Provenance::Confirmed);
    let inferred = from(Provenance::Strong);
    (inferred > 0).then(|| {
        format!(
            "The shapes of {inferred} of the {all} {} tiles in play are a reconstruction, not read \
             from the published tiles (placeholders: {}).",
            set.name,
            from(Provenance::Placeholder)
        )
    })
}
