//! Plans that stand for every call in every state. Only they can give `SAFE`, so each may add calls but lose none.

use super::{names_of, null_of};
use crate::frameworks::{allows_null, is_always_given, is_servlet_interface};
use crate::{Catalog, Class, Entry, Null, Plan, Recipe, Sequence, Step};
use beanproof_classes::{Access, FieldType, Name};
use beanproof_lang::Primitive;
use std::rc::Rc;

/// Whether the class has no identity that a method could depend on, and no parts.
fn is_value(class: &str) -> bool {
    class == super::STRING || Primitive::ALL.iter().any(|primitive| primitive.box_class() == class)
}

fn is_value_type(value: &FieldType) -> bool {
    !matches!(value, FieldType::Reference(class) if !is_value(class))
}

impl Catalog {
    /// The cheaper first. In it even final fields hold anything. In a second, they hold what a constructor put there.
    pub fn general_plans(&self, target: &Entry) -> Vec<Plan> {
        let member = self.member(&target.class, target);
        let types = member.argument_types();
        let nulls = member.has_receiver().then_some(None).into_iter().chain(nulls_of(target));
        let arguments = || types.iter().zip(nulls.clone());
        let first_object = types.iter().position(|argument| !is_value_type(argument));
        let constructed = arguments().enumerate().map(|(at, (argument, null))| match argument {
            FieldType::Reference(class) => self.constructed(class, null, Some(at) == first_object),
            FieldType::Primitive(_) => None,
        });
        let constructed: Vec<_> = constructed.collect();
        let any: Vec<_> = arguments().map(|(argument, null)| self.arbitrary(argument, null)).collect();
        let finer = constructed.iter().any(Option::is_some).then(|| {
            constructed.into_iter().zip(&any).map(|(constructed, any)| constructed.unwrap_or(any.clone())).collect()
        });
        let plan = |arguments| Plan {
            prelude: Sequence::default(),
            target: Step { member: member.clone(), arguments },
            names: names_of(target),
            is_general: true,
            bounds: Default::default(),
            unbuilt: Vec::new(),
        };
        [any].into_iter().chain(finer).map(plan).collect()
    }

    fn arbitrary(&self, value: &FieldType, null: Option<Null>) -> Rc<Recipe> {
        Rc::new(match value {
            FieldType::Primitive(primitive) => Recipe::Primitive(*primitive),
            FieldType::Reference(class) if null == Some(Null::Tried) && is_servlet_interface(self, class) => {
                Recipe::Fake(class.clone())
            }
            FieldType::Reference(class) => Recipe::Arbitrary { class: class.clone(), null, may_be_new: true },
        })
    }

    /// An object that exists, or one from any constructor of any of its classes.
    ///
    /// A constructor may make parts that another argument shares, and later arguments are free to be those parts.
    /// So an object with parts can be constructed only if it comes first.
    fn constructed(&self, class: &Name, null: Option<Null>, may_have_parts: bool) -> Option<Rc<Recipe>> {
        let cases = self.cases_of(class).filter(|cases| !cases.iter().any(|case| case.has(Access::ENUM)))?;
        let classes: Vec<Rc<Class>> = cases.iter().flat_map(|case| self.lineage(case)).collect();
        let finals = classes
            .iter()
            .flat_map(|class| &class.file.fields)
            .filter(|field| field.access.has(Access::FINAL) && !field.access.has(Access::STATIC));
        let finals: Vec<_> = finals.map(|field| FieldType::parse(&field.descriptor)).collect::<Option<_>>()?;
        if finals.is_empty() || !may_have_parts && !finals.iter().all(is_value_type) {
            return None;
        }
        let constructors = cases.iter().flat_map(|case| case.methods()).filter(Entry::is_constructor);
        let made = constructors.map(|constructor| {
            let member = self.member(&constructor.class, &constructor);
            let parameters = member.parameters().into_iter().zip(nulls_of(&constructor));
            let arguments = parameters.map(|(parameter, null)| self.arbitrary(&parameter, null)).collect();
            Recipe::Exposed(Recipe::Invoke(Step { member, arguments }).into())
        });
        let ways: Vec<_> =
            made.chain([Recipe::Arbitrary { class: class.clone(), null, may_be_new: false }]).map(Rc::new).collect();
        (ways.len() <= i8::MAX as usize).then(|| Recipe::OneOf(ways).into())
    }
}

/// `None` for a parameter that is never null.
fn nulls_of(method: &Entry) -> impl Iterator<Item = Option<Null>> + Clone {
    let parameters = method.remarks().parameters.iter();
    parameters.map(|annotations| (!is_always_given(annotations)).then(|| null_of(allows_null(annotations, false))))
}
