//! A setting's value as its phrase gives it. The value may be several, such as `3 to 5`, and a
//! list is written `6/3/1`.

/// As `no wolves`, `1 wolf` or `3 to 5 wolves`.
pub(crate) fn count(value: &str, one: &str, many: &str) -> String {
    match value {
        "0" => format!("no {many}"),
        "1" => format!("1 {one}"),
        _ => format!("{value} {many}"),
    }
}

pub(crate) fn points(value: &str) -> String {
    count(value, "point", "points")
}

/// Whether it is a whole number, a choice of those, or the `N` that stands for any.
pub(crate) fn is_number(value: &str) -> bool {
    value == "N" || value.bytes().all(|letter| b"0123456789 tor".contains(&letter))
}

/// The words that stand beside `value` in `phrases`.
pub(crate) fn one_of(value: &str, phrases: &[(&str, &str)]) -> Option<String> {
    phrases.iter().find(|(known, _)| *known == value).map(|(_, words)| (*words).to_owned())
}
