//! The table as a bot reads it: the laid tiles, and the pens and forests that they form.

use super::{Colour, Placement, Terrain, View, Wooly};
use crate::grid::{Cell, Segment};

/// A connected group of pastures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pen {
    /// The colour of its sheep.
    pub colour: Colour,
    /// The sheep in it.
    pub sheep: u32,
    /// The tiles that it lies on.
    pub tiles: u32,
    /// Its sides that face an empty cell. It is closed when there are none.
    pub open_sides: u32,
    /// Whether it borders a forest with an uncovered wolf.
    pub threatened: bool,
    /// One of the cells that it covers.
    pub cell: Cell,
}

/// A connected stretch of forest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forest {
    /// The tiles that it lies on.
    pub tiles: u32,
    /// Its sides that face an empty cell.
    pub open_sides: u32,
    /// The wolves in it that no hunter covers. Any one threatens every pen beside it.
    pub wolves: u32,
    /// The hunters in it, on guard or on a wolf. Any one keeps new wolves out.
    pub hunters: u32,
    /// One of the cells that it covers.
    pub cell: Cell,
}

impl View<'_> {
    /// The top tile of each cell, in the order in which the cells were filled.
    /// [`Wooly::patches`] gives the shape of each.
    ///
    /// ```
    /// # use bellwether::wooly::Wooly;
    /// # use bellwether::{Cell, Game, Seat};
    /// let game = Wooly::new("wooly", 2)?;
    /// let view = game.view(game.start(), Seat::FIRST);
    /// let square = view.tile_at(Cell::new(0, 0).unwrap()).unwrap();
    /// assert_eq!(game.tile_id(square.tile), "square");
    /// assert!(view.laid().eq([square]));
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn laid(self) -> impl Iterator<Item = Placement> {
        self.table().placements()
    }

    /// The top tile of a cell, unless it is empty.
    pub fn tile_at(self, cell: Cell) -> Option<Placement> {
        self.laid().find(|laid| laid.cell == cell)
    }

    /// Every pen on the table.
    pub fn pens(self) -> impl Iterator<Item = Pen> {
        self.table().roots().filter_map(move |(root, _)| self.pen(root))
    }

    /// Every forest on the table.
    pub fn forests(self) -> impl Iterator<Item = Forest> {
        self.table().roots().filter_map(move |(root, _)| self.forest(root))
    }

    /// The pen that a patch of the tile in `cell` belongs to, if that is a pasture. `patch` is its
    /// place in [`Wooly::patches`].
    ///
    /// ```
    /// # use bellwether::wooly::{Terrain, Wooly};
    /// # use bellwether::{Game, Next, Seed};
    /// let game = Wooly::new("wooly", 2)?;
    /// # let mut rng = Seed::new(1).rng();
    /// # let mut state = game.start().clone();
    /// # let seat = loop {
    /// #     match game.next(&state) {
    /// #         Next::Move(seat) => {
    /// #             let choice = game.random_move(game.view(&state, seat), &mut rng);
    /// #             if game.view(&state, seat).laid().count() >= 6 { break seat }
    /// #             game.play(&mut state, choice);
    /// #         }
    /// #         Next::Draw => {
    /// #             let draw = game.dealt(&state, &game.deal(&state, rng.seed()));
    /// #             game.resolve(&mut state, draw);
    /// #         }
    /// #         Next::Over => state = game.start().clone(),
    /// #     }
    /// # };
    /// // Six tiles have been laid.
    /// let view = game.view(&state, seat);
    /// for laid in view.laid() {
    ///     for (place, patch) in game.patches(laid.tile, laid.face, laid.rotation).iter().enumerate() {
    ///         let pen = view.pen_at(&game, laid.cell, place);
    ///         let forest = view.forest_at(&game, laid.cell, place);
    ///         match patch.terrain {
    ///             Terrain::Pasture(_) => assert!(view.pens().any(|other| Some(other) == pen)),
    ///             Terrain::Forest => assert!(view.forests().any(|other| Some(other) == forest)),
    ///             _ => assert!(pen.is_none() && forest.is_none()),
    ///         }
    ///     }
    /// }
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn pen_at(self, game: &Wooly, cell: Cell, patch: usize) -> Option<Pen> {
        self.pen(self.root_at(game, cell, patch)?)
    }

    /// The same as [`pen_at`](Self::pen_at), for a patch of forest.
    pub fn forest_at(self, game: &Wooly, cell: Cell, patch: usize) -> Option<Forest> {
        self.forest(self.root_at(game, cell, patch)?)
    }

    /// The cells of the wolves that no hunter covers.
    ///
    /// ```
    /// # use bellwether::wooly::{Move, Wooly};
    /// # use bellwether::{Game, Next, Seed};
    /// let game = Wooly::new("wooly", 2)?;
    /// # let mut rng = Seed::new(1).rng();
    /// # let mut state = game.start().clone();
    /// # let (seat, choice) = loop {
    /// #     match game.next(&state) {
    /// #         Next::Move(seat) => {
    /// #             let choice = game.random_move(game.view(&state, seat), &mut rng);
    /// #             if matches!(choice, Move::Wolf { .. }) { break (seat, choice) }
    /// #             game.play(&mut state, choice);
    /// #         }
    /// #         Next::Draw => {
    /// #             let draw = game.dealt(&state, &game.deal(&state, rng.seed()));
    /// #             game.resolve(&mut state, draw);
    /// #         }
    /// #         Next::Over => state = game.start().clone(),
    /// #     }
    /// # };
    /// // Play has gone on until the first `choice` that lays a wolf.
    /// let Move::Wolf { cell, .. } = choice else { panic!() };
    /// game.play(&mut state, choice);
    /// assert!(game.view(&state, seat).wolves().eq([cell]));
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn wolves(self) -> impl Iterator<Item = Cell> {
        self.table().wolves()
    }

    fn root_at(self, game: &Wooly, cell: Cell, patch: usize) -> Option<Segment> {
        let Placement { tile, face, rotation, .. } = self.tile_at(cell)?;
        let table = self.table();
        let is_there = patch < game.patches(tile, face, rotation).len();
        is_there.then(|| table.areas.root(table.segment_in(cell).part(patch as u8)))
    }

    pub(crate) fn pen(self, root: Segment) -> Option<Pen> {
        let table = self.table();
        let area = self.table().areas.get(root);
        let Terrain::Pasture(colour) = area.terrain() else { return None };
        Some(Pen {
            colour,
            sheep: area.sheep.into(),
            tiles: self.tiles_under(root),
            open_sides: area.open.into(),
            threatened: table.threatened(root),
            cell: table.cell_of(root),
        })
    }

    fn forest(self, root: Segment) -> Option<Forest> {
        let area = self.table().areas.get(root);
        (area.terrain() == Terrain::Forest).then(|| Forest {
            tiles: self.tiles_under(root),
            open_sides: area.open.into(),
            wolves: area.wolves.into(),
            hunters: area.hunters.into(),
            cell: self.table().cell_of(root),
        })
    }

    /// A tile counts once, however many of its patches the area has.
    fn tiles_under(self, root: Segment) -> u32 {
        let areas = &self.table().areas;
        let mut is_under = [false; super::TILES];
        areas.members(root).for_each(|member| is_under[usize::from(areas.tile(member))] = true);
        is_under.into_iter().map(u32::from).sum()
    }
}
