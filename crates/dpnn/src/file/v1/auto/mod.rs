//! What the default forecaster of release 0.1 needs to forecast and to take in rows.
//!
//! It sees a series in one or two *views*: as it is, and in logarithms.
//!
//! 1. The expected range is a mix of *members*, weighted by their recent errors: four ridge
//!    regressions for each view and step, perhaps a small network, and five simple forecasts.
//! 2. A dual-parametric network for each view gives the margin around it, which is mixed with the
//!    hulls of recent ranges.
//! 3. Each step widens its margin after a miss and narrows it otherwise, which steers the rate
//!    towards the level.

mod calibration;
mod evaluator;
mod expected;
mod gauge;
mod hidden;
mod history;
mod holidays;
mod inputs;
mod layout;
mod linear;
mod margin;
mod mixture;
mod record;
mod running;
mod state;
mod units;

pub(super) use record::AutoRecord;
pub(super) use state::Auto;
