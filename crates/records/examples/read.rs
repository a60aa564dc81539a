//! Prints what Hexhall makes of a record: `cargo run -p hexhall-records --example read -- FILE`.

use std::error::Error;
use std::process::ExitCode;

fn main() -> ExitCode {
    print_games().unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::FAILURE
    })
}

fn print_games() -> Result<ExitCode, Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a file to read")?;
    let mut status = ExitCode::SUCCESS;
    for game in hexhall_records::read(&std::fs::read(path)?)? {
        match game {
            Ok(game) => {
                let moves: Vec<_> = game.moves.iter().map(|entry| entry.mv.to_string()).collect();
                let summary = serde_json::json!({
                    "rules": game.rules, "names": game.names, "date": game.date, "clock": game.clock,
                    "moves": moves.join(" "), "result": game.result, "info": game.notes.info,
                    "comments": game.notes.comments, "variations": game.notes.variations,
                });
                println!("{summary}");
            }
            Err(error) => {
                eprintln!("{error}");
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}
