//! The checked-in module against the native library: the same calls must get the same replies.

use std::collections::HashMap;

use movegraph::page::bridge::{Bridge, Refused, Storage};
use movegraph::page::{Page, PageOptions};
use movegraph::{Game, Limits, Puzzle};
use serde_json::{Value, json};

use crate::visitor::Visitor;

const EVENTS: usize = 300;

#[derive(Default)]
struct Memory(HashMap<String, String>);

impl Storage for Memory {
    fn get(&self, name: &str) -> Result<Option<String>, Refused> {
        Ok(self.0.get(name).cloned())
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), Refused> {
        self.0.insert(name.to_owned(), value.to_owned());
        Ok(())
    }
}

/// A game on the native library, with every call and its reply.
struct Recording {
    bridge: Bridge<Memory>,
    calls: Vec<Value>,
    replies: Vec<Value>,
    random: u64,
}

impl Recording {
    fn of(puzzle: &Puzzle) -> Self {
        let mut options = PageOptions::default();
        options.levels = (puzzle.game() == Game::Slide && !puzzle.has_levels()).then_some(4);
        let page = Page::new(puzzle, options, &Limits::default()).unwrap().found().unwrap();
        let mut html = Vec::new();
        page.write(&mut html).unwrap();
        let html = String::from_utf8(html).unwrap();
        let data = html.split_once(r#"id="data">"#).unwrap().1.split_once("</script>").unwrap().0;
        let setup = serde_json::from_str::<Value>(data).unwrap()["setup"].take();

        let bridge = Bridge::new(Memory::default());
        let mut game = Self { bridge, calls: Vec::new(), replies: Vec::new(), random: 12 };
        game.call(json!({ "openWorker": { "setup": setup } }));
        for seed in [1, 2] {
            // The second tab opens on what the first has stored.
            let mut reply = game.call(
                json!({ "openTab": { "setup": setup, "words": puzzle.words(), "seed": seed } }),
            );
            for turn in 0..EVENTS / 2 {
                let event = game
                    .answer(&reply, puzzle)
                    .or_else(|| game.slide(&reply))
                    .unwrap_or_else(|| game.any_event(puzzle));
                reply = game.call(json!({ "event": [event, 250 * turn] }));
            }
        }
        game
    }

    fn call(&mut self, call: Value) -> Value {
        let reply = self.call_unrecorded(&call);
        self.calls.push(call);
        self.replies.push(reply.clone());
        reply
    }

    fn call_unrecorded(&mut self, call: &Value) -> Value {
        let mut reply: Value = serde_json::from_str(&self.bridge.call(&call.to_string())).unwrap();
        assert!(reply["Err"].is_null(), "{call}: {reply}");
        reply["Ok"].take()
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.random >> 33) as usize % bound
    }

    /// Often the answer to a search that `reply` wants. Both sides run it, unless it has a time
    /// limit that could tell them apart: then it is run here alone, and only on a small board.
    fn answer(&mut self, reply: &Value, puzzle: &Puzzle) -> Option<Value> {
        let search = reply["searches"].get(0).filter(|_| self.below(3) > 0)?.as_str().unwrap();
        let call = json!({ "search": search });
        let answer = match search.contains("Brief") || search.contains("Full") {
            true => (puzzle.board().len() <= 12).then(|| self.call_unrecorded(&call))?,
            false => self.call(call),
        };
        Some(json!({ "answer": answer }))
    }

    /// Often one of the slides that `reply` offers, where tokens are dragged.
    fn slide(&mut self, reply: &Value) -> Option<Value> {
        let slides = reply["view"]["frame"]["value"]["slides"].as_array()?;
        let is_due = !slides.is_empty() && self.below(2) == 0;
        is_due.then(|| json!({ "command": { "slide": slides[self.below(slides.len())] } }))
    }

    fn any_event(&mut self, puzzle: &Puzzle) -> Value {
        const KEYS: &[u8] = b"   uuytrhhp..+mglfvik0123qweasd";
        const WAYS: [&str; 6] = ["north", "south", "east", "west", "northEast", "southWest"];
        const OTHERS: [&str; 6] =
            ["next", "confirm", "playShuffle", "playStart", "continue", "erase"];
        let [cell, other] = [(); 2].map(|()| self.below(puzzle.board().len()));
        let way = WAYS[self.below(WAYS.len())];
        let command = match self.below(12) {
            0..4 => {
                let key = char::from(KEYS[self.below(KEYS.len())]);
                return json!({ "key": { "typed": key, "place": key } });
            }
            4 => json!({ "go": way }),
            5 => json!({ "pick": cell }),
            6 => json!({ "trace": cell }),
            7 => json!({ "drop": { "from": cell, "on": other, "direction": way } }),
            8 => json!("next"),
            9 => json!("confirm"),
            _ => json!(OTHERS[self.below(OTHERS.len())]),
        };
        json!({ "command": command })
    }
}

fn the_module_plays_every_bundled_puzzle_as_the_library_does(visitor: &mut Visitor) {
    visitor.on_desktop().visit("2x2").eval("window.compiled = compileModule()");
    for name in Puzzle::bundled_names() {
        let Recording { calls, replies, .. } = Recording::of(&Puzzle::bundled(name).unwrap());
        let theirs = visitor.eval(&format!(
            "(async () => {{
                localStorage.clear();
                const call = await startEngine(await compiled, 'page');
                return {}.map((each) => call(each));
            }})()",
            json!(calls)
        ));
        let theirs = theirs.as_array().unwrap();
        assert_eq!(theirs.len(), replies.len());
        for ((call, ours), theirs) in calls.iter().zip(&replies).zip(theirs) {
            assert!(
                ours == theirs,
                "is the module stale? On {name}, {call} got\n{ours}\nand\n{theirs}"
            );
        }
        let frames = replies.iter().filter(|reply| reply["view"].is_object()).count();
        let searches = replies.iter().filter(|reply| reply.is_string()).count();
        assert!(
            frames > EVENTS / 4 && searches > 0,
            "{name}: {frames} frames, {searches} searches"
        );
    }
}

in_every_browser! {
    the_module_plays_every_bundled_puzzle_as_the_library_does,
}
