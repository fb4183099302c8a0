//! What the tokens are called, and the other ways in which people spell that.

use std::borrow::Cow;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::Token;
use crate::words::printable;

/// The labels of one puzzle. Numbers are in ascending order, other labels in the goal's.
#[derive(Clone, Debug)]
pub(crate) enum Labels {
    /// 1, 2, 3… up to this, which takes no room on a huge board.
    Numbers(usize),
    Words {
        words: Vec<String>,
        exact: FxHashMap<String, Token>,
        /// `None` where two labels fold to the same spelling. Only reading a person's text needs it.
        folded: OnceLock<FxHashMap<String, Option<Token>>>,
    },
}

/// One spelling for all that differ only in letter case, Unicode form or padding with zeros.
fn fold(word: &str) -> Cow<'_, str> {
    if !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()) {
        let unpadded = word.trim_start_matches('0');
        return if unpadded.is_empty() { "0" } else { unpadded }.into();
    }
    // As spreadsheets and NumPy write whole numbers: `7.0`, `7.` or `7.00e+00`.
    if word.starts_with(|c: char| c.is_ascii_digit())
        && word.contains(['.', '+'])
        && let Ok(number) = word.parse::<f64>()
        && number == f64::from(number as u32)
    {
        return number.to_string().into();
    }
    printable(&word.nfkc().collect::<String>().to_lowercase()).into()
}

fn fold_all(words: &[String]) -> FxHashMap<String, Option<Token>> {
    let mut folded = FxHashMap::default();
    for (token, word) in (1..).map(Token::new).zip(words) {
        folded
            .entry(fold(word).into_owned())
            .and_modify(|twice| *twice = None)
            .or_insert(Some(token));
    }
    folded
}

/// The number that `word` is, however it is padded, and even as `7.0`.
pub(crate) fn whole_number(word: &str) -> Option<usize> {
    word.parse().or_else(|_| fold(word).parse()).ok()
}

/// Whether `word` is a usual way to write that nothing is there.
pub(crate) fn means_blank(word: &str) -> bool {
    ['_', '-', '–', '—'].into_iter().any(|line| word.chars().all(|c| c == line))
        || matches!(&*fold(word), "0" | "." | ".." | "·" | "x" | "*" | "null" | "none")
}

impl Labels {
    /// The distinct `words` as labels.
    pub(crate) fn new<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut words: Vec<&str> = words.filter(|&word| seen.insert(word)).collect();
        if words.iter().all(|word| word.parse::<u64>().is_ok()) {
            words.sort_by_key(|word| word.parse::<u64>().unwrap_or_default());
        }
        if (1..).zip(&words).all(|(number, &word): (usize, _)| word == number.to_string()) {
            return Self::Numbers(words.len());
        }
        let words: Vec<String> = words.into_iter().map(str::to_owned).collect();
        let exact = words.iter().cloned().zip((1..).map(Token::new)).collect();
        Self::Words { words, exact, folded: OnceLock::new() }
    }

    /// The number of distinct labels.
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Numbers(count) => *count,
            Self::Words { words, .. } => words.len(),
        }
    }

    /// Whether any label holds a `#`.
    pub(crate) fn has_hash_sign(&self) -> bool {
        matches!(self, Self::Words { words, .. } if words.iter().any(|word| word.contains('#')))
    }

    /// The label of `token`, or `_` for a blank.
    pub(crate) fn label(&self, token: Token) -> Cow<'_, str> {
        match self {
            _ if token.is_blank() => "_".into(),
            Self::Numbers(_) => token.index().to_string().into(),
            Self::Words { words, .. } => words[token.index() - 1].as_str().into(),
        }
    }

    /// The inverse of [`Self::label`].
    pub(crate) fn exact_token(&self, label: &str) -> Option<Token> {
        match self {
            _ if label == "_" => Some(Token::BLANK),
            Self::Numbers(count) => label
                .parse()
                .ok()
                .filter(|number: &usize| (1..=*count).contains(number))
                .map(Token::new),
            Self::Words { exact, .. } => exact.get(label).copied(),
        }
    }

    /// What `word` stands for on a board of this many `cells`. A token's own label wins over any
    /// spelling of the blank.
    pub(crate) fn token(&self, word: &str, cells: usize) -> Option<Token> {
        let number = || whole_number(word);
        let own = match self {
            Self::Numbers(count) => {
                number().filter(|number| (1..=*count).contains(number)).map(Token::new)
            }
            Self::Words { exact, .. } if exact.contains_key(word) => Some(exact[word]),
            Self::Words { words, folded, .. } => {
                match folded.get_or_init(|| fold_all(words)).get(&*fold(word)) {
                    // It could be either of two labels, so it is not taken for a blank either.
                    Some(None) => return None,
                    Some(&token) => token,
                    None => None,
                }
            }
        };
        own.or_else(|| (means_blank(word) || number() == Some(cells)).then_some(Token::BLANK))
    }
}
