//! Acts on a game, which is named by its id or code.

use hexhall_lobby::{Error, naming};
use hexhall_protocol::Uuid;
use hexhall_protocol::club::PlayerList;
use hexhall_room::{Actor, Command};
use hexhall_store::Effect;

use super::Moderator;
use crate::accounts::Caller;
use crate::app::App;

impl Moderator<'_> {
    /// Deletes a game, and gives its id.
    pub async fn delete_game(&self, name: &str) -> Result<Uuid, Error> {
        let game = naming::resolve(self.store, name).await?;
        match self.store.delete_game(game, &[self.log("delete_game", None, Some(game))]).await? {
            true => Ok(game),
            false => Err(naming::no_such_game()),
        }
    }
}

impl App {
    /// Aborts a game, unless it is over.
    pub async fn call_off(&self, caller: &Caller, name: &str) -> Result<(), Error> {
        let (moderator, game) = (self.moderator(caller)?, naming::resolve(&self.store, name).await?);
        self.rooms
            .execute_with(
                game,
                Actor::Host,
                Command::CallOff,
                &[moderator.log("abort_game", None, Some(game))],
            )
            .await
    }

    /// Removes a line from a game's chat, for good.
    pub async fn delete_chat(&self, caller: &Caller, name: &str, line: u32) -> Result<(), Error> {
        let (moderator, game) = (self.moderator(caller)?, naming::resolve(&self.store, name).await?);
        let events = self.store.events(game, line.saturating_sub(1)).await?;
        let author = events.first().filter(|event| event.n == line).and_then(|event| event.author);
        let with = [Effect::EraseEvent(game, line), moderator.log("delete_chat", author, Some(game))];
        self.rooms.execute_with(game, Actor::Host, Command::DeleteChat(line), &with).await?;
        Ok(self.store.empty_log().await?)
    }

    /// The players who watch a game.
    pub async fn watchers(&self, caller: &Caller, name: &str) -> Result<PlayerList, Error> {
        self.moderator(caller)?;
        self.player_list(self.rooms.watchers(naming::resolve(&self.store, name).await?).await?).await
    }
}
