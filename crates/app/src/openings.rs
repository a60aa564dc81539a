//! Opening statistics for Hex.

use std::collections::BTreeMap;

use hexhall_lobby::{Error, refuse};
use hexhall_protocol::rest::{OpeningMove, Openings};
use hexhall_protocol::{ErrorCode, Source};
use hexhall_rules::{HexRules, Rules, Swap, cells};
use hexhall_store::{OPENING_DEPTH, OpeningFilter, Who};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::analysis::{LineError, bad_request, play};
use crate::history::History;

/// The most orders of one position's moves that are looked up at once.
const MOST_ORDERS: usize = 20_000;

type Line = Vec<String>;

/// The parameters of `GET /openings`.
#[derive(Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct OpeningQuery {
    /// The size of the board.
    #[param(minimum = 1, maximum = 53)]
    size: u8,
    /// Up to 19 moves from the start, with commas or spaces between.
    #[param(example = "a2,swap")]
    moves: Option<String>,
    /// Also counts the games that reached this position in another order, or reached it turned half round.
    merge: Option<bool>,
    /// Only this player's games: an id or a name, as in `GET /games`.
    player: Option<String>,
    /// Only those in which `player` had this seat.
    #[param(maximum = 1)]
    seat: Option<u8>,
    source: Option<Source>,
    /// Only games in which both players were rated at least this.
    min_rating: Option<i32>,
    /// Only games in which both players were rated at most this.
    max_rating: Option<i32>,
}

impl History {
    /// What was played after some moves in the decided public Hex games.
    pub async fn openings(&self, query: &OpeningQuery) -> Result<Openings, LineError> {
        let moves =
            query.moves.as_deref().unwrap_or_default().split([',', ' ']).filter(|text| !text.is_empty());
        let moves: Vec<&str> = moves.take(OPENING_DEPTH).collect();
        if moves.len() == OPENING_DEPTH {
            return Err(bad_request(format!("`moves` has at most {} moves", OPENING_DEPTH - 1)));
        }
        if query.seat.is_some_and(|seat| seat > 1 || query.player.is_none()) {
            return Err(bad_request("`seat` is 0 or 1, and needs a `player`".into()));
        }
        let (_, moves) = play(&Rules::Hex(HexRules::new(query.size, Swap::Pieces, true)), &moves)?;
        Ok(self.count_next_moves(query, moves.iter().map(ToString::to_string).collect()).await?)
    }

    async fn count_next_moves(&self, query: &OpeningQuery, line: Line) -> Result<Openings, Error> {
        let mut filter = OpeningFilter {
            size: query.size,
            player: query.player.as_deref().map(Who::from),
            seat: query.seat,
            imported: query.source.map(|source| source == Source::Imported),
            min_rating: query.min_rating.map(i64::from),
            max_rating: query.max_rating.map(i64::from),
        };
        if filter.imported != Some(true) {
            self.prefer_account(&mut filter.player).await?;
        }
        let mut counts = BTreeMap::<String, (u64, u64)>::new();
        let mut add = |rows: Vec<(String, i64, i64)>, spell: &(dyn Fn(String) -> String + Sync)| {
            for (text, games, wins) in rows {
                let count = counts.entry(spell(text)).or_default();
                *count = (count.0 + games.cast_unsigned(), count.1 + wins.cast_unsigned());
            }
        };
        let turn = |text: &str| half_turn(query.size, text);
        if query.merge == Some(true) {
            let twin: Line = line.iter().map(|text| turn(text)).collect();
            let rows = self.store.openings(&filter, &self.orders(query.size, &line).await?).await?;
            if stones(&twin) == stones(&line) {
                // A move and its twin are then one, under the name that is further left or up.
                add(rows, &|text| std::cmp::min_by_key(turn(&text), text, |text| cells::hex_cell(text)));
            } else {
                add(rows, &|text| text);
                let rows = self.store.openings(&filter, &self.orders(query.size, &twin).await?).await?;
                add(rows, &|text| turn(&text));
            }
        } else {
            let rows = self.store.openings(&filter, &[line]).await?;
            add(rows, &|text| text);
        }
        let mut next: Vec<_> =
            counts.into_iter().map(|(text, (games, wins))| OpeningMove::new(text, games, wins)).collect();
        next.sort_by_key(|next| std::cmp::Reverse(next.games));
        Ok(Openings::new(next))
    }

    /// The played lines that put down the same stones as this one, with any swap or pass in the same place.
    async fn orders(&self, size: u8, line: &[String]) -> Result<Vec<Line>, Error> {
        let (all, mut orders) = (stones(line), vec![Line::new()]);
        let is_swapped = line.get(1).is_some_and(|text| text == "swap");
        for (ply, text) in line.iter().enumerate() {
            let is_mirrored = is_swapped && ply == 0;
            let side = &all[if is_mirrored { 1 } else { ply % 2 }];
            let choices: Line = match cells::hex_cell(text) {
                None => vec![text.clone()],
                Some(_) => {
                    side.iter().map(|cell| if is_mirrored { mirror(cell) } else { cell.clone() }).collect()
                }
            };
            let mut longer = Vec::new();
            for order in &orders {
                let down = stones(order).concat();
                let free = choices.iter().filter(|choice| !down.contains(choice));
                longer.extend(free.map(|choice| [&order[..], std::slice::from_ref(choice)].concat()));
                if longer.len() > MOST_ORDERS {
                    return refuse(
                        ErrorCode::TooLarge,
                        "these moves were played in too many orders; ask without `merge`",
                    );
                }
            }
            orders = if longer.len() > 1 { self.store.played_lines(size, &longer).await? } else { longer };
        }
        Ok(orders)
    }
}

/// Red's cells and Blue's after these moves, each sorted.
fn stones(line: &[String]) -> [Line; 2] {
    let mut sides = [Line::new(), Line::new()];
    for (ply, text) in line.iter().enumerate() {
        if text == "swap" {
            sides[1] = sides[0].drain(..).map(|cell| mirror(&cell)).collect();
        } else if cells::hex_cell(text).is_some() {
            sides[ply % 2].push(text.clone());
        }
    }
    sides.iter_mut().for_each(|side| side.sort());
    sides
}

fn mirror(text: &str) -> String {
    cells::hex_cell(text).map_or(text.into(), |(column, row)| cells::hex_name(row, column))
}

fn half_turn(size: u8, text: &str) -> String {
    let opposite = |place: u8| (size - 1).saturating_sub(place);
    cells::hex_cell(text)
        .map_or(text.into(), |(column, row)| cells::hex_name(opposite(column), opposite(row)))
}
