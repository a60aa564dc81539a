//! Import and export through the server. The formats themselves are the records crate's to test.

use serde_json::{Value, json};

use crate::host::Host;
use crate::socket::{hex, play_out, with};

#[tokio::test]
async fn a_bad_game_is_named_and_the_others_go_in_once() {
    let host = Host::new(&[]).await;
    let ann = host.guest("ann").await;
    let good = "(;GM[11]SZ[3]PB[<b>]PW[zed]DT[2020-01-02];B[a1];W[b2])";
    let file = format!("{good}\n(;GM[11]SZ[3];B[a1];W[a1])\n(;GM[11]SZ[4];B[d4])\n{good}");
    let first = host.import(&ann.token(), &file).await;
    let (games, errors) = (first["games"].as_array().unwrap(), first["errors"].as_array().unwrap());
    assert_eq!((games.len(), errors.len(), &errors[0]["index"]), (3, 1, &json!(1)));
    let repeated = |game: &Value| with(game.clone(), json!({"new": false}));
    assert_eq!((&games[0]["new"], &games[2]), (&json!(true), &repeated(&games[0])));
    assert!(errors[0]["message"].as_str().unwrap().contains("move 2"));
    let expected = json!({"source": "imported", "status": "finished", "rated": false, "creator": ann.id(), "result": null});
    assert_eq!(
        (&with(games[0].clone(), expected), &games[0]["seats"][0]["name"]),
        (&games[0], &json!("<b>"))
    );

    assert_eq!(
        host.import(&ann.token(), &file).await["games"],
        games.iter().map(repeated).collect::<Value>()
    );
    assert_eq!(host.list("source=imported", "").await.len(), 2);
    assert_ne!(host.import(&host.guest("bob").await.token(), good).await["games"][0]["id"], games[0]["id"]);
    host.call("POST", "/import", "", &[], good.into()).await.refused(401, "unauthorized", "token");
    host.call("POST", "/import", &ann.token(), &[], "Dear diary".into()).await.refused(
        400,
        "bad_request",
        "no game found",
    );
}

#[tokio::test]
async fn every_export_imports_as_the_same_game() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob, hex_game) =
        host.pair(with(hex(3), json!({"clock": {"initial": 600, "increment": 2}}))).await;
    play_out(&mut ann, &mut bob, "a2 swap b2").await;
    bob.ok("resign", json!({})).await;
    let mut cleo = host.guest("cleo").await;
    let chexs_game =
        ann.start_with(&mut [&mut bob, &mut cleo], json!({"rules": {"kind": "chexs", "players": 3}})).await;
    ann.play(cleo.next("started").await["state"]["legal"][0].as_str().unwrap()).await;
    cleo.ok("resign", json!({})).await;
    ann.ok("resign", json!({})).await;

    for (game, path) in [
        (&hex_game, format!("/games/{hex_game}/sgf")),
        (&hex_game, format!("/games/{hex_game}/hexworld")),
        (&hex_game, "/export?kind=hex&source=played".into()),
        (&chexs_game, format!("/games/{chexs_game}/pgn")),
        (&chexs_game, "/export?kind=chexs&source=played".into()),
    ] {
        let (played, imported) = (
            host.get(&format!("/games/{game}")).await.ok(),
            host.import(&ann.token(), &host.get(&path).await.text).await,
        );
        for field in ["rules", "moves", "position", "result"] {
            assert_eq!(imported["games"][0][field], played[field], "{path} {field}");
        }
    }
    host.get(&format!("/games/{chexs_game}/sgf")).await.refused(400, "bad_request", "Hex");
}

#[tokio::test]
async fn an_export_streams_every_page_and_breaks_when_it_fails() {
    let host = Host::new(&[]).await;
    let file: String = (0..150).map(|number| format!("(;GM[11]SZ[3]PB[p{number}];B[a1])")).collect();
    host.import(&host.guest("ann").await.token(), &file).await;
    let names = async |query: &str| -> Vec<Value> {
        let export = host.get(&format!("/export{query}")).await.text;
        export
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap()["seats"][0]["name"].take())
            .collect()
    };
    let all: Vec<Value> = (0..150).rev().map(|number| json!(format!("p{number}"))).collect();
    assert_eq!((names("").await, names("?limit=70").await), (all.clone(), all[..70].to_vec()));

    host.database.connect().await.run("UPDATE events SET body = 'damaged' WHERE body LIKE '%\"p0\"%'").await;
    let url = format!("http://{}/api/v1/export", host.address);
    let read = move || {
        ureq::Agent::config_builder()
            .proxy(None)
            .build()
            .new_agent()
            .get(url)
            .call()?
            .body_mut()
            .read_to_string()
    };
    assert!(matches!(tokio::task::spawn_blocking(read).await.unwrap(), Err(ureq::Error::Io(_))));
}
