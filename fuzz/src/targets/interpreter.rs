//! From class files to the interpreter, with symbolic inputs and with concrete ones.

use super::{JDK, Scratch};
use beanproof_classes::{ClassFile, ClassPath};
use beanproof_contract::Properties;
use beanproof_lang::{JavaValue, MathClass, MathFn, Primitive};
use beanproof_vm::{Event, Machine, Oracle};
use std::sync::Arc;

const MAGIC: &[u8] = b"\xCA\xFE\xBA\xBE";
const FUEL: u32 = 20_000;
const TURNS: usize = 24;

/// Fuzzed code never runs on a real JVM.
struct NoJvm;

impl Oracle for NoJvm {
    fn math(&self, _: MathClass, _: MathFn, _: &[f64]) -> Result<f64, String> {
        Ok(0.5)
    }

    fn is_pooled(&self, _: &[u16]) -> Result<bool, String> {
        Ok(false)
    }

    fn system_property(&self, _: &str) -> Result<Option<String>, String> {
        Err("there is no JVM".into())
    }
}

/// The input is the class files of a program, one after the other.
pub fn run(input: &[u8]) -> Option<()> {
    let starts: Vec<_> = (0..input.len()).filter(|&at| input[at..].starts_with(MAGIC)).chain([input.len()]).collect();
    let files = starts.array_windows().map(|&[start, end]| &input[start..end]);
    let named = files.map(|file| Some((ClassFile::parse(file.to_vec()).ok()?.name, file)));
    let (named, scratch) = (named.collect::<Option<Vec<_>>>()?, Scratch::new());
    for (name, file) in named {
        scratch.write(&format!("{name}.class"), file)?;
    }
    let class_path = ClassPath::new(JDK.clone(), vec![scratch.folder()]).ok()?.with_marks(Vec::new());
    let (mut machine, start) = Machine::launch(Arc::new(class_path), "Main", Properties::Both, Box::new(NoJvm)).ok()?;

    let mut open = vec![start.clone()];
    for _ in 0..TURNS {
        let Some(mut state) = open.pop() else { break };
        if matches!(machine.run(&mut state, FUEL), Event::Paused) {
            open.insert(0, state);
        }
        open.extend(machine.forks.drain(..).map(|fork| fork.state));
    }
    let feed = |primitive: Option<Primitive>| match primitive {
        None => JavaValue::parse("String", "\"a1\""),
        Some(primitive) => ["3", "true", "'a'"].iter().find_map(|text| JavaValue::parse(primitive.keyword(), text)),
    };
    machine.run_trial(&start, Box::new(feed), FUEL);
    Some(())
}
