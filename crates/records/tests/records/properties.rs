//! Seeded properties of the readers. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a longer or another run.

use hexhall_rules::{Game, Rules};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::dialects::SAMPLES;
use crate::{gists, moves, read};

fn config() -> ProptestConfig {
    let usual = ProptestConfig::default();
    let rng_seed = if usual.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { usual.rng_seed };
    ProptestConfig { rng_seed, failure_persistence: None, ..usual }
}

/// Six or more stones on 11 by 11, and too few to connect.
fn game() -> impl Strategy<Value = Vec<String>> {
    vec(any::<Index>(), 6..20).prop_map(|choices| {
        let mut game = Game::new(&Rules::hex(11)).unwrap();
        let play = |choice: Index| {
            let cells: Vec<_> = game.legal().into_iter().filter(|mv| mv.to_string() != "swap").collect();
            game.play(*choice.get(&cells)).unwrap();
            choice.get(&cells).to_string()
        };
        choices.into_iter().map(play).collect()
    })
}

/// One person's way to type a list.
#[derive(Debug, Clone)]
struct Style {
    title: &'static str,
    moves_a_number: Option<usize>,
    after_number: &'static str,
    labels: [&'static str; 2],
    in_capitals: bool,
    after_move: &'static str,
    separator: &'static str,
    moves_a_line: usize,
}

fn style() -> impl Strategy<Value = Style> {
    (
        select(&["", "Club night\n", "Ann vs Bo\n\n", "Event: Cup\n", "[Round \"2\"]\n\n", "# notes\n"][..]),
        select(&[None, Some(1), Some(2)][..]),
        select(&[".", ". ", ") ", ": ", ".\t"][..]),
        select(&[["", ""], ["B ", "W "], ["Red: ", "Blue: "]][..]),
        any::<bool>(),
        select(&["", "!", "?!", " (12 ms)", " 0:45", " {or c3}", " (good)"][..]),
        select(&[" ", ", ", "\t", " | ", "\u{a0}"][..]),
        select(&[1, 2, 4, 100][..]),
    )
        .prop_map(
            |(
                title,
                moves_a_number,
                after_number,
                labels,
                in_capitals,
                after_move,
                separator,
                moves_a_line,
            )| {
                Style {
                    title,
                    moves_a_number,
                    after_number,
                    labels,
                    in_capitals,
                    after_move,
                    separator,
                    moves_a_line,
                }
            },
        )
}

impl Style {
    fn write(&self, moves: &[String], left_out: Option<usize>) -> String {
        let mut text = self.title.to_owned();
        for (ply, mv) in moves.iter().enumerate() {
            if let Some(group) = self.moves_a_number.filter(|group| ply % group == 0) {
                text += &format!("{}{}", ply / group + 1, self.after_number);
            }
            if left_out != Some(ply) {
                let mv = if self.in_capitals { mv.to_uppercase() } else { mv.clone() };
                text += &format!("{}{mv}{}", self.labels[ply % 2], self.after_move);
            }
            text += if (ply + 1) % self.moves_a_line == 0 { "\n" } else { self.separator };
        }
        text + "\n"
    }
}

fn games(file: &str) -> Vec<Result<Vec<String>, String>> {
    read(file).into_iter().map(|game| game.map(|record| moves(&record))).collect()
}

const PIECES: &str = "a3¦f6¦d2e5¦S¦swap¦resign¦1.¦2.¦3¦1...¦0.¦B¦White¦Ann¦:¦wins¦1-0¦B+¦size¦7x7¦by¦12¦s¦(¦)¦(2.¦{¦}¦#¦/¦\
    $¦-¦…¦é¦½¦×¦’¦\n¦\n\n¦\x0c¦ ¦ ¦ ¦Game¦Result:¦Swap:¦[Event \"x\"]¦[Variant “Chexs”]¦(;B[¦]¦;¦*¦{\"¦hexworld.org/#5,";

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_list_reads_the_same_in_any_style(game in game(), style in style()) {
        let file = style.write(&game, None);
        prop_assert_eq!(games(&file), [Ok(game)], "{}", file);
    }

    #[test]
    fn two_lists_in_any_styles_are_two_games(first in (game(), style()), second in (game(), style())) {
        let file = format!("{}\n{}", first.1.write(&first.0, None), second.1.write(&second.0, None));
        prop_assert_eq!(games(&file), [Ok(first.0), Ok(second.0)], "{}", file);
    }

    #[test]
    fn a_move_missing_from_a_numbered_list_is_noticed(
        game in game(), style in style(), moves_a_number in 1..=2usize, place in any::<Index>(),
    ) {
        let style = Style { moves_a_number: Some(moves_a_number), ..style };
        // No number follows the last two.
        let file = style.write(&game, Some(place.index(game.len() - 2)));
        prop_assert!(games(&file).iter().all(Result::is_err), "{}", file);
    }

    #[test]
    fn records_in_one_file_do_not_change_each_other(samples in vec(select(&SAMPLES[..]), 1..8)) {
        let file: Vec<_> = samples.iter().map(|(file, _)| *file).collect();
        prop_assert_eq!(gists(file.join("\n")), samples.iter().map(|(_, gist)| *gist).collect::<Vec<_>>());
    }

    #[test]
    fn any_text_gives_games_that_it_holds_or_errors_with_lines_that_it_has(
        pieces in vec(select(PIECES.split('¦').collect::<Vec<_>>()), 0..30),
    ) {
        let file = pieces.concat();
        for game in games(&file) {
            match game {
                Ok(moves) => prop_assert!(moves.iter().all(|mv| mv == "swap" || file.to_lowercase().contains(mv))),
                Err(error) => {
                    let line = error.split_once("(line ").and_then(|(_, rest)| rest.split_once(')')?.0.parse().ok());
                    prop_assert!(line.unwrap_or(1) <= 1 + file.matches('\n').count(), "{}", error);
                }
            }
        }
    }
}
