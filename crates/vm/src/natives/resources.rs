//! The files on the class path, which are part of the program and so are read as they are.

use super::{Reply, Table, reply};
use crate::link::{Method, Origin};
use crate::machine::Machine;
use crate::state::Value;
use crate::stop::{Step, Stop};
use beanproof_lang::Primitive;

const CONTROLS: &str = "META-INF/services/java.util.spi.ResourceBundleControlProvider";

pub const NATIVES: Table = &[
    ("beanproof/Resource.content", content),
    ("beanproof/Bundles.requireProgramAsCaller", |vm, _, _| {
        let mut origins = vm.state.stack.frames().map(|frame| frame.method.class.origin);
        let is_program = origins.find(|&origin| origin != Origin::Support) != Some(Origin::Jdk);
        if !is_program || !matches!(vm.loader.class_path.resource(CONTROLS), Ok(None)) {
            return Err(Stop::unsupported("resource bundles beyond the program's properties files"));
        }
        reply(())
    }),
];

fn content(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let name = vm.pinned_string(arguments[0], method)?;
    let class_path = &vm.loader.class_path;
    let is_plain =
        |part: &str| !matches!(part, "" | "." | "..") && !part.contains(['%', '#', '\\', ':', '\0', '\u{fffd}']);
    let may_be_of_jdk = match name.rsplit_once('/') {
        Some((package, _)) => class_path.jdk().module_of(package).is_some(),
        None => name == "module-info.class",
    };
    let is_readable = name.split('/').all(is_plain) && !may_be_of_jdk;
    let is_no_folder = || matches!(class_path.resource(&format!("{name}/")), Ok(None));
    let bytes = match is_readable.then(|| class_path.resource(&name)) {
        Some(Ok(Some(bytes))) => bytes,
        Some(Ok(None)) if is_no_folder() => return reply(Value::NULL),
        _ => return Err(Stop::unsupported("a resource that is not a plain file of the program's")),
    };
    vm.rely_on("a read of a resource on the class path delivers as many bytes as it asks for");
    let component = vm.loader.primitive(Some(Primitive::Byte));
    reply(vm.array_of_values(component, bytes.into_iter().map(|byte| Value::Int(byte.cast_signed().into())).collect())?)
}
