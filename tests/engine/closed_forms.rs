//! Each closed form and construction against search: exhaustively when small, at random beyond.

use proptest::prelude::*;
use statewalk::{Method, Outcome, Search};

use crate::naive::{self, Amounts};
use crate::{cost, puzzle, seeded, values};

fn solve(line: &str, method: Method) -> Outcome<String, String> {
    puzzle(line).solve(&Search::new().method(method)).unwrap()
}

fn spaced(amounts: &[u128]) -> String {
    amounts.iter().map(u128::to_string).collect::<Vec<_>>().join(" ")
}

fn triples(most: u128) -> impl Iterator<Item = Amounts> {
    (0..=most)
        .flat_map(move |a| (0..=most).flat_map(move |b| (0..=most).map(move |c| vec![a, b, c])))
}

/// Plays the labelled doubling pours, and returns where they end.
fn replay_doublings(
    mut state: Amounts,
    outcome: &Outcome<String, String>,
    equal_allowed: bool,
) -> Amounts {
    for step in outcome.path().unwrap().steps() {
        let (from, to) = step.action().split_once('→').unwrap();
        let [from, to] = [from, to].map(|bucket| bucket.parse::<usize>().unwrap() - 1);
        assert!(state[from] > state[to] || equal_allowed && state[from] == state[to]);
        (state[from], state[to]) = (state[from] - state[to], 2 * state[to]);
        assert_eq!(state, naive::amounts(step.state()));
    }
    state
}

fn is_level(groups: &Amounts) -> bool {
    groups.iter().all(|&stones| stones == groups[0])
}

fn check_stones(start: &Amounts) {
    let fewest =
        naive::distance(&naive::layers(start.clone(), |s| naive::doublings(s, false)), is_level);
    let line = format!("stone-groups {}", spaced(start));
    assert_eq!(cost(&solve(&line, Method::Search)), fewest, "{line}");
    let built = solve(&line, Method::ClosedForm);
    assert_eq!(cost(&built).is_some(), fewest.is_some(), "{line}");
    assert!(fewest.is_none() || is_level(&replay_doublings(start.clone(), &built, false)));
}

#[test]
fn squid_game_on_all_small_inputs() {
    for start in triples(11) {
        let layers = naive::layers(start.clone(), |state| naive::doublings(state, true));
        let line = format!("squid-game {}", spaced(&start));
        let searched = solve(&line, Method::Search);
        assert_eq!(cost(&searched), naive::distance(&layers, |state| state.contains(&0)), "{line}");
        for outcome in [searched, solve(&line, Method::ClosedForm)] {
            assert!(replay_doublings(start.clone(), &outcome, true).contains(&0), "{line}");
        }
    }
}

#[test]
fn stone_groups_on_all_small_inputs() {
    triples(13).for_each(|start| check_stones(&start));
    triples(5)
        .for_each(|start| (1..=5).for_each(|more| check_stones(&[&start[..], &[more]].concat())));
}

#[test]
fn water_buckets_on_all_small_inputs() {
    for capacities in triples(11) {
        let layers = naive::layers(vec![0, 0, capacities[2]], |state| {
            naive::pours(&capacities, state, false)
        });
        let mut expected: Vec<i128> =
            layers.concat().iter().filter(|s| s[0] == 0).map(|s| s[2] as i128).collect();
        expected.sort_unstable();
        assert_eq!(
            values(&solve(&format!("water-buckets {}", spaced(&capacities)), Method::Auto)),
            expected
        );
    }
}

#[test]
fn water_bottles_on_all_small_inputs() {
    for (bottles, keep) in (0..300u128).flat_map(|bottles| (0..6).map(move |keep| (bottles, keep)))
    {
        let fewest = (0..1024).find(|bought| (bottles + bought).count_ones() <= keep);
        for method in [Method::ClosedForm, Method::Search] {
            assert_eq!(
                cost(&solve(&format!("water-bottles {bottles} {keep}"), method)),
                fewest,
                "{bottles} {keep}"
            );
        }
    }
}

/// Holds the formula's path, and a search's, to the layers of a plain search.
fn check_two_jugs(capacities: [u128; 2], wanted: &str, is_goal: impl Fn(&Amounts) -> bool) {
    let moves = |state: &Amounts| naive::pours(&capacities, state, true);
    let fewest = naive::distance(&naive::layers(vec![0, 0], moves), &is_goal);
    let line = format!("jugs {} {wanted}", spaced(&capacities));
    for method in [Method::ClosedForm, Method::Search] {
        let outcome = solve(&line, method);
        assert_eq!(cost(&outcome), fewest, "{line} by {method}");
        let Some(path) = outcome.path() else { continue };
        let mut state = vec![0, 0];
        for step in path.steps() {
            let next = naive::amounts(step.state());
            assert!(moves(&state).contains(&next), "{line} by {method}");
            state = next;
        }
        assert_eq!(Some(path.steps().len() as u128), fewest, "{line} by {method}");
        assert!(is_goal(&state), "{line} by {method}");
    }
}

fn pairs(most: u128) -> impl Iterator<Item = [u128; 2]> {
    (0..=most).flat_map(move |a| (0..=most).map(move |b| [a, b]))
}

#[test]
fn two_jugs_on_all_small_targets() {
    for [a, b] in pairs(16) {
        for target in 0..=a.max(b) + 1 {
            check_two_jugs([a, b], &format!("target={target}"), |state| state.contains(&target));
        }
    }
}

#[test]
#[ignore = "slow"]
fn two_jugs_on_all_small_goals() {
    // Any amount, each one that fits, and one that doesn't.
    let wishes = |capacity: u128| (0..=capacity + 1).map(Some).chain([None]);
    let written = |wish: Option<u128>| wish.map_or("_".to_owned(), |amount| amount.to_string());
    let grants = |wish: Option<u128>, held: u128| wish.is_none_or(|amount| amount == held);
    for [a, b] in pairs(11) {
        for first in wishes(a) {
            for second in wishes(b) {
                let goal = format!("goal={},{}", written(first), written(second));
                let is_goal = |state: &Amounts| grants(first, state[0]) && grants(second, state[1]);
                check_two_jugs([a, b], &goal, is_goal);
            }
        }
    }
}

#[test]
fn two_huge_jugs_are_answered_at_once() {
    let most = u64::MAX;
    for (line, fewest) in [
        ("jugs 100000000003 99999999977 goal=5,0".to_owned(), Some(46_153_846_149)),
        ("jugs 100000000003 99999999977 goal=5,7".to_owned(), None),
        // Each litre takes a fill and a pour.
        (format!("jugs 1 {most} goal=_,1000000000000000000"), Some(2_000_000_000_000_000_000)),
        // Fill the large jug, and take a litre out.
        (format!("jugs 1 {most} goal=1,{}", most - 1), Some(2)),
    ] {
        assert_eq!(cost(&solve(&line, Method::Auto)), fewest, "{line}");
    }
}

/// Of any size up to `u64::MAX`, with the small and the extreme ones not too rare.
fn amount() -> impl Strategy<Value = u64> {
    prop_oneof![(any::<u64>(), 0..64u32).prop_map(|(bits, shift)| bits >> shift), u64::MAX - 3..]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_squid_construction_is_within_the_judges_limit(start in prop::collection::vec(1..=1_000_000_000u128, 3)) {
        let built = solve(&format!("squid-game {}", spaced(&start)), Method::Auto);
        prop_assert!(cost(&built).unwrap() < 500);
        prop_assert!(replay_doublings(start, &built, true).contains(&0));
    }

    #[test]
    fn the_squid_construction_takes_any_u64(start in prop::collection::vec(amount().prop_map_into::<u128>(), 3..7)) {
        let built = solve(&format!("squid-game {}", spaced(&start)), Method::Auto);
        prop_assert!(replay_doublings(start, &built, true).contains(&0));
    }

    #[test]
    fn the_lattice_bound_keeps_searches_exact(start in prop::collection::vec(1..300u128, 3)) {
        let line = format!("squid-game {}", spaced(&start));
        prop_assert_eq!(cost(&solve(&line, Method::IdaStar)), cost(&solve(&line, Method::Bfs)));
    }

    #[test]
    fn stones_scattered_by_reverse_moves_are_levelled(
        count in 3..8usize, unit in 1..1000u128, shift in 0..50u32, undone in prop::collection::vec((0..8usize, 0..8usize), 0..200),
    ) {
        let mut groups = vec![unit << shift; count];
        for (from, to) in undone.into_iter().map(|(from, to)| (from % count, to % count)) {
            if from != to && groups[to] % 2 == 0 {
                groups[to] /= 2;
                groups[from] += groups[to];
            }
        }
        let built = solve(&format!("stone-groups {}", spaced(&groups)), Method::Auto);
        prop_assert!(is_level(&replay_doublings(groups, &built, false)));
    }

    #[test]
    fn stone_groups_agree_with_search(a in 1..45u128, b in 1..45u128, c in 1..15u128) {
        check_stones(&vec![a, b, 3 * c + (300 - a - b) % 3]);
    }

    #[test]
    fn water_bottles_agree_with_search(bottles in amount(), keep in 0..40u64) {
        let line = format!("water-bottles {bottles} {keep}");
        prop_assert_eq!(cost(&solve(&line, Method::ClosedForm)), cost(&solve(&line, Method::Search)));
    }

    /// Scaling all amounts changes nothing, which takes the check to the top of `u64`.
    #[test]
    fn two_jugs_agree_with_search(a in 1..800u64, b in 1..800u64, target in 0..800u64, scale in 1..u64::MAX / 800) {
        let line = |by: u64| format!("jugs {} {} target={}", a * by, b * by, target * by);
        let fewest = cost(&solve(&line(1), Method::Search));
        prop_assert_eq!(cost(&solve(&line(1), Method::ClosedForm)), fewest);
        prop_assert_eq!(cost(&solve(&line(scale), Method::ClosedForm)), fewest);
        prop_assert_eq!(cost(&solve(&line(scale), Method::Search)), fewest);
    }

    #[test]
    fn two_jugs_reach_a_state_as_search_does(
        a in 1..800u64, b in 1..800u64, held in 0..800u64, is_full: bool, scale in 1..u64::MAX / 800,
    ) {
        let other = if is_full { b } else { 0 };
        let line = |by: u64| format!("jugs {} {} goal={},{}", a * by, b * by, held % a * by, other * by);
        let fewest = cost(&solve(&line(1), Method::Search));
        prop_assert_eq!(cost(&solve(&line(1), Method::ClosedForm)), fewest);
        prop_assert_eq!(cost(&solve(&line(scale), Method::ClosedForm)), fewest);
    }
}
