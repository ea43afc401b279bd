use xclassics_rules::chomp::Chomp;
use xclassics_rules::tt::Tt;

use super::tests::{JOURNEYS, TT, each_line, quoted, replay_refusal, tt, with_attachment};
use super::*;

const TT_MESSAGE: &str = include_str!("../../../../../tests/formats/tt-x-code-1.txt");
const TT_REPLAY: &str = include_str!("../../../../../tests/formats/tt-x-code-1.replay");
const CHOMP_MESSAGE: &str = include_str!("../../../../../tests/formats/xchomp-code-1.txt");
const CHOMP_REPLAY: &str = include_str!("../../../../../tests/formats/xchomp-code-1.replay");

fn code_in(message: &str) -> &str {
    message.split_whitespace().last().unwrap()
}

fn code_of(replay: &str) -> String {
    replay.parse::<Replay<Tt>>().unwrap().to_code()
}

fn broken_into_lines(text: &str, width: usize) -> String {
    let characters = Vec::from_iter(text.trim_end().chars());
    characters.chunks(width).map(|line| String::from_iter(line) + "\n").collect()
}

#[track_caller]
fn check_holds_the_sample(text: &str) {
    assert_eq!(tt(text), Ok(TT_REPLAY.parse().unwrap()), "{text}");
}

#[test]
fn codes_that_were_sent_give_the_replays_that_they_gave() {
    let tt = read_replay::<Tt>(TT_MESSAGE.as_bytes());
    assert_eq!(tt, Ok((TT_REPLAY.parse().unwrap(), vec![])));
    let chomp = read_replay::<Chomp>(CHOMP_MESSAGE.as_bytes());
    assert_eq!(chomp, Ok((CHOMP_REPLAY.parse().unwrap(), vec![])));
}

#[test]
fn a_code_is_found_whatever_a_chat_has_put_around_it() {
    let code = code_in(TT_MESSAGE);
    let chats = [
        code.to_owned(),
        format!("[12:01] Zoë: beat this {code}\n[12:02] Ben: 3012? Easy"),
        format!("Zoë — Today at 12:01\n`{code}`\n👍 2"),
        format!("```\n{code}\n```"),
        format!("<zoe> “{code}”."),
        format!("**{code}**, ||spoiler|| (edited)"),
        format!("{{\"user\": \"zoe\", \"text\": \"look\\n{code}\"}}"),
        format!("Look{code}12:01"),
        format!("My tt-x Code of 1 game:\n{code}"),
        format!("Subject: tt-x replay 1\n\n{code}"),
        format!("xchomp replay 1\n{CHOMP_MESSAGE}{code}"),
    ];
    for text in chats {
        check_holds_the_sample(&text);
    }
}

#[test]
fn a_code_comes_through_every_journey_and_in_an_attachment() {
    for journey in JOURNEYS {
        check_holds_the_sample(&journey(TT_MESSAGE));
        check_holds_the_sample(&journey(&broken_into_lines(TT_MESSAGE, 72)));
    }
    check_holds_the_sample(&with_attachment(TT_MESSAGE, b"Hi"));
}

#[test]
fn a_code_may_be_broken_anywhere_and_quoted_or_framed() {
    for width in 1..80 {
        let lines = broken_into_lines(TT_MESSAGE, width);
        check_holds_the_sample(&lines.replace('\n', " "));
        check_holds_the_sample(&quoted(&quoted(&lines)));
        check_holds_the_sample(&each_line(&lines, |line| format!("  || {line:80} ||")));
        check_holds_the_sample(&each_line(&lines, |line| format!("│ {line} │\r")));
    }
}

#[test]
fn a_game_that_is_there_twice_is_one_replay() {
    let preview = format!("> {}…\n", &code_in(TT_MESSAGE)[..40]);
    let messages = [
        format!("{TT_MESSAGE}\nZoë wrote:\n{}", quoted(&broken_into_lines(TT_MESSAGE, 60))),
        format!("{preview}{TT_MESSAGE}"),
        format!("{TT_MESSAGE}{preview}"),
        with_attachment(TT_MESSAGE, TT_MESSAGE.as_bytes()),
        with_attachment(TT_MESSAGE, TT_REPLAY.as_bytes()),
        format!("{TT_MESSAGE}{TT_REPLAY}"),
    ];
    for text in messages {
        check_holds_the_sample(&text);
    }
}

#[test]
fn two_games_are_refused_even_if_one_is_damaged_or_plain() {
    let other = code_of(TT);
    let messages = [
        format!("{TT_MESSAGE}> {other}"),
        format!("{TT_MESSAGE}{}", &other[..40]),
        format!("{}\n{TT_MESSAGE}", &other[..40]),
        format!("Mine:\n{TT_MESSAGE}{}", quoted(TT)),
    ];
    for text in messages {
        assert_eq!(replay_refusal(&text), format!("line 2: {SECOND_REPLAY}"), "{text}");
    }
}

#[test]
fn a_plain_replay_is_read_or_refused_as_it_is_without_a_broken_code_beside_it() {
    let broken = &code_in(TT_MESSAGE)[..40];
    for plain in [TT, &TT.replace("left", "lfet"), &TT.replace("Zoë", broken)] {
        assert_eq!(tt(format!("{plain}{broken}\n{CHOMP_MESSAGE}")), plain.parse());
    }
}

#[test]
fn a_code_that_cannot_be_read_is_refused_with_its_line_and_the_cause() {
    let code = code_in(TT_MESSAGE);
    let refusals = [
        (code[..100].to_owned(), "the replay's code is cut off"),
        (code[..100].to_owned() + &"and so on ".repeat(100), "the replay's code is damaged"),
        (code.replace("Code1x", "Code2x"), "code version 2 is newer than this tt-x can read"),
        (CHOMP_MESSAGE.to_owned(), "a replay of \"xchomp\", not of tt-x"),
    ];
    for (text, cause) in refusals {
        let found = replay_refusal(&format!("Hi, Zoë\n\n{text}"));
        assert!(found.starts_with(&format!("line 3: {cause}")), "{found}");
    }
    let refusal = read_replay::<Chomp>(code.as_bytes()).unwrap_err();
    assert_eq!(refusal.to_string(), "line 1: a replay of \"tt-x\", not of xchomp");
}

#[test]
fn the_code_of_a_replay_without_an_end_has_its_notice() {
    let plain = TT.replace("end 900\n", "");
    let found = read_replay::<Tt>(format!("Hi\n{}", code_of(&plain)).as_bytes());
    assert_eq!(found, Ok((plain.parse().unwrap(), vec![ParseError::new(2, CUT_OFF)])));
}

fn check_never_misread<G: Game>(code: &str, replay: &str) {
    let replay: Replay<G> = replay.parse().unwrap();
    let check = |text: &str| match read_replay::<G>(text.as_bytes()) {
        Ok((found, _)) => assert_eq!(found, replay, "{text}"),
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    };
    let characters = Vec::from_iter(('0'..='9').chain('A'..='Z').chain('a'..='z').chain(['é']));
    for place in 0..code.len() {
        let (before, from_place) = code.split_at(place);
        let after = &from_place[1..];
        check(before);
        check(after);
        check(&format!("{before}{after}"));
        check(&format!("{before}{after} and 12 more words"));
        check(&format!("{before}7{from_place}"));
        for character in &characters {
            check(&format!("{before}{character}{after}"));
        }
    }
}

#[test]
fn no_change_deletion_or_cut_makes_a_tt_code_another_game() {
    check_never_misread::<Tt>(code_in(TT_MESSAGE), TT_REPLAY);
}

#[test]
fn no_change_deletion_or_cut_makes_an_xchomp_code_another_game() {
    check_never_misread::<Chomp>(code_in(CHOMP_MESSAGE), CHOMP_REPLAY);
}
