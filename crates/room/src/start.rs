//! Opening a game.

use hexhall_protocol::{Clock, ErrorCode, Player, Refusal, Rules, Timestamp, Uuid, Visibility};
use hexhall_rules::Game;

use crate::command::{Change, GameStart, Origin};
use crate::context::{Context, GameName};
use crate::refusals::{bad_request, no_such_seat, refuse};
use crate::room::Room;
use crate::stored::{Creation, Entry, Event, Occupant, People};

const LONGEST_CLOCK_S: u32 = 30 * 86_400;

impl Room {
    /// Opens a game, and starts it if every seat is filled.
    pub fn start(start: &GameStart, cx: &Context<'_>) -> Result<(Self, Change), Refusal> {
        let GameStart { terms, players, origin } = start;
        let game = Game::new(&terms.rules).or_else(|error| bad_request(format!("`rules`: {error}")))?;
        if game.turn().is_none() {
            return bad_request("`rules`: that setup is a game that is already over");
        }
        if players.len() > game.seats().into() {
            return no_such_seat(game.seats());
        }
        terms.clock.map_or(Ok(()), check_clock)?;
        if terms.rated && !terms.rules.is_standard() {
            return bad_request("a rated game begins from the standard start, and has no passing");
        }
        let seated: Vec<&Player> = players.iter().flatten().collect();
        for (index, player) in seated.iter().enumerate() {
            check_may_play(player, &terms.rules, terms.rated)?;
            if player.bot.is_none() && seated[..index].iter().any(|other| other.id == player.id) {
                return bad_request("nobody can have two seats");
            }
        }
        let name = match origin {
            Origin::Rematch { name, .. } => name.clone(),
            Origin::Created(_) => (cx.random.game_name)(cx.now),
        };
        let mut seats = Occupant::of_seats(players);
        seats.resize(game.seats().into(), None);
        let creation = Creation {
            clock: terms.clock,
            visibility: terms.visibility,
            rated: terms.rated,
            shuffle: terms.shuffle,
            ..Creation::plain(name, game.rules(), origin.creator(), seats)
        };
        let (mut room, mut change) = Self::begin(creation, &People::of(seated), cx.now)?;
        room.start_if_full(cx, &mut change);
        Ok((room, change))
    }

    pub(crate) fn begin(
        creation: Creation,
        people: &People,
        at: Timestamp,
    ) -> Result<(Self, Change), Refusal> {
        let room = Self::created(&creation, at, people).or_else(|why| bad_request(why.to_string()))?;
        let entry = Entry { n: 1, at, author: None, event: Event::Created(Box::new(creation)) };
        Ok((room, Change { entries: vec![entry], relisted: true, ..Change::default() }))
    }
}

impl Creation {
    /// Public, unrated and untimed.
    pub(crate) fn plain(
        name: GameName,
        rules: Rules,
        creator: Option<Uuid>,
        seats: Vec<Option<Occupant>>,
    ) -> Self {
        Self {
            id: name.id,
            code: name.code,
            start: rules.pinned().ok().filter(|pinned| *pinned != rules),
            rules,
            clock: None,
            visibility: Visibility::Public,
            rated: false,
            shuffle: false,
            creator,
            seats,
            imported: None,
        }
    }
}

pub(crate) fn check_may_play(player: &Player, rules: &Rules, rated: bool) -> Result<(), Refusal> {
    if let Some(level) = player.bot {
        hexhall_bots::check_level(rules.kind(), level)
            .or_else(|why| bad_request(format!("`level`: {why}")))?;
    }
    match player.bot {
        Some(_) if rated => bad_request("a bot cannot play in a rated game"),
        None if rated && player.guest => {
            refuse(ErrorCode::Forbidden, "rated games are for registered players; register or log in first")
        }
        _ => Ok(()),
    }
}

fn check_clock(clock: Clock) -> Result<(), Refusal> {
    let fields = match clock {
        Clock::Live { initial, increment, cap, .. } => {
            vec![
                ("initial", initial, 1),
                ("increment", increment, 0),
                ("cap", cap.unwrap_or(initial), initial),
            ]
        }
        Clock::Correspondence { per_move, .. } => vec![("per_move", per_move, 1)],
        _ => return bad_request("`clock`: this server has no such clock"),
    };
    match fields.into_iter().find(|(_, seconds, least)| !(*least..=LONGEST_CLOCK_S).contains(seconds)) {
        Some((name, _, least)) => {
            bad_request(format!("`clock`: `{name}` is from {least} to {LONGEST_CLOCK_S} seconds"))
        }
        None => Ok(()),
    }
}
