//! What the user should know of how their input was taken. It goes to stderr as it comes up.

use std::sync::Mutex;

use movegraph::host::threads::lock;
use movegraph::text::Reading;

use crate::output;

/// The doubts about the input so far.
static DOUBTS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// The value of `reading`, once its remarks are shown.
pub(crate) fn show<T>(reading: Reading<T>) -> T {
    reading.notes.iter().for_each(|text: &String| note(text));
    reading.warnings.iter().for_each(|text: &String| warn(text));
    lock(&DOUBTS).extend(reading.warnings);
    reading.value
}

pub(crate) fn note(text: &str) {
    output::remark(&format!("note: {text}"));
}

pub(crate) fn warn(text: &str) {
    output::remark(&format!("warning: {text}"));
}

/// Warns of each of `flags` that is given, since it can have no effect on `subject`.
///
/// A new flag that cannot apply is refused instead. These were accepted by a release, and scripts
/// may pass them.
pub(crate) fn no_effect(subject: &str, flags: &[(&str, bool)]) {
    for (flag, _) in flags.iter().filter(|&&(_, is_given)| is_given) {
        warn(&format!("{flag} has no effect on {subject}"));
    }
}

/// Why the input may have been meant otherwise than it was read.
pub(crate) fn doubts() -> Vec<String> {
    lock(&DOUBTS).clone()
}

/// Forgets the doubts, for input that is read anew.
pub(crate) fn forget() {
    lock(&DOUBTS).clear();
}

/// A proof that there is no answer, with any doubts about the question.
pub(crate) fn qualified(proof: &str) -> String {
    let doubts = doubts().into_iter().filter(|doubt: &String| !proof.contains(doubt));
    doubts.fold(proof.to_owned(), |text: String, doubt: String| text + "; but " + &doubt)
}
