//! What entrants and the organiser can ask.

use hexhall_protocol::tournament::Format;
use hexhall_protocol::{ErrorCode, Refusal, Status, Timestamp, Uuid};

use crate::event::{Event, Who, Withdrawal};
use crate::settings::bad_request;
use crate::state::Tournament;

const MOST_BOTS: usize = 32;
/// Of each kind, so that nobody can grow a journal without end.
const MOST_ACTS: usize = 2_000;

/// What is asked of a tournament. The caller checks who may ask it; `by` is who did.
#[derive(Debug, Clone)]
#[allow(missing_docs, reason = "these are the routes under `/tournaments/{id}`")]
pub enum Command {
    /// For someone who has entered already, it checks in, or brings them back.
    Enter {
        who: Who,
        rating: i32,
    },
    Withdraw(Who, Withdrawal),
    Start,
    Correct {
        game: Uuid,
        ranks: Vec<u8>,
        by: Uuid,
    },
    Replay {
        game: Uuid,
        by: Uuid,
    },
    Pause {
        by: Uuid,
    },
    Resume {
        by: Uuid,
    },
    Cancel {
        by: Uuid,
    },
}

impl Tournament {
    /// Carries out a command. A refusal changes nothing, and nor does a repeat.
    pub fn execute(&mut self, command: Command, now: Timestamp) -> Result<(), Refusal> {
        let is_correction = matches!(command, Command::Correct { .. }) && self.status == Status::Finished;
        if self.status.is_over() && !is_correction {
            return Err(Refusal::new(ErrorCode::GameOver, "the tournament is over"));
        }
        let event = match command {
            Command::Enter { who, rating } => self.enter(who, rating, now)?,
            Command::Withdraw(who, why) => self.withdraw(who, why)?,
            Command::Start if self.status == Status::Playing => None,
            Command::Start if self.active().count() < 2 => {
                return bad_request("a tournament needs two entrants");
            }
            Command::Start => Some(self.start()),
            Command::Correct { game, ranks, by } => {
                let pairing = self.changeable_pairing(game)?;
                let seats = self.pairings[pairing].seats.len();
                if ranks.len() != seats || ranks.iter().any(|rank| !(1..=seats).contains(&usize::from(*rank)))
                {
                    return bad_request(format!(
                        "`ranks` has a place from 1 to {seats} for each of the {seats} seats"
                    ));
                }
                Some(Event::Corrected { pairing, ranks, by })
            }
            Command::Replay { game, by } => {
                Some(Event::Replayed { pairing: self.changeable_pairing(game)?, game, by })
            }
            Command::Pause { .. } if self.status == Status::Waiting => {
                return Err(Refusal::new(ErrorCode::NotStarted, "the tournament has not started"));
            }
            Command::Pause { by } => (!self.is_paused).then_some(Event::Paused { by }),
            Command::Resume { by } => self.is_paused.then_some(Event::Resumed { by }),
            Command::Cancel { by } => Some(Event::Cancelled { by: Some(by) }),
        };
        let Some(event) = event else { return Ok(()) };
        let kind = std::mem::discriminant(&event);
        if self.acts.iter().filter(|act| std::mem::discriminant(&act.event) == kind).count() >= MOST_ACTS
            && event.act().is_some()
        {
            return Err(Refusal::new(
                ErrorCode::RateLimited,
                format!("that can be done {MOST_ACTS} times in a tournament"),
            ));
        }
        self.emit(event, now);
        Ok(())
    }

    fn enter(&self, who: Who, rating: i32, now: Timestamp) -> Result<Option<Event>, Refusal> {
        let is_bot = |who| matches!(who, Who::Bot(_));
        let checked_in = is_bot(who)
            || self.settings.check_in_at().is_none_or(|at| at <= now)
            || self.status == Status::Playing;
        let known = self.entrants.iter().position(|entrant| entrant.who == who && !is_bot(who));
        match known.map(|entrant| &self.entrants[entrant]) {
            Some(entrant) if matches!(entrant.withdrawal, Some(Withdrawal::RemovedBy(_))) => {
                return Err(Refusal::new(
                    ErrorCode::Forbidden,
                    "the organiser has removed you from this tournament",
                ));
            }
            Some(entrant) if entrant.withdrawal.is_none() => {
                let is_news = checked_in && !entrant.is_checked_in;
                return Ok(known.filter(|_| is_news).map(|entrant| Event::Confirmed { entrant, checked_in }));
            }
            _ => {}
        }
        let most = self.settings.most_entrants();
        if !self.is_open(now) {
            return bad_request("entries have closed");
        }
        // Those who have withdrawn leave their places to others, up to a point.
        if self.active().count() >= most || (known.is_none() && self.entrants.len() >= 2 * most) {
            return Err(Refusal::new(
                ErrorCode::GameFull,
                format!("a tournament of this format has at most {most} entrants"),
            ));
        }
        if is_bot(who) && self.still_in().filter(|who| is_bot(*who)).count() >= MOST_BOTS {
            return Err(Refusal::new(
                ErrorCode::GameFull,
                format!("a tournament has at most {MOST_BOTS} built-in bots"),
            ));
        }
        Ok(Some(known.map_or(Event::Entered { who, rating, checked_in }, |entrant| Event::Confirmed {
            entrant,
            checked_in,
        })))
    }

    /// Of several bots of one level, it takes the last that is still in.
    fn withdraw(&self, who: Who, why: Withdrawal) -> Result<Option<Event>, Refusal> {
        let matching = (0..self.entrants.len()).filter(|entrant| self.entrants[*entrant].who == who);
        let Some(entrant) = matching.max_by_key(|entrant| self.is_active(*entrant)) else {
            return Err(Refusal::new(ErrorCode::NotFound, "that player has not entered this tournament"));
        };
        let is_news = match self.entrants[entrant].withdrawal {
            None => true,
            Some(Withdrawal::RemovedBy(_)) => false,
            Some(_) => matches!(why, Withdrawal::RemovedBy(_)),
        };
        Ok(is_news.then_some(Event::Withdrew { entrant, why }))
    }

    /// Equal ratings are seeded by lot.
    pub(crate) fn start(&self) -> Event {
        let mut seeding: Vec<usize> = self.active().collect();
        fastrand::Rng::with_seed(self.settings.seed).shuffle(&mut seeding);
        seeding.sort_by_key(|entrant| std::cmp::Reverse(self.entrants[*entrant].rating));
        Event::Started { seeding }
    }

    fn changeable_pairing(&self, game: Uuid) -> Result<usize, Refusal> {
        let Some(pairing) = self.pairings.iter().position(|pairing| pairing.game() == Some(game)) else {
            return Err(Refusal::new(ErrorCode::NotFound, "that is not a game of this tournament"));
        };
        let table = &self.tables[self.pairings[pairing].table];
        if self.settings.format == Format::Knockout && table.round < self.round {
            return bad_request("the next round of this knockout has been paired");
        }
        Ok(pairing)
    }
}
