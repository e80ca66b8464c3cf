//! Creating, reading and writing arrays, at lengths and indices that may be symbolic.

use super::operators::is_one_of;
use crate::link::Class;
use crate::machine::Machine;
use crate::state::{Array, Contents, Object, Overlay, Ref, Value};
use crate::stop::{Step, Stop};
use crate::text::Text;
use beanproof_classes::Condition;
use beanproof_lang::Primitive;
use beanproof_term::Term;

/// The size of a compressed reference.
const REFERENCE_BYTES: u32 = 4;
/// A multi-dimensional array has an object for each row, so their number has a limit.
const MOST_ROWS: i64 = 1 << 22;
/// Half a gigabyte of cells.
const MOST_CELLS_IN_ROWS: i64 = 1 << 25;

impl Machine {
    #[inline]
    pub(crate) fn array(&self, array: Ref) -> Step<&Array> {
        self.state.heap.get(array)?.array()
    }

    #[inline]
    pub(crate) fn array_mut(&mut self, array: Ref) -> Step<&mut Array> {
        self.state.heap.get_mut(array)?.array_mut()
    }

    pub(crate) fn allocate_array(&mut self, component: &'static Class, array: Array) -> Step<Ref> {
        self.spend(array.cells.len() as i64 / 16);
        let class = self.loader.array_of(component)?;
        let object = Object::new(class, Contents::Array(array));
        self.state.heap.count_unlisted(&object);
        Ok(self.state.heap.allocate(object))
    }

    pub(crate) fn array_of_values(&mut self, component: &'static Class, values: Vec<Value>) -> Step<Ref> {
        self.allocate_array(component, Array::of_values(component.primitive(), values))
    }

    pub(super) fn new_array(&mut self, class: u16, dimensions: usize) -> Step {
        let class = self.linked_class(class)?;
        let array = if dimensions == 1 {
            self.create_array(class, &[self.state.stack.peek(0)])?
        } else {
            let lengths: Vec<Value> = (0..dimensions).rev().map(|depth| self.state.stack.peek(depth)).collect();
            self.create_array(class, &lengths)?
        };
        self.state.stack.replace(dimensions, array.into(), 1);
        Ok(())
    }

    /// Does what `multianewarray` does. The lengths of all but the last dimension are split into their values.
    pub(crate) fn create_array(&mut self, class: &'static Class, lengths: &[Value]) -> Step<Ref> {
        for &length in lengths {
            if self.holds(Condition::Lt, length, Value::Int(0))? {
                let message = Text::decimal(length.term()?);
                return Err(self.raise_with_text("java/lang/NegativeArraySizeException", message));
            }
        }
        let (&last, outer) = lengths.split_last().ok_or_else(|| Stop::bug("an array has no dimension"))?;
        if let [rows @ Value::Symbolic(_)] = *outer
            && self.stops_at_junctions
        {
            self.check_allocation(rows, i64::MAX)?;
            return self.create_loose_rows(class, rows, last);
        }
        let outer = outer.iter().map(|&length| self.split(length)).collect::<Step<Vec<i32>>>()?;
        let mut rows: i64 = 1;
        for &length in &outer {
            rows *= i64::from(length);
            if rows > MOST_ROWS {
                return Err(Stop::unsupported(format!("an array of more than {MOST_ROWS} rows")));
            }
        }
        if rows > 1 {
            let cells = rows * Array::cells_up_front(last);
            self.limit_trial(cells.try_into().unwrap_or(i32::MAX))?;
            if cells > MOST_CELLS_IN_ROWS {
                return Err(Stop::unsupported(format!("an array of {rows} rows that are this long")));
            }
        }
        let element = std::iter::successors(class.component(), |class| class.component()).nth(outer.len());
        let element_bytes = element.and_then(Class::primitive).map_or(REFERENCE_BYTES, Primitive::bytes);
        self.check_allocation(last, rows * i64::from(element_bytes))?;
        self.create_rows(class, &outer, last)
    }

    /// Recurses once for each dimension, of which there are at most 255.
    fn create_rows(&mut self, class: &'static Class, outer: &[i32], last: Value) -> Step<Ref> {
        let component = class.component().ok_or_else(|| Stop::bug("an array has more lengths than dimensions"))?;
        let Some((&count, inner)) = outer.split_first() else {
            return self.allocate_array(component, Array::zeroed(component.primitive(), last));
        };
        let rows = (0..count).map(|_| self.create_rows(component, inner, last).map(Value::Ref)).collect::<Step<_>>()?;
        self.array_of_values(component, rows)
    }

    #[inline]
    pub(super) fn array_length(&mut self) -> Step {
        let array = self.non_null(self.state.stack.peek(0))?;
        let length = self.array(array)?.length;
        self.state.stack.replace(1, length, 1);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn array_load(&mut self, slots: usize) -> Step {
        let (array, index) = (self.non_null(self.state.stack.peek(1))?, self.state.stack.peek(0));
        let value = match (self.array(array)?.listed(), index) {
            (Some(cells), Value::Int(index)) if let Some(value) = cells.get(index as usize) => value,
            _ => {
                self.check_index(array, index)?;
                self.element(array, index)?
            }
        };
        self.state.stack.replace(2, value, slots);
        Ok(())
    }

    #[inline]
    pub(super) fn array_store(&mut self, slots: usize) -> Step {
        let (value, index) = (self.state.stack.peek(slots - 1), self.state.stack.peek(slots));
        let array = self.non_null(self.state.stack.peek(slots + 1))?;
        self.check_index(array, index)?;
        if let Value::Ref(element) = value
            && !self.can_store(array, element)?
        {
            let class = self.class_of(element)?.to_string();
            return Err(self.raise("java/lang/ArrayStoreException", &class));
        }
        self.set_element(array, index, value)?;
        self.state.stack.discard(slots + 2);
        Ok(())
    }

    pub(crate) fn can_store(&self, array: Ref, element: Ref) -> Step<bool> {
        let component = self.class_of(array)?.component().ok_or_else(|| Stop::bug("an object is used as an array"))?;
        Ok(element.is_null() || self.class_of(element)?.is_subtype_of(component))
    }

    #[inline]
    pub(crate) fn check_index(&mut self, array: Ref, index: Value) -> Step {
        match (index, self.array(array)?.length) {
            (Value::Int(index), Value::Int(length)) if (0..length).contains(&index) => Ok(()),
            (_, length) => self.check_symbolic_index(index.term()?, length.term()?),
        }
    }

    #[inline(never)]
    fn check_symbolic_index(&mut self, index: Term, length: Term) -> Step {
        if self.decide(Term::int(0).less_eq(index).and(index.less(length))) {
            return Ok(());
        }
        let parts =
            [Text::of("Index "), Text::decimal(index), Text::of(" out of bounds for length "), Text::decimal(length)];
        let message = parts.into_iter().fold(Text::of(""), Text::concat);
        Err(self.raise_with_text("java/lang/ArrayIndexOutOfBoundsException", message))
    }

    /// Writes at an index that is in bounds.
    #[inline]
    pub(crate) fn set_element(&mut self, array: Ref, index: Value, value: Value) -> Step {
        if self.stops_at_junctions {
            if self.is_member(array) {
                return self.write_member_cell(array, index, value.narrow(self.array(array)?.element)?);
            }
            if self.is_loose(array)? {
                return self.write_loose(array, index.term()?, value);
            }
        }
        let array = self.array_mut(array)?;
        array.write(index, value.narrow(array.element)?)
    }

    /// Reads at an index that is in bounds. A number is one term. A reference forks once for each object that it may be.
    pub(crate) fn element(&mut self, array: Ref, index: Value) -> Step<Value> {
        let contents = self.array(array)?;
        if let (Some(cells), Value::Int(index)) = (contents.listed(), index) {
            return cells.get(index as usize).ok_or_else(|| Stop::bug("an unchecked index is out of bounds"));
        }
        let index_term = index.term()?;
        let cost = contents.cells.len() as i64;
        if contents.element.is_some() {
            let value = contents.sequence()?.select(index_term).into();
            self.spend(cost);
            return Ok(value);
        }
        if let Overlay::Loose(loose) = contents.overlay {
            return self.read_loose(loose, index_term);
        }
        if let Overlay::Writes(writes) = &contents.overlay {
            for (written_at, object) in writes.clone().into_iter().rev() {
                if self.decide(index_term.equals(written_at)) {
                    return Ok(object.into());
                }
            }
        }
        let cells = &self.array(array)?.cells;
        if let Value::Int(index) = index {
            return Ok(cells.get(index as usize).unwrap_or(Value::NULL));
        }
        let (lowest, highest) = self.state.path.range(index_term);
        let mut candidates = (lowest.max(0)..=highest.min(cells.len() as i64 - 1))
            .filter_map(|at| {
                Some((cells.get(at as usize)?.reference().ok().filter(|object| !object.is_null())?, at as i32))
            })
            .collect::<Vec<_>>();
        candidates.sort_by_key(|&(object, at)| (object.number(), at));
        self.spend(cost);
        for places in candidates.chunk_by(|one, next| one.0 == next.0) {
            if self.decide(is_one_of(index_term, places.iter().map(|place| place.1))) {
                return Ok(places[0].0.into());
            }
        }
        Ok(Value::NULL)
    }

    /// All elements of an array, for natives. A symbolic length is split into its values.
    pub(crate) fn elements(&mut self, array: Ref) -> Step<Vec<Value>> {
        let length = self.split(self.array(array)?.length)?;
        (0..length).map(|index| self.element(array, Value::Int(index))).collect()
    }
}
