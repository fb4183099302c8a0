//! How each browser is started: by its WebDriver server, in a folder of its own, with no window in sight.

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::json;
use thirtyfour::Capabilities;

/// Only a browser that has hung takes this long to answer.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Runs a program until standard input closes. Then it ends its whole process group, which includes the
/// browser, and removes the folder `$0`. So nothing outlives the tests, even if they are killed.
const WATCHDOG: &str = r#""$@" & read -r _; trap '' TERM; kill 0; sleep 2; rm -rf "$0""#;

/// The headless shell comes first, since it loads a page with less than half the work of the whole browser.
const CHROMIUM_NAMES: [&str; 4] =
    ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/// The pages are local files, so Chromium need not reach any host.
const CHROMIUM_FLAGS: [&str; 5] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Chromium,
    Firefox,
    /// Safari's engine, in its port to GTK. It has no headless mode, so it runs on a virtual display.
    WebKit,
}

/// A running WebDriver server. It ends when this is dropped.
pub struct Server {
    pub address: SocketAddr,
    /// What to ask for in a new session.
    pub capabilities: Capabilities,
    _watchdog: Child,
}

impl Server {
    /// Starts the server for a `kind` of browser, unless one of its programs is not installed.
    pub fn start(kind: Kind) -> Option<Self> {
        let folder = tempfile::tempdir().unwrap();
        let (command, capabilities) = match kind {
            Kind::Chromium => {
                let binary = find_program(&CHROMIUM_NAMES)?;
                let is_root = folder.path().metadata().unwrap().uid() == 0;
                let args = CHROMIUM_FLAGS.into_iter().chain(is_root.then_some("--no-sandbox"));
                let options = json!({ "binary": binary, "args": Vec::from_iter(args) });
                (vec![find_program(&["chromedriver"])?], json!({ "goog:chromeOptions": options }))
            }
            Kind::Firefox => {
                let binary = find_program(&["firefox-esr", "firefox"])?;
                let prefs = json!({
                    "network.dns.disabled": true,
                    // Each file is an origin of its own for a player, but geckodriver turns that off.
                    "security.fileuri.strict_origin_policy": true,
                    "dom.w3c_touch_events.enabled": 1,
                });
                let options = json!({ "binary": binary, "args": ["--headless"], "prefs": prefs });
                (vec![find_program(&["geckodriver"])?], json!({ "moz:firefoxOptions": options }))
            }
            Kind::WebKit => {
                let server = find_program(&["WebKitWebDriver"])?;
                (vec![find_program(&["xvfb-run"])?, "--auto-servernum".into(), server], json!({}))
            }
        };

        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().local_addr().unwrap();
        let watchdog = watch(&command, address.port(), &folder.keep());
        let began = Instant::now();
        while TcpStream::connect(address).is_err() {
            assert!(began.elapsed() < PATIENCE, "{command:?} has not started");
            std::thread::sleep(Duration::from_millis(10));
        }
        let capabilities = serde_json::from_value(capabilities).unwrap();
        Some(Self { address, capabilities, _watchdog: watchdog })
    }
}

/// Runs a server's `command` under the [`WATCHDOG`], with all its files in `folder`.
fn watch(command: &[PathBuf], port: u16, folder: &Path) -> Child {
    let places = ["HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"];
    Command::new("/bin/sh")
        .args(["-c", WATCHDOG])
        .arg(folder)
        .args(command)
        .arg(format!("--port={port}"))
        .envs(places.map(|name| (name, folder)))
        // WebKit is to use the virtual display, and to draw without an emulated graphics card.
        .env_remove("WAYLAND_DISPLAY")
        .envs([("WEBKIT_DISABLE_COMPOSITING_MODE", "1"), ("WEBKIT_SKIA_ENABLE_CPU_RENDERING", "1")])
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

/// The first of these programs on `PATH`. If there is none, says that a test is skipped, or fails
/// where browsers are required.
fn find_program(names: &[&str]) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let places = |name| std::env::split_paths(&path).map(move |folder| folder.join(name));
    let program = names.iter().flat_map(places).find(|candidate| candidate.is_file());
    if program.is_none() {
        let absence = format!("{} is not on PATH", names.join(" or "));
        let is_required =
            std::env::var_os("MOVEGRAPH_REQUIRE_BROWSER").is_some_and(|value| value == "1");
        assert!(!is_required, "MOVEGRAPH_REQUIRE_BROWSER is set, but {absence}");
        // The test harness captures `eprintln!`, but not the stream itself.
        let notice = format!("SKIPPED a test: {absence}\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    program
}
