//! The error for a setting that is out of its range, which every crate built on this one shares.

/// A setting is out of its range.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{name} must be {rule}, but is {value}")]
pub struct SettingError {
    /// The setting's name.
    pub name: &'static str,
    /// What it must be.
    pub rule: &'static str,
    /// The value given.
    pub value: f64,
}

impl SettingError {
    /// Checks a rule of the caller's own, which is `kept` or not.
    ///
    /// # Errors
    /// Unless it is kept.
    pub fn unless(
        kept: bool,
        name: &'static str,
        rule: &'static str,
        value: f64,
    ) -> Result<(), Self> {
        if kept { Ok(()) } else { Err(Self { name, rule, value }) }
    }
}

/// The usual ranges of settings. None admits NaN or an infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// Any finite number.
    Finite,
    /// Above 0.
    Positive,
    /// At least 0.
    NotNegative,
    /// At least 0 and below 1.
    Fraction,
    /// Above 0 and below 1.
    Level,
}

impl Rule {
    /// Checks the `value` of the setting `name`.
    ///
    /// # Errors
    /// If it is out of this range.
    pub fn check(self, name: &'static str, value: f64) -> Result<(), SettingError> {
        let (kept, rule) = match self {
            Self::Finite => (true, "finite"),
            Self::Positive => (value > 0.0, "finite and above 0"),
            Self::NotNegative => (value >= 0.0, "finite and at least 0"),
            Self::Fraction => ((0.0..1.0).contains(&value), "at least 0 and below 1"),
            Self::Level => (value > 0.0 && value < 1.0, "above 0 and below 1"),
        };
        SettingError::unless(kept && value.is_finite(), name, rule, value)
    }
}
