//! Gathering the blocks of other folders into one.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::blocks::stages_in;
use super::files::{entries, is_gone, name_of, replace_with};
use super::shard::{common, name_deals};
use super::{Block, Notice, RunError, Store};

impl Store {
    /// Copies in the sound blocks of `parts`, and names the deals that two of them both hold.
    pub(crate) fn import(&self, parts: &[&Path]) -> Result<(), RunError> {
        let mut stages: BTreeMap<String, Vec<(usize, Block)>> = BTreeMap::new();
        for (part, folder) in parts.iter().enumerate() {
            for stage in entries(&stages_in(folder))?.into_iter().filter(|path| path.is_dir()) {
                let blocks = self.list(&stage, false)?.into_iter().map(|block| (part, block));
                stages.entry(name_of(&stage).to_owned()).or_default().extend(blocks);
            }
        }
        // The shards of a later stage each start from a copy of the earlier ones.
        let copies_expected = stages.len() > 1;
        for (name, blocks) in &mut stages {
            blocks.sort_by_key(|(_, block)| block.deals().start);
            for ([a, b], deals) in overlaps(blocks, copies_expected) {
                self.tell(Notice::Warning(format!(
                    "{} and {} overlap: both hold {} of stage `{}`, which count once",
                    parts[a].display(),
                    parts[b].display(),
                    name_deals(&deals),
                    blocks[0].1.heading.stage,
                )));
            }
            let folder = self.stages().join(name);
            std::fs::create_dir_all(&folder).map_err(RunError::in_file(&folder))?;
            blocks.iter().try_for_each(|(_, block)| copy_block(block, &folder))?;
        }
        Ok(())
    }
}

/// By pair of parts. `blocks` are in the order of their first deals.
fn overlaps(
    blocks: &[(usize, Block)],
    copies_expected: bool,
) -> BTreeMap<[usize; 2], Vec<Range<u64>>> {
    let mut found: BTreeMap<_, Vec<Range<u64>>> = BTreeMap::new();
    for (at, (part, block)) in blocks.iter().enumerate() {
        for (other_part, other) in &blocks[at + 1..] {
            let Some(both) = common(&block.deals(), &other.deals()) else { break };
            if part == other_part || copies_expected && block.heading == other.heading {
                continue;
            }
            let runs = found.entry([*part.min(other_part), *part.max(other_part)]).or_default();
            match runs.last_mut() {
                Some(last) if (last.start..=last.end).contains(&both.start) => {
                    last.end = last.end.max(both.end);
                }
                _ => runs.push(both),
            }
        }
    }
    found
}

/// Rows first, so that no block is ever without them. A sound block that is there already stays.
fn copy_block(block: &Block, folder: &Path) -> Result<(), RunError> {
    let name = name_of(&block.path);
    let same = |there: Block| there.heading.identity == block.heading.identity;
    if Block::open(&folder.join(name)).is_ok_and(same) {
        return Ok(());
    }
    for file in block.heading.rows.iter().map(|rows| rows.file.as_str()).chain([name]) {
        let from: PathBuf = block.folder().join(file);
        let to: PathBuf = folder.join(file);
        let copy = |mut source| replace_with(&to, |copy| io::copy(&mut source, copy).map(drop));
        match File::open(&from).map(copy) {
            // Its shard is still playing, and has replaced it: the merge will name the gap.
            Err(error) | Ok(Err(error)) if is_gone(&error) => break,
            opened => opened.map_err(RunError::in_file(&from))?.map_err(RunError::in_file(&to))?,
        }
    }
    Ok(())
}
