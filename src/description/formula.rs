//! Compiled formulas, and their arithmetic.

/// Any value. A decimal is held in units of its last place, and a word as its number in `Words`.
pub(super) type Number = i128;

/// No number in an input, and no bound, is farther from zero.
pub(super) const LARGEST: Number = 10_i128.pow(30);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    /// How far apart two numbers are.
    Distance,
    Less,
    AtMost,
    Equal,
    Differs,
    And,
    Or,
}

impl Operator {
    /// Whether its result is true (1) or false (0).
    pub fn is_condition(self) -> bool {
        use Operator::*;
        matches!(self, Less | AtMost | Equal | Differs | And | Or)
    }

    /// Never fails: results saturate, and dividing by zero gives zero.
    #[inline]
    pub fn apply(self, a: Number, b: Number) -> Number {
        match self {
            Self::Add => a.saturating_add(b),
            Self::Subtract => a.saturating_sub(b),
            Self::Multiply => a.saturating_mul(b),
            Self::Divide if b < 0 => Self::Divide.apply(a.saturating_neg(), b.saturating_neg()),
            Self::Divide => a.checked_div_euclid(b).unwrap_or(0),
            Self::Remainder => a.checked_rem_euclid(b).unwrap_or(0),
            Self::Power if b < 0 => 0,
            Self::Power => a.saturating_pow(b.min(200 + b % 2) as u32),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Distance => a.saturating_sub(b).saturating_abs(),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Equal => (a == b).into(),
            Self::Differs => (a != b).into(),
            Self::And => (a != 0 && b != 0).into(),
            Self::Or => (a != 0 || b != 0).into(),
        }
    }

    /// An interval that holds every result for operands in these intervals.
    fn span(self, a: (Number, Number), b: (Number, Number)) -> (Number, Number) {
        let corners =
            [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)].map(|(a, b)| self.apply(a, b));
        let (least, most) =
            corners.iter().fold((Number::MAX, Number::MIN), |(least, most), &corner| {
                (least.min(corner), most.max(corner))
            });
        let apart = a.1 < b.0 || b.1 < a.0;
        match self {
            _ if a.0 == a.1 && b.0 == b.1 => (least, most),
            Self::Equal | Self::Differs if !apart => (0, 1),
            Self::Distance => (0, most),
            Self::Remainder => (0, b.0.saturating_abs().max(b.1.saturating_abs())),
            Self::Divide if b.0 <= 0 => (-LARGEST, LARGEST),
            Self::Power if a.0 < 0 => (-LARGEST, LARGEST),
            Self::Power if a.0 == 0 || b.0 < 0 => (0, most.max(1)),
            _ => (least, most),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Formula {
    Constant(Number),
    /// The latest value with this name.
    Value(usize),
    /// The characters in the latest word with this name.
    Length(usize),
    /// A running sum, count, least or greatest.
    Total(usize),
    /// The members of a set.
    Distinct(usize),
    /// The row of a loop, from 1.
    Row(usize),
    Binary(Operator, Box<[Formula; 2]>),
}

impl Formula {
    pub fn binary(operator: Operator, a: Self, b: Self) -> Self {
        match (&a, &b) {
            (Self::Constant(a), Self::Constant(b)) => Self::Constant(operator.apply(*a, *b)),
            _ => Self::Binary(operator, Box::new([a, b])),
        }
    }

    /// Whether any operand passes `test`.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        match self {
            Self::Binary(_, sides) => sides.iter().any(|side| side.any(test)),
            operand => test(operand),
        }
    }

    pub fn uses(&self, name: usize) -> bool {
        self.any(
            &|operand| matches!(operand, Self::Value(used) | Self::Length(used) if *used == name),
        )
    }

    /// Whether it is `a * value + b`, where `a` and `b` do not use the value.
    pub fn is_linear_in(&self, name: usize) -> bool {
        match self {
            Self::Binary(Operator::Add | Operator::Subtract, sides) => {
                sides.iter().all(|side| side.is_linear_in(name))
            }
            Self::Binary(Operator::Multiply, sides) => {
                sides.iter().all(|side| side.is_linear_in(name))
                    && !sides.iter().all(|side| side.uses(name))
            }
            Self::Value(_) => true,
            other => !other.uses(name),
        }
    }

    /// The conditions that must all hold for this one to.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::Binary(Operator::And, sides) => sides.iter().flat_map(Self::conjuncts).collect(),
            other => vec![other],
        }
    }

    /// An interval that holds its result in every input, given that of each name.
    pub fn span(&self, of_name: &impl Fn(usize) -> (Number, Number)) -> (Number, Number) {
        match self {
            Self::Constant(value) => (*value, *value),
            Self::Value(name) => of_name(*name),
            Self::Length(_) | Self::Distinct(_) => (0, LARGEST),
            Self::Row(_) => (1, LARGEST),
            Self::Total(_) => (Number::MIN, Number::MAX),
            Self::Binary(operator, sides) => {
                operator.span(sides[0].span(of_name), sides[1].span(of_name))
            }
        }
    }
}
