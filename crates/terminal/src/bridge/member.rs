//! `--stay`: an engine that answers invitations, and plays in tournaments.

use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use anyhow::{Context, Result};
use hexhall_protocol::tournament::EntrantStatus;
use hexhall_protocol::{Clock, Notice, NoticeKind, Offer, Request, State, Status, Summary, Uuid};

use super::games::{Event, Games};
use super::requests::insist;
use super::terms::Terms;
use crate::describe;
use crate::text::report;

/// For this long, an accepted game that has yet to start counts as one that has.
const START_EXPECTED: Duration = Duration::from_secs(60);
/// How often an invitation that waits for room is looked at, when nothing else happens.
const ROOM_POLL: Duration = Duration::from_secs(5);
/// More invitations than this are declined.
const MOST_WAITING: usize = 1_000;

#[derive(clap::Args)]
#[command(next_help_heading = "As a member")]
pub struct Stay {
    /// Stay connected: accept invitations, and play every game that this player has
    #[arg(long, conflicts_with_all = ["game", "NewGame"])]
    pub stay: bool,
    /// The most live games to accept at once, and the most processes of the engine
    #[arg(long, value_name = "N", default_value_t = 2, requires = "stay", value_parser = clap::value_parser!(u8).range(1..=64))]
    pub games: u8,
    /// Enter the tournament with this id or link; it may be repeated
    #[arg(long, value_name = "ID", requires = "stay", value_parser = tournament_id)]
    tournament: Vec<Uuid>,
    #[command(flatten)]
    terms: Terms,
}

fn tournament_id(text: &str) -> Result<Uuid, &'static str> {
    let mut words = text.split(|c: char| !c.is_ascii_hexdigit() && c != '-');
    words.find_map(|word| word.parse().ok()).ok_or("expected a tournament's id, or a link that has it")
}

struct Member {
    games: Games,
    options: Stay,
    /// Invitations on good terms that wait for room, or for the engine to try their size. Oldest first.
    waiting: VecDeque<Summary>,
    good_sizes: HashSet<u8>,
    size_on_trial: Option<u8>,
}

/// Plays until the server refuses the token.
pub async fn stay(games: Games, options: Stay) -> Result<()> {
    let mut member =
        Member { games, options, waiting: VecDeque::new(), good_sizes: HashSet::new(), size_on_trial: None };
    member.arrive().await?;
    loop {
        member.accept_what_fits().await;
        let longest_wait = if member.waiting.is_empty() { Duration::MAX } else { ROOM_POLL };
        let outcome = match member.games.next_within(longest_wait).await? {
            Event::Over(outcome) => outcome,
            Event::Notice(notice) => member.heed(notice).await,
            Event::Tried(size, outcome) => member.note_trial(size, outcome).await,
            Event::Other => Ok(()),
        };
        report_failure(outcome);
    }
}

/// Trouble with one game is no reason to leave the others.
fn report_failure(outcome: Result<()>) {
    if let Err(error) = outcome {
        report(format_args!("{error:#}."));
    }
}

impl Member {
    async fn arrive(&mut self) -> Result<()> {
        for id in self.options.tournament.clone() {
            self.enter(id).await.with_context(|| format!("cannot enter tournament {id}"))?;
        }
        let client = &mut self.games.client;
        // The inbox is followed first, so that whatever these lists miss comes as a notice.
        client.follow_inbox(0).await?;
        let (unfinished, invitations) =
            (client.fetch_unfinished_games().await?, insist(async || client.invitations().await).await?);
        let player = client.player();
        match player.id.filter(|_| player.guest) {
            Some(id) => report(format!(
                "{} is a guest, so invite it by its id, {id}. `hexhall login --register --engine` gives it an account.",
                player.name
            )),
            None => report(format!("{} is online.", player.name)),
        }
        for game in unfinished {
            report_failure(self.take_up(game).await);
        }
        for game in invitations.into_iter().rev() {
            report_failure(self.consider(game).await);
        }
        Ok(())
    }

    async fn enter(&mut self, id: Uuid) -> Result<()> {
        let client = &self.games.client;
        let tournament = insist(async || client.tournament(id).await).await?;
        let size = tournament.summary.rules.size().context("a GTP engine plays only Hex")?;
        let own = tournament.standings.iter().find(|standing| standing.player.id == client.player().id);
        // After a restart it is in already, and entries may have closed.
        if tournament.open || own.is_none_or(|own| own.status == EntrantStatus::NotCheckedIn) {
            self.games.engines.try_size_now(size).await?;
            insist(async || self.games.client.enter_tournament(id).await).await?;
        }
        report(format!("Entered in {}.", tournament.summary.name));
        Ok(())
    }

    async fn heed(&mut self, notice: Notice) -> Result<()> {
        match (notice.kind, notice.detail.as_deref(), notice.game, notice.tournament) {
            (NoticeKind::Invited, _, Some(game), _) if !self.games.has(game) => {
                let game = self.look_at(game).await?.summary;
                self.consider(game).await
            }
            (NoticeKind::Started, _, Some(game), _) => self.take_up(game).await,
            (NoticeKind::Offer, Some("rematch"), Some(game), _) => self.answer_rematch(game).await,
            (NoticeKind::Tournament, Some(news), _, Some(id)) => self.heed_tournament(id, news).await,
            _ => Ok(()),
        }
    }

    async fn heed_tournament(&mut self, id: Uuid, news: &str) -> Result<()> {
        let client = &self.games.client;
        if news == "check_in" {
            insist(async || client.enter_tournament(id).await).await.context("cannot check in")?;
        }
        let tournament = insist(async || client.tournament(id).await).await?;
        let own = tournament.standings.iter().find(|standing| standing.player.id == client.player().id);
        let news = match (news, own) {
            ("check_in", _) => "checked in".into(),
            ("finished", Some(own)) => {
                format!("finished, in place {} of {}", own.rank, tournament.standings.len())
            }
            _ => news.to_owned(),
        };
        report(format!("{}: {news}.", tournament.summary.name));
        Ok(())
    }

    /// A game's state, without following it.
    async fn look_at(&mut self, game: Uuid) -> Result<State> {
        let (client, id) = (&mut self.games.client, game.to_string());
        let state = insist(async || client.watch(&id).await)
            .await
            .with_context(|| format!("cannot open game {id}"))?;
        self.unfollow(game).await;
        Ok(state)
    }

    async fn unfollow(&mut self, game: Uuid) {
        if !self.games.has(game) {
            let _ = self.games.client.request(Request::new_unwatch(Some(game.to_string()))).await;
        }
    }

    /// Plays a game in which the player has a seat.
    async fn take_up(&mut self, game: Uuid) -> Result<()> {
        if self.games.has(game) {
            return Ok(());
        }
        let (client, id) = (&mut self.games.client, game.to_string());
        let state = insist(async || client.watch(&id).await)
            .await
            .with_context(|| format!("cannot open game {id}"))?;
        // The account may have Chexs games too, or have arranged this one for others.
        if client.seat(game).is_some() && state.summary.rules.size().is_some() {
            self.play(&state.summary);
        }
        self.unfollow(game).await;
        Ok(())
    }

    fn play(&mut self, game: &Summary) {
        report(format!("{}: Seated: {}.", game.code, describe::terms(game)));
        self.games.add(game.id);
    }

    fn is_invited(&self, game: &Summary) -> bool {
        let own = self.games.client.player().id;
        game.status == Status::Waiting && game.reserved.iter().flatten().any(|player| player.id == own)
    }

    async fn consider(&mut self, game: Summary) -> Result<()> {
        if !self.is_invited(&game) || self.waiting.iter().any(|other| other.id == game.id) {
            return Ok(());
        }
        match self.options.terms.check(&game) {
            Ok(_) if self.waiting.len() >= MOST_WAITING => {
                self.decline(&game, "too many invitations are waiting").await
            }
            Ok(_) => {
                if is_live(&game) && !self.has_room() {
                    report(format!("{}: The invitation waits for a game to end.", game.code));
                }
                self.waiting.push_back(game);
                Ok(())
            }
            Err(why) => self.decline(&game, why).await,
        }
    }

    async fn decline(&mut self, game: &Summary, why: &str) -> Result<()> {
        let client = &mut self.games.client;
        let declined = insist(async || client.decline_invitation(game.id).await).await;
        declined.with_context(|| format!("{}: cannot decline", game.code))?;
        report(format!("{}: Declined {}, as {why}.", game.code, describe::terms(game)));
        Ok(())
    }

    fn has_room(&self) -> bool {
        let is_running = |(state, age): &(&State, Duration)| {
            let has_stalled = state.summary.status == Status::Waiting && *age > START_EXPECTED;
            is_live(&state.summary) && state.paused_until.is_none() && !has_stalled
        };
        self.games.states().filter(is_running).count() < self.options.games.into()
    }

    async fn accept_what_fits(&mut self) {
        loop {
            let has_room = self.has_room();
            let Some(index) = self.waiting.iter().position(|game| has_room || !is_live(game)) else { return };
            let size = self.waiting[index].rules.size().unwrap_or_default();
            if !self.good_sizes.contains(&size) {
                if self.size_on_trial.is_none() && self.games.engines.has_free() {
                    self.games.engines.try_size(*self.size_on_trial.insert(size));
                }
                return;
            }
            if let Some(game) = self.waiting.remove(index) {
                report_failure(
                    self.accept(game.id).await.with_context(|| format!("{}: cannot accept", game.code)),
                );
            }
        }
    }

    async fn accept(&mut self, game: Uuid) -> Result<()> {
        let (client, id) = (&mut self.games.client, game.to_string());
        let state = insist(async || client.join(&id).await).await?;
        self.play(&state.summary);
        Ok(())
    }

    async fn note_trial(&mut self, size: u8, outcome: Result<()>) -> Result<()> {
        self.size_on_trial = None;
        let Err(why) = outcome else {
            self.good_sizes.insert(size);
            return Ok(());
        };
        let (unplayable, others) = self.waiting.drain(..).partition(|game| game.rules.size() == Some(size));
        self.waiting = others;
        for game in VecDeque::into_iter(unplayable) {
            report_failure(self.decline(&game, &format!("{why:#}")).await);
        }
        Ok(())
    }

    async fn answer_rematch(&mut self, game: Uuid) -> Result<()> {
        let (before, id) = (self.look_at(game).await?, Some(game.to_string()));
        if !before.offers.contains_key(&Offer::Rematch) {
            return Ok(());
        }
        let before = before.summary;
        let agrees = self.options.terms.check(&before).is_ok() && (self.has_room() || !is_live(&before));
        let answer = if agrees {
            Request::new_offer(id, Offer::Rematch)
        } else {
            Request::new_decline(id, Offer::Rematch)
        };
        let answered = self.games.client.request(answer).await;
        // If the answer was lost, the rematch may have started all the same.
        match self.look_at(game).await?.next {
            Some(next) => self.take_up(next).await,
            None => {
                answered.with_context(|| format!("{}: cannot answer the offer of a rematch", before.code))
            }
        }
    }
}

fn is_live(game: &Summary) -> bool {
    matches!(game.clock, Some(Clock::Live { .. }))
}
