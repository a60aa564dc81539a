//! Moves tournaments on. The commit that ends a game also makes its tournament due, so no result is missed.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use hexhall_lobby::naming::RANDOM;
use hexhall_lobby::{CommitHook, Error, Step, rows};
use hexhall_protocol::{Rules, Timestamp, Uuid};
use hexhall_room::stored::People;
use hexhall_room::{GameStart, Origin, Room, Terms};
use hexhall_store::Effect;
use hexhall_tournament::{GameResult, Tournament, Who};

use super::journal::{Loaded, Work};
use crate::app::App;

/// Finds what other nodes have made due, and what time has.
const POLL: Duration = Duration::from_millis(500);
/// Between passes, so that results are gathered, and a large round is started a part at a time.
const PAUSE: Duration = Duration::from_millis(50);
const TOURNAMENTS_AT_ONCE: usize = 4;
const DAMAGED_RETRY: Duration = Duration::from_secs(600);

pub(crate) struct TournamentHook;

impl CommitHook for TournamentHook {
    fn effects<'a>(&'a self, step: Step<'a>) -> BoxFuture<'a, Result<Vec<Effect>, hexhall_store::Error>> {
        let tournament = step.room.summary().tournament.filter(|_| step.change.ends());
        Box::pin(std::future::ready(Ok(Vec::from_iter(tournament.map(Effect::WakeTournament)))))
    }
}

fn result(room: &Room) -> Option<(Uuid, GameResult)> {
    let game = room.summary();
    let ranks = game.result.as_ref().map(|result| result.ranks.clone()).unwrap_or_default();
    let no_shows = room.no_shows().into_iter().map(|seat| seat.0).collect();
    game.status.is_over().then_some((game.id, GameResult { ranks, no_shows }))
}

impl App {
    pub(crate) async fn run_tournaments(self: Arc<Self>) {
        let mut added = self.store.work_added();
        loop {
            let due = self.store.due_tournaments(self.clock.now().millis()).await.unwrap_or_default();
            let passes = Vec::from_iter(due.iter().map(|(id, wakes)| self.run_tournament(*id, *wakes)));
            futures_util::stream::iter(passes).for_each_concurrent(TOURNAMENTS_AT_ONCE, |pass| pass).await;
            self.tournaments.drop_unused();
            let _ = tokio::time::timeout(POLL, added.changed()).await;
            tokio::time::sleep(PAUSE).await;
        }
    }

    /// If this fails, the tournament stays due.
    async fn run_tournament(&self, id: Uuid, wakes: i64) {
        let due = match self.change_tournament(id, Work::Advance).await.inspect_err(Error::log) {
            Ok(due) => due,
            Err(error) if error.is_damage() => Some(self.clock.after(DAMAGED_RETRY)),
            Err(_) => return,
        };
        let _ = self.store.postpone_tournament(id, wakes, due.map(Timestamp::millis)).await;
    }

    /// Records results and pairs. It gives the games to start, and when it is next needed even if no game ends.
    pub(super) async fn advance(
        &self,
        loaded: &mut Loaded,
    ) -> Result<(Vec<GameStart>, Option<Timestamp>), Error> {
        let (results, now) = (self.results(loaded).await?, self.clock.now());
        let mut state = std::mem::replace(&mut loaded.state, Tournament::new(loaded.settings.clone()));
        // Pairing a large round takes too long for the sockets' thread.
        let pair = move || {
            let mut names = HashMap::new();
            state.record(&results, now);
            let advance = state.advance(now, &mut || {
                let name = (RANDOM.game_name)(now);
                names.entry(name.id).insert_entry(name).get().id
            });
            (state, advance, names)
        };
        let (state, advance, mut names) =
            tokio::task::spawn_blocking(pair).await.map_err(|_| Error::Panicked)?;
        loaded.state = state;
        let seated =
            advance.games.iter().flat_map(|game| &game.seats).filter_map(|who| who.person()).collect();
        let people = rows::people(&self.store, seated).await?;
        let starts = advance.games.iter().filter_map(|game| {
            let origin =
                Origin::Tournament { id: loaded.row.id, round: game.round, name: names.remove(&game.id)? };
            let players = game.seats.iter().map(|who| Some(player(*who, &people))).collect();
            Some(GameStart::new(terms(loaded, game.seats.len()), players, origin))
        });
        Ok((starts.collect(), advance.due))
    }

    /// How the games ended that the tournament still has as running. One that is deleted or damaged counts as aborted.
    async fn results(&self, loaded: &Loaded) -> Result<HashMap<Uuid, GameResult>, Error> {
        let mut games: Vec<Uuid> = loaded.state.running_games().map(|(game, _)| game).collect();
        let open: HashSet<Uuid> =
            self.store.open_among(&games).await?.into_iter().map(|game| game.id).collect();
        games.retain(|game| !open.contains(game));
        let mut results: HashMap<_, _> = games.iter().map(|game| (*game, GameResult::default())).collect();
        if !games.is_empty() {
            results.extend(
                self.history.replay(games, |room, _| result(room)).await?.into_iter().flatten().flatten(),
            );
        }
        Ok(results)
    }
}

pub(super) fn player(who: Who, people: &People) -> hexhall_protocol::Player {
    match who {
        Who::Person(id) => people.get(id),
        Who::Bot(level) => People::bot(level),
    }
}

fn terms(loaded: &Loaded, seats: usize) -> Terms {
    let rules = if seats == usize::from(loaded.settings.seats) {
        loaded.terms.rules.clone()
    } else {
        Rules::chexs(seats as u8)
    };
    Terms { rules, event: Some(loaded.settings.name.clone()), ..loaded.terms.clone() }
}
