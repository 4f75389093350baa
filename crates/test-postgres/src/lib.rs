//! Starts a real PostgreSQL server for a test, on loopback. `pg_config` says where its programs are.
//!
//! It runs the script `tests/support/postgres.sh`, which the benchmark and the tests of the manual use too.

#![expect(clippy::unwrap_used, reason = "helpers of tests may panic, as tests do")]

use std::net::TcpListener;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use tempfile::TempDir;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/support/postgres.sh");

/// The password in every URL.
pub const PASSWORD: &str = "pass-of-the-test";

/// A running server. It is stopped when this is dropped.
pub struct Postgres {
    folder: TempDir,
    port: u16,
    databases: AtomicUsize,
}

impl Postgres {
    /// Starts a server for this test alone.
    pub fn start() -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let server = Self { folder: tempfile::tempdir().unwrap(), port, databases: AtomicUsize::new(0) };
        server.run(&["create", &port.to_string(), PASSWORD]);
        server.run(&["start"]);
        server
    }

    /// Returns the server that other running tests have, or starts one.
    pub fn shared() -> Arc<Self> {
        static RUNNING: Mutex<Weak<Postgres>> = Mutex::new(Weak::new());
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        let server = running.upgrade().unwrap_or_else(|| Arc::new(Self::start()));
        *running = Arc::downgrade(&server);
        server
    }

    /// Makes an empty database, and returns its URL.
    pub fn new_database(&self) -> String {
        let name = format!("test_{}", self.databases.fetch_add(1, Ordering::Relaxed));
        let url = |database| format!("postgres://askpanel:{PASSWORD}@127.0.0.1:{}/{database}", self.port);
        self.run(&["sql", &url("postgres"), &format!("CREATE DATABASE {name}")]);
        url(&name)
    }

    /// The folder of the server, where `tls` puts `authority.pem`.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Runs a command of the script, and returns what it prints.
    pub fn run(&self, command: &[&str]) -> String {
        let output = Command::new("sh").arg(SCRIPT).arg(self.folder()).args(command).output().unwrap();
        assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let _ = Command::new("sh").arg(SCRIPT).arg(self.folder()).arg("crash").output();
    }
}
