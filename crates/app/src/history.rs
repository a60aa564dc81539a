//! Games as the database has them. Reading one replays its journal, so it shows only what is committed.

use std::collections::HashMap;

use hexhall_lobby::naming::{self, RANDOM};
use hexhall_lobby::{Error, Pool, StartError, WallClock, rows};
use hexhall_protocol::rest::{ExportedGame, MoveList};
use hexhall_protocol::{ErrorCode, Refusal, Uuid};
use hexhall_records::WriteError;
use hexhall_room::stored::Entry;
use hexhall_room::{Context, Limits, Outage, Room};
use hexhall_store::{EventRow, GameKey, Store};
use serde::Serialize;

/// A longer journal is replayed on the pool.
const SHORT_JOURNAL: usize = 200;

/// Reads games and players, on connections and threads that play does not need.
#[derive(Clone)]
pub struct History {
    pub(crate) store: Store,
    pub(crate) pool: Pool,
    pub(crate) clock: WallClock,
}

/// A form in which a game can be had. A number is a `ply`, to show the game as it was then.
#[derive(Debug, Clone, Copy)]
#[allow(missing_docs, reason = "these are the routes under `/games/{id}`")]
pub enum Format {
    State(Option<u32>),
    Moves,
    Sgf,
    Pgn,
    HexWorld,
    Svg(Option<u32>),
    Png(Option<u32>),
}

/// A game in some [`Format`].
#[derive(Debug, Clone)]
pub struct Document {
    /// The text or the picture.
    pub bytes: Vec<u8>,
    /// Whether the game is finished or aborted.
    pub is_over: bool,
}

/// Players' ratings before some games.
#[derive(Default)]
pub(crate) struct Ratings(HashMap<(GameKey, Uuid), f64>);

impl Ratings {
    pub fn exported(&self, room: &Room, cx: &Context<'_>) -> ExportedGame {
        let (mut game, key) = (room.exported(cx), GameKey::of(room.summary().id));
        let of = |player| self.0.get(&(key, player?)).map(|rating| rating.round() as i32);
        let ratings: Vec<_> = room.summary().seats.iter().map(|seat| of(seat.as_ref()?.id)).collect();
        if ratings.iter().any(Option::is_some) {
            game.ratings = ratings;
        }
        game
    }
}

impl History {
    pub(crate) fn new(store: &Store, pool: Pool, clock: WallClock) -> Self {
        Self { store: store.for_history(), pool, clock }
    }

    /// For a command that works on a database.
    pub fn open(store: &Store) -> Result<Self, StartError> {
        Ok(Self::new(store, Pool::new("history", 2, usize::MAX)?, WallClock::default()))
    }

    /// The game with this id or code.
    pub async fn game(&self, name: &str, format: Format) -> Result<Document, Error> {
        let game = self.find(name).await?;
        if let Format::Png(ply) = format {
            let state = self
                .view(game, move |room, cx| room.state_at(ply.unwrap_or(room.summary().plies), cx))
                .await??;
            let is_over = state.summary.status.is_over();
            let picture = self.pool.run(move || hexhall_records::png(&state)).await?;
            let bytes = picture.map_err(|error| Refusal::new(ErrorCode::Unavailable, error.to_string()))?;
            return Ok(Document { bytes, is_over });
        }
        let ratings = match format {
            Format::Sgf | Format::Pgn => self.ratings_before(&[game]).await?,
            _ => Ratings::default(),
        };
        Ok(self.view(game, move |room, cx| document(room, format, &ratings, cx)).await??)
    }

    /// The id of the game with this id or code.
    pub(crate) async fn find(&self, name: &str) -> Result<Uuid, Error> {
        let game = naming::resolve(&self.store, name).await?;
        if self.store.has_game(game).await? { Ok(game) } else { Err(naming::no_such_game()) }
    }

    pub(crate) async fn ratings_before(&self, games: &[Uuid]) -> Result<Ratings, Error> {
        let keys: Vec<_> = games.iter().copied().map(GameKey::of).collect();
        let rows = self.store.ratings_before(&keys).await?;
        Ok(Ratings(rows.into_iter().map(|(game, player, rating)| ((game, player), rating)).collect()))
    }

    /// What `view` makes of one game.
    pub(crate) async fn view<T: Send + 'static>(
        &self,
        game: Uuid,
        view: impl Fn(&Room, &Context<'_>) -> T + Send + 'static,
    ) -> Result<T, Error> {
        self.replay(vec![game], view).await?.pop().ok_or_else(naming::no_such_game)?
    }

    /// What `view` makes of each game without its chat, or the damage to it. It leaves out the ids that have no game.
    pub(crate) async fn replay<T: Send + 'static>(
        &self,
        games: Vec<Uuid>,
        view: impl Fn(&Room, &Context<'_>) -> T + Send + 'static,
    ) -> Result<Vec<Result<T, Error>>, Error> {
        let journals = self.store.journals_without_chat(&games).await?;
        self.replay_journals(games, journals, view).await
    }

    /// The same, from journals that have been read.
    pub(crate) async fn replay_journals<T: Send + 'static>(
        &self,
        games: Vec<Uuid>,
        journals: Vec<Vec<EventRow>>,
        view: impl Fn(&Room, &Context<'_>) -> T + Send + 'static,
    ) -> Result<Vec<Result<T, Error>>, Error> {
        // An imported game is one long entry.
        let weight: usize = journals.iter().flatten().map(|event| 1 + event.body.len() / 64).sum();
        let read = move || {
            let found = games.into_iter().zip(journals).filter(|(_, events)| !events.is_empty());
            found
                .map(|(game, events)| Ok((game, rows::entries(game, &events)?)))
                .collect::<Vec<Result<_, Error>>>()
        };
        let journals = self.work(weight, read).await?;
        let readable = || journals.iter().flatten().map(|(_, entries)| entries);
        let people = readable().flatten().flat_map(Entry::people).collect();
        let has_clock = readable().any(|entries| Room::may_be_ticking(entries));
        let people = rows::people(&self.store, people).await?;
        let outages = if has_clock { self.store.outages().await? } else { Vec::new() };
        let (outages, clock): (Vec<_>, _) =
            (outages.into_iter().map(rows::outage).collect(), self.clock.clone());
        let replay = move || {
            with_context(&clock, &outages, |cx| {
                let replay = |journal: Result<(Uuid, Vec<Entry>), Error>| {
                    let (game, entries) = journal?;
                    let (room, _) = Room::replay(&entries, &people, u32::MAX, cx)
                        .map_err(|damage| Error::Damaged(game, damage))?;
                    Ok((room.summary().id == game).then(|| view(&room, cx)))
                };
                journals.into_iter().filter_map(|journal| replay(journal).transpose()).collect()
            })
        };
        self.work(weight, replay).await
    }

    async fn work<T: Send + 'static>(
        &self,
        weight: usize,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        if weight <= SHORT_JOURNAL { Ok(work()) } else { self.pool.run(work).await }
    }
}

/// For rooms that take no commands, and so meet no limit.
pub(crate) fn with_context<T>(
    clock: &WallClock,
    outages: &[Outage],
    work: impl FnOnce(&Context<'_>) -> T,
) -> T {
    work(&Context::new(clock.now(), outages, &Limits::default(), RANDOM))
}

fn document(room: &Room, format: Format, ratings: &Ratings, cx: &Context<'_>) -> Result<Document, Refusal> {
    let state = |ply: Option<u32>| room.state_at(ply.unwrap_or(room.summary().plies), cx);
    let text = match format {
        Format::State(ply) => json(&state(ply)?),
        Format::Moves => json(&MoveList::new(room.played())),
        Format::Sgf => hexhall_records::sgf(&ratings.exported(room, cx)).map_err(unwritable)?,
        Format::Pgn => hexhall_records::pgn(&ratings.exported(room, cx)).map_err(unwritable)?,
        Format::HexWorld => hexhall_records::hexworld(&ratings.exported(room, cx)).map_err(unwritable)?,
        Format::Svg(ply) | Format::Png(ply) => hexhall_records::svg(&state(ply)?),
    };
    Ok(Document { bytes: text.into(), is_over: room.summary().status.is_over() })
}

pub(crate) fn unwritable(error: WriteError) -> Refusal {
    Refusal::new(ErrorCode::BadRequest, error.to_string())
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
