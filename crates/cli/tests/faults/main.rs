//! Real `hexhall` processes under real faults: a move that anyone has seen is never lost.
//!
//! The ignored tests start their own Postgres and NATS. docs/contributing/testing.md says how to run them longer.
#![cfg(target_os = "linux")]

/// Makes two tests of each function that takes a database.
macro_rules! on_both_databases {
    ($($test:ident),*) => {
        $(mod $test {
            #[test]
            fn sqlite() {
                super::$test(crate::rig::Database::sqlite());
            }

            #[test]
            #[ignore = "needs Postgres"]
            fn postgres() {
                super::$test(crate::rig::Database::postgres());
            }
        })*
    };
}

mod admin;
mod cluster;
mod crash;
mod files;
#[path = "../kit/mod.rs"]
mod kit;
mod outage;
mod postgres;
mod rig;
mod tournaments;
mod transfer;
