//! One compiled sort for all lists whose sorting is no hot spot.
//!
//! The standard library compiles its sort anew, at about 10 KB, for each type and each closure.

use std::cmp::Ordering;

/// As [`slice::sort_by`].
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for (place, other) in
        swaps(items.len(), &|a, b| compare(&items[a], &items[b])).into_iter().enumerate()
    {
        items.swap(place, other);
    }
}

/// As [`slice::sort_by_key`].
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// For each place in turn, the place to swap it with to sort a list of `len` items.
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if len < 2 {
        return Vec::new();
    }
    let mut order: Vec<usize> = (0..len).collect();
    order.sort_by(|&a, &b| compare(a, b));
    for place in 0..len {
        // An item that was at an earlier place has been swapped on from there.
        while order[place] < place {
            order[place] = order[order[place]];
        }
    }
    order
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_sorts_as_the_standard_library_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in 0..60 {
            let mut own: Vec<(u8, usize)> = (0..len).map(|place| (rng.u8(..9), place)).collect();
            let mut expected = own.clone();
            super::sort_by_key(&mut own, |item| item.0);
            expected.sort_by_key(|item| item.0);
            assert_eq!(own, expected);
        }
    }
}
