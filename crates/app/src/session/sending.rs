//! Sending a game: its line for a chat, and the name that it goes out under.

use xclassics_rules::{Game, Replay};

use super::{Effect, Session};
use crate::base::problem::Notice;
use crate::game::{Playable, played, summary_of};
use crate::menu::{ChatLine, Command, PageId};
use crate::records::{CountsFor, GameSummary, PlayChecksum, RaceResult, RivalSummary, ordinal};
use crate::store::requests::{Request, Use};

/// A game that is about to be sent.
pub(super) struct Outgoing<G: Game> {
    replay: Replay<G>,
    /// Whether it was played here, and not by a friend.
    is_from_here: bool,
    /// It is `None` until the name is known that the game goes out under.
    pub(super) line: Option<ChatLine>,
}

impl<G: Playable> Session<G> {
    /// Sends a replay in some way, once its player has a name to go by.
    pub(super) fn begin_sending(&mut self, replay: Replay<G>, purpose: Use) {
        let latest = self.stage.latest().filter(|live| Some(live.id()) == replay.id);
        let is_from_here = latest.is_some()
            || self.records.history.has_original_of(replay.id, PlayChecksum::of(&replay));
        let preferences = &self.preferences;
        let is_own = is_from_here && replay.player.as_deref() == Some(preferences.player());
        let needs_name = is_own && preferences.name_to_send(preferences.player()).is_none();

        self.outgoing = Some(Outgoing { replay, is_from_here, line: None });
        if needs_name {
            self.run(Command::Open(PageId::NameToSend(purpose)));
        } else {
            self.send(purpose);
        }
    }

    pub(super) fn send(&mut self, purpose: Use) {
        let Some(outgoing) = &self.outgoing else { return };
        let mut replay = outgoing.replay.clone();
        replay.player =
            self.preferences.name_on_copy(replay.player.as_deref(), outgoing.is_from_here);
        match purpose {
            Use::Send => {
                let words = self.words_about(&outgoing.replay, outgoing.is_from_here);
                if let Some(outgoing) = &mut self.outgoing {
                    outgoing.line = Some(ChatLine { words, code: replay.to_code() });
                }
                self.run(Command::Open(PageId::Send));
            }
            Use::Export => self.ask(Request::Export(Box::new(replay))),
            Use::Gif => {
                self.effects.push_back(Effect::Gif(Box::new(replay)));
                self.tell(Notice::news("the GIF is being made"));
            }
            Use::Copy => {
                self.effects.push_back(Effect::Copy(replay.to_string()));
                self.tell(Notice::news("the replay is copied: paste it into a message"));
            }
            Use::Watch | Use::Review | Use::Race => {}
        }
    }

    /// What a game came to, as in `tt-x challenge 2026-12-29: 3,012 points, 41 lines, 2nd try`.
    fn words_about(&self, replay: &Replay<G>, is_from_here: bool) -> String {
        let end = played(replay.clone());
        let summary = summary_of(replay, end.game());
        let GameSummary { player, conditions, stats, .. } = &summary;
        let mut name = G::NAME.to_owned();
        let mut parts = vec![G::LISTING.describe(&summary)];
        match conditions.counts_for() {
            CountsFor::Table | CountsFor::PersonalBest(_) => {}
            CountsFor::Try(day) => {
                name += &format!(" challenge {day}");
                if is_from_here {
                    let number = self.records.history.try_number(player, day, replay.id);
                    parts.push(format!("{} try", ordinal(number)));
                }
            }
            CountsFor::Nothing(_) => parts.push("practice".to_owned()),
        }
        if let Some(rival) = self.rival_of(replay) {
            let is_against_own_game = self.records.history.is_own(rival, player);
            let is_rival_from_here =
                rival.id.is_some_and(|id| self.records.history.game(id).is_some());
            let rivals_name = self.preferences.name_on_copy(Some(&rival.name), is_rival_from_here);
            let rival = RivalSummary {
                name: rivals_name.unwrap_or("a friend".to_owned()),
                ..rival.clone()
            };
            parts.push(
                RaceResult { score: stats.score, rival: &rival, is_against_own_game }
                    .for_a_friend(),
            );
        }
        format!("{name}: {}", parts.join(", "))
    }

    fn rival_of(&self, replay: &Replay<G>) -> Option<&RivalSummary> {
        let id = replay.id?;
        match self.stage.latest().filter(|live| live.id() == id) {
            Some(live) => Some(live.race()?.summary()),
            None => self.records.history.game(id)?.rival.as_deref(),
        }
    }
}
