//! The clipboard, by the ICCCM. Long texts go in pieces, and nothing waits for the other side.

mod offer;
mod paste;

pub(crate) use offer::Offer;
pub(crate) use paste::Paste;
pub use paste::Pasted;
