//! A generated program as IR, with its variables in stack slots.

use crate::programs::*;

/// The program prints by calling this. Under `lli` it needs [`PRINTER`] in its place.
pub const DECLARED_PRINTER: &str = "declare void @print(i32)";
pub const PRINTER: &str = r#"@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
define void @print(i32 %n) {
  call i32 (ptr, ...) @printf(ptr @format, i32 %n)
  ret void
}"#;

const SURROUNDINGS: &str = "@memory = global i32 0
declare void @exit(i32) noreturn
define void @complain() cold noinline {
  call void @print(i32 -1)
  ret void
}
define void @bump(ptr %cell) noinline {
  %old = load i32, ptr %cell
  %new = add i32 %old, 7
  store i32 %new, ptr %cell
  ret void
}";

pub fn module(program: &Program) -> String {
    let mut out = Writer { program, text: String::new(), function: 0, values: 0, twist: 0 };
    if program.is_for_x86 {
        out.line("target triple = \"x86_64-pc-linux-gnu\"");
    }
    out.line(DECLARED_PRINTER);
    out.line(SURROUNDINGS);
    (0..program.functions.len()).for_each(|index| out.function(index));
    out.line("define i32 @main() {\n  %cell = alloca i32\n  store i32 0, ptr %cell");
    for n in 0..program.functions.len() + 2 {
        let flags = [n & 1, n >> 1 & 1, !n & 1].map(|bit| bit.to_string());
        out.call(n.saturating_sub(2), flags, &n.to_string(), "%cell");
    }
    out.line("  ret i32 0\n}");
    out.text
}

struct Writer<'a> {
    program: &'a Program,
    text: String,
    function: usize,
    values: usize,
    twist: usize,
}

impl Writer<'_> {
    fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend([line.as_ref(), "\n"]);
    }

    fn fresh(&mut self) -> usize {
        self.values += 1;
        self.values
    }

    fn value(&mut self, instruction: String) -> String {
        let name = format!("%t{}", self.fresh());
        self.line(format!("  {name} = {instruction}"));
        name
    }

    fn slot(&self, variable: usize) -> String {
        format!("%v{}", (variable + self.twist / 2) % VARIABLES)
    }

    fn load(&mut self, variable: usize) -> String {
        self.value(format!("load i32, ptr {}", self.slot(variable)))
    }

    fn assign(&mut self, variable: usize, instruction: String) {
        let value = self.value(instruction);
        self.line(format!("  store i32 {value}, ptr {}", self.slot(variable)));
    }

    fn address(&mut self, place: Place) -> String {
        match place {
            Place::Global => "@memory".into(),
            Place::Argument => "%cell".into(),
            Place::Local(variable) => {
                let index = self.load(variable);
                let index = self.value(format!("and i32 {index}, 1"));
                self.value(format!("getelementptr inbounds i32, ptr %pair, i32 {index}"))
            }
        }
    }

    fn condition(&mut self, condition: &Condition) -> String {
        let instruction = match condition {
            Condition::Flag(flag) => return format!("%flag{flag}"),
            Condition::Below { variable, bound } => {
                format!("icmp ult i32 {}, {}", self.load(*variable), usize::from(*bound) + self.twist)
            }
            Condition::MemoryIsZero(place) => {
                let address = self.address(*place);
                format!("icmp eq i32 {}, 0", self.value(format!("load i32, ptr {address}")))
            }
            Condition::Join(opcode, a, b) => match (*opcode, self.condition(a), self.condition(b)) {
                ("&&", a, b) => format!("select i1 {a}, i1 {b}, i1 false"),
                ("||", a, b) => format!("select i1 {a}, i1 true, i1 {b}"),
                (_, a, b) => format!("{opcode} i1 {a}, {b}"),
            },
            Condition::Expected(value, it) => {
                format!("call i1 @llvm.expect(i1 {}, i1 {value})", self.condition(it))
            }
        };
        self.value(instruction)
    }

    fn only_if(&mut self, condition: &str, then: impl FnOnce(&mut Self)) {
        let n = self.fresh();
        self.line(format!("  br i1 {condition}, label %then{n}, label %join{n}\nthen{n}:"));
        then(self);
        self.line(format!("  br label %join{n}\njoin{n}:"));
    }

    /// Gives the result, if the function has one.
    fn call(&mut self, callee: usize, [a, b, c]: [String; 3], mode: &str, cell: &str) -> Option<String> {
        let call = format!("@f{callee}(i1 {a}, i1 {b}, i1 {c}, i32 {mode}, ptr {cell})");
        if self.program.functions[callee].returns_value {
            let result = self.value(format!("call i32 {call}"));
            self.line(format!("  call void @print(i32 {result})"));
            return Some(result);
        }
        self.line(format!("  call void {call}"));
        None
    }

    fn statement(&mut self, statement: &Statement) {
        let program = self.program;
        let (to, instruction) = match *statement {
            Statement::Combine { opcode, to, from } => {
                (to, format!("{opcode} i32 {}, {}", self.load(to), self.load(from)))
            }
            Statement::Scale { to, is_small } => {
                let (mask, flags) =
                    if is_small == self.twist.is_multiple_of(2) { (255, "nuw nsw") } else { (-2, "") };
                let value = self.load(to);
                (to, format!("mul {flags} i32 {}, 1000003", self.value(format!("and i32 {value}, {mask}"))))
            }
            Statement::Pick { to, ref on } => (
                to,
                format!("select i1 {}, i32 {}, i32 {}", self.condition(on), self.load(to), 5 + self.twist),
            ),
            Statement::Load(to, place) => (to, format!("load i32, ptr {}", self.address(place))),
            Statement::Divide(to) => {
                let is_safe = self.value("icmp ne i32 %mode, 0".into());
                return self.only_if(&is_safe, |out| out.assign(to, "udiv i32 100, %mode".into()));
            }
            Statement::Print(variable) => {
                let value = self.load(variable);
                return self.line(format!("  call void @print(i32 {value})"));
            }
            Statement::Store(from, place) => {
                let (value, address) = (self.load(from), self.address(place));
                let bit = self.value(format!("and i32 {value}, {}", 1 + self.twist));
                return self.line(format!("  store i32 {bit}, ptr {address}"));
            }
            Statement::Lend(variable) => {
                let value = self.load(variable);
                self.line("  call void @llvm.lifetime.start(ptr %lent)");
                self.line(format!("  store i32 {value}, ptr %lent\n  call void @bump(ptr %lent)"));
                self.assign(variable, "load i32, ptr %lent".into());
                return self.line("  call void @llvm.lifetime.end(ptr %lent)");
            }
            Statement::Call { callee, to, ref on } => {
                let Some(later) = callee.checked_rem(program.functions.len() - self.function - 1) else {
                    return;
                };
                let (flags, mode) = ([self.condition(on), "%flag0".into(), "%flag2".into()], self.load(to));
                match self.call(self.function + 1 + later, flags, &mode, "%pair") {
                    Some(result) => (to, format!("and i32 {result}, 63")),
                    None => return,
                }
            }
            Statement::If { ref on, is_cold, ref then } => {
                let condition = self.condition(on);
                return self.only_if(&condition, |out| {
                    out.statement(then);
                    if is_cold {
                        out.line("  call void @complain()");
                    }
                });
            }
            Statement::Repeat { stretch, twist } => {
                self.twist = twist;
                program.stretches[stretch % program.stretches.len()].iter().for_each(|it| self.statement(it));
                self.twist = 0;
                return;
            }
        };
        self.assign(to, instruction);
    }

    /// Every edge backwards passes a block that burns fuel, so that each run ends.
    fn block(&mut self, function: &Function, index: usize) {
        let end = function.blocks.len();
        let label = |offset: &i8| match index.saturating_add_signed((*offset).into()) {
            target if target <= index => format!("label %again{target}"),
            target if target > end => "label %return".into(),
            target => format!("label %b{target}"),
        };
        let (statements, terminator) = &function.blocks[index];
        self.line(format!("b{index}:"));
        statements.iter().for_each(|statement| self.statement(statement));
        let terminator = match terminator {
            Terminator::Branch(on, yes, no) => {
                format!("  br i1 {}, {}, {}", self.condition(on), label(yes), label(no))
            }
            Terminator::Switch(on, targets) => {
                let on = on.map_or("%mode".into(), |variable| self.load(variable));
                let cases = targets[1..]
                    .iter()
                    .zip(0..)
                    .map(|(target, case)| format!("i32 {case}, {} ", label(target)));
                format!("  switch i32 {on}, {} [ {}]", label(&targets[0]), cases.collect::<String>())
            }
            Terminator::ExitIf(on) => {
                let (condition, next) = (self.condition(on), label(&1));
                self.line(format!("  br i1 {condition}, label %quit{index}, {next}\nquit{index}:"));
                (0..2).for_each(|variable| self.statement(&Statement::Print(variable)));
                "  call void @complain()\n  call void @exit(i32 0)\n  unreachable".into()
            }
        };
        self.line(terminator);
    }

    fn refuel(&mut self, index: usize, end: usize) {
        self.line(format!("again{index}:"));
        let fuel = self.value("load i32, ptr %fuel".into());
        let left = self.value(format!("sub i32 {fuel}, 1"));
        let has_fuel = self.value(format!("icmp sgt i32 {left}, 0"));
        self.line(format!(
            "  store i32 {left}, ptr %fuel\n  br i1 {has_fuel}, label %b{index}, label %b{end}"
        ));
    }

    fn function(&mut self, index: usize) {
        let function = &self.program.functions[index];
        let (start, end) = (self.text.len(), function.blocks.len());
        (self.function, self.values) = (index, 0);
        let linkage = if function.is_internal { "internal " } else { "" };
        let result = if function.returns_value { "i32" } else { "void" };
        let parameters =
            "i1 %flag0, i1 %flag1, i1 noundef %flag2, i32 %mode, ptr noundef dereferenceable(4) %cell";
        self.line(format!("define {linkage}{result} @f{index}({parameters}) {{\nentry:"));
        self.line("  %lent = alloca i32\n  %pair = alloca i64, align 4\n  %fuel = alloca i32");
        (0..VARIABLES).for_each(|variable| self.line(format!("  %v{variable} = alloca i32")));
        self.line("  store i64 1, ptr %pair, align 4\n  store i32 5, ptr %fuel");
        self.line("  store i32 1, ptr %v0\n  store i32 2, ptr %v1\n  store i32 %mode, ptr %v2");
        for (guard, n) in function.guards.iter().zip(0..) {
            let condition = self.condition(guard);
            self.line(format!("  br i1 {condition}, label %return, label %past{n}\npast{n}:"));
        }
        self.line("  br label %b0");
        (0..end).for_each(|index| self.block(function, index));
        for index in 0..end {
            if self.text[start..].contains(&format!("label %again{index}")) {
                self.refuel(index, end);
            }
        }
        self.line(format!("b{end}:"));
        (1..VARIABLES).for_each(|variable| self.statement(&Statement::Print(variable)));
        self.line("  br label %return\nreturn:");
        let value = if function.returns_value { self.load(0) } else { String::new() };
        self.line(format!("  ret {result} {value}\n}}"));
    }
}
