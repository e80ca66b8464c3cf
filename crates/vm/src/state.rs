//! One JVM state. Cloning it is cheap, and a clone pays only for what it later changes.

mod array;
mod heap;
mod history;
mod object;
mod slot;
mod stack;
mod threads;
mod value;

pub use array::{Array, Cells, Overlay};
pub use heap::{Heap, Ref};
pub use history::History;
pub use object::{Contents, Object, Role};
pub use slot::{Slot, Slots};
pub use stack::{Frame, FrameKind, Stack};
pub use threads::Suspended;
pub use value::Value;

use crate::call::Progress;
use crate::machine::Site;
use crate::proof::{Decision, Spread};
use crate::text::{Pool, Text};
use beanproof_calls::LONGEST_ARRAY;
use beanproof_contract::{Input, Location};
use beanproof_lang::{JavaValue, Primitive};
use beanproof_solve::Path;
use beanproof_term::{Model, Term};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Input strings longer than this are not written out for replay.
const LONGEST_REPLAYED_STRING: usize = 1 << 26;

#[derive(Clone)]
pub struct State {
    pub path: Path,
    /// Kept only for states that may be merged.
    pub(crate) trail: Option<History<Decision>>,
    /// Whether the state was merged or generalised, which forgets the literals that an execution has pooled.
    pub(crate) is_generalised: bool,
    /// The slots of each crowd, by the id of its class.
    pub(crate) crowds: Rc<BTreeMap<usize, Vec<Spread>>>,
    /// The members of crowds that this state has met.
    pub(crate) members: Vec<Ref>,
    /// The objects that callers whose frames a summary hides may hold. Each stays alive, under its own reference.
    pub(crate) anchors: Rc<[Ref]>,
    pub(crate) stack: Stack,
    pub(crate) heap: Heap,
    /// The monitors that are held, in the order in which they were entered.
    pub(crate) monitors: Vec<Ref>,
    pub(crate) suspended: Vec<Suspended>,
    pub(crate) pool: Rc<Pool>,
    /// The pooled strings and cached boxes whose identity hash code the program has seen.
    pub(crate) hashed_shared: Vec<Ref>,
    pub(crate) inputs: History<TakenInput>,
    pub(crate) next_variable: u32,
    pub(crate) entered_main: bool,
    /// Whether the path was known to be feasible at that point.
    pub(crate) entered_with_witness: bool,
    /// What was thrown before `main` was entered.
    pub(crate) startup_failure: Option<Rc<str>>,
    pub(crate) overflow: Overflow,
    /// Whether code of the program's runs after an error that nothing catches: a shutdown hook or a default handler.
    pub(crate) outlives_errors: bool,
    pub(crate) null_in_jdk: Option<Site>,
    pub(crate) is_optional: bool,
    /// The values that the witness gives to the inputs, and how many of them are used up.
    pub(crate) guide: Option<(Rc<[JavaValue]>, usize)>,
    pub(crate) call: Progress,
    pub(crate) approximated_by: Option<Rc<str>>,
    pub(crate) world_choice: Option<Rc<str>>,
}

/// How this execution relates to a stack overflow that the program can see.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overflow {
    /// No handler has been near one.
    Far,
    /// A handler may see one. This execution goes on as if the stack were large enough, and its sibling does not.
    Avoided,
    /// The stack ends at this many bytes.
    Limited { bytes: u32, thrown: bool },
}

#[derive(Clone)]
pub struct TakenInput {
    pub value: InputTerm,
    pub call: Option<Frame>,
    /// What of the outside world it stands for.
    pub source: Option<Rc<str>>,
}

#[derive(Clone)]
pub enum InputTerm {
    Concrete(JavaValue),
    Primitive(Primitive, Term),
    String(Text),
    /// The low byte of each unit.
    Bytes(Text),
    /// It stands for one input for the length, and one for each element.
    Array {
        element: Primitive,
        length: Term,
        cells: Term,
    },
}

impl State {
    pub(crate) fn new(stack: Stack) -> Self {
        Self {
            path: Path::default(),
            trail: None,
            crowds: Rc::default(),
            members: Vec::new(),
            anchors: Rc::default(),
            is_generalised: false,
            stack,
            heap: Heap::default(),
            monitors: Vec::new(),
            suspended: Vec::new(),
            pool: Rc::default(),
            hashed_shared: Vec::new(),
            inputs: History::default(),
            next_variable: 0,
            entered_main: false,
            entered_with_witness: false,
            startup_failure: None,
            overflow: Overflow::Far,
            outlives_errors: false,
            null_in_jdk: None,
            is_optional: false,
            guide: None,
            call: Progress::default(),
            approximated_by: None,
            world_choice: None,
        }
    }

    pub(crate) fn enter_main(&mut self) {
        (self.entered_main, self.entered_with_witness) = (true, self.path.witness().is_some());
    }

    /// Whether this path shows that some execution enters `main`.
    pub fn shows_start(&self) -> bool {
        self.entered_with_witness || self.entered_main && self.path.witness().is_some()
    }

    pub fn entered_main(&self) -> bool {
        self.entered_main
    }

    pub fn startup_failure(&self) -> Option<&str> {
        self.startup_failure.as_deref()
    }

    /// Whether a `StackOverflowError` was thrown in this execution.
    pub fn overflowed(&self) -> bool {
        matches!(self.overflow, Overflow::Limited { thrown: true, .. })
    }

    /// The first method whose result was taken to be arbitrary, so that this state stands for more executions than
    /// are real.
    pub fn approximated_by(&self) -> Option<&str> {
        self.approximated_by.as_deref()
    }

    /// The first choice of the JVM or the world that this execution met.
    pub fn first_world_choice(&self) -> Option<&str> {
        self.world_choice.as_deref()
    }

    /// Where the JDK's own code last met null in this execution.
    pub fn null_in_jdk(&self) -> Option<Site> {
        self.null_in_jdk
    }

    pub fn input_count(&self) -> usize {
        self.inputs.len()
    }

    /// The innermost line of the program's own code.
    pub fn location(&self) -> Option<Location> {
        self.stack.program_frame().map(Frame::location)
    }

    /// The inputs that `model` gives this execution, in call order. `None` if a string or array is too long to write out.
    pub fn inputs(&self, model: &Model) -> Option<Vec<Input>> {
        let mut inputs = Vec::new();
        for input in self.inputs.newest_first() {
            let (location, source) =
                (input.call.as_ref().map(Frame::location), input.source.as_deref().map(str::to_owned));
            let rank_on_line = input.call.as_ref().map_or(0, Frame::rank_on_line);
            for value in input.value.under(model)?.into_iter().rev() {
                inputs.push(Input { value, location: location.clone(), rank_on_line, source: source.clone() });
            }
        }
        inputs.reverse();
        Some(inputs)
    }
}

impl InputTerm {
    fn under(&self, model: &Model) -> Option<Vec<JavaValue>> {
        Some(vec![match *self {
            Self::Concrete(ref value) => value.clone(),
            Self::String(text) => JavaValue::String(text.under(model, LONGEST_REPLAYED_STRING)?),
            Self::Bytes(text) => {
                JavaValue::String(text.under(model, LONGEST_REPLAYED_STRING)?.iter().map(|unit| unit & 0xFF).collect())
            }
            Self::Primitive(primitive, term) => model.eval(term).to_value(primitive),
            Self::Array { element, length, cells } => {
                let length =
                    usize::try_from(model.eval(length).bits()).ok().filter(|&length| length <= LONGEST_ARRAY)?;
                let cells = model.eval_sequence(cells, length).into_iter().map(|cell| cell.to_value(element));
                return Some([JavaValue::Int(length as i32)].into_iter().chain(cells).collect());
            }
        }])
    }

    pub fn text(&self) -> Text {
        match self {
            Self::String(text) => *text,
            Self::Concrete(JavaValue::String(units)) => Text::of_units(units),
            _ => Text::of(""),
        }
    }

    /// A string as an array of `char` or `byte`, and the input that shows its elements.
    pub fn into_array(mut self, element: Primitive) -> (Array, Self) {
        let is_bytes = element == Primitive::Byte;
        if let Self::Concrete(JavaValue::String(units)) = &mut self {
            units.iter_mut().filter(|_| is_bytes).for_each(|unit| *unit &= 0xFF);
            let cells = units.iter().map(|&unit| Value::Int(if is_bytes { (unit as i8).into() } else { unit.into() }));
            return (Array::of_values(Some(element), cells.collect()), self);
        }
        let text = self.text();
        let cells = if is_bytes { Term::tabulate(element, |at| text.at(at).convert(element)) } else { text.units };
        (Array::of_sequence(element, text.length.into(), cells), if is_bytes { Self::Bytes(text) } else { self })
    }
}
