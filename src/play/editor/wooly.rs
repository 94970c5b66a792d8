//! The editor's forms for the faces of a tile of Wooly Bully.

use toml::{Table, Value};

use super::form::{Edit, Edited, FaceForm, Row, pairs, side_words};
use crate::grid::{Side, SideSet};
use crate::input::{InputError, TextFile};
use crate::wooly::{Kind, MAX_SHEEP, Patch, Patches, TERRAINS, Terrain, TileFile, Wooly};
use crate::words::capital;

impl Edited for Wooly {
    fn check(file: &TextFile) -> Result<(), InputError> {
        TileFile::read(file).map(drop)
    }

    fn forms(file: &TextFile, tile: usize) -> Result<Vec<FaceForm>, InputError> {
        let file = TileFile::read(file)?;
        let design = &file.designs[tile];
        let form = |(key, patches): (&'static str, &Patches)| {
            let mut form = Form { key, patches, file: &file }.whole();
            if key == "front" && matches!(design.kind, Kind::Wolf | Kind::Hunter) {
                form.rows.clear();
                form.sides.iter_mut().for_each(|edits| edits.retain(|edit| edit.is_on));
            }
            form
        };
        let faces = ["front", "back"].into_iter().zip(&design.faces);
        Ok(faces.filter(|(_, patches)| !patches.is_empty()).map(form).collect())
    }
}

struct Form<'a> {
    key: &'static str,
    patches: &'a [Patch],
    file: &'a TileFile,
}

fn is_pasture(patch: &Patch) -> bool {
    matches!(patch.terrain, Terrain::Pasture(_))
}

fn holder(patches: &[Patch], side: Side) -> usize {
    let place = patches.iter().position(|patch| patch.sides.contains(side));
    place.expect("the patches share the sides")
}

/// With one sheep for each side, if it is a pasture.
fn usual(terrain: Terrain, sides: SideSet) -> Patch {
    let bare = Patch { terrain, sheep: 0, by_forest: false, sides };
    Patch { sheep: if is_pasture(&bare) { sides.len() as u8 } else { 0 }, ..bare }
}

/// `side` becomes a patch of its own.
fn painted(patches: &[Patch], side: Side, terrain: Terrain) -> Vec<Patch> {
    let alone = SideSet::default().with(side);
    let mut patches = patches.to_vec();
    let old = patches.remove(holder(&patches, side));
    let rest = old.sides.common(alone.others());
    patches.extend((rest.len() > 0).then(|| usual(old.terrain, rest)));
    patches.push(usual(terrain, alone));
    patches
}

/// Sides of different terrains stay apart.
fn joined(patches: &[Patch], sides: [Side; 2]) -> Vec<Patch> {
    let [one, other] = sides.map(|side| patches[holder(patches, side)]);
    if one == other || one.terrain != other.terrain {
        return patches.to_vec();
    }
    let whole = usual(one.terrain, other.sides.iter().fold(one.sides, SideSet::with));
    let rest = patches.iter().copied().filter(|patch| !patch.sides.meets(whole.sides));
    rest.chain([whole]).collect()
}

fn touches_forest(patches: &[Patch], patch: &Patch) -> bool {
    let beside = patch.sides.iter().flat_map(|side| [side.turned(1), side.turned(3)]);
    beside.map(|side| patches[holder(patches, side)]).any(|other| other.terrain == Terrain::Forest)
}

impl Form<'_> {
    fn word(&self, terrain: Terrain) -> &str {
        match terrain {
            Terrain::Pasture(colour) => &self.file.colours[colour.index()],
            Terrain::Forest => "forest",
            Terrain::Village => "village",
        }
    }

    fn keys(&self, mut patches: Vec<Patch>) -> Table {
        patches.sort_by_key(|patch| patch.sides.iter().next().map(Side::index));
        let segment = |patch: &Patch| {
            let sides: String = patch.sides.iter().map(Side::name).collect();
            let mut table = Table::new();
            table.insert("sides".to_owned(), sides.into());
            table.insert("terrain".to_owned(), self.word(patch.terrain).into());
            if is_pasture(patch) {
                table.insert("sheep".to_owned(), patch.sheep.into());
            }
            if patch.by_forest {
                table.insert("by_forest".to_owned(), true.into());
            }
            Value::Table(table)
        };
        let face = Value::Array(patches.iter().map(segment).collect());
        [(self.key.to_owned(), face)].into_iter().collect()
    }

    /// For patches that lie anew: a pasture is by the forest if it touches it.
    fn keys_of_new(&self, patches: &[Patch]) -> Table {
        let placed = |patch: &Patch| Patch {
            by_forest: is_pasture(patch) && touches_forest(patches, patch),
            ..*patch
        };
        self.keys(patches.iter().map(placed).collect())
    }

    fn whole(&self) -> FaceForm {
        let mut rows = vec![self.joins()];
        let pastures = (0..self.patches.len()).filter(|&place| is_pasture(&self.patches[place]));
        rows.extend(pastures.map(|place| self.of_pasture(place)));
        FaceForm {
            name: self.key,
            sides: Side::ALL.map(|side| self.side(side)),
            turn: self.keys(self.patches.iter().map(|patch| patch.turned(1)).collect()),
            rows,
        }
    }

    /// A new side joins those of its terrain beside it.
    fn side(&self, side: Side) -> Vec<Edit> {
        let now = self.patches[holder(self.patches, side)].terrain;
        let edit = |terrain| {
            let after = painted(self.patches, side, terrain);
            let after = joined(&after, [side, side.turned(1)]);
            let after = joined(&after, [side, side.turned(3)]);
            let shows = |terrain| after.iter().any(|patch| patch.terrain == terrain);
            let is_refused = shows(Terrain::Forest) && shows(Terrain::Village);
            let label = capital(self.word(terrain));
            Edit::new(label, self.keys_of_new(&after), terrain == now).rare_if(is_refused)
        };
        (0..TERRAINS as u8).map(Terrain::from_code).map(edit).collect()
    }

    fn joins(&self) -> Row {
        let join = |sides: [Side; 2]| {
            let [one, other] = sides.map(|side| self.patches[holder(self.patches, side)]);
            let after = if one == other {
                painted(self.patches, sides[1], one.terrain)
            } else {
                joined(self.patches, sides)
            };
            let label = format!("{}: {}", capital(self.word(one.terrain)), side_words(sides));
            let edit = Edit::new(label, self.keys_of_new(&after), one == other);
            let is_implied = sides[1] == sides[0].opposite() && one == other && one.sides.len() > 2;
            (one.terrain == other.terrain && !is_implied).then_some(edit)
        };
        Row {
            label: "Joined inside the tile".to_owned(),
            edits: pairs().filter_map(join).collect(),
        }
    }

    fn of_pasture(&self, place: usize) -> Row {
        let pasture = self.patches[place];
        let with = |changed: Patch| {
            let mut after = self.patches.to_vec();
            after[place] = changed;
            self.keys(after)
        };
        let flock = |sheep: u8| {
            let keys = with(Patch { sheep, ..pasture });
            let edit = Edit::new(sheep.to_string(), keys, sheep == pasture.sheep);
            edit.rare_if(!(1..=4).contains(&sheep))
        };
        let mut edits: Vec<Edit> = (0..=MAX_SHEEP).map(flock).collect();
        let has_forest = self.patches.iter().any(|patch| patch.terrain == Terrain::Forest);
        if has_forest && !touches_forest(self.patches, &pasture) {
            let keys = with(Patch { by_forest: !pasture.by_forest, ..pasture });
            edits.push(Edit::new("Borders the forest", keys, pasture.by_forest));
        }
        let colour = capital(self.word(pasture.terrain));
        Row { label: format!("{colour} sheep: {}", side_words(pasture.sides.iter())), edits }
    }
}
