//! Opening games. Each is stored with whatever caused it, and only then put in its slot.

use hexhall_protocol::{ErrorCode, Timestamp, Uuid};
use hexhall_room::{Change, GameStart, Room};
use hexhall_store::{Commit, Effect};

use super::Rooms;
use super::change::ATTEMPTS;
use crate::error::{Error, refuse};
use crate::{naming, rows};

/// A game whose first entries are part of a commit.
pub(super) struct Prepared {
    room: Box<Room>,
    change: Change,
    due: Option<Timestamp>,
}

impl Rooms {
    /// Opens a game, and gives its id. A second start by the same creator with the same `key` gives the first
    /// one's game.
    pub async fn start(&self, start: &GameStart, key: Option<&str>) -> Result<Uuid, Error> {
        for _ in 0..ATTEMPTS {
            let mut commit = Commit::default();
            let game = self.prepare(start, key.map(nonce), &mut commit).await?;
            let id = game.room.summary().id;
            match self.commit_new(commit, vec![game]).await {
                Err(Error::Store(hexhall_store::Error::Conflict(_))) => {}
                outcome => return outcome.map(|()| id),
            }
            if let Some(game) = self.started_with(start.origin.creator(), key).await? {
                return Ok(game);
            }
        }
        refuse(ErrorCode::Unavailable, "the game could not be stored; try again")
    }

    /// Opens games and stores `effects`, all or none. A conflict is the caller's to handle.
    pub async fn start_all(&self, starts: &[GameStart], effects: Vec<Effect>) -> Result<(), Error> {
        let (mut commit, mut games) = (Commit { appends: Vec::new(), effects }, Vec::new());
        for start in starts {
            games.push(self.prepare(start, None, &mut commit).await?);
        }
        self.commit_new(commit, games).await
    }

    /// The game that `creator` has started with this key.
    pub async fn started_with(
        &self,
        creator: Option<Uuid>,
        key: Option<&str>,
    ) -> Result<Option<Uuid>, Error> {
        let Some(key) = key else { return Ok(None) };
        Ok(self.store.game_by_nonce(creator, &nonce(key)).await?)
    }

    pub(super) async fn prepare(
        &self,
        start: &GameStart,
        nonce: Option<String>,
        commit: &mut Commit,
    ) -> Result<Prepared, Error> {
        let (room, change) = self.with_context(|cx| Room::start(start, cx))?;
        let (due, notices) = self.with_context(|cx| (room.due(cx), room.notices(&change, cx)));
        commit.appends.push(rows::append(&room, &change, due, nonce));
        commit.effects.extend(self.effects(&room, &change, &notices).await?);
        Ok(Prepared { room: Box::new(room), change, due })
    }

    async fn commit_new(&self, commit: Commit, games: Vec<Prepared>) -> Result<(), Error> {
        self.store
            .commit(commit)
            .await
            .map_err(Error::from)
            .inspect_err(|error| self.note_store_failure(error))?;
        for game in games {
            self.adopt(game).await;
        }
        Ok(())
    }

    /// Starts the clock of a game that has been committed, and a bot that opens it.
    pub(super) async fn adopt(&self, Prepared { room, change, due }: Prepared) {
        let slot = self.slot(room.summary().id);
        let mut state = slot.state.lock().await;
        // A player who has had their notice may have loaded it already.
        if state.told == 0 {
            self.install(&slot, &mut state, room, &change, due);
        }
        self.start_bot(&slot, &mut state);
        self.feed.invalidate();
        self.bus.iter().for_each(|bus| bus.publish(slot.id, &[], true));
    }
}

fn nonce(key: &str) -> String {
    naming::nonce("create", key.as_bytes())
}
