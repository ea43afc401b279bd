//! What can be done with a replay: watching, racing, sending and receiving it.

use xclassics_rules::Replay;

use super::pages::PageId;
use super::viewer::Viewer;
use super::{Afterwards, Effect, Playable, Shell};
use crate::base::message;
use crate::base::problem::{Outcome, Problem};
use crate::model::contest::{Contest, Rival};
use crate::model::settings::Role;
use crate::model::storage::{Request, Use};

impl<G: Playable> Shell<G> {
    pub(super) fn use_replay(&mut self, replay: Replay<G>, purpose: Use) {
        match purpose {
            Use::Watch => self.watch(Viewer::new(replay), Afterwards::Return),
            Use::Race => match Rival::new(replay) {
                Ok(rival) => self.enter(Some(Contest::Race(rival))),
                Err(problem) => self.inform(problem),
            },
            Use::Export => self.ask(Request::Export(Box::new(replay))),
            Use::Copy => {
                self.effects.push_back(Effect::Copy(replay.to_string()));
                self.inform(Problem::new("the replay is copied: paste it into a message"));
            }
        }
    }

    pub(super) fn use_watched(&mut self, purpose: Use) {
        if let Some(replay) = self.viewer().map(|viewer| viewer.playback().replay().clone()) {
            self.use_replay(replay, purpose);
        }
    }

    /// Begins a game of a contest, or an ordinary one. "Again?" then means another like it.
    pub(super) fn enter(&mut self, contest: Option<Contest<G>>) {
        self.setup.contest = contest;
        // A resumed game may have lent its rules, and those of the settings were sound before.
        let _ = self.setup.adopt(self.setup.preferences.clone(), Role::Rule);
        self.begin_game();
    }

    pub(super) fn take_pasted(&mut self, text: Outcome<String>) {
        let read = |text: &str| {
            message::read_replay(text.as_bytes())
                .map_err(|error| Problem::new(format!("the clipboard: {error}")))
        };
        // The player has not waited for it, or did not mean it.
        if self.is_running() {
            return;
        }
        let is_naming =
            matches!(self.page(), Some(page) if matches!(page.id, PageId::Players { .. }));
        match text.map(|text| (read(&text), text)) {
            Ok((Ok(replay), _)) => self.use_replay(replay, Use::Watch),
            Ok((Err(_), text)) if is_naming => self.type_into_name(text.trim()),
            Ok((Err(problem), _)) | Err(problem) => self.inform(problem),
        }
    }

    /// For the window only: it answers a key, and is no news for standard error.
    pub(super) fn inform(&mut self, message: Problem) {
        if self.page().is_some() {
            return self.tell(message.to_string());
        }
        self.notices.dismiss();
        self.notices.add(&message);
    }
}
