//! A model that keeps no rows, as a file of format 1 holds it.

use std::any::Any;
use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};

use interval_core::Interval;

use super::incoming::Incoming;
use super::outlook::Target;
use super::settings::Forecaster;
use crate::two_stage::RecursiveModel;
use crate::{Calendar, Error, Prediction, Row, Time};

/// A fitted state that can be moved on and forecast from, but not fitted again. The format that
/// stores it implements this, so that the models need not know the files.
pub(crate) trait Frozen:
    Any + Debug + Display + Send + Sync + UnwindSafe + RefUnwindSafe
{
    /// The settings of its fit. It knows no other level, and no longer horizon.
    fn settings(&self) -> &Forecaster;

    fn calendar(&self) -> &Calendar;

    fn last_time(&self) -> Time;

    /// The number of rows that it has seen.
    fn rows(&self) -> usize;

    /// The ranges of its last few rows, oldest first.
    fn newest_ranges(&self) -> Vec<Interval>;

    /// Its networks, if it is one of the paper's methods.
    fn recursive(&self) -> Option<&RecursiveModel>;

    /// Forecasts the calendar's next rows, which are within its horizon.
    fn predict(&self, targets: &[Target]) -> Result<Vec<Prediction>, Error>;

    /// Takes in a row that has passed [`check_row`](super::incoming::check_row).
    fn push(&mut self, row: &Row) -> Result<(), Error>;

    /// Takes in the known covariates' values ahead of rows that it has taken in.
    fn take_known(&mut self, incoming: &Incoming<'_>);

    fn boxed(&self) -> Box<dyn Frozen>;
}

impl Clone for Box<dyn Frozen> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}
