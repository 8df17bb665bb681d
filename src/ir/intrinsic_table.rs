//! The intrinsic table holds what `intrinsics.txt` says of each function whose name starts with `llvm.`.

use std::fmt::Write;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{
    Access, Attr, AttrList, AttrValue, Attribute, ConstantKind, FloatKind, FunctionHeader, Global,
    GlobalData, GlobalKind, Intrinsic, Keyword, MemoryEffects, MemoryPart, Module, Name, Symbol, Type,
    TypeData, truncate,
};

/// One intrinsic, for all the types that it is overloaded on.
pub struct IntrinsicRow {
    /// The name without `llvm.` and without types.
    pub stem: String,
    pub kind: Intrinsic,
    function_attributes: &'static str,
    /// The result's attributes, followed by its type.
    result: &'static str,
    /// The parameters, each as a type followed by its attributes.
    params: &'static str,
}

static TABLE: LazyLock<FxHashMap<String, IntrinsicRow>> = LazyLock::new(|| {
    let mut table = FxHashMap::default();
    let mut function_attributes = "";
    for line in include_str!("intrinsics.txt").lines().filter(|line| !line.starts_with('#')) {
        if line.starts_with('[') {
            function_attributes = line.trim_matches(['[', ']']);
        }
        let Some((signature, names)) = line.split_once("): ") else { continue };
        let (result, params) = signature.split_once(" (").expect("a row has parameters");
        let (prefix, names) = names.split_at(names.find(". ").map_or(0, |dot| dot + 1));
        for stem in names.split_whitespace().map(|name| [prefix, name].concat()) {
            let kind = Intrinsic::of(&stem);
            table.insert(stem.clone(), IntrinsicRow { stem, kind, function_attributes, result, params });
        }
    }
    table
});

/// These patterns stand for a family of types, and the type that is chosen is mangled into the name.
const OVERLOADED: [&str; 5] = ["int", "fp", "vec", "anyptr", "any"];

impl IntrinsicRow {
    /// Returns the row for `name`, whatever types are mangled into it.
    pub fn named(name: &[u8]) -> Option<&'static Self> {
        let name = str::from_utf8(name.strip_prefix(b"llvm.")?).ok()?;
        let mut stems = name.rmatch_indices('.').map(|(dot, _)| &name[..dot]);
        let is_overloaded =
            |row: &&Self| row.results().chain(row.params()).any(|pattern| OVERLOADED.contains(&pattern));
        TABLE.get(name).or_else(|| stems.find_map(|stem| TABLE.get(stem)).filter(is_overloaded))
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        TABLE.values()
    }

    fn results(&self) -> impl Iterator<Item = &'static str> + Clone {
        let start = self.result.find('{').or(self.result.rfind(' ')).map_or(0, |before| before + 1);
        self.result[start..].trim_end_matches('}').split(' ')
    }

    fn params(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.params
            .split_terminator(", ")
            .filter_map(|param| param.split(' ').next())
            .filter(|&ty| ty != "...")
    }

    /// Returns the name that this intrinsic has with `signature`. The result is `None` if it cannot have that
    /// signature.
    pub fn mangled_name(&self, module: &Module, signature: Type) -> Option<String> {
        let types = &module.types;
        let signature = types.signature(signature)?;
        let results = match self.results().count() {
            1 => std::slice::from_ref(&signature.result),
            count => {
                types.struct_body(signature.result).map(|body| &body.fields).filter(|it| it.len() == count)?
            }
        };
        if signature.params.len() != self.params().count()
            || signature.variadic != self.params.ends_with("...")
        {
            return None;
        }
        let mut patterns_and_types =
            self.results().chain(self.params()).zip(results.iter().chain(&signature.params).copied());
        let overloads: Vec<Type> = patterns_and_types
            .clone()
            .filter(|(pattern, _)| OVERLOADED.contains(pattern))
            .map(|(_, ty)| ty)
            .collect();
        let fits = patterns_and_types.all(|(pattern, ty)| match pattern {
            "any" | "_" => true,
            "int" => types.int_bits(types.scalar(ty)).is_some(),
            "fp" => matches!(types[types.scalar(ty)], TypeData::Float(_)),
            "vec" => types.is_vector(ty),
            "anyptr" => types.is_pointer(ty),
            "=0" => ty == overloads[0],
            "=1" => ty == overloads[1],
            "void" => ty == Type::VOID,
            "ptr" => ty == Type::PTR,
            "token" => ty == Type::TOKEN,
            "metadata" => ty == Type::METADATA,
            integer => types.int_bits(ty) == integer[1..].parse().ok(),
        });
        let mut name = format!("llvm.{}", self.stem);
        for ty in overloads {
            name.push('.');
            mangle(module, ty, &mut name)?;
        }
        fits.then_some(name)
    }

    fn attributes(&self, module: &mut Module, result: Type) -> AttrList {
        let mut set = |words: &str| {
            let mut memory = MemoryEffects::everywhere(Access::empty());
            let mut attributes = Vec::new();
            for word in words.split(' ') {
                let known = match (word, word.split_once('=')) {
                    (_, Some((part, access))) if !part.is_empty() => {
                        memory = with_access(memory, part, access);
                        Some((Attr::Memory, AttrValue::Memory(memory)))
                    }
                    ("nocapture", _) => {
                        Some((Attr::Captures, AttrValue::Text(module.symbols.intern("none"))))
                    }
                    ("threeway", _) => three_way_range(module, result).map(|range| (Attr::Range, range)),
                    _ => Attr::from_keyword(word).map(|kind| (kind, AttrValue::None)),
                };
                attributes.extend(known.map(|(kind, value)| Attribute::Known(kind, value)));
            }
            module.attributes.intern(&attributes, &module.symbols)
        };
        let function = set(self.function_attributes);
        // The `=0` in a struct of results is a type, and no access to memory.
        let result = set(self.result.split_once('{').map_or(self.result, |(attributes, _)| attributes));
        AttrList { function, result, params: self.params.split_terminator(", ").map(set).collect() }
    }
}

/// Adds an entry such as `argmem=read` to `effects`. A `part` that is no keyword stands for all memory.
fn with_access(effects: MemoryEffects, part: &str, access: &str) -> MemoryEffects {
    let mut allowed = Access::empty();
    allowed.set(Access::READ, access.contains("read"));
    allowed.set(Access::WRITE, access.contains("write"));
    match MemoryPart::from_keyword(part) {
        Some(part) => effects.with(part, allowed),
        None => MemoryEffects::everywhere(allowed),
    }
}

/// Returns the range from -1 to 1, which holds the result of `llvm.scmp` and `llvm.ucmp`.
fn three_way_range(module: &mut Module, result: Type) -> Option<AttrValue> {
    let ty = module.types.scalar(result);
    let bits = module.types.int_bits(ty).filter(|bits| (2..=128).contains(bits))?;
    let [low, high] =
        [u128::MAX, 2].map(|bound| module.constants.intern(ty, ConstantKind::Int(truncate(bound, bits))));
    Some(AttrValue::Range(low, high))
}

/// Appends `ty` as it is spelt in the name of an intrinsic.
fn mangle(module: &Module, ty: Type, out: &mut String) -> Option<()> {
    let text = |symbol: Symbol| String::from_utf8_lossy(&module.symbols[symbol]);
    match &module.types[ty] {
        TypeData::Void => write!(out, "isVoid"),
        TypeData::Metadata => write!(out, "Metadata"),
        TypeData::X86Amx => write!(out, "x86amx"),
        TypeData::Int { bits } => write!(out, "i{bits}"),
        TypeData::Float(FloatKind::BFloat) => write!(out, "bf16"),
        TypeData::Float(FloatKind::PpcFp128) => write!(out, "ppcf128"),
        TypeData::Float(kind) => write!(out, "f{}", kind.bits()),
        TypeData::Ptr { address_space } => write!(out, "p{address_space}"),
        TypeData::Named(Name::Text(name)) => write!(out, "s_{}s", text(*name)),
        TypeData::Array { len, element } => {
            _ = write!(out, "a{len}");
            return mangle(module, *element, out);
        }
        TypeData::Vector { len, element, scalable } => {
            _ = write!(out, "{}v{len}", if *scalable { "nx" } else { "" });
            return mangle(module, *element, out);
        }
        TypeData::Struct(body) => {
            out.push_str("sl_");
            body.fields.iter().try_for_each(|&field| mangle(module, field, out))?;
            write!(out, "s")
        }
        // An intrinsic that is overloaded on one of these keeps the name that the text gives it.
        TypeData::Label
        | TypeData::Token
        | TypeData::Named(_)
        | TypeData::Function(_)
        | TypeData::Target { .. } => return None,
    }
    .ok()
}

impl Module {
    /// Returns the intrinsic with this full name and signature, and declares it if the module does not have
    /// it yet.
    pub fn declare_intrinsic(&mut self, name: &str, signature: Type) -> Global {
        self.global_named(name).unwrap_or_else(|| {
            let global = self.reserve_intrinsic(name.as_bytes(), signature);
            self.append_global(global, None);
            global
        })
    }

    /// Creates the declaration of an intrinsic without adding it to the module.
    pub fn reserve_intrinsic(&mut self, name: &[u8], signature: Type) -> Global {
        let name = Name::Text(self.symbols.intern(name));
        let mut data = GlobalData::new(name, signature, GlobalKind::Function(FunctionHeader::default()));
        data.address_space = self.data_layout.program_address_space;
        self.describe_intrinsic(&mut data);
        self.reserve_global(data)
    }

    /// Marks a declaration as an intrinsic. Where the table knows its name and signature, the table's
    /// attributes replace its own; a pass can therefore trust the operands of every kind but `Other`.
    pub fn describe_intrinsic(&mut self, data: &mut GlobalData) {
        let (Name::Text(name), GlobalKind::Function(header)) = (data.name, &mut data.kind) else { return };
        let row = IntrinsicRow::named(&self.symbols[name])
            .filter(|row| row.mangled_name(self, data.value_type).is_some());
        header.intrinsic = Some(row.map_or(Intrinsic::Other, |row| row.kind));
        if let (Some(row), Some(signature)) = (row, self.types.signature(data.value_type)) {
            header.attributes = row.attributes(self, signature.result);
        } else {
            // The optimizer infers this on declarations, and LLVM's own table gives it to none.
            header.attributes.function =
                self.attributes.without(header.attributes.function, &[Attr::MustProgress]);
        }
    }
}
