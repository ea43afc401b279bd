//! Where the sound server is, and the cookie that lets us in. Both are found as libpulse finds
//! them, from the environment. The client's own search knows only one `unix:` path.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::thread;

use rustix::net::{Shutdown, shutdown};

const SYSTEM_SOCKET: &str = "/var/run/pulse/native";
const USUAL_PORT: u16 = 4713;
const COOKIE_LENGTH: usize = 256;

/// Gives the value of a variable.
pub(super) type Environment<'a> = &'a dyn Fn(&str) -> Option<OsString>;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Address {
    Local(PathBuf),
    Network { host: String, port: u16 },
}

impl Address {
    /// One entry of `PULSE_SERVER`, which may begin with a machine's id in braces.
    fn parse(entry: &str) -> Self {
        let entry = entry.split_once('}').map_or(entry, |(_machine, rest)| rest);
        if let Some(path) = entry.strip_prefix("unix:").or(entry.starts_with('/').then_some(entry))
        {
            return Self::Local(path.into());
        }
        let place = ["tcp:", "tcp4:", "tcp6:"].iter().find_map(|it| entry.strip_prefix(it));
        let place = place.unwrap_or(entry);
        // The colons of an IPv6 address are followed by a port only after brackets.
        let split = place.rsplit_once(':').filter(|(it, _)| it.ends_with(']') || !it.contains(':'));
        let with_port = split.and_then(|(host, port)| Some((host, port.parse().ok()?)));
        let (host, port) = with_port.unwrap_or((place, USUAL_PORT));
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

/// Copies on a thread until either socket ends, and then hangs up.
fn forward(
    mut from: impl Read + Send + 'static,
    mut to: impl Write + AsFd + Send + 'static,
) -> io::Result<()> {
    let copy = move || {
        let _ = io::copy(&mut from, &mut to);
        let _ = shutdown(to, Shutdown::Both);
    };
    thread::Builder::new().spawn(copy).map(drop)
}

/// The servers to try, in order. A remote player has only those that they name.
pub(super) fn servers(environment: Environment<'_>, is_remote: bool) -> Vec<Address> {
    let list = environment("PULSE_SERVER").unwrap_or_default();
    let named = Vec::from_iter(list.to_string_lossy().split_whitespace().map(Address::parse));
    if is_remote || !named.is_empty() {
        return named;
    }
    let own = path_in(environment, "PULSE_RUNTIME_PATH", "native")
        .or_else(|| path_in(environment, "XDG_RUNTIME_DIR", "pulse/native"));
    own.into_iter().chain([SYSTEM_SOCKET.into()]).map(Address::Local).collect()
}

/// The user's cookie, or else zeros: a local server knows its own user, but refuses an empty one.
pub(super) fn cookie(environment: Environment<'_>) -> Vec<u8> {
    let places = [
        value(environment, "PULSE_COOKIE").map(PathBuf::from),
        path_in(environment, "XDG_CONFIG_HOME", "pulse/cookie"),
        path_in(environment, "HOME", ".config/pulse/cookie"),
        path_in(environment, "HOME", ".pulse-cookie"),
    ];
    let zeros = || vec![0; COOKIE_LENGTH];
    let read = |path: PathBuf| {
        let mut cookie = zeros();
        File::open(path).and_then(|mut file| file.read_exact(&mut cookie)).ok().map(|()| cookie)
    };
    places.into_iter().flatten().filter(|path| path.is_file()).find_map(read).unwrap_or_else(zeros)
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

    fn found(variables: &[(&str, &str)], is_remote: bool) -> Vec<Address> {
        let look_up = |name: &str| Some(variables.iter().find(|it| it.0 == name)?.1.into());
        servers(&look_up, is_remote)
    }

    fn local(path: &str) -> Address {
        Address::Local(path.into())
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
            assert_eq!(named(entry), [Address::Network { host: host.into(), port }]);
        }
    }

    #[test]
    fn a_local_server_learns_who_we_are_however_late_it_asks() {
        let home = xclassics_harness::Home::default();
        let listener = UnixListener::bind(home.path("native")).unwrap();
        let ours = Address::Local(home.path("native")).dial().unwrap();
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
