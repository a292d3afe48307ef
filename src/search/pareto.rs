//! Comparing points by several figures at once. Lower is better in each.

use crate::error::{Error, Result};
use crate::limits;

/// Whether the first is nowhere worse than the second, and somewhere better.
fn dominates(first: &[f64], second: &[f64]) -> bool {
    first.iter().zip(second).all(|(a, b)| a <= b) && first.iter().zip(second).any(|(a, b)| a < b)
}

/// The indices of the points of each front, the best front first, and each in rising order.
pub(crate) fn fronts(points: &[Vec<f64>]) -> Vec<Vec<usize>> {
    let mut order: Vec<usize> = (0..points.len()).collect();
    // In this order no point dominates an earlier one (Zhang and others, 2015).
    order.sort_by(|&a, &b| points[a].partial_cmp(&points[b]).unwrap_or(std::cmp::Ordering::Equal));
    let mut fronts: Vec<Vec<usize>> = Vec::new();
    for point in order {
        let rank = fronts.partition_point(|front| front.iter().rev().any(|&it| dominates(&points[it], &points[point])));
        fronts.resize_with(fronts.len().max(rank + 1), Vec::new);
        fronts[rank].push(point);
    }
    for front in &mut fronts {
        front.sort_unstable();
    }
    fronts
}

/// NSGA-II's order: front by front, and within one the point with most room around it first (Deb and others, 2002).
pub(crate) fn best_first(points: &[Vec<f64>], fronts: &[Vec<usize>]) -> Vec<usize> {
    let mut room = vec![0.0; points.len()];
    let axes = points.first().map_or(0, Vec::len);
    for front in fronts {
        let mut line = front.clone();
        #[allow(clippy::needless_range_loop, reason = "it indexes every point")]
        for axis in 0..axes {
            let value = |point: usize| points[point][axis];
            line.sort_by(|&a, &b| value(a).total_cmp(&value(b)));
            let ends = [line[0], line[line.len() - 1]];
            let span = (value(ends[1]) - value(ends[0])).max(f64::MIN_POSITIVE);
            line.windows(3).for_each(|three| room[three[1]] += (value(three[2]) - value(three[0])) / span);
            for end in ends {
                room[end] = f64::INFINITY;
            }
        }
    }
    let by_room = |front: &Vec<usize>| {
        let mut front = front.clone();
        front.sort_by(|&a, &b| room[b].total_cmp(&room[a]));
        front
    };
    fronts.iter().flat_map(by_room).collect()
}

/// The volume that the points dominate, up to the reference, by the WFG algorithm (While and others, 2012).
pub(crate) fn volume(points: &[Vec<f64>], reference: &[f64]) -> f64 {
    let Some((&top, others)) = reference.split_last() else { return f64::from(!points.is_empty()) };
    let last = others.len();
    let mut inside: Vec<&[f64]> = points.iter().map(Vec::as_slice).collect();
    inside.retain(|point| point.iter().zip(reference).all(|(value, limit)| value < limit));
    inside.sort_by(|a, b| a[last].total_cmp(&b[last]));
    let (mut total, mut lower) = (0.0, Vec::<&[f64]>::new());
    for point in inside {
        let base = &point[..last];
        let covers = |first: &[f64], second: &[f64]| first.iter().zip(second).all(|(a, b)| a <= b);
        if lower.iter().any(|other| covers(other, base)) {
            continue;
        }
        let overlap = |other: &&[f64]| other.iter().zip(base).map(|(a, b)| a.max(*b)).collect();
        let whole: f64 = base.iter().zip(others).map(|(value, limit)| limit - value).product();
        total += (top - point[last]) * (whole - volume(&lower.iter().map(overlap).collect::<Vec<_>>(), others));
        lower.retain(|other| !covers(base, other));
        lower.push(base);
    }
    total
}

fn check(points: &[Vec<f64>], figures: usize) -> Result<()> {
    limits::check("the number of figures", figures, 1..=limits::OBJECTIVES)?;
    let is_wrong = |point: &Vec<f64>| point.len() != figures || !point.iter().all(|value| value.is_finite());
    let Some(wrong) = points.iter().position(is_wrong) else { return Ok(()) };
    Err(Error::input(format!("the point {wrong} is not {figures} finite numbers")).with_help("give each every figure"))
}

/// Non-dominated sorting: the front of each point, where 0 is that of the points which no other beats in every figure.
/// Lower figures are better.
///
/// # Errors
///
/// If a figure is not finite, or the points do not all have the same number, up to [`limits::OBJECTIVES`].
pub fn pareto_ranks(points: &[Vec<f64>]) -> Result<Vec<usize>> {
    check(points, points.first().map_or(1, Vec::len))?;
    let mut ranks = vec![0; points.len()];
    for (rank, front) in fronts(points).iter().enumerate() {
        for &point in front {
            ranks[point] = rank;
        }
    }
    Ok(ranks)
}

/// The volume between some points and a reference that is worse. Lower figures are better.
///
/// ```
/// assert_eq!(hampton::hypervolume(&[vec![0.0, 2.0], vec![1.0, 1.0]], &[3.0, 3.0])?, 5.0);
/// # Ok::<(), hampton::Error>(())
/// ```
///
/// # Errors
///
/// As for [`pareto_ranks`], where the reference counts as the last point.
pub fn hypervolume(points: &[Vec<f64>], reference: &[f64]) -> Result<f64> {
    check(&[points, &[reference.to_vec()]].concat(), reference.len()).map(|()| volume(points, reference))
}
