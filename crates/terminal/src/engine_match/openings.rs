//! The moves that a match's games start from.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use hexhall_rules::{Game, Rules};

use crate::new_game::move_list;
use crate::small_file;

#[derive(clap::Args)]
#[group(multiple = false)]
pub struct Openings {
    /// An opening, such as "a2" or "c2 f6"; it may be repeated [default: every first stone]
    #[arg(long, value_name = "MOVES")]
    opening: Vec<String>,
    /// A file with an opening on each line
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
}

impl Openings {
    /// One or more, each legal, and each leaving a game to be played.
    pub fn list(&self, rules: &Rules, rng: &mut Rng) -> Result<Vec<Vec<String>>> {
        let empty = Game::new(rules)?;
        let Some(path) = &self.openings else {
            let check = |text: &String| check(&empty, text).with_context(|| format!("--opening {text}"));
            return if self.opening.is_empty() {
                Ok(first_stones(rules, rng))
            } else {
                self.opening.iter().map(check).collect()
            };
        };
        let mut openings = Vec::new();
        for (line, number) in
            small_file::read(path, "list of openings")?.replace("\r\n", "\n").split(['\n', '\r']).zip(1..)
        {
            let text = line.split('#').next().unwrap_or_default();
            if !text.trim().is_empty() {
                openings.push(
                    check(&empty, text).with_context(|| format!("line {number} of {}", path.display()))?,
                );
            }
        }
        ensure!(!openings.is_empty(), "{} has no opening", path.display());
        Ok(openings)
    }
}

/// Half of the board's cells, since the other half is the same turned round.
fn first_stones(rules: &Rules, rng: &mut Rng) -> Vec<Vec<String>> {
    let size = rules.size().unwrap_or(1);
    let cells = (0..size)
        .flat_map(|row| (0..size).map(move |column| vec![hexhall_rules::cells::hex_name(column, row)]));
    let mut openings: Vec<_> = cells.take(usize::from(size).pow(2).div_ceil(2)).collect();
    rng.shuffle(&mut openings);
    openings
}

fn check(empty: &Game, text: &str) -> Result<Vec<String>> {
    let (mut game, mut moves) = (empty.clone(), Vec::new());
    for word in move_list(text) {
        let mv = game.parse(&word)?;
        game.play(mv)?;
        moves.push(mv.to_string());
    }
    ensure!(!moves.is_empty(), "it has no move");
    ensure!(game.turn().is_some(), "it ends the game");
    Ok(moves)
}
