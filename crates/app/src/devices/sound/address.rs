//! Where the sound server is, and the cookie that lets us in. Both are found as libpulse finds
//! them, from the environment.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::net::{SocketAddr, ToSocketAddrs};
use std::os::fd::OwnedFd;
use std::path::PathBuf;

use rustix::io::Errno;
use rustix::net::{self, AddressFamily, SocketAddrAny, SocketAddrUnix, SocketFlags, SocketType};

use crate::base::problem::{Outcome, Problem};

const USUAL_PORT: u16 = 4713;
const COOKIE_LENGTH: usize = 256;

/// Gives the value of a variable.
pub(super) type Environment<'a> = &'a dyn Fn(&str) -> Option<OsString>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Address {
    Local(PathBuf),
    Network(SocketAddr),
}

impl Address {
    /// Begins to connect, and does not wait.
    pub(super) fn dial(&self) -> io::Result<OwnedFd> {
        let address: SocketAddrAny = match self {
            Self::Local(path) => SocketAddrUnix::new(path)?.into(),
            Self::Network(address) => (*address).into(),
        };
        let (family, flags) =
            (address.address_family(), SocketFlags::NONBLOCK | SocketFlags::CLOEXEC);
        let socket = net::socket_with(family, SocketType::STREAM, flags, None)?;
        if family == AddressFamily::UNIX {
            // PulseAudio asks for our user id only a moment after it has accepted us. A greeting
            // sent within that moment would come without it, and be refused.
            net::sockopt::set_socket_passcred(&socket, true)?;
        } else {
            net::sockopt::set_tcp_nodelay(&socket, true)?;
        }
        match net::connect(&socket, &address) {
            Ok(()) | Err(Errno::INPROGRESS) => Ok(socket),
            Err(error) => Err(error.into()),
        }
    }
}

/// The servers to try, in order. There is at least one.
pub(super) fn servers(environment: Environment<'_>, is_remote: bool) -> Outcome<Vec<Address>> {
    let (addresses, cause) = match value(environment, "PULSE_SERVER") {
        Some(list) => (
            list.to_string_lossy().split_whitespace().flat_map(parse).collect(),
            "PULSE_SERVER names no server that can be found",
        ),
        None if is_remote => {
            (Vec::new(), "you are playing remotely; set PULSE_SERVER to your own sound server")
        }
        None => {
            let socket = path_in(environment, "PULSE_RUNTIME_PATH", "native")
                .or_else(|| path_in(environment, "XDG_RUNTIME_DIR", "pulse/native"));
            (
                Vec::from_iter(socket.map(Address::Local)),
                "neither XDG_RUNTIME_DIR nor PULSE_SERVER is set",
            )
        }
    };
    if addresses.is_empty() {
        return Err(Problem::new(format!("no sound: {cause}")));
    }
    Ok(addresses)
}

/// One entry of `PULSE_SERVER`, which may begin with a machine's id in braces.
fn parse(entry: &str) -> Vec<Address> {
    let entry = entry.split_once('}').map_or(entry, |(_machine, rest)| rest);
    if let Some(path) = entry.strip_prefix("unix:").or(entry.starts_with('/').then_some(entry)) {
        return vec![Address::Local(path.into())];
    }
    let place = ["tcp:", "tcp4:", "tcp6:"].iter().find_map(|prefix| entry.strip_prefix(prefix));
    let place = place.unwrap_or(entry);
    let found = place
        .to_socket_addrs()
        .or_else(|_| (place.trim_matches(['[', ']']), USUAL_PORT).to_socket_addrs());
    found.into_iter().flatten().map(Address::Network).collect()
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

    fn found(variables: &[(&str, &str)], is_remote: bool) -> Outcome<Vec<Address>> {
        let look_up = |name: &str| Some(variables.iter().find(|it| it.0 == name)?.1.into());
        servers(&look_up, is_remote)
    }

    #[test]
    fn pulse_server_is_a_list_of_paths_and_hosts() {
        let list = "unix:/a /b {0f3c}unix:/c tcp:127.0.0.1:24713 127.0.0.1 tcp6:[::1]";
        let local = ["/a", "/b", "/c"].map(|path| Address::Local(path.into()));
        let network = ["127.0.0.1:24713", "127.0.0.1:4713", "[::1]:4713"]
            .map(|address| Address::Network(address.parse().unwrap()));
        assert_eq!(found(&[("PULSE_SERVER", list)], false), Ok([local, network].concat()));
    }

    #[test]
    fn a_local_server_learns_who_we_are_however_late_it_asks() {
        let home = xclassics_harness::Home::default();
        let listener = UnixListener::bind(home.path("native")).unwrap();
        let ours = Address::Local(home.path("native")).dial().unwrap();
        let (theirs, _) = listener.accept().unwrap();
        rustix::io::write(&ours, b"hello").unwrap();
        net::sockopt::set_socket_passcred(&theirs, true).unwrap();

        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmCredentials(1))];
        let mut extras = RecvAncillaryBuffer::new(&mut space);
        net::recvmsg(&theirs, &mut [IoSliceMut::new(&mut [0; 5])], &mut extras, RecvFlags::empty())
            .unwrap();
        let Some(RecvAncillaryMessage::ScmCredentials(sender)) = extras.drain().next() else {
            panic!("no credentials came")
        };
        assert_eq!(sender.uid, rustix::process::getuid());
    }

    #[test]
    fn the_usual_server_is_in_the_runtime_folder() {
        let variables = [("PULSE_SERVER", ""), ("XDG_RUNTIME_DIR", "/run")];
        assert_eq!(found(&variables, false), Ok(vec![Address::Local("/run/pulse/native".into())]));
        assert!(found(&[], false).unwrap_err().to_string().contains("XDG_RUNTIME_DIR"));
    }

    #[test]
    fn a_remote_player_has_only_the_server_that_they_name() {
        let mut variables = vec![("XDG_RUNTIME_DIR", "/run")];
        assert!(found(&variables, true).unwrap_err().to_string().contains("remotely"));
        variables.push(("PULSE_SERVER", "/forwarded"));
        assert_eq!(found(&variables, true), Ok(vec![Address::Local("/forwarded".into())]));
    }
}
