//! Headless Firefox, driven by Marionette: WebDriver's commands, as JSON over a local socket.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::driver::{Driver, PATIENCE, Point, Pointer, Tapping};

pub const NAMES: &[&str] = &["firefox-esr", "firefox"];

/// Any free port, and no word to any host: the pages are local files. Each is an origin of its own, as it is
/// for a player; Marionette would turn that off.
const PREFERENCES: &str = r#"
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("security.fileuri.strict_origin_policy", true);
user_pref("dom.w3c_touch_events.enabled", 1);
"#;

/// WebDriver's codes for the keys that type nothing.
const NAMED_KEYS: [(&str, &str); 6] = [
    ("Backspace", "\u{e003}"),
    ("Enter", "\u{e006}"),
    ("ArrowLeft", "\u{e012}"),
    ("ArrowUp", "\u{e013}"),
    ("ArrowRight", "\u{e014}"),
    ("ArrowDown", "\u{e015}"),
];

pub struct Firefox {
    process: Child,
    socket: BufReader<TcpStream>,
    tabs: Vec<Value>,
    _profile: tempfile::TempDir,
}

impl Firefox {
    pub fn start(program: &Path) -> Self {
        let profile = tempfile::tempdir().unwrap();
        std::fs::write(profile.path().join("user.js"), PREFERENCES).unwrap();
        let process = Command::new(program)
            .args(["--headless", "--marionette", "--no-remote", "--profile"])
            .arg(profile.path())
            .env("HOME", profile.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let socket = TcpStream::connect((Ipv4Addr::LOCALHOST, port(profile.path()))).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut browser =
            Self { process, socket: BufReader::new(socket), tabs: Vec::new(), _profile: profile };
        let _greeting = browser.receive();
        browser.call("NewSession", json!({ "timeouts": { "script": PATIENCE.as_millis() } }));
        browser.tabs = vec![browser.call("GetWindowHandle", json!({}))["value"].take()];
        // The home page allows no script of ours.
        browser.navigate("about:blank");
        browser
    }

    /// A message is its length, a colon, and its JSON.
    fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.socket.read_until(b':', &mut length).expect("Firefox answers");
        let mut bytes =
            vec![0; String::from_utf8_lossy(&length).trim_end_matches(':').parse().unwrap()];
        self.socket.read_exact(&mut bytes).unwrap();
        serde_json::from_slice(&bytes).unwrap()
    }

    fn send(&mut self, command: &str, parameters: Value) -> std::io::Result<()> {
        let message = json!([0, 1, command, parameters]).to_string();
        self.socket.get_mut().write_all(format!("{}:{message}", message.len()).as_bytes())
    }

    fn call(&mut self, command: &str, parameters: Value) -> Value {
        self.send(&format!("WebDriver:{command}"), parameters).expect("Firefox listens");
        let mut reply = self.receive();
        assert!(reply[2].is_null(), "{command}: {:#}", reply[2]);
        reply[3].take()
    }
}

/// The port that Firefox has chosen, once it has written that into its `profile`.
fn port(profile: &Path) -> u16 {
    let began = Instant::now();
    loop {
        let text = std::fs::read_to_string(profile.join("MarionetteActivePort"));
        if let Ok(port) = text.unwrap_or_default().trim().parse() {
            return port;
        }
        assert!(began.elapsed() < PATIENCE, "Firefox has not started");
        std::thread::sleep(Duration::from_millis(50));
    }
}

impl Driver for Firefox {
    fn switch_to(&mut self, tab: usize) {
        if tab == self.tabs.len() {
            let handle = self.call("NewWindow", json!({ "type": "tab" }))["handle"].take();
            self.tabs.push(handle);
        }
        self.call("SwitchToWindow", json!({ "handle": self.tabs[tab] }));
    }

    /// The window may stay wider than a phone.
    fn resize(&mut self, width: u32, height: u32) {
        let toolbars = self.evaluate("outerHeight - innerHeight").as_u64().unwrap();
        self.call(
            "SetWindowRect",
            json!({ "width": width, "height": u64::from(height) + toolbars }),
        );
    }

    fn navigate(&mut self, address: &str) {
        self.call("Navigate", json!({ "url": address }));
    }

    fn evaluate(&mut self, expression: &str) -> Value {
        // Marionette's own scripts run in a sandbox, from which no function reaches WebAssembly.
        let source = format!("window.evaluated = (async () => ({expression}))()");
        let run = "const script = document.createElement('script');
            script.text = arguments[0];
            window.evaluated = null;
            document.head.appendChild(script).remove();
            return window.evaluated.catch((error) => { throw new Error(String(error)); });";
        let script = json!({ "script": run, "args": [source] });
        self.call("ExecuteScript", script)["value"].take()
    }

    fn stroke(&mut self, pointer: Pointer, points: &[Point]) {
        let to = |[x, y]: &Point| json!({ "type": "pointerMove", "x": *x as i32, "y": *y as i32, "duration": 0 });
        let mut actions: Vec<Value> = points.iter().map(to).collect();
        actions.insert(1, json!({ "type": "pointerDown", "button": 0 }));
        actions.push(json!({ "type": "pointerUp", "button": 0 }));
        let kind = if pointer == Pointer::Finger { "touch" } else { "mouse" };
        let source = json!({ "type": "pointer", "id": kind, "parameters": { "pointerType": kind }, "actions": actions });
        self.call("PerformActions", json!({ "actions": [source] }));
    }

    fn tap_quickly(&mut self, pointer: Pointer, taps: &[Tapping]) {
        // Each finger has its own list of actions, and pauses while another acts.
        let actions = |own: usize, tap: Tapping| match tap {
            Tapping::Down(finger, [x, y]) if finger == own => vec![
                json!({ "type": "pointerMove", "x": x as i32, "y": y as i32, "duration": 0 }),
                json!({ "type": "pointerDown", "button": 0 }),
            ],
            Tapping::Up(finger) if finger == own => {
                vec![json!({ "type": "pointerUp", "button": 0 })]
            }
            Tapping::Down(..) => vec![json!({ "type": "pause" }); 2],
            Tapping::Up(_) => vec![json!({ "type": "pause" })],
        };
        let (kind, ids) = match pointer {
            Pointer::Finger => ("touch", &["touch", "second touch"][..]),
            Pointer::Mouse => ("mouse", &["mouse"][..]),
        };
        let sources = Vec::from_iter(ids.iter().enumerate().map(|(finger, id)| {
            let actions = Vec::from_iter(taps.iter().flat_map(|&tap| actions(finger, tap)));
            json!({ "type": "pointer", "id": id, "parameters": { "pointerType": kind }, "actions": actions })
        }));
        self.call("PerformActions", json!({ "actions": sources }));
    }

    fn press(&mut self, key: &str) {
        let value = NAMED_KEYS.iter().find(|(name, _)| *name == key).map_or(key, |(_, code)| code);
        let actions = ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": value }));
        let source = json!({ "type": "key", "id": "keyboard", "actions": actions });
        self.call("PerformActions", json!({ "actions": [source] }));
    }
}

impl Drop for Firefox {
    /// Firefox closes the socket as it quits, and takes its helper processes along.
    fn drop(&mut self) {
        let _ = self.send("Marionette:Quit", json!({ "flags": ["eForceQuit"] }));
        let _ = self.socket.read_to_end(&mut Vec::new());
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
