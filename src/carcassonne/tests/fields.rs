//! Fields that are worked out, and fields that no flat tile can have.

use super::of_text;
use crate::carcassonne::tiles::{BUILT_IN, PartKind, Shape, TileSet};
use crate::game::Configurable;
use crate::input::TextFile;

/// The keys of a tile after its `id` and `count`, with `;` between them.
fn read(keys: &str) -> Result<Shape, String> {
    read_table(&format!("id = 'odd'\ncount = 1\n{}", keys.replace("; ", "\n")))
}

fn read_table(table: &str) -> Result<Shape, String> {
    let file = TextFile::new("own.toml", &format!("name = 'own'\n[[tile]]\n{table}"));
    let set = TileSet::read(&file).map_err(|fault| fault.to_string())?;
    Ok(set.tiles[0].shape.clone())
}

fn without_fields(text: &str) -> String {
    let kept: Vec<&str> = text.lines().filter(|line| !line.starts_with("fields =")).collect();
    kept.join("\n")
}

fn fields(shape: &Shape) -> Vec<(Vec<&'static str>, u8)> {
    let fields = shape.of_kind(PartKind::Field);
    let mut fields: Vec<_> = fields.map(|field| (field.halves.names(), field.borders)).collect();
    fields.sort();
    fields
}

/// For each field, its halves with spaces between them, and the cities that it lists.
type Stated<'a> = &'a [(&'a str, &'a [u8])];

fn stated(fields: Stated) -> String {
    let tables = fields.iter().map(|(halves, cities)| {
        let halves: Vec<&str> = halves.split_whitespace().collect();
        format!("{{ halves = {halves:?}, cities = {cities:?} }},")
    });
    format!("fields = [{}]", tables.collect::<String>())
}

#[test]
fn the_base_set_without_its_fields_is_the_same_game_part_for_part() {
    let fingerprint = |text: &str| of_text(text).tile_fingerprint();
    let base = BUILT_IN[0].1;
    assert!(!without_fields(base).contains("halves = "));
    assert_eq!(fingerprint(&without_fields(base)), fingerprint(base));
}

#[test]
fn the_fields_worked_out_for_a_built_in_tile_are_those_that_it_states() {
    // On these a city reaches out across the grass or the road has a ring. Nothing but their
    // `fields` tells them from a plain tile.
    let unusual = ["spur", "long-corner", "touching", "three-gates", "ring-road"];
    let also = ["tw-cap-straight", "bt-caps-opposite-circus"];
    let mut agreed = 0;
    for table in BUILT_IN.iter().flat_map(|(_, text)| text.split("\n[[tile]]\n").skip(1)) {
        let id = table.split('"').nth(1).unwrap();
        let stated = read_table(table).unwrap();
        match read_table(&without_fields(table)) {
            Err(fault) => assert!(fault.contains("needs `fields`"), "{fault}"),
            Ok(derived) => {
                let is_unusual = unusual.iter().any(|word| id.contains(word)) || also.contains(&id);
                assert_eq!(fields(&derived) != fields(&stated), is_unusual, "{id}");
                agreed += usize::from(!is_unusual);
            }
        }
    }
    assert!(agreed > 150, "{agreed}");
}

#[test]
fn every_tile_whose_fields_are_worked_out_is_flat_in_every_rotation() {
    let mut derived = 0;
    for number in 0..4_usize.pow(4) {
        let letters = [0, 1, 2, 3].map(|side| ['C', 'R', 'F', 'W'][number >> (2 * side) & 3]);
        // Sides of one kind are joined if they are in the same group.
        for groups in [[0, 0, 0, 0], [0, 1, 2, 3], [0, 0, 1, 1], [0, 1, 0, 1], [0, 1, 0, 2]] {
            let keys = |turn: usize| {
                let joined = |letter: char| {
                    let of_group = move |group| {
                        let sides =
                            (0..4).filter(|&at| letters[at] == letter && groups[at] == group);
                        sides.map(|at| ["N", "E", "S", "W"][(at + turn) % 4]).collect::<Vec<_>>()
                    };
                    (0..4).map(of_group).filter(|sides| !sides.is_empty())
                };
                let edges: String = (0..4).map(|at| letters[(at + 4 - turn) % 4]).collect();
                let cities: String =
                    joined('C').map(|sides| format!("{{ edges = {sides:?} }},")).collect();
                let roads: Vec<_> = joined('R').collect();
                format!("edges = '{edges}'; cities = [{cities}]; roads = {roads:?}")
            };
            let Ok(shape) = read(&keys(0)) else { continue };
            derived += 1;
            assert_eq!(fields(&read(&keys(1)).unwrap()), fields(&shape.turned(1)), "{}", keys(0));
            let tables = fields(&shape).into_iter().map(|(halves, borders)| {
                let cities: Vec<usize> = crate::grid::bits(borders.into()).collect();
                format!("{{ halves = {halves:?}, cities = {cities:?} }},")
            });
            read(&format!("{}; fields = [{}]", keys(0), tables.collect::<String>())).unwrap();
        }
    }
    assert!(derived > 300, "{derived}");
}

#[test]
fn a_tile_that_could_be_drawn_in_two_ways_is_asked_for_its_fields() {
    for (keys, doubt) in [
        ("edges = 'CFRF'; cities = [{ edges = ['N'] }]; roads = [['S']]", "the road from S"),
        ("edges = 'FRRR'; roads = [['E', 'W'], ['S']]", "the road from S"),
        ("edges = 'FWRW'; roads = [['S']]", "the road from S"),
        (
            "edges = 'CCRC'; cities = [{ edges = ['N', 'E', 'W'] }]; roads = [['S']]; marks = ['monastery']",
            "the road from S",
        ),
        ("edges = 'CFWF'; cities = [{ edges = ['N'] }]; marks = ['lake']", "the river may end"),
        ("edges = 'RCRC'; cities = [{ edges = ['E', 'W'] }]; roads = [['N', 'S']]", "or under it"),
        (
            "edges = 'CCCC'; cities = [{ edges = ['N', 'E'] }, { edges = ['S', 'W'] }]",
            "wall to wall",
        ),
    ] {
        let fault = read(keys).unwrap_err();
        assert!(fault.contains("own.toml:3: tile `odd`: the tile needs `fields`"), "{fault}");
        assert!(fault.contains(doubt), "{fault}");
        let offered = fault.split_once("start from ").unwrap().1;
        read(&format!("{keys}; {offered}")).unwrap();
    }
}

#[test]
fn what_no_flat_tile_can_be_is_refused_unless_it_is_as_written() {
    let street = "edges = 'CRFR'; cities = [{ edges = ['N'] }]; roads = [['E', 'W']]";
    let two_caps = "cities = [{ edges = ['N'] }, { edges = ['S'] }]";
    let cases: [(&str, Stated, &str); 12] = [
        (
            street,
            &[("EN WN", &[0]), ("ES SE SW WS", &[0])],
            "the field ES SE SW WS lists city 0, which lies beyond the road E-W",
        ),
        (street, &[("EN WN", &[]), ("ES SE SW WS", &[])], "the field EN WN touches city 0"),
        (
            "edges = 'RFRF'; roads = [['N', 'S']]",
            &[("NW EN ES SE", &[]), ("NE SW WS WN", &[])],
            "the field NW EN ES SE lies on both sides of the road N-S",
        ),
        ("edges = 'WFWF'", &[("NW NE EN ES SE SW WS WN", &[])], "both sides of the river"),
        (
            "edges = 'FCFC'; cities = [{ edges = ['E', 'W'] }]",
            &[("NW NE SE SW", &[0])],
            "both sides of city 0",
        ),
        (
            "edges = 'FFFF'",
            &[("NW NE SE SW", &[]), ("EN ES WS WN", &[])],
            "both sides of the field EN ES WS WN",
        ),
        (
            "edges = 'CRRR'; cities = [{ edges = ['N'] }]; roads = [['E'], ['S'], ['W']]",
            &[("EN WN", &[0]), ("ES SE", &[0]), ("SW WS", &[])],
            "the field ES SE lists city 0, which lies beyond the field EN WN",
        ),
        (
            "edges = 'FCCC'; cities = [{ edges = ['E', 'W'] }, { edges = ['S'] }]",
            &[("NW NE", &[0, 1])],
            "lists city 1, which lies beyond city 0",
        ),
        (
            &format!("edges = 'CRCR'; {two_caps}; roads = [['E'], ['W']]"),
            &[("EN", &[0, 1]), ("ES", &[0, 1]), ("WS", &[1]), ("WN", &[0])],
            "the field EN lists city 1, but the field ES and its cities are in the way",
        ),
        (&format!("edges = 'CFCF'; {two_caps}"), &[("EN ES WS WN", &[0])], "touches city 1"),
        (
            "edges = 'CCCC'; cities = [{ edges = ['N', 'E'] }, { edges = ['S', 'W'] }]",
            &[("", &[])],
            "the inner field is shut in by cities",
        ),
        (
            "edges = 'CCCC'; cities = [{ edges = ['N', 'S'] }, { edges = ['E', 'W'] }]",
            &[],
            "city 0 and city 1 cross each other",
        ),
    ];
    for (keys, fields, cause) in cases {
        let keys = format!("{keys}; {}", stated(fields));
        let fault = read(&keys).expect_err(cause);
        assert!(fault.contains("tile `odd`: ") && fault.contains(cause), "{fault}");
        let shape = read(&format!("{keys}; as_written = true")).unwrap();
        assert_eq!(shape.of_kind(PartKind::Field).count(), fields.len());
    }
}
