//! What a node's name says about its collider, by Unreal's and Godot's conventions.

/// Unreal's convex pieces, boxes, spheres and capsules, each of which is modelled as a mesh.
const PREFIXES: [&str; 4] = ["UCX_", "UBX_", "USP_", "UCP_"];

const SUFFIXES: [(&str, Mark); 5] = [
    ("col", Mark::Collides { is_convex: false, is_drawn: true }),
    ("convcol", Mark::Collides { is_convex: true, is_drawn: true }),
    ("colonly", Mark::Collides { is_convex: false, is_drawn: false }),
    ("convcolonly", Mark::Collides { is_convex: true, is_drawn: false }),
    ("noimp", Mark::Dropped),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    /// Its mesh is its own collider.
    Collides { is_convex: bool, is_drawn: bool },
    /// Its mesh is convex pieces, which collide in place of another node's mesh.
    StandIn,
    /// Neither it nor anything beneath it collides.
    Dropped,
}

/// The name without any suffix, and what it said.
pub(super) fn read(name: &str) -> (String, Option<Mark>) {
    if without_prefix(name).is_some() {
        return (name.into(), Some(Mark::StandIn));
    }
    // Editors number a copy after its suffix: `Wall-col.001`.
    let stem =
        name.trim_end_matches(|letter: char| letter.is_ascii_digit() || " ._".contains(letter));
    let marked = stem.rfind(['-', '$', '_']).and_then(|at| {
        let (_, mark) =
            SUFFIXES.iter().find(|(suffix, _)| stem[at + 1..].eq_ignore_ascii_case(suffix))?;
        // That is as likely to be a column or a colour.
        let is_doubtful = stem[at..].eq_ignore_ascii_case("_col");
        (!is_doubtful).then(|| ([&name[..at], &name[stem.len()..]].concat(), Some(*mark)))
    });
    marked.unwrap_or_else(|| (name.into(), None))
}

/// The names of the node that a stand-in may be for, the likeliest first: `UCX_Door_01.002` is for `Door_01.002`, `Door.002`,
/// `Door_01` or `Door`.
pub(super) fn owners(name: &str) -> [String; 4] {
    let name = without_prefix(name).unwrap_or(name);
    let piece = without_number(name, '.');
    let copy = &name[piece.len()..];
    let whole = without_number(piece, '_');
    [name.into(), [whole, copy].concat(), piece.into(), whole.into()]
}

fn without_prefix(name: &str) -> Option<&str> {
    let (start, rest) = name.split_at_checked(4)?;
    PREFIXES.iter().any(|prefix| start.eq_ignore_ascii_case(prefix)).then_some(rest)
}

fn without_number(name: &str, separator: char) -> &str {
    let is_number =
        |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    name.rsplit_once(separator).filter(|(_, end)| is_number(end)).map_or(name, |(stem, _)| stem)
}
