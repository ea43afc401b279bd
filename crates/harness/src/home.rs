//! A new user's home.

use std::ffi::OsStr;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

/// An empty home directory, removed when it is dropped.
pub struct Home(TempDir);

impl Default for Home {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Home {
    /// A path in it.
    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    /// A path in the games' data directory.
    pub fn data(&self, relative: &str) -> PathBuf {
        self.path(".local/share/xclassics").join(relative)
    }

    /// Writes a file in it, with the directories that that takes.
    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Reads a text file in it.
    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// A command that runs in it and knows nothing of the real environment but `PATH`.
    /// `arguments` have spaces between them.
    pub fn command(&self, program: impl AsRef<OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
            .env_clear()
            .env("HOME", self.0.path())
            // Without this, a game would find this machine's system-wide sound server.
            .env("PULSE_SERVER", self.path("no-sound-server"))
            .envs(std::env::var_os("PATH").map(|it| ("PATH", it)));
        command
    }
}
