//! The names of displays, and where they lead.

use std::net::TcpListener;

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
fn a_name_that_x11rb_would_misread_is_refused() {
    let home = Home::default();
    let path = home.path("").display().to_string();
    for name in [format!("unix:{path}"), path, ":59536".to_owned(), "nonsense".to_owned()] {
        let error = open(name.clone()).err().unwrap().to_string();
        assert_eq!(error, format!("cannot open display {name}: not the name of a display"));
    }
}
