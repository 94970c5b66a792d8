//! The board of Carcassonne, a cell at a time.

use super::{Fitting, Mover, cell, size_of};
use crate::binding::observation::columns;
use crate::carcassonne::face::Ports;
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::state::Laid;
use crate::carcassonne::tiles::{Mark, PartKind, Terrain};
use crate::carcassonne::{Carcassonne, State};
use crate::game::Seat;
use crate::grid::{Cell, Side};

columns! {
    /// `fits` is for an empty cell.
    pub(super) struct Whole {
        laid,
        newest,
        fits,
        shields,
        monastery,
        garden,
        geese,
        vineyard,
        hill,
        own_monk,
        rival_monk,
        own_shepherd,
        rival_shepherd,
        own_figures,
        rival_figures,
    }
}

columns! {
    /// Of the city or road there, or else of the field at its clockwise end. `farm` and `flock` are
    /// always of that field.
    pub(super) struct OfSide {
        city,
        road,
        river,
        size,
        open,
        own,
        rival,
        joins_next,
        joins_opposite,
        own_farm,
        rival_farm,
        own_flock,
        rival_flock,
    }
}

pub(super) fn observe(
    (game, fitting): (&Carcassonne, &Fitting),
    state: &State,
    seat: Seat,
    board: &mut crate::binding::Board,
) {
    let mover = Mover::new(game, fitting, state, seat);
    for tile in &state.laid {
        let sides = Side::ALL.map(|side| mover.side_of(tile, side));
        write(mover.tile(tile), sides, board.add(tile.cell));
    }
    state.board.for_each_open(|_, opening| {
        let shows =
            |side, terrain: Terrain| (opening.needs().on(side) == Some(terrain as u8)).into();
        let sides = Side::ALL.map(|side| OfSide {
            city: shows(side, Terrain::City),
            road: shows(side, Terrain::Road),
            river: shows(side, Terrain::River),
            ..OfSide::default()
        });
        let whole = Whole { fits: mover.fitting(opening.needs(), None), ..Whole::default() };
        write(whole, sides, board.add(opening.cell));
    });
}

fn write(whole: Whole, sides: [OfSide; 4], row: &mut [i8]) {
    whole.write(row);
    let rest = row[Whole::NAMES.len()..].chunks_exact_mut(OfSide::NAMES.len());
    sides.into_iter().zip(rest).for_each(|(side, cells)| side.write(cells));
}

impl Mover<'_> {
    fn tile(&self, tile: &Laid) -> Whole {
        let Self { game, state, seat, .. } = *self;
        let face = game.deck.face(tile.face);
        let has = |mark| face.marks.has(mark).into();
        let shields = face.cities().map(|part| face.features[usize::from(part)].shields());
        let mut whole = Whole {
            laid: 1,
            newest: (tile.cell == state.newest().cell).into(),
            shields: cell(shields.sum::<u32>()),
            monastery: has(Mark::Monastery),
            garden: has(Mark::Garden),
            geese: has(Mark::Geese),
            vineyard: has(Mark::Vineyard),
            hill: has(Mark::Hill),
            ..Whole::default()
        };
        let is_here = |at: Cell| at == tile.cell;
        for figure in state.figures.iter().filter(|figure| is_here(state.cell_of(figure))) {
            let [figures, monk, shepherd] = if figure.seat == seat {
                [&mut whole.own_figures, &mut whole.own_monk, &mut whole.own_shepherd]
            } else {
                [&mut whole.rival_figures, &mut whole.rival_monk, &mut whole.rival_shepherd]
            };
            *figures += 1;
            *monk += i8::from(figure.monk().is_some());
            *shepherd += i8::from(figure.kind == FigureKind::Shepherd);
        }
        whole
    }

    fn side_of(&self, tile: &Laid, side: Side) -> OfSide {
        let face = self.game.deck.face(tile.face);
        let feature = |part| self.state.features.get(tile.first.part(part));
        let reaches = |part: &u8| face.sides[usize::from(*part)].contains(side);
        let shows = |terrain: Terrain| (face.edges[side.index()] == terrain as u8).into();
        let mut row = OfSide {
            city: shows(Terrain::City),
            road: shows(Terrain::Road),
            river: shows(Terrain::River),
            ..OfSide::default()
        };
        let flags = |(own, rival): (bool, bool)| (own.into(), rival.into());
        let end = Ports::of_half(side, 1);
        let field =
            face.fields().find(|&part| !face.ports[usize::from(part)].common(end).is_empty());
        if let Some(field) = field.map(feature) {
            (row.own_farm, row.rival_farm) = flags(self.sides_among(field.majority()));
            (row.own_flock, row.rival_flock) = flags(self.sides_among(field.shepherds()));
        }
        if let Some(part) = face.built_parts().find(reaches).or(field) {
            let kind = face.kind(part);
            let sides = face.sides[usize::from(part)];
            row.size = size_of(feature(part), kind);
            row.open = cell(feature(part).open_ends());
            row.joins_next = sides.contains(side.turned(1)).into();
            row.joins_opposite = sides.contains(side.opposite()).into();
            if kind != PartKind::Field {
                (row.own, row.rival) = flags(self.sides_among(feature(part).majority()));
            }
        }
        row
    }
}
