//! The card of a review, and trying its moments.

use xclassics_rules::chomp::Chomp;
use xclassics_rules::tt::{Key as TtKey, Tt};
use xclassics_rules::{Game, MarkKind};

use super::intents::Mode;
use super::menu::play;
use super::*;
use crate::records::Accuracy;

const COUNTDOWN: u32 = 1200;

/// A game in which no key was pressed has been lost, and its review is open.
fn reviewing_a_lost_game<G: Playable>() -> SessionWithStore<G> {
    let mut home = SessionWithStore::<G>::new("");
    home.rig.session.next_game.seeds = Seeds::Chosen(Seed::FIRST);
    home.tap("x");
    home.wait(120_000);
    home.tap("r");
    home.wait(1);
    home
}

fn headline<G: Playable>(home: &SessionWithStore<G>) -> String {
    home.rig.session.view_state().status.trial.unwrap().headline
}

fn wait_for_judgement<G: Playable>(home: &mut SessionWithStore<G>) {
    while home.rig.session.mode() == Mode::Trying {
        home.wait(5);
    }
    home.wait(1000);
}

/// Presses each key of the moment's answer at its time.
fn play_the_answer(home: &mut SessionWithStore<Tt>) {
    let answer = home.rig.session.overlays.trial().unwrap().moment.answer.clone().unwrap();
    home.tap("x");
    home.wait(COUNTDOWN);
    for press in answer.keys {
        while home.rig.session.overlays.trial().unwrap().live.recording().replay().end()
            < press.time
        {
            home.wait(1);
        }
        home.tap(match press.key {
            TtKey::Left => "Left",
            TtKey::Right => "Right",
            TtKey::Rotate => "Up",
            TtKey::Drop | TtKey::Cheat => "Down",
        });
    }
    wait_for_judgement(home);
}

#[test]
fn a_moment_is_failed_shown_and_passed_and_then_the_next_comes() {
    let mut home = reviewing_a_lost_game::<Tt>();
    assert!(home.page().contains("Accuracy ") && home.page().contains("Height of the stack"));
    home.tap("Return");
    assert!(screen(&home).contains("Moment 1 of 5") && screen(&home).contains("><"));
    assert!(!screen(&home).contains("::"));

    home.tap("x");
    wait_for_judgement(&mut home);
    assert_eq!(headline(&home), "Not yet.");
    assert!(!screen(&home).contains("::"));
    home.tap("question");
    assert!(screen(&home).contains("::"));
    play_the_answer(&mut home);
    assert_eq!(headline(&home), "That is the best place!");

    home.tap("x");
    assert!(screen(&home).contains("Moment 2 of 5"));
    home.tap("Escape");
    assert_eq!(home.page().matches("solved").count(), 1);
    home.tap("Escape");
    assert_eq!(home.rig.session.mode(), Mode::AfterGame);
    assert_eq!((home.saves().len(), home.past_games().len()), (0, 1));
}

#[test]
fn a_try_leaves_no_save_even_if_the_window_closes() {
    let mut home = reviewing_a_lost_game::<Tt>();
    home.tap("Return x");
    home.wait(COUNTDOWN + 500);
    home.tap("Left");
    let home = home.restart();
    assert_eq!((home.saves().len(), home.past_games().len()), (0, 1));
}

#[test]
fn a_death_is_survived_by_following_the_answer() {
    let mut home = reviewing_a_lost_game::<Chomp>();
    assert!(home.page().contains("3 deaths"), "{}", home.page());
    home.tap("Return x");
    wait_for_judgement(&mut home);
    assert_eq!(headline(&home), "Not yet.");

    home.tap("question");
    let path = home.rig.session.view_state().advice.unwrap().hint.clone();
    let mut presses = path.presses.iter().peekable();
    home.tap("x");
    while let Some(trial) = home.rig.session.overlays.trial().filter(|trial| trial.is_trying()) {
        let frame = trial.live.game().time_at(Duration::ZERO);
        match presses.next_if(|press| press.time <= frame) {
            Some(press) => home.tap(&format!("{:?}", press.key)),
            None => home.wait(5),
        }
    }
    assert_eq!(headline(&home), "You got away!");
}

#[test]
fn a_pad_opens_the_review_tries_a_moment_asks_for_the_answer_and_goes_back() {
    let mut home = reviewing_a_lost_game::<Tt>();
    home.tap("Escape");
    let mut mode_after = |control: Control| {
        home.send(Input::Pad(PadInput::Down(control)));
        home.send(Input::Pad(PadInput::Up(control)));
        home.wait(1);
        (home.rig.session.mode(), home.rig.session.view_state().advice.is_some())
    };
    assert_eq!(mode_after(Control::North), (Mode::Page, false));
    assert_eq!(mode_after(Control::South), (Mode::AtMoment, false));
    assert_eq!(mode_after(Control::North), (Mode::AtMoment, true));
    assert_eq!(mode_after(Control::South), (Mode::Trying, true));
    assert_eq!(mode_after(Control::Start), (Mode::Page, false));
    assert_eq!(mode_after(Control::East), (Mode::AfterGame, false));
}

#[test]
fn a_long_review_shows_its_progress_and_can_be_left() {
    let replay = include_str!("../../../../../tests/conformance/tt-x/04-to-zero-fall-time.replay");
    let mut home = SessionWithStore::<Tt>::new("");
    home.send(Input::Pasted(Ok(replay.to_owned())));
    home.tap("r");
    home.rig.stall(0);
    assert!(home.page().contains("Looking through the game: "), "{}", home.page());
    home.tap("Escape");
    assert_eq!(home.rig.session.mode(), Mode::Watching);
}

#[test]
fn the_moments_are_the_timelines_bad_marks() {
    let home = reviewing_a_lost_game::<Tt>();
    let viewer = home.rig.session.overlays.viewer().unwrap();
    let bad = viewer.marks.iter().filter(|mark| mark.kind == MarkKind::Bad).map(|mark| mark.clock);
    let moments = viewer.review().unwrap().turning_points.iter().map(|moment| moment.clock);
    assert_eq!(Vec::from_iter(bad), Vec::from_iter(moments));
}

#[test]
fn past_games_plots_the_accuracy_of_the_review_and_remembers_it() {
    let mut home = SessionWithStore::<Tt>::new("");
    for pieces in [3, 6] {
        play(&mut home, pieces);
        home.tap("r");
    }
    home.tap("g");
    let Accuracy::Percent(percent) = home.rig.session.records.history.games[0].accuracy else {
        panic!()
    };
    assert!(home.page().contains(&format!("Accuracy: {percent}%")), "{}", home.page());
    home.tap("r");
    home.wait(1);
    assert!(home.page().contains(&format!("Accuracy {percent}%")), "{}", home.page());
    let history = home.restart().rig.session.records.history.clone();
    assert!(history.games.iter().all(|game| matches!(game.accuracy, Accuracy::Percent(_))));
}

#[test]
fn after_a_rewind_the_whole_piece_and_its_hint_are_in_view_with_a_reason() {
    let mut home = reviewing_a_lost_game::<Tt>();
    home.tap("Escape BackSpace BackSpace BackSpace BackSpace BackSpace");
    let game = home.rig.game().clone();
    let glyph = game.piece().kind().glyph();
    let in_stack = game.well().to_string().matches(glyph).count();
    let well = String::from_iter(screen(&home).lines().take(20).map(|line| line[..24].to_owned()));
    assert_eq!(well.matches(glyph).count(), in_stack + 4, "{}", screen(&home));
    home.tap("question");
    assert!(screen(&home).contains("A good move: it "), "{}", screen(&home));
}
