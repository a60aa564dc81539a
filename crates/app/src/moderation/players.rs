//! Acts on a player, who is named by their id or registered name.

use std::time::Duration;

use hexhall_lobby::{Error, refuse, rows};
use hexhall_protocol::club::{Role, SecretLink};
use hexhall_protocol::{ErrorCode, NoticeKind, Timestamp, Uuid};
use hexhall_room::{Actor, Command};
use hexhall_store::names::ERASED;
use hexhall_store::{Account, Effect, Meta, Who};

use super::Moderator;
use crate::accounts::role;
use crate::app::App;
use crate::inbox;
use crate::jobs::Job;
use crate::secrets::{hash_password, new_secret, new_token, token_hash};

const RESET_LINK_LASTS: Duration = Duration::from_secs(24 * 3600);

fn tell(account: &Account, detail: &str) -> Effect {
    inbox::post(inbox::notice(account.id, NoticeKind::Account, Timestamp::now(), Some(detail)))
}

impl Moderator<'_> {
    /// Bans a player, or lifts their ban.
    pub async fn set_banned(&self, player: &str, banned: bool) -> Result<Account, Error> {
        let account = self.subordinate(player).await?;
        let log = self.log(if banned { "ban" } else { "unban" }, Some(account.id), None);
        self.store
            .set_banned(account.id, banned, &[log, Effect::Job(Job::Withdraw(account.id).row())])
            .await?;
        Ok(account)
    }

    /// Refuses a player's chat and labels, or allows them again.
    pub async fn set_muted(&self, player: &str, muted: bool) -> Result<Account, Error> {
        let account = self.subordinate(player).await?;
        let (action, detail) = if muted { ("mute", "muted") } else { ("unmute", "unmuted") };
        self.store
            .set_muted(account.id, muted, &[self.log(action, Some(account.id), None), tell(&account, detail)])
            .await?;
        Ok(account)
    }

    /// Gives a registered player a role, or takes theirs away. An admin may give up their own.
    pub async fn set_role(&self, player: &str, role: Option<Role>) -> Result<Account, Error> {
        self.check_admin()?;
        let account = self.find(player).await?;
        if self.who.is_some_and(|(id, _)| id != account.id) {
            self.check_rank(&account)?;
        }
        check_registered(&account)?;
        let word = role.map(<&str>::from);
        let log =
            self.log(&word.map_or("revoke".into(), |word| format!("grant_{word}")), Some(account.id), None);
        self.store.set_role(account.id, word, &[log, tell(&account, word.unwrap_or("revoked"))]).await?;
        Ok(account)
    }

    /// Removes a player's name, login and chat, and gives their id.
    pub async fn erase(&self, player: &str) -> Result<Uuid, Error> {
        self.check_admin()?;
        let id = self.subordinate(player).await?.id;
        self.store
            .erase_player(id, &[self.log("erase", Some(id), None), Effect::Job(Job::Withdraw(id).row())])
            .await?;
        Ok(id)
    }

    /// Logs a registered player out everywhere, and gives their new password.
    pub async fn reset_password(&self, player: &str) -> Result<String, Error> {
        let (account, password) = (self.subordinate(player).await?, new_secret::<8>());
        check_registered(&account)?;
        let log = self.log("reset_password", Some(account.id), None);
        self.store.set_password(account.id, &hash_password(&password)?, None, &[log]).await?;
        Ok(password)
    }

    /// A link with which a registered player sets a new password, once and within a day. The old one works till then.
    pub async fn reset_link(&self, player: &str) -> Result<SecretLink, Error> {
        let (account, key) = (self.subordinate(player).await?, new_token());
        check_registered(&account)?;
        let with = [self.log("reset_password", Some(account.id), None), tell(&account, "password_reset")];
        self.store
            .add_password_reset(
                account.id,
                token_hash(&key),
                Timestamp::now().after(RESET_LINK_LASTS).millis(),
                &with,
            )
            .await?;
        let url = self.store.meta(Meta::Url).await?.unwrap_or_default();
        Ok(SecretLink::new(format!("{url}/#reset={key}"), Some(key)))
    }

    async fn subordinate(&self, player: &str) -> Result<Account, Error> {
        let account = self.find(player).await?;
        self.check_rank(&account).map(|()| account)
    }

    fn check_rank(&self, account: &Account) -> Result<(), Error> {
        match self.who {
            Some((_, own)) if role(account) >= Some(own) => {
                refuse(ErrorCode::Forbidden, "that player's role is as high as yours")
            }
            _ => Ok(()),
        }
    }

    async fn find(&self, player: &str) -> Result<Account, Error> {
        match self.store.account(&Who::from(player)).await? {
            Some(account) => Ok(account),
            None => refuse(
                ErrorCode::NotFound,
                format!(
                    "no player has the id or registered name {player:?}; a moderator finds a guest's id with `GET /players`"
                ),
            ),
        }
    }
}

fn check_registered(account: &Account) -> Result<(), Error> {
    match account.password {
        Some(_) => Ok(()),
        None => refuse(ErrorCode::BadRequest, format!("{:?} is a guest, and has no password", account.name)),
    }
}

impl App {
    /// Takes a banned or erased player out of tournaments, and of the games that are waiting. One who is erased can
    /// never come back, and so resigns the running ones too.
    pub(crate) async fn withdraw(&self, player: Uuid) -> Result<(), Error> {
        let account = self.store.account(&Who::Id(player)).await?;
        let Some(account) = account.filter(|account| account.banned || account.name == ERASED) else {
            return Ok(());
        };
        self.withdraw_from_tournaments(player).await?;
        let command = Command::Withdraw { player: &rows::player(&account), resign: account.name == ERASED };
        let invitations = self.store.invitations(player).await?;
        for game in self.store.open_games(player).await?.into_iter().chain(invitations) {
            self.execute_as_host(game, command).await?;
        }
        Ok(())
    }

    /// For a job. It fails only if trying again could help.
    pub(crate) async fn execute_as_host(&self, game: Uuid, command: Command<'_>) -> Result<(), Error> {
        match self.rooms.execute(game, Actor::Host, command).await {
            Err(Error::Refused(refusal)) if refusal.code != ErrorCode::Unavailable => Ok(()),
            Err(error) if error.is_damage() => Ok(()),
            outcome => outcome,
        }
    }
}
