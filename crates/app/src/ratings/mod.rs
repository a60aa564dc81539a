//! Ratings, over all speeds and at each, stored in the same commit as the event that ends a game.
//!
//! They are worked out before the commit, with no lock. If another game has changed one meanwhile, the commit
//! conflicts and they are worked out again, so no other game's move ever waits for a rating.

pub mod model;

use futures_util::future::BoxFuture;
use hexhall_lobby::{CommitHook, Step};
use hexhall_protocol::{Kind, Speed, Timestamp, Uuid};
use hexhall_room::stored::Word;
use hexhall_room::{Room, Terms};
use hexhall_store::{Effect, Error, NewRating, RatingRow, Store};

use self::model::{Estimate, Model};

const WEEK_MS: i64 = 7 * 86_400_000;

/// What a rating is stored under.
pub(crate) fn key(kind: Kind, speed: Option<Speed>) -> String {
    speed.map_or(kind.word().into(), |speed| format!("{}/{}", kind.word(), speed.word()))
}

/// A stored rating, with the uncertainty that has grown since.
pub(crate) fn estimate(row: RatingRow, now: Timestamp) -> Estimate {
    let weeks = ((now.millis() - row.at) / WEEK_MS).try_into().unwrap_or(0);
    Model::TUNED.after_absence(Estimate { rating: row.rating, deviation: row.deviation }, weeks)
}

/// A player's estimates over all speeds and at this one, each with its number of games.
async fn estimates(
    store: &Store,
    player: Uuid,
    kind: Kind,
    speed: Speed,
    now: Timestamp,
) -> Result<[(Estimate, u32); 2], Error> {
    let read = |row: RatingRow| (estimate(row, now), row.games);
    let overall = store.rating(player, &key(kind, None)).await?.map_or((Model::TUNED.newcomer(), 0), read);
    let first = Estimate { rating: overall.0.rating, ..Model::TUNED.newcomer() };
    Ok([overall, store.rating(player, &key(kind, Some(speed))).await?.map_or((first, 0), read)])
}

/// The rating by which a player is paired and seeded on these terms.
pub(crate) async fn strength(
    store: &Store,
    player: Uuid,
    terms: &Terms,
    now: Timestamp,
) -> Result<f64, Error> {
    let [(overall, _), (at_speed, _)] =
        estimates(store, player, terms.rules.kind(), Speed::of(terms.clock), now).await?;
    Ok(if at_speed.is_provisional() { overall.rating } else { at_speed.rating })
}

pub(crate) struct RatingHook(pub Store);

impl CommitHook for RatingHook {
    fn effects<'a>(&'a self, step: Step<'a>) -> BoxFuture<'a, Result<Vec<Effect>, Error>> {
        Box::pin(
            async move { if step.change.ends() { rate(&self.0, step.room).await } else { Ok(Vec::new()) } },
        )
    }
}

async fn rate(store: &Store, room: &Room) -> Result<Vec<Effect>, Error> {
    let game = room.summary();
    let Some(result) = game.result.as_ref().filter(|_| game.rated && room.has_been_played()) else {
        return Ok(Vec::new());
    };
    let (kind, speed, at) = (game.rules.kind(), Speed::of(game.clock), game.ended_at.unwrap_or_default());
    let players: Vec<Uuid> = game.seats.iter().flatten().filter_map(|player| player.id).collect();
    let (mut known, mut effects) = (Vec::new(), Vec::new());
    for player in &players {
        known.push(estimates(store, *player, kind, speed, at).await?);
    }
    for (scope, speed) in [None, Some(speed)].into_iter().enumerate() {
        let (before, games): (Vec<Estimate>, Vec<u32>) = known.iter().map(|both| both[scope]).unzip();
        for (seat, new) in Model::TUNED.after_game(&before, &result.ranks).into_iter().enumerate() {
            effects.push(Effect::Rating(NewRating {
                player: players[seat],
                kind: key(kind, speed),
                rating: new.rating,
                earlier: before[seat].rating,
                deviation: new.deviation,
                games: i64::from(games[seat]) + 1,
                game: game.id,
                at: at.millis(),
            }));
        }
    }
    Ok(effects)
}
