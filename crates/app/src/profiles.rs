//! How players have done: profiles, head-to-head and the leaderboard.

use hexhall_lobby::{Error, rows};
use hexhall_protocol::rest::{Leaderboard, Profile, Rating, RatingPoint, Score, SpeedRating, Standing};
use hexhall_protocol::{ErrorCode, Kind, Player, Refusal, Speed, Timestamp};
use hexhall_room::stored::Word;
use hexhall_store::{Account, Settled, StandingRow, Tally, Viewer, Who};

use serde::Deserialize;
use utoipa::IntoParams;

use crate::history::History;
use crate::ratings;
use crate::ratings::model::{Model, SETTLED_DEVIATION};

const RATING_POINTS_SHOWN: u32 = 500;
const USUAL_STANDINGS: u32 = 100;
const MOST_STANDINGS: u32 = 1_000;
const ACTIVE_FOR_MS: i64 = 90 * 86_400_000;

/// The parameters of `GET /leaderboard`.
#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct LeaderboardQuery {
    /// Hex unless told.
    kind: Option<Kind>,
    /// Over all speeds unless told.
    speed: Option<Speed>,
    /// With `true`, also those whose rating is provisional, or who have played no rated game for 90 days.
    provisional: Option<bool>,
    /// 100 unless told, and never over 1000.
    limit: Option<u32>,
}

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
            let Some(row) = self.store.rating(account.id, word).await? else { continue };
            let points =
                self.store.rating_history(account.id, word, RATING_POINTS_SHOWN).await?.into_iter().rev();
            let points =
                points.map(|(game, at, rating)| RatingPoint::new(game, Timestamp::from_millis(at), rating));
            let now = ratings::estimate(row, self.clock.now());
            let mut rating =
                Rating::new(*kind, now.rating, now.deviation, row.games.into(), points.collect());
            rating.provisional = now.is_provisional();
            for (speed, _) in Speed::WORDS {
                let Some(row) = self.store.rating(account.id, &ratings::key(*kind, Some(*speed))).await?
                else {
                    continue;
                };
                let now = ratings::estimate(row, self.clock.now());
                rating.speeds.push(SpeedRating::new(
                    *speed,
                    now.rating,
                    now.deviation,
                    now.is_provisional(),
                    row.games.into(),
                ));
            }
            ratings.push(rating);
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
    pub async fn leaderboard(&self, query: &LeaderboardQuery) -> Result<Leaderboard, Error> {
        let (kind, now) = (query.kind.unwrap_or(Kind::Hex), self.clock.now());
        let (active_since, most_variance) = match query.provisional {
            Some(true) => (0, f64::MAX),
            _ => (now.millis() - ACTIVE_FOR_MS, SETTLED_DEVIATION.powi(2)),
        };
        let settled = Settled {
            now: now.millis(),
            active_since,
            weekly_variance: Model::TUNED.weekly_drift.powi(2),
            most_variance,
        };
        let limit = query.limit.unwrap_or(USUAL_STANDINGS).min(MOST_STANDINGS);
        let standing = |StandingRow { id, name, engine, rating }| {
            let (mut player, estimate) =
                (Player::new(Some(id), name, false, None), ratings::estimate(rating, now));
            player.engine = engine;
            let mut standing =
                Standing::new(player, estimate.rating, estimate.deviation, rating.games.into());
            standing.provisional = estimate.is_provisional();
            standing
        };
        let rows = self.store.leaderboard(&ratings::key(kind, query.speed), settled, limit).await?;
        Ok(Leaderboard::new(kind, rows.into_iter().map(standing).collect()))
    }
}

fn score(Tally { wins, draws, losses }: Tally) -> Score {
    Score::new(wins + draws + losses, wins, draws, losses)
}
