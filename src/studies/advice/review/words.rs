//! Places on the table, in the words of both games.

use crate::grid::Cell;

pub(super) fn cell_words(cell: Cell) -> String {
    format!("({}, {})", cell.x(), cell.y())
}

/// "north and east", for the sides reached clockwise from the north.
pub(super) fn side_words(reached: [bool; 4]) -> String {
    let names = ["north", "east", "south", "west"].into_iter().zip(reached);
    match Vec::from_iter(names.filter(|it| it.1).map(|it| it.0))[..] {
        [_, _, _, _] => "all round".to_owned(),
        [a, b, c] => format!("{a}, {b} and {c}"),
        ref few => few.join(" and "),
    }
}
