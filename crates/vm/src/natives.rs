//! What runs in place of a JDK method: its native code, a summary for symbolic arguments, or a model.
//!
//! Each topic has a table from method to Rust function. A replacement that has to call Java code is written in Java: a
//! public static method of `beanproof.model.<class>Model` replaces the method of that name and those parameters, the
//! receiver first. There, `Object` stands for any reference type, and `initializeClass` for the static initializer.

mod array_copy;
mod array_equality;
mod boot;
mod boxes;
mod builder;
mod builder_edit;
mod choice;
mod class;
mod defaults;
mod hash_order;
mod inputs;
mod java_half;
mod math;
mod modules;
mod number_parsing;
mod number_text;
mod object;
mod properties;
mod random;
mod raw_io;
mod read_line;
mod references;
mod reflect_access;
mod reflect_array;
mod reflect_members;
mod regex;
mod resources;
mod stack_trace;
mod string;
mod string_case;
mod string_search;
mod threads;
mod tokenizer;
mod unsafe_memory;
mod url_coding;
mod var_handle;
mod world;

pub(crate) use class::fill_mirror;
pub(crate) use inputs::input;
pub(crate) use math::is_exact_arithmetic;
pub(crate) use stack_trace::below_construction;

use crate::link::{Class, Field, Loader, Method, Origin};
use crate::machine::Machine;
use crate::merge;
use crate::state::{Ref, Value};
use crate::stop::{Step, Stop};
use beanproof_classes::{ASSERTION_FLAG, Access, FieldType, MemberRef};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

/// Takes one value for each argument, the receiver first. It must take its decisions before it changes the state.
pub type Native = fn(&mut Machine, &'static Method, &[Value]) -> Step<Reply>;

/// Keys are `pkg/Class.name(descriptor)`, or `pkg/Class.name` for every overload.
pub(crate) type Table = &'static [(&'static str, Native)];

const TABLES: &[Table] = &[
    array_copy::NATIVES,
    array_equality::NATIVES,
    boot::NATIVES,
    boxes::NATIVES,
    builder::NATIVES,
    builder_edit::NATIVES,
    crate::call::NATIVES,
    choice::NATIVES,
    class::NATIVES,
    defaults::NATIVES,
    hash_order::NATIVES,
    inputs::NATIVES,
    java_half::NATIVES,
    math::NATIVES,
    modules::NATIVES,
    number_parsing::NATIVES,
    number_text::NATIVES,
    object::NATIVES,
    properties::NATIVES,
    random::NATIVES,
    read_line::NATIVES,
    references::NATIVES,
    reflect_access::NATIVES,
    reflect_array::NATIVES,
    reflect_members::NATIVES,
    regex::NATIVES,
    resources::NATIVES,
    stack_trace::NATIVES,
    string::NATIVES,
    string_case::NATIVES,
    string_search::NATIVES,
    threads::NATIVES,
    tokenizer::NATIVES,
    unsafe_memory::NATIVES,
    url_coding::NATIVES,
    var_handle::NATIVES,
    world::NATIVES,
];

/// Each gives the natives of methods that are too many to list.
const FAMILIES: &[fn(&Method) -> Option<Native>] = &[
    raw_io::reaching,
    math::estimated,
    reflect_access::getter_or_setter,
    unsafe_memory::accessor,
    var_handle::access_mode,
];

static REGISTRY: LazyLock<FxHashMap<&str, Native>> =
    LazyLock::new(|| TABLES.iter().copied().flatten().copied().collect());

pub enum Reply {
    Return(Value),
    /// Runs the method's own bytecode, or its Java model, after all.
    Decline,
    /// Runs the bytecode of another method, whose result is the result.
    Call(&'static Method, Vec<Value>),
}

pub(crate) fn reply(result: impl Into<Value>) -> Step<Reply> {
    Ok(Reply::Return(result.into()))
}

fn nothing(_: &mut Machine, _: &'static Method, _: &[Value]) -> Step<Reply> {
    reply(())
}

fn unsupported(_: &mut Machine, method: &'static Method, _: &[Value]) -> Step<Reply> {
    Err(Stop::unsupported(method))
}

/// Runs before an instruction reads or writes a field of an object. A result replaces the value that is read.
pub type FieldGuard = fn(&mut Machine, Ref, &Field) -> Step<Option<Value>>;

pub fn field_guard(field: &Field, accessor: &Method) -> Option<FieldGuard> {
    if field.class.origin != Origin::Jdk {
        let is_flag = accessor.class.origin == Origin::Program && &*field.info.name == ASSERTION_FLAG;
        return is_flag.then_some(|vm, _, _| {
            vm.note_arrival();
            Ok(None)
        });
    }
    match (&*field.class.name, &*field.info.name) {
        ("java/lang/String", "value" | "coder") => Some(|vm, string, _| vm.materialize_string(string).map(|()| None)),
        ("java/lang/AbstractStringBuilder", "value" | "coder") => {
            Some(|vm, builder, _| vm.materialize_builder(builder).map(|()| None))
        }
        (class, name) => [
            defaults::guard,
            hash_order::guard,
            raw_io::guard,
            properties::guard,
            random::guard,
            references::guard,
            world::guard,
        ]
        .iter()
        .find_map(|guard| guard(class, name))
        .or_else(|| modules::guard(field))
        .or_else(|| reflect_access::guard(field, accessor)),
    }
}

/// The method to call for a `MethodHandle` or `VarHandle` call with this exact descriptor, if `reference` is one.
pub fn signature_polymorphic(
    loader: &mut Loader,
    class: &Class,
    reference: &MemberRef,
) -> Step<Option<&'static Method>> {
    match &*class.name {
        "java/lang/invoke/MethodHandle" => Err(Stop::unsupported(format!("{class}.{}", reference.name))),
        "java/lang/invoke/VarHandle" => var_handle::adapter(loader, reference).map(Some),
        _ => Ok(None),
    }
}

impl Machine {
    /// Leaves a call to the bytecode of `target`, which is written `pkg/Class.name(descriptor)`.
    fn forward(&mut self, target: &str, arguments: &[Value]) -> Step<Reply> {
        let target = self.loader.method(target)?;
        self.initialize(target.class)?;
        Ok(Reply::Call(target, arguments.to_vec()))
    }

    /// The native that a call of `method` tries first, and the bytecode that runs otherwise.
    #[inline]
    pub(crate) fn implementation_of(&mut self, method: &'static Method) -> Step<(Option<Native>, &'static Method)> {
        match method.implementation.get() {
            Some(known) => Ok(*known),
            None => self.bind(method),
        }
    }

    #[cold]
    fn bind(&mut self, method: &'static Method) -> Step<(Option<Native>, &'static Method)> {
        let key = format!("{}.{}{}", method.class.name, method.info.name, method.info.descriptor);
        let any_overload = &key[..key.len() - method.info.descriptor.len()];
        let is_registration = method.class.origin == Origin::Jdk
            && method.has(Access::NATIVE)
            && matches!(&*method.info.name, "registerNatives" | "initIDs");
        let native = REGISTRY.get(&*key).or_else(|| REGISTRY.get(any_overload)).copied();
        let native = native.or_else(|| FAMILIES.iter().find_map(|family| family(method)));
        let native = native.or(is_registration.then_some(nothing));
        method.is_merged.set(native.is_none() && merge::is_candidate(method));
        let native = native.or(method.is_merged.get().then_some(merge::call));
        let model = self.model_of(method.class, &method.info.name, || method.argument_types())?;
        Ok(*method.implementation.get_or_init(|| (native, model.unwrap_or(method))))
    }

    pub(crate) fn initializer_of(&mut self, class: &'static Class) -> Step<Option<&'static Method>> {
        let model = self.model_of(class, "initializeClass", || Ok(Vec::new()))?;
        Ok(model.or_else(|| class.declared_method("<clinit>", "()V")))
    }

    fn model_of(
        &mut self,
        class: &Class,
        name: &str,
        arguments: impl FnOnce() -> Step<Vec<FieldType>>,
    ) -> Step<Option<&'static Method>> {
        let model_class = format!("beanproof/model/{}Model", class.name.replace('$', "_"));
        if class.origin != Origin::Jdk || !Loader::supports(&model_class) {
            return Ok(None);
        }
        let (name, arguments) = (if name == "<init>" { "construct" } else { name }, arguments()?);
        let accepts = |(declared, actual): (&FieldType, &FieldType)| match (declared, actual) {
            (FieldType::Reference(declared), FieldType::Reference(_)) if &**declared == "java/lang/Object" => true,
            _ => declared == actual,
        };
        for model in self.loader.load(&model_class)?.methods() {
            if *model.info.name == *name && model.has(Access::PUBLIC) && model.has(Access::STATIC) {
                let declared = &model.signature()?.parameters;
                if declared.len() == arguments.len() && declared.iter().zip(&arguments).all(accepts) {
                    return Ok(Some(model));
                }
            }
        }
        Ok(None)
    }
}
