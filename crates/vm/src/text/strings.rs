//! Between `java.lang.String` objects and their content.

use super::{Literal, Text};
use crate::link::{Class, Loader};
use crate::machine::{Machine, no_witness};
use crate::state::{Array, Cells, Contents, Object, Overlay, Ref, Role, Value};
use crate::stop::{Step, Stop};
use beanproof_lang::{Arith, Primitive};
use beanproof_term::Term;
use rustc_hash::FxHashMap;

const LATIN1: i32 = 0;
const UTF16: i32 = 1;
/// No array has room for more units of two bytes.
const LONGEST_WIDE: i32 = i32::MAX >> 1;
const LONGEST_PINNED: usize = 1 << 16;

/// Gives the unit at an index, unless it is symbolic.
pub trait UnitReader: Fn(usize) -> Option<u16> {}

impl<F: Fn(usize) -> Option<u16>> UnitReader for F {}

/// What all states share about strings.
pub struct Strings {
    pub class: &'static Class,
    bytes_class: &'static Class,
    value_slot: usize,
    coder_slot: usize,
    pub(super) literals: FxHashMap<Box<[u16]>, &'static Literal>,
}

impl Strings {
    pub fn new(loader: &mut Loader) -> Step<Self> {
        let class = loader.load("java/lang/String")?;
        let (value_slot, coder_slot) = (class.field_named("value")?.slot, class.field_named("coder")?.slot);
        Ok(Self { class, bytes_class: loader.load("[B")?, value_slot, coder_slot, literals: FxHashMap::default() })
    }

    /// The byte array and coder of a compact string.
    pub(super) fn encode(&self, units: &[u16]) -> (Object, i32) {
        let byte = |byte: u8| Value::Int((byte as i8).into());
        let (bytes, coder) = if units.iter().all(|&unit| unit <= 0xFF) {
            (units.iter().map(|&unit| byte(unit as u8)).collect(), LATIN1)
        } else {
            (units.iter().flat_map(|unit| unit.to_le_bytes().map(byte)).collect(), UTF16)
        };
        (self.byte_array(Array::of_values(Some(Primitive::Byte), bytes)), coder)
    }

    fn byte_array(&self, array: Array) -> Object {
        Object::new(self.bytes_class, Contents::Array(array))
    }

    pub(super) fn string_over(&self, bytes: Ref, coder: i32) -> Object {
        let mut fields = self.class.blank_instance.clone();
        (fields[self.value_slot], fields[self.coder_slot]) = (bytes.into(), coder.into());
        Object::new(self.class, Contents::Fields(fields))
    }
}

impl Machine {
    pub(crate) fn new_string(&mut self, text: &str) -> Ref {
        self.string_of_units(&text.encode_utf16().collect::<Vec<_>>())
    }

    pub(crate) fn string_of_units(&mut self, units: &[u16]) -> Ref {
        let string = self.concrete_string(units);
        self.state.heap.allocate(string)
    }

    fn concrete_string(&mut self, units: &[u16]) -> Object {
        let (bytes, coder) = self.strings.encode(units);
        self.strings.string_over(self.state.heap.allocate(bytes), coder)
    }

    /// A new string.
    pub(crate) fn string_of_text(&mut self, text: Text) -> Ref {
        let string = self.string_object(text);
        self.state.heap.allocate(string)
    }

    /// A string that is not on the heap yet.
    pub(crate) fn string_object(&mut self, text: Text) -> Object {
        match text.concrete() {
            Some(units) => self.concrete_string(&units),
            None => Object { role: Role::Text(text), ..Object::instance(self.strings.class) },
        }
    }

    /// The content of a string that was made from a [`Text`].
    pub(crate) fn summarised_text(&self, string: Ref) -> Step<Option<Text>> {
        Ok(match self.state.heap.get(string)?.role {
            Role::Text(text) => Some(text),
            _ => None,
        })
    }

    fn storage(&self, string: Ref) -> Step<(Ref, Value)> {
        let string = self.state.heap.get(string)?;
        Ok((string.field(self.strings.value_slot)?.reference()?, string.field(self.strings.coder_slot)?))
    }

    /// The bytes and coder of a string, if it has a known length and coder.
    fn listed_bytes(&self, string: Ref) -> Step<Option<(&Cells, i32)>> {
        let (bytes, Value::Int(coder)) = self.storage(string)? else { return Ok(None) };
        Ok(self.state.heap.find(bytes).and_then(|bytes| Some((bytes.as_array()?.listed()?, coder))))
    }

    /// The length of a string and a reader of its units, if it has a known length and coder.
    pub(crate) fn listed_units(&self, string: Ref) -> Step<Option<(usize, impl UnitReader)>> {
        let Some((cells, coder)) = self.listed_bytes(string)? else { return Ok(None) };
        let byte = |at| if let Value::Int(byte) = cells.get(at)? { Some(byte as u8) } else { None };
        let unit = move |at: usize| match coder {
            LATIN1 => byte(at).map(u16::from),
            _ => Some(u16::from_le_bytes([byte(2 * at)?, byte(2 * at + 1)?])),
        };
        Ok(Some((cells.len() >> coder, unit)))
    }

    /// The content of a string, if none of it is symbolic.
    pub(crate) fn concrete_units(&self, string: Ref) -> Step<Option<Vec<u16>>> {
        Ok(self.listed_units(string)?.and_then(|(length, unit)| (0..length).map(unit).collect()))
    }

    pub(crate) fn is_concrete_string(&self, string: Ref) -> Step<bool> {
        Ok(self.listed_bytes(string)?.is_some_and(|(cells, _)| cells.is_concrete()))
    }

    /// The content of any string.
    pub(crate) fn text_of(&self, string: Ref) -> Step<Text> {
        if let Some(text) = self.summarised_text(string)? {
            return Ok(text);
        }
        if let Some(units) = self.concrete_units(string)? {
            return Ok(Text::of_units(&units));
        }
        let (bytes, coder) = self.storage(string)?;
        let coder = coder.term()?;
        self.decode(bytes, coder, self.array(bytes)?.length.term()?.arith(Arith::Shr, coder))
    }

    pub(crate) fn have_equal_text(&self, one: Ref, other: Ref) -> Step<Term> {
        if let Some(units) = self.concrete_units(one)?
            && let Some(other_units) = self.concrete_units(other)?
        {
            return Ok(Term::bool(units == other_units));
        }
        Ok(self.text_of(one)?.equals(self.text_of(other)?))
    }

    /// The first `length` units that a byte array holds.
    pub(super) fn decode(&self, bytes: Ref, coder: Term, length: Term) -> Step<Text> {
        let array = self.array(bytes)?;
        let is_latin1 = coder.equals(Term::int(LATIN1));
        if let (Overlay::Units(units), Some(false)) = (&array.overlay, is_latin1.as_bool()) {
            return Ok(Text { units: *units, length });
        }
        let bytes = array.sequence()?;
        let byte = |at: Term| bytes.select(at).arith(Arith::And, Term::int(0xFF));
        let pair = |at: Term| byte(at).arith(Arith::Or, byte(at.plus(Term::int(1))).arith(Arith::Shl, Term::int(8)));
        Ok(Text::tabulate(length, |at| match is_latin1.as_bool() {
            Some(true) => byte(at),
            _ => is_latin1.ite(byte(at), pair(at.plus(at))),
        }))
    }

    /// Gives a string or builder the `value` and `coder` fields that hold `units`. It forks on the coder.
    pub(super) fn store_units(&mut self, owner: Ref, units: Term, capacity: Term, is_wide: Term) -> Step {
        let element = Primitive::Byte;
        let (array, coder) = if self.decide(is_wide) {
            self.require(capacity.less_eq(Term::int(LONGEST_WIDE)))?;
            let length = capacity.arith(Arith::Shl, Term::int(1)).into();
            (Array { element: Some(element), length, cells: Default::default(), overlay: Overlay::Units(units) }, UTF16)
        } else {
            let bytes = Term::tabulate(element, |at| units.select(at).convert(element));
            (Array::of_sequence(element, capacity.into(), bytes), LATIN1)
        };
        let bytes = self.state.heap.allocate(self.strings.byte_array(array));
        self.set_field(owner, "value", bytes)?;
        self.set_field(owner, "coder", coder)
    }

    /// Runs before JDK code touches the `value` or `coder` of a string.
    #[inline]
    pub(crate) fn materialize_string(&mut self, string: Ref) -> Step {
        match self.summarised_text(string)? {
            Some(text) if self.storage(string)?.0.is_null() => {
                self.store_units(string, text.units, text.length, text.is_wide())
            }
            _ => Ok(()),
        }
    }

    /// Joins two texts as an allocation that succeeds. If their lengths overflow, the JDK throws `OutOfMemoryError`.
    pub(crate) fn join(&mut self, first: Text, second: Text) -> Step<Text> {
        let room = Term::int(i32::MAX).minus(second.length);
        let fits = first.length.less_eq(room);
        self.check_allocation(fits.ite(first.length.plus(second.length), Term::int(i32::MAX)).into(), 2)?;
        self.require(fits)?;
        Ok(first.concat(second))
    }

    /// The content of a string that names something, for `method`, which cannot take a symbolic one.
    pub(crate) fn pinned_string(&mut self, string: Value, method: impl std::fmt::Display) -> Step<String> {
        let string = self.non_null_argument(string)?;
        if let Some(units) = self.concrete_units(string)? {
            return Ok(String::from_utf16_lossy(&units));
        }
        let text = self.text_of(string)?;
        let units = text.under(self.state.path.witness().ok_or_else(no_witness)?, LONGEST_PINNED);
        let units = units.ok_or_else(|| Stop::unsupported(format!("{method} on a huge string")))?;
        self.pin_to(text.equals(Text::of_units(&units)), &method.to_string())?;
        Ok(String::from_utf16_lossy(&units))
    }
}
