//! Files, sockets and processes that are reached past the stand-ins of `beanproof-world`. Analysis does no I/O, so such
//! a call blocks `SAFE`. Where it may fail with an `IOException`, the execution goes on with that; otherwise it ends.

use super::{FieldGuard, Native, Reply, reply};
use crate::link::{Method, Origin};
use crate::machine::Machine;
use crate::state::Value;
use crate::stop::{Step, Stop};
use crate::text::Text;
use beanproof_classes::Access;
use beanproof_contract::ReasonCode;

const NOT_FOUND: Option<&str> = Some("java/io/FileNotFoundException");
const SOCKET: Option<&str> = Some("java/net/SocketException");
const IO: Option<&str> = Some("java/io/IOException");

/// Stands for the native methods of a class.
const NATIVE: &str = "native";

/// A class, its methods that reach the world (`*` for all, or [`NATIVE`]), and what they may throw. The first row that
/// fits counts.
const DOORS: &[(&str, &str, Option<&str>)] = &[
    ("java/io/FileInputStream", "<init>", NOT_FOUND),
    ("java/io/FileInputStream", "*", None),
    ("java/io/FileOutputStream", "<init>", NOT_FOUND),
    ("java/io/FileOutputStream", "*", None),
    ("java/io/FileReader", "<init>", NOT_FOUND),
    ("java/io/FileWriter", "<init>", NOT_FOUND),
    ("java/io/RandomAccessFile", "<init>", NOT_FOUND),
    ("java/io/File", "createTempFile", IO),
    ("java/io/FileDescriptor", "getHandle", None),
    ("java/io/UnixFileSystem", NATIVE, None),
    ("java/lang/ProcessBuilder", "start startPipeline", IO),
    ("java/lang/ProcessEnvironment", "*", None),
    ("java/lang/ProcessHandleImpl", "*", None),
    ("java/lang/Runtime", "exec", IO),
    ("java/lang/Runtime", "load0 loadLibrary0", None),
    ("java/lang/System", "console inheritedChannel", None),
    ("java/net/DatagramSocket", "<init>", SOCKET),
    ("java/net/ServerSocket", "<init>", SOCKET),
    ("java/net/ServerSocket", "*", None),
    ("java/net/Socket", "<init>", SOCKET),
    ("java/net/Socket", "*", None),
    ("java/net/URL", "getContent openConnection openStream", None),
    ("java/net/http/HttpClient", "newBuilder newHttpClient", None),
    ("java/nio/channels/spi/AsynchronousChannelProvider", "provider", None),
    ("java/nio/channels/spi/SelectorProvider", "provider", None),
    ("java/nio/file/FileSystems", "*", None),
    ("java/sql/DriverManager", "getConnection", Some("java/sql/SQLException")),
    ("java/util/TimeZone", "setDefaultZone", None),
    ("java/util/prefs/Preferences", "*", None),
    ("jdk/internal/loader/BootLoader", "loadLibrary", None),
    ("sun/nio/fs/DefaultFileSystemProvider", "*", None),
];

fn door(method: &Method) -> Option<Option<&'static str>> {
    let is_listed = |names: &str| match names {
        "*" => &*method.info.name != "initIDs",
        NATIVE => method.has(Access::NATIVE) && &*method.info.name != "initIDs",
        _ => names.split(' ').any(|name| *name == *method.info.name),
    };
    DOORS.iter().find(|(class, names, _)| **class == *method.class.name && is_listed(names)).map(|door| door.2)
}

/// A stand-in for a reader or writer has no coder of its own, which a method that it does not override would miss.
pub fn guard(class: &str, field: &str) -> Option<FieldGuard> {
    matches!((class, field), ("java/io/InputStreamReader", "sd") | ("java/io/OutputStreamWriter", "se")).then_some(
        |vm, object, _| {
            if beanproof_world::is_stand_in(&vm.class_of(object)?.name) {
                return Err(Stop::unsupported(format!("{} on a file", vm.state.stack.top.method)));
            }
            Ok(None)
        },
    )
}

pub fn reaching(method: &Method) -> Option<Native> {
    door(method).map(|_| reach as Native)
}

fn reach(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    // A stand-in needs nothing of its superclass, whose other methods all end the path.
    if &*method.info.name == "<init>" && beanproof_world::is_stand_in(&vm.state.stack.top.method.class.name) {
        return reply(());
    }
    let below_program = vm.state.stack.frames().take_while(|frame| frame.method.class.origin != Origin::Program);
    let called = below_program.map(|frame| frame.method).filter(|method| method.class.origin == Origin::Jdk).last();
    let call = match called.unwrap_or(method) {
        called if called.info.name.starts_with('<') => called.class.to_string(),
        called => called.to_string(),
    };
    let message = format!("{call} reaches the outside world, which beanproof does not follow");
    // A null argument fails in another way, and a socket that is made without any is not connected yet.
    let has_target = (&*method.info.name != "<init>" || arguments.len() > 1)
        && !arguments.iter().any(|argument| matches!(argument, Value::Ref(reference) if reference.is_null()));
    match door(method).flatten() {
        Some(exception) if has_target && !vm.is_setting_up_the_jdk() => {
            vm.meet_world(&format!("what {call} finds"));
            vm.gap(ReasonCode::OutsideWorld, message);
            let text = Text::variable(vm.fresh_id(), 1..=u16::MAX.into());
            Err(vm.raise_with_text(exception, text))
        }
        _ => Err(Stop::stuck(ReasonCode::OutsideWorld, message)),
    }
}
