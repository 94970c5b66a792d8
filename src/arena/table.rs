//! Plays single games: the one loop that every study goes through.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::bot_pool::{BotPool, Forfeit, OutsideEntrant, SeatedBot};
use super::recorder::GameLog;
use super::{Entrant, Halt, Luck, Recorder, Seating, Stop, WorkerContext};
use crate::bots::{Evaluated, Player, Profile, Request, stand_in};
use crate::chance::{Rng, Seed};
use crate::game::notation::{Heading, Notation, Origin};
use crate::game::{BySeat, Event, Game, Next, Outcome, Seat, SeatSet};

/// The time that one seat took over one game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Thinking {
    pub(crate) moves: u32,
    pub(crate) total: Duration,
    pub(crate) longest: Duration,
}

/// Whoever holds one seat.
struct Chair<'a, G: Game> {
    entrant: Option<Entrant>,
    /// For an outside bot, the stand-in that moves once `seated` is gone.
    player: Player<G>,
    rng: Rng,
    /// Whether it has an outside bot or is timed: the one test that other moves pay for.
    watched: bool,
    seated: Option<SeatedBot<'a, G>>,
    thinking: Thinking,
}

/// One thread's board and players, reused from game to game.
pub(crate) struct Table<'a, G: Evaluated> {
    pub(crate) game: &'a G,
    profiles: &'a [Profile<G>],
    chairs: BySeat<Chair<'a, G>>,
    /// The players that have been seated before but are not now.
    resting: BTreeMap<Entrant, BySeat<Option<Player<G>>>>,
    /// By entrant, or empty; so are the pools.
    outside: Vec<Option<&'a OutsideEntrant<G>>>,
    pools: Vec<Option<BotPool<'a, G>>>,
    /// Whether a game goes on after a forfeit. If not, the run stops.
    allows_forfeits: bool,
    legal: Vec<G::Move>,
    stop: &'a Stop,
    log: Option<&'a GameLog>,
    /// Of its records, once it has written one.
    heading: Option<Heading>,
    /// Whether the next games read the clock at every move.
    pub(crate) timed: bool,
    /// The final position, after a game.
    pub(crate) state: Box<G::State>,
    /// What happened in the last call of `play` or `play_on`.
    pub(crate) events: Vec<Event<G>>,
    /// The seats given up in that call. Only outside bots forfeit.
    pub(crate) forfeits: Vec<Forfeit>,
}

impl<'a, G: Evaluated> Table<'a, G> {
    pub(crate) fn new(game: &'a G, profiles: &'a [Profile<G>], context: &'a WorkerContext) -> Self {
        let empty_chair = |_| Chair {
            entrant: None,
            player: stand_in(),
            rng: Seed::new(0).rng(),
            watched: false,
            seated: None,
            thinking: Thinking::default(),
        };
        Self {
            game,
            profiles,
            chairs: BySeat::from_fn(empty_chair),
            resting: BTreeMap::new(),
            outside: Vec::new(),
            pools: Vec::new(),
            allows_forfeits: false,
            legal: Vec::new(),
            stop: &context.stop,
            log: context.log.as_ref(),
            heading: None,
            timed: false,
            state: Box::new(game.start().clone()),
            events: Vec::new(),
            forfeits: Vec::new(),
        }
    }

    /// The same table, at which outside bots move for the entrants that `outside` has. The caller
    /// must account for their [`forfeits`](Self::forfeits).
    pub(crate) fn with(mut self, outside: &'a [Option<OutsideEntrant<G>>]) -> Self {
        self.outside = outside.iter().map(Option::as_ref).collect();
        self.allows_forfeits = true;
        self
    }

    /// The same table, at which `bot`, if any, moves for `entrant` and may not forfeit.
    pub(crate) fn with_one(mut self, entrant: Entrant, bot: Option<&'a OutsideEntrant<G>>) -> Self {
        self.outside = vec![None; entrant.index()];
        self.outside.push(bot);
        self
    }

    /// Drops the resting players of all other entrants. A table otherwise keeps every player that
    /// it has seated.
    pub(crate) fn keep_only(&mut self, entrants: &[Entrant]) {
        self.resting.retain(|entrant, _| entrants.contains(entrant));
    }

    /// Ends the copies of its outside bots. The next game starts new ones.
    pub(crate) fn close_pools(&mut self) {
        self.pools.iter_mut().flatten().for_each(BotPool::close);
        self.pools.clear();
    }

    /// Starts one copy of each outside bot the first time, so that one that cannot start is found
    /// out before any game.
    #[inline]
    fn open_pools(&mut self) -> Result<(), Halt> {
        while let Some(&entrant) = self.outside.get(self.pools.len()) {
            let pool = entrant.map(|entrant| BotPool::open(entrant, self.game, self.stop));
            self.pools.push(pool.transpose()?);
        }
        Ok(())
    }

    /// Plays a whole game.
    pub(crate) fn play(&mut self, seating: &Seating, luck: &Luck<G>) -> Result<Outcome, Halt>
    where
        G: Notation,
    {
        self.state.as_mut().clone_from(self.game.start());
        let outcome = self.play_on(seating, luck)?;
        if let Some(log) = self.log {
            self.write_down(log, seating);
        }
        Ok(outcome)
    }

    #[cold]
    fn write_down(&mut self, log: &GameLog, seating: &Seating)
    where
        G: Notation,
    {
        let heading = self.heading.take().unwrap_or_else(|| log.recorder.heading(self.game));
        let line = self.record(&log.recorder, &heading, log.deal.get(), seating, None);
        log.lines.borrow_mut().push_str(&line);
        self.heading = Some(heading);
    }

    /// The line for the game just played: all of it, or only `up_to` one of its forfeits.
    pub(crate) fn record(
        &self,
        recorder: &Recorder,
        heading: &Heading,
        deal: u64,
        seating: &Seating,
        up_to: Option<&Forfeit>,
    ) -> String
    where
        G: Notation,
    {
        let name = |seat| self.profiles[seating[seat].index()].name.clone();
        let origin = Origin {
            source: recorder.source.clone(),
            deal: Some(deal),
            seats: Seat::all(self.game.players()).map(name).collect(),
            forfeit: up_to.or(self.forfeits.first()).map(|forfeit| forfeit.seat.index()),
        };
        let end = up_to.map_or(self.events.len(), |forfeit| forfeit.events);
        heading.write(self.game, &origin, &self.events[..end])
    }

    /// Whether its games are being recorded, which only whole ones can be.
    pub(crate) fn is_recorded(&self) -> bool {
        self.log.is_some()
    }

    /// Plays from `self.state` to the end. Outside bots play only whole games.
    pub(crate) fn play_on(&mut self, seating: &Seating, luck: &Luck<G>) -> Result<Outcome, Halt> {
        self.open_pools()?;
        self.events.clear();
        self.forfeits.clear();
        for seat in Seat::all(self.game.players()) {
            self.seat(seat, seating[seat], luck)?;
        }
        while let Some(seat) = self.play_unwatched(&luck.deal)? {
            self.make_watched_move(seat)?;
        }
        // A search that was cut short may have made the last move.
        self.stop.check()?;
        Ok(self.finish(seating, luck))
    }

    /// Plays until the game is over or a watched seat is to move, and returns that seat.
    fn play_unwatched(&mut self, deal: &G::Deal) -> Result<Option<Seat>, Halt> {
        let Self { game, state, chairs, events, stop, .. } = self;
        let game = *game;
        let state = &mut **state;
        let stop = stop.watch();
        game.cpu().run(
            #[inline(always)]
            move |_| {
                loop {
                    let seat = match game.next(state) {
                        Next::Move(seat) => seat,
                        Next::Over => return Ok(None),
                        Next::Draw => {
                            let draw = game.dealt(state, deal);
                            game.resolve_inline(state, draw);
                            events.push(Event::Draw(draw));
                            continue;
                        }
                    };
                    stop()?;
                    let chair = &mut chairs[seat];
                    if chair.watched {
                        return Ok(Some(seat));
                    }
                    let choice = chair.player.choose(game, game.view(state, seat), &mut chair.rng);
                    events.push(Event::Move(choice));
                    game.play_inline(state, choice);
                }
            },
        )
    }

    #[cold]
    fn make_watched_move(&mut self, seat: Seat) -> Result<(), Halt> {
        let game = self.game;
        let view = self.game.view(&self.state, seat);
        game.moves(view, &mut self.legal);
        let stopped = &|| self.stop.is_requested();
        let request = Request { game, view, events: &self.events, moves: &self.legal, stopped };
        let choice = self.chairs[seat].ask(seat, &request, &mut self.forfeits)?;
        if let Some(forfeit) = self.forfeits.first().filter(|_| !self.allows_forfeits) {
            return Err(forfeit.refusal().into());
        }
        self.events.push(Event::Move(choice));
        game.play(&mut self.state, choice);
        Ok(())
    }

    /// The time that `seat` took in the last game, if that was timed.
    pub(crate) fn thinking(&self, seat: Seat) -> Thinking {
        self.chairs[seat].thinking
    }

    /// The seats that were given up in the last game.
    #[inline]
    pub(crate) fn forfeited(&self) -> SeatSet {
        self.forfeits.iter().map(|forfeit| forfeit.seat).collect()
    }

    fn seat(&mut self, seat: Seat, entrant: Entrant, luck: &Luck<G>) -> Result<(), Halt> {
        let chair = &mut self.chairs[seat];
        if chair.entrant != Some(entrant) {
            let rested = self.resting.get_mut(&entrant).and_then(|players| players[seat].take());
            let player = rested.unwrap_or_else(|| {
                self.profiles[entrant.index()].player(self.game, self.stop.0.clone())
            });
            let leaving = std::mem::replace(&mut chair.player, player);
            if let Some(last) = chair.entrant.replace(entrant) {
                self.resting.entry(last).or_default()[seat] = Some(leaving);
            }
        }
        chair.rng = luck.bots.child(seat.index() as u64).rng();
        chair.thinking = Thinking::default();
        chair.watched = self.timed;
        chair.seated = None;
        if let Some(Some(pool)) = self.pools.get_mut(entrant.index()) {
            let seated = chair.seated.insert(pool.take(luck.bots, self.game, self.stop)?);
            seated.bot.begin(seat);
            chair.watched = true;
        }
        Ok(())
    }

    fn finish(&mut self, seating: &Seating, luck: &Luck<G>) -> Outcome {
        let players = self.game.players();
        let outcome = without(self.game.outcome(&self.state), self.forfeited(), players);
        for seat in Seat::all(players) {
            if let Some(Some(pool)) = self.pools.get_mut(seating[seat].index())
                && let Some(mut seated) = self.chairs[seat].seated.take()
            {
                seated.bot.end(&self.events, &outcome);
                pool.put_back(seated, luck.bots);
            }
        }
        outcome
    }
}

impl<G: Evaluated> Drop for Table<'_, G> {
    fn drop(&mut self) {
        self.close_pools();
    }
}

impl<G: Game> Chair<'_, G> {
    fn ask(
        &mut self,
        seat: Seat,
        request: &Request<'_, G>,
        forfeits: &mut Vec<Forfeit>,
    ) -> Result<G::Move, Halt> {
        let asked = Instant::now();
        let answer = match &mut self.seated {
            Some(seated) => seated.bot.choose(request, &mut self.rng),
            None => Ok(self.player.choose(request.game, request.view, &mut self.rng)),
        };
        let taken = asked.elapsed();
        let thinking = &mut self.thinking;
        thinking.moves += 1;
        thinking.total += taken;
        thinking.longest = thinking.longest.max(taken);
        answer.or_else(|fault| {
            let seated = self.seated.take().expect("only an outside bot has faults");
            forfeits.push(seated.forfeit(fault, seat, request.events.len())?);
            self.watched = false;
            Ok(self.player.choose(request.game, request.view, &mut self.rng))
        })
    }
}

/// A seat that forfeits cannot win. If it would have won alone, the best score of the rest does.
#[inline]
fn without(mut outcome: Outcome, forfeited: SeatSet, players: usize) -> Outcome {
    forfeited.iter().for_each(|seat| outcome.winners.remove(seat));
    if outcome.winners.is_empty() {
        let rest = Seat::all(players).filter(|&seat| !forfeited.contains(seat));
        let top = rest.clone().map(|seat| outcome.scores[seat]).max();
        outcome.winners = rest.filter(|&seat| Some(outcome.scores[seat]) == top).collect();
    }
    outcome
}
