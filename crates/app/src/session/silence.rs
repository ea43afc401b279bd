//! A machine without sound is no fault. It is mentioned only to someone who turns sound on.

use super::Session;
use crate::base::problem::{Notice, Problem};
use crate::game::Playable;
use crate::settings::{Preferences, common};

pub(super) struct Silence {
    /// Why nothing is heard, though sound is on.
    pub(super) problem: Option<Problem>,
    /// Where sound was turned on, until a problem has been said there.
    pub(super) turned_on: Option<TurnedOn>,
}

#[derive(Clone, Copy)]
pub(super) enum TurnedOn {
    ByAFlag,
    OnTheScreen,
}

impl Silence {
    pub(super) fn new(preferences: &Preferences) -> Self {
        let turned_on = preferences.is_from_a_flag(&common::SOUND).then_some(TurnedOn::ByAFlag);
        Self { problem: None, turned_on }
    }
}

impl<G: Playable> Session<G> {
    /// Takes the speaker's present state. Returns a problem that is for standard error.
    pub(crate) fn note_sound_problem(&mut self, problem: Option<Problem>) -> Option<Problem> {
        if self.silence.problem == problem {
            return None;
        }
        self.silence.problem.clone_from(&problem);
        self.refresh();
        let problem = problem?;
        let turned_on = self.silence.turned_on.take()?;
        self.tell(Notice::News(problem.to_string()));
        match turned_on {
            TurnedOn::ByAFlag => Some(problem),
            TurnedOn::OnTheScreen => None,
        }
    }
}
