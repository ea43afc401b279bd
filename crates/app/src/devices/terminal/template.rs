//! The little language in which terminfo(5) writes what to send.
//!
//! The crates that run it drop the delays, take any `$` for one, and panic on a division by zero.

use std::time::Duration;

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

#[derive(Clone, Copy)]
enum Step {
    Send(u8),
    Wait(Delay),
    Constant(i32),
    Parameter(usize),
    Store(u8),
    Recall(u8),
    /// One of those that take two numbers, by its sign.
    Operator(u8),
    Not,
    Complement,
    CountFromOne,
    SendAsByte,
    SendAsDigits(Digits),
    If,
    Then,
    Else,
    EndIf,
}

/// As in printf.
#[derive(Clone, Copy)]
struct Digits {
    conversion: u8,
    width: usize,
    fewest: usize,
}

/// `None` for a template that makes no sense. `padding` gives the bytes that fill a delay.
pub(super) fn expand(
    mut template: &[u8],
    numbers: &[usize],
    padding: impl Fn(Delay) -> Vec<u8>,
) -> Option<Vec<u8>> {
    let mut parameters: Vec<i32> = numbers.iter().map(|&number| number as i32).collect();
    let (mut output, mut stack, mut variables) = (Vec::new(), Vec::new(), Vec::new());
    while !template.is_empty() {
        let step;
        (step, template) = first_step(template)?;
        // As in ncurses, on which some entries rely.
        let mut pop = || stack.pop().unwrap_or(0);
        let mut result = None;
        match step {
            Step::Send(byte) => output.push(byte),
            Step::Wait(delay) => output.extend(padding(delay)),
            Step::Constant(number) => result = Some(number),
            Step::Parameter(index) => result = Some(parameters.get(index).copied().unwrap_or(0)),
            Step::Store(name) => variables.push((name, pop())),
            Step::Recall(name) => {
                result = Some(variables.iter().rfind(|it| it.0 == name).map_or(0, |it| it.1));
            }
            Step::Operator(sign) => {
                let right = pop();
                result = Some(calculate(pop(), sign, right)?);
            }
            Step::Not => result = Some((pop() == 0).into()),
            Step::Complement => result = Some(!pop()),
            Step::CountFromOne => {
                parameters.iter_mut().take(2).for_each(|it| *it = it.wrapping_add(1));
            }
            // A zero would be taken for padding. The eighth bit is ignored where that is so.
            Step::SendAsByte => output.push(Some(pop() as u8).filter(|&it| it > 0).unwrap_or(0x80)),
            Step::SendAsDigits(digits) => output.extend(digits.of(pop()).bytes()),
            Step::Then if pop() != 0 => {}
            Step::Then | Step::Else => template = after_branch(template, step)?,
            Step::If | Step::EndIf => {}
        }
        stack.extend(result);
        if output.len() > LONGEST_OUTPUT {
            return None;
        }
    }
    Some(output)
}

fn calculate(left: i32, sign: u8, right: i32) -> Option<i32> {
    Some(match sign {
        b'+' => left.wrapping_add(right),
        b'-' => left.wrapping_sub(right),
        b'*' => left.wrapping_mul(right),
        b'/' => left.checked_div(right)?,
        b'm' => left.checked_rem(right)?,
        b'&' => left & right,
        b'|' => left | right,
        b'^' => left ^ right,
        b'=' => (left == right).into(),
        b'<' => (left < right).into(),
        b'>' => (left > right).into(),
        b'A' => (left != 0 && right != 0).into(),
        b'O' => (left != 0 || right != 0).into(),
        _ => return None,
    })
}

/// Passes over the branch that follows a `Then` or an `Else`.
fn after_branch(mut template: &[u8], opening: Step) -> Option<&[u8]> {
    let mut depth: usize = 0;
    while !template.is_empty() {
        let step;
        (step, template) = first_step(template)?;
        match (step, depth) {
            (Step::EndIf, 0) => break,
            (Step::Else, 0) if matches!(opening, Step::Then) => break,
            (Step::EndIf, _) => depth -= 1,
            (Step::If, _) => depth += 1,
            _ => {}
        }
    }
    Some(template)
}

/// With what follows it.
fn first_step(template: &[u8]) -> Option<(Step, &[u8])> {
    match *template {
        [b'%', b'p', digit @ b'1'..=b'9', ref rest @ ..] => {
            Some((Step::Parameter((digit - b'1').into()), rest))
        }
        [b'%', b'P', name, ref rest @ ..] => Some((Step::Store(name), rest)),
        [b'%', b'g', name, ref rest @ ..] => Some((Step::Recall(name), rest)),
        [b'%', b'\'', byte, b'\'', ref rest @ ..] => Some((Step::Constant(byte.into()), rest)),
        [b'%', b'{', ref rest @ ..] => {
            let (number, rest) = first_number(rest)?;
            Some((Step::Constant(number.try_into().ok()?), rest.strip_prefix(b"}")?))
        }
        [b'%', b'0'..=b'9' | b'.' | b'd' | b'o' | b'x' | b'X', ..] => Digits::read(&template[1..]),
        [b'%', sign, ref rest @ ..] => Some((Step::of_sign(sign), rest)),
        [b'$', b'<', ref rest @ ..] if let Some(found) = Delay::read(rest) => Some(found),
        [byte, ref rest @ ..] => Some((Step::Send(byte), rest)),
        [] => None,
    }
}

/// With what follows it. No digits count as 0.
fn first_number(text: &[u8]) -> Option<(u32, &[u8])> {
    let (digits, rest) = text.split_at(text.iter().take_while(|it| it.is_ascii_digit()).count());
    let append =
        |number: u32, digit: &u8| number.checked_mul(10)?.checked_add((digit - b'0').into());
    Some((digits.iter().try_fold(0, append)?, rest))
}

impl Step {
    fn of_sign(sign: u8) -> Self {
        match sign {
            b'%' => Self::Send(sign),
            b'!' => Self::Not,
            b'~' => Self::Complement,
            b'i' => Self::CountFromOne,
            b'c' => Self::SendAsByte,
            b'?' => Self::If,
            b't' => Self::Then,
            b'e' => Self::Else,
            b';' => Self::EndIf,
            _ => Self::Operator(sign),
        }
    }
}

impl Delay {
    /// As in `2.5*/>`, in milliseconds.
    fn read(text: &[u8]) -> Option<(Step, &[u8])> {
        let (whole, rest) = first_number(text)?;
        let (tenths, rest) = match *rest {
            [b'.', digit @ b'0'..=b'9', ref rest @ ..] => (digit - b'0', first_number(rest)?.1),
            _ => (0, rest),
        };
        let (signs, rest) = rest.split_at(rest.iter().take_while(|it| b"*/".contains(it)).count());
        let delay = Self {
            time: Duration::from_micros(1000 * u64::from(whole) + 100 * u64::from(tenths)),
            is_per_row: signs.contains(&b'*'),
            is_mandatory: signs.contains(&b'/'),
        };
        Some((Step::Wait(delay), rest.strip_prefix(b">")?))
    }
}

impl Digits {
    /// As in `02d` or `2.2X`.
    fn read(text: &[u8]) -> Option<(Step, &[u8])> {
        let (width, rest) = first_number(text)?;
        let (fewest, rest) = match rest.strip_prefix(b".") {
            Some(rest) => first_number(rest)?,
            None => (if text.starts_with(b"0") { width } else { 0 }, rest),
        };
        let (&conversion, rest) = rest.split_first().filter(|it| b"doxX".contains(it.0))?;
        let [width, fewest] =
            [u8::try_from(width).ok()?, u8::try_from(fewest).ok()?].map(usize::from);
        Some((Step::SendAsDigits(Self { conversion, width, fewest }), rest))
    }

    fn of(self, number: i32) -> String {
        let Self { conversion, width, fewest } = self;
        let digits = match conversion {
            b'o' => format!("{number:0fewest$o}"),
            b'x' => format!("{number:0fewest$x}"),
            b'X' => format!("{number:0fewest$X}"),
            _ => format!("{number:0fewest$}"),
        };
        format!("{digits:>width$}")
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
        expand(template.as_bytes(), numbers, show).map(|it| it.escape_ascii().to_string())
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
        assert_eq!(sent("[0$}[>1h$<x>", &[]).unwrap(), "[0$}[>1h$<x>");
    }

    #[test]
    fn nonsense_gives_nothing() {
        let endless = "%255d".repeat(100);
        for template in
            ["%p1%{0}%/", "%{0}%m", "%p0", "%.99999d", "%99999999999d", "%{1", "%z", &endless]
        {
            assert_eq!(sent(template, &[1]), None, "{template}");
        }
    }

    #[test]
    fn no_template_causes_a_panic() {
        let pieces =
            "% %p1 %{ %{2147483647} %~ } %/ %m %- %* %i %? %t %e %; %c %d 9 0 . $< > * %' %P %g";
        let pieces = Vec::from_iter(pieces.split(' '));
        let mut random = StdRng::seed_from_u64(1);
        let mut template =
            || String::from_iter([(); 8].map(|()| *pieces.choose(&mut random).unwrap()));
        let sensible = (0..20_000).filter(|_| sent(&template(), &[usize::MAX / 2]).is_some());
        assert!(sensible.count() > 1000);
    }
}
