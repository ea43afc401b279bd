//! Who is playing.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use crate::base::encoding::utf8_or_latin1;
use crate::model::scores::tidy_name;
use crate::model::settings::{Preferences, common};

/// From the password file rather than from `USER`, which anyone can set.
pub(super) fn account() -> String {
    let name = uzers::get_current_username().and_then(|name| name_from(&name));
    name.unwrap_or_else(|| uzers::get_current_uid().to_string())
}

/// The first name that is given: by the argument, by one of the variables or by the settings.
pub(super) fn name(
    argument: Option<&OsStr>,
    variables: &[&str],
    preferences: &Preferences,
) -> Option<String> {
    let from_variables = || variables.iter().find_map(|it| name_from(&std::env::var_os(it)?));
    let from_settings = || preferences.text(&common::NAME).and_then(tidy_name);
    argument.and_then(name_from).or_else(from_variables).or_else(from_settings)
}

fn name_from(text: &OsStr) -> Option<String> {
    tidy_name(&utf8_or_latin1(text.as_bytes()))
}
