//! The optional moves that a bot never makes, to measure what they are worth.

use toml::Value;

use crate::carcassonne::Move;
use crate::carcassonne::figures::FigureKind;
use crate::input::same_name;
use crate::input::settings::Domain;

/// A set of kinds of move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Avoided(u16);

const BIG_MEEPLE: u16 = 1;
const BUILDER: u16 = 1 << 1;
const PIG: u16 = 1 << 2;
const FAIRY: u16 = 1 << 3;
const PRINCESS: u16 = 1 << 4;
const PORTAL: u16 = 1 << 5;
const RINGMASTER: u16 = 1 << 6;
const ACROBATS: u16 = 1 << 7;
const FLOORS: u16 = 1 << 8;
const RANSOM: u16 = 1 << 9;
const BARN: u16 = 1 << 10;
const BRIDGES: u16 = 1 << 11;
const CASTLES: u16 = 1 << 12;
/// So many names come first, one for each of those. The rest are of sets.
const KINDS: usize = 13;
const NONE: &str = "none";

impl Avoided {
    pub(in crate::bots::carcassonne) const ALL: Self = Self((1 << KINDS) - 1);

    pub(crate) const NAMED: [(&'static str, Self); 20] = [
        ("big-meeple", Self(BIG_MEEPLE)),
        ("builder", Self(BUILDER)),
        ("pig", Self(PIG)),
        ("fairy", Self(FAIRY)),
        ("princess", Self(PRINCESS)),
        ("portal", Self(PORTAL)),
        ("ringmaster", Self(RINGMASTER)),
        ("acrobats", Self(ACROBATS)),
        ("floors", Self(FLOORS)),
        ("ransom", Self(RANSOM)),
        ("barn", Self(BARN)),
        ("bridges", Self(BRIDGES)),
        ("castles", Self(CASTLES)),
        ("inns-and-cathedrals", Self(BIG_MEEPLE)),
        ("inns-and-cathedrals-2025", Self(BIG_MEEPLE)),
        ("traders-and-builders", Self(BUILDER | PIG)),
        ("princess-and-dragon", Self(FAIRY | PRINCESS | PORTAL)),
        ("under-the-big-top", Self(RINGMASTER | ACROBATS)),
        ("tower", Self(FLOORS | RANSOM)),
        ("bridges-castles", Self(BRIDGES | CASTLES)),
    ];

    #[inline(always)]
    pub(in crate::bots::carcassonne) fn has_figure(self, kind: FigureKind) -> bool {
        let bit = match kind {
            FigureKind::BigMeeple => BIG_MEEPLE,
            FigureKind::Ringmaster => RINGMASTER,
            FigureKind::Builder => BUILDER,
            FigureKind::Pig => PIG,
            FigureKind::Barn => BARN,
            FigureKind::Meeple | FigureKind::Abbot | FigureKind::Shepherd => 0,
        };
        self.0 & bit != 0
    }

    pub(super) fn has_bridges(self) -> bool {
        self.0 & BRIDGES != 0
    }

    pub(in crate::bots::carcassonne) fn has(self, choice: Move) -> bool {
        let bit = match choice {
            Move::BigMeeple(_) | Move::BigMonk => BIG_MEEPLE,
            Move::Ringmaster(_) | Move::RingmasterMonk => RINGMASTER,
            Move::Builder(_) => BUILDER,
            Move::Pig(_) => PIG,
            Move::Barn(_) => BARN,
            Move::Portal => PORTAL,
            Move::Fairy(_) => FAIRY,
            Move::Princess(_) => PRINCESS,
            Move::Acrobat(_) | Move::ScorePyramid(_) => ACROBATS,
            Move::Floor(_) => FLOORS,
            Move::OnTower(kind, _) if self.has_figure(kind) => return true,
            Move::OnTower(..) => FLOORS,
            Move::Ransom(..) => RANSOM,
            Move::Bridge(_) => BRIDGES,
            Move::Castle(_) => CASTLES,
            Move::Lay { .. }
            | Move::Grow
            | Move::Herd
            | Move::NoFigure
            | Move::Meeple(_)
            | Move::Monk
            | Move::Abbot
            | Move::RecallAbbot
            | Move::Shepherd(_)
            | Move::PortalTo(_)
            | Move::Capture(_)
            | Move::Exchange(_)
            | Move::Dragon(_)
            | Move::Decline
            | Move::Discard
            | Move::Pick(_) => 0,
        };
        self.0 & bit != 0
    }
}

/// The values of `avoid`: names joined by `+`, or a list of them.
pub(crate) struct AvoidedMoves;

impl Domain for AvoidedMoves {
    type Item = Avoided;

    fn read(&self, value: &Value) -> Option<Avoided> {
        let texts = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let mut all = 0;
        for text in texts {
            for name in
                text.as_str()?.split('+').map(str::trim).filter(|name| !same_name(name, NONE))
            {
                all |= Avoided::NAMED.iter().find(|named| same_name(named.0, name))?.1.0;
            }
        }
        Some(Avoided(all))
    }

    fn write(&self, Avoided(all): &Avoided) -> Value {
        let kinds = Avoided::NAMED[..KINDS].iter().filter(|(_, kind)| kind.0 & all != 0);
        let names: Vec<_> = kinds.map(|(name, _)| *name).collect();
        if names.is_empty() { NONE.into() } else { names.join("+").into() }
    }

    fn expected(&self) -> String {
        let names = Avoided::NAMED[..KINDS].iter().map(|(name, _)| format!("\"{name}\""));
        let names: Vec<_> = names.collect();
        let names = names.join(", ");
        format!("\"{NONE}\", or any of {names} and the names of their sets, joined by +")
    }
}
