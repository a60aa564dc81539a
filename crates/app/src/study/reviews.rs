//! Reviews of finished games. Each job works for a moment, and stores its findings with the next job. So reviews take
//! turns, evaluations wait little, and a restart loses only that moment.

use std::time::{Duration, Instant};

use hexhall_lobby::{Error, refuse};
use hexhall_protocol::study::{Mark, Review, ReviewStatus, ReviewedMove};
use hexhall_protocol::{ErrorCode, Seat, Status, Uuid};
use hexhall_store::Effect;
use hexhall_study::review::{self, Finding};
use hexhall_study::same_position::Sequence;

use super::fair_play::sequence_of;
use super::{round, rounded};
use crate::accounts::Caller;
use crate::app::App;
use crate::history::json;
use crate::jobs::Job;
use crate::limits::too_soon;

const WORK_AT_A_TIME: Duration = Duration::from_millis(500);
const LONGEST_GAME: usize = 3_000;
/// Unfinished reviews, in all and for one player.
const QUEUE_LENGTH: usize = 100;
const OWN_AT_ONCE: u32 = 3;
const TRY_AGAIN: Duration = Duration::from_secs(10);

impl App {
    /// Queues a game's review, unless it has one.
    pub async fn request_review(&self, caller: &Caller, name: &str) -> Result<Review, Error> {
        let player = caller.player()?.account.id;
        let (game, plies) = self.reviewable(caller, name).await?;
        if self.store.review(game).await?.is_none() {
            self.engine.pool()?;
            if plies > LONGEST_GAME {
                return refuse(ErrorCode::TooLarge, format!("a review is of at most {LONGEST_GAME} moves"));
            }
            // One at a time, so that requests which come together cannot all find room.
            let _turn = self.engine.review_requests.lock().await;
            let requesters = self.store.review_requesters().await?;
            let own = requesters.iter().filter(|requester| **requester == Some(player)).count();
            if self.config.limit(OWN_AT_ONCE).is_some_and(|most| own >= most as usize) {
                return Err(too_soon(
                    &format!("you are waiting for {OWN_AT_ONCE} reviews already"),
                    TRY_AGAIN,
                )
                .into());
            }
            if requesters.len() >= QUEUE_LENGTH {
                return Err(too_soon("the queue of reviews is full; try later", TRY_AGAIN).into());
            }
            self.limits.reviews.spend(player)?;
            self.store
                .add_review(game, player, plies as u32 + 1, &[Effect::Job(Job::Review(game).row())])
                .await?;
        }
        self.stored_review(game).await
    }

    /// A game's review, as far as it has come.
    pub async fn review(&self, caller: &Caller, name: &str) -> Result<Review, Error> {
        self.stored_review(self.reviewable(caller, name).await?.0).await
    }

    /// The game's id and length.
    async fn reviewable(&self, caller: &Caller, name: &str) -> Result<(Uuid, usize), Error> {
        let game = self.history.find(name).await?;
        let (status, record) =
            self.history.view(game, |room, _| (room.summary().status, sequence_of(room))).await?;
        if !status.is_over() {
            return refuse(ErrorCode::Forbidden, "a game is reviewed only once it is over");
        }
        let plies = record.moves.len();
        if plies == 0 && status != Status::Finished {
            return refuse(ErrorCode::BadRequest, "this game has no moves to review");
        }
        // It may be a copy of a running game, imported or played out.
        self.refuse_help(caller, record, Sequence::passes_any).await?;
        Ok((game, plies))
    }

    async fn stored_review(&self, game: Uuid) -> Result<Review, Error> {
        let Some((positions, _)) = self.history.store.review(game).await? else {
            return refuse(
                ErrorCode::NotFound,
                "nobody has asked for this game's review; POST here to do so",
            );
        };
        let findings = self.history.store.findings(game).await?;
        let findings: Result<Vec<Finding>, _> =
            findings.iter().map(|body| serde_json::from_str(body)).collect();
        let findings = findings.map_err(|error| hexhall_store::Error::Damaged(error.to_string()))?;
        Ok(assemble(findings, positions as usize))
    }

    pub(crate) async fn continue_review(&self, game: Uuid) -> Result<(), Error> {
        let Some((positions, done)) = self.store.review(game).await?.filter(|(all, done)| done < all) else {
            return Ok(());
        };
        let Sequence { start: mut position, moves } =
            self.history.view(game, |room, _| sequence_of(room)).await?;
        let examine = move || {
            let (began, mut findings) = (Instant::now(), Vec::new());
            for (ply, next) in (0..positions).zip(moves.into_iter().map(Some).chain([None])) {
                if ply >= done {
                    findings.push(json(&review::examine(&position, next)));
                }
                let is_time = !findings.is_empty() && began.elapsed() > WORK_AT_A_TIME;
                if is_time || next.is_some_and(|mv| position.play(mv).is_err()) {
                    break;
                }
            }
            findings
        };
        let findings = self.engine.pool()?.run(examine).await?;
        let goes_on = !findings.is_empty() && done + (findings.len() as i64) < positions;
        let next = goes_on.then(|| Effect::Job(Job::Review(game).row()));
        Ok(self.store.add_findings(game, done, &findings, next.as_slice()).await?)
    }
}

fn assemble(mut findings: Vec<Finding>, positions: usize) -> Review {
    let status = match findings.len() {
        0 => ReviewStatus::Queued,
        done if done < positions => ReviewStatus::Running,
        _ => ReviewStatus::Done,
    };
    review::carry_proofs_back(&mut findings);
    let reviewed = |((before, after), ply): ((&Finding, &Finding), u32)| {
        let mark = review::mark(before, after).map(|mark| match mark {
            review::Mark::Inaccuracy => Mark::Inaccuracy,
            review::Mark::Mistake => Mark::Mistake,
            review::Mark::Blunder => Mark::Blunder,
        });
        let (played, seat) = (before.played.clone().unwrap_or_default(), before.mover.map(Seat));
        let mut entry = ReviewedMove::new(ply, played, seat, rounded(&after.win), after.proven, mark);
        (entry.best, entry.line) = (before.line.first().cloned(), before.line.clone());
        entry
    };
    Review::new(
        status,
        round(findings.len() as f32 / positions as f32),
        findings.first().map(|first| rounded(&first.win)).unwrap_or_default(),
        findings.iter().zip(findings.iter().skip(1)).zip(0..).map(reviewed).collect(),
        review::proved_from(&findings).filter(|_| status == ReviewStatus::Done).map(|ply| ply as u32),
    )
}
