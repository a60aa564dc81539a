//! Creating a game, for oneself or for others, and blocking those whom one wants no games with.

use hexhall_lobby::{Error, refuse, rows};
use hexhall_protocol::club::PlayerList;
use hexhall_protocol::{ErrorCode, Invitee, NewGame, Player, Refusal, Start, Summary, Uuid, Visibility};
use hexhall_room::stored::People;
use hexhall_room::{GameStart, Origin, Terms, check_terms};
use hexhall_store::names::ERASED;
use hexhall_store::{Account, Who};

use crate::app::App;
use crate::names;

const MOST_BLOCKS: usize = 1_000;
const INVITATIONS_SHOWN: usize = 500;
/// Nobody waits for a game of bots alone, so nothing else limits how many one player keeps running.
const INVITATIONS_FOR_BOTS_ALONE: u32 = 10;

impl App {
    /// Opens a game, and gives its id. `may_follow` says whether the creator could follow one more.
    pub async fn create_game(
        &self,
        new: &NewGame,
        creator: &Player,
        is_muted: bool,
        may_follow: Result<(), Error>,
    ) -> Result<Uuid, Error> {
        let (id, key) = (creator.id.unwrap_or_default(), new.nonce.as_deref());
        self.limits.games.spend(id)?;
        // A repeat gets its game, even if that game was the last one allowed.
        if let Some(game) = self.rooms.started_with(Some(id), key).await? {
            return Ok(game);
        }
        may_follow?;
        self.check_open_games(id).await?;
        let terms = Terms {
            visibility: new.visibility.unwrap_or(Visibility::Public),
            rated: new.rated,
            shuffle: new.shuffle,
            moves: new.moves.clone().unwrap_or_default(),
            event: new
                .event
                .as_deref()
                .filter(|text| !text.trim().is_empty())
                .map(|text| names::label("event", text, is_muted))
                .transpose()?,
            creator_starts: new.start == Some(Start::Creator),
            ..Terms::new(new.rules.clone(), new.clock)
        };
        let mut start = GameStart::new(terms, Vec::new(), Origin::Created(id));
        match &new.players {
            Some(_) if new.seat.is_some() => {
                return refuse(ErrorCode::BadRequest, "give `seat` or `players`, but not both");
            }
            Some(players) => self.arrange(&mut start, players, creator).await?,
            None => {
                start.players = vec![None; new.seat.unwrap_or_default().index()];
                start.players.push(Some(creator.clone()));
            }
        }
        self.rooms.start(&start, key).await
    }

    /// Seats the creator and the bots, and keeps a seat for each of the others.
    async fn arrange(
        &self,
        start: &mut GameStart,
        players: &[Option<Invitee>],
        creator: &Player,
    ) -> Result<(), Error> {
        let (id, (_, seats)) = (creator.id.unwrap_or_default(), check_terms(&start.terms)?);
        if players.len() != usize::from(seats) {
            return refuse(
                ErrorCode::BadRequest,
                format!("`players` needs an entry for each of the {seats} seats; null leaves one open"),
            );
        }
        let mut invitees = Vec::new();
        for entry in players {
            let (seated, reserved) = match entry {
                Some(Invitee::Bot { bot }) => (Some(People::bot(*bot)), None),
                Some(Invitee::Player(name)) => match self.invitee(name, start.terms.rated).await? {
                    account if account.id == id => (Some(creator.clone()), None),
                    account => {
                        let player = rows::player(&account);
                        invitees.push(account);
                        (None, Some(player))
                    }
                },
                _ => (None, None),
            };
            start.players.push(seated);
            start.reserved.push(reserved);
        }
        let blocks = self.store.blocks(&Vec::from_iter(invitees.iter().map(|account| account.id))).await?;
        for invitee in &invitees {
            if blocks.contains(&(invitee.id, id)) {
                return refuse(
                    ErrorCode::Forbidden,
                    format!("{} takes no invitations from you", invitee.name),
                );
            }
            if !invitee.engine {
                self.limits.invitations_to_one.spend((id, invitee.id))?;
            }
        }
        let count = match start
            .players
            .iter()
            .all(|player| player.as_ref().is_some_and(|player| player.bot.is_some()))
        {
            true => INVITATIONS_FOR_BOTS_ALONE,
            false => (invitees.len() as u32).max((!start.players.contains(&Some(creator.clone()))).into()),
        };
        Ok((0..count).try_for_each(|_| self.limits.invitations.spend(id))?)
    }

    async fn invitee(&self, name: &str, is_rated: bool) -> Result<Account, Error> {
        names::check_length(name, names::LONGEST)?;
        match self
            .store
            .account(&Who::from(name))
            .await?
            .filter(|account| !account.banned && account.name != ERASED)
        {
            Some(account) if is_rated && account.password.is_none() => refuse(
                ErrorCode::Forbidden,
                format!("{} is a guest, and rated games are for registered players", account.name),
            ),
            Some(account) => Ok(account),
            None => refuse(
                ErrorCode::NotFound,
                format!("`players`: nobody here has the id or registered name {name:?}"),
            ),
        }
    }

    /// Whether the player may begin one more game.
    pub(crate) async fn check_open_games(&self, player: Uuid) -> Result<(), Error> {
        match self.config.limit(self.config.open_games_per_player) {
            Some(most) if self.store.open_games(player).await?.len() >= most as usize => refuse(
                ErrorCode::RateLimited,
                format!("you have {most} unfinished games; finish or leave one first"),
            ),
            _ => Ok(()),
        }
    }

    /// Whether the player may take a seat in this game.
    pub(crate) async fn check_may_sit(&self, player: Uuid, game: Uuid) -> Result<(), Error> {
        if self.store.is_blocked_from(game, player).await? {
            return refuse(ErrorCode::Forbidden, "this game's creator has blocked you; you can watch");
        }
        self.check_open_games(player).await
    }

    /// The games that keep a seat for this player which they have yet to take, newest first.
    pub(crate) async fn invitations(&self, player: Uuid) -> Result<Vec<Summary>, Error> {
        let mut invited = self.store.invitations(player).await?;
        invited.truncate(INVITATIONS_SHOWN);
        let open = self.store.open_among(&invited).await?;
        let mut games: Vec<Summary> =
            rows::summaries(&self.store, &open).await?.into_iter().flatten().collect();
        games.sort_by_key(|game| std::cmp::Reverse(game.id));
        Ok(games)
    }

    /// Those whom a player blocks.
    pub async fn blocked(&self, player: Uuid) -> Result<PlayerList, Error> {
        self.player_list(
            self.store.blocks(&[player]).await?.into_iter().map(|(_, blocked)| blocked).collect(),
        )
        .await
    }

    /// Stops `other` from inviting the player, sitting in their games and being paired with them by a seek, or
    /// allows that again.
    pub async fn set_blocked(&self, player: Uuid, other: &str, is_blocked: bool) -> Result<(), Error> {
        let other = self.history.account(other).await?.id;
        if is_blocked && other == player {
            return Err(Refusal::new(ErrorCode::BadRequest, "you cannot block yourself").into());
        }
        if is_blocked && self.store.blocks(&[player]).await?.len() >= MOST_BLOCKS {
            return refuse(ErrorCode::RateLimited, format!("you can block {MOST_BLOCKS} players at most"));
        }
        Ok(self.store.set_blocked(player, other, is_blocked).await?)
    }
}
