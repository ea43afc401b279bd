//! The keys in force.

use std::collections::HashSet;

use super::actions::{ALWAYS, Action, ActionSpec, COMMON, Device, KeyTable, When};
use super::keys::{KeyPress, Stroke};

/// The first of these that is free opens the menu, where none of its own keys can.
const SPARE_MENU_KEYS: [&str; 5] = ["Escape", "F10", "Tab", "F9", "Ctrl+x"];

/// A key that the player gives to an action.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NewKey {
    pub(crate) spec: &'static ActionSpec,
    pub(crate) stroke: Stroke,
    pub(crate) keeps_others: bool,
}

/// Where two actions have one key at one time, the one bound last has it.
#[derive(Clone, Debug)]
pub(crate) struct Bindings {
    table: KeyTable,
    /// The binding that wins comes first.
    bound: Vec<(Stroke, &'static ActionSpec)>,
}

impl Bindings {
    pub(crate) fn defaults(table: KeyTable) -> Self {
        let strokes = |spec: &'static ActionSpec| spec.default_keys().map(move |it| (it, spec));
        Self { table, bound: table.iter().chain(COMMON).flat_map(strokes).collect() }
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = &'static ActionSpec> + use<> {
        self.table.iter().chain(COMMON)
    }

    /// Gives an action more keys, ahead of whatever else has them.
    pub(crate) fn bind(&mut self, spec: &'static ActionSpec, strokes: &[Stroke]) {
        let keys: HashSet<Stroke> = strokes.iter().map(|it| it.lowercase()).collect();
        self.bound
            .retain(|&(it, other)| !(keys.contains(&it) && other.meets(spec) && other.yields(it)));
        self.bound.splice(..0, strokes.iter().map(|&stroke| (stroke, spec)));
    }

    /// Gives an action these keys and no others.
    pub(crate) fn assign(&mut self, spec: &'static ActionSpec, strokes: &[Stroke]) {
        self.unbind(spec.action, |_| true);
        self.bind(spec, strokes);
    }

    /// Returns the actions whose keys have changed, with the chosen one last. A key is taken from
    /// another action only if that has others.
    pub(crate) fn give(&mut self, new: NewKey) -> Result<Vec<&'static ActionSpec>, String> {
        let NewKey { spec, stroke, keeps_others } = new;
        let before = self.clone();
        let without = |spec: &ActionSpec| -> Vec<Stroke> {
            before.all_strokes(spec).into_iter().filter(|it| it.lowercase() != stroke).collect()
        };
        let has_it = |other: &ActionSpec| before.all_strokes(other).contains(&stroke);
        let others = self.actions().filter(|it| it.action != spec.action && it.meets(spec));
        let mut changed = Vec::from_iter(others.filter(|it| has_it(it)));
        if let Some(ActionSpec { label, .. }) = changed.iter().find(|it| without(it).is_empty()) {
            return Err(format!(
                "{stroke} is the only key for \"{label}\". Give that another key first."
            ));
        }
        for other in &changed {
            self.assign(other, &without(other));
        }
        let kept = if keeps_others { without(spec) } else { Vec::new() };
        self.assign(spec, &[kept, vec![stroke]].concat());
        changed.push(spec);
        Ok(changed)
    }

    /// Gives the menu a spare key, if it has none that this device can send.
    pub(crate) fn keep_menu_in_reach(&mut self, device: Device) {
        let Some(menu) = self.actions().find(|spec| spec.action == Action::Menu) else { return };
        let works = |stroke: &Stroke| device == Device::Window || stroke.reaches_terminal();
        if !self.strokes(Action::Menu, When::Between).iter().any(works) {
            let named = SPARE_MENU_KEYS.into_iter().filter_map(Stroke::named);
            let mut spares = named.chain(('!'..='~').map(Stroke::typing));
            let is_free = |&it: &Stroke| ALWAYS.iter().all(|&when| self.holder(it, when).is_none());
            // If every key has a job, Escape loses its own.
            let spare = spares.clone().find(is_free).or_else(|| spares.next());
            self.bind(menu, spare.as_slice());
        }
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

    pub(crate) fn has_any(&self, spec: &ActionSpec, strokes: &HashSet<&Stroke>) -> bool {
        self.bound.iter().any(|(stroke, its)| its.action == spec.action && strokes.contains(stroke))
    }

    /// The keys that really do an action at some time.
    pub(crate) fn strokes(&self, action: Action, when: When) -> Vec<Stroke> {
        let mut taken = HashSet::new();
        let applying = self.bound.iter().filter(|(_, spec)| spec.times.contains(&when));
        let held = applying.filter(|&&(stroke, _)| taken.insert(stroke));
        held.filter(|(_, spec)| spec.action == action).map(|&(stroke, _)| stroke).collect()
    }

    /// The keys that really do an action, at any of its times.
    pub(crate) fn all_strokes(&self, spec: &ActionSpec) -> Vec<Stroke> {
        let mut seen = HashSet::new();
        let all = spec.times.iter().flat_map(|&when| self.strokes(spec.action, when));
        all.filter(|&stroke| seen.insert(stroke)).collect()
    }

    /// The keys of an action at some time, for the window.
    pub(crate) fn labels(&self, action: Action, when: When) -> String {
        let labels: Vec<String> =
            self.strokes(action, when).iter().map(Stroke::to_string).collect();
        if labels.is_empty() { "(none)".to_owned() } else { labels.join(" or ") }
    }

    /// The first key of each direction, or one word for the arrows.
    pub(crate) fn steering(&self) -> String {
        let keys = [Action::Up, Action::Left, Action::Down, Action::Right]
            .map(|it| self.label(it, When::Playing));
        if keys == ["Up", "Left", "Down", "Right"] {
            "The arrows".to_owned()
        } else {
            keys.join(" ")
        }
    }

    /// The first key that really does an action at some time. It is asked for in every frame.
    pub(crate) fn first_stroke(&self, action: Action, when: When) -> Option<Stroke> {
        let applying = || self.bound.iter().filter(|(_, spec)| spec.times.contains(&when));
        let does_it = |stroke: &Stroke| {
            applying()
                .find(|(bound, _)| bound == stroke)
                .is_some_and(|(_, spec)| spec.action == action)
        };
        applying()
            .filter(|(_, spec)| spec.action == action)
            .map(|&(stroke, _)| stroke)
            .find(does_it)
    }

    /// The name of an action's first key.
    pub(crate) fn label(&self, action: Action, when: When) -> String {
        self.first_stroke(action, when)
            .map_or_else(|| "(none)".to_owned(), |stroke| stroke.to_string())
    }
}
