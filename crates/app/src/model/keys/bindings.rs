//! The keys in force.

use std::collections::HashSet;

use xclassics_screen::KeyPress;

use super::action::COMMON;
use super::{Action, ActionSpec, KeyTable, Stroke, When};

/// Where two actions have one key at one time, the one bound last has it.
#[derive(Clone, Debug)]
pub(crate) struct Bindings {
    table: KeyTable,
    /// The strongest first.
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

    /// The same, at any of its times.
    pub(crate) fn all_strokes(&self, spec: &ActionSpec) -> Vec<Stroke> {
        let mut seen = HashSet::new();
        let all = spec.times.iter().flat_map(|&when| self.strokes(spec.action, when));
        all.filter(|&stroke| seen.insert(stroke)).collect()
    }

    /// The other actions that have a key at a time when this one applies.
    pub(crate) fn rivals(&self, spec: &ActionSpec, stroke: Stroke) -> Vec<&'static ActionSpec> {
        let has_it = |other: &ActionSpec| self.all_strokes(other).contains(&stroke);
        self.actions()
            .filter(|it| it.action != spec.action && it.meets(spec) && has_it(it))
            .collect()
    }

    /// The keys of an action at some time, for the window.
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
