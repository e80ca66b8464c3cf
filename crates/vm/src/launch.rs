//! Starting a program, as the `java` launcher does.

use crate::link::{Assembler, Class, Loader, Method};
use crate::machine::{Machine, Oracle};
use crate::state::{Stack, State};
use crate::stop::{Event, Step, Stop};
use crate::text::Strings;
use beanproof_classes::{Access, ClassPath, Constant, Instruction};
use beanproof_contract::{Properties, Reason, ReasonCode};
use std::sync::Arc;

pub(crate) const LIFECYCLE: &str = "beanproof/Lifecycle";
const VM: &str = "beanproof/Vm";
const WITH_ARGUMENTS: &str = "([Ljava/lang/String;)V";
/// From this release on, `main` need not be public or static, nor take arguments.
const FLEXIBLE_MAIN_RELEASE: u32 = 25;

impl Machine {
    /// A machine for the program, and the state in which every execution starts.
    pub fn launch(
        class_path: Arc<ClassPath>,
        main_class: &str,
        properties: Properties,
        oracle: Box<dyn Oracle>,
    ) -> Result<(Self, State), Reason> {
        Self::new(class_path, properties, oracle, |loader| launcher(loader, main_class))
    }

    /// `bottom` gives the method that the state is about to run.
    pub(crate) fn new(
        class_path: Arc<ClassPath>,
        properties: Properties,
        oracle: Box<dyn Oracle>,
        bottom: impl FnOnce(&mut Loader) -> Step<&'static Method>,
    ) -> Result<(Self, State), Reason> {
        let build = || {
            let mut loader = Loader::new(class_path)?;
            let strings = Strings::new(&mut loader)?;
            let launcher = bottom(&mut loader)?;
            let state = State::new(Stack::new(launcher, launcher.body()?));
            let machine = Self {
                state: state.clone(),
                loader,
                strings,
                merger: Default::default(),
                properties,
                oracle,
                probe: None,
                checking: None,
                coverage: None,
                choices: Default::default(),
                stops_at_junctions: false,
                fuel: 0,
                forfeited: 0,
                forks: Vec::new(),
                gaps: Vec::new(),
                instructions: 0,
                work: 0,
                overflows: 0,
                assumptions: Vec::new(),
                arrivals_of_paths: Default::default(),
                arrivals_of_proof: Default::default(),
            };
            Ok((machine, state))
        };
        build().map_err(launch_failure)
    }
}

pub(crate) fn launch_failure(stop: Stop) -> Reason {
    match &stop {
        Stop::Event(event) if let Event::Stuck(reason) = &**event => Reason::new(ReasonCode::NoTrace, &reason.message),
        other => Reason::new(ReasonCode::InternalError, format!("the launch stopped with {other:?}")),
    }
}

impl Assembler {
    pub(crate) fn boot_and_initialize(&mut self, class: &str) {
        self.call_static(LIFECYCLE, "boot", "()V");
        self.constant(Constant::Class(class.into())).call_static(VM, "initialize", "(Ljava/lang/Class;)V");
    }

    /// Ends the main thread. What the code so far throws goes to the method `handler` of `Lifecycle` first.
    pub(crate) fn end_main(&mut self, handler: &str) {
        let program = 0..self.here();
        let returned = self.jump(Instruction::Goto);
        self.catch_all(program);
        self.call_static(LIFECYCLE, handler, "(Ljava/lang/Throwable;)V");
        self.land(returned);
        self.call_static(LIFECYCLE, "endMain", "()V");
    }
}

fn main_method(loader: &Loader, class: &'static Class) -> Step<&'static Method> {
    let is_flexible = loader.class_path.jdk().feature_version() >= FLEXIBLE_MAIN_RELEASE;
    let found = |descriptor| class.look_up_method("main", descriptor);
    let main = if is_flexible {
        [WITH_ARGUMENTS, "()V"].into_iter().filter_map(found).find(|method| !method.has(Access::PRIVATE))
    } else {
        found(WITH_ARGUMENTS).filter(|method| method.has(Access::PUBLIC) && method.has(Access::STATIC))
    };
    main.ok_or_else(|| Stop::stuck(ReasonCode::NoTrace, format!("Main method not found in class {class}")))
}

/// The method at the bottom of every stack.
fn launcher(loader: &mut Loader, main_class: &str) -> Step<&'static Method> {
    let class = loader.load(main_class)?;
    let main = main_method(loader, class)?;
    let mut code = Assembler::new(0);
    code.boot_and_initialize(&class.name);
    if !main.has(Access::STATIC) {
        code.on_class(Instruction::New, main_class).emit(Instruction::Dup);
        code.call(Instruction::InvokeSpecial, main_class, "<init>", "()V");
    }
    if &*main.info.descriptor == WITH_ARGUMENTS {
        code.emit(Instruction::Int(0));
        code.on_class(|class| Instruction::NewArray { class, dimensions: 1 }, "[Ljava/lang/String;");
    }
    code.call_static(VM, "enterMain", "()V");
    let invoke = if main.has(Access::STATIC) { Instruction::InvokeStatic } else { Instruction::InvokeVirtual };
    code.call(invoke, main_class, "main", &main.info.descriptor);
    code.end_main("uncaught");
    loader.define_function(LIFECYCLE, "()V", code.finish(None))
}
