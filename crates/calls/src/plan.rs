//! Plans the calls that a caller could really make. Every recipe here uses only what the caller's source can name.

mod general;
mod generics;
mod jdk;
mod objects;

use crate::effects::Effects;
use crate::frameworks::{self, is_servlet_interface};
use crate::{Catalog, Class, Entry, LONGEST_ARRAY, Member, MemberKind, Null, Plan, Recipe, Sequence, Step};
use beanproof_classes::{Access, FieldInfo, FieldType, MethodType, Name, Origin, Type};
use generics::Bindings;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::rc::Rc;

const STRING: &str = "java/lang/String";
/// A value's depth is how many containers and constructors lie between it and the call.
const DEEPEST: u8 = 3;

/// Where a value goes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    depth: u8,
    allows_null_parts: bool,
}

impl Place {
    const ARGUMENT: Self = Self { depth: 0, allows_null_parts: false };

    fn inside(self) -> Self {
        Self { depth: self.depth + 1, allows_null_parts: false }
    }
}

struct Planner<'a> {
    catalog: &'a Catalog,
    /// That of the target, where a test of it lives.
    package: &'a str,
    target: &'a Entry,
    effects: Effects,
    bounds: BTreeSet<String>,
    known: FxHashMap<(Type, Place), Option<Rc<Recipe>>>,
}

fn null_of(is_allowed: bool) -> Null {
    if is_allowed { Null::Allowed } else { Null::Tried }
}

/// As users know it.
fn simple_name(class: &str) -> &str {
    class.rsplit(['/', '$']).next().unwrap_or(class)
}

impl Catalog {
    /// `None` if the method needs a receiver, and there is no way to make one.
    pub fn plan(&self, target: &Entry) -> Option<Plan> {
        let (bounds, known) = Default::default();
        let effects = Effects::of(self, target);
        let mut planner = Planner { catalog: self, package: target.class.package(), target, effects, bounds, known };
        let (member, names) = (self.member(&target.class, target), names_of(target));
        let mut bindings = Bindings::default();
        let own_type = bindings.declare_class(&target.class);
        let (mut arguments, mut unbuilt) = (Vec::new(), Vec::new());
        if member.has_receiver() {
            arguments.push(planner.value(&own_type, Place::ARGUMENT)?);
        }
        let erased = member.argument_types();
        for (parameter, annotations) in bindings.parameters(self, target).iter().zip(&target.remarks().parameters) {
            let at = arguments.len();
            let place = Place { allows_null_parts: frameworks::allows_null(annotations, true), ..Place::ARGUMENT };
            let value = planner.value(parameter, place);
            if value.is_none() {
                unbuilt.push(format!("the parameter {} of type {parameter}", names[at]));
            }
            let is_given = matches!(value.as_deref(), Some(Recipe::Fake(_) | Recipe::Primitive(_)))
                || value.is_some() && frameworks::is_always_given(annotations);
            let null = (!is_given).then(|| Recipe::Null(null_of(frameworks::allows_null(annotations, false))));
            let earlier = (0..at).filter(|&earlier| !is_given && planner.may_be_same(&erased[earlier], &erased[at]));
            let others = null.into_iter().chain(earlier.map(Recipe::Earlier)).map(Rc::new);
            arguments.push(Recipe::one_of(value.into_iter().chain(others))?);
        }
        let prelude = planner.prelude();
        let target = Step { member, arguments };
        Some(Plan { prelude, target, names, is_general: false, bounds: planner.bounds, unbuilt })
    }
}

fn field_member(kind: MemberKind, class: &Name, field: &FieldInfo) -> Member {
    Member::plain(kind, class.clone(), field.name.clone(), field.descriptor.clone())
}

fn names_of(method: &Entry) -> Vec<String> {
    let mut slot = usize::from(!method.has(Access::STATIC));
    let mut names = Vec::from_iter((slot == 1 && !method.is_constructor()).then(|| "this".to_owned()));
    for (index, parameter) in method.parameters().iter().enumerate() {
        names.push(method.remarks().parameter_name(slot).map_or(format!("arg{index}"), ToString::to_string));
        slot += parameter.slots();
    }
    names
}

impl Planner<'_> {
    /// Whether it can matter that an argument is the same object as an earlier one.
    fn may_be_same(&self, earlier: &FieldType, later: &FieldType) -> bool {
        let (FieldType::Reference(earlier), FieldType::Reference(later)) = (earlier, later) else { return false };
        let is_mutable =
            earlier.starts_with('[') || self.catalog.is_input(earlier) || earlier.starts_with("java/util/");
        (is_mutable || self.effects.compares_references && &**earlier != STRING)
            && self.catalog.is_subtype(earlier, later)
    }

    /// The values of a type other than null.
    fn value(&mut self, wanted: &Type, place: Place) -> Option<Rc<Recipe>> {
        if let Some(known) = self.known.get(&(wanted.clone(), place)) {
            return known.clone();
        }
        let recipe = match wanted {
            Type::Primitive(primitive) => Some(Recipe::Primitive(*primitive).into()),
            Type::Array(component) => match **component {
                Type::Primitive(element) => {
                    self.bounds.insert(format!("arrays of primitives with up to {LONGEST_ARRAY} elements"));
                    Some(Recipe::Primitives(element).into())
                }
                _ => self.array(component, place),
            },
            Type::Class(name, _) if is_servlet_interface(self.catalog, name) => {
                (place.depth == 0).then(|| Recipe::Fake(name.clone()).into())
            }
            Type::Class(name, arguments) => self.object(name, arguments, place),
            Type::Variable(_) => None,
        };
        self.known.insert((wanted.clone(), place), recipe.clone());
        recipe
    }

    /// What a container at `place` may hold. A type that cannot be built leaves null.
    fn part(&mut self, wanted: &Type, place: Place) -> Option<Rc<Recipe>> {
        self.or_null(wanted, place.inside(), place.allows_null_parts)
    }

    fn or_null(&mut self, wanted: &Type, place: Place, is_allowed: bool) -> Option<Rc<Recipe>> {
        let null = (!matches!(wanted, Type::Primitive(_))).then(|| Recipe::Null(null_of(is_allowed)).into());
        Recipe::one_of(self.value(wanted, place).into_iter().chain(null))
    }

    /// The numbers of elements that a container at `place` gets.
    fn sizes(&mut self, place: Place) -> Vec<usize> {
        let most = usize::from(DEEPEST.saturating_sub(place.depth).max(1));
        let named = Some(self.effects.largest_size as usize).filter(|&named| place.depth == 0 && named >= most);
        if place.depth == 0 {
            self.bounds.insert(format!("collections and arrays of objects with up to {most} elements"));
        } else {
            self.bounds.insert("inner collections and arrays of objects with one element or a few".into());
        }
        // The usual size comes first, since the search starts there.
        let larger = named.into_iter().flat_map(|named| named.max(most + 1)..=named + 1);
        [1, 0].into_iter().chain(2..=most).chain(larger).collect()
    }

    fn array(&mut self, component: &Type, place: Place) -> Option<Rc<Recipe>> {
        let FieldType::Reference(name) = component.erased() else { return None };
        if !self.can_name(component) {
            return None;
        }
        let element = self.part(component, place)?;
        let of_size = |size| Recipe::Array { component: name.clone(), elements: vec![element.clone(); size] }.into();
        Recipe::one_of(self.sizes(place).into_iter().map(of_size))
    }

    fn can_name(&self, named: &Type) -> bool {
        match named {
            Type::Class(name, _) => self.catalog.class(name).is_some_and(|class| self.can_see(&class)),
            Type::Array(component) => self.can_name(component),
            Type::Primitive(_) | Type::Variable(_) => true,
        }
    }

    fn can_see(&self, class: &Class) -> bool {
        class.is_visible_in(self.package)
            && (class.origin == Origin::Program || self.catalog.class_path.jdk().exports(class.package()))
    }

    /// The arguments for a use of `method` that makes or changes a value at `place`.
    fn arguments(&mut self, method: &Entry, bindings: &Bindings, place: Place) -> Option<Vec<Rc<Recipe>>> {
        let parameters = bindings.clone().parameters(self.catalog, method);
        let erased = MethodType::parse(&method.info().descriptor)?.parameters;
        if !erased.iter().all(|parameter| self.can_name(&parameter.into())) {
            return None;
        }
        let is_of_jdk = method.class.origin == Origin::Jdk;
        let parameters = parameters.iter().zip(&method.remarks().parameters).enumerate();
        let arguments = parameters.map(|(at, (parameter, annotations))| {
            if is_of_jdk || at == 0 && method.is_constructor() && method.class.is_inner() {
                self.value(parameter, place.inside())
            } else {
                self.or_null(parameter, place.inside(), frameworks::allows_null(annotations, false))
            }
        });
        arguments.collect()
    }

    /// Calls that change the static fields which the target reads.
    fn prelude(&mut self) -> Sequence {
        let catalog = self.catalog;
        let owners = self.effects.static_owners.iter().filter(|owner| catalog.is_input(owner));
        let owners: Vec<_> =
            owners.filter_map(|owner| catalog.class(owner)).filter(|owner| self.can_see(owner)).collect();
        let steps = owners.iter().flat_map(|owner| self.changes(owner, &Bindings::default(), true)).collect();
        self.sequence(steps, "calls that change static fields")
    }
}
