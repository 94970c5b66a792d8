//! One module for each question, and what they share.
//!
//! `experiment` and `study` import the studies, which import the rest.
//!
//! A new one implements `Study`, passes its bots to `Resolved::seat`, and is added to `Question`,
//! `STUDIES` and `Results`. `DuelStage` plays one bot against another, and `CellStage` several
//! games on each deal. Its words go in `report/studies`.

pub(crate) mod assess;
pub(crate) mod balance;
pub(crate) mod bench;
mod cells;
mod course;
pub(crate) mod duel;
mod experiment;
pub(crate) mod exploit;
pub(crate) mod flock;
pub(crate) mod measure;
mod outside;
mod parameters;
pub(crate) mod performance;
mod resolved;
mod shipped;
mod study;
mod tile_luck;
pub(crate) mod training;
pub(crate) mod tuning;
pub(crate) mod versus;

pub(crate) use experiment::{Experiment, Question};
pub(crate) use outside::TimeLimits;
pub(crate) use parameters::{DEALS, Parameters, SEEDS};
pub(crate) use resolved::{AboutGame, Resolved};
pub(crate) use shipped::{SHIPPED, find_experiment, shipped};
pub(crate) use study::{Results, Study};
