//! The convex cost of a deviation.

/// What a deviation d costs: `inside`·d if d ≥ 0, else `outside`·|d| + `curvature`·d²/2.
///
/// No coefficient is negative, so the cost is convex and least at zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub(crate) inside: f64,
    pub(crate) outside: f64,
    pub(crate) curvature: f64,
}

impl Cost {
    /// The cost in (3.6): d, or d²/`tolerance` for a target that sticks out.
    pub(crate) fn inclusion(tolerance: f64) -> Self {
        Self { inside: 1.0, outside: 0.0, curvature: 2.0 / tolerance }
    }

    /// The quantile loss that leaves (1 − `level`)/2 of the targets out on each side.
    pub(crate) fn quantile(level: f64) -> Self {
        let share = 0.5 * (1.0 - level);
        Self { inside: share, outside: 1.0 - share, curvature: 0.0 }
    }

    /// The cost of one deviation.
    pub(crate) fn of(self, deviation: f64) -> f64 {
        if deviation >= 0.0 {
            self.inside * deviation
        } else {
            (0.5 * self.curvature * deviation - self.outside) * deviation
        }
    }

    /// The greatest value of `slope`·d − cost(d), for a slope that the cost takes somewhere.
    pub(crate) fn conjugate(self, slope: f64) -> f64 {
        let excess = slope + self.outside;
        if excess < 0.0 && self.curvature > 0.0 {
            0.5 * excess * excess / self.curvature
        } else {
            0.0
        }
    }
}
