//! The date where the user is.

use movegraph::Result;
use movegraph::levels::Date;
use time::OffsetDateTime;

/// Today in the system's time zone, or in UTC if the system does not tell that.
pub(crate) fn today() -> Result<Date> {
    let now = OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc());
    Date::new(now.year(), now.month().into(), now.day())
}
