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
const BYTES_IN_A_READ: usize = 1024;
/// A special key that `stty` has turned off has this byte.
const NO_KEY: u8 = 0;

const SIGNAL_KEYS: [(SpecialCodeIndex, Signal); 3] = [
    (SpecialCodeIndex::VINTR, Signal::INT),
    (SpecialCodeIndex::VQUIT, Signal::QUIT),
    (SpecialCodeIndex::VSUSP, Signal::TSTP),
];

/// What must be undone. It is here because a panic aborts, and so drops nothing.
static TO_RESTORE: Mutex<Option<ShellsState>> = Mutex::new(None);

/// How the shell had the terminal, and the bytes that give it back.
struct ShellsState {
    tty: Tty,
    modes: Termios,
    input_flags: OFlags,
    output_flags: OFlags,
    closing: Vec<u8>,
}

/// The size of a screen or of a picture, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SizeInCells {
    pub(super) columns: usize,
    pub(super) rows: usize,
}

/// The other end has gone.
pub(super) struct HungUp;

#[derive(Clone)]
pub(super) struct Tty {
    input: Arc<OwnedFd>,
    output: Arc<OwnedFd>,
    /// The modes as they were when the terminal was first taken.
    modes: Option<Termios>,
}

impl Tty {
    pub(super) fn new(input: impl AsFd, output: impl AsFd) -> io::Result<Self> {
        Ok(Self {
            input: Arc::new(input.as_fd().try_clone_to_owned()?),
            output: Arc::new(output.as_fd().try_clone_to_owned()?),
            modes: None,
        })
    }

    pub(super) fn input(&self) -> BorrowedFd<'_> {
        self.input.as_fd()
    }

    pub(super) fn output(&self) -> BorrowedFd<'_> {
        self.output.as_fd()
    }

    /// A serial line does not know its size.
    pub(super) fn size(&self) -> Option<SizeInCells> {
        let size = termios::tcgetwinsize(self.output()).ok()?;
        let size = SizeInCells { columns: size.ws_col.into(), rows: size.ws_row.into() };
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
        give_back_at_a_panic();
        let modes = match &self.modes {
            Some(modes) => modes.clone(),
            None => termios::tcgetattr(self.input())?,
        };
        let input_flags = fcntl_getfl(self.input())?;
        let output_flags = fcntl_getfl(self.output())?;
        termios::tcsetattr(self.input(), OptionalActions::Now, &for_playing(modes.clone()))?;
        self.modes = Some(modes.clone());
        let state = ShellsState { tty: self.clone(), modes, input_flags, output_flags, closing };
        *TO_RESTORE.lock().unwrap_or_else(PoisonError::into_inner) = Some(state);
        fcntl_setfl(self.input(), input_flags | OFlags::NONBLOCK)?;
        fcntl_setfl(self.output(), output_flags | OFlags::NONBLOCK)?;
        Ok(())
    }

    /// The signal that the kernel would make of a byte, by what `stty` has set.
    pub(super) fn signal_for(&self, byte: u8) -> Option<Signal> {
        if byte == NO_KEY {
            return None;
        }
        let codes = &self.modes.as_ref()?.special_codes;
        SIGNAL_KEYS.into_iter().find(|&(index, _)| codes[index] == byte).map(|(_, signal)| signal)
    }

    /// What has arrived, which may be nothing.
    pub(super) fn read(&self) -> Result<Vec<u8>, HungUp> {
        let mut buffer = [0; BYTES_IN_A_READ];
        match rustix::io::read(self.input(), &mut buffer) {
            Ok(count @ 1..) => Ok(buffer[..count].to_vec()),
            Err(Errno::AGAIN | Errno::INTR) => Ok(Vec::new()),
            Ok(0) | Err(_) => Err(HungUp),
        }
    }

    /// Returns how many of the bytes there was room for.
    pub(super) fn write(&self, bytes: &[u8]) -> Result<usize, HungUp> {
        match rustix::io::write(self.output(), bytes) {
            Ok(count) => Ok(count),
            Err(Errno::AGAIN | Errno::INTR) => Ok(0),
            Err(_) => Err(HungUp),
        }
    }

    /// Writes what must not be left out, even if Ctrl-S has stopped the line.
    pub(super) fn write_last(&self, mut bytes: &[u8]) {
        let deadline = Instant::now() + LAST_WRITE;
        while !bytes.is_empty() {
            let Ok(count) = self.write(bytes) else { return };
            bytes = &bytes[count..];
            if count > 0 {
                continue;
            }
            if !self.is_in_background() {
                // Only a stop of our own can be undone, and undoing it ends that of Ctrl-S too.
                let _ = termios::tcflow(self.output(), Action::OOff);
                let _ = termios::tcflow(self.output(), Action::OOn);
            }
            if !wait(self.output(), PollFlags::OUT, deadline) {
                return;
            }
        }
    }
}

fn for_playing(mut modes: Termios) -> Termios {
    modes.input_modes -= InputModes::ICRNL | InputModes::INLCR | InputModes::IGNCR;
    modes.output_modes -= OutputModes::OPOST;
    modes.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::IEXTEN;
    // A signal that threw output away could leave half of an escape sequence.
    modes.local_modes |= LocalModes::ISIG | LocalModes::NOFLSH;
    modes.special_codes[SpecialCodeIndex::VMIN] = 1;
    modes.special_codes[SpecialCodeIndex::VTIME] = 0;
    modes
}

fn give_back_at_a_panic() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            give_back(&[]);
            report(panic);
        }));
    });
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
    let state = TO_RESTORE.lock().unwrap_or_else(PoisonError::into_inner).take();
    let Some(ShellsState { tty, modes, input_flags, output_flags, closing }) = state else {
        return;
    };
    tty.write_last(&[&closing, last_words].concat());
    // After a hang-up these fail, and there is nothing left to restore.
    let _ = fcntl_setfl(tty.input(), input_flags);
    let _ = fcntl_setfl(tty.output(), output_flags);
    // A shell that has taken the terminal back has set the modes that it wants.
    if !tty.is_in_background() {
        let _ = termios::tcsetattr(tty.input(), OptionalActions::Now, &modes);
    }
}
