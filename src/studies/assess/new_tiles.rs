//! The set under test: whether it can be assessed, and what becomes of each of its tiles in a game.

use super::marks::NewMark;
use crate::carcassonne::Carcassonne;
use crate::carcassonne::deck::{Kind, KindId, Layer};
use crate::carcassonne::marks::MarkRule;
use crate::carcassonne::tiles::{Mark, Tile, TileSet};
use crate::game::{Configurable, SetSource};
use crate::games::GameKind;
use crate::input::{InputError, same_name};
use crate::studies::Parameters;
use crate::wooly::Wooly;

pub(super) struct NewSet {
    pub(super) source: SetSource,
    pub(super) set: TileSet,
}

#[derive(Clone)]
pub(crate) struct NewTile {
    pub(crate) id: String,
    pub(crate) copies: u16,
    /// A standard tile with the very same picture, and so the same worth.
    pub(crate) same_as: Option<String>,
    /// Whether chance decides who draws it.
    pub(super) is_shuffled: bool,
}

impl NewSet {
    pub(super) fn find(
        parameters: &Parameters,
        name: &str,
        origin: &str,
    ) -> Result<Self, InputError> {
        let not_wooly = || {
            InputError::new(
                "only Carcassonne tiles can be assessed, since a Wooly Bully set is a whole game and \
                 no addition; `bellwether run tile-luck --game wooly --sets SET` gives each tile's \
                 worth, and a balance study compares two sets",
            )
        };
        let names_wooly = Wooly::SETS.iter().any(|set| same_name(set.0, name));
        if parameters.game != GameKind::Carcassonne || names_wooly {
            return Err(not_wooly());
        }
        let source = parameters.find_sets::<Carcassonne>(&[name], origin)?.remove(0);
        let refuse = |fault: &str| Err(InputError::new(fault).at(&source.file.name));
        if source.file.parse::<toml::Table>()?.contains_key("colours") {
            return Err(not_wooly().at(&source.file.name));
        }
        let set = TileSet::read(&source.file)?;
        if set.tiles.iter().any(|tile| tile.count > 0 && tile.shape.marks.has(Mark::Start)) {
            return refuse(
                "this set has a start tile, so it is a whole game and no addition; assess a file with \
                 only the new tiles, or take `bellwether run tile-luck --sets SET` for each tile's worth",
            );
        }
        if set.tiles.iter().all(|tile| tile.count == 0) {
            return refuse(
                "this set has no tiles to assess; a balance study shows what its rules do",
            );
        }
        Ok(Self { source, set })
    }

    /// What it is added to. By default, a set that brings shepherds takes the place of the usual ones.
    pub(super) fn standard_sets(
        &self,
        parameters: &Parameters,
    ) -> Result<Vec<SetSource>, InputError> {
        let mut sets = match (&parameters.sets, self.set.edition) {
            (None, Some(_)) => {
                parameters.find_sets::<Carcassonne>(&["base"], "the default sets")?
            }
            _ => parameters.setup::<Carcassonne>()?.sets,
        };
        sets.retain(|set| set.file.text != self.source.file.text);
        Ok(sets)
    }

    pub(super) fn has(&self, id: &str) -> bool {
        self.set.tiles.iter().any(|tile| same_name(&tile.id, id))
    }

    /// Those in `game`, in the order of the file.
    pub(super) fn tiles(&self, game: &Carcassonne) -> Result<Vec<NewTile>, InputError> {
        let standard = || game.deck.kinds().filter(|(_, kind)| !self.has(&kind.tile.id));
        let new_tile = |tile: &Tile| {
            let (id, kind) = game.deck.kinds().find(|(_, kind)| kind.tile.id == tile.id)?;
            let is_same = |other: &Kind| {
                (0..4).any(|rotation| other.tile.shape.turned(rotation) == tile.shape)
            };
            let twin = standard().find(|(_, other)| is_same(other));
            Some(NewTile {
                id: tile.id.clone(),
                copies: kind.tile.count,
                same_as: twin.map(|(_, twin)| twin.tile.id.clone()),
                is_shuffled: is_shuffled(game, id),
            })
        };
        let tiles: Vec<_> = self.set.tiles.iter().filter_map(new_tile).collect();
        if tiles.iter().any(|tile| tile.is_shuffled) {
            return Ok(tiles);
        }
        Err(match self.stranded(game).next() {
            Some(Tile { id, place, .. }) => InputError::new(format!(
                "tile `{id}` has a river, but the game has no source, so it would never be drawn; \
                 add `river` to the sets, as in --sets base,river"
            ))
            .at(place),
            None => InputError::new(
                "no tile of this set is shuffled into the pile, so there is none to assess",
            )
            .at(&self.source.file.name),
        })
    }

    /// The marks that it defines, as `game` has them.
    pub(super) fn marks(&self, game: &Carcassonne) -> Result<Vec<NewMark>, InputError> {
        let new_mark = |written: &MarkRule| {
            let mut own = game.marks.own();
            let (mark, rule) =
                own.find(|(_, rule)| rule.name == written.name).expect("it is in play");
            if let Some(why) = game.why_idle(mark) {
                let fault = format!(
                    "the mark `{}` can never pay{why}, so it cannot be assessed",
                    rule.name
                );
                return Err(InputError::new(fault).at(&self.source.file.name));
            }
            let has_it =
                |tile: &&Tile| tile.shape.own_marks.iter().any(|own| own.name == rule.name);
            Ok(NewMark {
                rule: rule.clone(),
                sentence: rule.sentence(game.marks_reach_gardens()),
                tiles: self.set.tiles.iter().filter(has_it).map(|tile| tile.id.clone()).collect(),
            })
        };
        InputError::collect(self.set.marks.iter().map(new_mark))
    }

    /// Its river tiles, if `game` has no river for them.
    pub(super) fn stranded(&self, game: &Carcassonne) -> impl Iterator<Item = &Tile> {
        let is_dry = !game.deck.kind(game.deck.first).tile.shape.marks.has(Mark::Source);
        let has_river = |tile: &Tile| tile.shape.river_sides().next().is_some();
        self.set.tiles.iter().filter(move |tile| is_dry && tile.count > 0 && has_river(tile))
    }

    /// The ids of the other tiles in `game` that new ones can be compared with.
    pub(super) fn standard_tiles(&self, game: &Carcassonne) -> Vec<String> {
        let kinds = game.deck.kinds().filter(|&(id, _)| is_shuffled(game, id));
        kinds.map(|(_, kind)| kind.tile.id.clone()).filter(|id| !self.has(id)).collect()
    }

    /// Those of `game`. It speaks of idle marks only in a user's sets, and this one may be built in.
    pub(super) fn caveats(&self, game: &Carcassonne) -> Vec<String> {
        let idle = self.source.built_in.then(|| game.idle_marks(&self.source));
        idle.into_iter().flatten().chain(game.caveats()).collect()
    }
}

/// A tile that always goes to the same seat would show that seat's advantage as its own worth.
fn is_shuffled(game: &Carcassonne, id: KindId) -> bool {
    let deck = &game.deck;
    let in_river =
        || deck.copies.iter().filter(|&&kind| deck.kind(kind).layer == Layer::River).count();
    !deck.copies_of(id).is_empty()
        && match deck.kind(id).layer {
            Layer::Land | Layer::Dragon => true,
            Layer::River => in_river() > 1,
            Layer::Lake => false,
        }
}
