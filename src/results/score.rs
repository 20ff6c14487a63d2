//! Points as exact fractions, so that three thirds make a whole and equal work ties.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Div, Mul, Sub};

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Score(BigRational);

impl Score {
    pub fn whole(points: usize) -> Self {
        Self(BigRational::from_integer(points.into()))
    }

    /// The decimal number that a person wrote to get `value`: 0.1 is exactly a tenth.
    pub fn from_f64(value: f64) -> Option<Self> {
        let written = value.to_string();
        let (whole, decimals) = written.split_once('.').unwrap_or((&written, ""));
        let numerator: BigInt = format!("{whole}{decimals}").parse().ok()?;
        Some(Self(BigRational::new(
            numerator,
            BigInt::from(10).pow(decimals.len() as u32),
        )))
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or_default()
    }

    /// To two decimals, halves away from zero.
    pub fn rounded(&self) -> f64 {
        if self.0.is_integer() {
            return self.to_f64();
        }
        (&self.0 * BigInt::from(100))
            .round()
            .to_f64()
            .unwrap_or_default()
            / 100.0
    }
}

impl Add<&Score> for Score {
    type Output = Self;

    fn add(self, other: &Self) -> Self {
        Self(self.0 + &other.0)
    }
}

impl Sub for &Score {
    type Output = Score;

    fn sub(self, other: Self) -> Score {
        Score(&self.0 - &other.0)
    }
}

impl Mul for &Score {
    type Output = Score;

    fn mul(self, other: Self) -> Score {
        Score(&self.0 * &other.0)
    }
}

/// A share of nothing is nothing.
impl Div for &Score {
    type Output = Score;

    fn div(self, other: Self) -> Score {
        if other.is_zero() {
            Score::default()
        } else {
            Score(&self.0 / &other.0)
        }
    }
}

impl<'a> Sum<&'a Score> for Score {
    fn sum<I: Iterator<Item = &'a Score>>(scores: I) -> Self {
        scores.fold(Self::default(), Add::add)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rounded().fmt(f)
    }
}

impl From<Score> for String {
    fn from(score: Score) -> Self {
        score.0.to_string()
    }
}

impl TryFrom<String> for Score {
    type Error = num_rational::ParseRatioError;

    fn try_from(fraction: String) -> Result<Self, Self::Error> {
        fraction.parse().map(Self)
    }
}

/// What a checker gave for one test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Credit {
    /// A share of the test's worth, from 0 to 1.
    Share(f64),
    /// Points, whatever the test is worth.
    Points(f64),
}

impl Credit {
    pub const NONE: Self = Self::Share(0.0);
    pub const FULL: Self = Self::Share(1.0);

    pub fn of(self, worth: &Score) -> Score {
        match self {
            Self::FULL => worth.clone(),
            Self::NONE => Score::default(),
            Self::Share(share) => worth * &Score::from_f64(share).unwrap_or_default(),
            Self::Points(points) => Score::from_f64(points).unwrap_or_default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thirds_are_rounded_once() {
        let third = &Score::whole(100) / &Score::whole(3);
        assert_eq!(third.rounded(), 33.33);
        assert_eq!([&third, &third].into_iter().sum::<Score>().rounded(), 66.67);
        assert_eq!(
            [&third, &third, &third].into_iter().sum::<Score>(),
            Score::whole(100)
        );
    }

    #[test]
    fn decimals_are_exact() {
        assert_eq!(
            Score::from_f64(0.1).unwrap() + &Score::from_f64(0.2).unwrap(),
            Score::from_f64(0.3).unwrap()
        );
        assert_eq!(Score::from_f64(1.005).unwrap().rounded(), 1.01);
        assert_eq!(Score::from_f64(f64::NAN), None);
    }
}
