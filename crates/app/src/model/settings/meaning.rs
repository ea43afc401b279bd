//! What the value of a setting means.

use super::address::{Address, nearest};
use super::cursor::Written;
use super::fault::did_you_mean;
use super::{Setting, Value, Values, literal};

const ON: [&str; 7] = ["true", "yes", "y", "on", "1", "enabled", "enable"];
const OFF: [&str; 7] = ["false", "no", "n", "off", "0", "disabled", "disable"];
/// What people add to a number without changing it.
const UNITS: [&str; 5] = ["%", "x", "×", "ms", ".0"];
/// What a word processor makes of a minus sign.
const DASHES: [char; 5] = ['\u{2011}', '–', '—', '−', '\u{96}'];

/// The value, or else what to write.
pub(super) fn value(setting: &Setting, written: &Written<'_>) -> Result<Value, String> {
    let text = match written {
        Written::One(text) => Some(literal::text(text)),
        Written::List(_) | Written::Table => None,
        Written::Broken(cause) => return Err(format!("{} {cause}", setting.name)),
    };
    let (text, values) = (text.as_deref(), &setting.values);
    text.and_then(|text| values.read(text)).ok_or_else(|| {
        let words: &[&str] = match values {
            Values::Word(words) => words,
            Values::Switch { .. } => &["true", "false"],
            _ => &[],
        };
        let hint = text.and_then(|text| nearest(text, words, |word| word));
        let hint = hint.map(|word| format!("; {}", did_you_mean(word))).unwrap_or_default();
        format!("{} must be {}{hint}", setting.name, values.description())
    })
}

impl Values {
    fn read(&self, text: &str) -> Option<Value> {
        let word = || Address::of(&[text]).as_str().replace("color", "colour");
        match *self {
            Self::Switch { .. } => {
                let is_among =
                    |words: &[&str]| words.iter().any(|it| it.eq_ignore_ascii_case(text.trim()));
                (is_among(&ON) || is_among(&OFF)).then(|| Value::Switch(is_among(&ON)))
            }
            Self::Number { least, most, .. } => {
                number(text).filter(|it| (least..=most).contains(it)).map(Value::Number)
            }
            Self::NumberAmong { all, .. } => {
                number(text).filter(|it| all.contains(it)).map(Value::Number)
            }
            Self::Word(words) => {
                let found = words.iter().find(|it| Address::of(&[it]).as_str() == word());
                found.map(|&it| Value::Text(it.to_owned()))
            }
            Self::Text | Self::File { .. } => Some(Value::Text(text.to_owned())),
        }
    }

    pub(super) fn description(&self) -> String {
        match *self {
            Self::Switch { .. } => "true or false".to_owned(),
            Self::Number { least, most, .. } => format!("a number from {least} to {most}"),
            Self::NumberAmong { all, .. } => either(all.iter().map(i64::to_string)),
            Self::Word(words) => either(words.iter().map(|word| format!("\"{word}\""))),
            Self::Text => "one text in quotes".to_owned(),
            Self::File { .. } => "the name of a file, in quotes".to_owned(),
        }
    }
}

fn number(text: &str) -> Option<i64> {
    let text = text.trim().replace(DASHES, "-");
    let digits = UNITS.iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(&text).trim();
    digits.parse().ok().or_else(|| literal::integer(&text))
}

/// As in "3, 4 or 5".
fn either(choices: impl Iterator<Item = String>) -> String {
    let mut choices: Vec<String> = choices.collect();
    let last = choices.pop().unwrap_or_default();
    format!("{} or {last}", choices.join(", "))
}
