//! The user's files. Nothing outside this module touches one.

mod answers;
mod archive;
mod ending;
mod export;
mod folder;
mod history;
mod holder;
mod inbox;
mod keeper;
mod lock;
mod places;
mod read;
mod record;
mod replay_file;
mod replays;
mod saves;
mod score_book;
mod settings_file;
mod staging;
#[cfg(test)]
mod tests;
mod user_files;
mod waiting;
mod write;

pub(crate) use archive::Archive;
pub(crate) use history::History;
pub(crate) use keeper::{Closed, Keeper};
pub(crate) use places::Places;
pub(crate) use read::{read_old_scores, read_replay, read_text};
pub(crate) use record::RecordFile;
pub(crate) use saves::Saves;
pub(crate) use score_book::ScoreBook;
pub(crate) use settings_file::{read_preferences, shared_table};
pub(crate) use user_files::read_user_file;
