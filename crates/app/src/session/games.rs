//! Beginning, pausing, putting away and ending games.

use std::time::Duration;

use xclassics_rules::{Game, Recording};

use super::live::{Live, Motion};
use super::{Between, Effect, Session, Stage};
use crate::base::problem::Notice;
use crate::base::theme::Layout;
use crate::game::sound::Occasion;
use crate::game::{Next, OpenGame, Playable, Prompt, SeedChoice};
use crate::input::{CardButton, Moment};
use crate::records::{CountsFor, Rival, Standings, TableId};
use crate::store::requests::{List, Request};

/// After a lost game, the keys of play count again when this long has passed without one.
pub(super) const DEAF_TIME: Duration = Duration::from_secs(1);

/// The ways into a game.
pub(super) enum Start<G: Game> {
    /// Another game like the last, or like what the first screen shows.
    Again,
    /// A game on a special seed, or else an ordinary one with the rules of the settings.
    New(Option<SeedChoice<G>>),
    /// A game with the rules of a challenge, on a seed that nobody knows.
    LikeChallenge,
    Saved(OpenGame<G>),
    TakenOver(Recording<G>),
    /// The latest game, at an earlier moment.
    Rewound(OpenGame<G>),
}

impl<G: Playable> Session<G> {
    /// The one way into a game. It settles who plays, what "Again?" will mean, and the save.
    pub(super) fn start(&mut self, start: Start<G>) {
        self.is_first_start = false;
        match start {
            Start::Again => {
                let new_day = self.next_game.turn_calendar();
                self.begin_new_game();
                if let Some(day) = new_day {
                    self.notices
                        .add(Notice::news(format!("a new day: this is the challenge of {day}")));
                }
            }
            Start::New(special_seed) => {
                self.next_game.choose_seed(special_seed);
                self.next_game.follow_settings(&self.preferences);
                self.begin_new_game();
            }
            Start::LikeChallenge => {
                self.next_game.follow_settings(&self.preferences);
                self.next_game.borrow_rules_of_challenge();
                self.begin_new_game();
            }
            Start::Saved(save) => {
                let player = save.summary().player;
                if !player.is_empty() && player != self.preferences.player() {
                    self.preferences.set_player(player);
                }
                self.next_game.follow_settings(&self.preferences);
                self.next_game.follow_save(&save);
                self.put_on_stage(Live::saved(save));
                self.announce();
            }
            Start::TakenOver(recording) => {
                self.put_on_stage(Live::unsaved(OpenGame::new(recording, None)).poised());
            }
            Start::Rewound(game) => {
                let is_unplayed = self.stage.latest().is_some_and(Live::is_unplayed);
                let live = if is_unplayed { Live::unsaved(game) } else { Live::saved(game) };
                self.put_on_stage(live.poised());
                self.notices.dismiss();
                self.store_game();
            }
        }
        self.refresh();
    }

    fn begin_new_game(&mut self) {
        let mut live = Live::unsaved(self.next_game.open(&self.preferences));
        live.begin(self.clock.now, &self.preferences);
        self.put_on_stage(live);
        if self.stage.is_running() {
            self.notices.dismiss();
            self.hold_keys_that_are_down();
        }
    }

    fn put_on_stage(&mut self, live: Live<G>) {
        if self.stage.open_game() != Some(live.id()) {
            self.put_game_away();
        }
        self.overlays.close_all();
        self.show_table(live.conditions().variant.table);
        self.stage = Stage::Live(Box::new(live));
    }

    /// Says what sets the open game, or else the next, apart from an ordinary one.
    pub(super) fn announce(&mut self) {
        let (conditions, rival) = match &self.stage {
            Stage::Live(live) => {
                (live.conditions().clone(), live.race().map(|race| race.rival().clone()))
            }
            Stage::Between(Between { offer: Some(save), .. }) => {
                (save.summary().conditions, save.rival.clone())
            }
            Stage::Between(_) => {
                let plan = self.plan();
                (plan.conditions(), plan.seed.rival().cloned())
            }
        };

        let news = match (rival, conditions.counts_for()) {
            (Some(rival), _) => format!("a race against {}'s game", rival.name()),
            (None, CountsFor::Table) => return,
            (None, CountsFor::Try(day)) => match &conditions.variant.differences[..] {
                [] => format!("the challenge of {day}, the same for everyone"),
                rules => format!("the challenge of {day}: {}", rules.join(", ")),
            },
            (None, CountsFor::PersonalBest(why)) => {
                format!("practice {why}, with a best of its own")
            }
            (None, CountsFor::Nothing(why)) => {
                format!("a game {why} makes no high score")
            }
        };
        self.notices.add(Notice::news(news));
    }

    /// Leaves the open game in its save, and goes back to the first screen.
    pub(super) fn put_game_away(&mut self) {
        self.store_game();
        if let Some(id) = self.stage.open_game() {
            self.ask(Request::Release(id));
        }
        self.stage = Stage::first_screen(None);
    }

    /// Brings the first screen in line with a new player or new rules.
    pub(super) fn renew_first_screen(&mut self) {
        if self.stage.is_first_screen() {
            self.put_game_away();
            self.ask(Request::Offer(Box::new(self.plan())));
        }
        self.show_table(G::variant(&self.plan().rules).table);
        self.notices.dismiss();
        if self.stage.is_first_screen() {
            self.announce();
        }
    }

    fn show_table(&mut self, table: TableId) {
        if table != self.records.standings.table {
            self.records.standings = Standings::empty(G::RANKING, table);
            self.read(vec![List::Scores(table)]);
        }
    }

    /// Saves the game in progress or, if it is lost, has it stored as ended.
    pub(super) fn store_game(&mut self) {
        let request = self.stage.live().and_then(Live::store);
        self.hand_to_store(request);
    }

    /// A game that ends changes the past games, and so the bests.
    pub(super) fn hand_to_store(&mut self, request: Option<Request<G>>) {
        let Some(request) = request else { return };
        let is_ending = matches!(request, Request::End(_));
        self.ask(request);
        if is_ending {
            self.read(vec![List::History]);
        }
    }

    /// Does what the time or a key has made due.
    pub(super) fn follow_through(&mut self) {
        self.notices.note_time(self.clock.now);
        let mut cues = Vec::new();
        if let Some(trial) = self.overlays.trial_in_front() {
            trial.judge(self.clock.now);
        }
        if let Some(live) = self.game_in_hand() {
            cues.extend(live.take_cues());
        }
        if let Some(viewer) = self.overlays.viewer_in_front() {
            cues.extend(viewer.take_cues());
        }

        if !cues.is_empty() {
            self.effects.push_back(Effect::Sound(cues.into_iter().map(Occasion::Cue).collect()));
        }
        if self.stage.live().is_some_and(|live| live.is_due_for_storing()) {
            self.store_game();
        }
        if self.stage.live().is_some_and(|live| live.is_over()) {
            self.end_game();
        }
    }

    pub(super) fn end_game(&mut self) {
        let mut live = match std::mem::replace(&mut self.stage, Stage::first_screen(None)) {
            Stage::Live(live) => live,
            between @ Stage::Between(_) => {
                self.stage = between;
                return;
            }
        };
        self.hand_to_store(live.end());
        live.advice = None;
        if matches!(live.motion, Motion::Asking(_)) {
            self.notices.dismiss();
        }
        live.finish_race();
        // The better run is the next rival.
        if self.race_result(&live).is_some_and(|result| result.is_won())
            && let Ok(rival) = Rival::new(live.recording().replay().clone())
        {
            self.next_game.choose_seed(Some(SeedChoice::Race(rival)));
        }

        let deaf_until =
            if live.game().is_lost() { self.clock.now + DEAF_TIME } else { Moment::ZERO };
        // The card of the modern layout asks only once.
        let is_modern = self.preferences.look().layout == Layout::Modern;
        let prompt = if is_modern { G::Prompt::default() } else { G::Prompt::after_game() };
        self.stage = Stage::Between(Between {
            prompt,
            offer: None,
            last: Some(live),
            lit_button: CardButton::default(),
            deaf_until,
        });
    }

    /// Opens the save on offer, if there is one. Returns whether there was.
    pub(super) fn take_offer(&mut self) -> bool {
        let Stage::Between(between) = &mut self.stage else { return false };
        let Some(save) = between.offer.take() else { return false };
        self.start(Start::Saved(*save));
        true
    }

    /// Takes "any key" between games.
    pub(super) fn answer_prompt(&mut self) {
        if self.take_offer() {
            self.notices.dismiss();
        } else if let Stage::Between(between) = &mut self.stage {
            let next = between.prompt.answer(self.clock.now);
            if next == Next::BeginGame || self.is_leading_in() {
                self.notices.dismiss();
            }
            if next == Next::BeginGame {
                self.start(Start::Again);
            }
        }
    }

    /// Whether the player has asked for a game, and the prompt is still making way for it.
    pub(super) fn is_leading_in(&self) -> bool {
        matches!(&self.stage, Stage::Between(between) if between.prompt.deadline().is_some())
    }

    pub(super) fn resume(&mut self) {
        if let Stage::Live(live) = &mut self.stage {
            self.notices.dismiss();
            live.resume(self.clock.now, &self.preferences);
            self.steer_by_keys_that_are_down();
            self.hold_keys_that_are_down();
        }
    }

    pub(super) fn pause(&mut self) {
        if self.is_leading_in() {
            self.start(Start::Again);
        }
        if let Some(viewer) = self.overlays.viewer_in_front() {
            viewer.pause();
        }
        if let Some(trial) = self.overlays.trial_in_front().filter(|trial| trial.is_trying()) {
            trial.offer_again();
        }
        if self.stage.is_running() {
            self.store_game();
        }
        if let Some(live) = self.stage.live() {
            live.pause();
        }
    }
}
