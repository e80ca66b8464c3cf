//! Access control (JVMS 5.4.4). Only the program's code is checked.

use super::{Class, Loader, Origin};
use crate::stop::{Step, Stop};
use beanproof_classes::{Access, MARKED};

pub fn same_package(one: &Class, other: &Class) -> bool {
    one.package() == other.package()
}

impl Loader {
    pub(super) fn check_class_access(&self, from: &Class, class: &Class) -> Step {
        let mut element = class;
        while let Some(component) = element.component() {
            element = component;
        }
        if from.origin == Origin::Program
            && element.origin == Origin::Support
            && !beanproof_world::is_stand_in(&element.name)
            && &*element.name != MARKED
        {
            return Err(Stop::unsupported(format!("a class of the program's that is named {element}")));
        }
        let is_exported = || {
            element.origin != Origin::Jdk
                || !element.is_instance_class()
                || self.class_path.jdk().exports(element.package())
        };
        if from.origin != Origin::Program
            || same_package(from, element)
            || element.file.access.has(Access::PUBLIC) && is_exported()
        {
            return Ok(());
        }
        Err(Stop::linkage("IllegalAccessError", format!("class {from} cannot access class {element}")))
    }

    /// `named` is the class in the reference, and `declaring` the one in which the member was found.
    pub(super) fn check_member_access(
        &mut self,
        from: &'static Class,
        named: &Class,
        (declaring, name, access): (&'static Class, &str, Access),
    ) -> Step {
        let allowed = if from.origin != Origin::Program || access.has(Access::PUBLIC) || from == declaring {
            true
        } else if access.has(Access::PRIVATE) {
            self.nest_host(from)? == self.nest_host(declaring)?
        } else {
            let is_related = access.has(Access::STATIC) || named.is_subtype_of(from) || from.is_subtype_of(named);
            same_package(from, declaring)
                || access.has(Access::PROTECTED) && from.is_subtype_of(declaring) && is_related
                || named.component().is_some() && name == "clone"
        };
        if allowed {
            return Ok(());
        }
        Err(Stop::linkage("IllegalAccessError", format!("class {from} tried to access {declaring}.{name}")))
    }

    pub fn nest_host(&mut self, class: &'static Class) -> Step<&'static Class> {
        let claimed = class.file.nest_host.as_ref().map(|name| self.find(name)).transpose()?.flatten();
        Ok(claimed
            .filter(|host| same_package(host, class) && host.file.nest_members.contains(&class.name))
            .unwrap_or(class))
    }
}
