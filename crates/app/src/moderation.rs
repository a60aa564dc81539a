//! What only the host may do. Each works on the database, and running servers follow within a second.

use hexhall_lobby::{Error, naming, refuse};
use hexhall_protocol::{ErrorCode, Uuid};
use hexhall_store::{Account, Store, Who};

use crate::secrets::{hash_password, new_secret};

/// Bans the player with this id or registered name, or lifts their ban.
pub async fn set_banned(store: &Store, player: &str, banned: bool) -> Result<Account, Error> {
    let account = find(store, player).await?;
    store.set_banned(account.id, banned).await?;
    Ok(account)
}

/// Removes a player's name, login and chat, and gives their id.
pub async fn erase(store: &Store, player: &str) -> Result<Uuid, Error> {
    let account = find(store, player).await?;
    store.erase_player(account.id).await?;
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
