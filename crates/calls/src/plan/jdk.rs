//! How callers usually come by values of the JDK's types.

use super::generics::Bindings;
use super::{DEEPEST, Place, Planner, STRING, field_member, simple_name};
use crate::{Class, LONGEST_TEXT, MemberKind, Recipe, Sequence, Step};
use beanproof_classes::{FieldType, Name, Type};
use beanproof_lang::Primitive;
use std::rc::Rc;

const OBJECT: &str = "java/lang/Object";
const MOST_TESTED_CLASSES: usize = 12;

/// A type, and its values: those of other types, or of a member, written `pkg/Class.name(descriptor)` or `pkg/Class.NAME`.
const USUAL: &[(&str, &str)] = &[
    ("java/io/BufferedReader", "java/io/BufferedReader.<init>(Ljava/io/Reader;)V"),
    ("java/io/ByteArrayInputStream", "java/io/ByteArrayInputStream.<init>([B)V"),
    ("java/io/ByteArrayOutputStream", "java/io/ByteArrayOutputStream.<init>()V"),
    ("java/io/Closeable", "java/io/StringWriter"),
    ("java/io/DataInput", "java/io/DataInputStream"),
    ("java/io/DataInputStream", "java/io/DataInputStream.<init>(Ljava/io/InputStream;)V"),
    ("java/io/DataOutput", "java/io/DataOutputStream"),
    ("java/io/DataOutputStream", "java/io/DataOutputStream.<init>(Ljava/io/OutputStream;)V"),
    ("java/io/File", "java/io/File.<init>(Ljava/lang/String;)V"),
    ("java/io/InputStream", "java/io/ByteArrayInputStream"),
    ("java/io/OutputStream", "java/io/ByteArrayOutputStream"),
    ("java/io/PrintStream", "java/io/PrintStream.<init>(Ljava/io/OutputStream;)V"),
    ("java/io/PrintWriter", "java/io/PrintWriter.<init>(Ljava/io/Writer;)V"),
    ("java/io/Reader", "java/io/StringReader"),
    ("java/io/Serializable", "java/lang/String java/lang/Integer"),
    ("java/io/StringReader", "java/io/StringReader.<init>(Ljava/lang/String;)V"),
    ("java/io/StringWriter", "java/io/StringWriter.<init>()V"),
    ("java/io/Writer", "java/io/StringWriter"),
    ("java/lang/Appendable", "java/lang/StringBuilder"),
    ("java/lang/CharSequence", "java/lang/String java/lang/StringBuilder"),
    ("java/lang/Comparable", "java/lang/String"),
    ("java/lang/Enum", "java/util/concurrent/TimeUnit"),
    ("java/lang/Number", "java/lang/Integer java/lang/Long java/lang/Double"),
    ("java/lang/Object", "java/lang/String java/lang/Integer java/lang/Object.<init>()V"),
    ("java/lang/Readable", "java/io/StringReader"),
    ("java/lang/StringBuffer", "java/lang/StringBuffer.<init>(Ljava/lang/String;)V"),
    ("java/lang/StringBuilder", "java/lang/StringBuilder.<init>(Ljava/lang/String;)V"),
    (
        "java/math/BigDecimal",
        "java/math/BigDecimal.valueOf(J)Ljava/math/BigDecimal; java/math/BigDecimal.<init>(Ljava/lang/String;)V",
    ),
    ("java/math/BigInteger", "java/math/BigInteger.valueOf(J)Ljava/math/BigInteger; java/math/BigInteger.<init>([B)V"),
    ("java/net/URI", "java/net/URI.create(Ljava/lang/String;)Ljava/net/URI;"),
    ("java/nio/ByteBuffer", "java/nio/ByteBuffer.wrap([B)Ljava/nio/ByteBuffer;"),
    ("java/nio/CharBuffer", "java/nio/CharBuffer.wrap([C)Ljava/nio/CharBuffer;"),
    (
        "java/nio/charset/Charset",
        "java/nio/charset/StandardCharsets.UTF_8 java/nio/charset/StandardCharsets.US_ASCII java/nio/charset/StandardCharsets.UTF_16",
    ),
    ("java/util/BitSet", "java/util/BitSet.valueOf([J)Ljava/util/BitSet;"),
    ("java/util/Date", "java/util/Date.<init>(J)V"),
    ("java/util/Locale", "java/util/Locale.ROOT java/util/Locale.GERMANY"),
    ("java/util/Random", "java/util/Random.<init>(J)V"),
    ("java/util/UUID", "java/util/UUID.<init>(JJ)V"),
    ("org/springframework/ui/Model", "org/springframework/ui/ExtendedModelMap.<init>()V"),
    ("org/springframework/ui/ModelMap", "org/springframework/ui/ExtendedModelMap.<init>()V"),
];

/// Each stands for its supertypes that no earlier one does. Their order of iteration is fixed, and they can be changed.
const COLLECTIONS: [&str; 8] = [
    "ArrayList",
    "LinkedHashSet",
    "LinkedList",
    "TreeSet",
    "ArrayDeque",
    "PriorityQueue",
    "Vector",
    "concurrent/CopyOnWriteArrayList",
];
const MAPS: [&str; 3] = ["LinkedHashMap", "TreeMap", "concurrent/ConcurrentHashMap"];

impl Planner<'_> {
    /// Whether the constructors and factories of a JDK class do no more than hold values.
    pub(super) fn is_plain_jdk_class(&self, class: &Class) -> bool {
        matches!(
            class.package(),
            "java/time" | "java/util" | "java/util/concurrent/atomic" | "java/util/regex" | "java/text"
        ) || self.catalog.is_subtype(class.name(), "java/lang/Throwable")
    }

    /// `written` is `pkg/Class.name(descriptor)`.
    fn step(&self, written: &str, arguments: Vec<Rc<Recipe>>) -> Option<Step<Rc<Recipe>>> {
        let (path, descriptor) = written.split_at(written.find('(')?);
        let (class, name) = path.rsplit_once('.')?;
        let member = self.catalog.member(&self.catalog.class(class)?, &self.catalog.method(class, name, descriptor)?);
        Some(Step { member, arguments })
    }

    fn call(&self, written: &str, arguments: impl IntoIterator<Item = Rc<Recipe>>) -> Option<Rc<Recipe>> {
        Some(Recipe::Invoke(self.step(written, arguments.into_iter().collect())?).into())
    }

    fn usual(&mut self, written: &str, place: Place) -> Option<Rc<Recipe>> {
        let Some((class, rest)) = written.split_once('.') else { return self.value(&Type::raw(written), place) };
        let Some(open) = rest.find('(') else {
            let class = self.catalog.class(class)?;
            let field = class.file.fields.iter().find(|field| *field.name == *rest)?;
            let member = field_member(MemberKind::GetStatic, class.name(), field);
            return Some(Recipe::Invoke(Step { member, arguments: Vec::new() }).into());
        };
        let method = self.catalog.method(class, &rest[..open], &rest[open..])?;
        self.call_with_any_arguments(written, &method, place)
    }

    fn call_with_any_arguments(&mut self, written: &str, method: &crate::Entry, place: Place) -> Option<Rc<Recipe>> {
        let arguments = self.arguments(method, &Bindings::default(), place)?;
        self.call(written, arguments)
    }

    /// The ways to a value that do not come from reading the class.
    pub(super) fn standard(&mut self, class: &Class, arguments: &[Type], place: Place) -> Vec<Rc<Recipe>> {
        let name = &**class.name();
        if let Some(primitive) = Primitive::ALL.into_iter().find(|primitive| primitive.box_class() == name) {
            let boxing = format!("{name}.valueOf({})L{name};", primitive.descriptor());
            return self.call(&boxing, [Recipe::Primitive(primitive).into()]).into_iter().collect();
        }
        if name == STRING {
            self.bounds.insert(format!("strings of up to {LONGEST_TEXT} characters"));
            let text = Rc::new(Recipe::Text);
            let copy = self.call("java/lang/String.<init>(Ljava/lang/String;)V", [text.clone()]);
            return [text]
                .into_iter()
                .chain(copy.filter(|_| place.depth == 0 && self.effects.compares_references))
                .collect();
        }
        let Some((_, usual)) = USUAL.iter().find(|(listed, _)| *listed == name) else {
            return self.generic(name, arguments, place).into_iter().collect();
        };
        let mut kinds: Vec<Name> = usual.split(' ').map(Name::from).collect();
        let is_more_specific =
            |tested: &&Name| ***tested != *name && !kinds.contains(tested) && self.catalog.is_subtype(tested, name);
        let tested: Vec<_> =
            self.effects.tested.iter().filter(is_more_specific).take(MOST_TESTED_CLASSES).cloned().collect();
        let mut ways: Vec<_> = kinds.iter().filter_map(|kind| self.usual(kind, place)).collect();
        for tested in tested.into_iter().filter(|_| place.depth < 2) {
            let Some(way) = self.value(&(&FieldType::Reference(tested.clone())).into(), place.inside()) else {
                continue;
            };
            ways.push(way);
            kinds.push(tested);
        }
        let shown = |kind: &Name| match kind.split_once('.') {
            Some((_, constant)) if !constant.contains('(') => constant.to_owned(),
            Some((class, _)) => format!("a new {}", simple_name(class)),
            None => {
                simple_name(&Type::from(&FieldType::Reference(kind.clone())).to_string().replace('.', "/")).to_owned()
            }
        };
        let mut kinds: Vec<_> = kinds.iter().map(shown).collect();
        kinds.dedup();
        self.bounds.insert(format!("{} as {}", simple_name(name), kinds.join(" or ")));
        ways
    }

    fn generic(&mut self, name: &str, arguments: &[Type], place: Place) -> Option<Rc<Recipe>> {
        let argument = |index: usize| arguments.get(index).cloned().unwrap_or_else(|| Type::raw(OBJECT));
        let (first, second) = (argument(0), argument(1));
        let list = Type::Class("java/util/List".into(), vec![first.clone()]);
        match name {
            "java/lang/Class" => {
                let is_any = first == Type::raw(OBJECT);
                let FieldType::Reference(class) = first.erased() else { return None };
                self.bounds.insert("Class as one class or a few".into());
                let others = [STRING, "java/lang/Integer", "[I", "java/util/List"]
                    .into_iter()
                    .filter(|_| is_any)
                    .map(Name::from);
                Recipe::one_of(
                    self.can_name(&first)
                        .then_some(class)
                        .into_iter()
                        .chain(others)
                        .map(|class| Recipe::Class(class).into()),
                )
            }
            _ if place.depth > DEEPEST => None,
            "java/util/Optional" => {
                let present = self.value(&first, place.inside());
                let present = present.and_then(|value| {
                    self.call("java/util/Optional.of(Ljava/lang/Object;)Ljava/util/Optional;", [value])
                });
                Recipe::one_of(
                    present.into_iter().chain(self.call("java/util/Optional.empty()Ljava/util/Optional;", [])),
                )
            }
            "java/util/Comparator" => {
                let FieldType::Reference(compared) = first.erased() else { return None };
                let natural = self.call("java/util/Comparator.naturalOrder()Ljava/util/Comparator;", []);
                self.bounds.insert("Comparator as the natural order".into());
                natural.filter(|_| self.catalog.is_subtype(&compared, "java/lang/Comparable"))
            }
            "java/util/Iterator" => self
                .value(&list, place)
                .and_then(|list| self.call("java/util/List.iterator()Ljava/util/Iterator;", [list])),
            "java/util/stream/Stream" => self
                .value(&list, place)
                .and_then(|list| self.call("java/util/List.stream()Ljava/util/stream/Stream;", [list])),
            "java/util/Map$Entry" => {
                let parts = [self.part(&first, place)?, self.part(&second, place)?];
                self.call("java/util/AbstractMap$SimpleEntry.<init>(Ljava/lang/Object;Ljava/lang/Object;)V", parts)
            }
            _ if self.catalog.is_subtype(name, "java/lang/Iterable") => {
                let class = self.implementation(&COLLECTIONS, name)?;
                let element = self.part(&first, place)?;
                let of_size =
                    |size| Recipe::Array { component: OBJECT.into(), elements: vec![element.clone(); size] }.into();
                let elements = Recipe::one_of(self.sizes(place).into_iter().map(of_size))?;
                let list = self.call("java/util/Arrays.asList([Ljava/lang/Object;)Ljava/util/List;", [elements])?;
                self.call(&format!("{class}.<init>(Ljava/util/Collection;)V"), [list])
            }
            _ if self.catalog.is_subtype(name, "java/util/Map") => {
                let class = self.implementation(&MAPS, name)?;
                let entry = vec![self.part(&first, place)?, self.part(&second, place)?];
                let put =
                    self.step(&format!("{class}.put(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"), entry)?;
                let most = self.sizes(place).into_iter().max()? as u8;
                let object = self.call(&format!("{class}.<init>()V"), [])?;
                let sequence = Sequence { always: Vec::new(), steps: vec![put], most };
                Some(Recipe::Prepared { class: class.into(), object, sequence }.into())
            }
            _ => None,
        }
    }

    fn implementation(&mut self, candidates: &[&str], wanted: &str) -> Option<String> {
        let mut classes = candidates.iter().map(|class| format!("java/util/{class}"));
        let class = classes.find(|class| self.catalog.is_subtype(class, wanted))?;
        if class != wanted {
            self.bounds.insert(format!("{} as {}", simple_name(wanted), simple_name(&class)));
        }
        Some(class)
    }
}
