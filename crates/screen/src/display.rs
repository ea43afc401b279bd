//! From the name of a display to a connection.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use x11rb::errors::ConnectError;
use x11rb::reexports::x11rb_protocol::parse_display::{
    ConnectAddress, ParsedDisplay, parse_display,
};
use x11rb::reexports::x11rb_protocol::xauth::{Family, get_auth};
use x11rb::rust_connection::DefaultStream;

use crate::socket::{Conn, Socket};

const FIRST_PORT: u16 = 6000;
/// It would need DES.
const XDM_METHOD: &str = "XDM-AUTHORIZATION-1";
const LONGEST_AUTHORITY_FILE: u64 = 1 << 20;

/// A stream, and the server's address as the authority file has it.
type Reached = (DefaultStream, (Family, Vec<u8>));

/// The connection to a display, and the number of its screen.
pub(crate) fn connect(name: &str) -> Result<(Conn, usize), String> {
    let display = parse(name).ok_or("not the name of a display")?;
    let mut cause = "no such display".to_owned();
    for address in addresses(&display) {
        match reach(&address) {
            Ok(reached) => {
                let is_tcp = matches!(address, ConnectAddress::Hostname(..));
                let conn = greet(reached, &display, is_tcp && !display.host.is_empty())?;
                return Ok((conn, display.screen.into()));
            }
            Err(error) => cause = error.to_string(),
        }
    }
    Err(cause)
}

fn parse(name: &str) -> Option<ParsedDisplay> {
    // x11rb takes the old `unix:0` for a path, and the brackets of `[::1]:0` for part of the host.
    let local = name.strip_prefix("unix:").filter(|rest| !rest.starts_with('/'));
    let name = local.map_or_else(|| name.to_owned(), |number| format!("unix/:{number}"));
    let mut display = parse_display(Some(&name)).ok()?;
    if let Some(host) = display.host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        display.host = host.to_owned();
    }
    Some(display)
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

fn reach(address: &ConnectAddress<'_>) -> io::Result<Reached> {
    let reached = DefaultStream::connect(address);
    // A sandbox with a /tmp of its own has only the abstract socket of the same name.
    #[cfg(target_os = "linux")]
    if let (Err(_), ConnectAddress::Socket(path)) = (&reached, address) {
        use std::os::linux::net::SocketAddrExt;
        use std::os::unix::net::{SocketAddr, UnixStream};
        let name = SocketAddr::from_abstract_name(path);
        if let Ok(stream) = name.and_then(|name| UnixStream::connect_addr(&name)) {
            return DefaultStream::from_unix_stream(stream);
        }
    }
    reached
}

fn greet(reached: Reached, display: &ParsedDisplay, is_remote: bool) -> Result<Conn, String> {
    let (stream, (family, peer)) = reached;
    // Through ssh it is TCP, which would hold a small frame back.
    let _ = rustix::net::sockopt::set_tcp_nodelay(&stream, true);
    let cookie = get_auth(family, &peer, display.display).ok().flatten();
    let has_cookie = cookie.is_some();
    let (socket, (method, secret)) = (Socket::new(stream, is_remote), cookie.unwrap_or_default());
    let conn =
        Conn::connect_to_stream_with_auth_info(socket, display.screen.into(), method, secret);
    conn.map_err(|error| match error {
        ConnectError::SetupFailed(_) if !has_cookie && has_xdm_key(display.display) => {
            format!("its key is an {XDM_METHOD}, and only MIT-MAGIC-COOKIE-1 is supported")
        }
        _ => error.to_string(),
    })
}

/// x11rb passes over such keys in silence. In the file, the display's number and then the method
/// each follow their length.
fn has_xdm_key(number: u16) -> bool {
    let at_home = || Some(Path::new(&std::env::var_os("HOME")?).join(".Xauthority"));
    let path = std::env::var_os("XAUTHORITY").map(PathBuf::from).or_else(at_home);
    let mut bytes = Vec::new();
    if let Some(file) = path.and_then(|path| File::open(path).ok()) {
        let _ = file.take(LONGEST_AUTHORITY_FILE).read_to_end(&mut bytes);
    }
    let field = |text: &str| [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat();
    let wanted = [field(&number.to_string()), field(XDM_METHOD)].concat();
    bytes.windows(wanted.len()).any(|part| part == wanted)
}
