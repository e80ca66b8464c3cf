//! The JDK's `lib/modules` file, read by hashed look-up only.

use crate::{ClassError, Name};
use jimage_rs::JImage;
use std::borrow::Cow;
use std::path::{Path, PathBuf};

const HEADER_BYTES: usize = 28;

pub(crate) struct Image {
    path: PathBuf,
    /// Stays mapped until the process ends, so that classes borrow their bytes from it.
    image: &'static JImage,
    strings: &'static [u8],
}

impl Image {
    pub fn open(path: &Path) -> Result<Self, ClassError> {
        let image = JImage::open(path).map_err(|error| ClassError::unreadable(path, error))?;
        let image = Box::leak(Box::new(image));
        let strings = string_table(image).ok_or_else(|| ClassError::unreadable(path, "the file is cut short"))?;
        Ok(Self { path: path.to_owned(), image, strings })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn resource(&self, module: &str, path: &str) -> Result<Option<Cow<'static, [u8]>>, ClassError> {
        // jimage-rs indexes without checking, so it panics on an image that is cut short or corrupt.
        std::panic::catch_unwind(|| self.image.find_resource(&format!("/{module}/{path}")))
            .map_err(|_| ClassError::unreadable(&self.path, "the file is damaged"))?
            .map_err(|error| ClassError::unreadable(&self.path, error))
    }

    /// The module that has classes or resources directly in `package`.
    pub fn module_of(&self, package: &str) -> Result<Option<Name>, ClassError> {
        if package.is_empty() || package.contains('.') {
            return Ok(None);
        }
        let Some(listing) = self.resource("packages", &package.replace('/', "."))? else { return Ok(None) };
        // A row for each module with that folder: whether it holds only subfolders, then the module's name.
        let mut rows = listing.as_chunks::<8>().0.iter().filter(|&row| word(row, 0) == Some(0));
        Ok(rows.next().and_then(|row| self.string(word(row, 1)?)))
    }

    fn string(&self, offset: usize) -> Option<Name> {
        let text = std::ffi::CStr::from_bytes_until_nul(self.strings.get(offset..)?).ok()?;
        Some(text.to_str().ok()?.into())
    }
}

/// Follows the header, two tables of one word a resource, and the locations.
fn string_table(image: &'static JImage) -> Option<&'static [u8]> {
    let bytes = image.raw().as_slice();
    let (resources, locations_size, strings_size) = (word(bytes, 4)?, word(bytes, 5)?, word(bytes, 6)?);
    bytes.get(HEADER_BYTES + 8 * resources + locations_size..)?.get(..strings_size)
}

/// An image has the byte order of the machine that runs it.
fn word(bytes: &[u8], index: usize) -> Option<usize> {
    Some(u32::from_ne_bytes(*bytes.as_chunks().0.get(index)?) as usize)
}
