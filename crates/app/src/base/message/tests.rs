use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use xclassics_rules::chomp::{Chomp, Mazes};
use xclassics_rules::tt::Tt;

use super::*;

pub(super) const TT: &str = "tt-x replay 1\nseed 7\nplayer Zoë\norigin chosen-seed\nset 4\nlevel -3\nmode 0\n\
                  rotation clockwise\n450 left\n610 rotate\n900 drop\nend 900\n";
const OF_1990: &str = include_str!("../../../../../tests/mazes/letters-of-1990.txt");
const HEADERS: &str = "From: Zoe <zoe@example.org>\nDate: 25 Dec 2026\nSubject: tt-x replay 1\n";

pub(super) type Journey = fn(&str) -> String;

/// What can happen to a text on its way, in the order in which it can.
pub(super) const JOURNEYS: [Journey; 20] = [
    |text| text.replace(' ', "\u{a0}"),
    |text| text.replace("...", "…").replace("--", "—"),
    |text| text.replace('-', "–"),
    |text| text.replace('-', "\u{2011}").replace(' ', "\u{2009}"),
    |text| each_line(text, |line| line.replacen('"', "“", 1).replacen('"', "”", 1)),
    |text| each_line(text, |line| format!("\u{200b}{}", line.replace("10", "1\u{ad}0"))),
    |text| each_line(text, |line| format!("\t  {line}")),
    |text| format!("My maze\n{text}"),
    |text| format!("Dave's \"C++\" game, 21\n{text}Twenty-one characters\n"),
    |text| format!("# Look\n\n```text\n{text}```\nBeat that!\n"),
    |text| {
        format!("Hi,\n\nlevel 3 is hard in my tt-x replay 2\n\n{text}\n-- \nZoe\n12 Down Street\n")
    },
    quoted,
    |text| format!("On Friday, Zoe wrote:\n{}", each_line(text, |line| format!(">> >{line}"))),
    |text| format!("{HEADERS}\n{text}"),
    |text| text.replace('\n', "\n\n"),
    |text| text.replace('\n', "\r\n"),
    quoted_printable_mail,
    |text| format!("Content-Transfer-Encoding: base64\n\n{}", base64(text.as_bytes())),
    |text| with_attachment("Beat this!", text.as_bytes()),
    |text| text.replace('\n', "\u{2028}"),
];
/// Each journey after this many is of a kind with an earlier one, and does not come on top of it.
const JOURNEYS_THAT_COMBINE: usize = 17;

pub(super) fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

pub(super) fn quoted(text: &str) -> String {
    each_line(text, |line| format!("> {line}"))
}

fn quoted_printable_mail(text: &str) -> String {
    format!("Content-Transfer-Encoding: Quoted-Printable\n\n{}", quoted_printable(text))
}

fn quoted_printable(text: &str) -> String {
    let escaped = text.bytes().enumerate().map(|(index, byte)| match byte {
        b'=' | 128.. => format!("={byte:02X}"),
        b' '.. if index % 10 == 9 => format!("=\n{}", char::from(byte)),
        _ => char::from(byte).to_string(),
    });
    escaped.collect()
}

fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digits = |group: &[u8]| {
        let byte = |index: usize| usize::from(group.get(index).copied().unwrap_or(0));
        let bits = byte(0) << 16 | byte(1) << 8 | byte(2);
        let digit = |index: usize| char::from(DIGITS[bits >> (18 - 6 * index) & 63]);
        format!("{:=<4}", String::from_iter((0..=group.len()).map(digit)))
    };
    bytes.chunks(57).map(|line| String::from_iter(line.chunks(3).map(digits)) + "\n").collect()
}

/// A mail whose first part begins on line 7.
fn multipart(parts: &[&str]) -> String {
    let parts = String::from_iter(parts.iter().map(|part| format!("--cut\n{part}\n")));
    format!("{HEADERS}Content-Type: multipart/mixed; boundary=cut\n\n{parts}--cut--\n")
}

pub(super) fn with_attachment(letter: &str, file: &[u8]) -> String {
    let headers = "Content-Type: application/octet-stream\nContent-Transfer-Encoding: base64";
    multipart(&[&format!("\n{letter}"), &format!("{headers}\n\n{}", base64(file))])
}

pub(super) fn tt(bytes: impl AsRef<[u8]>) -> Result<Replay<Tt>, ParseError> {
    read_replay(bytes.as_ref()).map(|(replay, _)| replay)
}

fn mazes(text: &str) -> Result<Mazes, ParseError> {
    maze_text(text.as_bytes())?.parse()
}

fn plain_maze() -> String {
    Mazes::default().as_slice()[0].to_string()
}

fn c_source() -> String {
    format!("char *m[] = {{\n{}}};\n", each_line(OF_1990, |row| format!("\"{row}\",")))
}

fn check_all_read_alike(travel: impl Fn(&str) -> String) {
    for replay in [TT, &TT.replace("end 900\n", "")] {
        assert_eq!(tt(travel(replay)), Ok(replay.parse().unwrap()), "{}", travel(replay));
    }
    let chomp = format!("xchomp replay 1\nframe-time 9\nmaze\n{}9 up\nend 40\n", plain_maze());
    assert_eq!(
        read_replay::<Chomp>(travel(&chomp).as_bytes()),
        Ok((chomp.parse().unwrap(), vec![]))
    );
    for maze in [plain_maze(), OF_1990.to_owned(), c_source()] {
        assert_eq!(mazes(&travel(&maze)), Ok(maze.parse().unwrap()), "{}", travel(&maze));
    }
}

pub(super) fn replay_refusal(text: &str) -> String {
    tt(text).unwrap_err().to_string()
}

#[test]
fn each_journey_leaves_replays_and_mazes_as_they_were() {
    for journey in JOURNEYS {
        check_all_read_alike(journey);
    }
}

#[test]
fn a_replay_is_found_after_its_senders_name_and_in_a_fence_on_its_own_lines() {
    let chats = [
        format!("[12:01] Zoe: {TT}"),
        each_line(TT, |line| format!("<zoe> {line}")),
        each_line(TT, |line| format!("| {line}")),
        format!("```{}```", TT.trim_end()),
        TT.replace("610", "```\n```\n610"),
    ];
    for text in chats {
        assert_eq!(tt(&text), TT.parse(), "{text}");
    }
}

#[test]
fn a_name_keeps_its_own_typography() {
    for name in ["Anne–Marie\u{a0}O’Neil…", "می\u{200c}نا", "> `Zo=C3=AB`", "a\u{2028}b"]
    {
        let replay = tt(TT.replace("Zoë", name)).unwrap();
        assert_eq!(replay.player.as_deref(), Some(name));
    }
}

#[test]
fn a_damaged_key_line_is_never_taken_for_a_signature() {
    let keys = TT.replace("end 900\n", "");
    let lines = ["95O left", "l000 left", "950", "950 lfet", "drop", "ned 950", "end", "\0\0\0"];
    for line in lines {
        let found = replay_refusal(&format!("{keys}\n{line}\nLove from Zoe"));
        assert!(found.starts_with("line 13: "), "{found}");
    }
    let refusals = [
        (format!("{keys}Hello there\n950 left"), "line 12: text in the middle of the replay"),
        (format!("{TT}Hello there\n950 lfet"), "line 14: text after the end"),
        (format!("450 left\n{TT}"), "line 1: this belongs after \"tt-x replay\""),
        (format!("{TT}Or:\n{TT}"), "line 14: a second replay begins here"),
    ];
    for (text, cause) in refusals {
        assert!(replay_refusal(&text).starts_with(cause), "{}", replay_refusal(&text));
    }
}

#[test]
fn where_no_replay_can_be_read_the_real_cause_is_named() {
    let refusals = [
        (TT.replace('\n', " "), "line 1: the lines of this replay have been run together"),
        ("Hi\n> xchomp replay 1".to_owned(), "line 2: a replay of \"xchomp\", not of tt-x"),
        ("Hi\ntt-x replay one".to_owned(), "line 2: the version must be a number"),
        ("Hi\n> tt-x replay 9".to_owned(), "line 2: replay version 9 is newer"),
        (format!("{{\\rtf1 {}}}", TT.replace('\n', "\\\n")), "line 1: this is rich text"),
        ("PK\u{3}\u{4}".to_owned(), "line 1: this is a word processor's document"),
        ("Content-Transfer-Encoding: base64\n\nd?Q".to_owned(), "line 3: this mail is damaged"),
        (multipart(&["Content-Type: text/html\n\n<p>Hi"]), "line 1: this mail has only HTML"),
        (multipart(&["\nHi"; 101]), "line 1: this mail has more than 100 parts"),
        (with_attachment("Hi", b"{\\rtf1 tt-x replay 1}"), "line 1: this is rich text"),
        (with_attachment(TT, TT.as_bytes()), "line 1: a second replay begins here"),
        ("\nHello".to_owned(), "line 2: not a replay"),
    ];
    for (text, cause) in refusals {
        assert!(replay_refusal(&text).starts_with(cause), "{}", replay_refusal(&text));
    }
}

#[test]
fn a_fault_in_a_mail_names_the_line_of_the_file_or_else_of_the_base64_text() {
    let faulty = "tt-x replay 1\nplayer Zoë\n5 jump\n";
    let encoded = |body: &str| format!("Content-Transfer-Encoding: quoted-printable\n\n{body}");
    let mails = [
        multipart(&["\nHi", &format!("\n{faulty}")]),
        encoded("tt-x re=\nplay 1\nplayer Zo=\n=C3=AB\n5 jump\n"),
        encoded("tt-x replay 1=0A=\nplayer Zoe\n5 jump\n"),
        multipart(&["\nHi", &encoded("tt-x re=\nplay 1\n5 jump\n")]).replace('\n', "\r\n"),
    ];
    for mail in mails {
        let line = mail.lines().position(|line| line == "5 jump").unwrap() + 1;
        assert!(replay_refusal(&mail).starts_with(&format!("line {line}: the key")), "{mail}");
    }
    let attached = with_attachment("Hi", faulty.as_bytes());
    assert!(replay_refusal(&attached).starts_with("line 3: the key"));
    let attached = with_attachment("Hi", plain_maze().replacen('.', "?", 1).as_bytes());
    assert_eq!(mazes(&attached).unwrap_err().line(), 2);
}

#[test]
fn a_name_comes_through_every_kind_of_mail() {
    let utf16 = |text: &str| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes))
    };
    let latin1 = format!("Content-Type: text/plain; charset=iso-8859-1\n\n{TT}");
    let encoded = quoted_printable_mail(TT);
    let mails: [Vec<u8>; 8] = [
        latin1.chars().map(|character| character as u8).collect(),
        format!("Content-Type: text/plain\n\n{TT}").into(),
        format!("Content-Transfer-Encoding: quoted-printable\n\n{TT}").into(),
        multipart(&[&encoded, &format!("Content-Type: text/html\n\n<pre>\n{TT}")]).into(),
        multipart(&["\nHi", &format!("Content-Type: message/rfc822\n\n{encoded}")]).into(),
        with_attachment("Hi", &utf16(TT)).into(),
        utf16(&encoded),
        // A terminal pastes each line end as a return.
        encoded.replace('\n', "\r").into(),
    ];
    for mail in mails {
        assert_eq!(tt(&mail), TT.parse(), "{}", mail.escape_ascii());
    }
}

fn in_base64(kind: &str, text: &str) -> String {
    let body = base64(text.as_bytes());
    format!("Content-Type: {kind}\nContent-Transfer-Encoding: base64\n\n{body}")
}

#[test]
fn a_forwarded_mail_is_read_however_it_is_encoded() {
    let forward = |mail: &str| {
        let headers = "Content-Type: message/rfc822\nContent-Transfer-Encoding: quoted-printable";
        [
            in_base64("message/rfc822", mail),
            in_base64("message/global", mail),
            // This is a saved mail that was attached as a file.
            in_base64("application/octet-stream", mail),
            format!("{headers}\n\n{}", quoted_printable(mail)),
            format!("Content-Type: message/global\n\n{mail}"),
        ]
        .map(|part| {
            format!("Content-Type: multipart/mixed; boundary=out\n\n--out\n{part}\n--out--\n")
        })
    };
    let mails = [
        format!("{HEADERS}\n{TT}"),
        in_base64("text/plain", TT),
        in_base64("message/rfc822", &in_base64("text/plain", TT)),
        with_attachment("Hi", TT.as_bytes()),
    ];
    for forwarded in mails.iter().flat_map(|mail| forward(mail)) {
        assert_eq!(tt(&forwarded), TT.parse(), "{forwarded}");
    }
}

#[test]
fn a_mail_that_is_forwarded_without_end_is_refused() {
    let mut mail = TT.to_owned();
    for _ in 0..12 {
        mail = in_base64("message/rfc822", &mail);
    }
    assert!(replay_refusal(&mail).ends_with("this mail is forwarded more than 10 times"));
}

#[test]
fn a_lists_footer_after_base64_is_passed_over() {
    let footers = [
        "_______________________________________________\nGames mailing list\ngames@example.org\n",
        "-- \nTo unsubscribe, write to games-leave@example.org\n",
        "\nUnsubscribe\nhttps://example.org/games\n",
        "\nSent to the list\n",
        "\n==================================================\nThe games list\n",
    ];
    // Between them, these end in every kind of padding, and in a full line.
    for spaces in 0..57 {
        let mail = in_base64("text/plain", &format!("{}{TT}", " ".repeat(spaces)));
        for footer in footers {
            assert_eq!(tt(format!("{mail}{footer}")), TT.parse(), "{mail}{footer}");
        }
    }
}

#[test]
fn damaged_base64_is_never_taken_for_a_footer_and_its_line_is_named() {
    let mail = in_base64("text/plain", TT);
    for damaged in 4..=mail.lines().count() {
        let mut lines = Vec::from_iter(mail.lines().map(str::to_owned));
        lines[damaged - 1].replace_range(1..2, "?");
        for footer in ["", "\n\n-- \nThe games list\n"] {
            let refusal = replay_refusal(&(lines.join("\n") + footer));
            let cause = "this mail is damaged: this line is not base64";
            assert!(refusal.starts_with(&format!("line {damaged}: {cause}")), "{refusal}");
        }
    }
    let mut lines = Vec::from_iter(mail.lines());
    lines.insert(4, "-- More --");
    assert!(replay_refusal(&lines.join("\n")).starts_with("line 5: this mail is damaged"));
    lines[4] = "";
    assert_eq!(tt(lines.join("\n")), TT.parse());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1990),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn several_journeys_leave_replays_and_mazes_as_they_were(
        journeys in prop::sample::subsequence(&JOURNEYS[..JOURNEYS_THAT_COMBINE], 2..6),
    ) {
        check_all_read_alike(|text| journeys.iter().fold(text.to_owned(), |text, go| go(&text)));
    }

    #[test]
    fn a_mangled_mail_gives_a_replay_or_one_clean_line(
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..6),
    ) {
        let mut mail = with_attachment(&quoted(TT), b"Hi").into_bytes();
        for (index, byte) in edits {
            *index.get_mut(&mut mail) = byte;
        }
        assert!(!tt(mail).is_err_and(|fault| fault.to_string().contains(char::is_control)));
    }
}
