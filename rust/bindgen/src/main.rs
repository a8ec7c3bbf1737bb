//! `trapdoor-bindgen INPUT.wasm OUTPUT_FOLDER`: wasm-bindgen, at the version in Cargo.lock.

mod panics;

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [input, output] = &arguments[..] else {
        return Err("usage: trapdoor-bindgen INPUT.wasm OUTPUT_FOLDER".into());
    };
    let mut bound = Bindgen::new()
        .input_path(input)
        .out_name("bindings")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_producers_section(true)
        .generate_output()?;
    // They describe the input, and wasm-opt would keep them.
    for section in ["linking", "reloc.CODE", "reloc.DATA"] {
        bound.wasm_mut().customs.remove_raw(section);
    }
    panics::trap_at_once(bound.wasm_mut());
    panics::erase_locations(bound.wasm_mut());
    bound.emit(output)?;
    Ok(())
}
