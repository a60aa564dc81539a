//! Lists of games.

use hexhall_lobby::{Error, rows};
use hexhall_protocol::rest::GamePage;
use hexhall_protocol::{Source, Timestamp};
use hexhall_room::stored::Word;
use hexhall_store::{Filter, GameKey, Search, Viewer, Who};

use crate::history::History;
use crate::query::{GameQuery, cursor};

const USUAL_PAGE: u32 = 50;
const LARGEST_PAGE: u32 = 1_000;
/// About 45,000 games. Only filters that are each common, and together rare, get this far.
const WINDOWS_A_PAGE: usize = 24;

impl History {
    /// A page of the matching games, newest first.
    pub async fn games(&self, query: &GameQuery, viewer: Viewer) -> Result<GamePage, Error> {
        let (filter, limit) = self.filter(query, viewer).await?;
        let (limit, ended_until) = (limit.unwrap_or(USUAL_PAGE).min(LARGEST_PAGE), filter.ended_until);
        let (mut search, mut found) = (Search::new(filter), Vec::new());
        for _ in 0..WINDOWS_A_PAGE {
            found.extend(self.store.search(&mut search, limit + 1 - found.len() as u32).await?);
        }
        let has_more = found.len() > limit as usize;
        found.truncate(limit as usize);
        let rest = if has_more { found.last().map(|row| GameKey::of(row.id)) } else { search.rest() };
        let mut games = Vec::with_capacity(found.len());
        for (summary, row) in rows::summaries(&self.store, &found).await?.into_iter().zip(&found) {
            match summary {
                Ok(summary) => games.push(summary),
                // The journal is the truth, so a summary that cannot be read hides no game.
                Err(error) => {
                    error.log();
                    let replayed = self.replay(vec![row.id], |room, _| room.summary().clone()).await?;
                    games.extend(replayed.into_iter().flatten());
                }
            }
        }
        Ok(GamePage::new(games, rest.map(|before| cursor(before, ended_until))))
    }

    /// What the store is to look for, and how many games at most.
    pub(crate) async fn filter(
        &self,
        query: &GameQuery,
        viewer: Viewer,
    ) -> Result<(Filter, Option<u32>), Error> {
        let (mut filter, limit) = query.filter(viewer)?;
        if filter.source != Some(Source::Imported.word()) {
            for who in [&mut filter.player, &mut filter.opponent, &mut filter.winner] {
                self.prefer_account(who).await?;
            }
        }
        // A poller sees all that ended up to one moment and nothing later, so it can go on from any end that it saw.
        if filter.ended_since.is_some() && filter.ended_until.is_none() {
            filter.ended_until = Some(self.clock.now().max(Timestamp::now()).millis());
            self.store.await_commits().await?;
        }
        Ok((filter, limit))
    }

    /// Anyone can import a game under any name, so a registered name means its account.
    pub(crate) async fn prefer_account(&self, who: &mut Option<Who>) -> Result<(), Error> {
        if let Some(name @ Who::Name(_)) = who
            && let Some(account) = self.store.account(name).await?
        {
            *name = Who::Id(account.id);
        }
        Ok(())
    }
}
