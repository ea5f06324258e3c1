//! Each ITL operation's counterpart in `interval-core`, and the tightness that it states.

use anyhow::{Context, Result, ensure};
use interval_core::{Batch, Error, Interval};

use super::vectors::{intervals, number};

/// How far beyond the tightest bound a bound may lie: so many ulps, plus so much for underflow.
#[derive(Clone, Copy)]
struct Slack(u32, f64);

const TIGHTEST: Slack = Slack(0, 0.0);
const UNDERFLOW: f64 = 2.0 * f64::MIN_POSITIVE;
/// Enough copies of an operand to fill several SIMD registers and leave some over.
const COPIES: usize = 19;

/// Runs one statement. `false` means that it is for an operation outside this suite.
pub(super) fn check(statement: &str) -> Result<bool> {
    let (call, expected) = statement.split_once('=').context("no result")?;
    let (name, operands) = call.split_once(' ').context("no operand")?;
    // Other operations may have operands of other forms, so these are read only when needed.
    let operand = |index: usize| intervals(operands)?.0.get(index).copied().context("no operand");
    let (x, y) = (|| operand(0), || operand(1));
    let encloses = |result: Interval, slack: Slack| judge(result, expected, slack);
    let equals = |result: f64| {
        let wanted = number(expected)?;
        ensure!(result == wanted || result.is_nan() && wanted.is_nan(), "got {result:?}");
        Ok(())
    };
    let holds = |result: bool| {
        ensure!(result == expected.trim().parse::<bool>()?, "got {result}");
        Ok(())
    };
    let binary = |single: Interval, batch: Binary, slack: Slack| {
        encloses(single, TIGHTEST)?;
        let mut results = Batch::default();
        batch(&copies(x()?), &copies(y()?), &mut results)?;
        results.iter().try_for_each(|result| encloses(result, slack)).context("in a batch")
    };
    let unary = |batch: fn(&mut Batch), slack: Slack| {
        let mut results = copies(x()?);
        batch(&mut results);
        results.iter().try_for_each(|result| encloses(result, slack)).context("in a batch")
    };
    match name {
        "add" => binary(x()? + y()?, Batch::add_to, Slack(1, 0.0)),
        "sub" => binary(x()? - y()?, Batch::sub_to, Slack(1, 0.0)),
        "mul" => binary(x()? * y()?, Batch::mul_to, Slack(1, UNDERFLOW)),
        "div" => binary(x()? / y()?, Batch::div_to, Slack(1, UNDERFLOW)),
        "recip" => encloses(1.0 / x()?, TIGHTEST),
        "neg" => encloses(-x()?, TIGHTEST),
        "abs" => encloses(x()?.abs(), TIGHTEST),
        "sqr" => {
            encloses(x()?.square(), TIGHTEST).and(unary(Batch::square_mut, Slack(1, UNDERFLOW)))
        }
        "sqrt" => encloses(x()?.sqrt(), TIGHTEST),
        "pown" => {
            let n: i32 = intervals(operands)?.1.parse()?;
            let ulps = if (-1..=2).contains(&n) { 0 } else { 5 * n.unsigned_abs() };
            encloses(x()?.powi(n), Slack(ulps, 0.0))
        }
        "exp" => {
            let slack = Slack(8, UNDERFLOW);
            encloses(x()?.exp(), slack).and(unary(Batch::exp_mut, slack))
        }
        "tanh" => {
            let slack = Slack(20, UNDERFLOW);
            encloses(x()?.tanh(), slack).and(unary(Batch::tanh_mut, slack))
        }
        "log" => encloses(x()?.ln(), Slack(12, 0.0)),
        "sin" => encloses(x()?.sin(), Slack(12, UNDERFLOW)),
        "cos" => encloses(x()?.cos(), Slack(12, 0.0)),
        "tan" => encloses(x()?.tan(), Slack(28, UNDERFLOW)),
        "asin" => encloses(x()?.asin(), Slack(24, UNDERFLOW)),
        "acos" => encloses(x()?.acos(), Slack(24, 0.0)),
        "atan" => encloses(x()?.atan(), Slack(16, UNDERFLOW)),
        "sinh" => encloses(x()?.sinh(), Slack(20, UNDERFLOW)),
        "cosh" => encloses(x()?.cosh(), Slack(20, 0.0)),
        "pow" => {
            let result = x()?.powf(y()?);
            let logarithms = [result.lower(), result.upper()].map(|bound| bound.ln().abs());
            let size = logarithms.into_iter().filter(|size| size.is_finite()).fold(0.0, f64::max);
            encloses(result, Slack(8 + (14.0 * size) as u32, UNDERFLOW))
        }
        "min" => encloses(x()?.min(y()?), TIGHTEST),
        "max" => encloses(x()?.max(y()?), TIGHTEST),
        "convexHull" => encloses(x()?.hull(y()?), TIGHTEST),
        "intersection" => encloses(x()?.intersection(y()?), TIGHTEST),
        "subset" => holds(x()?.subset(y()?)),
        "interior" => holds(x()?.interior(y()?)),
        "disjoint" => holds(x()?.disjoint(y()?)),
        "precedes" => holds(x()?.precedes(y()?)),
        "strictPrecedes" => holds(x()?.strictly_precedes(y()?)),
        "equal" => holds(x()? == y()?),
        "isEmpty" => holds(x()?.is_empty()),
        "inf" => equals(x()?.lower()),
        "sup" => equals(x()?.upper()),
        "mid" => equals(x()?.mid()),
        "rad" => equals(x()?.rad()),
        "wid" => equals(x()?.width()),
        "mag" => equals(x()?.mag()),
        "mig" => equals(x()?.mig()),
        _ => return Ok(false),
    }?;
    Ok(true)
}

type Binary = fn(&Batch, &Batch, &mut Batch) -> Result<(), Error>;

fn copies(x: Interval) -> Batch {
    [x; COPIES].into_iter().collect()
}

fn judge(result: Interval, expected: &str, Slack(ulps, underflow): Slack) -> Result<()> {
    let tightest = *intervals(expected)?.0.first().context("the result is not an interval")?;
    ensure!(tightest.subset(result), "{result:?} does not contain it");
    let beyond = |bound: f64| (0..ulps).fold(bound, |bound, _| bound.next_up()) + underflow;
    let widest = if tightest.is_empty() {
        tightest
    } else {
        Interval::new(-beyond(-tightest.lower()), beyond(tightest.upper()))?
    };
    ensure!(result.subset(widest), "{result:?} is more than {ulps} ulps wider");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::check;

    #[test]
    fn fails_a_result_that_is_too_narrow_or_too_wide() {
        assert!(check("add [1,2] [3,4] = [4,6]").unwrap());
        assert!(check("add [1,2] [3,4] = [4,7]").unwrap_err().to_string().contains("not contain"));
        assert!(check("add [1,2] [3,4] = [4,5]").unwrap_err().to_string().contains("wider"));
        assert!(!check("erf [0,0] = [0,0]").unwrap());
    }
}
