//! The little language in which terminfo(5) writes what to send.
//!
//! `term` runs it, but drops the delays that an old terminal needs, pads `%02d` with spaces, and
//! panics on some templates. So a template is mended before, and its delays are filled after.

use std::time::Duration;

use term::terminfo::parm::{self, Param, Variables};

/// No real terminal needs as many bytes for one job, even with its padding.
const LONGEST_OUTPUT: usize = 16 * 1024;

/// The time that a terminal needs for what it has just been sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Delay {
    pub(super) time: Duration,
    /// It is that long for each row that changes.
    pub(super) is_per_row: bool,
    /// Flow control does not make up for it.
    pub(super) is_mandatory: bool,
}

/// The bytes that a template stands for, unless it makes no sense.
/// `padding` gives the bytes that fill a delay.
pub(super) fn expand(
    template: &[u8],
    numbers: &[usize],
    padding: impl Fn(Delay) -> Vec<u8>,
) -> Option<Vec<u8>> {
    let expanded = match run(template, numbers) {
        Some(expanded) => expanded,
        // What takes no numbers may have a `%` of its own, as a Tektronix's `ESC % !` has.
        None if numbers.is_empty() => template.to_vec(),
        None => return None,
    };
    // Each piece after the first follows a dollar sign, and so may begin with a delay.
    let mut pieces = expanded.split(|&byte| byte == b'$');
    let mut output = pieces.next()?.to_vec();
    for piece in pieces {
        if let Some((delay, rest)) = Delay::read(piece) {
            output.extend(padding(delay));
            output.extend(rest);
        } else {
            output.push(b'$');
            output.extend(piece);
        }
        if output.len() > LONGEST_OUTPUT {
            return None;
        }
    }
    if output.len() > LONGEST_OUTPUT { None } else { Some(output) }
}

fn run(template: &[u8], numbers: &[usize]) -> Option<Vec<u8>> {
    let numbers: Vec<Param> = numbers.iter().map(|&number| Param::Number(number as i32)).collect();
    parm::expand(&mended(template)?, &numbers, &mut Variables::new()).ok()
}

/// The template as the library must have it, or `None` if it could make the library panic.
fn mended(template: &[u8]) -> Option<Vec<u8>> {
    let mut mended = Vec::new();
    let mut follows_divisor = false;
    let mut rest = template;
    while !rest.is_empty() {
        let (step, after_step) = rest.split_at(length_of_first_step(rest)?);
        match *step {
            // The library would drop a delay, so its dollar sign is written as a character.
            [b'$'] => mended.extend(b"%'$'%c"),
            // The library pads `%02d` with spaces, and `%.2d` with the zeros that are meant.
            [b'%', b'0', width @ b'1'..=b'9', conversion] => {
                mended.extend([b'%', b'.', width, conversion]);
            }
            // A step that is cut short, or the parameter before the first, makes no sense.
            [b'%'] | [b'%', b'p', b'0'] => return None,
            // A division could be by zero.
            [b'%', b'/' | b'm'] if !follows_divisor => return None,
            [b'%', sign, ..] if sign != b'{' && has_long_number(step) => return None,
            _ => mended.extend(step),
        }
        follows_divisor = is_constant_other_than_zero(step);
        rest = after_step;
    }
    Some(mended)
}

/// A step is one plain byte, or a `%` with all that belongs to it.
fn length_of_first_step(template: &[u8]) -> Option<usize> {
    let length = match *template {
        // This is a character, as in `%'a'`.
        [b'%', b'\'', _, b'\'', ..] => 4,
        // This is a number, as in `%{10}`.
        [b'%', b'{', ..] => template.iter().position(|&byte| byte == b'}')? + 1,
        // This is a parameter, as in `%p1`.
        [b'%', b'p', _, ..] => 3,
        // This is a format, as in `%02d`.
        [b'%', b':' | b'#' | b' ' | b'.' | b'0'..=b'9', ..] => {
            template.iter().position(u8::is_ascii_alphabetic)? + 1
        }
        [b'%', _, ..] => 2,
        _ => 1,
    };
    Some(length)
}

fn is_constant_other_than_zero(step: &[u8]) -> bool {
    match step {
        [b'%', b'{', digits @ .., b'}'] => digits.iter().any(|&digit| digit != b'0'),
        [b'%', b'\'', byte, b'\''] => *byte != 0,
        _ => false,
    }
}

/// A width of three digits or more could be more than can be formatted.
fn has_long_number(step: &[u8]) -> bool {
    step.windows(3).any(|digits| digits.iter().all(u8::is_ascii_digit))
}

impl Delay {
    /// Reads a delay in milliseconds, such as `<2.5*/>`, and returns it with what follows it.
    fn read(text: &[u8]) -> Option<(Self, &[u8])> {
        let end = text.iter().position(|&byte| byte == b'>')?;
        let written = str::from_utf8(text[..end].strip_prefix(b"<")?).ok()?;
        let milliseconds: f64 = written.trim_end_matches(['*', '/']).parse().ok()?;
        let delay = Self {
            time: Duration::from_micros((milliseconds * 1000.0).round() as u64),
            is_per_row: written.contains('*'),
            is_mandatory: written.contains('/'),
        };
        Some((delay, &text[end + 1..]))
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;

    use super::*;

    fn sent(template: &str, numbers: &[usize]) -> Option<String> {
        let show = |Delay { time, is_per_row, is_mandatory }| {
            format!("({time:?} {is_per_row} {is_mandatory})").into_bytes()
        };
        expand(template.as_bytes(), numbers, show).map(|bytes| bytes.escape_ascii().to_string())
    }

    #[test]
    fn numbers_are_reckoned_and_sent_as_the_template_says() {
        let cases = [
            ("%i%p1%d;%p2%dH", "3;27H"),
            ("%p1%' '%+%c%p2%{64}%+%c", "\\\"Z"),
            ("%p2%{10}%/%d %p2%{10}%m%d %p1%p2%-%d", "2 6 -24"),
            ("%p1%3d|%p1%03d|%p2%4.3X|%p2%x|%p2%o", "  2|002| 01A|1a|32"),
            ("%p2%Pa%p1%Pb%ga%gb%*%d%gz%d", "520"),
            ("%p1%!%d%p1%~%d%p1%p2%^%d", "0-324"),
            ("%p2%{004}%/%d", "6"),
            ("%p3%c100%%", "\\x80100%"),
        ];
        for (template, expected) in cases {
            assert_eq!(sent(template, &[2, 26]).as_deref(), Some(expected), "{template}");
        }
    }

    #[test]
    fn one_branch_of_a_condition_is_taken() {
        let template = "[%?%p1%{8}%<%t%?%p1%ta%eb%;%e%p1%{16}%<%tc%ed%;]";
        let all = [0, 1, 8, 16].map(|number| sent(template, &[number]).unwrap());
        assert_eq!(all, ["[b]", "[a]", "[c]", "[d]"]);
    }

    #[test]
    fn a_dollar_is_a_delay_only_with_its_brackets() {
        assert_eq!(sent("a$<5>b", &[]).unwrap(), "a(5ms false false)b");
        assert_eq!(sent("$<.5*/>", &[]).unwrap(), "(500\\xc2\\xb5s true true)");
        assert_eq!(sent("%p1%c%p2%c$<1>%'$'%c", &[36, 60]).unwrap(), "$<(1ms false false)$");
        assert_eq!(sent("[0$}[>1h$<x>", &[]).unwrap(), "[0$}[>1h$<x>");
    }

    #[test]
    fn what_takes_no_numbers_may_have_a_per_cent_sign_of_its_own() {
        assert_eq!(sent("%!0", &[]).unwrap(), "%!0");
        assert_eq!(sent("G0%", &[]).unwrap(), "G0%");
    }

    #[test]
    fn nonsense_gives_nothing() {
        let endless = "%p1%99d".repeat(200);
        for template in [
            "%p1%{0}%/",
            "%p1%p2%m",
            "%p1%p2%%{1}%/",
            "%p0",
            "%p1%.99999d",
            "%p1%99999999999d",
            "%{1",
            "%z",
            &endless,
        ] {
            assert_eq!(sent(template, &[1]), None, "{template}");
        }
    }

    #[test]
    fn no_template_causes_a_panic() {
        let pieces =
            "% %p1 %{ %{0} %{9} %p %~ } %/ %m %- %* %i %? %t %e %; %c %d 9 0 . $< > * %' %P %g";
        let pieces = Vec::from_iter(pieces.split(' '));
        let mut random = StdRng::seed_from_u64(1);
        let mut sensible = 0;
        for _ in 0..20_000 {
            let template: String = (0..8).map(|_| *pieces.choose(&mut random).unwrap()).collect();
            if sent(&template, &[1]).is_some() {
                sensible += 1;
            }
        }
        assert!(sensible > 500);
    }
}
