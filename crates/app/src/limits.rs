//! Rate and count limits. Each counts for one player where there is one, so a flood costs no neighbour.

use std::collections::HashMap;
use std::hash::Hash;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use hexhall_protocol::{ErrorCode, Refusal, Uuid};
use parking_lot::Mutex;

use crate::address::Address;
use crate::config::Config;

const BURST_SECONDS: u32 = 5;
/// What a message costs, where an accepted move costs 1. Those are paced by the rival and the disk.
const MESSAGE_COST: u32 = 10;
/// Those after each legal move, in an analysis.
const POSITIONS_A_SECOND: u32 = 5_000;
const PICTURES_A_SECOND: u32 = 10;
/// Of each, for one address. An import holds its file, and an export one piece.
const TRANSFERS_AT_ONCE: u32 = 8;
const INVITATIONS_TO_ONE_AN_HOUR: u32 = 30;
const REPORTS_AN_HOUR: u32 = 10;
const TOURNAMENTS_AN_HOUR: u32 = 60;
const ENTRIES_AN_HOUR: u32 = 300;
const SEARCHES_AT_ONCE: u32 = 2;
const ADDRESS_SEARCHES_AT_ONCE: u32 = 24;
const STATE_KIB_A_SECOND: u32 = 2048;

/// Whom a REST request counts against.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Spender {
    Player(Uuid),
    Address(Address),
}

pub(crate) struct Limits {
    pub requests: Rate<Spender>,
    pub guests: Rate<Address>,
    pub logins: Rate<(Address, [u8; 32])>,
    pub all_logins: Rate<Address>,
    pub registrations: Rate<Address>,
    /// KiB of whole states and lists, which cost far more than the requests for them.
    pub states: Rate<Address>,
    pub games: Rate<Uuid>,
    pub chat: Rate<Uuid>,
    pub invitations: Rate<Uuid>,
    pub invitations_to_one: Rate<(Uuid, Uuid)>,
    pub reports: Rate<Uuid>,
    pub tournaments: Rate<Uuid>,
    pub entries: Rate<Uuid>,
    pub imports: Rate<Uuid>,
    pub reviews: Rate<Uuid>,
    /// Tenths of a second.
    pub engine_time: Rate<Spender>,
    pub searches: Count<Spender>,
    pub address_searches: Count<Address>,
    pub pictures: Rate<Address>,
    pub positions: Rate<Address>,
    pub running_imports: Count<Address>,
    pub running_exports: Count<Address>,
    /// HTTP connections, which only a proxy may have any number of.
    pub connections: Count<Address>,
    pub sockets: Count<Address>,
    pub player_sockets: Count<Uuid>,
    messages: Option<Quota>,
}

/// A refusal that says how long to wait.
pub(crate) fn too_soon(why: &str, wait: Duration) -> Refusal {
    let mut refusal = Refusal::new(ErrorCode::RateLimited, why);
    refusal.retry_after = Some(wait.as_secs_f64().ceil().max(1.0) as u32);
    refusal
}

fn per_second(rate: u32) -> Quota {
    let at_least_one = |number| NonZeroU32::new(number).unwrap_or(NonZeroU32::MIN);
    Quota::per_second(at_least_one(rate)).allow_burst(at_least_one(rate * BURST_SECONDS))
}

impl Limits {
    pub fn new(config: &Config) -> Self {
        let limit = |quota| Some(quota).filter(|_| !config.unlimited);
        let per_minute = |most| limit(Quota::per_minute(most));
        let per_hour = |most| limit(Quota::per_hour(NonZeroU32::MIN.saturating_add(most - 1)));
        let address_logins = config.logins_per_minute.saturating_mul(NonZeroU32::MIN.saturating_add(9));
        Self {
            requests: Rate::new(
                limit(per_second(config.requests_per_second)),
                "too many requests; slow down",
            ),
            guests: Rate::new(
                limit(Quota::per_hour(config.guests_per_hour)),
                "too many new players from your address; come back with your token, or try later",
            ),
            // These two guard passwords, so nothing lifts them.
            logins: Rate::new(
                Some(Quota::per_minute(config.logins_per_minute)),
                "too many logins to that name; wait a minute",
            ),
            all_logins: Rate::new(
                Some(Quota::per_minute(address_logins)),
                "too many logins from your address; wait a minute",
            ),
            registrations: Rate::new(
                per_minute(address_logins),
                "too many new accounts from your address; wait a minute",
            ),
            states: Rate::new(limit(per_second(STATE_KIB_A_SECOND)), ""),
            games: Rate::new(per_minute(config.games_per_minute), "you are opening games too quickly"),
            invitations: Rate::new(
                limit(Quota::per_hour(config.invitations_per_hour)),
                "you have arranged too many games; try later",
            ),
            invitations_to_one: Rate::new(
                per_hour(INVITATIONS_TO_ONE_AN_HOUR),
                "you have invited that player too often; try later",
            ),
            reports: Rate::new(per_hour(REPORTS_AN_HOUR), "you have made too many reports; try later"),
            tournaments: Rate::new(
                per_hour(TOURNAMENTS_AN_HOUR),
                "you have created too many tournaments; try later",
            ),
            entries: Rate::new(
                per_hour(ENTRIES_AN_HOUR),
                "you have entered tournaments too often; try later",
            ),
            chat: Rate::new(per_minute(config.chat_lines_per_minute), "you are chatting too quickly"),
            imports: Rate::new(
                per_minute(config.imports_per_minute),
                "too many imports; put the games in one file, or wait a minute",
            ),
            positions: Rate::new(limit(per_second(POSITIONS_A_SECOND)), "too many positions; slow down"),
            reviews: Rate::new(
                limit(Quota::per_hour(config.reviews_per_hour)),
                "you have asked for too many reviews; try later",
            ),
            engine_time: Rate::new(
                per_minute(NonZeroU32::MIN.saturating_add(config.engine_seconds_per_minute * 10 - 1)),
                "you have had your share of the engine's time; wait a moment",
            ),
            searches: Count::new(config.limit(SEARCHES_AT_ONCE), "the engine is still thinking for you"),
            address_searches: Count::new(
                config.limit(ADDRESS_SEARCHES_AT_ONCE),
                "the engine has too many questions from your address",
            ),
            pictures: Rate::new(limit(per_second(PICTURES_A_SECOND)), "too many pictures; slow down"),
            running_imports: Count::new(
                config.limit(TRANSFERS_AT_ONCE),
                "too many imports at once from your address",
            ),
            running_exports: Count::new(
                config.limit(TRANSFERS_AT_ONCE),
                "too many exports at once from your address",
            ),
            connections: Count::new(
                config.limit(config.sockets_per_address),
                "too many connections from your address",
            ),
            sockets: Count::new(
                config.limit(config.sockets_per_address),
                "too many sockets from your address",
            ),
            player_sockets: Count::new(
                config.limit(config.sockets_per_player),
                "you have too many sockets open; close one",
            ),
            messages: limit(per_second(config.messages_per_second * MESSAGE_COST)),
        }
    }

    pub fn for_socket(&self) -> MessageRate {
        MessageRate(self.messages.map(RateLimiter::direct))
    }

    /// Keeps the limiters no larger than the number of callers in the last hour.
    pub async fn forget_idle_keys(self: Arc<Self>) {
        loop {
            tokio::time::sleep(Duration::from_secs(30)).await;
            self.requests.forget();
            self.engine_time.forget();
            self.logins.forget();
            self.invitations_to_one.forget();
            [
                &self.guests,
                &self.all_logins,
                &self.registrations,
                &self.states,
                &self.pictures,
                &self.positions,
            ]
            .into_iter()
            .for_each(Rate::forget);
            [
                &self.games,
                &self.chat,
                &self.imports,
                &self.invitations,
                &self.reports,
                &self.reviews,
                &self.tournaments,
                &self.entries,
            ]
            .into_iter()
            .for_each(Rate::forget);
        }
    }
}

pub(crate) struct Rate<K: Hash + Eq + Clone> {
    limiter: Option<DefaultKeyedRateLimiter<K>>,
    refusal: &'static str,
}

impl<K: Hash + Eq + Clone> Rate<K> {
    fn new(quota: Option<Quota>, refusal: &'static str) -> Self {
        Self { limiter: quota.map(RateLimiter::keyed), refusal }
    }

    pub fn spend(&self, key: K) -> Result<(), Refusal> {
        self.spend_many(key, 1)
    }

    /// Spends this much at once, or nothing.
    pub fn spend_many(&self, key: K, amount: usize) -> Result<(), Refusal> {
        let Some((limiter, amount)) = self.limiter.as_ref().zip(NonZeroU32::new(amount as u32)) else {
            return Ok(());
        };
        let checked = limiter
            .check_key_n(&key, amount)
            .map_err(|_| Refusal::new(ErrorCode::RateLimited, self.refusal))?;
        checked.map_err(|when| too_soon(self.refusal, when.wait_time_from(limiter.clock().now())))
    }

    /// Spends this much, waiting for it if need be.
    pub async fn wait_to_spend(&self, key: K, amount: usize) {
        if let Some((limiter, amount)) = self.limiter.as_ref().zip(NonZeroU32::new(amount as u32)) {
            let _ = limiter.until_key_n_ready(&key, amount).await;
        }
    }

    fn forget(&self) {
        if let Some(limiter) = &self.limiter {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

/// One socket's allowance.
pub(crate) struct MessageRate(Option<DefaultDirectRateLimiter>);

impl MessageRate {
    pub fn spend(&self, is_move: bool) -> Result<(), Refusal> {
        let cost = NonZeroU32::MIN.saturating_add(if is_move { 0 } else { MESSAGE_COST - 1 });
        match &self.0 {
            Some(limiter) if !matches!(limiter.check_n(cost), Ok(Ok(()))) => {
                Err(Refusal::new(ErrorCode::RateLimited, "too many messages; slow down"))
            }
            _ => Ok(()),
        }
    }
}

type Counts<K> = Arc<Mutex<HashMap<K, u32>>>;

pub(crate) struct Count<K> {
    counts: Counts<K>,
    most: Option<u32>,
    refusal: &'static str,
}

/// Counts for as long as it lives.
pub struct Permit<K: Hash + Eq>(Option<(Counts<K>, K)>);

impl<K: Hash + Eq + Copy> Count<K> {
    fn new(most: Option<u32>, refusal: &'static str) -> Self {
        Self { counts: Arc::default(), most, refusal }
    }

    pub fn take(&self, key: K) -> Result<Permit<K>, Refusal> {
        let Some(most) = self.most else { return Ok(Permit(None)) };
        let mut counts = self.counts.lock();
        let count = counts.entry(key).or_default();
        if *count >= most {
            return Err(Refusal::new(
                ErrorCode::RateLimited,
                format!("{} (the limit is {most})", self.refusal),
            ));
        }
        *count += 1;
        Ok(Permit(Some((self.counts.clone(), key))))
    }
}

impl<K: Hash + Eq> Drop for Permit<K> {
    fn drop(&mut self) {
        let Some((counts, key)) = &self.0 else { return };
        let mut counts = counts.lock();
        match counts.get_mut(key) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(counts.remove(key)),
        }
    }
}
