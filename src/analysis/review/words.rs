//! Words that both games use for places on the table.

use crate::words::list;

/// A gap counts as blocked if at most one in so many of the tiles that fitted it still do.
const BLOCKED: usize = 3;

/// "north and east", for the sides reached clockwise from the north.
pub(super) fn side_words(reached: [bool; 4]) -> String {
    let names = ["north", "east", "south", "west"].into_iter().zip(reached);
    match Vec::from_iter(names.filter(|it| it.1).map(|it| it.0))[..] {
        [_, _, _, _] => "all round".to_owned(),
        [a, b, c] => format!("{a}, {b} and {c}"),
        ref few => few.join(" and "),
    }
}

/// If a gap that the `needy` features face is blocked, given the tiles that fit before and after.
pub(super) fn blocking(needy: &[String], [old, new]: [usize; 2]) -> Option<String> {
    (!needy.is_empty() && old > 0 && BLOCKED * new <= old)
        .then(|| format!("cuts the tiles that fit a gap at {} from {old} to {new}", list(needy)))
}

/// The first of each, so that nothing is said twice.
pub(super) fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut distinct = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    distinct
}
