//! Who scores how much for what, one feature at a time.

use super::super::Note;
use super::Painter;
use super::sums::{self, Term};
use crate::carcassonne::State;
use crate::carcassonne::events::{Award, RuleEvent, Subject};
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::notation::words::kind_word;
use crate::carcassonne::tally::Source;
use crate::carcassonne::tiles::{Mark, Marks, PartKind};
use crate::game::{Game, Seat, SeatSet};
use crate::grid::Segment;

/// All the awards for one thing.
pub(super) struct Scoring {
    pub(super) awards: Vec<Award>,
    pub(super) note: Note,
}

/// Tells of the awards that one move or draw has led to.
pub(super) struct Scorer<'a> {
    pub(super) painter: &'a Painter,
    /// The position after it.
    pub(super) state: &'a State,
    /// All that has followed from it.
    pub(super) events: &'a [RuleEvent],
}

impl Scorer<'_> {
    /// A feature that pays nothing is told too, since its owner will wonder why.
    pub(super) fn scorings(&self, awards: impl Iterator<Item = Award>) -> Vec<Scoring> {
        let mut groups: Vec<Vec<Award>> = Vec::new();
        for award in awards {
            match groups.iter_mut().find(|group| go_together(group[0], award)) {
                Some(group) => group.push(award),
                None => groups.push(vec![award]),
            }
        }
        groups.retain(|group| {
            matches!(group[0].subject, Subject::Feature(..))
                || group.iter().any(|award| award.points != 0)
        });
        groups.into_iter().map(|awards| Scoring { note: self.note(&awards), awards }).collect()
    }

    fn note(&self, awards: &[Award]) -> Note {
        let figures = self.figures();
        let mut sentences = self.sums(awards);
        if let Subject::Feature(root, _) = awards[0].subject {
            sentences.extend(self.outvoted(root, awards, &figures));
        }
        let marks = self.painter.marks(self.state, awards, &figures);
        Note { sentence: sentences.join(" "), marks }
    }

    /// A sentence for each different sum.
    fn sums(&self, awards: &[Award]) -> Vec<String> {
        let Painter { game, names, .. } = self.painter;
        let mut sums: Vec<(Vec<Term>, Vec<Seat>)> = Vec::new();
        for seat in Seat::all(game.players()) {
            let mut own: Vec<Award> = awards.to_vec();
            own.retain(|award| award.seat == seat);
            own.sort_by_key(|award| award.source);
            let terms = sums::terms(game, self.state, &own);
            match sums.iter_mut().find(|(known, _)| *known == terms) {
                Some((_, seats)) => seats.push(seat),
                None if own.is_empty() => {}
                None => sums.push((terms, vec![seat])),
            }
        }
        let thing = self.thing(awards[0]);
        let sentence = |(terms, seats): (Vec<Term>, Vec<Seat>)| {
            let verb = if seats.len() == 1 { "scores" } else { "each score" };
            let total: i32 = terms.iter().map(|term| term.points()).sum();
            let sum: Vec<String> = terms.iter().map(Term::to_string).collect();
            format!(
                "{} {verb} {total} for {thing}: {}.",
                names.listed(seats),
                sum.join(" + ").replace("+ -", "− ")
            )
        };
        sums.into_iter().map(sentence).collect()
    }

    /// Completes "scores 8 for ...".
    fn thing(&self, award: Award) -> String {
        match award.subject {
            Subject::Feature(root, kind) => self.feature(root, kind),
            Subject::Figure(figure) => of_figure(figure, award.source).to_owned(),
            Subject::Flock { .. } => "the flock".to_owned(),
            Subject::Goods(mark) => Marks::default().with(mark).names(&Mark::GOODS).concat(),
            Subject::Turn => "the fairy".to_owned(),
        }
    }

    fn feature(&self, root: Segment, kind: PartKind) -> String {
        let feature = self.state.features.get(root);
        if kind == PartKind::Field {
            return "a field".to_owned();
        }
        let finished = if feature.is_closed() { "a finished" } else { "an unfinished" };
        let (_, raising) = self.painter.game.marks.raising(kind);
        let extra = feature.is_raised(kind).then(|| format!(" with {}", raising.one()));
        format!("{finished} {}{}", kind_word(kind), extra.unwrap_or_default())
    }

    /// Those that stood on the board as the points were given.
    fn figures(&self) -> Vec<Figure> {
        let sent_home = self.events.iter().filter_map(|&event| {
            let RuleEvent::SentHome(figure, cause) = event else { return None };
            cause.follows_scoring().then_some(figure)
        });
        self.state.figures.iter().copied().chain(sent_home).collect()
    }

    /// Who had a meeple on the feature, and gets nothing.
    fn outvoted(&self, root: Segment, awards: &[Award], figures: &[Figure]) -> Option<String> {
        let weight = |seat: Seat| -> u8 {
            let own = figures.iter().filter(|figure| figure.seat == seat);
            let is_there = |figure: &&Figure| {
                figure.claim().is_some_and(|(segment, _)| self.state.features.root(segment) == root)
            };
            own.filter(is_there).map(|figure| figure.weight).sum()
        };
        let scorers: SeatSet = awards.iter().map(|award| award.seat).collect();
        let seats = Seat::all(self.painter.game.players());
        let losers: Vec<Seat> =
            seats.filter(|&seat| weight(seat) > 0 && !scorers.contains(seat)).collect();
        let is_tie = losers.iter().any(|&seat| weight(seat) == weight(awards[0].seat));
        let cause =
            if is_tie { "A meeple on a hill breaks the tie" } else { "The most meeples win" };
        let verb = if losers.len() == 1 { "gets" } else { "get" };
        let names = self.painter.names.listed(losers.iter().copied());
        (!losers.is_empty()).then(|| format!("{cause}, so {names} {verb} nothing."))
    }
}

/// A circus pays all the figures near it at once, and a pyramid all its acrobats.
fn go_together(first: Award, other: Award) -> bool {
    match (first.subject, other.subject) {
        _ if first.source == Source::CIRCUS || other.source == Source::CIRCUS => {
            first.source == other.source
        }
        (Subject::Figure(one), Subject::Figure(another)) if first.source == Source::ACROBATS => {
            one.place == another.place
        }
        _ => first.subject == other.subject,
    }
}

fn of_figure(figure: Figure, source: Source) -> &'static str {
    match figure.place {
        _ if source == Source::CIRCUS => "the circus",
        Place::Cloister { garden: false, missing: 0, .. } => "a finished monastery",
        Place::Cloister { garden: false, .. } => "an unfinished monastery",
        Place::Cloister { missing: 0, .. } => "a finished garden",
        Place::Cloister { .. } => "an unfinished garden",
        Place::Acrobats(_) => "a pyramid",
        Place::Castle(_) => "a castle",
        Place::Corner(..) => "a barn",
        Place::Part { .. } | Place::Tower(_) if figure.kind == FigureKind::Ringmaster => {
            "the ringmaster's bonus"
        }
        Place::Part { .. } | Place::Tower(_) => "a meeple's bonus",
    }
}
