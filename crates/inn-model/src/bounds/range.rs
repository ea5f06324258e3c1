//! The range of each output over a box.

use std::ops::ControlFlow;

use interval_core::Interval;

use super::goals::Goals;
use super::search::{Outcome, SearchProgress, search};
use crate::{Error, Network};

/// When [`Network::bounds`] stops.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Refinement {
    /// Stop when no bound is further than this from an output that is reached. Default 0.00001.
    pub tolerance: f64,
    /// Stop after this many boxes at the latest; time and memory grow with it. With 1, the whole
    /// box is bounded in one pass. Default 30,000.
    pub max_boxes: usize,
}

impl Default for Refinement {
    fn default() -> Self {
        Self { tolerance: 1e-5, max_boxes: 30_000 }
    }
}

/// What [`Network::bounds`] found.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Bounds {
    /// For each output, an interval guaranteed to hold every value that it takes on the box.
    pub outputs: Vec<Interval>,
    /// For each output, the hull of the predictions at the points tried. No amount of bisection can
    /// narrow `outputs` further than to this.
    pub reached: Vec<Interval>,
    /// The number of boxes that were bounded.
    pub boxes: usize,
    /// Whether `outputs` is within the tolerance of `reached`. It is a guarantee either way.
    pub converged: bool,
}

impl Network {
    /// Encloses each output over the whole box `inputs`, far more tightly than one
    /// [`predict`](Self::predict) does, by backward linear relaxation (CROWN) with outward rounding
    /// and by bisection. At worst, the boxes needed grow exponentially with the number of inputs
    /// that have width. It uses rayon's threads, and their number does not change the result.
    ///
    /// To learn whether an output keeps a limit, [`verify`](Self::verify) is much quicker.
    ///
    /// # Errors
    /// [`Error::Size`] for the wrong number of `inputs`; [`Error::Unbounded`] if one is not finite;
    /// [`Error::Setting`] unless the tolerance is positive and finite.
    pub fn bounds(&self, inputs: &[Interval], settings: Refinement) -> Result<Bounds, Error> {
        self.bounds_with(inputs, settings, |_| ControlFlow::Continue(()))
    }

    /// [`bounds`](Self::bounds) with a callback that can watch and cancel. The bounds that a
    /// cancelled search returns are guaranteed too.
    ///
    /// # Errors
    /// As [`bounds`](Self::bounds).
    pub fn bounds_with(
        &self,
        inputs: &[Interval],
        Refinement { tolerance, max_boxes }: Refinement,
        watch: impl FnMut(SearchProgress) -> ControlFlow<()>,
    ) -> Result<Bounds, Error> {
        Error::check_positive("the tolerance", tolerance)?;
        let goals = Goals::ranges(self.outputs(), tolerance);
        let Outcome { peaks, reached, boxes, .. } = search(self, inputs, goals, max_boxes, watch)?;
        let outputs = peaks.chunks_exact(2).map(|peaks| Interval::new(-peaks[0], peaks[1]));
        let outputs = outputs.collect::<Result<Vec<_>, _>>()?;
        let converged = outputs.iter().zip(&reached).all(|(a, &b)| a.hausdorff(b) <= tolerance);
        Ok(Bounds { outputs, reached, boxes, converged })
    }
}
