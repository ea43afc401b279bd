//! The connection to the server.

use std::error::Error;
use std::fs;
use std::io::{self, ErrorKind, IoSlice};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileTypeExt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use x11rb::connection::Connection;
use x11rb::reexports::x11rb_protocol::parse_display::{
    ConnectAddress, ParsedDisplay, parse_display,
};
use x11rb::reexports::x11rb_protocol::xauth::get_auth;
use x11rb::rust_connection::{DefaultStream, PollMode, RustConnection, Stream};
use x11rb::utils::RawFdContainer;

const SOCKET_PREFIX: &str = "/tmp/.X11-unix/X";
const TCP_PORT_OF_DISPLAY_0: u16 = 6000;
/// This display has the last TCP port. x11rb lets a larger number overflow.
const LAST_DISPLAY: u16 = u16::MAX - TCP_PORT_OF_DISPLAY_0;

pub(crate) type Conn = RustConnection<Socket>;

/// The connection to a display, and the number of its screen.
pub(crate) fn connect(name: &str) -> Result<(Conn, usize), Box<dyn Error>> {
    let name = respell(name);
    let unknown =
        if name.starts_with('/') { "there is no such socket" } else { "not the name of a display" };
    let display = parse_display(Some(&name))
        .ok()
        .filter(|display| display.display <= LAST_DISPLAY)
        .ok_or(unknown)?;
    let is_remote =
        matches!(display.connect_instruction().next(), Some(ConnectAddress::Hostname(..)));
    let conn = if display.host.starts_with('/') {
        connect_by_path(&display)?
    } else {
        RustConnection::connect(Some(&name))?.0
    };
    // TCP would hold a small frame back. A local socket has no such option.
    let _ = rustix::net::sockopt::set_tcp_nodelay(conn.stream(), true);
    let socket = Socket::sharing(conn.stream(), is_remote)?;
    Ok((Conn::for_connected_stream(socket, conn.setup().clone())?, display.screen.into()))
}

/// XQuartz names its display by a socket's path. x11rb reads such a name, but would then connect to
/// display 0.
fn connect_by_path(display: &ParsedDisplay) -> Result<RustConnection, Box<dyn Error>> {
    let path = &display.host;
    if !fs::metadata(path)?.file_type().is_socket() {
        return Err("it is not a socket".into());
    }
    let (stream, (family, address)) =
        DefaultStream::connect(&ConnectAddress::Socket(path.clone()))?;
    // The server may well ask for no key.
    let (method, key) =
        get_auth(family, &address, display.display).ok().flatten().unwrap_or_default();
    let screen = display.screen.into();
    Ok(RustConnection::connect_to_stream_with_auth_info(stream, screen, method, key)?)
}

/// x11rb's spelling of what Xlib takes too: `unix:0`, `unix:/PATH`, `/tmp/.X11-unix/X0`, `[::1]:0`.
fn respell(name: &str) -> String {
    if let Some(number) = name.strip_prefix(SOCKET_PREFIX) {
        format!("unix/:{number}")
    } else if name.starts_with('/') {
        name.to_owned()
    } else if let Some(rest) = name.strip_prefix("unix:") {
        if rest.starts_with('/') { respell(rest) } else { format!("unix/:{rest}") }
    } else {
        name.replace(['[', ']'], "")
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
        let filled_the_buffer = read.as_ref().is_ok_and(|&count| count == buffer.len());
        self.may_have_input.store(filled_the_buffer, Relaxed);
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
