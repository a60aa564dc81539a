//! Records and pictures, tested through the crate's interface.

mod collected;
mod dialects;
mod faults;
mod fuzz;
mod games;
mod lists;
mod notes;
mod pictures;
mod properties;
mod round_trip;
mod saved;
mod tables;
mod typed_pgn;

use hexhall_records::Record;

/// Every game in a file, or its error's message.
fn read(file: impl AsRef<[u8]>) -> Vec<Result<Record, String>> {
    match hexhall_records::read(file.as_ref()) {
        Ok(games) => games.map(|game| game.map_err(|error| error.to_string())).collect(),
        Err(error) => vec![Err(error.to_string())],
    }
}

/// The only game in a file.
#[track_caller]
fn one(file: impl AsRef<[u8]>) -> Record {
    match &read(&file)[..] {
        [Ok(record)] => record.clone(),
        other => panic!("{}\nreads as {other:?}", String::from_utf8_lossy(file.as_ref())),
    }
}

/// Each file holds one game, with that [`gist`].
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let wrong: Vec<_> = cases.iter().filter(|(file, expected)| gists(file) != [*expected]).collect();
    let wrong: Vec<_> = wrong.iter().map(|(file, _)| (file, gists(file))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Each file is refused as one game, with a message that has that part.
#[track_caller]
fn check_refused(cases: &[(&str, &str)]) {
    let is_refused = |file, cause| matches!(&read(file)[..], [Err(error)] if error.contains(cause));
    let wrong = cases.iter().filter(|(file, cause)| !is_refused(*file, *cause));
    let wrong: Vec<_> =
        wrong.map(|(file, _)| (file.chars().take(200).collect::<String>(), gists(file))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

fn moves(record: &Record) -> Vec<String> {
    record.moves.iter().map(|entry| entry.mv.to_string()).collect()
}

/// A game in a line: its size or players, a swap of sides, its moves, and the winning seat with the reason.
fn gist(record: &Record) -> String {
    let rules = serde_json::to_value(&record.rules).unwrap();
    let board =
        record.rules.size().map_or_else(|| format!("chexs {}", rules["players"]), |size| size.to_string());
    let sides = if rules["swap"] == "sides" { " sides" } else { "" };
    let result = record.result.as_ref().map_or(String::new(), |result| {
        format!(" => {} {}", result.winner.map_or("draw".into(), |seat| seat.to_string()), result.reason)
    });
    format!("{board}{sides}: {}{result}", moves(record).join(" "))
}

fn gists(file: impl AsRef<[u8]>) -> Vec<String> {
    read(file).into_iter().map(|game| game.map_or_else(|error| error, |record| gist(&record))).collect()
}
