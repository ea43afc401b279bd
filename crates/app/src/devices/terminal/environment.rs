//! What the variables say of the terminal, and which of them a multiplexer has made stale.

use super::colours::Depth;
use super::picture::Encoding;
use super::terminfo::Terminfo;

/// The variables that can name the locale of characters, the strongest first.
const LOCALE_VARIABLES: [&str; 3] = ["LC_ALL", "LC_CTYPE", "LANG"];

/// A variable that is empty counts as not set.
pub(super) fn variable(name: &str) -> Option<String> {
    let value = std::env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.to_string_lossy().into_owned())
}

pub(super) fn is_set(name: &str) -> bool {
    variable(name).is_some()
}

pub(super) fn encoding() -> Encoding {
    Encoding::of(&LOCALE_VARIABLES.into_iter().find_map(variable).unwrap_or_default())
}

pub(super) fn depth(terminfo: &Terminfo) -> Depth {
    if is_set("NO_COLOR") {
        return Depth::None;
    }
    // GNU screen hands on the COLORTERM of the terminal around it, and garbles what that promises.
    // tmux may go by the same TERM, but translates.
    let is_named_screen = variable("TERM").is_some_and(|name| name.starts_with("screen"));
    let is_in_screen = is_set("STY") || (is_named_screen && !is_set("TMUX"));
    let colorterm = if is_in_screen { None } else { variable("COLORTERM") };
    Depth::of(terminfo, &colorterm.unwrap_or_default())
}

pub(super) fn is_over_ssh(is_set: impl Fn(&str) -> bool) -> bool {
    // tmux renews only SSH_CONNECTION when a client attaches. The other variables date from the
    // start of its server.
    if is_set("TMUX") {
        is_set("SSH_CONNECTION")
    } else {
        is_set("SSH_CONNECTION") || is_set("SSH_CLIENT") || is_set("SSH_TTY")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inside_tmux_only_ssh_connection_makes_a_player_remote() {
        let is_remote = |names: &str| is_over_ssh(|name| names.split(' ').any(|set| set == name));
        assert!(is_remote("SSH_TTY") && is_remote("TMUX SSH_CONNECTION"));
        assert!(!is_remote("") && !is_remote("TMUX SSH_CLIENT SSH_TTY"));
    }
}
