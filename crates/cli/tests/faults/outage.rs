//! One server whose database fails in mid-game.

use std::time::Instant;

use serde_json::json;

use crate::rig::*;

const SHORT_CLOCK_MS: u64 = 4000;

/// Games that are under way as the database fails.
struct Victims<'a> {
    server: &'a Server,
    ann: Socket,
    bob: Socket,
    untimed: String,
    long: String,
    /// Its flag would fall during the outage.
    short: String,
    began: Instant,
}

impl<'a> Victims<'a> {
    fn on(server: &'a Server) -> Self {
        let (mut ann, mut bob) = (Socket::guest(server, "ann"), Socket::guest(server, "bob"));
        let began = Instant::now();
        let [untimed, long, short] =
            [json!(null), json!({"initial": 600}), json!({"initial": SHORT_CLOCK_MS / 1000})]
                .map(|clock| ann.challenge(&mut bob, hex(json!({"clock": clock}))));
        Self { server, ann, bob, untimed, long, short, began }
    }

    /// Call it once the database has failed.
    fn suffer(self, mend: impl FnOnce()) {
        let Self { server, mut ann, mut bob, untimed, long, short, began } = self;
        let failed = Instant::now();
        assert_eq!(ann.play(&untimed, 0, "c3"), Err("unavailable".into()));
        wait_until("/readyz fails", || !server.is_ready());
        wait_until("the short clock would be out", || failed.elapsed().as_millis() > SHORT_CLOCK_MS.into());
        assert!(ann.moves().is_empty() && bob.moves().is_empty());
        assert!(bob.heard(json!({"type": "ended"})).is_empty());
        let down_ms = failed.elapsed().as_millis() as u64;

        mend();
        let left_ms = bob.hear(json!({"type": "clocks", "game": long}))["clocks_ms"][0].as_u64().unwrap();
        assert!(600_000 - left_ms <= began.elapsed().as_millis() as u64 - down_ms, "{left_ms} ms are left");
        wait_until("/readyz succeeds", || server.is_ready());
        wait_until("the move is taken", || ann.play(&untimed, 0, "c3").is_ok());
        assert_eq!([ann.moves(), bob.moves()], [["c3"]; 2]);
        assert_eq!(server.get(&format!("/games/{untimed}"))["moves"], json!(["c3"]));
        assert!(server.lifetime_ms(&short) >= SHORT_CLOCK_MS + down_ms);
    }
}

/// With a limit of 0 every write fails, the log's too.
#[test]
fn the_disk_fills_under_load() {
    let database = Database::sqlite();
    let server = Server::start(&database.url);
    let (load, victims) = (Load::start(&server.address), Victims::on(&server));
    server.process.limit(Resource::Fsize, Some(0));
    let untimed = format!("/games/{}", victims.untimed);
    victims.suffer(|| {
        assert_eq!(server.get(&untimed)["moves"], json!([]));
        server.process.limit(Resource::Fsize, None);
    });
    load.plays_on();
    load.finish().check(&database.url);
}

#[test]
fn a_crash_on_a_full_disk_keeps_what_was_acknowledged() {
    let database = Database::sqlite();
    let mut server = Server::start(&database.url);
    let (mut ann, mut bob) = (Socket::guest(&server, "ann"), Socket::guest(&server, "bob"));
    let game = ann.challenge(&mut bob, hex(json!({})));
    // Room for a few commits, and for part of one more.
    let log_bytes = std::fs::metadata(database.file("hexhall.db-wal")).unwrap().len();
    server.process.limit(Resource::Fsize, Some(log_bytes + 30_000));
    let mut players = [ann, bob];
    let cells = (1..=4).flat_map(|row| "abcd".chars().map(move |column| format!("{column}{row}")));
    let taken =
        (0..).zip(cells).take_while(|(ply, mv)| players[*ply as usize % 2].play(&game, *ply, mv).is_ok());
    let taken: Vec<_> = taken.map(|(_, mv)| mv).collect();
    assert!(taken.len() < 16, "the disk never filled");
    assert_eq!(players[1].moves(), taken);

    server.process.kill();
    assert_eq!(Server::start(&database.url).get(&format!("/games/{game}"))["moves"], json!(taken));
}

#[test]
#[ignore = "needs Postgres"]
fn postgres_crashes_under_load() {
    let mut database = Database::postgres();
    let server = Server::start(&database.url);
    let (load, victims) = (Load::start(&server.address), Victims::on(&server));
    database.server().crash();
    victims.suffer(|| database.server().start());
    load.plays_on();
    // The server has taken its lock again.
    assert_has(
        &fails(&["serve", "--bind", "127.0.0.1:0", "--database", &database.url]),
        "another Hexhall server",
    );
    load.finish().check(&database.url);
}

/// A server whose every connection to Postgres goes through a proxy.
fn behind_a_proxy() -> (Database, Proxy, Server) {
    let mut database = Database::postgres();
    let link = Proxy::to([&database.server().address()]);
    let server = Server::start(&Postgres::url_at(&link.address));
    (database, link, server)
}

#[test]
#[ignore = "needs Postgres"]
fn postgres_hangs_under_load() {
    let (database, link, server) = behind_a_proxy();
    let (load, victims) = (Load::start(&server.address), Victims::on(&server));
    link.stall();
    victims.suffer(|| link.resume());
    load.plays_on();
    load.finish().check(&database.url);
}

#[test]
#[ignore = "needs Postgres"]
fn a_commit_whose_outcome_is_unknown_happens_once() {
    let (_database, link, server) = behind_a_proxy();
    let (mut ann, mut bob) = (Socket::guest(&server, "ann"), Socket::guest(&server, "bob"));
    let game = ann.challenge(&mut bob, hex(json!({})));

    for (ply, mv, stored_as, fault) in
        [(0, "c3", "\"c3\"", Fault::AnswerLost), (1, "b2", "\"b2\"", Fault::Delayed)]
    {
        link.trap(stored_as, fault);
        assert_eq!(ann.play(&game, ply, mv), Err("unavailable".into()));
        if fault == Fault::Delayed {
            // The room is read again without the move, which lands only then.
            assert_eq!(bob.follow("join", &game)["plies"], ply);
            link.resume();
        }
        // Both hear of it without asking.
        for socket in [&mut ann, &mut bob] {
            socket.hear(json!({"type": "moved", "ply": ply, "move": mv}));
        }
        assert_eq!(ann.play(&game, ply, "e5"), Err("stale".into()));
        assert_eq!(ann.play(&game, ply, mv), Ok(()));
        assert!(ann.moves().is_empty() && bob.moves().is_empty());
        std::mem::swap(&mut ann, &mut bob);
    }

    // A move that was given up on cannot land after another has taken its place.
    link.trap("\"a1\"", Fault::Delayed);
    assert_eq!(ann.play(&game, 2, "a1"), Err("unavailable".into()));
    assert_eq!(ann.play(&game, 2, "d4"), Ok(()));
    link.resume();
    pause(200);
    assert_eq!(bob.play(&game, 3, "a1"), Ok(()));
    assert_eq!([ann.moves(), bob.moves()], [["d4", "a1"]; 2]);
    assert_eq!(server.get(&format!("/games/{game}"))["moves"], json!(["c3", "b2", "d4", "a1"]));
}

/// The database hangs within a heartbeat, and for too short a time for anything to fail.
#[test]
#[ignore = "needs Postgres"]
fn a_slow_beat_is_charged_to_nobody() {
    let (_database, link, server) = behind_a_proxy();
    let hang = || {
        link.trap("COMMIT", Fault::Delayed);
        wait_until("a heartbeat hangs", || link.has_sprung());
    };
    a_move_sent_during_a_pause_is_not_charged(&server, hang, || link.resume());
}

#[test]
fn a_frozen_server_charges_nobody() {
    let database = Database::sqlite();
    let server = Server::start(&database.url);
    let (freeze, thaw) = (|| server.process.freeze(), || server.process.signal(Signal::CONT));
    a_move_sent_during_a_pause_is_not_charged(&server, freeze, thaw);
}

fn a_move_sent_during_a_pause_is_not_charged(server: &Server, halt: impl Fn(), resume: impl Fn()) {
    const PAUSE_MS: u64 = 3000;
    let (mut ann, mut bob, began) =
        (Socket::guest(server, "ann"), Socket::guest(server, "bob"), Instant::now());
    let game = ann.challenge(&mut bob, hex(json!({"clock": {"initial": 600}})));
    halt();
    pause(PAUSE_MS);
    ann.send_move(&game, 0, "c3");
    pause(100);
    resume();
    if ann.answer().is_err() {
        wait_until("the move is taken", || ann.play(&game, 0, "c3").is_ok());
    }
    let left_ms = bob.hear(json!({"type": "moved"}))["clocks_ms"][0].as_u64().unwrap();
    assert!(600_000 - left_ms <= began.elapsed().as_millis() as u64 - PAUSE_MS, "{left_ms} ms are left");
}

/// Postgres sees no connection close, so the old server's lock stays until its session times out.
#[test]
#[ignore = "needs Postgres"]
fn a_server_takes_over_from_one_whose_machine_has_vanished() {
    let (database, link, mut server) = behind_a_proxy();
    let game = Socket::guest(&server, "ann").create(hex(json!({})));
    link.stall();
    server.process.kill();
    let vanished = Instant::now();
    assert_eq!(Server::start(&database.url).get(&format!("/games/{game}"))["status"], "waiting");
    println!("the next server started after {:.1?}", vanished.elapsed());
}
