//! Browsers' subscriptions to Web Push.

use sqlx::query;
use uuid::Uuid;

use crate::error::Result;
use crate::key::TokenHash;
use crate::store::{Store, now};

/// One more ends the player's oldest.
const SUBSCRIPTIONS_A_PLAYER: i64 = 10;

/// Where and how to reach a browser.
#[derive(Debug, Clone, sqlx::FromRow)]
#[allow(missing_docs, reason = "these are the columns of `push_subscriptions`")]
pub struct SubscriptionRow {
    pub endpoint: String,
    pub public_key: String,
    pub auth: String,
}

impl Store {
    /// Adds a subscription that lasts as long as the token. A browser has one, for whoever used it last.
    pub async fn add_subscription(
        &self,
        player: Uuid,
        token: TokenHash,
        new: &SubscriptionRow,
    ) -> Result<()> {
        let add = "INSERT INTO push_subscriptions (endpoint, player, token, public_key, auth, created_at)
                   VALUES ($1, $2, $3, $4, $5, $6)
                   ON CONFLICT (endpoint) DO UPDATE SET player = $2, token = $3, public_key = $4, auth = $5, created_at = $6";
        let trim = "DELETE FROM push_subscriptions WHERE player = $1 AND endpoint NOT IN
                    (SELECT endpoint FROM push_subscriptions WHERE player = $1 ORDER BY created_at DESC LIMIT $2)";
        let SubscriptionRow { endpoint, public_key, auth } = new;
        let mut tx = self.shared.writer.begin().await?;
        execute!(
            tx,
            query(add)
                .bind(endpoint)
                .bind(player)
                .bind(token.bytes())
                .bind(public_key)
                .bind(auth)
                .bind(now())
        )?;
        execute!(tx, query(trim).bind(player).bind(SUBSCRIPTIONS_A_PLAYER))?;
        tx.commit().await
    }

    /// Removes one of a player's subscriptions, or with `None` all of them.
    pub async fn remove_subscription(&self, player: Uuid, endpoint: Option<&str>) -> Result<()> {
        let sql = "DELETE FROM push_subscriptions WHERE player = $1 AND endpoint = coalesce($2, endpoint)";
        write_one!(self, query(sql).bind(player).bind(endpoint)).map(drop)
    }

    /// The subscriptions of a player who is not banned, from the browsers in which they are still logged in.
    pub async fn subscriptions(&self, player: Uuid) -> Result<Vec<SubscriptionRow>> {
        let sql = "SELECT s.endpoint, s.public_key, s.auth FROM push_subscriptions s CROSS JOIN tokens t CROSS JOIN players p
                   WHERE s.player = $1 AND t.hash = s.token AND p.id = s.player AND p.banned = 0";
        read!(self, |pool| sqlx::query_as(sql).bind(player).fetch_all(pool))
    }
}
