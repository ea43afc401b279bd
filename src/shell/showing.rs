//! What a view is given to draw.

use super::live::Motion;
use super::viewer::Progress;
use super::{Glide, Overlay, Playable, Shell, Stage};
use crate::base::theme::Look;
use crate::model::controls::Controls;
use crate::model::keys::Bindings;
use crate::model::settings::Preferences;
use crate::model::storage::{Standings, Verdict};

pub(crate) struct Showing<'a, G: Controls> {
    pub(crate) subject: Subject<'a, G>,
    pub(crate) glide: Option<Glide<G>>,
    pub(crate) overlay: Overlay,
    pub(crate) look: Look,
    pub(crate) preferences: &'a Preferences,
    pub(crate) keys: &'a Bindings,
    /// Those of the next game.
    pub(crate) rules: &'a G::Settings,
    pub(crate) standings: &'a Standings,
    /// The oldest first.
    pub(crate) notices: &'a [String],
}

pub(crate) enum Subject<'a, G: Controls> {
    Between {
        prompt: &'a G::Prompt,
        /// The saved game that any key would resume.
        offer: Option<&'a G>,
        last: Option<Ended<'a, G>>,
    },
    Live {
        game: &'a G,
        motion: Motion,
    },
    Watching {
        game: &'a G,
        progress: Progress,
    },
}

pub(crate) struct Ended<'a, G> {
    pub(crate) game: &'a G,
    /// `None` until the store has answered.
    pub(crate) verdict: Option<Verdict>,
}

impl<G: Playable> Shell<G> {
    pub(crate) fn showing(&self) -> Showing<'_, G> {
        let subject = match &self.stage {
            Stage::Between(between) => Subject::Between {
                prompt: &between.prompt,
                offer: between.offer.as_ref().map(|offer| offer.recording.game()),
                last: between.last.as_ref().map(|game| Ended { game, verdict: self.verdict }),
            },
            Stage::Live(live) => Subject::Live { game: live.game(), motion: live.motion() },
            Stage::Watching(viewer) => {
                Subject::Watching { game: viewer.game(), progress: viewer.progress() }
            }
        };
        Showing {
            subject,
            glide: self.glide(),
            overlay: self.overlay,
            look: self.setup.look,
            preferences: &self.setup.preferences,
            keys: &self.setup.preferences.keys,
            rules: &self.setup.rules,
            standings: &self.standings,
            notices: &self.notices,
        }
    }
}
