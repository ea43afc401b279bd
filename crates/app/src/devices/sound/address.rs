//! Where the sound server is, and the cookie that lets us in. Both are found as libpulse finds
//! them, from the environment. The client's own search knows only one `unix:` path.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::thread;

use rustix::net::{Shutdown, shutdown};

const SYSTEM_SOCKET: &str = "/var/run/pulse/native";
const NETWORK_PREFIXES: [&str; 3] = ["tcp:", "tcp4:", "tcp6:"];
const USUAL_PORT: u16 = 4713;
const COOKIE_LENGTH: usize = 256;

/// Gives the value of a variable.
pub(super) type Environment<'a> = &'a dyn Fn(&str) -> Option<OsString>;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum ServerAddress {
    Local(PathBuf),
    Network { host: String, port: u16 },
}

impl ServerAddress {
    /// Reads one entry of `PULSE_SERVER`, which may begin with a machine's id in braces.
    fn parse(entry: &str) -> Self {
        let entry = entry.split_once('}').map_or(entry, |(_machine, rest)| rest);
        if let Some(path) = entry.strip_prefix("unix:") {
            return Self::Local(path.into());
        }
        if entry.starts_with('/') {
            return Self::Local(entry.into());
        }
        let without_protocol =
            NETWORK_PREFIXES.iter().find_map(|prefix| entry.strip_prefix(prefix));
        let (host, port) = split_port(without_protocol.unwrap_or(entry));
        Self::Network { host: host.trim_matches(['[', ']']).to_owned(), port }
    }

    /// The client takes only a local socket, so one is joined to a server on the network.
    pub(super) fn dial(&self) -> io::Result<UnixStream> {
        match self {
            Self::Local(path) => {
                let socket = UnixStream::connect(path)?;
                // PulseAudio asks for our user id only a moment after it has accepted us. A
                // greeting sent within that moment would come without it, and be refused.
                #[cfg(target_os = "linux")]
                rustix::net::sockopt::set_socket_passcred(&socket, true)?;
                Ok(socket)
            }
            Self::Network { host, port } => {
                let server = TcpStream::connect((host.as_str(), *port))?;
                server.set_nodelay(true)?;
                let (ours, middle) = UnixStream::pair()?;
                forward(middle.try_clone()?, server.try_clone()?)?;
                forward(server, middle)?;
                Ok(ours)
            }
        }
    }
}

/// The host, and the port that follows it or else the usual one.
fn split_port(text: &str) -> (&str, u16) {
    // The colons of an IPv6 address are followed by a port only after brackets.
    if let Some((host, port)) = text.rsplit_once(':')
        && (host.ends_with(']') || !host.contains(':'))
        && let Ok(port) = port.parse()
    {
        (host, port)
    } else {
        (text, USUAL_PORT)
    }
}

/// Copies on a thread until either socket ends, and then hangs up.
fn forward(
    mut from: impl Read + Send + 'static,
    mut to: impl Write + AsFd + Send + 'static,
) -> io::Result<()> {
    let copy = move || {
        let _ = io::copy(&mut from, &mut to);
        let _ = shutdown(to, Shutdown::Both);
    };
    thread::Builder::new().spawn(copy)?;
    Ok(())
}

/// The servers to try, in order. A remote player has only those that they name.
pub(super) fn servers(environment: Environment<'_>, is_remote: bool) -> Vec<ServerAddress> {
    let list = environment("PULSE_SERVER").unwrap_or_default();
    let named = Vec::from_iter(list.to_string_lossy().split_whitespace().map(ServerAddress::parse));
    if is_remote || !named.is_empty() {
        return named;
    }
    let own = path_in(environment, "PULSE_RUNTIME_PATH", "native")
        .or_else(|| path_in(environment, "XDG_RUNTIME_DIR", "pulse/native"));
    let system = ServerAddress::Local(SYSTEM_SOCKET.into());
    match own {
        Some(path) => vec![ServerAddress::Local(path), system],
        None => vec![system],
    }
}

/// The user's cookie, or else zeros: a local server knows its own user, but refuses an empty one.
pub(super) fn cookie(environment: Environment<'_>) -> Vec<u8> {
    let paths = [
        value(environment, "PULSE_COOKIE").map(PathBuf::from),
        path_in(environment, "XDG_CONFIG_HOME", "pulse/cookie"),
        path_in(environment, "HOME", ".config/pulse/cookie"),
        path_in(environment, "HOME", ".pulse-cookie"),
    ];
    let found = paths.iter().flatten().find_map(|path| read_cookie(path));
    found.unwrap_or_else(|| vec![0; COOKIE_LENGTH])
}

fn read_cookie(path: &Path) -> Option<Vec<u8>> {
    // Opening a pipe could wait for ever.
    if !path.is_file() {
        return None;
    }
    let mut cookie = vec![0; COOKIE_LENGTH];
    File::open(path).ok()?.read_exact(&mut cookie).ok()?;
    Some(cookie)
}

fn value(environment: Environment<'_>, variable: &str) -> Option<OsString> {
    environment(variable).filter(|value| !value.is_empty())
}

fn path_in(environment: Environment<'_>, variable: &str, relative: &str) -> Option<PathBuf> {
    value(environment, variable).map(|folder| PathBuf::from(folder).join(relative))
}

#[cfg(test)]
mod tests {
    use std::io::IoSliceMut;
    use std::mem::MaybeUninit;
    use std::os::unix::net::UnixListener;

    use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags};

    use super::*;

    fn found(variables: &[(&str, &str)], is_remote: bool) -> Vec<ServerAddress> {
        let look_up = |wanted: &str| {
            let (_, value) = variables.iter().find(|(name, _)| *name == wanted)?;
            Some(value.into())
        };
        servers(&look_up, is_remote)
    }

    fn local(path: &str) -> ServerAddress {
        ServerAddress::Local(path.into())
    }

    #[test]
    fn pulse_server_is_a_list_of_paths_and_hosts() {
        let named = |list: &str| found(&[("PULSE_SERVER", list)], false);
        assert_eq!(named("unix:/a /b {0f3c}unix:/c"), ["/a", "/b", "/c"].map(local));
        for (entry, host, port) in [
            ("tcp:127.0.0.1:24713", "127.0.0.1", 24713),
            ("den", "den", 4713),
            ("tcp6:[::1]", "::1", 4713),
            ("[::1]:9", "::1", 9),
            ("::1", "::1", 4713),
        ] {
            assert_eq!(named(entry), [ServerAddress::Network { host: host.into(), port }]);
        }
    }

    #[test]
    fn a_local_server_learns_who_we_are_however_late_it_asks() {
        let home = xclassics_harness::Home::default();
        let listener = UnixListener::bind(home.path("native")).unwrap();
        let ours = ServerAddress::Local(home.path("native")).dial().unwrap();
        let (theirs, _) = listener.accept().unwrap();
        rustix::io::write(&ours, b"hello").unwrap();
        rustix::net::sockopt::set_socket_passcred(&theirs, true).unwrap();

        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmCredentials(1))];
        let mut extras = RecvAncillaryBuffer::new(&mut space);
        rustix::net::recvmsg(
            &theirs,
            &mut [IoSliceMut::new(&mut [0; 5])],
            &mut extras,
            RecvFlags::empty(),
        )
        .unwrap();
        let Some(RecvAncillaryMessage::ScmCredentials(sender)) = extras.drain().next() else {
            panic!("no credentials came")
        };
        assert_eq!(sender.uid, rustix::process::getuid());
    }

    #[test]
    fn the_users_server_comes_before_the_systems() {
        let variables = [("PULSE_SERVER", ""), ("XDG_RUNTIME_DIR", "/mine")];
        assert_eq!(found(&variables, false), ["/mine/pulse/native", SYSTEM_SOCKET].map(local));
        assert_eq!(found(&[], false), [local(SYSTEM_SOCKET)]);
    }

    #[test]
    fn a_remote_player_has_only_the_server_that_they_name() {
        let mut variables = vec![("XDG_RUNTIME_DIR", "/mine")];
        assert_eq!(found(&variables, true), []);
        variables.push(("PULSE_SERVER", "/forwarded"));
        assert_eq!(found(&variables, true), [local("/forwarded")]);
    }
}
