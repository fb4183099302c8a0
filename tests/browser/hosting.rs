//! A page once it is published: in another site's frame, under Safari's rules, and with its licences.

use serde_json::json;

use crate::visitor::Visitor;

/// Passes for Safari, which refuses lasting storage, and notes what the page asks of the browser.
const AS_SAFARI: &str = "<script>
    Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' });
    window.asked = [];
    const persist = async () => (asked.push('persist'), false);
    Object.defineProperty(navigator, 'storage', { value: { persist } });
    window.open = (address) => asked.push(String(address));
</script></head>";

fn export_for_safari(visitor: &mut Visitor) {
    let page = visitor.export("hex7 --levels 3").engine.read("page.html");
    visitor.engine.write("page.html", page.replacen("</head>", AS_SAFARI, 1));
}

fn a_victory_asks_for_lasting_storage_and_a_refusal_is_told(visitor: &mut Visitor) {
    export_for_safari(visitor);
    visitor.on_phone().with_storage("{}").play_level(1);
    assert_eq!(visitor.eval("asked"), json!([]));
    assert_eq!(visitor.count("#storage-warning[hidden], .own-tab[hidden]"), 3);

    visitor.win().tap("#award-stay").sees("#storage-warning", "seven days").tap("#dismiss-warning");
    assert_eq!(visitor.tap("#onward").win().tap("#award-stay").eval("asked"), json!(["persist"]));
    assert_eq!(visitor.count("#storage-warning[hidden]"), 1);
    visitor.tap("#open-menu").sees("#storage-note", "seven days");
}

fn a_foreign_frame_leads_to_a_tab_that_has_its_progress(visitor: &mut Visitor) {
    export_for_safari(visitor);
    visitor.on_phone().in_a_foreign_frame().sees("#storage-warning", "forgets your progress");
    visitor.play_level(1).win().tap("#award-stay").tap("#storage-warning .own-tab");
    let address = visitor.until("asked.length === 1").eval("asked[0]");

    visitor.with_storage("{}").browser.navigate("about:blank");
    // That copy of the page has nothing stored.
    visitor.browser.navigate(&address.as_str().unwrap().replace("/framed.html#", "/page.html#"));
    visitor.sees("#notice", "imported").until("location.hash === ''");
    assert_eq!(visitor.count("#storage-warning[hidden]"), 1);
    visitor.reload().tap("#open-levels").sees("#map-message", "1 of 3 passed");
}

fn the_board_is_drawn_before_the_module_has_compiled(visitor: &mut Visitor) {
    let never =
        "<script>WebAssembly.compileStreaming = () => new Promise(() => {});</script></head>";
    let page = visitor.export("hex7 --levels 1").engine.read("page.html");
    visitor.engine.write("slow.html", page.replacen("</head>", never, 1));
    visitor.on_phone().open("slow.html");
    let shown = "['.shade0', '.token'].map((own) => getComputedStyle(document.querySelector(`#stage ${own}`)).visibility)";
    assert_eq!(visitor.eval(shown), json!(["visible", "hidden"]));
}

fn the_menu_shows_the_licences(visitor: &mut Visitor) {
    visitor.on_phone().visit("hex7 --levels 1").tap("#open-menu").tap("#licences summary");
    visitor.sees("#licences p", "The movegraph authors").sees("#licences p", "hereby granted");
}

in_every_browser! {
    a_victory_asks_for_lasting_storage_and_a_refusal_is_told,
    a_foreign_frame_leads_to_a_tab_that_has_its_progress,
    the_board_is_drawn_before_the_module_has_compiled,
    the_menu_shows_the_licences,
}
