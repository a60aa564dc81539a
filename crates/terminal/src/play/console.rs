//! Lines in and text out: through a line editor at a terminal, plainly through pipes.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::thread;

use anyhow::{Context, Result};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor, ExternalPrinter};
use tokio::sync::{mpsc, oneshot};

use super::command::Command;
use crate::text::{PLAIN, Text};

/// The rest of a longer piped line is dropped.
const LONGEST_LINE: u64 = 4096;

pub struct Console {
    lines: mpsc::Receiver<String>,
    editor: Option<Editor>,
}

struct Editor {
    /// Prints above the line being typed.
    printer: Box<dyn ExternalPrinter + Send>,
    /// Closes when the terminal is back in its usual mode.
    done: oneshot::Receiver<()>,
}

impl Console {
    pub fn open() -> Self {
        let (sender, lines) = mpsc::channel(1);
        let editor = Editor::start(sender.clone());
        if editor.is_none() {
            // Unlike tokio's standard input, a plain thread does not hold up the program's exit.
            thread::spawn(move || read_plainly(&sender));
        }
        Self { lines, editor }
    }

    /// Whether lines come from a file or a pipe, and so perhaps ahead of their turn.
    pub fn is_scripted(&self) -> bool {
        !io::stdin().is_terminal()
    }

    /// `None` at the end of input. Cancel safe.
    pub async fn read(&mut self) -> Option<String> {
        self.lines.recv().await
    }

    pub fn print(&mut self, text: &Text) -> Result<()> {
        let Some(editor) = self.editor.as_mut().filter(|_| !text.is_empty()) else { return print(text) };
        // The printer fails once the user has quit.
        editor.printer.print(text.render(wants_colour())).or_else(|_| print(text))
    }

    /// The editor gives the terminal back only at the end of a line, so this may have to ask for one.
    pub async fn close(mut self, failure: Option<&anyhow::Error>) {
        self.lines.close();
        if let Some(error) = failure.filter(|_| self.editor.is_some()) {
            let _ = self.print(Text::default().line(PLAIN, format_args!("{error:#}. Press Enter to leave.")));
        }
        if let Some(editor) = self.editor {
            let _ = editor.done.await;
        }
    }
}

impl Editor {
    fn start(lines: mpsc::Sender<String>) -> Option<Self> {
        let mut editor = DefaultEditor::with_config(Config::builder().auto_add_history(true).build()).ok()?;
        let printer = Box::new(editor.create_external_printer().ok()?);
        let (running, done) = oneshot::channel::<()>();
        thread::spawn(move || {
            let _running = running;
            loop {
                let line = match editor.readline("> ") {
                    Err(ReadlineError::Signal(_)) => continue,
                    line => line.unwrap_or_else(|_| "quit".into()),
                };
                let is_last = Command::parse(&line) == Ok(Command::Quit);
                if lines.blocking_send(line).is_err() || is_last {
                    return;
                }
            }
        });
        Some(Self { printer, done })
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
