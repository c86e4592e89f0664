//! CPython numbers variables as it first emits code for them, and releases them by number. That is not quite the
//! order of the text: an `else` comes before the handlers, and a `finally` at the first jump out of its `try`.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Emitted {
    /// The `order` of a moment of the walk.
    Moment(u32),
    Return,
    /// A `break` or a `continue`.
    LoopJump,
    /// A jump whose target has been passed.
    Landed,
}

#[derive(Default)]
pub(super) struct Numbering(Vec<Emitted>);

impl Numbering {
    pub fn push(&mut self, emitted: Emitted) {
        self.0.push(emitted);
    }

    pub fn position(&self) -> usize {
        self.0.len()
    }

    /// Ends the loop or the function that began at `start`.
    pub fn land(&mut self, start: usize, jump: Emitted) {
        self.0[start..].iter_mut().filter(|each| **each == jump).for_each(|each| *each = Emitted::Landed);
    }

    /// Moves all from `part` on back to `target`.
    pub fn move_back(&mut self, part: usize, target: usize) {
        self.0[target..].rotate_left(part - target);
    }

    /// Places the `finally` that has just been walked.
    pub fn place_finally(&mut self, attempt: usize, finally: usize) {
        let is_jump = |each: &Emitted| matches!(each, Emitted::Return | Emitted::LoopJump);
        if let Some(offset) = self.0[attempt..finally].iter().position(is_jump) {
            self.move_back(finally, attempt + offset);
        }
    }

    /// The position of each moment, by its `order`.
    pub fn ranks(&self) -> Vec<u32> {
        let mut ranks = vec![0; self.0.len() + 1];
        for (rank, emitted) in (0..).zip(&self.0) {
            if let Emitted::Moment(order) = *emitted {
                ranks[order as usize] = rank;
            }
        }
        ranks
    }
}
