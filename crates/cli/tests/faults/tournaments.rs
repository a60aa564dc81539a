//! Tournaments and webhooks on servers that are killed.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use serde_json::{Value, json};

use crate::rig::*;

/// Starts a tournament of bots in each format that ends by itself, and gives its path and number of games.
pub fn start_tournaments(server: &Server, organiser: &str) -> [(String, usize); 3] {
    let token = server.register(organiser);
    [("round_robin", 28), ("swiss", 12), ("knockout", 7)].map(|(format, games)| {
        let new = json!({"name": "Cup", "format": format, "rules": {"kind": "hex", "size": 4}, "clock": {"initial": 600}});
        let path = format!("/tournaments/{}", server.call("POST", "/tournaments", Some(&token), &new).1["id"].as_str().unwrap());
        for (action, body) in vec![("players", json!({"bot": 1})); 8].into_iter().chain([("start", json!({}))]) {
            assert_eq!(server.call("POST", &format!("{path}/{action}"), Some(&token), &body).0, 200);
        }
        (path, games)
    })
}

/// Each must end, with exactly the games that the database has, and their results.
pub fn check_tournaments(server: &Server, tournaments: &[(String, usize)]) {
    for (path, count) in tournaments {
        wait_until("the tournament ends", || server.get(path)["status"] == "finished");
        let end = server.get(path);
        let winner = |game: &Value| {
            game["points"].as_array().unwrap().iter().position(|points| points == 1.0).unwrap() as u64
        };
        let counted = BTreeSet::from_iter(
            end["games"].as_array().unwrap().iter().map(|game| (game["id"].to_string(), winner(game))),
        );
        let stored = server.get(&format!("/games?tournament={}", end["id"].as_str().unwrap()));
        let stored = stored["games"]
            .as_array()
            .unwrap()
            .iter()
            .map(|game| (game["id"].to_string(), game["result"]["winner"].as_u64().unwrap()));
        assert_eq!((counted.len(), &counted), (*count, &stored.collect()));
    }
}

fn kills_start_no_game_twice_and_miss_no_result(database: Database) {
    let (mut server, mut tournaments) = (Server::start(&database.url), Vec::new());
    for round in 0..soak("SOAK_KILLS", 6) {
        if tournaments
            .iter()
            .rev()
            .take(3)
            .all(|(path, _): &(String, usize)| server.get(path)["status"] == "finished")
        {
            tournaments.extend(start_tournaments(&server, &format!("organiser {round}")));
        }
        // After a restart, a bot's turn is taken up within about a second.
        pause(fastrand::u64(..1_800));
        server.process.signal(Signal::KILL);
        server = Server::start(&database.url);
    }
    check_tournaments(&server, &tournaments);
    println!("{} tournaments ended right", tournaments.len());
}

fn a_kill_during_a_webhooks_delivery_loses_nothing(database: Database) {
    let (server, receiver) = (Server::start(&database.url), TcpListener::bind("127.0.0.1:0").unwrap());
    let token = server.register("admin");
    succeeds(&["admin", "grant", "admin", "admin", "--database", &database.url]);
    assert_eq!(
        server
            .call(
                "POST",
                "/webhooks",
                Some(&token),
                &json!({"url": format!("http://{}/", receiver.local_addr().unwrap())})
            )
            .0,
        200
    );
    let (mut ann, mut bob) = (Socket::guest(&server, "ann"), Socket::guest(&server, "bob"));
    let game = ann.challenge(&mut bob, hex(json!({})));
    let receive = || {
        let (stream, _) = receiver.accept().unwrap();
        (
            BufReader::new(&stream)
                .lines()
                .map(Result::unwrap)
                .find(|line| line.starts_with("webhook-id"))
                .unwrap(),
            stream,
        )
    };
    // The receiver hangs, and the game does not.
    let (first, _unanswered) = receive();
    ann.play(&game, 0, "c3").unwrap();
    server.process.signal(Signal::KILL);
    let _server = Server::start(&database.url);
    let (second, mut stream) = receive();
    stream.write_all(b"HTTP/1.1 204 No Content\r\n\r\n").unwrap();
    assert_eq!(first, second);
}

on_both_databases!(
    kills_start_no_game_twice_and_miss_no_result,
    a_kill_during_a_webhooks_delivery_loses_nothing
);
