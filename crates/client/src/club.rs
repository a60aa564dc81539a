//! Invitations, seeks, notices and tournaments.

use hexhall_protocol::club::Me;
use hexhall_protocol::tournament::Tournament;
use hexhall_protocol::{Clock, NewGame, Request, Rules, Seat, State, Summary, Uuid};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use ureq::http::Method;

use crate::{Client, Error, rest};

impl Client {
    /// Opens a game with any options, such as the `players` to invite, and follows it.
    pub async fn arrange(&mut self, game: NewGame) -> Result<State, Error> {
        self.follow(Request::Create(game)).await
    }

    /// The games that keep a seat for the player, newest first. [`join`](Self::join) accepts one.
    pub async fn invitations(&self) -> Result<Vec<Summary>, Error> {
        Ok(self.rest::<Me>(Method::GET, "me", None).await?.invitations)
    }

    /// Declines an invitation, which calls its game off.
    pub async fn decline_invitation(&mut self, game: Uuid) -> Result<(), Error> {
        self.request(Request::new_leave(Some(game.to_string()))).await
    }

    /// Starts a full game that waits for its creator.
    pub async fn start(&mut self, game: Uuid) -> Result<(), Error> {
        self.request(Request::new_start(Some(game.to_string()))).await
    }

    /// Asks to be paired, and returns at once. A `started` notice whose `detail` is `seek` names the game,
    /// and ends the seek. Until then, the seek is renewed after each lost connection.
    pub async fn seek(&mut self, rules: Rules, clock: Option<Clock>, rated: bool) -> Result<(), Error> {
        self.request(Request::new_seek(rules, clock, rated)).await
    }

    /// Stops seeking.
    pub async fn unseek(&mut self) -> Result<(), Error> {
        self.request(Request::new_unseek()).await
    }

    /// Follows the player's inbox. [`next`](Self::next) hands out an `inbox` with the notices after number
    /// `after`, and then each later one once, in order, as a `notice`, whatever befalls the connection.
    pub async fn follow_inbox(&mut self, after: u64) -> Result<(), Error> {
        self.request(Request::new_inbox(Some(after))).await
    }

    /// Marks the notices up to number `n` as read.
    pub async fn mark_read(&self, n: u64) -> Result<(), Error> {
        self.rest(Method::POST, "inbox/read", Some(json!({"n": n}))).await
    }

    /// Sets conditional moves from the position that [`state`](Self::state) shows. Each line has a move of the
    /// rival's, the answer, and so on. No lines withdraw the plan.
    pub async fn plan(&mut self, game: Uuid, lines: Vec<Vec<String>>) -> Result<(), Error> {
        let ply = self.state(game).ok_or(Error::NotFollowing)?.summary.plies;
        self.request(Request::new_plan(Some(game.to_string()), Some(ply), lines)).await
    }

    /// Proposes that a Chexs seat be taken over: by a bot of `level` if the player is in the game, and
    /// otherwise by the player.
    pub async fn replace(&mut self, game: Uuid, seat: Seat, level: Option<u8>) -> Result<(), Error> {
        self.request(Request::new_replace(Some(game.to_string()), seat, level)).await
    }

    /// A tournament as it stands.
    pub async fn tournament(&self, id: Uuid) -> Result<Tournament, Error> {
        self.rest(Method::GET, &format!("tournaments/{id}"), None).await
    }

    /// Enters a tournament or, after a `check_in` notice, checks in. Each game then comes as a `started` notice.
    pub async fn enter_tournament(&self, id: Uuid) -> Result<Tournament, Error> {
        self.rest(Method::POST, &format!("tournaments/{id}/players"), Some(json!({}))).await
    }

    /// Withdraws from a tournament. The player's running games go on.
    pub async fn leave_tournament(&self, id: Uuid) -> Result<Tournament, Error> {
        let player = self.player().id.unwrap_or_default();
        self.rest(Method::DELETE, &format!("tournaments/{id}/players/{player}"), None).await
    }

    async fn rest<T: DeserializeOwned>(
        &self,
        method: Method,
        route: &str,
        body: Option<Value>,
    ) -> Result<T, Error> {
        rest::call(self.address(), Some(self.token()), method, route, body.as_ref()).await
    }
}
