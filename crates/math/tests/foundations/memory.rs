use springald_math::internal::rehouse;
use springald_math::set_huge_page_advice;
use std::{fs, path::Path};

/// Whether the kernel has been advised about the middle of a new buffer, which is large enough for a mapping of its own.
fn is_advised() -> bool {
    const BYTES: usize = 64 << 20;
    let mut items = vec![7_u8];
    rehouse(&mut items, BYTES);
    assert_eq!((&items[..], items.capacity()), (&[7][..], BYTES));
    let middle = items.as_ptr().addr() + BYTES / 2;

    let holds_it = |line: &str| -> Option<bool> {
        let (start, end) = line.split(' ').next()?.split_once('-')?;
        let address = |digits| usize::from_str_radix(digits, 16).ok();
        Some((address(start)?..address(end)?).contains(&middle))
    };
    let mappings = fs::read_to_string("/proc/self/smaps").unwrap();
    let mut lines = mappings.lines().skip_while(|line| holds_it(line) != Some(true));
    let flags = lines.find_map(|line| line.strip_prefix("VmFlags:")).unwrap();
    flags.split(' ').any(|flag| flag == "hg")
}

#[test]
fn huge_pages_are_advised_until_a_game_says_not_to() {
    let kernel_has_them = Path::new("/sys/kernel/mm/transparent_hugepage").exists();
    assert_eq!(is_advised(), kernel_has_them);
    set_huge_page_advice(false);
    assert!(!is_advised());
    set_huge_page_advice(true);
    assert_eq!(is_advised(), kernel_has_them);
}
