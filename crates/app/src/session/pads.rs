//! What the session wants of the pads, and the way to and through teaching one.

use super::Session;
use crate::base::problem::Notice;
use crate::game::Playable;
use crate::input::{Action, PadId, PadMode, Part};
use crate::menu::{self, Command, PageId, Teaching};

impl<G: Playable> Session<G> {
    pub(crate) fn pad_mode(&self) -> PadMode {
        let can_drop = G::PAD.iter().any(|&(_, action)| action == Action::Drop);
        match self.teaching() {
            Some(_) => PadMode::Teaching,
            None if can_drop && self.is_in_play() => PadMode::Dropping,
            None => PadMode::Plain,
        }
    }

    fn teaching(&self) -> Option<&Teaching> {
        let PageId::TeachPad(teaching) = &self.overlays.page()?.id else { return None };
        Some(teaching)
    }

    pub(super) fn offer_teaching(&mut self) {
        let advice = Notice::news(menu::WAY_TO_TEACH);
        // The advice is not kept among the messages, which would add a row to the menu.
        if !self.is_in_play() && !self.notices.on_show.contains(&advice) {
            self.notices.on_show.push(advice);
        }
    }

    pub(super) fn begin_or_leave_teaching(&mut self) {
        self.run(match self.teaching() {
            Some(_) => Command::Back,
            None => Command::Open(PageId::TeachPad(Teaching::default())),
        });
    }

    pub(super) fn teach(&mut self, pad: PadId, part: Part) {
        self.notices.on_show.retain(|it| *it != Notice::news(menu::WAY_TO_TEACH));
        if let Some(teaching) = self.teaching() {
            self.run(menu::touch(teaching, pad, part));
        }
    }
}
