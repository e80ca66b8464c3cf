//! A method, and its body with the links that its instructions have resolved.

use super::{Class, Field, Origin};
use crate::execute::Shortcut;
use crate::natives::{FieldGuard, Native};
use crate::stop::{Step, Stop};
use crate::text::Literal;
use beanproof_classes::{Access, Code, FieldType, Handler, Instruction, MethodInfo, MethodType, Outline, Pc};
use beanproof_lang::Primitive;
use std::cell::{Cell, OnceCell};
use std::ops::{BitOr, Range};

/// What HotSpot's interpreter keeps in a frame besides locals and operands.
const FRAME_OVERHEAD_BYTES: u32 = 88;
const SLOT_BYTES: u32 = 8;

/// The class of beanproof's whose handlers stand for the end of a thread, which is no handler of the program's.
const LIFECYCLE: &str = "beanproof/Lifecycle";

pub struct Method {
    pub class: &'static Class,
    pub info: &'static MethodInfo,
    /// The position among the class's methods.
    pub index: usize,
    /// The receiver included.
    pub argument_slots: usize,
    /// `None` for a reference or `void`.
    pub primitive_result: Option<Primitive>,
    pub result_slots: usize,
    /// What runs in place of the bytecode, and what runs if that declines.
    pub(crate) implementation: OnceCell<(Option<Native>, &'static Method)>,
    /// Whether that native is the one that merges the paths of the bytecode.
    pub(crate) is_merged: Cell<bool>,
    pub(super) body: OnceCell<Box<Body>>,
    signature: OnceCell<MethodType>,
}

impl Method {
    pub(super) fn new(class: &'static Class, index: usize) -> Self {
        let info = &class.file.methods[index];
        let (parameters, result) = info.descriptor.rsplit_once(')').unwrap_or_default();
        let primitive_result = result.chars().next().and_then(Primitive::from_descriptor);
        Self {
            class,
            info,
            index,
            argument_slots: parameter_slots(parameters) + usize::from(!info.access.has(Access::STATIC)),
            primitive_result,
            result_slots: if result == "V" {
                0
            } else {
                1 + usize::from(primitive_result.is_some_and(Primitive::is_wide))
            },
            implementation: OnceCell::new(),
            is_merged: Cell::new(false),
            body: OnceCell::new(),
            signature: OnceCell::new(),
        }
    }

    #[inline]
    pub fn has(&self, flags: u16) -> bool {
        self.info.access.has(flags)
    }

    /// Whether this is a static initializer, or the model of one.
    pub fn is_initializer(&self) -> bool {
        &*self.info.name == "<clinit>" || self.class.origin == Origin::Support && &*self.info.name == "initializeClass"
    }

    pub fn signature(&self) -> Step<&MethodType> {
        cached(&self.signature, || {
            MethodType::parse(&self.info.descriptor)
                .ok_or_else(|| Stop::linkage("ClassFormatError", format!("{self} has a malformed descriptor")))
        })
    }

    /// The types of the arguments, the receiver first.
    pub fn argument_types(&self) -> Step<Vec<FieldType>> {
        let receiver = (!self.has(Access::STATIC)).then(|| FieldType::Reference(self.class.name.clone()));
        Ok(receiver.into_iter().chain(self.signature()?.parameters.iter().cloned()).collect())
    }

    #[inline]
    pub fn body(&self) -> Step<&Body> {
        cached(&self.body, || match self.class.file.code(self.index) {
            Ok(Some(code)) => self.class.check_types(self.info, &code).map(|()| Box::new(Body::new(self.class, code))),
            Ok(None) if self.has(Access::NATIVE) => Err(Stop::unsupported(format!("the native method {self}"))),
            Ok(None) => Err(Stop::linkage("AbstractMethodError", self)),
            Err(error) => Err(Stop::linkage("ClassFormatError", error)),
        })
        .map(|body| &**body)
    }
}

impl std::fmt::Display for Method {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}.{}", self.class, self.info.name)
    }
}

/// Counts without allocating, since most methods of a loaded class never run.
fn parameter_slots(parameters: &str) -> usize {
    let (mut slots, mut in_array, mut letters) = (0, false, parameters.bytes().skip(1));
    while let Some(letter) = letters.next() {
        if letter == b'L' {
            letters.find(|&letter| letter == b';');
        }
        if letter != b'[' {
            slots += if !in_array && matches!(letter, b'J' | b'D') { 2 } else { 1 };
        }
        in_array = letter == b'[';
    }
    slots
}

/// `OnceCell::get_or_try_init`, which is not stable.
#[inline]
pub fn cached<T>(cell: &OnceCell<T>, compute: impl FnOnce() -> Step<T>) -> Step<&T> {
    #[cold]
    fn fill<T>(cell: &OnceCell<T>, compute: impl FnOnce() -> Step<T>) -> Step<&T> {
        let value = compute()?;
        Ok(cell.get_or_init(|| value))
    }
    cell.get().map_or_else(|| fill(cell, compute), Ok)
}

/// A set of the errors that any call or allocation may raise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Errors(u8);

impl Errors {
    pub const NONE: Self = Self(0);
    pub const STACK_OVERFLOW: Self = Self(1);
    pub const OUT_OF_MEMORY: Self = Self(2);

    pub fn contains(self, error: Self) -> bool {
        self.0 & error.0 != 0
    }

    fn seen_by(handler: &Handler, code: &Code) -> Self {
        use Instruction::{Load, MonitorExit, Store, Throw};
        let all = Self::STACK_OVERFLOW | Self::OUT_OF_MEMORY;
        // The handler of a `synchronized` block only lets go of the monitor.
        if let Some([Store(kept), Load(_), MonitorExit, Load(thrown), Throw, ..]) =
            code.instructions.get(handler.target as usize..)
            && kept == thrown
            && !code.handlers.iter().any(|outer| outer.covers.contains(&(handler.target + 4)))
        {
            return Self::NONE;
        }
        match handler.catches.map(|class| &*code.classes[usize::from(class)]) {
            None | Some("java/lang/Throwable" | "java/lang/Error" | "java/lang/VirtualMachineError") => all,
            Some("java/lang/StackOverflowError") => Self::STACK_OVERFLOW,
            Some("java/lang/OutOfMemoryError") => Self::OUT_OF_MEMORY,
            Some(_) => Self::NONE,
        }
    }
}

impl BitOr for Errors {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

pub struct FieldLink {
    pub field: &'static Field,
    pub slots: usize,
    pub is_static: bool,
    /// Runs before each access from this method.
    pub guard: Option<FieldGuard>,
}

#[derive(Default)]
pub struct MethodLink {
    pub resolved: OnceCell<&'static Method>,
    /// The last receiver's class, and the method that it selected.
    pub last_selected: Cell<Option<(&'static Class, &'static Method)>>,
}

/// Each table of links is parallel to the table of that name in `code`.
pub struct Body {
    pub code: Code,
    pub frame_bytes: u32,
    /// One for each instruction.
    pub shortcuts: Box<[OnceCell<Shortcut>]>,
    outline: OnceCell<Outline>,
    watchers: Vec<(Range<Pc>, Errors)>,
    pub(super) classes: Box<[OnceCell<&'static Class>]>,
    pub(super) fields: Box<[OnceCell<FieldLink>]>,
    pub(super) methods: Box<[MethodLink]>,
    pub(super) literals: Box<[OnceCell<&'static Literal>]>,
    pub(super) call_sites: Box<[OnceCell<&'static Method>]>,
}

impl Body {
    pub(super) fn new(class: &Class, code: Code) -> Self {
        fn unlinked<T: Default>(count: usize) -> Box<[T]> {
            (0..count).map(|_| T::default()).collect()
        }
        let watchers = (code.handlers.iter().filter(|_| !class.name.starts_with(LIFECYCLE)))
            .map(|handler| (handler.covers.clone(), Errors::seen_by(handler, &code)))
            .filter(|(_, errors)| *errors != Errors::NONE);
        Self {
            frame_bytes: FRAME_OVERHEAD_BYTES + SLOT_BYTES * (u32::from(code.max_locals) + u32::from(code.max_stack)),
            shortcuts: unlinked(code.instructions.len()),
            outline: OnceCell::new(),
            watchers: watchers.collect(),
            classes: unlinked(code.classes.len()),
            fields: unlinked(code.fields.len()),
            methods: unlinked(code.methods.len()),
            literals: unlinked(code.constants.len()),
            call_sites: unlinked(code.call_sites.len()),
            code,
        }
    }

    pub fn resolved_class(&self, index: u16) -> Option<&'static Class> {
        self.classes.get(usize::from(index))?.get().copied()
    }

    pub fn resolved_field(&self, index: u16) -> Option<&FieldLink> {
        self.fields.get(usize::from(index))?.get()
    }

    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(&self.code))
    }

    /// The errors that this body's own handlers would see at `pc`.
    #[inline]
    pub fn watched_at(&self, pc: Pc) -> Errors {
        self.watchers.iter().filter(|(covers, _)| covers.contains(&pc)).fold(Errors::NONE, |all, (_, seen)| all | *seen)
    }
}
