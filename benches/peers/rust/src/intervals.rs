//! Interval arithmetic and the forward pass with inari.

use std::hint::black_box;

use anyhow::{Result, bail};
use inari::Interval;
use nalgebra::DMatrix;

use crate::Outcome;
use crate::timing::least_seconds;

pub(crate) fn arithmetic(case: &str, matrices: &[DMatrix<f64>]) -> Result<Outcome> {
    let (x, y) = (join(&matrices[0], &matrices[1])?, join(&matrices[2], &matrices[3])?);
    let mut z = x.clone();
    let seconds = match case {
        "add" => each(&x, &y, &mut z, |a, b| a + b),
        "multiply" => each(&x, &y, &mut z, |a, b| a * b),
        "divide" => each(&x, &y, &mut z, |a, b| a / b),
        "dot" => {
            z.truncate(1);
            least_seconds(|| z[0] = dot(black_box(&x), &y, inari::const_interval!(0.0, 0.0)))
        }
        _ => bail!("inari has no {case} without GMP"),
    };
    Ok((seconds, split(&z, z.len())))
}

fn each(
    x: &[Interval],
    y: &[Interval],
    z: &mut [Interval],
    operation: impl Fn(Interval, Interval) -> Interval,
) -> f64 {
    least_seconds(|| {
        for ((z, &x), &y) in black_box(&mut *z).iter_mut().zip(x).zip(y) {
            *z = operation(x, y);
        }
    })
}

/// One sample at a time, with the platform's tanh on each bound.
pub(crate) fn forward(matrices: &[DMatrix<f64>]) -> Result<Outcome> {
    let (samples, width) = matrices[0].shape();
    let inputs = join(&matrices[0].transpose(), &matrices[1].transpose())?;
    let layers: Vec<_> = matrices[2..].iter().map(|w| join(w, w)).collect::<Result<_>>()?;
    let (mut values, mut next, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
    let seconds = least_seconds(|| {
        outputs.clear();
        for sample in black_box(&inputs).chunks(width) {
            sample.clone_into(&mut values);
            for (depth, weights) in layers.iter().enumerate() {
                if depth > 0 {
                    values.iter_mut().for_each(|x| *x = tanh(*x));
                }
                let units = weights.chunks(values.len() + 1);
                next.clear();
                next.extend(units.map(|unit| dot(&values, unit, unit[values.len()])));
                std::mem::swap(&mut values, &mut next);
            }
            outputs.extend_from_slice(&values);
        }
    });
    Ok((seconds, split(&outputs, samples)))
}

fn dot(x: &[Interval], y: &[Interval], start: Interval) -> Interval {
    x.iter().zip(y).fold(start, |sum, (&x, &y)| x.mul_add(y, sum))
}

fn tanh(x: Interval) -> Interval {
    Interval::try_from((x.inf().tanh(), x.sup().tanh())).unwrap_or(Interval::ENTIRE)
}

fn join(lower: &DMatrix<f64>, upper: &DMatrix<f64>) -> Result<Vec<Interval>> {
    lower
        .iter()
        .zip(upper)
        .map(|(&lower, &upper)| Ok(Interval::try_from((lower, upper))?))
        .collect()
}

/// The lower and upper bounds of intervals that are listed row by row.
fn split(intervals: &[Interval], rows: usize) -> Vec<DMatrix<f64>> {
    let matrix = |bound: fn(Interval) -> f64| {
        DMatrix::from_row_iterator(
            rows,
            intervals.len() / rows,
            intervals.iter().copied().map(bound),
        )
    };
    vec![matrix(Interval::inf), matrix(Interval::sup)]
}
