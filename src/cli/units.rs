//! Sizes, counts and times as people type them, for other front ends to read as the flags do.
//!
//! ```
//! use statewalk::cli::units;
//!
//! let search = statewalk::Search::new().max_states(units::count("10M")?);
//! assert_eq!(units::range("26..30")?, 26..=30);
//! # Ok::<(), statewalk::Error>(())
//! ```

use std::ops::RangeInclusive;
use std::time::Duration;

use fundu::TimeUnit::{Day, Hour, MilliSecond, Minute, Second};
use fundu::{CustomDurationParser, CustomTimeUnit};

use crate::error::Error;
use crate::text;

const TIME_UNITS: [CustomTimeUnit; 5] = [
    CustomTimeUnit::with_default(MilliSecond, &["ms"]),
    CustomTimeUnit::with_default(Second, &["s", "sec"]),
    CustomTimeUnit::with_default(Minute, &["m", "min"]),
    CustomTimeUnit::with_default(Hour, &["h"]),
    CustomTimeUnit::with_default(Day, &["d"]),
];

/// A size such as `500M` or `2G`. Every unit is binary, `MB` too.
pub fn bytes(text: &str) -> Result<u64, Error> {
    // The `parse-size` crate refuses `.5G`.
    let advice = || Error::new("expected a size such as 500M or 2G (units: K, M, G, T)");
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number: f64 = number.trim().parse().map_err(|_| advice())?;
    if number < 0.0 || !number.is_finite() {
        return Err(advice());
    }
    let unit = unit.trim().to_lowercase();
    let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(&unit);
    let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix);
    Ok((number * 1024f64.powi(power.ok_or_else(advice)? as i32)) as u64)
}

/// A count from 1, such as `5000` or `10M`.
pub fn count(text: &str) -> Result<u64, Error> {
    let plain = text.replace([',', '_'], "").to_lowercase();
    let units = [('k', 1_000), ('m', 1_000_000), ('g', 1_000_000_000)];
    let scaled = units.into_iter().find_map(|(unit, size)| Some((plain.strip_suffix(unit)?, size)));
    let (digits, size) = scaled.unwrap_or((&plain, 1));
    let count = digits.parse::<u64>().ok().and_then(|number| number.checked_mul(size));
    count
        .filter(|&count| count > 0)
        .ok_or_else(|| Error::new("expected a count from 1, such as 5000 or 10M (units: K, M, G)"))
}

/// A time such as `30s` or `5m`. A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, Error> {
    let advice = || Error::new("expected a time such as 30s or 5m (units: ms, s, m, h, d)");
    let parser = CustomDurationParser::builder()
        .time_units(&TIME_UNITS)
        .allow_time_unit_delimiter()
        .disable_exponent()
        .disable_infinity()
        .build();
    let plain = text.trim().to_lowercase().replace(char::is_whitespace, " ");
    let time = parser.parse(&plain).map_err(|_| advice())?;
    // The parser gives the greatest time for any that is too long.
    Duration::try_from(time).ok().filter(|&time| time < Duration::MAX).ok_or_else(advice)
}

/// `LOW..HIGH`, both ends included, or one number that is both.
pub fn range(text: &str) -> Result<RangeInclusive<u64>, Error> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    Some(text::number("the end", low)?..=text::number("the end", high)?)
        .filter(|range| !range.is_empty())
        .ok_or_else(|| Error::new("it is empty: write LOW..HIGH"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_units_in_any_case() {
        assert_eq!(["2G", "2gib", "2048 MB", "2147483648"].map(bytes), [2 << 30; 4].map(Ok));
        assert_eq!(
            ["90", "90s", "1.5M", "90000ms"].map(duration),
            [Duration::from_secs(90); 4].map(Ok)
        );
        assert_eq!(["2M", "2,000,000", "2_000k"].map(count), [2_000_000; 3].map(Ok));
        assert_eq!([".5G", "+512m", " 512. MiB "].map(bytes), [512 << 20; 3].map(Ok));
        assert_eq!(
            ["30 sec", ".5MIN", "+30.", " 30\u{a0}S "].map(duration),
            [Duration::from_secs(30); 4].map(Ok)
        );
        assert_eq!(["24h", "1D"].map(duration), [Duration::from_secs(86_400); 2].map(Ok));
        assert!(duration("999999999999999999d").is_err());
        for bad in ["", "G", "-1", "2X", "inf", "NaN", "1e400"] {
            assert!(bytes(bad).is_err() && duration(bad).is_err() && count(bad).is_err(), "{bad}");
        }
    }
}
