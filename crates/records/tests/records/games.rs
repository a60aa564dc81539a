//! Games to write out.

use fastrand::Rng;
use hexhall_protocol::rest::ExportedGame;
use hexhall_protocol::{Clock, Comment, Timestamp, Variation};
use hexhall_records::{Notes, Record, RecordMove};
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
        Some(
            Clock::new_live(rng.u32(1..9999), rng.u32(..3))
                .capped(rng.bool().then(|| rng.u32(9999..99_999)))
                .with_overtime(rng.bool().then(|| hexhall_protocol::Overtime::new(3, 30))),
        ),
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
    let names = names.collect();
    let notes = if rng.bool() { notes(rng, &rules, &moves) } else { Notes::default() };
    Record { rules: game.rules(), names, date: Some(date), clock, moves, result, notes }
}

fn notes(rng: &mut Rng, rules: &Rules, moves: &[RecordMove]) -> Notes {
    let start = Game::new(rules).unwrap();
    let mut notes = Notes::default();
    let info = &mut notes.info;
    for label in [&mut info.event, &mut info.round, &mut info.place, &mut info.number] {
        *label = rng.bool().then(|| rng.choice(NAMES).unwrap().into());
    }
    info.comment = rng.bool().then(|| comment(rng));
    if rng.bool() {
        notes.ratings = (0..start.seats()).map(|seat| (seat != 1).then(|| rng.i32(-99..3000))).collect();
    }
    notes.clocks_ms = (0..start.seats()).map(|_| rng.u64(..999_999)).collect();
    notes.unlisted = rng.bool();
    notes.comments = comments(rng, 0..moves.len());

    // Parents come first, and then earlier plies, which is the order that a reader gives them in.
    let mut lines = vec![(start, 0, moves.iter().map(|entry| entry.mv).collect::<Vec<_>>())];
    let mut index = 0;
    while let Some((mut game, first_ply, moves)) = lines.get(index).cloned() {
        for (ply, mv) in (first_ply..).zip(moves) {
            while lines.len() < 8 && (index == 0 || ply > first_ply) && rng.u8(..6) == 0 {
                let (mut fork, mut other) = (game.clone(), Vec::new());
                for _ in 0..rng.usize(1..6) {
                    // `legal` ends with a swap or a pass, if there is one.
                    let legal = fork.legal();
                    let Some(mv) = (if rng.bool() { legal.last() } else { rng.choice(&legal) }) else {
                        break;
                    };
                    fork.play(*mv).unwrap();
                    other.push(*mv);
                }
                let spelled = other.iter().map(Move::to_string).collect();
                let (parent, comments) =
                    ((index as u32).checked_sub(1), comments(rng, ply..ply + other.len()));
                notes.variations.push(Variation::new(parent, ply as u32, spelled, comments));
                lines.push((game.clone(), ply, other));
            }
            game.play(mv).unwrap();
        }
        index += 1;
    }
    notes
}

fn comments(rng: &mut Rng, plies: std::ops::Range<usize>) -> Vec<Comment> {
    let commented: Vec<usize> = plies.filter(|_| rng.u8(..5) == 0).collect();
    commented.into_iter().map(|ply| Comment::new(ply as u32, comment(rng))).collect()
}

/// Lines that try to end the comment, or to begin another record.
fn comment(rng: &mut Rng) -> String {
    const LINES: [&str; 6] = ["(;FF[4", "[Event \"x\"]", "[%clk 0:00:01]", "}", "; a\n\n  b", "1-0"];
    let lines = (0..rng.usize(1..4)).map(|_| rng.choice([&LINES[..], &NAMES].concat()).unwrap());
    lines.collect::<Vec<_>>().join("\n")
}

fn board(record: &Record) -> Game {
    let mut game = Game::new(&record.rules).unwrap();
    record.moves.iter().for_each(|entry| game.play(entry.mv).unwrap());
    game
}

/// The record as a server would export it.
pub fn exported(record: &Record) -> ExportedGame {
    let seat = |name: &String| json!({"id": null, "name": name, "guest": true});
    let notes = &record.notes;
    let game = json!({
        "id": "00000000-0000-7000-8000-000000000000", "code": "K7Q2M9XD", "status": "finished", "seq": 1,
        "rules": record.rules, "clock": record.clock, "visibility": if notes.unlisted { "unlisted" } else { "public" }, "rated": false, "source": "played",
        "seats": record.names.iter().map(|name| name.as_ref().map(seat)).collect::<Vec<_>>(),
        "plies": record.moves.len(), "moves": crate::moves(record), "position": board(record).position(),
        "result": record.result, "offers": {}, "created_at": "2026-01-31", "started_at": record.date,
        "info": notes.info, "comments": notes.comments, "variations": notes.variations, "ratings": notes.ratings,
        "clocks_ms": Some(&notes.clocks_ms).filter(|clocks| !clocks.is_empty()),
        "move_times": record.moves.iter().map(|entry| entry.at).collect::<Vec<_>>(),
        "move_clocks_ms": record.moves.iter().map(|entry| entry.clock_ms).collect::<Vec<_>>(),
    });
    serde_json::from_value(game).unwrap()
}
