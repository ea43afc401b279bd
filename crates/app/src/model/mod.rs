//! What the other layers talk about, as plain data. It knows no file and no screen.

pub(crate) mod contest;
pub(crate) mod controls;
pub(crate) mod history;
pub(crate) mod input;
pub(crate) mod keys;
pub(crate) mod lag;
pub(crate) mod pacing;
pub(crate) mod pad;
pub(crate) mod scores;
pub(crate) mod scoring;
pub(crate) mod settings;
pub(crate) mod sound;
pub(crate) mod storage;
