//! Changing the settings file.

use proptest::prelude::*;

use super::*;
use crate::input::{Action, NewKey, Stroke, When};

fn edit(file: &[u8], edit: Edit) -> Vec<u8> {
    edited(file, &edit, &tt::settings::SECTION, SECTIONS).unwrap()
}

fn changed(text: &str, change: Change) -> String {
    String::from_utf8(edit(text.as_bytes(), Edit::Change { player: "me".to_owned(), change }))
        .unwrap()
}

fn quiet(text: &str) -> String {
    changed(text, Change::Set(&common::VOLUME, Some(Value::Number(5))))
}

fn large(text: &str) -> String {
    changed(text, Change::Set(&common::SCALE, Some(Value::Number(3))))
}

fn add_left(text: &str, key: &str) -> String {
    let spec = &tt::settings::SECTION.actions[0];
    let stroke = Stroke::named(key).unwrap();
    changed(text, Change::Key(NewKey { spec, stroke, keeps_others: true }))
}

fn keys_of(text: &str, action: Action) -> String {
    sound(text, &tt::settings::SECTION).keys().labels(action, When::Playing)
}

#[test]
fn a_new_value_changes_nothing_else() {
    assert_eq!(quiet("\u{feff}Volume='50' # mine\r\n"), "\u{feff}Volume=5 # mine\r\n");
    assert_eq!(quiet("\u{feff}[tt-x] # mine\r\n"), "\u{feff}volume = 5\r\n[tt-x] # mine\r\n");
    assert_eq!(quiet("# Mine\n\n[tt-x]"), "# Mine\n\nvolume = 5\n[tt-x]");
    let dark = changed(VERSION_1, Change::Set(&common::THEME, Some(Value::Text("dark".into()))));
    assert_eq!(dark, format!("{VERSION_1}\n[player.me]\ntheme = \"dark\"\n"));
}

#[test]
fn a_file_with_faults_keeps_every_line_and_comment_and_takes_the_change() {
    assert_eq!(quiet("[unclosed"), "volume = 5\n[unclosed");
    assert_eq!(quiet("a = [\nvolume: loud ; mine\n?"), "a = [\nvolume = 5 # mine\n?");
    assert_eq!(quiet("volume = 'a' b # mine\n"), "volume = 5\n# volume = 'a' b # mine\n");
    assert_eq!(quiet("volume = [ # a\n1]\n"), "volume = 5\n# volume = [ # a\n# 1]\n");
    assert_eq!(large("[tt-y]\nscale = 1\n"), "[tt-y]\nscale = 1\n\n[tt-x]\nscale = 3\n");
}

#[test]
fn bytes_that_did_not_decode_stay_as_they_were() {
    let change = Change::Set(&common::VOLUME, Some(Value::Number(5)));
    let file = ["name = 'Zoë'\n".as_bytes(), b"# caf\xe9\nvolume = 1 # \xe9\n"].concat();
    let expected =
        ["name = 'Zoë'\nvolume = 5\n".as_bytes(), b"# caf\xe9\n# volume = 1 # \xe9\n"].concat();
    assert_eq!(edit(&file, Edit::Change { player: "me".to_owned(), change }), expected);
}

#[test]
fn a_new_setting_joins_its_section_in_the_form_that_the_section_has() {
    let cases = [
        ("", "[tt-x]\nscale = 3\n"),
        ("scale = 2", "scale = 2\n\n[tt-x]\nscale = 3\n"),
        ("[tt-x] # a\r\n\r\n[xchomp]", "[tt-x] # a\r\nscale = 3\r\n\r\n[xchomp]"),
        ("[tt-x]\rset = 5 # a\r# b\r[xchomp]", "[tt-x]\rset = 5 # a\rscale = 3\r# b\r[xchomp]"),
        ("[tt-x.keys]\nleft = 'a'\n\n", "[tt-x.keys]\nleft = 'a'\n\n[tt-x]\nscale = 3\n"),
        ("tt-x.keys.left = [\n'a']", "tt-x.keys.left = [\n'a']\ntt-x.scale = 3\n"),
        ("tt-x = {set = 5}", "tt-x = {set = 5, scale = 3 }\n"),
        ("tt-x = {}", "tt-x = { scale = 3 }\n"),
    ];
    for (text, expected) in cases {
        assert_eq!(large(text), expected);
        assert!(is_toml(&expected.replace("\r\n", "\n").replace('\r', "\n")));
    }
}

#[test]
fn a_key_is_added_to_the_list_that_the_file_has_by_then() {
    for heading in ["[tt-x.keys]", "[player.me.tt-x.keys]"] {
        let text = add_left(&format!("{heading}\nleft = ['Left', 'a']\n"), "b");
        assert_eq!(keys_of(&text, Action::Left), "Left or a or b");
    }
}

#[test]
fn any_key_that_is_chosen_is_read_back_as_that_key() {
    for name in
        ["#", "\"", "'", "\\", "]", "KP_1", "Ctrl+a", "Ctrl+comma", "é", "ж", "山", "dead_acute"]
    {
        let preferences = sound(&add_left("", name), &tt::settings::SECTION);
        assert_eq!(
            preferences.keys().strokes(Action::Left, When::Playing).pop(),
            Stroke::named(name)
        );
    }
}

#[test]
fn restoring_the_keys_leaves_no_faulty_line_no_lost_comment_and_the_others_keys_as_they_were() {
    let text = "[tt-x.keys]\nleft = 'Lefft'\ndrop = 'z'\n[player.me.tt-x.keys]\nright = 'x' # mine\njump = 'j'\nrotate = 'y'\n";
    let restored = changed(text, Change::DefaultKeys);
    let expected = "[tt-x.keys]\n# left = 'Lefft'\ndrop = 'z'\n[player.me.tt-x.keys]\ndrop = [\"Down\"]\n# right = 'x' # mine\n# jump = 'j'\n";
    assert_eq!(
        (restored.as_str(), keys_of(&restored, Action::Drop)),
        (expected, "Down".to_owned())
    );
}

#[test]
fn a_player_is_renamed_in_every_form_that_toml_has() {
    let rename = |text: &str, new: Option<&str>| {
        let rename = Edit::Rename { old: "Al".to_owned(), new: new.map(str::to_owned) };
        String::from_utf8(edit(text.as_bytes(), rename)).unwrap()
    };
    for text in [
        "name = 'Al'\n[player.Al.tt-x] # his [for now]\nspeed = 50\n",
        "player.Al.tt-x.speed = 50\n",
        "[player]\nAl = { speed = 50 }\n",
    ] {
        let renamed = rename(text, Some("me"));
        let removed = rename(text, None);
        assert_eq!(sound(&renamed, &tt::settings::SECTION).speed().percent(), 50, "{renamed}");
        assert!(is_toml(&renamed), "{renamed}");
        assert!(!renamed.contains("Al"), "{renamed}");
        assert_eq!(renamed.contains("# his [for now]"), text.contains('#'), "{renamed}");
        assert_eq!(sound(&removed, &tt::settings::SECTION).players().count(), 0, "{removed}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_name_is_written_as_toml_and_read_back(name in "a[\"'\\\\#.\\] é“]{1,6}a") {
        let named = changed(VERSION_1, Change::Set(&common::NAME, Some(Value::Text(name.clone()))));
        let change = Change::Set(&common::SOUND, Some(Value::Switch(true)));
        let file = edit(named.as_bytes(), Edit::Change { player: name.clone(), change });
        prop_assert!(is_toml(str::from_utf8(&file).unwrap()));
        let (stored, _faults) = read(&file, &chomp::settings::SECTION, SECTIONS);
        let preferences = Preferences::new(stored, None, "");
        prop_assert!(preferences.player() == name && preferences.is_on(&common::SOUND));
    }

    #[test]
    fn a_mangled_file_takes_a_change_and_every_other_setting_stays(
        edits in prop::collection::vec((0..VERSION_1.chars().count(), "[]\\[{},\"'=.#\né0-9a-c -]"), 1..12),
        is_on in any::<bool>(),
    ) {
        let mut characters: Vec<String> = VERSION_1.chars().map(String::from).collect();
        for (index, text) in edits {
            characters[index] = text;
        }
        let text = characters.concat();
        let new = Some(Value::Switch(is_on));
        for setting in [&tt::settings::NEXT, &common::WHOLE_SCALES] {
            let named = format!(".{} ", setting.name);
            let expected = in_force(&text).into_iter().map(|line| match line.split_once(&named) {
                Some((game, _)) => format!("{game}{named}{new:?}"),
                None => line,
            });
            let found = in_force(&changed(&text, Change::Set(setting, new.clone())));
            prop_assert_eq!(found, Vec::from_iter(expected));
        }
    }
}

/// The forms in which TOML can give Anna two settings, and Ben none.
const FAMILIES: [&str; 6] = [
    "[player.Ben]\n\n[player.Anna]\ntheme = \"dark\"\n\n[player.Anna.tt-x]\nspeed = 50\n",
    "player.Anna.theme = \"dark\"\nplayer.Anna.tt-x.speed = 50\n",
    "player.Anna.theme = \"dark\" # mine\nplayer.Anna.tt-x.speed = 50\n[player.Ben]\n",
    "[player]\nAnna.theme = \"dark\"\nAnna.tt-x.speed = 50\n",
    "[player]\nAnna = { theme = \"dark\", tt-x = { speed = 50 } }\n[player.Ben]\n",
    "player = { Anna = { theme = \"dark\", tt-x.speed = 50 } }\n",
];

fn options_of(text: &str, player: &str) -> (String, u8) {
    let mut preferences = sound(text, &tt::settings::SECTION);
    preferences.set_player(player.to_owned());
    (preferences.look().theme.to_string(), preferences.speed().percent())
}

fn set_for(player: &str, setting: &'static Setting, value: Value) -> Edit {
    Edit::Change { player: player.to_owned(), change: Change::Set(setting, Some(value)) }
}

#[test]
fn a_rename_and_whatever_follows_it_leave_strict_toml() {
    for family in FAMILIES {
        let mut text = family.to_owned();
        for step in [
            Edit::Rename { old: "Anna".to_owned(), new: Some("Ben".to_owned()) },
            set_for("Ben", &common::NAME, Value::Text("Ben".to_owned())),
            set_for("Ben", &common::SOUND, Value::Switch(true)),
            set_for("Cy", &common::NAME, Value::Text("Cy".to_owned())),
            set_for("Cy", &common::SPEED, Value::Number(70)),
            Edit::Rename { old: "Cy".to_owned(), new: Some("Ben".to_owned()) },
        ] {
            text = String::from_utf8(edit(text.as_bytes(), step)).unwrap();
            assert!(is_toml(&text), "{family}\nbecame\n{text}");
            assert_eq!(options_of(&text, "Ben"), ("dark".to_owned(), 50), "{text}");
            assert_eq!(text.contains("# mine"), family.contains("# mine"));
        }
    }
}

#[test]
fn the_doubled_tables_of_0_2_0_open_and_are_mended_by_the_next_change() {
    let doubled = include_str!("../../../../../tests/formats/config-doubled.toml");
    assert!(!is_toml(doubled));
    let change = set_for("Ben", &common::SOUND, Value::Switch(true));
    let mended = String::from_utf8(edit(doubled.as_bytes(), change)).unwrap();
    assert!(is_toml(&mended), "{mended}");
    for text in [doubled, &mended] {
        assert_eq!(options_of(text, "Ben"), ("dark".to_owned(), 100));
        assert_eq!(options_of(text, "Dan"), ("colour".to_owned(), 50));
    }
}
