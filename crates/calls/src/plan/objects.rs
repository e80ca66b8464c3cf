//! Objects from their public constants, constructors and factories, and short sequences of calls on them.

use super::generics::{Bindings, generic_type, method_signature};
use super::{DEEPEST, Place, Planner, field_member, simple_name};
use crate::effects::Effects;
use crate::{Class, Entry, MemberKind, Recipe, Sequence, Step, frameworks};
use beanproof_classes::{Access, FieldInfo, FieldType, Instruction, Name, Origin, Type};
use std::rc::Rc;

/// How many ways to make an object are tried, by its depth.
const MOST_MAKERS: [usize; DEEPEST as usize] = [10, 4, 2];
const MOST_CONSTANTS: usize = 3;
const MOST_STEPS: usize = 10;

type Change = Step<Rc<Recipe>>;

fn arity(method: &Entry) -> usize {
    method.parameters().len()
}

fn is_public(method: &Entry) -> bool {
    method.has(Access::PUBLIC) && !method.has(Access::SYNTHETIC)
}

fn holds_empty_array(owner: &Rc<Class>, field: &FieldInfo) -> bool {
    let initializer = owner.methods().find(|method| &*method.info().name == "<clinit>");
    initializer.as_ref().and_then(Entry::code).is_some_and(|code| {
        code.instructions.windows(3).any(|run| {
            matches!(*run, [Instruction::Int(0), _, Instruction::PutStatic(index)]
                if field.descriptor.starts_with('[') && code.fields[usize::from(index)].name == field.name)
        })
    })
}

impl Planner<'_> {
    pub(super) fn object(&mut self, name: &Name, arguments: &[Type], place: Place) -> Option<Rc<Recipe>> {
        let class = self.catalog.class(name).filter(|class| self.can_see(class))?;
        if class.has(Access::ENUM) {
            return Recipe::one_of(self.constants(&class, &class, Access::ENUM));
        }
        let mut ways = self.standard(&class, arguments, place);
        if place.depth < DEEPEST && (class.origin == Origin::Program || ways.is_empty()) {
            ways.extend(self.made(&class, arguments, place));
            ways.extend(self.lambda(&class, arguments, place));
        }
        let object = Recipe::one_of(ways)?;
        if place.depth > 0 || class.origin == Origin::Jdk {
            return Some(object);
        }
        let mut bindings = Bindings::fitting(self.catalog, &generic_type(&class), name, arguments)?;
        bindings.declare_class(&class);
        let steps = self.changes(&class, &bindings, false);
        let sequence =
            Sequence { always: self.start_of_servlet(&class), ..self.sequence(steps, "further calls on an object") };
        Some(Recipe::Prepared { class: name.clone(), object, sequence }.into())
    }

    /// The static fields of `owner` that are of the type `class` and have one of `flags`.
    fn constants(&self, owner: &Class, class: &Class, flags: u16) -> Vec<Rc<Recipe>> {
        let descriptor = FieldType::Reference(class.name().clone()).descriptor();
        let constants = owner.file.fields.iter().filter(|field| {
            [Access::PUBLIC, Access::STATIC, flags].iter().all(|&flag| field.access.has(flag))
                && *field.descriptor == *descriptor
        });
        let read =
            |field| Step { member: field_member(MemberKind::GetStatic, owner.name(), field), arguments: Vec::new() };
        constants.map(|field| Recipe::Invoke(read(field)).into()).collect()
    }

    /// Whether an object of `class` runs the target when it is asked to, if it is the target's receiver.
    fn keeps_target(&self, wanted: &Class, class: &Class) -> bool {
        let info = self.target.info();
        wanted.name() != self.target.class.name()
            || (self.catalog.method(class.name(), &info.name, &info.descriptor))
                .is_none_or(|found| found.class.name() == wanted.name())
    }

    fn made(&mut self, class: &Rc<Class>, arguments: &[Type], place: Place) -> Vec<Rc<Recipe>> {
        let (catalog, is_of_jdk) = (self.catalog, class.origin == Origin::Jdk);
        let below =
            catalog.subtypes(class.name()).iter().filter(|own| self.can_see(own) && self.keeps_target(class, own));
        let family: Vec<_> =
            (!is_of_jdk || self.is_plain_jdk_class(class)).then_some(class).into_iter().chain(below).cloned().collect();
        let mut makers: Vec<Entry> = Vec::new();
        for own in &family {
            let is_instantiable = own.is_concrete() && (!own.is_inner() || own.has(Access::PUBLIC));
            // Whoever can name a class that is not public can use the constructors of its package.
            let is_usable = |method: &Entry| {
                is_public(method) || !own.has(Access::PUBLIC) && !method.has(Access::PRIVATE | Access::SYNTHETIC)
            };
            makers
                .extend(own.methods().filter(|method| is_instantiable && method.is_constructor() && is_usable(method)));
            if catalog.is_input(own.name()) {
                makers
                    .extend(catalog.producers(own.name()).iter().filter(|method| self.can_see(&method.class)).cloned());
            } else {
                let result = Some(FieldType::Reference(own.name().clone()));
                makers.extend(
                    own.methods()
                        .filter(|method| is_public(method) && method.has(Access::STATIC) && method.result() == result),
                );
            }
        }
        if makers.is_empty() && catalog.is_input(class.name()) {
            makers.extend(catalog.hidden_producers(class).into_iter().filter(|method| self.can_see(&method.class)));
        }
        // A method of the family that returns one of its own needs such an object first.
        let is_circular = |method: &Entry| {
            !method.has(Access::STATIC)
                && !method.is_constructor()
                && catalog.is_subtype(method.class.name(), class.name())
        };
        makers.retain(|method| !is_circular(method));
        makers.sort_by_cached_key(|method| {
            let needs_object = !method.has(Access::STATIC) && !method.is_constructor();
            (needs_object, method.class.name() != class.name(), arity(method))
        });

        let most = MOST_MAKERS[usize::from(place.depth)];
        let fits =
            |owner: &&Rc<Class>| Bindings::fitting(catalog, &generic_type(owner), class.name(), arguments).is_some();
        let constants =
            family.iter().filter(fits).filter(|owner| !owner.has(Access::ENUM) || owner.name() != class.name());
        let constants: Vec<_> =
            constants.flat_map(|owner| self.constants(owner, owner, Access::FINAL)).take(MOST_CONSTANTS).collect();
        let mut ways: Vec<_> =
            makers.iter().filter_map(|maker| self.invoke(maker, class, arguments, place)).take(most).collect();
        ways.extend(constants.into_iter().take(most));
        if !ways.is_empty() && place.depth == 0 {
            self.bounds.insert(format!(
                "{} as its public constructors, factories and constants make it",
                simple_name(class.name())
            ));
        }
        ways
    }

    fn invoke(&mut self, maker: &Entry, class: &Class, arguments: &[Type], place: Place) -> Option<Rc<Recipe>> {
        let mut member = self.catalog.member(&maker.class, maker);
        if let Some(FieldType::Reference(made)) = member.result() {
            member.cast = (!self.catalog.is_subtype(&made, class.name())).then(|| class.name().clone());
        }
        let result = if maker.is_constructor() { generic_type(&maker.class) } else { method_signature(maker).result? };
        let mut bindings = Bindings::fitting(self.catalog, &result, class.name(), arguments)?;
        let owner = bindings.declare_class(&maker.class);
        let receiver =
            if member.has_receiver() { Some(self.builder(&maker.class, &owner, &bindings, place)?) } else { None };
        let arguments = receiver.into_iter().chain(self.arguments(maker, &bindings, place)?).collect();
        Some(Recipe::Invoke(Step { member, arguments }).into())
    }

    /// An object whose method makes a value at `place`.
    fn builder(&mut self, class: &Rc<Class>, own_type: &Type, bindings: &Bindings, place: Place) -> Option<Rc<Recipe>> {
        let object = self.value(own_type, place.inside())?;
        let own = Some(FieldType::Reference(class.name().clone()));
        let is_setter = |method: &Entry| is_public(method) && !method.has(Access::STATIC) && method.result() == own;
        let setters = class.methods().filter(|method| place.depth == 0 && is_setter(method));
        let steps = setters.filter_map(|setter| self.change(class, &setter, bindings)).take(MOST_STEPS).collect();
        let sequence = self.sequence(steps, "calls on a builder");
        Some(Recipe::Prepared { class: class.name().clone(), object, sequence }.into())
    }

    fn change(&mut self, class: &Rc<Class>, method: &Entry, bindings: &Bindings) -> Option<Change> {
        let arguments = self.arguments(method, bindings, Place::ARGUMENT)?;
        Some(Step { member: self.catalog.member(class, method), arguments })
    }

    /// The public methods and fields of `class` that seem to change what the target reads.
    pub(super) fn changes(&mut self, class: &Rc<Class>, bindings: &Bindings, of_statics: bool) -> Vec<Change> {
        let catalog = self.catalog;
        let mut owners = catalog.lineage(class);
        owners.retain(|owner| owner.origin == Origin::Program && (!of_statics || owner.name() == class.name()));
        let fields = || owners.iter().flat_map(|owner| owner.file.fields.iter().map(move |field| (owner, field)));
        let read: Vec<_> = fields()
            .filter(|(owner, field)| {
                let is_fixed = field.access.has(Access::FINAL)
                    && (field.constant_value.is_some()
                        || field.descriptor.len() == 1
                        || holds_empty_array(owner, field)
                        || catalog.is_constant_table(owner.name(), field));
                field.access.has(Access::STATIC) == of_statics && self.effects.reads.contains(&field.name) && !is_fixed
            })
            .map(|(_, field)| field)
            .collect();
        let mut steps = Vec::new();
        for field in read.iter().filter(|field| field.access.has(Access::PUBLIC) && !field.access.has(Access::FINAL)) {
            let Some(erased) = Type::parse(&field.descriptor).filter(|erased| self.can_name(erased)) else { continue };
            let generic = field.metadata.signature.as_deref().and_then(Type::parse).unwrap_or(erased.clone());
            let value = self.or_null(&bindings.within(catalog, &generic, erased), Place::ARGUMENT.inside(), false);
            let member = field_member(
                if of_statics { MemberKind::PutStatic } else { MemberKind::PutField },
                class.name(),
                field,
            );
            steps.extend(value.map(|value| Step { member, arguments: vec![value] }));
        }
        let mut methods: Vec<_> =
            owners.iter().flat_map(|owner| owner.methods()).filter(|_| !read.is_empty()).collect();
        methods.retain(|method| {
            // The variables of a supertype are not those that `bindings` has.
            let is_inherited_generic =
                method.class.name() != class.name() && method.info().metadata.signature.is_some();
            is_public(method)
                && method.has(Access::STATIC) == of_statics
                && !method.is_constructor()
                && !is_inherited_generic
        });
        methods.sort_by_cached_key(arity);
        for method in methods {
            let writes = |field: &&FieldInfo, effects: &Effects| effects.writes.contains(&field.name);
            let is_repeated = |step: &Change| {
                step.member.name == method.info().name && step.member.descriptor == method.info().descriptor
            };
            let is_overload = steps.iter().filter(|step| step.member.name == method.info().name).count() >= 2;
            if steps.len() < MOST_STEPS && !is_overload && !steps.iter().any(is_repeated) {
                let effects = Effects::of(catalog, &method);
                let is_relevant = read.iter().any(|field| writes(field, &effects));
                steps.extend(is_relevant.then(|| self.change(class, &method, bindings)).flatten());
            }
        }
        steps
    }

    /// The fewer kinds of step there are, the longer a sequence may be.
    pub(super) fn sequence(&mut self, mut steps: Vec<Change>, what: &str) -> Sequence {
        steps.truncate(MOST_STEPS);
        let most = match steps.len() {
            0 => return Sequence::default(),
            1 | 2 => 4,
            3 | 4 => 3,
            _ => 2,
        };
        self.bounds.insert(format!("up to {most} {what}"));
        Sequence { always: Vec::new(), steps, most }
    }

    /// A container calls `init` before any request.
    fn start_of_servlet(&self, class: &Rc<Class>) -> Vec<Change> {
        let init = self.catalog.method(class.name(), "init", "()V");
        let own = init.filter(|init| {
            self.catalog.is_input(init.class.name()) && frameworks::is_servlet(self.catalog, class.name())
        });
        own.map(|init| Step { member: self.catalog.member(class, &init), arguments: Vec::new() }).into_iter().collect()
    }

    /// A lambda that always gives the same result. It would break the contract of a comparator or an iterable.
    fn lambda(&mut self, class: &Rc<Class>, arguments: &[Type], place: Place) -> Option<Rc<Recipe>> {
        let catalog = self.catalog;
        let is_open = class.has(Access::INTERFACE) && class.file.permitted_subclasses.is_none();
        let has_contract = ["java/util/Comparator", "java/lang/Iterable", "java/lang/annotation/Annotation"]
            .iter()
            .any(|special| catalog.is_subtype(class.name(), special));
        let mut open = catalog.lineage(class).into_iter().flat_map(|owner| owner.methods()).filter(|method| {
            let (name, descriptor) = (&method.info().name, &method.info().descriptor);
            let is_nearest = catalog
                .method(class.name(), name, descriptor)
                .is_some_and(|found| found.class.name() == method.class.name());
            method.has(Access::ABSTRACT) && is_nearest && catalog.method("java/lang/Object", name, descriptor).is_none()
        });
        let method = open.next().filter(|_| is_open && !has_contract && open.next().is_none())?;
        let signature = Some(method_signature(&method)).filter(|signature| signature.variables.is_empty())?;
        let mut bindings = Bindings::fitting(catalog, &generic_type(class), class.name(), arguments)?;
        let own_type = bindings.declare_class(class);
        let bindings = Bindings::inherited(catalog, &own_type, &method.class);
        let result = match signature.result.zip(method.result()) {
            Some((generic, erased)) => {
                Some(self.value(&bindings.within(catalog, &generic, (&erased).into()), place.inside())?)
            }
            None => None,
        };
        self.bounds.insert(format!("{} as a lambda with a fixed result", simple_name(class.name())));
        Some(Recipe::Lambda { method: catalog.member(class, &method), result }.into())
    }
}
