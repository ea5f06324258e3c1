//! Both bounds of an output as linear functions of its weights.
//!
//! The product of a weight [a, b] and a unit [p, q] runs from the least to the greatest of ap, aq,
//! bp and bq. Which of them it is depends on the weight only through its signs:
//!
//! | weight    | 0 ≤ p    | q ≤ 0    | p < 0 < q                  |
//! | --------- | -------- | -------- | -------------------------- |
//! | 0 ≤ a     | [ap, bq] | [bp, aq] | [bp, bq]                   |
//! | a ≤ 0 ≤ b | [aq, bq] | [bp, ap] | [min(aq, bp), max(ap, bq)] |
//! | b ≤ 0     | [aq, bp] | [bq, ap] | [aq, ap]                   |
//!
//! So within a sign case both bounds are linear in a and b, but for the one cell with a minimum.
//! There we keep the products that are active under some reference weights. The true interval is
//! then at least as wide as the linear one, so inclusion is kept, but no optimum is proved.
//! Where p = q all three rows say the same, and the weight needs no cases.
//!
//! Each case is a cone spanned by two *generators*, and a weight is x₁g₁ + x₂g₂. That turns the
//! case's inequalities, and a ≤ b, into plain bounds on x.

use nalgebra::{DMatrix, DVector};

use crate::last_layer::{Ends, LOWER, OUTWARD, Output, UPPER};

/// A unit whose width, times the largest weight, is below this share of the targets' scale counts
/// as a point. Rounding makes every computed unit a little wide, even on point inputs.
const POINT_WIDTH: f64 = 1e-8;

/// The sign case of a weight [a, b].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    /// 0 ≤ a.
    Positive,
    /// a ≤ 0 ≤ b.
    Spanning,
    /// b ≤ 0.
    Negative,
    /// Any weight, on a unit that is a point.
    Free,
}

impl Sign {
    /// The case that each starting weight of an output is in.
    pub(crate) fn of_start(output: &Output, limit: f64) -> Vec<Self> {
        let sign = |(weight, &[a, b]): (usize, &Ends)| {
            let most = POINT_WIDTH * output.scale / (limit * output.steps[weight]);
            let thin = |[p, q]: [&[f64]; 2]| p.iter().zip(q).all(|(p, q)| q - p <= most);
            match output.unit(weight).is_none_or(thin) {
                true => Self::Free,
                false if a >= 0.0 => Self::Positive,
                false if b <= 0.0 => Self::Negative,
                false => Self::Spanning,
            }
        };
        output.start.iter().enumerate().map(sign).collect()
    }

    fn generators(self) -> [Ends; 2] {
        match self {
            Self::Positive => [[1.0, 1.0], [0.0, 1.0]],
            Self::Spanning => [[-1.0, 0.0], [0.0, 1.0]],
            Self::Negative => [[-1.0, -1.0], [-1.0, 0.0]],
            Self::Free => [[1.0, 1.0], [-1.0, 1.0]],
        }
    }

    /// A weight strictly inside the case, whose active products are those of `reference` wherever
    /// the case leaves them open.
    fn probe(self, [a, b]: Ends) -> Ends {
        match self {
            Self::Positive => [1.0, 2.0],
            Self::Negative => [-2.0, -1.0],
            Self::Spanning if a < b => {
                let share = (b / (b - a)).clamp(1e-6, 1.0 - 1e-6);
                [share - 1.0, share]
            }
            Self::Spanning | Self::Free => [-1.0, 1.0],
        }
    }
}

/// An output's deviations, over its scale, as Ax − b. There are two variables for each weight.
pub(crate) struct Design<'a> {
    pub(crate) output: &'a Output<'a>,
    signs: &'a [Sign],
    probes: Vec<Ends>,
}

impl<'a> Design<'a> {
    pub(crate) fn new(output: &'a Output<'a>, signs: &'a [Sign], reference: &[Ends]) -> Self {
        let probes =
            signs.iter().zip(reference).map(|(sign, &weight)| sign.probe(weight)).collect();
        Self { output, signs, probes }
    }

    /// Whether Ax − b are the true deviations throughout this sign case.
    pub(crate) fn is_exact(&self) -> bool {
        let straddles = |[p, q]: [&[f64]; 2]| p.iter().zip(q).any(|(&p, &q)| p < 0.0 && 0.0 < q);
        let mut signs = self.signs.iter().enumerate();
        !signs.any(|(weight, &sign)| {
            sign == Sign::Spanning && self.output.unit(weight).is_some_and(straddles)
        })
    }

    /// The least value of each variable, where the greatest is `limit`.
    pub(crate) fn lower_bounds(&self, limit: f64) -> DVector<f64> {
        let bounds = self
            .signs
            .iter()
            .flat_map(|&sign| [if sign == Sign::Free { -limit } else { 0.0 }, 0.0]);
        DVector::from_iterator(2 * self.signs.len(), bounds)
    }

    /// A and b for some of the deviations, given by their places in [`Output::deviations`].
    pub(crate) fn rows(&self, deviations: &[usize]) -> (DMatrix<f64>, DVector<f64>) {
        let output = self.output;
        let samples = output.samples();
        let place =
            |index: usize| if index < samples { (LOWER, index) } else { (UPPER, index - samples) };

        let mut rows = DMatrix::zeros(deviations.len(), 2 * self.signs.len());
        for (weight, (sign, &probe)) in self.signs.iter().zip(&self.probes).enumerate() {
            let (unit, step) = (output.unit(weight), output.steps[weight] / output.scale);
            let generators = sign.generators();
            for (row, &index) in deviations.iter().enumerate() {
                let (side, sample) = place(index);
                let (end, value) = active(
                    probe,
                    unit.map_or([1.0; 2], |unit| unit.map(|bounds| bounds[sample])),
                    side,
                );
                for (k, generator) in generators.iter().enumerate() {
                    rows[(row, 2 * weight + k)] = OUTWARD[side] * generator[end] * step * value;
                }
            }
        }
        let centre = output.origin(self.signs.len() - 1);
        let offsets = deviations.iter().map(|&index| {
            let (side, sample) = place(index);
            OUTWARD[side] * (output.targets[side][sample] - centre) / output.scale
        });
        (rows, DVector::from_iterator(deviations.len(), offsets))
    }

    /// The weights that the variables stand for.
    pub(crate) fn weights(&self, variables: &[f64]) -> Vec<Ends> {
        let weight = |(weight, (sign, x)): (usize, (&Sign, &[f64]))| {
            let [first, second] = sign.generators();
            let (origin, step) = (self.output.origin(weight), self.output.steps[weight]);
            [LOWER, UPPER].map(|end| origin + step * (x[0] * first[end] + x[1] * second[end]))
        };
        self.signs.iter().zip(variables.chunks_exact(2)).enumerate().map(weight).collect()
    }
}

/// The end of `weight` and the value of `unit` whose product is that `side` of `weight`·`unit`.
fn active(weight: Ends, unit: Ends, side: usize) -> (usize, f64) {
    let reach = |(end, value): (usize, f64)| OUTWARD[side] * weight[end] * value;
    let furthest = |end: usize| (end, unit[usize::from(OUTWARD[side] * weight[end] > 0.0)]);
    let (lower, upper) = (furthest(LOWER), furthest(UPPER));
    if reach(lower) > reach(upper) { lower } else { upper }
}
