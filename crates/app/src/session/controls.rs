//! The second step for an input: what each intent does in each mode.

use super::games::{DEAF_TIME, Start};
use super::held::Source;
use super::intents::{Adjustment, Intent, Mode};
use super::viewer::ViewerMove;
use super::{Effect, Session, Stage};
use crate::game::Playable;
use crate::input::{Action, CardButton};
use crate::menu::{Command, PageId, PageInput};
use crate::settings::{Change, Setting, Value, common};

impl<G: Playable> Session<G> {
    /// There is no catch-all here, so a new mode or intent does not compile until it has an answer
    /// for each of the others. Of an intent's arms, the last has the modes in which it does nothing.
    #[rustfmt::skip]
    pub(super) fn obey(&mut self, intent: Intent) {
        use Intent::*;
        use Mode::*;

        match (self.mode(), intent) {
            (Playing, Play(action, source)) => self.play_key(action, source),
            (Waiting | Paused, Play(..)) => self.resume(),
            (JustLost, Play(..)) => self.stay_deaf(),
            (LeadingIn, Play(..)) => self.start(Start::Again),
            (FirstScreen | AfterGame | Watching | Page, Play(..)) => {}

            (FirstScreen | JustLost | AfterGame, AnyKey) => self.answer_prompt(),
            (Waiting | Paused, AnyKey) => self.resume(),
            (LeadingIn, AnyKey) => self.start(Start::Again),
            (Watching, AnyKey) => self.notices.dismiss(),
            (Playing | Page, AnyKey) => {}

            (Playing, Pause) => self.pause(),
            (Waiting | Paused, Pause) => self.resume(),
            (LeadingIn, Pause) => self.start(Start::Again),
            (Watching, Pause) => self.move_in_replay(ViewerMove::TogglePause),
            (FirstScreen | JustLost | AfterGame | Page, Pause) => {}

            (FirstScreen | Paused | JustLost | AfterGame | Page, Quit) => self.run(Command::Quit),
            (Waiting | Playing, Quit) => self.end_game(),
            (LeadingIn, Quit) => self.start(Start::Again),
            (Watching, Quit) => self.run(Command::StopWatching),

            (Paused, EndGame) => self.end_game(),
            (FirstScreen | Waiting | Playing | JustLost | AfterGame, EndGame) => {}
            (LeadingIn | Watching | Page, EndGame) => {}

            (FirstScreen | Waiting | Playing | Paused, Restart) => self.run(Command::Restart),
            (JustLost | AfterGame, Restart) => self.run(Command::Restart),
            (LeadingIn, Restart) => self.start(Start::Again),
            (Watching | Page, Restart) => {}

            (Waiting | Playing | Paused, Rewind { is_repeat }) => self.rewind(is_repeat),
            (JustLost | AfterGame | LeadingIn, Rewind { is_repeat }) => self.rewind(is_repeat),
            (FirstScreen | Watching | Page, Rewind { .. }) => {}

            (Paused | Watching, Hint) => self.show_hint(),
            (FirstScreen | Waiting | Playing | JustLost | AfterGame | LeadingIn | Page, Hint) => {}

            (JustLost | AfterGame, UseGame(purpose)) => self.run(Command::UseLast(purpose)),
            (Watching, UseGame(purpose)) => self.run(Command::UseWatched(purpose)),
            (FirstScreen | Waiting | Playing | Paused | LeadingIn | Page, UseGame(_)) => {}

            (AfterGame, LightButton(button)) => self.light(button),
            (FirstScreen | Waiting | Playing | Paused | JustLost, LightButton(_)) => {}
            (LeadingIn | Watching | Page, LightButton(_)) => {}

            (Watching, TakeOver) => self.run(Command::TakeOver),
            (Watching, MoveInReplay(step)) => self.move_in_replay(step),
            (FirstScreen | Waiting | Playing | Paused, TakeOver | MoveInReplay(_)) => {}
            (JustLost | AfterGame | LeadingIn | Page, TakeOver | MoveInReplay(_)) => {}

            (Page, OnPage(input)) => self.give_to_page(input),
            (FirstScreen | Waiting | Playing | Paused, OnPage(_)) => {}
            (JustLost | AfterGame | LeadingIn | Watching, OnPage(_)) => {}

            (Page, Menu) => self.run(Command::ClosePages),
            (FirstScreen | Waiting | Playing | Paused, Menu) => self.open_page(PageId::Menu),
            (JustLost | AfterGame | LeadingIn | Watching, Menu) => self.open_page(PageId::Menu),

            (Page, Help) => self.toggle_help(),
            (FirstScreen | Waiting | Playing | Paused, Help) => self.open_page(PageId::AllKeys),
            (JustLost | AfterGame | LeadingIn | Watching, Help) => self.open_page(PageId::AllKeys),

            (FirstScreen | JustLost | AfterGame, Open(page)) => self.open_page(page),
            (Waiting | Playing | Paused | LeadingIn | Watching | Page, Open(_)) => {}

            (FirstScreen | Paused | JustLost | AfterGame, Paste) => self.run(Command::Paste),
            (Watching | Page, Paste) => self.run(Command::Paste),
            (Waiting | Playing | LeadingIn, Paste) => {}

            (FirstScreen | Waiting | Playing | Paused | JustLost, Adjust(how)) => self.adjust(how),
            (AfterGame | LeadingIn | Watching | Page, Adjust(how)) => self.adjust(how),

            // A moment of a review has its own meaning for nearly every intent.
            (Trying, Play(action, source)) => self.play_key(action, source),
            (AtMoment, Play(..) | AnyKey | Pause) => self.go_on_in_trial(),
            (AtMoment, Hint) => self.show_answer(),
            (Trying, Pause) => self.offer_moment_again(),
            (AtMoment | Trying, Restart | Rewind { .. }) => self.offer_moment_again(),
            (AtMoment | Trying, Quit | EndGame | Menu) => self.leave_trial(),
            (AtMoment | Trying, Help) => self.open_page(PageId::AllKeys),
            (AtMoment | Trying, Adjust(how)) => self.adjust(how),
            (Trying, AnyKey | Hint) => {}
            (AtMoment | Trying, UseGame(_) | TakeOver | MoveInReplay(_)) => {}
            (AtMoment | Trying, OnPage(_) | Open(_) | Paste | LightButton(_)) => {}
        }
    }

    fn play_key(&mut self, action: Action, source: Source) {
        let Some(key) = G::key_for(action) else { return };
        let repeat = G::repeat(key, &self.preferences);
        let now = self.clock.now;
        let Some(live) = self.game_in_hand() else { return };

        // During a countdown, only the keys that steer act at once.
        if live.is_running() || G::steers(action) {
            live.press(key);
        }
        live.hold(source, key, repeat, now);
    }

    /// The keys of play count again only when the player has left them alone for a while.
    fn stay_deaf(&mut self) {
        if let Stage::Between(between) = &mut self.stage {
            between.deaf_until = self.clock.now + DEAF_TIME;
        }
    }

    fn light(&mut self, button: CardButton) {
        if let Stage::Between(between) = &mut self.stage {
            between.lit_button = button;
        }
    }

    fn move_in_replay(&mut self, step: ViewerMove) {
        if !matches!(step, ViewerMove::To(_)) {
            self.notices.dismiss();
        }
        if let Some(viewer) = self.overlays.viewer_in_front() {
            viewer.take(step, self.clock.now);
        }
    }

    pub(super) fn give_to_page(&mut self, input: PageInput) {
        if let Some(command) = self.overlays.page_mut().and_then(|page| page.take_input(input)) {
            self.run(command);
        }
    }

    fn open_page(&mut self, page: PageId) {
        self.run(Command::Open(page));
    }

    fn toggle_help(&mut self) {
        if self.overlays.page().is_some_and(|page| matches!(page.id, PageId::AllKeys)) {
            self.run(Command::Back);
        } else {
            self.open_page(PageId::AllKeys);
        }
    }

    fn adjust(&mut self, adjustment: Adjustment) {
        match adjustment {
            Adjustment::NextTheme => {
                let next = self.preferences.look().theme.next();
                self.set(&common::THEME, Value::Text(next.to_string()));
            }
            Adjustment::ToggleSound => {
                self.set(&common::SOUND, Value::Switch(!self.preferences.is_on(&common::SOUND)));
            }
            Adjustment::ToggleFullscreen => self.effects.push_back(Effect::ToggleFullscreen),
            Adjustment::Zoom(zoom) => self.effects.push_back(Effect::Zoom(zoom)),
            Adjustment::Repaint => self.effects.push_back(Effect::Repaint),
        }
    }

    fn set(&mut self, setting: &'static Setting, value: Value) {
        self.run(Command::Change(Change::Set(setting, Some(value))));
    }
}
