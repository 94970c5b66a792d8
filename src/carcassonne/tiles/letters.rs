//! The customary letters of the base tiles.

/// The ids that each letter from A to X covers, the plainest first. The letters are older than
/// the gardens, and do not tell the start tile from its twins.
const LETTERS: [&[&str]; 24] = [
    &["monastery-road"],
    &["monastery"],
    &["city-full-shield"],
    &["cap-straight", "start"],
    &["cap", "cap-garden"],
    &["band-shield"],
    &["band"],
    &["caps-opposite", "caps-opposite-garden"],
    &["caps-adjacent", "caps-adjacent-garden"],
    &["cap-bend-es"],
    &["cap-bend-sw"],
    &["cap-junction"],
    &["corner-shield", "corner-shield-garden"],
    &["corner", "corner-garden"],
    &["corner-bend-shield"],
    &["corner-bend"],
    &["city-three-shield"],
    &["city-three", "city-three-garden"],
    &["city-three-road-shield"],
    &["city-three-road"],
    &["straight", "straight-garden"],
    &["bend", "bend-garden"],
    &["junction"],
    &["crossroads"],
];

/// The ids that `name` covers if it is one of those letters, in either case.
pub(crate) fn ids_of_letter(name: &str) -> &'static [&'static str] {
    let is_named =
        |(letter, _): &(char, _)| name.trim().to_ascii_uppercase().parse() == Ok(*letter);
    ('A'..).zip(LETTERS).find(is_named).map_or(&[], |(_, ids)| ids)
}
