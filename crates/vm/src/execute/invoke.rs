//! Calls and returns.

use super::capacity::SAFE_STACK_BYTES;
use crate::link::Method;
use crate::machine::Machine;
use crate::natives::{Native, Reply};
use crate::state::{FrameKind, Slot, Value};
use crate::stop::Step;
use beanproof_classes::Access;
use beanproof_lang::Primitive;

/// No native takes more slots than this.
const MOST_NATIVE_ARGUMENTS: usize = 12;

impl Machine {
    #[inline]
    pub(super) fn invoke_static(&mut self, index: u16) -> Step {
        let method = self.linked_method(index, true)?;
        self.initialize(method.class)?;
        self.invoke(method)
    }

    #[inline]
    pub(super) fn invoke_special(&mut self, index: u16) -> Step {
        let resolved = self.linked_method(index, false)?;
        self.non_null(self.state.stack.peek(resolved.argument_slots - 1))?;
        let method = self.select_special(index, resolved)?;
        self.invoke(method)
    }

    #[inline]
    pub(super) fn invoke_virtual(&mut self, index: u16) -> Step {
        let method = self.virtual_target(index)?;
        self.invoke(method)
    }

    #[inline(always)]
    pub(crate) fn virtual_target(&mut self, index: u16) -> Step<&'static Method> {
        let resolved = self.linked_method(index, false)?;
        let receiver = self.non_null(self.state.stack.peek(resolved.argument_slots - 1))?;
        self.select_virtual(index, resolved, self.class_of(receiver)?)
    }

    /// Calls `method` with the topmost operands.
    #[inline]
    pub(super) fn invoke(&mut self, method: &'static Method) -> Step {
        let (native, fallback) = self.implementation_of(method)?;
        let reply = match native {
            Some(native) => self.call_native(native, method)?,
            None => Reply::Decline,
        };
        match reply {
            Reply::Decline => {
                self.make_room(fallback)?;
                self.enter(fallback)
            }
            Reply::Return(result) => {
                self.state.stack.replace(method.argument_slots, result, method.result_slots);
                self.state.stack.top.pc += 1;
                Ok(())
            }
            Reply::Call(target, arguments) => {
                self.make_room(target)?;
                self.state.stack.discard(method.argument_slots);
                self.enter_with(target, &arguments)
            }
        }
    }

    fn call_native(&mut self, native: Native, method: &'static Method) -> Step<Reply> {
        let (mut arguments, mut count) = ([Value::Void; MOST_NATIVE_ARGUMENTS], 0);
        for depth in (0..method.argument_slots).rev() {
            let value = self.state.stack.peek(depth);
            if !matches!(value, Value::Void) && count < MOST_NATIVE_ARGUMENTS {
                arguments[count] = value;
                count += 1;
            }
        }
        if self.checking.as_ref().is_some_and(|checking| checking.is_general) {
            return self.call_native_on_any(native, method, &arguments[..count]);
        }
        native(self, method, &arguments[..count])
    }

    /// This may fork, so it comes before anything else that a call changes.
    #[inline]
    fn make_room(&mut self, method: &'static Method) -> Step {
        let bytes = self.state.stack.top.bytes + method.body()?.frame_bytes;
        if bytes > SAFE_STACK_BYTES {
            self.check_depth(bytes)?;
        }
        Ok(())
    }

    /// Enters the bytecode of `method`, with arguments that are not on the stack.
    pub(super) fn enter_with(&mut self, method: &'static Method, arguments: &[Value]) -> Step {
        for &argument in arguments {
            self.state.stack.push_slots(argument, 1 + usize::from(argument.is_wide()));
        }
        self.enter(method)
    }

    #[inline(always)]
    fn enter(&mut self, method: &'static Method) -> Step {
        let mut kind = FrameKind::Call;
        if method.has(Access::SYNCHRONIZED) {
            let monitor = if method.has(Access::STATIC) {
                self.mirror(method.class)?
            } else {
                self.state.stack.peek(method.argument_slots - 1).reference()?
            };
            self.state.monitors.push(monitor);
            kind = FrameKind::Synchronized;
        }
        self.state.stack.enter(method, method.body()?, kind);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn leave_method(&mut self) -> Step {
        if self.state.stack.top.kind == FrameKind::Synchronized {
            self.state.monitors.pop();
        }
        self.state.stack.leave()
    }

    #[inline(always)]
    pub(super) fn return_from_method(&mut self, slots: usize) -> Step {
        let stack = &self.state.stack;
        let result = match stack.top.method.primitive_result {
            Some(small) if small.bytes() < Primitive::Int.bytes() => Slot::pack(stack.peek(0).narrow(Some(small))?),
            _ => stack.peek_packed(slots),
        };
        self.leave_method()?;
        let stack = &mut self.state.stack;
        if stack.top.kind == FrameKind::Initialization {
            return self.continue_initialization();
        }
        stack.push_packed(result, slots);
        stack.top.pc += 1;
        Ok(())
    }
}
