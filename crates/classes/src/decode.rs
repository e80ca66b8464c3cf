//! Decodes a `Code` attribute: builds the body's tables, turns byte offsets into indices, and checks its structure.

use crate::error::{Damage, require};
use crate::pool::{Allowance, Pool};
use crate::{
    Access, Code, Constant, FieldType, Handler, Instruction, MethodInfo, MethodType, Name, Pc, Switch, assertions,
};
use noak::reader::Attribute;
use noak::reader::attributes::{self, LookupSwitch, TableSwitch};
use noak::reader::cpool::{self, Index};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;

/// `max_stack`, `max_locals` and `code_length` come before the instructions in a `Code` attribute.
pub(crate) const CODE_HEADER_BYTES: usize = 8;

pub(crate) struct Body {
    pub code: Code,
    /// The byte offset of each instruction.
    pub offsets: Vec<u32>,
    pub assertions: Vec<assertions::Site>,
}

pub(crate) fn decode<'a>(pool: &Pool<'a>, attribute: &Attribute<'a>, method: &MethodInfo) -> Result<Body, Damage> {
    let raw = attributes::Code::try_from(attribute.read_content(pool.raw())?)?;
    // noak has checked that the attribute holds this much.
    let (header, rest) = attribute.content().split_at(CODE_HEADER_BYTES);
    let length = u32::from_be_bytes([header[4], header[5], header[6], header[7]]) as usize;
    require!((1..=usize::from(u16::MAX)).contains(&length), "the code is {length} bytes long");

    let mut instructions = Vec::with_capacity(length / 2);
    let mut pcs = vec![None; length];
    for instruction in raw.raw_instructions() {
        let (offset, instruction) = instruction?;
        pcs[offset.as_u32() as usize] = Some(instructions.len() as Pc);
        instructions.push((offset.as_u32(), instruction));
    }
    let mut decoder = Decoder {
        pool,
        bytes: &rest[..length],
        pcs,
        offset: 0,
        code: Code { max_stack: raw.max_stack(), max_locals: raw.max_locals(), ..Code::default() },
        allowance: Allowance::default(),
        class_slots: FxHashMap::default(),
        field_slots: FxHashMap::default(),
        method_slots: FxHashMap::default(),
        constant_slots: FxHashMap::default(),
    };
    let offsets: Vec<u32> = instructions.iter().map(|(offset, _)| *offset).collect();
    decoder.code.instructions.reserve_exact(offsets.len());
    for (offset, instruction) in instructions {
        decoder.offset = offset;
        let instruction = decoder.translate(instruction)?;
        decoder.code.instructions.push(instruction);
    }
    decoder.read_handlers(&raw)?;
    let mut code = decoder.code;
    code.lines = read_lines(pool, &raw, &offsets)?;
    check_frame(&code, method)?;
    check_end(&code)?;
    let assertions = assertions::mark(&mut code);
    Ok(Body { code, offsets, assertions })
}

pub(crate) struct Decoder<'p, 'a> {
    pub pool: &'p Pool<'a>,
    bytes: &'a [u8],
    /// The instruction that starts at each byte offset.
    pcs: Vec<Option<Pc>>,
    /// Of the instruction being translated.
    offset: u32,
    code: Code,
    allowance: Allowance,
    class_slots: FxHashMap<Name, u16>,
    field_slots: FxHashMap<u16, u16>,
    method_slots: FxHashMap<u16, u16>,
    constant_slots: FxHashMap<u16, u16>,
}

impl<'a> Decoder<'_, 'a> {
    pub fn jump(&self, distance: impl Into<i64>) -> Result<Pc, Damage> {
        self.pc_at(i64::from(self.offset) + distance.into())
    }

    fn pc_at(&self, offset: i64) -> Result<Pc, Damage> {
        let pc = usize::try_from(offset).ok().and_then(|offset| *self.pcs.get(offset)?);
        pc.ok_or_else(|| Damage(format!("no instruction starts at the target offset {offset}")))
    }

    pub fn class(&mut self, index: Index<cpool::Class<'a>>) -> Result<u16, Damage> {
        self.class_named(self.pool.class(index)?)
    }

    fn class_named(&mut self, name: Name) -> Result<u16, Damage> {
        slot(&mut self.class_slots, &mut self.code.classes, name.clone(), || Ok(name))
    }

    pub fn field(&mut self, index: u16) -> Result<u16, Damage> {
        slot(&mut self.field_slots, &mut self.code.fields, index, || self.pool.field(index))
    }

    pub fn method(&mut self, index: u16) -> Result<u16, Damage> {
        slot(&mut self.method_slots, &mut self.code.methods, index, || self.pool.method(index))
    }

    /// Each instruction is a call site of its own, even if another shares its constant.
    pub fn call_site(&mut self, index: Index<cpool::InvokeDynamic<'a>>) -> Result<u16, Damage> {
        append(&mut self.code.call_sites, self.pool.call_site(index, &mut self.allowance)?)
    }

    pub fn load_constant(&mut self, index: u16, wide: bool) -> Result<Instruction, Damage> {
        let (instruction, is_wide) = match self.pool.item(index)? {
            cpool::Item::Integer(number) => (Instruction::Int(number.value), false),
            cpool::Item::Float(number) => (Instruction::Float(number.value), false),
            cpool::Item::Long(number) => (Instruction::Long(number.value), true),
            cpool::Item::Double(number) => (Instruction::Double(number.value), true),
            _ => {
                let resolve = || self.pool.constant(index, &mut self.allowance);
                let slot = slot(&mut self.constant_slots, &mut self.code.constants, index, resolve)?;
                let constant = &self.code.constants[usize::from(slot)];
                let is_wide = matches!(constant, Constant::Dynamic(site) if matches!(&*site.descriptor, "J" | "D"));
                (Instruction::Constant(slot), is_wide)
            }
        };
        require!(is_wide == wide, "constant {index} has the wrong size for its `ldc`");
        Ok(instruction)
    }

    pub fn new_array_of(&mut self, component: FieldType) -> Result<Instruction, Damage> {
        self.new_array(format!("[{}", component.descriptor()).into(), 1)
    }

    pub fn new_array(&mut self, class: Name, dimensions: u8) -> Result<Instruction, Damage> {
        let depth = class.bytes().take_while(|&byte| byte == b'[').count();
        let fits = u8::try_from(depth).is_ok_and(|depth| (1..=depth).contains(&dimensions));
        require!(fits, "cannot create {dimensions} dimensions of {class}");
        Ok(Instruction::NewArray { class: self.class_named(class)?, dimensions })
    }

    pub fn table_switch(&mut self, table: &TableSwitch<'a>) -> Result<Instruction, Damage> {
        require!(table.low() <= table.high(), "a tableswitch has no keys");
        // noak's iterator overflows at the key `i32::MAX`, so the jumps are read here. They follow the padding, the
        // default and the two bounds.
        let start = (self.offset as usize + 1).next_multiple_of(4) + 12;
        let distances = self.bytes[start..].as_chunks().0.iter().map(|&bytes| i32::from_be_bytes(bytes));
        self.switch((table.low()..=table.high()).zip(distances), table.default_offset())
    }

    pub fn lookup_switch(&mut self, lookup: &LookupSwitch<'a>) -> Result<Instruction, Damage> {
        let sorted = lookup.pairs().is_sorted_by(|left, right| left.key() < right.key());
        require!(sorted, "the keys of a lookupswitch are not sorted");
        self.switch(lookup.pairs().map(|pair| (pair.key(), pair.offset())), lookup.default_offset())
    }

    fn switch(&mut self, jumps: impl Iterator<Item = (i32, i32)>, default: i32) -> Result<Instruction, Damage> {
        let cases = jumps.filter(|&(_, distance)| distance != default);
        let cases = cases.map(|(key, distance)| Ok((key, self.jump(distance)?))).collect::<Result<_, Damage>>()?;
        let switch = Switch { cases, default: self.jump(default)? };
        append(&mut self.code.switches, switch).map(Instruction::Switch)
    }

    fn read_handlers(&mut self, raw: &attributes::Code<'a>) -> Result<(), Damage> {
        for handler in raw.exception_handlers() {
            let start = self.pc_at(handler.start().as_u32().into())?;
            let end = match handler.end().as_u32() {
                end if end as usize == self.bytes.len() => self.code.instructions.len() as Pc,
                end => self.pc_at(end.into())?,
            };
            require!(start < end, "an exception handler covers nothing");
            let target = self.pc_at(handler.handler().as_u32().into())?;
            let catches = handler.catch_type().map(|class| self.class(class)).transpose()?;
            self.code.handlers.push(Handler { covers: start..end, target, catches });
        }
        Ok(())
    }
}

/// The index of `key`'s entry in `table`, which `resolve` makes on first use.
fn slot<K: Eq + Hash, T>(
    slots: &mut FxHashMap<K, u16>,
    table: &mut Vec<T>,
    key: K,
    resolve: impl FnOnce() -> Result<T, Damage>,
) -> Result<u16, Damage> {
    Ok(match slots.entry(key) {
        Entry::Occupied(known) => *known.get(),
        Entry::Vacant(new) => *new.insert(append(table, resolve()?)?),
    })
}

fn append<T>(table: &mut Vec<T>, entry: T) -> Result<u16, Damage> {
    let index = u16::try_from(table.len()).map_err(|_| Damage("the code refers to too many constants".into()))?;
    table.push(entry);
    Ok(index)
}

fn read_lines<'a>(pool: &Pool<'a>, raw: &attributes::Code<'a>, offsets: &[u32]) -> Result<Vec<u16>, Damage> {
    let mut starts = Vec::new();
    for attribute in raw.attributes() {
        let attribute = attribute?;
        if pool.get(attribute.name())?.content.as_bytes() == b"LineNumberTable" {
            // noak misreads this table: it takes each start to be four bytes wide.
            let table = attribute.content().split_first_chunk();
            let table = table.filter(|(count, rows)| rows.len() == 4 * usize::from(u16::from_be_bytes(**count)));
            let (_, rows) = table.ok_or_else(|| Damage("a LineNumberTable has the wrong length".into()))?;
            for &[start_high, start_low, line_high, line_low] in rows.as_chunks().0 {
                let start = u16::from_be_bytes([start_high, start_low]);
                starts.push((u32::from(start), u16::from_be_bytes([line_high, line_low])));
            }
        }
    }
    starts.sort_by_key(|&(start, _)| start);
    let Some(&(_, mut line)) = starts.first() else { return Ok(Vec::new()) };
    let mut starts = starts.into_iter().peekable();
    let line_at = |&offset: &u32| {
        while let Some((_, next)) = starts.next_if(|&(start, _)| start <= offset) {
            line = next;
        }
        line
    };
    Ok(offsets.iter().map(line_at).collect())
}

fn check_frame(code: &Code, method: &MethodInfo) -> Result<(), Damage> {
    let locals = usize::from(code.max_locals);
    let receiver = usize::from(!method.access.has(Access::STATIC) && &*method.name != "<clinit>");
    let parameters = MethodType::parse(&method.descriptor).map_or(0, |method| method.parameter_slots());
    require!(receiver + parameters <= locals, "the parameters do not fit into {locals} locals");
    for instruction in &code.instructions {
        let last = match *instruction {
            Instruction::Load(local)
            | Instruction::Store(local)
            | Instruction::Increment(local, _)
            | Instruction::Ret(local) => usize::from(local),
            Instruction::LoadWide(local) | Instruction::StoreWide(local) => usize::from(local) + 1,
            _ => continue,
        };
        require!(last < locals, "local {last} is used, but there are only {locals}");
    }
    Ok(())
}

fn check_end(code: &Code) -> Result<(), Damage> {
    let runs_on = code.instructions.last().is_none_or(|last| last.falls_through());
    require!(!runs_on, "control can fall off the end of the code");
    Ok(())
}
