//! The call stack. The frames that run are contiguous; those below a fork are shared with it.

use super::history::History;
use super::{Ref, Slot, Slots, Value};
use crate::link::{Body, Errors, Method, Origin};
use crate::stop::{Step, Stop};
use beanproof_classes::Pc;
use beanproof_contract::Location;

/// The bits of a context that count calls.
const COUNTED_CALLS: u32 = 0x3F;
/// Room for operands that is made, or copied, before it is needed.
const SPARE_SLOTS: usize = 16;

#[derive(Clone, Copy)]
pub struct Frame {
    pub method: &'static Method,
    pub body: &'static Body,
    /// The instruction that is running. It stays on a call until the call returns.
    pub pc: Pc,
    /// The number of frames below.
    pub depth: u32,
    /// Where the locals start among the slots.
    base: u32,
    /// The estimated size of the stack on a real JVM, this frame included.
    pub bytes: u32,
    /// The [`Self::place`] of the innermost call of the program's that led here, with the number of calls since in the
    /// lowest bits. That tells apart the stages of a recursive matcher, which all run the same code.
    pub context: u32,
    pub kind: FrameKind,
    /// The errors that a handler in one of the callers would see.
    pub watched: Errors,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FrameKind {
    Call,
    /// A call that holds its receiver's or its class's monitor.
    Synchronized,
    /// Runs no code. It marks where the class in its first local is being initialized.
    Initialization,
}

impl Frame {
    /// A hash of the method and instruction, for heuristics. It is the same in every run of a program.
    #[inline]
    pub fn place(&self) -> u32 {
        let method = (self.method.class.id << 12 ^ self.method.index) as u32;
        method.wrapping_mul(0x9E37_79B1).wrapping_add(self.pc)
    }

    #[inline]
    fn context_of_callee(&self) -> u32 {
        match self.method.class.origin {
            Origin::Program => self.place() << COUNTED_CALLS.count_ones(),
            _ => self.context + u32::from(self.context & COUNTED_CALLS != COUNTED_CALLS),
        }
    }

    pub fn line(&self) -> u32 {
        self.body.code.line(self.pc)
    }

    pub fn location(&self) -> Location {
        Location { file: self.method.class.file.source_path(), line: self.line() }
    }

    /// How often the current instruction occurs on its line before it.
    pub fn rank_on_line(&self) -> usize {
        let code = &self.body.code;
        let earlier = (0..self.pc).rev().take_while(|&pc| self.line() > 0 && code.line(pc) == self.line());
        earlier.filter(|&pc| code.instructions[pc as usize] == code.instructions[self.pc as usize]).count()
    }

    /// The errors that a handler would see if the current instruction raised them.
    #[inline]
    pub fn watched_here(&self) -> Errors {
        self.watched | self.body.watched_at(self.pc)
    }
}

#[derive(Clone)]
struct SharedFrame {
    frame: Frame,
    slots: Box<[Slot]>,
}

pub struct Stack {
    pub top: Frame,
    /// The locals and operands of `callers` and `top`, and spare room from `height` on.
    slots: Vec<Slot>,
    height: usize,
    callers: Vec<Frame>,
    shared: History<SharedFrame>,
}

impl Clone for Stack {
    fn clone(&self) -> Self {
        let slots = self.slots[..self.slots.len().min(self.height + SPARE_SLOTS)].to_vec();
        Self { slots, callers: self.callers.clone(), shared: self.shared.clone(), ..*self }
    }
}

impl Stack {
    pub fn new(method: &'static Method, body: &'static Body) -> Self {
        let top = Frame {
            method,
            body,
            pc: 0,
            depth: 0,
            base: 0,
            bytes: 0,
            context: 0,
            kind: FrameKind::Call,
            watched: Errors::NONE,
        };
        let height = body.code.max_locals.into();
        Self { top, slots: vec![Slot::VOID; height], height, callers: Vec::new(), shared: History::default() }
    }

    /// Enters `method`, whose arguments are the topmost operands.
    #[inline(always)]
    pub fn enter(&mut self, method: &'static Method, body: &'static Body, kind: FrameKind) {
        let base = self.height.saturating_sub(method.argument_slots);
        let locals_end = base + usize::from(body.code.max_locals);
        self.reserve(locals_end);
        if locals_end > self.height {
            self.slots[self.height..locals_end].fill(Slot::VOID);
        }
        self.height = locals_end;
        let (bytes, watched) = (self.top.bytes + body.frame_bytes, self.top.watched_here());
        let context = self.top.context_of_callee();
        let callee =
            Frame { method, body, pc: 0, depth: self.top.depth + 1, base: base as u32, bytes, context, kind, watched };
        self.callers.push(std::mem::replace(&mut self.top, callee));
    }

    /// Drops the top frame.
    #[inline(always)]
    pub fn leave(&mut self) -> Step {
        self.height = self.top.base as usize;
        // Copied in place, since `pop` would take the frame apart to wrap it.
        let Some(caller) = self.callers.last() else { return self.resume_shared_caller() };
        self.top = *caller;
        self.callers.truncate(self.callers.len() - 1);
        Ok(())
    }

    fn resume_shared_caller(&mut self) -> Step {
        let SharedFrame { frame, slots } =
            self.shared.pop().ok_or_else(|| Stop::bug("the launcher's frame was left"))?;
        (self.top, self.height) = (Frame { base: 0, ..frame }, slots.len());
        self.reserve(self.height);
        self.slots[..self.height].copy_from_slice(&slots);
        Ok(())
    }

    /// Makes the callers shared, so that a clone copies the top frame alone.
    pub fn share_callers(&mut self) {
        let ends = self.callers.iter().skip(1).chain([&self.top]).map(|callee| callee.base as usize);
        for (frame, end) in self.callers.iter().zip(ends) {
            self.shared
                .push(SharedFrame { frame: *frame, slots: self.slots[(frame.base as usize).min(end)..end].into() });
        }
        self.callers.clear();
        let base = (std::mem::take(&mut self.top.base) as usize).min(self.height);
        self.slots.copy_within(base..self.height, 0);
        self.height -= base;
    }

    /// Replaces all frames and their slots. They are given innermost first.
    pub fn rebuild(&mut self, frames: Vec<(Frame, Vec<Value>)>) {
        (self.slots, self.callers, self.shared) = Default::default();
        for (frame, slots) in frames.into_iter().rev() {
            self.callers.push(Frame { base: self.slots.len() as u32, ..frame });
            self.slots.extend(Slot::pack_all(&slots));
        }
        self.height = self.slots.len();
        self.top = self.callers.pop().unwrap_or(self.top);
    }

    /// Each frame with its locals and operands, innermost first.
    pub fn frames_with_slots(&self) -> impl Iterator<Item = (&Frame, &[Slot])> {
        let mut end = self.height;
        let own = std::iter::once(&self.top).chain(self.callers.iter().rev()).map(move |frame| {
            let start = (frame.base as usize).min(end);
            (frame, &self.slots[start..std::mem::replace(&mut end, start)])
        });
        own.chain(self.shared.newest_first().map(|shared| (&shared.frame, &*shared.slots)))
    }

    /// Innermost first.
    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.frames_with_slots().map(|(frame, _)| frame)
    }

    /// The innermost frame of the program's own code.
    pub fn program_frame(&self) -> Option<&Frame> {
        self.frames().find(|frame| frame.method.class.origin == Origin::Program)
    }

    pub fn references(&self) -> impl Iterator<Item = Ref> {
        self.frames_with_slots().flat_map(|(_, slots)| (0..slots.len()).filter_map(|at| slots.reference(at)))
    }

    #[inline(always)]
    fn reserve(&mut self, height: usize) {
        #[cold]
        fn grow(slots: &mut Vec<Slot>, height: usize) {
            slots.resize(height + SPARE_SLOTS, Slot::VOID);
        }
        if height > self.slots.len() {
            grow(&mut self.slots, height);
        }
    }

    /// The slots from the top frame's first local on, and how many of them it uses.
    #[inline(always)]
    pub fn top_slots(&mut self) -> (&mut [Slot], u32) {
        (&mut self.slots[self.top.base as usize..], (self.height as u32).saturating_sub(self.top.base))
    }

    /// Puts the top frame at `pc`, with `height` slots in use.
    #[inline(always)]
    pub fn move_top(&mut self, pc: Pc, height: u32) {
        (self.top.pc, self.height) = (pc, (self.top.base + height) as usize);
    }

    #[inline]
    pub fn local(&self, index: u16) -> Value {
        self.slots.value(self.top.base as usize + usize::from(index))
    }

    pub fn set_local(&mut self, index: u16, value: Value) {
        let from_local = self.slots.iter_mut().skip(self.top.base as usize + usize::from(index));
        from_local.zip(Slot::pack(value)).take(1 + usize::from(value.is_wide())).for_each(|(slot, new)| *slot = new);
    }

    /// Gives the top frame the locals of `other`'s, which runs the same method.
    pub fn copy_locals(&mut self, other: &Self) {
        let locals = |stack: &Self| stack.top.base as usize..stack.locals_end();
        let own = locals(self);
        self.slots[own].copy_from_slice(&other.slots[locals(other)]);
    }

    fn locals_end(&self) -> usize {
        self.top.base as usize + usize::from(self.top.body.code.max_locals)
    }

    /// The operand that has `depth` slots above it.
    #[inline(always)]
    pub fn peek(&self, depth: usize) -> Value {
        self.slots.value(self.height.wrapping_sub(depth + 1))
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value) {
        self.push_slots(value, 1);
    }

    /// Pushes a value that takes `slots` slots: none, one or two.
    #[inline(always)]
    pub fn push_slots(&mut self, value: Value, slots: usize) {
        self.push_packed(Slot::pack(value), slots);
    }

    #[inline(always)]
    pub fn push_packed(&mut self, packed: [Slot; 2], slots: usize) {
        self.reserve(self.height + 2);
        [self.slots[self.height], self.slots[self.height + 1]] = packed;
        self.height += slots;
    }

    /// The topmost `slots` slots, for [`Self::push_packed`].
    #[inline(always)]
    pub fn peek_packed(&self, slots: usize) -> [Slot; 2] {
        [0, 1].map(|at| *self.slots.get(self.height.wrapping_sub(slots).wrapping_add(at)).unwrap_or(&Slot::VOID))
    }

    #[inline(always)]
    pub fn discard(&mut self, slots: usize) {
        self.height = self.height.saturating_sub(slots);
    }

    /// Replaces the topmost `operands` slots by a result of `slots` slots.
    #[inline(always)]
    pub fn replace(&mut self, operands: usize, result: Value, slots: usize) {
        self.discard(operands);
        self.push_slots(result, slots);
    }

    /// Copies the top `count` slots to below the `skipped` slots under them.
    #[inline]
    pub fn duplicate(&mut self, count: usize, skipped: usize) {
        if let Some(start) = self.height.checked_sub(count + skipped) {
            self.reserve(self.height + count);
            self.slots.copy_within(start + skipped..self.height, self.height);
            self.height += count;
            self.slots[start..self.height].rotate_right(count);
        }
    }

    pub fn clear_operands(&mut self) {
        self.height = self.height.min(self.locals_end());
    }
}
