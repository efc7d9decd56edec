//! The search node of each state: the cost, the depth and the parent of the best known path to it.
//!
//! A node is packed into one 64-bit word for as long as its numbers fit. Against a plain struct,
//! that is three times as fast in a third of the memory on `solve jugs 67 71 73 79 cost=litres`.

use prefetch_index::prefetch_index;

use crate::amount::Unit;
use crate::limits::{Budget, Limit};
use crate::space::{Id, Transition};
use crate::store::Zeroed;

/// How many items ahead a loop prefetches a node.
pub(super) const PREFETCH_AHEAD: usize = 24;

/// A table of up to this many words fits in the processor's first cache, and needs no prefetching.
const CACHED: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct SearchNode {
    pub cost: u128,
    pub depth: u32,
    /// The parent's slot. A start is its own parent.
    pub parent: u32,
    /// Whether the state has still to be expanded at this cost.
    pub is_open: bool,
}

/// The layout of a node in a word. From the top bit down: the cost plus one, the depth, the parent,
/// and one bit for `is_open`. Adding one to the cost lets a zero word mean "not yet reached".
#[derive(Clone, Copy)]
struct BitFields {
    cost_shift: u32,
    depth_shift: u32,
}

impl BitFields {
    /// The layout for when the costs are in `NodeTable::costs`. The word then holds only the depth,
    /// the parent, `is_open`, and a top bit that says that the state has been reached.
    const WIDE: Self = Self { cost_shift: 63, depth_shift: 33 };

    /// A layout that fits this node, with the spare bits shared among the fields. `None` if the
    /// node doesn't fit in one word.
    fn holding(SearchNode { cost, depth, parent, .. }: SearchNode) -> Option<Self> {
        let bits = |number: u128| u128::BITS - number.leading_zeros();
        let [cost, depth, parent] = [cost + 1, depth.into(), parent.into()].map(bits);
        let spare = (u64::BITS - 1).checked_sub(cost + depth + parent)?;
        let depth_shift = 1 + (parent + spare / 3).min(u32::BITS);
        Some(Self { depth_shift, cost_shift: depth_shift + (depth + spare / 4).min(u32::BITS) })
    }

    #[inline(always)]
    fn pack(self, SearchNode { cost, depth, parent, is_open }: SearchNode) -> Option<u64> {
        let (depth, link) = (u64::from(depth), u64::from(parent) << 1 | u64::from(is_open));
        let fits = cost < (u64::MAX >> self.cost_shift).into()
            && depth >> (self.cost_shift - self.depth_shift) == 0
            && link >> self.depth_shift == 0;
        fits.then(|| (cost as u64 + 1) << self.cost_shift | depth << self.depth_shift | link)
    }

    #[inline(always)]
    fn unpack(self, word: u64) -> Option<SearchNode> {
        let below = |shift: u32| word & ((1 << shift) - 1);
        (word != 0).then(|| SearchNode {
            cost: ((word >> self.cost_shift) - 1).into(),
            depth: (below(self.cost_shift) >> self.depth_shift) as u32,
            parent: (below(self.depth_shift) >> 1) as u32,
            is_open: word & 1 == 1,
        })
    }
}

pub(super) struct NodeTable {
    /// `None` once the cost takes a word of its own.
    fields: Option<BitFields>,
    words: Zeroed<u64>,
    /// Once `fields` is `None`, the low 64 bits of each cost, and the high 64 bits where there are
    /// any.
    costs: [Vec<u64>; 2],
}

impl NodeTable {
    pub fn new(slots: usize, budget: &Budget) -> Result<Self, Limit> {
        let fields = BitFields::holding(SearchNode {
            cost: 0,
            depth: 0,
            parent: slots as u32,
            is_open: true,
        });
        Ok(Self { fields, words: Zeroed::new(slots.max(64), budget)?, costs: Default::default() })
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: usize) {
        prefetch_index(&*self.words, slot);
    }

    #[inline(always)]
    pub fn get(&self, slot: usize) -> Option<SearchNode> {
        let word = *self.words.get(slot)?;
        let Some(fields) = self.fields else {
            let [low, high] =
                self.costs.each_ref().map(|half| half.get(slot).copied().unwrap_or(0));
            let cost = u128::from(high) << 64 | u128::from(low);
            return Some(SearchNode { cost, ..BitFields::WIDE.unpack(word)? });
        };
        fields.unpack(word)
    }

    /// Drops `moves` that can't improve the best known path to their child, which most moves can't.
    /// It may leave some such moves for `relax` to reject.
    ///
    /// Returns how many it dropped, not counting moves straight back to a state's parent. Filtering
    /// in a loop of its own, before `relax`, is 2.4 times as fast on
    /// `solve jugs 67 71 73 79 cost=litres`.
    pub fn retain_improving(&self, moves: &mut Vec<Transition>, unit: Unit) -> u64 {
        let (words, [low, high]) = (&*self.words, &self.costs);
        let word = |slot: Id| words.get(slot as usize).copied().unwrap_or(0);
        if words.len() > CACHED {
            moves
                .iter()
                .take(PREFETCH_AHEAD)
                .for_each(|it| prefetch_index(words, it.child as usize));
        }
        let BitFields { cost_shift, depth_shift } = self.fields.unwrap_or(BitFields::WIDE);
        let undoes = |listed: &Transition| {
            (word(listed.parent) & ((1 << depth_shift) - 1)) >> 1 == listed.child
        };
        match self.fields {
            // The cost and the depth are adjacent in the word, so they are compared as one number.
            // A sum that overflows saturates, and so counts as worse than any known path.
            Some(_) if unit != Unit::FLOAT => keep_better(moves, [words], undoes, |listed| {
                let step =
                    listed.cost.saturating_mul(1 << (cost_shift - depth_shift)).saturating_add(1);
                let way = (word(listed.parent) >> depth_shift).saturating_add(step);
                (word(listed.child) >> depth_shift).wrapping_sub(1) >= way
            }),
            None if high.is_empty() => keep_better(moves, [words, low], undoes, |listed| {
                let cost = |slot: Id| low.get(slot as usize).copied().unwrap_or(0);
                let way = unit.add(cost(listed.parent).into(), listed.cost);
                (word(listed.child) == 0) | (way <= cost(listed.child).into())
            }),
            _ => 0,
        }
    }

    /// Marks a state as expanded, and says whether it was open.
    #[inline(always)]
    pub fn close(&mut self, slot: usize) -> bool {
        let word = &mut self.words[slot];
        std::mem::replace(word, *word & !1) & 1 == 1
    }

    pub fn reopen(&mut self, slot: usize) {
        self.words[slot] |= 1;
    }

    #[inline(always)]
    pub fn set(&mut self, slot: usize, node: SearchNode, budget: &Budget) -> Result<(), Limit> {
        match self.fields.and_then(|fields| fields.pack(node)).zip(self.words.get_mut(slot)) {
            Some((word, place)) => *place = word,
            None => self.set_slowly(slot, node, budget)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn set_slowly(&mut self, slot: usize, node: SearchNode, budget: &Budget) -> Result<(), Limit> {
        self.words.reach(slot, budget)?;
        if let Some(fields) = self.fields {
            if fields.pack(node).is_none() {
                self.widen(node, budget)?;
            }
            return self.set(slot, node, budget);
        }
        // The depth field has 30 bits. A path of over a billion moves wouldn't fit in memory
        // anyway.
        self.words[slot] =
            BitFields::WIDE.pack(SearchNode { cost: 0, ..node }).ok_or(Limit::Memory)?;
        let [low, high] = &mut self.costs;
        *budget.slot(low, slot, 0)? = node.cost as u64;
        if node.cost >> 64 != 0 || slot < high.len() {
            *budget.slot(high, slot, 0)? = (node.cost >> 64) as u64;
        }
        Ok(())
    }

    /// Repacks every word with wider fields, so that `node` fits too.
    #[cold]
    fn widen(&mut self, node: SearchNode, budget: &Budget) -> Result<(), Limit> {
        let (old, mut most) = (self.fields.expect("it is not yet wide"), node);
        for own in self.words.iter().filter_map(|&word| old.unpack(word)) {
            (most.cost, most.depth, most.parent) =
                (most.cost.max(own.cost), most.depth.max(own.depth), most.parent.max(own.parent));
        }
        let new = BitFields::holding(most);
        if new.is_none() {
            self.costs[0] = budget.filled(self.words.len(), 0)?;
        }
        self.fields = new;
        for slot in 0..self.words.len() {
            if let Some(own) = old.unpack(self.words[slot]) {
                self.set(slot, own, budget)?;
            }
        }
        Ok(())
    }

    /// Copies each node into `other`, at the slot that `moved` gives, and replaces `self` with
    /// `other`.
    pub fn move_to(
        &mut self,
        mut other: Self,
        moved: &dyn Fn(usize) -> usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        for slot in 0..self.words.len() {
            if let Some(node) = self.get(slot) {
                let parent = moved(node.parent as usize) as u32;
                other.set(moved(slot), SearchNode { parent, ..node }, budget)?;
            }
        }
        *self = other;
        Ok(())
    }
}

/// Keeps the moves that pass `is_better`. Returns how many it dropped, not counting those that pass
/// `undoes`. The loop has no branch on whether a move is kept, since that can't be predicted.
#[inline(always)]
fn keep_better<const N: usize>(
    moves: &mut Vec<Transition>,
    tables: [&[u64]; N],
    undoes: impl Fn(&Transition) -> bool,
    is_better: impl Fn(&Transition) -> bool,
) -> u64 {
    let (listed, mut kept, mut repeats) = (&mut moves[..], 0, 0);
    for index in 0..listed.len() {
        if let Some(later) = listed.get(index + PREFETCH_AHEAD) {
            tables.iter().for_each(|table| prefetch_index(table, later.child as usize));
        }
        let own = listed[index];
        let is_kept = is_better(&own);
        listed[kept] = own;
        kept += usize::from(is_kept);
        repeats += u64::from(!is_kept & !undoes(&own));
    }
    moves.truncate(kept);
    repeats
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_survive_growth_and_every_widening() {
        let budget = &Budget::unlimited();
        let mut table = NodeTable::new(0, budget).unwrap();
        let nth = |n: u32| SearchNode {
            cost: (1 << (n / 8)) - 1,
            depth: n * n,
            parent: n * 1000,
            is_open: n.is_multiple_of(3),
        };
        for last in 0..760 {
            table.set(3 * last as usize, nth(last), budget).unwrap();
            for n in (0..=last).rev().step_by(7) {
                assert_eq!(table.get(3 * n as usize), Some(nth(n)));
                assert!(table.get(3 * n as usize + 1).is_none());
            }
        }
        assert!(table.fields.is_none());
    }
}
