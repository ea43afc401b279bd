//! Links between a program and Xvfb: one that counts what crosses it and can be slow, and TCP.

use std::collections::BTreeMap;
use std::io::{self, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener};
use std::os::unix::net::{UnixListener, UnixStream};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::Desktop;
use crate::x_server::socket_of;

pub(crate) const FIRST_PORT: u16 = 6000;
/// These display numbers are above those of the desktops.
const DISPLAYS: std::ops::Range<u16> = 2000..3000;
/// Each frame has one such request, or two of which the second takes up what the first put down.
const COPY_AREA: u8 = 62;
const REPLY: u8 = 1;
/// Like a reply, this event has a length.
const GENERIC_EVENT: u8 = 35;

/// How good a link is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    /// The delay, there and back.
    pub round_trip: Duration,
    /// The bandwidth each way, if it has a limit.
    pub kilobits: Option<u32>,
}

/// What has crossed.
#[derive(Clone, Debug, Default)]
pub struct Traffic {
    /// Bytes from the program.
    pub sent: usize,
    /// Bytes from the server.
    pub received: usize,
    /// Replies from the server, as opposed to events.
    pub replies: usize,
    /// The refreshes of the monitor that the server has told of.
    pub refreshes: usize,
    /// When the program sent each frame.
    pub frames: Vec<Instant>,
    /// The bytes of each write of the program's.
    pub writes: Vec<usize>,
    /// The latest request of each kind, by its opcode.
    pub latest: BTreeMap<u8, Vec<u8>>,
    /// The longest that a request has waited for the bandwidth.
    pub longest_queue: Duration,
}

/// A display of its own that leads to another, for one program.
pub struct Wire {
    number: u16,
    traffic: Arc<Mutex<Traffic>>,
}

impl Wire {
    /// A wire that leads to `display`.
    pub fn to(display: &str, line: Line) -> Self {
        let bind = |number: u16| {
            Some((number, UnixListener::bind(socket_of(&format!(":{number}"))).ok()?))
        };
        let (number, listener) = DISPLAYS.into_iter().find_map(bind).expect("no display is free");
        let server = UnixStream::connect(socket_of(display)).unwrap();
        let traffic: Arc<Mutex<Traffic>> = Arc::default();
        let up = Arc::clone(&traffic);
        let down = Arc::clone(&traffic);
        thread::spawn(move || {
            let (client, _) = listener.accept()?;
            let to_server = Carrier::to(server.try_clone()?, line);
            let to_client = Carrier::to(client.try_clone()?, line);
            thread::spawn(move || carry_answers(BufReader::new(server), to_client, &down));
            carry_requests(BufReader::new(client), to_server, &up)
        });
        Self { number, traffic }
    }

    /// The value for `--display`.
    pub fn display(&self) -> String {
        format!(":{}", self.number)
    }

    /// What has crossed so far.
    pub fn traffic(&self) -> Traffic {
        self.traffic.lock().unwrap().clone()
    }

    /// What has crossed so far, which is then forgotten.
    pub fn take_traffic(&self) -> Traffic {
        std::mem::take(&mut self.traffic.lock().unwrap())
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(socket_of(&self.display()));
    }
}

/// One direction of the link.
struct Carrier {
    line: Line,
    free_at: Instant,
    outbox: Sender<(Instant, Vec<u8>)>,
}

impl Carrier {
    fn to(mut stream: UnixStream, line: Line) -> Self {
        let (outbox, inbox) = mpsc::channel::<(Instant, Vec<u8>)>();
        thread::spawn(move || {
            for (due, bytes) in inbox {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                stream.write_all(&bytes)?;
            }
            stream.shutdown(Shutdown::Both)
        });
        Self { line, free_at: Instant::now(), outbox }
    }

    /// Returns how long the bytes wait for their turn.
    fn carry(&mut self, bytes: Vec<u8>) -> Duration {
        let now = Instant::now();
        let bits = 8 * bytes.len() as u64;
        let length = self.line.kilobits.map(|kilobits| Duration::from_millis(bits) / kilobits);
        self.free_at = self.free_at.max(now) + length.unwrap_or_default();
        let _ = self.outbox.send((self.free_at + self.line.round_trip / 2, bytes));
        self.free_at - now
    }
}

/// Reads a message: a head, and as many more words of four bytes as that says.
fn message(
    from: &mut impl Read,
    head: usize,
    words: impl Fn(&[u8]) -> usize,
) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; head];
    from.read_exact(&mut bytes)?;
    bytes.resize(head + 4 * words(&bytes), 0);
    from.read_exact(&mut bytes[head..]).map(|()| bytes)
}

fn half_word(bytes: &[u8], at: usize) -> usize {
    u16::from_ne_bytes([bytes[at], bytes[at + 1]]).into()
}

fn word(bytes: &[u8], index: usize) -> usize {
    u32::from_ne_bytes(bytes.as_chunks().0[index]) as usize
}

fn carry_requests(
    mut from: BufReader<UnixStream>,
    mut carrier: Carrier,
    traffic: &Mutex<Traffic>,
) -> io::Result<()> {
    let mut bytes =
        message(&mut from, 12, |it| half_word(it, 6).div_ceil(4) + half_word(it, 8).div_ceil(4))?;
    let mut write = 0;
    let mut copied_to = 0;
    loop {
        let mut traffic = traffic.lock().unwrap();
        traffic.sent += bytes.len();
        write += bytes.len();
        traffic.writes.extend(from.buffer().is_empty().then(|| std::mem::take(&mut write)));
        if bytes[0] == COPY_AREA {
            traffic.frames.extend((word(&bytes, 1) != copied_to).then(Instant::now));
            copied_to = word(&bytes, 2);
        }
        traffic.latest.insert(bytes[0], bytes.clone());
        traffic.longest_queue = traffic.longest_queue.max(carrier.carry(bytes));
        drop(traffic);
        bytes = message(&mut from, 4, |head| half_word(head, 2) - 1)?;
    }
}

fn carry_answers(
    mut from: impl Read,
    mut carrier: Carrier,
    traffic: &Mutex<Traffic>,
) -> io::Result<()> {
    let mut bytes = message(&mut from, 8, |head| half_word(head, 6))?;
    loop {
        let mut traffic = traffic.lock().unwrap();
        traffic.received += bytes.len();
        traffic.replies += usize::from(bytes[0] == REPLY);
        traffic.refreshes += usize::from(bytes[0] == GENERIC_EVENT);
        drop(traffic);
        carrier.carry(bytes);
        let has_length = |head: &[u8]| [REPLY, GENERIC_EVENT].contains(&head[0]);
        bytes = message(&mut from, 32, |head| if has_length(head) { word(head, 1) } else { 0 })?;
    }
}

impl Desktop {
    /// Carries the listener's first client here. Returns the number of the display that it is.
    pub fn relay(&self, listener: TcpListener) -> u16 {
        let number = listener.local_addr().unwrap().port() - FIRST_PORT;
        let mut server = UnixStream::connect(socket_of(&self.display)).unwrap();
        thread::spawn(move || {
            let (mut client, _) = listener.accept()?;
            let mut from = server.try_clone()?;
            let mut to = client.try_clone()?;
            thread::spawn(move || io::copy(&mut from, &mut to));
            io::copy(&mut client, &mut server)?;
            server.shutdown(Shutdown::Both)
        });
        number
    }

    /// The name of a display on another machine, for one program.
    pub fn remote_display(&self) -> String {
        format!("127.0.0.1:{}", self.relay(TcpListener::bind("127.0.0.1:0").unwrap()))
    }
}
