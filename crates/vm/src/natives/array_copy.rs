//! `System.arraycopy`.

use super::{Reply, Table, reply};
use crate::link::Method;
use crate::machine::Machine;
use crate::state::{Ref, Value};
use crate::stop::Step;
use crate::text::in_range;
use beanproof_term::Term;

const STORE_FAULT: &str = "java/lang/ArrayStoreException";

pub const NATIVES: Table = &[("java/lang/System.arraycopy", array_copy)];

fn array_copy(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let (source, target) = (vm.non_null_argument(arguments[0])?, vm.non_null_argument(arguments[2])?);
    let (from, to, count) = (arguments[1], arguments[3], arguments[4]);
    let element = match (vm.array(source), vm.array(target)) {
        (Ok(source), Ok(target)) if source.element == target.element => source.element,
        _ => return Err(vm.raise_with_jvm_message(STORE_FAULT)),
    };
    if !vm.fits(source, from, count)? || !vm.fits(target, to, count)? {
        return Err(vm.raise_with_jvm_message("java/lang/ArrayIndexOutOfBoundsException"));
    }
    // A copy into an array without cells builds a term, which grows with each further copy.
    if let Value::Int(count) = if vm.array(target)?.listed().is_some() { count } else { vm.array(target)?.length } {
        vm.limit_trial(count)?;
    }
    if element.is_none()
        && (vm.is_loose(source)? || vm.is_loose(target)? || vm.stops_at_junctions && count.is_symbolic())
    {
        return reply(vm.copy_loose((source, from.term()?), (target, to.term()?), count.term()?)?);
    }
    if element.is_none() {
        return reply(copy_references(vm, (source, from), (target, to), count)?);
    }
    match (vm.array(source)?.listed(), from, to, count) {
        (_, _, _, Value::Int(0)) => {}
        (Some(cells), Value::Int(from), Value::Int(to), Value::Int(count)) if vm.array(target)?.listed().is_some() => {
            let values: Vec<Value> = (from..from + count).filter_map(|at| cells.get(at as usize)).collect();
            let cells = &mut vm.array_mut(target)?.cells;
            (to as usize..).zip(values).for_each(|(at, value)| cells.set(at, value));
            vm.spend(i64::from(count) / 4);
        }
        _ => vm.copy_sequence((vm.array(source)?.sequence()?, from.term()?), (target, to.term()?), count.term()?)?,
    }
    reply(())
}

fn copy_references(vm: &mut Machine, (source, from): (Ref, Value), (target, to): (Ref, Value), count: Value) -> Step {
    let count = vm.split(count)?;
    if count == 0 {
        return Ok(());
    }
    let (from, to) = (vm.split(from)?, vm.split(to)?);
    let values = (from..from + count).map(|at| vm.element(source, Value::Int(at))).collect::<Step<Vec<_>>>()?;
    let needs_checks = !vm.class_of(source)?.is_subtype_of(vm.class_of(target)?);
    vm.spend(i64::from(count) / 4);
    for (at, value) in (to..).zip(values) {
        if needs_checks && !vm.can_store(target, value.reference()?)? {
            return Err(vm.raise_with_jvm_message(STORE_FAULT));
        }
        vm.set_element(target, Value::Int(at), value)?;
    }
    Ok(())
}

impl Machine {
    /// Decides whether `count` elements from `start` lie within `array`.
    pub(super) fn fits(&mut self, array: Ref, start: Value, count: Value) -> Step<bool> {
        Ok(match (start, count, self.array(array)?.length) {
            (Value::Int(start), Value::Int(count), Value::Int(length)) => {
                start >= 0 && count >= 0 && count <= length - start
            }
            (_, _, length) => self.decide(in_range(start.term()?, count.term()?, length.term()?)),
        })
    }

    /// Copies part of a sequence into a primitive array, within its bounds.
    pub(super) fn copy_sequence(
        &mut self,
        (source, from): (Term, Term),
        (target, to): (Ref, Term),
        count: Term,
    ) -> Step {
        let array = self.array_mut(target)?;
        let covers_all = to.as_int() == Some(0) && count == array.length.term()?;
        let old = array.sequence()?;
        array.set_sequence(Term::tabulate(old.element(), |at| {
            let copied = source.select(at.minus(to).plus(from));
            if covers_all { copied } else { to.less_eq(at).and(at.less(to.plus(count))).ite(copied, old.select(at)) }
        }))
    }
}
