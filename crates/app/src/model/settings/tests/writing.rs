//! Changing it.

use proptest::prelude::*;

use super::*;
use crate::model::keys::{Action, Stroke, When};

fn changed(text: &str, setting: &Setting, value: Option<Value>) -> String {
    let (mut preferences, _) = Preferences::parse(text, &tt::settings::SECTION, SECTIONS);
    preferences.change(setting, value).apply(text).unwrap()
}

fn dark(text: &str) -> String {
    changed(text, &common::THEME, Some(Value::Text("dark".to_owned())))
}

fn with_next(text: &str) -> String {
    changed(text, &tt::settings::NEXT, Some(Value::Switch(true)))
}

fn with_left(text: &str, keys: Option<&str>) -> String {
    let change = Change::new(SECTIONS, vec!["tt-x", "keys"], "left", keys.map(str::to_owned));
    change.apply(text).unwrap()
}

#[test]
fn a_new_theme_changes_nothing_else() {
    assert_eq!(dark(VERSION_1), VERSION_1.replace("theme = \"colour\"", "theme = \"dark\""));
    assert_eq!(dark("\u{feff}Theme='colour' # mine\r\n"), "\u{feff}Theme=\"dark\" # mine\r\n");
    assert_eq!(dark("\u{feff}[tt-x] # mine\r\n"), "\u{feff}theme = \"dark\"\r\n[tt-x] # mine\r\n");
    assert_eq!(dark("# Mine\n\n# Big\nscale = 4"), "# Mine\n\ntheme = \"dark\"\n# Big\nscale = 4");
}

#[test]
fn a_file_with_faults_keeps_them_and_takes_the_change() {
    assert_eq!(dark("[unclosed"), "theme = \"dark\"\n[unclosed");
    assert_eq!(dark("a = [\ntheme: pink ; mine\n?"), "a = [\ntheme: \"dark\" ; mine\n?");
    assert_eq!(dark("theme = 'a' b # mine"), "theme = \"dark\" # mine");
    assert_eq!(dark("theme = 1\ntheme =\n"), "theme = 1\ntheme =\"dark\"\n");
    assert_eq!(with_next("[tt-y]\nnext = no\n"), "[tt-y]\nnext = no\n\n[tt-x]\nnext = true\n");
}

#[test]
fn a_new_setting_joins_its_section_in_the_form_that_the_section_has() {
    let cases = [
        ("", "[tt-x]\nnext = true\n"),
        ("scale = 2", "scale = 2\n\n[tt-x]\nnext = true\n"),
        ("[tt-x] # a\r\n\r\n[xchomp]", "[tt-x] # a\r\nnext = true\r\n\r\n[xchomp]"),
        ("[tt-x]\rset = 5 # a\r# b\r[xchomp]", "[tt-x]\rset = 5 # a\rnext = true\r# b\r[xchomp]"),
        ("[tt-x.keys]\nleft = 'a'\n\n", "[tt-x.keys]\nleft = 'a'\n\n[tt-x]\nnext = true\n"),
        ("tt-x.keys.left = [\n'a']", "tt-x.keys.left = [\n'a']\ntt-x.next = true\n"),
        ("tt-x = { keys = {} }", "tt-x = { next = true, keys = {} }"),
        ("tt-x = {}", "tt-x = { next = true }"),
        ("next = no", "next = true"),
    ];
    for (text, expected) in cases {
        assert_eq!(with_next(text), expected);
        assert!(
            toml::de::DeTable::parse(&expected.replace("\r\n", "\n").replace('\r', "\n")).is_ok()
        );
    }
}

#[test]
fn an_action_takes_new_keys_or_goes_back_to_its_defaults() {
    let both = "[xchomp.keys]\nleft = 'h'\n[tt-x.keys]\n";
    let cases = [
        (format!("{both}left = [\n'a',\n]\n"), format!("{both}left = \"z\"\n"), both.to_owned()),
        (format!("{both}left = a # b"), format!("{both}left = \"z\" # b"), format!("{both}# b")),
    ];
    for (text, set, removed) in cases {
        assert_eq!([with_left(&text, Some("\"z\"")), with_left(&text, None)], [set, removed]);
    }
    assert_eq!(with_left("[tt-x]\n", Some("[]")), "[tt-x]\n\n[tt-x.keys]\nleft = []\n");
    assert_eq!(with_left("tt-x = {set = 5}", Some("[]")), "tt-x = { keys.left = [],set = 5}");
}

#[test]
fn any_key_that_is_chosen_is_read_back_as_that_key() {
    let (mut preferences, _) = Preferences::parse("", &tt::settings::SECTION, SECTIONS);
    let left = preferences.keys.actions().find(|it| it.action == Action::Left).unwrap();
    let names =
        ["#", "\"", "\\", "]", "KP_1", "Ctrl+a", "Ctrl+comma", "é", "ж", "山", "dead_acute"];
    let chosen = names.map(|name| Stroke::named(name).unwrap());
    let text = preferences.change_keys(left, Some(&chosen)).apply(VERSION_1).unwrap();
    let keys = sound(&text, &tt::settings::SECTION).keys;
    assert_eq!(keys.strokes(Action::Left, When::Playing), chosen);
}

#[test]
fn restoring_a_default_removes_every_entry_of_the_setting_and_no_comment() {
    let cases = [
        (
            "\u{feff}next = on\r\n# a\r\n[tt-x]\r\n  Next = 1 # b\r\n",
            "\u{feff}# a\r\n[tt-x]\r\n  # b\r\n",
        ),
        ("tt-x = { next = true, set = 5 }", "tt-x = { set = 5 }"),
        ("tt-x = { set = 5, next = true }", "tt-x = { set = 5 }"),
        ("[tt-x]\nset = 5", "[tt-x]\nset = 5"),
    ];
    for (text, expected) in cases {
        assert_eq!(changed(text, &tt::settings::NEXT, None), expected);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_name_is_written_as_toml_and_read_back(name in "[\"'\\\\#\n\t\u{7f} é“]{1,6}") {
        let text = changed(VERSION_1, &common::NAME, Some(Value::Text(name.clone())));
        prop_assert!(toml::de::DeTable::parse(&text).is_ok());
        prop_assert_eq!(sound(&text, SECTIONS[0]).value(&common::NAME), Some(Value::Text(name)));
    }

    #[test]
    fn a_mangled_file_takes_a_change_and_every_other_setting_stays(
        edits in prop::collection::vec((0..VERSION_1.chars().count(), "[]\\[{},\"'=.#\né0-9a-c -]"), 1..12),
        value in prop::option::of(any::<bool>().prop_map(Value::Switch)),
    ) {
        let mut characters: Vec<String> = VERSION_1.chars().map(String::from).collect();
        edits.into_iter().for_each(|(index, text)| characters[index] = text);
        let text = characters.concat();
        for setting in [&tt::settings::NEXT, &common::REDUCED_FLASHING] {
            let named = format!(".{} ", setting.name);
            let new = value.clone().or(setting.default_value());
            let expected = in_force(&text).into_iter().map(|line| match line.split_once(&named) {
                Some((game, _)) => format!("{game}{named}{new:?}"),
                None => line,
            });
            let found = in_force(&changed(&text, setting, value.clone()));
            prop_assert_eq!(found, Vec::from_iter(expected));
        }
    }
}
