//! The clipboard, through xclip, which shares no code with the games.

use x11rb::NONE;
use x11rb::protocol::xproto::ConnectionExt;

use crate::{Desktop, Process, WindowId, wait_until};

impl Desktop {
    /// Puts text on the clipboard, for as long as the process that it returns is kept.
    #[must_use]
    pub fn copy(&self, text: impl AsRef<[u8]>) -> Process {
        let before = self.clipboard_owner();
        self.home.write("copied", text);
        let owner =
            Process::start(&mut self.command("xclip", "-quiet -selection clipboard copied"));
        wait_until("xclip to take the clipboard", || {
            ![before, NONE].contains(&self.clipboard_owner())
        });
        owner
    }

    /// The clipboard's text, once it has an owner.
    pub fn pasted(&self) -> String {
        self.start_pasting("UTF8_STRING").wait().cleanly()
    }

    /// A process that prints the clipboard in one of its forms, once it has an owner.
    pub fn start_pasting(&self, target: &str) -> Process {
        wait_until("something to be copied", || self.clipboard_owner() != NONE);
        Process::start(
            &mut self.command("xclip", &format!("-out -selection clipboard -target {target}")),
        )
    }

    /// The window that has the clipboard, or 0.
    pub fn clipboard_owner(&self) -> WindowId {
        self.conn.get_selection_owner(self.atom("CLIPBOARD")).unwrap().reply().unwrap().owner
    }
}
