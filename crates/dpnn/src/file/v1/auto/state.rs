//! Forecasting from the stored state, and moving it on by a row.
//!
//! A forecast is a function of a [`Span`]: what its origin's entry recorded, and what is known
//! ahead of its target. So no forecast is stored. When a row comes, each forecast of it is made
//! again from the log, scored, and learnt from.

use std::fmt;

use interval_core::Interval;

use super::calibration::{Draft, next_widening};
use super::evaluator::Evaluator;
use super::expected::{Expected, HULLS, PLAIN, hull_margins};
use super::gauge::{Gauge, foresee_errors, observe_errors, outward_error};
use super::hidden::Hidden;
use super::history::{Entry, History, MAX_VIEWS, Span};
use super::layout::Layout;
use super::linear::{Linear, Noise};
use super::margin::Margin;
use super::mixture::{Memory, Mixture};
use super::running::{OUTWARD, Pair};
use super::units::Situation;
use crate::forecast::ForecastError;
use crate::{Calendar, Row, Time};

/// The linear members are solved again after this many rows, or after the horizon if that is longer.
pub(super) const REFRESH: usize = 8;
/// The expected range mixes by a short memory and a long one, and the margin by one between.
pub(super) const EXPECTED_MEMORIES: [Memory; 2] =
    [Memory { half_life: 25.0, sharpness: 18.0 }, Memory { half_life: 500.0, sharpness: 40.0 }];
pub(super) const MARGIN_MEMORIES: [Memory; 1] = [Memory { half_life: 100.0, sharpness: 12.0 }];

#[derive(Clone, Debug)]
pub(crate) struct Auto {
    pub(super) layout: Layout,
    /// Its log holds the last `horizon` rows.
    pub(super) history: History,
    /// For each view.
    pub(super) noises: Vec<Noise>,
    /// By step, then view.
    pub(super) linears: Vec<Linear>,
    /// Rows since the linear members were last solved.
    pub(super) age: usize,
    pub(super) hidden: Hidden,
    pub(super) expected_mixture: Mixture,
    /// For each view.
    pub(super) gauges: Vec<Gauge>,
    pub(super) margins: Vec<Margin>,
    pub(super) margin_mixture: Mixture,
}

impl Auto {
    /// The expected range and the enclosure at each of `times`, from the known covariates' `future`.
    pub(crate) fn forecast(
        &self,
        calendar: &Calendar,
        times: &[Time],
        future: &[Vec<f64>],
    ) -> Result<Vec<[[f64; 2]; 2]>, ForecastError> {
        let origin = &self.history.log[self.layout.horizon - 1];
        let mut evaluator = Evaluator::default();
        let forecast = |(index, &time): (usize, &Time)| {
            let target = self.ahead(calendar, time, future.iter().map(|values| values[index]));
            let span = Span { origin, between: &[], target: &target, step: index + 1 };
            let mut members = Vec::new();
            for view in 0..self.views() {
                let linear = &self.linears[index * self.views() + view];
                let changes = linear.changes(&self.layout, view, span, false, &mut evaluator)?;
                members.extend(linear.ranges(&self.layout, view, span, |output| changes[output]));
            }
            let (expected, margins) = self.complete(span, &mut members, &mut evaluator)?;
            let margin = draft(span, &margins, &self.gauges[0]).widened(origin.widenings[index]);
            let range = expected.in_view[0];
            Ok([range, range + margin.component_mul(&OUTWARD)]
                .map(|bounds| (bounds * self.layout.unit).into()))
        };
        times.iter().enumerate().map(forecast).collect()
    }

    /// Learns from each forecast of `row`, and makes it the origin.
    pub(crate) fn push(&mut self, calendar: &Calendar, row: &Row) -> Result<(), ForecastError> {
        let (horizon, views) = (self.layout.horizon, self.views());
        let mut entry = self.ahead(calendar, row.time, row.known.iter().chain(&row.past).copied());
        self.history.observe(&self.layout, &mut entry, row.time, self.layout.scaled(row.range));

        let mut evaluator = Evaluator::default();
        let (mut members, mut nearest) = (Vec::new(), Vec::new());
        let mut widenings = self.history.log[horizon - 1].widenings.clone();
        for (widening, step) in widenings.iter_mut().zip(1..) {
            let span = Span::to(&entry, &self.history.log, step);
            members.clear();
            for (view, linear) in self.linears[(step - 1) * views..][..views].iter_mut().enumerate()
            {
                let changes = linear.changes(
                    &self.layout,
                    view,
                    span,
                    step > self.age + 1,
                    &mut evaluator,
                )?;
                members.extend(linear.ranges(&self.layout, view, span, |output| changes[output]));
                linear.learn(view, span, &self.noises[view], &evaluator.inputs, &changes);
            }
            let (expected, margins) = self.complete(span, &mut members, &mut evaluator)?;
            let errors = outward_error(&entry, &expected, 0);
            charge_expected(&mut self.expected_mixture, span, &members, self.history.seen);
            charge_margins(&mut self.margin_mixture, &self.layout, step, &margins, errors);
            let missed = draft(span, &margins, &self.gauges[0]).miss(errors)
                > span.origin.widenings[step - 1];
            *widening = next_widening(*widening, missed, self.layout.level, step);
            nearest.extend((step <= 2).then_some(expected));
        }

        observe_errors(
            &mut self.gauges,
            &self.history.log[horizon - 1],
            &mut entry,
            &nearest,
            self.history.seen,
        );
        entry.expected_weights = self.expected_mixture.close_row(&EXPECTED_MEMORIES);
        entry.margin_weights = self.margin_mixture.close_row(&MARGIN_MEMORIES);
        entry.widenings = widenings;
        self.history.log.remove(0);
        self.history.log.push(entry);
        self.age += 1;
        if self.age >= REFRESH.max(horizon) {
            self.linears.iter_mut().for_each(Linear::refresh);
            self.age = 0;
        }
        Ok(())
    }

    /// The last ranges that it has seen, oldest first.
    pub(crate) fn newest_ranges(&self) -> Vec<Interval> {
        let bounds = self.history.window.0.iter().rev().map(|range| range * self.layout.unit);
        bounds.filter_map(|bounds| Interval::new(bounds.x, bounds.y).ok()).collect()
    }

    fn views(&self) -> usize {
        self.layout.transforms.len()
    }

    fn ahead(
        &self,
        calendar: &Calendar,
        time: Time,
        covariates: impl Iterator<Item = f64>,
    ) -> Entry {
        let mut entry = self.history.ahead(&self.layout, calendar, time, covariates);
        foresee_errors(&self.gauges, &mut entry);
        entry
    }

    /// Adds the other members to the linear ones, and returns their mix and the margins around it.
    fn complete(
        &self,
        span: Span<'_>,
        members: &mut Vec<Pair>,
        evaluator: &mut Evaluator,
    ) -> Result<(Expected, Vec<Pair>), ForecastError> {
        if !self.hidden.networks.is_empty() {
            members.push(self.hidden.range(&self.layout, span, evaluator)?.unwrap_or(members[0]));
        }
        let expected = Expected::mix(&self.layout, span, members);
        let mut margins = Vec::with_capacity(MAX_VIEWS + HULLS);
        for (view, margin) in self.margins.iter().enumerate() {
            margins.push(margin.one(
                &self.layout,
                Situation::new(&self.gauges, view, span, &expected),
                evaluator,
            )?);
        }
        margins.extend(hull_margins(span, &expected));
        Ok((expected, margins))
    }
}

impl fmt::Display for Auto {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Layout { level, ref cycles, yearly, .. } = self.layout;
        let cycles = cycles.iter().map(|cycle| format!("{cycle} rows"));
        let seasons: Vec<_> = cycles.chain(yearly.then(|| "yearly".to_owned())).collect();
        let seasons = if seasons.is_empty() { "none".to_owned() } else { seasons.join(" and ") };
        write!(f, "auto at level {level}, seasons: {seasons}")?;
        if self.views() > 1 {
            f.write_str(", with logarithms")?;
        }
        if !self.hidden.networks.is_empty() {
            write!(f, ", hidden units up to step {}", self.hidden.networks.len())?;
        }
        Ok(())
    }
}

/// The hulls often win by luck, so their losses count this much more.
const HULL_HANDICAP: f64 = 1.05;
/// After this many rows, the fitted members' losses count double.
const FLATTERING_ROWS: f64 = 28.0;
/// Mixes the margins by their roots, so that a small weight on a huge one does little harm.
fn draft(span: Span<'_>, margins: &[Pair], gauge: &Gauge) -> Draft {
    let mut roots = [Pair::zeros(); MAX_VIEWS + HULLS];
    roots.iter_mut().zip(margins).for_each(|(root, margin)| *root = margin.map(f64::sqrt));
    let root = Mixture::mix(&span.origin.margin_weights, span.step, &roots[..margins.len()]);
    Draft::new(root.component_mul(&root), gauge.size(&span.origin.errors[0]))
}

/// Charges each member its absolute error. After `seen` rows the fitted ones pay extra, as a few
/// held-out errors flatter the penalties that they have chosen.
fn charge_expected(mixture: &mut Mixture, span: Span<'_>, members: &[Pair], seen: f64) {
    let handicap = |member: usize| {
        if member + PLAIN < members.len() { 1.0 + (FLATTERING_ROWS / seen).powi(2) } else { 1.0 }
    };
    let losses = members
        .iter()
        .enumerate()
        .map(|(member, range)| (range - span.target.range).abs() * handicap(member));
    mixture.charge(span.step, losses);
}

/// Charges each margin its quantile loss.
fn charge_margins(
    mixture: &mut Mixture,
    layout: &Layout,
    step: usize,
    margins: &[Pair],
    errors: Pair,
) {
    let share = layout.side_share();
    let loss = |(member, margin): (usize, &Pair)| {
        let handicap = if member < layout.transforms.len() { 1.0 } else { HULL_HANDICAP };
        (errors - margin).map(|beyond| (share * beyond).max((share - 1.0) * beyond)) * handicap
    };
    mixture.charge(step, margins.iter().enumerate().map(loss));
}
