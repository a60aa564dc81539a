//! What only the host may do. Each works on the database, and running servers follow within a second.

use hexhall_lobby::{Error, naming, refuse, rows};
use hexhall_protocol::{ErrorCode, Uuid};
use hexhall_room::{Actor, Command};
use hexhall_store::names::ERASED;
use hexhall_store::{Account, Store, Who};

use crate::app::App;
use crate::jobs::Job;
use crate::secrets::{hash_password, new_secret};

/// Bans the player with this id or registered name, or lifts their ban.
pub async fn set_banned(store: &Store, player: &str, banned: bool) -> Result<Account, Error> {
    let account = find(store, player).await?;
    store.set_banned(account.id, banned, &[&Job::Withdraw(account.id).row()]).await?;
    Ok(account)
}

/// Removes a player's name, login and chat, and gives their id.
pub async fn erase(store: &Store, player: &str) -> Result<Uuid, Error> {
    let account = find(store, player).await?;
    store.erase_player(account.id, &[&Job::Withdraw(account.id).row()]).await?;
    Ok(account.id)
}

/// Logs a registered player out everywhere, and gives their new password.
pub async fn reset_password(store: &Store, player: &str) -> Result<String, Error> {
    let (account, password) = (find(store, player).await?, new_secret::<8>());
    if account.password.is_none() {
        return refuse(ErrorCode::BadRequest, format!("{:?} is a guest, and has no password", account.name));
    }
    store.set_password(account.id, &hash_password(&password)?, None).await?;
    Ok(password)
}

/// Deletes the game with this id or code, and gives its id.
pub async fn delete_game(store: &Store, name: &str) -> Result<Uuid, Error> {
    let game = naming::resolve(store, name).await?;
    if store.delete_game(game).await? { Ok(game) } else { Err(naming::no_such_game()) }
}

impl App {
    /// Takes a banned or erased player out of the games that are waiting. One who is erased can never come back, and
    /// so resigns the running ones too.
    pub(crate) async fn withdraw(&self, player: Uuid) -> Result<(), Error> {
        let account = self.store.account(&Who::Id(player)).await?;
        let Some(account) = account.filter(|account| account.banned || account.name == ERASED) else {
            return Ok(());
        };
        let command = Command::Withdraw { player: &rows::player(&account), resign: account.name == ERASED };
        for game in self.store.open_games(player).await? {
            match self.rooms.execute(game, Actor::Host, command).await {
                Err(error) if !error.is_damage() => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }
}

async fn find(store: &Store, player: &str) -> Result<Account, Error> {
    match store.account(&Who::from(player)).await? {
        Some(account) => Ok(account),
        None => refuse(
            ErrorCode::NotFound,
            format!(
                "no player has the id or registered name {player:?}; a guest's id is in their games' `seats`"
            ),
        ),
    }
}
