//! One server that starts, stops and is killed.

use std::net::TcpStream;

use serde_json::json;

use crate::rig::*;

fn kills_lose_no_move(database: Database) {
    let mut server = Server::start(&database.url);
    let front = Proxy::to([&server.address]);
    let load = Load::start(&front.address);
    for round in 1..=soak("SOAK_KILLS", 4) {
        pause(fastrand::u64(..400));
        // The next one does not wait for this one to be gone.
        server.process.signal(Signal::KILL);
        if round % 4 == 0 {
            let mut starting = Server::launch(&database.url, &[]);
            pause(fastrand::u64(..60));
            starting.process.kill();
        }
        server = Server::start(&database.url);
        front.aim([&server.address]);
        load.plays_on();
    }
    load.finish().check(&database.url);
}

fn a_second_server_is_refused(database: Database) {
    let server = Server::start(&database.url);
    let refusal = fails(&["serve", "--bind", "127.0.0.1:0", "--database", &database.url]);
    assert_has(&refusal, "another Hexhall server is using this database");
    Socket::guest(&server, "ann").create(hex(json!({})));
}

fn sigterm_finishes_pending_commits(database: Database) {
    let mut server = Server::start(&database.url);
    let (mut ann, mut bob) = (Socket::guest(&server, "ann"), Socket::guest(&server, "bob"));
    let game = ann.challenge(&mut bob, hex(json!({})));

    let block = database.block_commits();
    ann.send_move(&game, 0, "c3");
    pause(1000);
    assert_eq!(server.get(&format!("/games/{game}"))["moves"], json!([]));
    assert!(bob.moves().is_empty());
    server.process.signal(Signal::TERM);
    wait_until("it stops listening", || TcpStream::connect(&server.address).is_err());
    drop(block);

    for mut socket in [ann, bob] {
        assert_eq!(socket.hear(json!({"type": "closed"}))["code"], 1012);
    }
    assert!(server.process.ends().success());
    assert_eq!(Server::start(&database.url).get(&format!("/games/{game}"))["moves"], json!(["c3"]));
}

/// Nobody is connected after the restart, so the server must find the deadline and the bot's turn by itself.
fn clocks_and_bots_outlive_a_crash(database: Database) {
    const DOWN_MS: u64 = 2000;
    let mut server = Server::start(&database.url);
    let (mut ann, mut bob) = (Socket::guest(&server, "ann"), Socket::guest(&server, "bob"));
    let with_bot = ann.create(hex(json!({"seat": 1})));
    let timed = ann.challenge(&mut bob, hex(json!({"clock": {"initial": 3}})));
    ann.ask(json!({"type": "add_bot", "game": with_bot, "level": 5}));
    server.process.kill();
    pause(DOWN_MS);

    let server = Server::start(&database.url);
    wait_until("the bot moves", || server.get(&format!("/games/{with_bot}"))["plies"] == 1);
    assert!(server.lifetime_ms(&timed) >= 3000 + DOWN_MS);
}

on_both_databases!(
    kills_lose_no_move,
    a_second_server_is_refused,
    sigterm_finishes_pending_commits,
    clocks_and_bots_outlive_a_crash
);

#[test]
fn running_out_of_open_files_stops_no_game() {
    let database = Database::sqlite();
    let mut server = Server::start(&database.url);
    let load = Load::start(&server.address);
    server.process.limit(Resource::Nofile, Some(100));
    let crowd: Vec<_> = (0..100).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    server.process.prints("cannot take a connection");
    load.plays_on();

    drop(crowd);
    Socket::guest(&server, "latecomer").create(hex(json!({})));
    load.finish().check(&database.url);
}

#[test]
#[ignore = "needs Postgres"]
fn it_waits_for_a_database_that_is_not_up_yet() {
    let mut postgres = Postgres::new();
    let [mut patient, mut stopped] = [(); 2].map(|()| Server::launch(&postgres.url(), &[]));
    stopped.process.prints("waiting for the database");
    stopped.terminate();

    patient.process.prints("waiting for the database");
    postgres.start();
    Socket::guest(&patient.ready(), "ann").create(hex(json!({})));

    // Waiting would not cure these.
    for (url, why) in
        [(postgres.url() + "x", "\"postgresx\" does not exist"), (postgres.url().replace("s@", "@"), "role")]
    {
        assert_has(&fails(&["serve", "--bind", "127.0.0.1:0", "--database", &url]), why);
    }
}
