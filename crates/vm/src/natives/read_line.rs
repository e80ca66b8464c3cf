//! `BufferedReader.readLine` over a stream of the world's, as one step that gives any line.
//!
//! The step leaves every buffer empty, where the JDK may have read ahead. That loses nothing while the stream can still
//! deliver anything. Once it is closed or has ended it does, and reading on then blocks `SAFE`.

use super::{Reply, Table};
use crate::link::{Method, Origin};
use crate::machine::Machine;
use crate::state::{Ref, Role, Value};
use crate::stop::Step;

const LINE: &str = "beanproof/world/Feed.line(Ljava/lang/Object;)Ljava/lang/String;";

pub const NATIVES: Table = &[
    ("java/io/BufferedReader.readLine()Ljava/lang/String;", read_line),
    ("java/io/BufferedReader.fill", check_read_ahead),
    ("java/io/BufferedReader.ready", check_read_ahead),
];

/// The open streams from a reader down to a `Feed`.
struct Chain {
    feed: Ref,
    /// Whether none of them holds data or a mark.
    is_drained: bool,
}

fn read_line(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let reader = arguments[0].reference()?;
    let Some(Chain { feed, is_drained: true }) = chain(vm, reader)? else { return Ok(Reply::Decline) };
    vm.state.heap.get_mut(reader)?.role = Role::ReadAhead;
    vm.forward(LINE, &[feed.into(), reader.into()])
}

fn check_read_ahead(vm: &mut Machine, _: &'static Method, arguments: &[Value]) -> Step<Reply> {
    let reader = arguments[0].reference()?;
    if matches!(vm.state.heap.get(reader)?.role, Role::ReadAhead)
        && !vm.field(reader, "in")?.reference()?.is_null()
        && chain(vm, reader)?.is_none()
    {
        vm.leave_open("how far a reader had read ahead");
    }
    Ok(Reply::Decline)
}

fn chain(vm: &Machine, reader: Ref) -> Step<Option<Chain>> {
    let int = |object, name| {
        vm.field(object, name).map(|field| if let Value::Int(value) = field { Some(value) } else { None })
    };
    let is_empty = |object, start, end| -> Step<bool> {
        Ok(int(object, start)?.zip(int(object, end)?).is_some_and(|(start, end)| start >= end))
    };
    let (mut stream, mut is_drained) = (reader, true);
    while !stream.is_null() {
        let mut below = "in";
        match &*vm.class_of(stream)?.name {
            "java/io/BufferedReader" if stream == reader => {
                is_drained &= is_empty(stream, "nextChar", "nChars")?
                    && int(stream, "markedChar")?.is_some_and(|mark| mark < 0)
                    && int(stream, "skipLF")? == Some(0);
            }
            "java/io/InputStreamReader" => below = "sd",
            "sun/nio/cs/StreamDecoder" if int(stream, "closed")? == Some(0) && never_objects(vm, stream)? => {
                is_drained &= is_empty(vm.field(stream, "bb")?.reference()?, "position", "limit")?
                    && int(stream, "haveLeftoverChar")? == Some(0);
            }
            "java/io/BufferedInputStream" => {
                is_drained &= is_empty(stream, "pos", "count")? && int(stream, "markpos")? == Some(-1);
            }
            "beanproof/world/FileReaderStandIn" | "beanproof/world/FileInputStreamStandIn" => {}
            "beanproof/world/Feed" => return Ok(Some(Chain { feed: stream, is_drained })),
            _ => break,
        }
        stream = vm.field(stream, below)?.reference()?;
    }
    Ok(None)
}

/// Whether a `StreamDecoder` runs only the JDK's code, and throws nothing for bytes that it cannot decode.
fn never_objects(vm: &Machine, stream: Ref) -> Step<bool> {
    let decoder = vm.field(stream, "decoder")?.reference()?;
    let replaces = |action| -> Step<bool> {
        let name = vm.field(vm.field(decoder, action)?.reference()?, "name")?.reference()?;
        Ok(vm.concrete_units(name)?.is_some_and(|name| name.into_iter().eq("REPLACE".encode_utf16())))
    };
    Ok(vm.class_of(decoder)?.origin == Origin::Jdk
        && replaces("malformedInputAction")?
        && replaces("unmappableCharacterAction")?)
}
