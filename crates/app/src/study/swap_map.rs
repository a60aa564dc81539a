//! What the engine thinks of each first stone of Hex, and how it has done here.

use hexhall_lobby::Error;
use hexhall_protocol::study::{FirstStone, SwapMap};
use hexhall_rules::Rules;
use hexhall_store::OpeningFilter;
use hexhall_study::swap_map::{LARGEST, first_stone, name};
use serde::Deserialize;
use tokio::sync::Mutex;
use utoipa::IntoParams;

use super::{round, sequence};
use crate::accounts::Caller;
use crate::analysis::{LineError, bad_request};
use crate::app::App;

/// For each size, the verdicts on its first cells. A cell and the one opposite are alike, so half are enough.
pub(super) type Cache = [Mutex<Vec<(f32, bool)>>; LARGEST as usize];

/// The parameters of `GET /swap-map`.
#[derive(Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct SwapMapQuery {
    /// The size of the board.
    #[param(minimum = 1, maximum = 19, example = 5)]
    size: u8,
}

impl App {
    /// The engine works out each size once, when it is first asked for.
    pub async fn swap_map(
        &self,
        caller: &Caller,
        &SwapMapQuery { size }: &SwapMapQuery,
    ) -> Result<SwapMap, LineError> {
        let pool = self.engine.pool()?;
        let Some(cache) = self.engine.swap_maps.get(usize::from(size).wrapping_sub(1)) else {
            return Err(bad_request(format!("`size` is from 1 to {LARGEST}")));
        };
        let (empty, _) = sequence(&Rules::hex(size), &[])?;
        self.refuse_help(caller, empty, |_, running| running.iter().any(|game| game.moves.len() < 2)).await?;
        let (count, mut known) = (usize::from(size).pow(2), cache.lock().await);
        for cell in known.len()..count.div_ceil(2) {
            known.push(pool.run(move || first_stone(size, cell)).await?.ok_or(Error::Panicked)?);
        }
        let verdicts = known.clone();
        drop(known);

        let filter = OpeningFilter {
            size,
            player: None,
            seat: None,
            imported: None,
            min_rating: None,
            max_rating: None,
        };
        let count_of = |rows: &[(String, i64, i64)], text: &str| {
            rows.iter()
                .find(|row| row.0 == text)
                .map_or((0, 0), |row| (row.1.cast_unsigned(), row.2.cast_unsigned()))
        };
        let (first_moves, mut cells) = (self.next_moves(&filter, Vec::new()).await?, Vec::new());
        for cell in 0..count {
            let (text, (win, proven)) = (name(size, cell), verdicts[cell.min(count - 1 - cell)]);
            let (games, opener_wins) = count_of(&first_moves, &text);
            let replies =
                if games > 0 { self.next_moves(&filter, vec![text.clone()]).await? } else { Vec::new() };
            let (swaps, swapper_wins) = count_of(&replies, "swap");
            let wins = (opener_wins + 2 * swapper_wins).saturating_sub(swaps);
            cells.push(FirstStone::new(text, round(win), proven, games, swaps, wins));
        }
        Ok(SwapMap::new(cells))
    }

    async fn next_moves(
        &self,
        filter: &OpeningFilter,
        line: Vec<String>,
    ) -> Result<Vec<(String, i64, i64)>, Error> {
        Ok(self.history.store.openings(filter, &[line]).await?)
    }
}
