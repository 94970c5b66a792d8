//! Keeps the record and the cause of each forfeit.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::arena::{DealId, Entrant, Recorder, RunError, Seating, Table};
use crate::games::Studied;
use crate::store::files::replace;

/// Inside the results folder.
pub(crate) const FORFEITS_FOLDER: &str = "forfeits";
/// The most forfeits of one run that are kept. The rest are only counted.
const MAX_KEPT: usize = 1000;

/// Files are written at once and not with their block, which a run that stops would drop.
#[derive(Default)]
pub(crate) struct ForfeitLog {
    files: OnceLock<(PathBuf, Recorder)>,
    causes: Mutex<Vec<(Entrant, u64, String)>>,
}

impl ForfeitLog {
    pub(super) fn save_in(&self, results: &Path, seed: u64) {
        let folder = results.join(FORFEITS_FOLDER);
        self.files.get_or_init(|| (folder.clone(), Recorder::new(&folder, None, seed)));
    }

    /// Keeps the forfeits of the game just played, and fails if one of them ends the run.
    #[cold]
    pub(super) fn note<G: Studied>(
        &self,
        table: &Table<'_, G>,
        deal: DealId,
        rotation: usize,
        seating: &Seating,
    ) -> Result<(), RunError> {
        for forfeit in &table.forfeits {
            let number = deal.number;
            let seat = forfeit.seat;
            let mut causes = self.causes.lock().unwrap_or_else(PoisonError::into_inner);
            if causes.len() < MAX_KEPT || forfeit.stops_run {
                causes.push((seating[seat], number, forfeit.cause.clone()));
                if let Some((folder, recorder)) = self.files.get() {
                    let stem = format!("deal-{number}-game-{rotation}-seat-{}", seat.index());
                    let text =
                        format!("{}\n\nThe end of its stderr:\n{}", forfeit.cause, forfeit.stderr);
                    std::fs::create_dir_all(folder).map_err(RunError::in_file(folder))?;
                    let heading = recorder.heading(table.game);
                    let record = table.record(recorder, &heading, number, seating, Some(forfeit));
                    for (extension, text) in [("jsonl", record), ("txt", text)] {
                        let path = folder.join(&stem).with_extension(extension);
                        replace(&path, text.as_bytes()).map_err(RunError::in_file(&path))?;
                    }
                }
            }
            if forfeit.stops_run {
                return Err(forfeit.error(self.files.get().map(|files| files.0.as_path())));
            }
        }
        Ok(())
    }

    /// The causes kept, by entrant and then in deal order.
    pub(crate) fn causes(&self) -> Vec<String> {
        let mut causes = self.causes.lock().unwrap_or_else(PoisonError::into_inner);
        causes.sort();
        causes.iter().map(|cause| cause.2.clone()).collect()
    }
}
