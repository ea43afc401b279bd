//! OpenSSH at both ends, on the loopback address, with keys that last for one test.

use std::net::TcpListener;

use xclassics_harness::{Desktop, Home, Manager, Process, Window, wait_for, wait_until};

use crate::play::{OPTIONS, TT_X, XCHOMP, play};

const MOST_ATTEMPTS: usize = 5;

struct Host {
    _sshd: Process,
    port: u16,
    /// The home of whoever logs in.
    home: Home,
    client: Home,
}

impl Host {
    fn start() -> Self {
        let home = Home::default();
        let client = Home::default();
        for owner in [&home, &client] {
            Process::run(owner.command("ssh-keygen", "-q -t ed25519 -f key -N").arg("")).cleanly();
        }
        client.write("known_hosts", format!("* {}", home.read("key.pub")));
        let folder = home.path("");
        let guest = client.path("key.pub");
        let folder = folder.display();
        let guest = guest.display();
        let settings = format!(
            "AddressFamily inet\nListenAddress 127.0.0.1\nHostKey {folder}key\nPidFile none\n\
             AuthorizedKeysFile {guest}\nStrictModes no\nAuthenticationMethods publickey\n\
             X11Forwarding yes\nPermitUserRC no\nSetEnv HOME={folder}\n"
        );
        home.write("sshd_config", settings);
        // xauth would remark on a missing file.
        home.write(".Xauthority", "");
        let started = (0..MOST_ATTEMPTS).find_map(|_| listen(&home));
        let (sshd, port) = started.expect("sshd finds no free port");
        Self { _sshd: sshd, port, home, client }
    }

    /// Runs a game there, whose process id is then the first line of the output.
    fn run(&self, desktop: &Desktop, forwarding: &str, program: &str) -> Process {
        let options = format!(
            "{forwarding} -F none -i key -p {} -o BatchMode=yes -o LogLevel=ERROR \
             -o IdentitiesOnly=yes -o UserKnownHostsFile=known_hosts 127.0.0.1",
            self.port
        );
        let mut ssh = self.client.command("ssh", &options);
        ssh.arg(format!("cd && echo $$ && exec '{program}' {OPTIONS}"));
        Process::start(ssh.env("DISPLAY", &desktop.display))
    }
}

/// Another process may take the port before sshd does.
fn listen(home: &Home) -> Option<(Process, u16)> {
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let options = format!("-D -e -p {port} -f {}", home.path("sshd_config").display());
    let mut sshd = Process::start(&mut home.command("/usr/sbin/sshd", &options));
    wait_until("sshd", || sshd.stderr().contains("listening") || !sshd.is_running());
    let is_running = sshd.is_running();
    let log = sshd.stderr();
    assert!(is_running || log.contains("already in use"), "sshd ended: {log}");
    is_running.then_some((sshd, port))
}

fn play_both(forwarding: &str) {
    let desktop = Desktop::new(Manager::Openbox);
    for program in [XCHOMP, TT_X] {
        let host = Host::start();
        let mut process = host.run(&desktop, forwarding, program);
        let id = wait_for("a window", || {
            assert!(process.is_running(), "it ended: {}", process.stderr());
            desktop.window_id_of(process.stdout().split_once('\n')?.0.parse().ok()?)
        });
        desktop.wait_for_focus(id);
        play(Window { desktop: &desktop, id, process }, program, &host.home);
    }
}

#[test]
fn both_games_play_through_ssh_y() {
    play_both("-Y");
}

#[test]
fn both_games_play_through_an_untrusted_ssh_x() {
    play_both("-X -o ForwardX11Trusted=no");
}
