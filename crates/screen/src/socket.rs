//! The socket to the server.
//!
//! Left to itself, x11rb polls before every request and reads until it is refused, which is most
//! of the system calls of a frame. This one remembers what the kernel last said.

use std::io::{self, ErrorKind, IoSlice};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use x11rb::reexports::x11rb_protocol::parse_display::{
    ConnectAddress, ParsedDisplay, parse_display,
};
use x11rb::reexports::x11rb_protocol::xauth::get_auth;
use x11rb::rust_connection::{DefaultStream, PollMode, RustConnection, Stream};
use x11rb::utils::RawFdContainer;

const FIRST_PORT: u16 = 6000;

pub(crate) type Conn = RustConnection<Socket>;

pub(crate) struct Socket {
    stream: DefaultStream,
    may_have_input: AtomicBool,
    is_full: AtomicBool,
}

/// The connection to a display, and the number of its screen.
pub(crate) fn connect(name: &str) -> Result<(Conn, usize), String> {
    // x11rb takes the old `unix:0` for a path.
    let local = name.strip_prefix("unix:").filter(|rest| !rest.starts_with('/'));
    let name = local.map_or_else(|| name.to_owned(), |number| format!("unix/:{number}"));
    let display = parse_display(Some(&name)).map_err(|_| "not the name of a display")?;

    let mut cause = "no such display".to_owned();
    for address in addresses(&display) {
        match DefaultStream::connect(&address) {
            Ok((stream, (family, peer))) => {
                // Through `ssh -X` it is TCP, which would hold a small frame back.
                let _ = rustix::net::sockopt::set_tcp_nodelay(&stream, true);
                let socket = Socket { stream, may_have_input: true.into(), is_full: false.into() };
                let (method, secret) =
                    get_auth(family, &peer, display.display).ok().flatten().unwrap_or_default();
                let screen = display.screen.into();
                let conn = Conn::connect_to_stream_with_auth_info(socket, screen, method, secret);
                return conn.map(|conn| (conn, screen)).map_err(|error| error.to_string());
            }
            Err(error) => cause = error.to_string(),
        }
    }
    Err(cause)
}

/// x11rb would send a path to display 0, and let a large number overflow the port.
fn addresses(display: &ParsedDisplay) -> Vec<ConnectAddress<'_>> {
    if display.host.starts_with('/') {
        vec![ConnectAddress::Socket(display.host.clone())]
    } else if display.display.checked_add(FIRST_PORT).is_some() {
        display.connect_instruction().collect()
    } else {
        Vec::new()
    }
}

impl Socket {
    /// Makes the next read ask the kernel.
    pub(crate) fn expect_input(&self) {
        self.may_have_input.store(true, Relaxed);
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
