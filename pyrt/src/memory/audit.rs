//! Counts allocations, if `PYCC_COUNT_ALLOCATIONS` is set.
//!
//! Every block then comes from the C allocator, where Valgrind can watch it. The free lists stay empty,
//! so generated code always takes its slow path, and needs no test of its own.

use crate::abi::READABLE_SIZE;
use crate::global::Global;
use crate::start::write_error;

static IS_ON: Global<bool> = Global::new(false);
static TOTAL: Global<u64> = Global::new(0);
static LIVE: Global<i64> = Global::new(0);

pub fn start_if_asked() {
    IS_ON.set(
        std::env::var_os("PYCC_COUNT_ALLOCATIONS").is_some_and(|value| !value.is_empty() && value != "0"),
    );
}

#[inline(always)]
pub fn is_on() -> bool {
    IS_ON.get()
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_leak_check_wanted() -> bool {
    is_on()
}

pub fn report() {
    write_error(format!("allocations: {}, live: {}\n", TOTAL.get(), LIVE.get()).as_bytes());
}

pub(super) fn forget_all() {
    TOTAL.set(0);
    LIVE.set(0);
}

#[cold]
pub(super) fn allocate(size: usize) -> *mut u8 {
    // Valgrind would report this request as a mistake.
    if size > isize::MAX as usize {
        return std::ptr::null_mut();
    }
    // SAFETY: any size may be asked for.
    let block = unsafe { libc::malloc(size.max(READABLE_SIZE as usize)) }.cast::<u8>();
    if !block.is_null() {
        TOTAL.set(TOTAL.get() + 1);
        LIVE.set(LIVE.get() + 1);
    }
    block
}

/// # Safety
/// The block is from `allocate`, and is not used again.
#[cold]
pub(super) unsafe fn free(block: *mut u8) {
    LIVE.set(LIVE.get() - 1);
    // SAFETY: as the caller promises.
    unsafe { libc::free(block.cast()) }
}
