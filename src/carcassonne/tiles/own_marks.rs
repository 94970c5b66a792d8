//! Reads a tile file's own scoring marks: each `[[mark]]`, and where a tile has them.

use toml::{Spanned, Value};

use super::{Mark, Shape};
use crate::carcassonne::marks::rule::{Effect, MarkRule, POINTS, Per, Target, To, Within};
use crate::carcassonne::marks::{MAX_ON_A_TILE, MAX_OWN_MARKS};
use crate::carcassonne::notation::words::{find_part, place_of, split_place};
use crate::carcassonne::rules::Rules;
use crate::carcassonne::tally::Source;
use crate::input::settings::{OneOf, SpannedTable, Switch};
use crate::input::{Assignment, InputError, Reading, Settings, TextFile, TileTable, same_name};

const KEYS: [&str; 8] = ["name", "affects", "points", "end_points", "per", "in", "to", "stacks"];
const LONGEST_NAME: usize = 32;
/// They begin other keys of rules and experiments, or stand beside marks in drawings and results.
const TAKEN: [&str; 6] = ["copies", "bot", "focal", "points", "shield", "score"];

/// One of a file's own marks, on one tile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OwnMark {
    pub(crate) name: String,
    /// Its place among the marks of its file.
    pub(crate) number: usize,
    /// A bit for each city, road or field that it is on.
    pub(crate) parts: u8,
}

/// A name is part of rules, columns and sentences, so it is a plain one.
fn check_name(name: &str) -> Result<(), String> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_ '’".contains(letter);
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_plain) {
        return Err("a name starts with a letter, and has only letters, digits, spaces, \
                    apostrophes, `-` and `_`"
            .to_owned());
    }
    if name.chars().count() > LONGEST_NAME {
        return Err(format!("a name may have at most {LONGEST_NAME} characters"));
    }
    let marks = Mark::NAMED.iter().chain(&Mark::ON_PIECES).map(|(known, _)| *known);
    let rules = Rules::default().list();
    let rules = rules.iter().map(|rule| rule.key.as_str());
    if marks.chain(Source::NAMES).chain(TAKEN).chain(rules).any(|known| same_name(known, name)) {
        return Err(
            "a built-in mark, rule or source of points has this name; take another".to_owned()
        );
    }
    Ok(())
}

fn affects(table: &mut TileTable<'_>) -> Option<Vec<Target>> {
    let given = table.need("affects")?;
    let words = given.as_array().map_or(std::slice::from_ref(given), Vec::as_slice);
    let origin = table.origin("affects");
    let read = |word: &Value| {
        Assignment::new("affects", word.clone(), &origin).read(&OneOf(&Target::NAMED))
    };
    let listed: Vec<Target> = table.note(words.iter().map(read).collect())?;
    if listed.is_empty() {
        return table.fault("affects", "`affects` is empty, so the mark can never pay");
    }
    Some(Target::NAMED.iter().map(|named| named.1).filter(|known| listed.contains(known)).collect())
}

fn rule(table: &mut TileTable<'_>, name: Option<String>, number: usize) -> Option<MarkRule> {
    let checked = name.and_then(|name| match check_name(&name) {
        Ok(()) => Some(name),
        Err(fault) => table.fault("name", fault),
    });
    let affects = affects(table);
    let points = table.read_or("points", &POINTS, 0);
    let end_points = table.read_or("end_points", &POINTS, 0);
    let per = table.read_or("per", &OneOf(&Per::NAMED), Per::Mark);
    let within = table.read_or("in", &OneOf(&Within::NAMED), Within::Feature);
    let to = table.read_or("to", &OneOf(&To::NAMED), To::Scorers);
    let stacks = table.read_or("stacks", &Switch, true);
    let rule = MarkRule {
        name: checked?,
        number,
        affects: affects?,
        points: points?,
        end_points: end_points?,
        per: per?,
        within: within?,
        to: to?,
        stacks: stacks?,
        effect: Effect::Adds,
        published: None,
    };
    match rule.fault() {
        Some((key, fault)) => table.fault(key, fault),
        None => Some(rule),
    }
}

/// One `[[mark]]`.
struct Definition {
    name: String,
    /// `None` if it has a fault, which is not then reported for each of its tiles too.
    rule: Option<MarkRule>,
    origin: String,
    is_on_a_tile: bool,
}

/// The marks that one file defines.
pub(super) struct Defined(Vec<Definition>);

impl Defined {
    pub(super) fn read(
        tables: &[Spanned<SpannedTable>],
        file: &TextFile,
        reading: &mut Reading,
    ) -> Self {
        let mut all = Vec::new();
        for (number, table) in tables.iter().enumerate().take(MAX_OWN_MARKS + 1) {
            let (mut table, name) = TileTable::of(["mark", "name"], table, file, &KEYS, reading);
            if number == MAX_OWN_MARKS {
                table.fault::<()>(
                    "name",
                    format!("a game may have at most {MAX_OWN_MARKS} marks of your own"),
                );
            }
            let rule = rule(&mut table, name.clone(), number);
            let origin = table.origin("name");
            all.extend(name.map(|name| Definition { name, rule, origin, is_on_a_tile: false }));
        }
        Self(all)
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.0.iter().map(|defined| defined.name.clone()).collect()
    }

    fn find(&self, entry: &str) -> Option<usize> {
        self.0.iter().position(|defined| same_name(&defined.name, split_place(entry).0))
    }

    /// Whether an entry of a tile's `marks` names one of them.
    pub(super) fn has(&self, entry: &str) -> bool {
        self.find(entry).is_some()
    }

    /// Puts the mark that such an entry names on `shape`.
    pub(super) fn place(&mut self, shape: &mut Shape, entry: &str) -> Result<(), String> {
        let number = self.find(entry).expect("it names one of them");
        let Definition { rule: Some(rule), is_on_a_tile, .. } = &mut self.0[number] else {
            return Ok(());
        };
        *is_on_a_tile = true;
        if shape.own_marks.len() == MAX_ON_A_TILE {
            return Err(format!("a tile may have at most {MAX_ON_A_TILE} marks of your own"));
        }
        let parts = parts(shape, split_place(entry).1, rule)?;
        shape.own_marks.push(OwnMark { name: rule.name.clone(), number, parts });
        shape.own_marks.sort_by_key(|own| (own.number, own.parts));
        Ok(())
    }

    /// For a file without other faults.
    pub(super) fn finish(self) -> Result<Vec<MarkRule>, InputError> {
        let unused = self.0.iter().filter(|defined| !defined.is_on_a_tile).map(|defined| {
            let name = &defined.name;
            let fault =
                format!("no tile has it, so it can never pay; give one `marks = [\"{name}\"]`");
            InputError::new(fault).at(&defined.origin)
        });
        InputError::any(unused)?;
        Ok(self.0.into_iter().filter_map(|defined| defined.rule).collect())
    }
}

impl Shape {
    /// A record's words for a part.
    pub(crate) fn place_of(&self, part: usize) -> String {
        place_of(self.pieces[part].kind, self.pieces[part].halves)
    }

    /// Its own marks as the entries of `marks`, each with its place if it is on one part.
    pub(crate) fn own_entries(&self) -> impl Iterator<Item = String> {
        self.own_marks.iter().map(|own| match own.parts.count_ones() {
            1 => format!("{} {}", own.name, self.place_of(own.parts.trailing_zeros() as usize)),
            _ => own.name.clone(),
        })
    }
}

fn parts(shape: &Shape, place: Option<String>, rule: &MarkRule) -> Result<u8, String> {
    let name = &rule.name;
    let targets = rule.targets();
    let has_cloister = shape.marks.has(Mark::Monastery) || shape.marks.has(Mark::Garden);
    if !rule.is_on_parts() {
        return match place {
            Some(_) => {
                Err(format!("`{name}` affects any {targets} near its tile, so it takes no place"))
            }
            None if rule.to == To::MeepleHere && !has_cloister => Err(format!(
                "`{name}` can never pay here: it goes to the monk on its own tile, which has no monastery"
            )),
            None => Ok(0),
        };
    }
    let pieces = || shape.pieces.iter().map(|piece| (piece.kind, piece.halves));
    let is_affected = |&part: &usize| rule.affects.contains(&Target::Part(shape.pieces[part].kind));
    let affected: Vec<usize> = (0..shape.pieces.len()).filter(is_affected).collect();
    let entry = |&part: &usize| format!("\"{name} {}\"", shape.place_of(part));
    let entries = affected.iter().map(entry).collect::<Vec<_>>().join(", ");
    match (&affected[..], place) {
        ([], _) => Err(format!("`{name}` can never pay here: the tile has no {targets}")),
        (_, Some(place)) => {
            let part = find_part(pieces(), &place).ok().filter(is_affected);
            part.map(|part| 1 << part).ok_or_else(|| {
                format!("`{name}` affects a {targets}, and cannot be on `{place}`; write any of {entries}")
            })
        }
        ([_, _, ..], None) if rule.to == To::Scorers => Err(format!(
            "the tile has more than one {targets}, so say where `{name}` is, with any of {entries}"
        )),
        (_, None) => Ok(affected.iter().map(|part| 1 << part).sum()),
    }
}
