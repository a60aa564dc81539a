//! The arena and perft.

use hexhall_bots::{arena, perft};

use crate::args;

fn arena(line: &str) -> anyhow::Result<String> {
    arena::play(&args(line)?, || {})
}

fn perft(line: &str) -> anyhow::Result<String> {
    let mut output = Vec::new();
    perft::report(&args(line)?, &mut output)?;
    Ok(String::from_utf8(output)?)
}

/// One column of the rows under a table's heading.
fn column(table: &str, heading: usize, index: usize) -> Vec<f64> {
    let number =
        |row: &str| row.split_whitespace().nth(index).unwrap().trim_end_matches('%').parse().unwrap();
    table.lines().skip(heading).map(number).collect()
}

#[test]
fn each_level_outscores_the_one_below_in_a_short_match() {
    for line in [
        "hex 2 1 --size 7",
        "hex 3 2 --size 7 --effort 20",
        "hex 4 3 --size 7 --effort 2",
        "hex 6 5 --size 7 --effort 1",
        "chexs 2 1",
        "chexs 3 2 --effort 10",
        "chexs 4 3 --effort 1",
    ] {
        let table = arena(&format!("{line} --games 10")).unwrap();
        assert!(column(&table, 2, 4)[0] >= 70.0, "{line}\n{table}");
    }
}

#[test]
fn level_3_wins_among_five_level_1s() {
    let table = arena("chexs 3 1 1 1 1 1 --games 6 --effort 5").unwrap();
    assert!(column(&table, 2, 1)[0] >= 3.0, "{table}");
}

#[test]
fn a_seed_repeats_a_match_and_the_scores_add_up() {
    let table = |seed| arena(&format!("chexs 1 1 1 --games 9 --seed {seed}")).unwrap();
    assert_eq!(table(1), table(1));
    assert_ne!(table(1).replace("seed 1", "seed 2"), table(2));
    assert!((column(&table(1), 2, 4).iter().sum::<f64>() - 100.0).abs() < 0.2);
}

#[test]
fn perft_prints_the_known_counts() {
    assert_eq!(column(&perft("--depth 4").unwrap(), 1, 1), [24.0, 575.0, 15_385.0, 409_611.0]);
    assert_eq!(column(&perft("--depth 3 --players 6").unwrap(), 1, 1), [24.0, 575.0, 13_776.0]);
}

#[test]
fn random_playouts_are_uniform() {
    // Of the six ways to fill 2 by 2, Red wins three; of the 126 ways to fill 3 by 3, 84.
    for (size, share) in [(1, 100.0), (2, 50.0), (3, 66.7)] {
        let table = perft(&format!("--hex {size} --playouts 20000")).unwrap();
        assert!((column(&table, 1, 1)[0] - share).abs() < 1.5, "{table}");
    }
}

#[test]
fn bad_arguments_name_their_fault() {
    for (result, fault) in [
        (arena("hex 1 2 3"), "Hex needs two levels, not 3"),
        (arena("chexs 1"), "Chexs needs two to six levels, not 1"),
        (arena("chexs 1 1 --size 9"), "--size is for Hex"),
        (arena("hex 1 1 --size 54"), "a Hex board has 1 to 53 cells a side, not 54"),
        (arena("hex 1 7"), "7 is not in 1..=6"),
        (arena("chexs 1 6"), "level 6 plays only Hex"),
        (perft("--players 7"), "Chexs is for 2 to 6 players, not 7"),
        (perft("--hex 0"), "a Hex board has 1 to 53 cells a side, not 0"),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}
