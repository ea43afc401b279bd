//! Taught pads in the file.

use super::*;
use crate::input::{Control, Direction, PadId, Part};

const SAMPLE: &str = include_str!("../../../../../tests/formats/config-3.toml");
const HORI: PadId = PadId { vendor: 0x0f0d, product: 0x00c1 };
const ADAPTER: PadId = PadId { vendor: 0x0810, product: 0x0001 };

fn after(text: &str, change: Change) -> String {
    let edit = Edit::Change { player: "me".to_owned(), change };
    String::from_utf8(edited(text.as_bytes(), &edit, SECTIONS[0], SECTIONS).unwrap()).unwrap()
}

#[test]
fn both_games_read_the_stored_pads() {
    for game in SECTIONS {
        let pads = sound(SAMPLE, game).taught_pads().clone();
        assert_eq!([pads[&HORI].0.len(), pads[&ADAPTER].0.len()], [9, 6]);
        assert_eq!(pads[&HORI].control_of(Part::Button(305)), Some(Control::South));
        assert_eq!(pads[&HORI].control_of(Part::AxisLow(17)), Some(Control::DPad(Direction::Up)));
        assert_eq!(pads[&ADAPTER].control_of(Part::AxisHigh(2)), Some(Control::East));
    }
}

#[test]
fn a_pad_has_one_line_which_teaching_replaces_and_forgetting_removes() {
    let pads = sound(SAMPLE, SECTIONS[0]).taught_pads().clone();
    let mut text = "pads = true\n".to_owned();
    for (pad, taught_like) in [(HORI, ADAPTER), (ADAPTER, ADAPTER), (HORI, HORI)] {
        text = after(&text, Change::Pad(pad, Some(pads[&taught_like].clone())));
    }
    assert_eq!(text, SAMPLE);
    assert_eq!(after(SAMPLE, Change::Pad(ADAPTER, None)), SAMPLE[..SAMPLE.find("0810").unwrap()]);
}

#[test]
fn a_faulty_pad_is_named_and_costs_only_itself() {
    let cases = [
        ("1234-abcd = 'south'", "the pad 1234-abcd: write a list"),
        ("1234-abcd = ['south button 1', '']", "the pad 1234-abcd: item 2 is not like"),
        ("1234-abcd = ['west button 1']", "the pad 1234-abcd: item 1 is not like"),
        ("1234-abcd = ['up axis 60000 low']", "the pad 1234-abcd: item 1 is not like"),
        (
            "1234-abcd = ['up button 1', 'down button 1']",
            "the pad 1234-abcd: button 1 is given twice",
        ),
        ("0F0D-00C1 = []", "the pad 0f0d-00c1 is set twice"),
        ("'123é-abc' = []", "unknown pad \"123é-abc\""),
    ];
    for (line, cause) in cases {
        let (preferences, faults) = parse(format!("{SAMPLE}{line}\n"), SECTIONS[0]);
        assert!(
            matches!(&faults[..], [only] if only.starts_with(&format!("line 6: {cause}"))),
            "{faults:?}"
        );
        assert_eq!(preferences.taught_pads().len(), 2);
    }
}
