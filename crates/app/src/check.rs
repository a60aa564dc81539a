//! Looks for damage in everything that is stored.

use hexhall_lobby::{Error, rows};
use hexhall_store::{Filter, GameKey, Viewer};

use crate::history::History;

const GAMES_A_PAGE: u32 = 256;

impl History {
    /// Verifies the database's file, and replays every tournament and game. `report` hears of each fault, and `progress` how many
    /// games are done. Gives that number.
    pub async fn check(&self, mut report: impl FnMut(String), progress: impl Fn(u64)) -> Result<u64, Error> {
        self.store.file_faults().await?.into_iter().for_each(&mut report);
        crate::tournaments::check(&self.store, &mut report).await?;
        let (mut filter, mut count) = (Filter { viewer: Viewer::Host, ..Filter::default() }, 0);
        loop {
            let page = self.store.games(&filter, GAMES_A_PAGE).await?;
            let Some(last) = page.last() else { return Ok(count) };
            filter.before = Some(GameKey::of(last.id));
            for (listed, row) in rows::summaries(&self.store, &page).await?.into_iter().zip(&page) {
                let replayed = async {
                    let journals = self.store.journals(&[row.id], 0).await?;
                    self.replay_journals(vec![row.id], journals, |room, _| room.summary().clone()).await
                }
                .await;
                let fault = match (replayed.and_then(|mut games| games.pop().transpose()), listed) {
                    (Err(error @ Error::Damaged(..)), _) | (_, Err(error)) => Some(error.to_string()),
                    (Err(error), _) if error.is_damage() => Some(format!("game {}: {error}", row.id)),
                    (Err(error), _) => return Err(error),
                    (Ok(None), _) => Some(format!("game {} is damaged: it has no journal", row.id)),
                    // A game that is open may have gone on since it was listed.
                    (Ok(Some(game)), Ok(listed)) => (listed.status.is_over()
                        && (game.status, game.plies, game.result)
                            != (listed.status, listed.plies, listed.result))
                        .then(|| format!("game {} is damaged: its summary differs from its journal", row.id)),
                };
                fault.into_iter().for_each(&mut report);
                count += 1;
            }
            progress(count);
        }
    }
}
