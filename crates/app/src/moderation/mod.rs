//! What only moderators, admins and the host may do. Each act is logged in its own transaction, and running
//! servers follow within a second.

mod games;
mod players;
mod reports;

use hexhall_lobby::Error;
use hexhall_protocol::club::{LogEntry, LogPage, Role, SecretLink};
use hexhall_protocol::{ErrorCode, Refusal, Timestamp, Uuid};
use hexhall_store::{Account, Effect, LogRow, Meta, Store};

use crate::accounts::{Caller, role};
use crate::app::App;
use crate::privacy;
use crate::query::{Paging, page};

/// Someone who may moderate.
pub struct Moderator<'a> {
    pub(crate) store: &'a Store,
    /// Nobody for the host, who may do anything to anyone.
    who: Option<(Uuid, Role)>,
}

impl App {
    /// Lets a moderator or an admin act. By the time this returns, this server has followed.
    pub async fn moderate<T>(
        &self,
        caller: &Caller,
        act: impl AsyncFnOnce(Moderator<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let outcome = act(self.moderator(caller)?).await?;
        self.invalidations.catch_up().await;
        Ok(outcome)
    }

    fn moderator(&self, caller: &Caller) -> Result<Moderator<'_>, Refusal> {
        let refusal = || Refusal::new(ErrorCode::Forbidden, "only a moderator or an admin can do that");
        Moderator::of(&self.store, &caller.player()?.account).ok_or_else(refusal)
    }
}

impl<'a> Moderator<'a> {
    /// Whoever can open the database.
    pub fn host(store: &'a Store) -> Self {
        Self { store, who: None }
    }

    pub(crate) fn of(store: &'a Store, account: &Account) -> Option<Self> {
        Some(Self { store, who: Some((account.id, role(account)?)) })
    }

    /// A page of the log, newest first.
    pub async fn read_log(&self, paging: &Paging) -> Result<LogPage, Error> {
        let limit = paging.limit()?;
        let (found, next) = page(
            self.store.moderation_log(paging.cursor.unwrap_or(Uuid::max()), limit + 1).await?,
            limit,
            |row| row.id,
        );
        let people = hexhall_lobby::rows::people(
            self.store,
            found.iter().flat_map(|row| [row.actor, row.player]).flatten().collect(),
        )
        .await?;
        let entry = |row: LogRow| {
            let [actor, player] = [row.actor, row.player].map(|id| Some(people.get(id?)));
            LogEntry::new(Timestamp::from_millis(row.at), actor, row.action, player, row.game)
        };
        Ok(LogPage::new(found.into_iter().map(entry).collect(), next))
    }

    /// The link that lets a friend in, and the access key in it.
    pub async fn invite_link(&self) -> Result<SecretLink, Error> {
        self.check_admin()?;
        Ok(SecretLink::new(privacy::invite_link(self.store).await?, self.store.meta(Meta::AccessKey).await?))
    }

    /// Gives a private server a new key. Players who are in stay in.
    pub async fn replace_key(&self) -> Result<SecretLink, Error> {
        self.check_admin()?;
        privacy::replace_key(self.store, &[self.log("replace_key", None, None)]).await?;
        self.invite_link().await
    }

    pub(crate) fn check_admin(&self) -> Result<(), Refusal> {
        match self.who {
            Some((_, Role::Admin)) | None => Ok(()),
            _ => Err(Refusal::new(ErrorCode::Forbidden, "only an admin can do that")),
        }
    }

    pub(crate) fn log(&self, action: &str, player: Option<Uuid>, game: Option<Uuid>) -> Effect {
        let (at, actor) = (Timestamp::now().millis(), self.who.map(|(id, _)| id));
        Effect::Log(LogRow { id: Uuid::now_v7(), at, actor, action: action.into(), player, game })
    }
}
