//! The stack trace of a `Throwable`.
//!
//! A trace through the program's own frames is exact. A real JVM has other frames than beanproof inside the JDK, and
//! may drop the trace of an exception that it raises itself, so a program that gets to see such a trace is not `SAFE`.

use super::modules::module_name;
use super::{Reply, Table, reply};
use crate::link::{Class, Method, Origin};
use crate::machine::Machine;
use crate::state::{Frame, FrameKind, Ref, Role, Slots, Value};
use crate::stop::Step;

/// HotSpot's default for `MaxJavaStackTraceDepth`.
const DEEPEST_TRACE: usize = 1024;
/// The bits of `StackTraceElement.format` that leave the loader's name and the module's version out of the text.
const BUILTIN_CLASS_LOADER: i32 = 1;
const JDK_NON_UPGRADEABLE_MODULE: i32 = 2;

pub const NATIVES: Table = &[
    ("java/lang/Throwable.fillInStackTrace(I)Ljava/lang/Throwable;", |vm, _, arguments| {
        vm.blame_null(vm.class_of(arguments[0].reference()?)?);
        let frames = vm.state.stack.frames().take(DEEPEST_TRACE).copied().collect();
        vm.state.heap.get_mut(arguments[0].reference()?)?.role = Role::Trace(frames);
        reply(arguments[0])
    }),
    ("java/lang/Throwable.getOurStackTrace", stack_trace),
    // An exception that the machine raises has its message already. One that the program makes gets none.
    ("java/lang/NullPointerException.getExtendedNPEMessage", |_, _, _| reply(Value::NULL)),
];

fn stack_trace(vm: &mut Machine, method: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let throwable = arguments[0].reference()?;
    let unassigned = vm.field(method.class.statics, "UNASSIGNED_STACK")?.reference()?;
    let object = vm.state.heap.get(throwable)?;
    let (class, Role::Trace(frames)) = (object.class, object.role.clone()) else { return Ok(Reply::Decline) };
    if vm.field(throwable, "stackTrace")?.reference()? != unassigned {
        return Ok(Reply::Decline);
    }
    if is_printing_to_the_console(vm)? {
        return reply(unassigned);
    }
    let element_class = vm.loader.load("java/lang/StackTraceElement")?;
    vm.initialize(element_class)?;
    let shown: Vec<&Frame> = below_construction(&frames, class).filter(|frame| !is_hidden(frame)).collect();
    if frames.len() == DEEPEST_TRACE || shown.iter().any(|frame| frame.method.class.origin != Origin::Program) {
        vm.leave_open("a stack trace that leads through the JDK or the JVM");
    }
    if frames.iter().any(|frame| vm.may_hide_frames(frame)) {
        vm.leave_open("a stack trace inside a recursion of any depth");
    }
    let shown = shown.into_iter().filter(|frame| frame.method.class.origin != Origin::Support);
    let elements = shown.map(|frame| element(vm, element_class, frame).map(Value::Ref)).collect::<Step<_>>()?;
    let trace = vm.array_of_values(element_class, elements)?;
    vm.set_field(throwable, "stackTrace", trace)?;
    reply(trace)
}

/// What goes there is dropped, so the frames do not matter.
fn is_printing_to_the_console(vm: &Machine) -> Step<bool> {
    let mut printers = (vm.state.stack.frames_with_slots()).take_while(|(frame, _)| {
        &*frame.method.class.name == "java/lang/Throwable" && frame.method.info.name.starts_with("print")
    });
    match printers.find(|(frame, _)| &*frame.method.info.descriptor == "(Ljava/io/PrintStream;)V") {
        Some((_, slots)) => Ok(&*vm.class_of(slots.value(1).reference()?)?.name == "beanproof/Console"),
        None => Ok(false),
    }
}

/// As in HotSpot, a trace starts below the throwable's `fillInStackTrace` and constructors.
pub(crate) fn below_construction<'a>(frames: &'a [Frame], class: &'static Class) -> impl Iterator<Item = &'a Frame> {
    let is_own =
        move |frame: &Frame, name: &str| *frame.method.info.name == *name && class.is_subtype_of(frame.method.class);
    frames
        .iter()
        .skip_while(move |frame| is_own(frame, "fillInStackTrace"))
        .skip_while(move |frame| is_own(frame, "<init>"))
}

/// Whether a real JVM has no such frame, or hides it.
fn is_hidden(frame: &Frame) -> bool {
    let class = frame.method.class;
    let is_launcher = class.origin == Origin::Support && class.name.starts_with("beanproof/Lifecycle.");
    frame.kind == FrameKind::Initialization || class.host.is_some() || is_launcher
}

fn element(vm: &mut Machine, element_class: &'static Class, frame: &Frame) -> Step<Ref> {
    let (class, element) = (frame.method.class, vm.allocate(element_class));
    let module = module_name(vm, class);
    let texts = [
        ("classLoaderName", module.is_none().then(|| "app".into())),
        ("declaringClass", Some(class.to_string().into())),
        ("methodName", Some(frame.method.info.name.clone())),
        ("fileName", class.file.source_file.clone()),
        ("moduleName", module.as_deref().map(Into::into)),
    ];
    for (field, text) in texts {
        let text = vm.name_or_null(&text);
        vm.set_field(element, field, text)?;
    }
    vm.set_field(element, "lineNumber", if frame.body.code.lines.is_empty() { -1 } else { frame.line() as i32 })?;
    vm.set_field(element, "format", if module.is_some() { JDK_NON_UPGRADEABLE_MODULE } else { BUILTIN_CLASS_LOADER })?;
    Ok(element)
}
