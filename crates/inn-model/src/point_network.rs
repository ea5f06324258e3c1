//! The plain forward pass: real inputs, real weights and no outward rounding.

use std::array::from_fn;

use interval_core::AlignedBuffer;
use pulp::{Arch, Simd, WithSimd};

use crate::{Activation, Error, Layer, Network};

/// Units whose weights are stored side by side: a whole number of vectors on any CPU.
const PANEL: usize = 16;

/// A [`Network`] laid out for real inputs. It rounds to nearest, and so encloses nothing.
///
/// Each sum is taken in the order of its inputs, so a sample's outputs have the same bits alone and
/// in any batch.
///
/// ```
/// use inn_model::nalgebra::DMatrix;
/// use inn_model::{Activation, Layer, Network, PointNetwork, PointScratch};
///
/// // max(0, x − y + 1)
/// let weights = DMatrix::from_vec(3, 1, vec![1.0, -1.0, 1.0]);
/// let network = Network::new(vec![Layer::real(weights, Activation::Relu)?])?;
/// let mut scratch = PointScratch::default();
/// let outputs = PointNetwork::new(&network).predict(&[3.0, 1.0, 0.0, 5.0], &mut scratch)?;
/// assert_eq!(outputs, [3.0, 0.0]);
/// # Ok::<(), inn_model::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PointNetwork {
    layers: Vec<PackedLayer>,
    direct_links: bool,
}

impl PointNetwork {
    /// Copies the weights of `network`. An interval weight gives its midpoint.
    pub fn new(network: &Network) -> Self {
        let layers = network.layers().iter().map(PackedLayer::new).collect();
        Self { layers, direct_links: network.has_direct_links() }
    }

    /// The outputs for any number of samples, which lie one after another in `inputs` and in the
    /// result. Once `scratch` has served, only softmax allocates.
    ///
    /// # Errors
    /// [`Error::Size`] if `inputs` ends in part of a sample.
    pub fn predict<'a>(
        &self,
        inputs: &[f64],
        scratch: &'a mut PointScratch,
    ) -> Result<&'a [f64], Error> {
        let width = self.layers[0].inputs;
        Error::check_size(
            "the number of inputs",
            inputs.len().next_multiple_of(width),
            inputs.len(),
        )?;
        let PointScratch { current, next } = scratch;
        for (index, layer) in self.layers.iter().enumerate() {
            layer.forward(if index == 0 { inputs } else { current }, next);
            if self.direct_links && index + 2 == self.layers.len() {
                current.clear();
                for (hidden, direct) in next.chunks(layer.units).zip(inputs.chunks(width)) {
                    current.extend(hidden.iter().chain(direct));
                }
            } else {
                std::mem::swap(current, next);
            }
        }
        Ok(current)
    }
}

/// Memory that [`PointNetwork::predict`] reuses. One serves any network.
#[derive(Clone, Debug, Default)]
pub struct PointScratch {
    current: Vec<f64>,
    next: Vec<f64>,
}

#[derive(Clone, Debug)]
struct PackedLayer {
    inputs: usize,
    units: usize,
    activation: Activation,
    /// Panel by panel, the weights from each input and then the biases. Spare places hold zero.
    panels: AlignedBuffer,
}

impl PackedLayer {
    fn new(layer: &Layer) -> Self {
        let (inputs, units, weights) = (layer.inputs(), layer.units(), layer.weights());
        let mut panels = AlignedBuffer::zeros((inputs + 1) * units.next_multiple_of(PANEL));
        for unit in 0..units {
            for (input, weight) in weights.column(unit).enumerate() {
                panels[(unit / PANEL * (inputs + 1) + input) * PANEL + unit % PANEL] = weight.mid();
            }
        }
        Self { inputs, units, activation: layer.activation(), panels }
    }

    fn forward(&self, inputs: &[f64], outputs: &mut Vec<f64>) {
        outputs.resize(inputs.len() / self.inputs * self.units, 0.0);
        Arch::new().dispatch(Sums { layer: self, inputs, outputs });
        if self.activation == Activation::Softmax {
            outputs.chunks_mut(self.units).for_each(|row| self.activation.apply(row, self.units));
        } else {
            self.activation.apply(outputs, self.units);
        }
    }
}

/// A layer's weighted sums, with vectors running across the units.
struct Sums<'a> {
    layer: &'a PackedLayer,
    inputs: &'a [f64],
    outputs: &'a mut [f64],
}

impl WithSimd for Sums<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) {
        if PANEL / S::F64_LANES >= 4 { self.all::<S, 4>(simd) } else { self.all::<S, 2>(simd) }
    }
}

impl Sums<'_> {
    #[inline(always)]
    fn all<S: Simd, const C: usize>(&mut self, simd: S) {
        let samples = self.inputs.len() / self.layer.inputs;
        for unit in (0..self.layer.units).step_by(C * S::F64_LANES) {
            for sample in (0..samples).step_by(3) {
                match samples - sample {
                    1 => self.tile::<S, 1, C>(simd, sample, unit),
                    2 => self.tile::<S, 2, C>(simd, sample, unit),
                    _ => self.tile::<S, 3, C>(simd, sample, unit),
                }
            }
        }
    }

    /// The sums of `C` vectors of units, for `R` samples.
    #[inline(always)]
    fn tile<S: Simd, const R: usize, const C: usize>(
        &mut self,
        simd: S,
        first: usize,
        unit: usize,
    ) {
        let PackedLayer { inputs, units, ref panels, .. } = *self.layer;
        let panel = &panels.as_chunks::<PANEL>().0[unit / PANEL * (inputs + 1)..][..inputs + 1];
        let vectors = |input: usize| &S::as_simd_f64s(&panel[input][unit % PANEL..]).0[..C];
        let samples: [_; R] = from_fn(|row| &self.inputs[(first + row) * inputs..][..inputs]);
        let mut sums: [[_; C]; R] = [from_fn(|column| vectors(inputs)[column]); R];
        for input in 0..inputs {
            for (sums, sample) in sums.iter_mut().zip(samples) {
                let x = simd.splat_f64s(sample[input]);
                for (sum, &weight) in sums.iter_mut().zip(vectors(input)) {
                    *sum = simd.mul_add_e_f64s(weight, x, *sum);
                }
            }
        }
        let count = (units - unit).min(C * S::F64_LANES);
        for (row, sums) in sums.iter().enumerate() {
            let mut lanes = [0.0; PANEL];
            S::as_mut_simd_f64s(&mut lanes).0[..C].copy_from_slice(sums);
            self.outputs[(first + row) * units + unit..][..count].copy_from_slice(&lanes[..count]);
        }
    }
}
