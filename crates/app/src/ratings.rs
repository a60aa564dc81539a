//! Weng-Lin ratings, stored in the same commit as the event that ends a game.
//!
//! They are worked out before the commit, with no lock. If another game has changed one meanwhile, the commit
//! conflicts and they are worked out again, so no other game's move ever waits for a rating.

use futures_util::future::BoxFuture;
use hexhall_lobby::CommitHook;
use hexhall_protocol::Uuid;
use hexhall_room::Room;
use hexhall_room::stored::Word;
use hexhall_store::{Effect, Error, NewRating, RatingRow, Store};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

/// The model's usual 25, 25/3 and 25/6, times 60 to look like the ratings that players know.
const NEWCOMER: RatingRow = RatingRow { rating: 1500.0, deviation: 500.0, games: 0 };
const BETA: f64 = 250.0;

pub(crate) struct RatingHook(pub Store);

impl CommitHook for RatingHook {
    fn effects<'a>(&'a self, room: &'a Room) -> BoxFuture<'a, Result<Vec<Effect>, Error>> {
        Box::pin(rate(&self.0, room))
    }
}

async fn rate(store: &Store, room: &Room) -> Result<Vec<Effect>, Error> {
    let game = room.summary();
    let Some(result) = game.result.as_ref().filter(|_| game.rated && room.has_been_played()) else {
        return Ok(Vec::new());
    };
    let (kind, at) = (game.rules.kind().word(), game.ended_at.unwrap_or_default().millis());
    let players: Vec<Uuid> = game.seats.iter().flatten().filter_map(|player| player.id).collect();
    let mut before = Vec::new();
    for player in &players {
        before.push(store.rating(*player, kind).await?.unwrap_or(NEWCOMER));
    }
    let teams: Vec<_> =
        before.iter().map(|old| [WengLinRating { rating: old.rating, uncertainty: old.deviation }]).collect();
    let ranks = result.ranks.iter().map(|rank| MultiTeamOutcome::new(usize::from(*rank)));
    let ranked: Vec<_> = teams.iter().map(|team| team.as_slice()).zip(ranks).collect();
    let after = weng_lin_multi_team(&ranked, &WengLinConfig { beta: BETA, ..WengLinConfig::new() }).concat();
    let effects = players.into_iter().zip(before).zip(after).map(|((player, old), new)| {
        let games = i64::from(old.games) + 1;
        Effect::Rating(NewRating {
            player,
            kind,
            rating: new.rating,
            earlier: old.rating,
            deviation: new.uncertainty,
            games,
            game: game.id,
            at,
        })
    });
    Ok(effects.collect())
}
