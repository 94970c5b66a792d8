//! The tiles under hills, which a record names although no position knows them.

use crate::carcassonne::deck::{KindId, Layer};
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::{Carcassonne, Draw, State};
use crate::game::{Event, Game};

pub(crate) fn under_hills(events: &mut [Event<Carcassonne>]) -> impl Iterator<Item = &mut KindId> {
    events.iter_mut().filter_map(|event| match event {
        Event::Draw(Draw(Drawn::Buried(kind))) => Some(kind),
        Event::Draw(_) | Event::Move(_) => None,
    })
}

impl Carcassonne {
    /// `events` as a record may tell them. A shuffle on the way takes in the tiles under hills, so
    /// one may since have been drawn.
    pub(super) fn recordable(&self, events: &[Event<Self>]) -> Vec<Event<Self>> {
        let mut events = events.to_vec();
        if under_hills(&mut events).next().is_none() {
            return events;
        }
        let mut state = Box::new(self.start().clone());
        events.iter().for_each(|event| event.apply(self, &mut state));
        let mut unseen = self.unseen_copies(&state);
        let mut drawn = Vec::new();
        for kind in under_hills(&mut events) {
            match unseen.iter().position(|other| other == kind) {
                Some(place) => drop(unseen.remove(place)),
                None => drawn.push(kind),
            }
        }
        self.bury(drawn.into_iter(), unseen);
        events
    }

    pub(crate) fn unseen_copies(&self, state: &State) -> Vec<KindId> {
        let copies = |(kind, _)| std::iter::repeat_n(kind, state.pile.count(kind).into());
        self.deck.kinds().flat_map(copies).collect()
    }

    /// Dragon tiles go last, since they may have been set aside when a hill was laid.
    pub(crate) fn bury<'a>(
        &self,
        hills: impl Iterator<Item = &'a mut KindId>,
        mut unseen: Vec<KindId>,
    ) {
        unseen.sort_by_key(|&kind| self.deck.kind(kind).layer != Layer::Land);
        hills.zip(unseen).for_each(|(hill, kind)| *hill = kind);
    }
}
