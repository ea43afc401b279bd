//! The scores that a game is measured against. Finding them is too slow for every frame.

use xclassics_rules::Replay;

use super::Session;
use super::live::Live;
use crate::game::Playable;
use crate::records::{Conditions, CountsFor, DaysPlayed, Entry, RaceResult, Stats};
use crate::store::requests::{List, Request};

#[derive(Default)]
pub(super) struct Bests {
    /// The best in the table, unless an ordinary game would not enter it.
    pub(super) high_score: Option<Entry>,
    /// The player's best at an ordinary game with their rules and speed.
    pub(super) own_best: Option<Stats>,
    /// The player's best before the latest game, or else the next, among games like it.
    pub(super) before_game: Option<Stats>,
    /// What that game has to beat in the table, if it counts for the table.
    pub(super) top_of_table: Option<Stats>,
    /// What that game is up against, if it is a try at a challenge.
    pub(super) challenge: Option<ChallengeStanding>,
    /// It is `None` until the past games have been read.
    pub(super) days_played: Option<DaysPlayed>,
    pub(super) is_rival_own_game: bool,
    pub(super) has_other_players: bool,
}

pub(super) struct ChallengeStanding {
    pub(super) try_number: usize,
    /// The best of the day's earlier tries at the same speed, by anyone.
    pub(super) days_best: Option<DaysBest>,
}

pub(super) struct DaysBest {
    pub(super) score: u64,
    /// Who made it, unless that is the player.
    pub(super) by: Option<String>,
}

impl<G: Playable> Session<G> {
    pub(super) fn update_bests(&mut self) {
        let records = &self.records;
        let player = self.preferences.player();
        let own_best = |conditions: &Conditions| {
            Some(records.history.best(player, conditions, &records.standings)?.stats)
        };
        let top_of_table = |conditions: &Conditions| match conditions.counts_for() {
            CountsFor::Table => records.standings.top(&conditions.variant),
            CountsFor::PersonalBest(_) | CountsFor::Try(_) | CountsFor::Nothing(_) => None,
        };

        let ordinary = self.next_game.fresh_plan(&self.preferences).conditions();
        self.bests.high_score = top_of_table(&ordinary).cloned();
        self.bests.own_best = own_best(&ordinary);
        self.bests.has_other_players = records.players(&self.preferences).len() > 1;

        if records.pending_reads == 0 {
            self.bests.days_played = Some(records.history.days_played(player));
        }

        let latest = self.stage.latest();
        let race = latest.and_then(Live::race);
        self.bests.is_rival_own_game =
            race.is_some_and(|race| records.history.is_own(race.summary(), player));
        // A game that has ended is among the records, and would be compared with itself.
        if !latest.is_some_and(Live::has_ended) {
            let conditions = match latest {
                Some(live) => live.conditions().clone(),
                None => self.plan().conditions(),
            };
            self.bests.before_game = own_best(&conditions);
            self.bests.top_of_table = top_of_table(&conditions).map(|entry| entry.stats);
            self.bests.challenge = self.challenge_standing(&conditions);
        }
    }

    fn challenge_standing(&self, conditions: &Conditions) -> Option<ChallengeStanding> {
        let CountsFor::Try(day) = conditions.counts_for() else { return None };
        let history = &self.records.history;
        let player = self.preferences.player();
        let days_best = history.days_best(conditions).map(|best| {
            let is_own = history.of(player).any(|own| own.file == best.file);
            let by = (!is_own).then(|| best.summary.player.clone());
            DaysBest { score: best.summary.stats.score, by }
        });
        Some(ChallengeStanding { try_number: history.try_number(player, day, None), days_best })
    }

    /// A friend's try at a challenge may be the day's best, so the past games are read again.
    pub(super) fn keep_friends_try(&mut self, replay: &Replay<G>) {
        self.ask(Request::KeepFriends(Box::new(replay.clone())));
        self.read(vec![List::History]);
    }

    /// Whether the player has yet to try today's challenge, and is not about to.
    pub(super) fn is_challenge_waiting(&self) -> bool {
        let today = (self.next_game.today)();
        let is_unplayed = self.bests.days_played.as_ref().is_some_and(|days| !days.includes(today));
        is_unplayed && !self.next_game.has_special_seed()
    }

    pub(super) fn race_result<'a>(&self, live: &'a Live<G>) -> Option<RaceResult<'a>> {
        Some(RaceResult {
            score: live.game().score(),
            rival: live.race()?.summary(),
            is_against_own_game: self.bests.is_rival_own_game,
        })
    }
}
