//! The first step for an input: a key, a button or a click becomes an [`Intent`], by the bindings
//! of the present [`Mode`]. Nothing changes here. `controls.rs` says what each intent does.

use super::held::Source;
use super::viewer::ViewerMove;
use super::{Session, Stage};
use crate::base::theme::Layout;
use crate::game::Playable;
use crate::input::{
    Action, CardButton, Chord, Control, Direction, Gesture, KeyPress, Move, Stroke, Target, When,
    Zoom,
};
use crate::menu::{OpenPage, PageId, PageInput, PageKey};
use crate::store::requests::Use;

/// What is in front of the player, as far as their keys are concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    /// No game has been played yet, or a save is on offer.
    FirstScreen,
    /// A game has begun, and waits for a key before its clock starts.
    Waiting,
    /// The clock runs, or a countdown does.
    Playing,
    Paused,
    /// A game has been lost so lately that a key of play was still meant for it.
    JustLost,
    AfterGame,
    /// The player has asked for another game, and the last is being swept away.
    LeadingIn,
    Watching,
    /// A moment of a review stands still, before or after a try.
    AtMoment,
    /// A moment of a review is being tried.
    Trying,
    Page,
}

/// What the player wants, whichever device they said it with.
#[derive(Clone, Debug)]
pub(super) enum Intent {
    /// A key of the game itself, such as Left.
    Play(Action, Source),
    /// A key that has no job of its own.
    AnyKey,
    Pause,
    Quit,
    EndGame,
    Restart,
    Rewind {
        is_repeat: bool,
    },
    Hint,
    /// Watches, reviews, races or sends the game that is on show.
    UseGame(Use),
    LightButton(CardButton),
    TakeOver,
    MoveInReplay(ViewerMove),
    OnPage(PageInput),
    Menu,
    Help,
    Open(PageId),
    Paste,
    Adjust(Adjustment),
}

/// A change to the picture or the sound, which leaves the game alone.
#[derive(Clone, Copy, Debug)]
pub(super) enum Adjustment {
    NextTheme,
    ToggleSound,
    ToggleFullscreen,
    Zoom(Zoom),
    Repaint,
}

impl Mode {
    /// Which of the player's bindings are in force.
    pub(super) fn bindings(self) -> When {
        match self {
            Self::Waiting | Self::Playing | Self::LeadingIn | Self::Trying => When::Playing,
            Self::Paused | Self::AtMoment => When::Paused,
            Self::FirstScreen | Self::JustLost | Self::AfterGame | Self::Page => When::Between,
            Self::Watching => When::Watching,
        }
    }
}

impl<G: Playable> Session<G> {
    pub(super) fn mode(&self) -> Mode {
        if self.overlays.page().is_some() {
            return Mode::Page;
        } else if let Some(trial) = self.overlays.trial() {
            return if trial.is_trying() { Mode::Trying } else { Mode::AtMoment };
        } else if self.overlays.viewer().is_some() {
            return Mode::Watching;
        }
        match &self.stage {
            Stage::Live(live) if live.is_under_way() => Mode::Playing,
            Stage::Live(live) if live.motion.is_paused() => Mode::Paused,
            Stage::Live(_) => Mode::Waiting,
            Stage::Between(_) if self.is_leading_in() => Mode::LeadingIn,
            Stage::Between(between) if between.last.is_none() => Mode::FirstScreen,
            Stage::Between(between) if self.clock.now < between.deaf_until => Mode::JustLost,
            Stage::Between(_) => Mode::AfterGame,
        }
    }

    pub(super) fn intent_of_key(&self, press: KeyPress) -> Option<Intent> {
        if let Some(page) = self.overlays.page() {
            return self.intent_of_key_on_page(page, press);
        }
        let mode = self.mode();
        let keys = self.preferences.keys();
        let source = Source::of(press);
        let in_play =
            keys.action(press, When::Playing).filter(|&action| G::key_for(action).is_some());
        if let (Mode::JustLost, Some(action)) = (mode, in_play) {
            return Some(Intent::Play(action, source));
        }

        let action = keys.action(press, mode.bindings()).filter(|&action| has_job(action, mode));
        match action {
            Some(action) if press.is_repeat && !action.repeats() => None,
            Some(action) => Some(intent_of_action(action, source, press.is_repeat)),
            None if self.offers_welcome() && Stroke::of(press) == Some(Stroke::WELCOME) => {
                Some(Intent::Open(PageId::Welcome))
            }
            None if let Some(intent) = self.intent_on_card(Move::of(press)) => {
                (!press.is_repeat).then_some(intent)
            }
            None => is_any_key(press).then_some(Intent::AnyKey),
        }
    }

    /// What a move does to the buttons of the modern layout's card, if that is on show.
    fn intent_on_card(&self, step: Option<Move>) -> Option<Intent> {
        let Stage::Between(between) = &self.stage else { return None };
        let has_card = matches!(self.mode(), Mode::JustLost | Mode::AfterGame)
            && self.preferences.look().layout == Layout::Modern;
        match step.filter(|_| has_card)? {
            Move::Choose => Some(intent_of_card_button(between.lit_button)),
            step => between.lit_button.after(step).map(Intent::LightButton),
        }
    }

    /// A page's own keys come first, and then those of the player's that still make sense.
    fn intent_of_key_on_page(&self, page: &OpenPage, press: KeyPress) -> Option<Intent> {
        match page.meaning_of(press) {
            PageKey::Input(input) => return Some(Intent::OnPage(input)),
            PageKey::Ignored => return None,
            PageKey::NotThePages => {}
        }
        let keys = self.preferences.keys();
        let action = keys.action(press, When::Between);
        let step = Move::of(press);
        if let Some(action) =
            action.filter(|&action| action.always_works() || action == Action::Paste)
        {
            Some(intent_of_action(action, Source::of(press), press.is_repeat))
        } else if step.is_none() && keys.action(press, When::Watching) == Some(Action::Copy) {
            Some(Intent::OnPage(PageInput::Move(Move::Copy)))
        } else if action == Some(Action::Quit) {
            Some(Intent::Quit)
        } else {
            step.map(|step| Intent::OnPage(PageInput::Move(step)))
        }
    }

    /// A pad stands in for keys, but its buttons cannot be given other jobs.
    pub(super) fn intent_of_button(&self, control: Control) -> Option<Intent> {
        let mode = self.mode();
        let in_play = G::action_of(control).filter(|&action| match mode {
            Mode::Waiting | Mode::Playing | Mode::LeadingIn | Mode::JustLost | Mode::Trying => true,
            Mode::Paused | Mode::AtMoment => G::steers(action),
            Mode::FirstScreen | Mode::AfterGame | Mode::Watching | Mode::Page => false,
        });
        if control == Control::Start {
            return Some(Intent::Menu);
        } else if let Some(action) = in_play {
            return Some(Intent::Play(action, Source::Pad(control)));
        } else if let Some(intent) = self.intent_on_card(move_on_page(control)) {
            return Some(intent);
        }
        match mode {
            Mode::Page => move_on_page(control).map(|step| Intent::OnPage(PageInput::Move(step))),
            Mode::Watching => Some(intent_while_watching(control)),
            Mode::FirstScreen if control == Control::North && self.offers_welcome() => {
                Some(Intent::Open(PageId::Welcome))
            }
            Mode::JustLost | Mode::AfterGame if control == Control::North => {
                Some(Intent::UseGame(Use::Review))
            }
            Mode::Paused | Mode::AtMoment if control == Control::North => Some(Intent::Hint),
            Mode::AtMoment if control == Control::East => Some(Intent::Quit),
            Mode::FirstScreen
            | Mode::Waiting
            | Mode::Playing
            | Mode::Paused
            | Mode::JustLost
            | Mode::AfterGame
            | Mode::LeadingIn
            | Mode::AtMoment
            | Mode::Trying => match control {
                Control::Select => Some(Intent::Rewind { is_repeat: false }),
                Control::South => Some(Intent::AnyKey),
                Control::East
                | Control::North
                | Control::Start
                | Control::DPad(_)
                | Control::Stick(_) => None,
            },
        }
    }

    /// A held button repeats where a held key would. In play it repeats by the game's clock instead.
    pub(super) fn intent_of_held_button(&self, control: Control) -> Option<Intent> {
        match self.intent_of_button(control)? {
            Intent::Rewind { .. } if control == Control::Select => {
                Some(Intent::Rewind { is_repeat: true })
            }
            intent @ Intent::OnPage(PageInput::Move(step)) if step.repeats() => Some(intent),
            intent @ Intent::MoveInReplay(step) if step.repeats() => Some(intent),
            _ => None,
        }
    }

    pub(super) fn intent_of_pointer(
        &self,
        gesture: Gesture,
        target: Option<Target>,
    ) -> Option<Intent> {
        match (gesture, target) {
            (Gesture::Click | Gesture::Drag, Some(Target::Timeline(place))) => {
                Some(Intent::MoveInReplay(ViewerMove::To(place)))
            }
            (Gesture::Click, Some(Target::Button(button))) => Some(intent_of_card_button(button)),
            (Gesture::Hover, Some(Target::Button(button))) => Some(Intent::LightButton(button)),

            (gesture, target) if self.mode() == Mode::Page => {
                Some(Intent::OnPage(PageInput::Point(gesture, target)))
            }
            (Gesture::Click, _) if self.mode() == Mode::AtMoment => Some(Intent::AnyKey),
            (Gesture::Click, _) if !self.is_in_play() => Some(Intent::Menu),
            (
                Gesture::Click
                | Gesture::Drag
                | Gesture::Hover
                | Gesture::WheelUp
                | Gesture::WheelDown,
                _,
            ) => None,
        }
    }
}

/// With no game to act on, the keys that need one are "any key".
fn has_job(action: Action, mode: Mode) -> bool {
    mode != Mode::FirstScreen
        || !matches!(action, Action::Rewind | Action::Watch | Action::Review | Action::Send)
}

fn is_any_key(press: KeyPress) -> bool {
    !press.is_repeat && press.chord == Chord::None && !press.meanings[0].is_media()
}

fn intent_of_card_button(button: CardButton) -> Intent {
    match button.action() {
        Some(action) => intent_of_action(action, Source::Pointer, false),
        None => Intent::AnyKey,
    }
}

fn intent_of_action(action: Action, source: Source, is_repeat: bool) -> Intent {
    match action {
        Action::Left
        | Action::Right
        | Action::Up
        | Action::Down
        | Action::Rotate
        | Action::Drop
        | Action::Cheat => Intent::Play(action, source),
        Action::Pause => Intent::Pause,
        Action::Quit | Action::Decline => Intent::Quit,
        Action::End => Intent::EndGame,
        Action::Restart => Intent::Restart,
        Action::Rewind => Intent::Rewind { is_repeat },
        Action::Hint => Intent::Hint,
        Action::Watch => Intent::UseGame(Use::Watch),
        Action::Review => Intent::UseGame(Use::Review),
        Action::Send => Intent::UseGame(Use::Send),
        Action::Race => Intent::UseGame(Use::Race),
        Action::Export => Intent::UseGame(Use::Export),
        Action::Copy => Intent::UseGame(Use::Copy),
        Action::TakeOver => Intent::TakeOver,
        Action::Step => Intent::MoveInReplay(ViewerMove::Step),
        Action::StepBack => Intent::MoveInReplay(ViewerMove::StepBack),
        Action::PreviousMark => Intent::MoveInReplay(ViewerMove::PreviousMark),
        Action::NextMark => Intent::MoveInReplay(ViewerMove::NextMark),
        Action::ToStart => Intent::MoveInReplay(ViewerMove::ToStart),
        Action::ToEnd => Intent::MoveInReplay(ViewerMove::ToEnd),
        Action::Faster => Intent::MoveInReplay(ViewerMove::Faster),
        Action::Slower => Intent::MoveInReplay(ViewerMove::Slower),
        Action::Back => Intent::MoveInReplay(ViewerMove::Back),
        Action::Forward => Intent::MoveInReplay(ViewerMove::Forward),
        Action::Menu => Intent::Menu,
        Action::Help => Intent::Help,
        Action::Scores => Intent::Open(PageId::Scores),
        Action::History => Intent::Open(PageId::History),
        Action::Paste => Intent::Paste,
        Action::Theme => Intent::Adjust(Adjustment::NextTheme),
        Action::Sound => Intent::Adjust(Adjustment::ToggleSound),
        Action::Fullscreen => Intent::Adjust(Adjustment::ToggleFullscreen),
        Action::ZoomIn => Intent::Adjust(Adjustment::Zoom(Zoom::In)),
        Action::ZoomOut => Intent::Adjust(Adjustment::Zoom(Zoom::Out)),
        Action::Repaint => Intent::Adjust(Adjustment::Repaint),
    }
}

fn move_on_page(control: Control) -> Option<Move> {
    match control {
        Control::DPad(direction) | Control::Stick(direction) => Some(match direction {
            Direction::Left => Move::Left,
            Direction::Right => Move::Right,
            Direction::Up => Move::Up,
            Direction::Down => Move::Down,
        }),
        Control::South => Some(Move::Choose),
        Control::East => Some(Move::Back),
        Control::North => Some(Move::Review),
        Control::Select | Control::Start => None,
    }
}

fn intent_while_watching(control: Control) -> Intent {
    match control {
        Control::DPad(direction) | Control::Stick(direction) => {
            Intent::MoveInReplay(match direction {
                Direction::Left => ViewerMove::Back,
                Direction::Right => ViewerMove::Forward,
                Direction::Up => ViewerMove::Faster,
                Direction::Down => ViewerMove::Slower,
            })
        }
        Control::South => Intent::Pause,
        Control::North => Intent::Hint,
        Control::Select => Intent::MoveInReplay(ViewerMove::PreviousMark),
        Control::East => Intent::Quit,
        Control::Start => Intent::Menu,
    }
}
