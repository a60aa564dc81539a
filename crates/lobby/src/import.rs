//! Stores the games of a file, a few at a time.

use std::collections::HashMap;

use futures_util::future::join_all;
use hexhall_protocol::rest::{ImportError, Imported};
use hexhall_protocol::{ErrorCode, Refusal, State, Timestamp, Uuid};
use hexhall_records::{ReadError, Record};
use hexhall_store::{Append, Error};

use crate::room::{Context, Room};
use crate::{Archive, Limits, refuse, unavailable};

/// Few enough that the commit they share with live moves stays short.
const GAMES_A_STEP: usize = 32;

type Records = std::iter::Peekable<Box<dyn Iterator<Item = Result<Record, ReadError>> + Send>>;

/// An import under way.
pub struct Importer {
    archive: Archive,
    records: Option<Records>,
    owner: Option<Uuid>,
    index: u32,
}

impl Importer {
    /// Begins to read a file for `owner`. It is refused only if it holds no record at all.
    pub async fn open(
        archive: &Archive,
        file: impl AsRef<[u8]> + Send + 'static,
        owner: Option<Uuid>,
    ) -> Result<Self, Refusal> {
        match archive.pool.run(move || hexhall_records::read(file.as_ref())).await? {
            Ok(records) => Ok(Self {
                archive: archive.clone(),
                records: Some((Box::new(records) as Box<dyn Iterator<Item = _> + Send>).peekable()),
                owner,
                index: 0,
            }),
            Err(error) => refuse(ErrorCode::BadRequest, error.to_string()),
        }
    }

    /// Whether the whole file has been read.
    pub fn is_done(&self) -> bool {
        self.records.is_none()
    }

    /// Imports the next few games; `None` once there are no more. A game that the owner has imported
    /// before is given again rather than stored again, so a failed import can simply be repeated.
    pub async fn step(&mut self) -> Result<Option<Imported>, Refusal> {
        let Some(mut records) = self.records.take() else { return Ok(None) };
        let owner = self.owner;
        let prepare = move || {
            let cx = Context { now: Timestamp::now(), outages: &[], limits: &Limits::default() };
            let prepare = |record: Result<Record, ReadError>| {
                let record = record.map_err(|error| error.to_string())?;
                let (room, append) = Room::import(&record, owner, &cx).map_err(|refusal| refusal.message)?;
                Ok::<_, String>((room.state(&cx), append))
            };
            let prepared: Vec<_> = records.by_ref().take(GAMES_A_STEP).map(prepare).collect();
            (prepared, records.peek().is_some().then_some(records))
        };
        let (prepared, records) = self.archive.pool.run(prepare).await?;
        self.records = records;

        let (mut errors, mut order, mut distinct) = (Vec::new(), Vec::new(), Vec::new());
        let mut places = HashMap::new();
        for game in prepared {
            match game {
                Err(message) => errors.push(ImportError { index: self.index, message }),
                Ok((state, append)) => order.push(*places.entry(append.nonce.clone()).or_insert_with(|| {
                    distinct.push((state, append));
                    distinct.len() - 1
                })),
            }
            self.index += 1;
        }
        let archive = &self.archive;
        let stored =
            join_all(distinct.into_iter().map(|(state, append)| store(archive, state, append))).await;
        let games = order.into_iter().map(|place| stored[place].clone()).collect::<Result<_, _>>()?;
        Ok(Some(Imported { games, errors }))
    }
}

async fn store(archive: &Archive, state: State, append: Append) -> Result<State, Refusal> {
    let (owner, nonce) = (state.summary.creator, append.nonce.clone().unwrap_or_default());
    // Looking first spares the commit, which live moves share, a conflict for each repeated game.
    let mut earlier = archive.store.game_by_nonce(owner, &nonce).await.map_err(unavailable)?;
    if earlier.is_none() {
        match archive.store.append(vec![append]).await {
            Ok(()) => return Ok(state),
            Err(Error::Conflict(_)) => {
                earlier = archive.store.game_by_nonce(owner, &nonce).await.map_err(unavailable)?
            }
            Err(error) => return Err(unavailable(error)),
        }
    }
    let state = archive.view_all(earlier.into_iter().collect(), |room, cx| room.state(cx)).await?.pop();
    state.ok_or_else(|| {
        Refusal::new(ErrorCode::Unavailable, "a game could not be stored; import the file again")
    })
}
