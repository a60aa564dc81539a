use hexhall_protocol::{ErrorCode, Message, Rules};
use hexhall_room::{Actor, Attempt, Audience, Command};
use serde_json::{Value, json};

use crate::sim::{Sim, code, person, rules, terms};

fn at(ply: u32, text: &str) -> Command<'_> {
    Command::Move(Attempt { text, ply: Some(ply), ..Attempt::default() })
}

#[test]
fn a_refused_move_says_why_and_changes_nothing() {
    assert_eq!(code(Sim::create(&terms(Rules::hex(5), None)).play(0, "a1")), ErrorCode::NotStarted);
    let mut sim = Sim::start(Rules::hex(5), None);
    sim.play(0, "a1").unwrap();
    let before = sim.state();
    for (who, text, expected) in [
        (0, "b1", ErrorCode::NotYourTurn),
        (2, "b1", ErrorCode::NotSeated),
        (1, "a1", ErrorCode::IllegalMove),
        (1, "z9", ErrorCode::IllegalMove),
        (1, "resign:0", ErrorCode::IllegalMove),
        (1, "timeout:0", ErrorCode::IllegalMove),
    ] {
        assert_eq!(code(sim.play(who, text)), expected, "{text}");
    }
    assert_eq!(sim.state(), before);
    sim.ask(1, Command::Resign).unwrap();
    assert_eq!((sim.verdict().as_str(), sim.state().moves), ("finished resignation 0", before.moves));
    assert_eq!(code(sim.play(1, "b1")), ErrorCode::GameOver);
}

#[test]
fn a_resent_or_late_move_never_lands_on_a_later_turn() {
    let mut sim = Sim::start(Rules::hex(2), None);
    assert_eq!(sim.ask(0, at(0, "a1")), Ok(1));
    sim.ask(1, at(1, "b1")).unwrap();
    assert_eq!(sim.ask(0, at(0, " A1 ")), Ok(0));
    for (who, ply, text) in [(0, 0, "b2"), (0, 1, "b1"), (1, 0, "a1"), (0, 3, "b2"), (0, 0, "nonsense")] {
        assert_eq!(code(sim.ask(who, at(ply, text))), ErrorCode::Stale);
    }
    assert_eq!(sim.ask(0, at(2, "a2")), Ok(2));
    assert_eq!((sim.ask(0, at(2, "a2")), sim.verdict().as_str()), (Ok(0), "finished connection 0"));
}

#[test]
fn a_costly_move_must_be_confirmed() {
    let cases = include_str!("../../../rules/tests/data/cases.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut costly = cases.filter(|case| {
        case["moves"] == json!([]) && case["expect"]["costly"].as_object().is_some_and(|all| !all.is_empty())
    });
    let mut sim = Sim::start(rules(json!({"kind": "chexs", "setup": costly.next().unwrap()["setup"]})), None);
    let state = sim.state();
    let (who, (text, armies)) =
        (state.summary.turn.unwrap().index(), state.costly.unwrap().pop_first().unwrap());
    let refusal = sim.ask(who, at(0, &text)).unwrap_err();
    assert!(refusal.message.contains(armies[0].colour()));
    assert_eq!((refusal.code, refusal.loses), (ErrorCode::ConfirmRequired, armies));
    sim.play(who, &text).unwrap();
}

#[test]
fn a_leaver_never_stalls_the_others() {
    let mut sim = Sim::start(Rules::chexs(4), None);
    sim.ask(0, Command::Resign).unwrap();
    sim.ask(2, Command::Resign).unwrap();
    assert_eq!(code(sim.ask(2, Command::Resign)), ErrorCode::NotSeated);
    (0..4).for_each(|_| sim.play_any());
    let seats: Vec<u8> = sim.room.played().iter().map(|played| played.seat.0).collect();
    assert_eq!(seats, [0, 2, 1, 3, 1, 3]);
}

#[test]
fn the_move_limit_draws_chexs_and_aborts_hex() {
    let mut chexs = Sim::start(Rules::chexs(2), None);
    chexs.world.limits.moves = 2;
    (0..2).for_each(|_| chexs.play_any());
    assert_eq!(chexs.verdict(), "finished move_limit");
    assert!(matches!(chexs.heard[chexs.heard.len() - 2], Message::Moved { turn: None, .. }));
    for (size, verdict) in [(5, "aborted"), (1, "finished connection 0")] {
        let mut hex = Sim::start(Rules::hex(size), None);
        hex.world.limits.moves = 1;
        hex.play(0, "a1").unwrap();
        assert_eq!(hex.verdict(), verdict);
    }
}

#[test]
fn bots_left_alone_think_briefly_and_soon_stop() {
    let mut sim = Sim::create(&terms(Rules::chexs(6), None));
    for _ in 0..5 {
        sim.ask(0, Command::AddBot { level: 5, seat: None }).unwrap();
    }
    sim.ask(0, Command::Resign).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    while let Some(turn) = sim.room.bot_turn(&sim.world.cx()) {
        assert!(turn.time.as_millis() <= 10 && sim.room.summary().plies <= 200);
        let text = rng.choice(turn.game.legal()).unwrap().to_string();
        assert!(sim.bot_plays(&turn, &text).unwrap() > 0);
        assert_eq!(sim.bot_plays(&turn, &text), Ok(0));
    }
    assert_eq!(sim.verdict(), "finished agreement");
}

#[test]
fn players_read_the_watchers_only_after_the_end() {
    let mut sim = Sim::start(Rules::hex(5), None);
    let seq = sim.state().seq;
    let change =
        sim.room.execute(Actor::Person(&person(5)), Command::Chat("try c3"), &sim.world.cx()).unwrap();
    assert_eq!(change.messages[0].0, Audience::Watchers);
    sim.commit(change);
    for line in 0..60 {
        sim.ask(0, Command::Chat(&line.to_string())).unwrap();
    }
    sim.restart(0);
    let lines = |sim: &Sim, who| sim.room.recent_chat(person(who).id).count();
    assert_eq!((lines(&sim, 1), lines(&sim, 6), sim.state().seq), (50, 51, seq));
    let change = sim.room.execute(Actor::Person(&person(0)), Command::Resign, &sim.world.cx()).unwrap();
    assert!(
        matches!(&change.messages[1..], [(Audience::Seated, Message::Chat { text, .. })] if text == "try c3")
    );
    assert_eq!(lines(&sim, 1), 51);
    for (text, expected) in [
        (" ", ErrorCode::BadRequest),
        ("\u{1b}[2J", ErrorCode::BadRequest),
        (&"x".repeat(501), ErrorCode::TooLarge),
    ] {
        assert_eq!(code(sim.ask(0, Command::Chat(text))), expected);
    }
}

#[test]
fn the_record_says_what_each_chexs_move_did() {
    let setup = json!({"armies": [
        {"owner": 0, "pieces": {"c3": "K", "d8": "Q", "h8": "R", "b6": "P", "h2": "P"}, "unmoved": ["h2"]},
        {"owner": 1, "pieces": {"f11": "K", "k1": "N", "a4": "P"}},
        {"owner": 2, "pieces": {"l6": "K", "i4": "Q", "l3": "R", "i2": "P"}},
    ]});
    let mut sim = Sim::start(rules(json!({"kind": "chexs", "setup": setup})), None);
    for (who, text) in ["h2h4", "a4b4", "i2h3"].into_iter().enumerate() {
        sim.play(who, text).unwrap();
    }
    sim.ask(1, Command::Resign).unwrap();
    let played = serde_json::to_value(sim.room.played()).unwrap();
    let column = |pointer| Value::from_iter((0..4).map(|ply| played[ply].pointer(pointer).cloned()));
    assert_eq!(column("/turn"), json!([1, 2, 0, 0]));
    assert_eq!(column("/removed"), json!([null, null, ["h4"], ["f11"]]));
    assert_eq!(column("/armies/1/owner"), json!([1, 1, 1, null]));
}
