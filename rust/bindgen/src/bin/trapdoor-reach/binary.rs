//! The tables of a WebAssembly file that say what refers to what.

use std::collections::BTreeMap;

use wasmparser::{
    ElementItems, ElementKind, ExternalKind, FunctionBody, KnownCustom, Linking, Operator, Parser,
    Payload, RelocationEntry, SymbolInfo, TypeRef,
};

use crate::Result;

#[derive(Default)]
pub struct Binary<'a> {
    /// Imported functions come first in the numbering, and have no body.
    pub imports: u32,
    pub bodies: Vec<FunctionBody<'a>>,
    /// The function behind each exported name.
    pub exports: BTreeMap<&'a str, u32>,
    /// The function in each slot of the table that indirect calls go through.
    pub slots: BTreeMap<i32, u32>,
    /// Where each data segment's bytes start in the file.
    pub segments: Vec<usize>,
    pub symbols: Vec<SymbolInfo<'a>>,
    /// Each use of a symbol, by its position in the file. Only the linker's output has them.
    pub relocations: BTreeMap<usize, RelocationEntry>,
}

impl<'a> Binary<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self> {
        let (mut binary, mut section_starts) = (Self::default(), Vec::new());
        for payload in Parser::new(0).parse_all(file) {
            let payload = payload?;
            section_starts.extend(payload.as_section().map(|(_, range)| range.start));
            binary.read(payload, &section_starts)?;
        }
        Ok(binary)
    }

    pub fn body(&self, function: u32) -> Option<&FunctionBody<'a>> {
        Some(&self.bodies[function.checked_sub(self.imports)? as usize])
    }

    fn read(&mut self, payload: Payload<'a>, section_starts: &[usize]) -> Result<()> {
        match payload {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    self.imports += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    if export.kind == ExternalKind::Func {
                        self.exports.insert(export.name, export.index);
                    }
                }
            }
            Payload::ElementSection(elements) => {
                for element in elements {
                    let element = element?;
                    self.read_slots(element.kind, element.items)?;
                }
            }
            Payload::CodeSectionEntry(body) => self.bodies.push(body),
            Payload::DataSection(segments) => {
                for segment in segments {
                    let segment = segment?;
                    self.segments.push(segment.range.end - segment.data.len());
                }
            }
            Payload::CustomSection(section) => {
                self.read_custom(section.as_known(), section_starts)?;
            }
            Payload::StartSection { .. } => return Err("a start function is not followed".into()),
            _ => {}
        }
        Ok(())
    }

    fn read_slots(&mut self, kind: ElementKind, items: ElementItems) -> Result<()> {
        let (ElementKind::Active { offset_expr, .. }, ElementItems::Functions(functions)) =
            (kind, items)
        else {
            return Err("the table is not a fixed list of functions".into());
        };
        let Operator::I32Const { value: first } = offset_expr.get_operators_reader().read()? else {
            return Err("the table has no fixed first slot".into());
        };
        for (slot, function) in (first..).zip(functions) {
            self.slots.insert(slot, function?);
        }
        Ok(())
    }

    fn read_custom(&mut self, section: KnownCustom<'a>, section_starts: &[usize]) -> Result<()> {
        match section {
            KnownCustom::Linking(subsections) => {
                for subsection in subsections {
                    if let Linking::SymbolTable(symbols) = subsection? {
                        self.symbols = symbols.into_iter().collect::<wasmparser::Result<_>>()?;
                    }
                }
            }
            KnownCustom::Reloc(relocations) => {
                let start = section_starts[relocations.section_index() as usize];
                for entry in relocations.entries() {
                    let entry = entry?;
                    self.relocations.insert(start + entry.offset as usize, entry);
                }
            }
            _ => {}
        }
        Ok(())
    }
}
