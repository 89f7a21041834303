//! From triangles to samples.

use springald::math::Vector3;

/// Calls `keep` with the part of `triangle` where `side`, which is linear, is not negative.
pub(super) fn clip(
    triangle: [Vector3<f32>; 3],
    side: impl Fn(&Vector3<f32>) -> f32,
    mut keep: impl FnMut([Vector3<f32>; 3]),
) {
    let sides = [side(&triangle[0]), side(&triangle[1]), side(&triangle[2])];
    if sides.iter().all(|&side| side >= 0.0) {
        return keep(triangle);
    }
    let mut corners = [Vector3::zeros(); 4];
    let mut count = 0;
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        if sides[from] >= 0.0 {
            corners[count] = triangle[from];
            count += 1;
        }
        if (sides[from] >= 0.0) != (sides[to] >= 0.0) {
            // Always from the kept end, so that neighbours cut their shared edge at one point.
            let (kept, lost) = if sides[from] >= 0.0 { (from, to) } else { (to, from) };
            let fraction = sides[kept] / (sides[kept] - sides[lost]);
            corners[count] = triangle[kept].lerp(&triangle[lost], fraction);
            count += 1;
        }
    }
    (2..count).for_each(|last| keep([corners[0], corners[last - 1], corners[last]]));
}

/// Calls `plot` with the index and z of each sample whose centre is in the triangle.
///
/// An edge is always followed downward, so triangles that share it leave no gap.
pub(super) fn fill(
    corners: [Vector3<f32>; 3],
    [width, height]: [usize; 2],
    mut plot: impl FnMut(usize, f32),
) {
    let [mut a, mut b, mut c] = corners.map(|corner| corner.cast::<f64>());
    if b.y < a.y {
        (a, b) = (b, a);
    }
    if c.y < b.y {
        (b, c) = (c, b);
    }
    if b.y < a.y {
        (a, b) = (b, a);
    }
    let next = |at: f64, limit: usize| ((at + 0.5) as usize).min(limit);
    let top = next(a.y, height);
    let bottom = next(c.y, height);
    if top >= bottom || next(a.x.min(b.x).min(c.x), width) == next(a.x.max(b.x).max(c.x), width) {
        return;
    }
    let normal = (b - a).cross(&(c - a));
    let per_x = -normal.x / normal.z;
    let per_y = -normal.y / normal.z;
    for row in top..bottom {
        let y = row as f64 + 0.5;
        let cross = |from: &Vector3<f64>, to: &Vector3<f64>| {
            from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y)
        };
        let long = cross(&a, &c);
        let short = if y <= b.y { cross(&a, &b) } else { cross(&b, &c) };
        let at_zero = a.z + per_y * (y - a.y) + per_x * (0.5 - a.x);
        for column in next(long.min(short), width)..next(long.max(short), width) {
            plot(row * width + column, (at_zero + per_x * column as f64) as f32);
        }
    }
}

/// Sets each cell of a grid from its column and row, on every core.
pub(super) fn for_each_cell<T: Send>(
    cells: &mut [T],
    width: usize,
    value: impl Fn(usize, usize) -> T + Sync,
) {
    let rows = std::sync::Mutex::new(cells.chunks_mut(width).enumerate());
    let take = || rows.lock().ok()?.next();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some((y, row)) = take() {
                    row.iter_mut().enumerate().for_each(|(x, cell)| *cell = value(x, y));
                }
            });
        }
    });
}
