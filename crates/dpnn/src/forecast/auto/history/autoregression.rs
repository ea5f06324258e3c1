//! Autoregressions for one step, which are fed their own forecasts to go further.

use inn_train_bp::RunningRidge;

use super::super::running::{follow, larger, smaller};

const LAGS: usize = 13;
const TERMS: usize = 14;

/// How the next change depends on the last values.
#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    /// For swings and smooth curves: a constant, the last value, and the last twelve changes.
    Linear,
    /// For chaotic maps and thresholds: a polynomial in the last three values.
    Polynomial,
}

#[derive(Clone, Debug)]
pub(crate) struct Autoregression {
    form: Form,
    ridge: RunningRidge,
    /// The newest values first.
    values: [f64; LAGS],
    rows: usize,
    path: Vec<f64>,
    /// The recent mean absolute error at step 1.
    pub(crate) error: f64,
}

impl Form {
    #[inline(always)]
    fn terms(self, [a, b, c, d, e, f, g, h, i, j, k, l, m]: [f64; LAGS]) -> [f64; TERMS] {
        match self {
            Self::Linear => [
                1.0,
                a,
                a - b,
                b - c,
                c - d,
                d - e,
                e - f,
                f - g,
                g - h,
                h - i,
                i - j,
                j - k,
                k - l,
                l - m,
            ],
            Self::Polynomial => {
                let (aa, bb) = (a * a, b * b);
                [1.0, a, b, c, aa, a * b, bb, aa * a, aa * b, aa * aa, a * bb, bb * b, a * c, c * c]
            }
        }
    }

    fn priors(self) -> [f64; TERMS] {
        match self {
            Self::Linear => {
                [0.5, 0.5, 2.0, 3.0, 5.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0]
            }
            Self::Polynomial => {
                [0.1, 0.1, 1.0, 2.0, 1.0, 3.0, 3.0, 3.0, 6.0, 6.0, 12.0, 12.0, 12.0, 12.0]
            }
        }
    }

    /// The values that it reads, and the most steps that it is iterated. Later ones repeat the last.
    fn lags_and_reach(self) -> (usize, usize) {
        match self {
            Self::Linear => (LAGS, 32),
            Self::Polynomial => (3, 8),
        }
    }
}

impl Autoregression {
    pub(super) fn new(form: Form, horizon: usize) -> Self {
        let ridge = RunningRidge::new(form.priors().to_vec(), 12);
        let path = vec![0.0; horizon.min(form.lags_and_reach().1)];
        Self { form, ridge, values: [0.0; LAGS], rows: 0, path, error: 0.0 }
    }

    /// Takes a value. It teaches only if it `follows` the last one without a gap.
    pub(super) fn push(&mut self, value: f64, follows: bool) {
        if follows && self.rows >= self.form.lags_and_reach().0 {
            let (terms, change) = (self.form.terms(self.values), value - self.values[0]);
            let gain = if self.error > 0.0 { 0.22 } else { 1.0 };
            follow(&mut self.error, (change - self.ridge.predict(&terms)).abs(), gain);
            self.ridge.add(&terms, change, 1.0);
        }
        self.rows += 1;
        self.values = after(self.values, value);
    }

    /// Forecasts from the newest value, within half their span of the extremes so far.
    pub(super) fn iterate(&mut self, [least, most]: [f64; 2]) {
        let (mut values, room) = (self.values, (most - least) / 2.0);
        let weights = &self.ridge.weights()[..TERMS];
        for next in &mut self.path {
            // The oldest terms come first, as they need not wait for the last step.
            let terms = self.form.terms(values);
            let change: f64 = (0..TERMS).rev().map(|term| weights[term] * terms[term]).sum();
            *next = smaller(larger(values[0] + change, least - room), most + room);
            values = after(values, *next);
        }
    }

    pub(crate) fn forecast(&self, step: usize) -> f64 {
        self.path[step.min(self.path.len()) - 1]
    }
}

/// The lags once `newest` has come, in a form that stays in registers.
fn after([a, b, c, d, e, f, g, h, i, j, k, l, _]: [f64; LAGS], newest: f64) -> [f64; LAGS] {
    [newest, a, b, c, d, e, f, g, h, i, j, k, l]
}
