//! From a network to the bytes of a file.

use ::safetensors::Dtype;
use ::safetensors::tensor::TensorView;

use super::error::SafetensorsError;
use super::layout::{ACTIVATIONS, list};
use crate::{Layer, Network};

impl Network {
    /// The bytes of a file that PyTorch loads into a `Sequential` with one activation module after
    /// each `Linear`: `0.weight`, `0.bias`, `2.weight` and so on.
    ///
    /// Nothing is rounded: the floats have 32 bits if every weight fits in those, and 64 otherwise.
    /// The metadata lists the activations, for [`Layout::Stored`](crate::Layout::Stored).
    ///
    /// # Errors
    /// [`SafetensorsError::NotDense`] if the network has interval weights or direct links.
    pub fn to_safetensors(&self) -> Result<Vec<u8>, SafetensorsError> {
        if self.has_direct_links() {
            return Err(SafetensorsError::NotDense("direct links"));
        }
        if !self.layers().iter().all(Layer::is_real) {
            return Err(SafetensorsError::NotDense("interval weights"));
        }
        let is_single = self.parameters().iter().all(|&weight| f64::from(weight as f32) == weight);
        let mut tensors = Vec::new();
        for (depth, layer) in self.layers().iter().enumerate() {
            let (weights, inputs, units) = (layer.weights().lower(), layer.inputs(), layer.units());
            let parts = [
                ("weight", 0..inputs, vec![units, inputs]),
                ("bias", inputs..inputs + 1, vec![units]),
            ];
            for (part, rows, shape) in parts {
                let values = weights.rows_range(rows).into_iter();
                let bytes: Vec<u8> = if is_single {
                    values.flat_map(|&value| (value as f32).to_le_bytes()).collect()
                } else {
                    values.flat_map(|value| value.to_le_bytes()).collect()
                };
                tensors.push((format!("{}.{part}", 2 * depth), shape, bytes));
            }
        }
        let dtype = if is_single { Dtype::F32 } else { Dtype::F64 };
        let mut views = Vec::new();
        for (name, shape, bytes) in &tensors {
            views.push((name, TensorView::new(dtype, shape.clone(), bytes)?));
        }
        let activations = list(self.layers().iter().map(Layer::activation));
        let metadata = [(ACTIVATIONS.to_owned(), activations)].into_iter().collect();
        Ok(::safetensors::serialize(views, Some(metadata))?)
    }
}
