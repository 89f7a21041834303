//! A list that its clones share, and that an edit copies only a page of.

use std::borrow::Cow;
use std::sync::Arc;

/// While a list is not shared it is edited in place, and stays in one piece.
#[derive(Clone, Debug)]
pub(crate) struct Paged<T, const PAGE: usize> {
    base: Arc<Vec<T>>,
    /// What stands in for each page of the base. The list is empty until one does.
    pages: Vec<Option<Arc<[T; PAGE]>>>,
}

impl<T: Copy, const PAGE: usize> Paged<T, PAGE> {
    pub(crate) fn new(items: Vec<T>) -> Self {
        Self { base: Arc::new(items), pages: Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> Pages<'_, T, PAGE> {
        Pages { base: &self.base, pages: &self.pages }
    }

    pub(crate) fn set(&mut self, index: usize, item: T) {
        let number = index / PAGE;
        if let Some(Some(page)) = self.pages.get_mut(number) {
            Arc::make_mut(page)[index % PAGE] = item;
        } else if let Some(base) = Arc::get_mut(&mut self.base) {
            base[index] = item;
        } else {
            let mut page = [item; PAGE];
            page.iter_mut().zip(&self.base[number * PAGE..]).for_each(|(copy, old)| *copy = *old);
            page[index % PAGE] = item;
            self.pages.resize(self.base.len().div_ceil(PAGE), None);
            self.pages[number] = Some(Arc::new(page));
        }
    }

    /// All the items, copied if they are not in one piece.
    pub(crate) fn joined(&self) -> Cow<'_, [T]> {
        if self.pages.is_empty() {
            return self.base.as_slice().into();
        }
        let view = self.view();
        (0..self.base.len()).map(|index| view[index]).collect()
    }
}

/// A [`Paged`] list for reading, which a search can keep in registers.
#[derive(Clone, Copy)]
pub(crate) struct Pages<'a, T, const PAGE: usize> {
    base: &'a [T],
    pages: &'a [Option<Arc<[T; PAGE]>>],
}

impl<'a, T, const PAGE: usize> Pages<'a, T, PAGE> {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.base.len()
    }

    /// The items, if they are in one piece.
    #[inline(always)]
    pub(crate) fn whole(&self) -> Option<&'a [T]> {
        self.pages.is_empty().then_some(self.base)
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Option<&'a T> {
        let item = self.base.get(index)?;
        Some(match self.pages.get(index / PAGE) {
            Some(Some(page)) => &page[index % PAGE],
            _ => item,
        })
    }

    /// As indexing, for as long as the list lives.
    #[inline(always)]
    pub(crate) fn at(&self, index: usize) -> &'a T {
        self.get(index).expect("an index is within its list")
    }
}

impl<T, const PAGE: usize> core::ops::Index<usize> for Pages<'_, T, PAGE> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        self.at(index)
    }
}

impl<'a, T, const PAGE: usize> From<&'a [T]> for Pages<'a, T, PAGE> {
    #[inline(always)]
    fn from(base: &'a [T]) -> Self {
        Self { base, pages: &[] }
    }
}
