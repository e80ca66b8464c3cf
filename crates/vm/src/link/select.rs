//! Which method a call runs (JVMS 5.4.5, 5.4.6 and `invokespecial`).

use super::access::same_package;
use super::{Class, Method, Origin};
use crate::machine::Machine;
use crate::stop::{Step, Stop};
use beanproof_classes::Access;

/// The maximally specific superinterface methods of `class`.
pub(super) fn most_specific(class: &'static Class, name: &str, descriptor: &str) -> Vec<&'static Method> {
    let declared: Vec<&Method> = (class.supertypes.iter().filter(|supertype| supertype.is_interface()))
        .filter_map(|interface| interface.declared_method(name, descriptor))
        .filter(|method| !method.has(Access::PRIVATE | Access::STATIC))
        .collect();
    let is_overridden = |method: &Method| declared.iter().any(|other| other.class.supertypes.contains(&method.class));
    declared.iter().copied().filter(|method| !is_overridden(method)).collect()
}

fn default_method(class: &'static Class, resolved: &Method) -> Step<&'static Method> {
    let mut defaults = most_specific(class, &resolved.info.name, &resolved.info.descriptor);
    defaults.retain(|method| !method.has(Access::ABSTRACT));
    match defaults[..] {
        [only] => Ok(only),
        [] => Err(Stop::linkage("AbstractMethodError", format!("{class} does not implement {resolved}"))),
        _ => Err(Stop::linkage("IncompatibleClassChangeError", format!("conflicting default methods for {resolved}"))),
    }
}

impl Class {
    /// The method that a virtual call of `resolved` runs on an instance of this class.
    pub fn select(&'static self, resolved: &'static Method) -> Step<&'static Method> {
        if resolved.has(Access::PRIVATE) {
            return Ok(resolved);
        }
        let key = std::ptr::from_ref(resolved).addr();
        if let Some(known) = self.selected.borrow().get(&key) {
            return Ok(known);
        }
        let selected = self.last_override(resolved).map_or_else(|| default_method(self, resolved), Ok)?;
        self.selected.borrow_mut().insert(key, selected);
        Ok(selected)
    }

    fn last_override(&'static self, resolved: &'static Method) -> Option<&'static Method> {
        let below: Vec<&Class> = self.lineage().take_while(|class| *class != resolved.class).collect();
        let mut chain = vec![resolved];
        for class in below.into_iter().rev() {
            let can_override = |overridden: &&Method| {
                overridden.has(Access::PUBLIC | Access::PROTECTED) || same_package(class, overridden.class)
            };
            if let Some(method) = class.declared_method(&resolved.info.name, &resolved.info.descriptor)
                && !method.has(Access::PRIVATE | Access::STATIC)
                && chain.iter().any(can_override)
            {
                chain.push(method);
            }
        }
        chain.pop().filter(|method| !method.class.is_interface())
    }
}

impl Machine {
    /// The target of the running `invokevirtual` or `invokeinterface`.
    #[inline]
    pub(crate) fn select_virtual(
        &mut self,
        index: u16,
        resolved: &'static Method,
        receiver: &'static Class,
    ) -> Step<&'static Method> {
        let body = self.state.stack.top.body;
        let last = &body.methods[usize::from(index)].last_selected;
        if let Some((class, selected)) = last.get()
            && class == receiver
        {
            return Ok(selected);
        }
        let reference = &body.code.methods[usize::from(index)];
        // An adapter for a signature-polymorphic method belongs to no class of the receiver's.
        let selected = if resolved.class.origin == Origin::Support && resolved.has(Access::FINAL) {
            resolved
        } else {
            receiver.select(resolved)?
        };
        if reference.on_interface && !receiver.extends(&reference.class) {
            let message = format!("class {receiver} does not implement the interface {}", reference.class);
            return Err(Stop::linkage("IncompatibleClassChangeError", message));
        }
        if reference.on_interface && !selected.has(Access::PUBLIC | Access::PRIVATE) {
            return Err(Stop::linkage("IllegalAccessError", selected));
        }
        last.set(Some((receiver, selected)));
        Ok(selected)
    }

    /// The target of the running `invokespecial`.
    #[inline]
    pub(crate) fn select_special(&mut self, index: u16, resolved: &'static Method) -> Step<&'static Method> {
        let frame = &self.state.stack.top;
        let current = frame.method.class;
        let is_direct = current.superclass == Some(resolved.class);
        if is_direct || resolved.has(Access::PRIVATE) || &*resolved.info.name == "<init>" {
            return Ok(resolved);
        }
        let named = self.loader.load(&frame.body.code.methods[usize::from(index)].class)?;
        let start = current
            .superclass
            .filter(|_| !named.is_interface() && current.supertypes.contains(&named))
            .unwrap_or(named);
        let mut declared =
            start.lineage().filter_map(|class| class.declared_method(&resolved.info.name, &resolved.info.descriptor));
        declared.find(|method| !method.has(Access::STATIC)).map_or_else(|| default_method(start, resolved), Ok)
    }
}
