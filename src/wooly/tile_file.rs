//! Reads a tile file, and reports all that is wrong with it at once.

use serde::Deserialize;
use toml::{Spanned, Value};

use super::pieces::MAX_BAG;
use super::shape::{Patch, Patches};
use super::{Colour, Terrain};
use crate::grid::{Side, SideSet};
use crate::input::settings::{OneOf, SpannedTable, Switch, Text, Whole};
use crate::input::{InputError, Misplaced, Reading, TextFile, TileTable, named, same_name};
use crate::migrate;

/// On one pasture of a face.
pub(crate) const MAX_SHEEP: u8 = 9;

/// What a tile is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Square,
    Shepherd,
    Land,
    Wolf,
    Hunter,
}

impl Kind {
    pub(super) const NAMES: OneOf<'static, Self> = OneOf(&[
        ("square", Self::Square),
        ("shepherd", Self::Shepherd),
        ("land", Self::Land),
        ("wolf", Self::Wolf),
        ("hunter", Self::Hunter),
    ]);

    pub(super) fn in_bag(self) -> bool {
        !matches!(self, Self::Square | Self::Shepherd)
    }
}

/// One `[[tile]]` of a file.
#[derive(Clone, Debug)]
pub(crate) struct Design {
    pub(crate) id: String,
    pub(crate) kind: Kind,
    pub(crate) count: u8,
    pub(crate) faces: [Patches; 2],
    /// Whether the file says that this tile is invented.
    pub(crate) placeholder: bool,
}

/// A valid tile file.
#[derive(Clone, Debug)]
pub(crate) struct TileFile {
    pub(crate) name: String,
    pub(crate) colours: [String; 4],
    pub(crate) designs: Vec<Design>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Unchecked {
    format: Option<Spanned<i64>>,
    name: String,
    colours: Spanned<Vec<String>>,
    tile: Vec<Spanned<SpannedTable>>,
}

impl TileFile {
    pub(crate) fn read(file: &TextFile) -> Result<Self, InputError> {
        let unchecked: Unchecked = file.parse()?;
        if let Some(format) = unchecked.format {
            let refuse = |fault| InputError::new(fault).at(file.place(format.span()));
            migrate::TILES.check(*format.get_ref()).map_err(refuse)?;
        }
        let colours = read_colours(unchecked.colours.get_ref())
            .map_err(|fault| fault.at(file.place(unchecked.colours.span())))?;
        let mut reading = Reading::default();
        let read = |table| design(table, file, &colours, &mut reading);
        let designs: Vec<Design> = unchecked.tile.iter().filter_map(read).collect();
        let mut faults = reading.faults;
        // A tile that could not be read may be the one that seems to be missing.
        let complete = designs.len() == unchecked.tile.len();
        let of_the_set = faults_of_set(&designs, &colours, complete).into_iter();
        faults.extend(of_the_set.map(|fault| InputError::new(fault).at(&file.name)));
        let misplaced = Misplaced::find(file, "file", |_, key| key == "format");
        InputError::any(faults).map_err(|error| misplaced.explain(error))?;
        Ok(Self { name: unchecked.name, colours, designs })
    }
}

fn read_colours(names: &[String]) -> Result<[String; 4], InputError> {
    let mut taken = vec!["", "forest", "village"];
    let fresh = names.iter().all(|name| {
        let fresh = !taken.iter().any(|other| same_name(name, other));
        taken.push(name);
        fresh
    });
    names.to_vec().try_into().ok().filter(|_| fresh).ok_or_else(|| {
        InputError::new("`colours` must be four different names, other than forest and village")
    })
}

fn faults_of_set(designs: &[Design], colours: &[String; 4], complete: bool) -> Vec<String> {
    let count = |wanted: &dyn Fn(&Design) -> bool| -> usize {
        designs.iter().filter(|design| wanted(design)).map(|design| usize::from(design.count)).sum()
    };
    let mut singles = vec![("square".to_owned(), count(&|design| design.kind == Kind::Square))];
    for (colour, name) in Colour::ALL.into_iter().zip(colours) {
        let shepherds = count(&|design| design.shepherd_colour() == Some(colour));
        singles.push((format!("{name} shepherd"), shepherds));
    }
    let wrong = singles.iter().filter(|&&(_, found)| found > 1 || found == 0 && complete);
    let mut faults: Vec<String> =
        wrong.map(|(what, found)| format!("a set needs exactly one {what}, not {found}")).collect();
    faults.extend(overfull(count(&|design| design.kind.in_bag())));
    faults
}

/// The fault, if a bag of so many tiles is past the limit.
pub(super) fn overfull(bag: usize) -> Option<String> {
    (bag > MAX_BAG.into())
        .then(|| format!("the bag would hold {bag} tiles; the limit is {MAX_BAG}"))
}

impl Design {
    pub(super) fn shepherd_colour(&self) -> Option<Colour> {
        match (self.kind, self.faces[0].first()?.terrain) {
            (Kind::Shepherd, Terrain::Pasture(colour)) => Some(colour),
            _ => None,
        }
    }

    /// What is wrong with these faces on this kind of tile.
    fn misfit(&self) -> Option<&'static str> {
        let [front, back] = &self.faces;
        let whole = front.first().filter(|_| front.len() == 1).map(|patch| patch.terrain);
        match self.kind {
            Kind::Square if front.is_empty() => Some("the square needs a front"),
            Kind::Land if front.is_empty() && back.is_empty() => Some("both faces are empty"),
            Kind::Wolf | Kind::Hunter if whole != Some(Terrain::Forest) => {
                Some("the front of a wolf or hunter must be one forest on all four sides")
            }
            Kind::Shepherd if !matches!(whole, Some(Terrain::Pasture(_))) || !back.is_empty() => {
                Some("a shepherd must have one pasture on all four sides, and an empty back")
            }
            _ => None,
        }
    }
}

fn design(
    table: &Spanned<SpannedTable>,
    file: &TextFile,
    colours: &[String; 4],
    reading: &mut Reading,
) -> Option<Design> {
    const KEYS: [&str; 7] = ["id", "kind", "count", "front", "back", "provenance", "as_written"];
    const PROVENANCES: OneOf<bool> =
        OneOf(&[("confirmed", false), ("likely", false), ("placeholder", true)]);
    let (mut tile, id) = TileTable::new(table, file, &KEYS, reading);
    let kind = tile.read("kind", &Kind::NAMES);
    let count = tile.read_or("count", &Whole(0..=MAX_BAG), 1);
    let as_written =
        tile.read_or("as_written", &Switch, false) == Some(true) || file.is_stored_copy;
    let [front, back] = ["front", "back"].map(|key| face(&mut tile, key, colours, as_written));
    let placeholder = tile.read_or("provenance", &PROVENANCES, false)?;
    let design =
        Design { id: id?, kind: kind?, count: count?, faces: [front?, back?], placeholder };
    design.misfit().map_or(Some(design), |fault| tile.fault("", fault))
}

fn face(
    tile: &mut TileTable<'_>,
    key: &str,
    colours: &[String; 4],
    as_written: bool,
) -> Option<Patches> {
    const KEYS: [&str; 4] = ["sides", "terrain", "sheep", "by_forest"];
    let Some(value) = tile.find(key) else { return Some(Patches::new()) };
    let place = format!("{}, {key}", tile.origin(key));
    let Some(segments) = value.as_array().filter(|all| all.iter().all(Value::is_table)) else {
        let fault =
            r#"expected a list of segments such as [{ sides = "NESW", terrain = "forest" }]"#;
        return tile.note(Err(InputError::new(fault).at(place)));
    };
    let read = |segment| patch(&mut tile.inner(segment, &place, &KEYS), colours);
    let patches: Vec<Option<Patch>> =
        segments.iter().filter_map(Value::as_table).map(read).collect();
    let patches: Vec<Patch> = patches.into_iter().collect::<Option<_>>()?;
    let mut faults = faults_of_face(&patches);
    if faults.is_empty() && !as_written {
        faults.extend(why_not_flat(&patches).map(|cause| {
            format!("{cause}. No flat tile can be so: correct it, or add `as_written = true`")
        }));
    }
    let faults = faults.into_iter().map(|fault| InputError::new(fault).at(&place));
    tile.note(InputError::any(faults))?;
    Some(patches.into_iter().collect())
}

fn patch(segment: &mut TileTable<'_>, colours: &[String; 4]) -> Option<Patch> {
    let sides = segment.read("sides", &Text).and_then(|word| {
        let fault = || format!("`sides` must be some of N, E, S and W, each once, not `{word}`");
        read_sides(word.trim()).or_else(|| segment.fault("sides", fault()))
    });
    let terrain = segment.read("terrain", &Text).and_then(|word| {
        let names = colours.iter().map(String::as_str).chain(["forest", "village"]);
        let code = named("terrain", &word, names.zip(0..));
        code.map_or_else(|fault| segment.fault("terrain", fault), Some).map(Terrain::from_code)
    });
    let pasture = matches!(terrain, Some(Terrain::Pasture(_)));
    let usual = sides.filter(|_| pasture).map_or(0, |sides| sides.len() as u8);
    let sheep = segment.read_or("sheep", &Whole(0..=MAX_SHEEP), usual);
    let by_forest = segment.read_or("by_forest", &Switch, false)?;
    let patch = Patch { terrain: terrain?, sheep: sheep?, by_forest, sides: sides? };
    if !pasture && (patch.sheep > 0 || by_forest) {
        return segment.fault("sheep", "only a pasture can have `sheep` or `by_forest`");
    }
    Some(patch)
}

fn read_sides(word: &str) -> Option<SideSet> {
    word.chars().try_fold(SideSet::default(), |sides, letter| {
        let named = Side::NAMES.iter().position(|name| same_name(name, &letter.to_string()))?;
        (!sides.contains(Side::ALL[named])).then(|| sides.with(Side::ALL[named]))
    })
}

fn faults_of_face(patches: &[Patch]) -> Vec<String> {
    let mut faults = Vec::new();
    for (side, name) in Side::ALL.into_iter().zip(Side::NAMES) {
        let holders = patches.iter().filter(|patch| patch.sides.contains(side)).count();
        if holders != 1 && !patches.is_empty() {
            faults.push(format!("side {name} must be in one segment, not {holders}"));
        }
    }
    let shows = |terrain| patches.iter().any(|patch| patch.terrain == terrain);
    if shows(Terrain::Forest) && shows(Terrain::Village) {
        faults.push("no face has both village and forest".to_owned());
    }
    if !shows(Terrain::Forest) && patches.iter().any(|patch| patch.by_forest) {
        faults.push("a segment is `by_forest`, but the face has no forest".to_owned());
    }
    faults
}

/// For patches that share the four sides.
fn why_not_flat(patches: &[Patch]) -> Option<String> {
    let at = |side: Side| patches.iter().find(|patch| patch.sides.contains(side));
    let runs_across = |side: Side| at(side) == at(side.turned(2));
    let [north, east, ..] = Side::ALL;
    if runs_across(north) && runs_across(east) && patches.len() > 1 {
        return Some("the segments NS and EW cross each other".to_owned());
    }
    let is_forest = |side: Side| at(side).is_some_and(|patch| patch.terrain == Terrain::Forest);
    let mut pastures = patches.iter().filter(|patch| matches!(patch.terrain, Terrain::Pasture(_)));
    pastures.find_map(|pasture| {
        let name: String = pasture.sides.iter().map(Side::name).collect();
        let touches = |side: Side| is_forest(side.turned(1)) || is_forest(side.turned(3));
        let is_cut_off = pasture.sides.iter().all(|side| runs_across(side.turned(1)));
        match (pasture.sides.iter().any(touches), pasture.by_forest) {
            (true, false) => {
                Some(format!("the pasture {name} touches the forest, but is not `by_forest`"))
            }
            (false, true) if is_cut_off => {
                Some(format!("the pasture {name} is `by_forest`, but another lies between them"))
            }
            _ => None,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Configurable;
    use crate::wooly::Wooly;

    fn with_face(segments: &[(&str, &str, bool)], more: &str) -> Result<TileFile, InputError> {
        let segments = segments.iter().map(|(sides, terrain, by_forest)| {
            format!("{{ sides = '{sides}', terrain = '{terrain}', by_forest = {by_forest} }},")
        });
        let front: String = segments.collect();
        let tile = format!("[[tile]]\nid = 'odd'\nkind = 'land'\nfront = [{front}]\n{more}");
        TileFile::read(&TextFile::new("mine.toml", &format!("{}\n{tile}", Wooly::SETS[0].1)))
    }

    #[test]
    fn a_face_that_no_flat_tile_can_have_is_refused_unless_it_is_as_written() {
        let faces: [(&[_], _); 3] = [
            (&[("NS", "red", false), ("EW", "blue", false)], "NS and EW cross"),
            (&[("N", "forest", false), ("ESW", "red", false)], "ESW touches the forest"),
            (
                &[("N", "forest", false), ("EW", "red", true), ("S", "blue", true)],
                "the pasture S is `by_forest`, but another lies between",
            ),
        ];
        for (face, cause) in faces {
            let fault = with_face(face, "").unwrap_err().to_string();
            assert!(fault.contains("tile `odd`, front: ") && fault.contains(cause), "{fault}");
            with_face(face, "as_written = true").unwrap();
        }
    }

    #[test]
    fn a_pasture_may_or_may_not_reach_a_forest_across_the_middle() {
        for by_forest in [false, true] {
            let sides = [("E", "red", true), ("W", "red", true), ("S", "blue", by_forest)];
            with_face(&[&[("N", "forest", false)], &sides[..]].concat(), "").unwrap();
        }
    }
}
