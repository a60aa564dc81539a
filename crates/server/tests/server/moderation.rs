//! What moderators and admins can do over REST, and what nobody else can.

use hexhall_protocol::club::Role;
use serde_json::{Value, json};

use crate::host::{Host, each};
use crate::socket::{hex, with};

const NONE: Value = Value::Null;

#[tokio::test]
async fn each_route_needs_its_role_and_nobody_acts_on_their_equal() {
    let host = Host::new(&[]).await;
    let (admin, moderator) =
        (host.staff("admin", Role::Admin).await.token(), host.staff("mod", Role::Moderator).await.token());
    let (mut ann, id) = (host.member("ann").await, "00000000-0000-0000-0000-000000000000");
    let game = ann.create(hex(5)).await;
    let for_moderators = "PUT /players/ann/mute,DELETE /players/ann/mute,PUT /players/ann/ban,DELETE /players/ann/ban,POST /players/ann/password-reset,\
                          GET /games/GAME/watchers,POST /games/GAME/abort,DELETE /games/GAME/chat/2,GET /reports,DELETE /reports/ID,GET /moderation-log";
    let for_admins = "DELETE /players/ann/role,DELETE /players/ann,GET /access-key,POST /access-key,GET /webhooks,DELETE /webhooks/ID";
    for (routes, token) in
        [(for_moderators, ann.token()), (for_admins, ann.token()), (for_admins, moderator.clone())]
    {
        for (method, path) in routes.split(',').filter_map(|route| route.split_once(' ')) {
            let path = path.replace("GAME", &game).replace("ID", id);
            host.send(method, &path, &token, NONE).await.refused(403, "forbidden", "admin");
            assert_eq!(host.send(method, &path, "", NONE).await.status, 401);
        }
    }
    for path in ["/players/admin/password-reset", "/players/mod/password-reset"] {
        host.send("POST", path, &moderator, NONE).await.refused(403, "forbidden", "as high as yours");
    }
    let key = host.send("POST", "/players/ann/password-reset", &moderator, NONE).await.ok()["key"].take();
    host.done("PUT", "/players/ann/role", &admin, json!({"role": "admin"})).await;
    assert_eq!(host.get_as("/me", &ann.token()).await.ok()["role"], "admin");
    assert_eq!(
        host.post("/password-reset", "", json!({"key": key, "new_password": "taken over"})).await.status,
        401
    );
}

#[tokio::test]
async fn a_report_leads_to_a_deleted_line_a_mute_and_a_ban_which_the_log_shows() {
    let mut host = Host::new(&[]).await;
    let moderator = host.staff("mod", Role::Moderator).await;
    let ((mut ann, _bob, game), mut eve, by) =
        (host.pair(hex(5)).await, host.member("eve").await, moderator.token());
    eve.follow("watch", json!({"game": game})).await;
    ann.ok("chat", json!({"text": "hello"})).await;
    eve.ok("chat", json!({"game": game, "text": "an insult"})).await;
    let line = eve.so_far("chat").await[1]["line"].take();
    host.done(
        "POST",
        "/reports",
        &ann.token(),
        json!({"player": "eve", "game": game, "text": "<b>rude</b>"}),
    )
    .await;
    assert_eq!(host.notices(&moderator).await, ["account", "report"]);
    let report = host.get_as("/reports", &by).await.ok()["reports"][0].take();
    assert_eq!((&report["text"], &report["player"]["name"]), (&json!("<b>rude</b>"), &json!("eve")));
    assert_eq!(
        each(&host.get_as(&format!("/games/{game}/watchers"), &by).await.ok()["players"], "/name"),
        ["eve"]
    );

    host.done("DELETE", &format!("/games/{game}/chat/{line}"), &by, NONE).await;
    assert_eq!(eve.next("chat_deleted").await["line"], line);
    assert_eq!(host.send("DELETE", &format!("/games/{game}/chat/1"), &by, NONE).await.status, 404);
    host.done("PUT", "/players/eve/mute", &by, NONE).await;
    eve.refused("chat", json!({"game": game, "text": "again"}), "forbidden").await;
    host.done("POST", &format!("/games/{game}/abort"), &by, NONE).await;
    assert_eq!(ann.next("ended").await["aborted"]["reason"], "moderator");
    host.done("PUT", "/players/eve/ban", &by, NONE).await;
    assert_eq!(eve.close_code().await, 1008);
    host.done("DELETE", &format!("/reports/{}", report["id"].as_str().unwrap()), &by, NONE).await;

    host.restart().await;
    let mut watcher = host.socket().await;
    watcher.follow("watch", json!({"game": game})).await;
    assert_eq!(each(&json!(watcher.so_far("chat").await), "/text"), ["hello"]);
    assert_eq!(
        host.database.connect().await.number("SELECT count(*) FROM events WHERE body LIKE '%insult%'").await,
        0
    );
    let log = host.get_as("/moderation-log", &by).await.ok()["entries"].take();
    assert_eq!(
        each(&log, "/action"),
        ["close_report", "ban", "abort_game", "mute", "delete_chat", "grant_moderator"]
    );
    assert_eq!(each(&log, "/actor/name")[4..], ["mod", "null"]);
    assert_eq!(
        each(&host.get_as("/players?name_contains=ev", &by).await.ok()["players"], "/banned"),
        ["true"]
    );
    assert_eq!(host.get("/players?name_contains=ev").await.ok()["players"], json!([]));
}

#[tokio::test]
async fn only_an_admin_finds_unlisted_games() {
    let host = Host::new(&[]).await;
    let (admin, moderator) =
        (host.staff("admin", Role::Admin).await, host.staff("mod", Role::Moderator).await);
    let (_, _, game) = host.pair(with(hex(5), json!({"visibility": "unlisted"}))).await;
    assert_eq!(
        (host.list("", &admin.token()).await, host.list("", &moderator.token()).await),
        (vec![game], vec![])
    );
}

#[tokio::test]
async fn on_a_private_server_a_reset_link_works_once_and_an_admin_replaces_the_key() {
    let host = Host::new(&[("access_key", "open sesame")]).await;
    let register = async |name: &str| {
        host.post("/players", "open sesame", json!({"name": name, "password": "correct horse"})).await.ok()["token"].as_str().unwrap().to_owned()
    };
    let (admin, ann) = (register("admin").await, register("ann").await);
    hexhall_app::Moderator::host(&host.app().store).set_role("admin", Some(Role::Admin)).await.unwrap();
    for path in ["/players", "/seeks", "/tournaments", "/me", "/inbox"] {
        assert_eq!(host.get(path).await.status, 401, "{path}");
    }
    let key = host.send("POST", "/players/ann/password-reset", &admin, NONE).await.ok()["key"].take();
    let reset = async |password: &str| {
        host.post("/password-reset", "", json!({"key": key, "new_password": password})).await
    };
    reset("short").await.refused(400, "bad_request", "8 to 256");
    assert_eq!(reset("battery staple").await.ok()["player"]["name"], "ann");
    reset("another one").await.refused(401, "unauthorized", "has been used");
    assert_eq!(host.get_as("/me", &ann).await.status, 401);
    host.post("/tokens", "", json!({"name": "ann", "password": "battery staple"})).await.ok();

    let key = host.send("POST", "/access-key", &admin, NONE).await.ok()["key"].take();
    assert_eq!(
        [
            host.get_as("/games", "open sesame").await.status,
            host.get_as("/games", key.as_str().unwrap()).await.status
        ],
        [401, 200]
    );
}
