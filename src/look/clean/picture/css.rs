//! The styles in a drawing, where comments and addresses may be private.

use crate::look::clean::Flaw;

/// `style` without its comments and imports, and with what `clean_address` makes of each address.
pub(super) fn clean(
    style: &str,
    clean_address: impl Fn(&str) -> Result<String, Flaw>,
) -> Result<String, Flaw> {
    let (mut cleaned, mut rest) = (String::new(), style);
    while let Some(first) = rest.chars().next() {
        if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/").map_or("", |(_, after)| after);
        } else if let Some(inside) = after_keyword(rest, "url(") {
            let (address, after) = split_string(inside)
                .unwrap_or_else(|| inside.split_at(inside.find(')').unwrap_or(inside.len())));
            rest = after.split_once(')').map_or("", |(_, after)| after);
            let address = clean_address(address.trim())?;
            let needs_quotes = address.contains([' ', '(', ')', '\'']);
            let quote = if needs_quotes { "\"" } else { "" };
            cleaned.extend(["url(", quote, &address, quote, ")"]);
        } else if let Some((_, after)) = after_keyword(rest, "@import").and_then(split_string) {
            cleaned += "@import url()";
            rest = after;
        } else if let Some((text, after)) = split_string(rest) {
            // `image-set()` takes an address as a plain string.
            if after_keyword(text, "data:").is_some() {
                cleaned.extend(["\"", &clean_address(text)?, "\""]);
            } else {
                cleaned += &rest[..rest.len() - after.len()];
            }
            rest = after;
        } else {
            cleaned.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    Ok(cleaned)
}

/// What follows `keyword` and any spaces, if `text` begins with it in either case.
fn after_keyword<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword).then(|| rest.trim_start())
}

/// If `text` begins with a quoted string: what is between the quotes, and what follows them.
fn split_string(text: &str) -> Option<(&str, &str)> {
    let quote = text.chars().next().filter(|first| matches!(first, '"' | '\''))?;
    let mut is_escaped = false;
    let is_end = |c: char| {
        let is_end = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_end
    };
    Some(text[1..].split_once(is_end).unwrap_or((&text[1..], "")))
}
