//! Seeks, notices, moderation and tournaments, across nodes.

use serde_json::{Value, json};

use super::Cluster;
use crate::rig::*;
use crate::tournaments::{check_tournaments, start_tournaments};

#[test]
#[ignore = "needs Postgres and NATS"]
fn players_on_different_nodes_are_paired_told_and_seen() {
    let cluster = Cluster::start();
    let [mut ann, mut bob, mut watcher] = cluster.guests();
    wait_until("all are online", || {
        cluster.nodes[0].get("/players?online=true")["players"].as_array().unwrap().len() == 3
    });
    for seeker in [&mut ann, &mut bob] {
        seeker.ask(json!({"type": "seek", "rules": {"kind": "hex"}}));
    }
    let [game, same] =
        [&mut ann, &mut bob].map(|seeker| seeker.hear(json!({"type": "notice"}))["notice"]["game"].take());
    assert_eq!(game, same);
    let game = game.as_str().unwrap();
    watcher.follow("watch", game);

    let moderator = cluster.nodes[0].register("mod");
    succeeds(&["admin", "grant", "mod", "moderator", "--database", &cluster.database.url]);
    let call = |method, path: &str| cluster.nodes[0].call(method, path, Some(&moderator), &Value::Null).1;
    let named =
        || call("GET", &format!("/games/{game}/watchers"))["players"][0]["id"].as_str().map(String::from);
    wait_until("the watcher is named", || named().is_some());
    let say = json!({"type": "chat", "game": game, "text": "hello"});
    watcher.ask(say.clone());
    call("DELETE", &format!("/games/{game}/chat/{}", watcher.hear(json!({"type": "chat"}))["line"]));
    watcher.hear(json!({"type": "chat_deleted"}));
    call("PUT", &format!("/players/{}/mute", named().unwrap()));
    wait_until("the mute has reached its node", || watcher.try_ask(say.clone()) == Err("forbidden".into()));
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn three_nodes_run_tournaments_together_while_they_are_killed() {
    let mut cluster = Cluster::start();
    let mut tournaments = Vec::new();
    for round in 0..soak("SOAK_KILLS", 4) {
        tournaments
            .extend(start_tournaments(&cluster.nodes[fastrand::usize(..3)], &format!("organiser {round}")));
        pause(fastrand::u64(..600));
        let victim = fastrand::usize(..3);
        cluster.nodes[victim].process.kill();
        cluster.replace(victim);
    }
    check_tournaments(&cluster.nodes[0], &tournaments);
    println!("{} tournaments ended right", tournaments.len());
}
