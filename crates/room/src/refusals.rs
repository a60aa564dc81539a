//! The refusals that several commands share.

use hexhall_protocol::{ErrorCode, Refusal};

pub(crate) fn refuse<T>(code: ErrorCode, why: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::new(code, why))
}

pub(crate) fn bad_request<T>(why: impl Into<String>) -> Result<T, Refusal> {
    refuse(ErrorCode::BadRequest, why)
}

pub(crate) fn game_over<T>() -> Result<T, Refusal> {
    refuse(ErrorCode::GameOver, "the game is over")
}

pub(crate) fn no_such_seat<T>(seats: u8) -> Result<T, Refusal> {
    bad_request(format!("`seat`: this game has seats 0 to {}", seats - 1))
}
