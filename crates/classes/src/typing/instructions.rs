//! What each instruction takes from a frame, and what it leaves there.

use super::frame::{Classes, Frame, Slot};
use super::{Inference, THROWABLE, misuse};
use crate::error::{Damage, require};
use crate::{Constant, FieldType, Instruction, MemberRef, MethodType, Name, Pc};
use beanproof_lang::Arith;
use beanproof_lang::Primitive::{self, Boolean, Byte, Double, Float, Int, Long};

/// From this class file version on there are no subroutines.
const FIRST_MAJOR_WITHOUT_JSR: u16 = 51;

impl Inference<'_> {
    pub(super) fn apply(&self, pc: Pc, frame: &mut Frame) -> Result<(), Damage> {
        use Instruction as I;
        let code = self.code;
        let class = |index: u16| code.classes[usize::from(index)].clone();
        let field = |index: u16| &code.fields[usize::from(index)];
        let method = |index: u16| &code.methods[usize::from(index)];
        match code.instructions[pc as usize] {
            I::Nop | I::Goto(_) | I::Ret(_) => {}
            I::Null => frame.operands.push(Slot::Reference(Classes::default())),
            I::Int(_) => frame.push_number(Int),
            I::Long(_) => frame.push_number(Long),
            I::Float(_) => frame.push_number(Float),
            I::Double(_) => frame.push_number(Double),
            I::Constant(index) => frame.push(&constant_type(&code.constants[usize::from(index)])?),
            I::Load(local) => frame.load(local, 1)?,
            I::LoadWide(local) => frame.load(local, 2)?,
            I::Store(local) => frame.store(local, 1)?,
            I::StoreWide(local) => frame.store(local, 2)?,
            I::Increment(local, _) => require!(frame.local(local) == Slot::Number(Int), "local {local} is no int"),
            I::Pop => frame.discard(1)?,
            I::Pop2 => frame.discard(2)?,
            I::Dup => frame.duplicate(1, 0)?,
            I::DupX1 => frame.duplicate(1, 1)?,
            I::DupX2 => frame.duplicate(1, 2)?,
            I::Dup2 => frame.duplicate(2, 0)?,
            I::Dup2X1 => frame.duplicate(2, 1)?,
            I::Dup2X2 => frame.duplicate(2, 2)?,
            I::Swap => frame.duplicate(1, 1).and_then(|()| frame.discard(1))?,

            I::Arith(left, Arith::Shl | Arith::Shr | Arith::Ushr) => compute(frame, &[left, Int], Some(left))?,
            I::Arith(both, _) => compute(frame, &[both, both], Some(both))?,
            I::Negate(operand) => compute(frame, &[operand], Some(operand))?,
            I::Convert { from, to } => compute(frame, &[from], Some(to))?,
            I::Compare { operands, .. } => compute(frame, &[operands, operands], Some(Int))?,
            I::If(..) | I::Switch(_) => frame.pop_number(Int)?,
            I::IfCompare(..) => compute(frame, &[Int, Int], None)?,
            I::IfSame(_) | I::IfNotSame(_) => frame.pop_any_reference().and_then(|()| frame.pop_any_reference())?,
            I::IfNull(_) | I::IfNonNull(_) | I::MonitorEnter | I::MonitorExit => frame.pop_any_reference()?,
            I::Jsr(_) => {
                require!(self.class.major_version < FIRST_MAJOR_WITHOUT_JSR, "its version allows no jsr");
                frame.operands.push(Slot::ReturnAddress(pc + 1));
            }
            I::Return(slots) => {
                let result = self.own_type.result.as_ref();
                require!(result.map_or(0, FieldType::slots) == slots.into(), "a return does not fit the result type");
                result.map_or(Ok(()), |result| self.pop(frame, result))?;
            }
            I::Throw => self.pop_instance(frame, THROWABLE)?,

            I::NewArray { class: array, dimensions } => {
                (0..dimensions).try_for_each(|_| frame.pop_number(Int))?;
                frame.operands.push(Slot::reference(class(array)));
            }
            I::ArrayLength => {
                require!(
                    frame.pop_reference()?.iter().all(|array| array.starts_with('[')),
                    "only arrays have a length"
                );
                frame.push_number(Int);
            }
            I::ArrayLoad(element) => {
                let components = pop_cell(frame, element)?;
                match element {
                    Some(primitive) => frame.push_number(primitive),
                    None => frame.operands.push(Slot::Reference(components)),
                }
            }
            I::ArrayStore(element) => {
                match element {
                    Some(primitive) => frame.pop_number(primitive)?,
                    None => _ = frame.pop_reference()?,
                }
                pop_cell(frame, element)?;
            }

            I::GetStatic(index) => frame.push(&field_type(&field(index).descriptor)?),
            I::PutStatic(index) => self.pop(frame, &field_type(&field(index).descriptor)?)?,
            I::GetField(index) => {
                self.pop_instance(frame, &field(index).class)?;
                frame.push(&field_type(&field(index).descriptor)?);
            }
            I::PutField(index) => {
                self.pop(frame, &field_type(&field(index).descriptor)?)?;
                // A constructor may set its own fields before it calls `super(..)`.
                let is_own = field(index).class == self.class.name;
                if frame.operands.pop_if(|top| is_own && *top == Slot::Uninitialized(None)).is_none() {
                    self.pop_instance(frame, &field(index).class)?;
                }
            }
            I::InvokeSpecial(index) if &*method(index).name == "<init>" => {
                self.call(frame, &method(index).descriptor, |frame| self.construct(frame, method(index)))?;
            }
            I::InvokeVirtual(index) | I::InvokeInterface(index) | I::InvokeSpecial(index) | I::InvokeStatic(index)
                if method(index).name.starts_with('<') =>
            {
                return Err(Damage(format!("{} cannot be called like that", method(index).name)));
            }
            I::InvokeVirtual(index) | I::InvokeInterface(index) | I::InvokeSpecial(index) => {
                self.call(frame, &method(index).descriptor, |frame| self.pop_instance(frame, &method(index).class))?;
            }
            I::InvokeStatic(index) => self.call(frame, &method(index).descriptor, |_| Ok(()))?,
            I::InvokeDynamic(index) => self.call(frame, &code.call_sites[usize::from(index)].descriptor, |_| Ok(()))?,

            I::New(index) | I::NewAssertionError(index) => {
                require!(!class(index).starts_with('['), "`new` cannot create an array");
                frame.operands.push(Slot::Uninitialized(Some(pc)));
            }
            I::CheckCast(index) => frame.pop_reference().map(|_| frame.operands.push(Slot::reference(class(index))))?,
            I::InstanceOf(_) => frame.pop_reference().map(|_| frame.push_number(Int))?,
        }
        Ok(())
    }

    fn call(
        &self,
        frame: &mut Frame,
        descriptor: &str,
        pop_receiver: impl FnOnce(&mut Frame) -> Result<(), Damage>,
    ) -> Result<(), Damage> {
        let called = MethodType::parse(descriptor).ok_or_else(|| misuse("a method descriptor"))?;
        called.parameters.iter().rev().try_for_each(|parameter| self.pop(frame, parameter))?;
        pop_receiver(frame)?;
        frame.operands.extend(called.result.iter().flat_map(Slot::of));
        Ok(())
    }

    fn construct(&self, frame: &mut Frame, constructor: &MemberRef) -> Result<(), Damage> {
        let Some(object @ Slot::Uninitialized(origin)) = frame.operands.pop() else {
            return Err(misuse("an uninitialized object"));
        };
        let (class, superclass) = match origin.map(|pc| self.code.instructions[pc as usize]) {
            Some(Instruction::New(class) | Instruction::NewAssertionError(class)) => {
                (&self.code.classes[usize::from(class)], None)
            }
            _ => (&self.class.name, self.class.super_name.as_ref()),
        };
        let fits = constructor.class == *class || Some(&constructor.class) == superclass;
        require!(fits, "a constructor of {} cannot initialize a {class}", constructor.class);
        frame.replace_all(&object, &Slot::reference(class.clone()));
        Ok(())
    }
}

fn compute(frame: &mut Frame, operands: &[Primitive], result: Option<Primitive>) -> Result<(), Damage> {
    operands.iter().rev().try_for_each(|&operand| frame.pop_number(operand))?;
    result.into_iter().for_each(|result| frame.push_number(result));
    Ok(())
}

/// Takes an index and an array of `element`s, and gives the classes of its components.
fn pop_cell(frame: &mut Frame, element: Option<Primitive>) -> Result<Classes, Damage> {
    frame.pop_number(Int)?;
    let arrays = frame.pop_reference()?;
    let component = |array: &Name| match (array.strip_prefix('[').and_then(FieldType::parse), element) {
        (Some(FieldType::Reference(class)), None) => Some(Ok(class)),
        (Some(FieldType::Primitive(Boolean)), Some(Byte)) => None,
        (Some(FieldType::Primitive(found)), Some(wanted)) if found == wanted => None,
        _ => Some(Err(misuse(&format!("an array of {}", element.map_or("references", Primitive::keyword))))),
    };
    arrays.iter().filter_map(component).collect::<Result<_, _>>().map(Classes::new)
}

fn field_type(descriptor: &str) -> Result<FieldType, Damage> {
    FieldType::parse(descriptor).ok_or_else(|| misuse("a field descriptor"))
}

fn constant_type(constant: &Constant) -> Result<FieldType, Damage> {
    field_type(match constant {
        Constant::Int(_) => "I",
        Constant::Long(_) => "J",
        Constant::Float(_) => "F",
        Constant::Double(_) => "D",
        Constant::String(_) => "Ljava/lang/String;",
        Constant::Class(_) => "Ljava/lang/Class;",
        Constant::MethodType(_) => "Ljava/lang/invoke/MethodType;",
        Constant::MethodHandle(_) => "Ljava/lang/invoke/MethodHandle;",
        Constant::Dynamic(site) => &site.descriptor,
    })
}
