//! The natives of `beanproof.Vm`, through which the Java half of the machine reaches the Rust half.

use super::{Reply, Table, reply};
use crate::link::{Assembler, Method, Origin, reference_type};
use crate::machine::Machine;
use crate::state::{Ref, Value};
use crate::stop::{Event, Step, Stop};
use beanproof_classes::{Constant, Instruction};

pub const NATIVES: Table = &[
    ("beanproof/Vm.enterMain", |vm, _, _| {
        vm.state.enter_main();
        reply(())
    }),
    ("beanproof/Vm.halt", |_, _, _| Err(Event::Finished.into())),
    ("beanproof/Vm.initialize", |vm, _, arguments| {
        let class = vm.mirrored(arguments[0])?;
        reply(vm.initialize(class)?)
    }),
    ("beanproof/Vm.jdkClass", |vm, method, arguments| {
        let name = vm.pinned_string(arguments[0], method)?;
        let class = vm.loader.load(&name)?;
        reply(vm.mirror(class)?)
    }),
    ("beanproof/Vm.enumValues", |vm, _, arguments| {
        let class = vm.mirrored(arguments[0])?;
        let values = vm.loader.method(&format!("{}.values()[{}", class.name, class.descriptor()))?;
        vm.initialize(class)?;
        Ok(Reply::Call(values, Vec::new()))
    }),
    ("beanproof/Vm.construct", construct),
    ("beanproof/Vm.jvmChooses", |vm, method, arguments| {
        let what = vm.pinned_string(arguments[0], method)?;
        reply(vm.world_choice(&what))
    }),
    ("beanproof/Vm.anyText", |vm, _, _| reply(vm.any_message())),
    ("beanproof/Vm.allocate", |vm, _, arguments| {
        let class = vm.mirrored(arguments[0])?;
        vm.initialize(class)?;
        reply(vm.allocate(class))
    }),
    ("beanproof/Vm.get", get),
    ("beanproof/Vm.set", |vm, method, arguments| {
        let (object, name) = (arguments[0].reference()?, vm.pinned_string(arguments[1], method)?);
        reply(vm.set_field(object, &name, arguments[2])?)
    }),
    ("beanproof/Vm.statics", |vm, _, arguments| {
        let class = vm.mirrored(arguments[0])?;
        vm.initialize(class)?;
        reply(class.statics)
    }),
    ("beanproof/Vm.has", |vm, method, arguments| {
        let name = vm.pinned_string(arguments[1], method)?;
        let lineage = vm.class_of(arguments[0].reference()?)?.lineage().filter(|class| class.origin != Origin::Program);
        reply(lineage.flat_map(|class| class.fields()).any(|field| *field.info.name == *name))
    }),
    ("beanproof/Vm.isSet", get),
    ("beanproof/Vm.call", call),
    ("beanproof/Vm.evaluate", call),
    ("beanproof/Vm.concat", concat),
    ("beanproof/Vm.unpooledConstant", |vm, _, arguments| {
        match (arguments[0], &vm.state.stack.top.body.code.constants) {
            (Value::Int(index), constants) if let Constant::String(units) = &constants[index as usize] => {
                reply(vm.string_of_units(units))
            }
            (other, _) => Err(other.mismatch("the index of a string")),
        }
    }),
    ("beanproof/Vm.unsupported", |vm, method, arguments| {
        Err(Stop::unsupported(vm.pinned_string(arguments[0], method)?))
    }),
];

fn get(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let (object, name) = (arguments[0].reference()?, vm.pinned_string(arguments[1], method)?);
    reply(vm.field(object, &name)?)
}

fn call(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let name = vm.pinned_string(arguments[0], method)?;
    vm.forward(&name, &arguments[1..])
}

fn construct(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let name = vm.pinned_string(arguments[0], method)?.replace('.', "/");
    let found = vm.loader.find(&name)?;
    if found.map(|class| vm.visible_to(Ref::NULL, class)).transpose()?.flatten().is_none() {
        return reply(Ref::NULL);
    }
    let function = vm.loader.function_for(format!("new {name}"), "()Ljava/lang/Object;", || {
        let mut code = Assembler::new(0);
        code.on_class(Instruction::New, &name).emit(Instruction::Dup);
        code.call(Instruction::InvokeSpecial, &name, "<init>", "()V");
        Ok(code.finish(Some(&reference_type(&name))))
    })?;
    Ok(Reply::Call(function, Vec::new()))
}

fn concat(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let mut operand = |value: Value| -> Step<Ref> {
        let string = value.reference()?;
        Ok(if string.is_null() { vm.pooled_string("null") } else { string })
    };
    let (first, second) = (operand(arguments[0])?, operand(arguments[1])?);
    if let Some(mut units) = vm.concrete_units(first)?
        && let Some(more) = vm.concrete_units(second)?
    {
        units.extend(more);
        vm.check_allocation(Value::Int(units.len() as i32), 2)?;
        vm.spend(units.len() as i64 / 4);
        return reply(vm.string_of_units(&units));
    }
    let text = vm.join(vm.text_of(first)?, vm.text_of(second)?)?;
    reply(vm.string_of_text(text))
}
