//! What a view is given to draw.

use xclassics_rules::{Game, Recording, Replay, Seed};

use super::live::Motion;
use super::viewer::Progress;
use super::{Glide, OpenPage, Playable, Race, Shell, Stage};
use crate::base::dates::Day;
use crate::base::theme::Look;
use crate::model::contest::challenge_of;
use crate::model::controls::Controls;
use crate::model::keys::Bindings;
use crate::model::scores::Entry;
use crate::model::settings::Preferences;
use crate::model::storage::Verdict;

pub(crate) struct Showing<'a, G: Controls> {
    pub(crate) subject: Subject<'a, G>,
    pub(crate) glide: Option<Glide<G>>,
    /// The one that the subject is part of.
    pub(crate) race: Option<&'a Race<G>>,
    /// The day whose challenge the subject is.
    pub(crate) challenge: Option<Day>,
    /// In front of the subject.
    pub(crate) page: Option<&'a OpenPage>,
    pub(crate) look: Look,
    pub(crate) preferences: &'a Preferences,
    pub(crate) keys: &'a Bindings,
    /// Those of the next game.
    pub(crate) rules: &'a G::Settings,
    /// Whose game the subject is.
    pub(crate) player: &'a str,
    /// Who will play the next game.
    pub(crate) chosen_player: &'a str,
    /// The best in the table among games of the same mode.
    pub(crate) to_beat: Option<&'a Entry>,
    /// Whether saving has failed, and has not worked since.
    pub(crate) is_unsaved: bool,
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
        seed: Seed,
    },
}

pub(crate) struct Ended<'a, G: Game> {
    pub(crate) recording: &'a Recording<G>,
    /// `None` until the store has answered.
    pub(crate) verdict: Option<Verdict>,
}

// Deriving these would ask the same of the game.
impl<G: Game> Clone for Ended<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Ended<'_, G> {}

impl<G: Playable> Shell<G> {
    pub(crate) fn showing(&self) -> Showing<'_, G> {
        let (subject, played) = self.subject();
        let mode = played.map(|(game, _)| game.stats().mode);
        let entries = &self.records.standings.entries;
        let unnamed = if self.viewer().is_some() { "(no name)" } else { &self.setup.player };
        Showing {
            subject,
            glide: self.glide(),
            race: match &self.stage {
                _ if self.viewer().is_some() => None,
                Stage::Live(live) => live.race(),
                Stage::Between(between) => between.race.as_ref(),
            },
            challenge: played.and_then(|(game, replay)| challenge_of(replay, game)),
            page: self.page(),
            look: self.setup.look,
            preferences: &self.setup.preferences,
            keys: &self.setup.preferences.keys,
            rules: &self.setup.rules,
            player: played.and_then(|(_, replay)| replay.player.as_deref()).unwrap_or(unnamed),
            chosen_player: &self.setup.player,
            to_beat: entries.iter().find(|it| mode.is_none_or(|mode| it.stats.mode == mode)),
            is_unsaved: !self.can_save,
            notices: self.notices.on_show(),
        }
    }

    /// With the game that it shows, if any, and that game's replay.
    fn subject(&self) -> (Subject<'_, G>, Option<(&G, &Replay<G>)>) {
        fn parts<G: Game>(recording: &Recording<G>) -> (&G, &Replay<G>) {
            (recording.game(), recording.replay())
        }
        match (self.viewer(), &self.stage) {
            (Some(viewer), _) => {
                let (game, replay) = (viewer.game(), viewer.playback().replay());
                let subject =
                    Subject::Watching { game, progress: viewer.progress(), seed: replay.seed };
                (subject, Some((game, replay)))
            }
            (None, Stage::Live(live)) => {
                let subject = Subject::Live { game: live.game(), motion: live.motion() };
                (subject, Some(parts(live.recording())))
            }
            (None, Stage::Between(between)) => {
                let (offer, last) = (
                    between.offer.as_ref().map(|it| &it.recording),
                    between.last.as_ref().map(|it| &it.recording),
                );
                let subject = Subject::Between {
                    prompt: &between.prompt,
                    offer: offer.map(Recording::game),
                    last: last.map(|recording| Ended { recording, verdict: self.verdict() }),
                };
                (subject, offer.or(last).map(parts))
            }
        }
    }
}
