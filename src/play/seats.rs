//! Who sits in a seat: a person, a built-in bot or a program.

use std::path::Path;

use super::Context;
use super::prompt::Hosted;
use crate::bots::{
    BotFactory, BotFault, BotSpec, GameInProgress, OutsideBot, Player, Profile, ProgramFactory,
    Request, StartError, Timeouts,
};
use crate::game::Seat;
use crate::input::{InputError, plain, same_name};
use crate::viewer::{MAX_NAME_CHARACTERS, PERSON};

/// Generous, since one person waits for one game.
const TIMEOUTS: Timeouts = Timeouts { start: 60.0, each_move: 60.0 };

/// The name, which may be empty, if `seat` is `person` or `person:NAME`.
pub(super) fn person_named(seat: &str) -> Option<&str> {
    let (kind, name) = seat.split_once(':').unwrap_or((seat, ""));
    same_name(kind.trim(), PERSON).then_some(name.trim())
}

pub(super) struct Occupant<G: Hosted> {
    /// What a new record calls it.
    pub(super) name: String,
    kind: Kind<G>,
}

enum Kind<G: Hosted> {
    Person,
    BuiltIn(Player<G>),
    /// Its process is started when it is next asked, if there is none.
    Program(Box<ProgramFactory>, Option<Box<dyn OutsideBot<G>>>),
}

impl<G: Hosted> Occupant<G> {
    pub(super) fn new(text: &str, game: &G, context: &Context) -> Result<Self, InputError> {
        if let Some(name) = person_named(text) {
            if name.chars().count() > MAX_NAME_CHARACTERS {
                let fault = format!("a name has at most {MAX_NAME_CHARACTERS} characters");
                return Err(InputError::new(fault));
            }
            let name = if name.is_empty() { PERSON.to_owned() } else { plain(name) };
            return Ok(Self::person(name));
        }
        let spec = BotSpec::parse(text, Path::new("")).map_err(|fault| {
            InputError::new(format!("{fault}\na seat is `person`, `person:NAME` or a bot"))
        })?;
        let profile = Profile::<G>::new(&spec.stand_in())?;
        let kind = match spec.program {
            Some(program) => Kind::Program(Box::new(ProgramFactory::new(program, TIMEOUTS)), None),
            None => Kind::BuiltIn(profile.player(game, context.stop.clone())),
        };
        Ok(Self { name: plain(&spec.name), kind })
    }

    pub(super) fn person(name: String) -> Self {
        Self { name, kind: Kind::Person }
    }

    pub(super) fn is_person(&self) -> bool {
        matches!(self.kind, Kind::Person)
    }

    /// Starts its program, if it has one that is not running.
    pub(super) fn wake(&mut self, game: &G, seat: Seat, context: &Context) -> Result<(), String> {
        let Kind::Program(factory, running @ None) = &mut self.kind else { return Ok(()) };
        let started = BotFactory::<G>::start(&**factory, game, &|| context.is_stopped());
        let mut bot = started.map_err(|error| match error {
            StartError::Missing(cause) => format!("bot `{}` cannot start: it {cause}", self.name),
            StartError::Changed(change) => format!(
                "bot `{}` has changed since the game began: {change}. Start `bellwether play` again",
                self.name
            ),
            StartError::Fault(fault) => failure(&self.name, fault),
        })?;
        bot.begin(seat);
        *running = Some(bot);
        Ok(())
    }

    /// A bot's move. The reason for a failure may quote the bot, and so its secrets.
    pub(super) fn choose(
        &mut self,
        session: &GameInProgress<G>,
        seat: Seat,
        context: &Context,
    ) -> Result<G::Move, String> {
        let game = session.game();
        let mut rng = session.bot_rng();
        let (view, moves) = session.decision().map_err(|fault| fault.to_string())?;
        self.wake(game, seat, context)?;
        let stopped = &|| context.is_stopped();
        let request = Request { game, view, events: session.history(), moves: &moves, stopped };
        let choice = match &mut self.kind {
            Kind::BuiltIn(player) => Ok(player.choose(game, view, &mut rng)),
            Kind::Program(_, Some(bot)) => bot.choose(&request, &mut rng),
            Kind::Program(_, None) | Kind::Person => unreachable!("only a bot that runs is asked"),
        };
        choice.map_err(|fault| {
            self.forget();
            failure(&self.name, fault)
        })
    }

    /// Ends its program, since the protocol cannot take a move back.
    pub(super) fn forget(&mut self) {
        if let Kind::Program(_, running) = &mut self.kind {
            running.take().iter_mut().for_each(|bot| bot.shut_down());
        }
    }

    pub(super) fn game_over(&mut self, session: &GameInProgress<G>) {
        if let Kind::Program(_, Some(bot)) = &mut self.kind {
            bot.end(session.history(), &session.outcome());
        }
        self.forget();
    }
}

fn failure(name: &str, fault: BotFault) -> String {
    match fault {
        BotFault::Stopped => format!("bot `{name}` was interrupted"),
        BotFault::Failed { cause, stderr } => {
            format!("bot `{name}` {cause}\n{stderr}").trim_end().to_owned()
        }
    }
}
