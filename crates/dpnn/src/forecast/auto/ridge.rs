//! Ridge regression on samples that come one at a time.

/// Weighted least squares from running sums, solved again as they grow.
///
/// Weight i is drawn towards 0 as if by `priors[i]` typical samples, times the share of the
/// targets' squares that the last solution left unexplained. That is a normal prior with the noise
/// estimated, so a noiseless relation is fitted exactly, and no input needs scaling.
#[derive(Clone, Debug)]
pub(super) struct RunningRidge {
    priors: Vec<f64>,
    /// Σ w·z·zᵀ, where z is the inputs followed by the target. It is the upper triangle in blocks
    /// of four by four, and each block row by row.
    sums: Vec<Block>,
    /// The newest z, padded with zeros.
    sample: Vec<Lanes>,
    weights: Vec<f64>,
    unexplained: f64,
    samples: usize,
    /// The samples grow by one part in this many between solutions.
    parts: usize,
    due: usize,
}

const LANES: usize = 4;
type Lanes = [f64; LANES];
type Block = [Lanes; LANES];

/// The most samples between two solutions.
const LONGEST_WAIT: usize = 128;
/// Keeps the equations positive definite through rounding.
const JITTER: f64 = 1e-10;

impl RunningRidge {
    pub(super) fn new(priors: Vec<f64>, parts: usize) -> Self {
        let (blocks, weights) = ((priors.len() + 1).div_ceil(LANES), vec![0.0; priors.len()]);
        let (sums, sample) = (vec![Block::default(); triangle(blocks)], vec![[0.0; LANES]; blocks]);
        Self { priors, sums, sample, weights, unexplained: 1.0, samples: 0, parts, due: 3 }
    }

    pub(super) fn add(&mut self, inputs: &[f64], target: f64, weight: f64) {
        let sample = self.sample.as_flattened_mut();
        sample[..inputs.len()].copy_from_slice(inputs);
        sample[inputs.len()] = target;
        add_square(&mut self.sums, weight, &self.sample);
        self.samples += 1;
        if self.samples >= self.due {
            self.due = self.samples + (1 + self.samples / self.parts).min(LONGEST_WAIT);
            self.solve();
        }
    }

    pub(super) fn predict(&self, inputs: &[f64]) -> f64 {
        dot(&self.weights, inputs)
    }

    pub(super) fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// Symmetric Gaussian elimination, which is Cholesky's without the roots. The target's column
    /// is the right-hand side, and its own pivot ends as the penalised sum of squared residuals.
    fn solve(&mut self) {
        let (size, blocks, samples) = (self.weights.len(), self.sample.len(), self.samples as f64);
        let from = |row: usize| self.sums.len() - triangle(blocks - row / LANES);
        let diagonal = |sums: &[Block], row: usize| sums[from(row)][row % LANES][row % LANES];
        let (mut left, mut rows) = (self.sums.clone(), vec![[0.0; LANES]; size * blocks]);
        let mut freedom = 0.0;
        for (pivot, row) in rows.chunks_exact_mut(blocks).enumerate() {
            let (square, residual) = (diagonal(&self.sums, pivot), diagonal(&left, pivot).max(0.0));
            if square <= f64::MIN_POSITIVE / JITTER {
                continue;
            }
            let penalty = square * (self.priors[pivot] * self.unexplained / samples + JITTER);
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
        let (total, residual) = (diagonal(&self.sums, size), diagonal(&left, size).max(0.0));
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
pub(super) fn dot(left: &[f64], right: &[f64]) -> f64 {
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
