//! What a fault is about.

use super::holdings::Difference;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Theme {
    Fields,
    Blocking,
    Meeples,
    Sharing,
    Flocks,
    Endings,
    Cities,
    Roads,
    Monasteries,
    Expansions,
    Closing,
    Pens,
    Wolves,
    Quitting,
}

impl Theme {
    /// Its name, and the kind of fault that it stands for.
    pub(crate) fn words(self) -> [&'static str; 2] {
        match self {
            Self::Fields => {
                ["fields", "a farmer left out or badly placed, or a tile that gave a field away"]
            }
            Self::Blocking => {
                ["blocking", "a rival's feature left easy to finish, or one's own made hard to"]
            }
            Self::Meeples => [
                "running out of meeples",
                "a meeple spent on too little, or left out when it could have come home",
            ],
            Self::Sharing => [
                "sharing cities",
                "a missed way into a rival's city, or a rival let into one's own",
            ],
            Self::Flocks => {
                ["flocks", "a flock grown or herded at the wrong time, or a shepherd badly used"]
            }
            Self::Endings => ["endings", "points missed in one's last two turns"],
            Self::Cities => {
                ["cities", "a city not claimed, extended or finished when that paid most"]
            }
            Self::Roads => {
                ["roads", "a road not claimed, extended or finished when that paid most"]
            }
            Self::Monasteries => {
                ["monasteries", "a monastery not claimed or filled in, or a rival's helped"]
            }
            Self::Expansions => {
                ["expansions", "points missed with the expansions' figures and goods"]
            }
            Self::Closing => {
                ["closing pens", "one's own pen left open, or a rival's allowed to close"]
            }
            Self::Pens => ["growing pens", "one's own pen kept small, or a rival's enlarged"],
            Self::Wolves => ["wolves", "a wolf or a hunter badly used, or a pen left open to one"],
            Self::Quitting => ["quitting", "quitting too early or too late"],
        }
    }

    /// `tags` are those of what the move played or the better one does at once, and the other does
    /// not. `differences` say where the gap showed on the lines that measured it.
    pub(super) fn of_fault(tags: &[Self], differences: &[Difference], is_ending: bool) -> Self {
        let tagged = |themes: &[Self]| themes.iter().copied().find(|theme| tags.contains(theme));
        let gain = |sides: &&[Difference]| sides.iter().map(Difference::likely_gain).sum::<f64>();
        let holdings = differences.chunk_by(|a, b| a.holding.theme == b.holding.theme);
        let largest = holdings.max_by(|a, b| gain(a).total_cmp(&gain(b)));
        let measured = largest.map_or(Self::Endings, |sides| sides[0].holding.theme);
        let chosen = tagged(&[Self::Flocks, Self::Fields, Self::Quitting]);
        chosen.unwrap_or_else(|| match measured {
            Self::Fields | Self::Flocks => measured,
            _ if is_ending => Self::Endings,
            Self::Cities => tagged(&[Self::Sharing, Self::Blocking]).unwrap_or(measured),
            _ => tagged(&[Self::Wolves, Self::Blocking]).unwrap_or(measured),
        })
    }
}
