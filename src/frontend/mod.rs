//! The devices: what shows the picture, and where inputs come from. None knows the rules.

pub(crate) mod window;
