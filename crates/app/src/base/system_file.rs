//! Files that the environment names, such as those of terminals and time zones.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// At most `limit` bytes of it. A pipe or a device, which could block, counts as no file.
pub(crate) fn read(path: &Path, limit: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let file = path.is_file().then(|| File::open(path).ok())??;
    file.take(limit).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
