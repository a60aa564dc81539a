//! The `hexhall` command.

fn main() {}
