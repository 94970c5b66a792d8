//! The runner and its store, on a stage that plays no game.

mod resume;
mod shards;
mod streams;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::*;
use crate::stats::{Moments, tally};
use crate::store::files::entries;
use crate::store::{Mode, Shard, Store};

tally! {
    struct Throws {
        deals: u64,
        pips: Moments,
    }
}

/// Each deal throws a die.
#[derive(Clone, Default)]
struct Dice {
    name: &'static str,
    deals: u64,
    inputs: String,
    rows: Option<PathBuf>,
    enough: Option<u64>,
    /// The deal at which a signal arrives.
    signal: Option<(u64, Stop)>,
    /// The deal that cannot be played.
    breaks: Option<u64>,
}

fn dice(deals: u64) -> Dice {
    Dice { name: "dice", deals, ..Dice::default() }
}

impl Dice {
    fn interrupted_at(&self, deal: u64) -> Self {
        Self { signal: Some((deal, Stop::default())), ..self.clone() }
    }

    fn with_rows(self) -> Self {
        Self { rows: Some("rows.csv".into()), ..self }
    }

    /// The tally and rows of one plain run.
    fn plain(&self) -> (Throws, String) {
        let home = Home::new();
        (home.play(&self.clone().with_rows()).0.tally, home.text("rows.csv"))
    }
}

impl Stage for Dice {
    type Tally = Throws;

    fn outline(&self) -> Outline {
        let header = "deal,pips\n".to_owned();
        let form = "throws".to_owned();
        let stream = self.rows.clone().map(|path| Stream { path, header, form, force: false });
        Outline {
            streams: stream.into_iter().collect(),
            stops_early: self.enough.is_some(),
            ..Outline::new(self.name, self.deals, 7, self.inputs.clone())
        }
    }

    fn worker(&self, _: &WorkerContext) -> PlayDeal<'_, Throws> {
        Box::new(|deal, output| {
            if let Some((_, interrupt)) =
                self.signal.as_ref().filter(|signal| signal.0 == deal.number)
            {
                interrupt.request();
            }
            if self.breaks == Some(deal.number) {
                return Err(RunError::Broken("the die is lost".to_owned()).into());
            }
            let pips = deal.seed.named(&self.inputs).below(1000);
            output.tally.deals += 1;
            output.tally.pips.add(pips.into());
            let row = format!("{},{pips}\n", deal.number);
            output.rows.iter_mut().for_each(|rows| rows.extend(row.bytes()));
            Ok(())
        })
    }

    fn is_decided(&self, prefix: &Throws) -> bool {
        self.enough.is_some_and(|enough| prefix.deals >= enough)
    }
}

fn in_words(runner: &Runner) -> String {
    match runner.summary().ending {
        Some(Ending::Unplayed(gaps)) => gaps.to_string(),
        Some(Ending::Shard(end)) => end.to_string(),
        other => panic!("{other:?}"),
    }
}

/// A results folder, and what has been said about it.
struct Home {
    folder: tempfile::TempDir,
    identity: &'static str,
    threads: usize,
    heard: Arc<Mutex<String>>,
}

impl Home {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { folder, identity: "ours", threads: 1, heard: Arc::default() }
    }

    fn path(&self) -> &Path {
        self.folder.path()
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    fn store(&self) -> Store {
        let heard = self.heard.clone();
        Store::new(self.path(), self.identity, move |notice| {
            *heard.lock().unwrap() += &format!("{notice:?}\n");
        })
    }

    fn runner(&self, mode: Mode) -> Runner {
        Runner::new(1, Some(self.threads), false).unwrap().with_store(self.store(), mode)
    }

    /// With the number of deals that were really played.
    fn play(&self, stage: &Dice) -> (Played<Throws>, u64) {
        let interrupt = stage.signal.clone().map(|(_, interrupt)| interrupt).unwrap_or_default();
        let runner = self.runner(Mode::Play).stopped_by(interrupt);
        (runner.run(stage).unwrap(), runner.summary().played)
    }

    fn failure(&self, mode: Mode, stage: &Dice) -> String {
        self.runner(mode).run(stage).err().unwrap().to_string()
    }

    /// How a run of `stage` ends that is not meant to finish it.
    fn ending(&self, mode: Mode, stage: &Dice) -> String {
        let runner = self.runner(mode);
        assert!(runner.run(stage).unwrap().partial);
        in_words(&runner)
    }

    /// What was said since the last call.
    fn heard(&self) -> String {
        std::mem::take(&mut self.heard.lock().unwrap())
    }

    /// The files of all stages with this extension.
    fn files(&self, extension: &str) -> Vec<PathBuf> {
        let stages = entries(&self.path().join("blocks/stages")).unwrap();
        let files = stages.iter().flat_map(|stage| entries(stage).unwrap());
        files.filter(|file| file.extension().is_some_and(|ending| ending == extension)).collect()
    }
}
