//! The activations on intervals. All rounding is `interval-core`'s.

use interval_core::{Batch, Error, Interval, IntervalMatrix};

use super::Activation;

impl Activation {
    /// Encloses the activation's values over each entry of `sums`, which has one row for each
    /// sample and one column for each unit. The bounds are the exact range's, but for rounding.
    pub fn enclose(self, sums: &IntervalMatrix) -> IntervalMatrix {
        let mut batch = Batch::from(sums);
        self.enclose_batch(&mut batch, &mut Vec::new());
        IntervalMatrix::from(&batch)
    }

    /// The smallest interval that holds every value.
    pub fn range(self) -> Interval {
        match self {
            Self::Linear => Interval::ENTIRE,
            Self::Tanh | Self::SaturatingSymmetric => Interval::UNIT.hull(-Interval::UNIT),
            Self::Relu => Interval::ENTIRE.abs(),
            _ => Interval::UNIT,
        }
    }

    /// [`enclose`](Self::enclose) in place; softmax keeps its partial sums in `spare`.
    #[inline]
    pub(crate) fn enclose_batch(self, sums: &mut Batch, spare: &mut Vec<Interval>) {
        match self {
            Self::Tanh => sums.tanh_mut(),
            Self::Logistic => sums.logistic_mut(),
            Self::SaturatingSymmetric => sums.map_mut(|x| x.clamp(-1.0, 1.0)),
            Self::Saturating => sums.map_mut(|x| x.clamp(0.0, 1.0)),
            Self::Gaussian => {
                sums.square_mut();
                sums.map_mut(|x| -x);
                sums.exp_mut();
                sums.map_mut(|x| x.clamp(0.0, 1.0));
            }
            Self::Triangular => sums.map_mut(|x| (Interval::ONE - x.abs()).clamp(0.0, 1.0)),
            Self::Step => sums.map_mut(step),
            Self::Linear => {}
            Self::Relu => sums.map_mut(|x| x.max(Interval::ZERO)),
            Self::Softmax => softmax(sums, spare),
        }
    }

    /// The chain rule on intervals: turns a gradient by the `values` into one by the `sums`.
    pub(crate) fn pull_back(
        self,
        sums: &Batch,
        values: &Batch,
        gradient: &mut Batch,
    ) -> Result<(), Error> {
        if self == Self::Softmax {
            // The Jacobian is diag(a) − aaᵀ, so the result is a(g − Σ ag).
            let mut weighted = Batch::default();
            gradient.mul_to(values, &mut weighted)?;
            let totals = row_sums(&weighted);
            let mut totals = totals.iter().cycle();
            gradient.map_mut(|g| totals.next().map_or(g, |&total| g - total));
        }
        let (mut factors, mut sums) = (values.clone(), sums.iter());
        factors.map_mut(|value| sums.next().map_or(value, |sum| self.slope_range(sum, value)));
        gradient.clone().mul_to(&factors, gradient)
    }

    /// Holds every slope between two points of `x`, where the activation has the values `a`.
    #[inline]
    fn slope_range(self, x: Interval, a: Interval) -> Interval {
        let meets = |part: Interval| !x.disjoint(part);
        let flat_outside = |part: Interval| only_if(!x.subset(part), Interval::ZERO);
        match self {
            Self::Tanh => 1.0 - a.square(),
            Self::Logistic => 0.25 - (a - 0.5).square(),
            Self::SaturatingSymmetric | Self::Saturating | Self::Relu => {
                only_if(meets(self.range()), Interval::ONE).hull(flat_outside(self.range()))
            }
            Self::Gaussian => -2.0 * x * a,
            Self::Triangular => only_if(meets(-Interval::UNIT), Interval::ONE)
                .hull(only_if(meets(Interval::UNIT), -Interval::ONE))
                .hull(flat_outside(Self::Tanh.range())),
            Self::Step if a.is_point() => Interval::ZERO,
            Self::Step => Interval::ENTIRE,
            Self::Linear => Interval::ONE,
            Self::Softmax => a,
        }
    }
}

/// The sum of each row.
pub(crate) fn row_sums(batch: &Batch) -> Vec<Interval> {
    (0..batch.shape().0).map(|row| (0..).map_while(|column| batch.get(row, column)).sum()).collect()
}

#[inline]
fn only_if(condition: bool, x: Interval) -> Interval {
    if condition { x } else { Interval::EMPTY }
}

#[inline]
fn step(x: Interval) -> Interval {
    only_if(x.lower() < 0.0, Interval::ZERO).hull(only_if(x.upper() >= 0.0, Interval::ONE))
}

/// Writes unit i's output as 1 / (1 + Σ_{j≠i} eⱼ / eᵢ). Each sum appears once there, so interval
/// arithmetic gives the exact range: least with the unit's own sum low and the others high.
fn softmax(sums: &mut Batch, spare: &mut Vec<Interval>) {
    let (rows, len) = (sums.shape().0, sums.len());
    if len == 0 {
        return;
    }
    // Shifting a row by any one number changes nothing; by its largest, nothing overflows.
    spare.clear();
    spare.resize(rows, Interval::ZERO);
    for (row, shift) in spare.iter_mut().enumerate() {
        let entries = (0..).map_while(|unit| sums.get(row, unit));
        let largest = entries.fold(f64::NEG_INFINITY, |largest, x| largest.max(x.upper()));
        *shift = Interval::point(largest).unwrap_or_default();
    }
    let mut shifts = spare.iter().cycle();
    sums.map_mut(|x| shifts.next().map_or(x, |&shift| x - shift));
    sums.exp_mut();

    // Taking eᵢ off a total would cancel, so the units after it and before it are summed apart.
    spare.clear();
    spare.extend(sums.iter().skip(rows));
    spare.resize(len + rows, Interval::ZERO);
    let (after, before) = spare.split_at_mut(len);
    for index in (0..len - rows).rev() {
        after[index] += after[index + rows];
    }
    let mut places = (0..rows).cycle().zip(after);
    sums.map_mut(|own| {
        let Some((row, after)) = places.next() else { return own };
        let others = before[row] + *after;
        before[row] += own;
        Interval::ONE / (Interval::ONE + others / own)
    });
}
