//! `trapdoor-reach LINKED.wasm FINAL.wasm OUTPUT.json`: the function bodies that each export can run.
//!
//! The output has each body's range of bytes, and for each export a list of positions among those.
//!
//! Direct calls are read from the final file. An indirect call can only run a function whose address
//! some code has taken, and the linker's relocations show which those are. Table slots link the two
//! files, since neither wasm-bindgen nor wasm-opt moves them.

mod binary;

use std::collections::BTreeSet;
use std::error::Error;
use std::fs;

use binary::Binary;
use wasmparser::{Operator, RelocationType, SymbolInfo};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [linked, last, output] = &arguments[..] else {
        return Err("usage: trapdoor-reach LINKED.wasm FINAL.wasm OUTPUT.json".into());
    };
    let (linked, last) = (fs::read(linked)?, fs::read(last)?);
    let (linked, last) = (Binary::parse(&linked)?, Binary::parse(&last)?);
    if linked.relocations.is_empty() || !linked.slots.keys().eq(last.slots.keys()) {
        return Err("the linked file needs relocations, and the final file's table".into());
    }
    let callees = direct_callees(&last)?;
    let mut lines = Vec::new();
    for (&name, &function) in &last.exports {
        let original = linked.exports.iter().find(|(original, _)| without_hash(original) == name);
        let taken = match original {
            Some((_, &original)) => addresses_taken(&linked, original),
            // wasm-bindgen writes this one itself.
            None if name == "__wbindgen_start" => BTreeSet::new(),
            None => return Err(format!("the linked file does not export {name}").into()),
        };
        let slots = linked.slots.iter().filter(|(_, function)| taken.contains(function));
        let roots = slots.map(|(slot, _)| last.slots[slot]).chain([function]).collect();
        let bodies: Vec<_> = closure(roots, |function| callees[function as usize].clone())
            .iter()
            .filter_map(|function| function.checked_sub(last.imports))
            .collect();
        lines.push(format!("{name:?}: {bodies:?}"));
    }
    let ranges: Vec<_> =
        last.bodies.iter().map(|body| [body.range().start, body.range().end]).collect();
    let exports = lines.join(",\n");
    Ok(fs::write(output, format!(r#"{{"bodies": {ranges:?}, "exports": {{{exports}}}}}"#))?)
}

/// The linked file has a hash after the name of each `#[wasm_bindgen]` function.
fn without_hash(name: &str) -> &str {
    let is_hash = |text: &str| text.len() == 16 && u64::from_str_radix(text, 16).is_ok();
    name.rsplit_once('_').filter(|(_, last)| is_hash(last)).map_or(name, |(name, _)| name)
}

/// The roots, and all that `next` leads to from them.
fn closure(mut pending: Vec<u32>, mut next: impl FnMut(u32) -> Vec<u32>) -> BTreeSet<u32> {
    let mut found = BTreeSet::new();
    while let Some(node) = pending.pop() {
        if found.insert(node) {
            pending.extend(next(node));
        }
    }
    found
}

fn direct_callees(binary: &Binary) -> Result<Vec<Vec<u32>>> {
    let mut lists = vec![Vec::new(); binary.imports as usize];
    for body in &binary.bodies {
        let mut callees = Vec::new();
        for operator in body.get_operators_reader()? {
            if let Operator::Call { function_index }
            | Operator::ReturnCall { function_index }
            | Operator::RefFunc { function_index } = operator?
            {
                callees.push(function_index);
            }
        }
        lists.push(callees);
    }
    Ok(lists)
}

/// The functions whose addresses are in the code or the constants that one refers to, however remotely.
fn addresses_taken(binary: &Binary, function: u32) -> BTreeSet<u32> {
    let code = |function| binary.body(function).map_or(0..0, |body| body.range());
    let mut taken = BTreeSet::new();
    let mut symbols_in = |bytes| {
        let mut symbols = Vec::new();
        for (_, entry) in binary.relocations.range(bytes) {
            // That kind names a type, and no symbol.
            if entry.ty == RelocationType::TypeIndexLeb {
                continue;
            }
            if let SymbolInfo::Func { index, .. } = binary.symbols[entry.index as usize]
                && entry.ty != RelocationType::FunctionIndexLeb
            {
                taken.insert(index);
            }
            symbols.push(entry.index);
        }
        symbols
    };
    closure(symbols_in(code(function)), |symbol| match binary.symbols[symbol as usize] {
        SymbolInfo::Func { index, .. } => symbols_in(code(index)),
        SymbolInfo::Data { symbol: Some(data), .. } => {
            // Zeroed data has no segment in the file.
            let Some(segment) = binary.segments.get(data.index as usize) else { return Vec::new() };
            let start = segment + data.offset as usize;
            symbols_in(start..start + data.size as usize)
        }
        _ => Vec::new(),
    });
    taken
}
