//! The bytes as an array, for any processor.

use super::Bytes;

#[inline(always)]
fn zip(mut a: [u8; 64], b: [u8; 64], combine: impl Fn(u8, u8) -> u8) -> [u8; 64] {
    a.iter_mut().zip(b).for_each(|(a, b)| *a = combine(*a, b));
    a
}

impl Bytes for [u8; 64] {
    #[inline(always)]
    fn from_array(bytes: [u8; 64]) -> Self {
        bytes
    }
    #[inline(always)]
    fn to_array(self) -> [u8; 64] {
        self
    }
    #[inline(always)]
    fn gather(self, indices: Self) -> Self {
        indices.map(|index| self[usize::from(index & 63)])
    }
    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        self.map(|index| table[usize::from(index & 15)])
    }
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        zip(self, other, u8::max)
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        zip(self, other, u8::min)
    }
    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        zip(self, other, u8::saturating_add)
    }
    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        zip(self, other, u8::saturating_sub)
    }
    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        zip(self, other, u8::wrapping_sub)
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        zip(self, other, |a, b| a & b)
    }
    #[inline(always)]
    fn eighth(self) -> Self {
        self.map(|byte| byte / 8)
    }
    #[inline(always)]
    fn exceeds(self, other: Self) -> Self {
        zip(self, other, |a, b| if a as i8 > b as i8 { 255 } else { 0 })
    }
    #[inline(always)]
    fn least(self) -> (u8, usize) {
        let least = self.into_iter().fold(u8::MAX, u8::min);
        (
            least,
            self.iter().position(|&byte| byte == least).unwrap_or(0),
        )
    }
}
