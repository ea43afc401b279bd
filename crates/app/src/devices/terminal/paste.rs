//! Collecting a paste. A terminal that is asked to puts marks around one, so that it is not taken
//! for keys.

use xclassics_screen::Pasted;

use super::key_codes::ESCAPE;
use crate::base::text::decode;

pub(super) const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// The end of a paste and an answer are both shorter than this, and either may arrive in pieces.
const LONGEST_SEQUENCE_IN_PASTE: usize = 16;

#[derive(Default)]
pub(super) struct PasteInProgress(Vec<u8>);

impl PasteInProgress {
    /// Takes those of the bytes that are surely its own, and returns whether it has ended.
    pub(super) fn take_from(&mut self, bytes: &mut Vec<u8>) -> bool {
        if let Some(end) = bytes.windows(PASTE_END.len()).position(|mark| mark == PASTE_END) {
            self.add(&bytes[..end]);
            bytes.drain(..end + PASTE_END.len());
            return true;
        }
        let sure_length = match bytes.iter().rposition(|&byte| byte == ESCAPE) {
            Some(escape) if bytes.len() - escape < LONGEST_SEQUENCE_IN_PASTE => escape,
            Some(_) | None => bytes.len(),
        };
        self.add(&bytes[..sure_length]);
        bytes.drain(..sure_length);
        false
    }

    fn add(&mut self, bytes: &[u8]) {
        // One byte more than the limit shows that there was too much.
        let room = (Pasted::MOST_BYTES + 1).saturating_sub(self.0.len());
        self.0.extend(bytes.iter().take(room));
    }

    pub(super) fn finish(self) -> Pasted {
        if self.0.len() > Pasted::MOST_BYTES {
            return Pasted::TooLarge;
        }
        Pasted::Text(decode(&self.0).into_owned())
    }
}
