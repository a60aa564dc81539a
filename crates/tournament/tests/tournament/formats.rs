//! What each format promises.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use hexhall_protocol::tournament::{EntrantStatus, Tournament};
use hexhall_protocol::{Status, Timestamp};
use hexhall_tournament::{Command, GameResult, GameToStart, Withdrawal};
use serde_json::json;

use crate::sim::{Sim, by_number, number, person};

fn at_random(seed: u64) -> impl FnMut(&GameToStart) -> Vec<u8> {
    let mut rng = Rng::with_seed(seed);
    move |game| {
        let mut ranks: Vec<u8> = (1..=game.seats.len() as u8).collect();
        rng.shuffle(&mut ranks);
        ranks
    }
}

/// How often each pair has met.
fn meetings(end: &Tournament) -> BTreeMap<(u32, u32), u32> {
    let mut counts = BTreeMap::new();
    for seats in end.games.iter().map(|game| &game.entrants) {
        for pair in seats
            .iter()
            .flat_map(|one| seats.iter().filter(move |other| one < *other).map(move |other| (*one, *other)))
        {
            *counts.entry(pair).or_default() += 1;
        }
    }
    counts
}

/// The greatest difference between anyone's first and second moves.
fn worst_balance(end: &Tournament) -> usize {
    let count = |entrant, seat: usize| end.games.iter().filter(|game| game.entrants[seat] == entrant).count();
    end.standings
        .iter()
        .map(|standing| count(standing.entrant, 0).abs_diff(count(standing.entrant, 1)))
        .max()
        .unwrap()
}

fn ranks(end: &Tournament) -> Vec<(u32, u32)> {
    end.standings.iter().map(|standing| (standing.entrant, standing.rank)).collect()
}

#[test]
fn in_a_round_robin_all_meet_once_and_move_first_half_the_time() {
    for entrants in 2..=21 {
        let end = Sim::new(2, entrants, 0, json!({"format": "round_robin"})).play_out(by_number);
        assert!(meetings(&end).into_values().eq(vec![1; entrants * (entrants - 1) / 2]));
        assert_eq!(worst_balance(&end), 1 - entrants % 2);
        assert!(end.standings.iter().map(|standing| standing.points as usize).eq((0..entrants).rev()));
    }
    let mut daily = Sim::new(
        2,
        9,
        0,
        json!({"format": "round_robin", "games_per_pair": 2, "clock": {"per_move": 86_400}}),
    );
    daily.ask(Command::Start).unwrap();
    daily.advance();
    assert_eq!((daily.running().len(), worst_balance(&daily.view())), (72, 0));
}

/// Whether these players can all be paired, or one rest, with nothing that has happened already.
fn can_be_paired(left: &[u32], met: &BTreeSet<(u32, u32)>) -> bool {
    let Some((first, rest)) = left.split_first() else { return true };
    let without = |other: &u32| Vec::from_iter(rest.iter().copied().filter(|third| third != other));
    rest.iter().any(|other| !met.contains(&(*first, *other)) && can_be_paired(&without(other), met))
}

#[test]
fn a_swiss_repeats_no_pairing_and_no_bye_while_another_way_exists() {
    for (entrants, seed) in (2..=11).flat_map(|entrants| (0..10).map(move |seed| (entrants, seed))) {
        let end = Sim::new(2, entrants, seed, json!({"format": "swiss", "rounds": entrants + 1}))
            .play_out(at_random(seed));
        let (places, mut met) = (Vec::from_iter(0..entrants.next_multiple_of(2) as u32), BTreeSet::new());
        for round in 1..=entrants as u32 + 1 {
            let games = end
                .games
                .iter()
                .filter(|game| game.round == round)
                .map(|game| (game.entrants[0], game.entrants[1]));
            let byes =
                end.byes.iter().filter(|bye| bye.round == round).map(|bye| (bye.entrant, entrants as u32));
            let pairs =
                BTreeSet::from_iter(games.chain(byes).map(|(one, other)| (one.min(other), one.max(other))));
            assert_eq!(pairs.len(), places.len() / 2);
            assert!(
                pairs.is_disjoint(&met) || !can_be_paired(&places, &met),
                "{entrants} players, seed {seed}, round {round}"
            );
            met.extend(pairs);
        }
    }
}

#[test]
fn a_large_swiss_folds_its_first_round_and_keeps_first_moves_balanced() {
    let end = Sim::new(2, 101, 1, json!({"format": "swiss", "rounds": 9})).play_out(at_random(1));
    let first_round = end.games.iter().filter(|game| game.round == 1);
    assert!(first_round.map(|game| game.entrants[0].abs_diff(game.entrants[1])).eq([50; 50]));
    assert!(worst_balance(&end) <= 2 && meetings(&end).into_values().all(|count| count == 1));
    assert_eq!((end.byes[0].entrant, end.byes[0].points), (100, 1.0));
}

#[test]
fn tie_breaks_are_the_usual_ones() {
    // 0 beats 2, and 1 draws with 3. Then 0 draws with one of those, and the other beats 2.
    let end = Sim::new(2, 4, 0, json!({"format": "swiss", "rounds": 2})).play_out(|game| {
        match game.seats.iter().position(|who| number(*who) == 2) {
            Some(0) => vec![2, 1],
            Some(_) => vec![1, 2],
            None => vec![1, 1],
        }
    });
    let lines = Vec::from_iter(
        end.standings.iter().map(|standing| (standing.rank, standing.points, standing.tie_breaks.clone())),
    );
    assert_eq!(
        lines,
        [
            (1, 1.5, vec![1.0, 0.5, 1.0]),
            (1, 1.5, vec![1.0, 0.5, 1.0]),
            (3, 1.0, vec![3.0, 1.5, 0.0]),
            (4, 0.0, vec![3.0, 0.0, 0.0])
        ]
    );
}

#[test]
fn a_knockout_gives_byes_to_the_top_seeds_who_meet_last() {
    let end = Sim::new(2, 6, 0, json!({"format": "knockout"})).play_out(by_number);
    assert_eq!(ranks(&end), [(0, 1), (1, 2), (2, 3), (3, 3), (4, 5), (5, 5)]);
    assert!(end.byes.iter().map(|bye| bye.entrant).eq([0, 1]));
}

#[test]
fn a_drawn_knockout_game_is_played_again_and_then_goes_to_whoever_moved_second() {
    let end = Sim::new(2, 2, 0, json!({"format": "knockout"})).play_out(|_| vec![1, 1]);
    let [first, decider] = &end.games[..] else { panic!("{:?}", end.games) };
    assert!(decider.decider && decider.entrants.iter().eq(first.entrants.iter().rev()));
    assert_eq!(ranks(&end), [(decider.entrants[1], 1), (decider.entrants[0], 2)]);
}

#[test]
fn the_winner_of_each_larger_table_goes_on() {
    let end = Sim::new(6, 20, 0, json!({"format": "knockout"})).play_out(by_number);
    assert!(end.games.iter().map(|game| game.entrants.len()).eq([5, 5, 5, 5, 4]));
    assert_eq!(ranks(&end)[..6], [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 5)]);
    assert_eq!(end.standings[1].points, 5.0 / 3.0);
}

#[test]
fn larger_tables_mix_rivals_and_seats() {
    // Nine players at tables of three can all meet in four rounds, and sixteen at tables of four in five.
    for (seats, entrants, most_rounds) in [(3, 9, 4), (4, 16, 6), (6, 6, 6), (6, 14, 8), (5, 23, 10)] {
        let end = Sim::new(seats, entrants, 0, json!({"format": "round_robin"})).play_out(at_random(0));
        assert_eq!(meetings(&end).len(), entrants * (entrants - 1) / 2);
        assert!(end.summary.rounds <= Some(most_rounds), "{:?} rounds for {entrants}", end.summary.rounds);
        let smallest = end.games.iter().map(|game| game.entrants.len()).min().unwrap();
        for standing in &end.standings {
            let had = BTreeSet::from_iter(
                end.games
                    .iter()
                    .filter_map(|game| game.entrants.iter().position(|other| *other == standing.entrant)),
            );
            assert!(had.len() >= smallest - usize::from(entrants > 6), "{had:?} of {entrants}");
        }
    }
}

#[test]
fn an_arena_pairs_again_until_its_time_is_up_and_rests_a_no_show() {
    let mut sim = Sim::new(2, 6, 0, json!({"format": "arena", "minutes": 10}));
    sim.ask(Command::Start).unwrap();
    sim.advance();
    let game = sim.running().remove(0);
    sim.end(game.id, GameResult { ranks: vec![2, 1], no_shows: vec![0] });
    sim.play_round(by_number);
    assert!(!sim.state.still_in().any(|who| who == game.seats[0]));
    sim.enter(number(game.seats[0])).and(sim.enter(6)).and(sim.enter(7)).unwrap();
    let end = sim.play_out(by_number);
    assert!(
        end.games.len() > 30
            && worst_balance(&end) <= 3
            && meetings(&end).into_values().all(|count| count <= 3),
        "{:?}",
        end.games
    );
}

#[test]
fn those_who_do_not_check_in_are_left_out_but_can_enter_a_swiss_late() {
    let hour = Timestamp::from_millis(3_600_000);
    let mut sim = Sim::new(2, 3, 0, json!({"format": "swiss", "rounds": 2, "starts_at": hour}));
    sim.advance();
    sim.now = sim.due.unwrap().millis();
    sim.advance();
    sim.enter(0).and(sim.enter(3)).unwrap();
    assert!(
        sim.view()
            .standings
            .iter()
            .map(|standing| standing.status == EntrantStatus::In)
            .eq([true, false, false, true])
    );
    sim.now = hour.millis();
    sim.advance();
    assert_eq!((sim.state.status(), sim.running().len()), (Status::Playing, 1));
    sim.enter(1).and(sim.ask(Command::Withdraw(person(3), Withdrawal::Own))).unwrap();
    sim.play_round(by_number);
    assert_eq!(BTreeSet::from_iter(sim.running()[0].seats.iter().copied().map(number)), [0, 1].into());
    assert_eq!(sim.enter(2).unwrap_err().message, "entries have closed");
}

#[test]
fn bots_rest_between_an_arenas_games() {
    let mut sim = Sim::new(2, 0, 0, json!({"format": "arena"}));
    let enter = Command::Enter { who: hexhall_tournament::Who::Bot(1), rating: 0 };
    [enter.clone(), enter, Command::Start].into_iter().for_each(|command| sim.ask(command).unwrap());
    sim.advance();
    sim.play_round(|_| vec![1, 2]);
    assert!(sim.running().is_empty());
    sim.now += 15_000;
    sim.advance();
    assert_eq!(sim.running().len(), 1);
}
