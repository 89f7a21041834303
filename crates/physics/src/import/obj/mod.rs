//! Wavefront OBJ: vertices, faces, and the names of objects, groups and materials. No `.mtl` file is opened.

mod layout;

use super::error::{at_most, excerpt};
use super::layout::{MAX_NODES, MAX_SHARED_NAME};
use super::polygon::Triangulator;
use super::{ImportErrorKind, MAX_TRIANGLES, Soup, file};
use crate::world::Material;
use std::collections::BTreeMap;
use std::{fmt, str::FromStr};

const MAX_MATERIALS: usize = 1 << 20;

/// Files that were joined end to end have one at the start of each.
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A line number, from 1.
#[derive(Clone, Copy)]
struct Line(usize);

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}", self.0)
    }
}

/// Faces wait for the end of the file, as some tools write them before their vertices.
struct Face {
    line: Line,
    corners: usize,
    material: Material,
    /// How many headings come before it.
    section: usize,
}

/// An `o` or a `g` statement.
struct Heading {
    is_group: bool,
    name: String,
    /// The first of the triangles that follow it.
    first: usize,
}

/// A file's triangles, and the names among them.
#[derive(Default)]
pub(super) struct Obj {
    soup: Soup,
    material_names: Vec<String>,
    /// No more than one over what a layout may have.
    headings: Vec<Heading>,
}

#[derive(Default)]
struct Reader {
    file: Obj,
    faces: Vec<Face>,
    /// The vertices of every face, end to end.
    corners: Vec<u32>,
    materials: BTreeMap<Vec<u8>, Material>,
    material_name: Vec<u8>,
    /// The number of `material_name`, once a face has used it.
    material: Option<Material>,
}

impl Obj {
    pub(super) fn new(bytes: &[u8]) -> Result<Self, ImportErrorKind> {
        read(&file::text(bytes)?)
    }

    /// Every triangle, and the names of the materials.
    pub(super) fn flatten(self) -> (Soup, Vec<String>) {
        (self.soup, self.material_names)
    }
}

fn read(text: &[u8]) -> Result<Obj, ImportErrorKind> {
    let mut reader = Reader::default();
    let mut joined = Vec::new();
    let mut lines = lines(text).zip(1..).peekable();
    while let Some((mut statement, number)) = lines.next() {
        if statement.starts_with(b"#") {
            continue;
        }
        if statement.ends_with(b"\\") {
            joined.clear();
            // A name may end in a backslash too, and must not swallow the statement after it.
            let continues = |(line, _): &(&[u8], usize)| {
                !matches!(words(line).next(), Some(b"v" | b"f" | b"usemtl"))
            };
            while let Some(start) = statement.strip_suffix(b"\\") {
                joined.extend(start.iter().chain(b" "));
                statement = lines.next_if(continues).map_or(&[], |(line, _)| line);
            }
            joined.extend(statement);
            statement = joined.trim_ascii();
        }
        let cut_short = lines.peek().is_none() && !matches!(text.last(), Some(b'\n' | b'\r'));
        let line = Line(number);
        reader.statement(statement, line, cut_short).map_err(|error| error.reached_at(line))?;
    }
    reader.triangulate()
}

/// Trimmed lines, whether they end in LF, CRLF or CR.
fn lines(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let end = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (line, after) = (!rest.is_empty()).then(|| rest.split_at(end.unwrap_or(rest.len())))?;
        // CRLF written again in text mode becomes CRCRLF.
        let endings: [&[u8]; 4] = [b"\r\r\n", b"\r\n", b"\n", b"\r"];
        rest = endings.iter().find_map(|ending| after.strip_prefix(*ending)).unwrap_or(after);
        Some(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii())
    })
}

/// The words before any comment. A `#` within a word starts none: old Windows writes NaN as `-1.#IND`.
fn words(statement: &[u8]) -> impl Iterator<Item = &[u8]> {
    let words = statement.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    words.take_while(|word| !word.starts_with(b"#"))
}

/// The whole rest of the line: 3ds Max calls a material "Material #25". A tool may pad it with the NULs of a fixed-width field.
fn name_after<'a>(keyword: &[u8], statement: &'a [u8]) -> &'a [u8] {
    statement[keyword.len()..].split(|&byte| byte == 0).next().unwrap_or_default().trim_ascii()
}

/// What is not UTF-8 is taken for Latin-1, which keeps different names apart.
fn to_text(name: &[u8]) -> String {
    str::from_utf8(name)
        .map_or_else(|_| name.iter().copied().map(char::from).collect(), str::to_owned)
}

fn number<T: FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

fn coordinate(word: &[u8], line: Line) -> Result<f32, ImportErrorKind> {
    number(word).ok_or_else(|| {
        let hint =
            if word.contains(&b',') { "; export with a decimal point and no commas" } else { "" };
        ImportErrorKind::malformed(
            line,
            format!("`{}` is not a finite number{hint}", excerpt(word)),
        )
    })
}

impl Reader {
    /// `cut_short` says that the file ends here without a line ending.
    fn statement(
        &mut self,
        statement: &[u8],
        line: Line,
        cut_short: bool,
    ) -> Result<(), ImportErrorKind> {
        let mut words = words(statement);
        let incomplete = |reason| {
            if cut_short {
                ImportErrorKind::truncated(line)
            } else {
                ImportErrorKind::malformed(line, reason)
            }
        };
        match words.next() {
            Some(b"v" | b"V") => {
                // A weight or a colour may follow.
                let mut position = [0.0; 3];
                for axis in &mut position {
                    let word = words
                        .next()
                        .ok_or_else(|| incomplete("a vertex needs three coordinates"))?;
                    *axis = coordinate(word, line)?;
                }
                self.file.soup.push_vertex(position, line)
            }
            Some(b"f" | b"F" | b"fo") => match self.face(words, line)? {
                0..3 if cut_short => Err(ImportErrorKind::truncated(line)),
                _ => Ok(()),
            },
            Some(keyword) if keyword.eq_ignore_ascii_case(b"usemtl") => {
                self.material_name = name_after(keyword, statement).to_vec();
                self.material = None;
                Ok(())
            }
            Some(keyword @ (b"o" | b"O" | b"g" | b"G"))
                if self.file.headings.len() <= MAX_NODES =>
            {
                let is_group = keyword.eq_ignore_ascii_case(b"g");
                let mut name = to_text(name_after(keyword, statement));
                name.truncate(name.floor_char_boundary(MAX_SHARED_NAME));
                self.file.headings.push(Heading { is_group, name, first: 0 });
                Ok(())
            }
            Some(b"surf") => Err(ImportErrorKind::unsupported(
                format!("the free-form surface on {line}"),
                "export it as polygons",
            )),
            // Normals, lines and tools' own statements do not collide.
            None | Some(b"curv2") => Ok(()),
            Some(keyword)
                if keyword.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b'_') =>
            {
                Ok(())
            }
            Some(keyword) => Err(ImportErrorKind::malformed(
                line,
                format!("`{}` is not an OBJ statement, and the file is not glTF", excerpt(keyword)),
            )),
        }
    }

    /// Returns the number of corners. A face of fewer than three is a point or a line, and is dropped.
    fn face<'a>(
        &mut self,
        words: impl Iterator<Item = &'a [u8]>,
        line: Line,
    ) -> Result<usize, ImportErrorKind> {
        let first = self.corners.len();
        let count = self.file.soup.vertices.len();
        for word in words {
            let vertex = word.split(|&byte| byte == b'/').next().and_then(number::<i64>);
            let index = vertex.ok_or_else(|| {
                ImportErrorKind::malformed(
                    line,
                    format!("`{}` is not a vertex index", excerpt(word)),
                )
            })?;
            let from_zero = if index < 0 { index + count as i64 } else { index - 1 };
            self.corners.push(u32::try_from(from_zero).map_err(|_| bad_index(line, index, count))?);
            let triangles = self.corners.len().saturating_sub(2 * (self.faces.len() + 1));
            at_most(triangles, MAX_TRIANGLES, "triangles")?;
        }
        let corners = self.corners.len() - first;
        if corners < 3 {
            self.corners.truncate(first);
        } else {
            let material = self.current_material()?;
            self.faces.push(Face { line, corners, material, section: self.file.headings.len() });
        }
        Ok(corners)
    }

    fn current_material(&mut self) -> Result<Material, ImportErrorKind> {
        let names = &mut self.file.material_names;
        let material = *self.material.get_or_insert_with(|| {
            *self.materials.entry(self.material_name.clone()).or_insert_with_key(|name| {
                names.push(to_text(name));
                Material(names.len() as u32 - 1)
            })
        });
        at_most(names.len(), MAX_MATERIALS, "materials").map(|()| material)
    }

    fn triangulate(mut self) -> Result<Obj, ImportErrorKind> {
        let Obj { soup, headings, .. } = &mut self.file;
        let mut section = 0;
        let mut rest = self.corners.as_slice();
        let mut triangulator = Triangulator::default();
        let count = soup.vertices.len();
        for face in self.faces {
            headings[section..face.section]
                .iter_mut()
                .for_each(|heading| heading.first = soup.triangles.len());
            section = face.section;
            let corners;
            (corners, rest) = rest.split_at(face.corners);
            if let Some(&corner) = corners.iter().find(|&&corner| corner as usize >= count) {
                return Err(bad_index(face.line, i64::from(corner) + 1, count));
            }
            triangulator
                .cut(corners, &soup.vertices, &mut soup.triangles)
                .map_err(|error| error.reached_at(face.line))?;
            soup.materials.resize(soup.triangles.len(), face.material);
        }
        headings[section..].iter_mut().for_each(|heading| heading.first = soup.triangles.len());
        Ok(self.file)
    }
}

fn bad_index(line: Line, index: i64, count: usize) -> ImportErrorKind {
    ImportErrorKind::BadIndex { place: line.to_string(), kind: "vertex", index, count }
}
