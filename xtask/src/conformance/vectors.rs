//! Reading the ITL format: statements such as `add [1.0, 2.0] [0x1.8p1, 4.0] = [4.0, 6.0];`.

use anyhow::{Context, Result};
use interval_core::Interval;

/// These mark a case for decorated intervals, which `interval-core` does not have.
const DECORATIONS: [&str; 6] = ["_com", "_dac", "_def", "_trv", "_ill", "[nai]"];

/// The statements on bare intervals, without comments.
pub(super) fn statements(text: &str) -> Vec<String> {
    let mut parts = text.split("/*");
    let first = parts.next().unwrap_or_default();
    let code: String = [first]
        .into_iter()
        .chain(parts.filter_map(|part| Some(part.split_once("*/")?.1)))
        .collect();
    let lines: Vec<&str> = code.lines().filter_map(|line| line.split("//").next()).collect();
    let bare = |statement: &&str| !DECORATIONS.iter().any(|mark| statement.contains(mark));
    let code = lines.join(" ");
    let statements = code.split([';', '{', '}']).map(str::trim);
    statements.filter(|statement| statement.contains('=')).filter(bare).map(str::to_owned).collect()
}

/// The intervals that `text` starts with, and what follows them.
pub(super) fn intervals(mut text: &str) -> Result<(Vec<Interval>, &str)> {
    let mut found = Vec::new();
    while let Some(opened) = text.trim_start().strip_prefix('[') {
        let inside;
        (inside, text) = opened.split_once(']').context("a bracket is not closed")?;
        found.push(match (inside.trim(), inside.split_once(',')) {
            ("empty", _) => Interval::EMPTY,
            ("entire", _) => Interval::ENTIRE,
            (_, Some((lower, upper))) => Interval::new(number(lower)?, number(upper)?)?,
            (point, None) => Interval::point(number(point)?)?,
        });
    }
    Ok((found, text.trim()))
}

/// The `f64` nearest to a decimal, or equal to a hexadecimal float.
pub(super) fn number(text: &str) -> Result<f64> {
    let text = text.trim().to_ascii_lowercase();
    let Some((sign, rest)) = text.split_once("0x") else {
        return text.parse().with_context(|| format!("{text:?} is not a number"));
    };
    let (digits, power) = rest.split_once('p').unwrap_or((rest, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = u128::from_str_radix(&[whole, fraction].concat(), 16)? as f64;
    let power = power.parse::<i32>()? - 4 * fraction.len() as i32;
    // In two steps, as the whole power of two may be out of range where the number is not.
    let size = mantissa * 2_f64.powi(power / 2) * 2_f64.powi(power - power / 2);
    Ok(if sign == "-" { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_hexadecimal_floats_of_any_size() {
        let read = ["-0X1.8P+1", "0x3p-1", "0x0.0000000000001p-1022", "0x1.FFFFFFFFFFFFFp1023"];
        assert_eq!(read.map(|text| number(text).unwrap()), [-3.0, 1.5, 5e-324, f64::MAX]);
    }

    #[test]
    fn skips_comments_and_decorated_cases() {
        let text =
            "/* a = b; */ testcase t {\n// c = d;\nneg [1,2]_com = [-2,-1]_com;\nmag [1] = 1;}";
        assert_eq!(statements(text), ["mag [1] = 1"]);
    }
}
