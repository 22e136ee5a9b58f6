//! Names this build of the core by a digest of its sources and weights, as `SUMITAIRE_CORE`.
//!
//! A saved analysis must never mix two players or two gradings. Their play depends on the rules,
//! the solver and the networks too, and sample games would miss a change to a rare endgame. So
//! the digest covers the whole core, and nobody has to remember to raise a number.

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut digest = 0xcbf2_9ce4_8422_2325;
    for folder in ["../core/src", "../core/weights"] {
        println!("cargo::rerun-if-changed={folder}");
        add(Path::new(folder), &mut digest)?;
    }
    println!("cargo::rustc-env=SUMITAIRE_CORE={digest:016x}");
    Ok(())
}

/// Adds a folder's files in the order of their names. The hash is FNV-1a, since the standard
/// library's may change with the compiler.
fn add(path: &Path, digest: &mut u64) -> io::Result<()> {
    let bytes = match path.extension().and_then(|ending| ending.to_str()) {
        _ if path.is_dir() => {
            let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
            let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
            paths.sort();
            return paths.iter().try_for_each(|path| add(path, digest));
        }
        // A checkout on Windows may have other line ends.
        Some("rs") => fs::read_to_string(path)?.replace('\r', "").into_bytes(),
        Some("bin") => fs::read(path)?,
        _ => return Ok(()),
    };
    for byte in bytes {
        *digest = (*digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    Ok(())
}
