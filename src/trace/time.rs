use std::ops::{Add, AddAssign, Mul, Sub};

/// A moment on the virtual clock, or a length of virtual time, in nanoseconds.
///
/// Arithmetic saturates, so subtracting a later time gives zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(pub u64);

const NANOS_PER_MS: u64 = 1_000_000;

/// A number of seconds or milliseconds as a user writes it, from 0 to a billion.
pub fn parse_amount(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number| (0.0..=1e9).contains(number))
}

impl Time {
    pub const ZERO: Self = Self(0);

    pub const fn micros(micros: u64) -> Self {
        Self(micros * 1_000)
    }

    pub const fn ms(ms: u64) -> Self {
        Self(ms.saturating_mul(NANOS_PER_MS))
    }

    pub fn from_ms_f64(ms: f64) -> Self {
        Self((ms * NANOS_PER_MS as f64).round() as u64)
    }

    pub const fn whole_ms(self) -> u64 {
        self.0 / NANOS_PER_MS
    }

    pub fn as_ms_f64(self) -> f64 {
        self.0 as f64 / NANOS_PER_MS as f64
    }

    /// To two significant digits, as befits an estimate.
    pub fn rounded(self) -> Self {
        let unit = 10u64.pow(self.0.checked_ilog10().unwrap_or(0).saturating_sub(1));
        Self(self.0.saturating_add(unit / 2) / unit * unit)
    }

    /// The start of the millisecond that this moment lies in.
    pub const fn floor_ms(self) -> Self {
        Self::ms(self.whole_ms())
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Time {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Time {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u64> for Time {
    type Output = Self;

    fn mul(self, times: u64) -> Self {
        Self(self.0.saturating_mul(times))
    }
}
