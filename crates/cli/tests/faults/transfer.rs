//! `backup`, `copy`, `import` and `export`.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::rig::*;

fn export(arguments: &[&str]) -> Vec<Value> {
    let lines = succeeds(&[&["export"], arguments].concat());
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A database with something in every table.
struct Club {
    tokens: [String; 2],
    running: String,
    pages: Vec<Value>,
}

impl Club {
    fn found(server: &Server) -> Self {
        let tokens = ["ann", "bob"].map(|name| server.register(name));
        let [mut ann, mut bob] = tokens.each_ref().map(|token| Socket::player(server, token));
        let rated = ann.challenge(&mut bob, hex(json!({"rated": true})));
        ann.play(&rated, 0, "a1").and(bob.play(&rated, 1, "b2")).unwrap();
        bob.ask(json!({"type": "resign"}));
        let running = ann.challenge(&mut bob, hex(json!({"rated": true, "visibility": "unlisted"})));
        ann.play(&running, 0, "c3").unwrap();
        ann.ask(json!({"type": "chat", "text": "it's ♞"}));
        Self { tokens, running, pages: Self::pages(server) }
    }

    /// What the server shows of its database. Who is online is not kept there.
    fn pages(server: &Server) -> Vec<Value> {
        let mut pages =
            ["/players/ann", "/players/bob/versus/ann", "/leaderboard?provisional=true", "/games?player=ann"]
                .map(|path| server.get(path));
        pages[0].as_object_mut().unwrap().remove("online");
        pages.into()
    }

    fn lives_on(&self, server: &Server) {
        assert_eq!(Self::pages(server), self.pages);
        assert!(server.lets_in("ann", Server::PASSWORD));
        let mut bob = Socket::player(server, &self.tokens[1]);
        assert_eq!(bob.follow("join", &self.running)["moves"], json!(["c3"]));
        bob.hear(json!({"type": "chat", "text": "it's ♞"}));
        bob.play(&self.running, 1, "d4").unwrap();
        bob.ask(json!({"type": "resign"}));
        assert_eq!(server.get("/players/ann")["ratings"][0]["games"], 2);
        Load::start(&server.address).finish();
    }
}

#[test]
fn a_backup_under_load_is_restored() {
    let database = Database::sqlite();
    let server = Server::start(&database.url);
    let (club, load, file) = (Club::found(&server), Load::start(&server.address), database.file("backup.db"));
    let (backup, command) = (format!("sqlite://{file}"), ["backup", &file, "--database", &database.url]);
    let acknowledged = load.moves();
    succeeds(&command);
    load.plays_on();
    assert_has(&fails(&command), "exists already");
    let observations = load.finish();
    observations.check(&database.url);
    // The backup lacks the later moves, which also shows that the checker notices a loss.
    assert_has(&observations.faults(&backup).join("\n"), "was lost");

    let (saved, live) = (export(&["--database", &backup]), export(&["--database", &database.url]));
    let moves = |game: &Value| game["moves"].as_array().unwrap().clone();
    assert!(saved.iter().flat_map(moves).count() as u64 >= acknowledged);
    for game in &saved {
        assert!(
            moves(live.iter().find(|later| later["id"] == game["id"]).unwrap()).starts_with(&moves(game))
        );
    }
    club.lives_on(&Server::start(&backup));
}

fn a_copy_there_and_back_changes_nothing(there: Database) {
    let (home, back) = (Database::sqlite(), Database::sqlite());
    let server = Server::start(&home.url);
    let club = Club::found(&server);
    Load::start(&server.address).finish();
    // More than a page of games, and of rows.
    let records = home.file("many.sgf");
    let record = |number| format!("(;FF[4]GM[11]SZ[5]PB[p{number}]PW[q];B[c3];W[b4])\n");
    std::fs::write(&records, (0..600).map(record).collect::<String>()).unwrap();
    succeeds(&["import", &records, "--database", &home.url]);
    let games = export(&["--database", &home.url]);

    // A server would go on with the access key, and the rest, that the copy replaces.
    let mut squatter = Server::start(&there.url);
    assert_has(&fails(&["copy", &home.url, &there.url]), "another Hexhall server");
    squatter.terminate();

    for (from, to) in [(&home, &there), (&there, &back)] {
        assert_has(&succeeds(&["copy", &from.url, &to.url]), &format!("copied {} games", games.len()));
        assert!(export(&["--database", &to.url]) == games, "the exports differ");
    }
    assert_has(&fails(&["copy", &home.url, &there.url]), "already holds players or games");
    club.lives_on(&Server::start(&there.url));
    club.lives_on(&Server::start(&back.url));
}

fn records_go_in_and_out_beside_a_server(database: Database) {
    let server = Server::start(&database.url);
    let (club, url) = (Club::found(&server), server.url());
    let (host, remote) = (["--database", database.url.as_str()], ["--server", url.as_str()]);
    let (folder, output) = (database.file("records"), database.file("games.ndjson"));
    std::fs::create_dir(&folder).unwrap();
    let [good, mixed] =
        [("a.sgf", "(;GM[11]SZ[5];B[c3])"), ("b.sgf", "(;GM[11]SZ[5];B[a1];W[a1])(;GM[11]SZ[7];B[d4])")].map(
            |(name, text)| {
                std::fs::write(format!("{folder}/{name}"), text).unwrap();
                format!("{folder}/{name}")
            },
        );

    // A bad game is named, and stops no other. A second import adds nothing.
    for outcome in ["imported 2 games", "2 were there already"] {
        let report = fails(&[&["import", &folder, "--owner", "bob"], &host[..]].concat());
        assert_has(&report, outcome);
        assert_has(&report, &mixed);
    }
    assert_has(&fails(&[&["import", &good], &remote[..]].concat()), "needs --token");
    assert_has(
        &fails(&[&["import", &good, "--token", "wrong"], &remote[..]].concat()),
        "does not know that token",
    );
    assert_has(
        &succeeds(&[&["import", &good, "--token", &club.tokens[0]], &remote[..]].concat()),
        "imported 1 game",
    );

    let all = export(&host);
    let listed: Vec<_> = all.iter().filter(|game| game["id"] != *club.running).cloned().collect();
    assert_eq!((all.len(), listed.len()), (5, 4));
    assert_eq!(export(&remote), listed);
    assert_eq!(
        export(&[&["--token", &club.tokens[0], "status=playing"], &remote[..]].concat())[0]["id"],
        *club.running
    );
    for place in [host, remote] {
        assert_eq!(export(&[&["source=imported", "size=5"], &place[..]].concat()).len(), 2);
        assert_has(&fails(&[&["export", "colour=red", "-o", &output], &place[..]].concat()), "colour");
        assert!(!Path::new(&output).exists());
    }

    assert_has(&succeeds(&[&["export", "-o", &output], &remote[..]].concat()), "exported 4 games");
    let elsewhere = Database::sqlite();
    assert_has(&succeeds(&["import", &output, "--database", &elsewhere.url]), "imported 3 games");
    // Two of them differed only in their owners, and are now one.
    let records =
        |games: &[Value]| games.iter().map(|game| game["moves"].to_string()).collect::<BTreeSet<_>>();
    assert_eq!(records(&export(&["--database", &elsewhere.url])), records(&listed));

    let pipe = database.file("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        || std::fs::read_to_string(pipe).unwrap()
    });
    succeeds(&[&["export", "-o", &pipe], &host[..]].concat());
    assert!(!Path::new(&pipe).is_file(), "the pipe was replaced");
    assert_eq!(reader.join().unwrap().lines().count(), all.len());
}

#[test]
fn import_and_export_leave_a_databases_files_alone() {
    use std::os::unix::fs::PermissionsExt;

    let database = Database::sqlite();
    let server = Server::start(&database.url);
    let (club, host) = (Club::found(&server), ["--database", database.url.as_str()]);
    let (file, folder) = (database.file("hexhall.db"), database.file("."));
    std::fs::create_dir_all(database.file("2009/spring")).unwrap();
    std::fs::write(database.file("2009/spring/a.sgf"), "(;GM[11]SZ[5];B[c3])").unwrap();
    let report = succeeds(&[&["import", &folder, "--unlisted"], &host[..]].concat());
    assert_has(&report, "imported 1 games");
    assert_has(&report, "hexhall.db-wal: left out");
    assert_has(&fails(&[&["import", &file], &host[..]].concat()), "it is a database");
    for place in [host, ["--server", &server.url()]] {
        for output in [file.clone(), format!("{file}-wal"), format!("{file}.lock")] {
            assert_has(&fails(&[&["export", "-o", &output], &place[..]].concat()), "belongs to a database");
        }
    }
    let output = database.file("games.csv");
    assert_has(
        &succeeds(&[&["export", "format=csv", "-o", &output], &host[..]].concat()),
        "exported 3 games",
    );
    assert_eq!(std::fs::metadata(&output).unwrap().permissions().mode() & 0o777, 0o600);

    let huge = database.file("huge.sgf");
    std::fs::File::create(&huge).unwrap().set_len(2 << 30).unwrap();
    assert_has(&fails(&[&["import", &huge], &host[..]].concat()), "over 1024 MiB");
    club.lives_on(&server);
}

#[test]
fn a_server_takes_any_number_of_files_of_any_size_within_its_limits() {
    let database = Database::sqlite();
    let mut serve = hexhall(&["serve", "--bind", "127.0.0.1:0", "--database", &database.url]);
    let server =
        Server::run(serve.env("HEXHALL_BODY_BYTES", "20000").env("HEXHALL_IMPORTED_MIB_PER_PLAYER", "1"));
    let (token, folder) = (server.register("ann"), database.file("records"));
    std::fs::create_dir(&folder).unwrap();
    let record = |number| format!("(;GM[11]SZ[5]PB[p{number}];B[c3])\n");
    for number in 0..200 {
        std::fs::write(format!("{folder}/{number}.sgf"), record(number)).unwrap();
    }
    let command = |words: &[&str]| {
        let mut command = hexhall(&[words, &["--token", &token]].concat());
        command.current_dir(&folder);
        command
    };
    assert_has(&exits_with(1, &mut command(&["import", "."])), "HEXHALL_SERVER");
    let run = |code, words: &[&str]| exits_with(code, command(words).env("HEXHALL_SERVER", server.url()));
    assert_has(&run(0, &["import", "."]), &format!("imported 200 games into {}", server.url()));
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 200, "a stray database was made");
    for format in ["format=sgf", "format=csv", "format=ndjson"] {
        assert_has(&run(0, &["export", format, "-o", "all"]), "exported 200 games");
    }
    assert_has(&run(0, &["import", "all"]), "200 were there already");
    std::fs::write(format!("{folder}/all"), (0..1000).map(record).collect::<String>()).unwrap();
    assert_has(&run(1, &["import", "all"]), "imports may take 1 MiB");
}

on_both_databases!(a_copy_there_and_back_changes_nothing, records_go_in_and_out_beside_a_server);
