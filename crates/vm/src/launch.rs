//! Starting a program, as the `java` launcher does.

use crate::link::{Assembler, Class, Loader, Method};
use crate::machine::{Machine, Oracle};
use crate::state::{Stack, State};
use crate::stop::{Event, Step, Stop};
use crate::text::Strings;
use beanproof_classes::{Access, ClassPath, Constant, Instruction};
use beanproof_contract::{Properties, Reason, ReasonCode};
use std::sync::Arc;

const LIFECYCLE: &str = "beanproof/Lifecycle";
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
        let build = || {
            let mut loader = Loader::new(class_path)?;
            let strings = Strings::new(&mut loader)?;
            let launcher = launcher(&mut loader, main_class)?;
            let state = State::new(Stack::new(launcher, launcher.body()?));
            let machine = Self {
                state: state.clone(),
                loader,
                strings,
                merger: Default::default(),
                properties,
                oracle,
                probe: None,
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
        build().map_err(|stop| match &stop {
            Stop::Event(event) if let Event::Stuck(reason) = &**event => {
                Reason::new(ReasonCode::NoTrace, &reason.message)
            }
            other => Reason::new(ReasonCode::InternalError, format!("the launch stopped with {other:?}")),
        })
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
    code.call_static(LIFECYCLE, "boot", "()V");
    code.constant(Constant::Class(class.name.clone())).call_static(VM, "initialize", "(Ljava/lang/Class;)V");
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
    let program = 0..code.here();
    let returned = code.jump(Instruction::Goto);
    code.catch_all(program);
    code.call_static(LIFECYCLE, "uncaught", "(Ljava/lang/Throwable;)V");
    code.land(returned);
    code.call_static(LIFECYCLE, "endMain", "()V");
    loader.define_function(LIFECYCLE, "()V", code.finish(None))
}
