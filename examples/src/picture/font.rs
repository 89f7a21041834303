//! A stroke font for printable ASCII.

use springald::math::Vector2;

/// Glyphs from `!` to `~`. Each is polylines of `xy` digit pairs: x runs from 0 to 4; y is 0 at
/// a descender's foot, 2 on the baseline, 6 at the top of an `x` and 8 at the top of a capital.
#[rustfmt::skip]
const GLYPHS: [&str; 94] = [
    "0804 0202", "0807 2827", "1713 3733 0646 0444", "4717061535443303 2822", "0248 0717 3343",
    "4216172837360403122244", "0807", "18060311", "08161301", "2723 0644 0446", "2723 0545",
    "131201", "0535", "0202", "0238",
    "120307183847433212", "072822 0242", "07183847460242", "07183847463525 354443321203",
    "32380444", "480806364543321203", "38180703123243443505", "084812",
    "15060718384746351504031232434435", "12324347381807061545",
    "0606 0303", "1616 131201", "370533", "0646 0444", "073503", "07183847462524 2222",
    "3212030718384744242646",
    "022842 1434", "02083847463505 3544433202", "4738180703123243", "02083847433202",
    "48080242 0535", "480802 0535", "47381807031232434525", "0802 4842 0545", "0828 1812 0222",
    "3833221203", "0802 4804 1542", "080242", "0208244842", "02084248", "120307183847433212",
    "02083847463505", "120307183847433212 2441", "02083847463505 2542",
    "473818070615354443321203", "0848 2822", "080312324348", "082248", "0812263248",
    "0842 0248", "082548 2522", "08480242",
    "18080111", "0832", "08181101", "062846", "0141", "0817",
    "16364542 441403123243", "0802 0516364543321203", "4536160503123243",
    "4842 4536160503123243", "044445361605031242", "38281712 0636", "46413010 4536160503123243",
    "0802 0516364542", "0602 0808", "161100 1818", "0802 3603 1432", "080312",
    "0602 05162522 25364542", "0602 0516364542", "120305163645433212", "0600 0516364543321203",
    "4640 4536160503123243", "0602 04152636", "4616051434433202", "18132232 0636",
    "0603123243 4642", "062246", "0612253246", "0642 0246", "0622 461000", "06460242",
    "28171605141221", "0801", "08171625141201", "05163445",
];

/// In grid units: the height of a capital, the gap between letters, a space, and a line's pitch.
const CAPITAL: f32 = 6.0;
const GAP: f32 = 1.6;
const SPACE: f32 = 3.2;
const LINE: f32 = 10.5;
/// Letters are a little narrower than the grid.
const CONDENSE: f32 = 0.85;

/// Calls `segment` for each stroke of `text`, y down from its top left corner; returns its size.
pub(super) fn trace(
    text: &str,
    size: f32,
    mut segment: impl FnMut(Vector2<f32>, Vector2<f32>),
) -> Vector2<f32> {
    let unit = size / CAPITAL;
    let mut extent = Vector2::zeros();
    for (row, line) in text.lines().enumerate() {
        let mut left = 0.0;
        let baseline = row as f32 * LINE + CAPITAL;
        for letter in line.chars() {
            if letter.is_whitespace() {
                left += SPACE;
                continue;
            }
            let mut right = left;
            for polyline in glyph(letter).split(' ') {
                let points = polyline.as_bytes().chunks_exact(2).map(|xy| {
                    let x = f32::from(xy[0] - b'0');
                    let y = f32::from(xy[1] - b'0');
                    Vector2::new(left + x * CONDENSE, baseline + 2.0 - y)
                });
                for (from, to) in points.clone().zip(points.skip(1)) {
                    right = right.max(from.x).max(to.x);
                    segment(from * unit, to * unit);
                }
            }
            extent = extent.sup(&Vector2::new(right, baseline));
            left = right + GAP;
        }
    }
    extent * unit
}

pub(super) fn measure(text: &str, size: f32) -> Vector2<f32> {
    trace(text, size, |_, _| {})
}

fn glyph(letter: char) -> &'static str {
    match letter {
        '!'..='~' => GLYPHS[letter as usize - '!' as usize],
        '°' => "0718271607",
        '×' => "0633 0336",
        '·' => "0505",
        '–' | '−' => glyph('-'),
        _ => glyph('?'),
    }
}
