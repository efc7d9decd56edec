//! States as numbers.

/// A one-to-one numbering of states. The number of a state is called its code.
///
/// Any codec unlocks the packed store. A codec that leaves few codes unused also unlocks the dense
/// store, which takes three bits for each possible code. Checkpoints hold codes, so a checkpoint
/// can only be read with the codec that wrote it.
pub trait Codec<S>: Sync {
    /// No state has a larger code than this.
    fn max_code(&self) -> u64;

    /// The code of `state`. Different states have different codes.
    fn encode(&self, state: &S) -> u64;

    /// The state with this code. Only called with codes that came from [`encode`](Self::encode).
    fn decode(&self, code: u64) -> S;
}

/// A codec for states that are lists of bounded amounts, such as `[u64; 3]`.
///
/// ```
/// use statewalk::{BoxCodec, Codec};
///
/// let codec = BoxCodec::new([8, 5, 3]).unwrap();
/// assert_eq!(codec.max_code(), 9 * 6 * 4 - 1);
/// assert_eq!(codec.decode(codec.encode(&[2, 5, 1])), [2, 5, 1]);
/// ```
#[derive(Clone, Debug)]
pub struct BoxCodec<S> {
    maxima: S,
    /// What one unit of each amount adds to the code. The stride is zero for an amount whose
    /// maximum is zero, so that the amount is ignored.
    strides: S,
    max_code: u64,
}

impl<S: Clone + AsRef<[u64]> + AsMut<[u64]>> BoxCodec<S> {
    /// Covers the states whose amounts are at most `maxima`. `None` if that needs over 64 bits.
    pub fn new(maxima: S) -> Option<Self> {
        let mut strides = maxima.clone();
        let mut size = 1u128;
        for (stride, &most) in strides.as_mut().iter_mut().zip(maxima.as_ref()) {
            *stride = if most == 0 { 0 } else { u64::try_from(size).ok()? };
            size = size.checked_mul(u128::from(most) + 1)?;
        }
        Some(Self { maxima, strides, max_code: u64::try_from(size - 1).ok()? })
    }
}

/// A range of consecutive codes that number a box of states in mixed radix.
///
/// A state here is a list of amounts, and a slot is an index into that list. A codec describes
/// itself as a list of blocks, from which the kernel of a puzzle file compiles its own encoding and
/// decoding.
pub(crate) struct CodeBlock {
    /// A slot and an amount. The block holds the states that have that amount in that slot and are
    /// in no earlier block. It is `None` for the last block, which holds all the remaining states.
    pub face: Option<(usize, u64)>,
    pub first_code: u64,
    /// What one unit in each slot adds to the code. Zero for a slot that is not a digit of the
    /// code.
    pub strides: Vec<u64>,
    /// The greatest value of each digit.
    pub maxima: Vec<u64>,
    /// The amount in each slot that is not a digit of the code, except for the `implied` slot.
    pub fixed: Vec<u64>,
    /// The slot, if any, whose amount is the fixed total minus all the other amounts.
    pub implied: Option<usize>,
}

impl<S: AsRef<[u64]>> BoxCodec<S> {
    pub(crate) fn block(&self) -> CodeBlock {
        let (strides, maxima) = (self.strides.as_ref().to_vec(), self.maxima.as_ref().to_vec());
        CodeBlock {
            face: None,
            first_code: 0,
            fixed: vec![0; strides.len()],
            strides,
            maxima,
            implied: None,
        }
    }
}

impl<S: Clone + AsRef<[u64]> + AsMut<[u64]> + Sync> Codec<S> for BoxCodec<S> {
    fn max_code(&self) -> u64 {
        self.max_code
    }

    #[inline(always)]
    fn encode(&self, state: &S) -> u64 {
        state.as_ref().iter().zip(self.strides.as_ref()).map(|(amount, step)| amount * step).sum()
    }

    #[inline(always)]
    fn decode(&self, mut code: u64) -> S {
        let mut state = self.maxima.clone();
        for (amount, &stride) in state.as_mut().iter_mut().zip(self.strides.as_ref()).rev() {
            match stride {
                0 => {}
                1 => *amount = code,
                _ => (*amount, code) = (code / stride, code % stride),
            }
        }
        state
    }
}
