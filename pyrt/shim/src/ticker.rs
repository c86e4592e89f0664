//! A thread that sets the runtime's interrupt flag at intervals while native code runs.
//!
//! CPython's signal handlers and waiting threads cannot reach that flag themselves. The thread ends when
//! native code has been idle for a while, and before a fork, so the program is rarely seen to have it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::{Mutex, Once};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{mem, ptr};

/// CPython's default switch interval.
const INTERVAL: Duration = Duration::from_millis(5);
const IDLE_TICKS: u32 = 20;

static IS_NATIVE: AtomicBool = AtomicBool::new(false);
static IS_TICKING: AtomicBool = AtomicBool::new(false);
static MUST_STOP: AtomicBool = AtomicBool::new(false);
static THREAD: Mutex<Option<JoinHandle<()>>> = Mutex::new(None);

/// Runs native code.
pub fn ticking<T>(work: impl FnOnce() -> T) -> T {
    IS_NATIVE.store(true, SeqCst);
    if !IS_TICKING.load(SeqCst) {
        start();
    }
    let result = work();
    IS_NATIVE.store(false, Relaxed);
    result
}

#[cold]
fn start() {
    static WATCH_FORKS: Once = Once::new();
    // SAFETY: CPython never unloads an extension, so the handler stays valid.
    WATCH_FORKS.call_once(|| _ = unsafe { libc::pthread_atfork(Some(stop), None, None) });
    if IS_TICKING.swap(true, SeqCst) {
        return;
    }
    // SAFETY: a signal set is plain data. The new thread inherits a mask that blocks every signal.
    let thread = unsafe {
        let [mut all, mut before] = [mem::zeroed(); 2];
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut before);
        let thread = thread::Builder::new().name("pycc ticker".into()).spawn(tick);
        libc::pthread_sigmask(libc::SIG_SETMASK, &before, ptr::null_mut());
        thread
    };
    // Without a thread, calls still work, but run to their end undisturbed.
    if let Ok(mut current) = THREAD.lock() {
        *current = thread.ok();
    }
}

fn tick() {
    let mut idle_ticks = 0;
    loop {
        thread::park_timeout(INTERVAL);
        let is_native = IS_NATIVE.load(Relaxed);
        if is_native {
            pyrt::signals::set_interrupted(true);
        }
        idle_ticks = if is_native { 0 } else { idle_ticks + 1 };
        if MUST_STOP.load(SeqCst) {
            return IS_TICKING.store(false, SeqCst);
        }
        if idle_ticks > IDLE_TICKS {
            IS_TICKING.store(false, SeqCst);
            // A call that has just begun may have seen the old value, and started no thread.
            if !IS_NATIVE.load(SeqCst) || IS_TICKING.swap(true, SeqCst) {
                return;
            }
        }
    }
}

extern "C" fn stop() {
    if let Some(thread) = THREAD.lock().ok().and_then(|mut current| current.take()) {
        MUST_STOP.store(true, SeqCst);
        thread.thread().unpark();
        thread.join().ok();
        MUST_STOP.store(false, SeqCst);
    }
}
