//! Games to write out.

use fastrand::Rng;
use hexhall_protocol::rest::ExportedGame;
use hexhall_protocol::{Clock, Timestamp};
use hexhall_records::{Record, RecordMove};
use hexhall_rules::{ChexsRules, Game, HexRules, Move, Outcome, Position, Reason, Rules, Seat, Swap};
use serde_json::json;

/// Names that try to be markup, or another record.
pub const NAMES: [&str; 12] = [
    "ann",
    "Zoë 名 🙂",
    "]RE[W+];B[a1])(;FF[4]",
    "back\\",
    "\\]\\\\]",
    "\"] [Result \"1-2\"] {",
    "</text><script>alert(1)</script>",
    "&amp; ]]> <!-- ' \"",
    "littlegolem.com ]PW[x",
    "hexworld.org/board/#5,a1",
    "{\"moves\":[]} ; *",
    "CA[UTF-16] twogtp",
];

pub fn hex(rng: &mut Rng) -> Record {
    let size = if rng.u8(..10) == 0 { rng.u8(1..=53) } else { rng.u8(1..=7) };
    let swap = [Swap::Pieces, Swap::Sides, Swap::None][rng.usize(..3)];
    let rules = Rules::Hex(HexRules::new(size, swap, rng.bool()));
    played(rng, rules)
}

pub fn chexs(rng: &mut Rng) -> Record {
    let rules = Rules::chexs(rng.u8(2..=6));
    let record = played(rng, rules);
    match board(&record).position() {
        Position::Chexs(setup) if setup.turn.is_some() && rng.u8(..4) == 0 => {
            played(rng, Rules::Chexs(ChexsRules::new(None, Some(setup))))
        }
        _ => record,
    }
}

/// Random play that stops, or ends in any of the ways that a game can.
fn played(rng: &mut Rng, rules: Rules) -> Record {
    let mut game = Game::new(&rules).unwrap();
    let clock = [
        None,
        Some(Clock::new_live(rng.u32(1..9999), rng.u32(..3))),
        Some(Clock::new_correspondence(rng.u32(1..999_999))),
    ][rng.usize(..3)];
    // A record from elsewhere may have times left, but a kind of clock that Hexhall lacks.
    let timed = clock.is_some() || rng.bool();
    let date = Timestamp::from_millis(rng.i64(0..2_000_000_000_000));
    let seats_in =
        |game: &Game| (0..game.seats()).map(Seat).filter(|seat| game.is_in(*seat)).collect::<Vec<_>>();
    let mut moves = Vec::new();
    for _ in 0..rng.usize(..80) {
        let (legal, seats) = (game.legal(), seats_in(&game));
        let Some(mut mv) = rng.choice(&legal).copied() else { break };
        if seats.len() > 2 && rng.u8(..20) == 0 {
            mv = [Move::resign, Move::timeout][rng.usize(..2)](*rng.choice(&seats).unwrap());
        } else if let Some(swap) = legal.iter().find(|mv| mv.to_string() == "swap").filter(|_| rng.bool()) {
            mv = *swap;
        }
        game.play(mv).unwrap();
        moves.push(RecordMove { mv, at: Some(date), clock_ms: timed.then(|| rng.u64(..999_999_999)) });
    }
    let seats = seats_in(&game);
    let result = game.outcome().or_else(|| match rng.usize(..6) {
        4 => game.draw([Reason::Agreement, Reason::MoveLimit][rng.usize(..2)]),
        how @ ..4 if seats.len() == 2 => {
            game.play(Move::resign(seats[rng.usize(..2)])).unwrap();
            let reason = [Reason::Resignation, Reason::Timeout, Reason::Forfeit, Reason::Unknown][how];
            game.outcome().map(|outcome| Outcome::new(reason, outcome.winner, outcome.ranks, outcome.path))
        }
        _ => None,
    });
    let names = (0..game.seats()).map(|_| NAMES.get(rng.usize(..=NAMES.len())).map(|name| name.to_string()));
    Record { rules: game.rules(), names: names.collect(), date: Some(date), clock, moves, result }
}

fn board(record: &Record) -> Game {
    let mut game = Game::new(&record.rules).unwrap();
    record.moves.iter().for_each(|entry| game.play(entry.mv).unwrap());
    game
}

/// The record as a server would export it.
pub fn exported(record: &Record) -> ExportedGame {
    let seat = |name: &String| json!({"id": null, "name": name, "guest": true});
    let game = json!({
        "id": "00000000-0000-7000-8000-000000000000", "code": "K7Q2M9XD", "status": "finished", "seq": 1,
        "rules": record.rules, "clock": record.clock, "visibility": "public", "rated": false, "source": "played",
        "seats": record.names.iter().map(|name| name.as_ref().map(seat)).collect::<Vec<_>>(),
        "plies": record.moves.len(), "moves": crate::moves(record), "position": board(record).position(),
        "result": record.result, "offers": {}, "created_at": "2026-01-31", "started_at": record.date,
        "move_times": record.moves.iter().map(|entry| entry.at).collect::<Vec<_>>(),
        "move_clocks_ms": record.moves.iter().map(|entry| entry.clock_ms).collect::<Vec<_>>(),
    });
    serde_json::from_value(game).unwrap()
}
