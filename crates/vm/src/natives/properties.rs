//! System properties. `beanproof.SystemProperties` is the Java half.

use super::{FieldGuard, Reply, Table, reply};
use crate::link::{Field, Method, Origin};
use crate::machine::Machine;
use crate::state::{Ref, Value};
use crate::stop::{Step, Stop};
use crate::text::Text;
use beanproof_contract::ReasonCode;
use beanproof_lang::Primitive;
use beanproof_term::Term;

const WHAT: &str = "a system property";

/// Set in every run, to a value that depends on the user, the machine or the command.
const VARYING: &str = "java.class.path java.io.tmpdir java.library.path java.vm.info os.version sun.java.command \
    user.dir user.home user.name";
/// Set in some runs only.
const OPTIONAL: &str = "java.vm.compressedOopsMode sun.stderr.encoding sun.stdout.encoding";

pub const NATIVES: Table = &[
    ("beanproof/SystemProperties.initialValue", initial_value),
    ("beanproof/SystemProperties.noteUse", note_use),
    ("java/lang/System.clearProperty", install),
    ("java/lang/System.getProperties", install),
    ("java/lang/System.getProperty", install),
    ("java/lang/System.setProperties", install),
    ("java/lang/System.setProperty", install),
];

pub fn guard(class: &str, field: &str) -> Option<FieldGuard> {
    match (class, field) {
        ("java/util/Properties", "map") => Some(refuse_whole_table),
        ("java/io/UnixFileSystem", "userDir") => Some(|vm, _, _| {
            if !vm.is_setting_up_the_jdk() {
                vm.meet_world("the working directory");
            }
            Ok(None)
        }),
        _ => None,
    }
}

fn refuse_whole_table(vm: &mut Machine, properties: Ref, _: &Field) -> Step<Option<Value>> {
    if vm.class_of(properties)?.origin == Origin::Support {
        return Err(Stop::stuck(
            ReasonCode::OutsideWorld,
            "the execution depends on the whole set of system properties",
        ));
    }
    Ok(None)
}

fn install(vm: &mut Machine, _: &'static Method, _: &[Value]) -> Step<Reply> {
    let class = vm.loader.load("beanproof/SystemProperties")?;
    vm.initialize(class)?;
    Ok(Reply::Decline)
}

fn concrete_key(vm: &Machine, key: Value) -> Step<Option<String>> {
    Ok(vm.concrete_units(key.reference()?)?.map(|units| String::from_utf16_lossy(&units)))
}

fn is_among(keys: &str, key: Option<&str>) -> bool {
    keys.split(' ').any(|listed| Some(listed) == key)
}

/// The JDK reads the folders and the user's name as it sets itself up, whether or not anything uses them.
fn note_use(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    if is_among(VARYING, concrete_key(vm, arguments[0])?.as_deref()) && !vm.is_setting_up_the_jdk() {
        vm.meet_world(WHAT);
    }
    reply(())
}

fn initial_value(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let key = concrete_key(vm, arguments[0])?;
    let value = match &key {
        Some(name) if !is_among(VARYING, key.as_deref()) && !is_among(OPTIONAL, key.as_deref()) => {
            let value = vm.ask(|jvm| jvm.system_property(name))?;
            vm.rely_on(
                "the JVM starts on this operating system with its default system properties, in en_US and UTF-8",
            );
            value.map(|value| vm.new_string(&value))
        }
        _ => (is_among(VARYING, key.as_deref()) || vm.world_choice(WHAT)).then(|| {
            let text = Text::variable(vm.fresh_id(), 0..=i32::MAX);
            vm.string_of_text(text)
        }),
    };
    let Some(value) = value else { return reply(Value::NULL) };
    // Some values are literals in the JDK's code.
    let is_pooled = vm.fresh(Primitive::Boolean).equals(Term::int(1));
    vm.state.heap.get_mut(value)?.shared_if = Some(is_pooled);
    reply(value)
}
