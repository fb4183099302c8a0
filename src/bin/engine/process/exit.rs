//! How a command ends: its exit code, and what it says when it has no result.

use std::io::{self, ErrorKind};

use movegraph::report::{self, NoAnswer, Status};
use movegraph::{Error, Halt, Stop};

use super::{output, progress};

/// How a command ends. Of several, a batch reports the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Done,
    Impossible,
    GaveUp,
    BadInput,
}

impl Exit {
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Impossible => 1,
            Self::BadInput => 2,
            Self::GaveUp => 3,
        }
    }
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved | Status::Found | Status::Counted => Self::Done,
            Status::Impossible | Status::Wrong => Self::Impossible,
            Status::GaveUp => Self::GaveUp,
            Status::Invalid => Self::BadInput,
        }
    }
}

/// Why a command has no result to print.
#[derive(Debug)]
pub(crate) enum Failure {
    Input(Error),
    Output(io::Error),
    Halt(Halt),
}

pub(crate) type CommandResult = Result<Exit, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl From<report::Failure> for Failure {
    fn from(failure: report::Failure) -> Self {
        match failure {
            report::Failure::Input(error) => Self::Input(error),
            report::Failure::Halt(halt) => Self::Halt(halt),
        }
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Halt(stop.into())
    }
}

/// Tells why there is no result, if there is none: on stderr, or under `--json` as a status. A proof
/// comes with any `doubts` about the input.
pub(crate) fn conclude(result: CommandResult, doubts: &[String]) -> Exit {
    progress::clear();
    let (exit, message) = match result {
        Ok(exit) => return exit,
        // Whoever was reading has what they wanted.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => return Exit::Done,
        Err(Failure::Output(error)) => {
            (Exit::BadInput, format!("error: cannot write the output: {error}"))
        }
        Err(Failure::Input(error)) => (Exit::BadInput, error.report()),
        Err(Failure::Halt(halt)) => {
            let report = NoAnswer::of(&halt, doubts);
            let exit = Exit::from(report.status);
            if output::is_json() {
                let printed = output::print_json(&report);
                return conclude(printed.map(|()| exit).map_err(Failure::Output), doubts);
            }
            let heading = if exit == Exit::GaveUp { "gave up" } else { "impossible" };
            (exit, format!("{heading}: {}", report.reason))
        }
    };
    output::remark(&message);
    exit
}
