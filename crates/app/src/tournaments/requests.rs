//! What people ask of a tournament, and who may ask it.

use hexhall_lobby::{Error, refuse, rows};
use hexhall_protocol::tournament::NewTournament;
use hexhall_protocol::{ErrorCode, Refusal, Status, Uuid, Visibility};
use hexhall_room::stored::{People, Word, write_terms};
use hexhall_room::{Terms, check_player, check_terms};
use hexhall_store::{Account, TournamentRow};
use hexhall_tournament::{Command, Settings, Who, Withdrawal};

use super::journal::{Loaded, Work};
use crate::accounts::role;
use crate::app::App;
use crate::ratings::model::FIRST_RATING;
use crate::{names, ratings};

/// Waiting or running, for one organiser.
const MOST_ORGANISED: u32 = 20;
/// The same for one entrant.
const MOST_ENTERED: u32 = 100;
/// Seeds the built-in bots, which have no ratings, in the order of their levels.
const RATING_A_LEVEL: i32 = 200;

/// What a tournament's organiser, or a moderator, can do.
#[derive(Debug, Clone)]
#[allow(missing_docs, reason = "these are the routes under `/tournaments/{id}`")]
pub enum OrganiserAct {
    AddBot(u8),
    Start,
    Pause,
    Resume,
    Cancel,
    Correct(Uuid, Vec<u8>),
    Replay(Uuid),
}

fn check_organiser(loaded: &Loaded, account: &Account) -> Result<(), Refusal> {
    match loaded.row.organiser == account.id || role(account).is_some() {
        true => Ok(()),
        false => Err(Refusal::new(ErrorCode::Forbidden, "only the tournament's organiser can do that")),
    }
}

impl App {
    /// Opens a tournament for entries, and gives its id.
    pub async fn create_tournament(
        &self,
        organiser: &Account,
        mut new: NewTournament,
    ) -> Result<Uuid, Error> {
        if organiser.password.is_none() {
            return refuse(
                ErrorCode::Forbidden,
                "a tournament needs a registered organiser; register or log in first",
            );
        }
        new.name = names::label("name", &new.name, organiser.muted)?;
        let mut terms = Terms {
            visibility: new.visibility.unwrap_or(Visibility::Public),
            rated: new.rated,
            ..Terms::new(new.rules.clone(), new.clock)
        };
        let (now, seats);
        (now, (terms.rules, seats)) = (self.clock.now(), check_terms(&terms)?);
        if seats > 2 && !terms.rules.is_standard() {
            return refuse(
                ErrorCode::BadRequest,
                "`rules`: tables of three or more need the standard start, as some may be smaller",
            );
        }
        let settings = Settings::new(&new, seats, now, fastrand::u64(..))?;
        let organised = self
            .store
            .open_tournaments(organiser.id)
            .await?
            .iter()
            .filter(|(_, by)| *by == organiser.id)
            .count();
        if self.config.limit(MOST_ORGANISED).is_some_and(|most| organised >= most as usize) {
            return refuse(
                ErrorCode::RateLimited,
                format!("you organise {MOST_ORGANISED} unfinished tournaments; cancel one first"),
            );
        }
        self.limits.tournaments.spend(organiser.id)?;
        let mut loaded = Loaded::new(TournamentRow {
            id: Uuid::new_v4(),
            created_at: now.millis(),
            organiser: organiser.id,
            listed: (terms.visibility == Visibility::Public).into(),
            terms: write_terms(&terms),
            settings: serde_json::to_string(&settings).unwrap_or_default(),
            status: Status::Waiting.word().into(),
            round: 0,
            entrants: 0,
        })?;
        loaded.state.create(now);
        self.commit_tournament(&mut loaded, &[]).await.map(|()| loaded.row.id)
    }

    /// Enters a player. For one who has entered, it checks them in, or brings them back.
    pub async fn enter_tournament(&self, id: Uuid, account: &Account) -> Result<(), Error> {
        self.limits.entries.spend(account.id)?;
        if let Some(most) = self.config.limit(MOST_ENTERED) {
            let open = self.store.open_tournaments(account.id).await?;
            if open.len() >= most as usize && !open.iter().any(|(other, _)| *other == id) {
                return refuse(
                    ErrorCode::RateLimited,
                    format!("you have entered {most} unfinished tournaments"),
                );
            }
        }
        let terms = Loaded::find(&self.store, id).await?.terms;
        check_player(&rows::player(account), &terms)?;
        let rating =
            ratings::strength(&self.store, account.id, &terms, self.clock.now()).await?.round() as i32;
        let command = |_: &Loaded| Ok(Command::Enter { who: Who::Person(account.id), rating });
        self.change_tournament(id, Work::Command(&command)).await.map(drop)
    }

    /// Withdraws the caller, or for the organiser removes a player or a bot, who then also resigns their games.
    pub async fn leave_tournament(&self, id: Uuid, account: &Account, player: &str) -> Result<(), Error> {
        let bot = (1..=u8::MAX).find(|level| People::bot(*level).id == player.parse().ok());
        let who = match bot {
            Some(level) => Who::Bot(level),
            None => Who::Person(self.history.account(player).await?.id),
        };
        let command = |loaded: &Loaded| {
            let why = match who == Who::Person(account.id) {
                true => Withdrawal::Own,
                false => check_organiser(loaded, account).map(|()| Withdrawal::RemovedBy(account.id))?,
            };
            Ok(Command::Withdraw(who, why))
        };
        self.change_tournament(id, Work::Command(&command)).await.map(drop)
    }

    /// Carries out an act of the organiser's. By the time this returns, the first games that it allows have started.
    pub async fn organise(&self, id: Uuid, account: &Account, act: OrganiserAct) -> Result<(), Error> {
        let by = account.id;
        let command = |loaded: &Loaded| {
            check_organiser(loaded, account)?;
            Ok(match act.clone() {
                OrganiserAct::AddBot(level) => {
                    check_player(&People::bot(level), &loaded.terms)?;
                    Command::Enter {
                        who: Who::Bot(level),
                        rating: FIRST_RATING as i32 + RATING_A_LEVEL * (i32::from(level) - 3),
                    }
                }
                OrganiserAct::Start => Command::Start,
                OrganiserAct::Pause => Command::Pause { by },
                OrganiserAct::Resume => Command::Resume { by },
                OrganiserAct::Cancel => Command::Cancel { by },
                OrganiserAct::Correct(game, ranks) => Command::Correct { game, ranks, by },
                OrganiserAct::Replay(game) => Command::Replay { game, by },
            })
        };
        self.change_tournament(id, Work::Command(&command)).await?;
        // The act is stored. If this fails, the runner does the same in a moment.
        let _ = self.change_tournament(id, Work::Advance).await;
        Ok(())
    }

    /// For a player who is banned or erased.
    pub(crate) async fn withdraw_from_tournaments(&self, player: Uuid) -> Result<(), Error> {
        for (id, _) in self.store.open_tournaments(player).await? {
            let command = |_: &Loaded| Ok(Command::Withdraw(Who::Person(player), Withdrawal::Own));
            match self.change_tournament(id, Work::Command(&command)).await {
                // They may only be its organiser, and a moderator can run it in their place.
                Err(Error::Refused(refusal)) if refusal.code != ErrorCode::Unavailable => {}
                outcome => _ = outcome?,
            }
        }
        Ok(())
    }
}
