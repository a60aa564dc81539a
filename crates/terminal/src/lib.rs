//! The terminal client, the bridge to GTP engines, and matches between them. Internal to Hexhall: nothing here is promised.

pub mod bridge;
mod describe;
mod engine;
pub mod engine_match;
pub mod login;
mod new_game;
pub mod play;
mod server;
mod small_file;
mod stop;
mod text;
mod time_left;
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
            (&bridge, "--stay --games 4 --sizes 9-13,19 --speeds blitz --only rated -- mohex", true),
            (&bridge, "--stay --sizes 13-9 -- mohex", false),
            (&bridge, "--stay --size 9 -- mohex", false),
            (&bridge, "CODE --stay -- mohex", false),
            (&bridge, "--sizes 9 -- mohex", false),
            (&bridge, "--games 3 -- mohex", false),
            (&play, "--clock 0 --overtime 3x30s", true),
            (&play, "--overtime 3x30s", false),
            (&play, "--seek --chexs 3 --clock 5+3 --cap 5 --rated", true),
            (&play, "--seek --invite bob", false),
            (&play, "CODE --seek", false),
            (&play, "--decline", false),
        ] {
            let words = ["hexhall"].into_iter().chain(line.split_whitespace());
            assert_eq!(command.clone().try_get_matches_from(words).is_ok(), is_valid, "{line}");
        }
    }
}
