//! The opening sentence, and the paragraphs about the tiles.

use super::{effects, of_tile, ordinary_tiles, standard_sets};
use crate::report::findings::TOO_FEW;
use crate::stats::{Estimate, Quantity, Verdict, descending, extremes};
use crate::studies::assess::{Results, TileResult};
use crate::words::{Unit, quoted, short_list};

pub(super) const WORTH: Unit = Unit::POINTS.decimals(1).signed();
/// A tile that fits nowhere less often than this is not worth a sentence.
const RARELY: f64 = 0.01;

/// Fewer seldom decide anything.
const FEW_DEALS: u64 = 30_000;

/// A flagged tile where it is furthest from the standard ones, with the nearest of those.
struct Outlier<'a> {
    tile: &'a TileResult,
    nearest: &'a TileResult,
}

impl Outlier<'_> {
    fn gap(&self) -> f64 {
        (self.tile.worth.mean_or_zero() - self.nearest.worth.mean_or_zero()).abs()
    }

    fn end(&self) -> &'static str {
        if self.tile.verdict == Some(Verdict::Higher) { "best" } else { "worst" }
    }
}

/// The furthest first.
fn outliers(results: &Results) -> Vec<Outlier<'_>> {
    let of_tile = |place: usize| {
        let flagged = results.pairs.iter().filter_map(|pair| {
            let tile = &pair.new[place];
            let [worst, best] = pair.range();
            let verdict = tile.verdict.filter(|verdict| verdict.is_clear())?;
            Some(Outlier { tile, nearest: if verdict == Verdict::Higher { best } else { worst } })
        });
        flagged.max_by(|a, b| a.gap().total_cmp(&b.gap()))
    };
    descending((0..results.subject.tiles.len()).filter_map(of_tile), Outlier::gap)
}

/// The ids of the new tiles that are neither flagged nor shown to be fine.
fn undecided(results: &Results) -> Vec<&str> {
    let tiles = results.subject.tiles.iter().enumerate();
    let open =
        tiles.filter(|(place, _)| results.verdict_on_tile(*place) == Some(Verdict::Undecided));
    open.map(|(_, tile)| tile.id.as_str()).collect()
}

/// As `-0.4 to +1.2`, over all numbers of players.
fn span<'a>(tiles: impl Iterator<Item = &'a TileResult>) -> String {
    let worths: Vec<Estimate> = tiles.map(|tile| tile.worth).collect();
    let [low, high] = extremes(&worths, |worth| worth.mean_or_zero()).map(|end| WORTH.mean(&end));
    if low == high { low } else { format!("{low} to {high}") }
}

/// For [`Findings::open_with`](crate::report::findings::Findings::open_with).
pub(super) fn openings(results: &Results) -> Vec<String> {
    let outliers = outliers(results);
    let ordinary = ordinary_tiles(&results.subject);
    if let Some(first) = outliers.first() {
        return not_balanced(first, &outliers);
    }
    let tiles_are_fine = undecided(results).is_empty();
    if let Some(change) = effects::gravest(results) {
        let sentence = format!("compared with {ordinary} the set {change}");
        let whole = if tiles_are_fine {
            format!("Not quite: no new tile is too strong or weak, but {sentence}.")
        } else {
            format!("Not quite: {sentence}; some tiles need more games.")
        };
        return vec![whole, format!("Not quite: {sentence}.")];
    }
    let new = span(results.judged());
    let standard = span(results.pairs.iter().flat_map(|pair| pair.range()));
    let (tiles, them, they) = match results.subject.tiles.len() {
        1 => ("tile is", "it", "plays"),
        _ => ("tiles are", "them", "play"),
    };
    let worth = format!("the new {tiles} worth {new} points to whoever draws {them}");
    if results.verdict() == Verdict::Close {
        let like = format!("and {they} like {ordinary}");
        return vec![
            format!("Yes: {worth} (standard tiles: {standard}), {like}."),
            format!("Yes: {worth}, {like}."),
        ];
    }
    if tiles_are_fine {
        let open = effects::undecided(results);
        return vec![format!(
            "{TOO_FEW}: no new tile is too strong or weak, but the set's effect on {open} \
             is not yet known well enough."
        )];
    }
    let known =
        Quantity::Points.known_to(Estimate::widest(results.judged().map(|tile| tile.worth)));
    vec![format!(
        "{TOO_FEW}: nothing is clearly wrong, but a new tile's worth to whoever draws it {known}."
    )]
}

fn not_balanced(first: &Outlier<'_>, all: &[Outlier<'_>]) -> Vec<String> {
    let [worth, nearest] = [first.tile, first.nearest].map(|tile| WORTH.mean(&tile.worth));
    let against = format!(
        "worth {worth} points to whoever draws it, against {nearest} for the {} standard tile.",
        first.end()
    );
    let fault = of_tile(first.tile.verdict)[1];
    let is_mixed = all.iter().any(|other| other.tile.verdict != first.tile.verdict);
    let faults = if is_mixed { "too strong or weak" } else { fault };
    let sentence = |name: String| match all.len() {
        1 => format!("No: {name} is {fault}, {against}"),
        count => format!("No: {count} tiles are {faults}; {name} is {against}"),
    };
    let names =
        [quoted(&first.tile.id), if all.len() == 1 { "one tile" } else { "one" }.to_owned()];
    let with = format!(" ({} players).", first.tile.players);
    names
        .map(sentence)
        .iter()
        .flat_map(|plain| [plain.trim_end_matches('.').to_owned() + &with, plain.clone()])
        .collect()
}

pub(super) fn paragraph(results: &Results) -> String {
    let told =
        |tile: &TileResult| format!("{}, at {}", quoted(&tile.id), WORTH.estimate(&tile.worth));
    let outliers = outliers(results);
    let mut sentences = Vec::new();
    if let Some(first @ Outlier { tile, nearest }) = outliers.first() {
        sentences.push(format!(
            "Drawing {} is worth {} points more than an average draw with {} players. The {} standard tile is {}.",
            quoted(&tile.id),
            WORTH.estimate(&tile.worth),
            tile.players,
            first.end(),
            told(nearest),
        ));
        for (verdict, fault) in [(Verdict::Higher, "strong"), (Verdict::Lower, "weak")] {
            let others =
                outliers[1..].iter().filter(|outlier| outlier.tile.verdict == Some(verdict));
            let names = short_list(others.map(|outlier| quoted(&outlier.tile.id)));
            let also = if tile.verdict == Some(verdict) { "Also too" } else { "Too" };
            sentences.extend((!names.is_empty()).then(|| format!("{also} {fault}: {names}.")));
        }
    }
    let open = short_list(undecided(results).into_iter().map(quoted));
    sentences
        .extend((!open.is_empty()).then(|| format!("There were too few games to judge {open}.")));
    if results.verdict() == Verdict::Undecided || !open.is_empty() {
        let more = 4 * results.deals;
        let or = if more < FEW_DEALS && results.subject.schedule.looks() == 1 {
            ", or leave it out to play until decided"
        } else {
            ""
        };
        sentences
            .push(format!("Four times the deals halves every interval: try --deals {more}{or}."));
    }
    sentences.push(discards(results));

    sentences.push(format!(
        "“Standard” means the {} tiles; against other --sets the verdicts may differ.",
        standard_sets(&results.subject)
    ));
    sentences.join(" ")
}

/// The result of the tile that fits nowhere most often.
pub(super) fn most_discarded<'a>(
    tiles: impl Iterator<Item = &'a TileResult>,
) -> Option<&'a TileResult> {
    let share = |tile: &TileResult| tile.fits_nowhere.mean_or_zero();
    tiles.filter(|tile| tile.draws > 0).max_by(|a, b| share(a).total_cmp(&share(b)))
}

fn discards(results: &Results) -> String {
    let share = |share: &Estimate| Unit::PERCENT.estimate(share);
    let new = || results.pairs.iter().flat_map(|pair| &pair.new);
    let standard = most_discarded(results.pairs.iter().flat_map(|pair| &pair.standard));
    match most_discarded(new()).zip(standard) {
        Some((tile, standard)) if tile.fits_nowhere.mean_or_zero() >= RARELY => format!(
            "The hardest new tile to place, {}, fits nowhere in {} of draws; the hardest standard one, in {}.",
            quoted(&tile.id),
            share(&tile.fits_nowhere),
            share(&standard.fits_nowhere),
        ),
        _ if new().all(|tile| tile.draws == 0 || tile.fits_nowhere.is_below(RARELY)) => {
            "Every new tile can be placed at least 99 times in 100.".to_owned()
        }
        _ => "No new tile was often seen to fit nowhere, but these games set no close limit."
            .to_owned(),
    }
}
