//! Questions about positions rather than about stored games.

use hexhall_lobby::Error;
use hexhall_protocol::rest::{Analysis, AnalysisRequest};
use hexhall_protocol::{ErrorCode, Refusal};
use hexhall_room::{costly, legal};
use hexhall_rules::{Game, Move, MoveError, Rules};

use crate::address::Address;
use crate::app::App;

/// A Hex answer grows with the fourth power of the size. Chexs has only 91 cells.
const LARGEST_WITH_NEXT: u8 = 19;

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

impl From<Refusal> for LineError {
    fn from(refusal: Refusal) -> Self {
        Self::Other(refusal.into())
    }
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

fn describe(game: &Game) -> Analysis {
    Analysis::new(game.position(), game.turn(), legal(game), costly(game), game.outcome())
}

/// `pay` is for a number of next positions.
fn analyse(
    request: &AnalysisRequest,
    pay: impl FnOnce(usize) -> Result<(), Refusal>,
) -> Result<Analysis, LineError> {
    let (game, _) = play(&request.rules, &request.moves)?;
    let mut analysis = describe(&game);
    if !request.next {
        return Ok(analysis);
    }
    if request.rules.size().is_some_and(|size| size > LARGEST_WITH_NEXT) {
        let why = format!("`next` is for Hex boards up to {LARGEST_WITH_NEXT} by {LARGEST_WITH_NEXT}");
        return Err(Error::from(Refusal::new(ErrorCode::TooLarge, why)).into());
    }
    pay(analysis.legal.len()).map_err(Error::from)?;
    let after = |mv: Move| {
        let mut game = game.clone();
        game.play(mv).ok().map(|()| (mv.to_string(), describe(&game)))
    };
    analysis.next = Some(game.legal().into_iter().filter_map(after).collect());
    Ok(analysis)
}

impl App {
    /// The position after some moves, and perhaps after each move that is legal there.
    pub async fn analyse(&self, request: AnalysisRequest, from: Address) -> Result<Analysis, LineError> {
        let limits = self.limits.clone();
        self.history
            .pool
            .run(move || analyse(&request, |count| limits.positions.spend_many(from, count)))
            .await?
    }
}
