//! Brings notices to browsers that have no page open.

use hexhall_delivery::{PushKey, Reach, SendError, Sender, Subscription};
use hexhall_lobby::{Error, refuse, rows};
use hexhall_protocol::club::PushSubscription;
use hexhall_protocol::{ErrorCode, Refusal, Timestamp, Uuid};
use hexhall_store::{Meta, NoticeRow, Store, SubscriptionRow};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::accounts::Login;
use crate::app::App;
use crate::config::Config;
use crate::secrets::token_hash;

/// Push services want to know whom to contact, and some refuse an address that is not HTTPS.
const NO_CONTACT: &str = "mailto:host@hexhall.invalid";

/// A notice that is to be pushed. It is stored, so nothing here may be renamed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct PushMessage {
    to: Uuid,
    kind: String,
    at: i64,
    game: Option<Uuid>,
    tournament: Option<Uuid>,
    actor: Option<Uuid>,
    detail: Option<String>,
}

impl PushMessage {
    pub fn of(notice: &NoticeRow) -> Self {
        let NoticeRow { player, kind, at, game, tournament, actor, detail, .. } = notice.clone();
        Self { to: player, kind, at, game, tournament, actor, detail }
    }
}

pub(crate) struct Push {
    pub key: PushKey,
    reach: Reach,
    sender: Sender,
}

impl Push {
    /// The first start on a database makes the key.
    pub async fn open(store: &Store, config: &Config) -> Result<Self, hexhall_store::Error> {
        let key = PushKey::parse(&store.meta_or(Meta::PushKey, &PushKey::generate()).await?);
        let reach = if config.push_to_loopback { Reach::PublicOrLoopback } else { Reach::Public };
        Ok(Self {
            key: key.map_err(|why| hexhall_store::Error::Damaged(why.to_string()))?,
            reach,
            sender: Sender::new(reach),
        })
    }
}

impl App {
    /// Sends the player's notices to a browser, for as long as this token lasts.
    pub async fn subscribe_to_push(&self, login: &Login, new: PushSubscription) -> Result<(), Error> {
        let Some((endpoint, keys)) = new.endpoint.zip(new.keys) else {
            return refuse(
                ErrorCode::BadRequest,
                "a subscription has an `endpoint`, and `keys` with `p256dh` and `auth`",
            );
        };
        if let Err(why) = Subscription::new(&endpoint, &keys.p256dh, &keys.auth, self.push.reach) {
            return refuse(
                ErrorCode::BadRequest,
                format!("that `endpoint` and those `keys` cannot be used: {why}"),
            );
        }
        let [public_key, auth] = [keys.p256dh, keys.auth].map(|text| text.trim_end_matches('=').to_owned());
        let row = SubscriptionRow { endpoint, public_key, auth };
        Ok(self.store.add_subscription(login.account.id, token_hash(&login.token), &row).await?)
    }

    /// Ends one of the player's subscriptions, or all of them.
    pub async fn unsubscribe_from_push(&self, login: &Login, endpoint: Option<&str>) -> Result<(), Error> {
        if endpoint.is_some_and(|endpoint| endpoint.contains(char::is_control)) {
            return refuse(ErrorCode::BadRequest, "`endpoint` is not a URL");
        }
        Ok(self.store.remove_subscription(login.account.id, endpoint).await?)
    }

    pub(crate) async fn send_push(&self, message: PushMessage) -> Result<(), Error> {
        let PushMessage { to, kind, at, game, tournament, actor, detail } = message;
        let people = rows::people(&self.store, Vec::from_iter(actor)).await?;
        let (at, player) = (Timestamp::from_millis(at), actor.map(|actor| people.get(actor)));
        let text = json!({"kind": kind, "at": at, "game": game, "tournament": tournament, "player": player, "detail": detail}).to_string();
        let subscriptions = self.store.subscriptions(to).await?;
        let outcomes =
            futures_util::future::join_all(subscriptions.iter().map(|row| self.push_to(to, row, &text)))
                .await;
        outcomes.into_iter().collect()
    }

    async fn push_to(&self, player: Uuid, row: &SubscriptionRow, text: &str) -> Result<(), Error> {
        let contact =
            Some(self.config.url()).filter(|url| url.starts_with("https:")).unwrap_or(NO_CONTACT.into());
        let request = Subscription::new(&row.endpoint, &row.public_key, &row.auth, self.push.reach)
            .and_then(|to| self.push.key.request(&to, text, &contact, self.clock.now().millis() / 1000));
        // The host has since stopped allowing its address.
        let Ok(request) = request else { return Ok(()) };
        let sender = self.push.sender.clone();
        match tokio::task::spawn_blocking(move || sender.send(request)).await.map_err(|_| Error::Panicked)? {
            Err(SendError::Status(404 | 410)) => {
                Ok(self.store.remove_subscription(player, Some(&row.endpoint)).await?)
            }
            outcome => Ok(outcome.map_err(|error| Refusal::new(ErrorCode::Unavailable, error.to_string()))?),
        }
    }
}
