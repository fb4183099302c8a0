//! The exported page and the studio, used in real browsers.

#![cfg(all(feature = "cli", unix))]

/// Makes a test of each scenario for each browser. A scenario is a function of a `&mut Visitor`.
macro_rules! in_every_browser {
    ($($scenario:ident,)*) => {$(
        mod $scenario {
            #[test]
            fn in_chromium() {
                if let Some(program) = crate::driver::find_program(crate::chromium::NAMES) {
                    let browser = crate::chromium::Chromium::start(&program);
                    super::$scenario(&mut crate::visitor::Visitor::new(Box::new(browser)));
                }
            }

            #[test]
            fn in_firefox() {
                if let Some(program) = crate::driver::find_program(crate::firefox::NAMES) {
                    let browser = crate::firefox::Firefox::start(&program);
                    super::$scenario(&mut crate::visitor::Visitor::new(Box::new(browser)));
                }
            }
        }
    )*};
}

mod chromium;
#[path = "../common/mod.rs"]
mod common;
mod driver;
mod firefox;
mod games;
mod hands;
mod hosting;
mod parity;
mod saves;
mod sliding;
mod studio;
mod touring;
mod visitor;
