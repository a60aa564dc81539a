//! Styled text. All output passes through here, so nothing that others wrote can drive the terminal.

use std::fmt::Display;
use std::io::Write;

use anstyle::Style;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();

/// Lines of styled spans.
#[derive(Debug, Default)]
pub struct Text(Vec<Vec<(Style, String)>>);

impl Text {
    /// Starts a line.
    pub fn line(&mut self, style: Style, text: impl Display) -> &mut Self {
        self.0.push(Vec::new());
        self.add(style, text)
    }

    /// Adds to the last line.
    pub fn add(&mut self, style: Style, text: impl Display) -> &mut Self {
        match self.0.last_mut() {
            Some(line) => line.push((style, clean(text))),
            None => return self.line(style, text),
        }
        self
    }

    /// Adds words on as many lines as keep them under 80 columns.
    pub fn wrapped(&mut self, words: impl IntoIterator<Item = impl Display>) -> &mut Self {
        for word in words {
            let word = format!(" {word}");
            let used: usize = self.0.last().into_iter().flatten().map(|(_, span)| span.chars().count()).sum();
            if used + word.len() >= 80 {
                self.line(PLAIN, " ");
            }
            self.add(PLAIN, word);
        }
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn render(&self, colour: bool) -> String {
        let mut out = String::new();
        for line in &self.0 {
            for (style, span) in line {
                let style = if colour { *style } else { PLAIN };
                out.push_str(&format!("{style}{span}{style:#}"));
            }
            out.truncate(out.trim_end_matches(' ').len());
            out.push('\n');
        }
        out
    }
}

/// `text` without the characters that move the cursor, start an escape sequence or reorder a line.
pub fn clean(text: impl Display) -> String {
    let acts = |c: char| {
        c.is_control()
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.to_string().replace(acts, "\u{fffd}")
}

/// Prints a line. A closed pipe is no reason to abandon a game, so errors are ignored.
pub fn report(line: impl Display) {
    let _ = writeln!(std::io::stdout(), "{}", clean(line));
}

/// An error that may quote a server or an engine, made safe to print.
pub fn clean_error(error: anyhow::Error) -> anyhow::Error {
    anyhow::Error::msg(clean(format_args!("{error:#}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outside_text_cannot_drive_the_terminal() {
        let mut text = Text::default();
        text.line(BOLD, "a\x1b[2J\u{9b}b\r\n\x07\u{202e}é名");
        assert_eq!(text.render(false), "a�[2J�b����é名\n");
        assert_eq!(text.render(true), "\x1b[1ma�[2J�b����é名\x1b[0m\n");
    }

    #[test]
    fn long_lists_wrap() {
        let shown = Text::default().line(PLAIN, "Moves:").wrapped(["e2f5"; 40]).render(false);
        assert_eq!(shown.matches("e2f5").count(), 40);
        assert!(shown.lines().all(|line| line.len() < 80), "{shown}");
    }
}
