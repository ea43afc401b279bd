//! Packets to and from the sound server, on a socket that never blocks.

use std::io::{self, ErrorKind};
use std::os::fd::OwnedFd;

use pulseaudio::protocol::{
    self, CommandTag, DESCRIPTOR_SIZE, ProtocolError, TagStructReader, TagStructWriter,
};
use rustix::event::{PollFd, PollFlags};
use rustix::io::Errno;
use rustix::net::SendFlags;

/// What we send has been the same since version 13.
pub(super) const VERSION: u16 = 32;
/// Commands travel on this channel, and samples on those of their streams.
const COMMAND_CHANNEL: u32 = u32::MAX;
/// The replies that we expect are under 50 bytes.
const LONGEST_PACKET: u32 = 16 * 1024;

pub(super) type Sent<T = ()> = Result<T, ProtocolError>;

/// The number by which a reply names its request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Request(u32);

pub(super) struct Reply {
    pub(super) to: Request,
    /// The number that it begins with, if it has one.
    pub(super) number: Option<u32>,
}

pub(super) struct Connection {
    socket: OwnedFd,
    unsent: Vec<u8>,
    unread: Vec<u8>,
    requests: u32,
}

impl Connection {
    pub(super) fn new(socket: OwnedFd) -> Self {
        Self { socket, unsent: Vec::new(), unread: Vec::new(), requests: 0 }
    }

    pub(super) fn source(&self, wanted: PollFlags) -> PollFd<'_> {
        PollFd::new(&self.socket, wanted)
    }

    pub(super) fn has_unsent(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// Queues a command. The library's own `Command` would bring in the code of all the others.
    pub(super) fn ask(
        &mut self,
        command: CommandTag,
        arguments: &dyn Fn(&mut TagStructWriter<'_>) -> Sent,
    ) -> Sent<Request> {
        self.requests = self.requests.wrapping_add(1);
        let mut packet = Vec::new();
        let mut writer = TagStructWriter::new(&mut packet, VERSION);
        writer.write_u32(command as u32)?;
        writer.write_u32(self.requests)?;
        arguments(&mut writer)?;
        self.queue(COMMAND_CHANNEL, &packet)?;
        Ok(Request(self.requests))
    }

    pub(super) fn queue(&mut self, channel: u32, packet: &[u8]) -> Sent {
        protocol::write_memblock(&mut self.unsent, channel, packet, 0)
    }

    /// Sends as much as the socket takes.
    pub(super) fn send(&mut self) -> Sent {
        if self.has_unsent() {
            match rustix::net::send(&self.socket, &self.unsent, SendFlags::NOSIGNAL) {
                Ok(count) => self.unsent = self.unsent.split_off(count),
                Err(Errno::AGAIN) => {}
                Err(error) => return Err(io::Error::from(error).into()),
            }
        }
        Ok(())
    }

    /// The replies that have come. A refusal is an error.
    pub(super) fn replies(&mut self) -> Sent<Vec<Reply>> {
        self.receive()?;
        let mut replies = Vec::new();
        while let Some((mut header, rest)) = self.unread.split_at_checked(DESCRIPTOR_SIZE) {
            let length = protocol::read_descriptor(&mut header)?.length;
            if length > LONGEST_PACKET {
                return Err(io::Error::from(ErrorKind::InvalidData).into());
            }
            let Some(packet) = rest.get(..length as usize) else { break };
            replies.extend(parse(packet)?);
            self.unread.drain(..DESCRIPTOR_SIZE + length as usize);
        }
        Ok(replies)
    }

    fn receive(&mut self) -> io::Result<()> {
        let mut bytes = [0; 512];
        match rustix::io::read(&self.socket, &mut bytes) {
            Ok(0) => return Err(ErrorKind::ConnectionReset.into()),
            Ok(count) => self.unread.extend(&bytes[..count]),
            Err(Errno::AGAIN) => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }
}

/// Anything but a reply or a refusal is news that we do not need.
fn parse(mut packet: &[u8]) -> Sent<Option<Reply>> {
    let mut reader = TagStructReader::new(&mut packet, VERSION);
    let (command, to) = (reader.read_u32()?, Request(reader.read_u32()?));
    if command == CommandTag::Error as u32 {
        return Err(ProtocolError::ServerError(reader.read_enum()?));
    }
    Ok((command == CommandTag::Reply as u32).then(|| Reply { to, number: reader.read_u32().ok() }))
}
