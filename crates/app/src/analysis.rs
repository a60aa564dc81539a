//! Questions about positions rather than about stored games.

use hexhall_lobby::Error;
use hexhall_protocol::rest::{Analysis, AnalysisRequest};
use hexhall_protocol::{ErrorCode, Refusal};
use hexhall_room::{costly, legal};
use hexhall_rules::{Game, Move, MoveError, Rules};

use crate::history::History;

/// Why a line of moves has no answer.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// The move at this ply cannot be played.
    #[error("{1}")]
    IllegalMove(u32, MoveError),
    /// Anything else.
    #[error(transparent)]
    Other(#[from] Error),
}

pub(crate) fn bad_request(why: String) -> LineError {
    Error::from(Refusal::new(ErrorCode::BadRequest, why)).into()
}

/// Plays moves from the start, and gives them as they are understood.
pub(crate) fn play(rules: &Rules, moves: &[impl AsRef<str>]) -> Result<(Game, Vec<Move>), LineError> {
    let mut game = Game::new(rules).map_err(|error| bad_request(error.to_string()))?;
    let mut played = Vec::new();
    for (text, ply) in moves.iter().zip(0..) {
        let mv = game.parse(text.as_ref()).and_then(|mv| game.play(mv).map(|()| mv));
        played.push(mv.map_err(|error| LineError::IllegalMove(ply, error))?);
    }
    Ok((game, played))
}

impl History {
    /// The position after some moves.
    pub async fn analyse(&self, request: AnalysisRequest) -> Result<Analysis, LineError> {
        let analyse = move || {
            let (game, _) = play(&request.rules, &request.moves)?;
            Ok(Analysis::new(game.position(), game.turn(), legal(&game), costly(&game), game.outcome()))
        };
        self.pool.run(analyse).await?
    }
}
