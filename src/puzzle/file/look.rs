//! Reads `[look]`, and the `language` that its words are in.

use std::collections::BTreeMap;

use super::document::{TomlTable, TomlValue};
use crate::caps;
use crate::error::Error;
use crate::look::{Asset, Colour, Folder, Look, Medium, Role, Scheme, Theme};
use crate::puzzle::Puzzle;
use crate::slide::Token;
use crate::words::{PhraseFault, Phrasebook, listed, quoted};

/// The look in `table`. Its labels are those of `puzzles`, of which the first is the file's own.
pub(super) fn look(table: &TomlTable, puzzles: &[&Puzzle], folder: &Folder) -> Look {
    let asset =
        |value: TomlValue, medium: Medium| value.accept(Asset::new(folder, value.text()?, medium));
    let picture = |value: TomlValue| asset(value, Medium::Picture);
    let image = |value: TomlValue| {
        value.accept(
            puzzles[0].board().check_storable().and_then(|()| puzzles[0].check_for_image()),
        )?;
        asset(value, Medium::Image)
    };
    Look {
        theme: table.get("theme").and_then(|theme| theme.choice(Theme::NAMES)).unwrap_or_default(),
        roles: roles(table),
        dark_roles: table
            .get("dark")
            .and_then(TomlValue::table)
            .as_ref()
            .map(roles)
            .unwrap_or_default(),
        ramp: table
            .get("ramp")
            .and_then(|ramp| ramp.list(r#"["teal", "orange"]"#, colour))
            .unwrap_or_default(),
        colours: by_label(table.get("colours"), r#"{ B = "black" }"#, puzzles, colour),
        pictures: by_label(table.get("pictures"), r#"{ H = "head.png" }"#, puzzles, picture),
        image: table.get("image").and_then(image),
        cover: table.get("cover").and_then(picture),
        music: table.get("music").and_then(|music| asset(music, Medium::Sound)),
        preview: table.get("preview").and_then(web_address),
    }
}

/// What to warn of, if some words of `look` are hard to read.
pub(super) fn doubt(look: &Look) -> Option<String> {
    [(Scheme::Light, "light"), (Scheme::Dark, "dark")].into_iter().find_map(|(scheme, name)| {
        let [words, ground] = look.palette(scheme).illegible()?;
        Some(format!("`{words}` is hard to read on `{ground}` for players who prefer a {name} screen; set both in `[look]` or `[look.dark]`"))
    })
}

fn colour(value: TomlValue) -> Option<Colour> {
    value.accept(value.text()?.parse())
}

fn roles(table: &TomlTable) -> Vec<(Role, Colour)> {
    Role::NAMES.iter().filter_map(|&(name, role)| Some((role, colour(table.get(name)?)?))).collect()
}

/// What `read` makes of each entry of a `table` such as `example`, by the label as `puzzles` spell it.
fn by_label<T: Clone>(
    table: Option<TomlValue>,
    example: &str,
    puzzles: &[&Puzzle],
    read: impl Fn(TomlValue) -> Option<T>,
) -> BTreeMap<String, T> {
    let entries =
        table.and_then(|table| table.entries().or_else(|| table.mistyped("a table", example)));
    let mut by_label = BTreeMap::new();
    for (word, value) in entries.into_iter().flatten() {
        let label = |puzzle: &&Puzzle| {
            let token = puzzle.token(word).filter(|token| !token.is_blank())?;
            Some(puzzle.label(token).into_owned())
        };
        let labels: Vec<String> = puzzles.iter().filter_map(label).collect();
        if labels.is_empty() {
            let known = (1..=puzzles[0].label_count().min(20))
                .map(|index: usize| quoted(&puzzles[0].label(Token::new(index))));
            let unknown = Error::new(format!("no token has the label {}", quoted(word)));
            value.reject::<()>(unknown.fix(format!("use one of the goal's: {}", listed(known))));
        }
        by_label.extend(
            read(value)
                .into_iter()
                .flat_map(|own| labels.iter().map(move |label| (label.clone(), own.clone()))),
        );
    }
    by_label
}

fn web_address(value: TomlValue) -> Option<String> {
    let address = value.text()?.trim();
    if address.starts_with("https://") && !address.contains(char::is_whitespace) {
        return Some(address.to_owned());
    }
    value.reject(Error::new("other sites fetch the `preview`, so it needs a whole address").fix(
        r#"publish the picture too, and write something like "https://example.org/game/cover.png""#,
    ))
}

/// The phrases for a `language`, with an author's `own` in their places, if the file has either.
pub(super) fn words(language: Option<TomlValue>, own: Option<TomlValue>) -> Option<Phrasebook> {
    language.or(own)?;
    let mut book = language.and_then(language_tag).map(Phrasebook::new).unwrap_or_default();
    let entries = own
        .and_then(|own| own.entries().or_else(|| own.mistyped("a table", r#"{ undo = "Back" }"#)));
    for (key, value) in entries.into_iter().flatten() {
        let Some(phrase) = value.line() else { continue };
        let mistake = match book.set(key, &phrase) {
            Ok(()) => continue,
            Err(PhraseFault::UnknownKey) => {
                Error::new(format!("no phrase is called {}", quoted(key)))
                    .suggest(key, book.phrases().map(|(key, _)| key))
            }
            Err(PhraseFault::UnknownName(names)) => {
                let names = listed(names.iter().map(|name| format!("{{{name}}}")));
                let fix = if names.is_empty() {
                    "leave out the braces".to_owned()
                } else {
                    format!("use only {names}")
                };
                Error::new(format!("{} has braces that are never filled in", quoted(key))).fix(fix)
            }
        };
        value.reject::<()>(mistake);
    }
    Some(book)
}

fn language_tag(value: TomlValue<'_>) -> Option<&str> {
    let tag = value.text()?.trim();
    let is_subtag =
        |part: &str| !part.is_empty() && part.bytes().all(|byte: u8| byte.is_ascii_alphanumeric());
    let is_tag =
        tag.split('-').all(is_subtag) && matches!(tag.find('-').unwrap_or(tag.len()), 2 | 3);
    value.accept(caps::LABEL.admit(tag.len() as u64))?;
    if is_tag { Some(tag) } else { value.mistyped("a language's tag", r#""fr" or "pt-BR""#) }
}
