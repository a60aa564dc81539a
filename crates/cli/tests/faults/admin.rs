//! `hexhall admin`, against a running server.

use serde_json::{Value, json};

use crate::rig::*;

fn admin(database: &Database, deed: &str, subject: &str) -> String {
    succeeds(&["admin", deed, subject, "--database", &database.url])
}

fn the_host_deals_with_a_player(database: Database) {
    let server = Server::start(&database.url);
    let token = server.register("mallory");
    let (mut mallory, mut bob) = (Socket::player(&server, &token), Socket::guest(&server, "bob"));
    let game = mallory.challenge(&mut bob, hex(json!({})));
    mallory.play(&game, 0, "c3").unwrap();
    mallory.ask(json!({"type": "chat", "text": "something rude"}));
    bob.ask(json!({"type": "chat", "text": "good luck"}));

    admin(&database, "ban", "mallory");
    mallory.is_thrown_out(&server);
    assert!(!server.lets_in("mallory", Server::PASSWORD));
    admin(&database, "unban", "mallory");
    let mut mallory = Socket::player(&server, &token);

    let password = admin(&database, "reset-password", "mallory");
    mallory.is_thrown_out(&server);
    assert!(!server.lets_in("mallory", Server::PASSWORD));
    let (_, login) = server.call(
        "POST",
        "/tokens",
        None,
        &json!({"name": "mallory", "password": password.lines().next()}),
    );
    let mut mallory = Socket::player(&server, login["token"].as_str().unwrap());

    admin(&database, "erase", &mallory.id);
    mallory.is_thrown_out(&server);
    let mut watcher = Socket::guest(&server, "watcher");
    server.lifetime_ms(&game);
    let state = watcher.follow("watch", &game);
    assert_eq!((&state["seats"][0]["name"], &state["moves"]), (&json!("(erased)"), &json!(["c3"])));
    let chat = watcher.heard(json!({"type": "chat"}));
    assert_eq!(chat.iter().map(|line| &line["text"]).collect::<Vec<_>>(), ["good luck"]);
    assert!(!succeeds(&["export", "--database", &database.url]).contains("mallory"));
    assert_eq!(server.get("/games?player=mallory")["games"], json!([]));
    assert_eq!(state["result"]["winner"], 1);

    for (deed, subject, why) in [
        ("ban", "mallory", "no player has the id or registered name"),
        ("reset-password", &bob.id, "is a guest"),
        ("delete-game", &bob.id, "no game"),
    ] {
        assert_has(&fails(&["admin", deed, subject, "--database", &database.url]), why);
    }
}

fn the_host_deletes_a_running_game(database: Database) {
    let server = Server::start(&database.url);
    let (mut ann, mut bob) = (Socket::guest(&server, "ann"), Socket::guest(&server, "bob"));
    let [kept, game] = [(); 2].map(|()| ann.challenge(&mut bob, hex(json!({}))));
    ann.play(&game, 0, "c3").and(ann.play(&kept, 0, "a1")).unwrap();
    ann.ask(json!({"type": "lobby"}));

    admin(&database, "delete-game", server.get(&format!("/games/{game}"))["code"].as_str().unwrap());
    // Most often the server has yet to hear of it, and must not bring the game back.
    assert_eq!(bob.try_ask(json!({"type": "resign", "game": game})), Err("not_found".into()));
    ann.hear(json!({"type": "error", "code": "not_found"}));
    ann.hear(json!({"type": "lobby_changed", "removed": [game]}));
    assert_eq!(server.call("GET", &format!("/games/{game}"), None, &Value::Null).0, 404);
    bob.play(&kept, 1, "b2").unwrap();
    assert_eq!(succeeds(&["export", "--database", &database.url]).lines().count(), 1);
}

on_both_databases!(the_host_deals_with_a_player, the_host_deletes_a_running_game);

#[test]
#[ignore = "needs Postgres"]
fn an_event_that_races_a_deletion_does_not_bring_the_game_back() {
    let mut database = Database::postgres();
    let server = Server::start(&database.url);
    let (mut ann, mut bob) = (Socket::guest(&server, "ann"), Socket::guest(&server, "bob"));
    let game = ann.challenge(&mut bob, hex(json!({})));

    // The deletion is held back at its last step, with the game's rows locked.
    let link = Proxy::to([&database.server().address()]);
    link.trap("COMMIT", Fault::Delayed);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            succeeds(&["admin", "delete-game", &game, "--database", &Postgres::url_at(&link.address)])
        });
        wait_until("the deletion is about to commit", || link.has_sprung());
        bob.send(json!({"type": "resign"}));
        pause(200);
        link.resume();
    });
    assert_eq!(bob.answer(), Err("not_found".into()));
    assert_eq!(server.get("/games")["games"], json!([]));
}
