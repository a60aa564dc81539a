//! `hexhall bench`, through the binary. Nothing here asserts a speed.

mod history;
#[path = "../kit/mod.rs"]
mod kit;

use std::process::Command;

use kit::{Folder, Process, assert_has};
use serde_json::Value;

fn bench(folder: &Folder, flags: &str) -> Command {
    folder.command(&format!("bench {flags} --folder ."))
}

fn printed(command: &mut Command) -> String {
    let mut process = Process::start(command);
    process.exits_with(0);
    process.stdout()
}

fn report(flags: &str) -> Value {
    let folder = Folder::new();
    let report = printed(bench(&folder, flags).args(["--json", "--seconds", "2"]));
    assert!(folder.is_empty());
    serde_json::from_str(&report).unwrap()
}

fn number(report: &Value, pointer: &str) -> f64 {
    report.pointer(pointer).and_then(Value::as_f64).unwrap_or_else(|| panic!("no {pointer} in {report}"))
}

#[test]
fn a_closed_loop_plays_game_after_game() {
    let report = report("--games 3 --size 2");
    assert_eq!(report["sockets"], 6);
    let (moves, games) = (number(&report, "/moves"), number(&report, "/games_ended"));
    // A game of this size has three or four moves, and the window may cut each table's first and last.
    assert!(games > 0.0 && (3.0 * (games - 3.0)..=4.0 * (games + 3.0)).contains(&moves), "{report}");
    assert!(number(&report, "/latency_ms/p50") <= number(&report, "/latency_ms/max"));
    assert_eq!(report["series"].as_array().unwrap().len(), 2);
    if cfg!(target_os = "linux") {
        assert!(
            number(&report, "/server/cpu_us_per_move") >= number(&report, "/server/user_cpu_us_per_move")
        );
        assert!(number(&report, "/series/1/rss_bytes") > 1e6);
    }
}

#[test]
fn a_rate_that_cannot_be_kept_omits_no_move() {
    let report = report("--games 200 --move-every 0.001");
    assert!(number(&report, "/moves") + number(&report, "/unsent_moves") >= 200.0 * 1990.0, "{report}");
    assert!(number(&report, "/latency_ms/p50") > 100.0, "{report}");
}

#[test]
fn spectators_follow_one_game_after_another() {
    let report = report("--games 1 --size 3 --move-every 0.05 --spectators 3");
    assert_eq!(report["sockets"], 7);
    assert!(number(&report, "/moves") <= 60.0);
    assert!(number(&report, "/spectators/latency_ms/p50") > 0.0);
}

#[test]
fn an_arena_runs_beside_the_games() {
    let report = report("--games 2 --size 3 --arena 4");
    assert!(report["sockets"] == 8 && report["arena_games"].is_u64(), "{report}");
}

#[test]
fn spectators_follow_the_lobby() {
    let report = report("--games 2 --size 3 --spectators 2 --lobby");
    assert_eq!((&report["sockets"], &report["spectators"]["following"]), (&6.into(), &"lobby".into()));
    assert!(number(&report, "/spectators/messages") > 0.0);
}

#[test]
fn a_named_database_keeps_finished_games_of_chexs_and_settings_are_not_inherited() {
    let folder = Folder::new();
    let database = format!("--database=sqlite://{}", folder.path("kept.db").display());
    let mut command = bench(&folder, "--games 2 --chexs 6 --seconds 1");
    let text = printed(command.arg(&database).env("HEXHALL_ACCESS_KEY", "secret"));
    assert!(text.contains("sockets 12") && text.contains("move to rival"), "{text}");
    let export = printed(folder.command("export").arg(&database));
    let games: Vec<Value> = export.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(games.len() >= 2);
    assert!(games.iter().all(|game| game["status"] == "finished" && game["rules"]["players"] == 6));
}

#[test]
fn a_mistake_is_named_and_leaves_nothing_behind() {
    for (flags, cause) in [
        ("--move-every 0", "from 0.001"),
        ("--move-every NaN", "from 0.001"),
        ("--chexs 7", "--chexs"),
        ("--nodes 2", "--nats"),
        ("--lobby", "--spectators"),
        ("--database mysql:games", "sqlite:// or postgres://"),
    ] {
        let folder = Folder::new();
        let mut process = Process::start(&mut bench(&folder, flags));
        assert!(!process.ends().success(), "{flags}");
        assert_has(&process.stderr(), cause);
        assert!(folder.is_empty());
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_stops_its_server_and_cleans_up() {
    let folder = Folder::new();
    let mut process = Process::start(&mut bench(&folder, "--games 1 --seconds 60 --move-every 1"));
    let mut lock = None;
    kit::wait_until("a server starts", || {
        let runs = folder.path("").read_dir().unwrap().map(|run| run.unwrap().path());
        lock = runs.map(|run| run.join("bench.db.lock")).find(|lock| lock.exists());
        lock.is_some()
    });
    let lock = std::fs::File::open(lock.unwrap()).unwrap();
    process.signal(kit::Signal::INT);
    assert_has(&process.exits_with(1), "interrupted");
    kit::wait_until("the server is gone", || lock.try_lock().is_ok());
    assert!(folder.is_empty());
}

#[test]
fn the_engine_s_queues_are_kept_full() {
    let report = report("--games 2 --move-every 0.1 --engine");
    assert!(
        number(&report, "/engine/reviews") >= 100.0 && number(&report, "/engine/refusals") > 0.0,
        "{report}"
    );
    assert!(number(&report, "/moves") > 0.0);
}
