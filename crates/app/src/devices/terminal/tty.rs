//! The terminal as a device: its modes, which are put back however the program ends.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::{Arc, Mutex, Once, PoisonError};
use std::time::{Duration, Instant};
use std::{io, panic};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::{OFlags, fcntl_getfl, fcntl_setfl};
use rustix::io::Errno;
use rustix::process::Signal;
use rustix::termios::{
    self, Action, InputModes, LocalModes, OptionalActions, OutputModes, SpecialCodeIndex, Termios,
};

/// How long a line may take no bytes before the last ones are given up.
const LAST_WRITE: Duration = Duration::from_secs(1);

const SIGNAL_KEYS: [(SpecialCodeIndex, Signal); 3] = [
    (SpecialCodeIndex::VINTR, Signal::INT),
    (SpecialCodeIndex::VQUIT, Signal::QUIT),
    (SpecialCodeIndex::VSUSP, Signal::TSTP),
];

/// What must be undone. It is here because a panic aborts, and so drops nothing.
static TAKEN: Mutex<Option<Taken>> = Mutex::new(None);

struct Taken {
    tty: Tty,
    modes: Termios,
    flags: [OFlags; 2],
    closing: Vec<u8>,
}

/// Of a screen or of a picture, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Size {
    pub(super) columns: usize,
    pub(super) rows: usize,
}

/// The other end has gone.
pub(super) struct HungUp;

#[derive(Clone)]
pub(super) struct Tty {
    /// For input, and for output.
    ends: Arc<[OwnedFd; 2]>,
    /// As they were when it was first taken.
    modes: Option<Termios>,
}

impl Tty {
    pub(super) fn new(input: impl AsFd, output: impl AsFd) -> io::Result<Self> {
        let ends = [input.as_fd().try_clone_to_owned()?, output.as_fd().try_clone_to_owned()?];
        Ok(Self { ends: Arc::new(ends), modes: None })
    }

    pub(super) fn input(&self) -> BorrowedFd<'_> {
        self.ends[0].as_fd()
    }

    pub(super) fn output(&self) -> BorrowedFd<'_> {
        self.ends[1].as_fd()
    }

    /// A serial line does not know it.
    pub(super) fn size(&self) -> Option<Size> {
        let size = termios::tcgetwinsize(self.output()).ok()?;
        let size = Size { columns: size.ws_col.into(), rows: size.ws_row.into() };
        (size.columns > 0 && size.rows > 0).then_some(size)
    }

    pub(super) fn baud(&self) -> u32 {
        termios::tcgetattr(self.output()).map_or(0, |modes| modes.output_speed())
    }

    /// Whether the terminal is another job's for now.
    pub(super) fn is_in_background(&self) -> bool {
        termios::tcgetpgrp(self.input()).is_ok_and(|group| group != rustix::process::getpgrp())
    }

    /// Makes keys come one by one, and neither reading nor writing wait. Ctrl-C, Ctrl-Z and flow
    /// control stay the kernel's. `closing` is what to write when the terminal is given back.
    pub(super) fn take(&mut self, closing: Vec<u8>) -> io::Result<()> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                give_back(&[]);
                report(panic);
            }));
        });
        let modes = self.modes.clone().map_or_else(|| termios::tcgetattr(self.input()), Ok)?;
        let flags = [fcntl_getfl(self.input())?, fcntl_getfl(self.output())?];
        let mut raw = modes.clone();
        raw.input_modes -= InputModes::ICRNL | InputModes::INLCR | InputModes::IGNCR;
        raw.output_modes -= OutputModes::OPOST;
        raw.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::IEXTEN;
        // A signal that threw output away could leave half of an escape sequence.
        raw.local_modes |= LocalModes::ISIG | LocalModes::NOFLSH;
        raw.special_codes[SpecialCodeIndex::VMIN] = 1;
        raw.special_codes[SpecialCodeIndex::VTIME] = 0;
        termios::tcsetattr(self.input(), OptionalActions::Now, &raw)?;
        self.modes = Some(modes.clone());
        let taken = Taken { tty: self.clone(), modes, flags, closing };
        *TAKEN.lock().unwrap_or_else(PoisonError::into_inner) = Some(taken);
        for (end, flags) in self.ends.iter().zip(flags) {
            fcntl_setfl(end, flags | OFlags::NONBLOCK)?;
        }
        Ok(())
    }

    /// The signal that the kernel would make of a byte, by what `stty` has set. 0 is for none.
    pub(super) fn signal_for(&self, byte: u8) -> Option<Signal> {
        let codes = &self.modes.as_ref().filter(|_| byte != 0)?.special_codes;
        SIGNAL_KEYS.into_iter().find(|&(index, _)| codes[index] == byte).map(|(_, signal)| signal)
    }

    /// What has arrived, which may be nothing.
    pub(super) fn read(&self) -> Result<Vec<u8>, HungUp> {
        let mut buffer = [0; 1024];
        match rustix::io::read(self.input(), &mut buffer) {
            Ok(count @ 1..) => Ok(buffer[..count].to_vec()),
            Err(Errno::AGAIN | Errno::INTR) => Ok(Vec::new()),
            Ok(0) | Err(_) => Err(HungUp),
        }
    }

    /// Returns how many of the bytes there was room for.
    pub(super) fn write(&self, bytes: &[u8]) -> Result<usize, HungUp> {
        match rustix::io::write(self.output(), bytes) {
            Err(Errno::AGAIN | Errno::INTR) => Ok(0),
            written => written.map_err(|_| HungUp),
        }
    }

    /// Writes what must not be left out, even if Ctrl-S has stopped the line.
    pub(super) fn write_last(&self, mut bytes: &[u8]) {
        let deadline = Instant::now() + LAST_WRITE;
        while let (1.., Ok(count)) = (bytes.len(), self.write(bytes)) {
            bytes = &bytes[count..];
            if count == 0 && !self.is_in_background() {
                // Only a stop of our own can be undone, and undoing it ends the other too.
                let _ = [Action::OOff, Action::OOn].map(|it| termios::tcflow(self.output(), it));
            }
            if count == 0 && !wait(self.output(), PollFlags::OUT, deadline) {
                return;
            }
        }
    }
}

/// Sleeps until a descriptor is ready or the time is up. Returns whether there was time left.
pub(super) fn wait(fd: BorrowedFd<'_>, flags: PollFlags, deadline: Instant) -> bool {
    let left = deadline.saturating_duration_since(Instant::now());
    let timeout = Timespec::try_from(left).unwrap_or_default();
    let _ = rustix::event::poll(&mut [PollFd::new(&fd, flags)], Some(&timeout));
    !left.is_zero()
}

/// Undoes [`Tty::take`], if that has not been done, and leaves `last_words` on the screen.
pub(super) fn give_back(last_words: &[u8]) {
    let taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner).take();
    let Some(Taken { tty, modes, flags, closing }) = taken else { return };
    tty.write_last(&[&closing, last_words].concat());
    // After a hang-up these fail, and there is nothing left to restore.
    for (end, flags) in tty.ends.iter().zip(flags) {
        let _ = fcntl_setfl(end, flags);
    }
    // A shell that has taken the terminal back has set the modes that it wants.
    if !tty.is_in_background() {
        let _ = termios::tcsetattr(tty.input(), OptionalActions::Now, &modes);
    }
}
