//! Opponents that the caller plays, as one policy over all the games in which they are to move.

use super::Terms;
use super::episode::{Change, EMPTY_DEALS, Episode, no_choice};
use crate::binding::Bound;
use crate::input::InputError;

/// Given observations and their masks, it gives an action for each, or `None` to stop the step.
pub type Policy<'a> = &'a mut dyn FnMut(Vec<i8>, Vec<i8>) -> Option<Vec<i64>>;

/// Until the agent is to move in every game that has not ended. It says whether it was not stopped.
fn let_it_move<G: Bound>(
    episodes: &mut [Episode<G>],
    terms: &Terms<G>,
    policy: Policy<'_>,
) -> Result<bool, InputError> {
    let size = terms.layout.size();
    let width = terms.layout.actions;
    loop {
        let mut waiting: Vec<_> =
            episodes.iter_mut().filter(|game| game.awaits_a_rival()).collect();
        if waiting.is_empty() {
            return Ok(true);
        }
        let [mut cells, mut masks] = [size, width].map(|each| vec![0; waiting.len() * each]);
        let rooms = cells.chunks_exact_mut(size).zip(masks.chunks_exact_mut(width));
        waiting.iter().zip(rooms).for_each(|(episode, room)| episode.observe(terms, room));
        let Some(actions) = policy(cells, masks) else { return Ok(false) };
        if actions.len() != waiting.len() {
            let fault = format!("{} actions for {} observations", actions.len(), waiting.len());
            return Err(InputError::new(fault).at("the opponent"));
        }
        for (episode, action) in waiting.iter_mut().zip(actions) {
            episode.menu.check(action).map_err(|fault| fault.at("the opponent"))?;
            episode.take(terms, action as usize, &mut []);
        }
    }
}

/// The same for games that are `fresh`, of which one that ends without the agent is dealt again.
pub(super) fn begin<G: Bound>(
    episodes: &mut [Episode<G>],
    fresh: &[bool],
    terms: &Terms<G>,
    policy: Policy<'_>,
) -> Result<bool, InputError> {
    for _ in 0..EMPTY_DEALS {
        if !let_it_move(episodes, terms, policy)? {
            return Ok(false);
        }
        let empty =
            episodes.iter_mut().zip(fresh).filter(|(game, fresh)| **fresh && game.has_ended());
        let dealt = empty.map(|(episode, _)| episode.begin_next(terms, &mut []));
        if InputError::collect(dealt)?.is_empty() {
            return Ok(true);
        }
    }
    Err(no_choice())
}

/// [`Episode::act`] for every game, with the policy's moves between its parts.
pub(super) fn act<G: Bound>(
    episodes: &mut [Episode<G>],
    actions: &[i64],
    terms: &Terms<G>,
    policy: Policy<'_>,
) -> Result<Option<Vec<Change>>, InputError> {
    let mut fresh: Vec<bool> = episodes.iter().map(Episode::has_ended).collect();
    for (episode, &action) in episodes.iter_mut().zip(actions).filter(|(game, _)| !game.has_ended())
    {
        episode.take(terms, action as usize, &mut []);
    }
    if !let_it_move(episodes, terms, policy)? {
        return Ok(None);
    }
    let mut changes = Vec::new();
    for (episode, is_fresh) in episodes.iter_mut().zip(&mut fresh) {
        let actor = episode.seat;
        let change = if *is_fresh {
            episode.restart(terms, &mut [])
        } else {
            episode.settle(terms, actor, &mut [])
        }?;
        *is_fresh |= !change.last_seen.is_empty();
        changes.push(change);
    }
    Ok(begin(episodes, &fresh, terms, policy)?.then_some(changes))
}
