use hexhall_protocol::{Clock, ErrorCode, Offer, Rules, Seat, Timestamp};
use hexhall_room::{Attempt, Command};
use serde_json::json;

use crate::sim::{DAY, Sim, code, live, rules, terms};

#[test]
fn a_move_is_charged_its_time_and_earns_the_increment() {
    let mut sim = Sim::start(Rules::hex(5), live(60, 2));
    sim.wait(10_000);
    assert_eq!(sim.clocks(), [50_000, 60_000]);
    sim.play(0, "a1").unwrap();
    sim.wait(1_500);
    assert_eq!(sim.clocks(), [52_000, 58_500]);
}

#[test]
fn a_correspondence_clock_starts_afresh_with_each_move() {
    let mut sim = Sim::start(Rules::hex(5), Some(Clock::new_correspondence(100)));
    for (who, text) in [(0, "a1"), (1, "b1"), (0, "c1")] {
        sim.wait(99_999);
        sim.play(who, text).unwrap();
        assert_eq!(sim.clocks(), [100_000, 100_000]);
    }
    sim.wait(100_000);
    assert_eq!(sim.verdict(), "finished timeout 0");
}

#[test]
fn the_seat_that_runs_out_loses_after_either_swap() {
    for swap in ["pieces", "sides"] {
        let mut sim = Sim::start(rules(json!({"kind": "hex", "size": 5, "swap": swap})), live(10, 0));
        sim.wait(4_000);
        sim.play(0, "b1").unwrap();
        sim.play(1, "swap").unwrap();
        sim.wait(5_999);
        assert_eq!((sim.verdict().as_str(), sim.clocks()), ("playing", vec![1, 10_000]));
        sim.wait(1);
        assert_eq!((sim.verdict().as_str(), sim.clocks()), ("finished timeout 1", vec![0, 10_000]));
    }
}

#[test]
fn a_timeout_before_a_seats_first_move_aborts() {
    for moves in [0, 1] {
        let mut sim = Sim::start(Rules::hex(5), live(10, 0));
        for _ in 0..moves {
            sim.play(0, "a1").unwrap();
        }
        sim.wait(10_000);
        assert_eq!(sim.verdict(), "aborted");
    }
}

#[test]
fn in_chexs_a_timeout_removes_one_seat_and_the_rest_play_on() {
    let mut sim = Sim::start(Rules::chexs(3), live(10, 0));
    sim.wait(10_000);
    assert_eq!((sim.state().moves, sim.clocks()), (vec!["timeout:0".to_owned()], vec![0, 10_000, 10_000]));
    sim.play_any();
    sim.play_any();
    sim.wait(10_000);
    assert_eq!(sim.verdict(), "finished timeout 2");
    assert_eq!(sim.state().summary.result.unwrap().ranks, [3, 2, 1]);
}

#[test]
fn a_resignation_out_of_turn_gives_the_seat_on_turn_no_time() {
    let mut sim = Sim::start(Rules::chexs(3), live(10, 5));
    sim.wait(4_000);
    sim.ask(2, Command::Resign).unwrap();
    sim.wait(1_000);
    assert_eq!(sim.clocks(), [5_000, 10_000, 10_000]);
}

#[test]
fn neither_a_reload_nor_a_rejoin_resets_a_clock_and_an_outage_costs_nothing() {
    let mut sim = Sim::start(Rules::hex(5), live(60, 0));
    sim.wait(20_000);
    assert_eq!(sim.ask(0, Command::Join(None)), Ok(0));
    sim.restart(0);
    assert_eq!(sim.clocks(), [40_000, 60_000]);
    sim.restart(3 * DAY);
    sim.wait(5_000);
    sim.restart(1_000);
    assert_eq!(sim.clocks(), [35_000, 60_000]);
    sim.play(0, "a1").unwrap();
    sim.wait(1_000);
    assert_eq!(sim.clocks(), [35_000, 59_000]);
}

#[test]
fn lag_is_credited_up_to_its_cap_and_never_gains_time() {
    for (thought, lag_ms, left) in [(1_000, 80, 9_080), (1_000, 5_000, 9_300), (50, 200, 10_000)] {
        let mut sim = Sim::start(Rules::hex(5), live(10, 0));
        sim.wait(thought);
        sim.ask(0, Command::Move(Attempt { text: "a1", lag_ms, ..Attempt::default() })).unwrap();
        assert_eq!(sim.clocks()[0], left);
    }
}

#[test]
fn games_that_never_start_or_lie_untouched_expire() {
    for (mut sim, days) in
        [(Sim::create(&terms(Rules::hex(5), live(1, 0))), 7), (Sim::start(Rules::hex(5), None), 30)]
    {
        sim.wait(days * DAY - 1);
        assert!(!sim.room.summary().status.is_over());
        sim.wait(1);
        assert_eq!(sim.verdict(), "aborted");
    }
}

fn claim(sim: &mut Sim, who: usize, gone_for: Option<i64>) -> Result<usize, hexhall_protocol::Refusal> {
    let on_turn = sim.room.summary().turn.unwrap().index();
    sim.world.absent_since[on_turn] = gone_for.map(|_| Timestamp::from_millis(sim.world.now));
    sim.world.now += gone_for.unwrap_or(0);
    sim.ask(who, Command::Claim)
}

#[test]
fn on_a_live_clock_one_claim_times_out_a_seat_gone_for_a_minute() {
    let mut sim = Sim::start(Rules::hex(5), live(600, 0));
    sim.play(0, "a1").unwrap();
    sim.play(1, "b1").unwrap();
    assert_eq!(claim(&mut sim, 1, None).unwrap_err().message, "the player on turn is here");
    assert!(claim(&mut sim, 1, Some(55_000)).unwrap_err().message.ends_with("in 5 s"));
    assert_eq!(code(claim(&mut sim, 0, Some(60_000))), ErrorCode::BadRequest);
    claim(&mut sim, 1, Some(60_000)).unwrap();
    assert_eq!(sim.verdict(), "finished timeout 1");
}

#[test]
fn untimed_it_takes_every_other_person_and_three_seats() {
    let mut sim = Sim::create(&terms(Rules::chexs(4), None));
    sim.ask(0, Command::AddBot { level: 1, seat: Some(Seat(3)) }).unwrap();
    sim.ask(1, Command::Join(None)).unwrap();
    sim.ask(2, Command::Join(None)).unwrap();
    claim(&mut sim, 1, Some(60_000)).unwrap();
    assert_eq!((claim(&mut sim, 1, Some(60_000)), sim.state().claims), (Ok(0), vec![Seat(1)]));
    claim(&mut sim, 2, Some(60_000)).unwrap();
    assert_eq!((sim.state().moves, sim.state().claims), (vec!["timeout:0".to_owned()], vec![]));

    for clock in [None, Some(Clock::new_correspondence(600))] {
        assert_eq!(
            code(claim(&mut Sim::start(Rules::hex(5), clock), 1, Some(100_000))),
            ErrorCode::BadRequest
        );
    }
}

#[test]
fn increments_stop_at_the_cap() {
    let capped = |cap| Some(Clock::new_live(60, 5).capped(Some(cap)));
    let mut sim = Sim::start(Rules::hex(5), capped(62));
    sim.play(0, "a1").unwrap();
    sim.wait(10_000);
    sim.play(1, "b1").unwrap();
    assert_eq!(sim.clocks(), [62_000, 55_000]);
    let below_initial =
        crate::sim::create(&crate::sim::person(0), Seat(0), &terms(Rules::hex(5), capped(59)));
    assert_eq!(code(below_initial), ErrorCode::BadRequest);
}

#[test]
fn an_aborted_game_says_why_and_whose_doing_it_was() {
    let check = |mut sim: Sim, act: fn(&mut Sim), reason: &str, seat: Option<u8>| {
        act(&mut sim);
        sim.restart(0);
        assert_eq!(json!(sim.state().summary.aborted), json!({"reason": reason, "seat": seat}));
    };
    let (waiting, playing) =
        (|| Sim::create(&terms(Rules::hex(5), None)), |clock| Sim::start(Rules::hex(5), clock));
    check(waiting(), |sim| sim.wait(7 * DAY), "expired", None);
    check(waiting(), |sim| _ = sim.ask(0, Command::Leave), "cancelled", Some(0));
    check(playing(None), |sim| sim.agree(&[1, 0], Offer::Abort), "agreement", Some(1));
    check(playing(None), |sim| sim.wait(30 * DAY), "idle", Some(0));
    check(playing(live(10, 0)), |sim| sim.wait(10_000), "no_move", Some(0));
}
