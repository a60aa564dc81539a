//! A match's game, in the form that records are written from.

use hexhall_protocol::rest::ExportedGame;
use hexhall_protocol::{Outcome, Player, Source, State, Status, Summary, Timestamp, Uuid, Visibility};
use hexhall_rules::Game;

pub struct Played {
    pub game: Game,
    pub moves: Vec<String>,
    pub outcome: Outcome,
    /// Why it was forfeited.
    pub fault: Option<String>,
}

/// `names` are Red's and Blue's.
pub fn exported(played: &Played, number: usize, names: [&String; 2]) -> ExportedGame {
    let seats = names.map(|name| Some(Player::new(None, name.clone(), true, None))).into();
    let (code, rules, now) = (number.to_string(), played.game.rules(), Timestamp::now());
    let mut summary = Summary::new(
        Uuid::nil(),
        code,
        Status::Finished,
        rules,
        Visibility::Public,
        Source::Played,
        seats,
        now,
    );
    (summary.result, summary.started_at) = (Some(played.outcome.clone()), Some(now));
    let mut state = State::new(summary, 0, played.moves.clone(), played.game.position());
    // An import takes games that are alike in everything for copies.
    state.info.round = Some(number.to_string());
    state.info.comment = played.fault.clone();
    ExportedGame::new(state, Vec::new(), Vec::new())
}
