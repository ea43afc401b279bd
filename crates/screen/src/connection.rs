//! The connection to the server.

use std::error::Error;
use std::io::{self, ErrorKind, IoSlice};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use x11rb::connection::Connection;
use x11rb::reexports::x11rb_protocol::parse_display::{ConnectAddress, parse_display};
use x11rb::rust_connection::{DefaultStream, PollMode, RustConnection, Stream};
use x11rb::utils::RawFdContainer;

const SOCKET_PREFIX: &str = "/tmp/.X11-unix/X";
/// Its TCP port is the last. x11rb lets a larger number overflow.
const LAST_DISPLAY: u16 = u16::MAX - 6000;

pub(crate) type Conn = RustConnection<Socket>;

/// The connection to a display, and the number of its screen.
pub(crate) fn connect(name: &str) -> Result<(Conn, usize), Box<dyn Error>> {
    let name = respell(name);
    // x11rb would take any other path for display 0.
    let display = parse_display(Some(&name))
        .ok()
        .filter(|display| !display.host.starts_with('/') && display.display <= LAST_DISPLAY)
        .ok_or("not the name of a display")?;
    let is_remote =
        matches!(display.connect_instruction().next(), Some(ConnectAddress::Hostname(..)));
    let (conn, screen) = RustConnection::connect(Some(&name))?;
    // TCP would hold a small frame back. A local socket has no such option.
    let _ = rustix::net::sockopt::set_tcp_nodelay(conn.stream(), true);
    let socket = Socket::sharing(conn.stream(), is_remote)?;
    Ok((Conn::for_connected_stream(socket, conn.setup().clone())?, screen))
}

/// x11rb's spelling of `unix:0`, `/tmp/.X11-unix/X0` and `[::1]:0`, which Xlib takes too.
fn respell(name: &str) -> String {
    match name.strip_prefix("unix:").or_else(|| name.strip_prefix(SOCKET_PREFIX)) {
        Some(path) if path.starts_with(SOCKET_PREFIX) => respell(path),
        Some(number) => format!("unix/:{number}"),
        None => name.replace(['[', ']'], ""),
    }
}

/// Left to itself, x11rb polls before every request and reads until it is refused, which is most
/// of the system calls of a frame. This socket remembers what the kernel last said.
pub(crate) struct Socket {
    stream: DefaultStream,
    pub(crate) is_remote: bool,
    may_have_input: AtomicBool,
    is_full: AtomicBool,
}

impl Socket {
    fn sharing(other: &DefaultStream, is_remote: bool) -> io::Result<Self> {
        // x11rb keeps only the descriptor, so this serves for TCP too.
        let (stream, _) =
            DefaultStream::from_unix_stream(other.as_fd().try_clone_to_owned()?.into())?;
        Ok(Self { stream, is_remote, may_have_input: true.into(), is_full: false.into() })
    }

    /// Makes the next read ask the kernel.
    pub(crate) fn expect_input(&self) {
        self.may_have_input.store(true, Relaxed);
    }

    /// Sleeps until something arrives, a signal comes or the time is up.
    pub(crate) fn wait_for_input(&self, longest: Duration) {
        let longest = Timespec::try_from(longest).unwrap_or_default();
        let _ = poll(&mut [PollFd::new(self, PollFlags::IN)], Some(&longest));
        self.expect_input();
    }

    fn note_room(&self, written: io::Result<usize>) -> io::Result<usize> {
        self.is_full.store(written.is_err(), Relaxed);
        written
    }
}

impl AsFd for Socket {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.stream.as_fd()
    }
}

impl Stream for Socket {
    fn poll(&self, mode: PollMode) -> io::Result<()> {
        if mode.writable() && !self.is_full.load(Relaxed) {
            return Ok(());
        }
        self.expect_input();
        self.stream.poll(mode)
    }

    fn read(&self, buffer: &mut [u8], fds: &mut Vec<RawFdContainer>) -> io::Result<usize> {
        if !self.may_have_input.load(Relaxed) {
            return Err(ErrorKind::WouldBlock.into());
        }
        let read = self.stream.read(buffer, fds);
        self.may_have_input.store(read.as_ref().is_ok_and(|&count| count == buffer.len()), Relaxed);
        read
    }

    fn write(&self, bytes: &[u8], fds: &mut Vec<RawFdContainer>) -> io::Result<usize> {
        self.note_room(self.stream.write(bytes, fds))
    }

    fn write_vectored(
        &self,
        parts: &[IoSlice<'_>],
        fds: &mut Vec<RawFdContainer>,
    ) -> io::Result<usize> {
        self.note_room(self.stream.write_vectored(parts, fds))
    }
}
