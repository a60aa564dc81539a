//! PGN from a word processor, and with the standard's own tags.

use crate::{check, check_refused, one};

pub const TYPED: &str = "[Variant “Chexs”]\n[Players \"2\"]\n[White \"Ann\"]\n[Black \"Bo\"]\n\
    [UTCDate \"2025.03.04\"]\n[UTCTime \"19:30\"]\n[Termination \"Normal\"]\n\n1. f4f5 f8f7 *\n";

#[test]
fn any_quotes_and_the_standard_names_and_dates() {
    for [open, close] in [["\"", "\""], ["“", "”"], ["”", "”"], ["„", "“"], ["«", "»"], ["\"", "”"]]
    {
        let file = TYPED.replace(" \"", &format!(" {open}")).replace("\"]", &format!("{close}]"));
        check(&[(&file, "chexs 2: f4f5 f8f7")]);
        let record = one(&file);
        assert_eq!(record.names, [Some("Ann".into()), Some("Bo".into())]);
        assert_eq!(record.date, "2025-03-04T19:30:00Z".parse().ok());
    }
    assert_eq!(one(TYPED.replace("Ann", "Ann “A” O’Neil")).names[0].as_deref(), Some("Ann “A” O’Neil"));
}

#[test]
fn the_standard_results_and_terminations() {
    let game = |termination: &str, result: &str| {
        TYPED.replace("Normal", termination).replace("f8f7 *", &format!("1… f8–f7 {result}"))
    };
    check(&[
        (&game("Time forfeit", "1-0"), "chexs 2: f4f5 f8f7 => 0 timeout"),
        (&game("Abandoned", "0–1"), "chexs 2: f4f5 f8f7 => 1 forfeit"),
        (&game("Rules infraction", "0-1"), "chexs 2: f4f5 f8f7 => 1 forfeit"),
        (&game("Ann won by resignation", "1-0"), "chexs 2: f4f5 f8f7 => 0 resignation"),
        (&game("Normal", "½–½"), "chexs 2: f4f5 f8f7 => draw unknown"),
        (&game("Unterminated", "*"), "chexs 2: f4f5 f8f7"),
        (&game("Adjudication", "1-0"), "chexs 2: f4f5 f8f7 => 0 unknown"),
    ]);
    assert_eq!(one(game("Adjudication", "1-0")).notes.info.comment.unwrap(), "Termination: Adjudication");
    check_refused(&[
        (&game("Checkmate", "1-0"), "does not fit the moves"),
        (&TYPED.replace("[Players", "[FEN \"8/8 w\"][Players"), "FEN cannot describe"),
    ]);
}
