//! Writes down the games of a stage as they are played.

use std::path::{Path, PathBuf};

use super::{DealId, Halt, Output, RunError, Seating, Stage, Stop, Stream};
use crate::game::notation::{Heading, Notation, Origin};
use crate::game::{Event, Seat, Setup};

pub(crate) struct Recorder {
    path: PathBuf,
    heading: Heading,
    /// By entrant.
    names: Vec<String>,
    seed: u64,
}

impl Recorder {
    /// The folder of `path` must exist, since the paths of tile sets start from it.
    pub(crate) fn new<G: Notation>(
        path: &Path,
        game: &G,
        setup: &Setup,
        names: Vec<String>,
        seed: u64,
    ) -> Self {
        let heading = Heading::new(game, &setup.sets, path.parent().unwrap_or(Path::new("")));
        Self { path: path.to_owned(), heading, names, seed }
    }

    pub(crate) fn stream(&self) -> Stream {
        let path = std::path::absolute(&self.path).unwrap_or_else(|_| self.path.clone());
        Stream { path, header: String::new(), form: serde_json::json!(self.heading).to_string() }
    }

    /// The line for one game, as far as `events` go.
    pub(crate) fn line<G: Notation>(
        &self,
        game: &G,
        deal: DealId,
        seating: &Seating,
        events: &[Event<G>],
        forfeit: Option<Seat>,
    ) -> Vec<u8> {
        let name = |seat| self.names[seating[seat].index()].clone();
        let origin = Origin {
            source: format!("played by Bellwether with seed {}", self.seed),
            deal: Some(deal.number),
            seats: Seat::all(game.players()).map(name).collect(),
            forfeit: forfeit.map(Seat::index),
        };
        self.heading.write(game, &origin, events).into_bytes()
    }

    /// Plays one deal alone and returns its records. They must be the stage's first stream.
    pub(crate) fn play_again<S: Stage>(&self, stage: &S, deal: u64) -> Result<Vec<u8>, RunError> {
        let rows = vec![Vec::new(); stage.streams().len()];
        let (stop, mut output) = (Stop::default(), Output { tally: S::Tally::default(), rows });
        let deal = DealId::new(self.seed, &stage.name(), deal);
        match stage.play(&mut stage.worker(&stop), deal, &mut output) {
            Ok(()) => Ok(output.rows.swap_remove(0)),
            Err(Halt::Failed(error)) => Err(*error),
            Err(Halt::Stopped) => Err(RunError::Broken("stopped before the deal ended".to_owned())),
        }
    }
}
