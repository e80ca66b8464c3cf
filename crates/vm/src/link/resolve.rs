//! Resolution of symbolic references (JVMS 5.4.3), each at most once per method body.

use super::method::cached;
use super::select::most_specific;
use super::{Class, Field, FieldLink, Loader, Method, Origin};
use crate::machine::Machine;
use crate::natives;
use crate::state::Value;
use crate::stop::{Step, Stop};
use beanproof_classes::{Access, Constant, MemberRef};
use std::iter::once;

impl Loader {
    pub fn resolve_class(&mut self, from: &Class, name: &str) -> Step<&'static Class> {
        let class = self.load(name)?;
        self.check_class_access(from, class)?;
        Ok(class)
    }

    pub fn resolve_field(&mut self, from: &'static Class, reference: &MemberRef) -> Step<&'static Field> {
        let named = self.resolve_class(from, &reference.class)?;
        let field = look_up_field(named, reference)
            .ok_or_else(|| Stop::linkage("NoSuchFieldError", format!("{named}.{}", reference.name)))?;
        self.check_member_access(from, named, (field.class, &reference.name, field.info.access))?;
        Ok(field)
    }

    pub fn resolve_method(&mut self, from: &'static Class, reference: &MemberRef) -> Step<&'static Method> {
        let named = self.resolve_class(from, &reference.class)?;
        if from.origin == Origin::Program && named.is_interface() != reference.on_interface {
            let (found, expected) = if named.is_interface() { ("interface", "class") } else { ("class", "interface") };
            return Err(Stop::linkage(
                "IncompatibleClassChangeError",
                format!("found {found} {named}, expected {expected}"),
            ));
        }
        let Some(method) = named.look_up_method(&reference.name, &reference.descriptor) else {
            return match natives::signature_polymorphic(self, named, reference)? {
                Some(adapter) => Ok(adapter),
                None => Err(Stop::linkage(
                    "NoSuchMethodError",
                    format!("{named}.{}{}", reference.name, reference.descriptor),
                )),
            };
        };
        self.check_member_access(from, named, (method.class, &reference.name, method.info.access))?;
        Ok(method)
    }

    /// A method that a native needs, written `pkg/Class.name(descriptor)`.
    pub fn method(&mut self, qualified: &str) -> Step<&'static Method> {
        let missing = || Stop::unsupported(format!("a JDK without {qualified}"));
        let (path, descriptor) = qualified.split_at(qualified.find('(').ok_or_else(missing)?);
        let (class, name) = path.rsplit_once('.').ok_or_else(missing)?;
        self.load(class)?.look_up_method(name, descriptor).ok_or_else(missing)
    }
}

fn look_up_field(class: &'static Class, reference: &MemberRef) -> Option<&'static Field> {
    let matches = |field: &&Field| field.info.name == reference.name && field.info.descriptor == reference.descriptor;
    // The list of supertypes has each interface once, however many ways lead to it.
    let with_supertypes = |interface: &&'static Class| once(*interface).chain(interface.supertypes.iter().copied());
    let with_interfaces = |class: &'static Class| once(class).chain(class.interfaces.iter().flat_map(with_supertypes));
    class.lineage().flat_map(with_interfaces).flat_map(Class::fields).find(matches)
}

impl Class {
    pub fn look_up_method(&'static self, name: &str, descriptor: &str) -> Option<&'static Method> {
        if name == "<init>" {
            return self.declared_method(name, descriptor);
        }
        // An interface inherits only the public methods of `Object`.
        let is_visible = |method: &&Method| !self.is_interface() || method.class == self || method.has(Access::PUBLIC);
        let in_classes = self.lineage().find_map(|class| class.declared_method(name, descriptor)).filter(is_visible);
        in_classes.or_else(|| {
            let candidates = most_specific(self, name, descriptor);
            candidates.iter().find(|method| !method.has(Access::ABSTRACT)).or(candidates.first()).copied()
        })
    }
}

/// The links of the running method.
impl Machine {
    #[inline]
    pub(crate) fn linked_class(&mut self, index: u16) -> Step<&'static Class> {
        let (frame, index) = (&self.state.stack.top, usize::from(index));
        cached(&frame.body.classes[index], || {
            self.loader.resolve_class(frame.method.class, &frame.body.code.classes[index])
        })
        .copied()
    }

    #[inline]
    pub(crate) fn linked_field(&mut self, index: u16, is_static: bool) -> Step<&'static FieldLink> {
        let (frame, index) = (&self.state.stack.top, usize::from(index));
        let link = cached(&frame.body.fields[index], || {
            let field = self.loader.resolve_field(frame.method.class, &frame.body.code.fields[index])?;
            let guard = natives::field_guard(field, frame.method);
            Ok(FieldLink { field, slots: field.field_type.slots(), is_static: field.is_static(), guard })
        })?;
        if link.is_static != is_static {
            return Err(wrong_kind(is_static, format_args!("field {}.{}", link.field.class, link.field.info.name)));
        }
        Ok(link)
    }

    #[inline]
    pub(crate) fn linked_method(&mut self, index: u16, is_static: bool) -> Step<&'static Method> {
        let (frame, index) = (&self.state.stack.top, usize::from(index));
        let method = *cached(&frame.body.methods[index].resolved, || {
            self.loader.resolve_method(frame.method.class, &frame.body.code.methods[index])
        })?;
        if method.has(Access::STATIC) != is_static {
            return Err(wrong_kind(is_static, format_args!("method {method}")));
        }
        Ok(method)
    }

    /// The static method that does what an `invokedynamic` instruction does.
    pub(crate) fn linked_call_site(&mut self, index: u16) -> Step<&'static Method> {
        let (frame, index) = (&self.state.stack.top, usize::from(index));
        cached(&frame.body.call_sites[index], || {
            let host = frame.method.class;
            let target = crate::dynamic::link(&mut self.loader, host, &frame.body.code.call_sites[index])?;
            host.check_call_site(target.class).map(|()| target)
        })
        .copied()
    }

    pub(crate) fn linked_constant(&mut self, index: u16) -> Step<Value> {
        let (body, index) = (self.state.stack.top.body, usize::from(index));
        match &body.code.constants[index] {
            Constant::String(units) => {
                let literal = *cached(&body.literals[index], || {
                    Ok(if Loader::supports(&self.state.stack.top.method.class.name) {
                        self.strings.stand_in(&mut self.loader, units)
                    } else {
                        self.strings.literal(&mut self.loader, units)
                    })
                })?;
                Ok(self.resolve_literal(literal).into())
            }
            other => self.constant_value(other),
        }
    }

    pub(crate) fn constant_value(&mut self, constant: &Constant) -> Step<Value> {
        Ok(match constant {
            Constant::Int(value) => Value::Int(*value),
            Constant::Long(value) => Value::Long(*value),
            Constant::Float(value) => Value::Float(*value),
            Constant::Double(value) => Value::Double(*value),
            Constant::String(units) => self.literal(units).into(),
            Constant::Class(name) => {
                let class = self.loader.resolve_class(self.state.stack.top.method.class, name)?;
                self.mirror(class)?.into()
            }
            Constant::MethodType(_) | Constant::MethodHandle(_) => {
                return Err(Stop::unsupported("a method handle constant"));
            }
            Constant::Dynamic(site) => return Err(Stop::unsupported(format!("the dynamic constant {}", site.name))),
        })
    }
}

#[cold]
fn wrong_kind(expected_static: bool, member: std::fmt::Arguments) -> Stop {
    let kind = if expected_static { "static" } else { "non-static" };
    Stop::linkage("IncompatibleClassChangeError", format!("expected {kind} {member}"))
}
