//! What a key can be made to do, and when.

use super::keys::Stroke;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Left,
    Right,
    Up,
    Down,
    Rotate,
    Drop,
    Cheat,
    Pause,
    Quit,
    End,
    Decline,
    Scores,
    History,
    Menu,
    Help,
    Theme,
    Sound,
    Fullscreen,
    ZoomIn,
    ZoomOut,
    Repaint,
    Rewind,
    Restart,
    Hint,
    Watch,
    Review,
    Send,
    Step,
    StepBack,
    PreviousMark,
    NextMark,
    ToStart,
    ToEnd,
    Faster,
    Slower,
    Back,
    Forward,
    TakeOver,
    Race,
    Export,
    Copy,
    Paste,
}

impl Action {
    /// Whether it works on a page too, and so never counts as "any key".
    pub(crate) fn always_works(self) -> bool {
        COMMON.iter().any(|spec| spec.action == self && spec.times == ALWAYS)
    }

    /// Whether the keyboard's own repeat counts. The keys of play repeat by the game's clock.
    pub(crate) fn repeats(self) -> bool {
        use Action::{Back, Forward, NextMark, PreviousMark, Rewind, Step, StepBack};
        matches!(self, Rewind | Step | StepBack | Back | Forward | PreviousMark | NextMark)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum When {
    Playing,
    Paused,
    Between,
    Watching,
}

pub(crate) const ALWAYS: &[When] = &[When::Playing, When::Paused, When::Between, When::Watching];
const NOT_IN_PLAY: &[When] = &[When::Paused, When::Between, When::Watching];
const OWN_GAME: &[When] = &[When::Playing, When::Paused, When::Between];
const WATCHING: &[When] = &[When::Watching];

/// What the game is played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    Window,
    Terminal,
}

/// An action, and when it applies.
#[derive(Debug)]
pub(crate) struct ActionSpec {
    pub(crate) action: Action,
    /// The action's name in the settings file and in messages.
    pub(crate) name: &'static str,
    /// The action's name on a page.
    pub(crate) label: &'static str,
    pub(crate) times: &'static [When],
    /// The default keys that the first release had.
    first_keys: &'static str,
    later_keys: &'static str,
    needs_window: bool,
}

pub(crate) const fn spec(
    action: Action,
    name: &'static str,
    label: &'static str,
    times: &'static [When],
) -> ActionSpec {
    ActionSpec { action, name, label, times, first_keys: "", later_keys: "", needs_window: false }
}

impl ActionSpec {
    /// Gives it its default keys, as names with spaces between them.
    pub(crate) const fn on(self, first_keys: &'static str) -> Self {
        Self { first_keys, ..self }
    }

    /// Default keys that are newer than some settings files, and so give way to them in silence.
    pub(crate) const fn later_on(self, later_keys: &'static str) -> Self {
        Self { later_keys, ..self }
    }

    const fn in_a_window(self) -> Self {
        Self { needs_window: true, ..self }
    }

    pub(super) fn default_keys(&self) -> impl Iterator<Item = Stroke> {
        self.first_keys.split(' ').chain(self.later_keys.split(' ')).filter_map(Stroke::named)
    }

    /// Whether a key is one of its later defaults.
    pub(crate) fn yields(&self, stroke: Stroke) -> bool {
        self.later_keys.split(' ').any(|name| Stroke::named(name) == Some(stroke.lowercase()))
    }

    /// Whether the two ever apply at the same time, and so cannot share a key.
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.times.iter().any(|when| other.times.contains(when))
    }

    /// The cheat was never listed on the screen.
    pub(crate) fn is_shown_on(&self, device: Device) -> bool {
        self.action != Action::Cheat && (device == Device::Window || !self.needs_window)
    }

    /// When it applies, as in "in play and in a pause".
    pub(crate) fn when_in_words(&self) -> String {
        let words = self.times.iter().map(|when| match when {
            When::Playing => "in play",
            When::Paused => "in a pause",
            When::Between => "between games",
            When::Watching => "in a replay",
        });
        if self.times == ALWAYS {
            "at any time".to_owned()
        } else {
            Vec::from_iter(words).join(" and ")
        }
    }
}

/// A game's own actions.
pub(crate) type KeyTable = &'static [ActionSpec];

pub(super) const COMMON: KeyTable = &[
    spec(Action::Rewind, "rewind", "Rewind", OWN_GAME).later_on("BackSpace"),
    spec(Action::Restart, "restart", "Restart", OWN_GAME).later_on("Ctrl+r"),
    spec(Action::Hint, "show-me", "Paused: show a good move", &[When::Paused, When::Watching])
        .later_on("question"),
    spec(Action::Watch, "watch", "Watch the last game's end", &[When::Between]).later_on("v"),
    spec(Action::Review, "review", "Review the game", &[When::Between, When::Watching])
        .later_on("r"),
    spec(Action::Send, "send", "Send the last game", &[When::Between]).later_on("e"),
    spec(Action::History, "past-games", "Past games", &[When::Between]).later_on("g"),
    spec(Action::Step, "step", "Replay: one step", WATCHING).on("period"),
    spec(Action::StepBack, "step-back", "Replay: one step back", WATCHING).later_on("comma"),
    spec(Action::Faster, "faster", "Replay: faster", WATCHING).on("Up"),
    spec(Action::Slower, "slower", "Replay: slower", WATCHING).on("Down"),
    spec(Action::Back, "back", "Replay: back 5 s", WATCHING).on("Left"),
    spec(Action::Forward, "forward", "Replay: forward 5 s", WATCHING).on("Right"),
    spec(Action::PreviousMark, "previous-mark", "Replay: previous mark", WATCHING)
        .later_on("Prior"),
    spec(Action::NextMark, "next-mark", "Replay: next mark", WATCHING).later_on("Next"),
    spec(Action::ToStart, "to-start", "Replay: to the start", WATCHING).later_on("Home"),
    spec(Action::ToEnd, "to-end", "Replay: to the end", WATCHING).later_on("End"),
    spec(Action::TakeOver, "take-over", "Replay: take over", WATCHING).on("Return"),
    spec(Action::Race, "race", "Replay: race it", WATCHING).later_on("v"),
    spec(Action::Export, "export", "Replay: write a copy", WATCHING).later_on("e"),
    spec(Action::Copy, "copy", "Replay: copy its text", WATCHING).later_on("Ctrl+c").in_a_window(),
    spec(Action::Paste, "paste", "Watch the clipboard", NOT_IN_PLAY)
        .later_on("Ctrl+v")
        .in_a_window(),
    spec(Action::Menu, "menu", "Menu", ALWAYS).later_on("Escape F10"),
    spec(Action::Help, "help", "List the keys", ALWAYS).on("F1"),
    spec(Action::Theme, "theme", "Next theme", ALWAYS).on("F2"),
    spec(Action::Sound, "sound", "Sound on or off", ALWAYS).later_on("F3"),
    spec(Action::Fullscreen, "fullscreen", "Fullscreen", ALWAYS).on("F11").in_a_window(),
    spec(Action::ZoomIn, "zoom-in", "Larger", ALWAYS).on("Ctrl+plus Ctrl+equal").in_a_window(),
    spec(Action::ZoomOut, "zoom-out", "Smaller", ALWAYS).on("Ctrl+minus").in_a_window(),
    spec(Action::Repaint, "repaint", "Repaint", ALWAYS).on("Ctrl+l"),
];
