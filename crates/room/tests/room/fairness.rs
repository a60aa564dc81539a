//! Nobody wins or loses by a trick, by another's absence, or by a failure of the server.

use hexhall_protocol::{ErrorCode, Offer, Rules, Seat, Timestamp};
use hexhall_room::{Command, Outage, Terms};
use serde_json::json;

use crate::sim::{DAY, Sim, code, live, rules, terms};

fn rated(rules: Rules) -> Sim {
    let mut sim = Sim::create(&Terms { rated: true, ..terms(rules, None) });
    sim.fill();
    sim
}

fn vanish(sim: &mut Sim, seats: &[usize]) {
    seats.iter().for_each(|seat| sim.world.absent_since[*seat] = Some(Timestamp::from_millis(sim.world.now)));
}

#[test]
fn absence_counts_from_the_absent_seats_own_turn() {
    let mut sim = Sim::start(Rules::hex(5), live(600, 0));
    sim.play(0, "a1").and(sim.play(1, "b1")).unwrap();
    vanish(&mut sim, &[1]);
    sim.wait(120_000);
    sim.play(0, "c1").unwrap();
    assert!(sim.ask(0, Command::Claim).unwrap_err().message.ends_with("in 60 s"));
    sim.wait(60_000);
    sim.ask(0, Command::Claim).unwrap();
    assert_eq!(sim.verdict(), "finished timeout 0");
}

#[test]
fn a_rated_game_counts_only_once_both_have_played() {
    let mut sim = rated(Rules::hex(5));
    sim.play(0, "a1").and(sim.ask(1, Command::Resign)).unwrap();
    assert_eq!(sim.verdict(), "aborted");
    let mut sim = rated(Rules::hex(1));
    sim.play(0, "a1").unwrap();
    assert!(!sim.room.has_been_played());
}

#[test]
fn waiting_is_no_way_out_of_a_rated_loss() {
    let mut sim = rated(Rules::hex(5));
    sim.play(0, "a1").and(sim.play(1, "b1")).unwrap();
    sim.wait(30 * DAY);
    assert_eq!(sim.verdict(), "finished timeout 1");
}

#[test]
fn the_rematch_offer_of_someone_long_gone_starts_no_clock() {
    let mut sim = Sim::start(Rules::hex(5), live(60, 0));
    sim.ask(0, Command::Resign).and(sim.ask(0, Command::Offer(Offer::Rematch))).unwrap();
    vanish(&mut sim, &[0]);
    sim.wait(61_000);
    sim.ask(1, Command::Offer(Offer::Rematch)).unwrap();
    assert!(sim.rematch.is_none() && sim.state().offers[&Offer::Rematch] == [Seat(1)]);
    sim.ask(0, Command::Offer(Offer::Rematch)).unwrap();
    assert!(sim.rematch.is_some());
}

#[test]
fn an_untimed_game_outlives_all_who_vanish_and_ranks_them() {
    let mut sim = Sim::start(Rules::chexs(4), None);
    sim.play_any();
    sim.play_any();
    sim.ask(1, Command::Resign).unwrap();
    vanish(&mut sim, &[2, 3]);
    for _ in 0..2 {
        sim.wait(60_000);
        sim.ask(0, Command::Claim).unwrap();
    }
    assert_eq!(sim.state().summary.result.unwrap().ranks, [1, 4, 3, 2]);
}

#[test]
fn a_bare_king_does_not_win_on_time() {
    let setup = json!({"armies": [{"owner": 0, "pieces": {"f1": "K", "d1": "R"}}, {"owner": 1, "pieces": {"f11": "K"}}]});
    for (moves, verdict) in [(2, "finished timeout"), (3, "finished timeout 0")] {
        let mut sim = Sim::start(rules(json!({"kind": "chexs", "setup": setup})), live(10, 0));
        (0..moves).for_each(|_| sim.play_any());
        sim.wait(10_000);
        assert_eq!(sim.verdict(), verdict);
    }
}

#[test]
fn time_in_which_we_cut_a_player_off_is_given_back_within_a_bound() {
    for (away_ms, left_ms) in [(8_000, 59_000), (45_000, 44_000)] {
        let mut sim = Sim::start(Rules::hex(5), live(60, 0));
        sim.wait(1_000);
        let [began, ended] = [0, away_ms].map(|ms| Timestamp::from_millis(sim.world.now + ms));
        sim.world.cut_off[0] = Some(Outage { began, ended });
        sim.wait(away_ms);
        sim.play(0, "a1").unwrap();
        assert_eq!(sim.clocks(), [left_ms, 60_000]);
    }
}

#[test]
fn a_strangers_comings_and_goings_keep_nobody_else_out() {
    let mut sim = Sim::create(&terms(Rules::chexs(3), None));
    for _ in 0..10 {
        sim.ask(1, Command::Join(None)).and(sim.ask(1, Command::Leave)).unwrap();
    }
    assert_eq!(code(sim.ask(1, Command::Join(None))), ErrorCode::RateLimited);
    sim.ask(2, Command::Join(None)).and(sim.ask(3, Command::Join(None))).unwrap();
    assert_eq!(sim.verdict(), "playing");
}

#[test]
fn a_setup_keeps_no_repeats() {
    let setup = json!({"armies": [
        {"owner": 0, "pieces": {"f1": "K", "h2": "P"}, "unmoved": vec!["h2"; 5000]}, {"owner": 1, "pieces": {"f11": "K"}},
    ]});
    let sim = Sim::create(&terms(rules(json!({"kind": "chexs", "setup": setup})), None));
    assert!(serde_json::to_string(&sim.state()).unwrap().len() + sim.journal[0].body().len() < 3000);
}
