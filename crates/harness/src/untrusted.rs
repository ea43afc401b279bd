//! A display as an untrusted `ssh -X` shows it, with no ssh.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener};
use std::os::unix::net::UnixStream;
use std::{fs, thread};

use x11rb::protocol::xproto::SetupRequest;
use x11rb::x11_utils::{Serialize, TryParse};

use crate::Desktop;
use crate::wire::FIRST_PORT;
use crate::x_server::{COOKIE_BYTES, socket_of};

/// A greeting that has no key.
const BARE_GREETING_BYTES: usize = 12;

impl Desktop {
    /// The name of a display for one program, which the server will not trust. It hides RENDER, XKB
    /// and most other extensions from such a one, and refuses it some requests.
    pub fn untrusted_display(&self) -> String {
        self.run("xauth", &format!("-f untrusted generate {} . untrusted", self.display));
        let file = fs::read(self.home.path("untrusted")).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let number = listener.local_addr().unwrap().port() - FIRST_PORT;
        let mut server = UnixStream::connect(socket_of(&self.display)).unwrap();
        thread::spawn(move || {
            let mut client = listener.accept()?.0;
            let mut bare = [0; BARE_GREETING_BYTES];
            client.set_nodelay(true)?;
            client.read_exact(&mut bare)?;
            let greeting = SetupRequest {
                authorization_protocol_name: b"MIT-MAGIC-COOKIE-1".to_vec(),
                authorization_protocol_data: file[file.len() - COOKIE_BYTES..].to_vec(),
                ..SetupRequest::try_parse(&bare).unwrap().0
            };
            server.write_all(&greeting.serialize())?;
            let mut from = server.try_clone()?;
            let mut to = client.try_clone()?;
            thread::spawn(move || io::copy(&mut from, &mut to));
            io::copy(&mut client, &mut server)?;
            server.shutdown(Shutdown::Both)
        });
        format!("127.0.0.1:{number}")
    }
}
