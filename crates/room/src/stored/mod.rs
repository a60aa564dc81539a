//! The stored formats: events, summaries and the words in columns. Whatever a release wrote must stay readable,
//! so a field may be added with a default, and nothing may be renamed or removed.

mod damage;
mod event;
mod form;
mod notes;
mod people;
mod summary;
mod terms;

pub use damage::Damage;
pub use event::Entry;
pub(crate) use event::{Creation, Event, ImportedRecord};
pub(crate) use form::HasForm;
pub use form::Word;
pub(crate) use notes::StoredNotes;
pub(crate) use people::Occupant;
pub use people::People;
pub use summary::{read_summary, write_summary};
pub use terms::{read_terms, write_terms};
