//! Whose an import is, where it is found, and what it may cost.

use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::host::{Host, eventually};
use crate::socket::hex;

const GAME: &str = "(;GM[11]SZ[5]PB[Ann]PW[zed]DT[2009-05-01]RE[B+R];B[a1])";

fn id(answer: &Value) -> String {
    answer["games"][0]["id"].as_str().unwrap().into()
}

/// Sends a request's head, and some of its body.
async fn begin(host: &Host, line: &str, token: &str, length: usize, body: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(host.address).await.unwrap();
    let head = format!(
        "{line} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\nContent-Length: {length}\r\n\r\n"
    );
    stream.write_all(&[head.as_bytes(), body].concat()).await.unwrap();
    stream
}

async fn status(stream: &mut TcpStream) -> String {
    let mut start = [0; 12];
    stream.read_exact(&mut start).await.unwrap();
    String::from_utf8_lossy(&start[9..]).into()
}

#[tokio::test]
async fn an_import_is_found_by_its_own_day_and_never_as_a_members_game() {
    let host = Host::new(&[]).await;
    host.member("ann").await;
    let game = id(&host.import(&host.guest("eve").await.token(), GAME).await);
    for (query, is_found) in [
        ("winner=ann", false),
        ("player=ann", false),
        ("winner=ann&source=imported", true),
        ("player=zed", true),
        ("since=2009-05-01&until=2009-05-01", true),
        ("since=2009-05-01T00:00:00-08:00&until=2009-05-01T23:59:59-08:00", true),
        ("since=2009-05-02", false),
        ("until=2009-04-30", false),
        ("ended_since=2020-01-01", true),
    ] {
        assert_eq!(host.list(query, "").await.contains(&game), is_found, "{query}");
    }
}

#[tokio::test]
async fn an_unlisted_import_stays_unlisted_through_every_export() {
    let host = Host::new(&[]).await;
    let (ann, bob) = (host.guest("ann").await.token(), host.guest("bob").await.token());
    let game = id(&host.call("POST", "/import?visibility=unlisted", &ann, &[], GAME.into()).await.ok());
    assert_eq!((host.list("", &ann).await, host.list("", &bob).await), (vec![game], vec![]));
    for format in ["ndjson", "sgf"] {
        let file = host.get_as(&format!("/export?format={format}"), &ann).await.text;
        let answer = host.import(&host.guest("cleo").await.token(), &file).await;
        assert_eq!(answer["games"][0]["visibility"], "unlisted");
    }
    assert_eq!(host.get("/openings?size=5").await.ok()["next"], json!([]));
}

#[tokio::test]
async fn only_its_importer_deletes_an_import() {
    let host = Host::new(&[]).await;
    let (mut ann, bob) = (host.guest("ann").await, host.guest("bob").await);
    let (played, imported) = (ann.create(hex(5)).await, id(&host.import(&ann.token(), GAME).await));
    let delete = async |game: &str, token: &str| {
        host.call("DELETE", &format!("/games/{game}"), token, &[], Vec::new()).await
    };
    delete(&imported, "").await.refused(401, "unauthorized", "token");
    delete(&imported, &bob.token()).await.refused(403, "forbidden", "imported");
    delete(&played, &ann.token()).await.refused(403, "forbidden", "imported");
    assert_eq!(delete(&imported, &ann.token()).await.status, 204);
    delete(&imported, &ann.token()).await.refused(404, "not_found", "no game");
    assert_eq!(host.list("", "").await, [played]);
    assert_eq!(host.import(&ann.token(), GAME).await["games"][0]["new"], true);
}

#[tokio::test]
async fn set_up_stones_come_back_as_a_position() {
    let host = Host::new(&[]).await;
    let mut answer = host.import(&host.guest("ann").await.token(), "(;GM[11]SZ[5]AB[a1][b2]AW[c3])").await;
    let position =
        host.post("/analysis", "", answer["errors"][0]["position"].take()).await.ok()["position"].take();
    assert_eq!((&position["red"], &position["blue"]), (&json!(["a1", "b2"]), &json!(["c3"])));
}

#[tokio::test]
async fn the_same_file_imported_at_once_is_stored_once() {
    let host = Host::new(&[]).await;
    let ann = host.guest("ann").await.token();
    let file: String = (0..100).map(|number| format!("(;GM[11]SZ[3]PB[p{number}];B[a1])")).collect();
    let answers = futures_util::future::join_all([(); 4].map(|()| host.import(&ann, &file))).await;
    let games = answers.iter().flat_map(|answer| answer["games"].as_array().unwrap());
    assert_eq!((games.clone().count(), games.filter(|game| game["new"] == true).count()), (400, 100));
    assert_eq!(host.list("limit=1000", "").await.len(), 100);
}

fn large_games(count: usize) -> String {
    (0..count).map(|number| format!("(;GM[11]SZ[3]PB[p{number}]GC[{}];B[a1])", "x".repeat(200_000))).collect()
}

#[tokio::test]
async fn a_players_imports_stop_at_their_limit_until_some_are_deleted() {
    let host = Host::new(&[("imported_mib_per_player", "1")]).await;
    let ann = host.guest("ann").await.token();
    let answer = host.import(&ann, &large_games(9)).await;
    assert_eq!((answer["games"].as_array().unwrap().len(), &answer["errors"][0]["index"]), (5, &json!(5)));
    assert!(answer["errors"][0]["message"].as_str().unwrap().contains("1 MiB"));
    host.call("DELETE", &format!("/games/{}", id(&answer)), &ann, &[], Vec::new()).await;
    assert_eq!(host.import(&ann, &large_games(1)).await["games"][0]["new"], true);
}

#[tokio::test]
async fn slow_uploads_block_no_import_and_every_refusal_is_heard() {
    let host = Host::new(&[]).await;
    let ann = host.guest("ann").await.token();
    let mut slow = Vec::new();
    for _ in 0..6 {
        slow.push(begin(&host, "POST /api/v1/import", &ann, 1000, b"(;").await);
    }
    assert_eq!(host.import(&ann, GAME).await["games"][0]["new"], true);
    assert_eq!(status(&mut begin(&host, "POST /api/v1/import", &ann, 1 << 30, b"").await).await, "413");
    let body = vec![b' '; 30 << 20];
    for (line, token, expected) in [("POST /api/v1/import", "wrong", "401"), ("POST /nothing", &ann, "404")] {
        assert_eq!(status(&mut begin(&host, line, token, body.len(), &body).await).await, expected);
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn exports_that_nobody_reads_are_limited_and_then_closed() {
    let host = Host::new(&[("heartbeat_seconds", "2")]).await;
    let ann = host.guest("ann").await.token();
    host.import(&ann, &large_games(35)).await;
    let mut unread = Vec::new();
    for _ in 0..8 {
        unread.push(begin(&host, "GET /api/v1/export", &ann, 0, b"").await);
    }
    for stream in &mut unread {
        assert_eq!(status(stream).await, "200");
    }
    host.get("/export?limit=1").await.refused(429, "rate_limited", "exports at once");
    eventually("an export is let in", async || host.get("/export?limit=1").await.status == 200).await;
}
