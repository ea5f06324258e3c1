//! Ridge regression on samples that come one at a time.

/// Weighted least squares from running sums, solved again as they grow.
///
/// Weight i is drawn towards 0 as if by `priors[i]` typical samples, times the share of the
/// targets' squares that the last solution left unexplained. That is a normal prior with the noise
/// estimated, so a noiseless relation is fitted exactly, and no input needs scaling.
///
/// There is one weight for each prior, and no bias: give an input that is always 1 for that. Inputs
/// beyond their number are ignored, and those that are lacking count as 0. A sample that is not
/// finite makes the weights NaN.
///
/// ```
/// let mut ridge = inn_train_bp::RunningRidge::new(vec![1.0, 1.0], 10);
/// for x in (0..50).map(f64::from) {
///     ridge.add(&[1.0, x], 3.0 + 2.0 * x, 1.0);
/// }
/// assert!((ridge.predict(&[1.0, 100.0]) - 203.0).abs() < 1e-3);
/// ```
#[derive(Clone, Debug)]
pub struct RunningRidge {
    priors: Vec<f64>,
    /// The number of leading inputs that have the target's unit.
    commensurate: usize,
    /// Σ w·z·zᵀ, where z is the inputs followed by the target. It is the upper triangle in blocks
    /// of four by four, and each block row by row.
    sums: Vec<Block>,
    /// The newest z, padded with zeros.
    sample: Vec<Lanes>,
    weights: Vec<f64>,
    unexplained: f64,
    samples: usize,
    parts: usize,
    due: usize,
}

const LANES: usize = 4;
type Lanes = [f64; LANES];
type Block = [Lanes; LANES];

/// The most samples between two solutions.
const LONGEST_WAIT: usize = 128;
/// An input in the target's unit is penalised as if its squares held this share of the target's too.
const TARGET_SHARE: f64 = 0.7;
/// Keeps the equations positive definite through rounding.
const JITTER: f64 = 1e-10;

impl RunningRidge {
    /// A regression with no samples, whose weights are 0. It is solved at the third sample, and
    /// then whenever their number has grown by one part in `parts`, or by 128. A negative prior
    /// counts as 0.
    pub fn new(mut priors: Vec<f64>, parts: usize) -> Self {
        priors.iter_mut().for_each(|prior| *prior = prior.max(0.0));
        let parts = parts.max(1);
        let (blocks, weights) = ((priors.len() + 1).div_ceil(LANES), vec![0.0; priors.len()]);
        let (sums, sample) = (vec![Block::default(); triangle(blocks)], vec![[0.0; LANES]; blocks]);
        Self {
            priors,
            commensurate: 0,
            sums,
            sample,
            weights,
            unexplained: 1.0,
            samples: 0,
            parts,
            due: 3,
        }
    }

    /// Says that the first `count` inputs have the target's unit. One that has so far been far smaller
    /// than the target then gets no huge weight, which would explode when the input grows.
    #[must_use]
    pub fn with_commensurate(self, count: usize) -> Self {
        Self { commensurate: count, ..self }
    }

    /// Adds a sample with this `weight`, and solves again if that is due.
    pub fn add(&mut self, inputs: &[f64], target: f64, weight: f64) {
        let sample = self.sample.as_flattened_mut();
        let (size, given) = (self.weights.len(), inputs.len().min(self.weights.len()));
        sample[..given].copy_from_slice(&inputs[..given]);
        sample[given..size].fill(0.0);
        sample[size] = target;
        add_square(&mut self.sums, weight, &self.sample);
        self.samples += 1;
        if self.samples >= self.due {
            self.due = self.samples + (1 + self.samples / self.parts).min(LONGEST_WAIT);
            self.solve();
        }
    }

    /// The target that the last solution expects.
    #[inline]
    pub fn predict(&self, inputs: &[f64]) -> f64 {
        dot(&self.weights, inputs)
    }

    /// The share of the targets' squares that the last solution leaves, allowing for its degrees of
    /// freedom. It is 1 where the inputs explain nothing.
    pub fn unexplained(&self) -> f64 {
        self.unexplained
    }

    /// The weights of the last solution.
    #[inline]
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// Symmetric Gaussian elimination, which is Cholesky's without the roots. The target's column
    /// is the right-hand side, and its own pivot ends as the penalised sum of squared residuals.
    fn solve(&mut self) {
        let (size, blocks, samples) = (self.weights.len(), self.sample.len(), self.samples as f64);
        let from = |row: usize| self.sums.len() - triangle(blocks - row / LANES);
        let diagonal = |sums: &[Block], row: usize| sums[from(row)][row % LANES][row % LANES];
        let (mut left, mut rows) = (self.sums.clone(), vec![[0.0; LANES]; size * blocks]);
        let (total, mut freedom, mut penalties) =
            (diagonal(&self.sums, size), 0.0, vec![0.0; size]);
        for (pivot, row) in rows.chunks_exact_mut(blocks).enumerate() {
            let (square, residual) = (diagonal(&self.sums, pivot), diagonal(&left, pivot).max(0.0));
            if square <= f64::MIN_POSITIVE / JITTER {
                continue;
            }
            let typical =
                if pivot < self.commensurate { square + TARGET_SHARE * total } else { square };
            let penalty = typical * (self.priors[pivot] * self.unexplained / samples + JITTER);
            penalties[pivot] = penalty;
            let inverse = 1.0 / (residual + penalty);
            freedom += residual * inverse;
            let (row, rest) = (&mut row[pivot / LANES..], &mut left[from(pivot)..]);
            row.iter_mut().zip(&*rest).for_each(|(lanes, block)| *lanes = block[pivot % LANES]);
            row[0][..=pivot % LANES].fill(0.0);
            add_square(rest, -inverse, row);
            row.as_flattened_mut().iter_mut().for_each(|value| *value *= inverse);
        }
        for (pivot, row) in rows.chunks_exact(blocks).enumerate().rev() {
            let row = row.as_flattened();
            self.weights[pivot] = row[size] - dot(&self.weights[pivot + 1..], &row[pivot + 1..]);
        }
        let paid =
            penalties.iter().zip(&self.weights).map(|(penalty, weight)| penalty * weight * weight);
        let residual = (diagonal(&left, size) - paid.sum::<f64>()).max(0.0);
        if total > 0.0 {
            self.unexplained = (residual / total * samples / (samples - freedom).max(1.0)).min(1.0);
        }
    }
}

const fn triangle(side: usize) -> usize {
    side * (side + 1) / 2
}

/// `sums += factor·z·zᵀ`. Each lane is its own sum, so the bits do not depend on the processor.
fn add_square(sums: &mut [Block], factor: f64, z: &[Lanes]) {
    pulp::Arch::new().dispatch(
        #[inline(always)]
        || {
            let mut sums = sums.iter_mut();
            for (first, left) in z.iter().enumerate() {
                let left = left.map(|value| factor * value);
                for (right, block) in z[first..].iter().zip(&mut sums) {
                    let (right, mut sum) = (*right, *block);
                    for row in 0..LANES {
                        for lane in 0..LANES {
                            sum[row][lane] += left[row] * right[lane];
                        }
                    }
                    *block = sum;
                }
            }
        },
    );
}

/// The dot product, as far as both reach.
#[inline]
fn dot(left: &[f64], right: &[f64]) -> f64 {
    let length = left.len().min(right.len());
    let ((left, left_rest), (right, right_rest)) =
        (left[..length].as_chunks::<LANES>(), right[..length].as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (left, right) in left.iter().zip(right) {
        (0..LANES).for_each(|lane| sums[lane] += left[lane] * right[lane]);
    }
    let sum = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    left_rest.iter().zip(right_rest).fold(sum, |sum, (left, right)| sum + left * right)
}
