//! The settings file, `config.toml`.

mod document;
mod key_table;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use clap::ValueEnum;
use xclassics_rules::tt::{self, PieceSet};
use xclassics_screen::Scale;

use crate::base::theme::Theme;
use crate::games::chomp::ChompCabinet;
use crate::games::tt::TtCabinet;
use crate::model::cabinet::Cabinet;
use crate::model::keys::Bindings;
pub(crate) use document::Fault;
use document::{Document, Setting};

const THEME: &str = "theme";

/// What the file says, with defaults for what it leaves out.
#[derive(Clone, Debug)]
pub(crate) struct Preferences {
    pub(crate) name: Option<String>,
    pub(crate) theme: Theme,
    pub(crate) scale: Option<Scale>,
    pub(crate) reduced_flashing: bool,
    pub(crate) pause_on_focus_loss: bool,
    pub(crate) score_file: Option<PathBuf>,
    pub(crate) chomp_keys: Bindings,
    pub(crate) tt: TtPreferences,
}

#[derive(Clone, Debug)]
pub(crate) struct TtPreferences {
    pub(crate) set: PieceSet,
    pub(crate) level: i8,
    pub(crate) mode: u8,
    pub(crate) clockwise: bool,
    pub(crate) ghost: bool,
    pub(crate) next: bool,
    pub(crate) keys: Bindings,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            name: None,
            theme: Theme::default(),
            scale: None,
            reduced_flashing: false,
            pause_on_focus_loss: true,
            score_file: None,
            chomp_keys: Bindings::defaults(ChompCabinet::KEYS),
            tt: TtPreferences {
                set: PieceSet::default(),
                level: 0,
                mode: 0,
                clockwise: false,
                ghost: false,
                next: false,
                keys: Bindings::defaults(TtCabinet::KEYS),
            },
        }
    }
}

impl Preferences {
    pub(crate) fn parse(text: &str) -> Result<Self, Fault> {
        let mut all = Self::default();
        for setting in Document::parse(text)?.settings()? {
            match setting.name.as_str() {
                "name" => all.name = Some(setting.text()?.to_owned()),
                THEME => all.theme = theme(&setting)?,
                "scale" => all.scale = Scale::new(setting.number(1..=Scale::MAX)?),
                "reduced-flashing" => all.reduced_flashing = setting.switch()?,
                "pause-on-focus-loss" => all.pause_on_focus_loss = setting.switch()?,
                "score-file" => {
                    all.score_file =
                        Some(setting.text()?).filter(|it| !it.is_empty()).map(PathBuf::from);
                }
                "xchomp" => read_chomp(&setting, &mut all.chomp_keys)?,
                "tt-x" => all.tt.read(&setting)?,
                _ => return Err(setting.unknown()),
            }
        }
        Ok(all)
    }
}

fn theme(setting: &Setting<'_>) -> Result<Theme, Fault> {
    let theme = Theme::from_str(setting.text()?.trim(), true);
    theme.map_err(|_| setting.must_be("\"classic\", \"dark\" or \"colour\""))
}

fn read_chomp(section: &Setting<'_>, keys: &mut Bindings) -> Result<(), Fault> {
    section.settings()?.iter().try_for_each(|setting| match setting.name.as_str() {
        "keys" => key_table::read(setting, keys),
        _ => Err(setting.unknown()),
    })
}

impl TtPreferences {
    fn read(&mut self, section: &Setting<'_>) -> Result<(), Fault> {
        let settings = section.settings()?;
        for setting in &settings {
            match setting.name.as_str() {
                "set" => self.set = piece_set(setting)?,
                "level" => self.level = setting.number(tt::Settings::LEVELS)?,
                "mode" => self.mode = setting.number(tt::Settings::MODES)?,
                "clockwise" => self.clockwise = setting.switch()?,
                "ghost" => self.ghost = setting.switch()?,
                "next" => self.next = setting.switch()?,
                "keys" => key_table::read(setting, &mut self.keys)?,
                _ => return Err(setting.unknown()),
            }
        }
        let mode = settings.iter().find(|setting| setting.name == "mode").unwrap_or(section);
        tt::Settings::new(self.set, self.mode).map(drop).map_err(|error| mode.fault(error))
    }
}

fn piece_set(setting: &Setting<'_>) -> Result<PieceSet, Fault> {
    let number = setting.number(0..=u8::MAX).ok();
    let set = PieceSet::ALL.into_iter().find(|set| Some(set.number()) == number);
    set.ok_or_else(|| setting.must_be("3, 4, 5 or 7"))
}

/// The same file with another theme, and not a byte of the rest changed.
pub(crate) fn with_theme(text: &str, theme: Theme) -> Result<String, Fault> {
    let document = Document::parse(text)?;
    let mut changed = text.to_owned();
    match document.settings()?.iter().find(|setting| setting.name == THEME) {
        Some(setting) => {
            setting.text()?;
            changed.replace_range(setting.value_span(), &format!("\"{theme}\""));
        }
        None => {
            let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
            changed.insert_str(after_heading(text), &format!("{THEME} = \"{theme}\"{ending}"));
        }
    }
    Ok(changed)
}

/// Where a first setting belongs: after any opening comment that a blank line sets apart.
fn after_heading(text: &str) -> usize {
    let body = text.trim_start_matches('\u{feff}');
    let start = text.len() - body.len();
    let mut end = start;
    for line in body.split_inclusive('\n') {
        end += line.len();
        if line.trim().is_empty() && line.ends_with('\n') {
            return end;
        } else if !line.trim_start().starts_with('#') {
            break;
        }
    }
    start
}
