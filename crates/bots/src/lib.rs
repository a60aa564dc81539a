//! The built-in players, and the tools that measure them. Internal to Hexhall: nothing here is promised.

pub mod arena;
mod budget;
mod chexs;
pub mod gtp;
mod hex;
mod level;
pub mod perft;
pub mod score;

use std::time::Duration;

use fastrand::Rng;
use hexhall_engine::{Engine, Position};
use hexhall_rules::internal::{self, View};
use hexhall_rules::{Game, Kind, Move, Seat};

use budget::Allowance;
pub use chexs::analysis as chexs_analysis;
use level::{ENGINE_SIMULATIONS, HexPlayer, Level};

/// A legal move for the seat on turn; none only if the game is over.
///
/// It blocks for at most about `time`, and less if the level needs less. A level that [`check_level`]
/// refuses counts as the nearest. The same seed gives the same move, unless time runs out.
pub fn choose(game: &Game, level: u8, time: Duration, seed: u64) -> Option<Move> {
    choose_within(game, Level::new(level), Allowance::Time(time), &mut Rng::with_seed(seed))
}

/// Whether this game has a bot of this level, or else why not.
pub fn check_level(kind: Kind, level: u8) -> Result<(), &'static str> {
    match (kind, level) {
        (Kind::Hex, 1..=6) | (_, 1..=5) => Ok(()),
        (Kind::Hex, _) => Err("a Hex bot's level is from 1 to 6"),
        _ => Err("a Chexs bot's level is from 1 to 5: level 6 plays only Hex"),
    }
}

/// The time that a level is usually given for a move.
pub fn think_time(level: u8) -> Duration {
    Level::new(level).time
}

/// Whether a bot in this seat agrees to a draw. It does not search.
pub fn accepts_draw(game: &Game, seat: Seat) -> bool {
    match internal::view(game) {
        View::Hex(_) => false,
        View::Chexs(chexs) => chexs::accepts_draw(chexs.board(), seat),
    }
}

fn choose_within(game: &Game, level: &Level, allowance: Allowance, rng: &mut Rng) -> Option<Move> {
    game.turn()?;
    match internal::view(game) {
        View::Hex(hex) => match level.hex {
            HexPlayer::Playouts(playouts) => hex::choose(hex, allowance.budget(playouts), rng),
            HexPlayer::Engine => {
                let budget = allowance.engine_budget(ENGINE_SIMULATIONS);
                Engine::new(rng.u64(..)).analyse(&Position::of(game)?, budget).best()
            }
        }
        .map(internal::hex_move),
        View::Chexs(chexs) => {
            chexs::choose(chexs, level, allowance.budget(level.nodes), rng).map(|step| chexs.entry(step))
        }
    }
}
