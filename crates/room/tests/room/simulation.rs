//! Thousands of rooms under random commands, disconnects, restarts and jumps in time.

use std::collections::BTreeSet;

use fastrand::Rng;
use hexhall_protocol::{Clock, Message, Offer, Rules, Seat, Timestamp};
use hexhall_room::{Attempt, Command, Outage, Terms};
use hexhall_rules::Game;
use serde_json::json;

use crate::sim::{DAY, Sim, live, person, rules, terms};

const ROOMS: u64 = 1_000;
const STEPS: usize = 70;

fn random_terms(rng: &mut Rng) -> Terms {
    let swap = rng.choice(["pieces", "sides", "none"]).unwrap();
    let rules = match rng.u8(..4) {
        0 => Rules::chexs(rng.u8(2..=6)),
        _ => rules(json!({"kind": "hex", "size": rng.u8(1..=5), "swap": swap, "pass": rng.u8(..5) == 0})),
    };
    let clock = rng.choice([
        None,
        live(rng.clone().u32(1..400), rng.clone().u32(..3)),
        Some(Clock::new_correspondence(90)),
    ]);
    let rated = rules.is_standard() && rng.u8(..6) == 0;
    let first = Game::new(&rules).unwrap().legal().into_iter().take(1).map(|mv| mv.to_string());
    let moves = first.filter(|_| !rated && rules.size() != Some(1) && rng.u8(..4) == 0).collect();
    Terms { rated, moves, shuffle: rng.bool(), ..terms(rules, clock.unwrap()) }
}

/// The game as a follower who only has the record would know it.
fn board(sim: &Sim) -> Game {
    let mut game = Game::new(&sim.room.summary().rules).unwrap();
    sim.room.played().iter().for_each(|played| game.play(game.parse(&played.text).unwrap()).unwrap());
    game
}

fn step(sim: &mut Sim, rng: &mut Rng) {
    let summary = sim.room.summary().clone();
    let on_turn =
        (0..8).find(|who| summary.turn.is_some() && sim.room.seat_of(person(*who).id) == summary.turn);
    let (anyone, seat) =
        (rng.usize(..(summary.seats.len() + 1).max(rng.clone().usize(..9))), Seat(rng.u8(..7)));
    let what = rng
        .choice([
            Offer::Draw,
            Offer::Takeback,
            Offer::Takeback,
            Offer::Abort,
            Offer::Rematch,
            Offer::Pause,
            Offer::Resume,
            Offer::Replace,
        ])
        .unwrap();
    let (text, lines);
    let (who, command) = match rng.u8(..100) {
        0..40 if summary.turn.is_some() => {
            let mv = rng.choice(board(sim).legal()).unwrap();
            if let Some(turn) = sim.room.bot_turn(&sim.world.cx()) {
                return assert!(sim.bot_plays(&turn, &mv.to_string()).unwrap() > 0);
            }
            text = mv.to_string();
            let ply = rng
                .choice([None, Some(summary.plies), Some(summary.plies), Some(rng.clone().u32(..4))])
                .unwrap();
            let who = if rng.u8(..8) == 0 { anyone } else { on_turn.unwrap_or(anyone) };
            (
                who,
                Command::Move(Attempt {
                    text: &text,
                    ply,
                    seq: None,
                    confirm: rng.bool(),
                    lag_ms: rng.u64(..900),
                }),
            )
        }
        0..42 => (anyone, Command::Join(rng.bool().then_some(seat))),
        42..44 => (anyone.max(1), Command::Leave),
        44 => (anyone, Command::Kick(seat)),
        45..48 => (0, Command::AddBot { level: rng.u8(..7), seat: None }),
        48 => (anyone, Command::Resign),
        49..66 => (anyone, Command::Offer(what)),
        66..69 => (anyone, Command::Decline(what)),
        69..73 => (anyone, Command::Claim),
        73..75 => {
            if let Some(turn) = summary.turn {
                sim.world.absent_since[turn.index()] = Some(Timestamp::from_millis(sim.world.now));
            }
            sim.wait(60_000);
            (anyone, Command::Claim)
        }
        75 => (anyone, Command::Chat("hello")),
        76 => (anyone, Command::Replace { seat: Seat(seat.0 % 3), level: 1 }),
        77 => {
            let (mut game, mut line) = (board(sim), Vec::new());
            while let Some(mv) = rng.choice(game.legal()).filter(|_| line.len() < 4) {
                game.play(mv).unwrap();
                line.push(mv.to_string());
            }
            lines = [line];
            (anyone, Command::Plan { ply: None, lines: &lines })
        }
        78..83 => {
            return sim.world.absent_since[rng.usize(..6)] =
                rng.bool().then(|| Timestamp::from_millis(sim.world.now));
        }
        83 => {
            let [began, ended] = [0, rng.i64(0..60_000)].map(|ms| Timestamp::from_millis(sim.world.now + ms));
            let seat = &mut sim.world.cut_off[rng.usize(..6)];
            return *seat = seat.or(Some(Outage { began, ended }));
        }
        84..86 => {
            sim.world.cut_off = [None; 6];
            sim.wait(0);
            let before = sim.state();
            sim.restart(rng.i64(0..2 * DAY));
            return assert_eq!(sim.state(), before, "an outage changes nothing, not even a clock");
        }
        86 if rng.u8(..4) == 0 => return sim.wait(rng.i64(0..40 * DAY)),
        _ => return sim.wait(rng.i64(0..30_000)),
    };
    let before = (sim.room.journal_length(), sim.state());
    if sim.ask(who, command).is_err() {
        assert_eq!((sim.room.journal_length(), sim.state()), before, "a refusal changes nothing");
    }
}

/// A clock that went below zero would wrap, and be far above this.
fn check_clocks(sim: &Sim) {
    let most = match sim.room.summary().clock {
        Some(Clock::Live { initial, increment, .. }) => initial + increment * sim.room.summary().plies,
        Some(Clock::Correspondence { per_move, .. }) => per_move,
        _ => 0,
    };
    let clocks = sim.room.clocks_now(&sim.world.cx());
    assert!(clocks.iter().all(|left| *left <= u64::from(most) * 1000), "{clocks:?}");
    assert!(sim.room.summary().turn.and_then(|turn| clocks.get(turn.index())) != Some(&0), "a flag is late");
}

fn check_replay(sim: &Sim) {
    let (room, change) = sim.world.replay(&sim.journal, 0);
    assert_eq!(room.exported(&sim.world.cx()), sim.room.exported(&sim.world.cx()));
    assert_eq!(room.due(&sim.world.cx()), sim.room.due(&sim.world.cx()));
    assert!(room.recent_chat(None).eq(sim.room.recent_chat(None)));
    // The states inside these have the clocks of the moment at which they are sent.
    let is_timeless = |message: &&Message| {
        !matches!(
            message,
            Message::Started { .. }
                | Message::TookBack { .. }
                | Message::Replaced { .. }
                | Message::Clocks { .. }
        )
    };
    assert!(
        change
            .messages
            .iter()
            .map(|(_, message)| message)
            .filter(is_timeless)
            .eq(sim.heard.iter().filter(is_timeless))
    );
    assert!(
        sim.heard.iter().filter_map(Message::seq).eq(2..=sim.state().seq),
        "events are numbered without a gap"
    );
}

#[test]
fn every_game_ends_with_sound_clocks_and_replays_exactly() {
    let mut seen = BTreeSet::new();
    for seed in 0..ROOMS {
        println!("seed {seed}");
        fastrand::seed(seed);
        let mut rng = Rng::with_seed(seed);
        let mut sim = Sim::create_on(Seat(rng.u8(..2)), &random_terms(&mut rng));
        for _ in 0..STEPS {
            step(&mut sim, &mut rng);
            check_clocks(&sim);
        }
        check_replay(&sim);
        // With nobody doing anything, time alone must end it.
        sim.wait(6 * 31 * DAY);
        assert!(sim.room.summary().status.is_over() && sim.room.due(&sim.world.cx()).is_none());
        check_replay(&sim);
        seen.extend(sim.journal.iter().filter_map(|entry| Some(entry.body().split('"').nth(1)?.to_owned())));
        seen.extend(sim.verdict().split(' ').map(String::from));
    }
    for word in
        "arrived planned paused resumed replaced left took_back declined claimed rematch said aborted connection timeout resignation agreement"
            .split(' ')
    {
        assert!(seen.contains(word), "the simulation never reached {word}");
    }
}
