//! One cache line of an [`Arena`](super::Arena)'s index: the hashes and indices of eight states.
//!
//! The hashes' low bytes come first, so that all eight are compared at once in an ordinary word.
//! None is zero, and slots fill in order.

const SLOTS: usize = 8;
const INDICES: usize = SLOTS;
const HIGH_BYTES: usize = INDICES + 4 * SLOTS;

pub(super) type Bucket = [u8; 64];

#[inline(always)]
fn word(bucket: &Bucket, at: usize) -> u32 {
    u32::from_le_bytes(*bucket[at..].first_chunk().expect("it is within the bucket"))
}

#[inline(always)]
fn low_bytes(bucket: &Bucket) -> u64 {
    u64::from_le_bytes(*bucket.first_chunk().expect("it is within the bucket"))
}

#[inline(always)]
pub(super) fn len(bucket: &Bucket) -> usize {
    SLOTS - low_bytes(bucket).leading_zeros() as usize / 8
}

#[inline(always)]
pub(super) fn is_full(bucket: &Bucket) -> bool {
    bucket[SLOTS - 1] != 0
}

/// A slot's hash and index.
#[inline(always)]
pub(super) fn entry(bucket: &Bucket, slot: usize) -> (u32, u32) {
    let slot = slot % SLOTS;
    let high = word(bucket, HIGH_BYTES + 3 * slot - 1) & !0xff;
    (high | u32::from(bucket[slot]), word(bucket, INDICES + 4 * slot))
}

/// The slots whose low byte may equal that of `hash`, as the top bit of each slot's byte.
///
/// The first slot that is marked does have that byte. A later one may be marked falsely.
#[inline(always)]
pub(super) fn candidates(bucket: &Bucket, hash: u32) -> u64 {
    const ONES: u64 = u64::MAX / 255;
    let differences = low_bytes(bucket) ^ (ONES * u64::from(hash as u8));
    differences.wrapping_sub(ONES) & !differences & ONES << 7
}

/// The bucket must have room.
#[inline(always)]
pub(super) fn push(bucket: &mut Bucket, hash: u32, index: u32) {
    let slot = len(bucket) % SLOTS;
    // It is written as it is read, so that the next read needn't wait for the cache.
    let low = low_bytes(bucket) | u64::from(hash as u8) << (8 * slot);
    bucket[..SLOTS].copy_from_slice(&low.to_le_bytes());
    bucket[INDICES + 4 * slot..][..4].copy_from_slice(&index.to_le_bytes());
    bucket[HIGH_BYTES + 3 * slot..][..3].copy_from_slice(&hash.to_le_bytes()[1..]);
}
