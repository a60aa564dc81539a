//! Stores the games of a file, a few at a time.

use std::collections::HashMap;

use futures_util::future::join_all;
use hexhall_lobby::{Error, naming, refuse, rows};
use hexhall_protocol::rest::{ImportError, Imported};
use hexhall_protocol::{ErrorCode, State, Uuid};
use hexhall_records::{ReadError, Record};
use hexhall_room::{Context, Room, import_identity};
use hexhall_store::Append;

use crate::history::{History, with_context};

/// Few enough that the commit they share with live moves stays short.
const GAMES_A_STEP: usize = 32;

type Records = Box<dyn Iterator<Item = Result<Record, ReadError>> + Send>;

/// An import under way.
pub struct Importer {
    history: History,
    records: Option<std::iter::Peekable<Records>>,
    owner: Option<Uuid>,
    index: u32,
}

/// A game that is ready to store.
struct Prepared {
    state: State,
    nonce: String,
    append: Append,
}

impl Importer {
    /// Begins to read a file for `owner`. It is refused only if it holds no record at all.
    pub async fn open(history: &History, file: Vec<u8>, owner: Option<Uuid>) -> Result<Self, Error> {
        let records: Records = match history.pool.run(move || hexhall_records::read(&file)).await? {
            Ok(records) => Box::new(records),
            Err(error) => return refuse(ErrorCode::BadRequest, error.to_string()),
        };
        Ok(Self { history: history.clone(), records: Some(records.peekable()), owner, index: 0 })
    }

    /// Whether the whole file has been read.
    pub fn is_done(&self) -> bool {
        self.records.is_none()
    }

    /// Imports the next few games; `None` once there are no more. A game that the owner has imported
    /// before is given again rather than stored again, so a failed import can simply be repeated.
    pub async fn step(&mut self) -> Result<Option<Imported>, Error> {
        let Some(mut records) = self.records.take() else { return Ok(None) };
        let (owner, clock) = (self.owner, self.history.clock.clone());
        let read = move || {
            let some = records.by_ref().take(GAMES_A_STEP);
            let prepared: Vec<_> =
                with_context(&clock, &[], |cx| some.map(|record| prepare(record, owner, cx)).collect());
            (prepared, records.peek().is_some().then_some(records))
        };
        let (prepared, records) = self.history.pool.run(read).await?;
        self.records = records;

        let (mut errors, mut order, mut distinct, mut places) =
            (Vec::new(), Vec::new(), Vec::new(), HashMap::new());
        for game in prepared {
            match game {
                Err(message) => errors.push(ImportError::new(self.index, message)),
                Ok(game) => order.push(*places.entry(game.nonce.clone()).or_insert_with(|| {
                    distinct.push(game);
                    distinct.len() - 1
                })),
            }
            self.index += 1;
        }
        let history = &self.history;
        let stored = join_all(distinct.into_iter().map(|game| store(history, game))).await;
        let games = order.into_iter().map(|place| stored[place].clone()).collect::<Result<_, _>>()?;
        Ok(Some(Imported::new(games, errors)))
    }
}

fn prepare(
    record: Result<Record, ReadError>,
    owner: Option<Uuid>,
    cx: &Context<'_>,
) -> Result<Prepared, String> {
    let record = record.map_err(|error| error.to_string())?;
    let (room, change) = Room::import(&record, owner, cx).map_err(|refusal| refusal.message)?;
    let nonce = naming::nonce("import", &import_identity(&record));
    Ok(Prepared {
        state: room.state(cx),
        append: rows::append(&room, &change, None, Some(nonce.clone())),
        nonce,
    })
}

async fn store(history: &History, Prepared { state, nonce, append }: Prepared) -> Result<State, Error> {
    let owner = state.summary.creator;
    // Looking first spares the commit, which live moves share, a conflict for each repeated game.
    let mut earlier = history.store.game_by_nonce(owner, &nonce).await?;
    if earlier.is_none() {
        match history.store.commit(append.into()).await {
            Err(hexhall_store::Error::Conflict(_)) => {
                earlier = history.store.game_by_nonce(owner, &nonce).await?
            }
            outcome => return Ok(outcome.map(|()| state)?),
        }
    }
    let state = history.replay(earlier.into_iter().collect(), |room, cx| room.state(cx)).await?.pop();
    state.unwrap_or_else(|| {
        refuse(ErrorCode::Unavailable, "a game could not be stored; import the file again")
    })
}
