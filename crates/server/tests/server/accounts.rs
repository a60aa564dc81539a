//! Registering, logging in and out, and ratings.

use serde_json::{Value, json};

use crate::host::{Host, eventually};
use crate::socket::{hex, play_out, with};

fn account(name: &str, password: &str) -> Value {
    json!({"name": name, "password": password})
}

fn rated() -> Value {
    with(hex(5), json!({"rated": true}))
}

#[tokio::test]
async fn a_guest_who_registers_keeps_their_games_record_and_socket() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob, game) = host.pair(hex(5)).await;
    bob.ok("resign", json!({})).await;
    ann.refused("create", rated(), "forbidden").await;
    let session = host.post("/players", &ann.token(), account("Анна", "correct horse")).await.ok();
    assert_eq!(session["player"], json!({"id": ann.id(), "name": "Анна", "guest": false}));

    let profile = host.get("/players/%D0%90%D0%9D%D0%9D%D0%90").await.ok();
    assert_eq!(profile["record"], json!({"games": 1, "wins": 1, "draws": 0, "losses": 0}));
    assert_eq!(host.list("winner=%D0%B0%D0%BD%D0%BD%D0%B0", "").await, [game.as_str()]);
    assert_eq!(bob.follow("watch", json!({"game": game})).await["seats"][0], session["player"]);
    ann.create(rated()).await;
    host.post("/players", &ann.token(), account("again", "correct horse")).await.refused(
        400,
        "bad_request",
        "already",
    );
}

#[tokio::test]
async fn nobody_can_pose_as_a_registered_name() {
    let host = Host::new(&[]).await;
    let earlier = host.post("/players", "", json!({"name": "Alice"})).await.ok();
    host.member("alice").await;
    let mut socket = host.socket().await;
    for name in ["ALICE", "Ali\u{200d}ce", "\u{410}lice", "AIice", "alice\u{3164}", "Bot 3", "Bot 6"] {
        socket.refused("hello", json!({"name": name}), "name_taken").await;
        host.post("/players", "", account(name, "correct horse")).await.refused(409, "name_taken", "taken");
    }
    socket.hello(json!({"token": earlier["token"]})).await;
    assert!(socket.welcome["player"]["name"].as_str().unwrap().starts_with("Alice "));

    let race = || host.post("/players", "", account("zoe", "correct horse"));
    let (first, second) = tokio::join!(race(), race());
    assert_eq!(first.status + second.status, 200 + 409);
}

#[tokio::test]
async fn logging_out_or_changing_the_password_closes_the_other_sockets() {
    let host = Host::new(&[]).await;
    host.post("/players", "", account("ann", "short")).await.refused(400, "bad_request", "8 to 256");
    let mut first = host.member("ann").await;
    host.post("/tokens", "", account("ann", "wrong horse")).await.refused(401, "unauthorized", "wrong");
    host.post("/tokens", "", account("nobody", "correct horse")).await.refused(401, "unauthorized", "wrong");
    let session = host.post("/tokens", "", account("ANN", "correct horse")).await.ok();
    let mut second = host.hello(json!({"token": session["token"]})).await;

    let change = async |old: &str| {
        let body = json!({"password": old, "new_password": "battery staple"}).to_string();
        host.call("PUT", "/password", session["token"].as_str().unwrap(), &[], body.into()).await
    };
    change("wrong horse").await.refused(403, "forbidden", "not your password");
    assert_eq!((change("correct horse").await.status, first.close_code().await), (204, 1008));
    second.ok("ping", json!({})).await;
    assert_eq!(host.post("/tokens", "", account("ann", "correct horse")).await.status, 401);
    host.post("/tokens", "", account("ann", "battery staple")).await.ok();

    assert_eq!(host.call("DELETE", "/tokens/current", &second.token(), &[], Vec::new()).await.status, 204);
    assert_eq!(
        (second.close_code().await, second.next("error").await["code"].take()),
        (1008, json!("unauthorized"))
    );
    host.get_as("/games", &second.token()).await.refused(401, "unauthorized", "token");
}

#[tokio::test]
async fn logins_are_limited_for_the_name_and_not_for_its_neighbours() {
    let host = Host::new(&[("logins_per_minute", "2")]).await;
    host.member("bob").await;
    let mut statuses = Vec::new();
    for _ in 0..30 {
        statuses.push(host.post("/tokens", "", account("ann", "a guess")).await.status);
    }
    assert_eq!((&statuses[..2], statuses[29]), (&[401, 401][..], 429));
    host.post("/tokens", "", account("bob", "correct horse")).await.ok();
}

#[tokio::test]
async fn the_database_holds_no_token_or_password() {
    let mut host = Host::on(hexhall_store::testing::TestDatabase::sqlite(), &[]).await;
    let tokens = [host.member("ann").await.token(), host.guest("bob").await.token()];
    host.stop().await;
    let file = std::fs::read(host.database.url.trim_start_matches("sqlite://")).unwrap();
    #[cfg(unix)]
    {
        let metadata = std::fs::metadata(host.database.url.trim_start_matches("sqlite://")).unwrap();
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&metadata) & 0o777, 0o600);
    }
    let holds = |bytes: &[u8]| file.windows(bytes.len()).any(|window| window == bytes);
    assert!(holds(b"$argon2id$") && !holds(b"correct horse"));
    assert!(tokens.iter().all(|token| !holds(token.as_bytes()) && !holds(&::hex::decode(token).unwrap())));
}

#[tokio::test]
async fn games_that_end_together_each_change_the_rating() {
    let host = Host::new(&[]).await;
    let (mut ann, mut losers) = (host.member("ann").await, Vec::new());
    for name in ["bob", "cleo", "dev", "eve"] {
        losers.push(host.member(name).await);
        ann.start_with(&mut [losers.last_mut().unwrap()], rated()).await;
        play_out(&mut ann, losers.last_mut().unwrap(), "a1 b2").await;
    }
    futures_util::future::join_all(losers.iter_mut().map(|loser| loser.ok("resign", json!({})))).await;
    ann.start_with(&mut [&mut losers[0]], hex(5)).await;
    ann.ok("resign", json!({})).await;

    let profile = host.get("/players/ann").await.ok();
    let rating = &profile["ratings"][0];
    let history: Vec<f64> =
        rating["history"].as_array().unwrap().iter().map(|point| point["rating"].as_f64().unwrap()).collect();
    assert!(history.len() == 4 && history[0] > 1500.0 && history.is_sorted_by(|a, b| a < b), "{history:?}");
    assert_eq!(
        (&rating["games"], &rating["rating"], &profile["record"]["games"]),
        (&json!(4), &json!(history[3]), &json!(5))
    );
    let board = host.get("/leaderboard?kind=hex&provisional=true").await.ok();
    assert_eq!(
        (&board["players"][0]["player"]["name"], board["players"].as_array().unwrap().len()),
        (&json!("ann"), 5)
    );
    assert_eq!(
        host.get("/players/ann/versus/bob").await.ok(),
        json!({"games": 2, "wins": 1, "draws": 0, "losses": 1})
    );
}

#[tokio::test]
async fn chexs_is_rated_by_final_ranks_apart_from_hex() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob, mut cleo) =
        (host.member("ann").await, host.member("bob").await, host.member("cleo").await);
    ann.start_with(
        &mut [&mut bob, &mut cleo],
        json!({"rules": {"kind": "chexs", "players": 3}, "rated": true}),
    )
    .await;
    play_out(&mut ann, &mut bob, "g3g4 c5e5").await;
    bob.ok("resign", json!({})).await;
    ann.ok("resign", json!({})).await;
    let board = host.get("/leaderboard?kind=chexs&provisional=true").await.ok();
    assert!(
        board["players"]
            .as_array()
            .unwrap()
            .iter()
            .map(|line| &line["player"]["name"])
            .eq(["cleo", "ann", "bob"].iter())
    );
    assert_eq!(host.get("/leaderboard").await.ok()["players"], json!([]));
}

#[tokio::test]
async fn a_database_error_never_leaves_a_finished_game_unrated() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob) = (host.member("ann").await, host.member("bob").await);
    let game = ann.start_with(&mut [&mut bob], rated()).await;
    play_out(&mut ann, &mut bob, "a1 b2").await;
    let mut behind = host.database.connect().await;
    behind.run("ALTER TABLE rating_points RENAME TO broken").await;
    bob.refused("resign", json!({}), "unavailable").await;
    assert_eq!(host.get(&format!("/games/{game}")).await.ok()["status"], "playing");
    assert!(ann.so_far("ended").await.is_empty());
    behind.run("ALTER TABLE broken RENAME TO rating_points").await;
    eventually("the resignation is taken", async || bob.ask("resign", json!({})).await["type"] == "ok").await;
    assert_eq!(host.get("/players/ann").await.ok()["ratings"][0]["games"], 1);
}
