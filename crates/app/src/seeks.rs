//! Quick pairing. Seeks are in the database, so that players on different nodes meet.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use hexhall_lobby::{Error, refuse, rows};
use hexhall_protocol::club::{SeekList, Seeks};
use hexhall_protocol::{ErrorCode, Player, Uuid};
use hexhall_room::stored::{read_terms, write_terms};
use hexhall_room::{GameStart, Origin, Terms, check_terms};
use hexhall_store::{Effect, SeekRow};

use crate::app::App;

/// Seeks are gathered for this long, so that there is a nearest rating to choose.
const WAVE: Duration = Duration::from_millis(500);
/// A seek outlives its node by this long at most.
const LASTS: Duration = Duration::from_secs(10);
/// How far apart ratings may be at first, and how much further after each second.
const SPREAD: f64 = 200.0;
/// After this, anyone will do.
const PATIENCE_MS: i64 = 5_000;
const TERMS_SHOWN: usize = 100;

impl App {
    /// Adds a seek, in place of the player's last, and gives its id.
    pub(crate) async fn seek(&self, player: &Player, mut terms: Terms) -> Result<Uuid, Error> {
        let (id, now) = (player.id.unwrap_or_default(), self.clock.now());
        if terms.rated && player.guest {
            return refuse(
                ErrorCode::Forbidden,
                "rated games are for registered players; register or log in first",
            );
        }
        terms.rules = check_terms(&terms)?.0;
        self.limits.games.spend(id)?;
        self.check_open_games(id).await?;
        let rating = crate::ratings::strength(&self.store, id, &terms, now).await?;
        let seek = SeekRow {
            player: id,
            id: Uuid::now_v7(),
            terms: write_terms(&terms),
            rating,
            at: now.millis(),
            expires: now.after(LASTS).millis(),
        };
        self.store.add_seek(&seek).await?;
        self.own_seeks.lock().insert(seek.id);
        Ok(seek.id)
    }

    pub(crate) async fn unseek(&self, id: Uuid) -> Result<(), Error> {
        if self.own_seeks.lock().remove(&id) {
            self.store.remove_seek(id).await?;
        }
        Ok(())
    }

    /// The terms for which players are waiting.
    pub async fn seeks(&self) -> Result<SeekList, Error> {
        let seeks = self.history.store.seeks(self.clock.now().millis()).await?;
        let mut sought = Vec::from_iter(by_terms(&seeks));
        sought.sort_by_key(|(_, seeks)| std::cmp::Reverse(seeks.len()));
        let line = |(terms, seeks): (&str, Vec<_>)| {
            read_terms(terms)
                .ok()
                .map(|terms| Seeks::new(terms.rules, terms.clock, terms.rated, seeks.len() as u32))
        };
        Ok(SeekList::new(sought.into_iter().take(TERMS_SHOWN).filter_map(line).collect()))
    }

    pub(crate) async fn pair_seeks(self: Arc<Self>) {
        loop {
            self.clock.sleep(WAVE).await;
            let own = self.own_seeks.lock().clone();
            if !own.is_empty() {
                let _ = self.pair_wave(&own).await.inspect_err(Error::log);
            }
        }
    }

    async fn pair_wave(&self, own: &HashSet<Uuid>) -> Result<(), Error> {
        let (now, lasts) = (self.clock.now().millis(), LASTS.as_millis() as i64);
        // Seeks that have run out are read too, as this node's own come back to life after an outage.
        let mut seeks = self.store.seeks(0).await?;
        let stored: HashSet<Uuid> = seeks.iter().map(|seek| seek.id).collect();
        self.own_seeks.lock().retain(|id| stored.contains(id) || !own.contains(id));
        if seeks.iter().any(|seek| own.contains(&seek.id) && seek.expires < now + lasts / 2) {
            self.store
                .renew_seeks(&Vec::from_iter(own.iter().copied()), now + lasts, now - 3_600_000)
                .await?;
        }
        seeks.retain(|seek| own.contains(&seek.id) || (self.rooms.node().is_some() && seek.expires > now));
        let blocks = HashSet::from_iter(
            self.store.blocks(&Vec::from_iter(seeks.iter().map(|seek| seek.player))).await?,
        );
        for (terms, seeks) in by_terms(&seeks).into_iter().filter(|(_, seeks)| seeks.len() > 1) {
            let Ok(terms) = read_terms(terms) else { continue };
            // The node of a table's oldest seek starts it, so that nodes seldom conflict.
            let tables = tables(&seeks, check_terms(&terms)?.1.into(), &blocks, now)
                .into_iter()
                .filter(|table| own.contains(&table[0].id));
            let starts = Vec::from_iter(tables.map(|table| self.start_sought(&terms, table)));
            futures_util::StreamExt::for_each_concurrent(futures_util::stream::iter(starts), 16, |start| {
                start
            })
            .await;
        }
        Ok(())
    }

    /// If it fails, as when a seek has just gone, the others wait for the next wave.
    async fn start_sought(&self, terms: &Terms, table: Vec<&SeekRow>) {
        let Ok(people) = rows::people(&self.store, table.iter().map(|seek| seek.player).collect()).await
        else {
            return;
        };
        let players = table.iter().map(|seek| Some(people.get(seek.player))).collect();
        let start = GameStart::new(Terms { shuffle: true, ..terms.clone() }, players, Origin::Seeks);
        let _ = self
            .rooms
            .start_all(&[start], table.iter().map(|seek| Effect::TakeSeek(seek.id)).collect())
            .await;
    }
}

fn by_terms(seeks: &[SeekRow]) -> BTreeMap<&str, Vec<&SeekRow>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    seeks.iter().for_each(|seek| groups.entry(seek.terms.as_str()).or_default().push(seek));
    groups
}

/// Each seek, oldest first, takes those nearest in rating, if they are near enough for how long it has waited.
fn tables<'a>(
    seeks: &[&'a SeekRow],
    seats: usize,
    blocks: &HashSet<(Uuid, Uuid)>,
    now: i64,
) -> Vec<Vec<&'a SeekRow>> {
    let order = |one: &SeekRow, other: &SeekRow| {
        one.rating.total_cmp(&other.rating).then((one.at, one.id).cmp(&(other.at, other.id)))
    };
    let (mut waiting, mut tables) = (seeks.to_vec(), Vec::new());
    waiting.sort_by(|one, other| order(one, other));
    for &oldest in seeks {
        let Ok(place) = waiting.binary_search_by(|other| order(other, oldest)) else { continue };
        let waited = now - oldest.at;
        let spread =
            if waited >= PATIENCE_MS { f64::INFINITY } else { SPREAD * (1.0 + waited as f64 / 1000.0) };
        let distance = |place: &usize| (waiting[*place].rating - oldest.rating).abs();
        let (mut below, mut above) = ((0..place).rev().peekable(), (place + 1..waiting.len()).peekable());
        let nearest = std::iter::from_fn(|| match (below.peek(), above.peek()) {
            (Some(low), high) if high.is_none_or(|high| distance(low) <= distance(high)) => below.next(),
            _ => above.next(),
        });
        let mut places = vec![place];
        for other in nearest.take_while(|place| distance(place) <= spread) {
            let is_blocked = |seated: &usize| {
                let (one, other) = (waiting[*seated].player, waiting[other].player);
                blocks.contains(&(one, other)) || blocks.contains(&(other, one))
            };
            places.extend((!places.iter().any(is_blocked)).then_some(other));
            if places.len() == seats {
                break;
            }
        }
        if places.len() == seats {
            tables.push(places.iter().map(|place| waiting[*place]).collect());
            places.sort_unstable();
            places.into_iter().rev().for_each(|place| _ = waiting.remove(place));
        }
    }
    tables
}

#[cfg(test)]
#[test]
fn the_nearest_rating_comes_first_and_anyone_after_a_while() {
    let id = |rating: u32| Uuid::from_u128(rating.into());
    let seek = |rating: u32| SeekRow {
        player: id(rating),
        id: id(rating),
        terms: String::new(),
        rating: rating.into(),
        at: 0,
        expires: 0,
    };
    let seeks = [1500, 2600, 1650, 1450, 900].map(seek);
    let paired = |seats, blocks: &[(u32, u32)], now| -> Vec<Vec<u32>> {
        let blocks = blocks.iter().map(|(one, other)| (id(*one), id(*other))).collect();
        tables(&Vec::from_iter(&seeks), seats, &blocks, now)
            .iter()
            .map(|table| table.iter().map(|seek| seek.rating as u32).collect())
            .collect()
    };
    assert_eq!(paired(2, &[], 0), [[1500, 1450]]);
    assert_eq!(paired(2, &[(1450, 1500)], 0), [[1500, 1650]]);
    assert_eq!(paired(2, &[], PATIENCE_MS), [[1500, 1450], [2600, 1650]]);
    assert_eq!(paired(3, &[(1650, 1450)], 2_000), [[1500, 1450, 900]]);
}
