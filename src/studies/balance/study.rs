//! A balance study with everything checked: its cells, and what it measures in them.

use std::sync::Arc;

use super::builder::Builder;
use super::change::under;
use super::design::{Layout, lay_out};
use super::find::Target;
use super::ladder::DEFAULT_RUNGS;
use super::plan::{Plan, Rows};
use super::stored;
use crate::bots::Profile;
use crate::games::Studied;
use crate::input::settings::Text;
use crate::input::{InputError, same_name, unknown};
use crate::studies::cells::{Cell, sources};
use crate::studies::measure::Measure;
use crate::studies::outside::Outside;
use crate::studies::{Parameters, Resolved};

/// Enough to know a win rate to within a percentage point.
const DEFAULT_DEALS: u64 = 10_000;
/// The default when a bot searches, or is an outside one.
const SLOW_DEALS: u64 = 100;

/// What the first sentence is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Measure,
    Skill,
    Tiles,
}

pub(crate) struct Balance<G: Studied> {
    pub(super) plan: Plan,
    pub(super) layout: Layout,
    pub(super) cells: Vec<Cell<G>>,
    /// By bot of the plan.
    pub(super) outside: Vec<Option<Arc<Outside<G>>>>,
    pub(super) measures: Vec<Measure>,
    /// The place in `measures` of the one that the study is about, or else of the default.
    pub(super) main: usize,
    pub(super) topic: Topic,
    pub(super) deals: u64,
    pub(super) resolved: Resolved,
}

impl<G: Studied> Balance<G> {
    pub(crate) fn new(parameters: &Parameters, plan: &Plan) -> Result<Self, InputError> {
        let builder = Builder::<G>::new(parameters, plan)?;
        let mut plan = plan.clone();
        let (layout, cells) = lay_out(&builder, &plan)?;
        let has_focal = plan.edits().any(|edit| under("focal", &edit.key).is_some());
        let measures = Measure::all::<G>(has_focal, &sources(&cells));
        let (topic, main) = choose_measure(&plan, &measures)?;
        plan.tile_luck |= topic == Topic::Tiles;
        if topic == Topic::Skill && plan.ladder.is_empty() {
            plan.ladder = DEFAULT_RUNGS.to_vec();
        }
        plan.ladder.sort_unstable();
        plan.ladder.dedup();
        check_requests(&plan, &cells, topic, &measures[main])?;
        let bots = cells.iter().flat_map(|cell| &cell.bots);
        let slow =
            bots.map(Profile::cost).chain(cells.iter().map(Cell::cost)).any(|cost| cost > 1000);
        let deals = parameters.deals.unwrap_or(if slow { SLOW_DEALS } else { DEFAULT_DEALS });
        let common = Resolved::new("balance", parameters, &builder.base, &*cells[0].game, deals);
        let mut resolved = stored::resolve(common, &builder, &plan)?;
        for cell in &cells {
            resolved.depends_on(cell.identity());
            cell.bots.iter().for_each(|bot| resolved.seat(bot));
        }
        let outside = builder.outside;
        Ok(Self { plan, layout, cells, outside, measures, main, topic, deals, resolved })
    }

    pub(super) fn measure(&self) -> &Measure {
        &self.measures[self.main]
    }
}

fn choose_measure(plan: &Plan, measures: &[Measure]) -> Result<(Topic, usize), InputError> {
    let Some(given) = &plan.measure else { return Ok((Topic::Measure, 0)) };
    let name = given.read(&Text)?;
    let own = measures
        .iter()
        .enumerate()
        .map(|(at, measure)| (measure.key.as_str(), (Topic::Measure, at)));
    let mut known = own.chain([("skill", (Topic::Skill, 0)), ("tiles", (Topic::Tiles, 0))]);
    let names = known.clone().map(|(key, _)| key);
    known.find(|(key, _)| same_name(key, &name)).map(|found| found.1).ok_or_else(|| {
        let fault = if same_name(&name, "win_rate") || same_name(&name, "margin") {
            InputError::new(format!(
                "`{name}` is that of a focal bot, and no variant sets `focal.SETTING`; for the \
                 first seat, take `seat_advantage` or `seat_margin`"
            ))
        } else {
            unknown("measure", &name, names)
        };
        fault.at(&given.origin)
    })
}

/// Refuses what this game, these bots or this measure cannot give.
fn check_requests<G: Studied>(
    plan: &Plan,
    cells: &[Cell<G>],
    topic: Topic,
    measure: &Measure,
) -> Result<(), InputError> {
    let refuse = |fault: String, origin: &str| Err(InputError::new(fault).at(origin));
    let weightless = cells.iter().find(|cell| !cell.bots[0].evaluates());
    if let (Some(retune), Some(Cell { bots, outside, .. })) = (&plan.retune, weightless) {
        let name = &bots[0].name;
        let kind = if outside.is_some() { "the outside " } else { "" };
        return refuse(format!("{kind}bot `{name}` has no weights to retune"), &retune.origin);
    }
    if plan.rows.contains(&Rows::Decisions) && G::DECISION.is_empty() {
        let fault = format!("{} has no flock decisions; write rows = [\"games\"]", G::NAME);
        return refuse(fault, &plan.rows_origin);
    }
    let Some(goal) = &plan.goal else { return Ok(()) };
    let fault = match goal.target {
        _ if topic != Topic::Measure => "[find] cannot aim at `skill` or `tiles`".to_owned(),
        Target::EqualSeats => return Ok(()),
        _ if plan.measure.is_none() && !measure.is_success() => {
            "this target needs a `measure`, above the first [table]".to_owned()
        }
        Target::Value(value) if measure.is_share() && value.abs().max(goal.tolerance) > 1.0 => {
            format!("`{}` is a share: write a target or tolerance of 25% as 0.25", measure.key)
        }
        _ => return Ok(()),
    };
    refuse(fault, &goal.span.origin)
}
