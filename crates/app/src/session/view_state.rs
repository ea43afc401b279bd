//! What a view is given to draw: a board, and the status around it.

use super::clock::{Pace, Rate};
use super::live::{Advice, Motion};
use super::race::Race;
use super::status::Status;
use super::viewer::Purpose;
use super::{Between, Session, Stage};
use crate::base::problem::Notice;
use crate::base::theme::{Layout, Look, Theme};
use crate::game::{Controls, Playable};
use crate::input::Bindings;
use crate::menu::{OpenPage, PageId};
use crate::settings::Preferences;

pub(crate) struct ViewState<'a, G: Controls> {
    pub(crate) subject: Subject<'a, G>,
    pub(crate) status: Status<'a>,
    pub(crate) glide: Option<Glide<G>>,
    /// The race that the subject is part of.
    pub(crate) race: Option<&'a Race<G>>,
    pub(crate) advice: Option<&'a Advice<G>>,
    /// The page that is in front of the subject.
    pub(crate) page: Option<&'a OpenPage>,
    /// The sample game for a page that has a preview.
    pub(crate) preview: Option<G>,
    pub(crate) look: Look,
    pub(crate) preferences: &'a Preferences,
    pub(crate) keys: &'a Bindings,
    /// The rules of the next game.
    pub(crate) rules: &'a G::Settings,
    /// The oldest notice comes first.
    pub(crate) notices: &'a [Notice],
    /// It counts up, for a screen that shows the notices a line at a time, until that rests.
    pub(crate) notice_turn: Option<u32>,
}

/// A game on its way from one step to the next.
pub(crate) struct Glide<G> {
    /// The game after its next step, if no more keys come.
    pub(crate) next: G,
    /// How much of the time to that step has passed, from 0 to 1.
    pub(crate) share: f32,
}

/// The game whose board is on show.
pub(crate) enum Subject<'a, G: Controls> {
    Between {
        prompt: &'a G::Prompt,
        /// The saved game that any key would resume.
        offer: Option<&'a G>,
        /// The game that has just ended.
        last: Option<&'a G>,
    },
    Live {
        game: &'a G,
        motion: Motion,
    },
    Watching {
        game: &'a G,
        is_playing: bool,
    },
    /// A moment of a review.
    Trial {
        game: &'a G,
        motion: Motion,
        /// The mistake that is to be marked on the board.
        mistake: Option<&'a G::Mistake>,
    },
}

impl<G: Playable> Session<G> {
    pub(crate) fn view_state(&self) -> ViewState<'_, G> {
        let preferences = &self.preferences;
        let (race, advice) = match (self.overlays.viewer(), self.stage.latest()) {
            (Some(_), _) if let Some(trial) = self.overlays.trial() => {
                (None, trial.live.advice.as_ref())
            }
            (Some(viewer), _) => (None, viewer.advice.as_ref()),
            (None, Some(live)) => (live.race(), live.advice.as_ref()),
            (None, None) => (None, None),
        };
        ViewState {
            subject: self.subject(),
            status: self.status(),
            glide: self.glide(),
            race,
            advice,
            page: self.overlays.page(),
            preview: self.previewed_game(),
            look: self.look(),
            preferences,
            keys: preferences.keys(),
            rules: &self.next_game.rules,
            notices: &self.notices.on_show,
            notice_turn: self.notices.turn(self.clock.now),
        }
    }

    fn look(&self) -> Look {
        let look = self.preferences.look();
        if self
            .overlays
            .page()
            .is_some_and(|open| matches!(open.id, PageId::Welcome | PageId::FirstStyle))
        {
            // The choice of a style has to show colours, whatever the theme.
            Look { theme: Theme::Colour, layout: Layout::Modern, ..look }
        } else {
            look
        }
    }

    fn subject(&self) -> Subject<'_, G> {
        match (self.overlays.viewer(), &self.stage) {
            (Some(_), _) if let Some(trial) = self.overlays.trial() => Subject::Trial {
                game: trial.live.game(),
                motion: trial.live.motion,
                mistake: trial.mistake_on_show(),
            },
            (Some(viewer), _) if viewer.purpose == Purpose::Clip => {
                let pace = Pace::new(self.clock.now, viewer.playback().clock(), Rate::REAL_TIME);
                Subject::Live { game: viewer.game(), motion: Motion::Running(pace) }
            }
            (Some(viewer), _) => Subject::Watching {
                game: viewer.game(),
                is_playing: viewer.timeline().is_playing(),
            },
            (None, Stage::Live(live)) => Subject::Live { game: live.game(), motion: live.motion },
            (None, Stage::Between(Between { prompt, offer, last, .. })) => Subject::Between {
                prompt,
                offer: offer.as_ref().map(|save| save.recording.game()),
                last: last.as_ref().map(|live| live.game()),
            },
        }
    }
}
