//! Past a limit, a run is refused with its name.

use super::*;

fn refusal(source: &str, pipeline: &str) -> String {
    record(source, &parse_stages(pipeline).unwrap()).err().expect("the run is refused").remove(0).message
}

#[test]
fn too_much_text() {
    assert!(refusal(&" ".repeat(crate::text::MAX_SOURCE_BYTES + 1), "").contains("limit of 64 MiB"));
}

#[test]
fn too_many_passes() {
    let stages = vec![parse_stages("dce").unwrap().remove(0); 257];
    assert!(record("", &stages).err().unwrap()[0].message.contains("limit of 256 passes"));
    assert!(parse_stages(&"dce,".repeat(257)).unwrap_err().contains("limit of 256 passes"));
}

#[test]
fn too_many_steps() {
    let functions =
        String::from_iter((0..2000).map(|index| format!("define void @f{index}() {{ ret void }}\n")));
    assert!(refusal(&functions, &"strip-optnone,".repeat(256)).contains("steps and decisions"));
}

#[test]
fn too_much_growth() {
    let body = "call void @effect()\n".repeat(5000);
    let callers = (0..300).map(|index| format!("define void @f{index}() {{ call void @big() ret void }}\n"));
    let source = format!("declare void @effect() define void @big() alwaysinline {{ {body} ret void }}");
    assert!(refusal(&(source + &String::from_iter(callers)), "inline").contains("more code than the limit"));
}
