//! Times the pairing of each round of a Swiss: `cargo run --release --example pairing [PLAYERS] [SEATS]`.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use hexhall_protocol::tournament::{Format, NewTournament};
use hexhall_protocol::{Rules, Status, Timestamp, Uuid};
use hexhall_tournament::{Command, GameResult, Settings, Tournament, Who};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument = |place: usize, usual: &str| std::env::args().nth(place).unwrap_or(usual.into());
    let (players, seats, now): (u32, u8, _) =
        (argument(1, "500").parse()?, argument(2, "2").parse()?, Timestamp::now());
    let mut new = NewTournament::new("Swiss".into(), Format::Swiss, Rules::hex(11), None);
    new.rounds = Some(11);
    let (mut tournament, mut rng) =
        (Tournament::new(Settings::new(&new, seats, now, 0)?), fastrand::Rng::with_seed(0));
    for _ in 0..players {
        tournament.execute(
            Command::Enter { who: Who::Person(Uuid::from_u128(rng.u128(..))), rating: rng.i32(1000..2000) },
            now,
        )?;
    }
    tournament.execute(Command::Start, now)?;
    let mut slowest = Duration::ZERO;
    while tournament.status() == Status::Playing {
        let (round, began) = (tournament.round(), Instant::now());
        let games = tournament.advance(now, &mut || Uuid::from_u128(fastrand::u128(..))).games;
        if tournament.round() > round {
            println!("round {:2}: {:.1?}", tournament.round(), began.elapsed());
            slowest = slowest.max(began.elapsed());
        }
        let results = games.iter().map(|game| {
            let mut ranks: Vec<u8> = (1..=game.seats.len() as u8).collect();
            rng.shuffle(&mut ranks);
            (game.id, GameResult { ranks, no_shows: Vec::new() })
        });
        tournament.record(&HashMap::from_iter(results), now);
    }
    println!("slowest round of {players} players at tables of {seats}: {slowest:.1?}");
    Ok(())
}
