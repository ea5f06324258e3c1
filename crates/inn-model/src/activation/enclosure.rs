//! The activations on intervals. All rounding is `interval-core`'s.

use interval_core::{Batch, Interval, IntervalMatrix};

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
