//! The clocks behind `time`.

fn nanoseconds(clock: libc::clockid_t) -> i64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is valid for writing.
    unsafe { libc::clock_gettime(clock, &mut time) };
    time.tv_sec * 1_000_000_000 + time.tv_nsec
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_clock_wall() -> i64 {
    nanoseconds(libc::CLOCK_REALTIME)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_clock_steady() -> i64 {
    nanoseconds(libc::CLOCK_MONOTONIC)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_clock_process() -> i64 {
    nanoseconds(libc::CLOCK_PROCESS_CPUTIME_ID)
}

/// Sleeps for this many nanoseconds, or until a signal comes.
#[unsafe(no_mangle)]
extern "C" fn pyrt_clock_sleep(duration: i64) {
    crate::streams::keep_promise();
    let time = libc::timespec { tv_sec: duration / 1_000_000_000, tv_nsec: duration % 1_000_000_000 };
    // SAFETY: `time` is valid, and the remaining time is not asked for.
    unsafe { libc::nanosleep(&time, std::ptr::null_mut()) };
}
