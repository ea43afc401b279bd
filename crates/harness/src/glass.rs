//! What a terminal makes of the bytes that it gets.

use avt::{Pen, ScreenKind};

const ESCAPE: u8 = 0x1b;

/// The language that a terminal speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dialect {
    /// The dialect of the VT100 and all its heirs.
    Ansi,
    /// The dialect of the VT52, and nothing else.
    Vt52,
}

/// A terminal's screen, with no device behind it.
pub struct Glass {
    /// Whether it has kitty's keyboard protocol.
    pub has_key_protocol: bool,
    key_flags: Vec<u8>,
    screen: avt::Terminal,
    dialect: Dialect,
    /// The start of a character or of a sequence.
    pending: Vec<u8>,
}

impl Glass {
    /// A blank one for a value of TERM.
    pub fn new(term: &str, columns: u16, rows: u16) -> Self {
        let dialect = if term == "vt52" { Dialect::Vt52 } else { Dialect::Ansi };
        let screen = avt::Terminal::new(columns.into(), rows.into()).unwrap();
        Self {
            has_key_protocol: false,
            key_flags: Vec::new(),
            screen,
            dialect,
            pending: Vec::new(),
        }
    }

    /// Takes output, and returns the answers to the questions in it.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut answers = Vec::new();
        for &byte in bytes {
            self.pending.push(byte);
            let ansi = match (self.dialect, &self.pending[..]) {
                (Dialect::Ansi, b"\x1b[6n") => {
                    let cursor = self.screen.cursor();
                    answers.extend(format!("\x1b[{};{}R", cursor.row + 1, cursor.col + 1).bytes());
                    String::new()
                }
                (Dialect::Vt52, b"\x1bZ") => {
                    answers.extend(b"\x1b/K");
                    String::new()
                }
                (Dialect::Ansi, [ESCAPE, b'[', kind @ b'<'..=b'?', flags @ .., b'u']) => {
                    let flags = String::from_utf8_lossy(flags).parse().unwrap_or(0);
                    answers.extend(self.on_key_protocol(*kind, flags).bytes());
                    String::new()
                }
                (Dialect::Ansi, [ESCAPE] | [ESCAPE, b'['] | [ESCAPE, b'[', .., b'0'..=b'?']) => {
                    continue;
                }
                (Dialect::Vt52, [ESCAPE] | [ESCAPE, b'Y'] | [ESCAPE, b'Y', _]) => continue,
                (Dialect::Vt52, [ESCAPE, command @ ..]) => from_vt52(command),
                (_, text) => match str::from_utf8(text) {
                    Err(error) if error.error_len().is_none() => continue,
                    text => text.expect("the output is UTF-8").to_owned(),
                },
            };
            self.screen.feed(ansi.as_str());
            self.pending.clear();
        }
        answers
    }

    /// Returns the answer, if there is one.
    fn on_key_protocol(&mut self, kind: u8, flags: u8) -> String {
        if !self.has_key_protocol {
            return String::new();
        }
        match kind {
            b'>' => self.key_flags.push(flags),
            b'=' => *self.key_flags.last_mut().expect("these flags are the shell's") = flags,
            b'<' => _ = self.key_flags.pop().expect("these flags are the shell's"),
            _ => return format!("\x1b[?{}u", self.key_flags.last().unwrap_or(&0)),
        }
        String::new()
    }

    /// The flags that programs have pushed in kitty's keyboard protocol.
    pub fn key_flags(&self) -> &[u8] {
        &self.key_flags
    }

    /// Gives it another size.
    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.screen.resize(columns.into(), rows.into());
    }

    /// Its rows, without spaces at their ends.
    pub fn text(&self) -> String {
        let rows = self.screen.screen().visible_rows();
        rows.map(|row| row.text().trim_end().to_owned() + "\n").collect()
    }

    /// The colours and the like of a cell.
    pub fn pen(&self, row: usize, column: usize) -> Pen {
        *self.screen.screen().row(row).unwrap().cells()[column].pen()
    }

    /// Whether the usual screen is on show, with a cursor, and keys send what a shell expects.
    pub fn is_at_rest(&self) -> bool {
        self.screen.active_screen_kind() == ScreenKind::Primary
            && self.screen.cursor().visible
            && !self.screen.cursor_key_app_mode()
            && self.key_flags.is_empty()
    }
}

fn from_vt52(command: &[u8]) -> String {
    match *command {
        [b'Y', row, column] => format!("\x1b[{};{}H", row - 31, column - 31),
        [letter @ (b'A'..=b'D' | b'H' | b'J' | b'K')] => format!("\x1b[{}", char::from(letter)),
        [b'=' | b'>'] => String::new(),
        _ => panic!("a VT52 does not know Escape {}", command.escape_ascii()),
    }
}
