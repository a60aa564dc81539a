//! How players have done: profiles, head-to-head and the leaderboard.

use hexhall_lobby::{Error, rows};
use hexhall_protocol::rest::{Leaderboard, Profile, Rating, RatingPoint, Score, Standing};
use hexhall_protocol::{ErrorCode, Kind, Player, Refusal, Timestamp};
use hexhall_room::stored::Word;
use hexhall_store::{Account, RatingRow, StandingRow, Tally, Viewer, Who};

use crate::history::History;

const RATING_POINTS_SHOWN: u32 = 500;
const USUAL_STANDINGS: u32 = 100;
const MOST_STANDINGS: u32 = 1_000;

impl History {
    /// The player with this id or registered name.
    pub async fn account(&self, player: &str) -> Result<Account, Error> {
        let unknown =
            || Refusal::new(ErrorCode::NotFound, "there is no player with that id or registered name");
        Ok(self.store.account(&Who::from(player)).await?.ok_or_else(unknown)?)
    }

    /// A player's record and ratings.
    pub async fn profile(&self, player: &str, viewer: Viewer) -> Result<Profile, Error> {
        let (account, mut ratings) = (self.account(player).await?, Vec::new());
        for (kind, word) in Kind::WORDS {
            let Some(RatingRow { rating, deviation, games }) = self.store.rating(account.id, word).await?
            else {
                continue;
            };
            let points =
                self.store.rating_history(account.id, word, RATING_POINTS_SHOWN).await?.into_iter().rev();
            let points =
                points.map(|(game, at, rating)| RatingPoint::new(game, Timestamp::from_millis(at), rating));
            ratings.push(Rating::new(*kind, rating, deviation, games.into(), points.collect()));
        }
        let record = score(self.store.record(account.id, viewer).await?);
        Ok(Profile::new(rows::player(&account), Timestamp::from_millis(account.created_at), record, ratings))
    }

    /// How `player` has ranked against `opponent`.
    pub async fn versus(&self, player: &str, opponent: &str, viewer: Viewer) -> Result<Score, Error> {
        let (player, opponent) = (self.account(player).await?, self.account(opponent).await?);
        Ok(score(self.store.versus(player.id, opponent.id, viewer).await?))
    }

    /// The highest rated players.
    pub async fn leaderboard(&self, kind: Kind, limit: Option<u32>) -> Result<Leaderboard, Error> {
        let rows =
            self.store.leaderboard(kind.word(), limit.unwrap_or(USUAL_STANDINGS).min(MOST_STANDINGS)).await?;
        let standing = |StandingRow { id, name, rating }| {
            Standing::new(
                Player::new(Some(id), name, false, None),
                rating.rating,
                rating.deviation,
                rating.games.into(),
            )
        };
        Ok(Leaderboard::new(kind, rows.into_iter().map(standing).collect()))
    }
}

fn score(Tally { wins, draws, losses }: Tally) -> Score {
    Score::new(wins + draws + losses, wins, draws, losses)
}
