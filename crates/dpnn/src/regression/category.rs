//! An input whose values are labels. It enters the networks as columns of 0 and 1.

use std::collections::HashMap;

use nalgebra::DMatrix;

use super::variables::Variables;

/// All categories together get columns for this many cells, within [`COLUMNS`]. The rarest labels
/// of those with the most go without.
const CELLS: usize = 20_000_000;
const COLUMNS: [usize; 2] = [128, 1024];
/// A label is a slip for one that differs only in [`key`], and has this many times its rows.
const SLIP_RATIO: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Category {
    /// Its place among the inputs.
    pub(crate) input: usize,
    /// Every label seen in training but for slips, the commonest first.
    pub(crate) labels: Vec<String>,
    /// For each of the first labels, which have a column, its share of the rows.
    pub(crate) shares: Vec<f64>,
}

impl Category {
    /// The categories among `inputs`, in order.
    pub(super) fn all(inputs: &Variables) -> Vec<Self> {
        let values = inputs.values().lower();
        let labelled: Vec<_> =
            (0..values.ncols()).filter_map(|input| Some((input, inputs.labels(input)?))).collect();
        let budget = (CELLS / values.nrows()).clamp(COLUMNS[0], COLUMNS[1]);
        let columns =
            |most: usize| labelled.iter().map(|(_, labels)| labels.len().min(most)).sum::<usize>();
        let most = (2..=budget).take_while(|&most| columns(most) <= budget).last().unwrap_or(2);
        let category = |(input, labels): (usize, &[String])| {
            let mut counted: Vec<_> = labels.iter().map(|label| (0_usize, label)).collect();
            values.column(input).iter().for_each(|&code| counted[code as usize].0 += 1);
            counted.retain(|&(count, _)| count > 0);
            counted.sort_by_key(|&(count, label)| (std::cmp::Reverse(count), label));
            let (mut commonest, mut kept) = (HashMap::new(), Vec::<(usize, &String)>::new());
            for (count, label) in counted {
                let place = *commonest.entry(key(label)).or_insert(kept.len());
                match kept.get_mut(place) {
                    Some((rows, _)) if *rows >= SLIP_RATIO * count => *rows += count,
                    _ => kept.push((count, label)),
                }
            }
            kept.sort_by_key(|&(count, label)| (std::cmp::Reverse(count), label));
            let counted = kept;
            let shares =
                counted.iter().take(most).map(|&(count, _)| count as f64 / values.nrows() as f64);
            Self {
                input,
                shares: shares.collect(),
                labels: counted.into_iter().map(|(_, label)| label.clone()).collect(),
            }
        };
        labelled.into_iter().map(category).collect()
    }

    /// Its columns for `codes` into `labels`, and the rows whose label training never saw. Those
    /// get each label's share, and so about the mean over all labels.
    pub(super) fn columns(&self, codes: &[f64], labels: &[String]) -> (DMatrix<f64>, Vec<usize>) {
        let known: HashMap<_, _> = self.labels.iter().zip(0..).collect();
        let keys: HashMap<_, _> = self
            .labels
            .iter()
            .enumerate()
            .rev()
            .map(|(place, label)| (key(label), place))
            .collect();
        let places: Vec<Option<usize>> = labels
            .iter()
            .map(|label| known.get(label).or_else(|| keys.get(&key(label))).copied())
            .collect();
        let (mut columns, mut unseen) =
            (DMatrix::zeros(codes.len(), self.shares.len()), Vec::new());
        for (row, &code) in codes.iter().enumerate() {
            match places[code as usize] {
                Some(place) if place < self.shares.len() => columns[(row, place)] = 1.0,
                Some(_) => {}
                None => {
                    columns.row_mut(row).copy_from_slice(&self.shares);
                    unseen.push(row);
                }
            }
        }
        (columns, unseen)
    }
}

/// A label without its letter case, and without a full stop at its end.
fn key(label: &str) -> String {
    label.trim_end_matches('.').to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_spelling_is_a_slip_and_a_common_one_is_a_label() {
        let labels = [["AA"; 20], ["aa"; 20], ["Rye"; 20]].concat().into_iter().chain(["rye."]);
        let category = Category::all(&Variables::category("kind", labels)).remove(0);
        assert_eq!(category.labels, ["Rye", "AA", "aa"]);
        let (columns, unseen) =
            category.columns(&[0.0, 1.0, 2.0], &["RYE", "aa", "Ely"].map(String::from));
        assert_eq!((columns[(0, 0)], columns[(1, 2)], unseen), (1.0, 1.0, vec![2]));
    }
}
