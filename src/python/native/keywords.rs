//! The keywords of one call, which are the command's flags. This is to Python what clap is to the command.

use std::ops::RangeInclusive;

use movegraph::report::{Text, TourOptions};
use movegraph::words::listed;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBool, PyDict};

/// The greatest level, distance or number of days that a keyword takes, as in the command.
pub(crate) const LARGE: usize = u32::MAX as usize;

/// The keywords that are not `None` and have not been taken yet.
pub(crate) struct Keywords<'py>(Vec<(PyBackedStr, Bound<'py, PyAny>)>);

/// The error for a keyword whose `value` is not what is `wanted`.
pub(crate) fn bad_value(name: &str, value: &Bound<'_, PyAny>, wanted: &str) -> PyErr {
    let shown = value.repr().map_or_else(|_| "that".to_owned(), |shown| shown.to_string());
    PyValueError::new_err(format!("{name} cannot be {shown:.60}; give {wanted}"))
}

/// `text` from the caller, which messages never take for the name of a missing file.
pub(crate) fn given_text(text: String) -> Text {
    Text { name: Some("<text>".to_owned()), text }
}

impl<'py> Keywords<'py> {
    pub(crate) fn new(keywords: &Bound<'py, PyDict>) -> PyResult<Self> {
        let given = keywords.iter().filter(|(_, value)| !value.is_none());
        given.map(|(name, value)| Ok((name.extract()?, value))).collect::<PyResult<_>>().map(Self)
    }

    /// Checks that every keyword has been taken.
    pub(crate) fn finish(self) -> PyResult<()> {
        self.0.first().map_or(Ok(()), |(name, _)| {
            Err(PyTypeError::new_err(format!("got an unexpected keyword argument '{name}'")))
        })
    }

    /// Whether the keyword is given, and is not `False`.
    pub(crate) fn has(&self, name: &str) -> bool {
        let is_false = |value: &Bound<'py, PyAny>| value.is(PyBool::new(value.py(), false));
        self.0.iter().any(|(own, value)| own == name && !is_false(value))
    }

    /// Checks that none of `names` is given together with any of the `others`.
    pub(crate) fn conflict(&self, names: &[&str], others: &[&str]) -> PyResult<()> {
        let [name, other] = [names, others].map(|list| list.iter().find(|name| self.has(name)));
        name.zip(other).map_or(Ok(()), |(name, other)| {
            Err(PyValueError::new_err(format!("{name} cannot be used with {other}; leave one out")))
        })
    }

    /// Checks that none of `names` is given without one of those that they `need`.
    pub(crate) fn require(&self, names: &[&str], need: &[&str]) -> PyResult<()> {
        match names.iter().find(|name| self.has(name)) {
            Some(name) if !need.iter().any(|needed| self.has(needed)) => {
                let need = need.join(" or ");
                Err(PyValueError::new_err(format!("{name} has no effect without {need}")))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn take(&mut self, name: &str) -> Option<Bound<'py, PyAny>> {
        let index = self.0.iter().position(|(own, _)| own == name)?;
        Some(self.0.remove(index).1)
    }

    /// What `read` makes of the keyword. If that is nothing, the error says what is `wanted`.
    pub(crate) fn read<T>(
        &mut self,
        name: &str,
        wanted: impl FnOnce() -> String,
        read: impl FnOnce(&Bound<'py, PyAny>) -> Option<T>,
    ) -> PyResult<Option<T>> {
        let Some(value) = self.take(name) else { return Ok(None) };
        read(&value).map(Some).ok_or_else(|| bad_value(name, &value, &wanted()))
    }

    pub(crate) fn number(
        &mut self,
        name: &str,
        range: RangeInclusive<usize>,
    ) -> PyResult<Option<usize>> {
        let wanted = || format!("a whole number from {} to {}", range.start(), range.end());
        self.read(name, wanted, |value| value.extract().ok().filter(|it| range.contains(it)))
    }

    pub(crate) fn seed(&mut self) -> PyResult<Option<u64>> {
        let wanted = || "a whole number from 0 to 2**64 - 1".to_owned();
        self.read("seed", wanted, |value| value.extract().ok())
    }

    pub(crate) fn boolean(&mut self, name: &str) -> PyResult<Option<bool>> {
        self.read(name, || "True or False".to_owned(), |value| value.extract().ok())
    }

    /// A flag that takes no value.
    pub(crate) fn switch(&mut self, name: &str) -> PyResult<bool> {
        Ok(self.boolean(name)?.unwrap_or(false))
    }

    pub(crate) fn string(&mut self, name: &str) -> PyResult<Option<String>> {
        self.read(name, || "text".to_owned(), |value| value.extract().ok())
    }

    pub(crate) fn text(&mut self, name: &str) -> PyResult<Option<Text>> {
        Ok(self.string(name)?.map(given_text))
    }

    /// The one of `choices` that the keyword names, in any letter case.
    pub(crate) fn choice<T: Copy>(
        &mut self,
        name: &str,
        choices: &[(&str, T)],
    ) -> PyResult<Option<T>> {
        let names = || choices.iter().map(|(own, _)| format!("'{own}'"));
        self.read(
            name,
            || format!("one of {}", listed(names())),
            |value| {
                let asked: PyBackedStr = value.extract().ok()?;
                Some(choices.iter().find(|(own, _)| own.eq_ignore_ascii_case(&asked))?.1)
            },
        )
    }

    /// `start`, `end` and `closed`.
    pub(crate) fn ends(&mut self) -> PyResult<TourOptions> {
        let mut options = TourOptions::default();
        options.start = self.string("start")?;
        options.end = self.string("end")?;
        options.closed = self.boolean("closed")?;
        Ok(options)
    }

    /// The same with `given` and `waypoints`.
    pub(crate) fn tour(&mut self) -> PyResult<TourOptions> {
        self.conflict(&["waypoints"], &["given", "start", "end"])?;
        let mut options = self.ends()?;
        options.given = self.text("given")?;
        options.waypoints = self.text("waypoints")?;
        Ok(options)
    }
}
