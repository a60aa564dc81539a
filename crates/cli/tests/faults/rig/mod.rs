//! The kit, with what only these tests need: a load whose every move is checked, and links that fail.

mod load;
mod observations;
mod proxy;

pub use load::Load;
pub use proxy::{Fault, Proxy};

pub use crate::kit::*;

/// A number that a soak raises through a variable.
pub fn soak(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |text| text.parse().expect(variable))
}
