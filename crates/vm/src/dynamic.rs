//! `invokedynamic`. Each bootstrap method that `javac` emits is done here by assembling the code that it would make,
//! since starting `java.lang.invoke` would cost more than most programs do.

mod concat;
mod lambda;
mod record;
mod switch;

use crate::link::{Class, Loader, Method};
use crate::stop::{Step, Stop};
use beanproof_classes::{CallSite, MethodType};

/// The static method that the call site in `host` stands for.
pub fn link(loader: &mut Loader, host: &'static Class, site: &CallSite) -> Step<&'static Method> {
    let bootstrap = &site.bootstrap.member;
    let signature = parse(&site.descriptor)?;
    let body = match (&*bootstrap.class, &*bootstrap.name) {
        ("java/lang/invoke/LambdaMetafactory", _) => return lambda::factory(loader, host, site, &signature),
        ("java/lang/invoke/StringConcatFactory", _) => concat::assemble(site, &signature)?,
        ("java/lang/runtime/ObjectMethods", "bootstrap") => record::assemble(host, site)?,
        ("java/lang/runtime/SwitchBootstraps", "typeSwitch" | "enumSwitch") => switch::assemble(site, &signature)?,
        (class, name) => {
            return Err(Stop::unsupported(format!("the bootstrap method {}.{name}", class.replace('/', "."))));
        }
    };
    loader.define_function("beanproof/CallSite", &site.descriptor, body)
}

fn parse(descriptor: &str) -> Step<MethodType> {
    MethodType::parse(descriptor)
        .ok_or_else(|| Stop::linkage("ClassFormatError", format!("malformed descriptor {descriptor}")))
}

fn malformed(site: &CallSite) -> Stop {
    Stop::unsupported(format!("these arguments of {}", site.bootstrap.member.class.replace('/', ".")))
}
