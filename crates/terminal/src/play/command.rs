//! What the user can type.

use hexhall_protocol::{Offer, Seat};

use crate::new_game::move_list;

pub const HELP: [(&str, &str); 19] = [
    ("f6, swap, pass", "a Hex move"),
    ("e2f5, a5a6q", "a Chexs move: from, to, and any promotion"),
    ("moves [CELL]", "the legal moves, or those of one piece"),
    ("board", "the board again"),
    ("clock", "the players and their clocks"),
    ("history", "the moves so far"),
    ("say TEXT", "chat"),
    ("draw, takeback", "offer it, or agree to it"),
    ("abort, rematch", "the same"),
    ("pause, resume", "the same, to stop and start the clocks"),
    ("decline [OFFER]", "turn an offer down, or take yours back"),
    ("resign", "give up"),
    ("claim", "time out a player who has gone"),
    ("plan [MOVES; ...]", "by correspondence: their move, your answer, and so on"),
    ("replace [SEAT [LEVEL]]", "in Chexs: propose who takes over a leaver's seat, or agree"),
    ("bot [LEVEL]", "before the start: seat a built-in bot of level 1 to 5, or 6 in Hex"),
    ("kick SEAT, leave", "before the start: empty a seat, or give yours back"),
    ("start", "start a full game that waits for you, its creator"),
    ("quit", "stop, and keep your seat"),
];

const OFFERS: [(&str, Offer); 7] = [
    ("draw", Offer::Draw),
    ("takeback", Offer::Takeback),
    ("abort", Offer::Abort),
    ("rematch", Offer::Rematch),
    ("pause", Offer::Pause),
    ("resume", Offer::Resume),
    ("replace", Offer::Replace),
];

#[derive(Debug, PartialEq)]
pub enum Command {
    Nothing,
    Move(String),
    Answer(bool),
    Moves(Option<String>),
    Board,
    Clock,
    History,
    Help,
    Say(String),
    Offer(Offer),
    Decline(Option<Offer>),
    Resign,
    Claim,
    Bot(Option<u8>),
    Kick(Seat),
    Leave,
    Start,
    Plan(Vec<Vec<String>>),
    Replace(Seat, Option<u8>),
    Quit,
}

impl Command {
    /// Whatever is no command counts as a move. Chat needs `say`, so a slip is never sent to others.
    pub fn parse(line: &str) -> Result<Self, &'static str> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (word, rest) = (word.strip_prefix('/').unwrap_or(word).to_ascii_lowercase(), rest.trim());
        let offer =
            |word: &str| OFFERS.iter().find(|offer| offer.0.eq_ignore_ascii_case(word)).map(|offer| offer.1);
        let argument = Some(rest).filter(|rest| !rest.is_empty());
        Ok(match (word.as_str(), argument) {
            ("", None) => Self::Nothing,
            ("y" | "yes", None) => Self::Answer(true),
            ("n" | "no", None) => Self::Answer(false),
            ("moves", cell) => Self::Moves(cell.map(str::to_ascii_lowercase)),
            ("board", None) => Self::Board,
            ("clock", None) => Self::Clock,
            ("history", None) => Self::History,
            ("help" | "?", _) => Self::Help,
            ("say", text) => Self::Say(text.ok_or("say what? For example: say good game")?.into()),
            ("decline", None) => Self::Decline(None),
            ("decline", Some(what)) => Self::Decline(Some(
                offer(what)
                    .ok_or("an offer is a draw, takeback, abort, rematch, pause, resume or replace")?,
            )),
            ("resign", None) => Self::Resign,
            ("claim", None) => Self::Claim,
            ("bot", level) => Self::Bot(
                level.map(str::parse).transpose().map_err(|_| "a bot's level is 1 to 5, or 6 in Hex")?,
            ),
            ("kick", _) => Self::Kick(Seat(rest.parse().map_err(|_| "kick needs a seat's number")?)),
            ("start", None) => Self::Start,
            ("plan", _) => {
                Self::Plan(rest.split(';').map(move_list).filter(|line| !line.is_empty()).collect())
            }
            ("replace", Some(numbers)) => {
                let numbers: Result<Vec<u8>, _> = numbers.split_whitespace().map(str::parse).collect();
                match numbers.as_deref() {
                    Ok(&[seat]) => Self::Replace(Seat(seat), None),
                    Ok(&[seat, level]) => Self::Replace(Seat(seat), Some(level)),
                    _ => return Err("replace needs a seat's number, and may have a bot's level"),
                }
            }
            ("leave", None) => Self::Leave,
            ("quit" | "exit", None) => Self::Quit,
            _ => {
                offer(&word).filter(|_| rest.is_empty()).map_or_else(|| Self::Move(line.into()), Self::Offer)
            }
        })
    }
}

pub fn offer_name(what: Offer) -> &'static str {
    OFFERS.iter().find(|offer| offer.1 == what).map_or("something new", |offer| offer.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_ignore_case_and_a_sentence_is_never_one() {
        for (line, command) in [
            (" RESIGN\r\n", Command::Resign),
            ("/say  Good Game ", Command::Say("Good Game".into())),
            ("decline Draw", Command::Decline(Some(Offer::Draw))),
            ("takeback", Command::Offer(Offer::Takeback)),
            ("bot 2", Command::Bot(Some(2))),
            ("e2 f5", Command::Move("e2 f5".into())),
            ("resign already!", Command::Move("resign already!".into())),
            ("draw or not", Command::Move("draw or not".into())),
        ] {
            assert_eq!(Command::parse(line), Ok(command));
        }
        for line in ["say", "kick", "kick ann", "bot best", "decline tea"] {
            assert!(Command::parse(line).is_err(), "{line}");
        }
    }
}
