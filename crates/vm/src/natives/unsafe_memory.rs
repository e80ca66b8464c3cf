//! `jdk.internal.misc.Unsafe`, on fields and array elements. Memory outside the heap is unsupported.
//!
//! Offsets are beanproof's own, and only the JDK sees them. Arrays are little-endian.

use super::{Native, Reply, Table, field_guard, nothing, reply};
use crate::execute::arith;
use crate::link::{Class, Field, Method};
use crate::machine::Machine;
use crate::state::{Ref, Value};
use crate::stop::{Step, Stop};
use beanproof_classes::{Condition, FieldType};
use beanproof_lang::{Arith, Primitive};
use beanproof_term::{Term, Unary, concrete};

const ARRAY_BASE: i32 = 16;
const REFERENCE_BYTES: u32 = 4;
const FIELD_BYTES: i64 = 8;

pub const NATIVES: Table = &[
    ("jdk/internal/misc/Unsafe.arrayBaseOffset0", |_, _, _| reply(ARRAY_BASE)),
    ("jdk/internal/misc/Unsafe.arrayIndexScale0", |vm, _, arguments| {
        reply(size_of(vm.mirrored(arguments[1])?.component().and_then(Class::primitive)) as i32)
    }),
    ("jdk/internal/misc/Unsafe.objectFieldOffset1", |vm, method, arguments| {
        let (class, name) = (vm.mirrored(arguments[1])?, vm.pinned_string(arguments[2], method)?);
        reply(offset_of(class.field_named(&name)?))
    }),
    ("jdk/internal/misc/Unsafe.ensureClassInitialized0", |vm, _, arguments| {
        let class = vm.mirrored(arguments[1])?;
        reply(vm.initialize(class)?)
    }),
    ("jdk/internal/misc/Unsafe.allocateInstance", |vm, _, arguments| {
        let class = vm.mirrored(arguments[1])?;
        reply(vm.instantiate(class)?)
    }),
    ("jdk/internal/misc/Unsafe.throwException", |vm, _, arguments| {
        Err(Stop::Throw(vm.non_null_argument(arguments[1])?))
    }),
    ("jdk/internal/misc/Unsafe.loadFence", nothing),
    ("jdk/internal/misc/Unsafe.storeFence", nothing),
    ("jdk/internal/misc/Unsafe.fullFence", nothing),
    ("jdk/internal/misc/Unsafe.copyMemory0", copy_memory),
    ("jdk/internal/misc/Unsafe.copySwapMemory0", copy_memory),
    ("jdk/internal/misc/Unsafe.setMemory0", set_memory),
    // "No mismatch so far, and every element is left to check": the callers then compare in a plain loop.
    ("jdk/internal/util/ArraysSupport.vectorizedMismatch", |_, _, arguments| {
        reply(arith(Arith::Xor, arguments[4], Value::Int(-1))?)
    }),
];

/// The native for `getInt`, `putLongVolatile`, `compareAndSetReference` and their kin, if `method` is one.
pub fn accessor(method: &Method) -> Option<Native> {
    let (name, descriptor) = (&*method.info.name, &*method.info.descriptor);
    if &*method.class.name != "jdk/internal/misc/Unsafe" || !descriptor.starts_with("(Ljava/lang/Object;J") {
        return None;
    }
    let operations: [(&str, usize, Native); 4] =
        [("get", 2, get), ("put", 3, put), ("compareAndSet", 4, compare_and_set), ("compareAndExchange", 4, exchange)];
    let count = method.signature().ok()?.parameters.len();
    let stem = name.trim_end_matches("Volatile").trim_end_matches("Unaligned");
    let is_type = |name: &str| {
        name == "Reference" || Primitive::ALL.iter().any(|primitive| name.eq_ignore_ascii_case(primitive.keyword()))
    };
    let matches =
        |(verb, arity, _): &(&str, usize, Native)| count == *arity && stem.strip_prefix(verb).is_some_and(is_type);
    operations.into_iter().find(matches).map(|(_, _, native)| native)
}

pub(super) fn offset_of(field: &Field) -> i64 {
    field.slot as i64 * FIELD_BYTES
}

fn size_of(primitive: Option<Primitive>) -> u32 {
    primitive.map_or(REFERENCE_BYTES, Primitive::bytes)
}

/// What an object and an offset lead to.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Field(Ref, &'static Field),
    /// The index is in bounds.
    Element(Ref, Value),
    /// A number that is not one whole element, at a `long` position among the bytes of a primitive array.
    Bytes {
        array: Ref,
        position: Value,
        primitive: Primitive,
        is_big_endian: bool,
    },
}

fn outside_the_heap() -> Stop {
    Stop::unsupported("memory outside the heap")
}

fn position_in_array(offset: Value) -> Step<Value> {
    arith(Arith::Sub, offset, Value::Long(ARRAY_BASE.into()))
}

fn place(vm: &mut Machine, object: Value, offset: Value, wanted: Option<Primitive>) -> Step<Place> {
    let object = Some(object.reference()?).filter(|object| !object.is_null()).ok_or_else(outside_the_heap)?;
    let class = vm.class_of(object)?;
    let Some(component) = class.component() else {
        let is_there = |field: &&Field| {
            field.is_static() == (object == class.statics)
                && matches!(offset, Value::Long(at) if at == offset_of(field))
        };
        let field = class.lineage().flat_map(Class::fields).find(is_there).filter(|field| field.primitive() == wanted);
        return field
            .map(|field| Place::Field(object, field))
            .ok_or_else(|| Stop::unsupported("the layout of objects"));
    };
    let position = position_in_array(offset)?;
    match wanted {
        Some(primitive) if component.primitive() != wanted || !is_aligned(vm, position, primitive)? => {
            Ok(Place::Bytes { array: object, position, primitive, is_big_endian: false })
        }
        _ => Ok(Place::Element(object, index_at(vm, object, position)?)),
    }
}

fn is_aligned(vm: &mut Machine, position: Value, primitive: Primitive) -> Step<bool> {
    let excess = arith(Arith::And, position.convert(Primitive::Int)?, Value::Int(primitive.bytes() as i32 - 1))?;
    vm.holds(Condition::Eq, excess, Value::Int(0))
}

/// The element that holds the byte at `position`. The JDK has checked the bounds.
fn index_at(vm: &Machine, array: Ref, position: Value) -> Step<Value> {
    let array = vm.array(array)?;
    let shift = Value::Int(size_of(array.element).trailing_zeros() as i32);
    match (arith(Arith::Shr, position, shift)?.convert(Primitive::Int)?, array.length) {
        (Value::Int(index), Value::Int(length)) if !(0..length).contains(&index) => Err(outside_the_heap()),
        (index, _) => Ok(index),
    }
}

fn reinterpret(value: Value, operator: Unary, build: fn(Term) -> Term) -> Step<Value> {
    Ok(match value.constant() {
        Some(constant) => concrete::unary(operator, constant).into(),
        None => build(value.term()?).into(),
    })
}

/// The bits of a `primitive`, in the low end of a `long`.
fn to_bits(value: Value, primitive: Primitive) -> Step<Value> {
    let is_float = matches!(primitive, Primitive::Float | Primitive::Double);
    (if is_float { reinterpret(value, Unary::ToBits, Term::to_bits)? } else { value }).convert(Primitive::Long)
}

fn from_bits(bits: Value, primitive: Primitive) -> Step<Value> {
    match primitive {
        Primitive::Long => Ok(bits),
        Primitive::Double => reinterpret(bits, Unary::FromBits, Term::from_bits),
        Primitive::Float => reinterpret(bits.convert(Primitive::Int)?, Unary::FromBits, Term::from_bits),
        _ => bits.convert(Primitive::Int)?.narrow(Some(primitive)),
    }
}

/// The index and bits of the element that holds a byte, and how far up in those bits the byte lies.
fn surroundings(vm: &mut Machine, array: Ref, position: Value, step: i64) -> Step<(Primitive, Value, Value, Value)> {
    let element = vm.array(array)?.element.ok_or_else(|| Stop::unsupported("the bits of a reference"))?;
    let position = arith(Arith::Add, position, Value::Long(step))?;
    let index = index_at(vm, array, position)?;
    let excess = arith(Arith::And, position.convert(Primitive::Int)?, Value::Int(element.bytes() as i32 - 1))?;
    Ok((element, index, to_bits(vm.element(array, index)?, element)?, arith(Arith::Shl, excess, Value::Int(3))?))
}

fn read_byte(vm: &mut Machine, array: Ref, position: Value, step: i64) -> Step<Value> {
    let (_, _, bits, shift) = surroundings(vm, array, position, step)?;
    arith(Arith::And, arith(Arith::Shr, bits, shift)?, Value::Long(0xFF))
}

/// Writes the lowest byte of the `long` that is `byte`.
fn write_byte(vm: &mut Machine, array: Ref, position: Value, step: i64, byte: Value) -> Step {
    let (element, index, old, shift) = surroundings(vm, array, position, step)?;
    if element == Primitive::Byte {
        return vm.set_element(array, index, from_bits(byte, element)?);
    }
    let changed = arith(Arith::Xor, old, arith(Arith::Shl, byte, shift)?)?;
    let changed = arith(Arith::And, changed, arith(Arith::Shl, Value::Long(0xFF), shift)?)?;
    vm.set_element(array, index, from_bits(arith(Arith::Xor, old, changed)?, element)?)
}

/// The bytes of a number: how far each lies from the first, and how far up in the number's bits.
fn byte_shifts(primitive: Primitive, is_big_endian: bool) -> impl Iterator<Item = (i64, Value)> {
    let last = primitive.bytes() as i32 - 1;
    (0..=last).map(move |step| (step.into(), Value::Int(8 * if is_big_endian { last - step } else { step })))
}

impl Place {
    pub(super) fn read(self, vm: &mut Machine) -> Step<Value> {
        match self {
            Self::Field(object, field) => vm.read_field(object, field, field_guard(field, vm.state.stack.top.method)),
            Self::Element(array, index) => vm.element(array, index),
            Self::Bytes { array, position, primitive, is_big_endian } => {
                let mut bits = Value::Long(0);
                for (step, shift) in byte_shifts(primitive, is_big_endian) {
                    let byte = read_byte(vm, array, position, step)?;
                    bits = arith(Arith::Or, bits, arith(Arith::Shl, byte, shift)?)?;
                }
                from_bits(bits, primitive)
            }
        }
    }

    pub(super) fn write(self, vm: &mut Machine, value: Value) -> Step {
        match self {
            Self::Field(object, field) => {
                field_guard(field, vm.state.stack.top.method).map(|guard| guard(vm, object, field)).transpose()?;
                vm.write_field(object, field, value)
            }
            Self::Element(array, index) => vm.set_element(array, index, value),
            Self::Bytes { array, position, primitive, is_big_endian } => {
                let bits = to_bits(value, primitive)?;
                byte_shifts(primitive, is_big_endian).try_for_each(|(step, shift)| {
                    write_byte(vm, array, position, step, arith(Arith::Shr, bits, shift)?)
                })
            }
        }
    }

    /// Writes `new` if the place holds `expected`, bit for bit. Returns what it held, and whether that matched.
    pub(super) fn exchange(
        self,
        vm: &mut Machine,
        primitive: Option<Primitive>,
        (expected, new): (Value, Value),
    ) -> Step<(Value, bool)> {
        let old = self.read(vm)?;
        let matches = match primitive {
            None => vm.is_same(old.reference()?, expected.reference()?)?,
            Some(primitive) => match (to_bits(old, primitive)?, to_bits(expected, primitive)?) {
                (Value::Long(old), Value::Long(expected)) => old == expected,
                (old, expected) => vm.decide(old.term()?.equals(expected.term()?)),
            },
        };
        if matches {
            self.write(vm, new)?;
        }
        Ok((old, matches))
    }
}

/// The type of the value that `method` stores.
fn stored_type(method: &Method) -> Step<Option<Primitive>> {
    Ok(method.signature()?.parameters.last().and_then(FieldType::primitive))
}

fn get(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    reply(place(vm, arguments[1], arguments[2], method.primitive_result)?.read(vm)?)
}

fn put(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    reply(place(vm, arguments[1], arguments[2], stored_type(method)?)?.write(vm, arguments[3])?)
}

fn compare(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<(Value, bool)> {
    let primitive = stored_type(method)?;
    place(vm, arguments[1], arguments[2], primitive)?.exchange(vm, primitive, (arguments[3], arguments[4]))
}

fn compare_and_set(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    reply(compare(vm, method, arguments)?.1)
}

fn exchange(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    reply(compare(vm, method, arguments)?.0)
}

/// An array and a position in it.
fn region(object: Value, offset: Value) -> Step<(Ref, Value)> {
    let array = Some(object.reference()?).filter(|array| !array.is_null()).ok_or_else(outside_the_heap)?;
    Ok((array, position_in_array(offset)?))
}

/// A number of bytes, split into its values.
fn byte_count(vm: &mut Machine, count: Value) -> Step<i64> {
    let high = arith(Arith::Ushr, count, Value::Int(31))?.convert(Primitive::Int)?;
    if vm.holds(Condition::Ne, high, Value::Int(0))? {
        return Err(Stop::unsupported("a raw copy of more than 2 GB"));
    }
    let count = vm.split(count.convert(Primitive::Int)?)?.into();
    vm.spend(count);
    Ok(count)
}

/// A last argument, if there is one, is the size of the elements whose bytes are reversed.
fn copy_memory(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let ((source, from), (target, to)) = (region(arguments[1], arguments[2])?, region(arguments[3], arguments[4])?);
    let count = byte_count(vm, arguments[5])?;
    let reversal = arguments.get(6).map_or(Ok(1), |&size| byte_count(vm, size))? - 1;
    let bytes = (0..count).map(|step| read_byte(vm, source, from, step ^ reversal)).collect::<Step<Vec<_>>>()?;
    reply((0..).zip(bytes).try_for_each(|(step, byte)| write_byte(vm, target, to, step, byte))?)
}

fn set_memory(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let ((target, to), byte) = (region(arguments[1], arguments[2])?, arguments[4].convert(Primitive::Long)?);
    reply((0..byte_count(vm, arguments[3])?).try_for_each(|step| write_byte(vm, target, to, step, byte))?)
}
