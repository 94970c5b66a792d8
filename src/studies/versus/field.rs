//! The bots of a match. Those that behave alike are one entrant.

use crate::arena::Entrant;
use crate::bots::{BotFactory, BotSpec, Profile, ProgramFactory, Timeouts};
use crate::games::Studied;
use crate::input::{InputError, same_name};

/// What a move of an outside program is taken to cost, in random moves.
const PROGRAM_COST: u64 = 5_000;
/// The same for a Rust bot of another crate.
const RUST_BOT_COST: u64 = 100;

/// A bot as it was listed.
pub(crate) struct Contender<G: Studied> {
    /// For a bot that is not ours: its name, and the `random` that finishes its forfeits.
    pub(crate) profile: Profile<G>,
    pub(crate) factory: Option<Box<dyn BotFactory<G>>>,
    /// The keys of its bot file, apart from the name. Without them it is like no other.
    pub(crate) behaviour: Option<toml::Table>,
    pub(crate) cost: u64,
    /// Of an outside program's files.
    pub(crate) fingerprint: Option<String>,
}

impl<G: Studied> Contender<G> {
    pub(crate) fn new(spec: &BotSpec, timeouts: Timeouts) -> Result<Self, InputError> {
        let profile = Profile::new(&spec.stand_in())?;
        if let Some((number, bot)) = &spec.in_process {
            let factory = bot.factory(G::NAME).downcast().expect("it is made for this game");
            let behaviour = Some(
                [("in_process".into(), (*number as i64).into())]
                    .into_iter()
                    .collect::<toml::Table>(),
            );
            let factory = Some(*factory);
            return Ok(Self { profile, factory, behaviour, cost: PROGRAM_COST, fingerprint: None });
        }
        let Some(program) = spec.program.clone() else {
            let behaviour = Some(profile.behaviour());
            let cost = profile.cost();
            return Ok(Self { profile, factory: None, behaviour, cost, fingerprint: None });
        };
        let behaviour = Some(program.keys());
        let factory = ProgramFactory::new(program, timeouts);
        let fingerprint = Some(factory.fingerprint());
        let factory = Some(Box::new(factory) as _);
        Ok(Self { profile, factory, behaviour, cost: PROGRAM_COST, fingerprint })
    }

    pub(crate) fn rust_bot(
        name: &str,
        factory: Box<dyn BotFactory<G>>,
    ) -> Result<Self, InputError> {
        let mut profile = Profile::new(&BotSpec::parse("random", "".as_ref())?)?;
        name.clone_into(&mut profile.name);
        let factory = Some(factory);
        Ok(Self { profile, factory, behaviour: None, cost: RUST_BOT_COST, fingerprint: None })
    }
}

/// Each bot's name and entrant. Entrants are numbered in order of first mention.
pub(super) fn enter<G: Studied>(contenders: &[Contender<G>]) -> Vec<(String, Entrant)> {
    let mut listed = Vec::new();
    let mut behaviours = Vec::new();
    for Contender { profile, behaviour, .. } in contenders {
        let twin = behaviours.iter().position(|&other| behaviour.is_some() && other == behaviour);
        listed.push((profile.name.clone(), Entrant(twin.unwrap_or(behaviours.len()) as u16)));
        behaviours.extend(twin.is_none().then_some(behaviour));
    }
    tell_apart(&mut listed);
    listed
}

/// A bot in a stored experiment.
pub(crate) fn stored_bot(name: &str, behaviour: &Option<toml::Table>) -> toml::Value {
    let mut keys = toml::Table::new();
    keys.insert("name".to_owned(), name.into());
    keys.extend(behaviour.clone().unwrap_or_default());
    keys.into()
}

/// Numbers the bots that share a name but not their behaviour: `mine #1`, `mine #2`.
fn tell_apart(listed: &mut [(String, Entrant)]) {
    // A numbered name may itself be taken, so this goes on until none is.
    loop {
        let before = listed.to_vec();
        for (name, entrant) in listed.iter_mut() {
            if before.iter().any(|other| same_name(&other.0, name) && other.1 != *entrant) {
                let place = before.iter().take_while(|other| other.1 != *entrant).count();
                *name = format!("{name} #{}", place + 1);
            }
        }
        if before == listed {
            return;
        }
    }
}
