use std::collections::BTreeSet;

use hexhall_protocol::{Clock, ErrorCode, Message, Rules, Seat};
use hexhall_room::{Command, Terms};
use serde_json::json;

use crate::sim::{Sim, code, create, live, person, rules, terms};

#[test]
fn seats_are_chosen_given_back_and_emptied_before_the_start() {
    let mut sim = Sim::create_on(Seat(1), &terms(Rules::chexs(4), None));
    sim.ask(1, Command::Join(Some(Seat(3)))).unwrap();
    sim.ask(2, Command::Join(None)).unwrap();
    assert_eq!(sim.state().summary.seats, [Some(person(2)), Some(person(0)), None, Some(person(1))]);
    for (who, command, expected) in [
        (3, Command::Join(Some(Seat(3))), ErrorCode::GameFull),
        (3, Command::Join(Some(Seat(4))), ErrorCode::BadRequest),
        (3, Command::Leave, ErrorCode::NotSeated),
        (1, Command::Kick(Seat(0)), ErrorCode::Forbidden),
        (1, Command::AddBot { level: 1, seat: None }, ErrorCode::Forbidden),
        (0, Command::AddBot { level: 6, seat: None }, ErrorCode::BadRequest),
        (0, Command::Kick(Seat(1)), ErrorCode::BadRequest),
        (0, Command::Kick(Seat(200)), ErrorCode::BadRequest),
        (0, Command::Resign, ErrorCode::NotStarted),
    ] {
        assert_eq!(code(sim.ask(who, command)), expected, "{command:?}");
    }
    sim.ask(0, Command::Kick(Seat(0))).unwrap();
    sim.ask(1, Command::Leave).unwrap();
    assert_eq!(sim.state().summary.seats, [None, Some(person(0)), None, None]);
    sim.ask(0, Command::Leave).unwrap();
    assert_eq!(
        (sim.verdict().as_str(), code(sim.ask(1, Command::Join(None)))),
        ("aborted", ErrorCode::GameOver)
    );
}

#[test]
fn a_started_game_keeps_its_seats() {
    let mut sim = Sim::start(Rules::hex(5), None);
    assert_eq!(code(sim.ask(2, Command::Join(None))), ErrorCode::GameFull);
    assert_eq!(code(sim.ask(1, Command::Leave)), ErrorCode::BadRequest);
    assert_eq!(code(sim.ask(0, Command::Kick(Seat(1)))), ErrorCode::BadRequest);
}

#[test]
fn a_shuffle_deals_every_order_and_is_kept() {
    fastrand::seed(3);
    let deal = |_| {
        let mut sim = Sim::create(&Terms { shuffle: true, ..terms(Rules::chexs(3), None) });
        sim.fill();
        let seats = sim.state().summary.seats;
        sim.restart(0);
        assert_eq!(sim.state().summary.seats, seats);
        seats.into_iter().map(|player| player.unwrap().name).collect::<String>()
    };
    assert_eq!((0..60).map(deal).collect::<BTreeSet<_>>().len(), 6);
}

#[test]
fn a_rated_game_is_between_registered_people() {
    let rated = Terms { rated: true, ..terms(Rules::hex(11), None) };
    assert_eq!(code(create(&person(7), Seat(0), &rated)), ErrorCode::Forbidden);
    let mut sim = Sim::create(&rated);
    assert_eq!(code(sim.ask(7, Command::Join(None))), ErrorCode::Forbidden);
    assert_eq!(code(sim.ask(0, Command::AddBot { level: 1, seat: None })), ErrorCode::BadRequest);
}

#[test]
fn bad_terms_are_refused_with_the_cause() {
    let kings =
        json!({"armies": [{"owner": 0, "pieces": {"f1": "K"}}, {"owner": 1, "pieces": {"f11": "K"}}]});
    for (terms, cause) in [
        (terms(Rules::hex(54), None), "53"),
        (terms(rules(json!({"kind": "chexs", "setup": kings})), None), "already over"),
        (terms(Rules::hex(5), live(0, 1)), "`initial` is from 1"),
        (terms(Rules::hex(5), live(1, u32::MAX)), "`increment`"),
        (terms(Rules::hex(5), Some(Clock::new_correspondence(0))), "`per_move`"),
        (Terms { rated: true, ..terms(Rules::chexs(2).pinned().unwrap(), None) }, "standard start"),
    ] {
        let refusal = create(&person(0), Seat(0), &terms).unwrap_err();
        assert!(refusal.code == ErrorCode::BadRequest && refusal.message.contains(cause), "{refusal}");
    }
    assert!(
        create(&person(0), Seat(2), &terms(Rules::hex(5), None))
            .unwrap_err()
            .message
            .contains("seats 0 to 1")
    );
}

#[test]
fn a_kicked_player_is_told_and_cannot_sit_again() {
    let mut sim = Sim::create(&terms(Rules::chexs(3), None));
    for (command, who, is_kick) in [(Command::Leave, 1, false), (Command::Kick(Seat(1)), 0, true)] {
        sim.ask(1, Command::Join(None)).unwrap();
        sim.ask(who, command).unwrap();
        assert!(matches!(sim.heard.last(), Some(Message::Left { kicked, .. }) if *kicked == is_kick));
    }
    sim.restart(0);
    assert_eq!(code(sim.ask(1, Command::Join(None))), ErrorCode::Forbidden);
    sim.ask(2, Command::Join(None)).unwrap();
}
