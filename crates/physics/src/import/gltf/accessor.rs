//! Typed lists in glTF's buffers. Their bounds are checked once, when they are opened.

use super::buffer::Buffers;
use super::document::SparseList;
use super::{bad_index, lookup};
use crate::import::ImportErrorKind;
use std::fmt;

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn new(code: usize, place: fmt::Arguments<'_>) -> Result<Self, ImportErrorKind> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => {
                return Err(ImportErrorKind::malformed(
                    place,
                    format!("{code} is no component type"),
                ));
            }
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The value that a normalised 1 is stored as.
    fn full_scale(self) -> f64 {
        match self {
            Self::I8 => i8::MAX.into(),
            Self::U8 => u8::MAX.into(),
            Self::I16 => i16::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::U32 => u32::MAX.into(),
            Self::F32 => 1.0,
        }
    }

    fn read(self, bytes: &[u8]) -> f64 {
        match self {
            Self::I8 => bytes[0].cast_signed().into(),
            Self::U8 => bytes[0].into(),
            Self::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            Self::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        }
    }

    fn require_unsigned(self, place: impl ToString) -> Result<Self, ImportErrorKind> {
        let unsigned = matches!(self, Self::U8 | Self::U16 | Self::U32);
        unsigned
            .then_some(self)
            .ok_or_else(|| ImportErrorKind::malformed(place, "indices must be unsigned integers"))
    }
}

/// Elements of `N` components at even steps through some bytes.
struct Run<'a, const N: usize> {
    bytes: &'a [u8],
    stride: usize,
    component: Component,
}

impl<'a, const N: usize> Run<'a, N> {
    fn new(
        (view, stride): (&'a [u8], usize),
        offset: usize,
        (count, component): (usize, Component),
        place: fmt::Arguments<'_>,
    ) -> Result<Self, ImportErrorKind> {
        let size = N * component.size();
        if (1..size).contains(&stride) {
            return Err(ImportErrorKind::malformed(
                place,
                "its stride is less than its elements' size",
            ));
        }
        let stride = stride.max(size);
        let length =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes = view.get(offset..).and_then(|bytes| bytes.get(..length));
        let overrun =
            || ImportErrorKind::malformed(place, "it runs past the end of its buffer view");
        Ok(Self { bytes: bytes.ok_or_else(overrun)?, stride, component })
    }

    fn get(&self, index: usize) -> [f64; N] {
        let element = &self.bytes[index * self.stride..];
        std::array::from_fn(|at| self.component.read(&element[at * self.component.size()..]))
    }
}

/// An open accessor whose elements have `N` components.
pub(super) struct Accessor<'a, const N: usize> {
    pub(super) count: usize,
    component: Component,
    normalized: bool,
    /// Zeros if absent.
    dense: Option<Run<'a, N>>,
    /// The elements that are replaced, in rising order, and their values.
    sparse: Option<(Vec<usize>, Run<'a, N>)>,
}

impl<'a, const N: usize> Accessor<'a, N> {
    pub(super) fn open(
        buffers: &'a Buffers<'_>,
        index: usize,
        place: impl ToString,
    ) -> Result<Self, ImportErrorKind> {
        let accessor = lookup(&buffers.document.accessors, "accessor", index, place)?;
        let place = format_args!("accessor {index}");
        let shape = if N == 16 { "MAT4" } else { ["SCALAR", "VEC2", "VEC3", "VEC4"][(N - 1) % 4] };
        if accessor.shape != shape {
            return Err(ImportErrorKind::malformed(place, format!("its type must be {shape}")));
        }
        let count = accessor.count;
        let component = Component::new(accessor.component_type, place)?;
        let dense = accessor.buffer_view.map(|view| {
            Run::new(buffers.view(view, place)?, accessor.byte_offset, (count, component), place)
        });
        let sparse = accessor.sparse.as_ref().map(|sparse| {
            let view = |list: &SparseList| buffers.view(list.buffer_view, place);
            let indices = &sparse.indices;
            let values = &sparse.values;
            let kind = Component::new(indices.component_type, place)?.require_unsigned(place)?;
            let run =
                Run::<1>::new(view(indices)?, indices.byte_offset, (sparse.count, kind), place)?;
            let values =
                Run::new(view(values)?, values.byte_offset, (sparse.count, component), place)?;
            let mut replaced = Vec::new();
            for element in (0..sparse.count).map(|at| run.get(at)[0] as usize) {
                if element >= count {
                    return Err(bad_index("sparse element", element, count, place));
                }
                if replaced.last() >= Some(&element) {
                    return Err(ImportErrorKind::malformed(place, "its sparse indices must rise"));
                }
                replaced.push(element);
            }
            Ok((replaced, values))
        });
        let normalized = accessor.normalized && component != Component::F32;
        Ok(Self {
            count,
            component,
            normalized,
            dense: dense.transpose()?,
            sparse: sparse.transpose()?,
        })
    }

    /// Element `index`, which must be less than `count`.
    pub(super) fn get(&self, index: usize) -> [f64; N] {
        let sparse = self.sparse.as_ref();
        let replaced = sparse
            .and_then(|(replaced, values)| Some(values.get(replaced.binary_search(&index).ok()?)));
        let stored = replaced.or_else(|| Some(self.dense.as_ref()?.get(index))).unwrap_or([0.0; N]);
        if self.normalized {
            stored.map(|value| (value / self.component.full_scale()).max(-1.0))
        } else {
            stored
        }
    }

    /// Whether it has data of its own, or is all zeros.
    pub(super) fn is_stored(&self) -> bool {
        self.dense.is_some() || self.sparse.is_some()
    }

    /// How many elements were read to open it.
    pub(super) fn cost(&self) -> usize {
        self.sparse.as_ref().map_or(0, |(replaced, _)| replaced.len())
    }

    pub(super) fn into_indices(self, place: impl ToString) -> Result<Self, ImportErrorKind> {
        self.component.require_unsigned(place).map(|_| Self { normalized: false, ..self })
    }
}
