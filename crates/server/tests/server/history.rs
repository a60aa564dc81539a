//! Finding games and looking into them.

use serde_json::{Value, json};

use crate::host::Host;
use crate::socket::{hex, play_out, with};

#[tokio::test]
async fn every_filter_finds_its_games_alone_and_with_any_other() {
    let host = Host::new(&[("unlimited", "true")]).await;
    let (mut ann, mut bob, mut cleo) =
        (host.member("Ann").await, host.member("bob").await, host.guest("cleo").await);
    let mut games = vec![ann.start_with(&mut [&mut bob], with(hex(5), json!({"rated": true}))).await];
    crate::socket::play_out(&mut ann, &mut bob, "a1 b2").await;
    bob.ok("resign", json!({})).await;
    games.push(cleo.start_with(&mut [&mut ann], hex(7)).await);
    ann.ok("resign", json!({})).await;
    games.push(
        bob.start_with(&mut [&mut ann, &mut cleo], json!({"rules": {"kind": "chexs", "players": 3}})).await,
    );
    tokio::time::sleep(std::time::Duration::from_millis(2)).await;
    games.push(cleo.create(hex(5)).await);
    let imported = host
        .call(
            "POST",
            "/import",
            &cleo.token(),
            &[],
            "(;GM[11]SZ[7]PB[ann]PW[zed]EV[Spring Cup]RE[W+];B[a1])".into(),
        )
        .await
        .ok();
    games.push(imported["games"][0]["id"].as_str().unwrap().into());
    let created = async |index: usize| {
        host.get(&format!("/games/{}", games[index])).await.ok()["created_at"].as_str().unwrap().to_owned()
    };

    let filters: Vec<(String, &[usize])> = vec![
        ("player=aNN".into(), &[0, 1, 2]),
        ("name_contains=N".into(), &[0, 1, 2, 4]),
        ("name_contains=le".into(), &[1, 2, 3]),
        ("event=spring+CUP".into(), &[4]),
        ("ended_since=2020-01-01".into(), &[0, 1, 4]),
        (format!("player={}", ann.id()), &[0, 1, 2]),
        ("player=%27%20OR%201%3D1--%00".into(), &[]),
        ("opponent=bob".into(), &[0, 2]),
        ("winner=zed".into(), &[4]),
        (format!("winner={}", cleo.id()), &[1]),
        (format!("creator={}", cleo.id()), &[1, 3, 4]),
        ("kind=hex".into(), &[0, 1, 3, 4]),
        ("status=finished".into(), &[0, 1, 4]),
        ("status=waiting".into(), &[3]),
        ("source=played".into(), &[0, 1, 2, 3]),
        ("rated=true".into(), &[0]),
        ("size=7".into(), &[1, 4]),
        ("seats=3".into(), &[2]),
        (format!("since={}", created(3).await), &[3, 4]),
        (format!("until={}", created(2).await), &[0, 1, 2]),
        (format!("until={}", &created(4).await[..10]), &[0, 1, 2, 3, 4]),
        ("since=2999-01-01T00:00:00+01:00".into(), &[]),
        ("until=0001-01-01".into(), &[]),
    ];
    let name = |filter: &str| filter.split('=').next().unwrap().to_owned();
    for (place, (one, these)) in filters.iter().enumerate() {
        for (other, those) in
            filters[place..].iter().filter(|(other, _)| other == one || name(other) != name(one))
        {
            let query = if one == other { one.clone() } else { format!("{one}&{other}") };
            let expected: Vec<&str> = these
                .iter()
                .rev()
                .filter(|index| those.contains(index))
                .map(|index| games[*index].as_str())
                .collect();
            assert_eq!(host.list(&query, "").await, expected, "{query}");
        }
    }
}

#[tokio::test]
async fn a_bad_query_names_its_parameter() {
    let host = Host::new(&[]).await;
    for (query, cause) in [
        ("colour=red", "`colour`"),
        ("kind=go", "`kind`"),
        ("size=big", "`size`"),
        ("since=yesterday", "`since`"),
        ("limit=0", "`limit`"),
        ("cursor=x", "`cursor`"),
        ("kind=hex&kind=chexs", "`kind`"),
    ] {
        for route in ["games", "export"] {
            host.get(&format!("/{route}?{query}")).await.refused(400, "bad_request", cause);
        }
    }
    host.get("/nothing").await.refused(404, "not_found", "route");
    host.get("/games/%FF").await.refused(400, "bad_request", "UTF-8");
    host.send("PUT", "/games", "", json!({})).await.refused(405, "bad_request", "method");
}

#[tokio::test]
async fn pages_neither_skip_nor_repeat_while_games_are_added() {
    let host = Host::new(&[]).await;
    let mut ann = host.guest("ann").await;
    let mut games = Vec::new();
    for _ in 0..12 {
        games.insert(0, json!(ann.create(hex(5)).await));
    }
    let (mut found, mut cursor) = (Vec::new(), String::new());
    loop {
        let page = host.get(&format!("/games?limit=4{cursor}")).await.ok();
        found.extend(page["games"].as_array().unwrap().iter().map(|game| game["id"].clone()));
        ann.create(hex(5)).await;
        let Some(next) = page["next"].as_str() else { break };
        cursor = format!("&cursor={next}");
    }
    assert_eq!(found, games);
}

#[tokio::test]
async fn an_unlisted_game_stays_out_of_other_peoples_lists_exports_and_statistics() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob, game) = host.pair(with(hex(2), json!({"visibility": "unlisted"}))).await;
    play_out(&mut ann, &mut bob, "a1 b1 a2").await;
    for (bearer, found) in [(String::new(), 0), (host.guest("eve").await.token(), 0), (bob.token(), 1)] {
        assert_eq!(host.list("player=ann", &bearer).await.len(), found);
        assert_eq!(host.get_as("/export", &bearer).await.text.lines().count(), found);
        assert_eq!(
            host.get_as(&format!("/players/{}", ann.id()), &bearer).await.ok()["record"]["games"],
            found
        );
        assert_eq!(
            host.get_as(&format!("/players/{}/versus/{}", ann.id(), bob.id()), &bearer).await.ok()["games"],
            found
        );
    }
    assert_eq!(host.get("/openings?size=2").await.ok()["next"], json!([]));
    let code = host.get(&format!("/games/{game}")).await.ok()["code"].as_str().unwrap().to_lowercase();
    assert_eq!(host.get(&format!("/games/{code}")).await.ok()["id"], game);
}

#[tokio::test]
async fn a_game_shows_any_ply_and_has_an_etag_once_over() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob, game) = host.pair(hex(2)).await;
    play_out(&mut ann, &mut bob, "a1 b1").await;
    assert!(!host.get(&format!("/games/{game}")).await.headers.contains_key("etag"));
    ann.play("a2").await;
    let early = host.get(&format!("/games/{game}?ply=1")).await.ok();
    assert_eq!(
        (&early["position"], &early["turn"]),
        (&json!({"red": ["a1"], "blue": [], "red_seat": 0, "can_swap": true}), &json!(1))
    );
    host.get(&format!("/games/{game}?ply=4")).await.refused(400, "bad_request", "0 to 3");
    for form in ["", "/moves", "/sgf", "/svg", "/svg?ply=1", "/hexworld"] {
        let path = format!("/games/{game}{form}");
        let tag = host.get(&path).await.headers["etag"].to_str().unwrap().to_owned();
        assert_eq!(host.call("GET", &path, "", &[("if-none-match", &tag)], Vec::new()).await.status, 304);
        assert_eq!(
            host.call("GET", &path, "", &[("if-none-match", "\"old\"")], Vec::new()).await.status,
            200
        );
    }
}

#[tokio::test]
async fn a_poller_sees_each_end_once_it_goes_on_from_the_last_that_it_saw() {
    let host = Host::new(&[]).await;
    let mut tables = Vec::new();
    for _ in 0..4 {
        tables.push(host.pair(hex(5)).await);
    }
    for table in [1, 2] {
        tables[table].0.ok("resign", json!({})).await;
    }
    let first = host.get("/games?ended_since=2020-01-01&limit=1").await.ok();
    // The newest game is behind the cursor, and the oldest ends after it.
    for table in [3, 0] {
        tokio::time::sleep(std::time::Duration::from_millis(3)).await;
        tables[table].0.ok("resign", json!({})).await;
    }
    let rest =
        host.list(&format!("ended_since=2020-01-01&cursor={}", first["next"].as_str().unwrap()), "").await;
    assert_eq!((&first["games"][0]["id"], &rest[..]), (&json!(tables[2].2), &[tables[1].2.clone()][..]));
    let later =
        host.list(&format!("ended_since={}", first["games"][0]["ended_at"].as_str().unwrap()), "").await;
    assert!(later.contains(&tables[3].2) && later.contains(&tables[0].2));
}

#[tokio::test]
async fn analysis_gives_every_next_position_at_once_within_its_bounds() {
    let host = Host::new(&[]).await;
    let analyse = async |body: Value| host.post("/analysis", "", body).await;
    for (rules, moves) in [
        (json!({"kind": "chexs", "players": 3}), vec!["resign:0"]),
        (json!({"kind": "hex", "size": 2, "pass": true}), vec!["a1"]),
        (json!({"kind": "hex", "size": 2}), vec!["a1", "b1"]),
        (json!({"kind": "hex", "size": 1, "swap": "none"}), vec!["a1"]),
    ] {
        let mut all = analyse(json!({"rules": rules, "moves": moves, "next": true})).await.ok();
        let next = all.as_object_mut().unwrap().remove("next").unwrap();
        assert_eq!(all, analyse(json!({"rules": rules, "moves": moves})).await.ok());
        assert_eq!(next.as_object().unwrap().len(), all["legal"].as_array().unwrap().len());
        for mv in all["legal"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()) {
            assert_eq!(
                next[mv],
                analyse(json!({"rules": rules, "moves": ([&moves[..], &[mv]].concat())})).await.ok()
            );
        }
    }
    let empty = |size: u8| json!({"rules": {"kind": "hex", "size": size}, "next": true});
    assert_eq!(analyse(empty(19)).await.ok()["next"]["s19"]["position"]["red"], json!(["s19"]));
    analyse(empty(20)).await.refused(413, "too_large", "up to 19 by 19");
}

#[tokio::test]
async fn analysis_plays_moves_and_departures_and_stores_nothing() {
    let host = Host::new(&[]).await;
    let analyse = async |rules: Value, moves: Value| {
        host.post("/analysis", "", json!({"rules": rules, "moves": moves})).await
    };
    let won = analyse(json!({"kind": "hex", "size": 2}), json!(["a1", "b1", "a2"])).await.ok();
    assert_eq!(
        (&won["turn"], &won["legal"], &won["result"]["path"]),
        (&Value::Null, &json!([]), &json!(["a1", "a2"]))
    );
    assert_eq!(analyse(json!({"kind": "chexs", "players": 3}), json!(["resign:0"])).await.ok()["turn"], 1);
    let bad = analyse(json!({"kind": "hex"}), json!(["a1", "b1", "b1"])).await;
    bad.refused(422, "illegal_move", "b1 is taken");
    assert_eq!(bad.json()["ply"], 2);
    analyse(json!({"kind": "hex", "size": 0}), json!([])).await.refused(400, "bad_request", "53");
    analyse(json!({"kind": "hex"}), json!([7])).await.refused(400, "bad_request", "`moves[0]`");
    assert!(host.list("", "").await.is_empty());
}
