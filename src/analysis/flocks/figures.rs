//! The numbers by which a choice between growing and herding is mapped.

use crate::bots::flock_rule::Situation;

/// One figure of a situation, cut into bands.
pub(crate) struct Figure {
    pub(crate) key: &'static str,
    pub(crate) label: &'static str,
    pub(crate) of: fn(&Situation) -> i32,
    /// Where each band starts. The first also takes anything lower, and the last has no end.
    pub(crate) bands: &'static [i32],
}

/// The rows of every map, then the columns of each. The coarse map is the first.
pub(crate) const FIGURES: [Figure; 9] = [
    Figure {
        key: "sheep",
        label: "Sheep",
        of: |at| at.flock.sheep as i32,
        bands: &[1, 3, 5, 7, 9, 11, 13],
    },
    Figure {
        key: "turns_left",
        label: "Own turns left",
        of: |at| at.turns_left() as i32,
        bands: &[0, 1, 3, 8, 20],
    },
    Figure { key: "geese", label: "Geese", of: |at| at.flock.geese as i32, bands: &[0, 1, 2] },
    Figure {
        key: "wolf_percent",
        label: "Wolf chance in percent",
        of: |at| (at.flock.wolf_chance() * 100.0).round() as i32,
        bands: &[0, 10, 13, 15, 18, 22, 30],
    },
    Figure {
        key: "sheep_in_bag",
        label: "Sheep in the bag",
        of: |at| at.flock.bag.sheep() as i32,
        bands: &[0, 15, 20, 25, 30, 35],
    },
    Figure {
        key: "sharers",
        label: "Rivals who share the flock",
        of: |at| at.sharers as i32,
        bands: &[0, 1],
    },
    Figure {
        key: "lead",
        label: "Lead in points",
        of: |at| at.lead,
        bands: &[i32::MIN, -15, -5, 6, 16],
    },
    Figure {
        key: "open_sides",
        label: "Open sides of the field",
        of: |at| at.open_sides as i32,
        bands: &[0, 1, 2, 3, 5, 9],
    },
    Figure {
        key: "players",
        label: "Players",
        of: |at| at.players as i32,
        bands: &[2, 3, 4, 5, 6, 7],
    },
];

pub(crate) const SHEEP: usize = 0;
pub(crate) const TURNS: usize = 1;
pub(crate) const SHARERS: usize = 5;
pub(crate) const LEAD: usize = 6;
pub(crate) const OPEN_SIDES: usize = 7;
pub(crate) const PLAYERS: usize = 8;

impl Figure {
    pub(crate) fn band(&self, value: i32) -> usize {
        self.bands.partition_point(|&start| start <= value).saturating_sub(1)
    }

    /// The least and the most of a band, where it has them.
    pub(crate) fn ends(&self, band: usize) -> [Option<i32>; 2] {
        let least = Some(self.bands[band]).filter(|&least| least > i32::MIN);
        [least, self.bands.get(band + 1).map(|next| next - 1)]
    }

    pub(crate) fn band_name(&self, band: usize) -> String {
        match self.ends(band) {
            [Some(least), Some(most)] if least == most => least.to_string(),
            [Some(least), Some(most)] => format!("{least} to {most}"),
            [Some(least), None] => format!("{least}+"),
            [None, most] => format!("≤ {}", most.unwrap_or_default()),
        }
    }
}
