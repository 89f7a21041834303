//! Hints that hide the wait for memory. None changes a result.

#![allow(unsafe_code, reason = "the hints pay; see `docs/architecture.md`")]

use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicBool, Ordering};

static ADVISES_HUGE_PAGES: AtomicBool = AtomicBool::new(true);

/// Sets whether large meshes and swarms ask Linux for transparent huge pages, as they do by default.
///
/// Huge pages speed up casts on a large level, but the kernel may stall while it finds them, and they are committed
/// 2 MiB at a time. This holds for the whole process, and for buffers that are allocated afterwards, so call it at
/// the start. It changes no result, and does nothing on other systems.
#[doc(alias("madvise", "THP"))]
pub fn set_huge_page_advice(is_on: bool) {
    ADVISES_HUGE_PAGES.store(is_on, Ordering::Relaxed);
}

/// Starts fetching all of `value` into the cache, where the target has a way to.
#[inline(always)]
pub fn prefetch<V>(value: &V) {
    #[cfg(target_arch = "x86_64")]
    {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        const LINE: usize = 64;
        // A value that is not aligned to a line may end in one more.
        let span = size_of::<V>() + LINE.saturating_sub(align_of::<V>());
        for offset in (0..span).step_by(LINE) {
            let offset = offset.min(size_of::<V>().saturating_sub(1));
            let line = core::ptr::from_ref(value).cast::<i8>().wrapping_add(offset);
            // SAFETY: every x86-64 processor has SSE, and a prefetch neither faults nor reads anything observable.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(line) };
        }
    }
    let _ = value;
}

/// Moves `items` to a buffer of exactly `capacity`, if that is more than it holds. On Linux it asks for
/// huge pages there, since jumping about a buffer of many megabytes otherwise misses the TLB at every turn.
pub fn rehouse<V>(items: &mut Vec<V>, capacity: usize) {
    let mut buffer = Vec::<V>::with_capacity(capacity.max(items.len()));
    if ADVISES_HUGE_PAGES.load(Ordering::Relaxed) {
        advise_huge_pages(buffer.spare_capacity_mut());
    }
    buffer.append(items);
    *items = buffer;
}

fn advise_huge_pages<V>(buffer: &mut [MaybeUninit<V>]) {
    #[cfg(all(target_os = "linux", feature = "std", not(miri)))]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = size_of_val(buffer);
        let start = buffer.as_mut_ptr().cast::<u8>();
        let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
        let length = bytes.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            // SAFETY: the range is whole pages within `buffer`, and this advice leaves their contents alone. A refusal is harmless.
            unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
    let _ = buffer;
}
