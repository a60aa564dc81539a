//! SQLite files that are damaged, mixed up or restored.

use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use crate::rig::*;

/// Every file of the database's folder, but for the lock and SQLite's index of its log.
fn files(database: &Database) -> BTreeMap<String, Vec<u8>> {
    let names =
        fs::read_dir(database.file("")).unwrap().map(|entry| entry.unwrap().path().display().to_string());
    names
        .filter(|name| !name.ends_with(".lock") && !name.ends_with("-shm"))
        .map(|name| (name.clone(), fs::read(name).unwrap()))
        .collect()
}

fn game_with_a_move(server: &Server) -> String {
    let (mut ann, mut bob) = (Socket::guest(server, "ann"), Socket::guest(server, "bob"));
    let game = ann.challenge(&mut bob, hex(json!({})));
    ann.play(&game, 0, "c3").unwrap();
    game
}

fn on(database: &Database, command: &[&str]) -> std::process::Command {
    hexhall(&[command, &["--database", &database.url]].concat())
}

#[track_caller]
fn is_refused_untouched(database: &Database, why: &str) {
    let before = files(database);
    assert_has(&exits_with(1, &mut on(database, &["serve", "--bind", "127.0.0.1:0"])), why);
    assert!(files(database) == before, "a file has changed");
}

#[test]
fn a_log_without_its_database_is_kept() {
    let database = Database::sqlite();
    let mut server = Server::start(&database.url);
    let (game, file) = (game_with_a_move(&server), database.file("hexhall.db"));
    server.process.kill();
    let whole = fs::read(&file).unwrap();

    fs::write(&file, "").unwrap();
    is_refused_untouched(&database, "-wal file beside it holds games");
    fs::remove_file(&file).unwrap();
    is_refused_untouched(&database, "-wal file beside it holds games");
    fs::write(&file, whole).unwrap();
    assert_eq!(Server::start(&database.url).get(&format!("/games/{game}"))["moves"], json!(["c3"]));
}

#[test]
fn a_cut_or_foreign_file_is_not_served() {
    let database = Database::sqlite();
    Server::start(&database.url).terminate();
    let (file, whole) = (database.file("hexhall.db"), fs::read(database.file("hexhall.db")).unwrap());
    fs::write(&file, &whole[..whole.len() - 100]).unwrap();
    is_refused_untouched(&database, "cut short");
    fs::write(&file, "Dear diary").unwrap();
    is_refused_untouched(&database, "not a SQLite database");

    let foreign = Database::sqlite();
    foreign.run("CREATE TABLE recipes (name TEXT)");
    is_refused_untouched(&foreign, "another program");
}

#[test]
fn a_backup_is_restored_over_a_crashed_database() {
    let database = Database::sqlite();
    let mut server = Server::launch(&database.url, &[("HEXHALL_ACCESS_KEY", "sesame")]).ready();
    let mut ann = Socket::hello(&server, json!({"name": "ann", "key": "sesame"})).unwrap();
    let (saved, backup) = (ann.create(hex(json!({}))), database.file("monday.db"));
    exits_with(0, &mut on(&database, &["backup", &backup]));
    let later = ann.create(hex(json!({})));
    assert_has(&exits_with(1, &mut on(&database, &["restore", &backup])), "another Hexhall server");
    server.process.kill();

    fs::copy(&backup, database.file("hexhall.db")).unwrap();
    is_refused_untouched(&database, "hexhall restore");
    assert_has(&exits_with(0, &mut on(&database, &["restore", &backup])), "is kept as");
    // It is as private as it was, though the setting is gone.
    let server = Server::start(&database.url);
    let status = |game: &str, key| server.call("GET", &format!("/games/{game}"), key, &Value::Null).0;
    assert_eq!(
        [status(&saved, None), status(&saved, Some("sesame")), status(&later, Some("sesame"))],
        [401, 200, 404]
    );
}

fn damage_is_named_and_the_other_games_are_served(database: Database) {
    let mut server = Server::start(&database.url);
    let (mut ann, mut bob) = (Socket::guest(&server, "ann"), Socket::guest(&server, "bob"));
    let [whole, damaged] = [(); 2].map(|()| ann.challenge(&mut bob, hex(json!({}))));
    ann.play(&whole, 0, "c3").and(ann.play(&damaged, 0, "e5")).unwrap();
    server.terminate();
    assert_has(&exits_with(0, &mut on(&database, &["check"])), "2 games replay");

    database.run(r#"UPDATE events SET body = replace(body, '"e5"', '"z99"')"#);
    let report = exits_with(1, &mut on(&database, &["check"]));
    assert!(report.contains(&damaged) && !report.contains(&whole), "{report}");
    let server = Server::start(&database.url);
    assert_eq!(server.call("GET", &format!("/games/{damaged}"), None, &Value::Null).1["code"], "damaged");
    assert_eq!(server.get("/games")["games"].as_array().unwrap().len(), 2);
    Socket::player(&server, &bob.token).play(&whole, 1, "d4").unwrap();
    exits_with(0, &mut on(&database, &["admin", "delete-game", &damaged]));
    assert_has(&exits_with(0, &mut on(&database, &["check"])), "is sound");
}

on_both_databases!(damage_is_named_and_the_other_games_are_served);

#[test]
fn check_finds_a_corrupt_page_and_an_event_that_points_at_itself() {
    let database = Database::sqlite();
    let mut server = Server::start(&database.url);
    let game = game_with_a_move(&server);
    server.terminate();
    let (file, mut bytes) = (database.file("hexhall.db"), fs::read(database.file("hexhall.db")).unwrap());

    database.run("UPDATE events SET prev = id WHERE n = 3");
    assert_has(&exits_with(1, &mut on(&database, &["check"])), &game);
    let page = bytes.windows(4).position(|part| part == b"\"c3\"").unwrap() / 4096 * 4096;
    bytes[page..page + 4096].fill(0xa5);
    fs::write(file, bytes).unwrap();
    assert_has(&exits_with(1, &mut on(&database, &["check"])), "is damaged");
    let server = Server::start(&database.url);
    assert_eq!(server.call("GET", &format!("/games/{game}"), None, &Value::Null).1["code"], "damaged");
    assert_has(&succeeds(&["health", "--bind", &server.address]), "hexhall check");
}

#[test]
fn what_is_erased_or_deleted_is_in_no_file() {
    let database = Database::sqlite();
    let server = Server::start(&database.url);
    let (mut ann, mut bob) = (Socket::guest(&server, "Annunziata"), Socket::guest(&server, "bob"));
    let [kept, deleted] = [(); 2].map(|()| ann.challenge(&mut bob, hex(json!({}))));
    for line in 0..100 {
        ann.ask(json!({"type": "chat", "game": kept, "text": format!("my address is {line}")}));
        bob.ask(json!({"type": "chat", "game": deleted, "text": format!("an insult {line}")}));
    }
    let is_on_disk =
        |text: &str| files(&database).values().any(|bytes| String::from_utf8_lossy(bytes).contains(text));
    for (command, texts) in
        [(["delete-game", &deleted], &["an insult"][..]), (["erase", &ann.id], &["my address", "nnunziata"])]
    {
        assert!(texts.iter().all(|text| is_on_disk(text)));
        exits_with(0, &mut on(&database, &[&["admin"], &command[..]].concat()));
        assert!(!texts.iter().any(|text| is_on_disk(text)), "{texts:?}");
    }
}

#[test]
fn after_a_copy_no_tool_takes_the_old_file_for_granted() {
    let (folder, target) = (Folder::new(), Database::sqlite());
    Server::run(&mut folder.command("serve")).terminate();
    exits_with(0, &mut folder.command(&format!("copy sqlite://hexhall.db {}", target.url)));
    for command in ["backup old.db", "admin ban ann", "check", "invite"] {
        assert_has(&exits_with(1, &mut folder.command(command)), "was copied to");
    }
    assert_has(
        &exits_with(0, &mut folder.command("backup old.db --database sqlite://hexhall.db")),
        "hexhall.db",
    );
    Server::run(&mut folder.command("serve")).terminate();
    exits_with(0, &mut folder.command("check"));
}
