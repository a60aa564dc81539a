//! The Chexs player.

use hexhall_bots::accepts_draw;
use hexhall_rules::{Game, Reason, Seat};
use serde_json::{Value, json};

use crate::{choice, play};

/// A game from each army's owner and pieces, written like `Kf1 Pe3`.
fn setup(quiet: u16, armies: &[(u8, &str)]) -> Game {
    let army = |&(owner, pieces): &(u8, &str)| {
        let pieces: Value = pieces.split(' ').map(|piece| (&piece[1..], &piece[..1])).collect();
        json!({"owner": owner, "pieces": pieces})
    };
    let setup = json!({"quiet": quiet, "armies": Vec::from_iter(armies.iter().map(army))});
    Game::new(&serde_json::from_value(json!({"kind": "chexs", "setup": setup})).unwrap()).unwrap()
}

fn duel(white: &str, black: &str) -> Game {
    setup(0, &[(0, white), (1, black)])
}

#[test]
fn every_level_mates_in_one() {
    for level in 1..=5 {
        let mut game = duel("Ka1 Rc3", "Kf11 Pe10 Pg10");
        game.play(choice(&game, level, 1)).unwrap();
        assert_eq!(game.outcome().unwrap().winner, Some(Seat(0)), "level {level}");
    }
}

#[test]
fn from_level_3_it_stops_a_mate_in_one() {
    for level in 3..=4 {
        let mut game = duel("Kf1 Pe1 Pg1 Pa2", "Kl6 Rc7");
        game.play(choice(&game, level, 1)).unwrap();
        for reply in game.legal() {
            let mut next = game.clone();
            next.play(reply).unwrap();
            assert_eq!(next.outcome(), None, "level {level}, {reply}");
        }
    }
}

#[test]
fn it_takes_a_free_queen_and_from_level_2_leaves_a_guarded_pawn() {
    for level in 1..=4 {
        assert_eq!(choice(&duel("Ka1 Rf2 Pb1", "Kl6 Qf7 Pk7"), level, 1).to_string(), "f2f7");
    }
    for level in 2..=4 {
        assert_ne!(choice(&duel("Ka1 Qf2", "Kl6 Pf7 Pg7 Pe7"), level, 1).to_string(), "f2f7");
    }
}

#[test]
fn it_wins_an_army_in_preference_to_a_piece() {
    // Its own pawns wall in the king on a6, whose owner is the next seat or the one after.
    for (victim, bystander) in [(1, 2), (2, 1)] {
        for level in 2..=4 {
            let mut game =
                setup(0, &[(0, "Kf1 Rc1 Pg3"), (victim, "Ka6 Pa5 Pb7"), (bystander, "Kl6 Pl5 Nh3")]);
            game.play(choice(&game, level, 1)).unwrap();
            if game.turn() == Some(Seat(bystander)) && victim == 2 {
                play(&mut game, "l6k7");
            }
            assert!(!game.is_in(Seat(victim)), "level {level}: {:?}", game.position());
        }
    }
}

#[test]
fn it_mates_a_bare_king_that_level_3_defends() {
    let on_large_board = |white| setup(0, &[(0, white), (1, "Kk9"), (0, "Ki17"), (0, "Kr1")]);
    for (level, mut game) in [
        (2, duel("Kf1 Qf2", "Kg6")),
        (2, duel("Kf1 Rd1 Rh1", "Kg6")),
        (3, duel("Kf1 Qf2", "Kg6")),
        (3, duel("Kf1 Rd1", "Kg6")),
        (3, duel("Kf1 Pc1", "Kg6")),
        (3, on_large_board("Kf1 Rd1")),
        (4, duel("Kf1 Qf2", "Kg6")),
    ] {
        let start = game.position();
        for seed in 0.. {
            let Some(seat) = game.turn() else { break };
            game.play(choice(&game, if seat == Seat(0) { level } else { 3 }, seed)).unwrap();
        }
        let outcome = game.outcome().unwrap();
        assert_eq!((outcome.reason, outcome.winner), (Reason::Mate, Some(Seat(0))), "{level}: {start:?}");
    }
}

#[test]
fn it_agrees_to_a_draw_when_behind_or_when_a_level_game_has_stalled() {
    for (quiet, black, answers) in
        [(0, "Kf11 Rd9", [false, false]), (40, "Kf11 Rd9", [true, true]), (40, "Kf11 Pd8", [false, true])]
    {
        let game = setup(quiet, &[(0, "Kf1 Rh1"), (1, black)]);
        assert_eq!([Seat(0), Seat(1)].map(|seat| accepts_draw(&game, seat)), answers);
    }
}
