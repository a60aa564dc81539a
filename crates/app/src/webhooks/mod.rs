//! Tells the host's own services of public games and tournaments. Each message is stored with what it tells of.

mod discord;

use std::sync::Arc;

use futures_util::future::BoxFuture;
use hexhall_delivery::{Reach, Secret, Sender};
use hexhall_lobby::{CommitHook, Error, Step, refuse};
use hexhall_protocol::club::{NewWebhook, Webhook, WebhookEvent, WebhookFormat, WebhookList};
use hexhall_protocol::tournament::Tournament;
use hexhall_protocol::{ErrorCode, Refusal, Timestamp, Uuid, Visibility};
use hexhall_store::{Effect, Store, WebhookRow};
use parking_lot::RwLock;
use serde::Serialize;
use serde_json::json;

use crate::app::App;
use crate::jobs::Job;
use crate::moderation::Moderator;
use crate::secrets::new_secret;

const MOST_WEBHOOKS: usize = 20;
const USUAL_EVENTS: [WebhookEvent; 5] = [
    WebhookEvent::GameStarted,
    WebhookEvent::GameEnded,
    WebhookEvent::TournamentCreated,
    WebhookEvent::TournamentStarted,
    WebhookEvent::TournamentEnded,
];

pub(crate) struct Webhooks {
    /// As the database had them at the last invalidation.
    list: RwLock<Vec<Webhook>>,
    url: String,
    sender: Sender,
}

fn webhook(row: &WebhookRow) -> Webhook {
    let events = row.events.split(' ').filter_map(|word| word.parse().ok()).collect();
    Webhook::new(row.id, row.url.clone(), row.format.parse().unwrap_or_default(), events, row.error.clone())
}

impl Webhooks {
    /// `url` is the server's own, for links.
    pub fn new(url: String) -> Self {
        Self { list: RwLock::default(), url, sender: Sender::new(Reach::OwnNetwork) }
    }

    pub async fn reload(&self, store: &Store) -> Result<(), hexhall_store::Error> {
        let list = store.webhooks().await?.iter().map(webhook).collect();
        *self.list.write() = list;
        Ok(())
    }

    pub fn wants(&self, event: WebhookEvent) -> bool {
        self.list.read().iter().any(|webhook| webhook.events.contains(&event))
    }

    pub fn of_tournament(&self, event: WebhookEvent, tournament: &Tournament, at: Timestamp) -> Vec<Effect> {
        self.jobs(event, &tournament.summary, at, || discord::of_tournament(event, tournament, &self.url))
    }

    fn jobs(
        &self,
        event: WebhookEvent,
        data: &impl Serialize,
        at: Timestamp,
        text: impl Fn() -> String,
    ) -> Vec<Effect> {
        let job = |webhook: &Webhook| {
            let body = match webhook.format {
                WebhookFormat::Discord => hexhall_delivery::discord::message(&text()),
                _ => json!({"type": event, "timestamp": at, "data": data}).to_string(),
            };
            Effect::Job(Job::Webhook { id: webhook.id, body }.row())
        };
        self.list.read().iter().filter(|webhook| webhook.events.contains(&event)).map(job).collect()
    }
}

pub(crate) struct WebhookHook(pub Arc<Webhooks>);

impl CommitHook for WebhookHook {
    fn effects<'a>(&'a self, step: Step<'a>) -> BoxFuture<'a, Result<Vec<Effect>, hexhall_store::Error>> {
        let (game, change) = (step.room.summary(), step.change);
        let event = match () {
            () if change.starts() => Some(WebhookEvent::GameStarted),
            () if change.ends() && game.started_at.is_some() => Some(WebhookEvent::GameEnded),
            () => change.creates().then_some(WebhookEvent::GameCreated),
        };
        let jobs = |event| self.0.jobs(event, game, step.at, || discord::of_game(event, game, &self.0.url));
        Box::pin(std::future::ready(Ok(event
            .filter(|_| game.visibility == Visibility::Public)
            .map(jobs)
            .unwrap_or_default())))
    }
}

impl Moderator<'_> {
    /// Every webhook, without its secret.
    pub async fn webhooks(&self) -> Result<WebhookList, Error> {
        self.check_admin()?;
        Ok(WebhookList::new(self.store.webhooks().await?.iter().map(webhook).collect()))
    }

    /// Adds one, and gives it with its secret.
    pub async fn add_webhook(&self, new: NewWebhook) -> Result<Webhook, Error> {
        let bad = |field, why| Refusal::new(ErrorCode::BadRequest, format!("`{field}`: {why}"));
        if self.webhooks().await?.webhooks.len() >= MOST_WEBHOOKS {
            return refuse(ErrorCode::RateLimited, format!("a server has at most {MOST_WEBHOOKS} webhooks"));
        }
        let url = Reach::OwnNetwork.check(new.url.trim()).map_err(|why| bad("url", why))?.to_string();
        let secret =
            Secret::parse(&new.secret.unwrap_or_else(new_secret::<16>)).map_err(|why| bad("secret", why))?;
        let mut events = new.events.unwrap_or(USUAL_EVENTS.into());
        events.sort_unstable();
        events.dedup();
        if events.is_empty() {
            return refuse(ErrorCode::BadRequest, "`events` is empty");
        }
        let (format, events) = (
            <&str>::from(new.format.unwrap_or_default()),
            Vec::from_iter(events.into_iter().map(<&str>::from)),
        );
        let row = WebhookRow {
            id: Uuid::now_v7(),
            url,
            format: format.into(),
            secret: secret.to_string(),
            events: events.join(" "),
            error: None,
        };
        self.store.add_webhook(&row, &[self.log("add_webhook", None, None)]).await?;
        let mut added = webhook(&row);
        added.secret = Some(row.secret);
        Ok(added)
    }

    /// Removes one, with the messages that it has yet to get.
    pub async fn remove_webhook(&self, id: Uuid) -> Result<(), Error> {
        if !self.webhooks().await?.webhooks.iter().any(|webhook| webhook.id == id) {
            return refuse(ErrorCode::NotFound, "there is no webhook with that id");
        }
        Ok(self.store.remove_webhook(id, &[self.log("remove_webhook", None, None)]).await?)
    }
}

impl App {
    /// `message` is the same in every attempt, so that a receiver can tell a repeat.
    pub(crate) async fn send_webhook(&self, id: Uuid, message: Uuid, body: &str) -> Result<(), Error> {
        let Some(row) = self.store.webhooks().await?.into_iter().find(|row| row.id == id) else {
            return Ok(());
        };
        let (message, now_s) = (format!("msg_{}", message.simple()), self.clock.now().millis() / 1000);
        let request =
            Secret::parse(&row.secret).and_then(|secret| secret.request(&row.url, &message, now_s, body));
        let sender = self.webhooks.sender.clone();
        let send =
            move || sender.send(request.map_err(|why| why.to_string())?).map_err(|error| error.to_string());
        let error = tokio::task::spawn_blocking(send).await.map_err(|_| Error::Panicked)?.err();
        if error != row.error {
            let _ = self.store.set_webhook_error(id, error.as_deref()).await;
        }
        error.map_or(Ok(()), |why| refuse(ErrorCode::Unavailable, why))
    }
}
