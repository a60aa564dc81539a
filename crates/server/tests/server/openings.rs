//! Opening statistics.

use serde_json::{Value, json};

use crate::host::Host;
use crate::socket::{hex, play_out, with};

async fn next(host: &Host, query: &str) -> Value {
    let found = host.get(&format!("/openings?{query}")).await.ok();
    found["next"]
        .as_array()
        .unwrap()
        .iter()
        .map(|next| json!([next["move"], next["games"], next["wins"]]))
        .collect()
}

#[tokio::test]
async fn openings_count_each_next_move_and_its_wins() {
    let host = Host::new(&[]).await;
    for (swap, moves) in [
        ("pieces", "b1 a1 b2"),
        ("pieces", "b1 swap a1 b2"),
        ("sides", "b1 swap a1 b2"),
        ("pieces", "a1 b1 a2"),
    ] {
        let (mut ann, mut bob, _) =
            host.pair(json!({"rules": {"kind": "hex", "size": 2, "swap": swap}})).await;
        play_out(&mut ann, &mut bob, moves).await;
    }
    assert_eq!(next(&host, "size=2").await, json!([["b1", 3, 1], ["a1", 1, 1]]));
    assert_eq!(next(&host, "size=2&moves=B1").await, json!([["swap", 2, 2], ["a1", 1, 0]]));
    assert_eq!(next(&host, "size=2&moves=b1,swap,a1").await, json!([["b2", 2, 2]]));
    host.get("/openings?size=2&moves=b1,b1").await.refused(422, "illegal_move", "taken");
}

#[tokio::test]
async fn merging_counts_the_half_turn_and_other_orders() {
    let host = Host::new(&[]).await;
    let games = [
        "a1 b2 c3 d4",
        "c3 b2 a1 d4",
        "e5 d4 c3 b2",
        "c3 d4 e5 a5",
        "b2 a1 c3 d4",
        "a2 swap c3 d4 e1 a5",
        "d4 swap c3 b1 e1 a5",
        "e4 swap c3 b2 a5 e1",
    ];
    let file: String = games.iter().map(|moves| format!("5x5 {moves} resign\n\n")).collect();
    assert_eq!(host.import(&host.guest("ann").await.token(), &file).await["errors"], json!([]));
    assert_eq!(next(&host, "size=5&moves=a1,b2,c3").await, json!([["d4", 1, 1]]));
    assert_eq!(next(&host, "size=5&moves=a1,b2,c3&merge=true").await, json!([["d4", 3, 3], ["e1", 1, 1]]));
    assert_eq!(next(&host, "size=5&moves=e5,d4,c3&merge=true").await, json!([["b2", 3, 3], ["a5", 1, 1]]));
    assert_eq!(next(&host, "size=5&moves=a2,swap,c3,d4&merge=true").await, json!([["e1", 3, 0]]));
    assert_eq!(next(&host, "size=5&moves=c3&merge=true").await, json!([["b2", 2, 2]]));
    let first = json!([["a1", 2, 0], ["a2", 2, 0], ["b2", 2, 0], ["c3", 2, 0]]);
    assert_eq!(next(&host, "size=5&merge=true").await, first);
}

#[tokio::test]
async fn openings_filter_by_player_rating_and_source() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob) = (host.member("ann").await, host.member("bob").await);
    ann.start_with(&mut [&mut bob], with(hex(2), json!({"rated": true}))).await;
    play_out(&mut ann, &mut bob, "a1 b1 a2").await;
    host.import(&bob.token(), "(;GM[11]SZ[2]PB[ann]PW[zed]BR[1900]WR[2100];B[b1];W[a1];B[b2])").await;
    let (played, imported) = (json!([["a1", 1, 1]]), json!([["b1", 1, 1]]));
    for (filter, expected) in [
        ("source=played", &played),
        ("source=imported", &imported),
        ("player=ann", &played),
        ("player=ann&seat=0", &played),
        ("player=ann&seat=1", &json!([])),
        ("player=ann&source=imported", &imported),
        ("player=ZED&min_rating=1900", &imported),
        ("min_rating=1501", &imported),
        ("max_rating=2099", &played),
        ("min_rating=1901", &json!([])),
    ] {
        assert_eq!(&next(&host, &format!("size=2&{filter}")).await, expected, "{filter}");
    }
    host.get("/openings?size=2&seat=0").await.refused(400, "bad_request", "`player`");
}

#[tokio::test]
async fn a_copy_of_a_game_counts_once_even_after_the_first_is_deleted() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob, game) = host.pair(hex(2)).await;
    play_out(&mut ann, &mut bob, "a1 b1 a2").await;
    for form in ["sgf", "hexworld"] {
        host.import(&ann.token(), &host.get(&format!("/games/{game}/{form}")).await.text).await;
    }
    assert_eq!(next(&host, "size=2").await, json!([["a1", 1, 1]]));

    let record = |notes: &str| format!("(;GM[11]SZ[3]PB[x]PW[y]RE[B+R]{notes};B[b2];W[a1])");
    let first = host.import(&ann.token(), &(record("EV[One]") + &record("EV[One]GC[Sharp]"))).await;
    host.import(&bob.token(), &record("EV[One]")).await;
    assert_eq!(next(&host, "size=3").await, json!([["b2", 1, 1]]));
    let path = format!("/games/{}", first["games"][0]["id"].as_str().unwrap());
    assert_eq!(host.call("DELETE", &path, &ann.token(), &[], Vec::new()).await.status, 204);
    assert_eq!(next(&host, "size=3").await, json!([["b2", 1, 1]]));
    assert_eq!(host.import(&ann.token(), &record("EV[Two]")).await["games"][0]["new"], true);
    assert_eq!(next(&host, "size=3&moves=b2").await, json!([["a1", 2, 0]]));
}
