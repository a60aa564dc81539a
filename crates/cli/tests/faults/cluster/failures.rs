//! Parts of a cluster fail under load. Times are printed, as they depend on the machine.

use std::time::{Duration, Instant};

use serde_json::json;

use super::{Cluster, launch};
use crate::rig::*;

#[test]
#[ignore = "needs Postgres and NATS"]
fn nodes_are_killed() {
    let mut cluster = Cluster::start();
    let load = cluster.load();
    let mut times = Vec::new();
    for round in 0..soak("SOAK_KILLS", 3) as usize {
        pause(fastrand::u64(..400));
        cluster.nodes[round % 3].process.signal(Signal::KILL);
        times.push(load.plays_on());
        cluster.replace(round % 3);
    }
    times.sort();
    let (median, longest) = (times[times.len() / 2], times[times.len() - 1]);
    println!("after a node's death, every table played on in {median:.2?} (median), {longest:.2?} (longest)");
    load.finish().check(&cluster.database.url);
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn a_node_is_killed_between_commit_and_publish() {
    let mut cluster = Cluster::start();
    let [mut ann, mut bob, mut watcher] = cluster.guests();
    let game = ann.challenge(&mut bob, hex(json!({})));
    watcher.follow("watch", &game);
    bob.hear(json!({"type": "presence", "connected": [0, 1], "watchers": 1}));
    bob.heard(json!({"type": "presence"}));
    let load = cluster.load();

    cluster.first_link.stall();
    ann.play(&game, 0, "c3").unwrap();
    cluster.nodes[0].process.kill();
    let killed = Instant::now();
    for socket in [&mut bob, &mut watcher] {
        socket.hear(json!({"type": "moved", "move": "c3"}));
    }
    println!("a move that was never published arrived after {:.2?}", killed.elapsed());
    bob.play(&game, 1, "d4").unwrap();
    // The dead node could not say goodbye for its players.
    bob.hear(json!({"type": "presence", "connected": [1]}));
    let mut ann = Socket::player(&cluster.nodes[2], &ann.token);
    assert_eq!(ann.follow("join", &game)["moves"], json!(["c3", "d4"]));
    assert_eq!(watcher.moves(), ["d4"]);

    load.plays_on();
    load.finish().check(&cluster.database.url);
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn a_node_is_frozen_and_resumed() {
    let cluster = Cluster::start();
    let load = cluster.load();
    let [mut frozen, mut bob, _] = cluster.guests();
    let game = frozen.challenge(&mut bob, hex(json!({"clock": {"per_move": 4}})));
    let mut ann = Socket::player(&cluster.nodes[2], &frozen.token);

    cluster.nodes[0].process.freeze();
    let stopped = Instant::now();
    // As a balancer's health check would.
    cluster.balancer.aim(cluster.nodes[1..].iter().map(|node| &node.address));
    frozen.send_move(&game, 0, "a1");
    // Past the first move's deadline, which is all that the frozen node knows of.
    let moves = ["c3", "d4", "b2", "e1", "b4", "e2"];
    for (ply, mv) in (0..).zip(moves) {
        [&mut ann, &mut bob][ply as usize % 2].play(&game, ply, mv).unwrap();
        pause(800);
    }
    load.plays_on();
    println!("with a node frozen, every table played on after {:.1?}", stopped.elapsed());
    cluster.nodes[0].process.signal(Signal::CONT);

    // Its wait for the database may have run out while it was frozen.
    assert!(matches!(frozen.answer().unwrap_err().as_str(), "stale" | "unavailable"));
    let endings = [&mut frozen, &mut bob].map(|socket| socket.hear(json!({"type": "ended"})));
    assert_eq!(endings[0], endings[1]);
    assert_eq!([frozen.moves(), bob.moves()], [moves; 2]);
    wait_until("it is ready again", || cluster.nodes[0].is_ready());
    load.plays_on();
    load.finish().check(&cluster.database.url);
}

/// A node holds the row of the heartbeat, which every node writes, until it commits.
#[test]
#[ignore = "needs Postgres and NATS"]
fn a_node_that_freezes_in_a_transaction_holds_nobody_for_long() {
    let mut cluster = Cluster::start();
    let link = Proxy::to([&cluster.database.server().address()]);
    let nats = format!("nats://{}", cluster.nats.address());
    let fourth = Server::launch(&Postgres::url_at(&link.address), &[("HEXHALL_NATS", &nats)]).ready();
    let load = cluster.load();

    link.trap("UPDATE 1", Fault::Delayed);
    wait_until("the node is stuck", || link.has_sprung());
    let stuck = Instant::now();
    let mut longest = Duration::ZERO;
    while stuck.elapsed() < Duration::from_secs(3) {
        longest = longest.max(load.plays_on());
    }
    println!("a node that froze in a transaction held play for {longest:.2?}");
    link.resume();
    wait_until("it is ready again", || fourth.is_ready());
    load.finish().check(&cluster.database.url);
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn nats_is_stopped() {
    let mut cluster = Cluster::start();
    let load = cluster.load();
    let [mut ann, mut bob, _] = cluster.guests();
    let rate = |seconds: u64, mut idlers: [&mut Socket; 2]| {
        let (started, before) = (Instant::now(), load.moves());
        while started.elapsed() < Duration::from_secs(seconds) {
            load.plays_on();
            // A socket that stayed silent through a soak would be closed.
            idlers.iter_mut().for_each(|socket| socket.ask(json!({"type": "ping"})));
        }
        (load.moves() - before) as f64 / started.elapsed().as_secs_f64()
    };
    let with = rate(2, [&mut ann, &mut bob]);

    cluster.nats.stop();
    let game = ann.challenge(&mut bob, hex(json!({})));
    ann.ask(json!({"type": "chat", "text": "slow today"}));
    bob.hear(json!({"type": "chat", "text": "slow today"}));
    let without = rate(soak("SOAK_NATS_SECONDS", 4), [&mut ann, &mut bob]);
    assert!(cluster.nodes.iter().all(Server::is_ready));

    cluster.nats.start();
    let subject = format!("hexhall.game.{}", game.replace('-', ""));
    wait_until("the game's nodes subscribe", || {
        cluster.nats.subscriptions().iter().filter(|s| **s == subject).count() == 2
    });
    cluster.wait_for_nats();
    load.plays_on();
    let after = rate(2, [&mut ann, &mut bob]);
    println!("moves a second: {with:.0} with NATS, {without:.0} without, {after:.0} afterwards");
    load.finish().check(&cluster.database.url);
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn postgres_restarts() {
    let mut cluster = Cluster::start();
    let load = cluster.load();
    let [mut ann, mut bob, _] = cluster.guests();
    let game = ann.challenge(&mut bob, hex(json!({"clock": {"initial": 5}})));
    let mut down = Duration::ZERO;
    for stop in [Postgres::shut_down, Postgres::crash] {
        stop(cluster.database.server());
        let stopped = Instant::now();
        wait_until("no node is ready", || !cluster.nodes.iter().any(Server::is_ready));
        // The clock game is sure to be running only the first time.
        if down.is_zero() {
            down = stopped.elapsed();
        }
        cluster.database.server().start();
        println!("once Postgres was back, every table played on in {:.2?}", load.plays_on());
    }
    assert!(cluster.nodes[2].lifetime_ms(&game) >= 5000 + down.as_millis() as u64);
    load.finish().check(&cluster.database.url);
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn nodes_are_restarted_one_after_another() {
    let mut cluster = Cluster::start();
    let load = cluster.load();
    for (index, mut guest) in cluster.guests().into_iter().enumerate() {
        cluster.nodes[index].process.signal(Signal::TERM);
        assert_eq!(guest.hear(json!({"type": "closed"}))["code"], 1012);
        drop(guest);
        assert!(cluster.nodes[index].process.ends().success());
        cluster.replace(index);
        load.plays_on();
    }
    load.finish().check(&cluster.database.url);
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn of_two_moves_sent_to_two_nodes_at_once_one_counts() {
    let cluster = Cluster::start();
    let [ann, bob, mut watcher] = cluster.guests();
    let mut sockets =
        [ann, bob].map(|player| [0, 1].map(|node| Socket::player(&cluster.nodes[node], &player.token)));
    let game = sockets[0][0].create(json!({"type": "create", "rules": {"kind": "hex", "size": 19}}));
    for socket in sockets.as_flattened_mut() {
        socket.follow("join", &game);
    }
    watcher.follow("watch", &game);

    let mut record = Vec::new();
    for ply in 0..60 {
        let rivals = [1, 10].map(|row| format!("{}{}", char::from(b'a' + ply as u8 % 10), row + ply / 10));
        let both = &mut sockets[ply as usize % 2];
        both.iter_mut().zip(&rivals).for_each(|(socket, mv)| socket.send_move(&game, ply, mv));
        let answers = both.each_mut().map(Socket::answer);
        let winner = usize::from(answers[0].is_err());
        assert_eq!((&answers[winner], &answers[1 - winner]), (&Ok(()), &Err("stale".into())));
        record.push(rivals[winner].clone());
    }
    assert_eq!(cluster.nodes[2].get(&format!("/games/{game}"))["moves"], json!(record));
    watcher.ask(json!({"type": "watch", "game": game}));
    for socket in sockets.as_flattened_mut().iter_mut().chain([&mut watcher]) {
        assert_eq!(socket.moves(), record);
    }
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn a_node_that_cannot_log_in_to_nats_says_so_and_serves() {
    let database = Database::postgres();
    for (flags, login) in [
        (&["--user", "ann", "--pass", "secret@/"][..], "ann:secret%40%2F"),
        (&["--auth", "secret,"], "secret%2C"),
    ] {
        let nats = Nats::with(flags);
        let [mut good, mut bad] = [login, &format!("{login}x")]
            .map(|login| launch(&database, &format!("{login}@{}", nats.address()), &[]).ready());
        good.process.prints("connected to NATS");
        assert_has(&bad.process.prints("cannot use NATS"), "authorization violation");
        assert!(!bad.process.output().contains("secret"));
        Socket::guest(&bad, "ann").challenge(&mut Socket::guest(&good, "bob"), hex(json!({})));
    }
}

/// Every kind of failure, at random, with no wait for the last to be over.
#[test]
#[ignore = "needs Postgres and NATS"]
fn nodes_postgres_and_nats_fail_together() {
    let mut cluster = Cluster::start();
    let (load, mut outages) = (cluster.load(), [0; 2]);
    for round in 0..soak("SOAK_KILLS", 3) {
        let (node, nats_stops, postgres_crashes) =
            (fastrand::usize(..3), round % 20 == 0 || round % 50 == 2, round % 25 == 2);
        if nats_stops {
            cluster.nats.stop();
            outages[0] += 1;
        }
        pause(fastrand::u64(..200));
        cluster.nodes[node].process.signal(Signal::KILL);
        if postgres_crashes {
            cluster.database.server().crash();
            cluster.database.server().start();
            outages[1] += 1;
        }
        cluster.replace(node);
        if round % 4 == 0 {
            load.plays_on();
        }
        if nats_stops {
            cluster.nats.start();
        }
    }
    println!("NATS stopped {} times, and Postgres crashed {} times", outages[0], outages[1]);
    load.finish().check(&cluster.database.url);
}

#[test]
#[ignore = "needs Postgres and NATS"]
fn a_copy_on_the_same_nats_tells_the_original_nothing() {
    let (cluster, copy) = (Cluster::start(), Database::postgres());
    let [mut ann, mut bob, _] = cluster.guests();
    let game = ann.challenge(&mut bob, hex(json!({})));
    succeeds(&["copy", &cluster.database.url, &copy.url]);
    let mut staging = launch(&copy, &cluster.nats.address(), &[]).ready();
    staging.process.prints("connected to NATS");
    Socket::player(&staging, &ann.token).play(&game, 0, "a1").unwrap();
    pause(500);
    ann.play(&game, 0, "c3").unwrap();
    assert_eq!(bob.hear(json!({"type": "moved"}))["move"], "c3");
}
