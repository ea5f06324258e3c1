//! Whether an output keeps a limit on a whole box.

use std::ops::ControlFlow;

use interval_core::Interval;

use super::goals::Goals;
use super::search::{SearchProgress, search};
use crate::{Error, Network, Rule, SettingError};

/// A claim about one output, counted from 0, at every point of a box.
///
/// To compare outputs, as for a classifier's margin, append a linear layer that subtracts them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Property {
    /// The output is never above the limit.
    AtMost {
        /// Which output.
        output: usize,
        /// The greatest value allowed.
        #[cfg_attr(feature = "serde", serde(with = "interval_core::exact_f64"))]
        limit: f64,
    },
    /// The output is never below the limit.
    AtLeast {
        /// Which output.
        output: usize,
        /// The least value allowed.
        #[cfg_attr(feature = "serde", serde(with = "interval_core::exact_f64"))]
        limit: f64,
    },
}

/// The answer to whether a [`Property`] holds, for the network in exact arithmetic.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Verdict {
    /// It holds at every point of the box, for every choice of interval weights.
    Proved,
    /// It fails at a point of the box, for every choice of interval weights.
    Refuted {
        /// The point.
        #[cfg_attr(feature = "serde", serde(with = "interval_core::exact_f64::vec"))]
        inputs: Vec<f64>,
        /// The enclosure of the output there, which is wholly beyond the limit.
        output: Interval,
    },
    /// The budget was spent or the search was cancelled. It is also the answer if the output comes
    /// within rounding of the limit, or passes it for only some choices of interval weights.
    Unknown {
        /// The property is proved with this as its limit.
        #[cfg_attr(feature = "serde", serde(with = "interval_core::exact_f64"))]
        bound: f64,
        /// The furthest towards the limit, or past it, that the prediction at a point went.
        #[cfg_attr(feature = "serde", serde(with = "interval_core::exact_f64"))]
        reached: f64,
    },
}

/// What [`Network::verify`] found.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Verification {
    /// The answer.
    pub verdict: Verdict,
    /// The number of boxes that were bounded.
    pub boxes: usize,
}

impl Network {
    /// Proves `property` on the whole box `inputs`, or finds a counterexample, within `max_boxes`.
    ///
    /// It searches as [`bounds`](Self::bounds) does, but drops every part of the box that keeps the
    /// limit. It allocates only as its queue doubles, and not for each box.
    ///
    /// ```
    /// use inn_model::nalgebra::DMatrix;
    /// use inn_model::{Activation, Interval, Layer, Network, Property, Verdict};
    ///
    /// // |x| = relu(x) + relu(−x)
    /// let network = Network::new(vec![
    ///     Layer::real(DMatrix::from_row_slice(2, 2, &[1.0, -1.0, 0.0, 0.0]), Activation::Relu)?,
    ///     Layer::real(DMatrix::from_row_slice(3, 1, &[1.0, 1.0, 0.0]), Activation::Linear)?,
    /// ])?;
    /// let inputs = [Interval::new(-2.0, 1.0)?];
    /// let at_most = |limit| network.verify(&inputs, Property::AtMost { output: 0, limit }, 1000);
    /// assert_eq!(at_most(2.1)?.verdict, Verdict::Proved);
    /// assert!(matches!(at_most(1.9)?.verdict, Verdict::Refuted { inputs, .. } if inputs == [-2.0]));
    /// # Ok::<(), inn_model::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Size`] for the wrong number of `inputs`; [`Error::Unbounded`] if one is not finite;
    /// [`Error::Setting`] if there is no such output or the limit is not finite.
    pub fn verify(
        &self,
        inputs: &[Interval],
        property: Property,
        max_boxes: usize,
    ) -> Result<Verification, Error> {
        self.verify_with(inputs, property, max_boxes, |_| ControlFlow::Continue(()))
    }

    /// [`verify`](Self::verify) with a callback that can watch and cancel.
    ///
    /// # Errors
    /// As [`verify`](Self::verify).
    pub fn verify_with(
        &self,
        inputs: &[Interval],
        property: Property,
        max_boxes: usize,
        watch: impl FnMut(SearchProgress) -> ControlFlow<()>,
    ) -> Result<Verification, Error> {
        let (output, limit, sign) = match property {
            Property::AtMost { output, limit } => (output, limit, 1.0),
            Property::AtLeast { output, limit } => (output, limit, -1.0),
        };
        let rule = "below the number of outputs";
        SettingError::unless(output < self.outputs(), "the output's index", rule, output as f64)?;
        Rule::Finite.check("the limit", limit)?;

        let goal = 2 * output + usize::from(sign > 0.0);
        let goals = Goals::limit(self.outputs(), goal, sign * limit);
        let found = search(self, inputs, goals, max_boxes, watch)?;
        let verdict = match found.counterexample {
            Some((inputs, output)) => Verdict::Refuted { inputs, output },
            None if found.peaks[goal] <= sign * limit => Verdict::Proved,
            None => Verdict::Unknown {
                bound: sign * found.peaks[goal],
                reached: sign * (sign * found.reached[output]).upper(),
            },
        };
        Ok(Verification { verdict, boxes: found.boxes })
    }
}
