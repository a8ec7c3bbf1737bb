//! In WebAssembly a panic formats a message that nobody sees, and then traps. This keeps every check
//! and its trap, and takes away the message and the source location.

use walrus::ir::{Instr, Value};
use walrus::{ConstExpr, DataKind, FunctionKind, Module};

/// Parts of the names of the standard library's functions that do nothing but panic.
const NAMES: [&str; 5] = ["::panic", "_fail", "::handle_error", "alloc_error", "capacity_overflow"];

/// Makes those functions trap at once. wasm-opt then drops their arguments and their formatting.
pub fn trap_at_once(module: &mut Module) {
    for function in module.funcs.iter_mut() {
        let (Some(name), FunctionKind::Local(code)) = (&function.name, &mut function.kind) else {
            continue;
        };
        let path = name.trim_start_matches('<');
        let standard = ["core", "alloc", "std"].iter().any(|library| path.starts_with(library));
        let mut body = code.builder_mut().func_body();
        let ends_in_trap = matches!(body.instrs().last(), Some((Instr::Unreachable(_), _)));
        if standard && ends_in_trap && NAMES.iter().any(|part| name.contains(part)) {
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}

/// Fills each `core::panic::Location` and its file name with zeros, which compress to nothing.
pub fn erase_locations(module: &mut Module) {
    let Some(constants) = module.data.iter().find(|data| data.name.as_deref() == Some(".rodata"))
    else {
        return;
    };
    let constants = module.data.get_mut(constants.id());
    let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = constants.kind else {
        return;
    };
    let original = constants.value.clone();
    let (words, _) = original.as_chunks::<4>();
    // A location is four words: the address and length of a file name, a line and a column.
    for (index, fields) in words.windows(4).enumerate() {
        let [address, length] =
            [fields[0], fields[1]].map(|word| u32::from_le_bytes(word) as usize);
        let Some(start) = address.checked_sub(base as usize) else { continue };
        let file = start..start + length + 1;
        let is_file = |name: &[u8]| {
            name.ends_with(b".rs\0") && name[..length].iter().all(u8::is_ascii_graphic)
        };
        if original.get(file.clone()).is_some_and(is_file) {
            constants.value[file].fill(0);
            constants.value[4 * index..][..16].fill(0);
        }
    }
}
