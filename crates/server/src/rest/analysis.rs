//! Questions about positions rather than about stored games.

use axum::extract::State;
use hexhall_lobby::room::{costly, legal};
use hexhall_protocol::rest::{Analysis, AnalysisRequest, Openings};
use hexhall_rules::{Game, HexRules, Move, Rules};
use hexhall_store::OPENING_DEPTH;
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::{Json, Query};
use super::{Caller, Failure, Shared};

/// Plays moves from the start, and gives them as they are understood.
fn play<'a>(rules: &Rules, moves: impl Iterator<Item = &'a str>) -> Result<(Game, Vec<Move>), Failure> {
    let mut game = Game::new(rules).map_err(|error| Failure::bad(error.to_string()))?;
    let mut played = Vec::new();
    for (text, ply) in moves.zip(0..) {
        let mv = game.parse(text).and_then(|mv| game.play(mv).map(|()| mv));
        played.push(mv.map_err(|error| Failure::illegal(ply, error.to_string()))?);
    }
    Ok((game, played))
}

/// Analyse a position
///
/// Plays the moves from the start, and stores nothing. A bad move gives 422, with its `ply`.
#[utoipa::path(post, path = "/analysis", tag = "analysis", request_body = AnalysisRequest,
    responses((status = OK, body = Analysis, description = "The position after the moves")))]
pub(super) async fn analyse(
    State(app): Shared,
    _: Caller,
    Json(request): Json<AnalysisRequest>,
) -> Result<axum::Json<Analysis>, Failure> {
    let analyse = move || {
        let (game, _) = play(&request.rules, request.moves.iter().map(String::as_str))?;
        let (position, turn, result) = (game.position(), game.turn(), game.outcome());
        Ok(axum::Json(Analysis { position, turn, legal: legal(&game), costly: costly(&game), result }))
    };
    app.pool.run(analyse).await?
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Opening {
    /// The size of the board.
    #[param(minimum = 1, maximum = 53)]
    size: u8,
    /// Up to 19 moves from the start, with commas or spaces between.
    #[param(example = "a2,swap")]
    moves: Option<String>,
}

/// Opening statistics for Hex
///
/// What was played next in the decided public games that began with these moves. A game with a swap of sides
/// counts as its mirror image with a swap of pieces.
#[utoipa::path(get, path = "/openings", tag = "analysis", params(Opening), responses((status = OK, body = Openings, description = "The next moves")))]
pub(super) async fn openings(
    State(app): Shared,
    _: Caller,
    Query(opening): Query<Opening>,
) -> Result<axum::Json<Openings>, Failure> {
    let texts: Vec<&str> = opening
        .moves
        .as_deref()
        .unwrap_or_default()
        .split([',', ' '])
        .filter(|text| !text.is_empty())
        .collect();
    if texts.len() >= OPENING_DEPTH {
        return Err(Failure::bad(format!("`moves` has at most {} moves", OPENING_DEPTH - 1)));
    }
    let rules = Rules::Hex(HexRules { size: opening.size, pass: true, ..HexRules::default() });
    let (_, moves) = play(&rules, texts.into_iter())?;
    let prefix: Vec<String> = moves.iter().map(ToString::to_string).collect();
    Ok(axum::Json(Openings { next: app.store.openings(opening.size, &prefix).await? }))
}
