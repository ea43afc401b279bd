//! What each key, button and click does at each stage.

use super::games::{DEAF_TIME, Start};
use super::held::Source;
use super::{Life, Session, Stage};
use crate::base::message;
use crate::base::problem::{Notice, Outcome, Problem};
use crate::game::Playable;
use crate::input::{
    Action, Chord, Control, Direction, Gesture, Input, KeyPress, Move, PadInput, Shape, Target,
    When, Zoom,
};
use crate::menu::{Command, OpenPage, PageId, Response};
use crate::settings::{Change, Value, common};
use crate::store::requests::{Request, Use};

impl<G: Playable> Session<G> {
    /// Handles an input, at the time of the last tick.
    pub(super) fn handle(&mut self, input: Input) {
        if matches!(input, Input::Key(_) | Input::Pointer(..) | Input::Pad(PadInput::Down(_))) {
            self.clock.settles_at = self.clock.now;
        }
        self.keys_down.follow(&input, self.setup.preferences.has_releases(), self.clock.now);
        match input {
            Input::Closed => self.close(),
            _ if self.life != Life::Running => {}
            Input::Release(press) => self.release(Some(Source::of(press))),
            Input::Pad(PadInput::Up(control)) => self.release(Some(Source::Pad(control))),
            Input::HasReleases(has_releases) => {
                self.setup.preferences.set_has_releases(has_releases);
                self.refresh();
            }
            Input::Pasted(text) => self.take_pasted(text),
            Input::CopyRefused => self.tell(Notice::from(Problem::new(
                "nothing is copied, since the display does not trust us: write a file instead",
            ))),
            Input::Resized(shape) => self.note_shape(shape),
            Input::FocusLost if !self.setup.preferences.is_on(&common::PAUSE_ON_FOCUS_LOSS) => {
                self.release(None)
            }
            Input::Hidden | Input::FocusLost | Input::Pad(PadInput::Unplugged) => self.pause(),
            Input::Pad(PadInput::Doubtful) => self.offer_teaching(),
            _ if self.clock.inputs_from.is_none_or(|moment| self.clock.now < moment) => {}
            Input::Key(press) if self.overlays.page().is_some() => self.press_on_page(press),
            Input::Key(press) => self.press(press),
            Input::Pad(PadInput::Down(control)) => self.press_control(control),
            Input::Pad(PadInput::Repeat(control)) => self.repeat_control(control),
            Input::Pad(PadInput::TwoHeld) => self.begin_or_leave_teaching(),
            Input::Pad(PadInput::Touched(pad, part)) => self.teach(pad, part),
            Input::ModifierTapped => self.on_page(OpenPage::tap_modifier),
            Input::Typed(character) => self.on_page(|page| page.type_character(character)),
            Input::Pointer(
                Gesture::Click | Gesture::Drag,
                Some(Target { step: Move::Seek(place), .. }),
            ) => {
                self.overlays
                    .viewer_in_front()
                    .into_iter()
                    .for_each(|it| it.seek_share(place, self.clock.now));
            }
            Input::Pointer(Gesture::Click, Some(Target { step: Move::Button(action), .. })) => {
                self.act(action, Source::Pad(Control::South));
            }
            Input::Pointer(Gesture::Click, _) if self.overlays.page().is_none() => {
                self.run((!self.stage.is_running()).then_some(Command::Open(PageId::Menu)));
            }
            Input::Pointer(gesture, target) => self.on_page(|page| page.point(gesture, target)),
        }
        self.follow_through();
    }

    pub(super) fn when(&self) -> When {
        match &self.stage {
            _ if self.overlays.viewer().is_some() => When::Watching,
            Stage::Between(_) if !self.is_leading_in() => When::Between,
            Stage::Live(live) if live.motion.is_paused() => When::Paused,
            Stage::Live(_) | Stage::Between(_) => When::Playing,
        }
    }

    fn on_page(&mut self, input: impl FnOnce(&mut OpenPage) -> Option<Command>) {
        let command = self.overlays.page_mut().and_then(input);
        self.run(command);
    }

    /// A page's own keys come first, and then those that always work.
    fn press_on_page(&mut self, press: KeyPress) {
        if let Some(Response::Taken(command)) = self.overlays.page_mut().map(|it| it.press(press)) {
            return self.run(command);
        }
        let action = |when: When| self.setup.preferences.keys().action(press, when);
        match (action(When::Between), Move::of(press)) {
            (Some(action), _) if action.always_works() => {
                self.run(self.command_at_any_time(action))
            }
            (Some(Action::Paste), _) => self.run(Command::Paste),
            (_, None) if action(When::Watching) == Some(Action::Copy) => {
                self.on_page(|it| it.take(Move::Copy))
            }
            (Some(Action::Quit), _) => self.run(Command::Quit),
            (_, step) => self.on_page(|page| page.take(step?)),
        }
    }

    fn press(&mut self, press: KeyPress) {
        let keys = self.setup.preferences.keys();
        // With no game to act on, these are "any key".
        let has_job = |action: &Action| {
            !matches!(action, Action::Rewind | Action::Watch | Action::Send)
                || self.stage.latest().is_some()
        };
        let action = keys.action(press, self.when()).filter(has_job);
        let in_play = keys.action(press, When::Playing).and_then(G::key_for);
        match action {
            _ if in_play.is_some() && self.is_too_late() => {}
            None if self.offers_welcome()
                && press.meanings[0].name() == Some("Tab")
                && press.chord == Chord::None =>
            {
                self.welcome()
            }
            Some(Action::Rewind) => self.rewind(press.is_repeat),
            Some(action) if !press.is_repeat || action.repeats() => {
                self.act(Some(action), Source::of(press))
            }
            _ if press.is_repeat || press.chord != Chord::None || press.meanings[0].is_media() => {}
            _ => self.act(None, Source::of(press)),
        }

        if !self.setup.preferences.has_releases() {
            self.release(None);
        }
    }

    /// A pad stands in for keys, but cannot be given other jobs.
    fn press_control(&mut self, control: Control) {
        let source = Source::Pad(control);
        let in_play = G::PAD.iter().find(|(it, _)| *it == control).map(|&(_, action)| action);
        match self.when() {
            _ if control == Control::Start => self.run(self.command_at_any_time(Action::Menu)),
            _ if self.overlays.page().is_some() => {
                self.on_page(|page| page.take(on_a_page(control)?))
            }
            When::Watching => self.act(Some(while_watching(control)), source),
            _ if control == Control::Select => self.rewind(false),
            When::Paused if control == Control::North => self.show_hint(),
            When::Between if control == Control::North && self.offers_welcome() => self.welcome(),
            When::Between if control == Control::North => self.run(Command::UseLast(Use::Watch)),
            When::Playing if in_play.is_some() => self.act(in_play, source),
            When::Paused if in_play.is_some_and(Self::works_in_a_pause) => {
                self.act(in_play, source)
            }
            _ if in_play.is_some() && self.is_too_late() => {}
            _ if control == Control::South => self.act(None, source),
            _ => {}
        }
    }

    /// As with a keyboard's own repeat, it counts on a page and for seeking. In play, a held control
    /// repeats by the game's clock.
    fn repeat_control(&mut self, control: Control) {
        let repeats = match self.overlays.page() {
            Some(_) => on_a_page(control).is_some_and(Move::repeats),
            None => self.when() == When::Watching && while_watching(control).repeats(),
        };
        if repeats {
            self.press_control(control);
        } else if control == Control::Select && self.overlays.0.is_empty() {
            self.rewind(true);
        }
    }

    pub(super) fn offers_welcome(&self) -> bool {
        self.setup.is_first_start && self.stage.is_first_screen() && self.overlays.0.is_empty()
    }

    fn welcome(&mut self) {
        self.setup.is_first_start = false;
        // Once there is a settings file, it is not offered again.
        self.change(Change::Set(&common::LAYOUT, common::LAYOUT.default_value()));
        self.run(Command::Open(PageId::Welcome));
    }

    pub(super) fn works_in_a_pause(action: Action) -> bool {
        G::SECTION.actions.iter().any(|it| it.action == action && it.times.contains(&When::Paused))
    }

    /// Whether a key of play is still meant for the game that has just been lost.
    fn is_too_late(&mut self) -> bool {
        let (Stage::Between(between), true) = (&mut self.stage, self.overlays.0.is_empty()) else {
            return false;
        };
        let is_too_late = self.clock.now < between.deaf_until;
        if is_too_late {
            between.deaf_until = self.clock.now + DEAF_TIME;
        }
        is_too_late
    }

    /// A fresh press with no page in front. With no action it is "any key".
    fn act(&mut self, action: Option<Action>, source: Source) {
        match (self.when(), action) {
            (_, Some(action)) if action.always_works() => {
                self.run(self.command_at_any_time(action))
            }
            _ if self.is_leading_in() => self.start(Start::Again),
            (_, Some(Action::Paste)) => self.run(Command::Paste),
            (_, Some(Action::Restart)) => self.run(Command::Restart),
            (_, Some(Action::Hint)) => self.show_hint(),
            (When::Watching, action) => self.act_on_replay(action),

            (When::Between, Some(Action::Quit | Action::Decline)) => self.run(Command::Quit),
            (When::Between, Some(Action::Scores)) => self.run(Command::Open(PageId::Scores)),
            (When::Between, Some(Action::History)) => self.run(Command::Open(PageId::History)),
            (When::Between, Some(Action::Watch)) => self.run(Command::UseLast(Use::Watch)),
            (When::Between, Some(Action::Send)) => self.run(Command::UseLast(Use::Send)),
            (When::Between, Some(Action::Rewind)) => self.rewind(false),
            (When::Between, _) => self.answer_prompt(),

            (When::Paused, Some(Action::Quit)) => self.run(Command::Quit),
            (_, Some(Action::Quit | Action::End)) => self.end_game(),
            (_, Some(Action::Pause)) if self.stage.is_running() => self.pause(),
            (_, action) => {
                if !self.stage.is_running() {
                    self.resume();
                    // The key has now been taken, with any others that are down.
                    return;
                }
                let (Stage::Live(live), Some(action)) = (&mut self.stage, action) else { return };
                let Some(key) = G::key_for(action) else { return };
                // While the clock stands, only the keys that steer act at once.
                if live.is_running() || Self::works_in_a_pause(action) {
                    live.press(key);
                }
                live.hold(source, key, G::repeat(key, &self.setup.preferences), self.clock.now);
            }
        }
    }

    fn act_on_replay(&mut self, action: Option<Action>) {
        let Some(viewer) = self.overlays.viewer_in_front() else { return };
        let purpose = match action {
            Some(Action::Race) => Use::Race,
            Some(Action::Export) => Use::Export,
            Some(Action::Copy) => Use::Copy,
            Some(Action::Quit) => return self.run(Command::StopWatching),
            Some(Action::TakeOver) => return self.run(Command::TakeOver),
            _ => {
                self.notices.dismiss();
                return action.into_iter().for_each(|action| viewer.act(action, self.clock.now));
            }
        };
        let replay = viewer.playback().replay().clone();
        self.use_replay(replay, purpose);
    }

    fn command_at_any_time(&self, action: Action) -> Option<Command> {
        let (page, preferences) = (self.overlays.page().map(|it| &it.id), &self.setup.preferences);
        let set = |setting, value: Value| Command::Change(Change::Set(setting, Some(value)));
        Some(match action {
            Action::Menu if page.is_some() => Command::ClosePages,
            Action::Menu => Command::Open(PageId::Menu),
            Action::Help if matches!(page, Some(PageId::Help)) => Command::Back,
            Action::Help => Command::Open(PageId::Help),
            Action::Theme => {
                set(&common::THEME, Value::Text(preferences.look().theme.next().to_string()))
            }
            Action::Sound => set(&common::SOUND, Value::Switch(!preferences.is_on(&common::SOUND))),
            Action::Fullscreen => Command::ToggleFullscreen,
            Action::ZoomIn => Command::Zoom(Zoom::In),
            Action::ZoomOut => Command::Zoom(Zoom::Out),
            Action::Repaint => Command::Repaint,
            _ => return None,
        })
    }

    /// Lets go of one held key or button, or with none of all.
    fn release(&mut self, source: Option<Source>) {
        match (self.stage.live(), source) {
            (Some(live), Some(source)) => live.held().release(source, self.clock.now),
            (Some(live), None) => live.held().release_all(),
            (None, _) => {}
        }
    }

    fn take_pasted(&mut self, pasted: Outcome<String>) {
        // The player has not waited for it, or did not mean it.
        if self.stage.is_running() {
            return;
        }
        let about = |cause: String| Problem::new(format!("the clipboard: {cause}"));
        match pasted.map(|text| (message::read_replay::<G>(text.as_bytes()), text)) {
            Ok((Ok((replay, doubts)), _)) => {
                self.ask(Request::KeepFriends(Box::new(replay.clone())));
                self.use_replay(replay, Use::Watch);
                for doubt in doubts {
                    self.notices.add(about(doubt.to_string()).into());
                }
            }
            Ok((Err(error), text)) => {
                match self.overlays.page_mut().and_then(|page| page.type_text(text.trim())) {
                    None => self.tell(about(error.to_string()).into()),
                    typed => self.run(typed),
                }
            }
            Err(problem) => self.tell(problem.into()),
        }
    }

    /// What the player made of the window is remembered, and how it first opened is not.
    fn note_shape(&mut self, Shape { scale, is_fullscreen }: Shape) {
        let values = [
            (&common::SCALE, Value::Number(scale.into())),
            (&common::FULLSCREEN, Value::Switch(is_fullscreen)),
        ];
        for (setting, value) in values {
            if self.clock.now < self.clock.settles_at {
                self.setup.preferences.overrule(setting, Some(value));
            } else if self.setup.preferences.value(setting).as_ref() != Some(&value) {
                self.change(Change::Set(setting, Some(value)));
            }
        }
        self.refresh();
    }
}

fn on_a_page(control: Control) -> Option<Move> {
    Some(match (control.direction(), control) {
        (Some(Direction::Left), _) => Move::Left,
        (Some(Direction::Right), _) => Move::Right,
        (Some(Direction::Up), _) => Move::Up,
        (Some(Direction::Down), _) => Move::Down,
        (_, Control::South) => Move::Choose,
        (_, Control::East) => Move::Back,
        _ => return None,
    })
}

fn while_watching(control: Control) -> Action {
    match (control.direction(), control) {
        (Some(Direction::Left), _) => Action::Back,
        (Some(Direction::Right), _) => Action::Forward,
        (Some(Direction::Up), _) => Action::Faster,
        (Some(Direction::Down), _) => Action::Slower,
        (_, Control::South) => Action::Pause,
        (_, Control::North) => Action::Hint,
        (_, Control::Select) => Action::PreviousMark,
        _ => Action::Quit,
    }
}
