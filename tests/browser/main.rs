//! The exported page and the studio, used in real browsers.

#![cfg(all(feature = "cli", unix))]

/// Makes a test of each scenario for each browser. A scenario is a function of a `&mut Visitor`.
macro_rules! in_every_browser {
    ($($scenario:ident,)*) => {$(
        mod $scenario {
            use crate::launch::Kind;
            use crate::visitor::Visitor;

            #[test]
            fn in_chromium() {
                Visitor::run(Kind::Chromium, super::$scenario);
            }

            #[test]
            #[ignore = "Firefox runs with --include-ignored"]
            fn in_firefox() {
                Visitor::run(Kind::Firefox, super::$scenario);
            }

            #[test]
            #[ignore = "WebKit runs with --include-ignored"]
            fn in_webkit() {
                Visitor::run(Kind::WebKit, super::$scenario);
            }
        }
    )*};
}

mod blocks;
mod books;
mod browser;
#[path = "../common/mod.rs"]
mod common;
mod daily;
mod games;
mod hands;
mod hosting;
mod launch;
mod parity;
mod saves;
mod sliding;
mod studio;
mod touring;
mod visitor;
