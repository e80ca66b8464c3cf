//! The Landlock rules: read anything, write only in the scratch folder, execute only the JVM.

use landlock::{
    ABI, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, path_beneath_rules,
};
use std::ffi::OsStr;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

pub fn ruleset(program: &Path, scratch: &Path) -> io::Result<OwnedFd> {
    let image = std::fs::read(program)?;
    let executables = [Some(program), elf_interpreter(&image)];
    let build = || -> Result<Option<OwnedFd>, RulesetError> {
        // The first version is enough, since the system call filter denies what later ones add.
        let (required, wanted) = (AccessFs::from_write(ABI::V1), AccessFs::from_write(ABI::V3));
        let rules = Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(required | AccessFs::Execute)?
            .set_compatibility(CompatLevel::BestEffort)
            .handle_access(wanted)?
            .create()?
            .add_rules(path_beneath_rules([scratch, Path::new("/dev/null")], wanted))?
            .add_rules(path_beneath_rules(executables.into_iter().flatten(), AccessFs::Execute))?;
        Ok(rules.into())
    };
    let missing = "it takes Linux 5.13 or later with Landlock enabled";
    build().map_err(|error| io::Error::other(format!("{missing} ({error})")))?.ok_or_else(|| io::Error::other(missing))
}

/// The version of Landlock's interface that the kernel offers.
pub fn landlock_version() -> io::Result<i64> {
    const LANDLOCK_CREATE_RULESET_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory and creates nothing.
    let version =
        unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, LANDLOCK_CREATE_RULESET_VERSION) };
    super::check(version).map(|()| version)
}

/// The dynamic loader that the kernel executes on behalf of a 64-bit little-endian ELF file.
fn elf_interpreter(image: &[u8]) -> Option<&Path> {
    const PT_INTERP: usize = 3;
    let number = |bytes: &[u8], at: usize, width: usize| {
        Some(bytes.get(at..at + width)?.iter().rfold(0, |value, &byte| value << 8 | usize::from(byte)))
    };
    let (table, entry_size, entries) = (number(image, 32, 8)?, number(image, 54, 2)?, number(image, 56, 2)?);
    let mut headers = image.get(table..)?.chunks(entry_size.max(1)).take(entries);
    let header = headers.find(|header| number(header, 0, 4) == Some(PT_INTERP))?;
    let name = image.get(number(header, 8, 8)?..)?.split(|&byte| byte == 0).next()?;
    Some(Path::new(OsStr::from_bytes(name)))
}
