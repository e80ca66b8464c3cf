//! Finds the `new AssertionError` of each `assert` statement. A missed site would be a wrong `SAFE`.
//!
//! A compiler turns `assert c : m` into `if (!$assertionsDisabled && !c) throw new AssertionError(m)`. Where the
//! guard jumps to says nothing, since jumps are threaded and widened. What holds regardless is that the statement's
//! code is exactly what can be reached only through the guard's "enabled" edge. In that region, an allocation in `c`
//! comes before the statement's own, and one in `m` lies between its `new` and its constructor call.
//!
//! Doubt is resolved towards a site. If `c` is never false and itself throws a hand-written `AssertionError` from a
//! `switch` expression, the compiler drops the statement's own `throw`, and the hand-written one is taken for it.

use crate::{ClassError, ClassFile, Code, Condition, Instruction, Pc};
use std::collections::{BTreeMap, VecDeque};

const ASSERTION_ERROR: &str = "java/lang/AssertionError";
/// The flag that each `assert` statement reads first.
pub const ASSERTION_FLAG: &str = "$assertionsDisabled";

/// An allocation of an `AssertionError`.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub new: Pc,
    /// Absent if the argument can never be computed, so that the compiler dropped the call.
    pub constructor_call: Option<Pc>,
}

impl ClassFile {
    /// Whether the class names the flag. If not, it has no `assert` statement.
    pub fn may_assert(&self) -> bool {
        self.encoded.parsed().is_some_and(|parsed| parsed.pool.has_text(|text| text == ASSERTION_FLAG.as_bytes()))
    }

    /// The line of each `assert` statement, once for each copy that the compiler made of it.
    pub fn assertion_lines(&self) -> Result<Vec<u32>, ClassError> {
        let mut lines = Vec::new();
        for method in 0..self.methods.len() {
            let Some(code) = self.code(method)? else { continue };
            let starts = (0..code.instructions.len() as Pc).filter(|&pc| code.condition_of_assertion(pc).is_some());
            lines.extend(starts.map(|pc| code.line(pc)));
        }
        Ok(lines)
    }
}

impl Code {
    /// If an `assert` statement starts at `pc`, where it goes on when assertions are enabled.
    pub fn condition_of_assertion(&self, pc: Pc) -> Option<Pc> {
        guard_at(self, pc + 1).map(|guard| guard.enabled)
    }
}

/// Turns the `New` of each `assert` statement into `NewAssertionError`, and returns those sites.
pub(crate) fn mark(code: &mut Code) -> Vec<Site> {
    if !code.fields.iter().any(|field| &*field.name == ASSERTION_FLAG) {
        return Vec::new();
    }
    let regions = regions(code);
    let mut by_statement = BTreeMap::<Pc, Vec<Site>>::new();
    for allocation in allocations(code) {
        if let Some(statement @ 1..) = regions[allocation.new as usize] {
            by_statement.entry(statement).or_default().push(allocation);
        }
    }
    let sites: Vec<Site> = by_statement.into_values().flat_map(|allocations| own_sites(code, allocations)).collect();
    for site in &sites {
        let instruction = &mut code.instructions[site.new as usize];
        if let Instruction::New(class) = *instruction {
            *instruction = Instruction::NewAssertionError(class);
        }
    }
    sites
}

/// Picks a statement's own allocation out of all those in its region.
fn own_sites(code: &Code, allocations: Vec<Site>) -> Vec<Site> {
    // Without every constructor call the nesting is unknown.
    if allocations.iter().any(|allocation| allocation.constructor_call.is_none()) {
        return allocations;
    }
    let last_constructed = allocations.into_iter().max_by_key(|allocation| allocation.constructor_call);
    last_constructed
        .filter(|site| site.constructor_call.is_some_and(|call| may_be_thrown(code, call)))
        .into_iter()
        .collect()
}

/// Allows for a coverage probe before the `athrow`, and for an optimiser that shares one `athrow` among several sites.
fn may_be_thrown(code: &Code, constructor_call: Pc) -> bool {
    let in_probe =
        |next: &&Instruction| matches!(next, Instruction::Load(_) | Instruction::Int(_) | Instruction::ArrayStore(_));
    let next = code.instructions[constructor_call as usize + 1..].iter().find(|next| !in_probe(next));
    matches!(next, Some(Instruction::Throw | Instruction::Goto(_)))
}

/// Pairs each `new AssertionError` with its constructor call. They nest like brackets.
fn allocations(code: &Code) -> Vec<Site> {
    let (mut closed, mut open) = (Vec::new(), Vec::new());
    for (pc, instruction) in (0..).zip(&code.instructions) {
        match *instruction {
            Instruction::New(class) if &*code.classes[usize::from(class)] == ASSERTION_ERROR => open.push(pc),
            Instruction::InvokeSpecial(method) => {
                let method = &code.methods[usize::from(method)];
                // With none open, this is the `super(..)` of a subclass.
                if (&*method.class, &*method.name) == (ASSERTION_ERROR, "<init>")
                    && let Some(new) = open.pop()
                {
                    closed.push(Site { new, constructor_call: Some(pc) });
                }
            }
            _ => {}
        }
    }
    closed.extend(open.into_iter().map(|new| Site { new, constructor_call: None }));
    closed
}

/// For each reachable instruction, where its innermost `assert` statement is entered, or 0 outside of any.
///
/// A region is flooded in full before the regions that it guards, so these get only what it cannot reach itself.
fn regions(code: &Code) -> Vec<Option<Pc>> {
    let mut regions = vec![None; code.instructions.len()];
    let mut unreached_handlers: Vec<_> = code.handlers.iter().collect();
    let mut entries = VecDeque::from([0]);
    while let Some(entry) = entries.pop_front() {
        let mut pending = vec![entry];
        while let Some(pc) = pending.pop() {
            if regions[pc as usize].is_some() {
                continue;
            }
            regions[pc as usize] = Some(entry);
            let reached = unreached_handlers.extract_if(.., |handler| handler.covers.contains(&pc));
            pending.extend(reached.map(|handler| handler.target));
            match guard_at(code, pc) {
                Some(Guard { enabled, disabled }) => {
                    entries.push_back(enabled);
                    pending.push(disabled);
                }
                None => pending.extend(code.successors(pc)),
            }
        }
    }
    regions
}

struct Guard {
    enabled: Pc,
    disabled: Pc,
}

/// The branch at `pc`, if it tests the flag. For an interface the flag is in another class, so any class will do.
fn guard_at(code: &Code, pc: Pc) -> Option<Guard> {
    let Instruction::GetStatic(field) = code.instructions[pc.checked_sub(1)? as usize] else { return None };
    if &*code.fields[usize::from(field)].name != ASSERTION_FLAG {
        return None;
    }
    match code.instructions[pc as usize] {
        Instruction::If(Condition::Ne, target) => Some(Guard { enabled: pc + 1, disabled: target }),
        // In a huge method the branch is inverted, to skip a `goto_w`.
        Instruction::If(Condition::Eq, target) => Some(Guard { enabled: target, disabled: pc + 1 }),
        _ => None,
    }
}
