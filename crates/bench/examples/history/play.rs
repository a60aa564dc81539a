//! Plays one short game in a real room, so that its journal is what a server would have written.

use anyhow::{Context as _, Result};
use fastrand::Rng;
use hexhall_lobby::rows;
use hexhall_protocol::{Player, Status};
use hexhall_records::{Record, RecordMove};
use hexhall_room::{Actor, Attempt, Change, Command, Context, GameStart, Origin, Room, Terms};
use hexhall_rules::{Game, Move, Rules, Seat};
use hexhall_store::Append;

/// A game between `players` that gets as far as `status`.
pub fn played(
    terms: &Terms,
    players: &[Player],
    status: Status,
    rng: &mut Rng,
    cx: &Context<'_>,
) -> Result<Append> {
    let origin = Origin::Created(players[0].id.context("a player has no id")?);
    let (mut room, mut all) = Room::start(
        &GameStart {
            reserved: Vec::new(),
            terms: terms.clone(),
            players: vec![Some(players[0].clone())],
            origin,
        },
        cx,
    )?;
    let mut ask = |seat: usize, command: Command<'_>| -> Result<Option<Seat>> {
        let Change { entries, .. } = room.execute(Actor::Person(&players[seat]), command, cx)?;
        all.entries.extend(entries);
        Ok(room.summary().turn)
    };
    match status {
        Status::Waiting => {}
        Status::Aborted => _ = ask(0, Command::Leave)?,
        _ => {
            let mut turn = None;
            for seat in 1..players.len() {
                turn = ask(seat, Command::Join(None))?;
            }
            for mv in opening(&terms.rules, rng)?.1 {
                let text = &mv.to_string();
                let seat = turn.context("the game ended early")?.index();
                turn = ask(seat, Command::Move(Attempt { text, confirm: true, ..Attempt::default() }))?;
            }
            while let Some(seat) = turn.filter(|_| status == Status::Finished) {
                turn = ask(seat.index(), Command::Resign)?;
            }
        }
    }
    Ok(rows::append(&room, &all, room.due(cx), None))
}

/// A game of two, imported by the first.
pub fn imported(rules: Rules, players: &[Player], rng: &mut Rng, cx: &Context<'_>) -> Result<Append> {
    let (mut game, moves) = opening(&rules, rng)?;
    game.play(Move::resign(Seat(rng.u8(..2))))?;
    let mut record = Record {
        rules,
        names: players.iter().map(|player| Some(player.name.clone())).collect(),
        date: Some(cx.now),
        clock: None,
        moves: moves.into_iter().map(|mv| RecordMove { mv, at: None, clock_ms: None }).collect(),
        result: game.outcome(),
        notes: Default::default(),
    };
    record.notes.info.event = Some("Cup".into());
    let (room, change) = Room::import(&record, players[0].id, cx)?;
    Ok(rows::append(&room, &change, None, None))
}

/// A few moves, of which some are far more popular than others.
fn opening(rules: &Rules, rng: &mut Rng) -> Result<(Game, Vec<Move>)> {
    let (mut game, mut moves) = (Game::new(rules)?, Vec::new());
    for _ in 0..rng.u8(2..=3) {
        let legal = game.legal();
        let mv = legal[(rng.f64().powi(3) * legal.len() as f64) as usize];
        game.play(mv)?;
        moves.push(mv);
    }
    Ok((game, moves))
}
