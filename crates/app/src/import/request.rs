//! A player's imports on a running server.

use std::collections::VecDeque;

use futures_util::{Stream, StreamExt, stream};
use hexhall_lobby::{Error, refuse};
use hexhall_protocol::rest::ImportedGame;
use hexhall_protocol::{ErrorCode, Source, Uuid, Visibility};
use serde::Deserialize;
use utoipa::IntoParams;

use super::{ImportOptions, Importer};
use crate::accounts::{Caller, Login};
use crate::address::Address;
use crate::app::App;
use crate::export::take_piece;
use crate::history::{History, json};
use crate::limits::Permit;
use crate::moderation::Moderator;

const MOST_GAMES: u32 = 50_000;
const MOST_ERROR_BYTES: usize = 1 << 20;

/// The parameters of `POST /import`.
#[derive(Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ImportQuery {
    /// `unlisted` for all the new games. One that Hexhall exported as unlisted always stays so.
    visibility: Option<Visibility>,
}

impl App {
    /// Counts an import against its player, and against their address for as long as the permit lives.
    pub fn admit_import(&self, caller: &Caller) -> Result<Permit<Address>, Error> {
        self.limits.imports.spend(caller.player()?.account.id)?;
        Ok(self.limits.running_imports.take(caller.address)?)
    }

    /// Imports a file, and then gives the JSON of `Imported` in pieces. Until a piece is asked for, only its
    /// games' ids are held.
    pub async fn import(
        &self,
        importer: &Login,
        query: &ImportQuery,
        file: Vec<u8>,
    ) -> Result<impl Stream<Item = Result<String, Error>> + Send + use<>, Error> {
        let options = ImportOptions {
            owner: Some(importer.account.id),
            unlisted: query.visibility == Some(Visibility::Unlisted),
            most_bytes: self
                .config
                .limit(self.config.imported_mib_per_player)
                .map(|mib| i64::from(mib) << 20),
        };
        let mut importer = Importer::open(&self.history, file, options).await?;
        let (mut games, mut errors, mut error_bytes) = (VecDeque::new(), Vec::new(), 0);
        loop {
            let _turn = self.import_steps.acquire().await;
            let Some(step) = importer.step().await? else { break };
            games.extend(step.games.iter().map(|game| ((game.id, game.is_new), game.bytes)));
            errors.extend(step.errors.iter().map(json).inspect(|error| error_bytes += error.len()));
            let why = match error_bytes > MOST_ERROR_BYTES {
                true => Some("so many were refused"),
                false => (importer.index >= MOST_GAMES).then_some("one import holds no more; split the file"),
            };
            if let Some(why) = why.filter(|_| importer.records.is_some()) {
                errors.push(json(&importer.stop_at(importer.index, why)));
            }
        }
        let states =
            stream::try_unfold((self.history.clone(), games, ""), |(history, mut games, comma)| async move {
                let mut text = String::new();
                while text.is_empty() && !games.is_empty() {
                    text = entries(&history, take_piece(&mut games)).await?;
                }
                Ok((!text.is_empty()).then(|| (format!("{comma}{text}"), (history, games, ","))))
            });
        let end = format!(r#"],"errors":[{}]}}"#, errors.join(","));
        Ok(stream::iter([Ok(r#"{"games":["#.into())]).chain(states).chain(stream::iter([Ok(end)])))
    }

    /// Deletes a game that this player has imported, or for a moderator anyone's import.
    pub async fn delete_import(&self, player: &Login, name: &str) -> Result<(), Error> {
        let game = self.history.find(name).await?;
        let origin =
            self.history.view(game, |room, _| (room.summary().source, room.summary().creator)).await?;
        let moderator =
            Moderator::of(&self.store, &player.account).filter(|_| origin.1 != Some(player.account.id));
        if origin.0 != Source::Imported || (origin.1 != Some(player.account.id) && moderator.is_none()) {
            return refuse(ErrorCode::Forbidden, "only a game that you have imported can be deleted");
        }
        self.store
            .delete_rows_of_game(
                game,
                moderator.map(|by| by.log("delete_game", origin.1, Some(game))).as_slice(),
            )
            .await?;
        self.rooms.forget(game).await;
        Ok(())
    }
}

/// Each game as an entry of `games`, with commas between. One that has been deleted meanwhile is left out.
async fn entries(history: &History, games: Vec<(Uuid, bool)>) -> Result<String, Error> {
    let mut ids: Vec<Uuid> = games.iter().map(|(id, _)| *id).collect();
    ids.sort_unstable();
    ids.dedup();
    let states =
        history.replay(ids, |room, cx| room.state(cx)).await?.into_iter().collect::<Result<Vec<_>, _>>()?;
    let entry = |(id, is_new): (Uuid, bool)| {
        let state = states.iter().find(|state| state.summary.id == id)?;
        Some(json(&ImportedGame::new(state.clone(), is_new)))
    };
    Ok(games.into_iter().filter_map(entry).collect::<Vec<_>>().join(","))
}
