//! Waits for a debugger on behalf of the confined JVM, which cannot listen.

use anyhow::Context;
use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::time::Duration;

/// How a debugger's first message starts.
const HANDSHAKE: &[u8] = b"JDWP-Handshake";
const PATIENCE: Duration = Duration::from_secs(5);

/// Port 0 stands for any that is free.
pub fn accept(port: u16) -> anyhow::Result<TcpStream> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener =
        listener.with_context(|| format!("cannot listen on port {port}; choose another with --debug=PORT"))?;
    crate::note(&format!("waiting for a debugger, such as: jdb -attach {}", listener.local_addr()?));
    loop {
        let (connection, _) = listener.accept()?;
        // An IDE may first probe whether the port is open.
        if is_debugger(&connection).unwrap_or(false) {
            return Ok(connection);
        }
    }
}

fn is_debugger(connection: &TcpStream) -> io::Result<bool> {
    let mut greeting = [0; HANDSHAKE.len()];
    connection.set_read_timeout(Some(PATIENCE))?;
    let length = connection.peek(&mut greeting)?;
    connection.set_read_timeout(None)?;
    Ok(length > 0 && HANDSHAKE.starts_with(&greeting[..length]))
}
