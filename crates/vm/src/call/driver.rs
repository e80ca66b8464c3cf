//! Assembles a plan: one method that makes the call, and one for each recipe, so that shared recipes stay shared.

use super::fake;
use crate::link::{Assembler, ClassSketch, Loader, Method, reference_type};
use crate::stop::Step;
use beanproof_calls::{Catalog, Member, MemberKind, Null, Plan, Recipe, Sequence, is_injected};
use beanproof_classes::{Access, Condition, Constant, FieldType, Instruction, MemberRef, Origin};
use rustc_hash::FxHashMap;
use std::rc::Rc;

const CALL: &str = "beanproof/Call";
const OBJECT: &str = "java/lang/Object";
const MAKES_OBJECT: &str = "()Ljava/lang/Object;";
const TAKES_OBJECT: &str = "(Ljava/lang/Object;)V";
/// Its handler is none of the program's, as with the launcher. Unlike that, it shows in a stack trace, where it
/// stands for callers that are not known.
const DRIVER: &str = "beanproof/LifecycleOfCall";

struct Driver<'a> {
    loader: &'a mut Loader,
    catalog: &'a Catalog,
    sketch: ClassSketch,
    /// The name of the method for each recipe.
    makers: FxHashMap<*const Recipe, String>,
    /// The local of each of the target's arguments.
    slots: Vec<usize>,
}

pub fn assemble(loader: &mut Loader, catalog: &Catalog, plan: &Plan) -> Step<&'static Method> {
    let sketch = ClassSketch::new(loader.unique_name(DRIVER));
    let mut driver = Driver { loader, catalog, sketch, makers: FxHashMap::default(), slots: Vec::new() };
    let main = driver.main(plan)?;
    let Driver { loader, mut sketch, .. } = driver;
    sketch.add_method(Access::STATIC, "main", "()V", main);
    let methods = loader.define(sketch, None)?.methods();
    Ok(&methods[methods.len() - 1])
}

pub fn is_driver(method: &Method) -> bool {
    method.class.name.starts_with(DRIVER)
}

fn reference_to(member: &Member) -> MemberRef {
    let Member { class, name, descriptor, .. } = member.clone();
    MemberRef { class, name, descriptor, on_interface: false }
}

impl Assembler {
    /// What comes before the arguments of `member`.
    fn begin(&mut self, member: &Member) {
        if member.kind == MemberKind::Constructor {
            self.on_class(Instruction::New, &member.class).emit(Instruction::Dup);
        }
    }

    fn use_member(&mut self, member: &Member) {
        match member.kind {
            MemberKind::Constructor => self.on_method(Instruction::InvokeSpecial, &reference_to(member)),
            MemberKind::Static => self.on_method(Instruction::InvokeStatic, &reference_to(member)),
            MemberKind::Instance => self.on_method(Instruction::InvokeVirtual, &reference_to(member)),
            MemberKind::GetStatic => self.on_field(Instruction::GetStatic, &reference_to(member)),
            MemberKind::PutField => self.on_field(Instruction::PutField, &reference_to(member)),
            MemberKind::PutStatic => self.on_field(Instruction::PutStatic, &reference_to(member)),
        };
        if let Some(class) = &member.cast {
            self.on_class(Instruction::CheckCast, class);
        }
    }

    fn drop_result(&mut self, member: &Member) {
        if let Some(result) = member.result() {
            self.emit(if result.slots() == 2 { Instruction::Pop2 } else { Instruction::Pop });
        }
    }

    fn choose(&mut self, count: usize) {
        self.emit(Instruction::Int(count as i32)).call_static(CALL, "choose", "(I)B");
    }

    /// Takes a number off the stack, and runs the case that it counts to.
    fn cases(&mut self, count: usize, mut case: impl FnMut(&mut Self, usize) -> Step) -> Step {
        let mut ends = Vec::new();
        for number in 0..count {
            let is_last = number + 1 == count;
            let other = (!is_last).then(|| {
                self.emit(Instruction::Dup).emit(Instruction::Int(number as i32));
                self.jump(|target| Instruction::IfCompare(Condition::Ne, target))
            });
            case(self.emit(Instruction::Pop), number)?;
            if let Some(other) = other {
                ends.push(self.jump(Instruction::Goto));
                self.land(other);
            }
        }
        ends.into_iter().for_each(|end| self.land(end));
        Ok(())
    }
}

impl Driver<'_> {
    fn main(&mut self, plan: &Plan) -> Step<Assembler> {
        let (member, types) = (&plan.target.member, plan.target.member.argument_types());
        let mut code = Assembler::new(types.iter().map(FieldType::slots).sum());
        code.boot_and_initialize(&member.class);
        self.sequence(&mut code, &plan.prelude, false)?;
        let mut slot = 0;
        for (recipe, own_type) in plan.target.arguments.iter().zip(&types) {
            self.inline(&mut code, recipe)?;
            code.store(slot, own_type);
            self.slots.push(slot);
            slot += own_type.slots();
        }
        if member.has_receiver() && !plan.is_general {
            code.emit(Instruction::Load(0)).call_static(CALL, "requireTarget", TAKES_OBJECT);
            self.excuse_missing_injection(&mut code, &member.class);
        }
        code.call_static(CALL, "enter", "()V").begin(member);
        self.slots.iter().zip(&types).for_each(|(&slot, own_type)| _ = code.load(slot, own_type));
        if member.has_receiver() {
            // A subclass that overrides the target may still call it.
            code.on_method(Instruction::InvokeSpecial, &reference_to(member));
        } else {
            code.use_member(member);
        }
        code.drop_result(member);
        code.call_static(CALL, "returned", "()V");
        code.end_main("checkUncaught");
        Ok(code.finish(None))
    }

    /// No container has filled the receiver's fields, which is no fault of the code's.
    fn excuse_missing_injection(&self, code: &mut Assembler, class: &str) {
        let classes = self.catalog.class(class).map_or(Vec::new(), |class| self.catalog.lineage(&class));
        for class in classes.iter().filter(|class| class.origin == Origin::Program) {
            for (field, remarks) in class.file.fields.iter().zip(class.file.field_remarks().unwrap_or_default()) {
                if is_injected(&remarks.annotations)
                    && !field.access.has(Access::STATIC | Access::FINAL)
                    && field.descriptor.len() > 1
                {
                    let (class, name, descriptor) =
                        (class.name().clone(), field.name.clone(), field.descriptor.clone());
                    let field = MemberRef { class, name, descriptor, on_interface: false };
                    let is_set = code
                        .emit(Instruction::Load(0))
                        .on_field(Instruction::GetField, &field)
                        .jump(Instruction::IfNonNull);
                    code.emit(Instruction::Load(0))
                        .call_static(CALL, "triedNull", MAKES_OBJECT)
                        .on_field(Instruction::PutField, &field);
                    code.land(is_set);
                }
            }
        }
    }

    /// Pushes a value of `recipe`.
    fn value(&mut self, code: &mut Assembler, recipe: &Rc<Recipe>) -> Step {
        if !matches!(**recipe, Recipe::OneOf(_) | Recipe::Prepared { .. } | Recipe::Lambda { .. }) {
            return self.inline(code, recipe);
        }
        if !self.makers.contains_key(&Rc::as_ptr(recipe)) {
            let mut body = Assembler::new(0);
            self.inline(&mut body, recipe)?;
            let name = self.makers.len().to_string();
            self.sketch.add_method(Access::STATIC, &name, MAKES_OBJECT, body.finish(Some(&reference_type(OBJECT))));
            self.makers.insert(Rc::as_ptr(recipe), name);
        }
        code.call_static(&self.sketch.file.name, &self.makers[&Rc::as_ptr(recipe)], MAKES_OBJECT);
        Ok(())
    }

    fn inline(&mut self, code: &mut Assembler, recipe: &Recipe) -> Step {
        match recipe {
            Recipe::Primitive(primitive) => {
                let (initial, rest) = primitive.keyword().split_at(1);
                code.call_static(
                    CALL,
                    &format!("draw{}{rest}", initial.to_uppercase()),
                    &format!("(){}", primitive.descriptor()),
                );
            }
            Recipe::Text => _ = code.call_static(CALL, "drawText", "()Ljava/lang/String;"),
            Recipe::Primitives(element) => {
                code.constant(Constant::Class(format!("[{}", element.descriptor()).into()));
                code.call_static(CALL, "drawArray", "(Ljava/lang/Class;)Ljava/lang/Object;");
            }
            Recipe::Null(Null::Allowed) => _ = code.emit(Instruction::Null),
            Recipe::Null(Null::Tried) => _ = code.call_static(CALL, "triedNull", MAKES_OBJECT),
            Recipe::Class(class) => _ = code.constant(Constant::Class(class.clone())),
            Recipe::Earlier(argument) => _ = code.emit(Instruction::Load(self.slots[*argument] as u16)),
            Recipe::OneOf(alternatives) => {
                code.choose(alternatives.len());
                code.cases(alternatives.len(), |code, number| self.value(code, &alternatives[number]))?;
            }
            Recipe::Array { component, elements } => {
                let class = format!("[{}", reference_type(component).descriptor());
                code.emit(Instruction::Int(elements.len() as i32));
                code.on_class(|class| Instruction::NewArray { class, dimensions: 1 }, &class);
                for (index, element) in (0..).zip(elements) {
                    self.value(code.emit(Instruction::Dup).emit(Instruction::Int(index)), element)?;
                    code.emit(Instruction::ArrayStore(None));
                }
            }
            Recipe::Invoke(step) => self.step(code, step)?,
            Recipe::Prepared { object, sequence, .. } => {
                self.value(code, object)?;
                self.sequence(code, sequence, true)?;
            }
            Recipe::Lambda { method, result } => self.lambda(code, method, result.as_ref())?,
            Recipe::Fake(interface) => {
                _ = code.on_class(Instruction::New, &fake::class_for(self.loader, self.catalog, interface)?)
            }
            Recipe::Arbitrary { class, null, may_be_new } => {
                let object = |code: &mut Assembler| {
                    code.constant(Constant::Class(class.clone())).emit(Instruction::Int((*may_be_new).into()));
                    code.call_static(CALL, "arbitrary", "(Ljava/lang/Class;Z)Ljava/lang/Object;");
                    Ok(())
                };
                let Some(null) = null else { return object(code) };
                code.choose(2);
                code.cases(
                    2,
                    |code, number| if number == 0 { object(code) } else { self.inline(code, &Recipe::Null(*null)) },
                )?;
            }
            Recipe::Exposed(object) => {
                self.value(code, object)?;
                code.emit(Instruction::Dup).call_static(CALL, "expose", TAKES_OBJECT);
            }
        }
        Ok(())
    }

    fn step(&mut self, code: &mut Assembler, step: &beanproof_calls::Step<Rc<Recipe>>) -> Step {
        code.begin(&step.member);
        step.arguments.iter().try_for_each(|argument| self.value(code, argument))?;
        code.use_member(&step.member);
        Ok(())
    }

    /// With `has_object`, the top operand is the receiver of each step, and stays.
    fn sequence(&mut self, code: &mut Assembler, sequence: &Sequence, has_object: bool) -> Step {
        let mut take = |code: &mut Assembler, step: &beanproof_calls::Step<Rc<Recipe>>| {
            self.step(if has_object { code.emit(Instruction::Dup) } else { code }, step)?;
            code.drop_result(&step.member);
            Ok(())
        };
        sequence.always.iter().try_for_each(|step| take(code, step))?;
        let mut ends = Vec::new();
        for _ in 0..sequence.most {
            code.choose(sequence.steps.len() + 1);
            code.cases(sequence.steps.len() + 1, |code, number| match number.checked_sub(1) {
                Some(step) => take(code, &sequence.steps[step]),
                None => {
                    ends.push(code.jump(Instruction::Goto));
                    Ok(())
                }
            })?;
        }
        ends.into_iter().for_each(|end| code.land(end));
        Ok(())
    }

    fn lambda(&mut self, code: &mut Assembler, method: &Member, result: Option<&Rc<Recipe>>) -> Step {
        let mut sketch = ClassSketch::new(self.loader.unique_name("beanproof/Lambda"));
        sketch.file.interfaces.push(method.class.clone());
        let mut body = Assembler::new(method.argument_types().iter().map(FieldType::slots).sum());
        code.on_class(Instruction::New, &sketch.file.name);
        if let Some((result, result_type)) = result.zip(method.result()) {
            let field = sketch.add_field(Access::PRIVATE, "result", &result_type.descriptor());
            body.emit(Instruction::Load(0)).on_field(Instruction::GetField, &field);
            self.value(code.emit(Instruction::Dup), result)?;
            code.on_field(Instruction::PutField, &field);
        }
        sketch.add_method(Access::PUBLIC, &method.name, &method.descriptor, body.finish(method.result().as_ref()));
        self.loader.define(sketch, None).map(drop)
    }
}
