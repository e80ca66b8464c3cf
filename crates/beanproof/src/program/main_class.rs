//! Chooses the class to start when `--main` is not given.

use beanproof_classes::{Access, ClassFile, MethodInfo, Name};
use std::collections::{BTreeMap, BTreeSet};

/// Why a class might be the one to start, the best reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    IsMain,
    IsMainOfAPackage,
    HasStaticMain,
    /// Since Java 25, `main` may be an instance method and may do without its parameter.
    HasOtherMain,
    /// It may inherit its method. If not, the JVM says what is missing.
    HasOnlyTheName,
}

#[derive(Default)]
pub struct Candidates(BTreeMap<Claim, BTreeSet<Name>>);

impl Candidates {
    pub fn consider(&mut self, class: &ClassFile) {
        let mut mains = class.methods.iter().filter(|method| is_main(method)).peekable();
        let claim = match (is_named_main(&class.name), mains.peek().is_some()) {
            _ if &*class.name == "Main" => Claim::IsMain,
            (true, true) => Claim::IsMainOfAPackage,
            (false, true) if mains.any(is_public_static_with_arguments) => Claim::HasStaticMain,
            (false, true) => Claim::HasOtherMain,
            (true, false) => Claim::HasOnlyTheName,
            (false, false) => return,
        };
        self.0.entry(claim).or_default().insert(class.name.clone());
    }

    /// The classes with the best claim: none, the choice, or several that the user must choose from.
    pub fn best(self) -> Vec<Name> {
        self.0.into_values().next().map(Vec::from_iter).unwrap_or_default()
    }
}

pub fn is_named_main(internal_name: &str) -> bool {
    internal_name.rsplit('/').next() == Some("Main")
}

fn is_main(method: &MethodInfo) -> bool {
    &*method.name == "main"
        && matches!(&*method.descriptor, "([Ljava/lang/String;)V" | "()V")
        && !method.access.has(Access::PRIVATE)
}

fn is_public_static_with_arguments(method: &MethodInfo) -> bool {
    method.access.has(Access::PUBLIC) && method.access.has(Access::STATIC) && &*method.descriptor != "()V"
}
