//! From the inputs of an execution to the call that they pick from a plan.

use crate::{Call, Expr, Literal, Plan, Recipe, Sequence, Step};
use beanproof_classes::{FieldType, Name};
use beanproof_contract::Input;
use beanproof_lang::{JavaValue, Primitive};
use std::rc::Rc;

/// A longer array literal may not fit into a Java method.
pub const LONGEST_ARRAY: usize = 2_048;
/// Likewise for a string.
pub const LONGEST_TEXT: i32 = 100_000;
/// How the source of an input starts if a fake gave it, and if it said whether the fake gives null.
pub const ANSWER: &str = "the answer to ";
pub const HAS_ANSWER: &str = "whether there is an answer to ";

struct Decoder {
    drawn: std::vec::IntoIter<JavaValue>,
    answers: Vec<(String, Literal)>,
    fakes: Vec<Name>,
}

impl Plan {
    /// The call, and the inputs that the program took for itself. `None` if an array is too long to write down.
    pub fn decode(&self, inputs: Vec<Input>) -> Option<(Call, Vec<Input>)> {
        let (mut drawn, mut answers, mut own) = (Vec::new(), Vec::new(), Vec::new());
        for input in inputs {
            match input.source.as_deref() {
                None if input.location.is_none() => drawn.push(input.value),
                Some(source) if source.starts_with(HAS_ANSWER) => {}
                Some(source) if let Some(question) = source.strip_prefix(ANSWER) => {
                    answers.push((question.to_owned(), Literal(input.value)))
                }
                _ => own.push(input),
            }
        }
        let fakes = self.target.arguments.iter().filter_map(|argument| match &**argument {
            Recipe::Fake(interface) => Some(interface.clone()),
            _ => None,
        });
        let mut decoder = Decoder { drawn: drawn.into_iter(), answers, fakes: fakes.collect() };
        let (prelude, target) = (decoder.sequence(&self.prelude)?, decoder.step(&self.target)?);
        Some((Call { prelude, target, names: self.names.clone(), skips_a_method: false }, own))
    }
}

impl Decoder {
    fn choice(&mut self) -> Option<usize> {
        if let JavaValue::Byte(choice) = self.drawn.next()? { usize::try_from(choice).ok() } else { None }
    }

    fn all(&mut self, recipes: &[Rc<Recipe>]) -> Option<Vec<Expr>> {
        recipes.iter().map(|recipe| self.value(recipe)).collect()
    }

    fn step(&mut self, step: &Step<Rc<Recipe>>) -> Option<Step<Expr>> {
        Some(Step { member: step.member.clone(), arguments: self.all(&step.arguments)? })
    }

    fn sequence(&mut self, sequence: &Sequence) -> Option<Vec<Step<Expr>>> {
        let mut steps: Vec<_> = sequence.always.iter().map(|step| self.step(step)).collect::<Option<_>>()?;
        for _ in 0..sequence.most {
            let Some(chosen) = self.choice()?.checked_sub(1) else { break };
            steps.push(self.step(sequence.steps.get(chosen)?)?);
        }
        Some(steps)
    }

    fn value(&mut self, recipe: &Recipe) -> Option<Expr> {
        Some(match recipe {
            Recipe::Primitive(_) | Recipe::Text => Expr::literal(self.drawn.next()?),
            Recipe::Primitives(element) => {
                let elements: Vec<_> = match (self.drawn.next()?, element) {
                    (JavaValue::String(units), Primitive::Char) => units.into_iter().map(JavaValue::Char).collect(),
                    (JavaValue::String(units), _) => units.iter().map(|&unit| JavaValue::Byte(unit as i8)).collect(),
                    (JavaValue::Int(length), _) => self.drawn.by_ref().take(length as usize).collect(),
                    _ => return None,
                };
                let elements = Some(elements).filter(|elements| elements.len() <= LONGEST_ARRAY)?;
                let component = element.descriptor().to_string().into();
                Expr::Array { component, elements: elements.into_iter().map(Expr::literal).collect() }
            }
            Recipe::Null(_) => Expr::Null,
            Recipe::Class(name) => Expr::Class(name.clone()),
            Recipe::Earlier(argument) => Expr::Earlier(*argument),
            Recipe::OneOf(alternatives) => {
                let chosen = alternatives.get(self.choice()?)?;
                self.value(chosen)?
            }
            Recipe::Array { component, elements } => {
                let component = FieldType::Reference(component.clone()).descriptor().into();
                Expr::Array { component, elements: self.all(elements)? }
            }
            Recipe::Invoke(step) => Expr::Invoke(self.step(step)?),
            Recipe::Prepared { class, object, sequence } => match (self.value(object)?, self.sequence(sequence)?) {
                (object, steps) if steps.is_empty() => object,
                (object, steps) => Expr::Prepared { class: class.clone(), object: object.into(), steps },
            },
            Recipe::Lambda { method, result } => {
                let result = if let Some(result) = result { Some(self.value(result)?.into()) } else { None };
                Expr::Lambda { method: method.clone(), result }
            }
            Recipe::Fake(interface) => {
                let is_about = |question: &str, fake: &str| question.split('.').next() == fake.rsplit('/').next();
                let is_for_another =
                    |question: &str| self.fakes.iter().any(|fake| fake != interface && is_about(question, fake));
                let answers = self.answers.iter().filter(|(question, _)| !is_for_another(question)).cloned().collect();
                Expr::Fake { interface: interface.clone(), answers }
            }
            Recipe::Arbitrary { .. } | Recipe::Exposed(_) => return None,
        })
    }
}
