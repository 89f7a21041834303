//! Hints that hide the wait for memory. None changes a result.

#![allow(unsafe_code, reason = "each hint is measured in `docs/performance.md`")]

use alloc::vec::Vec;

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
    let mut house = Vec::<V>::with_capacity(capacity.max(items.len()));
    #[cfg(all(target_os = "linux", feature = "std", not(miri)))]
    {
        const HUGE_PAGE: usize = 2 << 20;
        const MADV_HUGEPAGE: core::ffi::c_int = 14;
        unsafe extern "C" {
            fn madvise(start: *mut u8, length: usize, advice: core::ffi::c_int)
            -> core::ffi::c_int;
        }
        let (start, bytes) =
            (house.as_mut_ptr().cast::<u8>(), house.capacity().saturating_mul(size_of::<V>()));
        let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
        let length = bytes.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            // SAFETY: the range is whole pages within `house`, and this advice leaves their contents alone. A refusal is harmless.
            unsafe { madvise(start.wrapping_add(skipped), length, MADV_HUGEPAGE) };
        }
    }
    house.append(items);
    *items = house;
}
