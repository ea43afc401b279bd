//! Game pads. They are read from Linux's input devices, and other systems have none.

#[cfg(target_os = "linux")]
mod linux;

#[cfg(not(target_os = "linux"))]
pub(crate) use absent::Pads;
#[cfg(target_os = "linux")]
pub(crate) use linux::Pads;

#[cfg(not(target_os = "linux"))]
mod absent {
    use std::time::Duration;

    use rustix::event::PollFd;

    use crate::input::{PadInput, PadMode, TaughtPads};

    pub(crate) struct Pads;

    impl Pads {
        pub(crate) fn open(_taught: &TaughtPads) -> Self {
            Self
        }

        pub(crate) fn follow(&mut self, _taught: &TaughtPads, _mode: PadMode) {}

        pub(crate) fn heed(&mut self, _is_heeded: bool) -> Vec<PadInput> {
            Vec::new()
        }

        pub(crate) fn sources(&self) -> impl Iterator<Item = PollFd<'_>> {
            std::iter::empty()
        }

        pub(crate) fn timeout(&self) -> Option<Duration> {
            None
        }

        pub(crate) fn read(&mut self) -> Vec<PadInput> {
            Vec::new()
        }

        pub(crate) fn rouse(&mut self) {}

        pub(crate) fn is_in_use(&self) -> bool {
            false
        }

        pub(crate) fn put_down(&mut self) {}
    }
}
