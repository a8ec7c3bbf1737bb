//! `trapdoor-patch OLD NEW OUTPUT`: the bsdiff patch from one file to the other, uncompressed.

use std::error::Error;
use std::fs;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [old, new, output] = &arguments[..] else {
        return Err("usage: trapdoor-patch OLD NEW OUTPUT".into());
    };
    let mut patch = Vec::new();
    bsdiff::diff(&fs::read(old)?, &fs::read(new)?, &mut patch)?;
    Ok(fs::write(output, patch)?)
}
