//! `VarHandle`s on fields, on array elements and on numbers in a byte array, without `java.lang.invoke` behind them.
//!
//! Memory order needs no model, since one thread runs at a time. A use that would throw `WrongMethodTypeException` or
//! `UnsupportedOperationException` is unsupported.

use super::reflect_access::{assigned, widened};
use super::unsafe_memory::Place;
use super::{Native, Reply, Table, reply, unsupported};
use crate::execute::arith;
use crate::link::{Assembler, Class, ClassSketch, Field, Loader, Method, Origin};
use crate::machine::Machine;
use crate::state::{Ref, Value};
use crate::stop::{Step, Stop};
use beanproof_classes::{Access, FieldType, MemberRef};
use beanproof_lang::{Arith, Primitive};

const VAR_HANDLE: &str = "java/lang/invoke/VarHandle";
const CALL: &str = "beanproof/VarHandleCall";
const MAKE_EXACT: &str = "withInvokeExactBehavior";
/// The bit of `Lookup.allowedModes` that gives a lookup all the access of its class.
const PRIVATE_MODE: i32 = 2;

pub const NATIVES: Table = &[
    ("java/lang/invoke/MethodHandles$Lookup.findVarHandle", find),
    ("java/lang/invoke/MethodHandles$Lookup.findStaticVarHandle", find),
    ("java/lang/invoke/MethodHandles.arrayElementVarHandle", |vm, method, arguments| {
        let array = vm.mirrored(arguments[0])?;
        let component = array.component().ok_or_else(|| misuse(method))?;
        reply(Handle { receiver: array, held: component, field: None, is_big_endian: false }.allocate(vm)?)
    }),
    ("java/lang/invoke/MethodHandles.byteArrayViewVarHandle", |vm, method, arguments| {
        let is_wider = |class: &&Class| class.primitive().is_some_and(|primitive| primitive.bytes() > 1);
        let held = vm.mirrored(arguments[0])?.component().filter(is_wider).ok_or_else(|| misuse(method))?;
        let order = vm.non_null_argument(arguments[1])?;
        let is_big_endian = vm.field(vm.class_of(order)?.statics, "BIG_ENDIAN")?.reference()? == order;
        reply(Handle { receiver: vm.loader.load("[B")?, held, field: None, is_big_endian }.allocate(vm)?)
    }),
    ("java/lang/invoke/MethodHandles.byteBufferViewVarHandle", |vm, _, _| {
        let class = handle_class(&mut vm.loader)?;
        reply(vm.allocate(class))
    }),
    // The first step towards any method handle.
    ("java/lang/invoke/MemberName$Factory.resolve", unsupported),
];

fn misuse(method: &Method) -> Stop {
    Stop::unsupported(format!("this use of a VarHandle ({})", method.info.name))
}

struct Handle {
    /// The class of the first coordinate, if there is one.
    receiver: &'static Class,
    held: &'static Class,
    field: Option<&'static Field>,
    is_big_endian: bool,
}

fn handle_class(loader: &mut Loader) -> Step<&'static Class> {
    loader.subclass(VAR_HANDLE, "Handle", |sketch| {
        for name in ["receiver", "held", "owner"] {
            sketch.add_field(0, name, "Ljava/lang/Class;");
        }
        for name in ["index", "isBigEndian"] {
            sketch.add_field(0, name, "I");
        }
        let (access, descriptor) = (Access::PUBLIC | Access::NATIVE, format!("()L{VAR_HANDLE};"));
        sketch.add_method(access, MAKE_EXACT, &descriptor, Assembler::new(0));
    })
}

impl Handle {
    fn allocate(self, vm: &mut Machine) -> Step<Ref> {
        let class = handle_class(&mut vm.loader)?;
        let object = vm.allocate(class);
        let owner = self.field.map(|field| field.class);
        for (name, class) in [("receiver", Some(self.receiver)), ("held", Some(self.held)), ("owner", owner)] {
            let mirror = vm.mirror_or_null(class)?;
            vm.set_field(object, name, mirror)?;
        }
        let index =
            self.field.and_then(|field| field.class.fields().iter().position(|other| std::ptr::eq(other, field)));
        vm.set_field(object, "index", index.unwrap_or_default() as i32)?;
        vm.set_field(object, "isBigEndian", self.is_big_endian)?;
        Ok(object)
    }

    fn of(vm: &mut Machine, object: Ref) -> Step<Self> {
        if vm.field(object, "receiver")?.reference()?.is_null() {
            return Err(Stop::unsupported("a VarHandle on a ByteBuffer"));
        }
        let (owner, index) = (vm.field(object, "owner")?, vm.split(vm.field(object, "index")?)? as usize);
        Ok(Self {
            receiver: vm.mirrored(vm.field(object, "receiver")?)?,
            held: vm.mirrored(vm.field(object, "held")?)?,
            field: if owner.reference()?.is_null() { None } else { Some(&vm.mirrored(owner)?.fields()[index]) },
            is_big_endian: vm.split(vm.field(object, "isBigEndian")?)? != 0,
        })
    }

    fn coordinates(&self, loader: &Loader) -> Vec<&'static Class> {
        match self.field {
            Some(field) if field.is_static() => Vec::new(),
            Some(_) => vec![self.receiver],
            None => vec![self.receiver, loader.primitive(Some(Primitive::Int))],
        }
    }

    fn place(&self, vm: &mut Machine, coordinates: &[Value]) -> Step<Place> {
        if let Some(field) = self.field.filter(|field| field.is_static()) {
            return Ok(Place::Field(field.class.statics, field));
        }
        let object = coordinates[0].reference()?;
        match (self.field, self.held.primitive()) {
            _ if object.is_null() => Err(vm.raise_with_any_message("java/lang/NullPointerException")),
            (Some(field), _) => Ok(Place::Field(object, field)),
            (None, Some(primitive)) if self.receiver.component() != Some(self.held) => {
                if !vm.fits(object, coordinates[1], Value::Int(primitive.bytes() as i32))? {
                    return Err(Stop::unsupported("a view of a byte array that is out of bounds"));
                }
                let position = coordinates[1].convert(Primitive::Long)?;
                Ok(Place::Bytes { array: object, position, primitive, is_big_endian: self.is_big_endian })
            }
            (None, _) => vm.check_index(object, coordinates[1]).map(|()| Place::Element(object, coordinates[1])),
        }
    }
}

fn find(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let (lookup, receiver, held) = (arguments[0].reference()?, vm.mirrored(arguments[1])?, vm.mirrored(arguments[3])?);
    let (name, descriptor) = (vm.pinned_string(arguments[2], method)?.into(), held.descriptor().into());
    let from = vm.mirrored(vm.field(lookup, "lookupClass")?)?;
    let reference = MemberRef { class: receiver.name.clone(), name, descriptor, on_interface: false };
    let field = vm.loader.resolve_field(from, &reference).map_err(|_| misuse(method))?;
    // A protected field narrows the receiver, and releases differ in when a static one initializes its class.
    if vm.split(vm.field(lookup, "allowedModes")?)? & PRIVATE_MODE == 0
        || field.is_static() != (&*method.info.name == "findStaticVarHandle")
        || field.is_static() && vm.state.heap.find(field.class.statics).is_none()
        || field.info.access.has(Access::PROTECTED) && field.class.package() != from.package()
    {
        return Err(misuse(method));
    }
    reply(Handle { receiver, held, field: Some(field), is_big_endian: false }.allocate(vm)?)
}

/// A method with the name and the exact descriptor of a call, for [`access_mode`] to give its native.
pub fn adapter(loader: &mut Loader, reference: &MemberRef) -> Step<&'static Method> {
    let mut sketch = ClassSketch::new(loader.unique_name(CALL));
    sketch.add_method(Access::FINAL | Access::NATIVE, &reference.name, &reference.descriptor, Assembler::new(0));
    loader.define(sketch, None)?.first_method()
}

pub fn access_mode(method: &Method) -> Option<Native> {
    if &*method.info.name == MAKE_EXACT && method.class.extends(VAR_HANDLE) {
        return Some(make_exact);
    }
    method.class.name.starts_with(CALL).then_some(access)
}

/// The JDK's own calls have the exact types, so for them such a handle is like any other.
fn make_exact(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    if vm.state.stack.top.method.class.origin == Origin::Jdk { reply(arguments[0]) } else { Err(misuse(method)) }
}

#[derive(Clone, Copy)]
enum Operation {
    Get,
    Set,
    CompareAndSet,
    CompareAndExchange,
    GetAndSet,
    GetAndUpdate(Arith),
}

/// The operation of an access mode, and how many values it takes.
fn operation(name: &str) -> Option<(Operation, usize)> {
    let orders = ["Volatile", "Acquire", "Release", "Opaque", "Plain"];
    Some(match orders.iter().find_map(|order| name.strip_suffix(order)).unwrap_or(name) {
        "get" => (Operation::Get, 0),
        "set" => (Operation::Set, 1),
        "compareAndSet" | "weakCompareAndSet" => (Operation::CompareAndSet, 2),
        "compareAndExchange" => (Operation::CompareAndExchange, 2),
        "getAndSet" => (Operation::GetAndSet, 1),
        "getAndAdd" => (Operation::GetAndUpdate(Arith::Add), 1),
        "getAndBitwiseAnd" => (Operation::GetAndUpdate(Arith::And), 1),
        "getAndBitwiseOr" => (Operation::GetAndUpdate(Arith::Or), 1),
        "getAndBitwiseXor" => (Operation::GetAndUpdate(Arith::Xor), 1),
        _ => return None,
    })
}

fn is_supported(operation: Operation, handle: &Handle, place: Place, name: &str) -> bool {
    let is_final = handle.field.is_some_and(|field| field.info.access.has(Access::FINAL));
    match (operation, handle.held.primitive()) {
        _ if matches!(place, Place::Bytes { .. }) => matches!(name, "get" | "set"),
        (Operation::Get, _) => true,
        (Operation::GetAndUpdate(_), None) | (Operation::GetAndUpdate(Arith::Add), Some(Primitive::Boolean)) => false,
        (Operation::GetAndUpdate(bitwise), Some(Primitive::Float | Primitive::Double)) if bitwise != Arith::Add => {
            false
        }
        _ => !is_final,
    }
}

fn access(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let (handle, signature) = (Handle::of(vm, arguments[0].reference()?)?, method.signature()?);
    let (operation, operands) = operation(&method.info.name).ok_or_else(|| misuse(method))?;
    let mut expected = handle.coordinates(&vm.loader);
    let coordinates = expected.len();
    expected.extend(std::iter::repeat_n(handle.held, operands));
    if expected.len() != signature.parameters.len() {
        return Err(misuse(method));
    }
    let mut values = Vec::new();
    for ((&value, declared), wanted) in arguments[1..].iter().zip(&signature.parameters).zip(expected) {
        let is_plain = declared.primitive().is_some() || is_castable(vm, declared, wanted)?;
        values.push(
            assigned(vm, value, declared.primitive(), wanted)?.filter(|_| is_plain).ok_or_else(|| misuse(method))?,
        );
    }
    let (place, operands) = (handle.place(vm, &values[..coordinates])?, &values[coordinates..]);
    let is_storable = match (place, operands.last()) {
        (Place::Element(array, _), Some(Value::Ref(element))) => vm.can_store(array, *element)?,
        _ => true,
    };
    if !is_storable || !is_supported(operation, &handle, place, &method.info.name) {
        return Err(misuse(method));
    }
    let held = handle.held.primitive();
    let (result, primitive) = match operation {
        Operation::Set if signature.result.is_some() => return Err(misuse(method)),
        Operation::Set => return reply(place.write(vm, operands[0])?),
        Operation::Get => (place.read(vm)?, held),
        Operation::CompareAndExchange => (place.exchange(vm, held, (operands[0], operands[1]))?.0, held),
        Operation::CompareAndSet => {
            (place.exchange(vm, held, (operands[0], operands[1]))?.1.into(), Some(Primitive::Boolean))
        }
        Operation::GetAndSet | Operation::GetAndUpdate(_) => {
            let old = place.read(vm)?;
            let new =
                if let Operation::GetAndUpdate(by) = operation { arith(by, old, operands[0])? } else { operands[0] };
            place.write(vm, new)?;
            (old, held)
        }
    };
    let converted = match (&signature.result, primitive) {
        (None, _) => Some(Value::Void),
        (Some(FieldType::Primitive(to)), Some(from)) => widened(result, from, *to)?,
        (Some(wanted @ FieldType::Reference(_)), None) => {
            let wanted = vm.loader.of_type(wanted)?;
            assigned(vm, result, None, wanted)?
        }
        _ => None,
    };
    reply(converted.ok_or_else(|| misuse(method))?)
}

/// Whether an argument that is declared as a reference gets to `wanted` with no doubt about the conversion.
fn is_castable(vm: &mut Machine, declared: &FieldType, wanted: &Class) -> Step<bool> {
    let declared = vm.loader.of_type(declared)?;
    Ok(wanted.primitive().is_none_or(|primitive| *declared.name == *primitive.box_class()))
}
