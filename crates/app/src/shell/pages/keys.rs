//! The pages on which an action is given another key.

use xclassics_screen::KeyPress;

use super::page::{Hint, Item, KeyWish, Page, Row};
use crate::model::input::Move;
use crate::model::keys::{ActionSpec, Bindings, Stroke};
use crate::model::storage::Request;
use crate::shell::{Playable, Shell};

impl<G: Playable> Shell<G> {
    pub(super) fn keys_page(&self) -> Page {
        let keys = &self.setup.preferences.keys;
        let row = |spec: &'static ActionSpec| {
            Row::new(
                Item::Action(spec),
                [spec.label.to_owned(), keys.labels(spec.action, spec.times[0])],
            )
            .help(format!("It works {}.", spec.when_in_words()))
        };
        let defaults = Row::new(Item::DefaultKeys, ["Restore the defaults"])
            .on('r')
            .help("Every action gets its usual keys back.");
        let hints = vec![
            Hint::new(Move::Choose, "sets"),
            Hint::new(Move::Letter('a'), "adds"),
            Hint::new(Move::Letter('r'), "restores"),
            Hint::new(Move::Back, "back"),
        ];
        Page { hints, ..Page::new("Keys", self.actions().map(row).chain([defaults]).collect()) }
    }

    /// Those that a player is shown.
    pub(super) fn actions(&self) -> impl Iterator<Item = &'static ActionSpec> + use<G> {
        let device = self.setup.device;
        self.setup.preferences.keys.actions().filter(move |spec| spec.is_shown_on(device))
    }

    pub(super) fn new_key_page(&self, KeyWish { spec, keeps_others }: KeyWish) -> Page {
        let now = self.setup.preferences.keys.labels(spec.action, spec.times[0]);
        let fate = if keeps_others { "It will work as well as" } else { "It will replace" };
        let text = ["", "Press the new key now.", "", &format!("{fate}: {now}")];
        Page {
            text: text.map(str::to_owned).into(),
            hints: vec![Hint::new(Move::Back, "changes nothing")],
            ..Page::new(spec.label, Vec::new())
        }
    }

    /// A key is taken from another action only if that has others.
    pub(super) fn take_new_key(
        &mut self,
        KeyWish { spec, keeps_others }: KeyWish,
        press: KeyPress,
    ) {
        self.layers.pop();
        let message = match Stroke::of(press) {
            Some(stroke) => self.give_key(spec, stroke, keeps_others),
            None => "That key cannot have an action. Nothing has changed.".to_owned(),
        };
        self.refresh();
        self.tell(message);
    }

    fn give_key(
        &mut self,
        spec: &'static ActionSpec,
        stroke: Stroke,
        keeps_others: bool,
    ) -> String {
        let keys = self.setup.preferences.keys.clone();
        let without = |spec: &ActionSpec| -> Vec<Stroke> {
            keys.all_strokes(spec).into_iter().filter(|it| it.lowercase() != stroke).collect()
        };
        let rivals = keys.rivals(spec, stroke);
        if let Some(other) = rivals.iter().find(|other| without(other).is_empty()) {
            return format!(
                "{stroke} is the only key for \"{}\". Give that another key first.",
                other.label
            );
        }
        rivals.iter().for_each(|other| self.set_keys(other, Some(without(other))));
        let kept = if keeps_others { without(spec) } else { Vec::new() };
        self.set_keys(spec, Some(kept.into_iter().chain([stroke]).collect()));
        match rivals.first() {
            Some(other) => {
                let left = self.setup.preferences.keys.labels(other.action, other.times[0]);
                format!("{stroke} is taken from \"{}\", which still has {left}.", other.label)
            }
            None if let Some(variable) = self.setup.preferences.keys_overruled_by => {
                format!(
                    "{stroke} now does \"{}\", but {variable} comes first at the next start.",
                    spec.label
                )
            }
            None => format!("{stroke} now does \"{}\".", spec.label),
        }
    }

    pub(super) fn restore_keys(&mut self) {
        let (keys, defaults) =
            (self.setup.preferences.keys.clone(), Bindings::defaults(G::SECTION.actions));
        for spec in keys.actions().filter(|it| keys.all_strokes(it) != defaults.all_strokes(it)) {
            self.set_keys(spec, None);
        }
        self.setup.preferences.keys = defaults;
        self.tell("Every action has its usual keys again.".to_owned());
    }

    fn set_keys(&mut self, spec: &'static ActionSpec, strokes: Option<Vec<Stroke>>) {
        let change = self.setup.preferences.change_keys(spec, strokes.as_deref());
        self.ask(Request::Keep(change));
    }
}
