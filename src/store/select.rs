//! Choosing among stored blocks, which overlap when runs of different sizes share a folder.

use std::ops::Range;

use super::Block;

/// The next stretch of a stage.
pub(crate) struct Step {
    pub(crate) deals: Range<u64>,
    /// `None` if they are not stored.
    pub(crate) block: Option<Block>,
}

/// The first `deals` deals in order, each once, with as few as possible missing.
pub(super) fn select_blocks(mut blocks: Vec<Block>, deals: u64) -> Vec<Step> {
    blocks.retain(|block| block.deals().end <= deals);
    blocks.sort_by_key(|block| block.deals().end);
    let before =
        |block: &Block| blocks.partition_point(|other| other.deals().end <= block.deals().start);
    // The most deals, and then the most deals with rows, that the first so many blocks can give.
    // Rows break ties so that tables agree with records even if the bots are not repeatable.
    let mut best = vec![(0, 0)];
    for (at, block) in blocks.iter().enumerate() {
        let size = block.deals().end - block.deals().start;
        let (stored, with_rows) = best[before(block)];
        let rows = if block.heading.rows.is_empty() { 0 } else { size };
        best.push(best[at].max((stored + size, with_rows + rows)));
    }
    let mut steps = Vec::new();
    let mut left = blocks.len();
    let mut end = deals;
    while left > 0 {
        if best[left] == best[left - 1] {
            left -= 1;
            continue;
        }
        let block = &blocks[left - 1];
        steps.push(Step { deals: block.deals().end..end, block: None });
        steps.push(Step { deals: block.deals(), block: Some(block.clone()) });
        left = before(block);
        end = block.deals().start;
    }
    steps.push(Step { deals: 0..end, block: None });
    steps.retain(|step| !step.deals.is_empty());
    steps.reverse();
    steps
}
