//! Orderings of 0, 1, ... n - 1, held in the first n bytes of an array.

use std::array::from_fn;

use statewalk::Codec;

/// Sixteen values fit in a word as nibbles.
pub const MAX_CODED: usize = 16;
const ASCENDING_NIBBLES: u64 = 0xfedc_ba98_7654_3210;

/// The ordering 0, 1, 2, ... The bytes past the first n always stay as they are here.
pub fn identity<const N: usize>() -> [u8; N] {
    from_fn(|i| i as u8)
}

/// An ordering of the first numbers, followed by the rest as in the [`identity`].
pub fn padded<const N: usize>(order: &[u8]) -> [u8; N] {
    from_fn(|i| order.get(i).copied().unwrap_or(i as u8))
}

/// Numbers the orderings from 0 to n! - 1, by their Lehmer code: digit i counts the later values
/// that are smaller than value i, and has radix n - i.
pub struct PermutationCodec {
    /// The worth of each digit; zero past the last.
    pub place_values: [u64; MAX_CODED],
    len: usize,
    count: u64,
    /// 2^128 / n!, rounded down.
    reciprocal: u128,
}

impl PermutationCodec {
    pub fn new(len: usize) -> Option<Self> {
        let factorial = |n: usize| (1..=n as u64).product::<u64>();
        (len <= MAX_CODED).then(|| Self {
            place_values: from_fn(|i| if i < len { factorial(len - 1 - i) } else { 0 }),
            len,
            count: factorial(len),
            reciprocal: u128::MAX / u128::from(factorial(len)),
        })
    }

    /// Just over code / n!, as a binary fraction, which gives its digits by products alone.
    #[inline(always)]
    fn fraction(&self, code: u64) -> u64 {
        ((u128::from(code) * self.reciprocal) >> 68) as u64 + 2
    }

    /// The digits of a code, from the first.
    #[inline(always)]
    fn digits(&self, code: u64) -> impl Iterator<Item = u32> {
        let mut fraction = self.fraction(code);
        (1..self.len as u32 + 1).rev().map(move |radix| next_digit(&mut fraction, radix) as u32)
    }

    /// The digits of up to `N` codes, each in the nibbles of a word, from the lowest.
    #[inline(always)]
    pub fn all_digits<const N: usize>(&self, codes: &[u64], digits: &mut [u64; N]) {
        let mut fractions = [0; N];
        fractions.iter_mut().zip(codes).for_each(|(own, &code)| *own = self.fraction(code));
        for (place, radix) in (2..self.len as u32 + 1).rev().enumerate() {
            for (digits, fraction) in digits.iter_mut().zip(&mut fractions) {
                *digits |= next_digit(fraction, radix) << (4 * place);
            }
        }
    }
}

/// A fraction has 60 bits, so that its product with a radix fits in a word.
#[inline(always)]
fn next_digit(fraction: &mut u64, radix: u32) -> u64 {
    let product = *fraction * u64::from(radix);
    *fraction = product & u64::MAX >> 4;
    product >> 60
}

impl<const N: usize> Codec<[u8; N]> for PermutationCodec {
    fn max_code(&self) -> u64 {
        self.count - 1
    }

    #[inline(always)]
    fn encode(&self, order: &[u8; N]) -> u64 {
        // For each value, a nibble counts the smaller ones that are still to come.
        let (mut smaller, mut code) = (ASCENDING_NIBBLES, 0);
        for (&value, worth) in order[..self.len.min(MAX_CODED) - 1].iter().zip(self.place_values) {
            let shift = 4 * u32::from(value % 16);
            code += (smaller >> shift & 15) * worth;
            smaller -= 0x1111_1111_1111_1110 << shift;
        }
        code
    }

    #[inline(always)]
    fn decode(&self, code: u64) -> [u8; N] {
        let (mut order, mut unused) = (identity(), ASCENDING_NIBBLES);
        for (value, digit) in order.iter_mut().zip(self.digits(code)) {
            let from_here = unused >> (4 * digit);
            *value = from_here as u8 & 15;
            unused ^= (from_here ^ from_here >> 4) << (4 * digit);
        }
        order
    }
}
