//! Many games as one file, a piece at a time.

use std::collections::VecDeque;

use futures_util::Stream;
use hexhall_lobby::{Error, refuse};
use hexhall_protocol::{ErrorCode, Refusal, Uuid};
use hexhall_records::Bulk;
use hexhall_room::stored::Word;
use hexhall_room::{Context, Room};
use hexhall_store::{Search, Viewer};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::history::{History, json, unwritable};
use crate::query::{GameQuery, parse_query};

const FOUND_AT_ONCE: u32 = 256;
/// A piece ends after this many games, or once their journals have this many bytes.
const PIECE: (usize, i64) = (64, 256 << 10);

/// What an export is written as.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it")]
pub enum ExportFormat {
    #[default]
    Ndjson,
    Sgf,
    Pgn,
    Csv,
}

/// What `GET /export` takes besides the filters.
#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ExportQuery {
    /// SGF holds only the games of Hex, and PGN those of Chexs.
    #[serde(default)]
    #[param(inline, required = false)]
    pub format: ExportFormat,
    #[serde(skip)]
    games: GameQuery,
}

impl ExportQuery {
    /// Reads it with the filters, as they are written after the `?` of a URL.
    pub fn parse(query: &str) -> Result<Self, Refusal> {
        let filters = query.split('&').filter(|pair| !pair.starts_with("format="));
        Ok(Self { games: parse_query(&filters.collect::<Vec<_>>().join("&"))?, ..parse_query(query)? })
    }
}

impl ExportFormat {
    fn bulk(self) -> Option<Bulk> {
        match self {
            Self::Ndjson => None,
            Self::Sgf => Some(Bulk::Sgf),
            Self::Pgn => Some(Bulk::Pgn),
            Self::Csv => Some(Bulk::Csv),
        }
    }
}

struct Export {
    history: History,
    bulk: Option<Bulk>,
    header: String,
    search: Search,
    left: u32,
    /// Games that are still to be written, each with its weight.
    found: VecDeque<(Uuid, i64)>,
}

impl History {
    /// The matching games, newest first, in pieces. Each comes with its number of games.
    pub async fn export(
        &self,
        query: &ExportQuery,
        viewer: Viewer,
    ) -> Result<impl Stream<Item = Result<(String, usize), Error>> + Send + use<>, Error> {
        let ((mut filter, limit), bulk) = (self.filter(&query.games, viewer).await?, query.format.bulk());
        if let Some(kind) = bulk.and_then(Bulk::kind).map(Word::word)
            && *filter.kind.get_or_insert(kind) != kind
        {
            return refuse(
                ErrorCode::BadRequest,
                format!("that `format` holds only games of the kind `{kind}`"),
            );
        }
        let export = Export {
            history: self.clone(),
            bulk,
            header: bulk.map(Bulk::header).unwrap_or_default(),
            search: Search::new(filter),
            left: limit.unwrap_or(u32::MAX),
            found: VecDeque::new(),
        };
        Ok(futures_util::stream::try_unfold(export, |mut export| async move {
            Ok(export.piece().await?.map(|piece| (piece, export)))
        }))
    }
}

impl Export {
    async fn piece(&mut self) -> Result<Option<(String, usize)>, Error> {
        while self.found.is_empty() && self.left > 0 && self.search.rest().is_some() {
            let rows = self.history.store.search(&mut self.search, self.left.min(FOUND_AT_ONCE)).await?;
            self.left -= rows.len() as u32;
            self.found.extend(rows.iter().map(|row| (row.id, row.weight)));
        }
        let games = take_piece(&mut self.found);
        if games.is_empty() && self.header.is_empty() {
            return Ok(None);
        }
        let (ratings, bulk) = (self.history.ratings_before(&games).await?, self.bulk);
        let write = move |room: &Room, cx: &Context<'_>| {
            let game = ratings.exported(room, cx);
            bulk.map_or_else(|| Ok(json(&game) + "\n"), |bulk| bulk.entry(&game).map_err(unwritable))
        };
        let entries = self.history.replay(games, write).await?;
        let (mut text, count) = (std::mem::take(&mut self.header), entries.len());
        for entry in entries {
            text += &entry??;
        }
        Ok(Some((text, count)))
    }
}

/// As many games from the front as are replayed at once.
pub(crate) fn take_piece<T>(games: &mut VecDeque<(T, i64)>) -> Vec<T> {
    let (mut piece, mut bytes) = (Vec::new(), 0);
    while piece.len() < PIECE.0
        && bytes < PIECE.1
        && let Some((game, weight)) = games.pop_front()
    {
        piece.push(game);
        bytes += weight;
    }
    piece
}
