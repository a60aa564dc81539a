//! The engine's verdict on a position.

use std::time::Duration;

use hexhall_protocol::study::{BestLine, Evaluation, EvaluationRequest};
use hexhall_study::Line;
use hexhall_study::same_position::Sequence;

use super::{round, rounded, sequence};
use crate::accounts::Caller;
use crate::analysis::{LineError, bad_request};
use crate::app::App;

const USUAL_MILLIS: u32 = 500;
const MOST_MILLIS: u32 = 10_000;

impl App {
    /// Each seat's chance after some moves, and the best lines.
    pub async fn evaluate(
        &self,
        caller: &Caller,
        request: EvaluationRequest,
    ) -> Result<Evaluation, LineError> {
        self.engine.pool()?;
        caller.player()?;
        let millis = request.millis.unwrap_or(USUAL_MILLIS);
        if !(1..=MOST_MILLIS).contains(&millis) {
            return Err(bad_request(format!("`millis` is from 1 to {MOST_MILLIS}")));
        }
        let (asked, game) = self.history.pool.run(move || sequence(&request.rules, &request.moves)).await??;
        self.refuse_help(caller, asked, Sequence::ends_in_any).await?;
        let time = Duration::from_millis(millis.into());
        let evaluation = self.search_for(caller, time, move || hexhall_study::evaluate(&game, time)).await?;
        let best = |line: &Line| {
            let moves: Vec<String> = line.moves.iter().map(ToString::to_string).collect();
            Some(BestLine::new(moves.first()?.clone(), round(line.win), moves))
        };
        let best = evaluation.lines.iter().filter_map(best).collect();
        Ok(Evaluation::new(rounded(&evaluation.win), evaluation.proven, best))
    }
}
