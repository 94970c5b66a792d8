//! What the positions in a tally of block format 1 stood for. These lists never change.

use serde_json::Value;

/// Each a list of names with spaces between them.
struct Columns {
    sources: &'static str,
    counters: &'static str,
    weights: &'static str,
}

const CARCASSONNE: Columns = Columns {
    sources: "roads cities monasteries fields sheep geese vineyards head_start",
    counters: "flocks flocks_lost flocks_left tokens_drawn discards",
    weights: "rival meeple meeple_decay meeple_turns meeple_horizon scarcity dilution plenty detour \
        city_gap road_gap monastery_gap city_finish road_finish city_growth road_growth \
        monastery_growth city_return road_return monastery_return city_gift road_gift joining \
        blocking field_claimed_city field_free_city field_growth field_room field_risk contact \
        abbot flock_turns flock_room flock_promise flock_growing flock_restart",
};

const WOOLY: Columns = Columns {
    sources: "pen quit_bonus head_start",
    counters: "sheep_lost_to_wolves revealed reveal_turn chose_to_quit quit_turn wolves_played \
        hunters_guarding hunters_covering tiles_laid tiles_drawn",
    weights: "fence fence_alone detour patience coming_tile slack slack_alone growth most_growth \
        most_growth_alone spoil exposure rescue tile kept_sheep kept_wolf kept_hunter \
        kept_shepherd keeping_turns tempo race haste stay",
};

/// A balance study without a focal bot lacks the first two. Points and counters follow.
const MEASURES: &str = "win_rate margin seat_advantage seat_margin score winning_margin ties turns \
    lead_changes comebacks";

/// The figures of the flock maps, each with its bands.
const FIGURES: [(&str, &[&str]); 9] = [
    ("sheep", &["1 to 2", "3 to 4", "5 to 6", "7 to 8", "9 to 10", "11 to 12", "13+"]),
    ("turns_left", &["0", "1 to 2", "3 to 7", "8 to 19", "20+"]),
    ("geese", &["0", "1", "2+"]),
    (
        "wolf_percent",
        &["0 to 9", "10 to 12", "13 to 14", "15 to 17", "18 to 21", "22 to 29", "30+"],
    ),
    ("sheep_in_bag", &["0 to 14", "15 to 19", "20 to 24", "25 to 29", "30 to 34", "35+"]),
    ("sharers", &["0", "1+"]),
    ("lead", &["≤ -16", "-15 to -6", "-5 to 5", "6 to 15", "16+"]),
    ("open_sides", &["0", "1", "2", "3 to 4", "5 to 8", "9+"]),
    ("players", &["2", "3", "4", "5", "6", "7+"]),
];

/// The choices around a flock, each with its bands.
const CHOICES: [(&str, &[&str]); 3] = [
    ("placing", FIGURES[1].1),
    ("joining", &["fewer", "level", "more"]),
    ("enclosing", FIGURES[0].1),
];

const ESTIMATORS: &str = "separate same_luck weighted_wolf";

/// The tally of any stage of `game`, from a block of this `format`.
pub(crate) fn tally(format: u32, game: &str, tally: &mut Value) {
    if format == 1 {
        name_columns(game, tally);
    }
}

/// Turns lists and numbered keys into named ones.
fn name_columns(game: &str, tally: &mut Value) {
    let columns = if game == "wooly" { WOOLY } else { CARCASSONNE };
    for standing in ["/entrants", "/seats"] {
        items(tally, standing).for_each(|entry| name(entry, "/points", &words(columns.sources)));
    }
    let points = columns.sources.split(' ').map(|source| format!("points.{source}")).collect();
    let measures = [words(MEASURES), points, words(columns.counters)].concat();
    for trial in items(tally, "/pairs") {
        let absent = measures.len().saturating_sub(trial.as_array().map_or(0, Vec::len));
        name(trial, "", &measures[absent..]);
    }
    name(tally, "/slopes", &words(columns.weights));
    name(tally, "/squares", &words(ESTIMATORS));
    name(tally, "/evidence/values", &FIGURES.map(|(figure, _)| figure.to_owned()));
    rename(tally, "/cells/by_kind", |cell| {
        let (figure, bands) = FIGURES.get(cell / 64)?;
        let row = cell / 8 % 8;
        let column = cell % 8;
        Some(format!("sheep {}, {figure} {}", FIGURES[0].1.get(row)?, bands.get(column)?))
    });
    rename(tally, "/by_kind", |kind| {
        let (choice, bands) = CHOICES[kind % 3];
        Some(format!("{choice} {}", bands.get(kind / 3)?))
    });
}

fn words(list: &str) -> Vec<String> {
    list.split(' ').map(str::to_owned).collect()
}

fn items<'a>(tally: &'a mut Value, path: &str) -> impl Iterator<Item = &'a mut Value> {
    tally.pointer_mut(path).and_then(Value::as_array_mut).into_iter().flatten()
}

/// Gives the items of the list at `path` these names, if there is such a list.
fn name(tally: &mut Value, path: &str, names: &[String]) {
    if let Some(list) = tally.pointer_mut(path).filter(|list| list.is_array()) {
        *list = names.iter().zip(items(&mut list.take(), "").map(Value::take)).collect();
    }
}

/// The same for an object with numbers as keys.
fn rename(tally: &mut Value, path: &str, name_of: impl Fn(usize) -> Option<String>) {
    if let Some(object) = tally.pointer_mut(path).and_then(Value::as_object_mut) {
        let named =
            |(key, value): (String, _)| (key.parse().ok().and_then(&name_of).unwrap_or(key), value);
        *object = std::mem::take(object).into_iter().map(named).collect();
    }
}
