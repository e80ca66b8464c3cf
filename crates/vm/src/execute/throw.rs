//! Raising exceptions, finding their handlers, and noticing when one violates a property.

use crate::call::NULL_POINTER;
use crate::link::{Assembler, Origin};
use crate::machine::Machine;
use crate::state::{Frame, FrameKind, Ref, Role, Value};
use crate::stop::{Failure, Step, Stop};
use crate::text::Text;
use beanproof_classes::Instruction;
use beanproof_contract::Property;

const STRING: &str = "java/lang/String";
/// What an execution has approximated once the JVM has raised an exception, whether or not it reads the message.
pub const JVM_MESSAGE: &str = "java.lang.Throwable.getMessage";

impl Machine {
    /// Throws a new instance of `class` from the current instruction.
    #[cold]
    pub(crate) fn raise(&mut self, class: &str, message: &str) -> Stop {
        let message = self.new_string(message);
        self.raise_with(class, STRING, message)
    }

    #[cold]
    pub(crate) fn raise_without_message(&mut self, class: &str) -> Stop {
        self.raise_with(class, STRING, Ref::NULL)
    }

    #[cold]
    pub(crate) fn raise_with_text(&mut self, class: &str, message: Text) -> Stop {
        let message = self.string_of_text(message);
        self.raise_with(class, STRING, message)
    }

    /// For a message that the JVM words from its own internals. The program may see any text there.
    #[cold]
    pub(crate) fn raise_with_jvm_message(&mut self, class: &str) -> Stop {
        self.approximate(JVM_MESSAGE);
        let message = Text::variable(self.fresh_id(), 1..=u16::MAX.into());
        self.raise_with_text(class, message)
    }

    /// Like [`Self::raise_with_jvm_message`], where some releases give no message. It must be the last decision.
    #[cold]
    pub(crate) fn raise_with_any_message(&mut self, class: &str) -> Stop {
        let message = self.any_message();
        self.raise_with(class, STRING, message)
    }

    /// Null, or a string with any content. It must be the instruction's last decision.
    pub(crate) fn any_message(&mut self) -> Ref {
        if self.world_choice("the message of an exception that the JVM raises") {
            return Ref::NULL;
        }
        let message = Text::variable(self.fresh_id(), 0..=u16::MAX.into());
        self.string_of_text(message)
    }

    /// Throws what the constructor of `class` that takes one `parameter` makes of `argument`.
    #[cold]
    pub(crate) fn raise_with(&mut self, class: &str, parameter: &str, argument: Ref) -> Stop {
        self.rely_on("the JVM makes each exception anew, as with -XX:-OmitStackTraceInFastThrow");
        self.state.call.met_own_null |= self.checking.is_some() && class == NULL_POINTER;
        let mut enter_thrower = || {
            let descriptor = format!("(L{parameter};)V");
            let thrower = self.loader.function_for(format!("throw {class}{descriptor}"), &descriptor, || {
                let mut code = Assembler::new(1);
                code.on_class(Instruction::New, class).emit(Instruction::Dup).emit(Instruction::Load(0));
                code.call(Instruction::InvokeSpecial, class, "<init>", &descriptor).emit(Instruction::Throw);
                Ok(code)
            })?;
            self.enter_with(thrower, &[argument.into()])
        };
        enter_thrower().err().unwrap_or(Stop::Detour)
    }

    /// Goes to the handler of `exception`. The launcher's frame has one for everything.
    pub(super) fn unwind(&mut self, exception: Ref) -> Step {
        let class = self.class_of(exception)?;
        loop {
            let frame = self.state.stack.top;
            if frame.kind == FrameKind::Initialization {
                self.fail_initialization(exception)?;
                continue;
            }
            for handler in frame.body.code.handlers.iter().filter(|handler| handler.covers.contains(&frame.pc)) {
                let caught = handler.catches.map(|index| self.linked_class(index)).transpose()?;
                if caught.is_none_or(|caught| class.is_subtype_of(caught)) {
                    self.note_jump(handler.target);
                    let stack = &mut self.state.stack;
                    stack.clear_operands();
                    stack.push(Value::Ref(exception));
                    stack.top.pc = handler.target;
                    return Ok(());
                }
            }
            self.leave_method()?;
        }
    }

    /// The condition of an `assert` statement was false.
    pub(super) fn fail_assertion(&mut self) -> Step {
        let property = Property::ValidAssert;
        if !self.properties.contains(property) || self.state.stack.top.method.class.origin != Origin::Program {
            return Ok(());
        }
        self.fail(Failure { property, exception: "java.lang.AssertionError".into(), location: self.state.location() })
    }

    /// `exception` leaves a thread.
    pub(crate) fn check_uncaught(&mut self, exception: Ref) -> Step {
        if !self.state.entered_main {
            self.rule_out_escape()?;
            let mut thrown = self.class_of(exception)?.to_string();
            let cause = self.field(exception, "cause")?.reference()?;
            if !cause.is_null() && cause != exception {
                thrown += &format!(", caused by {}", self.class_of(cause)?);
            }
            self.state.startup_failure = Some(thrown.into());
        }
        if self.state.entered_main && self.excuse(exception)? {
            return Ok(());
        }
        let object = self.state.heap.get(exception)?;
        let violates = |property: &Property| {
            self.properties.contains(*property)
                && object.class.extends(match property {
                    Property::ValidAssert => "java/lang/AssertionError",
                    Property::NoRuntimeException => "java/lang/RuntimeException",
                })
        };
        let Some(property) = Property::ALL.into_iter().find(violates) else { return Ok(()) };
        let frames = if let Role::Trace(frames) = &object.role { &frames[..] } else { &[] };
        let location = frames.iter().find(|frame| frame.method.class.origin == Origin::Program).map(Frame::location);
        self.fail(Failure { property, exception: object.class.to_string(), location })
    }
}
