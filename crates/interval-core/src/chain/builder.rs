//! The chain, and how it is built up.

use super::kernel::Substitution;
use super::planes::Planes;
use super::relaxation::{Line, Relaxation};
use super::stage::Stage;
use crate::affine::{Centred, UNDERFLOW};
use crate::simd::{AlignedBuffer, Level, sum_error};
use crate::{Affine, Error, Interval};

/// Rigorous linear bounds on a composition of affine maps and functions of one variable.
///
/// Interval arithmetic forgets that two values depend on the same input. A chain remembers: each
/// function is held between two lines, and a sum is bounded by substituting those lines and the maps
/// back to the inputs. The bounds hold in exact arithmetic, for every choice of the maps' weights.
///
/// [`start`](Self::start) it on a box. Then [`push`](Self::push) a map, [`bound`](Self::bound) any
/// of its sums, [`relax`](Self::relax) the functions of them, and push the next. A chain that is
/// started again reuses its memory, and every processor gives the same numbers.
///
/// ```
/// use interval_core::nalgebra::DMatrix;
/// use interval_core::{Affine, Chain, Interval, IntervalMatrix, Line, Relaxation};
///
/// // x² − x on [0, 1], where interval arithmetic gives [−1, 1].
/// let copy = Affine::linear(&IntervalMatrix::from_points(DMatrix::from_element(1, 2, 1.0))?);
/// let subtract = Affine::linear(&IntervalMatrix::from_points(DMatrix::from_vec(2, 1, vec![1.0, -1.0]))?);
/// let (chord, tangent) = (Line { slope: 1.0, intercept: 0.0 }, Line { slope: 1.0, intercept: -0.25 });
/// let square = Relaxation { lower: tangent, upper: chord, range: Interval::UNIT };
/// let same = Relaxation { lower: chord, ..square };
///
/// let mut chain = Chain::default();
/// chain.start(&[Interval::UNIT]);
/// chain.push(&copy)?;
/// chain.relax(&[square, same])?;
/// chain.push(&subtract)?;
/// let range = chain.bound(&[0])?.ranges().next();
/// assert!(range.is_some_and(|range| (range + 0.125).mag() < 0.125 + 1e-13));
/// # Ok::<(), interval_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Chain<'a> {
    maps: Vec<&'a Centred>,
    /// What each map reads: first the inputs, then the values of the map before. Any further stages
    /// are spare memory.
    stages: Vec<Stage>,
    /// How many stages are filled: as many as there are maps, or one more once the last is relaxed.
    filled: usize,
    input_magnitudes: Vec<f64>,
    /// The magnitudes of the newest stage's values.
    magnitudes: Vec<f64>,
    /// The slacks of the newest map's sums.
    slacks: Vec<f64>,
    /// Where the inputs begin among the newest map's operands, if it reads them a second time.
    links: Option<usize>,
    tiles: [AlignedBuffer; 2],
    planes: Planes,
}

impl<'a> Chain<'a> {
    /// Forgets all maps, and takes `inputs` as the box.
    pub fn start(&mut self, inputs: &[Interval]) {
        self.maps.clear();
        (self.filled, self.links) = (0, None);
        // An input is a value between two constant lines.
        let (stage, error) =
            (next_stage(&mut self.stages, &mut self.filled), sum_error(inputs.len()));
        stage.clear(UNDERFLOW);
        for (index, &x) in inputs.iter().enumerate() {
            stage.push(index, Relaxation::constant(x), 0.0, 0.0, error);
        }
        self.input_magnitudes.clear();
        self.input_magnitudes.extend(inputs.iter().map(|x| x.mag()));
        self.magnitudes.clone_from(&self.input_magnitudes);
    }

    /// Appends a map that reads the newest values, which at first are the inputs. The last map of
    /// several may have further rows, to read the inputs again after those values.
    ///
    /// # Errors
    /// [`Error::Order`] unless it follows `start` or `relax`; [`Error::Shape`] if the map has the
    /// wrong number of rows.
    pub fn push(&mut self, map: &'a Affine) -> Result<(), Error> {
        if self.filled != self.maps.len() + 1 {
            return Err(Error::Order { call: "push", after: "`start` or `relax`" });
        }
        let (map, values) = (map.centred(), self.magnitudes.len());
        let (operands, sums) = map.shape;
        if self.filled > 1 && operands == values + self.input_magnitudes.len() && operands > values
        {
            self.links = Some(values);
            self.magnitudes.extend(&self.input_magnitudes);
        }
        Error::check_shape("the map", (self.magnitudes.len(), sums), map.shape)?;
        Level::for_len(sums).dispatch(
            #[inline(always)]
            || map.slacks(&self.magnitudes, &mut self.slacks),
        );
        self.maps.push(map);
        Ok(())
    }

    /// Bounds the newest map's sums in these `columns`.
    ///
    /// # Errors
    /// [`Error::Order`] before the first `push`; [`Error::Index`] if there is no such sum.
    pub fn bound(&mut self, columns: &[usize]) -> Result<&Planes, Error> {
        let map = self.maps.last().ok_or(Error::Order { call: "bound", after: "`push`" })?;
        if let Some(&column) = columns.iter().find(|&&column| column >= map.shape.1) {
            return Err(Error::Index { row: 0, column, shape: (1, map.shape.1) });
        }
        Level::for_len(2 * columns.len()).dispatch(Substitution {
            maps: &self.maps,
            stages: &self.stages[..self.maps.len()],
            slacks: &self.slacks,
            links: self.links,
            columns,
            tiles: &mut self.tiles,
            planes: &mut self.planes,
        });
        Ok(&self.planes)
    }

    /// What the last call of [`bound`](Self::bound) found.
    pub fn planes(&self) -> &Planes {
        &self.planes
    }

    /// Gives one value for each sum of the newest map. The later bounds are true if these are, on
    /// the sums that occur on the box.
    ///
    /// # Errors
    /// [`Error::Order`] unless it follows `push` of a map that does not read the inputs again;
    /// [`Error::Shape`] if there are not as many `values` as sums.
    pub fn relax(&mut self, values: &[Relaxation]) -> Result<(), Error> {
        let is_due = self.filled == self.maps.len() && self.links.is_none();
        let after = "`push` of a map that reads only the values before it";
        let map =
            self.maps.last().filter(|_| is_due).ok_or(Error::Order { call: "relax", after })?;
        Error::check_shape("the row of relaxations", (1, map.shape.1), (1, values.len()))?;
        let stage = next_stage(&mut self.stages, &mut self.filled);
        stage.clear(UNDERFLOW * (1.0 + self.magnitudes.iter().chain(&self.slacks).sum::<f64>()));
        for (index, (&y, (&offset, &slack))) in
            values.iter().zip(map.offsets().iter().zip(&self.slacks)).enumerate()
        {
            if [y.lower, y.upper] != [Line::default(); 2] {
                stage.push(index, y, offset, slack, map.error);
            }
        }
        self.magnitudes.clear();
        self.magnitudes.extend(values.iter().map(|y| y.range.mag()));
        Ok(())
    }
}

/// Takes the first stage that is not yet `filled`.
fn next_stage<'a>(stages: &'a mut Vec<Stage>, filled: &mut usize) -> &'a mut Stage {
    *filled += 1;
    stages.resize_with(stages.len().max(*filled), Stage::default);
    &mut stages[*filled - 1]
}
