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

use nalgebra::DVector;

use super::Program;
use super::algebra::{Factor, times, transposed_times};

/// The least slack at the start, for data of order one.
const START_SLACK: f64 = 0.3;
/// Where a variable starts if it cannot start at zero.
const START_OFFSET: f64 = 0.01;
/// Refinement is not needed while slack·price sums to more than this.
const ROUGH: f64 = 1e-3;
/// How far a step may go towards the nearest zero of a slack or a price.
const STEP_SHARE: f64 = 0.999;

/// One number for each of s, e, p and q.
type Parts = [DVector<f64>; 4];

pub(super) struct Iterate<'a> {
    program: &'a Program,
    point: DVector<f64>,
    slacks: Parts,
    prices: Parts,
    /// Ax − b.
    deviations: DVector<f64>,
    /// y.
    slopes: DVector<f64>,
    /// c + Aᵀy.
    gradient: DVector<f64>,
}

/// A change of the slacks and their prices. The point changes as p does.
struct Direction {
    slacks: Parts,
    prices: Parts,
}

/// What the two Newton steps of an iteration share.
struct Linearised {
    /// z(e) + curvature·e.
    stiffness: DVector<f64>,
    /// How much each slope changes with its deviation.
    weights: DVector<f64>,
    /// The same for the box.
    ridge: DVector<f64>,
    factor: Factor,
}

impl<'a> Iterate<'a> {
    pub(super) fn start(program: &'a Program) -> Self {
        let cost = program.cost;
        let price = 0.5 * (cost.inside + cost.outside);
        let product = START_SLACK * price;
        let point = program.lower.map(|lower| (lower + START_OFFSET).max(0.0));
        let deviations = program.deviations(&point);
        // Curvature raises the price of e, so e starts small enough to keep their product even.
        let most_outside = (product / cost.curvature).sqrt();
        let s = deviations.map(|d| d.max(0.0) + START_SLACK);
        let e = deviations.map(|d| (START_SLACK - d.min(0.0)).min(most_outside));
        let (p, q) = (&point - &program.lower, &program.upper - &point);
        let prices = [
            s.map(|_| price),
            e.map(|e| price + cost.curvature * e),
            p.map(|p| product / p),
            q.map(|q| product / q),
        ];
        Self::new(program, point, [s, e, p, q], prices)
    }

    fn new(program: &'a Program, point: DVector<f64>, slacks: Parts, prices: Parts) -> Self {
        let cost = program.cost;
        // Rounding must not push a slope beyond those that the cost takes.
        let slopes = prices[0].zip_map(&slacks[1], |price, e| {
            (cost.inside - price).max(-cost.outside - cost.curvature * e)
        });
        let deviations = program.deviations(&point);
        let gradient = transposed_times(&program.rows, &slopes) + &program.slopes;
        Self { program, point, slacks, prices, deviations, slopes, gradient }
    }

    pub(super) fn point(&self) -> &DVector<f64> {
        &self.point
    }

    pub(super) fn deviations(&self) -> &DVector<f64> {
        &self.deviations
    }

    pub(super) fn slopes(&self) -> &DVector<f64> {
        &self.slopes
    }

    pub(super) fn gradient(&self) -> &DVector<f64> {
        &self.gradient
    }

    /// Σ slack·price, which is the gap between the two bounds once all equations hold.
    pub(super) fn complementarity(&self) -> f64 {
        inner(&self.slacks, &self.prices)
    }

    /// Takes one predictor-corrector step, or returns `None` if the arithmetic has broken down.
    pub(super) fn step(&mut self) -> Option<()> {
        let system = self.linearise();
        let products = parts(|k| self.slacks[k].component_mul(&self.prices[k]));
        let predictor = self.direction(&system, &parts(|k| -&products[k]), false);

        let (slacks, prices) = self.moved(&predictor, 1.0);
        let now = self.complementarity();
        let count: usize = self.slacks.iter().map(DVector::len).sum();
        let target = (inner(&slacks, &prices) / now).powi(3) * now / count as f64;
        let wanted = parts(|k| {
            let (slack, price) = (&predictor.slacks[k], &predictor.prices[k]);
            products[k].zip_zip_map(slack, price, |now, slack, price| target - now - slack * price)
        });
        let (slacks, prices) =
            self.moved(&self.direction(&system, &wanted, now < ROUGH), STEP_SHARE);
        if !inner(&slacks, &prices).is_finite() {
            return None;
        }
        let point = (&self.program.lower + &slacks[2]).inf(&self.program.upper);
        *self = Self::new(self.program, point, slacks, prices);
        Some(())
    }

    fn linearise(&self) -> Linearised {
        let ([s, e, p, q], [zs, ze, zp, zq]) = (&self.slacks, &self.prices);
        let stiffness = ze + e * self.program.cost.curvature;
        let weights = s.component_div(zs).zip_zip_map(e, &stiffness, |s, e, z| z / (s * z + e));
        let ridge = zp.component_div(p) + zq.component_div(q);
        let factor = Factor::new(&self.program.rows, &weights, &ridge);
        Linearised { stiffness, weights, ridge, factor }
    }

    /// The Newton step that changes each product slack·price by `wanted`.
    ///
    /// Late in a run the weights span twenty orders of magnitude, and a plain solve leaves an error
    /// in c + Aᵀy that spoils the lower bound. `refine` solves once more, for that error.
    fn direction(&self, system: &Linearised, wanted: &Parts, refine: bool) -> Direction {
        let rows = &self.program.rows;
        let ([s, e, p, q], [zs, _, zp, zq], [ws, we, wp, wq]) =
            (&self.slacks, &self.prices, wanted);
        let shift =
            &self.deviations - s + e - ws.component_div(zs) + we.component_div(&system.stiffness);
        let right = wp.component_div(p) - wq.component_div(q) + zp - zq - &self.gradient;

        let mut dx = DVector::zeros(p.len());
        let mut dy = shift.component_mul(&system.weights);
        for _ in 0..=usize::from(refine) {
            let error = &right - transposed_times(rows, &dy) - system.ridge.component_mul(&dx);
            let correction = system.factor.solve(error);
            dy += times(rows, &correction).component_mul(&system.weights);
            dx += correction;
        }

        let ds = (s.component_mul(&dy) + ws).component_div(zs);
        let de = (we - e.component_mul(&dy)).component_div(&system.stiffness);
        let dze = &de * self.program.cost.curvature + &dy;
        let dzp = (wp - zp.component_mul(&dx)).component_div(p);
        let dzq = (wq + zq.component_mul(&dx)).component_div(q);
        Direction { slacks: [ds, de, dx.clone(), -dx], prices: [-dy, dze, dzp, dzq] }
    }

    /// Slacks and prices after a whole step, or after `share` of the way to the nearest zero.
    fn moved(&self, direction: &Direction, share: f64) -> (Parts, Parts) {
        let mut primal = step_length(&self.slacks, &direction.slacks, share);
        let mut dual = step_length(&self.prices, &direction.prices, share);
        if self.program.cost.curvature > 0.0 {
            // Curvature ties the price of e to e itself, so both must move alike.
            primal = primal.min(dual);
            dual = primal;
        }
        let along = |from: &Parts, by: &Parts, length: f64| {
            parts(|k| from[k].zip_map(&by[k], |from, by| from + length * by))
        };
        (
            along(&self.slacks, &direction.slacks, primal),
            along(&self.prices, &direction.prices, dual),
        )
    }
}

fn parts(part: impl FnMut(usize) -> DVector<f64>) -> Parts {
    std::array::from_fn(part)
}

fn inner(left: &Parts, right: &Parts) -> f64 {
    left.iter().zip(right).map(|(left, right)| left.dot(right)).sum()
}

fn step_length(values: &Parts, changes: &Parts, share: f64) -> f64 {
    let mut length = 1.0 / share;
    for (values, changes) in values.iter().zip(changes) {
        for (value, change) in values.as_slice().iter().zip(changes.as_slice()) {
            if value + length * change < 0.0 {
                length = -value / change;
            }
        }
    }
    share * length
}
