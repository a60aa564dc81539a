//! The Hex bot as a Go Text Protocol (GTP) engine, for HexGui and other front ends.

mod analysis;
mod clock;
mod level_six;
mod session;

use std::io::{self, BufRead, Read, Write};
use std::time::Duration;

use anyhow::ensure;

use crate::level::Level;
use session::Session;

/// Longer lines are refused unread.
const LONGEST_LINE: u64 = 4096;

/// Speak GTP for the built-in Hex bot on standard input and output
#[derive(Debug, clap::Args)]
pub struct Args {
    /// How strongly to play, from 1 to 6
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=i64::from(Level::HIGHEST)))]
    level: u8,
    /// Play by the swap rule: open with a fair move, and answer a strong one with swap-pieces
    #[arg(long)]
    swap: bool,
    /// Play the same moves each time, unless time runs short [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// Level 6: think for at most this long a move, however many simulations that makes
    #[arg(long, value_name = "SECONDS", value_parser = parse_time)]
    time: Option<Duration>,
    /// Level 6: search on this many threads [default: 1]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=64))]
    threads: Option<u8>,
    /// Level 6: think on the opponent's time too
    #[arg(long)]
    ponder: bool,
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 3600")
}

/// Answers commands until `quit` or the end of input.
pub fn run(args: Args) -> anyhow::Result<()> {
    let has_engine_flags = args.time.is_some() || args.threads.is_some() || args.ponder;
    ensure!(
        args.level == Level::HIGHEST || !has_engine_flags,
        "--time, --threads and --ponder need --level 6"
    );
    match serve(&args, io::stdin().lock(), io::stdout().lock()) {
        // A front end may close the pipe without waiting for the last answer.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}

/// The same, on any pair of streams.
pub fn serve(args: &Args, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut session = Session::new(args);
    loop {
        let mut line = Vec::new();
        let length = session.while_idle(|| input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line))?;
        if length == 0 {
            return Ok(());
        }
        let is_cut = length as u64 == LONGEST_LINE && !line.ends_with(b"\n");
        if is_cut {
            input.skip_until(b'\n')?;
        }
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        let words: Vec<&str> = line.split('#').next().unwrap_or_default().split_whitespace().collect();
        let (id, words) = match words.split_first() {
            Some((id, rest)) if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
            Some(_) => ("", &words[..]),
            None => continue,
        };
        match if is_cut { Err("line too long".into()) } else { session.answer(words) } {
            Ok(answer) => write!(output, "={id} {answer}\n\n")?,
            Err(fault) => write!(output, "?{id} {fault}\n\n")?,
        }
        output.flush()?;
        if !is_cut && words == ["quit"] {
            return Ok(());
        }
    }
}
