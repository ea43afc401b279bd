//! Names as people type them.

/// No name in use is nearly so long.
const LONGEST: usize = 64;

/// A name with those of its sections, reduced to its small letters and digits. `tt-x.keys.Zoom_In`
/// and `[TTX keys]` with `zoom in` are one address.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Address(String);

impl Address {
    pub(super) fn of(names: &[&str]) -> Self {
        names.iter().fold(Self::default(), |address, name| address.and(name))
    }

    pub(super) fn and(&self, name: &str) -> Self {
        let letters =
            name.chars().filter(|it| it.is_alphanumeric()).map(narrow).flat_map(char::to_lowercase);
        Self(self.0.chars().chain(letters).take(LONGEST).collect())
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn is_within(&self, section: &Self) -> bool {
        self.0.starts_with(&section.0)
    }
}

/// The ASCII letter for a full-width one, which input methods for East Asian scripts type.
fn narrow(letter: char) -> char {
    match letter {
        '！'..='～' => char::from(b'!' + (u32::from(letter) - u32::from('！')) as u8),
        _ => letter,
    }
}

/// The one of `choices` whose name `written` is likeliest to be a slip for, if any.
pub(super) fn nearest<T>(
    written: &str,
    choices: impl IntoIterator<Item = T>,
    name_of: impl Fn(&T) -> &str,
) -> Option<T> {
    let Address(written) = Address::of(&[written]);
    let near = choices.into_iter().filter_map(|choice| {
        let Address(name) = Address::of(&[name_of(&choice)]);
        let most_slips = (name.len() / 3).max(1);
        let slips = (name.len().abs_diff(written.len()) <= most_slips)
            .then(|| strsim::osa_distance(&written, &name))?;
        (slips <= most_slips && slips < written.len()).then_some((slips, choice))
    });
    near.min_by_key(|&(slips, _)| slips).map(|(_, choice)| choice)
}
