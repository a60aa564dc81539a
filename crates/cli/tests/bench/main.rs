//! `hexhall bench`, through the binary. Nothing here asserts a speed.

mod history;

use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::tempdir;

const HEXHALL: &str = env!("CARGO_BIN_EXE_hexhall");

fn bench(folder: &Path, flags: &str) -> Command {
    let mut command = Command::new(HEXHALL);
    command.arg("bench").args(flags.split_whitespace()).arg("--folder").arg(folder);
    command
}

fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn report(flags: &str) -> Value {
    let folder = tempdir().unwrap();
    let output = bench(folder.path(), flags).args(["--json", "--seconds", "2"]).output().unwrap();
    assert!(is_empty(folder.path()));
    serde_json::from_str(&printed(output)).unwrap()
}

fn is_empty(folder: &Path) -> bool {
    folder.read_dir().unwrap().next().is_none()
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
fn spectators_follow_the_lobby() {
    let report = report("--games 2 --size 3 --spectators 2 --lobby");
    assert_eq!((&report["sockets"], &report["spectators"]["following"]), (&6.into(), &"lobby".into()));
    assert!(number(&report, "/spectators/messages") > 0.0);
}

#[test]
fn a_named_database_keeps_finished_games_of_chexs_and_settings_are_not_inherited() {
    let folder = tempdir().unwrap();
    let database = format!("--database=sqlite://{}", folder.path().join("kept.db").display());
    let mut command = bench(folder.path(), "--games 2 --chexs 6 --seconds 1");
    let text = printed(command.arg(&database).env("HEXHALL_ACCESS_KEY", "secret").output().unwrap());
    assert!(text.contains("sockets 12") && text.contains("move to rival"), "{text}");
    let export = printed(Command::new(HEXHALL).args(["export", &database]).output().unwrap());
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
        let folder = tempdir().unwrap();
        let output = bench(folder.path(), flags).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(cause), "{flags}: {said}");
        assert!(is_empty(folder.path()));
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_stops_its_server_and_cleans_up() {
    use std::time::{Duration, Instant};

    let (folder, began) = (tempdir().unwrap(), Instant::now());
    let mut command = bench(folder.path(), "--games 1 --seconds 60 --move-every 1");
    let child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    while !folder.path().read_dir().unwrap().any(|entry| entry.unwrap().path().join("bench.db").exists()) {
        assert!(began.elapsed() < Duration::from_secs(50), "no server started");
        std::thread::sleep(Duration::from_millis(20));
    }
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    // The server has the same standard error, so this returns only once both are gone.
    let output = child.wait_with_output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("interrupted"));
    assert!(is_empty(folder.path()));
}
