//! The terminal client and the bridge to GTP engines. Internal to Hexhall: nothing here is promised.

pub mod bridge;
mod describe;
mod new_game;
pub mod play;
mod server;
mod text;
mod tokens;

#[cfg(test)]
mod tests {
    use clap::{Args, Command};

    #[test]
    fn options_that_would_be_ignored_are_refused() {
        let play = crate::play::Args::augment_args(Command::new("play"));
        let bridge = crate::bridge::Args::augment_args(Command::new("bridge"));
        for (command, line, is_valid) in [
            (&play, "", true),
            (&play, "CODE --watch --name ann", true),
            (&play, "--chexs 3 --bot 1,2 --clock 5+3 --seat 2", true),
            (&play, "--watch", false),
            (&play, "CODE --size 5", false),
            (&play, "CODE --chexs 2", false),
            (&play, "--chexs 2 --size 5", false),
            (&play, "--chexs 2 --setup file", false),
            (&bridge, "CODE --move-time 2 -- mohex --quiet", true),
            (&bridge, "--size 9 --bot 1 -- mohex", true),
            (&bridge, "CODE", false),
        ] {
            let words = ["hexhall"].into_iter().chain(line.split_whitespace());
            assert_eq!(command.clone().try_get_matches_from(words).is_ok(), is_valid, "{line}");
        }
    }
}
