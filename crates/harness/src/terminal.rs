//! A real pseudo-terminal, with a program at one end and a screen at the other.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags, fcntl_getfl, fcntl_setfl};
use rustix::process::Signal;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcgetattr, tcsetwinsize};

use crate::{Child, Glass, PATIENCE, POLL};

/// The two ends of a new pseudo-terminal: the emulator's, which never blocks, and the program's.
pub fn pseudo_terminal() -> (File, OwnedFd) {
    let master =
        pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
    fcntl_setfl(&master, OFlags::NONBLOCK).unwrap();
    let name = pty::ptsname(&master, Vec::new()).unwrap();
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    (master.into(), rustix::fs::open(name, flags, Mode::empty()).unwrap())
}

/// The modes and the flags of a terminal, in a form that can be compared.
pub fn modes_of(terminal: &OwnedFd) -> String {
    format!("{:?} {:?}", tcgetattr(terminal).unwrap(), fcntl_getfl(terminal).unwrap())
}

/// It reads and answers only while it is being waited on.
pub struct Terminal {
    /// The program.
    pub child: Child,
    /// What is on show.
    pub glass: Glass,
    /// All that the program has written.
    pub output: Vec<u8>,
    /// The line's speed, or `None` for no limit. Like ssh, the line takes in any amount at once.
    pub baud: Option<u32>,
    /// Whether it answers questions.
    pub answers: bool,
    on_the_line: VecDeque<u8>,
    sent_until: Instant,
    master: Option<File>,
    slave: OwnedFd,
    first_modes: String,
}

impl Terminal {
    /// Starts a command as the leader of a session, on 80 columns and 24 rows. Its environment is
    /// only what was set on it, and TERM.
    pub fn start(command: &Command, term: &str) -> Self {
        let (master, slave) = pseudo_terminal();
        set_size(&slave, 80, 24);
        let first_modes = modes_of(&slave);
        let mut leader = Command::new("setsid");
        leader.arg("--ctty").arg(command.get_program()).args(command.get_args());
        let variables = command.get_envs().filter_map(|(name, value)| Some((name, value?)));
        leader.env_clear().envs(variables).env("TERM", term);
        leader.current_dir(command.get_current_dir().unwrap());
        let end = || slave.try_clone().unwrap();
        let child = Child::start(leader.stdin(end()).stdout(end()).stderr(end()));
        Self {
            glass: Glass::new(term, 80, 24),
            output: Vec::new(),
            baud: None,
            answers: true,
            on_the_line: VecDeque::new(),
            sent_until: Instant::now(),
            master: Some(master),
            slave,
            first_modes,
            child,
        }
    }

    /// Sends the program bytes, as if they were typed.
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.master.as_ref().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    /// Takes what the program has written, and shows what the line has had time for.
    pub fn catch_up(&mut self) {
        let Some(mut master) = self.master.as_ref() else { return };
        let now = Instant::now();
        let mut bytes = Vec::new();
        // This ends in "would block", with all that there was.
        let _ = master.read_to_end(&mut bytes);
        let mut count = self.on_the_line.len();
        if let Some(baud) = self.baud {
            count = count
                .min(((now - self.sent_until).as_secs_f64() * f64::from(baud) / 10.0) as usize);
        }
        if count > 0 || self.on_the_line.is_empty() {
            self.sent_until = now;
        }
        self.output.extend(&bytes);
        self.on_the_line.extend(bytes);
        let count = if self.baud.is_some() { count } else { self.on_the_line.len() };
        let answers = self.glass.feed(&Vec::from_iter(self.on_the_line.drain(..count)));
        if self.answers {
            self.send(answers);
        }
    }

    /// How many bytes are written and not yet on show.
    pub fn backlog(&self) -> usize {
        self.on_the_line.len()
    }

    /// Works as a terminal until something is so, and panics with the screen if that takes a minute.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        loop {
            self.catch_up();
            if is_so(self) {
                return;
            }
            assert!(
                began.elapsed() < PATIENCE,
                "waited in vain for {what}:\n{}",
                self.glass.text()
            );
            std::thread::sleep(POLL);
        }
    }

    /// Whether some words are on the screen.
    pub fn shows(&self, words: &str) -> bool {
        self.glass.text().contains(words)
    }

    /// Waits until these words are on the screen.
    #[track_caller]
    pub fn wait_to_show(&mut self, words: &str) {
        self.wait_until(words, |terminal| terminal.shows(words));
    }

    /// Works as a terminal for some time.
    pub fn watch(&mut self, time: Duration) {
        let began = Instant::now();
        self.wait_until("time to pass", |_| began.elapsed() >= time);
    }

    /// Whether the program has read all that was typed.
    pub fn is_input_taken(&self) -> bool {
        // Polling makes the kernel deliver what it still has in hand.
        let mut input = [rustix::event::PollFd::new(&self.slave, rustix::event::PollFlags::IN)];
        rustix::event::poll(&mut input, Some(&Default::default())) == Ok(0)
    }

    /// Changes its size, and tells the program.
    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.glass.resize(columns, rows);
        set_size(&self.slave, columns, rows);
    }

    /// Drops the line.
    pub fn hang_up(&mut self) {
        self.master = None;
    }

    /// Whether the modes and the screen are as a shell would want them.
    pub fn is_restored(&self) -> bool {
        modes_of(&self.slave) == self.first_modes && self.glass.is_at_rest()
    }

    /// Waits for the program's end, and shows its last output.
    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        self.wait_until("the program to end", |it| !it.child.is_running());
        self.baud = None;
        self.catch_up();
        self.child.status().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.end(Signal::KILL);
    }
}

fn set_size(terminal: &OwnedFd, columns: u16, rows: u16) {
    let size = Winsize { ws_col: columns, ws_row: rows, ws_xpixel: 0, ws_ypixel: 0 };
    tcsetwinsize(terminal, size).unwrap();
}
