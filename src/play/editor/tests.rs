use rand::RngExt;

use super::*;
use crate::carcassonne::Carcassonne;
use crate::carcassonne::tiles::TileSet;
use crate::game::Configurable;
use crate::wooly::Wooly;

fn open(kind: GameKind, set: &str) -> (Draft, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Draft::open(kind, set, folder.path(), 0).unwrap(), folder)
}

/// Presses the first button with this label, among those of a side if one is given.
fn press(draft: &mut Draft, side: Option<usize>, label: &str) -> Result<(), String> {
    let face = draft.json()["faces"][0].clone();
    let rows = face["rows"].as_array().unwrap().iter().map(|row| &row["edits"]);
    let lists: Vec<_> = side.map_or(rows.collect(), |side| vec![&face["sides"][side]]);
    let mut edits = lists.into_iter().flat_map(|edits| edits.as_array().unwrap());
    let edit = edits.find(|edit| edit["label"] == label).unwrap_or_else(|| panic!("{label}"));
    draft.obey(Order::Press { button: edit["button"].as_u64().unwrap() as usize })
}

fn saved(draft: &Draft) -> TextFile {
    TextFile::read(Path::new(&draft.location())).unwrap()
}

#[test]
fn every_built_in_set_is_written_back_with_the_same_tiles() {
    for (name, text) in Carcassonne::SETS {
        let file = TextFile::new(name, text);
        let mut document = Document::read(&file).unwrap();
        let set = TileSet::read(&file).unwrap();
        for (entry, tile) in document.tiles.iter_mut().zip(&set.tiles) {
            tile.shape.keys(&[]).into_iter().for_each(|(key, value)| entry.set(&key, value));
        }
        let again = TileSet::read(&TextFile::new(name, &document.text())).unwrap();
        let all = |set: TileSet| {
            let tiles = set.tiles.into_iter().map(|tile| (tile.id, tile.count, tile.shape));
            (set.name, set.edition, set.expansion, tiles.collect::<Vec<_>>())
        };
        assert_eq!(all(again), all(set));
    }
}

#[test]
fn the_fields_of_the_base_game_and_the_shepherds_are_among_those_on_offer() {
    for (name, text) in &Carcassonne::SETS[..6] {
        for tile in TileSet::read(&TextFile::new(name, text)).unwrap().tiles {
            let plans = tile.shape.field_plans();
            assert!(plans.iter().any(|plan| tile.shape.has_fields(&plan.fields)), "{}", tile.id);
        }
    }
}

#[test]
fn a_blank_tile_becomes_a_gate_in_three_clicks() {
    let (mut draft, _folder) = open(GameKind::Carcassonne, "");
    press(&mut draft, Some(0), "City").unwrap();
    press(&mut draft, Some(2), "Road").unwrap();
    press(&mut draft, None, "2 fields: bottom road meets top city").unwrap();
    let made = TileSet::read(&saved(&draft)).unwrap().tiles.remove(0).shape;
    let (name, text) = Carcassonne::SETS[1];
    let published = TileSet::read(&TextFile::new(name, text)).unwrap().tiles;
    let gate = published.iter().find(|tile| tile.id == "ss-cap-gate-vineyard").unwrap();
    assert_eq!(made.pieces, gate.shape.pieces);
}

#[test]
fn a_change_that_no_tile_can_have_is_refused_with_its_cause_and_changes_nothing() {
    let (mut draft, _folder) = open(GameKind::Carcassonne, "");
    press(&mut draft, None, "Monastery").unwrap();
    let before = saved(&draft);
    let refusal = press(&mut draft, None, "Garden").unwrap_err();
    assert_eq!(refusal, "That cannot be: a tile may have a monastery or a garden, not both.");
    assert_eq!(saved(&draft), before);
}

#[test]
fn a_file_that_a_game_may_depend_on_is_never_changed() {
    let (mut draft, folder) = open(GameKind::Carcassonne, "sheep-and-shepherds");
    draft.obey(Order::Turn { face: 0 }).unwrap();
    assert_eq!(draft.location(), "sheep-and-shepherds");
    draft.obey(Order::Confirm).unwrap();
    let first = draft.publish().unwrap();
    let text = saved(&draft).text;
    draft.obey(Order::Copy).unwrap();
    let mut reopened = Draft::open(draft.kind, &first, folder.path(), 0).unwrap();
    reopened.obey(Order::Remove).unwrap();
    assert!(draft.location().ends_with("my-sheep-and-shepherds-2.toml"));
    assert!(reopened.location().ends_with("my-sheep-and-shepherds-3.toml"));
    assert_eq!(std::fs::read_to_string(first).unwrap(), text);
}

#[test]
fn any_clicks_leave_a_set_that_is_drawn_and_saved_and_undo_takes_them_all_back() {
    let marks = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tiles/milestones.toml");
    let sets = [
        (GameKind::Carcassonne, "", 120),
        (GameKind::Carcassonne, marks, 40),
        (GameKind::Wooly, Wooly::SETS[0].0, 60),
    ];
    for (kind, set, clicks) in sets {
        let (mut draft, _folder) = open(kind, set);
        let start = draft.document.text();
        let mut rng = <rand_pcg::Pcg64 as rand::SeedableRng>::seed_from_u64(1);
        for _ in 0..clicks {
            let buttons = draft.forms().into_iter().flat_map(FaceForm::into_edits).count();
            let order = match rng.random_range(0..10) {
                0 => Order::Select { tile: rng.random_range(0..draft.document.tiles.len()) },
                1 => Order::Turn { face: 0 },
                2..6 => Order::Press { button: rng.random_range(0..20) },
                _ => Order::Press { button: rng.random_range(0..buttons) },
            };
            let _ = draft.obey(order);
            assert!(!draft.json().to_string().contains("NaN"));
        }
        assert!(draft.earlier.len() > clicks / 4, "{set}: {}", draft.earlier.len());
        assert_eq!(saved(&draft).text, draft.document.text());
        while draft.obey(Order::Undo).is_ok() {}
        assert_eq!(saved(&draft).text, start);
    }
}
