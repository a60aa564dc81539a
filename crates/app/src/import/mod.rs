//! Stores the games of a file, a few at a time.

mod copies;
mod request;

use std::collections::HashMap;

use hexhall_lobby::{Error, naming, refuse, rows};
use hexhall_protocol::rest::ImportError;
use hexhall_protocol::{ErrorCode, Uuid};
use hexhall_records::{ReadError, Record};
use hexhall_room::{Context, Room, import_identity, import_identity_without_notes};
use hexhall_store::{Append, Commit};

use crate::history::{History, with_context};
use copies::Fingerprint;
pub use request::ImportQuery;

/// A step ends after this many games or bytes, so that the commit which it shares with live moves stays short.
const STEP: (usize, i64) = (32, 256 << 10);
/// About what a game's rows and indexes take besides its journal and summary.
const BYTES_A_GAME: i64 = 1024;
/// A step conflicts if the same games are being imported beside it.
const ATTEMPTS: usize = 8;

type Records = Box<dyn Iterator<Item = Result<Record, ReadError>> + Send>;

/// How a file is imported.
#[derive(Debug, Clone, Copy, Default)]
pub struct ImportOptions {
    /// Whom the games belong to.
    pub owner: Option<Uuid>,
    /// Whether they are all unlisted. One that was exported as unlisted always is.
    pub unlisted: bool,
    /// The most that all of the owner's imports may take.
    pub most_bytes: Option<i64>,
}

/// An import under way.
pub struct Importer {
    history: History,
    records: Option<std::iter::Peekable<Records>>,
    options: ImportOptions,
    index: u32,
}

/// What became of a few records.
#[derive(Debug, Default)]
pub struct ImportStep {
    /// In input order.
    pub games: Vec<StoredGame>,
    /// The refused ones.
    pub errors: Vec<ImportError>,
}

/// The game of a record.
#[derive(Debug, Clone, Copy)]
pub struct StoredGame {
    /// Its id.
    pub id: Uuid,
    /// False if its owner had imported it before.
    pub is_new: bool,
    bytes: i64,
}

/// A game that is ready to store.
struct Prepared {
    index: u32,
    nonce: String,
    /// What the migration made of the nonce that version 0.1 gave it.
    old_nonce: String,
    bytes: i64,
    fingerprint: Fingerprint,
    append: Append,
}

impl Importer {
    /// Begins to read a file. It is refused only if it holds no record at all.
    pub async fn open(history: &History, file: Vec<u8>, options: ImportOptions) -> Result<Self, Error> {
        let records: Records = match history.pool.run(move || hexhall_records::read(&file)).await? {
            Ok(records) => Box::new(records),
            Err(error) => return refuse(ErrorCode::BadRequest, error.to_string()),
        };
        Ok(Self { history: history.clone(), records: Some(records.peekable()), options, index: 0 })
    }

    /// Imports the next few games; `None` once there are no more. A game that the owner has imported
    /// before is given again rather than stored again, so a failed import can simply be repeated.
    pub async fn step(&mut self) -> Result<Option<ImportStep>, Error> {
        let Some(mut records) = self.records.take() else { return Ok(None) };
        let (options, clock, mut index) = (self.options, self.history.clock.clone(), self.index);
        let read = move || {
            let (mut prepared, mut errors, mut bytes) = (Vec::new(), Vec::new(), 0);
            while prepared.len() + errors.len() < STEP.0
                && bytes < STEP.1
                && let Some(record) = records.next()
            {
                match with_context(&clock, &[], |cx| prepare(index, record, options, cx)) {
                    Ok(game) => {
                        bytes += game.bytes;
                        prepared.push(game);
                    }
                    Err(error) => errors.push(*error),
                }
                index += 1;
            }
            (prepared, errors, index, records.peek().is_some().then_some(records))
        };
        let (prepared, mut errors);
        (prepared, errors, self.index, self.records) = self.history.pool.run(read).await?;
        for _ in 0..ATTEMPTS {
            let games = match store(&self.history, options, &prepared).await {
                Err(Error::Store(hexhall_store::Error::Conflict(_))) => continue,
                games => games?,
            };
            if let Some(Prepared { index, .. }) = prepared.get(games.len()) {
                let why = format!(
                    "one player's imports may take {} MiB here; delete some, or ask the host",
                    options.most_bytes.unwrap_or_default() >> 20
                );
                errors.retain(|error| error.index < *index);
                errors.push(self.stop_at(*index, &why));
            }
            return Ok(Some(ImportStep { games, errors }));
        }
        refuse(ErrorCode::Unavailable, "a game could not be stored; import the file again")
    }

    fn stop_at(&mut self, index: u32, why: &str) -> ImportError {
        self.records = None;
        ImportError::new(index, format!("game {} and those after it were not imported, as {why}", index + 1))
    }
}

/// Stores the new ones in one commit. It stops at the first for which the owner has no room.
async fn store(
    history: &History,
    options: ImportOptions,
    prepared: &[Prepared],
) -> Result<Vec<StoredGame>, Error> {
    let (store, ImportOptions { owner, most_bytes, .. }) = (&history.store, options);
    let nonces: Vec<&str> = prepared.iter().flat_map(|game| [&*game.nonce, &game.old_nonce]).collect();
    let mut known: HashMap<String, Uuid> = store.games_by_nonce(owner, &nonces).await?;
    let mut room = match owner.zip(most_bytes) {
        Some((owner, most)) => most - store.imported_bytes(owner).await?,
        None => i64::MAX,
    };
    let (mut games, mut new) = (Vec::new(), Vec::new());
    for game in prepared {
        // Of several records that version 0.1 took for one, the first keeps its game.
        if !known.contains_key(&game.nonce)
            && let Some(id) = known.remove(&game.old_nonce)
        {
            if !store.replace_nonce(id, &game.old_nonce, &game.nonce).await? {
                return Err(hexhall_store::Error::Conflict("an import's nonce".into()).into());
            }
            known.insert(game.nonce.clone(), id);
        }
        let is_new = !known.contains_key(&game.nonce);
        if is_new {
            room -= game.bytes;
            if room < 0 {
                break;
            }
            new.push(game);
        }
        let id = *known.entry(game.nonce.clone()).or_insert(game.append.game);
        games.push(StoredGame { id, is_new, bytes: game.bytes });
    }
    if !new.is_empty() {
        let appends = copies::marked(history, &new).await?;
        store.commit(Commit { appends, effects: Vec::new() }).await?;
    }
    Ok(games)
}

fn prepare(
    index: u32,
    record: Result<Record, ReadError>,
    options: ImportOptions,
    cx: &Context<'_>,
) -> Result<Prepared, Box<ImportError>> {
    let mut record = record.map_err(|fault| {
        let mut error = ImportError::new(index, fault.to_string());
        error.position = fault.position().cloned();
        error
    })?;
    record.notes.unlisted |= options.unlisted;
    let (room, change) = Room::import(&record, options.owner, cx)
        .map_err(|refusal| ImportError::new(index, refusal.message))?;
    let nonce = naming::nonce("import", &import_identity(&record));
    let old_nonce = naming::nonce("old-import", &import_identity_without_notes(&record));
    let mut append = rows::append(&room, &change, None, Some(nonce.clone()));
    let mut bytes = BYTES_A_GAME + append.events.iter().map(|event| event.body.len() as i64).sum::<i64>();
    if let Some(listing) = &mut append.listing {
        bytes += listing.summary.len() as i64;
        listing.bytes = bytes;
    }
    Ok(Prepared { index, nonce, old_nonce, bytes, fingerprint: Fingerprint::of(&room), append })
}
