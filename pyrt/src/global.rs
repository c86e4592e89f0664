//! Mutable statics for a program that has one thread.

use std::cell::UnsafeCell;

/// A static that can be changed at no cost. It has the layout of `T`, so generated code can share it.
#[repr(transparent)]
pub struct Global<T>(UnsafeCell<T>);

// SAFETY: compiled programs run on one thread.
unsafe impl<T> Sync for Global<T> {}

impl<T> Global<T> {
    pub const fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    /// Runs `action` on the value. The action must not use this same global again, so it must not
    /// release a program's object either, whose finaliser could.
    #[inline(always)]
    pub fn with<R>(&self, action: impl FnOnce(&mut T) -> R) -> R {
        // SAFETY: there is one thread, and actions do not re-enter.
        action(unsafe { &mut *self.0.get() })
    }

    #[inline(always)]
    pub fn replace(&self, value: T) -> T {
        self.with(|slot| std::mem::replace(slot, value))
    }

    #[inline(always)]
    pub fn set(&self, value: T) {
        self.replace(value);
    }

    #[inline(always)]
    pub fn get(&self) -> T
    where
        T: Copy,
    {
        self.with(|value| *value)
    }
}
