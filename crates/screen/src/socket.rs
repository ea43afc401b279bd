//! The socket to the server.
//!
//! Left to itself, x11rb polls before every request and reads until it is refused, which is most
//! of the system calls of a frame. This one remembers what the kernel last said.

use std::io::{self, ErrorKind, IoSlice};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use x11rb::rust_connection::{DefaultStream, PollMode, RustConnection, Stream};
use x11rb::utils::RawFdContainer;

pub(crate) type Conn = RustConnection<Socket>;

pub(crate) struct Socket {
    stream: DefaultStream,
    pub(crate) is_remote: bool,
    may_have_input: AtomicBool,
    is_full: AtomicBool,
}

impl Socket {
    pub(crate) fn new(stream: DefaultStream, is_remote: bool) -> Self {
        Self { stream, is_remote, may_have_input: true.into(), is_full: false.into() }
    }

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
