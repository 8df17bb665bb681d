//! Infers what `opt` does from a target triple.

use crate::ir::DataLayout;

/// The first row applies whose architecture starts the triple's and whose word is in the triple.
#[rustfmt::skip]
const LAYOUTS: &[(&str, &str, &str)] = &[
    ("x86_64", "apple", "e-m:o-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"),
    ("x86_64", "windows", "e-m:w-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"),
    ("x86_64", "gnux32", "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"),
    ("x86_64", "", "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"),
    ("i386", "apple", "e-m:o-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:64-f80:128-n8:16:32-S128"),
    ("i386", "windows-gnu", "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:32-n8:16:32-a:0:32-S32"),
    ("i386", "windows", "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"),
    ("i386", "", "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:64-f80:32-n8:16:32-S128"),
    ("aarch64_be", "", "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"),
    ("aarch64", "apple", "e-m:o-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-n32:64-S128-Fn32"),
    ("aarch64", "windows", "e-m:w-p270:32:32-p271:32:32-p272:64:64-p:64:64-i32:32-i64:64-i128:128-n32:64-S128-Fn32"),
    ("aarch64", "", "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"),
    ("armeb", "", "E-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"),
    ("arm", "apple", "e-m:o-p:32:32-Fi8-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32"),
    ("arm", "windows", "e-m:w-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"),
    ("arm", "", "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"),
    ("powerpc64le", "linux", "e-m:e-Fn32-i64:64-i128:128-n32:64-S128-v256:256:256-v512:512:512"),
    ("powerpc64", "aix", "E-m:a-Fi64-i64:64-i128:128-n32:64-f64:32:64-S128-v256:256:256-v512:512:512"),
    ("powerpc64", "linux", "E-m:e-Fi64-i64:64-i128:128-n32:64-S128-v256:256:256-v512:512:512"),
    ("riscv32", "", "e-m:e-p:32:32-i64:64-n32-S128"),
    ("riscv64", "", "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"),
    ("wasm32", "emscripten", "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-f128:64-n32:64-S128-ni:1:10:20"),
    ("wasm32", "", "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"),
    ("wasm64", "", "e-m:e-p:64:64-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20"),
    ("nvptx64", "", "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"),
    ("s390x", "linux", "E-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"),
    ("loongarch64", "", "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"),
    ("mips64el", "", "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"),
    ("mips64", "", "E-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"),
    ("mipsel", "", "e-m:m-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64"),
    ("mips", "", "E-m:m-p:32:32-i8:8:32-i16:16:32-i64:64-n32-S64"),
    ("avr", "", "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8"),
    ("amdgcn", "", "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-\
        p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-\
        v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"),
];

/// Other names of architectures, and the names that [`LAYOUTS`] knows them by.
#[rustfmt::skip]
const ARCHITECTURES: &[(&str, &str)] = &[
    ("amd64", "x86_64"), ("i486", "i386"), ("i586", "i386"), ("i686", "i386"), ("arm64", "aarch64"),
    ("thumb", "arm"), ("ppc64", "powerpc64"),
];

/// Returns the layout of a module that gives a triple and none of its own. A target that is not in the table
/// gets LLVM's default.
pub fn default_data_layout(triple: &str) -> DataLayout {
    // The operating system is the third part of a triple.
    let mut parts = triple.splitn(3, '-');
    let architecture = parts.next().unwrap_or("");
    let system = parts.nth(1).unwrap_or("");
    let renamed = ARCHITECTURES
        .iter()
        .find_map(|(alias, name)| Some([name, architecture.strip_prefix(alias)?].concat()));
    let architecture = renamed.as_deref().unwrap_or(architecture);
    let system = match system {
        _ if APPLE_SYSTEMS.iter().any(|apple| system.starts_with(apple)) => "apple",
        "win32" | "uefi" => "windows",
        _ => system,
    };
    let row =
        LAYOUTS.iter().find(|(start, word, _)| architecture.starts_with(start) && system.contains(word));
    row.and_then(|(.., layout)| DataLayout::parse(layout).ok()).unwrap_or_default()
}

const APPLE_SYSTEMS: [&str; 5] = ["darwin", "macos", "ios", "tvos", "watchos"];

/// Returns the value of `-mtriple` as `opt` stores it: `x86_64-linux` is `x86_64-unknown-linux`.
pub fn normalized_triple(triple: &str) -> String {
    let mut parts: Vec<&str> =
        triple.split('-').map(|part| if part.is_empty() { "unknown" } else { part }).collect();
    let systems = ["linux", "win", "mingw", "freebsd", "netbsd", "openbsd", "wasi", "aix"];
    let is_system = |part: &str| systems.iter().chain(&APPLE_SYSTEMS).any(|system| part.starts_with(system));
    match parts[..] {
        [_, second, ..] if is_system(second) => parts.insert(1, "unknown"),
        [_, "none", environment] if environment.starts_with("eabi") => parts.insert(1, "unknown"),
        _ => {}
    }
    match parts[..] {
        [architecture, vendor, "windows" | "win32"] => format!("{architecture}-{vendor}-windows-msvc"),
        [architecture, vendor, "mingw32"] => format!("{architecture}-{vendor}-windows-gnu"),
        _ => parts.join("-"),
    }
}
