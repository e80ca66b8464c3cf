//! Calls on their way to `Caller.java`, and what `Observer.java` reports of them.

use crate::wire::{Garbled, Incoming, Outgoing};
use beanproof_calls::{Call, Expr, Literal, Member, MemberKind, Observed, Seen, Step};
use beanproof_classes::FieldType;
use beanproof_lang::{JavaValue, Primitive};

/// The harness sends no deeper arrays, but the program could make it.
const DEEPEST_ARRAY: u8 = 8;

impl Outgoing {
    pub fn call(self, call: &Call) -> Self {
        self.text(&call.target.member.class).list(&call.prelude, Self::step).step(&call.target)
    }

    fn step(self, Step { member, arguments }: &Step<Expr>) -> Self {
        let named = self.byte(member.kind as u8).text(&member.class).text(&member.name).text(&member.descriptor);
        named.list(arguments, Self::expression)
    }

    fn expression(self, value: &Expr) -> Self {
        match value {
            Expr::Literal(Literal(value)) => self.input(value),
            Expr::Null => self.byte(b'n'),
            Expr::Class(class) => self.byte(b'c').text(&FieldType::Reference(class.clone()).descriptor()),
            Expr::Earlier(argument) => self.byte(b'e').count(*argument),
            Expr::Array { component, elements } => self.byte(b'a').text(component).list(elements, Self::expression),
            Expr::Invoke(step) => self.byte(b'i').step(step),
            Expr::Prepared { object, steps, .. } => self.byte(b'p').expression(object).list(steps, Self::step),
            Expr::Lambda { method, result } => {
                self.byte(b'l').text(&method.class).expression(result.as_deref().unwrap_or(&Expr::Null))
            }
            Expr::Fake { interface, answers } => {
                let answer =
                    |message: Self, (question, answer): &(String, Literal)| message.text(question).input(&answer.0);
                self.byte(b'f').text(interface).list(answers, answer)
            }
        }
    }
}

impl Incoming {
    /// `None` if the arguments could not be made.
    pub fn observed(&mut self, call: &Call) -> Result<Option<Observed>, Garbled> {
        let is_primitive = call.target.member.result().is_some_and(|result| result.primitive().is_some());
        Ok(match self.byte()? {
            b'r' => {
                let result = self.seen(is_primitive, 0)?;
                let arguments = call.target.arguments.iter().map(|_| self.seen(false, 0));
                Some(Observed::Returned(result, arguments.collect::<Result<_, _>>()?))
            }
            b't' => Some(Observed::Threw(self.text()?.into())),
            _ => None,
        })
    }

    fn seen(&mut self, is_primitive: bool, depth: u8) -> Result<Seen, Garbled> {
        Ok(Seen::Value(match self.byte()? {
            b'o' => return Ok(Seen::Object),
            b't' => return Ok(Seen::Text(self.units()?)),
            b'n' => Expr::Null,
            b'L' => Expr::literal(JavaValue::String(self.units()?)),
            b'e' => {
                let (class, name) = (self.text()?, self.text()?);
                use_of(MemberKind::GetStatic, &class, &name, format!("L{class};"), Vec::new())
            }
            b'a' if depth < DEEPEST_ARRAY => {
                let component = self.text()?;
                let elements = self.list(|message| match message.seen(component.len() == 1, depth + 1)? {
                    Seen::Value(element) => Ok(element),
                    _ => Err(Garbled),
                })?;
                Expr::Array { component: component.into(), elements }
            }
            letter => {
                let primitive = Primitive::ALL.into_iter().find(|own| own.descriptor() == char::from(letter));
                let primitive = primitive.ok_or(Garbled)?;
                let (number, class) = (Expr::literal(from_bits(primitive, self.long()?)), primitive.box_class());
                let boxing = format!("({})L{class};", primitive.descriptor());
                if is_primitive { number } else { use_of(MemberKind::Static, class, "valueOf", boxing, vec![number]) }
            }
        }))
    }
}

fn use_of(kind: MemberKind, class: &str, name: &str, descriptor: String, arguments: Vec<Expr>) -> Expr {
    let (class, name, descriptor) = (class.into(), name.into(), descriptor.into());
    let member = Member::plain(kind, class, name, descriptor);
    Expr::Invoke(Step { member, arguments })
}

fn from_bits(primitive: Primitive, bits: u64) -> JavaValue {
    match primitive {
        Primitive::Boolean => JavaValue::Boolean(bits != 0),
        Primitive::Byte => JavaValue::Byte(bits as i8),
        Primitive::Char => JavaValue::Char(bits as u16),
        Primitive::Short => JavaValue::Short(bits as i16),
        Primitive::Int => JavaValue::Int(bits as i32),
        Primitive::Long => JavaValue::Long(bits.cast_signed()),
        Primitive::Float => JavaValue::Float(f32::from_bits(bits as u32)),
        Primitive::Double => JavaValue::Double(f64::from_bits(bits)),
    }
}
