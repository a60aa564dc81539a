//! Each format under random results, entries, withdrawals and organisers' acts, on servers that die at any moment.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;
use hexhall_protocol::Status;
use hexhall_tournament::{Command, Event, GameResult, Withdrawal};
use serde_json::json;

use crate::sim::{ORGANISER, Sim, number, person};

const SEEDS: u64 = 50;

fn end_a_game(sim: &mut Sim, rng: &mut Rng) {
    let Some(game) = rng.choice(sim.running()) else { return };
    let seats = game.seats.len() as u8;
    let ranks = if rng.u8(..20) == 0 { Vec::new() } else { (0..seats).map(|_| rng.u8(1..=seats)).collect() };
    sim.end(
        game.id,
        GameResult { ranks, no_shows: Vec::from_iter((rng.u8(..20) == 0).then(|| rng.u8(..seats))) },
    );
}

fn step(sim: &mut Sim, rng: &mut Rng) {
    let (someone, game, by) =
        (rng.usize(..20), rng.choice(sim.games.values()).map(|(game, _)| game.clone()), ORGANISER);
    let command = match (rng.u8(..100), game) {
        (0..3, _) => return drop(sim.enter(someone)),
        (3, _) => Command::Withdraw(person(someone), Withdrawal::Own),
        (4, _) => Command::Withdraw(person(someone), Withdrawal::RemovedBy(by)),
        (5, _) => Command::Pause { by },
        (6..10, _) => Command::Resume { by },
        (10, Some(game)) => Command::Correct { game: game.id, ranks: vec![1; game.seats.len()], by },
        (11, Some(game)) => Command::Replay { game: game.id, by },
        // The server dies before its commit, or loses to another node's.
        (12..25, _) => {
            sim.decide();
            return sim.state = sim.replayed();
        }
        (25..50, _) => return sim.advance(),
        (50..60, _) => return sim.now += rng.i64(0..20_000),
        _ => return end_a_game(sim, rng),
    };
    let _ = sim.ask(command);
}

fn check(sim: &Sim) {
    assert!(sim.state == sim.replayed(), "a replay differs");
    let (mut started, mut busy) = (HashSet::new(), HashSet::new());
    for entry in &sim.journal {
        match entry.event {
            Event::GameStarted { pairing, .. } => {
                assert!(started.insert(pairing), "a game was started twice")
            }
            Event::Replayed { pairing, .. } => assert!(started.remove(&pairing)),
            _ => {}
        }
    }
    let is_alone =
        sim.state.running_games().flat_map(|(_, seats)| seats).all(|entrant| busy.insert(*entrant));
    assert!(is_alone || !sim.settings.is_live, "someone is in two live games");
}

#[test]
fn no_game_starts_twice_no_result_is_missed_and_every_tournament_ends() {
    let mut seen = BTreeSet::new();
    for (format, seed) in ["round_robin", "swiss", "knockout", "arena"]
        .into_iter()
        .flat_map(|format| (0..SEEDS).map(move |seed| (format, seed)))
    {
        println!("{format} {seed}");
        let rng = &mut Rng::with_seed(seed);
        let (seats, clock) = (
            rng.choice([2, 2, 3, 4, 6]).unwrap(),
            rng.choice([json!(null), json!({"per_move": 60})]).unwrap(),
        );
        let options = json!({"format": format, "clock": clock, "games_per_pair": rng.u8(1..=2), "break_seconds": 20 * rng.u8(..2), "minutes": (format == "arena").then_some(5)});
        let mut sim = Sim::new(seats, rng.usize(2..14), seed, options);
        sim.ask(Command::Start).unwrap();
        (0..300).for_each(|_| step(&mut sim, rng));
        check(&sim);
        // From here the server acts only when a game ends, or when the tournament said that it would be due.
        let _ = sim.ask(Command::Resume { by: ORGANISER });
        sim.advance();
        while sim.state.status() == Status::Playing {
            match sim.running().is_empty() {
                true => sim.now = sim.due.expect("it has stalled").millis(),
                false => end_a_game(&mut sim, rng),
            }
            sim.advance();
        }
        check(&sim);
        let end = sim.view();
        let count = |action: &str| end.acts.iter().filter(|act| act.action == action).count();
        assert_eq!(end.games.len() + count("replay"), sim.games.len(), "a game is missing");
        for game in end.games.iter().filter(|game| end.acts.iter().all(|act| act.game != Some(game.id))) {
            let (started, result) = &sim.games[&game.id];
            assert!(
                started.seats.iter().map(|who| number(*who)).eq(game
                    .entrants
                    .iter()
                    .map(|entrant| number(sim.state.who(*entrant as usize).unwrap())))
            );
            assert_eq!(game.status == Status::Aborted, result.as_ref().unwrap().ranks.is_empty());
        }
        // Each game gives out half a point a seat.
        let given = end
            .games
            .iter()
            .filter(|game| game.status == Status::Finished)
            .map(|game| game.entrants.len() as f64 / 2.0);
        let given = given.chain(end.byes.iter().map(|bye| bye.points)).sum::<f64>();
        assert!((given - end.standings.iter().map(|standing| standing.points).sum::<f64>()).abs() < 1e-6);
        seen.extend(
            sim.journal
                .iter()
                .map(|entry| format!("{:?}", entry.event).split(' ').next().unwrap().to_owned()),
        );
    }
    for event in ["Confirmed", "Withdrew", "DeciderAdded", "Forfeited", "Corrected", "Replayed", "Paused"] {
        assert!(seen.contains(event), "the simulation never reached {event}");
    }
}
