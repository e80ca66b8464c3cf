//! JUnit 5 assertions that a call does again what a real JVM saw it do.

use super::Snippet;
use crate::{Call, Expr, Literal, Observed, Seen};
use beanproof_classes::FieldType;
use beanproof_lang::JavaValue;

impl Snippet<'_> {
    /// Adds the statements that make the call and assert what was `observed`.
    pub fn expect(&mut self, call: &Call, observed: &Observed) {
        let member = &call.target.member;
        match (observed, member.result()) {
            (Observed::Threw(exception), _) => {
                let (made, exception) = (self.prepare_lambda(call), self.imports.class_name(exception));
                self.assert("assertThrows", format!("{exception}.class, () -> {made}"));
            }
            (Observed::Returned(result, _), Some(declared)) => {
                let mut made = self.prepare(call, |_| false);
                // An inferred type could make the choice among JUnit's overloads ambiguous.
                if member.is_generic && declared.primitive().is_none() {
                    self.statements.push(format!("Object result = {made};"));
                    made = "result".into();
                    return self.expect_value(&made, &FieldType::Reference("java/lang/Object".into()), result);
                }
                self.expect_value(&made, &declared, result);
            }
            (Observed::Returned(_, arguments), None) => {
                let is_watched = |index: usize| {
                    !matches!(
                        call.target.arguments[index],
                        Expr::Literal(_) | Expr::Null | Expr::Earlier(_) | Expr::Fake { .. }
                    ) && matches!(arguments[index], Seen::Value(Expr::Array { .. }) | Seen::Text(_))
                };
                if !(0..arguments.len()).any(is_watched) {
                    let made = self.prepare_lambda(call);
                    return self.assert("assertDoesNotThrow", format!("() -> {made}"));
                }
                let made = self.prepare(call, is_watched);
                self.statements.push(format!("{made};"));
                for (index, declared) in
                    member.argument_types().iter().enumerate().filter(|(index, _)| is_watched(*index))
                {
                    self.expect_value(&self.arguments[index].clone().unwrap_or_default(), declared, &arguments[index]);
                }
            }
        }
    }

    /// What the call itself throws stays in the lambda.
    fn prepare_lambda(&mut self, call: &Call) -> String {
        let mut quiet = call.clone();
        quiet.target.member.throws = None;
        self.prepare(&quiet, |_| false)
    }

    fn assert(&mut self, assertion: &'static str, arguments: String) {
        self.helpers.insert(assertion);
        self.statements.push(format!("{assertion}({arguments});"));
    }

    fn expect_value(&mut self, actual: &str, declared: &FieldType, seen: &Seen) {
        match seen {
            Seen::Object => self.assert("assertNotNull", actual.into()),
            Seen::Text(text) => self.assert(
                "assertEquals",
                format!("{}, {actual}.toString()", JavaValue::String(text.clone()).java_expression()),
            ),
            Seen::Value(Expr::Null) => self.assert("assertNull", actual.into()),
            Seen::Value(Expr::Literal(Literal(JavaValue::Boolean(holds)))) => {
                self.assert(if *holds { "assertTrue" } else { "assertFalse" }, actual.into())
            }
            Seen::Value(array @ Expr::Array { .. }) => {
                let expected = self.expression(array);
                let cast = array.static_type().filter(|_| !declared.descriptor().starts_with('['));
                let cast = cast.map(|own| format!("({}) ", self.imports.type_name(&own))).unwrap_or_default();
                self.assert("assertArrayEquals", format!("{expected}, {cast}{actual}"));
            }
            Seen::Value(value) => {
                let expected = self.expression(value);
                self.assert("assertEquals", format!("{expected}, {actual}"));
            }
        }
    }
}
