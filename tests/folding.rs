//! The constant folder against LLVM: each operation on awkward operands, run by `--run`.
//! Values are judged by `lli`. What must be poison is written out here, since `lli` cannot say.

#![cfg(not(target_family = "wasm"))]

mod common;

use common::{has_llvm, llvm, stepopt};

/// The type of the result, and an instruction that may use `%a`, `%b` and `%c`.
type Case = (String, String);

/// A program that prints the bits of each case on each choice of operands, which are loaded from a table.
fn program(ty: &str, operands: &[String], cases: &[Case]) -> String {
    let count = operands.len();
    let table: Vec<String> = operands.iter().map(|operand| format!("{ty} {operand}")).collect();
    let mut text = format!(
        "@table = global [{count} x {ty}] [{}]
        @format = constant [18 x i8] c\"%d %d: %llx %llx\\0A\\00\"
        declare i32 @printf(ptr, ...)
        define i32 @main() {{
        entry:
          %bits = alloca [2 x i64], align 16
          %high = getelementptr i64, ptr %bits, i64 1
          br label %loop
        loop:
          %i = phi i32 [ 0, %entry ], [ %next, %loop ]
          %ia = udiv i32 %i, {count}
          %ib = urem i32 %i, {count}
          %mixed = add i32 %ia, %i
          %ic = urem i32 %mixed, {count}\n",
        table.join(", ")
    );
    for name in ["a", "b", "c"] {
        text += &format!(
            "%p{name} = getelementptr {ty}, ptr @table, i32 %i{name}\n%{name} = load {ty}, ptr %p{name}\n"
        );
    }
    for (n, (result, instruction)) in cases.iter().enumerate() {
        // The bits that a narrow integer leaves in its last byte are not specified.
        let (stored, widen) = match result.strip_prefix('i') {
            Some("128") | None => (result.as_str(), "bitcast"),
            Some(_) => ("i128", "zext"),
        };
        text += &format!(
            "{}
            %w{n} = {widen} {result} %r{n} to {stored}
            store i128 0, ptr %bits\nstore {stored} %w{n}, ptr %bits
            %l{n} = load i64, ptr %bits\n%h{n} = load i64, ptr %high
            call i32 (ptr, ...) @printf(ptr @format, i32 {n}, i32 %i, i64 %l{n}, i64 %h{n})\n",
            instruction.replace("%r", &format!("%r{n}")).replace("%t", &format!("%t{n}"))
        );
    }
    text + &format!(
        "%next = add i32 %i, 1\n%more = icmp ult i32 %next, {}
        br i1 %more, label %loop, label %exit\nexit:\nret i32 0\n}}",
        count * count
    )
}

fn agree(ty: &str, operands: &[String], cases: &[Case]) {
    let program = program(ty, operands, cases);
    let (ours, theirs) = (stepopt(&["--run"], &program).success(), llvm("lli", &["-O0"], &program).success());
    assert_eq!(ours.lines().count(), cases.len() * operands.len().pow(2));
    for (ours, theirs) in ours.lines().zip(theirs.lines()) {
        let case: usize = ours.split(' ').next().unwrap().parse().unwrap();
        assert_eq!(ours, theirs, "{}", cases[case].1);
    }
}

fn each(names: &str, case: impl Fn(&str) -> Case) -> Vec<Case> {
    names.split(' ').map(case).collect()
}

#[test]
fn integers_of_any_width_compute_as_under_lli() {
    if !has_llvm() {
        return;
    }
    for width in [3_u32, 8, 33, 64, 128] {
        let (ty, least) = (format!("i{width}"), i128::MIN >> (128 - width));
        let operands = [0, 1, 2, -1, -3, least, !least, least / 3, !least / 5].map(|it| it.to_string());
        let own = |instruction: String| (ty.clone(), instruction);
        let call = |name: &str, rest: &str| {
            own(format!("%r = call {ty} @llvm.{name}({ty} %a{})", rest.replace('T', &ty)))
        };
        let amount = format!("%t = urem {ty} %b, {width}\n");
        let cases = [
            each("add sub mul and or xor", |it| own(format!("%r = {it} {ty} %a, %b"))),
            each("shl lshr ashr", |it| own(format!("{amount}%r = {it} {ty} %a, %t"))),
            each("udiv urem sdiv srem", |it| {
                own(format!("%t.even = and {ty} %b, -2\n%t = or {ty} %t.even, 2\n%r = {it} {ty} %a, %t"))
            }),
            each("eq ne ult ule ugt uge slt sle sgt sge", |it| {
                ("i1".into(), format!("%r = icmp {it} {ty} %a, %b"))
            }),
            each("smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat", |it| call(it, ", T %b")),
            each("sshl.sat ushl.sat", |it| own(amount.clone() + &call(it, ", T %t").1)),
            each("abs ctlz cttz", |it| call(it, ", i1 false")),
            each(if width % 16 == 0 { "ctpop bitreverse bswap" } else { "ctpop bitreverse" }, |it| {
                call(it, "")
            }),
            each("fshl fshr", |it| call(it, ", T %b, T %c")),
            each("scmp ucmp", |it| ("i8".into(), format!("%r = call i8 @llvm.{it}({ty} %a, {ty} %b)"))),
            each("sadd uadd ssub usub smul umul", |it| {
                let pair = format!("%t = call {{{ty}, i1}} @llvm.{it}.with.overflow({ty} %a, {ty} %b)");
                ("i1".into(), format!("{pair}\n%r = extractvalue {{{ty}, i1}} %t, 1"))
            }),
            each("float double", |it| (it.into(), format!("%r = sitofp {ty} %a to {it}"))),
            each("float double", |it| (it.into(), format!("%r = uitofp {ty} %a to {it}"))),
        ];
        agree(&ty, &operands, &cases.concat());
    }
}

#[test]
fn floating_point_computes_as_under_lli() {
    if !has_llvm() {
        return;
    }
    let numbers = [0.0, -0.0, 1.0, -2.5, 0.5, 0.1, 3e9, -1e30, 1e-40, f32::INFINITY, f32::NAN];
    let operands = numbers.map(|it| format!("{:#018x}", f64::from(it).to_bits()));
    for ty in ["float", "double"] {
        // LLVM leaves the bits of a NaN open.
        let own = |instruction: String| {
            (
                ty.into(),
                format!(
                    "%t = {instruction}\n%t.nan = fcmp uno {ty} %t, 0.0\n%r = select i1 %t.nan, {ty} 42.0, {ty} %t"
                ),
            )
        };
        let call =
            |name: &str, rest: &str| own(format!("call {ty} @llvm.{name}({ty} %a{})", rest.replace('T', ty)));
        let predicates = "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true";
        let cases = [
            each("fadd fsub fmul fdiv frem", |it| own(format!("{it} {ty} %a, %b"))),
            each(predicates, |it| ("i1".into(), format!("%r = fcmp {it} {ty} %a, %b"))),
            each("fabs sqrt floor ceil trunc round rint", |it| call(it, "")),
            each("copysign minimum maximum", |it| call(it, ", T %b")),
            each("fma", |it| call(it, ", T %b, T %c")),
            each("ldexp", |it| call(it, ", i32 %ib")),
            each("1 2 4 8 16 32 64 128 256 512", |it| {
                ("i1".into(), format!("%r = call i1 @llvm.is.fpclass({ty} %a, i32 {it})"))
            }),
            each("i8 i32 i64", |it| (it.into(), format!("%r = call {it} @llvm.fptosi.sat({ty} %a)"))),
            each("i8 i32 i64", |it| (it.into(), format!("%r = call {it} @llvm.fptoui.sat({ty} %a)"))),
        ];
        agree(ty, &operands, &cases.concat());
    }
}

#[test]
fn vectors_compute_as_under_lli() {
    if !has_llvm() {
        return;
    }
    let ty = "<4 x i16>";
    let operands = [[0, 1, 2, 3], [-1, 300, -32768, 7], [9, 9, -9, 32767]]
        .map(|lanes| format!("<{}>", lanes.map(|lane| format!("i16 {lane}")).join(", ")));
    let less = format!("%t = icmp slt {ty} %a, %b\n");
    let mut cases = each("add mul and or xor smin smax umin umax", |it| {
        ("i16".into(), format!("%r = call i16 @llvm.vector.reduce.{it}({ty} %a)"))
    });
    cases.extend(
        [
            (ty, format!("%r = mul {ty} %a, %b")),
            (ty, format!("{less}%r = select <4 x i1> %t, {ty} %a, {ty} %c")),
            (ty, format!("{less}%r = sext <4 x i1> %t to {ty}")),
            ("i4", format!("{less}%r = bitcast <4 x i1> %t to i4")),
            ("i32", format!("%t = bitcast {ty} %a to <2 x i32>\n%r = extractelement <2 x i32> %t, i32 1")),
            ("i8", format!("%t = bitcast {ty} %a to <8 x i8>\n%r = extractelement <8 x i8> %t, i32 %ib")),
            (ty, format!("%r = insertelement {ty} %a, i16 5, i32 %ib")),
            ("<2 x i16>", format!("%r = shufflevector {ty} %a, {ty} %b, <2 x i32> <i32 7, i32 1>")),
            (ty, format!("%r = call {ty} @llvm.vector.reverse({ty} %a)")),
            (ty, format!("%r = call {ty} @llvm.abs({ty} %a, i1 false)")),
        ]
        .map(|(result, instruction)| (result.into(), instruction)),
    );
    agree(ty, &operands, &cases);
}

#[test]
fn a_broken_promise_makes_poison_and_undef_spreads_by_the_bit() {
    let cases = [
        ("i8", "add nsw i8 127, 1", "poison"),
        ("i8", "add nsw i8 -1, -127", "-128"),
        ("i8", "add nuw i8 -1, 1", "poison"),
        ("i8", "sub nuw i8 0, 1", "poison"),
        ("i8", "sub nsw i8 0, -128", "poison"),
        ("i8", "mul nsw i8 16, 8", "poison"),
        ("i8", "mul nuw i8 16, 8", "-128"),
        ("i8", "shl nsw i8 64, 1", "poison"),
        ("i8", "shl nsw i8 -64, 1", "-128"),
        ("i8", "shl nuw i8 -64, 1", "poison"),
        ("i8", "lshr i8 1, 8", "poison"),
        ("i8", "ashr exact i8 3, 1", "poison"),
        ("i8", "sdiv exact i8 -9, 3", "-3"),
        ("i8", "udiv exact i8 7, 2", "poison"),
        ("i8", "or disjoint i8 3, 1", "poison"),
        ("i8", "trunc nuw i16 256 to i8", "poison"),
        ("i8", "trunc nsw i16 128 to i8", "poison"),
        ("i16", "zext nneg i8 -1 to i16", "poison"),
        ("i1", "icmp samesign ult i8 -1, 1", "poison"),
        ("i8", "fptosi double 128.0 to i8", "poison"),
        ("i8", "fptosi double -128.5 to i8", "-128"),
        ("i8", "fptoui double -0.5 to i8", "0"),
        ("double", "fdiv ninf double 1.0, 0.0", "poison"),
        ("i8", "call i8 @llvm.abs(i8 -128, i1 true)", "poison"),
        ("i8", "call i8 @llvm.ctlz(i8 0, i1 true)", "poison"),
        ("i8", "and i8 poison, 0", "poison"),
        ("i8", "select i1 true, i8 1, i8 poison", "1"),
        ("i8", "select i1 poison, i8 1, i8 1", "poison"),
        ("i8", "freeze i8 poison", "0"),
        ("i8", "and i8 undef, 0", "0"),
        ("i8", "or i8 undef, -1", "-1"),
        ("i8", "add i8 undef, 1", "undef"),
        ("i1", "icmp ult i8 undef, 0", "false"),
        ("i1", "icmp sle i8 undef, 126", "undef"),
        ("<2 x i8>", "add nuw <2 x i8> <i8 1, i8 -1>, splat (i8 1)", "<2, poison>"),
    ];
    for (ty, instruction, expected) in cases {
        let outcome =
            stepopt(&["--run"], format!("define {ty} @f() {{\n%r = {instruction}\nret {ty} %r\n}}"));
        assert_eq!(outcome.stderr, format!("@f returns {expected}\n"), "{instruction}");
    }
}
