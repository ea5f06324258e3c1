//! Telling a column that names or numbers the rows from one that measures something.
//!
//! The data cannot settle it: in a table sorted by the target, a row number predicts it as well as
//! a time predicts a trend. So the values must look like ids, and the name decides what is left.

use std::collections::HashSet;

/// Words that make a column of whole numbers an id, or a code, wherever they stand in its name.
const ID_WORDS: &str = "id uid uuid idx rowid rowname rownames unnamed zip zipcode postcode";
/// Words that do so at the end of a name, if its values are all different and in order.
const COUNTER_WORDS: &str = "no nr num number index row key order serial obs";
/// Words for what people measure in steps of one.
const MEASURES: &str = "t time second seconds minute minutes hour hours day days week weeks month months \
    quarter year years yr age step period epoch cycle iteration depth distance position dose size temp temperature";
/// Fewer numbers may be consecutive by chance.
const MIN_COUNTED_ROWS: usize = 10;
/// Text with up to this many labels is a category, unless every row has its own.
const FEW_LABELS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Input,
    /// Numbers that stand for labels, as a shop's id does.
    Code,
    /// An id by its name, or text that is different in most rows.
    Identifier,
    /// It counts the rows, though its name does not say so.
    Counter,
}

/// The role of a column of `values`, NaN where missing, in a table of so many different `rows`.
pub(super) fn of_numbers(name: &str, values: &[f64], rows: impl Fn() -> usize) -> Role {
    let values: Vec<_> = values.iter().copied().filter(|value| !value.is_nan()).collect();
    if values.is_empty() || values.iter().any(|value| value.fract() != 0.0) {
        return Role::Input;
    }
    let words = words(name);
    let among = |word: &String, list: &str| list.split_whitespace().any(|listed| listed == word);
    let mut distinct = values.clone();
    distinct.sort_unstable_by(f64::total_cmp);
    distinct.dedup();
    if words.iter().any(|word| among(word, ID_WORDS))
        || name.ends_with("ID") && words.len() == 1 && name.len() <= 4
    {
        return if 2 * distinct.len() > rows() { Role::Identifier } else { Role::Code };
    }
    // Rows may have been deleted or repeated since they were numbered.
    let (first, count) = (distinct[0], distinct.len() as f64);
    let dense = distinct[distinct.len() - 1] - first < 1.25 * count;
    let ordered = values.is_sorted() || values.is_sorted_by(|a, b| a >= b);
    let named = name == "#" || words.last().is_some_and(|word| among(word, COUNTER_WORDS));
    let measured = name == "x" || words.iter().any(|word| among(word, MEASURES));
    let counts =
        dense && distinct.len() >= MIN_COUNTED_ROWS && (ordered || (0.0..=2.0).contains(&first));
    let role = match (named, measured) {
        (true, false) if dense || ordered => Role::Identifier,
        (false, false) if counts => Role::Counter,
        _ => Role::Input,
    };
    if role != Role::Input && count >= 0.9 * rows() as f64 { role } else { Role::Input }
}

/// The role of a column of text, in a table of so many different `rows`.
pub(super) fn of_labels(labels: &[Option<String>], rows: usize) -> Role {
    let distinct = labels.iter().collect::<HashSet<_>>().len();
    if distinct == rows || distinct > FEW_LABELS.max(rows / 2) {
        Role::Identifier
    } else {
        Role::Input
    }
}

/// The words of a name in lower case, as `CustomerID` and `customer_id` both have.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut after_lower_case) = (String::new(), false);
    for letter in name.chars() {
        spaced.extend((after_lower_case && letter.is_uppercase()).then_some(' '));
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        after_lower_case = letter.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
