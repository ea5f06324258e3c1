//! Split conformal calibration.
//!
//! If a new score is exchangeable with n held-out ones, the ⌈(n + 1)·level⌉-th smallest of them is
//! at least as large with probability `level` or more.

/// A level such as 0.9 is stored a hair too high, which must not cost a whole rank.
const ROUNDING: f64 = 1e-9;

/// The rank, from 1, of the score that keeps `level` among `count` scores. It is above `count` if
/// they are too few.
///
/// ```
/// use inn_model::conformal;
///
/// assert_eq!(conformal::rank(99, 0.9), 90);
/// assert_eq!(conformal::scores_needed(0.99), 99);
/// assert_eq!(conformal::quantile(&mut [4.0, 1.0, 3.0], 0.5), Some(3.0));
/// assert_eq!(conformal::quantile(&mut [4.0, 1.0, 3.0], 0.9), None);
/// ```
pub fn rank(count: usize, level: f64) -> usize {
    (((count as f64 + 1.0) * level - ROUNDING).ceil() as usize).max(1)
}

/// The fewest scores that can keep `level`: level ÷ (1 − level), rounded up.
pub fn scores_needed(level: f64) -> usize {
    (((level - ROUNDING) / (1.0 - level)).ceil() as usize).max(1)
}

/// The score of [`rank`], or none if there are too few. It reorders `scores`.
pub fn quantile(scores: &mut [f64], level: f64) -> Option<f64> {
    let rank = rank(scores.len(), level);
    (rank <= scores.len()).then(|| *scores.select_nth_unstable_by(rank - 1, f64::total_cmp).1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_are_those_of_exact_arithmetic() {
        for thousandths in 1..1000 {
            let level = thousandths as f64 / 1000.0;
            for count in 1..1100_usize {
                let rank = rank(count, level);
                assert_eq!(rank, ((count + 1) * thousandths).div_ceil(1000));
                assert_eq!(rank <= count, count >= scores_needed(level), "{count} at {level}");
            }
        }
    }
}
