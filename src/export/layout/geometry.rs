//! Points, boxes and curves, in pixels with `y` growing downward.

use std::collections::HashMap;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    pub fn unit(self) -> Self {
        if self.length() > 0.0 { self * self.length().recip() } else { point(1.0, 0.0) }
    }

    /// A quarter turn.
    pub fn turned(self) -> Self {
        point(self.y, -self.x)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub centre: Point,
    pub size: Point,
}

impl Rect {
    pub fn at(centre: Point) -> Self {
        Self { centre, size: Point::default() }
    }

    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let corners = points.into_iter().map(|p| (p, p)).reduce(|(low, high), (p, _)| {
            (point(low.x.min(p.x), low.y.min(p.y)), point(high.x.max(p.x), high.y.max(p.y)))
        });
        let (low, high) = corners.unwrap_or_default();
        Self { centre: (low + high) * 0.5, size: high - low }
    }

    /// The top left and the bottom right.
    pub fn corners(self) -> [Point; 2] {
        [self.centre - self.size * 0.5, self.centre + self.size * 0.5]
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { size: self.size + point(margin, margin) * 2.0, ..self }
    }

    pub fn overlaps(self, other: Self) -> bool {
        let (apart, reach) = (self.centre - other.centre, (self.size + other.size) * 0.5);
        apart.x.abs() < reach.x && apart.y.abs() < reach.y
    }

    /// Where the ray from the centre to `target` leaves the box.
    pub fn exit_toward(self, target: Point) -> Point {
        let way = (target - self.centre).unit();
        self.centre + way * ((self.size.x / way.x.abs()).min(self.size.y / way.y.abs()) / 2.0)
    }
}

/// A cubic Bézier curve.
#[derive(Clone, Copy, Debug)]
pub struct Curve(pub [Point; 4]);

impl Curve {
    pub fn line(from: Point, to: Point) -> Self {
        Self([0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0].map(|t| from + (to - from) * t))
    }

    pub fn at(&self, t: f64) -> Point {
        let ([a, b, c, d], s) = (self.0, 1.0 - t);
        a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
    }

    /// Points along it, about `spacing` apart, but never very many.
    pub fn samples(self, spacing: f64) -> impl Iterator<Item = Point> {
        let length: f64 = self.0.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum();
        let count = (length / spacing).clamp(2.0, 400.0) as u32;
        (0..=count).map(move |i| self.at(f64::from(i) / f64::from(count)))
    }

    /// The curve without its last `length`, which an arrowhead takes.
    pub fn shortened(self, length: f64) -> Self {
        let [a, b, c, d] = self.0;
        let back = (c - d).unit() * length.min((d - c).length() * 2.0);
        Self([a, b, c + back * 0.5, d + back])
    }
}

/// Numbered boxes, found by place.
#[derive(Default)]
pub struct Occupancy {
    cells: HashMap<(i64, i64), Vec<(usize, Rect)>>,
}

impl Occupancy {
    pub fn of(boxes: &[Rect]) -> Self {
        let mut taken = Self::default();
        boxes.iter().enumerate().for_each(|(owner, &rect)| taken.insert(owner, rect));
        taken
    }

    pub fn insert(&mut self, owner: usize, rect: Rect) {
        cells(rect).for_each(|cell| self.cells.entry(cell).or_default().push((owner, rect)));
    }

    /// The owners of the boxes that overlap `rect`, some perhaps twice.
    pub fn owners(&self, rect: Rect) -> impl Iterator<Item = usize> {
        let near = cells(rect).filter_map(|cell| self.cells.get(&cell)).flatten();
        near.filter(move |(_, other)| rect.overlaps(*other)).map(|&(owner, _)| owner)
    }

    pub fn is_free(&self, rect: Rect) -> bool {
        self.owners(rect).next().is_none()
    }
}

fn cells(rect: Rect) -> impl Iterator<Item = (i64, i64)> {
    let [low, high] = rect.corners().map(|p| [p.x, p.y].map(|at| (at / 64.0).floor() as i64));
    (low[0]..=high[0]).flat_map(move |x| (low[1]..=high[1]).map(move |y| (x, y)))
}
