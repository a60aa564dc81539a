//! Databases that a release wrote, and what that release said was in them.

use serde_json::{Value, json};

use crate::kit::{Database, Server, Socket, succeeds, wait_until};
use crate::{includes, kept, read};

struct Release {
    database: Database,
    said: Value,
}

impl Release {
    fn sqlite(release: &str) -> Self {
        let database = Database::sqlite();
        std::fs::copy(kept(release, "sqlite.db"), database.file("hexhall.db")).unwrap();
        Self { database, said: serde_json::from_str(&read(release, "sqlite.json")).unwrap() }
    }

    fn postgres(release: &str) -> Self {
        let database = Database::postgres();
        database.run(&read(release, "postgres.sql"));
        Self { database, said: serde_json::from_str(&read(release, "postgres.json")).unwrap() }
    }

    fn copied_to(self, database: Database) -> Self {
        succeeds(&["copy", &self.database.url, &database.url]);
        Self { database, said: self.said }
    }

    fn list(&self, name: &str) -> &[Value] {
        self.said[name].as_array().unwrap()
    }

    fn token(&self, field: &str, value: &Value) -> Option<&str> {
        self.list("players").iter().find(|player| player[field] == *value)?["token"].as_str()
    }

    fn socket(&self, server: &Server, name: &str) -> Socket {
        Socket::player(server, self.token("name", &name.into()).unwrap())
    }

    fn check(self) {
        let server = Server::start(&self.database.url);
        self.reads_the_same(&server);
        self.knows_its_people(&server);
        self.finds_each_twin(&server);
        self.finishes_its_games(&server);
    }

    fn reads_the_same(&self, server: &Server) {
        let export = succeeds(&["export", "--database", &self.database.url]);
        assert_eq!(export.lines().count(), self.list("games").len());
        for (line, released) in export.lines().zip(self.list("games")) {
            let (today, mut released): (Value, _) = (serde_json::from_str(line).unwrap(), released.clone());
            // The time since the release stopped is an outage, so a running clock has lost next to nothing.
            if let (Some(turn), true) = (released["turn"].as_u64(), released["clocks_ms"].is_array()) {
                let left = |game: &Value| game["clocks_ms"][turn as usize].as_u64().unwrap();
                assert!(left(&today).abs_diff(left(&released)) < 120_000, "{today}");
                released["clocks_ms"][turn as usize] = "…".into();
            }
            assert!(includes(&today, &released), "{today}\nwas\n{released}");
        }
        for (path, released) in self.said["answers"].as_object().unwrap() {
            // As the changelog says to ask.
            let today = server.get(&match path.strip_prefix("/leaderboard") {
                Some(query) => format!("/leaderboard?provisional=true{}", query.replace('?', "&")),
                None => path.clone(),
            });
            assert!(includes(&today, released), "{path}: {today}\nwas\n{released}");
        }
    }

    fn knows_its_people(&self, server: &Server) {
        assert!(server.lets_in("КАТЯ", self.said["password"].as_str().unwrap()));
        assert_eq!(Socket::hello(server, json!({"name": "BOB"})).err().unwrap(), "name_taken");
        for gone in ["gus", "hal"] {
            let hello = json!({"token": self.token("name", &gone.into())});
            assert_eq!(Socket::hello(server, hello).err().unwrap(), "unauthorized");
        }
        let mut ann = self.socket(server, "ann");
        let game = self.list("games").iter().find(|game| game["seats"][1]["name"] == "(erased)").unwrap();
        ann.follow("watch", game["id"].as_str().unwrap());
        let chat: Vec<_> =
            ann.heard(json!({"type": "chat"})).iter().map(|line| line["text"].clone()).collect();
        assert_eq!(chat, ["good luck, \"hal\" 🍀", "from a watcher"]);
    }

    fn finds_each_twin(&self, server: &Server) {
        let count = || succeeds(&["export", "--database", &self.database.url]).lines().count();
        for import in self.list("imports") {
            let (_, answer) =
                server.call("POST", "/import", self.token("name", &"ann".into()), &import["text"]);
            assert_eq!(answer["games"][0]["id"], import["id"], "{import}: {answer}");
        }
        let file = self.database.file("the host's.sgf");
        std::fs::write(&file, self.list("imports")[0]["text"].as_str().unwrap()).unwrap();
        succeeds(&["import", &file, "--database", &self.database.url]);
        self.socket(server, "ann")
            .create(json!({"type": "create", "rules": {"kind": "hex"}, "nonce": "kept"}));
        assert_eq!(count(), self.list("games").len());
    }

    fn finishes_its_games(&self, server: &Server) {
        let rated_games = || server.get("/players/ann")["ratings"][0]["games"].as_u64().unwrap();
        let before = rated_games();
        let is_open = |game: &&Value| matches!(game["status"].as_str(), Some("waiting" | "playing"));
        let open: Vec<_> = self.list("games").iter().filter(is_open).collect();
        assert!(open.len() >= 9);
        for game in open {
            let id = game["id"].as_str().unwrap();
            let mut creator = Socket::player(server, self.token("id", &game["creator"]).unwrap());
            for _ in game["seats"].as_array().unwrap().iter().filter(|seat| seat.is_null()) {
                creator.ask(json!({"type": "add_bot", "game": id, "level": 1}));
            }
            let moves = self.finish(server, id)["moves"].take();
            let (earlier, later) =
                moves.as_array().unwrap().split_at(game["moves"].as_array().unwrap().len());
            assert!(earlier == game["moves"].as_array().unwrap() && !later.is_empty(), "{moves}");
        }
        assert_eq!(rated_games(), before + 1);
    }

    /// Whoever is on turn plays one move, and after that resigns.
    fn finish(&self, server: &Server, game: &str) -> Value {
        let (mut state, mut has_moved) = (Value::Null, false);
        wait_until("the game is finished", || {
            state = server.get(&format!("/games/{game}"));
            let seat = state["turn"].as_u64().map(|turn| &state["seats"][turn as usize]["id"]);
            if let Some(token) = seat.and_then(|id| self.token("id", id)) {
                let position = json!({"rules": state["rules"], "moves": state["moves"]});
                let legal = server.call("POST", "/analysis", None, &position).1["legal"][0].take();
                Socket::player(server, token).ask(match std::mem::replace(&mut has_moved, true) {
                    false => json!({"type": "move", "game": game, "move": legal, "confirm": true}),
                    true => json!({"type": "resign", "game": game}),
                });
            }
            state["status"] == "finished"
        });
        state
    }
}

#[test]
fn a8cc021_on_sqlite() {
    Release::sqlite("a8cc021").check();
}

#[test]
#[ignore = "needs Postgres"]
fn a8cc021_on_postgres() {
    Release::postgres("a8cc021").check();
}

#[test]
#[ignore = "needs Postgres"]
fn a8cc021_copied_to_postgres_and_back() {
    Release::sqlite("a8cc021").copied_to(Database::postgres()).copied_to(Database::sqlite()).check();
}
