//! The bots' command-line tools without the server, which builds much faster while tuning.

use clap::Parser;
use hexhall_bots::{arena, engine, perft};

#[derive(Parser)]
enum Tool {
    Arena(arena::Args),
    Engine(engine::Args),
    Perft(perft::Args),
}

fn main() -> anyhow::Result<()> {
    match Tool::parse() {
        Tool::Arena(args) => arena::run(args),
        Tool::Engine(args) => engine::run(args),
        Tool::Perft(args) => perft::run(args),
    }
}
