//! Who is here: the list of players, and who is online.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hexhall_lobby::{Error, rows};
use hexhall_protocol::club::{Me, Member, MemberPage, PlayerList};
use hexhall_protocol::{Timestamp, Uuid};
use hexhall_store::{Account, MemberFilter};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::accounts::{Caller, role};
use crate::app::App;
use crate::names;
use crate::query::{Paging, page};

/// How often a node writes who is on it, and how long it keeps what the others wrote.
const EXCHANGE: Duration = Duration::from_millis(500);
const IDS_AT_ONCE: usize = 512;

/// The filters of `GET /players`. All that are given must hold.
#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct MemberQuery {
    /// With `true`, only those who have a socket open, guests among them.
    online: Option<bool>,
    /// Whether a program plays from the account.
    engine: Option<bool>,
    /// Whether they are a moderator or an admin.
    staff: Option<bool>,
    /// Part of the name, in any letter case.
    #[param(max_length = 200)]
    name_contains: Option<String>,
    /// 50 unless told, and never over 1000.
    #[param(minimum = 1)]
    limit: Option<u32>,
    /// The `next` of the page before.
    cursor: Option<Uuid>,
}

/// Who was on the other nodes, and when that was read.
pub(crate) type OnlineElsewhere = tokio::sync::Mutex<Option<(Instant, Arc<HashSet<Uuid>>)>>;

impl App {
    /// What only the player themselves may know.
    pub async fn me(&self, account: &Account) -> Result<Me, Error> {
        Ok(Me::new(
            rows::player(account),
            role(account),
            account.muted,
            self.invitations(account.id).await?,
            self.push.key.public(),
        ))
    }

    /// A page of the registered players. Moderators also find guests and the banned.
    pub async fn members(&self, query: &MemberQuery, caller: &Caller) -> Result<MemberPage, Error> {
        let (limit, is_moderator) =
            (Paging { limit: query.limit, cursor: None }.limit()?, caller.role().is_some());
        let name_contains = query.name_contains.as_deref().map(str::trim).filter(|part| !part.is_empty());
        name_contains.map(|part| names::check_length(part, names::LONGEST)).transpose()?;
        let (guests, elsewhere) =
            (is_moderator || query.online == Some(true), self.online_elsewhere().await?);
        let is_online = |id: Uuid| self.sockets.is_online(id) || elsewhere.contains(&id);
        let filter = MemberFilter {
            guests,
            banned: is_moderator,
            engine: query.engine,
            staff: query.staff,
            name_contains,
            first: query.cursor,
            among: None,
        };
        let (store, mut found) = (&self.history.store, Vec::new());
        if query.online == Some(true) {
            let mut online = self.sockets.online();
            online.extend(elsewhere.iter());
            let mut online =
                Vec::from_iter(online.into_iter().filter(|id| query.cursor.is_none_or(|first| *id <= first)));
            online.sort_unstable_by(|one, other| other.cmp(one));
            for ids in online.chunks(IDS_AT_ONCE) {
                if found.len() <= limit as usize {
                    found.extend(
                        store
                            .members(&MemberFilter { among: Some(ids), ..filter.clone() }, limit + 1)
                            .await?,
                    );
                }
            }
        } else {
            found = store.members(&filter, limit + 1).await?;
        }
        let (mut found, next) = page(found, limit, |account| account.id);
        found.retain(|account| query.online != Some(false) || !is_online(account.id));
        let member = |account: &Account| {
            let (muted, banned) =
                (is_moderator.then_some(account.muted), is_moderator.then_some(account.banned));
            Member::new(
                rows::player(account),
                is_online(account.id),
                Timestamp::from_millis(account.created_at),
                role(account),
                muted,
                banned,
            )
        };
        Ok(MemberPage::new(found.iter().map(member).collect(), next))
    }

    /// Whether the player has a socket open, on any node.
    pub async fn is_online(&self, player: Uuid) -> Result<bool, Error> {
        Ok(self.sockets.is_online(player) || self.online_elsewhere().await?.contains(&player))
    }

    pub(crate) async fn player_list(&self, ids: Vec<Uuid>) -> Result<PlayerList, Error> {
        let mut players: Vec<_> = self.store.accounts(ids).await?.iter().map(rows::player).collect();
        players.sort_by_cached_key(|player| player.name.to_lowercase());
        Ok(PlayerList::new(players))
    }

    async fn online_elsewhere(&self) -> Result<Arc<HashSet<Uuid>>, Error> {
        let Some(node) = self.rooms.node() else { return Ok(Arc::default()) };
        let mut known = self.online_elsewhere.lock().await;
        if let Some((_, players)) = known.as_ref().filter(|(read_at, _)| read_at.elapsed() < EXCHANGE) {
            return Ok(players.clone());
        }
        let players =
            HashSet::from_iter(self.history.store.online_elsewhere(node, self.clock.now().millis()).await?);
        Ok(known.insert((Instant::now(), Arc::new(players))).1.clone())
    }

    /// Tells the other nodes who comes and goes here.
    pub(crate) async fn write_online(self: Arc<Self>, node: Uuid) {
        let mut written = HashSet::new();
        loop {
            tokio::time::sleep(EXCHANGE).await;
            let online = self.sockets.online();
            let (come, gone) = (
                Vec::from_iter(online.difference(&written).copied()),
                Vec::from_iter(written.difference(&online).copied()),
            );
            if come.len() + gone.len() > 0 && self.store.set_online(node, &come, &gone).await.is_ok() {
                written = online;
            }
        }
    }
}
