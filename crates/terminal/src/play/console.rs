//! Lines in and text out: through a line editor at a terminal, plainly through pipes.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::thread;

use anyhow::{Context, Result};
use rustyline_async::{Readline, ReadlineEvent, SharedWriter};
use tokio::sync::mpsc;

use crate::text::Text;

/// The rest of a longer piped line is dropped.
const LONGEST_LINE: u64 = 4096;

pub enum Console {
    Editor(Box<Editor>),
    Plain(mpsc::Receiver<String>),
}

/// Prints above the line being typed. Dropping it puts the terminal back in its usual mode.
pub struct Editor {
    readline: Readline,
    writer: SharedWriter,
    prompt: String,
}

impl Console {
    pub fn open() -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        if io::stdin().is_terminal()
            && io::stdout().is_terminal()
            && !is_dumb
            && let Ok((mut readline, writer)) = Readline::new(String::new())
        {
            // A line is echoed on Enter, but not on Ctrl-C.
            readline.should_print_line_on(true, false);
            return Self::Editor(Box::new(Editor { readline, writer, prompt: String::new() }));
        }
        let (sender, lines) = mpsc::channel(1);
        // Unlike tokio's standard input, a plain thread does not hold up the program's exit.
        thread::spawn(move || read_plainly(&sender));
        Self::Plain(lines)
    }

    /// Whether lines come from a file or a pipe, and so perhaps ahead of their turn.
    pub fn is_scripted(&self) -> bool {
        !io::stdin().is_terminal()
    }

    /// `None` at the end of input. Cancel safe.
    pub async fn read(&mut self) -> Option<String> {
        match self {
            Self::Plain(lines) => lines.recv().await,
            Self::Editor(editor) => match editor.readline.readline().await {
                Ok(ReadlineEvent::Line(line)) => {
                    editor.readline.add_history_entry(line.clone());
                    Some(line)
                }
                _ => Some("quit".into()),
            },
        }
    }

    /// Only an editor shows the `prompt`.
    pub fn print(&mut self, text: &Text, prompt: &str) -> Result<()> {
        let Self::Editor(editor) = self else { return print(text) };
        if !text.is_empty() {
            editor.writer.write_all(text.render(wants_colour()).as_bytes())?;
            editor.readline.flush()?;
        }
        if !text.is_empty() || editor.prompt != prompt {
            editor.prompt = prompt.into();
            editor.readline.update_prompt(prompt)?;
        }
        Ok(())
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        // This wipes the prompt.
        let _ = self.readline.flush();
    }
}

fn read_plainly(lines: &mpsc::Sender<String>) -> io::Result<()> {
    let mut input = io::stdin().lock();
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 == LONGEST_LINE
            && !line.ends_with(b"\n")
        {
            input.skip_until(b'\n')?;
        }
        let text = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').to_owned();
        if line.is_empty() || lines.blocking_send(text).is_err() {
            return Ok(());
        }
    }
}

pub fn print(text: &Text) -> Result<()> {
    io::stdout().write_all(text.render(wants_colour()).as_bytes()).context("cannot write to standard output")
}

/// Heeds `NO_COLOR`, `CLICOLOR_FORCE` and `TERM`, and whether the output is a terminal.
fn wants_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}
