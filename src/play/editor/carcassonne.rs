//! The editor's form for a tile of Carcassonne.

use super::form::{Edit, Edited, FaceForm, Row, pairs, side_word, side_words};
use crate::carcassonne::Carcassonne;
use crate::carcassonne::marks::MarkRule;
use crate::carcassonne::marks::rule::Target;
use crate::carcassonne::notation::words::kind_word;
use crate::carcassonne::tiles::{
    Cause, FieldPlan, MAX_SHIELDS, Mark, Marks, PartKind, Piece, Shape, Terrain, TileSet,
};
use crate::grid::Side;
use crate::input::{InputError, TextFile};
use crate::viewer::carcassonne::picture_of;
use crate::words::{capital, counted, distinct, list};

impl Edited for Carcassonne {
    const BLANK_SET: Option<&str> =
        Some("name = 'my-tiles'\n[[tile]]\nid = 'my-tile'\ncount = 1\nedges = 'FFFF'");

    fn check(file: &TextFile) -> Result<(), InputError> {
        TileSet::read(file).map(drop)
    }

    fn forms(file: &TextFile, tile: usize) -> Result<Vec<FaceForm>, InputError> {
        let set = TileSet::read(file)?;
        let shape = &set.tiles[tile].shape;
        let in_set = set.tiles.iter().map(|tile| tile.shape.marks);
        let usual = in_set.fold(Marks::default().with(Mark::Monastery), Marks::union);
        let form = Form { shape, own: shape.own_entries().collect(), usual };
        let turned = shape.turned(1);
        let mut rows = vec![form.joins(), form.marks(&set.marks), form.fields()];
        rows.extend((0..shape.pieces.len()).filter_map(|piece| form.of_piece(piece)));
        Ok(vec![FaceForm {
            name: "",
            sides: Side::ALL.map(|side| form.side(side)),
            turn: turned.keys(&turned.own_entries().collect::<Vec<_>>()),
            rows,
        }])
    }
}

struct Form<'a> {
    shape: &'a Shape,
    /// The entries of the marks that its file defines.
    own: Vec<String>,
    /// The marks that are offered unasked.
    usual: Marks,
}

fn toggled(marks: Marks, mark: Mark) -> Marks {
    if marks.has(mark) { marks.without(mark) } else { marks.with(mark) }
}

impl Form<'_> {
    fn edit(&self, label: impl Into<String>, after: &Shape, is_on: bool) -> Edit {
        Edit::new(label, after.keys(&self.own), is_on)
    }

    fn side(&self, side: Side) -> Vec<Edit> {
        let shape = self.shape;
        let is_split = shape.is_split(side);
        let whole = |terrain: Terrain| {
            let is_on = shape.sides[side.index()] == terrain && !is_split;
            let edit = self.edit(capital(terrain.word()), &shape.with_side(side, terrain), is_on);
            edit.rare_if(terrain == Terrain::River)
        };
        let terrains = [Terrain::Field, Terrain::Road, Terrain::City, Terrain::River];
        let split = self.edit("Two cities", &shape.with_split(side), is_split).rare_if(true);
        terrains.into_iter().map(whole).chain([split]).collect()
    }

    /// As in "top city".
    fn thing_on(&self, side: Side) -> String {
        format!("{} {}", side_word(side), self.shape.sides[side.index()].word())
    }

    fn joins(&self) -> Row {
        let join = |sides: [Side; 2]| {
            let are_joined = self.shape.are_joined(sides)?;
            let thing = capital(self.shape.sides[sides[0].index()].word());
            let label = format!("{thing}: {}", side_words(sides));
            Some(self.edit(label, &self.shape.with_join_toggled(sides), are_joined))
        };
        Row {
            label: "Joined inside the tile".to_owned(),
            edits: pairs().filter_map(join).collect(),
        }
    }

    fn cause_words(&self, cause: &Cause) -> String {
        let meeting = |&[one, other]: &[Side; 2]| {
            format!("{} meets {}", self.thing_on(one), self.thing_on(other))
        };
        match *cause {
            Cause::Meetings(ref pairs) if pairs.is_empty() => "grass runs between".to_owned(),
            Cause::Meetings(ref pairs) => list(&pairs.iter().map(meeting).collect::<Vec<_>>()),
            Cause::Corner([city, side]) => {
                let corner = ["top right", "bottom right", "bottom left", "top left"][side.index()];
                format!("{} reaches the {corner} corner", self.thing_on(city))
            }
            Cause::Middle([city, side]) => {
                format!("{} reaches the {} side", self.thing_on(city), side_word(side))
            }
            Cause::Tunnel => "the road passes under the city".to_owned(),
            Cause::InnerField => "the cities shut it in".to_owned(),
        }
    }

    fn is_rare(&self, cause: &Cause) -> bool {
        let is_city = |side: &Side| self.shape.sides[side.index()] == Terrain::City;
        match cause {
            Cause::Meetings(pairs) => pairs.len() > 1 && pairs.as_flattened().iter().any(is_city),
            Cause::Corner(_) | Cause::Middle(_) => true,
            Cause::Tunnel | Cause::InnerField => false,
        }
    }

    fn fields(&self) -> Row {
        let plan = |FieldPlan { cause, fields }| {
            let after = self.shape.with_fields(&fields);
            let count = counted(fields.len() as u64, "field");
            let label = format!("{count}: {}", self.cause_words(&cause));
            let edit = self.edit(label, &after, self.shape.has_fields(&fields));
            let edit = Edit { picture: Some(picture_of(&after)), ..edit };
            edit.rare_if(self.is_rare(&cause))
        };
        let mut edits: Vec<Edit> = self.shape.field_plans().into_iter().map(plan).collect();
        // Where many things could meet, most often none do or all.
        let mut usual: Vec<&mut Edit> = edits.iter_mut().filter(|edit| !edit.is_rare).collect();
        if let [_, between @ .., _] = &mut usual[..]
            && between.len() > 3
        {
            between.iter_mut().for_each(|edit| edit.is_rare = !edit.is_on);
        }
        if edits.len() == 1 && edits[0].is_on {
            edits.clear();
        }
        Row { label: "Fields".to_owned(), edits }
    }

    fn marks(&self, own: &[MarkRule]) -> Row {
        let mark = |(name, mark): (&str, Mark)| {
            let marks = toggled(self.shape.marks, mark);
            let marks = match mark {
                Mark::Source if marks.has(mark) => marks.without(Mark::Lake),
                Mark::Lake if marks.has(mark) => marks.without(Mark::Source),
                _ => marks,
            };
            let after = Shape { marks, ..self.shape.clone() };
            let edit = self.edit(capital(name), &after, self.shape.marks.has(mark));
            edit.rare_if(!self.usual.has(mark))
        };
        let own = own.iter().flat_map(|rule| self.own_marks(rule));
        Row { label: "Marks".to_owned(), edits: own.chain(Mark::NAMED.map(mark)).collect() }
    }

    /// One for the tile, or for each part that the mark can be on.
    fn own_marks(&self, rule: &MarkRule) -> Vec<Edit> {
        let is_affected =
            |&part: &usize| rule.affects.contains(&Target::Part(self.shape.pieces[part].kind));
        let parts = (0..self.shape.pieces.len()).filter(is_affected);
        let on_part = |part: usize| {
            let Piece { kind, halves, .. } = self.shape.pieces[part];
            let sides = distinct(halves.iter().map(|half| Side::ALL[half / 2]));
            let label = format!("{} on the {}: {}", rule.name, kind_word(kind), side_words(sides));
            (format!("{} {}", rule.name, self.shape.place_of(part)), label)
        };
        let mut entries: Vec<(String, String)> = parts.map(on_part).collect();
        if !rule.is_on_parts() || self.own.contains(&rule.name) {
            entries = vec![(rule.name.clone(), rule.name.clone())];
        }
        let edit = |(entry, label): (String, String)| {
            let is_on = self.own.contains(&entry);
            let others = self.own.iter().filter(|&other| *other != entry).cloned();
            let own: Vec<String> = others.chain((!is_on).then(|| entry.clone())).collect();
            Edit::new(capital(&label), self.shape.keys(&own), is_on)
        };
        entries.into_iter().map(edit).collect()
    }

    fn of_piece(&self, place: usize) -> Option<Row> {
        let piece = self.shape.pieces[place];
        let edit = |label: String, changed: Piece, is_on| {
            let mut after = self.shape.clone();
            after.pieces[place] = changed;
            self.edit(label, &after, is_on)
        };
        let shield = |count: u8| {
            let is_on = piece.shields == count;
            let changed = Piece { shields: if is_on { 0 } else { count }, ..piece };
            edit(counted(count.into(), "shield"), changed, is_on).rare_if(count > 1)
        };
        let mark = |&(name, mark): &(&str, Mark)| {
            let is_goods = |mark| Mark::GOODS.iter().any(|&(_, goods)| goods == mark);
            let others = Mark::GOODS.iter().filter(|goods| is_goods(mark) && goods.1 != mark);
            let marks = others.fold(toggled(piece.marks, mark), |all, goods| all.without(goods.1));
            let label = capital(&name.replace('-', " "));
            let edit = edit(label, Piece { marks, ..piece }, piece.marks.has(mark));
            edit.rare_if(!self.usual.has(mark) || mark == Mark::NoCastle)
        };
        let marks = |on_roads: bool| {
            let all = Mark::ON_PIECES.iter();
            all.filter(move |(_, mark)| (*mark == Mark::Inn) == on_roads).map(mark)
        };
        let (noun, edits) = match piece.kind {
            PartKind::City => {
                ("City", (1..=MAX_SHIELDS as u8).map(shield).chain(marks(false)).collect())
            }
            PartKind::Road => ("Road", marks(true).collect()),
            PartKind::Field => return None,
        };
        Some(Row { label: format!("{noun}: {}", side_words(piece.halves.sides())), edits })
    }
}
