//! Text that is pasted. A terminal that is asked to puts marks around it, so it is not taken for keys.

use xclassics_screen::Pasted;

use crate::base::encoding::utf8_or_latin1;

pub(super) const START: &[u8] = b"\x1b[200~";
const END: &[u8] = b"\x1b[201~";
/// Of the end mark and of an answer, either of which may arrive in pieces.
const LONGEST_SEQUENCE: usize = 16;

/// One that has begun.
#[derive(Default)]
pub(super) struct Paste(Vec<u8>);

impl Paste {
    /// Takes those of the bytes that are surely its own, and returns whether it has ended.
    pub(super) fn take_from(&mut self, bytes: &mut Vec<u8>) -> bool {
        let end = bytes.windows(END.len()).position(|it| it == END);
        let last_escape = bytes.iter().rposition(|&byte| byte == END[0]);
        let unsure = last_escape.filter(|&at| bytes.len() - at < LONGEST_SEQUENCE);
        let room = (Pasted::MOST_BYTES + 1).saturating_sub(self.0.len());
        self.0.extend(bytes.drain(..end.or(unsure).unwrap_or(bytes.len())).take(room));
        bytes.drain(..end.map_or(0, |_| END.len()));
        end.is_some()
    }

    pub(super) fn finish(self) -> Pasted {
        if self.0.len() > Pasted::MOST_BYTES {
            return Pasted::TooLarge;
        }
        Pasted::Text(utf8_or_latin1(&self.0))
    }
}
