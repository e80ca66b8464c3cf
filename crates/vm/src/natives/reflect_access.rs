//! Reflective calls, and reflective access to fields and array elements, once the JDK has checked that they are allowed.
//!
//! Releases word the exceptions differently, and box results either afresh or through the caches, so both are arbitrary.

use super::unsafe_memory::{Place, offset_of};
use super::{FieldGuard, Native, Reply, Table, reply};
use crate::link::{Assembler, Class, ClassSketch, Field, Method, reference_type};
use crate::machine::Machine;
use crate::state::{Object, Ref, Value};
use crate::stop::{Step, Stop};
use beanproof_classes::{Access, FieldType, Instruction};
use beanproof_lang::Primitive;
use beanproof_term::Term;

pub(super) const INVOKER: &str = "beanproof/Invoker";
const BAD_ARGUMENT: &str = "java/lang/IllegalArgumentException";
const NULL_POINTER: &str = "java/lang/NullPointerException";
const OBJECT: &str = "java/lang/Object";

pub const NATIVES: Table = &[
    ("jdk/internal/reflect/ReflectionFactory.newMethodAccessor", |vm, _, arguments| {
        reply(accessor(vm, INVOKER, "MethodAccessor", arguments[1])?)
    }),
    ("jdk/internal/reflect/ReflectionFactory.newConstructorAccessor", |vm, _, arguments| {
        let class = vm.reflected_method(arguments[1])?.class;
        if class.file.access.has(Access::ABSTRACT) || &*class.name == "java/lang/Class" {
            return Err(vm.raise_with_any_message("java/lang/InstantiationException"));
        }
        reply(accessor(vm, INVOKER, "ConstructorAccessor", arguments[1])?)
    }),
    ("jdk/internal/reflect/ReflectionFactory.newFieldAccessor", |vm, _, arguments| {
        let (field, overrides_final) = (vm.reflected_field(arguments[1])?, vm.split(arguments[2])? != 0);
        let is_trusted = vm.split(vm.field(arguments[1].reference()?, "trustedFinal")?)? != 0;
        let accessor = accessor(vm, "beanproof/FieldAccess", "FieldAccessor", arguments[1])?;
        vm.set_field(accessor, "isReadOnly", field.info.access.has(Access::FINAL) && (is_trusted || !overrides_final))?;
        reply(accessor)
    }),
    // `getCallerClass` looks through the frames of a reflective call, so no method needs its caller passed in.
    ("jdk/internal/reflect/Reflection.isCallerSensitive", |_, _, _| reply(false)),
    ("jdk/internal/misc/Unsafe.objectFieldOffset0", |vm, _, arguments| {
        reply(offset_of(vm.reflected_field(arguments[1])?))
    }),
    ("jdk/internal/misc/Unsafe.staticFieldOffset0", |vm, _, arguments| {
        reply(offset_of(vm.reflected_field(arguments[1])?))
    }),
    ("jdk/internal/misc/Unsafe.staticFieldBase0", |vm, _, arguments| {
        let class = vm.reflected_field(arguments[1])?.class;
        vm.initialize(class)?;
        reply(class.statics)
    }),
    ("beanproof/Invoker.check", |vm, _, arguments| reply(prepare(vm, arguments).map(drop)?)),
    ("beanproof/Invoker.call", call),
    ("beanproof/Invoker.withAnyIdentity", |vm, _, arguments| match unboxed(vm, arguments[0].reference()?)? {
        Some((primitive, value)) => reply(any_box(vm, primitive, value)?),
        None => Err(arguments[0].mismatch("a box")),
    }),
];

/// The native for a getter or setter of `reflect.Array` or `FieldAccess`, if `method` is one.
pub fn getter_or_setter(method: &Method) -> Option<Native> {
    match (&*method.class.name, method.has(Access::NATIVE)) {
        ("java/lang/reflect/Array", true) => Some(access_element),
        ("beanproof/FieldAccess", true) => Some(access_field),
        _ => None,
    }
}

/// A JVM has initialized `AccessibleObject`, which provides this, long before it makes the `ReflectionFactory`.
pub fn guard(field: &Field, accessor: &Method) -> Option<FieldGuard> {
    (&*field.info.name == "langReflectAccess" && &*accessor.info.name != "<init>").then_some(|vm, _, _| {
        let provider = vm.loader.load("java/lang/reflect/AccessibleObject")?;
        vm.initialize(provider)?;
        let secrets = vm.loader.load("jdk/internal/access/SharedSecrets")?;
        vm.field(secrets.statics, "javaLangReflectAccess").map(Some)
    })
}

/// An instance of a subclass of `base` that also implements one of the JDK's internal interfaces, as Java source cannot.
fn accessor(vm: &mut Machine, base: &str, interface: &str, member: Value) -> Step<Ref> {
    let class = vm.loader.subclass(base, interface, |sketch: &mut ClassSketch| {
        sketch.file.interfaces.push(format!("jdk/internal/reflect/{interface}").into());
    })?;
    let accessor = vm.allocate(class);
    vm.set_field(accessor, "member", member)?;
    Ok(accessor)
}

fn unboxed(vm: &Machine, object: Ref) -> Step<Option<(Primitive, Value)>> {
    let Some(class) = vm.state.heap.find(object).map(|object| object.class) else { return Ok(None) };
    let primitive = Primitive::ALL.into_iter().find(|primitive| *primitive.box_class() == *class.name);
    primitive.map(|primitive| Ok((primitive, vm.field(object, "value")?))).transpose()
}

/// A box that may or may not be the cached one.
fn any_box(vm: &mut Machine, primitive: Primitive, value: Value) -> Step<Ref> {
    let class = vm.loader.load(primitive.box_class())?;
    vm.initialize(class)?;
    if primitive == Primitive::Boolean {
        for constant in ["TRUE", "FALSE"] {
            let constant = vm.field(class.statics, constant)?.reference()?;
            vm.state.heap.get_mut(constant)?.shared_if = Some(Term::bool(true));
        }
    }
    let mut boxed = Object::instance(class);
    boxed.set_field(class.field_named("value")?.slot, value)?;
    if !matches!(primitive, Primitive::Float | Primitive::Double) {
        let is_chosen =
            vm.world_value(Primitive::Boolean, "whether reflection returns a cached box").equals(Term::int(1));
        boxed.shared_if = Some(is_chosen.and(super::boxes::is_cached(value.term()?)));
    }
    Ok(vm.state.heap.allocate(boxed))
}

/// An identity or widening conversion (JLS 5.1.2), if there is one.
pub(super) fn widened(value: Value, from: Primitive, to: Primitive) -> Step<Option<Value>> {
    let widens = from != Primitive::Boolean
        && from < to
        && (to >= Primitive::Int || from == Primitive::Byte && to == Primitive::Short);
    Ok(if from == to { Some(value) } else { widens.then(|| value.convert(to)).transpose()? })
}

/// What a value of the primitive type `from`, or a reference for `None`, becomes in a variable of the class `to`.
pub(super) fn assigned(vm: &Machine, value: Value, from: Option<Primitive>, to: &Class) -> Step<Option<Value>> {
    match (from, to.primitive()) {
        (Some(from), Some(to)) => widened(value, from, to),
        (Some(_), None) => Ok(None),
        (None, Some(to)) => unboxed(vm, value.reference()?)?.map_or(Ok(None), |(from, value)| widened(value, from, to)),
        (None, None) => {
            let object = value.reference()?;
            Ok((object.is_null() || vm.class_of(object)?.is_subtype_of(to)).then_some(value))
        }
    }
}

/// The exception for a receiver that is no instance of `class`, if it is none.
fn receiver_fault(vm: &Machine, receiver: Ref, class: &Class) -> Step<Option<&'static str>> {
    if receiver.is_null() {
        return Ok(Some(NULL_POINTER));
    }
    Ok((!vm.class_of(receiver)?.is_subtype_of(class)).then_some(BAD_ARGUMENT))
}

/// Takes a member, a receiver and an array of arguments. Gives the method and the values that it is called with.
fn prepare(vm: &mut Machine, arguments: &[Value]) -> Step<(&'static Method, Vec<Value>)> {
    let (method, list) = (vm.reflected_method(arguments[0])?, arguments[2].reference()?);
    vm.initialize(method.class)?;
    let given = if list.is_null() { Vec::new() } else { vm.elements(list)? };
    let mut values = Vec::new();
    if !method.has(Access::STATIC) && &*method.info.name != "<init>" {
        if let Some(fault) = receiver_fault(vm, arguments[1].reference()?, method.class)? {
            return Err(vm.raise_with_any_message(fault));
        }
        values.push(arguments[1]);
    }
    let parameters = &method.signature()?.parameters;
    if given.len() != parameters.len() {
        return Err(vm.raise_with_any_message(BAD_ARGUMENT));
    }
    for (value, parameter) in given.into_iter().zip(parameters) {
        let parameter = vm.loader.of_type(parameter)?;
        match assigned(vm, value, None, parameter)? {
            Some(value) => values.push(value),
            None => return Err(vm.raise_with_any_message(BAD_ARGUMENT)),
        }
    }
    Ok((method, values))
}

fn call(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let (method, values) = prepare(vm, arguments)?;
    let is_constructor = &*method.info.name == "<init>";
    let parameters = &method.argument_types()?[usize::from(is_constructor)..];
    let descriptor = format!("({})L{OBJECT};", parameters.iter().map(FieldType::descriptor).collect::<String>());
    let key = format!("invoke {method}{}", method.info.descriptor);
    let function = vm.loader.function_for(key, &descriptor, || {
        let mut code = Assembler::new(method.argument_slots);
        if is_constructor {
            code.on_class(Instruction::New, &method.class.name).emit(Instruction::Dup);
        }
        parameters.iter().fold(0, |slot, parameter| {
            code.load(slot, parameter);
            slot + parameter.slots()
        });
        let invoke = match (is_constructor, method.has(Access::STATIC)) {
            (true, _) => Instruction::InvokeSpecial,
            (_, true) => Instruction::InvokeStatic,
            _ => Instruction::InvokeVirtual,
        };
        code.call(invoke, &method.class.name, &method.info.name, &method.info.descriptor);
        if let Some(primitive) = method.primitive_result {
            code.box_value(primitive).call_static(INVOKER, "withAnyIdentity", &format!("(L{OBJECT};)L{OBJECT};"));
        } else if method.result_slots == 0 && !is_constructor {
            code.emit(Instruction::Null);
        }
        Ok(code.finish(Some(&reference_type(OBJECT))))
    })?;
    Ok(Reply::Call(function, values))
}

/// Runs a getter or setter on a variable of the class `held`. `place` is the exception if there is no such variable.
fn access(
    vm: &mut Machine,
    (method, arguments): (&'static Method, &[Value]),
    held: &'static Class,
    place: Result<Place, &str>,
) -> Step<Reply> {
    let stored = match (method.result_slots, method.signature()?.parameters.last()) {
        (0, Some(given)) => Some(assigned(vm, arguments[arguments.len() - 1], given.primitive(), held)?),
        _ => None,
    };
    let fits = match (stored, method.primitive_result, held.primitive()) {
        (Some(value), _, _) => value.is_some(),
        (None, Some(to), Some(from)) => widened(Value::zero(Some(from)), from, to)?.is_some(),
        (None, wanted, _) => wanted.is_none(),
    };
    let place = match (place, fits) {
        (Ok(place), true) => place,
        (Err(fault), true) => return Err(vm.raise_with_any_message(fault)),
        (Ok(_) | Err(BAD_ARGUMENT), false) => return Err(vm.raise_with_any_message(BAD_ARGUMENT)),
        (Err(_), false) => return Err(Stop::unsupported("which of two faults reflection reports")),
    };
    if let Some(value) = stored.flatten() {
        return reply(place.write(vm, value)?);
    }
    let value = place.read(vm)?;
    match (held.primitive(), method.primitive_result) {
        (Some(from), None) => reply(any_box(vm, from, value)?),
        (Some(from), Some(to)) if from != to => reply(value.convert(to)?),
        _ => reply(value),
    }
}

fn access_element(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let array = vm.non_null_argument(arguments[0])?;
    let Some(component) = vm.class_of(array)?.component() else { return Err(vm.raise_with_any_message(BAD_ARGUMENT)) };
    let is_inside = vm.fits(array, arguments[1], Value::Int(1))?;
    let place =
        is_inside.then_some(Place::Element(array, arguments[1])).ok_or("java/lang/ArrayIndexOutOfBoundsException");
    access(vm, (method, arguments), component, place)
}

fn access_field(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let (accessor, receiver) = (arguments[0].reference()?, arguments[1].reference()?);
    let field = vm.reflected_field(vm.field(accessor, "member")?)?;
    let place = if field.is_static() {
        vm.initialize(field.class)?;
        Ok(Place::Field(field.class.statics, field))
    } else if vm.state.heap.find(field.class.statics).is_none() {
        return Err(Stop::unsupported(format!("whether reflection on an instance field initializes {}", field.class)));
    } else {
        receiver_fault(vm, receiver, field.class)?.map_or(Ok(Place::Field(receiver, field)), Err)
    };
    let is_refused = method.result_slots == 0 && vm.split(vm.field(accessor, "isReadOnly")?)? != 0;
    let place = place.and_then(|place| if is_refused { Err("java/lang/IllegalAccessException") } else { Ok(place) });
    let held = vm.loader.of_type(&field.field_type)?;
    access(vm, (method, arguments), held, place)
}
