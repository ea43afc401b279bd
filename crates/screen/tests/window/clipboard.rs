//! Copying and pasting, with xclip on the other side.

use xclassics_harness::Ended;
use xclassics_screen::Pasted;

use crate::rig::Rig;

/// A text of which no two pieces are alike.
pub fn text_of(bytes: usize) -> String {
    (0..)
        .flat_map(|line| format!("{line} left\n").into_bytes())
        .take(bytes)
        .map(char::from)
        .collect()
}

pub fn copy(rig: &mut Rig, text: &str) {
    rig.events_of("Control_L+c");
    rig.window.copy(text.to_owned()).unwrap();
    rig.run_until("the clipboard", |rig| rig.desktop.clipboard_owner() == rig.id);
}

fn read_as(rig: &mut Rig, target: &str) -> Ended {
    let mut reader = rig.desktop.start_pasting(target);
    rig.run_until("xclip to end", |_| !reader.is_running());
    reader.wait()
}

#[test]
fn copied_text_is_served_in_every_form_that_it_lists() {
    let mut rig = Rig::new();
    copy(&mut rig, "Ann, Борис");
    let utf8 = ["UTF8_STRING", "text/plain;charset=utf-8", "text/plain", "TEXT"];
    let targets =
        format!("TARGETS\nTIMESTAMP\nMULTIPLE\nSAVE_TARGETS\n{}\nSTRING\n", utf8.join("\n"));
    assert_eq!(read_as(&mut rig, "TARGETS").cleanly(), targets);
    for target in utf8 {
        assert_eq!(read_as(&mut rig, target).cleanly(), "Ann, Борис", "{target}");
    }
    assert_eq!(read_as(&mut rig, "STRING").cleanly(), "Ann, ?????");
    assert!(!read_as(&mut rig, "image/png").status.success());
}

#[test]
fn a_long_text_goes_whole_to_another_program_and_to_ourselves() {
    let mut rig = Rig::new();
    let text = text_of(1 << 20);
    copy(&mut rig, &text);
    assert!(read_as(&mut rig, "UTF8_STRING").cleanly() == text);
    assert!(rig.paste() == Pasted::Text(text));
    assert_eq!(rig.events_of("a").len(), 3, "the window still hears its keys");
}

#[test]
fn a_paste_is_whole_up_to_the_limit_and_too_large_beyond_it() {
    let mut rig = Rig::new();
    for text in ["é\r\n".to_owned(), text_of(Pasted::MOST_BYTES + 1), text_of(Pasted::MOST_BYTES)]
    {
        let _owner = rig.desktop.copy(&text);
        rig.events_of("Control_L+v");
        let fits = text.len() <= Pasted::MOST_BYTES;
        let expected = if fits { Pasted::Text(text) } else { Pasted::TooLarge };
        assert!(rig.paste() == expected && rig.paste() == expected, "fits: {fits}");
    }
}

#[test]
fn a_clipboard_with_no_owner_or_a_silent_one_gives_nothing() {
    let mut rig = Rig::new();
    assert_eq!(rig.paste(), Pasted::Nothing);
    let owner = rig.desktop.copy("never sent");
    owner.suspend();
    assert_eq!(rig.paste(), Pasted::Nothing);
    assert_eq!(rig.window.timeout(), None);
}
