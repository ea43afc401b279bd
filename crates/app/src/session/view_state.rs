//! What a view is given to draw.

use xclassics_rules::{Game, Mark, Origin, Recording, Seed};

use super::live::{Advice, Motion};
use super::race::Race;
use super::viewer::Progress;
use super::{Between, Session, Stage};
use crate::base::dates::Day;
use crate::base::problem::Notice;
use crate::base::theme::{Layout, Look, Theme};
use crate::game::{Controls, Playable};
use crate::input::Bindings;
use crate::menu::{OpenPage, PageId};
use crate::records::{Entry, Terms, Verdict};
use crate::settings::Preferences;

pub(crate) struct ViewState<'a, G: Controls> {
    pub(crate) subject: Subject<'a, G>,
    pub(crate) glide: Option<Glide<G>>,
    /// The one that the subject is part of.
    pub(crate) race: Option<&'a Race<G>>,
    pub(crate) advice: Option<&'a Advice<G>>,
    /// Whether Tab opens the choice of a style.
    pub(crate) offers_welcome: bool,
    /// Whether the open game could be given a hint.
    pub(crate) takes_hints: bool,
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
    pub(crate) bests: &'a Bests,
    pub(crate) saving: Saving,
    /// The oldest first.
    pub(crate) notices: &'a [Notice],
}

/// The scores that a game is measured against. Finding them is too slow for every frame.
#[derive(Default)]
pub(crate) struct Bests {
    /// The best in the table, unless the next game would not enter it.
    pub(crate) high_score: Option<Entry>,
    pub(crate) is_next_ranked: bool,
    /// The player's best at the way in which the next game is played.
    pub(crate) own_best: Option<u64>,
    /// For the game on show, as it was before that ended.
    pub(crate) to_beat: Option<ToBeat>,
    pub(crate) has_other_players: bool,
}

/// The player's own best or, until they have one, the best in the table.
pub(crate) struct ToBeat {
    pub(crate) score: u64,
    pub(crate) name: String,
}

/// What would become of the open game if the program ended now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Saving {
    /// The same arguments with `--resume` would find it.
    Resumable,
    Saved,
    /// No key has been played in it.
    NothingToSave,
    Failed,
}

/// A game on its way from one step to the next.
pub(crate) struct Glide<G> {
    /// The game after its next step, if no more keys come.
    pub(crate) next: G,
    /// How much of the time to that has passed, from 0 to 1.
    pub(crate) share: f32,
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
        marks: &'a [Mark],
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

impl<G: Playable> Session<G> {
    pub(crate) fn view_state(&self) -> ViewState<'_, G> {
        let preferences = &self.setup.preferences;
        let (viewer, latest) = (self.overlays.viewer(), self.stage.latest());
        let own = latest.filter(|_| viewer.is_none());
        ViewState {
            subject: self.subject(),
            glide: self.glide(),
            race: own.and_then(|live| live.race()),
            challenge: own.and_then(|live| live.terms().challenge()),
            advice: viewer.map_or(own.and_then(|it| it.advice.as_ref()), |it| it.advice.as_ref()),
            takes_hints: own.is_none_or(|live| live.takes_hints()),
            offers_welcome: self.offers_welcome(),
            page: self.overlays.page(),
            look: match self.overlays.page() {
                // It has to show colours, whatever the theme.
                Some(open) if matches!(open.id, PageId::Welcome) => {
                    Look { theme: Theme::Colour, layout: Layout::Modern, ..preferences.look() }
                }
                _ => preferences.look(),
            },
            preferences,
            keys: preferences.keys(),
            rules: &self.setup.rules,
            player: match viewer {
                Some(viewer) => viewer.playback().replay().player.as_deref().unwrap_or("(no name)"),
                None => preferences.player(),
            },
            bests: &self.bests,
            saving: match latest {
                _ if !self.disk.keeps_saves() => Saving::Failed,
                Some(live) if live.is_unplayed() => Saving::NothingToSave,
                Some(live) if !self.setup.resume_filter.admits(live.recording().replay()) => {
                    Saving::Saved
                }
                _ => Saving::Resumable,
            },
            notices: &self.notices.on_show,
        }
    }

    fn subject(&self) -> Subject<'_, G> {
        match (self.overlays.viewer(), &self.stage) {
            (Some(viewer), _) => {
                let seed = viewer.playback().replay().seed;
                Subject::Watching {
                    game: viewer.game(),
                    progress: viewer.progress(),
                    marks: &viewer.marks,
                    seed,
                }
            }
            (None, Stage::Live(live)) => Subject::Live { game: live.game(), motion: live.motion },
            (None, Stage::Between(Between { prompt, offer, last, .. })) => Subject::Between {
                prompt,
                offer: offer.as_ref().map(|save| save.recording.game()),
                last: last
                    .as_ref()
                    .map(|it| Ended { recording: it.recording(), verdict: self.verdict() }),
            },
        }
    }

    pub(super) fn update_bests(&mut self) {
        let (records, player) = (&self.records, self.setup.preferences.player());
        let own = |terms: Terms| {
            Some(records.history.best(player, terms.way, &records.standings)?.stats.score)
        };
        let top = |terms: Terms| {
            let mut entries = records.standings.entries.iter();
            entries
                .find(|it| it.stats.mode == terms.way.mode)
                .filter(|_| terms.practice().is_none())
        };
        let (next, latest) = (self.setup.terms(), self.stage.latest());
        if !latest.is_some_and(|live| live.has_ended()) {
            let terms = latest.map_or(next, |live| live.terms());
            let own = own(terms).map(|score| ToBeat { score, name: player.to_owned() });
            self.bests.to_beat = own
                .or(top(terms).map(|it| ToBeat { score: it.stats.score, name: it.name.clone() }))
                .filter(|_| terms.origin != Origin::Takeover);
        }
        // A contest or a chosen seed leaves the title as it is.
        let usual = Terms { origin: Origin::Fresh, ..next };
        (self.bests.high_score, self.bests.own_best) = (top(usual).cloned(), own(usual));
        self.bests.is_next_ranked = usual.practice().is_none();
        self.bests.has_other_players = records.players(&self.setup.preferences).len() > 1;
    }
}
