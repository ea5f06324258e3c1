//! From the bytes of a file to a network.

use std::collections::BTreeMap;

use ::safetensors::tensor::TensorView;
use ::safetensors::{Dtype, SafeTensors};
use nalgebra::DMatrix;

use super::error::SafetensorsError;
use super::layout::{ACTIVATIONS, Layout};
use crate::{Activation, Layer, Network};

impl Network {
    /// Reads dense layers as PyTorch saves them: `NAME.weight` with a row for each unit, and
    /// `NAME.bias` if there is one. Floats of 16, 32 and 64 bits are read exactly.
    ///
    /// The network is those weights in exact arithmetic. PyTorch's own outputs differ from that by
    /// its rounding, which no bound here covers.
    ///
    /// ```no_run
    /// use inn_model::{Activation, Layout, Network};
    ///
    /// // In Python: safetensors.torch.save_file(model.state_dict(), "model.safetensors")
    /// let bytes = std::fs::read("model.safetensors")?;
    /// let network = Network::from_safetensors(&bytes, Layout::Sequential(Activation::Relu))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the file is damaged, holds any tensor but those of the layers, does not fit `layout`, or
    /// its layers do not fit onto each other.
    pub fn from_safetensors(bytes: &[u8], layout: Layout<'_>) -> Result<Self, SafetensorsError> {
        let (header, file) =
            (SafeTensors::read_metadata(bytes)?.1, SafeTensors::deserialize(bytes)?);
        let stored = header.metadata().as_ref().and_then(|entries| entries.get(ACTIVATIONS));
        let mut unread: BTreeMap<&str, TensorView<'_>> = file.iter().collect();
        let names = unread.keys().filter_map(|&name| layer_name(name)).collect();
        let mut layers = Vec::new();
        for (name, activation) in layout.layers(names, stored.map(String::as_str))? {
            layers.push(take_layer(&mut unread, name, activation)?);
        }
        // Leaving out a normalisation, say, would give another network without a word.
        if let Some(name) = unread.into_keys().next() {
            return Err(fault(name, "belongs to none of the dense layers"));
        }
        Ok(Self::new(layers)?)
    }
}

/// The layer whose weights a tensor holds. A lone `Linear` has the empty name.
fn layer_name(tensor: &str) -> Option<&str> {
    if tensor == "weight" { Some("") } else { tensor.strip_suffix(".weight") }
}

fn take_layer(
    unread: &mut BTreeMap<&str, TensorView<'_>>,
    name: &str,
    activation: Activation,
) -> Result<Layer, SafetensorsError> {
    let dot = if name.is_empty() { "" } else { "." };
    let [weight_name, bias_name] = ["weight", "bias"].map(|part| format!("{name}{dot}{part}"));
    let weight = unread.remove(&*weight_name).ok_or_else(|| fault(&weight_name, "is missing"))?;
    let &[units @ (1..), inputs @ (1..)] = weight.shape() else {
        return Err(fault(
            &weight_name,
            "is not a matrix of weights, and only dense layers are read",
        ));
    };
    let weights = DMatrix::from_vec(inputs, units, numbers(&weight_name, &weight)?);
    let mut weights = weights.insert_row(inputs, 0.0);
    if let Some(bias) = unread.remove(&*bias_name) {
        if bias.shape() != [units] {
            return Err(fault(&bias_name, "has not one entry for each row of the weights"));
        }
        weights.row_mut(inputs).copy_from_slice(&numbers(&bias_name, &bias)?);
    }
    Ok(Layer::real(weights, activation)?)
}

fn numbers(name: &str, tensor: &TensorView<'_>) -> Result<Vec<f64>, SafetensorsError> {
    fn read<const N: usize>(bytes: &[u8], number: impl Fn([u8; N]) -> f64) -> Vec<f64> {
        bytes.as_chunks().0.iter().copied().map(number).collect()
    }
    let bytes = tensor.data();
    let values = match tensor.dtype() {
        Dtype::F64 => read(bytes, f64::from_le_bytes),
        Dtype::F32 => read(bytes, |bytes| f32::from_le_bytes(bytes).into()),
        Dtype::F16 => read(bytes, |bytes| from_half(u16::from_le_bytes(bytes))),
        Dtype::BF16 => read(bytes, |[low, high]| f32::from_le_bytes([0, 0, low, high]).into()),
        _ => return Err(fault(name, "does not hold floats of 16, 32 or 64 bits")),
    };
    if values.iter().all(|value| value.is_finite()) {
        Ok(values)
    } else {
        Err(fault(name, "holds NaN or an infinity"))
    }
}

/// IEEE 754's binary16. With its fields moved to those of an `f32`, only the exponent's bias is off.
fn from_half(bits: u16) -> f64 {
    let (sign, rest) = (u32::from(bits & 0x8000), u32::from(bits & 0x7fff));
    let is_finite = rest < 0x7c00;
    let scale = if is_finite { (1_u128 << (127 - 15)) as f64 } else { f64::NAN };
    f64::from(f32::from_bits(sign << 16 | rest << 13)) * scale
}

fn fault(name: &str, fault: &'static str) -> SafetensorsError {
    SafetensorsError::Tensor { name: name.to_owned(), fault }
}
