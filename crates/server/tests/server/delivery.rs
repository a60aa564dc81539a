//! Web Push and webhooks, to a receiver on loopback.

use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode};
use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD as BASE64_URL};
use hexhall_protocol::club::Role;
use hmac::{Hmac, KeyInit, Mac};
use p256::ecdsa::signature::Verifier;
use p256::ecdsa::{Signature, VerifyingKey};
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::host::{Host, TIMEOUT, eventually};
use crate::socket::{hex, with};

struct Receiver {
    url: String,
    status: Arc<AtomicU16>,
    messages: mpsc::UnboundedReceiver<(HeaderMap, Bytes)>,
}

impl Receiver {
    async fn start(status: u16) -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (url, status) =
            (format!("http://{}/in", listener.local_addr().unwrap()), Arc::new(AtomicU16::new(status)));
        let ((sender, messages), answer) = (mpsc::unbounded_channel(), status.clone());
        let take = move |headers: HeaderMap, body: Bytes| {
            let status = StatusCode::from_u16(answer.load(Ordering::SeqCst)).unwrap();
            let _ = sender.send((headers, body));
            std::future::ready(status)
        };
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(take)).into_future());
        Self { url, status, messages }
    }

    async fn next(&mut self) -> (HeaderMap, Bytes) {
        tokio::time::timeout(TIMEOUT, self.messages.recv()).await.expect("a message").unwrap()
    }

    async fn next_json(&mut self) -> Value {
        serde_json::from_slice(&self.next().await.1).unwrap()
    }
}

fn subscription(url: &str) -> (p256::SecretKey, Value) {
    let key = p256::SecretKey::from_slice(&[7; 32]).unwrap();
    let keys = json!({"p256dh": BASE64_URL.encode(key.public_key().to_sec1_bytes()), "auth": BASE64_URL.encode([9; 16])});
    (key, json!({"endpoint": url, "expirationTime": null, "keys": keys}))
}

#[tokio::test]
async fn an_invitation_is_pushed_encrypted_and_signed_until_the_browser_has_gone() {
    let (mut host, mut browser) =
        (Host::new(&[("push_to_loopback", "true")]).await, Receiver::start(201).await);
    let (ann, bob) = (host.member("ann").await.token(), host.member("bob").await.token());
    let (secret, subscription) = subscription(&browser.url);
    host.done("POST", "/push", &bob, subscription).await;
    let key = host.get_as("/me", &bob).await.ok()["push_key"].as_str().unwrap().to_owned();
    host.restart().await;
    browser.status.store(410, Ordering::SeqCst);
    let game = host.post("/games", &ann, with(hex(5), json!({"players": ["ann", "bob"]}))).await.ok();

    let (headers, body) = browser.next().await;
    let notice: Value =
        serde_json::from_slice(&web_push_native::decrypt(body.into(), &secret, &[9; 16].into()).unwrap())
            .unwrap();
    assert_eq!(
        (&notice["kind"], &notice["game"], &notice["player"]["name"]),
        (&json!("invited"), &game["id"], &json!("ann"))
    );
    let token = headers["authorization"]
        .to_str()
        .unwrap()
        .strip_prefix("vapid t=")
        .unwrap()
        .strip_suffix(&format!(", k={key}"))
        .unwrap();
    let (signed, signature) = token.rsplit_once('.').unwrap();
    let signature = Signature::from_slice(&BASE64_URL.decode(signature).unwrap()).unwrap();
    VerifyingKey::from_sec1_bytes(&BASE64_URL.decode(key).unwrap())
        .unwrap()
        .verify(signed.as_bytes(), &signature)
        .unwrap();
    let mut behind = host.database.connect().await;
    eventually("it is removed", async || behind.number("SELECT count(*) FROM push_subscriptions").await == 0)
        .await;
}

#[tokio::test]
async fn by_default_a_subscription_cannot_name_this_machine() {
    let (host, browser) = (Host::new(&[]).await, Receiver::start(201).await);
    let ann = host.guest("ann").await;
    for url in [
        browser.url.clone(),
        browser.url.replace("http", "https"),
        browser.url.replace("http://127.0.0.1", "https://localhost"),
    ] {
        host.post("/push", &ann.token(), subscription(&url).1).await.refused(
            400,
            "bad_request",
            "public address",
        );
    }
}

#[tokio::test]
async fn a_webhook_is_signed_and_retried_across_a_restart_and_tells_of_no_unlisted_game() {
    let (mut host, mut receiver) = (Host::new(&[]).await, Receiver::start(500).await);
    let (admin, moderator) =
        (host.staff("admin", Role::Admin).await.token(), host.staff("mod", Role::Moderator).await.token());
    let new = json!({"url": receiver.url, "secret": "a shared secret"});
    host.post("/webhooks", &moderator, new.clone()).await.refused(403, "forbidden", "admin");
    let id = host.post("/webhooks", &admin, new).await.ok()["id"].as_str().unwrap().to_owned();
    host.pair(with(hex(5), json!({"visibility": "unlisted"}))).await;
    let (_, bob, game) = host.pair(hex(5)).await;
    let (first, _) = receiver.next().await;
    eventually("the failure shows", async || {
        host.get_as("/webhooks", &admin).await.ok()["webhooks"][0]["error"] == "the receiver answered 500"
    })
    .await;
    host.stop().await;
    receiver.status.store(204, Ordering::SeqCst);
    while receiver.messages.try_recv().is_ok() {}
    host.start().await;

    let (headers, body) = receiver.next().await;
    let [message, time, signature] =
        ["id", "timestamp", "signature"].map(|name| headers[format!("webhook-{name}")].to_str().unwrap());
    let mac = Hmac::<sha2::Sha256>::new_from_slice(b"a shared secret")
        .unwrap()
        .chain_update(format!("{message}.{time}."))
        .chain_update(&body);
    mac.verify_slice(&BASE64_STANDARD.decode(&signature[3..]).unwrap()).unwrap();
    let body: Value = serde_json::from_slice(&body).unwrap();
    assert_eq!(
        (&body["type"], &body["data"]["id"], &first["webhook-id"]),
        (&json!("game.started"), &json!(game), &headers["webhook-id"])
    );
    host.hello(json!({"token": bob.token()})).await.ok("resign", json!({"game": game})).await;
    assert_eq!(receiver.next_json().await["data"]["result"]["winner"], 0);
    assert!(!host.get_as("/webhooks", &admin).await.text.contains("secret"));
    host.done("DELETE", &format!("/webhooks/{id}"), &admin, Value::Null).await;
}

#[tokio::test]
async fn a_name_is_plain_text_in_discord() {
    let (host, mut channel) = (Host::new(&[]).await, Receiver::start(204).await);
    let admin = host.staff("admin", Role::Admin).await.token();
    host.post(
        "/webhooks",
        &admin,
        json!({"url": channel.url, "format": "discord", "events": ["game.created"]}),
    )
    .await
    .ok();
    host.guest("**@everyone**").await.create(hex(5)).await;
    let message = channel.next_json().await;
    assert!(
        message["content"]
            .as_str()
            .unwrap()
            .starts_with("A game of Hex 5×5 with \\*\\*\\@\u{200b}everyone\\*\\* is waiting"),
        "{message}"
    );
    assert_eq!(message["allowed_mentions"], json!({"parse": []}));
}
