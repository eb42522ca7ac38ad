//! What a place is worth.

/// For the first places. Anyone else who finishes gets one.
const POINTS: [usize; 6] = [10, 7, 5, 4, 3, 2];

/// For a `place` in a race or a party. There are none without a rival in the `field`.
pub fn points_for(place: usize, field: usize) -> usize {
    if field < 2 { 0 } else { POINTS.get(place - 1).copied().unwrap_or(1) }
}
