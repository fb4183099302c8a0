//! The engine's errors and remarks as Python's exceptions, warnings and log records.

use std::any::Any;

use movegraph::report::{Failure, NoAnswer, Remark};
use movegraph::{Error, Stop};
use pyo3::create_exception;
use pyo3::exceptions::{PyException, PyMemoryError, PyRuntimeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;
use serde_json::json;

create_exception!(
    movegraph._native,
    Halt,
    PyException,
    "A question has no answer. The arguments are its status and the reason."
);
create_exception!(
    movegraph,
    InputWarning,
    PyUserWarning,
    "The input may have been meant otherwise than it was read, or the answer falls short."
);

/// Why some work has no result. Unlike a `PyErr`, it can be made without the GIL.
#[derive(Debug)]
pub(crate) enum Fault {
    Input(Error),
    Halt(movegraph::Halt),
    /// The result would not fit in memory.
    TooLarge,
    /// A bug in the engine, or a refusal by the system.
    Internal(String),
}

impl Fault {
    /// The fault of a panic with this `cause`.
    pub(crate) fn of_panic(cause: Box<dyn Any + Send>) -> Self {
        let text = cause.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| cause.downcast_ref::<&str>().copied());
        Self::Internal(format!("the engine failed: {}", text.unwrap_or("a thread panicked")))
    }

    /// Its exception. A proof is qualified by `doubts`.
    pub(crate) fn raised(self, py: Python<'_>, doubts: &[String]) -> PyErr {
        match self {
            Self::Input(error) => value_error(py, &error),
            Self::Halt(halt) => {
                let NoAnswer { status, reason, .. } = NoAnswer::of(&halt, doubts);
                Halt::new_err((json!(status).as_str().map(str::to_owned), reason))
            }
            Self::TooLarge => PyMemoryError::new_err("the answer is too large for this machine"),
            Self::Internal(cause) => PyRuntimeError::new_err(cause),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<movegraph::Halt> for Fault {
    fn from(halt: movegraph::Halt) -> Self {
        Self::Halt(halt)
    }
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Self::Halt(stop.into())
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Input(error) => Self::Input(error),
            Failure::Halt(halt) => Self::Halt(halt),
        }
    }
}

/// A `ValueError` with the engine's message. A note points at the mistake, if that has a place.
pub(crate) fn value_error(py: Python<'_>, error: &Error) -> PyErr {
    let raised = PyValueError::new_err(error.to_string());
    if error.mistakes().iter().any(|mistake| mistake.span.is_some()) {
        // The message is whole without the note.
        let _ = raised.value(py).call_method1("add_note", (error.report(),));
    }
    raised
}

/// Has the package show `remark`: a doubt as a warning, and a note in the log.
pub(crate) fn show(py: Python<'_>, remark: Remark) -> PyResult<()> {
    let (function, text) = match remark {
        Remark::Note(text) | Remark::Stopped(text) => ("note", text),
        Remark::Doubt(text) | Remark::Warning(text) => ("warn", text),
    };
    py.import("movegraph._remarks")?.call_method1(function, (text,)).map(drop)
}
