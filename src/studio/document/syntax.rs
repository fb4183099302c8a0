//! Which colour each part of a TOML text has in the editor. The text may have any mistakes.

use serde::Serialize;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// What a part of the text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::studio) enum Syntax {
    Comment,
    /// The header of a table, such as `[board]`.
    Header,
    Key,
    String,
    /// A number, `true` or `false`.
    Literal,
    /// Spaces and punctuation.
    Plain,
}

/// The parts of `text` in order, each with its length in UTF-16, which is how a script counts.
pub(in crate::studio) fn syntax_of(text: &str) -> Vec<(Syntax, usize)> {
    use TokenKind::*;
    let mut parts: Vec<(Syntax, usize)> = Vec::new();
    // The brackets that are open in a value, the innermost last.
    let mut brackets = Vec::new();
    let (mut expects_key, mut is_in_header) = (true, false);
    for token in Source::new(text).lex().filter(|token| token.kind() != Eof) {
        let kind = token.kind();
        match kind {
            Newline if brackets.is_empty() => (expects_key, is_in_header) = (true, false),
            LeftSquareBracket if expects_key && brackets.is_empty() => is_in_header = true,
            LeftSquareBracket | LeftCurlyBracket => {
                brackets.push(kind);
                expects_key = kind == LeftCurlyBracket;
            }
            RightSquareBracket | RightCurlyBracket => expects_key &= brackets.pop().is_none(),
            Comma => expects_key = brackets.last() == Some(&LeftCurlyBracket),
            Equals => expects_key = false,
            _ => {}
        }
        let is_string =
            matches!(kind, BasicString | LiteralString | MlBasicString | MlLiteralString);
        let syntax = match kind {
            Comment => Syntax::Comment,
            _ if is_in_header => Syntax::Header,
            _ if !is_string && !matches!(kind, Atom | Dot) => Syntax::Plain,
            _ if expects_key => Syntax::Key,
            _ if is_string => Syntax::String,
            _ => Syntax::Literal,
        };
        let length = text[token.span().start()..token.span().end()].encode_utf16().count();
        match parts.last_mut() {
            Some((last, total)) if *last == syntax => *total += length,
            _ => parts.push((syntax, length)),
        }
    }
    parts
}
