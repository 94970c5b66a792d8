//! The opening sentence, and the paragraphs about the tiles.

use super::{effects, of_tile, ordinary_tiles};
use crate::game::Configurable;
use crate::stats::Estimate;
use crate::studies::assess::results::{Results, TileResult, ends, mean};
use crate::studies::assess::verdict::Verdict;
use crate::words::{Unit, list, phrases, quoted, rough_limit, short_list};

pub(super) const WORTH: Unit = Unit::POINTS.decimals(1).signed();
/// A tile that fits nowhere less often than this is not worth a sentence.
const RARELY: f64 = 0.01;

/// A flagged tile where it is furthest from the standard ones, with the nearest of those.
struct Outlier<'a> {
    tile: &'a TileResult<'a>,
    nearest: &'a TileResult<'a>,
}

impl Outlier<'_> {
    fn gap(&self) -> f64 {
        (mean(&self.tile.worth) - mean(&self.nearest.worth)).abs()
    }

    fn end(&self) -> &'static str {
        if self.tile.verdict == Some(Verdict::High) { "best" } else { "worst" }
    }
}

/// The furthest first.
fn outliers<'a>(results: &'a Results<'a>) -> Vec<Outlier<'a>> {
    let of_tile = |place: usize| {
        let flagged = results.pairs.iter().filter_map(|pair| {
            let (tile, [worst, best]) = (&pair.new[place], pair.range());
            let verdict = tile.verdict.filter(|it| it.is_flagged())?;
            Some(Outlier { tile, nearest: if verdict == Verdict::High { best } else { worst } })
        });
        flagged.max_by(|a, b| a.gap().total_cmp(&b.gap()))
    };
    let mut outliers = Vec::from_iter((0..results.study.tiles.len()).filter_map(of_tile));
    outliers.sort_by(|a, b| b.gap().total_cmp(&a.gap()));
    outliers
}

/// The ids of the new tiles that are neither flagged nor shown to be fine.
fn undecided<'a>(results: &'a Results<'_>) -> Vec<&'a str> {
    let tiles = results.study.tiles.iter().enumerate();
    let open =
        tiles.filter(|(place, _)| results.verdict_on_tile(*place) == Some(Verdict::Undecided));
    open.map(|(_, tile)| tile.id.as_str()).collect()
}

/// As `-0.4 to +1.2`, over all numbers of players.
fn span<'a>(tiles: impl Iterator<Item = &'a TileResult<'a>>) -> String {
    let ends = ends(tiles, |tile| mean(&tile.worth)).into_iter().flatten();
    let mut ends = Vec::from_iter(ends.map(|tile| WORTH.mean(&tile.worth)));
    ends.dedup();
    ends.join(" to ")
}

/// For [`Findings::open_with`](crate::report::findings::Findings::open_with).
pub(super) fn openings(results: &Results<'_>) -> Vec<String> {
    let (outliers, ordinary) = (outliers(results), ordinary_tiles(results.study));
    if let Some(first) = outliers.first() {
        return not_balanced(first, &outliers);
    }
    let tiles_are_fine = undecided(results).is_empty();
    if let Some(change) = effects::gravest(results) {
        let sentence = format!("compared with {ordinary} the set {change}");
        let whole = match tiles_are_fine {
            true => format!("Not quite: no new tile is too strong or weak, but {sentence}."),
            false => format!("Not quite: {sentence}; some tiles need more games."),
        };
        return vec![whole, format!("Not quite: {sentence}.")];
    }
    let (new, standard) =
        (span(results.judged()), span(results.pairs.iter().flat_map(|it| it.range())));
    let (tiles, them, they) = match results.study.tiles.len() {
        1 => ("tile is", "it", "plays"),
        _ => ("tiles are", "them", "play"),
    };
    let worth = format!("the new {tiles} worth {new} points to whoever draws {them}");
    if results.verdict() == Verdict::Fine {
        let like = format!("and {they} like {ordinary}");
        return vec![
            format!("Yes: {worth} (standard tiles: {standard}), {like}."),
            format!("Yes: {worth}, {like}."),
        ];
    }
    if tiles_are_fine {
        let open = effects::undecided(results);
        return vec![format!(
            "Too few games to tell: no new tile is too strong or weak, but the set's effect on {open} \
             is not yet known well enough."
        )];
    }
    let reach = results.judged().try_fold(0.0, |most, tile| Some(tile.worth.reach()?.max(most)));
    let known = reach.map_or("is not yet known".to_owned(), |reach| {
        format!("is known only to within {} points", rough_limit(reach))
    });
    vec![format!(
        "Too few games to tell: nothing is clearly wrong, but a new tile's worth to whoever draws it {known}."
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
    let names = [quoted(first.tile.id), if all.len() == 1 { "one tile" } else { "one" }.to_owned()];
    let with = format!(" ({} players).", first.tile.players);
    names
        .map(sentence)
        .iter()
        .flat_map(|it| [it.trim_end_matches('.').to_owned() + &with, it.clone()])
        .collect()
}

pub(super) fn paragraphs(results: &Results<'_>) -> Vec<String> {
    let with = |tile: &TileResult<'_>| format!("with {} players", tile.players);
    let told =
        |tile: &TileResult<'_>| format!("{}, at {}", quoted(tile.id), WORTH.estimate(&tile.worth));
    let outliers = outliers(results);
    let mut sentences = Vec::new();
    if let Some(first @ Outlier { tile, nearest }) = outliers.first() {
        sentences.push(format!(
            "Drawing {} is worth {} points more than an average draw {}. The {} standard tile is {}.",
            quoted(tile.id),
            WORTH.estimate(&tile.worth),
            with(tile),
            first.end(),
            told(nearest),
        ));
        for (verdict, fault) in [(Verdict::High, "strong"), (Verdict::Low, "weak")] {
            let others = outliers[1..].iter().filter(|it| it.tile.verdict == Some(verdict));
            let names = short_list(others.map(|it| quoted(it.tile.id)));
            let also = if tile.verdict == Some(verdict) { "Also too" } else { "Too" };
            sentences.extend((!names.is_empty()).then(|| format!("{also} {fault}: {names}.")));
        }
    }
    let open = short_list(undecided(results).into_iter().map(quoted));
    sentences
        .extend((!open.is_empty()).then(|| format!("There were too few games to judge {open}.")));
    if results.verdict() == Verdict::Undecided || !open.is_empty() {
        let more = results.study.default_deals.max(4 * results.deals);
        sentences.push(format!("Try --deals {more}: four times the deals halves every interval."));
    }
    sentences.push(discards(results));
    let sets = Vec::from_iter(results.study.pairs[0].without.sets().iter().map(phrases::set));
    sentences.push(format!(
        "“Standard” means the {} tiles; against other --sets the verdicts may differ.",
        list(&sets)
    ));
    vec![sentences.join(" ")]
}

/// The result of the tile that fits nowhere most often.
pub(super) fn most_discarded<'a>(
    tiles: impl Iterator<Item = &'a TileResult<'a>>,
) -> Option<&'a TileResult<'a>> {
    Some(ends(tiles.filter(|tile| tile.draws > 0), |tile| mean(&tile.fits_nowhere))?[1])
}

fn discards(results: &Results<'_>) -> String {
    let share = |it: &Estimate| Unit::PERCENT.estimate(it);
    let new = || results.pairs.iter().flat_map(|pair| &pair.new);
    let standard = most_discarded(results.pairs.iter().flat_map(|pair| &pair.standard));
    match most_discarded(new()).zip(standard) {
        Some((tile, standard)) if mean(&tile.fits_nowhere) >= RARELY => format!(
            "The hardest new tile to place, {}, fits nowhere in {} of draws; the hardest standard one, in {}.",
            quoted(tile.id),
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
