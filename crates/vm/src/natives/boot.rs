//! What the JDK asks of a JVM that has started with default flags and no security manager.

use super::{Table, nothing, reply};
use crate::link::Origin;
use crate::state::Value;
use crate::stop::Stop;

/// `VM.SYSTEM_BOOTED`.
const BOOTED: i32 = 4;

pub const NATIVES: Table = &[
    // With no archive of classes, the JDK builds for itself what it would have taken from there.
    ("jdk/internal/misc/CDS.isDumpingClassList0", |_, _, _| reply(false)),
    ("jdk/internal/misc/CDS.isDumpingArchive0", |_, _, _| reply(false)),
    ("jdk/internal/misc/CDS.isSharingEnabled0", |_, _, _| reply(false)),
    ("jdk/internal/misc/CDS.getCDSConfigStatus", |_, _, _| reply(0)),
    ("jdk/internal/misc/CDS.initializeFromArchive", nothing),
    // It keeps `ImmutableCollections` from reading the clock for its salt, which `hash_order` makes arbitrary.
    ("jdk/internal/misc/CDS.getRandomSeedForDumping", |_, _, _| reply(1_i64)),
    ("jdk/internal/misc/VM.initialize", |vm, method, _| {
        reply(vm.set_field(method.class.statics, "initLevel", BOOTED)?)
    }),
    ("java/security/AccessController.ensureMaterializedForStackWalk", nothing),
    // The JDK keeps a context for later checks, which it makes only under a security manager.
    ("java/security/AccessController.getStackAccessControlContext", |vm, _, _| {
        let mut callers = vm.state.stack.frames().map(|frame| frame.method);
        match (callers.next(), callers.next()) {
            (Some(asker), Some(keeper)) if &*asker.info.name == "getContext" && keeper.class.origin == Origin::Jdk => {
                reply(Value::NULL)
            }
            _ => Err(Stop::unsupported("access control contexts")),
        }
    }),
    ("java/util/concurrent/atomic/AtomicLong.VMSupportsCS8", |_, _, _| reply(true)),
];
