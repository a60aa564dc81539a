//! Opening a game.

use hexhall_protocol::{Clock, ErrorCode, Player, Refusal, Rules, Timestamp, Uuid, Visibility};
use hexhall_rules::Game;

use crate::command::{Change, GameStart, Origin, Terms};
use crate::context::{Context, GameName};
use crate::limits::Limits;
use crate::refusals::{bad_request, no_such_seat, refuse};
use crate::room::Room;
use crate::stored::{Creation, Entry, Event, Occupant, People};

const LONGEST_CLOCK_S: u32 = 30 * 86_400;
const MOST_PERIODS: u32 = 100;

impl Room {
    /// Opens a game, and starts it if every seat is filled.
    pub fn start(start: &GameStart, cx: &Context<'_>) -> Result<(Self, Change), Refusal> {
        let GameStart { terms, players, reserved, origin } = start;
        let (game, moves) = opening_position(terms, cx.limits)?;
        if players.len().max(reserved.len()) > game.seats().into() {
            return no_such_seat(game.seats());
        }
        let seated: Vec<&Player> = players.iter().chain(reserved).flatten().collect();
        for (index, player) in seated.iter().enumerate() {
            check_may_play(player, &terms.rules, terms.rated)?;
            if player.bot.is_none() && seated[..index].iter().any(|other| other.id == player.id) {
                return bad_request("nobody can have two seats");
            }
        }
        let name = match origin {
            Origin::Rematch { name, .. } | Origin::Tournament { name, .. } => name.clone(),
            Origin::Created(_) | Origin::Seeks => (cx.random.game_name)(cx.now),
        };
        let mut seats = Occupant::of_seats(players);
        seats.resize(game.seats().into(), None);
        let creation = Creation {
            clock: terms.clock,
            visibility: terms.visibility,
            rated: terms.rated,
            shuffle: terms.shuffle,
            reserved: Some(reserved.iter().map(|player| player.as_ref()?.id).collect())
                .filter(|_| reserved.iter().any(Option::is_some))
                .unwrap_or_default(),
            moves,
            event: terms.event.clone(),
            creator_starts: terms.creator_starts,
            tournament: if let Origin::Tournament { id, round, .. } = *origin {
                Some((id, round))
            } else {
                None
            },
            ..Creation::plain(name, game.rules(), origin.creator(), seats)
        };
        let (mut room, mut change) = Self::begin(creation, &People::of(seated), cx.now)?;
        if !terms.creator_starts {
            // Nobody follows it yet. Those who agreed to a rematch are about to, and a tournament waits for nobody.
            room.start_if_full(|_| matches!(origin, Origin::Created(_) | Origin::Seeks), cx, &mut change);
        }
        change.is_sought = matches!(origin, Origin::Seeks);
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
            reserved: Vec::new(),
            moves: Vec::new(),
            event: None,
            creator_starts: false,
            tournament: None,
            imported: None,
        }
    }
}

/// Refuses terms on which no game could start, and otherwise gives the rules in full and the number of seats.
pub fn check_terms(terms: &Terms) -> Result<(Rules, u8), Refusal> {
    opening_position(terms, &Limits::default()).map(|(game, _)| (game.rules(), game.seats()))
}

/// Refuses someone who could not play on these terms.
pub fn check_player(player: &Player, terms: &Terms) -> Result<(), Refusal> {
    check_may_play(player, &terms.rules, terms.rated)
}

/// The game after the terms' moves, and those as a record spells them.
fn opening_position(terms: &Terms, limits: &Limits) -> Result<(Game, Vec<String>), Refusal> {
    let mut game = Game::new(&terms.rules).or_else(|error| bad_request(format!("`rules`: {error}")))?;
    if game.turn().is_none() {
        return bad_request("`rules`: that setup is a game that is already over");
    }
    terms.clock.map_or(Ok(()), check_clock)?;
    if terms.rated && !(terms.rules.is_standard() && terms.moves.is_empty()) {
        return bad_request("a rated game begins from the standard start, and has no passing");
    }
    if terms.moves.len() >= limits.moves as usize {
        return refuse(ErrorCode::TooLarge, format!("`moves`: a game has at most {} entries", limits.moves));
    }
    let mut moves = Vec::with_capacity(terms.moves.len());
    for (ply, text) in terms.moves.iter().enumerate() {
        match game.parse(text).and_then(|mv| game.play(mv).map(|()| mv)) {
            Ok(mv) if mv.leaver().is_none() => moves.push(mv.to_string()),
            Ok(mv) => {
                return refuse(ErrorCode::IllegalMove, format!("`moves`, at ply {ply}: {mv} is not a move"));
            }
            Err(error) => return refuse(ErrorCode::IllegalMove, format!("`moves`, at ply {ply}: {error}")),
        }
    }
    if game.turn().is_none() {
        return bad_request("`moves`: after those the game is over");
    }
    Ok((game, moves))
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
        Clock::Live { overtime: Some(overtime), .. } if !(1..=MOST_PERIODS).contains(&overtime.periods) => {
            return bad_request(format!("`clock`: `periods` is from 1 to {MOST_PERIODS}"));
        }
        Clock::Live { initial, increment, cap, overtime, .. } => vec![
            ("initial", initial, overtime.is_none().into()),
            ("increment", increment, 0),
            ("cap", cap.unwrap_or(initial), initial),
            ("seconds", overtime.map_or(1, |overtime| overtime.seconds), 1),
        ],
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
