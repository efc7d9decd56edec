//! Expressions with their names resolved and their constants folded.

use std::fmt;

use num_integer::Integer;

/// A number or a condition, which is 1 or 0.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Term {
    Const(i128),
    Slot(usize),
    /// The operator, applied from the left to two or more operands.
    Apply {
        op: Op,
        operands: Vec<Term>,
        depth: usize,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Min,
    Max,
    Gcd,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    And,
    Or,
    /// Has three operands: the condition and the two choices.
    If,
}

#[derive(Clone, Copy)]
pub(super) enum Trouble {
    Overflow,
    DivisionByZero,
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overflow => "overflows",
            Self::DivisionByZero => "divides by zero",
        })
    }
}

impl Op {
    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Eq | Self::Ne | Self::Lt | Self::Le | Self::Gt | Self::Ge)
    }

    /// The value of an operand that settles the result, whatever follows it.
    fn decisive(self) -> Option<i128> {
        match self {
            Self::And => Some(0),
            Self::Or => Some(1),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn on(self, a: i128, b: i128) -> Result<i128, Trouble> {
        let result = match self {
            Self::Div | Self::Rem if b == 0 => return Err(Trouble::DivisionByZero),
            Self::Add => a.checked_add(b),
            Self::Sub => a.checked_sub(b),
            Self::Mul => a.checked_mul(b),
            Self::Div => a.checked_div(b).map(|_| Integer::div_floor(&a, &b)),
            Self::Rem => Some(if b == -1 { 0 } else { a.mod_floor(&b) }),
            Self::Min | Self::And => Some(a.min(b)),
            Self::Max | Self::Or => Some(a.max(b)),
            Self::Gcd => a.unsigned_abs().gcd(&b.unsigned_abs()).try_into().ok(),
            Self::Eq => Some((a == b).into()),
            Self::Ne => Some((a != b).into()),
            Self::Lt => Some((a < b).into()),
            Self::Le => Some((a <= b).into()),
            Self::Gt => Some((a > b).into()),
            Self::Ge => Some((a >= b).into()),
            Self::If => unreachable!("`if` chooses an operand, and combines none"),
        };
        result.ok_or(Trouble::Overflow)
    }
}

impl Term {
    pub const FALSE: Self = Self::Const(0);
    pub const TRUE: Self = Self::Const(1);
    /// What a move shifts, which formulas find past the end of any state.
    pub const LITRES: Self = Self::Slot(usize::MAX);

    /// `self op other`. A constant that can't be computed is left, since it may never be needed.
    pub fn then(self, op: Op, other: Self) -> Self {
        if let (Self::Const(a), Self::Const(b)) = (&self, &other)
            && let Ok(result) = op.on(*a, *b)
        {
            return Self::Const(result);
        }
        match (self, other, op.decisive()) {
            (Self::Const(known), rest, Some(end)) | (rest, Self::Const(known), Some(end)) => {
                if known == end {
                    Self::Const(known)
                } else {
                    rest
                }
            }
            (first, Self::Const(0), _) if matches!(op, Op::Add | Op::Sub) => first,
            (Self::Apply { op: own, mut operands, depth }, other, _)
                if own == op && !op.is_comparison() =>
            {
                let depth = depth.max(other.depth() + 1);
                operands.push(other);
                Self::Apply { op, operands, depth }
            }
            (first, other, _) => Self::apply(op, vec![first, other]),
        }
    }

    pub fn choose(self, yes: Self, no: Self) -> Self {
        match self {
            Self::Const(0) => no,
            Self::Const(_) => yes,
            condition => Self::apply(Op::If, vec![condition, yes, no]),
        }
    }

    fn apply(op: Op, operands: Vec<Self>) -> Self {
        let depth = 1 + operands.iter().map(Self::depth).max().unwrap_or(0);
        Self::Apply { op, operands, depth }
    }

    pub fn depth(&self) -> usize {
        if let Self::Apply { depth, .. } = self { *depth } else { 0 }
    }

    fn operands(&self) -> &[Self] {
        if let Self::Apply { operands, .. } = self { operands } else { &[] }
    }

    pub fn size(&self) -> usize {
        1 + self.operands().iter().map(Self::size).sum::<usize>()
    }

    pub fn reads_state(&self) -> bool {
        matches!(self, Self::Slot(_)) || self.operands().iter().any(Self::reads_state)
    }

    pub fn evaluate(&self, slot: &impl Fn(usize) -> i128) -> Result<i128, Trouble> {
        let (op, operands) = match self {
            Self::Const(number) => return Ok(*number),
            Self::Slot(index) => return Ok(slot(*index)),
            Self::Apply { op, operands, .. } => (*op, operands),
        };
        let mut result = operands[0].evaluate(slot)?;
        if op == Op::If {
            return operands[if result == 0 { 2 } else { 1 }].evaluate(slot);
        }
        for operand in &operands[1..] {
            if op.decisive() == Some(result) {
                break;
            }
            result = op.on(result, operand.evaluate(slot)?)?;
        }
        Ok(result)
    }

    /// The least and the greatest value, if it can be proved that with slots up to `maxima` no
    /// step divides by zero or leaves 64 bits.
    pub fn bounds(&self, maxima: &[u64]) -> Option<(i64, i64)> {
        let (op, operands) = match self {
            Self::Const(number) => return i64::try_from(*number).ok().map(|n| (n, n)),
            Self::Slot(slot) => return Some((0, i64::try_from(*maxima.get(*slot)?).ok()?)),
            Self::Apply { op, operands, .. } => (*op, operands),
        };
        let mut bounds = operands.iter().map(|operand| operand.bounds(maxima));
        let first = bounds.next()??;
        bounds.try_fold(first, |(a, b), next| {
            let (c, d) = next?;
            match op {
                Op::If => Some((a.min(c), b.max(d))),
                Op::Div | Op::Rem if c <= 0 => None,
                Op::Rem => Some((0, d - 1)),
                Op::Gcd => Some((0, b.max(d).max(a.min(c).checked_neg()?))),
                _ if op.is_comparison() => Some((0, 1)),
                // The rest are monotonic in each operand, so the extremes lie at the corners.
                _ => [(a, c), (a, d), (b, c), (b, d)].into_iter().try_fold(
                    (i64::MAX, i64::MIN),
                    |(least, most), (x, y)| {
                        let corner = i64::try_from(op.on(x.into(), y.into()).ok()?).ok()?;
                        Some((least.min(corner), most.max(corner)))
                    },
                ),
            }
        })
    }

    /// The term with each slot renamed, and operands sorted where their order can't matter, not
    /// even to whether the term fails.
    pub fn renamed(&self, rename: &impl Fn(usize) -> usize, maxima: &[u64]) -> Self {
        match self {
            Self::Const(_) => self.clone(),
            Self::Slot(slot) => Self::Slot(rename(*slot)),
            Self::Apply { op, operands, depth } => {
                use Op::{Add, And, Eq, Gcd, Max, Min, Mul, Ne, Or};
                let commutes = match op {
                    Eq | Ne | Min | Max => true,
                    Mul => operands.len() == 2,
                    Add | And | Or | Gcd => self.bounds(maxima).is_some(),
                    _ => false,
                };
                let mut operands: Vec<_> =
                    operands.iter().map(|operand| operand.renamed(rename, maxima)).collect();
                if commutes {
                    operands.sort_unstable();
                }
                Self::Apply { op: *op, operands, depth: *depth }
            }
        }
    }
}
