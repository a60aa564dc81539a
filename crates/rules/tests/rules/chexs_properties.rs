//! What holds in every Chexs position, tried on seeded random games.

use std::collections::BTreeMap;

use fastrand::Rng;
use hexhall_rules::{ChexsPosition, Game, Move, Position, Reason, Rules, Seat, cells};

use crate::naive::{self, Referee};
use crate::setups::{random_setup, start};
use crate::{legal, play};

fn position(game: &Game) -> ChexsPosition {
    let Position::Chexs(position) = game.position() else { panic!("not Chexs") };
    position
}

/// Plays at random on both referees, comparing everything after every move. Notes what came up.
fn duel(setup: &ChexsPosition, plies: usize, rng: &mut Rng, note: &mut impl FnMut(String)) {
    let (mut game, mut referee) = (start(setup).unwrap(), Referee::load(setup));
    let (mut earlier, mut record) = (Vec::new(), Vec::<String>::new());
    let shuffles = rng.u8(..4) == 0;
    for _ in 0..plies {
        referee.recall(&mut earlier);
        let story = || format!("{} then {record:?}", serde_json::to_string(setup).unwrap());
        let (before, moves) = (position(&game), referee.legal());
        assert_eq!(before, referee.position(), "{}", story());
        assert_eq!(game.outcome(), referee.outcome(), "{}", story());
        assert_eq!(legal(&game), Vec::from_iter(moves.keys().cloned()), "{}", story());
        let costly: BTreeMap<_, _> =
            game.costly().into_iter().map(|(mv, lost)| (mv.to_string(), lost)).collect();
        for (text, (_, lost)) in &moves {
            assert_eq!(costly.get(text), Some(lost).filter(|lost| !lost.is_empty()), "{text}: {}", story());
        }
        if let Some(outcome) = game.outcome() {
            return note(outcome.reason.to_string());
        }
        let leaver = Seat(rng.u8(..game.seats()));
        if rng.u8(..16) == 0 && game.is_in(leaver) {
            record.push(format!("timeout:{leaver}"));
            referee.leave(leaver.index(), Reason::Timeout);
        } else {
            let in_passing = moves.iter().find(|(_, (mv, _))| mv.is_en_passant() && rng.bool());
            let text =
                in_passing.map_or_else(|| pick(&game, &record, shuffles, rng), |(text, _)| text.clone());
            referee.play(moves[&text].0);
            record.push(text);
        }
        let text = record.last().unwrap();
        play(&mut game, text);
        let after = position(&game);
        let armies = || before.armies.iter().zip(&after.armies);
        let events = [
            ("costly", costly.contains_key(text)),
            ("promotion", text.ends_with(char::is_alphabetic)),
            ("contest", armies().any(|(old, new)| !old.contested && new.contested)),
            ("handover", armies().any(|(old, new)| new.owner.is_some() && old.owner != new.owner)),
            ("abandonment", armies().any(|(old, new)| old.owner.is_some() && new.owner.is_none())),
            ("en passant", moves.get(text).is_some_and(|(mv, _)| mv.is_en_passant())),
        ];
        events.into_iter().filter(|event| event.1).for_each(|event| note(event.0.into()));
    }
}

/// A random move or, for players who shuffle, one that they have played before.
fn pick(game: &Game, record: &[String], shuffles: bool, rng: &mut Rng) -> String {
    let moves = legal(game);
    let undoes = |text: &&String| {
        let second_cell = text[1..].find(char::is_alphabetic).unwrap() + 1;
        record.contains(&format!("{}{}", &text[second_cell..], &text[..second_cell]))
    };
    moves.iter().find(|text| shuffles && undoes(text)).or(rng.choice(&moves)).unwrap().clone()
}

#[test]
fn a_naive_referee_agrees_from_random_setups() {
    let mut tally = BTreeMap::<String, u32>::new();
    // For a longer run, set HEXHALL_SETUPS.
    for seed in 0..std::env::var("HEXHALL_SETUPS").map_or(200, |count| count.parse().unwrap()) {
        let mut rng = Rng::with_seed(seed);
        duel(&random_setup(&mut rng), 14, &mut rng, &mut |event| *tally.entry(event).or_default() += 1);
    }
    let events = ["costly", "promotion", "contest", "handover", "abandonment", "en passant"];
    for event in events.into_iter().chain(["mate", "timeout", "repetition", "no_progress"]) {
        assert!(tally.contains_key(event), "no game had {event}: {tally:?}");
    }
}

#[test]
fn a_naive_referee_agrees_from_the_starting_array() {
    for players in 2..=6 {
        let setup = position(&Game::new(&Rules::chexs(players)).unwrap());
        duel(&setup, 24, &mut Rng::with_seed(players.into()), &mut drop);
    }
}

#[test]
fn both_referees_name_the_same_cells_and_start_the_same_pawns() {
    for players in 2..=6 {
        let count = usize::from(players);
        for (name, q, r) in cells::chexs_cells(players) {
            assert_eq!(name, naive::name(count, [q, -q - r, r].map(i32::from)));
        }
        assert_eq!(cells::chexs_cells(players).len(), naive::cells(count).len());
        for (army, written) in position(&Game::new(&Rules::chexs(players)).unwrap()).armies.iter().enumerate()
        {
            let mut homes: Vec<_> =
                naive::pawn_homes(count, army).iter().map(|&at| naive::name(count, at)).collect();
            homes.sort();
            assert_eq!(written.unmoved, homes);
        }
    }
}

/// Positions in play, a few random moves on from random setups.
fn samples(count: u64) -> impl Iterator<Item = Game> {
    let sample = |seed| {
        let mut rng = Rng::with_seed(seed);
        let mut game = start(&random_setup(&mut rng)).unwrap();
        for _ in 0..rng.u8(..6) {
            game.play(rng.choice(game.legal())?).unwrap();
        }
        game.turn().map(|_| game)
    };
    (1_000..).filter_map(sample).take(count as usize)
}

#[test]
fn check_accepts_exactly_the_legal_moves_and_every_text_round_trips() {
    for game in samples(40) {
        let (before, cells) = (position(&game), cells::chexs_cells(game.seats()));
        let (mut accepted, mut costly) = (Vec::new(), Vec::new());
        for (from, piece) in before.armies.iter().flat_map(|army| &army.pieces) {
            let endings = if piece.letter() == 'P' { &["", "q", "r", "b", "n"][..] } else { &["", "q"] };
            for text in
                cells.iter().flat_map(|(to, ..)| endings.iter().map(move |end| format!("{from}{to}{end}")))
            {
                let mv = game.parse(&text).unwrap();
                assert_eq!(mv.to_string(), text);
                if let Ok(lost) = game.check(mv) {
                    accepted.push(text);
                    costly.extend((!lost.is_empty()).then_some((mv, lost)));
                }
            }
        }
        accepted.sort();
        assert_eq!(accepted, legal(&game));
        assert_eq!(costly.len(), game.costly().len());
        assert!(game.costly().iter().all(|entry| costly.contains(entry)));
    }
}

#[test]
fn a_position_in_play_loads_as_itself() {
    for game in samples(400) {
        let json = serde_json::to_string(&game.position()).unwrap();
        let loaded = start(&serde_json::from_str(&json).unwrap()).unwrap();
        assert_eq!(loaded.position(), game.position());
        assert_eq!(loaded.legal(), game.legal());
    }
}

#[test]
fn random_games_end_with_every_seat_ranked() {
    for seed in 0..10 {
        let (mut rng, players) = (Rng::with_seed(seed), 2 + seed as u8 % 5);
        let mut game = Game::new(&Rules::chexs(players)).unwrap();
        while let Some(mv) = rng.choice(game.legal()) {
            game.play(mv).unwrap();
        }
        let outcome = game.outcome().unwrap();
        for (seat, &rank) in (0..).map(Seat).zip(&outcome.ranks) {
            assert_eq!(rank == 1, game.is_in(seat));
            assert_eq!(usize::from(rank), 1 + outcome.ranks.iter().filter(|&&other| other < rank).count());
            assert!(game.play(Move::resign(seat)).is_err());
        }
    }
}
