//! Headless Chromium, driven over its DevTools pipe, so that input arrives as a player's would.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, UNIX_EPOCH};

use serde_json::{Value, json};

use crate::driver::{Driver, PATIENCE, Point, Pointer, Tapping};

pub const NAMES: &[&str] = &["chromium", "chromium-browser", "google-chrome"];

/// No window, and no word to any host: the pages are local files.
const FLAGS: [&str; 9] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
];

pub struct Chromium {
    process: Child,
    messages: Receiver<Value>,
    tabs: Vec<Value>,
    session: Value,
    calls: u64,
    loaded: bool,
    _profile: tempfile::TempDir,
}

impl Chromium {
    pub fn start(program: &Path) -> Self {
        let profile = tempfile::tempdir().unwrap();
        let as_root = profile.path().metadata().unwrap().uid() == 0;
        // Chromium reads commands from descriptor 3 and answers on 4.
        let mut process = Command::new("/bin/sh")
            .args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh"])
            .arg(program)
            .args(FLAGS)
            .args(as_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, messages) = mpsc::channel();
        let answers = BufReader::new(process.stdout.take().unwrap()).split(0).map_while(Result::ok);
        std::thread::spawn(move || {
            answers
                .map(|bytes| serde_json::from_slice(&bytes).unwrap())
                .try_for_each(|message| sender.send(message))
        });

        let mut browser = Self {
            process,
            messages,
            tabs: Vec::new(),
            session: json!(""),
            calls: 0,
            loaded: false,
            _profile: profile,
        };
        browser.switch_to(0);
        browser
    }

    /// Takes the next message. An error in the page's script fails the test.
    fn receive(&mut self) -> Value {
        let message = self.messages.recv_timeout(PATIENCE).expect("Chromium answers");
        assert_ne!(message["method"], "Runtime.exceptionThrown", "{message:#}");
        self.loaded |= message["method"] == "Page.loadEventFired";
        message
    }

    fn send(&mut self, method: &str, params: Value) -> std::io::Result<()> {
        self.calls += 1;
        let request = json!({ "id": self.calls, "sessionId": self.session, "method": method, "params": params });
        self.process.stdin.as_mut().unwrap().write_all(format!("{request}\0").as_bytes())
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.send(method, params).expect("Chromium listens");
        loop {
            let mut message = self.receive();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
        }
    }
}

impl Driver for Chromium {
    fn switch_to(&mut self, tab: usize) {
        if tab == self.tabs.len() {
            self.session = json!("");
            let target = self.call("Target.createTarget", json!({ "url": "about:blank" }));
            let attach = json!({ "targetId": target["targetId"], "flatten": true });
            let session = self.call("Target.attachToTarget", attach)["sessionId"].take();
            self.tabs.push(session);
        }
        self.session = self.tabs[tab].clone();
        for method in ["Page.enable", "Runtime.enable", "Page.bringToFront"] {
            self.call(method, json!({}));
        }
    }

    /// A small window is a phone's, with a touch screen.
    fn resize(&mut self, width: u32, height: u32) {
        let mobile = width.min(height) < 500;
        let metrics =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": mobile });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
        self.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": mobile }));
    }

    fn navigate(&mut self, address: &str) {
        self.loaded = false;
        self.call("Page.navigate", json!({ "url": address }));
        while !self.loaded {
            self.receive();
        }
    }

    fn evaluate(&mut self, expression: &str) -> Value {
        let request =
            json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut answer = self.call("Runtime.evaluate", request);
        assert!(answer["exceptionDetails"].is_null(), "{expression}: {answer:#}");
        answer["result"]["value"].take()
    }

    fn stroke(&mut self, pointer: Pointer, points: &[Point]) {
        let lifted = points.last().map(|point| (points.len(), point));
        for (index, [x, y]) in points.iter().enumerate().chain(lifted) {
            let phase = usize::from(index > 0) + usize::from(index == points.len());
            if pointer == Pointer::Finger {
                let kind = ["touchStart", "touchMove", "touchEnd"][phase];
                let fingers = if phase == 2 { json!([]) } else { json!([{ "x": x, "y": y }]) };
                self.call(
                    "Input.dispatchTouchEvent",
                    json!({ "type": kind, "touchPoints": fingers }),
                );
            } else {
                let kind = ["mousePressed", "mouseMoved", "mouseReleased"][phase];
                let event =
                    json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
                self.call("Input.dispatchMouseEvent", event);
            }
        }
    }

    fn tap_quickly(&mut self, pointer: Pointer, taps: &[Tapping]) {
        // The events all bear one time, so they are quick however slowly they arrive.
        let timestamp = UNIX_EPOCH.elapsed().unwrap().as_secs_f64();
        let mut places = BTreeMap::new();
        for &tap in taps {
            let (finger, touch, click) = match tap {
                Tapping::Down(finger, point) => {
                    places.insert(finger, point);
                    (finger, "touchStart", "mousePressed")
                }
                Tapping::Up(finger) => (finger, "touchEnd", "mouseReleased"),
            };
            let [x, y] = places[&finger];
            let (method, mut event) = if pointer == Pointer::Finger {
                let fingers = json!([{ "x": x, "y": y, "id": finger }]);
                ("Input.dispatchTouchEvent", json!({ "type": touch, "touchPoints": fingers }))
            } else {
                let event =
                    json!({ "type": click, "x": x, "y": y, "button": "left", "clickCount": 1 });
                ("Input.dispatchMouseEvent", event)
            };
            event["timestamp"] = json!(timestamp);
            self.call(method, event);
        }
    }

    fn press(&mut self, key: &str) {
        let code = match key.as_bytes() {
            [letter @ b'a'..=b'z'] => format!("Key{}", char::from(letter.to_ascii_uppercase())),
            [b'0'..=b'9'] => format!("Digit{key}"),
            b"]" => "BracketRight".to_owned(),
            _ => key.to_owned(),
        };
        // A button is pressed by the text that Enter types.
        let text = if key == "Enter" { "\r" } else { "" };
        for kind in ["keyDown", "keyUp"] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({ "type": kind, "key": key, "code": code, "text": text }),
            );
        }
    }
}

impl Drop for Chromium {
    /// Chromium quits when its pipe closes, and takes its helper processes along.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        while self.messages.recv_timeout(Duration::from_secs(10)).is_ok() {}
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
