//! A display reached over TCP, as it is through ssh.

use std::io;
use std::net::{Shutdown, TcpListener};
use std::os::unix::net::UnixStream;
use std::thread;

use crate::Desktop;

const FIRST_PORT: u16 = 6000;

impl Desktop {
    /// Carries the listener's first client here. Returns the number of the display that it is.
    pub fn relay(&self, listener: TcpListener) -> u16 {
        let number = listener.local_addr().unwrap().port() - FIRST_PORT;
        let socket = format!("/tmp/.X11-unix/X{}", &self.display[1..]);
        let mut server = UnixStream::connect(socket).unwrap();
        thread::spawn(move || {
            let (mut client, _) = listener.accept()?;
            let (mut from, mut to) = (server.try_clone()?, client.try_clone()?);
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
