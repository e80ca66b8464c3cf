//! What a method and its callees seem to do. It only decides which values and calls are worth trying.

use crate::{Catalog, Entry};
use beanproof_classes::{Access, Code, Instruction, Name};
use rustc_hash::FxHashSet;

const MOST_CALLEES: usize = 48;
const LARGEST_SIZE: i32 = 24;
/// How the names of the methods that change a container of the JDK's start. `pu` is for `push` and `put`.
const CHANGES: [&str; 14] = [
    "add",
    "append",
    "clear",
    "compute",
    "delete",
    "increment",
    "insert",
    "merge",
    "offer",
    "poll",
    "pop",
    "pu",
    "remove",
    "set",
];

/// Fields go by their names alone.
#[derive(Default)]
pub struct Effects {
    pub reads: FxHashSet<Name>,
    /// Also the fields that hold an array or container whose content may change.
    pub writes: FxHashSet<Name>,
    /// The classes whose static fields it reads.
    pub static_owners: Vec<Name>,
    /// The classes that it tests objects for, the nearest first.
    pub tested: Vec<Name>,
    pub compares_references: bool,
    pub writes_statics: bool,
    /// The largest small constant that it compares a size with, or uses as an index.
    pub largest_size: i32,
}

impl Entry {
    /// Whether all that it can be there for is to change static fields.
    pub fn is_setter_of_statics(&self, catalog: &Catalog) -> bool {
        self.has(Access::STATIC) && self.result().is_none() && Effects::of(catalog, self).writes_statics
    }
}

impl Effects {
    pub fn of(catalog: &Catalog, method: &Entry) -> Self {
        let (mut effects, mut methods, mut next) = (Self::default(), vec![method.clone()], 0);
        while let Some(method) = methods.get(next).cloned() {
            method.code().into_iter().for_each(|code| effects.add(code));
            for callee in method.callees(catalog) {
                let is_known = |known: &Entry| known.index == callee.index && known.class.name() == callee.class.name();
                if methods.len() < MOST_CALLEES && !methods.iter().any(is_known) {
                    methods.push(callee);
                }
            }
            next += 1;
        }
        effects
    }

    fn add(&mut self, code: &Code) {
        use Instruction as I;
        let called = |instruction: Option<&Instruction>| match instruction {
            Some(I::InvokeVirtual(index) | I::InvokeInterface(index)) => &*code.methods[usize::from(*index)].name,
            _ => "",
        };
        let (mut held, mut changes_content) = (Vec::new(), false);
        for (pc, instruction) in code.instructions.iter().enumerate() {
            match *instruction {
                I::GetField(index) | I::GetStatic(index) => {
                    let field = &code.fields[usize::from(index)];
                    self.reads.insert(field.name.clone());
                    held.extend(field.descriptor.starts_with(['L', '[']).then(|| field.name.clone()));
                    if matches!(instruction, I::GetStatic(_)) && !self.static_owners.contains(&field.class) {
                        self.static_owners.push(field.class.clone());
                    }
                }
                I::PutField(index) | I::PutStatic(index) => {
                    self.writes.insert(code.fields[usize::from(index)].name.clone());
                    self.writes_statics |= matches!(instruction, I::PutStatic(_));
                }
                I::InstanceOf(index) if !self.tested.contains(&code.classes[usize::from(index)]) => {
                    self.tested.push(code.classes[usize::from(index)].clone())
                }
                I::IfSame(_) | I::IfNotSame(_) => self.compares_references = true,
                I::ArrayStore(_) => changes_content = true,
                I::Int(number @ ..=LARGEST_SIZE) => {
                    let (before, after) = (code.instructions.get(pc.wrapping_sub(1)), code.instructions.get(pc + 1));
                    let is_size = before == Some(&I::ArrayLength) || called(before) == "size";
                    if is_size || after == Some(&I::ArrayLoad(None)) || called(after) == "get" {
                        self.largest_size = self.largest_size.max(number);
                    }
                }
                _ => changes_content |= CHANGES.iter().any(|verb| called(Some(instruction)).starts_with(verb)),
            }
        }
        self.writes.extend(held.into_iter().filter(|_| changes_content));
    }
}
