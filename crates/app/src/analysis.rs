//! Questions about positions rather than about stored games.

use hexhall_lobby::Error;
use hexhall_protocol::rest::{Analysis, AnalysisRequest, OpeningMove, Openings};
use hexhall_protocol::{ErrorCode, Refusal};
use hexhall_room::{costly, legal};
use hexhall_rules::{Game, HexRules, Move, MoveError, Rules, Swap};
use hexhall_store::OPENING_DEPTH;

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

fn bad_request(why: String) -> LineError {
    Error::from(Refusal::new(ErrorCode::BadRequest, why)).into()
}

/// Plays moves from the start, and gives them as they are understood.
fn play(rules: &Rules, moves: &[impl AsRef<str>]) -> Result<(Game, Vec<Move>), LineError> {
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

    /// What was played after these moves in the decided public Hex games of this size.
    pub async fn openings(&self, size: u8, moves: &[&str]) -> Result<Openings, LineError> {
        if moves.len() >= OPENING_DEPTH {
            return Err(bad_request(format!("`moves` has at most {} moves", OPENING_DEPTH - 1)));
        }
        let (_, moves) = play(&Rules::Hex(HexRules::new(size, Swap::Pieces, true)), moves)?;
        let prefix: Vec<String> = moves.iter().map(ToString::to_string).collect();
        let rows = self.store.openings(size, &prefix).await.map_err(Error::from)?;
        let next = rows
            .into_iter()
            .map(|(text, games, wins)| OpeningMove::new(text, games.cast_unsigned(), wins.cast_unsigned()));
        Ok(Openings::new(next.collect()))
    }
}
