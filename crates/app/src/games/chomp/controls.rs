//! How xchomp is controlled.

use std::time::Duration;

use xclassics_rules::Game;
use xclassics_rules::chomp::{Cell, Chomp, Heading, Path, Phase, Pixel, Settings};

use super::{guide, preview, settings};
use crate::base::problem::Outcome;
use crate::game::{Axis, Controls, Guide, Next, Prompt, Repeat, Sample};
use crate::input::{Action, Control, Direction, Moment};
use crate::settings::{Preferences, Section};

/// How long the figures stand still after READY!, which is less than any wait before that.
const POISED_TIME: Duration = Duration::from_secs(2);
/// How many times shorter a short interlude is.
const HASTE: u32 = 3;

/// The title screen comes before and after every game, and any key begins the next.
#[derive(Default)]
pub(crate) struct Title;

impl Prompt<Chomp> for Title {
    fn after_game() -> Self {
        Self
    }

    fn answer(&mut self, _now: Moment) -> Next {
        Next::BeginGame
    }
}

impl Controls for Chomp {
    type Prompt = Title;

    const SECTION: &'static Section = &settings::SECTION;
    const GUIDE: Guide = guide::GUIDE;
    const PAUSE_HIDES_BOARD: bool = false;
    const NOTICES_TAKE_TURNS: bool = true;

    const PAD: &'static [(Control, Action)] = &[
        (Control::DPad(Direction::Left), Action::Left),
        (Control::DPad(Direction::Right), Action::Right),
        (Control::DPad(Direction::Up), Action::Up),
        (Control::DPad(Direction::Down), Action::Down),
        (Control::Stick(Direction::Left), Action::Left),
        (Control::Stick(Direction::Right), Action::Right),
        (Control::Stick(Direction::Up), Action::Up),
        (Control::Stick(Direction::Down), Action::Down),
    ];

    fn rules(preferences: &Preferences) -> Outcome<Settings> {
        settings::rules(preferences)
    }

    fn sample(rules: &Settings) -> Sample<Self> {
        preview::sample(rules)
    }

    fn key_for(action: Action) -> Option<Heading> {
        match action {
            Action::Left => Some(Heading::Left),
            Action::Right => Some(Heading::Right),
            Action::Up => Some(Heading::Up),
            Action::Down => Some(Heading::Down),
            _ => None,
        }
    }

    /// A direction that is still held when READY! ends counts as pressed again, once.
    fn repeat(_key: Heading, _preferences: &Preferences) -> Option<Repeat> {
        Some(Repeat { delay: POISED_TIME, interval: POISED_TIME, axis: Axis::Moving })
    }

    fn takes_repeat(&self, _key: Heading) -> bool {
        self.phase() == Phase::Poised
    }

    fn haste(preferences: &Preferences) -> u32 {
        if preferences.is_on(&settings::SHORT_INTERLUDES) { HASTE } else { 1 }
    }

    /// A path is of use for as long as the player keeps to it.
    fn keeps_hint(&self, path: &Path, then: &Self) -> bool {
        let is_near = |at: &Pixel| {
            let player = self.player().position;
            (at.x - player.x).abs() + (at.y - player.y).abs() <= Cell::SIZE
        };
        self.lives_lost() == then.lives_lost()
            && path_ahead(self, path, then).first().is_some_and(is_near)
    }

    fn do_keys_wait_for_step(&self) -> bool {
        self.phase() == Phase::Playing
    }

    fn glide_time(&self, rules: &Settings, preferences: &Preferences) -> Option<Duration> {
        let glides = self.phase() == Phase::Playing && preferences.is_on(&settings::SMOOTH);
        if glides { Some(rules.frame_time()) } else { None }
    }

    fn can_die(&self) -> bool {
        self.phase() == Phase::Playing
    }

    fn has_just_failed(&self) -> bool {
        is_dying(self.phase()) || self.is_lost()
    }

    /// This is time for the frame that is due and one more.
    fn catch_up(rules: &Settings) -> Duration {
        rules.frame_time() * 3 / 2
    }

    /// The level and the lives each have half of the number's bits.
    fn milestone(&self) -> u64 {
        (u64::from(self.level()) << u32::BITS) | u64::from(self.lives())
    }
}

pub(super) fn is_dying(phase: Phase) -> bool {
    matches!(
        phase,
        Phase::Caught | Phase::Alone | Phase::Folding { .. } | Phase::Folded | Phase::Bare
    )
}

/// What is left of a path that was found for the game as it was `then`.
pub(super) fn path_ahead<'a>(now: &Chomp, path: &'a Path, then: &Chomp) -> &'a [Pixel] {
    // Once a maze is cleared, the rest of the path belongs to the next maze.
    if matches!(now.phase(), Phase::Cleared | Phase::Flash { .. } | Phase::Blank) {
        return &[];
    }
    let frame_of = |game: &Chomp| game.time_at(Duration::ZERO).0 as usize;
    let frames_passed = frame_of(now).saturating_sub(frame_of(then));
    path.points.get(frames_passed..).unwrap_or_default()
}
