//! The stored form of each wire type, so that a change to the wire cannot change the disk. A field takes it
//! with `#[serde(with = "form")]`. Seats are stored as numbers, and times as RFC 3339.

use std::borrow::Cow;
use std::collections::BTreeMap;

use hexhall_protocol::{
    Abort, AbortReason, Channel, Clock, Kind, NoticeKind, Offer, Outcome, Overtime, Rules, Seat, Source,
    Speed, Status, Visibility,
};
use hexhall_rules::{ArmyPosition, ChexsPosition, ChexsRules, HexRules, Piece, Reason, Swap};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) trait HasForm: Sized {
    type Form: Serialize + DeserializeOwned;

    /// `None` for a value that has no stored form yet.
    fn to_form(&self) -> Option<Self::Form>;

    fn from_form(form: Self::Form) -> Option<Self>;
}

pub(super) fn serialize<T: HasForm, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
    let form = value.to_form();
    debug_assert!(form.is_some(), "a {} has no stored form", std::any::type_name::<T>());
    form.serialize(to)
}

pub(super) fn deserialize<'de, T: HasForm, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    T::from_form(T::Form::deserialize(from)?).ok_or_else(|| D::Error::custom("it has an unknown word"))
}

impl<T: HasForm> HasForm for Option<T> {
    type Form = Option<T::Form>;

    fn to_form(&self) -> Option<Self::Form> {
        self.as_ref().map_or(Some(None), |value| value.to_form().map(Some))
    }

    fn from_form(form: Self::Form) -> Option<Self> {
        form.map_or(Some(None), |form| T::from_form(form).map(Some))
    }
}

/// A value that is stored as a word.
pub trait Word: Copy + PartialEq + 'static {
    /// Every value that can be stored.
    const WORDS: &[(Self, &str)];

    /// Its word, or one that no stored value has.
    fn word(self) -> &'static str {
        Self::WORDS.iter().find(|(value, _)| *value == self).map_or("", |(_, word)| word)
    }

    /// The value that is stored as this word.
    fn from_word(stored: &str) -> Option<Self> {
        Self::WORDS.iter().find(|(_, word)| *word == stored).map(|(value, _)| *value)
    }
}

macro_rules! words {
    ($($name:ident { $($variant:ident: $word:literal),* })*) => {$(
        impl Word for $name {
            const WORDS: &[(Self, &str)] = &[$((Self::$variant, $word)),*];
        }

        impl HasForm for $name {
            type Form = Cow<'static, str>;

            fn to_form(&self) -> Option<Self::Form> {
                Some(self.word()).filter(|word| !word.is_empty()).map(Cow::from)
            }

            fn from_form(form: Self::Form) -> Option<Self> {
                Self::from_word(&form)
            }
        }
    )*};
}

words! {
    AbortReason {
        Agreement: "agreement", Cancelled: "cancelled", NoMove: "no_move", Expired: "expired", Idle: "idle",
        MoveLimit: "move_limit", Declined: "declined", Moderator: "moderator"
    }
    Channel { Players: "players", Watchers: "watchers" }
    Kind { Hex: "hex", Chexs: "chexs" }
    NoticeKind {
        Invited: "invited", Declined: "declined", Started: "started", YourTurn: "your_turn", Offer: "offer",
        Ended: "ended", Tournament: "tournament", Account: "account", Report: "report"
    }
    Offer {
        Draw: "draw", Takeback: "takeback", Abort: "abort", Rematch: "rematch", Pause: "pause", Resume: "resume",
        Replace: "replace"
    }
    Piece { King: "K", Queen: "Q", Rook: "R", Bishop: "B", Knight: "N", Pawn: "P" }
    Reason {
        Connection: "connection", Mate: "mate", Resignation: "resignation", Timeout: "timeout", Forfeit: "forfeit",
        Stalemate: "stalemate", BareKings: "bare_kings", Repetition: "repetition", NoProgress: "no_progress",
        Agreement: "agreement", MoveLimit: "move_limit", Unknown: "unknown"
    }
    Source { Played: "played", Imported: "imported" }
    Speed { Bullet: "bullet", Blitz: "blitz", Rapid: "rapid", Classical: "classical", Correspondence: "correspondence" }
    Status { Waiting: "waiting", Playing: "playing", Finished: "finished", Aborted: "aborted" }
    Swap { Pieces: "pieces", Sides: "sides", None: "none" }
    Visibility { Public: "public", Unlisted: "unlisted" }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum ClockForm {
    Live {
        initial: u32,
        increment: u32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        cap: Option<u32>,
        /// The periods, and the seconds of each.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        overtime: Option<(u32, u32)>,
    },
    Correspondence {
        per_move: u32,
    },
}

impl HasForm for Clock {
    type Form = ClockForm;

    fn to_form(&self) -> Option<ClockForm> {
        match *self {
            Self::Live { initial, increment, cap, overtime, .. } => {
                let overtime = overtime.map(|overtime| (overtime.periods, overtime.seconds));
                Some(ClockForm::Live { initial, increment, cap, overtime })
            }
            Self::Correspondence { per_move, .. } => Some(ClockForm::Correspondence { per_move }),
            _ => None,
        }
    }

    fn from_form(form: ClockForm) -> Option<Self> {
        Some(match form {
            ClockForm::Live { initial, increment, cap, overtime } => Self::new_live(initial, increment)
                .capped(cap)
                .with_overtime(overtime.map(|(periods, seconds)| Overtime::new(periods, seconds))),
            ClockForm::Correspondence { per_move } => Self::new_correspondence(per_move),
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct AbortForm {
    #[serde(with = "self")]
    reason: AbortReason,
    seat: Option<Seat>,
}

impl HasForm for Abort {
    type Form = AbortForm;

    fn to_form(&self) -> Option<AbortForm> {
        Some(AbortForm { reason: self.reason, seat: self.seat })
    }

    fn from_form(form: AbortForm) -> Option<Self> {
        Some(Self::new(form.reason, form.seat))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct OutcomeForm {
    #[serde(with = "self")]
    reason: Reason,
    winner: Option<Seat>,
    ranks: Vec<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    path: Option<Vec<String>>,
}

impl HasForm for Outcome {
    type Form = OutcomeForm;

    fn to_form(&self) -> Option<OutcomeForm> {
        let Self { reason, winner, ranks, path, .. } = self.clone();
        Some(OutcomeForm { reason, winner, ranks, path })
    }

    fn from_form(form: OutcomeForm) -> Option<Self> {
        Some(Self::new(form.reason, form.winner, form.ranks, form.path))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum RulesForm {
    Hex {
        size: u8,
        #[serde(with = "self")]
        swap: Swap,
        pass: bool,
    },
    Chexs {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        players: Option<u8>,
        #[serde(default, with = "self", skip_serializing_if = "Option::is_none")]
        setup: Option<ChexsPosition>,
    },
}

impl HasForm for Rules {
    type Form = RulesForm;

    fn to_form(&self) -> Option<RulesForm> {
        match self.clone() {
            Self::Hex(HexRules { size, swap, pass, .. }) => Some(RulesForm::Hex { size, swap, pass }),
            Self::Chexs(ChexsRules { players, setup, .. }) => Some(RulesForm::Chexs { players, setup }),
            _ => None,
        }
    }

    fn from_form(form: RulesForm) -> Option<Self> {
        Some(match form {
            RulesForm::Hex { size, swap, pass } => Self::Hex(HexRules::new(size, swap, pass)),
            RulesForm::Chexs { players, setup } => Self::Chexs(ChexsRules::new(players, setup)),
        })
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SetupForm {
    turn: Option<Seat>,
    quiet: u16,
    armies: Vec<ArmyForm>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct ArmyForm {
    owner: Option<Seat>,
    pieces: BTreeMap<String, Cow<'static, str>>,
    unmoved: Vec<String>,
    double_stepped: Option<String>,
    checked_by: Vec<Seat>,
    contested: bool,
}

impl HasForm for ChexsPosition {
    type Form = SetupForm;

    fn to_form(&self) -> Option<SetupForm> {
        let army = |army: &ArmyPosition| {
            let ArmyPosition { owner, pieces, unmoved, double_stepped, checked_by, contested, .. } =
                army.clone();
            let pieces = pieces.into_iter().map(|(cell, piece)| (cell, piece.word().into())).collect();
            ArmyForm { owner, pieces, unmoved, double_stepped, checked_by, contested }
        };
        Some(SetupForm { turn: self.turn, quiet: self.quiet, armies: self.armies.iter().map(army).collect() })
    }

    fn from_form(form: SetupForm) -> Option<Self> {
        let army = |army: ArmyForm| {
            let pieces = army.pieces.into_iter().map(|(cell, piece)| Some((cell, Piece::from_form(piece)?)));
            let pieces = pieces.collect::<Option<_>>()?;
            Some(ArmyPosition::new(
                army.owner,
                pieces,
                army.unmoved,
                army.double_stepped,
                army.checked_by,
                army.contested,
            ))
        };
        Some(
            Self::new(form.turn, form.quiet, form.armies.into_iter().map(army).collect::<Option<_>>()?)
                .without_repeats(),
        )
    }
}
