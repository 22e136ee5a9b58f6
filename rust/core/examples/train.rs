//! Makes `weights/` from nothing:
//! `cargo run --release --features train --example train -- SEED FOLDER`.
//!
//! FOLDER keeps what each stage gave, so a run that was stopped goes on where it left off.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::Instant;

use sumitaire::players::training::{Fitted, STAGE_COUNT, fit, learn};

type Failure = Box<dyn Error>;

/// What a stage gives, which is worked out only if `path` does not hold it yet.
fn stage(path: &Path, work: impl FnOnce() -> Option<Vec<u8>>) -> Result<Vec<u8>, Failure> {
    if !path.exists() {
        let (started, unfinished) = (Instant::now(), path.with_extension("part"));
        let bytes = work().ok_or("the stage before this one does not fit the network")?;
        fs::write(&unfinished, bytes)?;
        fs::rename(&unfinished, path)?;
        eprintln!("{} took {:.0?}", path.display(), started.elapsed());
    }
    Ok(fs::read(path)?)
}

fn main() -> Result<(), Failure> {
    let [_, seed, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: train SEED FOLDER".into());
    };
    let (seed, folder) = (seed.parse()?, Path::new(folder));
    fs::create_dir_all(folder)?;
    let (mut network, mut chances) = (Vec::new(), Vec::new());
    for number in 0..STAGE_COUNT {
        network = stage(
            &folder.join(format!("seed-{seed}-stage-{number}.bin")),
            || {
                let (network, wins) = learn(seed, number, &network)?;
                eprintln!("stage {number} won {wins:.3?}");
                Some(network)
            },
        )?;
    }
    for kind in Fitted::ALL {
        let path = folder.join(format!("seed-{seed}-fit-{}.bin", kind as usize));
        chances.extend(stage(&path, || fit(seed, kind, &network))?);
    }
    let weights = Path::new(env!("CARGO_MANIFEST_DIR")).join("weights");
    fs::write(weights.join("players.bin"), network)?;
    Ok(fs::write(weights.join("chances.bin"), chances)?)
}
