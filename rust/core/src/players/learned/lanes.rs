//! Rows of the network's numbers: floats for learning, and 16-bit integers for play.
//!
//! All arithmetic is lane by lane, unfused and in a fixed order, so every processor gives the
//! same bits whatever vector width it uses.

/// The width of every layer.
pub(super) const WIDTH: usize = 64;
pub(super) const HALF: usize = WIDTH / 2;

/// What the first layers are worked out in.
pub(super) trait Number: Copy {
    const ZERO: Self;
    const MOST: Self;
    fn plus(self, other: Self) -> Self;
    fn relu(self) -> Self;
    /// The lesser of two that are not negative.
    fn least(self, other: Self) -> Self;
    /// An activation times a weight of the carry row.
    fn carried(self, weight: Self) -> Self;
    fn to_float(self) -> f32;
}

impl Number for f32 {
    const ZERO: Self = 0.0;
    const MOST: Self = Self::MAX;
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }
    #[inline(always)]
    fn relu(self) -> Self {
        if self > 0.0 { self } else { 0.0 }
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        // Comparing the floats compiles to a masked store, which is very slow on some processors.
        Self::from_bits(self.to_bits().min(other.to_bits()))
    }
    #[inline(always)]
    fn carried(self, weight: Self) -> Self {
        self * weight
    }
    #[inline(always)]
    fn to_float(self) -> f32 {
        self
    }
}

/// What 1.0 is as an integer.
pub(super) const ONE: f32 = 128.0;
/// The same in the carry row, which is coarser so that a product fits in 16 bits. WebAssembly has
/// no quick way to multiply into more. An activation's low bits are dropped for the same reason.
pub(super) const CARRY_ONE: f32 = 64.0;

/// Twice as many of these fit in a vector. Sums stop at the ends of the range.
impl Number for i16 {
    const ZERO: Self = 0;
    const MOST: Self = Self::MAX;
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }
    #[inline(always)]
    fn relu(self) -> Self {
        self.max(0)
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self.min(other)
    }
    #[inline(always)]
    fn carried(self, weight: Self) -> Self {
        (self.wrapping_add(4) >> 3).wrapping_mul(weight) >> 3
    }
    #[inline(always)]
    fn to_float(self) -> f32 {
        f32::from(self) / ONE
    }
}

/// One row of weights or activations.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Lanes<T = f32>(pub [T; WIDTH]);

impl<T: Number> Lanes<T> {
    pub const ZERO: Self = Self([T::ZERO; WIDTH]);

    #[inline(always)]
    pub fn zip(mut self, other: &Self, combine: impl Fn(T, T) -> T) -> Self {
        for lane in 0..WIDTH {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn plus(self, other: &Self) -> Self {
        self.zip(other, T::plus)
    }

    #[inline(always)]
    pub fn relu(self) -> Self {
        self.zip(&self, |number, _| number.relu())
    }

    #[inline(always)]
    pub fn to_floats(self) -> Lanes {
        let mut floats = Lanes::ZERO;
        for lane in 0..WIDTH {
            floats.0[lane] = self.0[lane].to_float();
        }
        floats
    }
}

impl Lanes {
    #[inline(always)]
    pub fn times(self, other: &Self) -> Self {
        self.zip(other, |a, b| a * b)
    }

    #[inline(always)]
    pub fn scaled(self, factor: f32) -> Self {
        self.times(&Self([factor; WIDTH]))
    }

    /// One number in each lane of the first half, and another in the second.
    #[inline(always)]
    pub fn halves(first: f32, second: f32) -> Self {
        let mut lanes = Self([first; WIDTH]);
        for lane in HALF..WIDTH {
            lanes.0[lane] = second;
        }
        lanes
    }

    /// The sum of the two halves, in each of them.
    #[inline(always)]
    pub fn folded(mut self) -> Self {
        for lane in 0..HALF {
            self.0[lane] += self.0[lane + HALF];
            self.0[lane + HALF] = self.0[lane];
        }
        self
    }

    /// The sum of each half.
    #[inline(always)]
    pub fn sums(self) -> [f32; 2] {
        let sum = |start: usize| {
            let mut lanes = [0.0; 8];
            for part in self.0[start..start + HALF].as_chunks::<8>().0 {
                for lane in 0..8 {
                    lanes[lane] += part[lane];
                }
            }
            let [a, b, c, d, e, f, g, h] = lanes;
            ((a + e) + (c + g)) + ((b + f) + (d + h))
        };
        [sum(0), sum(HALF)]
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        let [first, second] = self.sums();
        first + second
    }
}
