//! Evaluations, reviews, puzzles, the swap map, and the analysis board's files.

use hexhall_app::Moderator;
use serde_json::{Value, json};

use crate::host::{Answer, Host, each, eventually};
use crate::socket::{Socket, hex, play_out, with};

fn position(size: u8, moves: &str) -> Value {
    with(hex(size), json!({"moves": Vec::from_iter(moves.split_whitespace()), "millis": 20}))
}

/// White mates at once.
fn mate_in_one() -> Value {
    let army = |owner, pieces| json!({"owner": owner, "pieces": pieces});
    let armies = [army(0, json!({"f9": "K", "a5": "Q"})), army(1, json!({"f11": "K"}))];
    json!({"kind": "chexs", "setup": {"armies": armies}})
}

async fn import(host: &Host, player: &Socket, record: &str) -> String {
    let imported = host.import(&player.token(), record).await;
    imported["games"][0]["id"].as_str().unwrap_or_else(|| panic!("{imported}")).into()
}

async fn ask_review(host: &Host, player: &Socket, game: &str) -> Answer {
    host.post(&format!("/games/{game}/review"), &player.token(), json!({})).await
}

async fn finished_review(host: &Host, game: &str) -> Value {
    let path = format!("/games/{game}/review");
    eventually("the review is done", async || host.get(&path).await.ok()["status"] == "done").await;
    host.get(&path).await.ok()
}

#[tokio::test]
async fn an_evaluation_gives_chances_proofs_and_lines_in_both_games() {
    let host = Host::new(&[]).await;
    let token = host.guest("ann").await.token();
    let evaluate = async |body| host.post("/evaluate", &token, body).await;
    let swap = evaluate(with(position(3, "b2"), json!({"millis": 5000}))).await.ok();
    assert_eq!((&swap["win"], &swap["proven"]), (&json!([0.0, 1.0]), &json!(true)));
    assert_eq!(swap["best"][0], json!({"move": "swap", "win": 1.0, "line": ["swap"]}));
    let over = evaluate(position(2, "a1 b1 a2")).await.ok();
    assert_eq!(over, json!({"win": [1.0, 0.0], "proven": true, "best": []}));

    for players in 2..=6 {
        let rules = json!({"kind": "chexs", "players": players});
        let start = evaluate(json!({"rules": rules, "millis": 50})).await.ok();
        let chances: Vec<f64> = serde_json::from_value(start["win"].clone()).unwrap();
        assert_eq!((chances.len(), &start["proven"]), (players, &json!(false)));
        assert!(chances.iter().all(|chance| (chance * players as f64 - 1.0).abs() < 0.6), "{start}");
        host.post("/analysis", "", json!({"rules": rules, "moves": start["best"][0]["line"]})).await.ok();
    }
    let mate = evaluate(json!({"rules": mate_in_one(), "millis": 10_000})).await.ok();
    assert_eq!((&mate["win"], &mate["proven"]), (&json!([1.0, 0.0]), &json!(true)), "{mate}");

    evaluate(position(3, "b2 b2")).await.refused(422, "illegal_move", "taken");
    evaluate(with(position(3, ""), json!({"millis": 10_001}))).await.refused(400, "bad_request", "10000");
    host.post("/evaluate", "", position(3, "")).await.refused(401, "unauthorized", "token");
    evaluate(with(position(2, ""), json!({"millis": 10_000}))).await.ok();
    evaluate(with(position(2, ""), json!({"millis": 10_000}))).await;
    evaluate(with(position(2, ""), json!({"millis": 10_000}))).await.refused(429, "rate_limited", "share");
}

#[tokio::test]
async fn a_player_gets_no_help_with_a_running_game_against_a_person() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob, game) = host.pair(with(hex(7), json!({"clock": {"per_move": 86_400}}))).await;
    let evaluate = async |who: &Socket, body| host.post("/evaluate", &who.token(), body).await;
    host.get_as("/swap-map?size=7", &bob.token()).await.refused(403, "forbidden", "still playing");
    play_out(&mut ann, &mut bob, "c2 d4 b5 e2").await;
    let disguises = [
        "c2 d4 b5 e2",
        "c2 d4",
        "b5 e2 c2 d4",
        "c2 d4 b5 e2 a1 g7 f3",
        "c2 d4 b5 g7",
        "e6 d4 f3 c6",
        "d4 b3 b5 e2",
    ];
    for moves in disguises {
        evaluate(&ann, position(7, moves)).await.refused(403, "forbidden", "still playing");
    }
    evaluate(&ann, position(7, "a7 a6 g1")).await.ok();
    evaluate(&ann, position(8, "c2 d4 b5 e2")).await.ok();
    evaluate(&host.guest("watcher").await, position(7, "c2 d4 b5 e2")).await.ok();
    host.post("/analysis", &ann.token(), with(hex(7), json!({"moves": ["c2", "d4", "b5", "e2", "a1"]})))
        .await
        .ok();

    ask_review(&host, &ann, &game).await.refused(403, "forbidden", "once it is over");
    let copy = import(&host, &ann, "(;GM[11]SZ[7];B[c2];W[d4];B[b5];W[e2];B[a1];W[resign])").await;
    ask_review(&host, &ann, &copy).await.refused(403, "forbidden", "still playing");
    ann.ok("resign", json!({})).await;
    evaluate(&ann, position(7, "c2 d4 b5 e2")).await.ok();

    let rules = json!({"rules": {"kind": "chexs", "players": 3}});
    ann.create(with(rules.clone(), json!({"players": [ann.id(), {"bot": 1}, {"bot": 1}]}))).await;
    evaluate(&ann, with(rules.clone(), json!({"millis": 20}))).await.ok();
    let mixed = ann.create(with(rules.clone(), json!({"players": [ann.id(), null, {"bot": 1}]}))).await;
    bob.follow("join", json!({"game": mixed})).await;
    evaluate(&ann, rules).await.refused(403, "forbidden", "still playing");
}

#[tokio::test]
async fn a_review_marks_the_losing_move_and_is_deleted_with_its_game() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob, game) =
        host.pair(json!({"rules": {"kind": "hex", "size": 3, "swap": "none"}})).await;
    play_out(&mut ann, &mut bob, "a1 b2 a2 a3 c1 c2").await;
    let path = format!("/games/{game}/review");
    host.get(&path).await.refused(404, "not_found", "nobody has asked");
    ask_review(&host, &ann, &game).await.ok();
    let review = finished_review(&host, &game).await;
    assert_eq!(each(&review["moves"], "/mark"), ["blunder", "null", "null", "null", "null", "null"]);
    assert_eq!((&review["start"], &review["proved_from"]), (&json!([1.0, 0.0]), &json!(0)));
    assert_eq!(each(&review["moves"], "/win/1"), ["1.0"; 6]);
    assert!(["b2", "a2", "c2", "a3", "c1"].contains(&review["moves"][0]["best"].as_str().unwrap()));
    assert_eq!(ask_review(&host, &bob, &game).await.ok(), review);

    let rules = mate_in_one();
    let mate = host.post("/evaluate", &ann.token(), json!({"rules": rules, "millis": 10_000})).await.ok();
    let record = json!({"rules": rules, "seats": [null, null], "moves": mate["best"][0]["line"]});
    let chexs = import(&host, &ann, &record.to_string()).await;
    ask_review(&host, &ann, &chexs).await.ok();
    let review = finished_review(&host, &chexs).await;
    assert_eq!((&review["moves"][0]["win"], &review["moves"][0]["mark"]), (&json!([1.0, 0.0]), &Value::Null));

    Moderator::host(&host.app().store).delete_game(&game).await.unwrap();
    assert_eq!(host.app().store.findings(game.parse().unwrap()).await.unwrap(), [""; 0]);
    host.get(&path).await.refused(404, "not_found", "game");
}

#[tokio::test]
async fn reviews_are_bounded_for_each_player_and_survive_a_restart() {
    let mut host = Host::new(&[]).await;
    let (ann, mut games) = (host.guest("ann").await, Vec::new());
    for cell in ["a1", "a2", "a3", "a4"] {
        games.push(import(&host, &ann, &format!("https://hexworld.org/board/#5,{cell}c3d2b4")).await);
    }
    // They stay queued, as no job is stored with them.
    for game in &games[..3] {
        host.app().store.add_review(game.parse().unwrap(), ann.id().parse().unwrap(), 5, &[]).await.unwrap();
    }
    ask_review(&host, &ann, &games[3]).await.refused(429, "rate_limited", "3 reviews");
    assert_eq!(ask_review(&host, &ann, &games[0]).await.ok()["status"], "queued");
    ask_review(&host, &host.guest("bob").await, &games[3]).await.ok();
    host.restart().await;
    assert_eq!(each(&finished_review(&host, &games[3]).await["moves"], "/ply"), ["0", "1", "2", "3"]);
}

#[tokio::test]
async fn the_host_can_turn_the_engine_off() {
    let host = Host::new(&[("engine_threads", "0")]).await;
    let ann = host.guest("ann").await;
    let game = import(&host, &ann, "(;GM[11]SZ[3];B[b2];W[resign])").await;
    ask_review(&host, &ann, &game).await.refused(403, "forbidden", "off");
    host.post("/evaluate", &ann.token(), position(3, "")).await.refused(403, "forbidden", "off");
    for path in ["/puzzles", "/swap-map?size=3"] {
        host.get(path).await.refused(403, "forbidden", "off");
    }
    host.post("/analysis/write", "", hex(3)).await.text.find("SZ[3]").unwrap();
}

#[tokio::test]
async fn a_puzzle_hides_its_solution_and_rates_only_the_first_result() {
    let host = Host::new(&[]).await;
    for kind in ["hex", "chexs"] {
        let (ann, bob) = (host.guest("ann").await.token(), host.guest("bob").await.token());
        let list =
            async |token: &str| host.get_as(&format!("/puzzles?kind={kind}&limit=200"), token).await.ok();
        let puzzles = list(&ann).await["puzzles"].take();
        assert!(puzzles.as_array().unwrap().len() >= 30 && !puzzles.to_string().contains("solution"));
        let puzzle = puzzles
            .as_array()
            .unwrap()
            .iter()
            .find(|puzzle| puzzle["length"] != 1 && (kind == "hex" || puzzle["rules"]["players"] == 2));
        let puzzle = puzzle.unwrap();
        let path = format!("/puzzles/{}", puzzle["id"].as_str().unwrap());
        let attempt = async |token: &str, body| host.post(&format!("{path}/attempts"), token, body).await;
        let solution: Vec<String> =
            serde_json::from_value(attempt("", json!({"give_up": true})).await.ok()["solution"].take())
                .unwrap();

        let own: Vec<_> = solution.iter().step_by(2).collect();
        let first = attempt(&ann, json!({"moves": own[..1]})).await.ok();
        assert_eq!(
            first,
            json!({"correct": true, "solved": false, "reply": solution[1], "line": solution[..2]})
        );
        let solved = attempt(&ann, json!({"moves": own})).await.ok();
        assert!(solved["solved"] == true && solved["change"].as_i64() > Some(0), "{solved}");
        assert_eq!(attempt(&ann, json!({"moves": own})).await.ok()["rating"], Value::Null);
        let after = list(&ann).await;
        assert_eq!(after["ratings"][kind], solved["rating"]);
        assert!(!each(&after["puzzles"], "/id").iter().any(|id| puzzle["id"] == *id));
        assert!(host.get(&path).await.ok()["rating"].as_i64() < puzzle["rating"].as_i64());

        let start = json!({"rules": puzzle["rules"], "moves": puzzle["moves"]});
        let legal = each(&host.post("/analysis", "", start).await.ok()["legal"], "");
        let failed = attempt(&bob, json!({"moves": [legal.iter().find(|mv| *mv != own[0])]})).await.ok();
        assert_eq!((&failed["correct"], &failed["solution"]), (&json!(false), &json!(solution)));
        assert!(failed["change"].as_i64() < Some(0));
        attempt(&bob, json!({"moves": ["zz"]})).await.refused(422, "illegal_move", "zz");
    }
    host.get("/puzzles/nothing").await.refused(404, "not_found", "puzzle");
}

#[tokio::test]
async fn puzzles_come_from_public_games_and_never_from_unlisted_ones() {
    let host = Host::new(&[]).await;
    let all = async || host.get("/puzzles?kind=hex&limit=200").await.ok()["puzzles"].take();
    let starters = all().await;
    let mut small =
        Vec::from_iter(starters.as_array().unwrap().iter().filter(|puzzle| puzzle["rules"]["size"] == 5));
    small.sort_by_key(|puzzle| puzzle["moves"].as_array().unwrap().len());
    let mut games = Vec::new();
    // The newest game is searched first. Turned half round, a starter puzzle is a new one.
    for visibility in ["public", "unlisted"] {
        let turned = |cell: &String| match cell.as_bytes() {
            [column, row] => String::from_utf8(vec![b'a' + b'e' - column, b'1' + b'5' - row]).unwrap(),
            _ => cell.clone(),
        };
        let moves = Vec::from_iter(each(&small.pop().unwrap()["moves"], "").iter().map(turned));
        let (mut ann, mut bob, game) = host.pair(with(hex(5), json!({"visibility": visibility}))).await;
        play_out(&mut ann, &mut bob, &moves.join(" ")).await;
        games.push((ann, game));
    }
    for (ann, _) in games.iter_mut().rev() {
        ann.ok("resign", json!({})).await;
    }
    let sources = async || each(&all().await, "/game");
    eventually("the public game has a puzzle", async || sources().await.contains(&games[0].1)).await;
    let now = hexhall_app::WallClock::default().now().millis();
    assert_eq!(host.app().store.take_game_to_search(now).await.unwrap(), None);
    assert!(!sources().await.contains(&games[1].1));
    Moderator::host(&host.app().store).delete_game(&games[0].1).await.unwrap();
    assert_eq!(all().await.as_array().unwrap().len(), starters.as_array().unwrap().len());
}

#[tokio::test]
async fn the_swap_map_has_the_engine_s_view_and_the_results_here() {
    let host = Host::new(&[]).await;
    let ann = host.guest("ann").await;
    for rest in [";W[swap-pieces];B[resign]", ";W[a1];B[a2];W[resign]", ";W[a2];B[resign]"] {
        import(&host, &ann, &format!("(;GM[11]SZ[3];B[b2]{rest})")).await;
    }
    let cells = host.get("/swap-map?size=3").await.ok()["cells"].take();
    assert_eq!(each(&cells, "/win").join(" "), "0.0 0.0 1.0 1.0 1.0 1.0 1.0 0.0 0.0");
    assert_eq!(
        cells[4],
        json!({"move": "b2", "win": 1.0, "proven": true, "games": 3, "swaps": 1, "wins": 2})
    );
    host.get("/swap-map?size=20").await.refused(400, "bad_request", "19");
}

#[tokio::test]
async fn a_study_keeps_its_stones_comments_and_variations_through_a_file() {
    let host = Host::new(&[]).await;
    let read = async |file: &str| host.call("POST", "/analysis/read", "", &[], file.into()).await;
    let sgf = "(;GM[11]SZ[5]C[Blue to win]AB[a1][b1][c1]AW[e5](;W[c3]C[a \\] b];B[d2])(;W[b4]C[too slow]))";
    let study = read(sgf).await.ok();
    assert_eq!(each(&study["moves"], "").join(" "), "a1 e5 b1 pass c1 c3 d2");
    assert_eq!((&study["preset"], &study["info"]["comment"]), (&json!(5), &json!("Blue to win")));
    assert_eq!(
        study["variations"],
        json!([{"ply": 5, "moves": ["b4"], "comments": [{"ply": 5, "text": "too slow"}]}])
    );
    let written = host.post("/analysis/write", "", study.clone()).await.text;
    assert!(written.contains("AB[a1][b1][c1]AW[e5]PL[W]"), "{written}");
    assert_eq!(read(&written).await.ok(), study);

    let lines = json!({"moves": ["a5a4"], "variations": [{"ply": 0, "moves": ["a5a3"], "comments": [{"ply": 0, "text": "{x}"}]}]});
    let chexs = with(json!({"rules": mate_in_one()}), lines);
    let again = read(&host.post("/analysis/write", "", chexs.clone()).await.text).await.ok();
    assert_eq!((&again["moves"], &again["variations"]), (&chexs["moves"], &chexs["variations"]));

    let illegal = with(hex(3), json!({"moves": ["a1", "b1"], "variations": [{"ply": 1, "moves": ["a1"]}]}));
    host.post("/analysis/write", "", illegal).await.refused(400, "bad_request", "variation");
    for plies in [vec![2], vec![1, 0], vec![0, 0]] {
        let comments: Vec<_> = plies.iter().map(|ply| json!({"ply": ply, "text": "x"})).collect();
        let astray = with(hex(3), json!({"moves": ["a1", "b1"], "comments": comments}));
        host.post("/analysis/write", "", astray).await.refused(400, "bad_request", "`ply`");
    }
    host.post("/analysis/write", "", with(hex(3), json!({"info": []}))).await.refused(
        400,
        "bad_request",
        "`info`",
    );
    let crowded = with(hex(3), json!({"names": ["Ann", "Bo", "Cy"]}));
    host.post("/analysis/write", "", crowded).await.refused(400, "bad_request", "`names`");
    read("(;GM[1]SZ[19];B[aa])").await.refused(400, "bad_request", "not Hex");
}
