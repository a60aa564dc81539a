//! `hexhall match`.

use hexhall_rules::{Reason, Seat};

use crate::kit::{Folder, HEXHALL, assert_has, exits_with};

fn records(folder: &Folder) -> Vec<hexhall_records::Record> {
    let bytes = std::fs::read(folder.path("games.sgf")).unwrap();
    hexhall_records::read(&bytes).unwrap().map(Result::unwrap).collect()
}

#[test]
fn an_engine_meets_a_level_from_both_sides_of_each_opening() {
    let folder = Folder::new();
    std::fs::write(folder.path("list.txt"), "\u{feff}# Two openings\r\nA2\r\n\r\nc3, b2 # central\r\n")
        .unwrap();
    let engine = format!("'{HEXHALL}' engine --level 2");
    let output = exits_with(
        0,
        folder.command("match --size 5 --openings list.txt --sgf games.sgf").args([&engine, "1"]),
    );

    let (games, mut wins) = (records(&folder), 0);
    assert_eq!(games.len(), 4);
    for (index, game) in games.iter().enumerate() {
        let moves = Vec::from_iter(game.moves.iter().map(|played| played.mv.to_string())).join(" ");
        assert!(moves.starts_with(["a2 ", "c3 b2 "][index / 2]), "{moves}");
        assert_eq!(
            [index % 2, 1 - index % 2].map(|seat| game.names[seat].clone().unwrap()),
            ["Hexhall", "Level 1"]
        );
        let result = game.result.as_ref().unwrap();
        assert_eq!(result.reason, Reason::Connection);
        wins += usize::from(result.winner == Some(Seat(index as u8 % 2)));
    }
    assert_has(&output, &format!("Hexhall scores {}.0% in 4 games", 25 * wins));
    let elo =
        ["-inf (", "-191 (", "+0 (95% interval -301 to +301)", "+191 (", "+inf (95% interval +7 to +inf)"]
            [wins];
    assert_has(&output, &format!("Elo against Level 1: {elo}"));
}

#[test]
fn by_default_every_first_stone_is_played_and_repeats_are_pointed_out() {
    let folder = Folder::new();
    let output = exits_with(0, &mut folder.command("match 1 1 --size 3 --sgf games.sgf"));
    assert_has(&output, "Level 1 #1 scores");
    let mut stones = Vec::from_iter(records(&folder).iter().map(|game| game.moves[0].mv.to_string()));
    stones.sort();
    assert_eq!(stones, ["a1", "a1", "a2", "a2", "b1", "b1", "b2", "b2", "c1", "c1"]);
    assert_has(
        &exits_with(0, &mut folder.command("match 1 1 --size 2 --opening b1 --games 40")),
        "Repeats of an earlier game",
    );
}

#[test]
fn an_engine_that_fails_or_passes_forfeits_and_the_match_goes_on() {
    for (answer, cause) in [("exit 3", "exit status: 3"), ("echo = pass; echo", "does not allow passing")] {
        let folder = Folder::new();
        let script = format!(
            "sh -c 'while read -r line; do case $line in genmove*) {answer};; *) echo =; echo;; esac; done'"
        );
        let output =
            exits_with(0, folder.command("match --size 5 --opening a2 --sgf games.sgf 1").arg(script));
        assert_has(&output, cause);
        assert_has(&output, "Elo against Engine: +inf (95% interval -113 to +inf)");
        let reasons = Vec::from_iter(records(&folder).into_iter().map(|game| game.result.unwrap().reason));
        assert_eq!(reasons, [Reason::Forfeit; 2]);
    }
}

#[test]
fn bad_arguments_name_their_fault_and_no_file_is_overwritten() {
    let folder = Folder::new();
    std::fs::write(folder.path("list.txt"), "a1\nb2 b2\n").unwrap();
    std::fs::write(folder.path("empty.txt"), "# none\n").unwrap();
    for (arguments, code, fault) in [
        ("1 7", 2, "from 1 to 6"),
        ("1 1 --games 3", 2, "an even number"),
        ("1 'mohex", 2, "not closed"),
        ("1 ./no-such-engine", 1, "the second engine cannot play: cannot start"),
        ("1 1 --openings list.txt", 1, "line 2 of list.txt: b2 is taken"),
        ("1 1 --openings empty.txt", 1, "has no opening"),
        ("1 1 --size 2 --opening a1,b1,a2", 1, "it ends the game"),
        ("1 1 --sgf list.txt", 1, "cannot create list.txt"),
    ] {
        assert_has(&exits_with(code, &mut folder.command(&format!("match {arguments}"))), fault);
    }
    assert_eq!(std::fs::read_to_string(folder.path("list.txt")).unwrap(), "a1\nb2 b2\n");
}
