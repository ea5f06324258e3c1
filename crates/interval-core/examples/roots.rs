//! Finds every root of sin x − ln x / 3 by the interval Newton method, and proves that each is one.
#![allow(clippy::print_stdout, reason = "an example shows its results")]

use interval_core::{Error, Interval};

/// `None` unless the function is defined on all of `x`. The plain `ln` would pass over the part
/// where it is not, and Newton's method holds only for a function that is smooth throughout.
fn function(x: Interval) -> Option<Interval> {
    Some(x.sin() - x.checked_ln()? / 3.0)
}

/// Where in `x` a root can lie, in two parts. If the first is inside `x`, there is exactly one.
fn newton(x: Interval) -> Option<(Interval, Interval)> {
    let mid = Interval::point(x.mid()).ok()?;
    let slopes = function(x).and(Interval::ONE.checked_div(3.0 * x)).map(|part| x.cos() - part)?;
    let (first, second) = function(mid)?.div_to_pair(slopes);
    Some((mid - first, mid - second))
}

fn main() -> Result<(), Error> {
    let mut pending = vec![Interval::new(-100.0, 100.0)?];
    while let Some(x) = pending.pop() {
        // To rule a root out, the values where the function is defined are enough.
        if !(x.sin() - x.ln() / 3.0).contains(0.0) {
            continue;
        }
        let (left, right) = x.bisect();
        match newton(x) {
            Some((image, _)) if image.interior(x) && image.width() < 1e-10 => {
                println!("exactly one root in {image:.12}");
            }
            _ if x.width() < 1e-12 => println!("undecided on {x}"),
            Some((image, _)) if image.interior(x) && 2.0 * image.width() < x.width() => {
                pending.push(image)
            }
            Some((first, second)) => {
                let is_open = |half: &Interval| !(half.disjoint(first) && half.disjoint(second));
                pending.extend([right, left].into_iter().filter(is_open));
            }
            None => pending.extend([right, left]),
        }
    }
    println!("and no other");
    Ok(())
}
