//! Tawfiq and Jabber (2014): nine activations on two periodic functions, tables 1 to 4.

mod paper;
mod plots;
mod series;

use inn_model::{Activation, Dataset};
use inn_train_bp::{ConjugateGradient, Trainer};

use super::Results;
use paper::{PROBLEMS, Problem, Row};
use series::{Series, TRIALS, Trial};

/// The mean squared error by which the activations are ranked: the power of ten above the paper's
/// errors for tansig and logsig, whose order it asserts.
const COMMON_GOAL: f64 = 1e-3;
/// The paper's number of points is unknown, and moves even the best straight line's error by 2%.
const ALLOWANCE: f64 = 0.03;

pub(super) fn run(results: &mut Results) -> anyhow::Result<()> {
    for problem in &PROBLEMS {
        let (name, data) = (problem.name, problem.data()?);
        let train = |&Row { activation, .. }: &Row| {
            Series::run(name, activation.matlab_name(), activation, Trainer::default(), &data)
        };
        let all = problem.rows.iter().map(train).collect::<anyhow::Result<Vec<_>>>()?;
        let fletcher_reeves = ConjugateGradient::default().into();
        let conjugate = Series::run(name, "traincgr", Activation::Tanh, fletcher_reeves, &data)?;

        for (series, &row) in all.iter().zip(&problem.rows) {
            add_row(results, name, series, Some(row))?;
        }
        add_row(results, name, &conjugate, None)?;
        results.remark(name, agreement(problem, &all)?);
        results.remark(name, ranking(&all));
        add_printed_weights(results, problem, &data)?;
        results.plot(&format!("{name}-fit"), plots::fits(problem, &data, &all)?);
        results.plot(&format!("{name}-error"), plots::errors(problem, &all, &conjugate)?);
    }
    Ok(())
}

/// A row of table 1 or 3.
fn add_row(
    results: &mut Results,
    experiment: &str,
    series: &Series,
    paper: Option<Row>,
) -> anyhow::Result<()> {
    let mut add = |measure, paper, ours| results.add(experiment, series.name, measure, paper, ours);
    let best = series.best()?;
    add("mse", paper.map(|row| row.error), best.error());
    add("epochs", paper.map(|row| row.epochs as f64), best.epochs() as f64);
    add("seconds", paper.map(|row| row.seconds), best.seconds);
    add("mse_median", None, series.median(Trial::error));
    add("mse_first_ten", None, series.best_of(paper::TRIALS)?.error());
    add("trials_at_goal", None, series.reaching(COMMON_GOAL) as f64);
    let mut add_epochs = |measure, goal| {
        let epochs = series.median(|trial| trial.epochs_to(goal));
        if epochs.is_finite() {
            add(measure, None, epochs);
        }
    };
    add_epochs("median_epochs_to_goal", COMMON_GOAL);
    if let Some(row) = paper {
        add_epochs("median_epochs_to_paper", row.error);
    }
    Ok(())
}

fn agreement(problem: &Problem, all: &[Series]) -> anyhow::Result<String> {
    let mut misses = Vec::new();
    for (series, row) in all.iter().zip(&problem.rows) {
        if series.best()?.error() > row.error * (1.0 + ALLOWANCE) {
            misses.push(series.name);
        }
    }
    let rows = if misses.is_empty() {
        "every row".into()
    } else {
        format!("all rows but {}", misses.join(", "))
    };
    let (formula, percent) = (problem.formula, 100.0 * ALLOWANCE);
    Ok(format!(
        "On {formula} the best of {TRIALS} trials is at or below the paper's error, within {percent}%, in {rows}."
    ))
}

/// The paper concludes that tansig converges fastest, and then logsig.
fn ranking(all: &[Series]) -> String {
    let epochs =
        |series: &Series| (series.median(|trial| trial.epochs_to(COMMON_GOAL)), series.name);
    let mut ranked: Vec<_> =
        all.iter().map(epochs).filter(|(epochs, _)| epochs.is_finite()).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let holds = matches!(ranked[..], [(first, "tansig"), (second, "logsig"), ..] if first < second);
    let verdict = if holds { "holds" } else { "does not hold" };
    let listed: Vec<_> = ranked.iter().map(|(epochs, name)| format!("{name} {epochs}")).collect();
    format!(
        "Median epochs to the goal, a mean squared error of {COMMON_GOAL}: {}. With the others, most trials \
         never reach it. The paper's ranking, tansig first and logsig second, {verdict}.",
        listed.join(", ")
    )
}

/// Table 2 or 4 beside our Nguyen-Widrow weights, whose signs are random, and the run from it.
fn add_printed_weights(
    results: &mut Results,
    problem: &Problem,
    data: &Dataset,
) -> anyhow::Result<()> {
    let experiment = format!("{}-weights", problem.name);
    let ours = series::start(Activation::Tanh, data, 0)?.parameters();
    for (unit, (printed, ours)) in (1..).zip(paper::HIDDEN_WEIGHTS.iter().zip(ours.chunks(2))) {
        for ((measure, printed), ours) in ["abs_weight", "abs_bias"].iter().zip(printed).zip(ours) {
            results.add(
                &experiment,
                &format!("unit-{unit}"),
                measure,
                Some(printed.abs()),
                ours.abs(),
            );
        }
    }
    let (trial, row) =
        (Trial::run(Trainer::default(), &problem.printed_network()?, data)?, problem.rows[0]);
    let mut add =
        |measure, paper, ours| results.add(&experiment, "printed-weights", measure, paper, ours);
    add("mse_at_paper_epochs", Some(row.error), trial.error_after(row.epochs));
    add("epochs_to_paper", Some(row.epochs as f64), trial.epochs_to(row.error));
    add("mse", None, trial.error());
    add("epochs", None, trial.epochs() as f64);
    Ok(())
}
