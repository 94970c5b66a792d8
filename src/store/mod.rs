//! Results folders: whose they are, and the deals that they hold. Nothing here knows a study.

mod block;
mod blocks;
mod definition;
mod error;
pub(crate) mod files;
mod folder;
mod import;
pub(crate) mod kept_sets;
mod lock;
mod manifest;
mod mode;
mod owned;
mod row_file;
mod rows;
mod select;
pub(crate) mod shard;
mod stage_store;

pub(crate) use block::{Block, Flaw, Split};
pub(crate) use blocks::{Notice, Store};
pub(crate) use definition::{Definition, ENGINE_REVISION, EXPERIMENT_FILE};
pub(crate) use error::RunError;
pub(crate) use folder::Folder;
pub(crate) use mode::Mode;
pub(crate) use row_file::{RowFile, Stream};
pub(crate) use select::Step;
pub(crate) use shard::Shard;
pub(crate) use stage_store::{Draft, StageStore};
