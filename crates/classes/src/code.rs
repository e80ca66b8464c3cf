//! A decoded method body. Jump targets are instruction indices, and operands index the body's own tables.

use crate::Name;
use beanproof_lang::{Arith, Primitive};

/// An index into [`Code::instructions`].
pub type Pc = u32;

#[derive(Debug, Default)]
pub struct Code {
    pub max_stack: u16,
    pub max_locals: u16,
    pub instructions: Vec<Instruction>,
    /// In the order in which they are tried.
    pub handlers: Vec<Handler>,
    /// The source line of each instruction. Empty without line numbers.
    pub lines: Vec<u16>,
    pub classes: Vec<Name>,
    pub fields: Vec<MemberRef>,
    pub methods: Vec<MemberRef>,
    pub constants: Vec<Constant>,
    pub call_sites: Vec<CallSite>,
    pub switches: Vec<Switch>,
}

impl Code {
    /// The source line of an instruction, or 0 without line numbers.
    pub fn line(&self, pc: Pc) -> u32 {
        self.lines.get(pc as usize).map_or(0, |&line| line.into())
    }
}

/// A `long` or `double` takes two slots, as in the JVM specification.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instruction {
    Nop,
    Null,
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// Pushes an entry of [`Code::constants`] that is not a number.
    Constant(u16),
    Load(u16),
    LoadWide(u16),
    Store(u16),
    StoreWide(u16),
    Increment(u16, i16),
    /// `None` is an array of references. `Byte` also stands for `boolean`.
    ArrayLoad(Option<Primitive>),
    ArrayStore(Option<Primitive>),
    ArrayLength,
    Pop,
    Pop2,
    Dup,
    DupX1,
    DupX2,
    Dup2,
    Dup2X1,
    Dup2X2,
    Swap,
    /// On `int`, `long`, `float` or `double`.
    Arith(Primitive, Arith),
    Negate(Primitive),
    Convert {
        from: Primitive,
        to: Primitive,
    },
    /// `lcmp`, `fcmp<op>` or `dcmp<op>`, with the result for a NaN operand.
    Compare {
        operands: Primitive,
        unordered: i8,
    },
    /// Compares an `int` with zero.
    If(Condition, Pc),
    IfCompare(Condition, Pc),
    IfSame(Pc),
    IfNotSame(Pc),
    IfNull(Pc),
    IfNonNull(Pc),
    Goto(Pc),
    Jsr(Pc),
    Ret(u16),
    Switch(u16),
    /// Returns a value of this many slots.
    Return(u8),
    GetStatic(u16),
    PutStatic(u16),
    GetField(u16),
    PutField(u16),
    InvokeVirtual(u16),
    InvokeSpecial(u16),
    InvokeStatic(u16),
    InvokeInterface(u16),
    InvokeDynamic(u16),
    New(u16),
    /// The `new AssertionError` of an `assert` statement: to reach it is to fail the assertion.
    NewAssertionError(u16),
    /// The operand names the array class itself (`[I`), not its component.
    NewArray {
        class: u16,
        dimensions: u8,
    },
    Throw,
    CheckCast(u16),
    InstanceOf(u16),
    MonitorEnter,
    MonitorExit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    // A bit each for less, equal and greater, so that testing one takes no branch.
    Eq = 0b010,
    Ne = 0b101,
    Lt = 0b001,
    Ge = 0b110,
    Gt = 0b100,
    Le = 0b011,
}

impl Condition {
    #[inline(always)]
    pub fn holds(self, left: i32, right: i32) -> bool {
        self as u8 >> (left.cmp(&right) as i8 + 1) & 1 == 1
    }
}

#[derive(Clone, Debug)]
pub struct Handler {
    pub covers: std::ops::Range<Pc>,
    pub target: Pc,
    /// An index into [`Code::classes`]. `None` catches everything.
    pub catches: Option<u16>,
}

#[derive(Clone, Debug)]
pub struct Switch {
    /// Sorted by key, without the keys that go to `default`.
    pub cases: Vec<(i32, Pc)>,
    pub default: Pc,
}

#[derive(Clone, Debug)]
pub struct MemberRef {
    pub class: Name,
    pub name: Name,
    pub descriptor: Name,
    /// Whether the constant is an `InterfaceMethodref`.
    pub on_interface: bool,
}

#[derive(Clone, Debug)]
pub enum Constant {
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// UTF-16 units.
    String(Box<[u16]>),
    Class(Name),
    MethodType(Name),
    MethodHandle(MethodHandle),
    Dynamic(Box<CallSite>),
}

#[derive(Clone, Debug)]
pub struct MethodHandle {
    pub kind: HandleKind,
    pub member: MemberRef,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandleKind {
    GetField,
    GetStatic,
    PutField,
    PutStatic,
    InvokeVirtual,
    InvokeStatic,
    InvokeSpecial,
    NewInvokeSpecial,
    InvokeInterface,
}

/// An `invokedynamic` instruction or a dynamic constant.
#[derive(Clone, Debug)]
pub struct CallSite {
    pub bootstrap: MethodHandle,
    pub arguments: Vec<Constant>,
    pub name: Name,
    pub descriptor: Name,
}
