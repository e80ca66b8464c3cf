//! Identity hash codes and the order of hash containers, which the JVM chooses.
//!
//! The program sees an arbitrary identity hash code. A JDK hash container gets a fixed one, since what a look-up finds
//! does not depend on it. The container is marked, and anything but a look-up in it then blocks `SAFE`.

use super::{FieldGuard, Reply, Table, reply};
use crate::link::{Field, Method, Origin};
use crate::machine::Machine;
use crate::state::{Frame, Ref, Role, Slots, Value};
use crate::stop::{Step, Stop};
use beanproof_classes::Access;
use beanproof_lang::{Arith, Primitive};
use beanproof_term::Term;

pub const NATIVES: Table = &[
    ("java/lang/Object.hashCode", identity_hash),
    ("java/lang/Enum.hashCode", identity_hash),
    ("java/lang/System.identityHashCode", identity_hash),
];

const CONTAINERS: [&str; 7] = [
    "java/util/HashMap",
    "java/util/Hashtable",
    "java/util/IdentityHashMap",
    "java/util/WeakHashMap",
    "java/util/concurrent/ConcurrentHashMap",
    "java/util/ImmutableCollections$SetN",
    "java/util/ImmutableCollections$MapN",
];

/// The containers that can be added to while they are iterated over. An iterator may then show the new keys' order.
const NOT_FAIL_FAST: [&str; 2] = ["java/util/Hashtable", "java/util/concurrent/ConcurrentHashMap"];

const ORDER: &str = "the order of a hash container whose keys have identity hash codes";

/// The methods of the containers that use the table without showing its order. Any other is taken to show it.
const LOOK_UPS: &str = "<init> addCount addEntry clear closeDeletion compute computeIfAbsent computeIfPresent contains \
    containsKey containsMapping containsValue expungeStaleEntries get getEntry getNode initTable merge probe put putIfAbsent \
    putMapEntries putVal rehash reinitialize remove removeMapping removeNode replace replaceNode resize transfer \
    treeifyBin tryPresize";

/// Its constructor walks a map of styles. The order ends up in its field `parsable` alone, which formatting never reads.
const DATE_TEXTS: &str = "java/time/format/DateTimeTextProvider$LocaleStore";

fn is_sorting_date_texts(vm: &Machine) -> bool {
    let user =
        vm.state.stack.frames().map(|frame| frame.method).find(|method| !method.class.name.starts_with("java/util/"));
    user.is_some_and(|user| &*user.class.name == DATE_TEXTS && &*user.info.name == "<init>")
}

pub fn guard(class: &str, field: &str) -> Option<FieldGuard> {
    match (class, field) {
        ("java/util/ImmutableCollections", "SALT32L" | "REVERSE") => Some(salt),
        (DATE_TEXTS, "parsable") => Some(|vm, _, _| {
            if !is_sorting_date_texts(vm) {
                vm.leave_open("the order in which java.time tries the names of months and days");
            }
            Ok(None)
        }),
        (_, "table" | "elements") if CONTAINERS.contains(&class) => Some(check_order),
        _ => None,
    }
}

fn identity_hash(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let reference = arguments[0].reference()?;
    if reference.is_null() {
        return reply(0);
    }
    if vm.state.heap.get(reference)?.is_vague {
        return Err(Stop::unsupported("the identity hash code of an object that stands for several"));
    }
    if let Some(container) = asking_container(vm)? {
        vm.rely_on("look-ups in hash containers do not depend on identity hash codes");
        let role = std::mem::replace(&mut vm.state.heap.get_mut(container)?.role, Role::Unordered);
        if matches!(role, Role::Traversed) {
            vm.leave_open(ORDER);
        }
        return reply(fixed_hash(vm, reference)?);
    }
    if vm.is_setting_up_the_jdk() {
        return reply(fixed_hash(vm, reference)?);
    }
    let owner = shared_object(vm, reference)?;
    if let Some(known) = vm.state.heap.get(owner)?.identity_hash {
        return reply(known);
    }
    let hash = vm.world_value(Primitive::Int, "an identity hash code").arith(Arith::And, Term::int(i32::MAX));
    vm.state.heap.get_mut(owner)?.identity_hash = Some(hash);
    reply(hash)
}

/// The container that wants the hash code, if only the hashing code of `java.util` lies between.
fn asking_container(vm: &Machine) -> Step<Option<Ref>> {
    let only_hashes = |frame: &Frame| {
        frame.method.class.name.starts_with("java/util/")
            && matches!(&*frame.method.info.name, "hash" | "hashCode" | "probe")
    };
    let is_container =
        |frame: &Frame| CONTAINERS.contains(&&*frame.method.class.name) && !frame.method.has(Access::STATIC);
    let asker = vm
        .state
        .stack
        .frames_with_slots()
        .find(|(frame, _)| !only_hashes(frame) || &*frame.method.info.name == "probe");
    asker.filter(|(frame, _)| is_container(frame)).map(|(_, slots)| slots.value(0).reference()).transpose()
}

/// Objects that may be one shared object get one hash code: that of their value.
fn fixed_hash(vm: &mut Machine, reference: Ref) -> Step<Value> {
    let object = vm.state.heap.get(reference)?;
    Ok(match object.class.field_named("value") {
        _ if object.class == vm.strings.class => {
            let text = vm.text_of(reference)?;
            text.units.polynomial_hash(text.length).into()
        }
        Ok(value) if object.shared_if.is_some() => object.field(value.slot)?.convert(Primitive::Int)?,
        _ => {
            if !object.is_pinned {
                vm.state.heap.get_mut(reference)?.is_pinned = true;
            }
            Value::Int((reference.number().wrapping_mul(0x9E37_79B1) >> 1) as i32)
        }
    })
}

/// The one object that carries the hash code of everything that is the same reference as `reference`.
fn shared_object(vm: &mut Machine, reference: Ref) -> Step<Ref> {
    let Some(is_shared) = vm.state.heap.get(reference)?.shared_if else { return Ok(reference) };
    if vm.state.heap.get(reference)?.identity_hash.is_some() || !vm.decide(is_shared) {
        return Ok(reference);
    }
    for hashed in vm.state.hashed_shared.clone() {
        if vm.is_same(reference, hashed)? {
            return Ok(hashed);
        }
    }
    vm.state.hashed_shared.push(reference);
    Ok(reference)
}

fn check_order(vm: &mut Machine, container: Ref, table: &Field) -> Step<Option<Value>> {
    let sees_later_keys = NOT_FAIL_FAST.contains(&&*table.class.name);
    let is_unordered = matches!(vm.state.heap.get(container)?.role, Role::Unordered);
    if !is_unordered && !sees_later_keys {
        return Ok(None);
    }
    let user = vm.state.stack.frames().map(|frame| frame.method).find(|method| &*method.info.name != "getTable");
    let user = user.ok_or_else(|| Stop::bug("a table has no user"))?;
    if LOOK_UPS.split(' ').any(|name| *name == *user.info.name) || vm.is_setting_up_the_jdk() {
        return Ok(None);
    }
    if !is_unordered {
        vm.state.heap.get_mut(container)?.role = Role::Traversed;
    } else if !is_sorting_date_texts(vm)
        && (sees_later_keys || !matches!(vm.field(container, "size"), Ok(Value::Int(0 | 1))))
    {
        vm.leave_open(ORDER);
    }
    Ok(None)
}

/// `Set.of` and `Map.of` iterate in an order that each JVM start draws anew.
fn salt(vm: &mut Machine, _: Ref, field: &Field) -> Step<Option<Value>> {
    if vm.is_setting_up_the_jdk() {
        return Ok(None);
    }
    vm.meet_world("the iteration order of Set.of and Map.of");
    // The same variable on every read. Inputs count up from 0, so they never reach its number.
    let salt = Term::variable(u32::MAX, Primitive::Int);
    Ok(Some(match field.primitive() {
        Some(Primitive::Boolean) => salt.arith(Arith::And, Term::int(1)).equals(Term::int(0)).into(),
        _ => salt.convert(Primitive::Long).arith(Arith::And, Term::long(u32::MAX.into())).into(),
    }))
}

impl Machine {
    /// Whether a static initializer of the JDK's is running, with no code of the program's above it.
    pub(crate) fn is_setting_up_the_jdk(&self) -> bool {
        let mut below_program =
            self.state.stack.frames().take_while(|frame| frame.method.class.origin != Origin::Program);
        below_program.any(|frame| frame.method.is_initializer())
    }
}
