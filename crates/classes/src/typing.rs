//! Infers the type of every local and operand, and refuses code that misuses one (JVMS 4.10.2).
//!
//! This keeps ill-typed values away from the interpreter, which then needs no checks of its own. It is no full
//! verifier: it must accept all that a JVM accepts, and a real JVM has the last word on the rest.

mod frame;
mod instructions;
mod subtypes;

pub(crate) use subtypes::Superclasses;

use crate::error::{Damage, require};
use crate::{Access, ClassFile, ClassPath, Code, FieldType, Instruction, MethodInfo, MethodType, Pc};
use frame::{Frame, Slot};
use std::collections::{BTreeMap, BTreeSet};

const THROWABLE: &str = "java/lang/Throwable";
/// In slots and handlers looked at. A method that takes more is left to the JVM.
const MOST_WORK: usize = 1 << 23;

/// An instruction, and the return addresses in its frame. So a subroutine is checked once for each caller.
type Point = (Pc, Vec<(usize, Pc)>);

struct Inference<'a> {
    class_path: &'a ClassPath,
    class: &'a ClassFile,
    code: &'a Code,
    own_type: MethodType,
    /// Where straight-line code starts.
    frames: BTreeMap<Point, Frame>,
    changed: BTreeSet<Point>,
    work: usize,
}

impl ClassPath {
    /// Fails if `code`, the body of `method`, is ill-typed. A class that cannot be loaded fits anywhere.
    pub fn check_types(&self, class: &ClassFile, method: &MethodInfo, code: &Code) -> Result<(), String> {
        let Some(own_type) = MethodType::parse(&method.descriptor) else { return Ok(()) };
        let (frames, changed) = Default::default();
        let inference = Inference { class_path: self, class, code, own_type, frames, changed, work: 0 };
        inference.run(method).map_err(|Damage(cause)| {
            format!("in method {}.{}{}: {cause}", class.name.replace('/', "."), method.name, method.descriptor)
        })
    }
}

impl Inference<'_> {
    fn run(mut self, method: &MethodInfo) -> Result<(), Damage> {
        let receiver = (!method.access.has(Access::STATIC)).then(|| match &*method.name {
            "<init>" => Slot::Uninitialized(None),
            _ => Slot::reference(self.class.name.clone()),
        });
        let locals = receiver.into_iter().chain(self.own_type.parameters.iter().flat_map(Slot::of)).collect();
        self.flow_to(0, Frame { locals, operands: Vec::new() })?;
        while let Some(point) = self.changed.pop_first() {
            self.follow(point.0, self.frames[&point].clone())?;
        }
        Ok(())
    }

    /// Goes as far as the next branch.
    fn follow(&mut self, start: Pc, mut frame: Frame) -> Result<(), Damage> {
        let (code, mut pc, mut has_new_locals) = (self.code, start, true);
        while self.work < MOST_WORK {
            self.work += 1 + code.handlers.len();
            let is_news = |covers: &std::ops::Range<Pc>| covers.start == pc || has_new_locals && covers.contains(&pc);
            for handler in code.handlers.iter().filter(|handler| is_news(&handler.covers)) {
                let caught = handler.catches.map_or(THROWABLE.into(), |class| code.classes[usize::from(class)].clone());
                if self.work < MOST_WORK {
                    let operands = vec![Slot::reference(caught)];
                    self.flow_to(handler.target, Frame { locals: frame.locals.clone(), operands })?;
                }
            }
            let instruction = code.instructions[pc as usize];
            self.apply(pc, &mut frame)?;
            // Code that is assembled at run time only estimates its stack.
            let is_from_a_file = self.class.encoded.parsed().is_some();
            require!(!is_from_a_file || frame.operands.len() <= code.max_stack.into(), "the operand stack overflows");
            match instruction {
                Instruction::Jsr(target) => return self.flow_to(target, frame),
                Instruction::Ret(local) => {
                    let Slot::ReturnAddress(target) = frame.local(local) else {
                        return Err(misuse("a return address"));
                    };
                    return self.flow_to(target, frame);
                }
                _ if instruction.falls_through() && instruction.jump_target().is_none() => pc += 1,
                _ => return code.successors(pc).try_for_each(|next| self.flow_to(next, frame.clone())),
            }
            has_new_locals = matches!(
                instruction,
                Instruction::Store(_) | Instruction::StoreWide(_) | Instruction::InvokeSpecial(_)
            );
        }
        self.changed.clear();
        Ok(())
    }

    fn flow_to(&mut self, pc: Pc, frame: Frame) -> Result<(), Damage> {
        self.work += frame.locals.len() + frame.operands.len();
        let point = (pc, frame.return_addresses());
        let has_changed = match self.frames.get_mut(&point) {
            Some(known) => known.merge(&frame)?,
            None => self.work < MOST_WORK && self.frames.insert(point.clone(), frame).is_none(),
        };
        self.changed.extend(has_changed.then_some(point));
        Ok(())
    }

    /// Takes a value of this type off the operand stack.
    fn pop(&self, frame: &mut Frame, wanted: &FieldType) -> Result<(), Damage> {
        match wanted {
            FieldType::Primitive(primitive) => frame.pop_number(*primitive),
            FieldType::Reference(class) => self.pop_instance(frame, class),
        }
    }

    fn pop_instance(&self, frame: &mut Frame, wanted: &str) -> Result<(), Damage> {
        let classes = frame.pop_reference()?;
        let misfit = classes.iter().find(|class| !self.class_path.may_assign(class, wanted));
        misfit.map_or(Ok(()), |class| Err(Damage(format!("{class} is not assignable to {wanted}"))))
    }
}

fn misuse(wanted: &str) -> Damage {
    Damage(format!("an instruction needs {wanted}, and has none"))
}
