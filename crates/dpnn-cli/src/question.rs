//! The flags that say what to forecast, and the words that explain the answer.

use clap::Args;
use dpnn::Query;

/// None of these needs a new fit, so any goes with `--model`.
#[derive(Args)]
#[command(next_help_heading = "What to forecast")]
pub(crate) struct Question {
    /// How many rows ahead [default: the dates of trailing rows that have no values, or 5]
    #[arg(long, value_name = "N")]
    horizon: Option<usize>,
    /// The share of future ranges to enclose, or several, as in 0.8,0.95 [default: 0.9]
    #[arg(long, value_name = "P", value_delimiter = ',', allow_negative_numbers = true)]
    level: Vec<f64>,
    /// Give the chance that the high passes this
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    above: Option<f64>,
    /// Give the chance that the low falls under this
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    below: Option<f64>,
    /// Let row k stand for steps 1 to k together, in an enclosure that holds them all
    #[arg(long)]
    whole: bool,
}

impl Question {
    pub(crate) fn query(&self) -> Query {
        let Self { horizon, above, below, whole, .. } = *self;
        Query { horizon, levels: self.level.clone(), above, below, whole }
    }
}

/// What the enclosures at these `levels` stand for, around ranges or `single` values.
pub(crate) fn promise(levels: &[f64], single: bool) -> String {
    let percent = |level: &f64| format!("{}%", (1e6 * level).round() / 1e4);
    let what = if single { "values" } else { "ranges" };
    match levels {
        [] => "this method's enclosure has no level".to_owned(),
        [level] => format!("the enclosure is meant to hold {} of {what}", percent(level)),
        [lower @ .., highest] => format!(
            "the enclosures are meant to hold {} and {} of {what}",
            lower.iter().map(percent).collect::<Vec<_>>().join(", "),
            percent(highest)
        ),
    }
}

/// The lines that explain what else `query` asks for.
pub(crate) fn legend(query: &Query) -> Vec<String> {
    let whole =
        "each row stands for all steps up to its own, from their lowest low to their highest high";
    let lines = [
        query.whole.then(|| whole.to_owned()),
        query.above.map(|limit| format!("chance_above: that the high passes {limit}")),
        query.below.map(|limit| format!("chance_below: that the low falls under {limit}")),
    ];
    lines.into_iter().flatten().collect()
}
