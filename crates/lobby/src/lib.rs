//! The rooms that are in memory. Internal to Hexhall: nothing here is promised to other programs.
//!
//! [`Rooms`] loads a room, commits what it decides, and only then tells its followers. A [`Subscriber`] is what
//! one socket follows. The tasks in `background` do what must happen without anyone asking.

mod background;
mod bus;
mod clock;
mod deadlines;
mod error;
mod fan_out;
mod feed;
mod heartbeat;
pub mod naming;
mod pool;
mod presence;
mod rooms;
pub mod rows;
mod send_queue;
mod slot;
mod subscriber;
mod supervisor;

pub use clock::WallClock;
pub use error::{Error, StartError, refuse};
pub use pool::Pool;
pub use rooms::{CommitHook, Rooms, Settings, Step};
pub use send_queue::{CloseReason, SendQueue};
pub use subscriber::Subscriber;
pub use supervisor::Supervisor;
