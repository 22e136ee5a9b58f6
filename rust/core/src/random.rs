//! The generator behind deal numbers. Its output is a public contract.

const GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

/// SplitMix64 (Steele, Lea and Flood), started from a mixed seed.
///
/// The same seed gives the same values on every platform and in every release.
///
/// ```
/// let mut cards = [1, 2, 3, 4, 5];
/// sumitaire::game::Random::new(7).shuffle(&mut cards);
/// cards.sort();
/// assert_eq!(cards, [1, 2, 3, 4, 5]);
/// ```
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// Starts the stream for `seed`. Mixing it first keeps the streams of related seeds apart.
    #[inline]
    pub const fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    /// The next 64 bits.
    #[inline]
    pub const fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GAMMA);
        mix(self.0)
    }

    /// A uniform value in `0..n`, by Lemire's multiply-and-reject method; 0 if `n` is 0.
    #[inline]
    pub fn below(&mut self, n: usize) -> usize {
        let n = n as u64;
        loop {
            let product = u128::from(self.next_u64()) * u128::from(n);
            let low = product as u64;
            // The threshold, 2^64 mod n, is below n, so the division is almost never needed.
            if low >= n || low >= n.wrapping_neg() % n {
                return (product >> 64) as usize;
            }
        }
    }

    /// A Fisher-Yates shuffle, from the last item down.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in (1..items.len()).rev() {
            items.swap(i, self.below(i + 1));
        }
    }
}

#[inline]
const fn mix(mut z: u64) -> u64 {
    z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

/// Folds bytes into a seed, eight at a time, little-endian.
#[inline]
pub(crate) fn seed_of(bytes: &[u8]) -> u64 {
    let (words, _) = bytes.as_chunks::<8>();
    words.iter().fold(0, |seed: u64, word| {
        (seed.rotate_left(29) ^ u64::from_le_bytes(*word)).wrapping_mul(GAMMA)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_gives_the_splitmix64_reference_stream() {
        let mut random = Random::new(0);
        assert_eq!(random.next_u64(), 0xE220_A839_7B1D_CDAF);
        assert_eq!(random.next_u64(), 0x6E78_9E6A_A1B9_65F4);
    }

    #[test]
    fn consecutive_seeds_give_every_order_equally_often() {
        let mut seen = std::collections::HashMap::new();
        for seed in 0..24_000 {
            let mut cards = [0, 1, 2, 3];
            Random::new(seed).shuffle(&mut cards);
            *seen.entry(cards).or_insert(0.0) += 1.0;
        }
        let chi_square: f64 = seen.values().map(|n| (n - 1e3) * (n - 1e3) / 1e3).sum();
        assert_eq!(seen.len(), 24);
        assert!(
            chi_square < 49.7,
            "beyond the 99.9th percentile: {chi_square}"
        );
    }
}
