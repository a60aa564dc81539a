//! Weng-Lin ratings, changed in the same transaction as the event that ends a game.

use hexhall_protocol::rest::{Rating, RatingPoint, Standing};
use hexhall_protocol::{Kind, Player, Summary, Uuid};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use crate::sql::Sql;
use crate::writer::Tx;
use crate::{GameKey, Result, Store};

/// The model's usual 25, 25/3 and 25/6, times 60 to look like the ratings that players know.
const NEWCOMER: WengLinRating = WengLinRating { rating: 1500.0, uncertainty: 500.0 };
const BETA: f64 = 250.0;
const HISTORY_SHOWN: u32 = 500;

pub(crate) async fn rate(tx: &mut Tx<'_>, game: &Summary) -> Result<()> {
    let Some(result) = &game.result else { return Ok(()) };
    // Games that end together, on any nodes, take turns from here, so each sees the other's change.
    tx.count("ratings").await?;
    let kind = game.rules.kind().as_str();
    let players: Vec<Uuid> = game.seats.iter().flatten().filter_map(|player| player.id).collect();
    let mut before = Vec::new();
    for player in &players {
        let sql = Sql::new("SELECT rating, deviation, games FROM ratings WHERE player = $1 AND kind = $2");
        before.push(match tx.fetch(sql.bind(*player).bind(kind)).await?.first() {
            Some(row) => {
                ([WengLinRating { rating: row.get(0)?, uncertainty: row.get(1)? }], row.get::<i64>(2)?)
            }
            None => ([NEWCOMER], 0),
        });
    }
    let ranks = result.ranks.iter().map(|rank| MultiTeamOutcome::new(usize::from(*rank)));
    let teams: Vec<_> = before.iter().map(|(team, _)| team.as_slice()).zip(ranks).collect();
    let after = weng_lin_multi_team(&teams, &WengLinConfig { beta: BETA, ..WengLinConfig::new() }).concat();
    for ((player, new), games) in
        players.into_iter().zip(after).zip(before.iter().map(|(_, games)| games + 1).collect::<Vec<_>>())
    {
        let sql = Sql::new(
            "INSERT INTO ratings (player, kind, rating, deviation, games) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (player, kind) DO UPDATE SET rating = $3, deviation = $4, games = $5",
        );
        tx.run(sql.bind(player).bind(kind).bind(new.rating).bind(new.uncertainty).bind(games)).await?;
        let sql = Sql::new(
            "INSERT INTO rating_points (player, kind, n, game, at, rating) VALUES ($1, $2, $3, $4, $5, $6)",
        );
        let sql = sql.bind(player).bind(kind).bind(games).bind(GameKey::of(game.id));
        tx.run(sql.bind(game.ended_at).bind(new.rating)).await?;
    }
    Ok(())
}

impl Store {
    /// A player's ratings, with their recent history.
    pub async fn ratings(&self, player: Uuid) -> Result<Vec<Rating>> {
        let sql = Sql::new(
            "SELECT kind, rating, deviation, games FROM ratings WHERE player = $1 ORDER BY kind DESC",
        );
        let mut ratings = Vec::new();
        for row in self.read(sql.bind(player)).await? {
            let kind: String = row.get(0)?;
            let sql = Sql::new(
                "SELECT g.id, r.at, r.rating FROM rating_points r LEFT JOIN games g ON g.key = r.game AND g.listed = 1
                 WHERE r.player = $1 AND r.kind = $2 ORDER BY r.n DESC LIMIT $3",
            );
            let points = self.read(sql.bind(player).bind(kind.as_str()).bind(HISTORY_SHOWN)).await?;
            let history = points
                .iter()
                .rev()
                .map(|row| Ok(RatingPoint { game: row.get(0)?, at: row.time(1)?, rating: row.get(2)? }));
            ratings.push(Rating {
                kind: serde_json::from_value(kind.into())?,
                rating: row.get(1)?,
                deviation: row.get(2)?,
                games: row.number(3)?,
                history: history.collect::<Result<_>>()?,
            });
        }
        Ok(ratings)
    }

    /// The highest rated players, leaving out the banned and the erased.
    pub async fn leaderboard(&self, kind: Kind, limit: u32) -> Result<Vec<Standing>> {
        let sql = Sql::new(
            "SELECT p.id, p.name, r.rating, r.deviation, r.games FROM ratings r CROSS JOIN players p
             WHERE r.kind = $1 AND p.id = r.player AND p.banned = 0 AND p.password IS NOT NULL
             ORDER BY r.rating DESC LIMIT $2",
        );
        let rows = self.read(sql.bind(kind.as_str()).bind(limit)).await?;
        rows.iter()
            .map(|row| {
                let player = Player { id: row.get(0)?, name: row.get(1)?, guest: false, bot: None };
                Ok(Standing { player, rating: row.get(2)?, deviation: row.get(3)?, games: row.number(4)? })
            })
            .collect()
    }
}
