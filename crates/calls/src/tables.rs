//! Finds the static arrays that keep the content that their initializer gave them. A mistake here is a wrong `SAFE`.

use crate::Catalog;
use beanproof_classes::{Access, Code, FieldInfo, FieldType, Instruction, MethodType};
use beanproof_lang::{Arith, Primitive};

impl Catalog {
    /// Whether `field` is private and final, gets a new array, and is used only to read cells or the length, or to clone.
    pub fn is_constant_table(&self, class: &str, field: &FieldInfo) -> bool {
        let is_hidden = [Access::PRIVATE, Access::STATIC, Access::FINAL].iter().all(|&flag| field.access.has(flag));
        let nest = || {
            let class = self.class(class)?;
            let host = class.file.nest_host.as_ref().map_or(Some(class.clone()), |host| self.class(host))?;
            let members = host.file.nest_members.iter().map(|member| self.class(member));
            members.chain([Some(class), Some(host.clone())]).collect::<Option<Vec<_>>>()
        };
        is_hidden
            && field.descriptor.starts_with('[')
            && nest().is_some_and(|nest| {
                let mut methods = nest.iter().flat_map(|class| class.methods());
                methods
                    .all(|method| method.code().map_or(method.has(Access::ABSTRACT), |code| leaves_alone(code, field)))
            })
    }
}

fn leaves_alone(code: &Code, field: &FieldInfo) -> bool {
    let is_it = |index: u16| code.fields[usize::from(index)].name == field.name;
    let jumps_to = |target: usize| {
        (0..code.instructions.len() as u32)
            .any(|pc| pc as usize + 1 != target && code.successors(pc).any(|next| next as usize == target))
    };
    let places = || code.instructions.iter().copied().enumerate();
    places().all(|(pc, instruction)| match instruction {
        Instruction::PutStatic(index) if is_it(index) => !jumps_to(pc) && ends_new_array(code, pc),
        Instruction::GetStatic(index) if is_it(index) => match code.instructions[pc + 1] {
            // As an enhanced `for` does.
            Instruction::Store(slot) => {
                places().all(|(pc, other)| other != Instruction::Load(slot) || is_only_read(code, pc))
            }
            _ => is_only_read(code, pc),
        },
        _ => true,
    })
}

/// Whether the operand of the instruction at `pc` is an array initializer, or the characters of a string.
fn ends_new_array(code: &Code, pc: usize) -> bool {
    match pc.checked_sub(1).map(|before| code.instructions[before]) {
        Some(Instruction::InvokeVirtual(index)) => {
            let called = &code.methods[usize::from(index)];
            (&*called.class, &*called.name) == ("java/lang/String", "toCharArray")
        }
        // `a[i] = b` as an expression also ends so, and leaves `b` by a `dup_x2`.
        Some(Instruction::ArrayStore(_)) => pc >= 2 && code.instructions[pc - 2] != Instruction::DupX2,
        _ => false,
    }
}

/// Follows the array that the instruction at `pc` pushes through straight-line code, up to the one that takes it.
fn is_only_read(code: &Code, pc: usize) -> bool {
    let mut above = 0;
    for &instruction in &code.instructions[pc + 1..] {
        let Some((taken, given)) = slots_taken_and_given(code, instruction) else { return false };
        if taken > above {
            return match instruction {
                Instruction::ArrayLoad(_) => above == 1,
                Instruction::ArrayLength => true,
                Instruction::InvokeVirtual(index) => {
                    let called = &code.methods[usize::from(index)];
                    called.class.starts_with('[') && &*called.name == "clone"
                }
                _ => false,
            };
        }
        above = above - taken + given;
    }
    false
}

/// `None` for an instruction that an index expression hardly has.
fn slots_taken_and_given(code: &Code, instruction: Instruction) -> Option<(usize, usize)> {
    use Instruction as I;
    let slots = |primitive: Primitive| 1 + usize::from(primitive.is_wide());
    let field_slots = |index: u16| Some(FieldType::parse(&code.fields[usize::from(index)].descriptor)?.slots());
    Some(match instruction {
        I::Increment(..) => (0, 0),
        I::Int(_) | I::Load(_) => (0, 1),
        I::Long(_) | I::LoadWide(_) => (0, 2),
        I::Arith(operands, Arith::Shl | Arith::Shr | Arith::Ushr) => (slots(operands) + 1, slots(operands)),
        I::Arith(operands, _) => (2 * slots(operands), slots(operands)),
        I::Negate(operand) => (slots(operand), slots(operand)),
        I::Convert { from, to } => (slots(from), slots(to)),
        I::ArrayLength => (1, 1),
        I::ArrayLoad(element) => (2, element.map_or(1, slots)),
        I::GetField(index) => (1, field_slots(index)?),
        I::GetStatic(index) => (0, field_slots(index)?),
        I::InvokeStatic(index) | I::InvokeVirtual(index) | I::InvokeInterface(index) => {
            let called = MethodType::parse(&code.methods[usize::from(index)].descriptor)?;
            let receiver = usize::from(!matches!(instruction, I::InvokeStatic(_)));
            (called.parameter_slots() + receiver, called.result.map_or(0, |result| result.slots()))
        }
        _ => return None,
    })
}
