//! Which key does what, and when.

use std::collections::HashSet;
use std::fmt;

use xclassics_screen::{Chord, Key, KeyPress};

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
    Help,
    Theme,
    Fullscreen,
    ZoomIn,
    ZoomOut,
    Repaint,
    Step,
    Faster,
    Slower,
    Back,
    Forward,
    TakeOver,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum When {
    Playing,
    Paused,
    Between,
    Watching,
}

pub(crate) const ALWAYS: &[When] = &[When::Playing, When::Paused, When::Between, When::Watching];

/// An action, and when it applies.
#[derive(Debug)]
pub(crate) struct ActionSpec {
    pub(crate) action: Action,
    /// In the settings file and in messages.
    pub(crate) name: &'static str,
    pub(crate) times: &'static [When],
    default_keys: &'static str,
}

/// `default_keys` are names with spaces between them.
pub(crate) const fn spec(
    action: Action,
    name: &'static str,
    times: &'static [When],
    default_keys: &'static str,
) -> ActionSpec {
    ActionSpec { action, name, times, default_keys }
}

/// A game's own actions.
pub(crate) type KeyTable = &'static [ActionSpec];

const COMMON: KeyTable = &[
    spec(Action::Help, "help", ALWAYS, "F1"),
    spec(Action::Theme, "theme", ALWAYS, "F2"),
    spec(Action::Fullscreen, "fullscreen", ALWAYS, "F11"),
    spec(Action::ZoomIn, "zoom-in", ALWAYS, "Ctrl+plus Ctrl+equal"),
    spec(Action::ZoomOut, "zoom-out", ALWAYS, "Ctrl+minus"),
    spec(Action::Repaint, "repaint", ALWAYS, "Ctrl+l"),
    spec(Action::Step, "step", &[When::Watching], "period"),
    spec(Action::Faster, "faster", &[When::Watching], "Up"),
    spec(Action::Slower, "slower", &[When::Watching], "Down"),
    spec(Action::Back, "back", &[When::Watching], "Left"),
    spec(Action::Forward, "forward", &[When::Watching], "Right"),
    spec(Action::TakeOver, "take-over", &[When::Watching], "Return"),
];

/// A keypad key with no job of its own does that of its twin.
const KEYPAD_TWINS: [(&str, &str); 7] = [
    ("KP_Left", "Left"),
    ("KP_Right", "Right"),
    ("KP_Up", "Up"),
    ("KP_Down", "Down"),
    ("KP_Enter", "Return"),
    ("KP_Add", "plus"),
    ("KP_Subtract", "minus"),
];

/// A key, alone or with Ctrl.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stroke {
    key: Key,
    chord: Chord,
}

impl Stroke {
    pub(crate) fn typing(character: char) -> Self {
        Self { key: Key::typing(character), chord: Chord::None }
    }

    /// Reads an X name or a character, with `Ctrl+` before it or not.
    pub(crate) fn named(text: &str) -> Option<Self> {
        let (chord, name) = match text.trim().split_once(['+', '-']) {
            Some((ctrl, name)) if ctrl.eq_ignore_ascii_case("ctrl") => (Chord::Ctrl, name),
            _ => (Chord::None, text.trim()),
        };
        let key = Key::named(name).or_else(|| name.parse().ok().map(Key::typing))?;
        Some(Self { key, chord })
    }

    pub(crate) fn is_modifier(self) -> bool {
        self.key.is_modifier()
    }

    pub(crate) fn lowercase(self) -> Self {
        Self { key: self.key.lowercase(), ..self }
    }

    /// The visible character that it types, if any.
    pub(crate) fn character(self) -> Option<char> {
        let character = self.key.character().filter(|it| !it.is_control() && !it.is_whitespace());
        character.filter(|_| self.chord == Chord::None)
    }

    fn keypad_twin(self) -> Option<Self> {
        let (_, twin) = KEYPAD_TWINS.iter().find(|(name, _)| self.key.name() == Some(name))?;
        Some(Self { key: Key::named(twin)?, ..self })
    }
}

/// As the window shows it.
impl fmt::Display for Stroke {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = Self { chord: Chord::None, ..*self };
        let name = match (plain.character().filter(|&it| it <= 'ÿ'), self.key.name()) {
            (Some(character), _) => &character.to_string(),
            (None, Some("space")) => "Space",
            (None, Some("Return")) => "Enter",
            (None, name) => name.unwrap_or("?"),
        };
        match self.chord {
            Chord::None => out.write_str(name),
            _ if name.chars().all(char::is_alphabetic) => {
                write!(out, "Ctrl-{}", name.to_uppercase())
            }
            _ => write!(out, "Ctrl {name}"),
        }
    }
}

/// The keys in force. Where two actions have one key at one time, the one bound last has it.
#[derive(Clone, Debug)]
pub(crate) struct Bindings {
    table: KeyTable,
    /// The strongest first.
    bound: Vec<(Stroke, &'static ActionSpec)>,
}

impl Bindings {
    pub(crate) fn defaults(table: KeyTable) -> Self {
        let strokes = |spec: &'static ActionSpec| {
            spec.default_keys.split(' ').filter_map(Stroke::named).map(move |it| (it, spec))
        };
        Self { table, bound: table.iter().chain(COMMON).flat_map(strokes).collect() }
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = &'static ActionSpec> + use<> {
        self.table.iter().chain(COMMON)
    }

    /// Gives an action more keys, ahead of whatever else has them.
    pub(crate) fn bind(&mut self, spec: &'static ActionSpec, strokes: &[Stroke]) {
        self.bound.splice(..0, strokes.iter().map(|&stroke| (stroke, spec)));
    }

    pub(crate) fn unbind(&mut self, action: Action, which: impl Fn(Stroke) -> bool) {
        self.bound.retain(|&(stroke, spec)| spec.action != action || !which(stroke));
    }

    pub(crate) fn action(&self, press: KeyPress, when: When) -> Option<Action> {
        press.meanings.into_iter().find_map(|key| {
            let stroke = Stroke { key, chord: press.chord };
            self.holder(stroke, when)
                .or_else(|| self.holder(stroke.keypad_twin()?, when))
                .map(|it| it.action)
        })
    }

    /// What a key does at some time. Letters take either case, unless the other case has a job of
    /// its own. The cheat never does: it is on Z, and today's players press z to rotate.
    pub(crate) fn holder(&self, stroke: Stroke, when: When) -> Option<&'static ActionSpec> {
        let mut applying = self.bound.iter().filter(|(_, spec)| spec.times.contains(&when));
        let exact = applying.clone().find(|(bound, _)| *bound == stroke);
        let folded = || {
            applying.find(|(it, spec)| {
                it.lowercase() == stroke.lowercase() && spec.action != Action::Cheat
            })
        };
        exact.or_else(folded).map(|&(_, spec)| spec)
    }

    /// The keys that really do an action at some time.
    pub(crate) fn strokes(&self, action: Action, when: When) -> Vec<Stroke> {
        let mut taken = HashSet::new();
        let applying = self.bound.iter().filter(|(_, spec)| spec.times.contains(&when));
        let held = applying.filter(|&&(stroke, _)| taken.insert(stroke));
        held.filter(|(_, spec)| spec.action == action).map(|&(stroke, _)| stroke).collect()
    }

    /// All of those, for the window.
    pub(crate) fn labels(&self, action: Action, when: When) -> String {
        let labels: Vec<String> =
            self.strokes(action, when).iter().map(Stroke::to_string).collect();
        if labels.is_empty() { "(none)".to_owned() } else { labels.join(" or ") }
    }

    /// The first of them.
    pub(crate) fn label(&self, action: Action, when: When) -> String {
        self.strokes(action, when).first().map_or_else(|| "(none)".to_owned(), Stroke::to_string)
    }
}
