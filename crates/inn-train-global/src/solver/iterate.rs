//! One primal-dual point, and the step to the next.
//!
//! A deviation is split into its part inside and its part outside, aᵀx − b = s − e, and a variable
//! into its distances p = x − lower and q = upper − x. These four *slacks* stay positive, and each
//! has a positive *price* z. With y the slope of the cost at each deviation, an optimum has
//!
//! ```text
//! z(s) = inside − y      z(e) = outside + curvature·e + y      z(p) − z(q) = c + Aᵀy
//! ```
//!
//! and slack·price = 0 throughout. Newton's method aims each product at a small target instead.
//! Eliminating all but x leaves normal equations with one row for each variable.

use std::iter::zip;

use nalgebra::DVector;

use super::algebra::{Factor, times, transposed_times};
use super::program::Program;

/// The least slack at the start, for data of order one.
const START_SLACK: f64 = 0.1;
/// Where a variable starts if it cannot start at zero.
const START_OFFSET: f64 = 0.01;
/// How far a step may go towards the nearest zero of a slack or a price.
const STEP_SHARE: f64 = 0.999;
/// A corrector is kept if it takes Σ slack·price below this share of what it was.
const LEAST_FALL: f64 = 0.9;

pub(super) struct Iterate<'a> {
    program: &'a Program,
    pub(super) point: DVector<f64>,
    /// Ax − b.
    pub(super) deviations: DVector<f64>,
    /// y.
    pub(super) slopes: DVector<f64>,
    /// c + Aᵀy.
    pub(super) gradient: DVector<f64>,
    pairs: Pairs,
}

/// Slacks and their prices, or a change of them. Each holds every s, then every e, p and q.
struct Pairs {
    slacks: DVector<f64>,
    prices: DVector<f64>,
}

/// What the two Newton steps of an iteration share.
struct Linearised {
    /// The reciprocals of z(s), z(e) + curvature·e, p and q.
    reciprocals: Vec<f64>,
    /// Those, times s, e, z(p) and z(q).
    ratios: Vec<f64>,
    /// How much each slope changes with its deviation.
    weights: DVector<f64>,
    /// The same for the box.
    ridge: DVector<f64>,
    factor: Factor,
}

impl<'a> Iterate<'a> {
    pub(super) fn start(program: &'a Program) -> Self {
        let cost = program.cost;
        // Prices fall fast but rise slowly, so they start as high as curvature could take them.
        let price = 0.5 * (cost.inside + cost.outside + cost.curvature * START_SLACK);
        let product = START_SLACK * price;
        let point = program.lower.map(|lower| (lower + START_OFFSET).max(0.0));
        let deviations = program.deviations(&point);
        let most_outside = if cost.curvature > 0.0 { START_SLACK } else { f64::INFINITY };

        let s = deviations.iter().map(|d| (d.max(0.0) + START_SLACK, price));
        let e = deviations.iter().map(|d| (START_SLACK - d.min(0.0)).min(most_outside));
        let (p, q) = (&point - &program.lower, &program.upper - &point);
        let (slacks, prices): (Vec<f64>, Vec<f64>) = s
            .chain(e.map(|e| (e, price)))
            .chain(p.iter().chain(&q).map(|&distance| (distance, product / distance)))
            .unzip();
        Self::new(program, Pairs { slacks: slacks.into(), prices: prices.into() })
    }

    fn new(program: &'a Program, pairs: Pairs) -> Self {
        let cost = program.cost;
        let ([_, e, p, _], [zs, ..]) = pairs.parts(program);
        let point = vector(
            zip(p, zip(&program.lower, &program.upper))
                .map(|(p, (lower, upper))| upper.min(lower + p)),
        );
        // Rounding must not push a slope beyond those that the cost takes.
        let slopes = vector(
            zip(zs, e).map(|(zs, e)| (cost.inside - zs).max(-cost.outside - cost.curvature * e)),
        );
        let gradient = transposed_times(&program.rows, &slopes) + &program.slopes;
        Self { program, deviations: program.deviations(&point), point, slopes, gradient, pairs }
    }

    /// Σ slack·price, which is the gap between the two bounds once all equations hold.
    pub(super) fn complementarity(&self) -> f64 {
        self.pairs.sum()
    }

    /// Takes one predictor-corrector step, or returns `None` if the arithmetic has broken down.
    pub(super) fn step(self) -> Option<Self> {
        let system = self.linearise();
        let now = self.complementarity();
        let (slacks, prices) = (self.pairs.slacks.as_slice(), self.pairs.prices.as_slice());
        // The changes that take every product to this share of their present mean.
        let towards = |share: f64| -> Vec<f64> {
            let target = share * now / slacks.len() as f64;
            zip(slacks, prices).map(|(slack, price)| target - slack * price).collect()
        };
        let take = |wanted| self.moved(self.direction(&system, wanted, true), STEP_SHARE);

        // The further the predictor gets, the lower the corrector aims.
        let predictor = self.direction(&system, towards(0.0), false);
        let second_order = predictor.slacks.component_mul(&predictor.prices);
        let mut wanted = towards((self.moved(predictor, 1.0).sum() / now).powi(3));
        zip(&mut wanted, second_order.as_slice()).for_each(|(wanted, error)| *wanted -= error);
        let mut next = take(wanted);
        if next.sum() > LEAST_FALL * now {
            // Such a corrector can lead round in circles. A plain step restores the balance.
            next = take(towards(0.5));
        }
        next.sum().is_finite().then(|| Self::new(self.program, next))
    }

    fn linearise(&self) -> Linearised {
        let program = self.program;
        let ([s, e, p, q], [zs, ze, zp, zq]) = self.pairs.parts(program);
        let mut reciprocals = [zs, ze, p, q].concat();
        zip(&mut reciprocals[e.len()..], e).for_each(|(ze, e)| *ze += program.cost.curvature * e);
        reciprocals.iter_mut().for_each(|value| *value = value.recip());
        let mut ratios = [s, e, zp, zq].concat();
        zip(&mut ratios, &reciprocals).for_each(|(ratio, reciprocal)| *ratio *= reciprocal);

        let [rs, re, rp, rq] = parts(&ratios, program);
        let weights = vector(zip(rs, re).map(|(rs, re)| (rs + re).recip()));
        let ridge = vector(zip(rp, rq).map(|(rp, rq)| rp + rq));
        let factor = Factor::new(&program.rows, &weights, &ridge);
        Linearised { reciprocals, ratios, weights, ridge, factor }
    }

    /// The Newton step that changes each product slack·price by `wanted`.
    ///
    /// Late in a run the weights span twenty orders of magnitude, and a plain solve leaves an error
    /// in c + Aᵀy that spoils the lower bound. `refine` solves once more, for that error.
    fn direction(&self, system: &Linearised, mut wanted: Vec<f64>, refine: bool) -> Pairs {
        let program = self.program;
        zip(&mut wanted, &system.reciprocals)
            .for_each(|(wanted, reciprocal)| *wanted *= reciprocal);
        let ([s, e, ..], [.., zp, zq]) = self.pairs.parts(program);
        let ([ws, we, wp, wq], [rs, re, rp, rq]) =
            (parts(&wanted, program), parts(&system.ratios, program));
        let (deviations, weights) = (self.deviations.as_slice(), system.weights.as_slice());

        let mut dx = DVector::zeros(zp.len());
        let mut dy = vector(
            (0..s.len()).map(|i| weights[i] * (deviations[i] - s[i] + e[i] - ws[i] + we[i])),
        );
        for _ in 0..=usize::from(refine) {
            let mut error = transposed_times(&program.rows, &dy);
            for (j, error) in error.iter_mut().enumerate() {
                *error = wp[j] - wq[j] + zp[j]
                    - zq[j]
                    - self.gradient[j]
                    - system.ridge[j] * dx[j]
                    - *error;
            }
            let correction = system.factor.solve(error);
            let change = times(&program.rows, &correction);
            zip(dy.as_mut_slice(), zip(weights, change.as_slice()))
                .for_each(|(dy, (w, d))| *dy += w * d);
            dx += correction;
        }

        let (dx, dy) = (dx.as_slice(), dy.as_slice());
        let (mut slacks, mut prices) =
            (Vec::with_capacity(wanted.len()), Vec::with_capacity(wanted.len()));
        slacks.extend(zip(ws, zip(rs, dy)).map(|(w, (r, dy))| w + r * dy));
        slacks.extend(zip(we, zip(re, dy)).map(|(w, (r, dy))| w - r * dy));
        prices.extend(dy.iter().map(|dy| -dy));
        prices
            .extend(zip(&slacks[dy.len()..], dy).map(|(de, dy)| program.cost.curvature * de + dy));
        slacks.extend(dx.iter().copied().chain(dx.iter().map(|dx| -dx)));
        prices.extend(zip(wp, zip(rp, dx)).map(|(w, (r, dx))| w - r * dx));
        prices.extend(zip(wq, zip(rq, dx)).map(|(w, (r, dx))| w + r * dx));
        Pairs { slacks: slacks.into(), prices: prices.into() }
    }

    /// Slacks and prices after a whole step, or after `share` of the way to the nearest zero.
    fn moved(&self, mut step: Pairs, share: f64) -> Pairs {
        let mut primal = step_length(&self.pairs.slacks, &step.slacks, share);
        let mut dual = step_length(&self.pairs.prices, &step.prices, share);
        if self.program.cost.curvature > 0.0 {
            // Curvature ties the price of e to e itself, so both must move alike.
            primal = primal.min(dual);
            dual = primal;
        }
        let along = |step: &mut DVector<f64>, from: &DVector<f64>, length: f64| {
            zip(step.as_mut_slice(), from.as_slice())
                .for_each(|(step, from)| *step = from + length * *step);
        };
        along(&mut step.slacks, &self.pairs.slacks, primal);
        along(&mut step.prices, &self.pairs.prices, dual);
        step
    }
}

impl Pairs {
    /// Σ slack·price.
    fn sum(&self) -> f64 {
        self.slacks.dot(&self.prices)
    }

    fn parts(&self, program: &Program) -> ([&[f64]; 4], [&[f64]; 4]) {
        (parts(self.slacks.as_slice(), program), parts(self.prices.as_slice(), program))
    }
}

/// The numbers that belong to s, e, p and q.
fn parts<'a>(values: &'a [f64], program: &Program) -> [&'a [f64]; 4] {
    let (rows, variables) = program.rows.shape();
    let (of_rows, of_box) = values.split_at(2 * rows);
    [&of_rows[..rows], &of_rows[rows..], &of_box[..variables], &of_box[variables..]]
}

fn vector(values: impl Iterator<Item = f64>) -> DVector<f64> {
    DVector::from_vec(values.collect())
}

fn step_length(values: &DVector<f64>, changes: &DVector<f64>, share: f64) -> f64 {
    let mut length = 1.0 / share;
    for (value, change) in zip(values.as_slice(), changes.as_slice()) {
        if value + length * change < 0.0 {
            length = -value / change;
        }
    }
    share * length
}
