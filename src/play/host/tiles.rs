//! The ways into the tile editor, and out of it to a game.

use serde_json::Value;

use super::Host;
use crate::games::GameKind;
use crate::input::{names_toml_file, same_name};
use crate::play::Plan;
use crate::play::editor::Draft;

impl Host {
    pub(super) fn draft(&mut self) -> Result<&mut Draft, String> {
        self.draft.as_mut().ok_or_else(|| "No set is being edited.".to_owned())
    }

    /// With the sets that it can change to.
    pub(super) fn editor(&self) -> Option<Value> {
        let draft = self.draft.as_ref()?;
        let mut json = draft.json();
        let in_play = self.game.as_ref().filter(|_| draft.drawn.is_some());
        json["setsInPlay"] = in_play.map(|game| game.set_locations()).into();
        Some(json)
    }

    fn open_draft(&mut self, kind: GameKind, set: &str) -> Result<Draft, String> {
        self.look_at_files();
        let is_in_play = |set| self.game.iter().any(|game| game.set_locations().contains(set));
        if names_toml_file(set.trim()) && !self.offer.has_set(set) && !is_in_play(&set.to_owned()) {
            return Err(format!("The file `{set}` is not on offer."));
        }
        Ok(Draft::open(kind, set, &self.folder, self.context.port)?)
    }

    pub(super) fn edit(&mut self, game: &str, set: &str) -> Result<(), String> {
        self.draft = Some(self.open_draft(GameKind::named(game, "in the editor")?, set)?);
        Ok(())
    }

    pub(super) fn mend(&mut self, set: Option<&str>) -> Result<(), String> {
        let (kind, drawn) = self.game()?.drawn_tiles()?;
        let sets = set.map_or(self.game()?.set_locations(), |set| vec![set.to_owned()]);
        let drafts = sets.iter().map(|set| self.open_draft(kind, set));
        let least_certain = drafts.max_by_key(|draft| draft.as_ref().ok().map(Draft::doubts));
        let mut draft = least_certain.ok_or("The game has no set.")??;
        draft.leave_alone(drawn);
        self.draft = Some(draft);
        Ok(())
    }

    /// `sets` with the draft, which is at `location`, in the place of its namesake or else at the end.
    fn with_draft(&self, sets: &[String], location: &str) -> Vec<String> {
        let name = self.draft.as_ref().map_or("", Draft::name);
        let place = sets.iter().position(|set| same_name(&self.offer.name_of_set(set), name));
        let mut sets = sets.to_vec();
        sets.splice(place.map_or(sets.len()..sets.len(), |at| at..at + 1), [location.to_owned()]);
        sets
    }

    /// A corrected set takes the place of its namesake on the setup screen.
    fn prefer_draft(&mut self) {
        let Some(location) = self.draft.as_ref().map(Draft::location) else { return };
        self.look_at_files();
        let sets = self.with_draft(&self.offer.form.sets, &location);
        if sets.len() == self.offer.form.sets.len() && names_toml_file(&location) {
            self.offer.form.sets = sets;
        }
    }

    pub(super) fn close_draft(&mut self) {
        self.prefer_draft();
        self.draft = None;
    }

    /// Goes on with the game at the table, or else begins one.
    pub(super) fn use_draft(&mut self) -> Result<(), String> {
        let draft = self.draft()?;
        let location = draft.publish()?;
        let kind = draft.kind;
        let is_mending = draft.drawn.is_some();
        self.prefer_draft();
        if let Some(game) = self.game.as_ref().filter(|_| is_mending) {
            let sets = self.with_draft(&game.set_locations(), &location);
            if sets == game.set_locations() {
                self.draft = None;
                return Ok(());
            }
            let (saved, seats) = game.with_sets(&sets)?;
            return Ok(self.open(&Plan { seats, table: true, ..saved.plan()? }, Some(&saved))?);
        }
        let plan = self.offer.plan_to_try(kind, |sets| self.with_draft(sets, &location))?;
        Ok(self.start(&plan, None)?)
    }
}
