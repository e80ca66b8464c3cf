//! A call as Java 8 source. Types are raw, and each argument has the type that selects the same overload.

mod assertions;
mod imports;

pub use imports::Imports;

use crate::{Call, Expr, Literal, Member, MemberKind, Step};
use beanproof_classes::{FieldType, Name};
use beanproof_lang::{JavaValue, Primitive};
use std::collections::BTreeSet;

const RESERVED: &str = "abstract assert boolean break byte case catch char class const continue default do double else \
    enum extends false final finally float for goto if implements import instanceof int interface long native new null \
    package private protected public return short static strictfp super switch synchronized this throw throws transient \
    true try void volatile while _ com io java javax net org result";

/// Statements, as they are gathered for one call.
pub struct Snippet<'a> {
    imports: &'a mut Imports,
    pub statements: Vec<String>,
    variables: Vec<String>,
    /// The target's arguments, where they have a variable.
    arguments: Vec<Option<String>>,
    /// `Exception` or `Throwable`, if the statements need a `throws` clause.
    pub throws: Option<Name>,
    /// The methods that it calls by their simple names: JUnit's assertions, and `fake`.
    pub helpers: BTreeSet<&'static str>,
}

impl Call {
    /// Statements that make the call, on one line and with qualified names.
    pub fn java(&self) -> String {
        self.java_with(&mut Imports::qualifying())
    }

    /// The same with simple names, for people.
    pub fn short_java(&self) -> String {
        self.java_with(&mut Imports::new("", []))
    }

    fn java_with(&self, imports: &mut Imports) -> String {
        let mut snippet = Snippet::new(imports);
        snippet.make(self);
        snippet.statements.join(" ")
    }

    /// One expression for the value of an argument.
    pub fn argument_java(&self, index: usize) -> String {
        let mut imports = Imports::qualifying();
        let mut snippet = Snippet::new(&mut imports);
        let value = snippet.expression(self.resolved(index));
        if snippet.statements.is_empty() {
            return value;
        }
        let own_type = snippet.imports.type_name(&self.target.member.argument_types()[index]);
        let throws = snippet.throws.map(|thrown| format!(" throws {thrown}")).unwrap_or_default();
        format!(
            "new Object() {{ {own_type} make(){throws} {{ {} return {value}; }} }}.make()",
            snippet.statements.join(" ")
        )
    }

    fn resolved(&self, index: usize) -> &Expr {
        match &self.target.arguments[index] {
            Expr::Earlier(earlier) => self.resolved(*earlier),
            other => other,
        }
    }
}

impl<'a> Snippet<'a> {
    pub fn new(imports: &'a mut Imports) -> Self {
        let (statements, variables, arguments, helpers) = Default::default();
        Self { imports, statements, variables, arguments, throws: None, helpers }
    }

    /// Adds the statements that make the call.
    pub fn make(&mut self, call: &Call) {
        let call = self.prepare(call, |_| false);
        self.statements.push(format!("{call};"));
    }

    /// Adds the statements that come before the call, and gives its expression. The arguments that are `watched` get
    /// variables.
    fn prepare(&mut self, call: &Call, is_watched: impl Fn(usize) -> bool) -> String {
        call.prelude.iter().for_each(|step| self.statement(step, None));
        let Step { member, arguments } = &call.target;
        let mut texts = Vec::new();
        for (index, (argument, wanted)) in arguments.iter().zip(member.argument_types()).enumerate() {
            let is_receiver = index == 0 && member.has_receiver();
            let has_variable = is_receiver || is_watched(index) || arguments.contains(&Expr::Earlier(index));
            let variable =
                has_variable.then(|| self.variable(argument, &wanted, (!is_receiver).then_some(&*call.names[index])));
            texts.push(variable.clone().unwrap_or_else(|| self.argument(argument, &wanted, member)));
            self.arguments.push(variable);
        }
        self.usage(member, texts)
    }

    fn statement(&mut self, step: &Step<Expr>, receiver: Option<&str>) {
        let arguments = step.arguments.iter().zip(step.member.parameters());
        let texts = arguments.map(|(argument, wanted)| self.argument(argument, &wanted, &step.member));
        let texts = receiver.map(str::to_owned).into_iter().chain(texts).collect();
        let usage = self.usage(&step.member, texts);
        self.statements.push(format!("{usage};"));
    }

    fn usage(&mut self, member: &Member, mut arguments: Vec<String>) -> String {
        // "Throwable" sorts after "Exception".
        self.throws = self.throws.take().max(member.throws.clone());
        let has_owner = member.has_receiver() || member.is_inner;
        let owner = if has_owner { arguments.remove(0) } else { self.imports.class_name(&member.class) };
        let cast =
            member.cast.as_ref().map(|class| format!("({}) ", self.imports.class_name(class))).unwrap_or_default();
        let (name, arguments) = (&member.name, arguments.join(", "));
        match member.kind {
            MemberKind::Constructor if member.is_inner => {
                format!("({owner}).new {}({arguments})", member.class.rsplit('$').next().unwrap_or_default())
            }
            MemberKind::Constructor => format!("new {owner}({arguments})"),
            MemberKind::Static | MemberKind::Instance => format!("{cast}{owner}.{name}({arguments})"),
            MemberKind::GetStatic => format!("{owner}.{name}"),
            MemberKind::PutField | MemberKind::PutStatic => format!("{owner}.{name} = {arguments}"),
        }
    }

    /// A variable of the type `declared` that holds `value`.
    fn variable(&mut self, value: &Expr, declared: &FieldType, name: Option<&str>) -> String {
        if let Expr::Prepared { class, object, steps } = value
            && *declared == FieldType::Reference(class.clone())
        {
            let variable = self.variable(object, declared, name);
            steps.iter().for_each(|step| self.statement(step, Some(&variable)));
            return variable;
        }
        let (value, declared) = (self.expression(value), self.imports.type_name(declared));
        let simple = declared.rsplit('.').next().unwrap_or_default().replace("[]", "s");
        let variable = self.fresh_name(name.unwrap_or(&simple));
        self.statements.push(format!("{declared} {variable} = {value};"));
        variable
    }

    fn fresh_name(&mut self, wish: &str) -> String {
        // The names in a class file may hold any character.
        let mut stem: String =
            wish.chars().filter(char::is_ascii_alphanumeric).skip_while(char::is_ascii_digit).collect();
        stem = if stem.is_empty() { "value".into() } else { stem[..1].to_lowercase() + &stem[1..] };
        let is_free =
            |name: &String| !self.variables.contains(name) && !RESERVED.split_whitespace().any(|word| word == name);
        let name = [stem.clone()].into_iter().chain((1..).map(|number| format!("{stem}{number}"))).find(is_free);
        self.variables.push_mut(name.unwrap_or(stem)).clone()
    }

    fn argument(&mut self, value: &Expr, wanted: &FieldType, member: &Member) -> String {
        let text = self.expression(value);
        let is_generic_call = matches!(value, Expr::Invoke(step) if step.member.is_generic && step.member.kind != MemberKind::Constructor);
        let needs_cast = match value {
            Expr::Null => member.is_overloaded || wanted.descriptor().starts_with('['),
            // A raw type keeps inference from finding fault with the types that the plan chose.
            _ if is_generic_call && member.is_generic => {
                !text.contains("Arrays.asList(") && !text.starts_with("Optional.")
            }
            Expr::Class(_) => member.is_generic,
            _ => member.is_overloaded && value.static_type().as_ref() != Some(wanted),
        };
        let is_list = matches!(value, Expr::Invoke(step) if is_as_list(&step.member));
        if needs_cast && !is_list { format!("({}) {text}", self.imports.type_name(wanted)) } else { text }
    }

    fn expression(&mut self, value: &Expr) -> String {
        match value {
            Expr::Literal(Literal(value)) => value.java_expression(),
            Expr::Null => "null".into(),
            Expr::Class(class) => format!("{}.class", self.imports.type_name(&FieldType::Reference(class.clone()))),
            Expr::Earlier(index) => self.arguments.get(*index).cloned().flatten().unwrap_or_default(),
            Expr::Array { component, elements } => self.array(component, elements),
            Expr::Invoke(step) => self.invocation(step),
            Expr::Prepared { class, .. } => self.variable(value, &FieldType::Reference(class.clone()), None),
            Expr::Lambda { method, result } => {
                let body = match (result.as_deref(), method.result()) {
                    (Some(literal @ Expr::Literal(_)), _) => self.expression(literal),
                    (Some(value), Some(declared)) => {
                        self.variable(value, &value.static_type().unwrap_or(declared), None)
                    }
                    _ => "{}".into(),
                };
                let parameters: Vec<_> = method.parameters().iter().map(|_| self.fresh_name("unused")).collect();
                format!("({}) ({}) -> {body}", self.imports.class_name(&method.class), parameters.join(", "))
            }
            Expr::Fake { interface, answers } => {
                self.helpers.insert("fake");
                let answers = answers.iter().map(|(question, Literal(answer))| {
                    let question = JavaValue::String(question.encode_utf16().collect());
                    format!(", {}, {}", question.java_expression(), answer.java_expression())
                });
                format!("fake({}.class{})", self.imports.class_name(interface), answers.collect::<String>())
            }
        }
    }

    fn invocation(&mut self, Step { member, arguments }: &Step<Expr>) -> String {
        // A lone null or array would be taken for the array of all arguments.
        if let [Expr::Array { elements, .. }] = &arguments[..]
            && is_as_list(member)
            && !matches!(elements[..], [Expr::Null | Expr::Array { .. }])
        {
            let elements = elements.iter().map(|element| self.element(element)).collect();
            return self.usage(member, elements);
        }
        let texts = arguments.iter().zip(member.argument_types()).enumerate().map(|(index, (argument, wanted))| {
            if index == 0 && member.has_receiver() {
                self.variable(argument, &wanted, None)
            } else {
                self.argument(argument, &wanted, member)
            }
        });
        let texts = texts.collect();
        self.usage(member, texts)
    }

    /// Where nothing but a reference fits, the compiler boxes.
    fn element(&mut self, value: &Expr) -> String {
        match value {
            Expr::Invoke(Step { member, arguments })
                if let [literal @ Expr::Literal(Literal(value))] = &arguments[..]
                    && &*member.name == "valueOf"
                    && value.primitive().map(Primitive::box_class) == Some(&member.class) =>
            {
                self.expression(literal)
            }
            other => self.expression(other),
        }
    }

    fn array(&mut self, component: &str, elements: &[Expr]) -> String {
        let component =
            FieldType::parse(component).map(|component| self.imports.type_name(&component)).unwrap_or_default();
        let texts: Vec<_> = elements.iter().map(|element| self.element(element)).collect();
        let texts: Vec<_> = texts
            .iter()
            .map(|text| match &*component {
                "byte" | "short" => text.trim_start_matches(|letter: char| letter != '-' && !letter.is_ascii_digit()),
                _ => text,
            })
            .collect();
        if texts.len() > 4
            && texts.iter().all(|text| matches!(*text, "0" | "0L" | "0.0" | "0.0f" | "false"))
            && !component.contains(char::is_uppercase)
        {
            return format!("new {component}[{}]", texts.len());
        }
        format!("new {component}[] {{{}}}", texts.join(", "))
    }
}

fn is_as_list(member: &Member) -> bool {
    (&*member.class, &*member.name) == ("java/util/Arrays", "asList")
}
