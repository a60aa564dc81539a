//! Searches that name their index, and sums that triggers keep, must agree with the games themselves.

use std::collections::BTreeMap;

use hexhall_store::testing::TestDatabase;
use serde_json::{Value, json};

use crate::kit::{self, Server};
use crate::printed;

fn hexhall(database: &TestDatabase, words: &str) -> String {
    let mut words = words.split_whitespace();
    printed(kit::hexhall(&[]).args(words.next()).args(["--database", &database.url]).args(words))
}

/// Newest first.
fn games(database: &TestDatabase) -> Vec<Value> {
    hexhall(database, "export").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Every single filter that finds this finished game.
fn filters_of(game: &Value) -> Vec<String> {
    let seats = game["seats"].as_array().unwrap();
    let winner = &seats[game["result"]["winner"].as_u64().unwrap() as usize];
    let mut filters = vec![("seats", json!(seats.len()))];
    filters.extend(["creator", "status", "source", "rated"].map(|key| (key, game[key].clone())));
    filters.extend(["kind", "size"].map(|key| (key, game["rules"][key].clone())));
    for field in ["id", "name"] {
        filters.extend(seats.iter().map(|seat| ("player", seat[field].clone())));
        filters.push(("winner", winner[field].clone()));
    }
    let text = |value: &Value| value.to_string().replace('"', "").replace(' ', "+");
    filters
        .iter()
        .filter(|(_, value)| !value.is_null())
        .map(|(key, value)| format!("{key}={}", text(value)))
        .collect()
}

#[tokio::test]
async fn every_pair_of_filters_finds_the_games_that_match_both() {
    let database = TestDatabase::new().await;
    hexhall(&database, "bench --games 2 --size 2 --seconds 1 --move-every 0.1");
    hexhall(&database, "bench --games 1 --chexs 3 --seconds 1 --move-every 0.5");
    let (games, server) = (games(&database), Server::start(&database.url));
    let mut filters = [filters_of(&games[0]), filters_of(&games[games.len() - 1])].concat();
    filters.extend(["status=playing", "status=aborted", "source=imported", "rated=true"].map(String::from));
    filters.sort();
    filters.dedup();
    let key = |filter: &str| filter.split_once('=').unwrap().0.to_owned();
    for (index, one) in filters.iter().enumerate() {
        for other in filters[index..].iter().filter(|other| *other == one || key(other) != key(one)) {
            let query = if one == other { one.clone() } else { format!("{one}&{other}") };
            let matches = |game: &&Value| [one, other].iter().all(|filter| filters_of(game).contains(filter));
            let expected: Vec<_> = games.iter().filter(matches).map(|game| &game["id"]).collect();
            let page = server.get(&format!("/games?{query}"));
            let found: Vec<_> = page["games"].as_array().unwrap().iter().map(|game| &game["id"]).collect();
            assert_eq!(found, expected, "{query}");
        }
    }
}

#[tokio::test]
async fn openings_follow_games_that_are_added_and_deleted() {
    let database = TestDatabase::new().await;
    hexhall(&database, "bench --games 8 --size 3 --seconds 1 --move-every 0.02");
    let (mut games, server) = (games(&database), Server::start(&database.url));
    games.sort_by_key(|game| game["moves"].as_array().unwrap().len());
    let line = games.last().unwrap()["moves"].as_array().unwrap().clone();
    for _ in 0..3 {
        for depth in 0..line.len().min(3) {
            assert_eq!(served_openings(&server, &line[..depth]), counted_openings(&games, &line[..depth]));
        }
        hexhall(&database, &format!("admin delete-game {}", games.pop().unwrap()["id"].as_str().unwrap()));
    }
}

/// Each next move's games and wins.
type Openings = BTreeMap<String, (u64, u64)>;

fn served_openings(server: &Server, prefix: &[Value]) -> Openings {
    let moves: Vec<_> = prefix.iter().map(|text| text.as_str().unwrap()).collect();
    let answer = server.get(&format!("/openings?size=3&moves={}", moves.join(",")));
    let entry = |next: &Value| {
        (next["move"].to_string(), (next["games"].as_u64().unwrap(), next["wins"].as_u64().unwrap()))
    };
    answer["next"].as_array().unwrap().iter().map(entry).collect()
}

fn counted_openings(games: &[Value], prefix: &[Value]) -> Openings {
    let mut openings = Openings::new();
    for game in games {
        if let Some([next, ..]) = game["moves"].as_array().unwrap().strip_prefix(prefix) {
            let (played, won) = openings.entry(next.to_string()).or_default();
            *played += 1;
            *won += u64::from(game["result"]["winner"] == prefix.len() % 2);
        }
    }
    openings
}
