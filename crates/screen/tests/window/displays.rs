//! The names of displays, and where they lead.

use std::net::TcpListener;
use std::os::unix::fs::symlink;

use rustix::net::sockopt::tcp_nodelay;
use xclassics_harness::{Desktop, Home, Manager};

use crate::rig::open;

#[test]
fn every_spelling_of_a_local_display_leads_to_it() {
    let desktop = Desktop::new(Manager::None);
    for prefix in [":", "unix:", "unix/:", "/tmp/.X11-unix/X", "unix:/tmp/.X11-unix/X"] {
        for screen in ["", ".0"] {
            let name = format!("{prefix}{}{screen}", &desktop.display[1..]);
            assert!(!open(name.clone()).unwrap().is_remote(), "{name}");
        }
    }
}

#[test]
fn a_display_over_tcp_is_remote_and_holds_no_frame_back() {
    let desktop = Desktop::new(Manager::None);
    // A machine with no IPv6 still has the brackets to get right.
    let listener = TcpListener::bind("[::1]:0").or_else(|_| TcpListener::bind("127.0.0.1:0"));
    let listener = listener.unwrap();
    let address = listener.local_addr().unwrap().ip();
    for name in [desktop.remote_display(), format!("[{address}]:{}", desktop.relay(listener))] {
        let window = open(name.clone()).unwrap();
        assert!(window.is_remote() && tcp_nodelay(&window).unwrap(), "{name}");
    }
}

#[test]
fn a_display_may_be_the_path_of_any_socket_as_it_is_with_xquartz() {
    let desktop = Desktop::new(Manager::None);
    let home = Home::default();
    let socket = format!("/tmp/.X11-unix/X{}", &desktop.display[1..]);
    for file in ["org.xquartz:0", "[a socket]"] {
        symlink(&socket, home.path(file)).unwrap();
        let path = home.path(file).display().to_string();
        for name in [format!("unix:{path}"), format!("{path}.0"), path] {
            assert!(!open(name.clone()).unwrap().is_remote(), "{name}");
        }
    }
}

#[test]
fn a_name_that_leads_to_no_display_is_refused_with_the_cause() {
    let home = Home::default();
    let folder = home.path("").display().to_string();
    let refusals = [
        (format!("{folder}org.xquartz:0"), "there is no such socket"),
        (format!("unix:{folder}"), "it is not a socket"),
        (folder, "it is not a socket"),
        (":59536".to_owned(), "not the name of a display"),
        ("nonsense".to_owned(), "not the name of a display"),
    ];
    for (name, cause) in refusals {
        let error = open(name.clone()).err().unwrap().to_string();
        assert_eq!(error, format!("cannot open display {name}: {cause}"));
    }
}
