//! Reading the settings file.

use proptest::prelude::*;

use super::*;
use crate::base::theme::Theme;
use crate::input::{Action, Key, Stroke, When};

const CLEAN: &str = "name = \"Zoë O'Hara\"\ntheme = \"dark\"\nreduced-flashing = true\nscale = 2\n\
                     [tt-x]\nlevel = -3\nghost = true\n\
                     [tt-x.keys]\nleft = [\"a\", \"F5\"]\npause = \"Tab\"\n";

#[test]
fn version_1_reads_whole() {
    use tt::settings::{CLOCKWISE, GHOST, NEXT};
    let chomp = sound(VERSION_1, &chomp::settings::SECTION);
    let tt = sound(VERSION_1, &tt::settings::SECTION);
    assert_eq!(
        (tt.text(&common::NAME), tt.look().theme, tt.number(&common::SCALE)),
        (Some("Zoë"), Theme::Colour, Some(2))
    );
    let switches = [&GHOST, &NEXT, &CLOCKWISE, &common::PAUSE_ON_FOCUS_LOSS];
    assert_eq!(switches.map(|switch| tt.is_on(switch)), [true, true, false, true]);
    assert_eq!(tt.keys().labels(Action::Drop, When::Playing), "Down or Space");
    assert_eq!(chomp.keys().labels(Action::Quit, When::Paused), "q or Escape");
}

#[test]
fn the_example_names_every_action() {
    let example = include_str!("../../../../../examples/config.toml");
    for spec in SECTIONS.iter().flat_map(|section| sound(example, section).keys().actions()) {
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
    let keys = sound("[xchomp.keys]\npause = \"s\"", &chomp::settings::SECTION).keys().clone();
    assert_eq!(keys.labels(Action::Pause, When::Playing), "s");
    assert_eq!(keys.labels(Action::Down, When::Playing), "Down or j");
}

#[test]
fn every_way_that_toml_has_reads_the_same() {
    let ways = [
        r#"name = """
Zo\u00EB \
    O'Hara"""
"th\u0065me" = '''dark'''
reduced-flashing=true#calm
scale = 0x2
tt-x.level = -3
tt-x . 'ghost' = true
[ "tt-x" . keys ] # = "
left = [ # first
    "a" # ]
    , 'F5',
]
pause = "Tab""#,
        r#"name = "Zoë O'Hara"
theme = "dark"
reduced-flashing = true
scale = +2
xchomp = {}
tt-x = { level = -3, keys = { left = ["a","F5"], pause = "Tab" },
    # }
    ghost = true,
}"#,
    ];
    for text in ways {
        assert!(is_toml(text));
        assert_eq!((in_force(text), faults(text)), (in_force(CLEAN), vec![]), "{text}");
    }
}

#[test]
fn what_is_plainly_meant_is_read_as_meant() {
    let ways: [(&str, &[&str]); 11] = [
        (
            "\"dark\"",
            &[
                "dark",
                "Dark;",
                "ｄａｒｋ",
                "‘dark’",
                "“dark” // mine",
                "\"dark",
                "dark\"",
                "dark ; mine",
            ],
        ),
        ("\"Zoë O'Hara\"", &["Zoë O'Hara # me", "“Zoë O'Hara”", "'Zoë O'Hara'", "\"Zoë O'Hara”,"]),
        ("true", &["yes", "On", "TRUE", "1", "\"true\"", "y\u{a0}"]),
        ("2", &["\"2\"", "02", "2.0", "2x", "2×"]),
        ("-3", &["–3", "−3"]),
        (" = ", &[": ", "=", " == ", " := ", " => ", "\t=\u{a0}"]),
        ("ghost = true", &["ghost on", "Ghost \"on\"", "\"ghost\": true,"]),
        ("reduced-flashing", &["Reduced flashing", "reducedFlashing", "reduced–flashing"]),
        (
            "[\"a\", \"F5\"]",
            &[
                "a, F5",
                "a F5",
                "a or F5",
                "[a, F5]",
                "\"a\", \"F5\"",
                "\"a, F5\"",
                "[\"a\" \"F5\"]",
                "[\"a\", \"F5\"",
                "[\na,\nF5\n]",
            ],
        ),
        (
            "[tt-x.keys]",
            &[
                "[tt-x keys]",
                "[TTX.Keys",
                "tt-x.keys]",
                "[[tt-x.keys]]",
                "tt-x.keys:",
                "(tt_x keys)",
            ],
        ),
        ("\n", &["\r", "\n> ", "\n; a\n// b\n-- scale = 3\n! c\n```\n", "\u{200b}\n\u{200b}"]),
    ];
    let mut replaced = Vec::new();
    for (clean, loose_forms) in ways {
        for loose in loose_forms {
            replaced.push(CLEAN.replace(clean, loose));
        }
    }
    let moved = [
        CLEAN.replace("[tt-x]\nlevel = -3\nghost = true", "ghost = yes\n[tt-x] level = -3"),
        format!("[General]\n{CLEAN}"),
        CLEAN.replace("reduced-flashing = true", "reduced flashing on"),
    ];
    for text in replaced.into_iter().chain(moved) {
        assert_ne!(text, CLEAN);
        assert_eq!((in_force(&text), faults(&text)), (in_force(CLEAN), vec![]), "{text}");
    }
}

#[test]
fn a_text_without_quotes_is_taken_whole() {
    for name in ["Player#1", "007", "true", "a = b", "C:\\new", "Zoë, the best", "http://x"] {
        let preferences = sound(&format!("name = {name} # me"), &chomp::settings::SECTION);
        assert_eq!(preferences.text(&common::NAME), Some(name));
    }
}

#[test]
fn any_key_name_that_the_window_shows_is_accepted() {
    let shown = |name: &str| {
        let spec = &tt::settings::SECTION.actions[0];
        let strokes = keys::strokes(spec, &statements::Written::One(name.to_owned()));
        Vec::from_iter(strokes.unwrap().iter().map(Stroke::to_string)).join(" or ")
    };
    let typed = ('!'..='~').chain(['é', 'ж']).filter(|character| !character.is_uppercase());
    let typed = typed.map(|character| Key::typing(character).name().unwrap());
    for name in typed.chain(["Return", "space", "Escape", "Prior", "KP_Enter", "F5", "BackSpace"]) {
        for name in [name.to_owned(), format!("Ctrl+{name}")] {
            let label = Stroke::named(&name).unwrap().to_string();
            assert_eq!(shown(&label), label);
        }
    }
    let others = [
        ("Down or Space", "Down or Space"),
        (", or Ctrl +", ", or Ctrl +"),
        ("(none)", ""),
        ("Esc, Page Up, left arrow", "Escape or PgUp or Left"),
        ("Control + a", "Ctrl-A"),
        (" ", "Space"),
    ];
    for (name, label) in others {
        assert_eq!(shown(name), label);
    }
}

#[test]
fn each_fault_is_named_with_its_line_and_what_to_write() {
    let cases = [
        ("\nthem = 1", "line 2: unknown setting \"them\"; did you mean \"theme\"?"),
        ("[tt-x]\nnxet = true", "line 2: unknown setting \"nxet\"; did you mean \"next\"?"),
        (
            "\r\rgohst = on",
            "line 3: unknown setting \"gohst\"; did you mean \"ghost\", under [tt-x]?",
        ),
        ("[xchomp]\r\nghost = true", "line 2: unknown setting \"ghost\"; it belongs under [tt-x]"),
        (
            "[tt-x]\nname = 'a'",
            "line 2: unknown setting \"name\"; it belongs above the first [section]",
        ),
        ("\u{1b}[2Jz = 1", "line 1: unknown setting \"?[2Jz\"; remove it"),
        ("tt-x = 3", "line 1: \"tt-x\" is a section"),
        ("theme = 'pink'", "line 1: theme must be \"classic\", \"dark\" or \"colour\""),
        (
            "theme = drak",
            "line 1: theme must be \"classic\", \"dark\" or \"colour\"; did you mean \"dark\"?",
        ),
        ("scale = 17", "line 1: scale must be a number from 1 to 16"),
        ("scale =", "line 1: scale must be a number from 1 to 16"),
        ("scale = 1\nScale = 2", "line 2: scale is set twice; remove line 1"),
        ("name = \"Zoë # me", "line 1: name lacks its closing quote"),
        ("name = \"Zoë\" me", "line 1: name has text after its value"),
        ("\n\nName of my file", "line 3: not understood: write name = value"),
        (
            "[tt-y]\nghost = on",
            "line 1: unknown section \"tt-y\", so its lines do not count; did you mean [tt-x]?",
        ),
        ("[tt-x]\nset = 6", "line 2: set must be 3, 4, 5 or 7"),
        ("[tt-x]\nmode = 3\nset = 3", "line 2: mode 3 leaves no piece"),
        ("[tt-x]\nghost = ture", "line 2: ghost must be true or false; did you mean \"true\"?"),
        ("[tt-x.keys]\njump = 'j'", "line 2: unknown action \"jump\""),
        (
            "[tt-x.keys]\nleft = 'Lefft'",
            "line 2: unknown key name \"Lefft\"; did you mean \"Left\"?",
        ),
        (
            "[tt-x.keys]\nleft = 'x'\ndrop = 'X'",
            "line 3: the key \"x\" is given to both left and drop",
        ),
        ("[tt-x.keys]\nleft = 'q'", "line 2: the key \"q\" is given to both quit and left"),
        ("[tt-x.keys]\npause = 'r'", "line 2: the key \"r\" is given to both end and pause"),
        ("[tt-x.keys]\nleft = 'Shift_L'", "line 2: Shift_L is a modifier"),
    ];
    for (text, cause) in cases {
        let found = faults(text);
        assert!(found.len() == 1 && found[0].starts_with(cause), "{found:?}");
    }
}

#[test]
fn a_fault_costs_only_its_own_setting() {
    let values = ["", "[", "[\"", "{", "{ a = 1,", "\"\"\"", "' # \"", "\"a\" b", "[[1]]", "Lefft"];
    for line in CLEAN.lines().filter(|line| !line.starts_with(['[', 'n'])) {
        let (name, _) = line.split_once(" = ").unwrap();
        let damaged = values.iter().map(|value| format!("{name} = {value}"));
        for damaged in damaged.chain([name.to_owned(), format!("x{line}"), "= ]".to_owned()]) {
            let text = CLEAN.replace(line, &damaged);
            if !faults(&text).is_empty() {
                assert_eq!(in_force(&text), in_force(&CLEAN.replace(line, "")), "{text}");
            } else {
                assert!(damaged.contains(['\'', '"']), "{text}");
            }
        }
    }
}

#[test]
fn a_clash_of_keys_or_of_rules_costs_only_the_entry_that_causes_it() {
    let cases = [
        (format!("{CLEAN}drop = 'a'"), CLEAN.to_owned()),
        (format!("{CLEAN}drop = 'q'\nrotate = 'x'"), format!("{CLEAN}rotate = 'x'")),
        (
            CLEAN.replace("level", "set = 3\nmode = 3\nlevel"),
            CLEAN.replace("level", "set = 3\nlevel"),
        ),
    ];
    for (text, without) in cases {
        assert_eq!((in_force(&text), faults(&text).len()), (in_force(&without), 1), "{text}");
    }
    let keys =
        parse("[tt-x.keys]\ndrop = 'q'\nquit = 'Escpe'", &tt::settings::SECTION).0.keys().clone();
    assert_eq!(keys.labels(Action::Drop, When::Playing), "q");
}

#[test]
fn a_damaged_heading_sends_its_entries_nowhere_else() {
    for heading in ["[tt-y.keys]", "[tetris", "tt-x.kys", "[\"tt-x.kes\"]", "keys:", "[keys]"] {
        let text = format!("[xchomp.keys]\n{heading}\nleft = 'F5'\n[tt-x]\nghost = true");
        assert_eq!(in_force(&text), in_force("[tt-x]\nghost = true"), "{text}");
        assert!(
            matches!(&faults(&text)[..], [only] if only.starts_with("line 2: unknown section"))
        );
    }
}

#[test]
fn only_the_first_ten_faults_are_told_and_the_rest_is_still_read() {
    let text = "?\n".repeat(1000) + CLEAN;
    assert_eq!(faults(&text)[10..], ["line 11: the first of 990 more faults"]);
    assert_eq!(in_force(&text), in_force(CLEAN));
}

#[test]
fn the_loosely_typed_sample_reads_whole() {
    let loose = include_str!("../../../../../tests/formats/config-loose.toml");
    assert_eq!((in_force(loose), faults(loose)), (in_force(CLEAN), vec![]));
}

#[test]
fn the_sample_with_a_time_limit_new_mazes_and_a_name_to_send_reads_whole() {
    let sample = include_str!("../../../../../tests/formats/config-4.toml");
    let preferences = sound(sample, &tt::settings::SECTION);
    assert_eq!(preferences.number(&tt::settings::MINUTES), Some(3));
    assert_eq!(preferences.value(&common::SEND_AS), Some(Value::Text("Zoë".to_owned())));
    let mazes = sound(sample, &chomp::settings::SECTION).value(&chomp::settings::MAZES);
    assert_eq!(mazes.unwrap().text(), Some("always-new"));
}

#[test]
fn a_players_headings_lie_over_the_rest_and_a_machines_setting_is_refused_there() {
    let sample = include_str!("../../../../../tests/formats/config-2.toml");
    for text in [
        sample.to_owned(),
        sample.replace("[player.me", "[Player me").replace("[player.\"Zoë\"", "[players.Zoë"),
    ] {
        let mut preferences = sound(&text, &tt::settings::SECTION);
        let choices = |preferences: &Preferences| {
            let drop_keys = preferences.keys().labels(Action::Drop, When::Playing);
            (preferences.look().theme, preferences.speed().percent(), drop_keys)
        };
        assert_eq!(choices(&preferences), (Theme::Dark, 70, "z".to_owned()));
        preferences.set_player("Zoë".to_owned());
        assert_eq!(choices(&preferences), (Theme::Colour, 100, "Down".to_owned()));
    }
    assert!(
        faults("[player.me]\nvolume = 5")[0]
            .starts_with("line 2: volume is the same for all players")
    );
}

#[test]
fn a_byte_that_is_not_utf8_costs_only_the_value_that_it_stands_in() {
    let file =
        ["name = 'Zoë'\ntheme = 'dark' # caf".as_bytes(), b"\xe9\nscore-file = '\xe9'\n"].concat();
    let (preferences, faults) = parse(file, &chomp::settings::SECTION);
    let texts = [&common::NAME, &common::THEME, &common::SCORE_FILE]
        .map(|setting| preferences.text(setting));
    assert_eq!(texts, [Some("Zoë"), Some("dark"), None]);
    assert_eq!(
        faults,
        [2, 3].map(|line| format!("line {line}: this is not UTF-8: save the file as UTF-8"))
    );
}

#[test]
fn utf16_with_its_mark_reads_the_same() {
    let file: Vec<u8> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(parse(file, &chomp::settings::SECTION).0.text(&common::NAME), Some("Zoë O'Hara"));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_name_in_toml_reads_as_toml_has_it(
        written in "(\"{1,3}|'{1,3})([\"'#=\\]\n “”a]|\\\\[\"\\\\n\n]){0,5}(\"{1,4}|'{1,4})( #.)?",
    ) {
        let text = format!("name = {written}\nscale = 2");
        if let Ok(table) = text.parse::<toml_edit::DocumentMut>() {
            let name = table["name"].as_str().filter(|name| !name.is_empty());
            let name = name.map(|name| Value::Text(name.into()));
            let preferences = sound(&text, &chomp::settings::SECTION);
            prop_assert_eq!(preferences.value(&common::NAME), name);
            prop_assert_eq!(preferences.number(&common::SCALE), Some(2));
        }
    }
}
