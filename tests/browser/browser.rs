//! A browser that takes input as a player would give it, driven over WebDriver by thirtyfour.
//!
//! Starting a browser costs more than most scenarios do, so one that has passed a scenario is kept for the
//! next. One that has failed is dropped.

use std::fmt::Debug;
use std::sync::Mutex;

use serde_json::{Value, json};
use thirtyfour::common::action::{KeyAction, MouseButton, PointerAction, PointerOrigin};
use thirtyfour::common::command::Command;
use thirtyfour::{Key, OptionRect, WebDriver, WindowHandle};
use tokio::runtime::Runtime;

use crate::launch::{Kind, PATIENCE, Server};

static IDLE: Mutex<Vec<Browser>> = Mutex::new(Vec::new());

/// Runs its argument as a script of the page itself, and fails if the page has had an uncaught error.
/// Firefox runs WebDriver's own scripts in a sandbox, from which no function reaches WebAssembly.
const EVALUATE: &str = "
    if (!window.uncaught) {
        window.uncaught = [];
        addEventListener('error', ({ message }) => window.uncaught.push(message));
        addEventListener('unhandledrejection', ({ reason }) => window.uncaught.push(String(reason)));
    }
    const script = document.createElement('script');
    script.text = `window.evaluated = (async () => JSON.stringify(await (${arguments[0]}) ?? null))()`;
    window.evaluated = null;
    document.head.appendChild(script).remove();
    if (window.uncaught.length > 0) throw new Error(window.uncaught.join());
    return window.evaluated.catch((error) => { throw new Error(String(error)); });";

/// Gives all events from now on one time, which is a second after the last one given. The page tells a
/// double tap by these times, so no test has to wait between taps, and no slow machine can part a pair.
const NEXT_MOMENT: &str = "Object.defineProperty(Event.prototype, 'timeStamp',
    { value: (window.moment = (window.moment ?? 0) + 1000), configurable: true }).constructor.name";

const PRESS: PointerAction = PointerAction::PointerDown { button: MouseButton::Left, duration: 0 };
const RELEASE: PointerAction = PointerAction::PointerUp { button: MouseButton::Left, duration: 0 };

/// A place in the window.
pub type Point = [f64; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    Mouse,
    Finger,
}

/// Half of a tap, by the finger with this number: 0 or 1. A mouse is finger 0.
#[derive(Clone, Copy)]
pub enum Tapping {
    Down(usize, Point),
    Up(usize),
}

pub struct Browser {
    pub kind: Kind,
    client: WebDriver,
    tabs: Vec<WindowHandle>,
    runtime: Runtime,
    _server: Server,
}

impl Browser {
    /// An idle browser of this `kind`, or else a new one, if it is installed.
    pub fn take(kind: Kind) -> Option<Self> {
        let idle = IDLE.lock().unwrap().extract_if(.., |browser| browser.kind == kind).next();
        idle.or_else(|| Self::start(kind))
    }

    fn start(kind: Kind) -> Option<Self> {
        let server = Server::start(kind)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let direct = reqwest::Client::builder().no_proxy().build().unwrap();
        let session =
            WebDriver::builder(format!("http://{}", server.address), server.capabilities.clone());
        let client = wait(&runtime, session.client(direct).connect());
        // The session ends with its server, so dropping it need not wait for a browser that has hung.
        client.clone().leak().unwrap();
        wait(&runtime, client.set_script_timeout(PATIENCE));
        let tabs = vec![wait(&runtime, client.window())];
        Some(Self { kind, client, tabs, runtime, _server: server })
    }

    /// Leaves the browser for another scenario to take.
    pub fn give_back(self) {
        IDLE.lock().unwrap().push(self);
    }

    /// Goes to the tab with this number, from 0. The next number opens a new one.
    pub fn switch_to(&mut self, tab: usize) {
        if tab == self.tabs.len() {
            // WebKit's server never finishes a click in a second tab, so there it is a window.
            self.tabs.push(match self.kind {
                Kind::WebKit => wait(&self.runtime, self.client.new_window()),
                _ => wait(&self.runtime, self.client.new_tab()),
            });
        }
        wait(&self.runtime, self.client.switch_to_window(self.tabs[tab].clone()));
    }

    /// Closes every tab but the first, and goes to that.
    pub fn close_other_tabs(&mut self) {
        for tab in self.tabs.split_off(1) {
            wait(&self.runtime, self.client.switch_to_window(tab));
            wait(&self.runtime, self.client.close_window());
        }
        self.switch_to(0);
    }

    /// Sets the size of the page. In Chromium a small one is a phone's, with a touch screen. In the
    /// other browsers it may stay wider than a phone.
    pub fn resize(&mut self, width: u32, height: u32) {
        if self.kind == Kind::Chromium {
            let mobile = width.min(height) < 500;
            let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": mobile });
            for (method, parameters) in [
                ("Emulation.setDeviceMetricsOverride", metrics),
                ("Emulation.setTouchEmulationEnabled", json!({ "enabled": mobile })),
            ] {
                wait(&self.runtime, self.client.cdp().send_raw(method, parameters));
            }
        } else {
            let toolbars = self.evaluate("outerHeight - innerHeight").as_i64().unwrap();
            let size = OptionRect::new()
                .with_width(width.into())
                .with_height(i64::from(height) + toolbars);
            wait(&self.runtime, self.client.cmd(Command::SetWindowRect(size)));
        }
    }

    pub fn navigate(&mut self, address: &str) {
        // The page that is left must have had no error.
        self.evaluate("null");
        wait(&self.runtime, self.client.goto(address));
    }

    pub fn refresh(&mut self) {
        wait(&self.runtime, self.client.refresh());
    }

    /// Has all else happen in the page's first frame, until the next navigation.
    pub fn enter_frame(&mut self) {
        wait(&self.runtime, self.client.enter_frame(0));
    }

    /// The value of `expression`, once it has one.
    #[track_caller]
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let json = wait(&self.runtime, self.client.execute(EVALUATE, vec![expression.into()]));
        json.json().as_str().map_or(Value::Null, |json| serde_json::from_str(json).unwrap())
    }

    /// WebKit's server makes only a mouse's events, so there a mouse stands in for one finger.
    pub fn has_touch(&self) -> bool {
        self.kind != Kind::WebKit
    }

    /// Presses on the first point, draws through the rest, and lets go.
    pub fn stroke(&mut self, pointer: Pointer, points: &[Point]) {
        let mut actions = Vec::from_iter(points.iter().copied().map(move_to));
        actions.insert(1, PRESS);
        actions.push(RELEASE);
        self.gesture(pointer, Vec::from_iter(actions.into_iter().map(|action| (0, action))));
    }

    /// Presses and lets go in this order, with no pause. Two fingers may be down at once.
    pub fn tap_quickly(&mut self, pointer: Pointer, taps: &[Tapping]) {
        let actions = taps.iter().flat_map(|&tap| match tap {
            Tapping::Down(finger, point) => vec![(finger, move_to(point)), (finger, PRESS)],
            Tapping::Up(finger) => vec![(finger, RELEASE)],
        });
        self.gesture(pointer, actions.collect());
    }

    /// Puts two fingers down on two points, moves them to two others, and lifts them.
    pub fn pinch(&mut self, from: [Point; 2], to: [Point; 2]) {
        let stages = [from.map(move_to), [PRESS; 2], to.map(move_to), [RELEASE; 2]];
        let steps = stages.into_iter().flat_map(|actions| actions.into_iter().enumerate());
        self.gesture(Pointer::Finger, steps.collect());
    }

    /// Performs `steps` in order, each by the finger with its number.
    fn gesture(&mut self, pointer: Pointer, steps: Vec<(usize, PointerAction)>) {
        // WebDriver takes a list of actions for each finger, so one pauses while another acts.
        let kind = if pointer == Pointer::Finger && self.has_touch() { "touch" } else { "mouse" };
        let source = |own: usize| {
            let actions = steps.iter().map(|(finger, action)| match *finger == own {
                true => action.clone(),
                false => PointerAction::Pause { duration: 0 },
            });
            json!({
                "type": "pointer",
                "id": format!("{kind} {own}"),
                "parameters": { "pointerType": kind },
                "actions": Vec::from_iter(actions),
            })
        };
        let fingers = 0..=steps.iter().map(|&(finger, _)| finger).max().unwrap();
        let sources = fingers.map(source).collect();
        self.evaluate(NEXT_MOMENT);
        self.perform(sources);
    }

    /// Presses the key that types `key`, or has that name, on a QWERTY keyboard.
    pub fn press(&mut self, key: &str) {
        let value = match key {
            "Backspace" => Key::Backspace.value(),
            "Enter" => Key::Return.value(),
            "ArrowLeft" => Key::Left.value(),
            "ArrowUp" => Key::Up.value(),
            "ArrowRight" => Key::Right.value(),
            "ArrowDown" => Key::Down.value(),
            _ => key.parse().unwrap(),
        };
        let actions = [KeyAction::KeyDown { value }, KeyAction::KeyUp { value }];
        self.perform(json!([{ "type": "key", "id": "keyboard", "actions": actions }]));
    }

    /// Performs the actions of a list of WebDriver's input `sources`, side by side.
    fn perform(&mut self, sources: Value) {
        wait(&self.runtime, self.client.cmd(Command::PerformActions(sources.into())));
    }
}

/// The answer to a command. An error fails the test, and so does a browser that has hung.
#[track_caller]
fn wait<T, E: Debug>(runtime: &Runtime, answer: impl Future<Output = Result<T, E>>) -> T {
    let answer = runtime.block_on(async { tokio::time::timeout(PATIENCE, answer).await });
    answer.expect("the browser answers").unwrap()
}

fn move_to([x, y]: Point) -> PointerAction {
    let (x, y) = (x.round() as i64, y.round() as i64);
    PointerAction::PointerMove { duration: 0, origin: PointerOrigin::Viewport, x, y }
}
