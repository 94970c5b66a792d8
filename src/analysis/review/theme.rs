//! What a fault is about.

use super::holdings::Difference;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Theme {
    Fields,
    Invading,
    FieldFights,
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
                ["fields", "a farmer left out or wasted, away from the fields of rivals"]
            }
            Self::Invading => {
                ["invading fields", "a missed or vain try to get a farmer into a rival's field"]
            }
            Self::FieldFights => {
                ["field fights", "a tile that joined, cut off or fed the wrong farms"]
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
    /// not; `later` are the same for the rest of their turns. `differences` say where the gap showed
    /// on the lines that measured it.
    pub(super) fn of_fault(
        [tags, later]: [&[Self]; 2],
        differences: &[Difference],
        is_ending: bool,
    ) -> Self {
        let tagged = |themes: &[Self]| themes.iter().copied().find(|theme| tags.contains(theme));
        let gain = |sides: &&[Difference]| sides.iter().map(Difference::likely_gain).sum::<f64>();
        let holdings = differences.chunk_by(|a, b| a.holding.theme == b.holding.theme);
        let largest = holdings.max_by(|a, b| gain(a).total_cmp(&gain(b)));
        let measured = largest.map_or(Self::Endings, |sides| sides[0].holding.theme);
        // A farmer who comes later in the turn counts only if the gap is in fields.
        let has_farmer =
            |theme| tags.contains(&theme) || measured == Self::Fields && later.contains(&theme);
        tagged(&[Self::Flocks, Self::Quitting]).unwrap_or_else(|| match measured {
            _ if has_farmer(Self::Fields) => Self::Fields,
            Self::Flocks => measured,
            _ if is_ending => Self::Endings,
            _ if has_farmer(Self::Invading) => Self::Invading,
            Self::Fields => Self::FieldFights,
            Self::Cities => tagged(&[Self::Sharing, Self::Blocking]).unwrap_or(measured),
            _ => tagged(&[Self::Wolves, Self::Blocking]).unwrap_or(measured),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::holdings::Holding;
    use super::Theme::*;
    use super::*;
    use crate::stats::Estimate;

    #[test]
    fn a_fault_goes_by_what_the_moves_do_and_then_by_where_the_gap_showed() {
        for (first, later, showed, is_ending, expected) in [
            (&[Flocks][..], &[][..], Cities, true, Flocks),
            (&[Fields], &[], Meeples, false, Fields),
            (&[], &[Fields], Fields, true, Fields),
            (&[], &[Invading], Fields, false, Invading),
            (&[], &[Invading], Fields, true, Endings),
            (&[], &[Fields], Roads, false, Roads),
            (&[Blocking], &[], Fields, false, FieldFights),
            (&[Blocking], &[], Meeples, false, Blocking),
            (&[Blocking, Sharing], &[], Cities, false, Sharing),
            (&[Sharing], &[], Cities, true, Endings),
            (&[], &[], Meeples, false, Meeples),
        ] {
            // The mover gains 2 of each, and the rival loses 1 of what showed and gains 1 of the rest.
            let sides = |theme| {
                let rivals = if theme == showed { -1.0 } else { 1.0 };
                [(true, 2.0), (false, rivals)].map(|(is_own, more)| Difference {
                    holding: Holding::points("", theme),
                    is_own,
                    more: Estimate::exact(more),
                })
            };
            let differences = [Cities, Roads, Fields, Meeples].map(sides).concat();
            assert_eq!(Theme::of_fault([first, later], &differences, is_ending), expected);
        }
    }
}
