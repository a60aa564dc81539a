//! What a match's score says about its players.

/// Wilson's 95% interval for a share of the points, which stays honest near 0 and 1. Draws only make it cautious.
pub fn interval(score: f64, games: u32) -> [f64; 2] {
    let n = f64::from(games);
    let [low, high] = [-1.96, 1.96].map(|z: f64| {
        let spread = z * (score * (1.0 - score) / n + z * z / (4.0 * n * n)).sqrt();
        (score + z * z / (2.0 * n) + spread) / (1.0 + z * z / n)
    });
    // Rounding would otherwise leave an end just short of 0 or 1.
    [if score == 0.0 { 0.0 } else { low }, if score == 1.0 { 1.0 } else { high }]
}

/// The lead in Elo points with which this share is expected. It is infinite at 0 and 1.
pub fn elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_for_70_of_100_is_60_to_78() {
        let [low, high] = interval(0.7, 100);
        assert!((low - 0.6042).abs() < 1e-4 && (high - 0.7811).abs() < 1e-4);
    }

    #[test]
    fn ten_to_one_is_400_points_and_a_clean_sweep_has_no_upper_bound() {
        assert!((elo(10.0 / 11.0) - 400.0).abs() < 1e-9 && elo(0.5) == 0.0);
        assert!((1..200).all(|games| elo(interval(1.0, games)[1]) == f64::INFINITY));
    }
}
