//! The two promises: what a release stored still opens, and what its manual showed still works.
//!
//! Each release has a folder here, which is never edited. `docs/contributing/testing.md` says how to add one.
#![cfg(target_os = "linux")]

#[path = "../kit/mod.rs"]
mod kit;
mod manual;
mod stored;

use std::path::{Path, PathBuf};

use serde_json::Value;

fn kept(release: &str, file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(release).join(file)
}

fn read(release: &str, file: &str) -> String {
    std::fs::read_to_string(kept(release, file)).unwrap()
}

/// Whether `today` says all that `released` did. JSON may gain fields, and `"…"` stands for any value.
fn includes(today: &Value, released: &Value) -> bool {
    match (today, released) {
        (Value::Object(today), Value::Object(released)) => {
            released.iter().all(|(name, value)| today.get(name).is_some_and(|today| includes(today, value)))
        }
        (Value::Array(today), Value::Array(released)) => {
            today.len() == released.len() && today.iter().zip(released).all(|(a, b)| includes(a, b))
        }
        _ => released == "…" || today == released,
    }
}
