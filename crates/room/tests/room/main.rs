//! Rooms on made-up time.

mod arranged;
mod clocks;
mod fairness;
mod offers;
mod play;
mod seats;
mod sim;
mod simulation;
mod stored;
