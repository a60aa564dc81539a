use derive_new::new;
use hexhall_rules::{Rules, Seat};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{Clock, ErrorCode, Offer, Refusal, Start, UniqueKeys, Visibility};

/// What a client asks on a WebSocket.
///
/// `game` is a game's id or code. Left out, it is the game this socket last created or joined.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Request {
    /// Become a new guest called `name`, or come back with a `token`. A new guest of a private server
    /// needs its `key`.
    #[non_exhaustive]
    Hello { name: Option<String>, token: Option<String>, key: Option<String> },
    /// Open a game and follow it. Unless `players` says otherwise, take a seat in it.
    Create(NewGame),
    /// Take `seat`, or the one that is kept for you, or the lowest free one, and follow the game. Someone already seated only follows.
    #[non_exhaustive]
    Join { game: Option<String>, seat: Option<Seat> },
    /// Give a seat back before the start. The creator's leaving aborts the game, as does an invitee's, which declines.
    #[non_exhaustive]
    Leave { game: Option<String> },
    /// As the creator, empty a seat before the start, and keep it for nobody.
    #[non_exhaustive]
    Kick { game: Option<String>, seat: Seat },
    /// As the creator, start a full game whose `start` is `creator`.
    #[non_exhaustive]
    Start { game: Option<String> },
    /// Wait to be paired with others who seek the same terms, until `unseek` or until the socket closes. It
    /// replaces any other seek of yours. A `started` notice names the game.
    #[non_exhaustive]
    Seek {
        rules: Rules,
        clock: Option<Clock>,
        #[serde(default)]
        rated: bool,
    },
    /// Stop seeking.
    #[non_exhaustive]
    Unseek {},
    /// Follow a game without taking a seat.
    #[non_exhaustive]
    Watch { game: Option<String> },
    /// Stop following a game.
    #[non_exhaustive]
    Unwatch { game: Option<String> },
    /// Play a move. `ply` is how many entries the record had when it was chosen, which makes a resend
    /// safe; `seq`, the last event seen by then, keeps it safe across a takeback. A costly move needs `confirm`.
    #[non_exhaustive]
    Move {
        game: Option<String>,
        #[serde(rename = "move")]
        text: String,
        ply: Option<u32>,
        seq: Option<u32>,
        #[serde(default)]
        confirm: bool,
    },
    /// Set your conditional moves, in a correspondence game with two seats in. Each of `lines` has a move of the
    /// rival's, your answer, and so on, from `ply`. They replace your earlier ones.
    #[non_exhaustive]
    Plan { game: Option<String>, ply: Option<u32>, lines: Vec<Vec<String>> },
    /// In unrated Chexs, propose that a `seat` whose player has left be taken over: by a built-in bot of `level`
    /// if you are playing, and otherwise by you. The others agree with the offer `replace`.
    #[non_exhaustive]
    Replace { game: Option<String>, seat: Seat, level: Option<u8> },
    /// Give up.
    #[non_exhaustive]
    Resign { game: Option<String> },
    /// Make an offer, or agree to one.
    #[non_exhaustive]
    Offer { game: Option<String>, what: Offer },
    /// Turn an offer down, or take it back.
    #[non_exhaustive]
    Decline { game: Option<String>, what: Offer },
    /// Ask to time out the seat on turn, whose player has gone.
    #[non_exhaustive]
    Claim { game: Option<String> },
    /// Say something.
    #[non_exhaustive]
    Chat { game: Option<String>, text: String },
    /// As the creator, seat a built-in bot of `level` 1 to 6 in Hex, or 1 to 5 in Chexs (default 3).
    #[non_exhaustive]
    AddBot { game: Option<String>, level: Option<u8>, seat: Option<Seat> },
    /// Start (the default) or stop following the list of open games.
    #[non_exhaustive]
    Lobby { follow: Option<bool> },
    /// Get your notices after number `after`, and from then on each new one.
    #[non_exhaustive]
    Inbox { after: Option<u64> },
    /// Do nothing; with an `id`, this proves the connection.
    #[non_exhaustive]
    Ping {},
}

/// The options of a new game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NewGame {
    /// Which game, and its options.
    pub rules: Rules,
    /// Untimed unless given.
    #[new(default)]
    pub clock: Option<Clock>,
    /// Public unless given.
    #[new(default)]
    pub visibility: Option<Visibility>,
    /// Whether the result changes ratings.
    #[serde(default)]
    #[new(default)]
    pub rated: bool,
    /// The creator's seat: 0 unless given.
    #[new(default)]
    pub seat: Option<Seat>,
    /// Whether the seats are dealt at random at the start.
    #[serde(default)]
    #[new(default)]
    pub shuffle: bool,
    /// A repeat with the same nonce gives the same game.
    #[new(default)]
    pub nonce: Option<String>,
    /// For each seat, whom it is for, or null for anyone. The creator need not be among them.
    #[new(default)]
    pub players: Option<Vec<Option<Invitee>>>,
    /// Moves that are played already: a set opening or a handicap. Not in a rated game.
    #[new(default)]
    pub moves: Option<Vec<String>>,
    /// A label of up to 100 characters, which shows in `info`.
    #[new(default)]
    pub event: Option<String>,
    /// `full` unless given.
    #[new(default)]
    pub start: Option<Start>,
}

/// Whom a seat is for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a player's id or registered name, {\"bot\":3}, or null"
)]
#[non_exhaustive]
pub enum Invitee {
    /// The player with this id or registered name.
    Player(String),
    /// A built-in bot.
    Bot {
        /// Its level.
        bot: u8,
    },
}

/// A client's label for a request, which the answer repeats.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(untagged)]
pub enum RequestId {
    /// Any JSON number.
    #[cfg_attr(feature = "schema", schema(value_type = f64))]
    Number(serde_json::Number),
    /// Any string.
    Text(String),
}

impl From<u64> for RequestId {
    fn from(number: u64) -> Self {
        Self::Number(number.into())
    }
}

/// One frame from a client.
#[derive(Debug, Clone, PartialEq)]
pub struct Envelope {
    /// With an id, the request gets exactly one `ok` or `error`.
    pub id: Option<RequestId>,
    /// What is asked.
    pub request: Request,
}

impl Envelope {
    /// Reads a frame. A refusal names the field at fault, and comes with the frame's id if it has one.
    pub fn parse(frame: &str) -> Result<Self, (Option<RequestId>, Refusal)> {
        let refuse = |id, why: String| (id, Refusal::new(ErrorCode::BadRequest, shorten(why)));
        let mut fields: Map<String, Value> = match serde_json::from_str(frame) {
            Ok(UniqueKeys(Value::Object(fields))) => fields,
            Ok(_) => return Err(refuse(None, "a request is a JSON object with a `type`".into())),
            Err(error) if error.is_data() => return Err(refuse(None, error.to_string())),
            Err(error) => return Err(refuse(None, format!("that is not JSON: {error}"))),
        };
        let id = match fields.remove("id") {
            None | Some(Value::Null) => None,
            Some(Value::Number(number)) => Some(RequestId::Number(number)),
            Some(Value::String(text)) => Some(RequestId::Text(text)),
            Some(_) => return Err(refuse(None, "`id` must be a number or a string".into())),
        };
        if !fields.get("type").is_some_and(Value::is_string) {
            return Err(refuse(id, "a request needs a `type`, which is a string".into()));
        }
        match Request::deserialize(&fields) {
            Ok(request) => Ok(Self { id, request }),
            Err(error) => Err(refuse(id, blame(fields, error.to_string()))),
        }
    }

    /// The frame to send, without the fields that are not set.
    pub fn to_json(&self) -> String {
        let mut value = serde_json::to_value(&self.request).unwrap_or_default();
        if let Some(fields) = value.as_object_mut() {
            fields.insert("id".into(), serde_json::to_value(&self.id).unwrap_or_default());
            fields.retain(|_, value| !value.is_null());
        }
        value.to_string()
    }
}

/// Serde forgets which field it is in inside a tagged enum, so this drops fields in the order they
/// are read until the error changes.
fn blame(mut fields: Map<String, Value>, error: String) -> String {
    let error_of = |fields: &Map<String, Value>| Request::deserialize(fields).err().map(|e| e.to_string());
    let only_type = fields.get_key_value("type").map(|(key, value)| (key.clone(), value.clone()));
    if error.starts_with("unknown variant")
        && error_of(&only_type.into_iter().collect()).as_ref() == Some(&error)
    {
        return format!("`type`: {error}");
    }
    let names: Vec<String> = fields.keys().filter(|name| *name != "type").take(16).cloned().collect();
    for name in names {
        fields.remove(&name);
        if error_of(&fields).as_ref() != Some(&error) {
            return if error.contains(&format!("field `{name}`")) {
                error
            } else {
                format!("`{name}`: {error}")
            };
        }
    }
    error
}

fn shorten(mut text: String) -> String {
    if let Some((end, _)) = text.char_indices().nth(400) {
        text.truncate(end);
        text.push('…');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_names_the_cause() {
        for (frame, cause) in [
            ("{", "not JSON"),
            ("[]", "JSON object"),
            (
                r#"{"type":"create","visibility":"unlisted","visibility":"public"}"#,
                "`visibility` is given twice",
            ),
            (r#"{"type":"create","rules":{"kind":"hex","size":5,"size":7}}"#, "`size` is given twice"),
            ("{}", "`type`"),
            (r#"{"type":3}"#, "`type`"),
            (r#"{"type":"dance"}"#, "`type`: unknown variant `dance`"),
            (r#"{"type":"ping","id":[]}"#, "`id`"),
            (r#"{"type":"ping","loud":true}"#, "unknown field `loud`"),
            (r#"{"type":"move"}"#, "missing field `move`"),
            (r#"{"type":"move","move":"a1","ply":"one"}"#, "`ply`: invalid type"),
            (r#"{"type":"offer","what":"tea"}"#, "`what`: unknown variant `tea`"),
            (r#"{"type":"offer","what":"unknown"}"#, "`what`: unknown variant `unknown`"),
            (r#"{"type":"create","rules":{"kind":"unknown"}}"#, "`rules`: unknown variant `unknown`"),
            (r#"{"type":"create","rules":{"kind":"hex"},"rate":true}"#, "unknown field `rate`"),
            (r#"{"type":"create","rules":{"kind":"hex","colour":1}}"#, "`rules`: unknown field `colour`"),
            (r#"{"type":"create","rules":{"kind":"hex"},"clock":{"initial":5,"x":1}}"#, "`clock`: expected"),
        ] {
            let (_, refusal) = Envelope::parse(frame).unwrap_err();
            assert!(refusal.message.contains(cause), "{frame}: {refusal}");
        }
    }

    #[test]
    fn a_refusal_keeps_the_id() {
        assert_eq!(Envelope::parse(r#"{"type":"dance","id":4}"#).unwrap_err().0, Some(4.into()));
    }

    #[test]
    fn a_frame_round_trips_without_unset_fields() {
        let envelope = Envelope { id: Some(1.into()), request: Request::Resign { game: None } };
        assert_eq!(envelope.to_json(), r#"{"id":1,"type":"resign"}"#);
        assert_eq!(Envelope::parse(&envelope.to_json()), Ok(envelope));
    }
}
