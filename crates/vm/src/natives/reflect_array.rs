//! `java.lang.reflect.Array`. Its getters and setters are in `reflect_access`.

use super::{Reply, Table, reply};
use crate::link::{Class, Method, Shape};
use crate::machine::Machine;
use crate::state::Value;
use crate::stop::Step;
use beanproof_classes::Condition;

const MOST_DIMENSIONS: usize = 255;
const BAD_ARGUMENT: &str = "java/lang/IllegalArgumentException";

pub const NATIVES: Table = &[
    ("java/lang/reflect/Array.newArray", |vm, _, arguments| {
        let component = vm.mirrored(arguments[0])?;
        create(vm, component, &arguments[1..])
    }),
    ("java/lang/reflect/Array.multiNewArray", |vm, _, arguments| {
        let (component, lengths) = (vm.mirrored(arguments[0])?, vm.non_null_argument(arguments[1])?);
        let lengths = vm.elements(lengths)?;
        create(vm, component, &lengths)
    }),
    ("java/lang/reflect/Array.getLength", get_length),
];

fn create(vm: &mut Machine, component: &'static Class, lengths: &[Value]) -> Step<Reply> {
    if !(1..=MOST_DIMENSIONS).contains(&lengths.len()) {
        return Err(vm.raise_with_any_message(BAD_ARGUMENT));
    }
    let dimensions = lengths.len() + component.name.bytes().take_while(|&letter| letter == b'[').count();
    if dimensions > MOST_DIMENSIONS || matches!(component.shape, Shape::Primitive(None)) {
        for &length in lengths {
            if vm.holds(Condition::Lt, length, Value::Int(0))? {
                return Err(vm.raise_with_any_message("java/lang/NegativeArraySizeException"));
            }
        }
        return Err(vm.raise_with_any_message(BAD_ARGUMENT));
    }
    let class = lengths.iter().try_fold(component, |class, _| vm.loader.array_of(class))?;
    reply(vm.create_array(class, lengths)?)
}

fn get_length(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let object = vm.non_null_argument(arguments[0])?;
    match vm.array(object) {
        Ok(array) => reply(array.length),
        Err(_) => Err(vm.raise(BAD_ARGUMENT, "Argument is not an array")),
    }
}
