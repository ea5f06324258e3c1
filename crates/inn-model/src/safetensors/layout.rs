//! The order of the layers and their activations, which PyTorch does not save.

use super::error::SafetensorsError;
use crate::{Activation, Error};

/// The key in the file's metadata whose value lists the activations, with commas between.
pub(super) const ACTIVATIONS: &str = "activations";

/// What a safetensors file's layers are, beyond their weights.
///
/// Unless they are `Named`, the layers' names must differ only in numbers, which give their order:
/// `0`, `2`, `10` as in a `Sequential`, or `net.fc1`, `net.fc2`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Layout<'a> {
    /// The file lists the activations, as [`Network::to_safetensors`](crate::Network::to_safetensors)
    /// does.
    Stored,
    /// This activation follows each layer but the last, which is linear.
    Sequential(Activation),
    /// Each layer's name, without `.weight`, and its activation, from the inputs to the outputs.
    Named(&'a [(&'a str, Activation)]),
}

impl<'a> Layout<'a> {
    /// The layers in order, given the `names` in the file and the activations `stored` there.
    pub(super) fn layers(
        self,
        names: Vec<&'a str>,
        stored: Option<&str>,
    ) -> Result<Vec<(&'a str, Activation)>, SafetensorsError> {
        let parse = |list: &str| list.split(',').map(str::parse).collect::<Result<Vec<_>, _>>();
        // Another program may use the same key in its own way.
        let stored =
            stored.and_then(|list| parse(list).ok()).filter(|all| all.len() == names.len());
        Error::check_some("layer", names.len())?;
        let (names, activations): (_, Vec<Activation>) = match self {
            Self::Named(layers) => layers.iter().copied().unzip(),
            Self::Stored => {
                (in_order(names)?, stored.clone().ok_or(SafetensorsError::NoActivations)?)
            }
            Self::Sequential(activation) => {
                let hidden = std::iter::repeat_n(activation, names.len() - 1);
                (in_order(names)?, hidden.chain([Activation::Linear]).collect())
            }
        };
        match stored.filter(|stored| *stored != activations) {
            Some(stored) => Err(SafetensorsError::OtherActivations {
                stored: list(stored),
                given: list(activations),
            }),
            None => Ok(names.into_iter().zip(activations).collect()),
        }
    }
}

pub(super) fn list(activations: impl IntoIterator<Item = Activation>) -> String {
    activations.into_iter().map(Activation::name).collect::<Vec<_>>().join(",")
}

/// Sorts names by the numbers in them.
fn in_order(mut names: Vec<&str>) -> Result<Vec<&str>, SafetensorsError> {
    let words = |name: &str| name.replace(|letter: char| letter.is_ascii_digit(), "");
    let numbers = |name: &str| -> Vec<u128> {
        name.split(|letter: char| !letter.is_ascii_digit())
            .filter_map(|run| run.parse().ok())
            .collect()
    };
    names.sort_by_cached_key(|&name| (numbers(name), name));
    // `fc` may come before `fc1` or after it.
    let in_sequence = |a: &str, b: &str| {
        words(a) == words(b) && numbers(a).len() == numbers(b).len() && numbers(a) != numbers(b)
    };
    match names.windows(2).find(|pair| !in_sequence(pair[0], pair[1])) {
        Some(pair) => {
            Err(SafetensorsError::Order { first: pair[0].into(), second: pair[1].into() })
        }
        None => Ok(names),
    }
}
