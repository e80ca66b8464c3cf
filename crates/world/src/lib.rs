//! Stand-ins for the outside world: Java classes that do no I/O, and take what the world would deliver as inputs.
//!
//! Analysis and replay run the same stand-ins, from program classes that were redirected in the same way. So both take
//! the same inputs in the same order.

use beanproof_classes::{Access, ClassFile, MemberRef, redirect_calls};
use std::sync::LazyLock;

/// The start of each stand-in's internal name.
pub const PACKAGE: &str = "beanproof/world/";

/// The internal name and class file of each class in [`PACKAGE`].
pub const CLASSES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/classes.rs"));

/// A JDK class, and the class whose public constructors and public static methods replace those of the same signature.
const STAND_INS: &[(&str, &str)] = &[
    ("java/io/FileInputStream", "beanproof/world/FileInputStreamStandIn"),
    ("java/io/FileOutputStream", "beanproof/world/FileOutputStreamStandIn"),
    ("java/io/FileReader", "beanproof/world/FileReaderStandIn"),
    ("java/io/FileWriter", "beanproof/world/FileWriterStandIn"),
    ("java/lang/Math", "beanproof/world/MathStandIn"),
    ("java/lang/StrictMath", "beanproof/world/MathStandIn"),
    ("java/lang/System", "beanproof/world/SystemStandIn"),
    ("java/net/ServerSocket", "beanproof/world/ServerSocketStandIn"),
    ("java/net/Socket", "beanproof/world/SocketStandIn"),
    ("java/time/Instant", "beanproof/world/InstantStandIn"),
    ("java/util/Random", "beanproof/world/RandomStandIn"),
];

static PARSED: LazyLock<Vec<ClassFile>> = LazyLock::new(|| {
    let stand_ins = CLASSES.iter().filter(|(name, _)| is_stand_in(name));
    stand_ins.filter_map(|(_, bytes)| ClassFile::parse(*bytes).ok()).collect()
});

/// Whether this class takes the place of one of the JDK's.
pub fn is_stand_in(class: &str) -> bool {
    STAND_INS.iter().any(|(_, stand_in)| *stand_in == class)
}

/// A class of the program's, with its calls to the world sent to the stand-ins. `None` if it makes none, or cannot be
/// rewritten: its calls then go to the JDK, where the analysis knows that it cannot inject them.
pub fn redirected(class: &ClassFile) -> Option<Vec<u8>> {
    redirect_calls(class, stand_in_for).ok().flatten()
}

fn stand_in_for(called: &MemberRef) -> Option<&'static str> {
    let (_, stand_in) = STAND_INS.iter().find(|(original, _)| **original == *called.class)?;
    let methods = &PARSED.iter().find(|class| *class.name == **stand_in)?.methods;
    let method = methods.iter().find(|method| method.name == called.name && method.descriptor == called.descriptor)?;
    let is_selected_by_class = method.access.has(Access::STATIC) || &*method.name == "<init>";
    (method.access.has(Access::PUBLIC) && is_selected_by_class).then_some(stand_in)
}
