//! Folders of version 0.1 name `carcassonne-2` where `carcassonne-1` played for it.

const PLAYED: &str = "91541b8e09dd9ba8.net";
const NAMED: &str = "3ed1e95852c4432e.net";

/// The inputs of a stage as such a folder has them.
pub(super) fn as_named(inputs: &str) -> String {
    inputs.replace(PLAYED, NAMED)
}
