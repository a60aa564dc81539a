//! Clocks that wait, overtime, pauses, conditional moves, replacements, and tournament games.

use hexhall_protocol::{Clock, ErrorCode, Offer, Overtime, Rules, Seat, Timestamp, Uuid};
use hexhall_room::{Command, GameName, GameStart, Origin, Room, Terms};

use crate::sim::{DAY, Sim, World, code, live, person, terms};

fn goes_away(sim: &mut Sim, seat: usize) {
    sim.world.absent_since[seat] = Some(Timestamp::from_millis(sim.world.now));
}

fn plan(sim: &mut Sim, who: usize, lines: &[&str]) -> Result<usize, hexhall_protocol::Refusal> {
    let lines: Vec<Vec<String>> =
        lines.iter().map(|line| line.split(' ').map(String::from).collect()).collect();
    sim.ask(who, Command::Plan { ply: None, lines: &lines })
}

#[test]
fn a_live_clock_waits_for_a_player_who_was_away_at_the_start() {
    for comes in [true, false] {
        let mut sim = Sim::create(&terms(Rules::hex(5), live(60, 0)));
        goes_away(&mut sim, 0);
        sim.fill();
        sim.wait(5 * 60_000);
        sim.restart(1_000);
        assert_eq!((sim.clocks(), sim.state().awaited), (vec![60_000; 2], vec![Seat(0)]));
        if comes {
            sim.ask(0, Command::Join(None)).unwrap();
            sim.wait(10_000);
            assert_eq!((sim.clocks(), sim.state().awaited), (vec![50_000, 60_000], vec![]));
        } else {
            sim.wait(5 * 60_000);
            assert_eq!(sim.verdict(), "aborted");
        }
    }
}

#[test]
fn a_move_within_a_period_restores_it_and_a_period_that_runs_out_is_gone() {
    let mut sim =
        Sim::start(Rules::hex(9), Some(Clock::new_live(60, 0).with_overtime(Some(Overtime::new(3, 10)))));
    for (thought, left, column) in [(50, 40, 'a'), (15, 30, 'b'), (9, 30, 'c'), (11, 20, 'd'), (19, 10, 'e')]
    {
        sim.wait(thought * 1000);
        sim.play(0, &format!("{column}1")).and(sim.play(1, &format!("{column}9"))).unwrap();
        assert_eq!(sim.clocks()[0], left * 1000);
    }
    sim.wait(10_000);
    assert_eq!(sim.verdict(), "finished timeout 1");
}

#[test]
fn increments_stop_at_the_cap() {
    let mut sim = Sim::start(Rules::hex(9), Some(Clock::new_live(60, 30).capped(Some(70))));
    sim.play(0, "a1").unwrap();
    assert_eq!(sim.clocks(), [70_000, 60_000]);
}

#[test]
fn a_pause_stops_clocks_and_moves_until_all_agree_or_an_hour_is_up() {
    let mut sim = Sim::start(Rules::hex(5), live(60, 0));
    for ends_by_itself in [false, true] {
        sim.wait(10_000);
        let before = sim.clocks();
        sim.agree(&[0, 1], Offer::Pause);
        sim.wait(59 * 60_000);
        assert_eq!(sim.play(0, "a1").unwrap_err().message, "the game is paused");
        if ends_by_itself {
            sim.wait(60_000)
        } else {
            sim.agree(&[1, 0], Offer::Resume)
        }
        assert_eq!((sim.clocks(), sim.state().paused_until), (before, None));
    }
}

#[test]
fn conditional_moves_are_played_at_once_until_the_rival_leaves_them() {
    let mut sim = Sim::start(Rules::hex(7), Some(Clock::new_correspondence(86_400)));
    assert!(plan(&mut sim, 1, &["c3 d4", "C3 e5"]).unwrap_err().message.contains("both d4 and e5"));
    assert_eq!(code(plan(&mut sim, 1, &["c3 c3"])), ErrorCode::IllegalMove);
    assert_eq!(code(plan(&mut sim, 0, &["c3 d4"])), ErrorCode::BadRequest);
    plan(&mut sim, 1, &["c3 d4 e5 f6 a1 a2", "b2 swap"]).unwrap();
    sim.restart(DAY);
    for text in ["c3", "e5", "g7"] {
        sim.play(0, text).unwrap();
    }
    assert_eq!(sim.state().moves, ["c3", "d4", "e5", "f6", "g7"]);
    assert_eq!(sim.room.own_plan(person(1).id), None);
    assert_eq!(code(plan(&mut Sim::start(Rules::hex(7), live(60, 0)), 1, &["c3 d4"])), ErrorCode::BadRequest);
}

#[test]
fn the_others_can_let_a_watcher_or_a_bot_take_over_a_leavers_army() {
    let mut sim = Sim::start(Rules::chexs(4), None);
    let replace = |seat| Command::Replace { seat: Seat(seat), level: 2 };
    sim.play_any();
    assert_eq!(code(sim.ask(5, replace(2))), ErrorCode::BadRequest);
    let before = sim.state();
    sim.ask(2, Command::Resign).unwrap();
    sim.ask(5, replace(2)).unwrap();
    sim.agree(&[0, 1], Offer::Replace);
    assert_eq!(sim.state().summary.seats[2], Some(person(2)));
    sim.agree(&[3], Offer::Replace);
    sim.restart(0);
    assert_eq!((sim.state().position, &sim.state().summary.seats[2]), (before.position, &Some(person(5))));

    goes_away(&mut sim, 1);
    sim.wait(60_000);
    sim.ask(0, replace(1)).unwrap();
    sim.agree(&[5, 3], Offer::Replace);
    assert_eq!(sim.room.bot_turn(&sim.world.cx()).map(|turn| turn.level), Some(2));
}

#[test]
fn set_moves_cannot_be_taken_back_and_a_rematch_has_them_too() {
    let mut sim = Sim::create(&Terms { moves: vec!["A1".into(), "b2".into()], ..terms(Rules::hex(5), None) });
    sim.fill();
    assert_eq!(code(sim.ask(0, Command::Offer(Offer::Takeback))), ErrorCode::BadRequest);
    sim.play(0, "c3").unwrap();
    sim.agree(&[0, 1], Offer::Takeback);
    sim.restart(0);
    assert_eq!(sim.state().moves, ["a1", "b2"]);
    sim.ask(0, Command::Resign).unwrap();
    sim.agree(&[0, 1], Offer::Rematch);
    assert_eq!(
        (sim.room.opening(4), sim.rematch.unwrap().terms.moves),
        (None, vec!["a1".into(), "b2".into()])
    );
}

#[test]
fn a_no_show_forfeits_a_tournament_game_after_five_minutes() {
    let origin = Origin::Tournament {
        id: Uuid::max(),
        round: 2,
        name: GameName { id: Uuid::max(), code: "CODE".into() },
    };
    let start =
        GameStart::new(terms(Rules::hex(5), live(3600, 0)), vec![Some(person(0)), Some(person(1))], origin);
    let world = World::new();
    let (room, change) = Room::start(&start, &world.cx()).unwrap();
    let mut sim = Sim { world, room, journal: change.entries, heard: Vec::new(), rematch: None };
    assert_eq!(code(sim.ask(0, Command::Offer(Offer::Abort))), ErrorCode::BadRequest);
    goes_away(&mut sim, 1);
    sim.wait(10 * 60_000);
    sim.play(0, "a1").unwrap();
    sim.wait(5 * 60_000);
    assert_eq!((sim.verdict(), sim.room.no_shows()), ("finished timeout 0".into(), vec![Seat(1)]));
}
