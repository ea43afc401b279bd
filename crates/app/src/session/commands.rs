//! The one place where commands are carried out.

use xclassics_rules::Replay;

use super::games::Start;
use super::silence::TurnedOn;
use super::viewer::{Purpose, Viewer};
use super::{Effect, Life, Session, Stage};
use crate::base::problem::Notice;
use crate::game::{Playable, SeedChoice};
use crate::menu::{self, Backdrop, Command, Context, OpenPage, PageId, PageInput};
use crate::records::{Holder, Rival, SaveSummary};
use crate::settings::{Change, Edit, common};
use crate::store::requests::{List, Request, Use};

impl<G: Playable> Session<G> {
    /// Carries a command out, and brings the page in front up to date.
    pub(super) fn run(&mut self, command: Command) {
        self.carry_out(command);
        if self
            .overlays
            .viewer_in_front()
            .is_some_and(|viewer| viewer.purpose == Purpose::ReviewOnly)
        {
            self.overlays.close_front();
        }
        self.refresh();
    }

    fn carry_out(&mut self, command: Command) {
        match command {
            Command::Open(id) => self.open(id),
            Command::Back => self.overlays.close_front(),
            Command::Rebuild => {}
            Command::ClosePages => self.overlays.close_pages(),
            Command::Say(text) => self.tell(Notice::News(text)),
            Command::All(commands) => {
                for command in commands {
                    self.carry_out(command);
                }
            }

            Command::Continue => self.go_on(),
            Command::NewGame => self.start(Start::New(None)),
            Command::NewGameLikeChallenge => self.start(Start::LikeChallenge),
            Command::Restart => self.restart(),
            Command::Challenge(day) => self.start(Start::New(Some(SeedChoice::Challenge(day)))),
            Command::Resume(save) if self.is_open(&save) => {
                self.take_offer();
                self.overlays.close_all();
            }
            Command::Resume(save) => self.fetch(Request::OpenSave(save.file)),
            Command::GiveUp(save) => self.give_up(*save),

            Command::Use(file, purpose) => self.fetch(Request::Fetch(file, purpose)),
            Command::WatchDemo => {
                if let Ok(demo) = G::GUIDE.demo.parse() {
                    self.watch(Viewer::new(demo));
                }
            }
            Command::UseLast(purpose) => self.use_latest_game(purpose),

            Command::UseWatched(purpose) => self.use_watched_game(purpose),
            Command::CopyText(text) => {
                self.effects.push_back(Effect::Copy(text));
                self.tell(Notice::news("it is copied: paste it into a message"));
            }
            Command::TakeOver => self.take_over(),
            Command::TryMoment(index) => self.try_moment(index),
            Command::WatchReviewed(moment) => self.watch_reviewed(moment),
            Command::Paste => self.effects.push_back(Effect::Paste),
            Command::StopWatching => {
                self.overlays.close_pages();
                let quits = self
                    .overlays
                    .viewer()
                    .is_some_and(|viewer| viewer.purpose == Purpose::WholeRun);
                self.carry_out(if quits { Command::Quit } else { Command::Back });
            }

            Command::Change(change) => self.change(change),
            Command::ChoosePlayer(name) => self.go_on_as(name),

            Command::Rename(fate) => self.ask_to_rename(fate),
            Command::Send(purpose) => self.send(purpose),
            Command::ToggleFullscreen => self.effects.push_back(Effect::ToggleFullscreen),
            Command::Zoom(zoom) => self.effects.push_back(Effect::Zoom(zoom)),

            Command::Quit => {
                self.store_game();
                self.ask(Request::Flush);
                self.life = Life::Leaving;
            }
            Command::QuitWithLine(line) => {
                self.parting_line = Some(line);
                self.carry_out(Command::Quit);
            }
            Command::QuitUnsaved => self.close(),
        }
    }

    fn context(&self) -> Context<'_> {
        Context {
            preferences: &self.preferences,
            records: &self.records,
            backdrop: self.backdrop(),

            has_special_seed: self.next_game.has_special_seed(),
            conditions: match self.stage.latest() {
                Some(live) => live.conditions().clone(),
                None => self.plan().conditions(),
            },
            todays_challenge: self.next_game.todays_challenge(&self.preferences).conditions(),
            review: self.review_card(),
            line_to_send: self.outgoing.as_ref().and_then(|outgoing| outgoing.line.as_ref()),

            open_game: self.stage.open_game(),
            disk: &self.disk,
            sound_problem: self.silence.problem.as_ref(),
            notices: &self.notices.all,
            today: self.next_game.today,
            listing: G::LISTING,
            guide: &G::GUIDE,
        }
    }

    fn backdrop(&self) -> Backdrop {
        if self.overlays.trial().is_some() {
            Backdrop::InGame
        } else if self.overlays.viewer().is_some() {
            Backdrop::Watching
        } else if matches!(self.stage, Stage::Live(_)) {
            Backdrop::InGame
        } else if self.stage.open_game().is_some() {
            Backdrop::SaveOnOffer
        } else {
            Backdrop::BetweenGames
        }
    }

    pub(super) fn offers_welcome(&self) -> bool {
        self.is_first_start && self.stage.is_first_screen() && self.overlays.is_empty()
    }

    /// Pauses, and puts a page in front of all else. It is built by the refresh that follows.
    fn open(&mut self, id: PageId) {
        self.pause();
        if matches!(id, PageId::Welcome) {
            self.is_first_start = false;
            // Once there is a settings file, the choice is not offered again.
            self.change(Change::Set(&common::LAYOUT, common::LAYOUT.default_value()));
        }
        let lists = menu::lists(&id, &self.context());
        if !lists.is_empty() {
            self.read(lists);
        }
        self.overlays.open_page(OpenPage::new(id));
    }

    /// Brings all that follows from the records up to date, and takes the keys that waited for that.
    pub(super) fn refresh(&mut self) {
        self.update_bests();
        self.measure_next_accuracy();
        let Some(open) = self.overlays.page() else { return };
        let page = menu::build(&open.id, &open.typed, &self.context());
        let waiting = self.overlays.page_mut().map(|open| open.update(page));
        self.update_preview();
        for step in waiting.into_iter().flatten() {
            self.give_to_page(PageInput::Move(step));
        }
    }

    /// Answers a key: on the page in front until the next one, or else in place of other notices.
    pub(super) fn tell(&mut self, notice: Notice) {
        if let Some(page) = self.overlays.page_mut() {
            page.message = Some(notice);
        } else {
            self.notices.dismiss();
            self.notices.add(notice);
        }
    }

    /// Asks for a game to play or to watch, which counts only while this page stays in front.
    fn fetch(&mut self, request: Request<G>) {
        self.ask(request);
        if let Some(page) = self.overlays.page_mut() {
            page.awaits_game = true;
        }
    }

    fn go_on(&mut self) {
        self.overlays.close_pages();
        if let Some(viewer) = self.overlays.viewer_in_front() {
            viewer.play(self.clock.now);
        } else if self.stage.live().is_some() {
            self.resume();
        } else if !self.take_offer() {
            self.start(Start::Again);
        }
    }

    fn is_open(&self, save: &SaveSummary) -> bool {
        self.stage.open_game().map(Holder::ThisCopy) == Some(save.holder)
    }

    fn give_up(&mut self, save: SaveSummary) {
        if self.is_open(&save) {
            let pages = std::mem::take(&mut self.overlays);
            self.take_offer();
            self.end_game();
            self.overlays = pages;
        } else {
            self.ask(Request::GiveUp(save.file));
        }
        self.read(vec![List::Saves, List::History]);
    }

    fn use_latest_game(&mut self, purpose: Use) {
        let Some(live) = self.stage.latest() else { return };
        let replay = live.recording().replay().clone();
        if purpose == Use::Watch {
            self.watch(Viewer::new(replay).near_its_end());
        } else {
            self.use_replay(replay, purpose);
        }
    }

    fn use_watched_game(&mut self, purpose: Use) {
        if let Some(viewer) = self.overlays.viewer() {
            self.use_replay(viewer.playback().replay().clone(), purpose);
        }
    }

    pub(super) fn use_replay(&mut self, replay: Replay<G>, purpose: Use) {
        match purpose {
            Use::Watch => self.watch(Viewer::new(replay)),
            Use::Review => self.open_review(replay),
            Use::Race => match Rival::new(replay) {
                Ok(rival) => self.start(Start::New(Some(SeedChoice::Race(rival)))),
                Err(problem) => self.tell(problem.into()),
            },
            Use::Export | Use::Copy | Use::Gif | Use::Send => self.begin_sending(replay, purpose),
        }
    }

    /// Plays a replay in front of all else, in place of any other.
    pub(super) fn watch(&mut self, mut viewer: Viewer<G>) {
        self.pause();
        if viewer.purpose != Purpose::WholeRun {
            self.notices.dismiss();
        }
        viewer.play(self.clock.now);
        self.overlays.open_viewer(viewer);
    }

    /// Changes a setting here and in the file, unless no game could be played with it.
    pub(super) fn change(&mut self, change: Change) {
        let remark = match self.preferences.change(&change) {
            Ok(remark) => remark,
            Err(refusal) => return self.tell(Notice::News(refusal)),
        };
        let is_rule = change.is_of_a_rule();
        if matches!(change, Change::Set(setting, _) if setting.name == common::SOUND.name) {
            self.silence.turned_on = Some(TurnedOn::OnTheScreen);
        }
        let player = self.preferences.player().to_owned();
        self.ask(Request::WriteSetting(Edit::Change { player, change }));
        if is_rule {
            self.next_game.follow_settings(&self.preferences);
        }
        if is_rule && matches!(self.stage, Stage::Between(_)) {
            self.renew_first_screen();
        }
        if let Some(remark) = remark {
            self.tell(Notice::News(remark));
        }
    }
}
