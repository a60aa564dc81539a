use hexhall_protocol::{ErrorCode, Message, Offer, Rules, Seat, Status};
use hexhall_room::{Attempt, Command, Room, Terms};
use serde_json::json;

use crate::sim::{Sim, code, live, person, rules, terms};

#[test]
fn a_draw_needs_every_remaining_seat_and_a_move_withdraws_it() {
    let mut sim = Sim::start(Rules::chexs(4), None);
    sim.ask(3, Command::Resign).unwrap();
    sim.agree(&[0, 1], Offer::Draw);
    sim.play_any();
    sim.agree(&[2, 0], Offer::Draw);
    assert_eq!(sim.state().offers[&Offer::Draw], [Seat(2), Seat(0)]);
    assert_eq!(code(sim.ask(3, Command::Offer(Offer::Draw))), ErrorCode::NotSeated);
    sim.agree(&[1], Offer::Draw);
    assert_eq!(
        (sim.verdict().as_str(), sim.state().summary.result.unwrap().ranks),
        ("finished agreement", vec![1, 1, 1, 4])
    );
    assert_eq!(
        code(Sim::start(Rules::hex(5), None).ask(0, Command::Offer(Offer::Draw))),
        ErrorCode::BadRequest
    );
}

#[test]
fn a_declined_offer_is_closed_and_an_agreed_abort_leaves_no_result() {
    let mut sim = Sim::start(Rules::hex(5), None);
    sim.agree(&[0], Offer::Abort);
    sim.ask(1, Command::Decline(Offer::Abort)).unwrap();
    sim.agree(&[1], Offer::Abort);
    assert_eq!(sim.verdict(), "playing");
    sim.agree(&[0], Offer::Abort);
    assert_eq!(sim.verdict(), "aborted");
}

#[test]
fn a_takeback_restores_each_seats_own_clock_is_told_and_survives_a_restart() {
    let mut sim = Sim::start(rules(json!({"kind": "hex", "size": 5, "swap": "sides"})), live(60, 1));
    for (who, text, thought) in [(0, "a2", 3_000), (1, "swap", 7_000), (0, "c3", 11_000), (1, "d4", 13_000)] {
        sim.wait(thought);
        sim.play(who, text).unwrap();
    }
    sim.wait(2_000);
    sim.agree(&[0, 1], Offer::Takeback);
    let state = sim.state();
    assert_eq!(
        (&state.moves, state.summary.turn),
        (&vec!["a2".to_owned(), "swap".to_owned()], Some(Seat(0)))
    );
    assert_eq!(sim.clocks(), [58_000, 54_000]);
    assert!(matches!(sim.heard.last(), Some(Message::TookBack { state: told, .. }) if **told == state));
    sim.restart(5_000);
    assert_eq!(sim.state(), state);

    sim.agree(&[1, 0], Offer::Takeback);
    assert_eq!((sim.state().moves.len(), sim.clocks()), (1, vec![58_000, 60_000]));
    sim.play(1, "c3").unwrap();
    let state = sim.state();
    sim.restart(0);
    assert_eq!(sim.state(), state);
}

#[test]
fn a_move_chosen_before_a_takeback_is_stale() {
    let mut sim = Sim::start(Rules::hex(5), None);
    let attempt = Attempt { text: "a1", ply: Some(0), seq: Some(sim.state().seq), ..Attempt::default() };
    sim.ask(0, Command::Move(attempt)).unwrap();
    sim.agree(&[0, 1], Offer::Takeback);
    assert_eq!(code(sim.ask(0, Command::Move(attempt))), ErrorCode::Stale);
    sim.ask(0, Command::Move(Attempt { seq: Some(sim.state().seq), ..attempt })).unwrap();
}

#[test]
fn a_takeback_is_refused_when_rated_with_no_move_or_across_a_departure() {
    let refusal = |sim: &mut Sim, who| sim.ask(who, Command::Offer(Offer::Takeback)).unwrap_err().message;
    let mut sim = Sim::create(&Terms { rated: true, ..terms(Rules::hex(5), None) });
    sim.fill();
    sim.play(0, "a1").unwrap();
    assert_eq!(refusal(&mut sim, 0), "a rated game has no takebacks");

    let mut sim = Sim::start(Rules::chexs(3), None);
    sim.play_any();
    assert_eq!(refusal(&mut sim, 1), "you have no move to take back");
    sim.ask(2, Command::Resign).unwrap();
    assert_eq!(refusal(&mut sim, 0), "a takeback cannot undo a departure");
}

#[test]
fn asking_is_rate_limited_for_each_seat_and_agreeing_is_not() {
    let mut sim = Sim::start(Rules::hex(5), None);
    for _ in 0..10 {
        sim.agree(&[0], Offer::Abort);
        sim.ask(1, Command::Decline(Offer::Abort)).unwrap();
    }
    assert_eq!(code(sim.ask(0, Command::Offer(Offer::Abort))), ErrorCode::RateLimited);
    sim.agree(&[1, 0], Offer::Abort);
    assert_eq!(code(sim.ask(0, Command::Offer(Offer::Rematch))), ErrorCode::RateLimited);
    sim.wait(60_000);
    sim.agree(&[0], Offer::Rematch);
}

#[test]
fn a_rematch_needs_every_person_and_rotates_the_seats() {
    let mut sim = Sim::create(&terms(Rules::chexs(3), live(60, 1)));
    sim.ask(1, Command::Join(None)).unwrap();
    sim.ask(0, Command::AddBot { level: 2, seat: None }).unwrap();
    assert_eq!(code(sim.ask(0, Command::Offer(Offer::Rematch))), ErrorCode::BadRequest);
    sim.ask(1, Command::Resign).unwrap();
    sim.ask(0, Command::Resign).unwrap();
    sim.agree(&[0], Offer::Rematch);
    assert!(sim.rematch.is_none());
    sim.agree(&[1], Offer::Rematch);

    let (next, _) = Room::start(sim.rematch.as_ref().unwrap(), &sim.world.cx()).unwrap();
    let (old, new) = (sim.state().summary, next.summary());
    assert_eq!((new.status, &new.rules, new.clock), (Status::Playing, &old.rules, old.clock));
    assert_eq!(new.seats, [Some(person(1)), old.seats[2].clone(), Some(person(0))]);
    assert!(matches!(sim.heard.last(), Some(Message::Rematch { next, .. }) if *next == new.id));
    assert_eq!((sim.ask(1, Command::Offer(Offer::Rematch)), sim.state().next), (Ok(0), Some(new.id)));
}

#[test]
fn a_bot_answers_at_once() {
    let mut sim = Sim::create(&terms(Rules::chexs(2), None));
    sim.ask(0, Command::AddBot { level: 1, seat: None }).unwrap();
    sim.play_any();
    sim.agree(&[0], Offer::Takeback);
    assert!(sim.state().moves.is_empty());
    sim.agree(&[0], Offer::Draw);
    assert!(matches!(
        sim.heard.last(),
        Some(Message::Declined { seat: Seat(1), .. } | Message::Ended { .. })
    ));
}

#[test]
fn a_rematch_changes_the_colours_after_either_kind_of_swap() {
    for (swap, next_red) in [("pieces", 1), ("sides", 0)] {
        let mut sim = Sim::start(rules(json!({"kind": "hex", "size": 5, "swap": swap})), None);
        sim.play(0, "a1").unwrap();
        sim.play(1, "swap").unwrap();
        sim.ask(0, Command::Resign).unwrap();
        sim.agree(&[0, 1], Offer::Rematch);
        assert_eq!(sim.rematch.unwrap().players[0], Some(person(next_red)), "{swap}");
    }
}
