//! The settings file.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::document::Fault;
use super::*;
use crate::base::theme::Theme;
use crate::games::{SECTIONS, chomp, tt};
use crate::model::keys::{Action, When};

const VERSION_1: &str = include_str!("../../../tests/formats/config-1.toml");

fn sound(text: &str, section: &'static Section) -> Preferences {
    let (preferences, faults) = Preferences::parse(text, section, SECTIONS);
    assert_eq!(faults, []);
    preferences
}

fn faults(text: &str) -> Vec<Fault> {
    Preferences::parse(text, &chomp::settings::SECTION, SECTIONS).1
}

fn refusal(text: &str) -> String {
    faults(text)[0].to_string()
}

fn in_the_dark(text: &str) -> Result<String, Fault> {
    let dark = Value::Text("dark".to_owned());
    Preferences::defaults(&tt::settings::SECTION).change(&common::THEME, Some(dark)).apply(text)
}

#[test]
fn version_1_reads_whole() {
    use tt::settings::{CLOCKWISE, GHOST, NEXT};
    let [chomp, tt] = [SECTIONS[0], SECTIONS[1]].map(|section| sound(VERSION_1, section));
    assert_eq!(
        (tt.text(&common::NAME), tt.look().theme, tt.number(&common::SCALE)),
        (Some("Zoë"), Theme::Colour, Some(2))
    );
    let switches = [&GHOST, &NEXT, &CLOCKWISE, &common::PAUSE_ON_FOCUS_LOSS];
    assert_eq!(switches.map(|it| tt.is_on(it)), [true, true, false, true]);
    assert_eq!(tt.keys.labels(Action::Drop, When::Playing), "Down or Space");
    assert_eq!(chomp.keys.labels(Action::Quit, When::Paused), "q or Escape");
}

#[test]
fn the_example_names_every_action() {
    let example = include_str!("../../../examples/config.toml");
    for spec in SECTIONS.iter().flat_map(|section| sound(example, section).keys.actions()) {
        assert!(example.contains(&format!("\n{} = ", spec.name)), "{}", spec.name);
    }
}

#[test]
fn a_file_as_people_save_it_reads_the_same() {
    let clean =
        "theme = \"colour\"\nreduced-flashing = true\n[tt-x.keys]\nleft = \"F5\"\nright = \"a\"\n";
    let messy = "\u{feff}THEME = 'Color' \r\n\r\nReduced_Flashing = true\r\n[TT-X.Keys]\r\nLeft = ['f5']\r\nright = 'A'";
    let [clean, messy] =
        [clean, messy].map(|text| format!("{:?}", sound(text, &tt::settings::SECTION)));
    assert_eq!(clean, messy);
}

#[test]
fn a_key_may_be_taken_from_an_action_that_has_others() {
    let keys = sound("[xchomp.keys]\npause = \"s\"", &chomp::settings::SECTION).keys;
    assert_eq!(keys.labels(Action::Pause, When::Playing), "s");
    assert_eq!(keys.labels(Action::Down, When::Playing), "Down or j");
}

#[test]
fn each_fault_is_named_with_its_line() {
    let faults = [
        ("\nthem = 1", "line 2: unknown setting \"them\""),
        ("[xchomp]\nghost = true", "line 2: unknown setting \"ghost\""),
        ("theme = 'pink'", "line 1: theme must be \"classic\", \"dark\" or \"colour\""),
        ("scale = 17", "line 1: scale must be a number from 1 to 16"),
        ("scale = 1\nScale = 2", "line 2: scale is set twice"),
        ("[tt-x]\nset = 6", "line 2: set must be 3, 4, 5 or 7"),
        ("[tt-x]\nmode = 3\nset = 3", "line 2: mode 3 leaves no piece"),
        ("[tt-x]\nghost = 'yes'", "line 2: ghost must be true or false"),
        ("[tt-x.keys]\njump = 'j'", "line 2: unknown action \"jump\""),
        ("[tt-x.keys]\nleft = 'Lefft'", "line 2: unknown key name \"Lefft\""),
        (
            "[tt-x.keys]\nleft = 'x'\ndrop = 'X'",
            "line 3: the key \"x\" is given to both left and drop",
        ),
        ("[tt-x.keys]\nleft = 'q'", "line 2: the key \"q\" is given to both quit and left"),
        ("[tt-x.keys]\npause = 'r'", "line 2: the key \"r\" is given to both end and pause"),
        ("[tt-x.keys]\nleft = 'Shift_L'", "line 2: Shift_L is a modifier"),
        ("\n\nname = Zoë", "line 3: "),
    ];
    for (text, cause) in faults {
        assert!(refusal(text).starts_with(cause), "{}", refusal(text));
    }
}

#[test]
fn a_new_theme_changes_nothing_else() {
    let dark = |text: &str| in_the_dark(text).unwrap();
    assert_eq!(dark(VERSION_1), VERSION_1.replace("theme = \"colour\"", "theme = \"dark\""));
    assert_eq!(dark("\u{feff}Theme='colour' # mine\r\n"), "\u{feff}Theme=\"dark\" # mine\r\n");
    assert_eq!(dark("\u{feff}[tt-x] # mine\r\n"), "\u{feff}theme = \"dark\"\r\n[tt-x] # mine\r\n");
    assert_eq!(dark("# Mine\n\n# Big\nscale = 4"), "# Mine\n\ntheme = \"dark\"\n# Big\nscale = 4");
    assert!(in_the_dark("[unclosed").is_err());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mangled_file_is_refused_or_takes_a_new_theme(
        edits in prop::collection::vec((0..VERSION_1.chars().count(), "[]\\[\"'=.#\né0-9a-c -]"), 1..4),
    ) {
        let mut characters: Vec<String> = VERSION_1.chars().map(String::from).collect();
        edits.into_iter().for_each(|(index, text)| characters[index] = text);
        let text = characters.concat();
        if faults(&text).is_empty() {
            let changed = in_the_dark(&text).unwrap();
            prop_assert_eq!(sound(&changed, SECTIONS[0]).look().theme, Theme::Dark);
        }
    }
}
